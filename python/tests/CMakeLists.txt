function(add_python_test name)
  add_test(NAME python/${name} COMMAND "${Python_EXECUTABLE}" -m ${ARGN}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(python/${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endfunction()

add_python_test(pytest pytest -q)
add_python_test(mypy mypy)
add_python_test(ruff ruff check)
add_python_test(format ruff format --check)
# It is long, so it starts early.
set_tests_properties(python/pytest PROPERTIES COST 100)

add_test(NAME python/install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_install" "${Python_EXECUTABLE}")
set_tests_properties(python/install PROPERTIES SKIP_RETURN_CODE 77)

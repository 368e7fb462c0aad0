find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

# Tests see the private headers too, to reach the planner, the profiles and the driver's seam.
add_library(test_support OBJECT support/main.cpp support/host_matrix.cpp support/guarded.cpp
                                support/devices.cpp support/sandbox.cpp)
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(test_support PUBLIC atidlas::atidlas fmt::fmt GTest::gmock GTest::gtest
                                          Threads::Threads)
target_compile_definitions(test_support PUBLIC "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
# Compiling the tests takes longer than running their host code.
target_compile_options(test_support PUBLIC -O0)

# One CTest test for each file, so that they run side by side.
function(add_suites folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_executable(${name} "${file}")
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${folder}/${name} COMMAND ${name})
  endforeach()
endfunction()
add_suites(host)
add_suites(device)

add_executable(child_program device/child_program.cpp)
target_link_libraries(child_program PRIVATE atidlas::atidlas)
target_compile_definitions(process_test PRIVATE "CHILD_PROGRAM=\"$<TARGET_FILE:child_program>\"")
add_dependencies(process_test child_program)

add_test(NAME compile_errors COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/check"
                                     "${CMAKE_CXX_COMPILER}" "${PROJECT_SOURCE_DIR}")
add_test(NAME package COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/check" "${CMAKE_CXX_COMPILER}"
                              "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
if(TARGET train_network)
  add_test(NAME examples/train_network COMMAND train_network)
  set_tests_properties(examples/train_network PROPERTIES PASS_REGULAR_EXPRESSION
                                                         "test accuracy: (8[4-9]|9[0-9])\\.")
endif()

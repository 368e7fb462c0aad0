set(system_folder "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
set(our_folder "$<TARGET_FILE_DIR:atidlas_blas>")

add_executable(clblas_test clblas_arguments_test.cpp clblas_queues_test.cpp)
target_link_libraries(clblas_test PRIVATE test_support atidlas_clblas_objects atidlas_routines)
add_test(NAME compat/clblas_test COMMAND clblas_test)

add_executable(host_blas_test host_blas_test.cpp)
target_link_libraries(host_blas_test PRIVATE test_support atidlas_blas)
add_test(NAME compat/host_blas_test COMMAND host_blas_test)

find_library(NETLIB_BLAS blas PATHS "${system_folder}/blas" NO_DEFAULT_PATH REQUIRED)
add_executable(every_routine every_routine.c)
target_compile_options(every_routine PRIVATE -O0 -fno-strict-aliasing)
target_link_libraries(every_routine PRIVATE atidlas_clblas "${NETLIB_BLAS}" m)
# Our libblas.so.3 lies beside libclBLAS.so.2, and must not become the reference.
set_target_properties(every_routine PROPERTIES BUILD_RPATH "${system_folder}/blas")
add_test(NAME compat/every_routine COMMAND every_routine)
# It is long, so it starts early.
set_tests_properties(compat/every_routine PROPERTIES COST 90)

add_test(NAME compat/netlib COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/netlib" "${our_folder}")

add_test(NAME compat/numpy COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/numpy_check.py")
set_tests_properties(compat/numpy PROPERTIES ENVIRONMENT
                                             "LD_LIBRARY_PATH=${our_folder}:${system_folder}/lapack")

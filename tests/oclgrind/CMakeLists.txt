add_executable(variants_test variants_test.cpp shims.cpp)
target_link_libraries(variants_test PRIVATE test_support structured_support)
target_precompile_headers(variants_test REUSE_FROM test_support)

function(add_oclgrind_test name filter)
  add_test(NAME oclgrind/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" ${ARGN}
                                         $<TARGET_FILE:variants_test> "--gtest_filter=${filter}")
endfunction()
set(all_checks --data-races --uninitialized)
add_oclgrind_test(variants Variants.* ${all_checks})
add_oclgrind_test(groups_of_64 PoorDevices.* ${all_checks} --max-wgsize 64 --local-mem-size 16384)
add_oclgrind_test(groups_of_1 PoorDevices.* ${all_checks} --max-wgsize 1 --local-mem-size 16384)
# Oclgrind keeps no record of which pixels are set, and calls a read of one uninitialized by chance.
add_oclgrind_test(image_variants ImageVariants.* --data-races)
# To Oclgrind, all that one work-group passes to another is a race.
add_oclgrind_test(ticket_variants TicketVariants.* --uninitialized --num-threads 1)

add_oclgrind_test(sees_a_race Faulty.* --data-races)
set_tests_properties(oclgrind/sees_a_race PROPERTIES PASS_REGULAR_EXPRESSION "data race")

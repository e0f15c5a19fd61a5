add_executable(bare_connect4 bare_connect4.c)
target_link_libraries(bare_connect4 PRIVATE saddle_internals)
add_test(NAME bench_bare_connect4 COMMAND sh -c "echo 4455 | \"$0\"" $<TARGET_FILE:bare_connect4>)
set_tests_properties(bench_bare_connect4 PROPERTIES PASS_REGULAR_EXPRESSION "^4455 18\n$")

add_executable(make_table make_table.c)
target_link_libraries(make_table PRIVATE saddle_internals)

add_executable(small_tables small_tables.c)
target_link_libraries(small_tables PRIVATE saddle_internals)

add_executable(large_table large_table.c)
target_link_libraries(large_table PRIVATE saddle_internals)

add_executable(c_game c_game.c)
target_link_libraries(c_game PRIVATE saddle_internals)

add_executable(fit fit.c ../tests/support/synthetic_game.c)
target_link_libraries(fit PRIVATE saddle_internals)

add_subdirectory(rivals)
add_subdirectory(twins)

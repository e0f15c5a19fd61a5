add_executable(tune_connect4 tune_connect4.c)
target_link_libraries(tune_connect4 PRIVATE saddle_internals m)

# The tuner has its own copy of the games and the search, in which the constants are variables. That
# takes a while to compile, so it is built only when asked for.
file(GLOB tuned CONFIGURE_DEPENDS ../src/games/*/engine*.c ../src/games/*/open.c
                                  ../src/search/play/*.c)
add_executable(tune_search EXCLUDE_FROM_ALL tune_search.c ${tuned})
target_compile_definitions(tune_search PRIVATE SADDLE_TUNING)
target_link_libraries(tune_search PRIVATE saddle_internals m)

add_executable(tune_connect4 tune_connect4.c)
target_link_libraries(tune_connect4 PRIVATE saddle_internals m)

# The tuner has its own copy of the games and the search, in which the constants are variables. That
# takes a while to optimise, so it is built only when asked for. An unoptimised one is tested.
file(GLOB tuned CONFIGURE_DEPENDS ../src/games/*/engine*.c ../src/games/*/open.c
                                  ../src/search/play/*.c)
function(saddle_add_tuner name)
  add_executable(${name} ${ARGN} tune_search.c ${tuned})
  target_compile_definitions(${name} PRIVATE SADDLE_TUNING)
  target_link_libraries(${name} PRIVATE saddle_internals m)
endfunction()

saddle_add_tuner(tune_search EXCLUDE_FROM_ALL)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  saddle_add_tuner(tune_search_unoptimised)
  # The invariants also turn off forced inlining.
  target_compile_definitions(tune_search_unoptimised PRIVATE SADDLE_CHECK_INVARIANTS)
  target_compile_options(tune_search_unoptimised PRIVATE -O0 -UNDEBUG)
  add_test(NAME tune_search COMMAND tune_search_unoptimised 4 100 1 middle _ connect4 othello chess)
endif()

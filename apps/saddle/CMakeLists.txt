pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

# The solve command, which saddle-mpi has too.
add_library(saddle_solving STATIC
  batch.c board.c choices.c cli.c keeping.c options.c output.c progress.c quantity.c
  report_json.c report_payoffs.c report_text.c solve_command.c solve_equilibria.c)
target_include_directories(saddle_solving PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_solving PUBLIC saddle::saddle PkgConfig::JANSSON PkgConfig::POPT)

add_executable(saddle_cli
  best_command.c check_command.c classify_command.c convert_command.c count_command.c
  eval_command.c explain_command.c games_command.c match_command.c play_command.c
  learn_payoffs_command.c learn_weights_command.c
  main.c prompt.c standing.c thinking.c)
set_target_properties(saddle_cli PROPERTIES OUTPUT_NAME saddle)
target_link_libraries(saddle_cli PRIVATE saddle_solving PkgConfig::EDIT)
install(TARGETS saddle_cli)

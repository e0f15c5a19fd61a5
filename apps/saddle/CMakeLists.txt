pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

add_executable(saddle_cli
  batch.c choices.c classify_command.c cli.c convert_command.c count_command.c explain_command.c
  games_command.c main.c options.c output.c progress.c quantity.c report_json.c report_text.c
  solve_command.c solve_equilibria.c)
set_target_properties(saddle_cli PROPERTIES OUTPUT_NAME saddle)
target_link_libraries(saddle_cli PRIVATE saddle::saddle PkgConfig::JANSSON PkgConfig::POPT)

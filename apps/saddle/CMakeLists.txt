pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

# What saddle-mpi and the manual share with the program.
add_library(saddle_shell STATIC arguments.c guides.c help.c signals.c terminal.c)
target_include_directories(saddle_shell PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_shell PUBLIC saddle::saddle_static PRIVATE PkgConfig::POPT)

add_executable(saddle_cli main.c prompt.c)
set_target_properties(saddle_cli PROPERTIES OUTPUT_NAME saddle)
target_link_libraries(saddle_cli PRIVATE saddle_shell PkgConfig::EDIT)

add_executable(make_manual make_manual.c)
set_target_properties(make_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(make_manual PRIVATE saddle_shell)
add_custom_command(OUTPUT saddle.1 saddle.bash
  COMMAND make_manual ${CMAKE_CURRENT_SOURCE_DIR}/saddle.1.in saddle.1
  COMMAND make_manual ${CMAKE_CURRENT_SOURCE_DIR}/completion.bash saddle.bash
  DEPENDS make_manual saddle.1.in completion.bash)
add_custom_target(saddle_manual ALL DEPENDS saddle.1 saddle.bash)

if(SADDLE_INSTALL)
  install(TARGETS saddle_cli)
  foreach(program saddle saddle-chess saddle-mpi)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/saddle.1
            DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${program}.1)
  endforeach()
  foreach(program saddle saddle-mpi)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/saddle.bash
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
  endforeach()
endif()

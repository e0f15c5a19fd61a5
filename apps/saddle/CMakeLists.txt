pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.c)
list(REMOVE_ITEM commands solve_command.c)
list(APPEND commands commands.c prompt.c standing.c thinking.c)
file(GLOB shared CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM shared ${commands} main.c make_manual.c)

# The solve command, which saddle-mpi has too.
add_library(saddle_solving STATIC ${shared})
target_include_directories(saddle_solving PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_solving
  PUBLIC saddle::saddle_static saddle_needs_jansson PkgConfig::POPT)

add_library(saddle_commands STATIC ${commands})
target_link_libraries(saddle_commands PUBLIC saddle_solving PRIVATE PkgConfig::EDIT)

add_executable(saddle_cli main.c)
set_target_properties(saddle_cli PROPERTIES OUTPUT_NAME saddle)
target_link_libraries(saddle_cli PRIVATE saddle_commands)

add_executable(make_manual make_manual.c)
set_target_properties(make_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(make_manual PRIVATE saddle_commands)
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

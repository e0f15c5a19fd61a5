add_library(saddle_uci STATIC bench.c engine.c go_limits.c options.c protocol.c search.c
                              session.c uci.c)
target_include_directories(saddle_uci PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_uci PUBLIC saddle::core_static Threads::Threads)

add_executable(saddle_chess main.c)
set_target_properties(saddle_chess PROPERTIES OUTPUT_NAME saddle-chess)
target_link_libraries(saddle_chess PRIVATE saddle_uci)
if(MINGW)
  # One file, which a GUI can start from anywhere.
  target_link_libraries(saddle_uci PUBLIC winpthread)
  target_link_options(saddle_chess PRIVATE -static)
endif()
if(SADDLE_INSTALL)
  install(TARGETS saddle_chess)
endif()

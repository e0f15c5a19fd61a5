add_executable(saddle_chess bench.c engine.c main.c orders.c search.c settings.c talk.c)
set_target_properties(saddle_chess PROPERTIES OUTPUT_NAME saddle-chess)
target_link_libraries(saddle_chess PRIVATE saddle::core)
install(TARGETS saddle_chess)

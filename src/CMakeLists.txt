saddle_add_layer(base
  USES Threads::Threads
  SOURCES array.c error.c options.c pages.c text.c threads.c timer.c version.c watch.c)
target_compile_definitions(saddle_base PRIVATE SADDLE_VERSION_STRING="${PROJECT_VERSION}")

saddle_add_layer(game
  USES saddle_base
  SOURCES count.c game.c key_set.c move_list.c position.c)

saddle_add_layer(search
  USES saddle_game
  SOURCES goals.c runtime_engine.c solution.c solver.c table.c team.c worker.c)

saddle_add_layer(games
  USES saddle_game
  SOURCES catalogue.c grid.c
          connect4/notation.c connect4/open.c
          kalah/notation.c kalah/open.c
          mnk/notation.c mnk/open.c
          nim/notation.c nim/open.c
          othello/notation.c othello/open.c)

# Of a game's files, only its engine units see the search.
add_library(saddle_engines OBJECT
  games/connect4/engine_7x6.c games/connect4/engine_64.c games/connect4/engine_128.c
  games/kalah/engine.c
  games/mnk/engine_small.c games/mnk/engine_large.c
  games/nim/engine.c
  games/othello/engine.c)
target_link_libraries(saddle_engines PUBLIC saddle_games saddle_search)

add_library(saddle_core STATIC)
foreach(part base game search games engines)
  target_sources(saddle_core PRIVATE $<TARGET_OBJECTS:saddle_${part}>)
endforeach()
target_include_directories(saddle_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(saddle_core PUBLIC Threads::Threads)
add_library(saddle::core ALIAS saddle_core)

if(NOT SADDLE_CORE_ONLY)
  include(Whole.cmake)
endif()

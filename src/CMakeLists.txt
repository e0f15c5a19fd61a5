saddle_add_layer(base
  USES Threads::Threads m
  SOURCES array.c error.c options.c pages.c text.c threads.c timer.c version.c watch.c)
target_compile_definitions(saddle_base PRIVATE SADDLE_VERSION_STRING="${PROJECT_VERSION}")

saddle_add_layer(bandit
  USES saddle_base
  SOURCES learner.c)

saddle_add_layer(game
  USES saddle_base
  SOURCES assessment.c count.c game.c key_set.c move_list.c name_list.c named_moves.c position.c
          weights.c)

saddle_add_layer(check
  USES saddle_game
  SOURCES basics.c check.c identity.c knowledge.c)

saddle_add_layer(search
  USES saddle_game
  SOURCES goals.c inquiry.c notes.c runtime_engine.c solution.c solver.c spec.c table.c team.c
          worker.c
          advice.c clock.c consult.c deepening.c lane.c levels.c opponent.c play_table.c sampler.c
          techniques.c
          match.c openings.c rating.c
          graph_backup.c graph_explore.c graph_retrograde.c graph_solver.c graph_traps.c
          graph_values.c)
saddle_join_kernels()

saddle_add_layer(games
  USES saddle_game
  SOURCES catalogue.c grid.c
          chess/fen.c chess/move_names.c chess/notation.c chess/open.c chess/pgn.c chess/tables.c
          chess/terms.c
          connect4/notation.c connect4/open.c
          kalah/notation.c kalah/open.c
          mnk/diagram.c mnk/notation.c mnk/open.c
          nim/notation.c nim/open.c
          othello/notation.c othello/open.c
          pig/open.c)
saddle_embed_weights(chess connect4 kalah mnk4 mnk5 nim othello pig)

# Of a game's files, only its engine units see the search.
set(engine_units
  games/chess/engine.c
  games/connect4/engine_7x6.c games/connect4/engine_64.c games/connect4/engine_128.c
  games/kalah/engine.c
  games/mnk/engine_small.c games/mnk/engine_large.c
  games/nim/engine.c
  games/othello/engine.c
  games/pig/engine.c)
add_library(saddle_engines OBJECT ${engine_units})
target_link_libraries(saddle_engines PUBLIC saddle_games saddle_search)
set(core_parts base bandit game check search games engines)

if(SADDLE_AVX2_FLAGS)
  add_library(saddle_engines_avx2 OBJECT ${engine_units})
  target_link_libraries(saddle_engines_avx2 PUBLIC saddle_games saddle_search)
  target_compile_options(saddle_engines_avx2 PRIVATE ${SADDLE_AVX2_FLAGS})
  target_compile_definitions(saddle_engines_avx2 PRIVATE SADDLE_AVX2_EDITION)
  target_compile_definitions(saddle_games PRIVATE SADDLE_DISPATCH)
  list(APPEND core_parts engines_avx2)
endif()

# The headers, and libm for the kernels in them, are all that a plug-in needs.
add_library(saddle_headers INTERFACE)
target_include_directories(saddle_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(saddle_headers INTERFACE m)
add_dependencies(saddle_headers saddle_kernels_header)
set_target_properties(saddle_headers PROPERTIES EXPORT_NAME plugin)
add_library(saddle::plugin ALIAS saddle_headers)

saddle_add_libraries(core saddle-core PARTS ${core_parts})

if(NOT SADDLE_CORE_ONLY)
  include(Whole.cmake)
endif()

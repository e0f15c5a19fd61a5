if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()
file(GLOB not_for_base CONFIGURE_DEPENDS base/platform/io/*.c base/platform/${other_system}/*.c)
saddle_add_layer(base USES ${saddle_system_libraries} EXCEPT ${not_for_base})
target_compile_definitions(saddle_base PRIVATE SADDLE_VERSION_STRING="${PROJECT_VERSION}")

# Of src/learn, the core has only the learner that sees nothing but its rewards.
set(learner ${CMAKE_CURRENT_SOURCE_DIR}/learn/payoffs/learner.c)
add_library(saddle_learner OBJECT ${learner})
target_link_libraries(saddle_learner PUBLIC saddle_base)

saddle_add_layer(text USES saddle_base)

saddle_add_layer(game USES saddle_text)

saddle_add_layer(eval USES saddle_game)
if(EMSCRIPTEN)
  # Binaryen lowers only whole loads of vectors to a 32-bit memory, so the compiler may make no others.
  set_source_files_properties(eval/network/layers.c PROPERTIES
    COMPILE_OPTIONS "-msimd128;-fno-vectorize;-fno-slp-vectorize")
endif()

saddle_add_layer(check USES saddle_eval)

saddle_add_layer(search USES saddle_eval)
saddle_join_kernels()

saddle_add_layer(match USES saddle_search)

# Of a game's files, only its engine units see the search.
file(GLOB engine_units CONFIGURE_DEPENDS games/*/engine*.c)
saddle_add_layer(games USES saddle_game EXCEPT ${engine_units})
saddle_embed_weights(chess connect4 kalah mnk4 mnk5 nim othello pig)
set(saddle_networks chess.net connect4.net kalah.net othello.net CACHE INTERNAL "")
if(NOT EMSCRIPTEN)
  saddle_embed_files(saddle_games saddle_shipped_networks ${CMAKE_CURRENT_SOURCE_DIR}/games/networks
    ${saddle_networks})
endif()

add_library(saddle_engines OBJECT ${engine_units})
target_link_libraries(saddle_engines PUBLIC saddle_games saddle_search)
set(core_parts base text learner game eval check search match games engines)

if(SADDLE_AVX2_FLAGS)
  add_library(saddle_engines_avx2 OBJECT ${engine_units})
  target_link_libraries(saddle_engines_avx2 PUBLIC saddle_games saddle_search)
  target_compile_options(saddle_engines_avx2 PRIVATE ${SADDLE_AVX2_FLAGS})
  target_compile_definitions(saddle_engines_avx2 PRIVATE SADDLE_AVX2_VARIANT)
  target_compile_definitions(saddle_games PRIVATE SADDLE_DISPATCH)
  list(APPEND core_parts engines_avx2)
endif()

# The headers, and libm for the kernels in them, are all that a plug-in needs.
add_library(saddle_headers INTERFACE)
target_include_directories(saddle_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(saddle_headers INTERFACE m)
target_compile_options(saddle_headers INTERFACE ${SADDLE_UNALIGNED_STACK_FLAGS})
add_dependencies(saddle_headers saddle_kernels_header)
set_target_properties(saddle_headers PROPERTIES EXPORT_NAME plugin)
add_library(saddle::plugin ALIAS saddle_headers)

saddle_add_libraries(core saddle-core PARTS ${core_parts})

if(SADDLE_HAS_LUA OR NOT SADDLE_CORE_ONLY)
  include(../cmake/LuaLayers.cmake)
endif()
if(NOT SADDLE_CORE_ONLY)
  include(../cmake/OuterLayers.cmake)
  saddle_guard_layers(linear linear_sparse logit matrix tree sequence refinement analysis formats render open course)
endif()

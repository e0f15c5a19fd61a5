# The layers that need other libraries, and saddle::saddle, which has them all.

saddle_add_layer(exact USES saddle_text saddle_needs_flint)

file(GLOB sparse CONFIGURE_DEPENDS linear/sparse/*.c)
saddle_add_layer(linear USES saddle_exact EXCEPT ${sparse})
set_source_files_properties(linear/dense/kernels.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

saddle_add_layer(linear/sparse ONLY_WITH SPARSE USES saddle_linear saddle_needs_sparse)

saddle_add_layer(logit USES saddle_linear)

saddle_add_layer(matrix USES saddle_logit)

saddle_add_layer(tree USES saddle_eval saddle_exact)

saddle_add_layer(sequence USES saddle_tree saddle_matrix saddle_search)

saddle_add_layer(refinement USES saddle_sequence)

saddle_add_layer(formats/record USES saddle_game)

saddle_add_layer(formats USES saddle_sequence saddle_needs_csv saddle_needs_jansson)

saddle_add_layer(analysis USES saddle_formats saddle_refinement)

saddle_add_layer(learn EXCEPT ${learner}
  USES saddle_match saddle_matrix saddle_formats_record saddle_needs_jansson saddle_needs_zlib)

saddle_add_layer(render USES saddle_analysis saddle_learn)
saddle_embed(render assets document.css page.css picture.css viewer.css viewer.js)

if(SADDLE_HAS_LUA)
  add_library(saddle_lua_inputs OBJECT ${lua_inputs})
  target_link_libraries(saddle_lua_inputs PUBLIC saddle_lua saddle_matrix)
  list(APPEND lua_parts lua_inputs)
endif()

saddle_add_layer(store ONLY_WITH SQLITE
  USES saddle_search saddle_base_platform_io saddle_needs_sqlite)

saddle_add_layer(open USES saddle_games saddle_formats saddle_lua saddle_compile
  saddle_base_platform_io)

saddle_add_layer(course USES saddle_open saddle_render)

saddle_add_layer(request USES saddle_course saddle_store)

set(needs flint csv jansson lua sparse zlib sqlite md)
list(TRANSFORM needs PREPEND saddle_needs_)
saddle_add_libraries(saddle saddle
  PARTS ${core_parts} ${lua_parts} exact linear linear_sparse logit matrix tree sequence refinement analysis
        formats_record formats learn render store open course request
  NEEDS ${needs} ${CMAKE_DL_LIBS}
  NAMED ${saddle_link_names})

# The library with its private headers, for tests and tools.
add_library(saddle_internals INTERFACE)
target_include_directories(saddle_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_internals INTERFACE saddle::saddle_static ${needs})

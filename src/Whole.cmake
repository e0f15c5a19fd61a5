# The layers that need other libraries, and saddle::saddle, which has them all.

saddle_add_layer(lines)

saddle_add_layer(exact
  USES saddle_base saddle_needs_flint
  SOURCES index_table.c number_list.c rational.c room.c)

saddle_add_layer(linear
  USES saddle_exact
  SOURCES float_program.c float_simplex.c float_tableau.c interior_point.c lifting.c program.c
          simplex.c solve_program.c tableau.c vertex.c)

saddle_add_layer(matrix
  USES saddle_linear
  SOURCES dominance.c enumerate.c equilibrium_list.c face_vertices.c lemke_howson.c matrix.c
          matrix_solution.c mix.c polytope.c pure.c)

saddle_add_layer(tree
  USES saddle_game saddle_exact
  SOURCES alpha_beta.c backward_induction.c branch.c build.c equilibrium_payoffs.c minimax.c
          random_tree.c tree.c tree_solution.c unfold.c)

saddle_add_layer(analysis
  USES saddle_tree saddle_matrix
  SOURCES classify.c decisions.c profile.c reduced_table.c sequence_form.c solved_game.c)

saddle_add_layer(formats
  USES saddle_tree saddle_matrix saddle_needs_csv saddle_needs_jansson
  SOURCES efg_reader.c efg_writer.c gambit.c guessing.c id_map.c
          matrix_formats.c matrix_json_reader.c matrix_literal_reader.c
          matrix_writers.c nested_numbers.c nfg_reader.c node_head.c payoff_cell.c quoting.c
          scanner.c sheet.c sheet_doubts.c sheet_layout.c sheet_reader.c tree_draft.c
          tree_draft_sets.c tree_formats.c tree_json_reader.c tree_json_writer.c
          tree_notation_reader.c tree_notation_writer.c)

saddle_add_layer(learn
  USES saddle_search saddle_matrix saddle_lines saddle_needs_jansson saddle_needs_zlib
  SOURCES data.c fit.c labels.c practice.c rehearsal.c samples.c self_play.c trainer.c weights_file.c)

saddle_add_layer(render
  USES saddle_analysis saddle_formats saddle_learn
  SOURCES chart.c practice_report.c training_report.c
          document.c document_html.c document_latex.c document_svg.c document_text.c
          equilibria_json.c equilibria_report.c explain_table.c profile_report.c survey_report.c
          table_graph.c table_view.c
          escape.c explain_tree.c lesson.c lesson_json.c lesson_text.c scene.c scene_dot.c
          scene_html.c scene_latex.c scene_layout.c scene_svg.c scene_text.c steps.c summary.c svg.c
          titles.c tree_solution_report.c words.c)
saddle_embed(render document.css page.css picture.css stepper.js)

saddle_add_layer(script
  USES saddle_search saddle_matrix saddle_needs_lua saddle_needs_jansson saddle_needs_md
  SOURCES calls.c chance.c dictionary.c game.c judgement.c library.c open.c packing.c
          pattern_cost.c plugin.c rules.c sandbox.c script.c showing.c table.c)

saddle_add_layer(store
  USES saddle_search saddle_needs_sqlite
  SOURCES book.c crew.c errands.c hand.c job_log.c ledger.c ledger_file.c message.c questions.c
          serve.c sharing.c spot.c store.c)

saddle_add_layer(api
  USES saddle_games saddle_render saddle_script
  SOURCES open.c)

set(needs flint csv jansson lua lapack zlib sqlite md)
list(TRANSFORM needs PREPEND saddle_needs_)
saddle_add_libraries(saddle saddle
  PARTS ${core_parts} exact linear matrix tree analysis formats learn render script store api
  NEEDS ${needs} ${CMAKE_DL_LIBS}
  NAMED ${saddle_link_names})

# The library with its private headers, for tests and tools.
add_library(saddle_internals INTERFACE)
target_include_directories(saddle_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(saddle_internals INTERFACE saddle::saddle_static ${needs})

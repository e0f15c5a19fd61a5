set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# add_example(NAME LIBRARY OUTPUT sources...): a program, and a test that it prints OUTPUT.
function(add_example name library output)
  add_executable(example_${name} ${ARGN})
  target_link_libraries(example_${name} PRIVATE ${library})
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output})
endfunction()

add_example(solve saddle::core "Play 3, for a score from 18 to 18" solve.c)
add_example(table saddle::saddle "value 7/11.*8/11.*3/11" table.c)
add_example(frame_loop saddle::core "White won after" frame_loop.c breakthrough.c)

add_library(breakthrough MODULE breakthrough.c)
target_link_libraries(breakthrough PRIVATE saddle::plugin)
set_target_properties(breakthrough PROPERTIES PREFIX "")

# The tests that need only the core, for a build that has no more. tests/platforms.sh runs them.

set(support graph_game harness minimax plain_chess random_game)
list(TRANSFORM support REPLACE ".+" "tests/support/\\0.c")
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC src tests)
target_include_directories(test_support SYSTEM PUBLIC ${SADDLE_CMOCKA_PREFIX}/include)
target_link_libraries(test_support PUBLIC saddle::core_static ${SADDLE_CMOCKA_PREFIX}/lib/libcmocka.a)
target_compile_definitions(test_support PUBLIC CORE_ONLY PRIVATE
  BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_options(test_support PUBLIC $<$<PLATFORM_ID:Windows>:-static>)

foreach(test base/hash_table base/thread_slot game/check game/chess_data game/chess_notation
             game/chess_rules game/conformance game/count game/nim game/notation game/plain_rules
             search/graph search/graph_storage search/known_results search/mcts_reuse search/play
             search/proof_search search/selective search/transposition)
  cmake_path(GET test FILENAME name)
  string(REPLACE / /test_ source ${test})
  add_executable(test_${name} tests/${source}.c)
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800)
endforeach()

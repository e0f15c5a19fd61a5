add_custom_target(twins)
foreach(script connect4 classics/hex classics/morris classics/ultimate-tic-tac-toe)
  cmake_path(GET script FILENAME name)
  add_library(twin_${name} MODULE ${name}.c)
  target_link_libraries(twin_${name} PRIVATE saddle::plugin)
  set_target_properties(twin_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(twins twin_${name})
  if(SADDLE_HAS_LUA)
    add_test(NAME bench_twin_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh
      $<TARGET_FILE:saddle_cli> ${PROJECT_SOURCE_DIR}/examples/${script}.lua $<TARGET_FILE:twin_${name}>)
    set_tests_properties(bench_twin_${name} PROPERTIES
      ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
  endif()
endforeach()

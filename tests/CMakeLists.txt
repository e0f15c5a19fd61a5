pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC saddle_internals PkgConfig::CMOCKA)
target_compile_definitions(test_support PRIVATE
  SADDLE_PROGRAM="$<TARGET_FILE:saddle_cli>" $<$<BOOL:${SADDLE_HAS_SQLITE}>:HAS_SQLITE>)
target_compile_definitions(test_support PUBLIC
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
add_dependencies(test_support saddle_cli)

# A test is left out if its source shows that it needs a part that the build lacks; and under
# ThreadSanitizer, if it shows no sign of threads.
set(sign_of_threads "[Tt]hread|^(store|compile)/|test_uci|test_endings")
set(sign_of_LUA "[.]lua|LUA_EXAMPLE|saddle_script|KIND_LUA|lua/|as lua")
set(sign_of_SQLITE "saddle_store_|--store|--book|--jobs|store/")
function(saddle_can_test source result)
  set(${result} ON PARENT_SCOPE)
  file(READ ${source} text)
  if(SADDLE_SANITIZE MATCHES thread AND NOT "${source} ${text}" MATCHES "${sign_of_threads}")
    set(${result} OFF PARENT_SCOPE)
  endif()
  foreach(part LUA SQLITE)
    if(NOT SADDLE_HAS_${part} AND "${source} ${text}" MATCHES "${sign_of_${part}}")
      set(${result} OFF PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

function(saddle_add_test source)
  string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
  cmake_path(GET source PARENT_PATH folder)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE test_support)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  saddle_can_test(${source} can_test)
  if(can_test)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 7200 LABELS ${folder})
  else()
    set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
list(REMOVE_ITEM programs store/test_mpi.c)
foreach(source IN LISTS programs)
  saddle_add_test(${source})
endforeach()
target_link_options(test_allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=mmap,--wrap=pthread_create)
# It would take half of ThreadSanitizer's time, in starting the same threads over and over.
if(SADDLE_SANITIZE MATCHES thread)
  set_tests_properties(allocation PROPERTIES DISABLED ON)
endif()
target_link_options(test_exhaustion PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
add_dependencies(test_c_games breakthrough)
add_dependencies(test_c_files breakthrough)
add_dependencies(test_store_commands breakthrough)
add_dependencies(test_uci saddle_chess)

set(snippets ${PROJECT_BINARY_DIR}/snippets)
file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md)
set(included c-games-1 c-games-2 engines-1 learning-1 library-1)
list(TRANSFORM included REPLACE ".+" "${snippets}/\\0.c")
add_custom_command(OUTPUT ${included} DEPENDS snippets.sh ${pages}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets.sh ${snippets})
add_custom_target(manual_snippets DEPENDS ${included})
target_sources(test_snippets PRIVATE library/snippet_game.c)
target_include_directories(test_snippets PRIVATE ${snippets})
add_dependencies(test_snippets manual_snippets)

# With PASS_REGULAR_EXPRESSION, CTest would ignore the exit status, and so a sanitizer's report.
function(saddle_test_example name output)
  add_test(NAME example_${name} COMMAND bash -c "source \"$0\" && prints \"$@\""
    ${CMAKE_CURRENT_SOURCE_DIR}/common.sh ${output} $<TARGET_FILE:example_${name}>)
endfunction()
saddle_test_example(solve "Play 3, for a score from 18 to 18")
saddle_test_example(table "value 7/11.*8/11.*3/11")
saddle_test_example(request "Best move: 1:2.*best_move.: .1:2")
saddle_test_example(frame_loop "White won after")

add_test(NAME chess_client COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/chess_client.sh $<TARGET_FILE_DIR:saddle_cli>)
set_tests_properties(chess_client PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

if(TARGET saddle_python AND SADDLE_HAS_LUA AND (CMAKE_BUILD_TYPE STREQUAL Release OR SADDLE_SANITIZE MATCHES address))
  add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
endif()

find_package(Python3 3.10 QUIET)
if(Python3_FOUND AND NOT SADDLE_SANITIZE)
  add_test(NAME layout
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tools/check_layout.py ${PROJECT_BINARY_DIR})
endif()

if(CMAKE_BUILD_TYPE STREQUAL Release AND SADDLE_HAS_LUA AND SADDLE_HAS_SQLITE)
  add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs.sh ${PROJECT_BINARY_DIR})
  add_test(NAME limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits.sh $<TARGET_FILE:saddle_cli>)
  set_tests_properties(docs limits PROPERTIES TIMEOUT 3600)
endif()

if(NOT SADDLE_SANITIZE)
  set(needs flint csv jansson lua sparse zlib sqlite md)
  list(TRANSFORM needs REPLACE ".+" "$<TARGET_PROPERTY:saddle_needs_\\0,INTERFACE_LINK_LIBRARIES>")
  add_test(NAME hosts COMMAND_EXPAND_LISTS COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hosts.sh
    ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} "${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}"
    $<TARGET_FILE:saddle_saddle_static> "${needs}")
  set_tests_properties(hosts PROPERTIES SKIP_RETURN_CODE 77)
endif()

# ThreadSanitizer cannot see how MPI's own threads agree.
if(TARGET saddle_mpi AND NOT SADDLE_SANITIZE MATCHES thread)
  saddle_add_test(store/test_mpi.c)
  target_compile_definitions(test_mpi PRIVATE
    MPI_LAUNCHER="${MPIEXEC_EXECUTABLE}" MPI_PROGRAM="$<TARGET_FILE:saddle_mpi>")
  add_dependencies(test_mpi saddle_mpi)
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
# The longest start first, so that no core is idle at the end.
foreach(name python docs tiers compiled known_results heavy_scripts)
  if(name IN_LIST tests)
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endforeach()

# No test touches the user's own cache of compiled games.
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)

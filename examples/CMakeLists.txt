# The examples in C. With saddle installed: cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.22)
project(saddle_examples LANGUAGES C)
if(NOT TARGET saddle::core)
  find_package(saddle 2.0 REQUIRED)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(example_solve solve.c)
target_link_libraries(example_solve PRIVATE saddle::core)

add_executable(example_frame_loop frame_loop.c breakthrough.c)
target_link_libraries(example_frame_loop PRIVATE saddle::core)

add_library(breakthrough MODULE breakthrough.c)
target_link_libraries(breakthrough PRIVATE saddle::plugin)
set_target_properties(breakthrough PROPERTIES PREFIX "")

if(TARGET saddle::saddle)
  add_executable(example_table table.c)
  target_link_libraries(example_table PRIVATE saddle::saddle)

  add_executable(example_request request.c)
  target_link_libraries(example_request PRIVATE saddle::saddle)
endif()

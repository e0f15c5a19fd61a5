# A stranger's project. saddle.cmake is one of the manual's two ways to get saddle.
cmake_minimum_required(VERSION 3.22)
project(stranger LANGUAGES C CXX)

add_executable(my_program solve.c)
include(saddle.cmake)

if(TARGET saddle::saddle_static AND EXISTS ${PROJECT_SOURCE_DIR}/table.c)
  add_executable(table_static table.c)
  target_link_libraries(table_static PRIVATE saddle::saddle_static)
endif()

file(CONFIGURE OUTPUT version.cpp CONTENT [[
#include <saddle/saddle.h>
int main() { return puts(saddle_version()) < 0; }
]])
add_executable(version ${PROJECT_BINARY_DIR}/version.cpp)
target_link_libraries(version PRIVATE saddle::core_static)

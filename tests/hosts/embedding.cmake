# A stranger's project, which tests/package.sh builds in each of the ways to get saddle.
cmake_minimum_required(VERSION 3.22)
project(stranger LANGUAGES C CXX)

if(SADDLE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(saddle GIT_REPOSITORY ${SADDLE_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(saddle)
else()
  find_package(saddle 1.0 REQUIRED)
  add_executable(table_static table.c)
  target_link_libraries(table_static PRIVATE saddle::saddle_static)
endif()

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE saddle::core)

file(CONFIGURE OUTPUT version.cpp CONTENT [[
#include <saddle/saddle.h>
int main() { return puts(saddle_version()) < 0; }
]])
add_executable(version ${PROJECT_BINARY_DIR}/version.cpp)
target_link_libraries(version PRIVATE saddle::core_static)

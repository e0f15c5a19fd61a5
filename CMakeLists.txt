cmake_minimum_required(VERSION 3.22)
project(saddle VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Says how a game should be played, and shows why")

option(SADDLE_BUILD_APPS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(SADDLE_BUILD_TESTS "Build the tests, examples, benchmarks and tools" ${PROJECT_IS_TOP_LEVEL})
option(SADDLE_CORE_ONLY "Build only saddle::core, which needs no other library" OFF)
option(SADDLE_NATIVE "Use every instruction that this processor has" OFF)
option(SADDLE_WERROR "Treat warnings as errors" OFF)
set(SADDLE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
find_package(Threads REQUIRED)

add_subdirectory(src)

if(SADDLE_BUILD_APPS OR SADDLE_BUILD_TESTS)
  add_subdirectory(apps/saddle-chess)
endif()

if(SADDLE_CORE_ONLY)
  return()
endif()

if(SADDLE_BUILD_APPS OR SADDLE_BUILD_TESTS)
  find_package(PkgConfig REQUIRED)
  add_subdirectory(apps/saddle)
  add_subdirectory(apps/saddle-mpi)
endif()

if(SADDLE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(tools)
endif()

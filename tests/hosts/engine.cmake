# A game engine's project, which tests/platforms.sh builds for each platform against an installed saddle.
cmake_minimum_required(VERSION 3.22)
project(engine LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O2 -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
add_link_options($<$<PLATFORM_ID:Windows>:-static>)
find_package(saddle 1.0 REQUIRED)
find_package(Threads REQUIRED)

add_library(rules OBJECT engine.cpp domineering.cpp)
target_link_libraries(rules PUBLIC saddle::plugin Threads::Threads)
foreach(library lua lua_static)
  add_executable(engine_${library} $<TARGET_OBJECTS:rules>)
  target_link_libraries(engine_${library} PRIVATE saddle::${library} Threads::Threads)
endforeach()

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE saddle::core)

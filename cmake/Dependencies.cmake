# Finds the libraries that saddle::lua and saddle::saddle need beyond the core's. Sets `saddle_missing` to the
# Debian packages of those that are absent, `saddle_link_names` to what a static link needs, and
# SADDLE_HAS_LUA and so on for the optional ones that are used.

set(saddle_missing)
set(saddle_link_names)

# saddle_depend(NAME PACKAGE include-folders libraries): makes the target saddle_needs_NAME, which is
# empty if the library is left out. One with an option SADDLE_WITH_NAME may be.
function(saddle_depend name package folders libraries)
  add_library(saddle_needs_${name} INTERFACE)
  string(TOUPPER ${name} part)
  if(DEFINED SADDLE_WITH_${part} AND NOT SADDLE_WITH_${part})
    return()
  elseif(NOT libraries OR "${folders};${libraries}" MATCHES NOTFOUND)
    if("${SADDLE_WITH_${part}}" STREQUAL AUTO)
      message(STATUS "saddle is built without ${part}, for lack of ${package}")
    else()
      set(saddle_missing ${saddle_missing} ${package} PARENT_SCOPE)
    endif()
    return()
  endif()
  set(SADDLE_HAS_${part} ON PARENT_SCOPE)
  target_include_directories(saddle_needs_${name} SYSTEM INTERFACE ${folders})
  target_link_libraries(saddle_needs_${name} INTERFACE ${libraries})
  list(TRANSFORM libraries REPLACE "^(.*/lib|-l)(.+)$" "\\2")
  list(TRANSFORM libraries REPLACE "\\.(so[.0-9]*|a|dylib)$" "")
  set(saddle_link_names ${saddle_link_names} ${libraries} PARENT_SCOPE)
endfunction()

# saddle_depend_on_module(NAME PACKAGE modules...): on the first that pkg-config knows.
macro(saddle_depend_on_module name package)
  if(PKG_CONFIG_FOUND)
    pkg_search_module(SADDLE_${name} QUIET ${ARGN})
  endif()
  saddle_depend(${name} ${package} "${SADDLE_${name}_INCLUDE_DIRS}"
                "${SADDLE_${name}_LINK_LIBRARIES}")
endmacro()

find_package(PkgConfig QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/PrivateCopies.cmake)

if(SADDLE_LUA_SOURCE)
  file(GLOB lua_sources ${SADDLE_LUA_SOURCE}/l*.c)
  list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|ltests|linit|liolib|loslib|loadlib)[.]c$")
  add_library(saddle_own_lua OBJECT ${lua_sources})
  target_compile_options(saddle_own_lua PRIVATE -w)
  saddle_depend(lua liblua5.4-dev ${SADDLE_LUA_SOURCE} m)
  set_target_properties(saddle_needs_lua PROPERTIES SADDLE_COPY $<TARGET_OBJECTS:saddle_own_lua>)
else()
  # Each 5.x of Lua has an API of its own.
  saddle_depend_on_module(lua liblua5.4-dev lua5.4 lua-5.4 lua54 "lua >= 5.4 lua < 5.5")
  saddle_copy_privately(lua liblua5.4-dev)
endif()

# saddle::lua can do without libmd, but then compiles no script.
set(missing_for_lua ${saddle_missing})
if(WIN32 OR EMSCRIPTEN)
  saddle_depend(md libmd-dev "" "")
else()
  saddle_depend_on_module(md libmd-dev libmd)
endif()
saddle_copy_privately(md libmd-dev)
set(saddle_lua_link_names ${saddle_link_names} ${CMAKE_DL_LIBS})
if(SADDLE_CORE_ONLY OR EMSCRIPTEN)
  set(saddle_missing ${missing_for_lua})
endif()
if(SADDLE_CORE_ONLY)
  return()
endif()

if(NOT PKG_CONFIG_FOUND)
  list(APPEND saddle_missing pkg-config)
endif()
saddle_depend_on_module(jansson libjansson-dev jansson>=2.11)
saddle_copy_privately(jansson libjansson-dev)
saddle_depend_on_module(sqlite libsqlite3-dev sqlite3>=3.31)
saddle_depend_on_module(zlib zlib1g-dev zlib)

# FLINT 2 and libcsv have no pkg-config files.
find_path(FLINT_INCLUDE_DIR flint/fmpq.h)
find_library(FLINT_LIBRARY flint)
find_library(GMP_LIBRARY gmp)
saddle_depend(flint libflint-dev "${FLINT_INCLUDE_DIR}" "${FLINT_LIBRARY};${GMP_LIBRARY}")
# gcc misjudges the size of FLINT's one-element arrays, depending on what it has inlined.
target_compile_options(saddle_needs_flint INTERFACE
  "$<$<C_COMPILER_ID:GNU>:-Wno-stringop-overflow;-Wno-stringop-overread>")

find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY csv)
saddle_depend(csv libcsv-dev "${CSV_INCLUDE_DIR}" "${CSV_LIBRARY}")

# Large sequence forms are solved exactly by Clp and SuiteSparse's KLU.
find_path(CLP_INCLUDE_DIR Clp_C_Interface.h PATH_SUFFIXES coin coin-or clp/coin)
find_library(CLP_LIBRARY Clp)
find_path(KLU_INCLUDE_DIR klu.h PATH_SUFFIXES suitesparse)
find_library(KLU_LIBRARY klu)
saddle_depend(sparse "coinor-libclp-dev libsuitesparse-dev" "${CLP_INCLUDE_DIR};${KLU_INCLUDE_DIR}"
  "${CLP_LIBRARY};${KLU_LIBRARY}")

list(APPEND saddle_link_names ${CMAKE_DL_LIBS})
list(REMOVE_DUPLICATES saddle_link_names)

# Only saddle-mpi uses MPI, to share out the jobs of a store.
if(SADDLE_WITH_MPI AND (SADDLE_BUILD_APPS OR SADDLE_BUILD_TESTS))
  find_package(MPI QUIET COMPONENTS C)
  if(MPI_C_FOUND AND SADDLE_HAS_SQLITE)
    set(SADDLE_HAS_MPI ON)
  elseif(SADDLE_WITH_MPI STREQUAL AUTO)
    message(STATUS "saddle-mpi is left out, since it needs both MPI and SQLite")
  else()
    message(FATAL_ERROR "SADDLE_WITH_MPI needs both MPI (libopenmpi-dev) and SQLite")
  endif()
endif()

# The parts of FLINT 2 that saddle calls, libcsv and zlib, for WebAssembly. FLINT's own build has
# many times as much in it, and needs MPFR. build.sh runs this.
cmake_minimum_required(VERSION 3.22)
project(saddle_web_dependencies C)

if(NOT EXISTS ${FLINT}/fmpz-conversions-single.in)
  message(FATAL_ERROR "The web build needs the source of FLINT 2.9, as Debian 12 has it")
endif()
set(headers ${PROJECT_BINARY_DIR}/flint)
configure_file(${FLINT}/config.h.in ${headers}/flint-config.h)
configure_file(${FLINT}/fmpz-conversions-single.in ${headers}/fmpz-conversions.h COPYONLY)
configure_file(${FLINT}/fft_tuning64.in ${headers}/fft_tuning.h COPYONLY)
configure_file(${FLINT}/fmpz/link/fmpz_single.c fmpz_single.c COPYONLY)

set(modules fft fmpq fmpq_mat fmpq_vec fmpz fmpz_mat fmpz_vec long_extras mpn_extras nmod nmod_mat
  nmod_vec perm thread_pool thread_support ulong_extras)
list(TRANSFORM modules REPLACE ".+" "${FLINT}/\\0/*.c")
file(GLOB sources ${FLINT}/*.c ${modules})
list(FILTER sources EXCLUDE REGEX "/(gettimeofday|profiler|test_helpers)[.]c$")
# flint_cleanup empties the cache of an MPFR that is never used.
file(CONFIGURE OUTPUT no_mpfr.c CONTENT "void mpfr_free_cache(void) {}\n")
list(APPEND sources ${PROJECT_BINARY_DIR}/fmpz_single.c ${PROJECT_BINARY_DIR}/no_mpfr.c)
foreach(name clear fit_length init normalise realloc)
  list(APPEND sources ${FLINT}/fmpz_poly/${name}.c)
endforeach()
add_library(flint STATIC ${sources})
# Starting the compiler takes longer than most of these files do.
set_target_properties(flint PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
foreach(source IN LISTS sources)
  file(STRINGS ${source} must_stand_alone REGEX "undef +ulong|^static|^typedef")
  if(must_stand_alone)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()
target_compile_options(flint PRIVATE "SHELL:-include stdio.h")
target_include_directories(flint PRIVATE ${headers} ${FLINT} ${CMAKE_INSTALL_PREFIX}/include)

add_library(csv STATIC ${CSV}/libcsv.c)
target_include_directories(csv PRIVATE ${CSV})

file(GLOB zlib_sources ${ZLIB}/*.c)
add_library(z STATIC ${zlib_sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
file(WRITE ${CMAKE_INSTALL_PREFIX}/lib/pkgconfig/zlib.pc "Name: zlib\nDescription:\nVersion: 1\n"
  "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -lz\nCflags: -I${CMAKE_INSTALL_PREFIX}/include\n")

file(GLOB public ${FLINT}/*.h ${headers}/*.h)
install(FILES ${public} DESTINATION include/flint)
install(FILES ${CSV}/csv.h ${ZLIB}/zlib.h ${ZLIB}/zconf.h DESTINATION include)
install(TARGETS flint csv z)

# The language, warnings, instructions and instrumentation, for this directory and all below it.

if(MSVC)
  message(FATAL_ERROR "saddle is built by gcc or clang. On Windows, build its DLL with MinGW, and "
                      "link that: see docs/engines.md.")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# POSIX, and madvise.
add_compile_definitions(_DEFAULT_SOURCE)
# Turns SADDLE_ASSERT on.
add_compile_definitions($<$<CONFIG:Debug>:SADDLE_CHECK_INVARIANTS>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
# Whole constants are enums here, and new versions of clang would warn at each beside a double.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
# Fused multiplications would make a search's moves depend on the compiler.
add_compile_options(-ffp-contract=off)
# A project that embeds saddle and names no build type still wants a fast search.
add_compile_options($<$<CONFIG:>:-O2>)
if(SADDLE_WERROR)
  add_compile_options(-Werror)
endif()

include(CheckCCompilerFlag)
if(MINGW)
  # C's own printf, and not Microsoft's. MinGW's isfinite would warn at every use.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
  add_compile_options(-Wno-float-conversion)
  # There gcc does not align the stack for AVX, but assumes that it has (its bug 54412).
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move SADDLE_HAS_UNALIGNED_MOVES)
  if(SADDLE_HAS_UNALIGNED_MOVES)
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    set(SADDLE_UNALIGNED_STACK_FLAGS "$<$<COMPILE_LANG_AND_ID:C,GNU>:-Wa,-muse-unaligned-vector-move>"
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move>")
  elseif(CMAKE_C_COMPILER_ID STREQUAL GNU)
    message(FATAL_ERROR "With gcc for Windows, saddle needs binutils 2.38 or later")
  endif()
endif()

if(SADDLE_NATIVE)
  check_c_compiler_flag(-march=native SADDLE_HAS_MARCH_NATIVE)
  if(SADDLE_HAS_MARCH_NATIVE)
    add_compile_options(-march=native)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  # x86-64-v2, in flags that leave a builder's own -march alone.
  add_compile_options(-msse4.2 -mpopcnt)
  if(SADDLE_DISPATCH)
    set(SADDLE_AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mlzcnt)
  endif()
endif()

if(SADDLE_SANITIZE)
  add_compile_options(-fsanitize=${SADDLE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SADDLE_SANITIZE})
endif()

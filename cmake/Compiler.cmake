# The language, warnings, instructions and instrumentation, for this directory and all below it.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# POSIX, and madvise.
add_compile_definitions(_DEFAULT_SOURCE)
# Turns SADDLE_ASSERT on.
add_compile_definitions($<$<CONFIG:Debug>:SADDLE_CHECK_INVARIANTS>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
# Fused multiplications would make a search's moves depend on the compiler.
add_compile_options(-ffp-contract=off)
# A project that embeds saddle and names no build type still wants a fast search.
add_compile_options($<$<CONFIG:>:-O2>)
if(SADDLE_WERROR)
  add_compile_options(-Werror)
endif()

if(SADDLE_NATIVE)
  include(CheckCCompilerFlag)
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

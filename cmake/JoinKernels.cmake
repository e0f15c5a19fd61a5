# cmake -DSOURCE=src -DHEADER=kernels.h -DDIGEST=kernels_digest.h -P JoinKernels.cmake
#
# Joins search/kernels.h and all that it includes into the one header that users' games include.
# Its private names are renamed for its length, so that they cannot clash with a game's. The digest
# of the text tells the library whether a game's kernels fit its own structs.
cmake_minimum_required(VERSION 3.22)

function(join name)
  file(READ ${SOURCE}/${name} rest)
  list(APPEND joined ${name})
  while(rest MATCHES "#include \"([^\"]+)\"\n")
    set(included ${CMAKE_MATCH_1})
    string(REPLACE "${CMAKE_MATCH_0}" "" rest "${rest}")
    if(NOT included IN_LIST joined)
      join(${included})
    endif()
  endwhile()
  set(text "${text}\n${rest}" PARENT_SCOPE)
  set(joined ${joined} PARENT_SCOPE)
endfunction()
join(search/kernels.h)

# The system's headers go first, before any name is changed.
string(REGEX MATCHALL "#include <[^>]+>\n" includes "${text}")
list(REMOVE_DUPLICATES includes)
list(FILTER includes EXCLUDE REGEX "<(stdatomic|sched)[.]h>")
string(JOIN "" includes ${includes})
string(REGEX REPLACE "#include <[^>]+>\n" "" text "${text}")

set(word "[A-Za-z_][A-Za-z0-9_]*")
string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" code "${text}")
string(REPLACE ";" "," code "${code}")
string(REGEX MATCHALL "\n(SADDLE_INLINE|SADDLE_OUTLINE|static)[^(]*\\(" functions "${code}")
string(REGEX MATCHALL "(\n}|\ntypedef[^{,]*) ${word}," types "${code}")
string(REGEX MATCHALL "\n(typedef )?enum[^}]*}" enums "${code}")
string(REGEX REPLACE "=[^,}]*" "" enums "${enums}")
string(REGEX MATCHALL "[A-Z][A-Z0-9]*_[A-Z0-9_]+" names "${enums}")
foreach(declaration IN LISTS functions types)
  string(REGEX MATCH "(${word})[(,]$" name "${declaration}")
  list(APPEND names ${CMAKE_MATCH_1})
endforeach()
list(REMOVE_DUPLICATES names)
list(FILTER names EXCLUDE REGEX "^(saddle_|SADDLE_|__)")
foreach(name IN LISTS names)
  string(APPEND hide "#pragma push_macro(\"${name}\")\n#undef ${name}\n"
                     "#define ${name} saddle_private_${name}\n")
  string(APPEND restore "#pragma pop_macro(\"${name}\")\n")
endforeach()
string(REGEX MATCHALL "#define ${word}" macros "${code}")
list(TRANSFORM macros REPLACE "#define " "")
list(FILTER macros EXCLUDE REGEX "^SADDLE_")
foreach(name IN LISTS macros)
  string(APPEND hide "#pragma push_macro(\"${name}\")\n#undef ${name}\n")
  string(APPEND restore "#pragma pop_macro(\"${name}\")\n")
endforeach()

# C++ has C's atomics under other names. Argument-dependent lookup finds the functions.
foreach(pair "_Atomic(type) std::atomic<type>" "atomic_bool std::atomic<bool>"
             "memory_order_relaxed std::memory_order_relaxed"
             "memory_order_acquire std::memory_order_acquire"
             "memory_order_release std::memory_order_release" "_Alignas alignas")
  string(REGEX MATCH "${word}" name "${pair}")
  string(APPEND as_cpp "#pragma push_macro(\"${name}\")\n#undef ${name}\n#define ${pair}\n")
  string(APPEND after_cpp "#pragma pop_macro(\"${name}\")\n")
endforeach()

file(READ ${SOURCE}/../include/saddle/rules.h rules)
string(SHA256 digest "${rules}${text}")
file(CONFIGURE OUTPUT ${DIGEST} CONTENT "#define SADDLE_KERNELS_DIGEST \"${digest}\"\n")
file(WRITE ${HEADER} "\
/* saddle's search, to be compiled for one game. Include it in one file for each game:
 *
 *     static const saddle_rules my_rules = {...};
 *     SADDLE_COMPILE_FOR(my_rules)
 *
 * and give that game's spec `.rules = &my_rules, .engine = &saddle_compiled_engine`. Those two names
 * are all that is public here. It is generated from saddle's sources, and is C or C++, for gcc or
 * clang. */
#ifndef SADDLE_KERNELS_H
#define SADDLE_KERNELS_H
#pragma GCC system_header

${includes}#ifndef _WIN32
#include <sched.h>
#endif
#ifdef __cplusplus
#include <atomic>
${as_cpp}#else
#include <stdatomic.h>
#endif

${hide}${text}
static const saddle_engine saddle_compiled_engine = {.digest = \"${digest}\", SADDLE_KERNELS};

${restore}#ifdef __cplusplus
${after_cpp}#endif

#endif
")

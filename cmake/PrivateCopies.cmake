# A host may have another library with the same names as one of ours: LuaJIT or Lua 5.3 for Lua 5.4,
# json-c for Jansson, its own SHA256Init for libmd. The dynamic linker then binds our calls, and even
# that library's own, to the host's. So saddle carries its own copy of each, under hidden names.

option(SADDLE_PRIVATE_COPIES "Link Lua, Jansson and libmd in, under names of saddle's own" ON)

# Turns the archive into FOLDER/copy.o, and writes FOLDER/names.h for its callers. On failure there
# is no copy.o.
function(saddle_rename_archive name archive folder)
  file(REMOVE_RECURSE ${folder})
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND ${CMAKE_NM} -gP --defined-only ${archive}
                  OUTPUT_VARIABLE listing ERROR_QUIET)
  string(REGEX MATCHALL "\n[A-Za-z_][A-Za-z0-9_]* " symbols "\n${listing}")
  list(TRANSFORM symbols STRIP)
  list(REMOVE_DUPLICATES symbols)
  set(prefix saddle_${name}__)
  foreach(symbol IN LISTS symbols)
    string(APPEND names "#define ${symbol} ${prefix}${symbol}\n")
    string(APPEND hidden "__asm__(\".hidden ${prefix}${symbol}\");\n")
  endforeach()
  list(APPEND symbols stdin stdout stderr)
  list(TRANSFORM symbols REPLACE ".+" "\\0 ${prefix}\\0\n")
  file(WRITE ${folder}/renamings ${symbols})
  file(WRITE ${folder}/names.h "${names}")
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/private_copy.c.in ${folder}/glue.c @ONLY)

  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  set(link ${CMAKE_C_COMPILER} ${flags} -O2 -fPIC -fno-lto -fno-sanitize=all)
  set(rename ${CMAKE_OBJCOPY} --redefine-syms=renamings ${archive} renamed.a)
  set(join ${link} -r -nostdlib glue.c -Wl,--whole-archive renamed.a -o joined.o)
  set(try ${link} -shared joined.o -Wl,-z,defs,-z,text -lm -ldl -o trial.so)
  foreach(step rename join try)
    execute_process(COMMAND ${${step}} WORKING_DIRECTORY ${folder} RESULT_VARIABLE failed
                    OUTPUT_QUIET ERROR_FILE ${folder}/${step}.log)
    if(failed)
      return()
    endif()
  endforeach()
  file(RENAME ${folder}/joined.o ${folder}/copy.o)
endfunction()

# saddle_copy_privately(NAME PACKAGE): points saddle_needs_NAME at a copy, if one can be made from
# the static library beside the shared one.
function(saddle_copy_privately name package)
  set(target saddle_needs_${name})
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  if(NOT SADDLE_PRIVATE_COPIES OR APPLE OR WIN32 OR EMSCRIPTEN OR NOT libraries)
    return()
  endif()
  list(POP_FRONT libraries shared)
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive ${shared})
  set(folder ${PROJECT_BINARY_DIR}/private/${name})
  if(EXISTS ${archive})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archive})
    # A package's files bear the time of its making, so their times prove nothing.
    file(SHA256 ${archive} digest)
    if(NOT EXISTS ${folder}/${digest})
      saddle_rename_archive(${name} ${archive} ${folder})
      file(TOUCH ${folder}/${digest})
    endif()
  endif()
  if(NOT EXISTS ${archive} OR NOT EXISTS ${folder}/copy.o)
    message(WARNING "saddle cannot make its own copy of ${archive}, and links ${shared}. It will "
                    "clash with a host that has another library of the same names.")
    return()
  endif()
  set_target_properties(${target} PROPERTIES
    INTERFACE_LINK_LIBRARIES "${libraries}" SADDLE_COPY ${folder}/copy.o)
  target_compile_options(${target} INTERFACE "SHELL:-include \"${folder}/names.h\"")
  string(REGEX REPLACE "^.*/lib(.+)\\.a$" "\\1" link_name ${archive})
  list(REMOVE_ITEM saddle_link_names ${link_name})
  set(saddle_link_names ${saddle_link_names} PARENT_SCOPE)
  # Their licences ask that the notice go with the code.
  set(notice /usr/share/doc/${package}/copyright)
  if(EXISTS ${notice})
    set_property(GLOBAL APPEND PROPERTY SADDLE_NOTICES ${notice})
    if(SADDLE_INSTALL)
      install(FILES ${notice} TYPE DOC RENAME copyright-${name})
    endif()
  endif()
endfunction()

# saddle_add_libraries(NAME FILE PARTS object-libraries... [NEEDS targets...] [NAMED names...])
#
# Makes libFILE.a as saddle::NAME_static, and libFILE.so. Each stands alone, since the layers call
# one another by names that a shared library hides. saddle::NAME is the shared one once installed,
# and in a build follows BUILD_SHARED_LIBS. An installed static library asks for NEEDS as NAMED.
function(saddle_add_libraries name file)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "" "PARTS;NEEDS;NAMED")
  list(TRANSFORM library_PARTS REPLACE ".+" "$<TARGET_OBJECTS:saddle_\\0>")
  foreach(needed IN LISTS library_NEEDS)
    if(TARGET ${needed})
      get_property(copy TARGET ${needed} PROPERTY SADDLE_COPY)
      list(APPEND library_PARTS ${copy})
    endif()
  endforeach()
  set(static saddle_${name}_static)
  set(shared saddle_${name}_shared)
  add_library(${static} STATIC ${library_PARTS})
  if(EMSCRIPTEN)
    target_link_libraries(${static} PUBLIC saddle_headers PRIVATE ${library_NEEDS})
    add_library(saddle::${name}_static ALIAS ${static})
    return()
  endif()
  add_library(${shared} SHARED ${library_PARTS})
  foreach(target ${static} ${shared})
    target_link_libraries(${target} PUBLIC saddle_headers
      PRIVATE "$<BUILD_INTERFACE:${library_NEEDS}>" ${saddle_system_libraries})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file})
  endforeach()
  foreach(needed IN LISTS library_NAMED)
    target_link_libraries(${static} INTERFACE $<INSTALL_INTERFACE:${needed}>)
  endforeach()
  set_target_properties(${static} PROPERTIES EXPORT_NAME ${name}_static)
  # The binary interface only grows, so a program that was linked to any release finds this one.
  set_target_properties(${shared} PROPERTIES EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION} SOVERSION 1)
  if(WIN32)
    set(script ${PROJECT_SOURCE_DIR}/cmake/ListExports.cmake)
    add_custom_command(OUTPUT ${file}.def
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DARCHIVE=$<TARGET_FILE:${static}>
              -DHEADERS=${PROJECT_SOURCE_DIR}/include/saddle -DOUTPUT=${file}.def -P ${script}
      DEPENDS ${static} ${script})
    target_sources(${shared} PRIVATE ${file}.def)
    # The DLL then needs none of the compiler's own.
    target_link_options(${shared} PRIVATE -static)
  elseif(NOT APPLE)
    set(script ${PROJECT_SOURCE_DIR}/cmake/saddle.map)
    target_link_options(${shared} PRIVATE LINKER:--version-script=${script} LINKER:--as-needed)
    set_target_properties(${shared} PROPERTIES LINK_DEPENDS ${script})
  endif()

  add_library(saddle::${name}_static ALIAS ${static})
  if(BUILD_SHARED_LIBS)
    add_library(saddle::${name} ALIAS ${shared})
  else()
    add_library(saddle::${name} ALIAS ${static})
  endif()
endfunction()

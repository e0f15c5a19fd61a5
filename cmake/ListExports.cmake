# cmake -DNM=nm -DARCHIVE=libsaddle-core.a -DHEADERS=include/saddle -DOUTPUT=saddle-core.def
#       -P ListExports.cmake
#
# Lists what a DLL exports: the public functions that the same code has as a static library. With
# dllexport instead, a program that linked that library would export them too.
cmake_minimum_required(VERSION 3.22)

execute_process(COMMAND ${NM} -gP --defined-only ${ARCHIVE} OUTPUT_VARIABLE defined
                COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${OUTPUT} "EXPORTS\n")
file(GLOB headers ${HEADERS}/*.h)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nSADDLE_API[^(;]*\\(" declarations "${text}")
  list(TRANSFORM declarations REPLACE "^.*(saddle_[a-z_]+)\\($" "\\1")
  foreach(name IN LISTS declarations)
    if(defined MATCHES "\n${name} T")
      file(APPEND ${OUTPUT} "  ${name}\n")
    endif()
  endforeach()
endforeach()

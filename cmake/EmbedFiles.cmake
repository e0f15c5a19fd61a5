# cmake -DFOLDER=include "-DNAMES=saddle/a.h;saddle/b.h" -DLIST=saddle_headers -DOUTPUT=headers.c
#       -P EmbedFiles.cmake
#
# Defines LIST, an array of embedded_file, and LIST_count.
cmake_minimum_required(VERSION 3.22)

file(WRITE ${OUTPUT} "#include \"base/embedded_file.h\"\n")
foreach(name IN LISTS NAMES)
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\1,0x\\2,0x\\3,0x\\4,\n" bytes ${bytes}000000)
  string(REGEX REPLACE "\n0*$" "" bytes ${bytes})
  string(MAKE_C_IDENTIFIER ${name} array)
  file(SIZE ${FOLDER}/${name} size)
  file(APPEND ${OUTPUT} "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND files "    {\"${name}\", (const char *)${array}, ${size}},\n")
endforeach()
list(LENGTH NAMES count)
file(APPEND ${OUTPUT} "const embedded_file ${LIST}[] = {\n${files}};\n"
  "const size_t ${LIST}_count = ${count};\n")

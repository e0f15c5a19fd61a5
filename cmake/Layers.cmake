# saddle_add_layer(NAME USES targets... SOURCES files...)
#
# Adds the folder src/NAME as the object library saddle_NAME. Its headers are included as
# "NAME/file.h" through an include path of its own, so that a layer can only include from the
# layers that it uses.
function(saddle_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${name} ${root}/${name} SYMBOLIC)

  list(TRANSFORM layer_SOURCES PREPEND ${name}/)
  add_library(saddle_${name} OBJECT ${layer_SOURCES})
  target_include_directories(saddle_${name} PUBLIC ${root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(saddle_${name} PUBLIC ${layer_USES})
endfunction()

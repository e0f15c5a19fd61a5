# saddle_add_layer(NAME USES targets... [EXCEPT files...] [ONLY_WITH PART])
#
# Adds the folder src/NAME as the object library saddle_NAME. Its headers are included as
# "NAME/file.h" through an include path of its own, so that a layer can only include from the
# layers that it uses. A subfolder that was added before, such as formats/record, is a layer of its
# own: saddle_formats_record. Without an optional PART, the layer is only its absent.c, which says so.
function(saddle_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" ONLY_WITH "USES;EXCEPT")
  string(REPLACE / _ name ${folder})
  set(root ${PROJECT_BINARY_DIR}/layers/${name})
  cmake_path(GET folder PARENT_PATH parent)
  if(CMAKE_HOST_WIN32)
    # Few users there may make links, so the layers go unenforced.
    set(root ${PROJECT_SOURCE_DIR}/src)
  else()
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${root}/${folder} SYMBOLIC)
  endif()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.c)
  get_property(taken GLOBAL PROPERTY SADDLE_LAYER_SOURCES)
  list(REMOVE_ITEM sources ${layer_EXCEPT} ${taken})
  set_property(GLOBAL APPEND PROPERTY SADDLE_LAYER_SOURCES ${sources})
  if(layer_ONLY_WITH AND NOT SADDLE_HAS_${layer_ONLY_WITH})
    list(FILTER sources INCLUDE REGEX /absent.c$)
  else()
    list(FILTER sources EXCLUDE REGEX /absent.c$)
  endif()
  add_library(saddle_${name} OBJECT ${sources})
  target_include_directories(saddle_${name} PUBLIC ${root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(saddle_${name} PUBLIC ${layer_USES})
endfunction()

# saddle_guard_layers(NAME...): has those layers allocate through exact/guarded_alloc.h.
function(saddle_guard_layers)
  foreach(name IN LISTS ARGN)
    target_compile_options(saddle_${name} PRIVATE "SHELL:-include exact/guarded_alloc.h")
  endforeach()
endfunction()

# saddle_embed(NAME FOLDER files...)
#
# Compiles text files from src/NAME/FOLDER into that layer, for its assets.h: page.css becomes the string
# saddle_asset_page_css.
function(saddle_embed name folder)
  set(source "#include \"${name}/${folder}/assets.h\"\n")
  foreach(file ${ARGN})
    set(path ${PROJECT_SOURCE_DIR}/src/${name}/${folder}/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
    string(MAKE_C_IDENTIFIER ${file} identifier)
    string(APPEND source "const char saddle_asset_${identifier}[] = {${bytes}0};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}_assets.c CONTENT "${source}" @ONLY)
  target_sources(saddle_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_assets.c)
endfunction()

# Makes the build's include/saddle, with links to the public headers and the generated kernels.h.
function(saddle_join_kernels)
  set(folder ${PROJECT_BINARY_DIR}/include/saddle)
  file(MAKE_DIRECTORY ${folder})
  file(GLOB public CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/saddle/*.h)
  foreach(header IN LISTS public)
    cmake_path(GET header FILENAME name)
    file(CREATE_LINK ${header} ${folder}/${name} COPY_ON_ERROR SYMBOLIC)
  endforeach()

  set(source ${PROJECT_SOURCE_DIR}/src)
  set(script ${PROJECT_SOURCE_DIR}/cmake/JoinKernels.cmake)
  set(digest ${CMAKE_CURRENT_BINARY_DIR}/kernels_digest.h)
  file(GLOB_RECURSE private ${source}/base/*.h ${source}/game/*.h ${source}/eval/*.h
                            ${source}/search/*.h)
  add_custom_command(OUTPUT ${folder}/kernels.h BYPRODUCTS ${digest}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${source} -DHEADER=${folder}/kernels.h -DDIGEST=${digest}
            -P ${script}
    DEPENDS ${script} ${public} ${private}
    COMMENT "Joining saddle/kernels.h")
  add_custom_target(saddle_kernels_header DEPENDS ${folder}/kernels.h)
  add_dependencies(saddle_search saddle_kernels_header)
  target_include_directories(saddle_search PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Compiles the named files of a folder into a target, as the array `list`.
function(saddle_embed_files target list folder)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${list}.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DNAMES=${ARGN}" -DLIST=${list} -DOUTPUT=${list}.c
            -P ${script}
    DEPENDS ${script} ${files} VERBATIM
    COMMENT "Embedding ${list}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${list}.c)
endfunction()

# Compiles the build's include/saddle into the compile layer, for users' rules in C.
function(saddle_embed_headers)
  file(GLOB names RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/saddle/*.h)
  saddle_embed_files(saddle_compile saddle_public_headers ${PROJECT_BINARY_DIR}/include ${names}
    saddle/kernels.h)
  add_dependencies(saddle_compile saddle_kernels_header)
endfunction()

# Compiles the files of src/games/weights into that layer: kalah.json becomes saddle_learned_kalah.
function(saddle_embed_weights)
  set(source "#include \"games/builtin.h\"\n")
  foreach(name ${ARGN})
    set(path ${PROJECT_SOURCE_DIR}/src/games/weights/${name}.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(STRINGS ${path} lines REGEX "^    \".*\": ")
    list(TRANSFORM lines REPLACE "^ *(\".*\"): ([^,]*),?$" "{\\1, \\2},\n")
    string(JOIN "" lines ${lines})
    string(APPEND source "const saddle_feature saddle_learned_${name}[] = {\n${lines}{0}};\n")
  endforeach()
  file(CONFIGURE OUTPUT learned_weights.c CONTENT "${source}" @ONLY)
  target_sources(saddle_games PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/learned_weights.c)
endfunction()

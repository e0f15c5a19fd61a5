# saddle.wasm, and Emscripten's module that loads it. scripts/web configures this build.
add_executable(saddle_web bridge.c)
target_link_libraries(saddle_web PRIVATE saddle_internals)
list(TRANSFORM saddle_networks REPLACE ".+" "{.name = \"\\0\"}" OUTPUT_VARIABLE entries)
list(JOIN entries , entries)
target_compile_definitions(saddle_web PRIVATE "SADDLE_NETWORKS=${entries}")
target_compile_options(saddle_web PRIVATE -Wno-pedantic -Wno-missing-variable-declarations)
set_target_properties(saddle_web PROPERTIES OUTPUT_NAME saddle SUFFIX .js)
target_link_options(saddle_web PRIVATE -O2 --no-entry -Wno-version-check -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=16MB -Wl,--stack-first
  -sINITIAL_MEMORY=32MB -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

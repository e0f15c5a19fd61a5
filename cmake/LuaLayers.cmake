# The layers that run rules in Lua, and saddle::lua, which has them and the core.

set(lua_parts compile lua)
if(SADDLE_HAS_MD OR NOT SADDLE_CORE_ONLY)
  set(native_only)
  if(NOT SADDLE_HAS_MD)
    file(GLOB native_only base/platform/io/process.c base/platform/io/shared_library.c)
  endif()
  saddle_add_layer(base/platform/io USES saddle_base EXCEPT ${native_only})
  list(APPEND lua_parts base_platform_io)
endif()
if(SADDLE_HAS_MD)
  saddle_add_layer(compile ONLY_WITH MD USES saddle_base_platform_io saddle_needs_md)
  target_compile_definitions(saddle_compile PUBLIC SADDLE_HAS_MD)
  saddle_embed_headers()
else()
  saddle_add_layer(compile ONLY_WITH MD USES saddle_base)
endif()

# These open a script from a file, and as a table too, which takes exact arithmetic.
file(GLOB lua_inputs CONFIGURE_DEPENDS lua/input/*.c lua/table/*.c)
saddle_add_layer(lua ONLY_WITH LUA USES saddle_compile saddle_search saddle_needs_lua
  EXCEPT ${lua_inputs})
saddle_embed(lua runtime values.h numbers.h tables.h)

if(SADDLE_HAS_LUA)
  saddle_add_libraries(lua saddle-lua PARTS ${core_parts} ${lua_parts}
    NEEDS saddle_needs_lua saddle_needs_md ${CMAKE_DL_LIBS} NAMED ${saddle_lua_link_names})
endif()

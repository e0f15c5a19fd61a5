-- LuaJIT as a host, as a game engine would be: luajit luajit.lua LIBRARY GAME
local ffi = require "ffi"
ffi.cdef [[
  typedef struct { char message[1024]; } saddle_error;
  typedef struct { void *game, *tree, *matrix; } saddle_input;
  int saddle_open(const char *name, const void *options, saddle_input **input, saddle_error *error);
  void saddle_input_free(saddle_input *input);
  const char *saddle_game_name(const void *game);
]]
local saddle = ffi.load(arg[1])
local input, failure = ffi.new "saddle_input *[1]", ffi.new "saddle_error"
assert(saddle.saddle_open(arg[2], nil, input, failure) == 0, ffi.string(failure.message))
print(ffi.string(saddle.saddle_game_name(input[0].game)) .. " in " .. _VERSION)
saddle.saddle_input_free(input[0])

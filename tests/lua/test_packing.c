/* Lua values as bytes: equal tables must give equal bytes, however they were built. */
#include "lua/sandbox/sandbox.h"
#include "lua/state/packing.h"
#include "support/harness.h"

/* Gives a random value, a copy built in another order and with other keys come and gone, and a test
 * of equality. */
static const char maker[] =
    "math.randomseed(...)\n"
    "local scalars = {0, 1, -1, 127, 128, -17, math.mininteger, 2.5, 2.0, true, false, '', 'x', "
    "'xy', '\\0', '\\255'}\n"
    "local function value(depth)\n"
    "  if depth == 0 or math.random(3) == 1 then return scalars[math.random(#scalars)] end\n"
    "  local made = {}\n"
    "  for i = 1, math.random(0, depth == 1 and math.random(20) == 1 and 300 or 4) do made[i] = "
    "value(depth - 1) end\n"
    "  for _ = 1, math.random(0, 3) do made[math.random(2) == 1 and math.random(9) or value(0)] = "
    "value(depth - 1) end\n"
    "  return made\n"
    "end\n"
    "local function copy(old)\n"
    "  if type(old) ~= 'table' then return old end\n"
    "  local keys, made = {}, {}\n"
    "  for key in pairs(old) do table.insert(keys, math.random(#keys + 1), key) end\n"
    "  for i = 1, math.random(0, 20) do made['gone' .. i] = 1 end\n"
    "  for key in pairs(made) do made[key] = nil end\n"
    "  for _, key in ipairs(keys) do made[key] = copy(old[key]) end\n"
    "  return made\n"
    "end\n"
    "local function equal(a, b)\n"
    "  if type(a) ~= 'table' or type(b) ~= 'table' then return a == b and tostring(a) == "
    "tostring(b) end\n"
    "  for key in pairs(b) do if a[key] == nil then return false end end\n"
    "  for key in pairs(a) do if not equal(a[key], b[key]) then return false end end\n"
    "  return true\n"
    "end\n"
    "local made = value(3)\n"
    "return made, copy(made), equal\n";

typedef struct trial {
    packing_scratch room;
    unsigned char bytes[2][SADDLE_MAX_STATE_SIZE];
    int seed;
    bool same_bytes, same_value, fits_in_less;
} trial;

static size_t pack(lua_State *lua, trial *test, int index, unsigned char *bytes, size_t room) {
    const char *fault = NULL;
    lua_pushvalue(lua, index);
    return saddle_pack(lua, &test->room, PACK_STATE, bytes, room, &fault);
}

static int try_one(lua_State *lua) {
    trial *test = lua_touserdata(lua, 1);
    if (luaL_loadstring(lua, maker) != LUA_OK)
        return lua_error(lua);
    lua_pushinteger(lua, test->seed);
    lua_call(lua, 1, 3);
    size_t length = pack(lua, test, 2, test->bytes[0], SADDLE_MAX_STATE_SIZE);
    test->same_bytes = length > 0 &&
                       length == pack(lua, test, 3, test->bytes[1], SADDLE_MAX_STATE_SIZE) &&
                       memcmp(test->bytes[0], test->bytes[1], length) == 0;
    lua_pushvalue(lua, 2);
    bool all_read = saddle_unpack(lua, test->bytes[0]) == test->bytes[0] + length;
    lua_call(lua, 2, 1);
    test->same_value = all_read && lua_toboolean(lua, -1);
    size_t less = length * (size_t)(test->seed % 10) / 10;
    memset(test->bytes[1] + less, 0xaa, 32);
    test->fits_in_less = pack(lua, test, 2, test->bytes[1], less) > 0;
    for (size_t i = 0; i < 32; i++)
        test->fits_in_less |= test->bytes[1][less + i] != 0xaa;
    return 0;
}

TEST(equal_values_give_equal_bytes_which_give_the_value_back) {
    sandbox box = {.may_draw = true};
    trial *test = calloc(1, sizeof *test);
    require(test && saddle_sandbox_open(&box), "no sandbox");
    for (; test->seed < trial_count(3000); test->seed++) {
        require(saddle_sandbox_run(&box, try_one, test, 60) == LUA_OK, "%s", box.error.message);
        require(test->same_bytes && test->same_value && !test->fits_in_less, "seed %d", test->seed);
    }
    saddle_sandbox_close(&box);
    free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_values_give_equal_bytes_which_give_the_value_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

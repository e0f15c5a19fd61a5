/* What makes the interpreter quick must not show: its own library functions, and a time limit that
 * is kept without counting. */
#include "base/platform/clock.h"
#include "lua/sandbox/sandbox.h"
#include "lua/sandbox/sealing.h"
#include "support/program.h"
#include <lualib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives a function that uses lists of every kind, and tells what came of it. Those in `fixed` will
 * be constants. */
static const char user_of_lists[] =
    "local seed = ...\n"
    "local function make(random)\n"
    "  local list, kind = random(2) == 1 and {} or {1, false, 'three'}, random(8)\n"
    "  for i = #list + 1, random(25) - 1 do list[i] = i % 4 > 0 and i end\n"
    "  if kind == 1 then list.n = 1 end\n"
    "  if kind == 2 then list = {a = 1, b = 2, c = 3} list.a, list.b = nil list[1] = 1 end\n"
    "  if kind == 3 then setmetatable(list, {__index = function(_, i)\n"
    "    return i < 28 and -i or nil end}) end\n"
    "  return list\n"
    "end\n"
    "local function generator(x) return function(n)\n"
    "  x = x * 6364136223846793005 + 1442695040888963407 return (x >> 33) % n + 1 end end\n"
    "local fixed, first = {}, generator(seed)\n"
    "for i = 1, 8 do fixed[i] = make(first) end\n"
    "return function()\n"
    "  local random, said = generator(~seed), {}\n"
    "  local function say(...)\n"
    "    for i = 1, select('#', ...) do said[#said + 1] = tostring((select(i, ...))) end\n"
    "    said[#said + 1] = ';'\n"
    "  end\n"
    "  for _ = 1, 20 do\n"
    "    local is_new = random(2) == 1\n"
    "    local list = is_new and make(random) or fixed[random(8)]\n"
    "    for _ = 1, 6 do\n"
    "      local deed = random(is_new and 9 or 8)\n"
    "      if deed == 1 then table.insert(list, random(3) > 1 and 'new')\n"
    "      elseif deed == 2 then say(table.remove(list))\n"
    "      elseif deed == 3 then say(table.unpack(list))\n"
    "      elseif deed == 4 then say(table.unpack(list, 2, 4))\n"
    "      elseif deed == 5 then for i, item in ipairs(list) do say(i, item) end\n"
    "      elseif deed == 6 then say(ipairs(list)(list, random(30) - 3))\n"
    "      elseif deed == 7 then say(ipairs(list)(list, 1.0), (pcall(ipairs(list), list)))\n"
    "      elseif deed == 8 then\n"
    "        local sum = 0\n"
    "        for key, item in pairs(list) do sum = sum + #tostring(key) * #tostring(item) end\n"
    "        say(sum, #list)\n"
    "      else list[random(9)] = nil say(pcall(function() table.insert(list) end))\n"
    "        for i, item in ipairs(list) do say(i, item) end break end\n"
    "    end\n"
    "  end\n"
    "  say(pcall(function() ipairs() end))\n"
    "  say(pcall(function() for _ in ipairs(nil) do end end))\n"
    "  say(pcall(function() for _ in ipairs('text') do say() end end))\n"
    "  return table.concat(said, ' ')\n"
    "end\n";

static void push_user(lua_State *lua, int seed) {
    if (luaL_loadbuffer(lua, user_of_lists, strlen(user_of_lists), "=lists") != LUA_OK)
        lua_error(lua);
    lua_pushinteger(lua, seed);
    lua_call(lua, 1, 1);
}

typedef struct telling {
    int seed;
    char *text;
} telling;

static int tell_in_sandbox(lua_State *lua) {
    telling *told = lua_touserdata(lua, 1);
    push_user(lua, told->seed);
    lua_pushnil(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, 1);
    saddle_constants_seal(lua, 3, 3);
    lua_settop(lua, 2);
    lua_call(lua, 0, 1);
    told->text = strdup(lua_tostring(lua, -1));
    return 0;
}

TEST(the_functions_on_lists_do_what_those_of_lua_do) {
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    for (telling told = {0}; told.seed < trial_count(400); told.seed++) {
        sandbox box = {0};
        require(saddle_sandbox_open(&box), "no sandbox");
        require(saddle_sandbox_run(&box, tell_in_sandbox, &told, 60) == LUA_OK, "%s",
                box.error.message);
        saddle_sandbox_close(&box);
        push_user(stock, told.seed);
        lua_call(stock, 0, 1);
        assert_string_equal(told.text, lua_tostring(stock, -1));
        lua_pop(stock, 1);
        free(told.text);
    }
    lua_close(stock);
}

static int run_code(lua_State *lua) {
    return luaL_dostring(lua, lua_touserdata(lua, 1)) ? lua_error(lua) : 0;
}

/* With no time at all, it is stopped as soon as the clock is read. */
static bool is_stopped(sandbox *box, const char *code) {
    return saddle_sandbox_run(box, run_code, (void *)code, 0) != LUA_OK &&
           strcmp(box->kind, "endless-loop") == 0;
}

TEST(an_endless_loop_is_stopped_though_nothing_was_counting) {
    static const char *const loops[] = {
        "while true do end",
        "::again:: goto again",
        "for i = 1, math.huge do end",
        "local function spin() return spin() end spin()",
        "local function twice(n) return n > 0 and twice(n - 1) + twice(n - 1) or 0 end twice(99)",
        "for _ in math.abs, 1 do end",
        "while true do local _ = {} end",
        "while true do pcall(function() while true do end end) end",
        "table.sort({1, 2}, function() while true do end end)",
    };
    sandbox box = {0};
    require(saddle_sandbox_open(&box), "no sandbox");
    box.may_skip_count = true;
    uint64_t work = box.work;
    for (size_t i = 0; i < SADDLE_LENGTH(loops); i++)
        require(is_stopped(&box, loops[i]), "%s", loops[i]);
    assert_int_equal(box.work, work);
    /* The lease runs out meanwhile, and the watchdog ends. */
    assert_false(is_stopped(&box, ""));
    saddle_sleep(0.15);
    assert_true(is_stopped(&box, loops[0]));
    saddle_sandbox_close(&box);
}

TEST(an_endless_loop_is_stopped_in_a_child_process) {
#ifdef __SANITIZE_THREAD__
    skip(); /* It lets no such child start a thread. */
#endif
    sandbox box = {0};
    require(saddle_sandbox_open(&box), "no sandbox");
    box.may_skip_count = true;
    assert_false(is_stopped(&box, ""));
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(is_stopped(&box, "while true do end") ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    saddle_sandbox_close(&box);
}

/* Each script remembers something by a state's table, which must then never stand for another. */
TEST(a_table_that_the_rules_keep_is_left_alone) {
    static const char *const turns[] = {
        "local last, known function turn(s)\n"
        "  if s ~= last then last, known = s, s.left > 0 and 1 or nil end return known end",
        "local known = {} function turn(s)\n"
        "  if known[s] == nil then known[s] = s.left > 0 and 1 end return known[s] end",
        "function turn(s) known = known or {}\n"
        "  if known[s] == nil then known[s] = s.left > 0 and 1 end return known[s] end",
        "local recall = next function turn(s)\n"
        "  local goes = recall(s) == true or s.left > 0\n"
        "  recall = function(t) return t == s and goes end return goes and 1 end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(turns); i++) {
        char script[512];
        snprintf(script, sizeof script,
                 "start = {left = 6} function moves() return {1, 2} end function winner() end\n"
                 "function play(s, m) return {left = s.left - m} end\n%s",
                 turns[i]);
        require_json(output_of(saddle_script(script, "count", "--json"), 0), "{'total': 41}");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_functions_on_lists_do_what_those_of_lua_do),
        cmocka_unit_test(an_endless_loop_is_stopped_though_nothing_was_counting),
        cmocka_unit_test(an_endless_loop_is_stopped_in_a_child_process),
        cmocka_unit_test(a_table_that_the_rules_keep_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

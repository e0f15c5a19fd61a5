/* `require`: it works as Lua's does, and reaches nothing outside the script's folder. */
#include "support/folder.h"
#include <sys/stat.h>
#include <unistd.h>

#define PILE                                                                                       \
    "local Pile = {}\n"                                                                            \
    "function Pile:new(o) self.__index = self return setmetatable(o, self) end\n"                  \
    "function Pile:takes() return self.n > 1 and {1, 2} or {1} end\n"                              \
    "function Pile:take(m) self.n, self.p = self.n - m, 3 - self.p end\n"                          \
    "return Pile\n"
#define GAME                                                                                       \
    "local Pile = require 'lib.pile'\n"                                                            \
    "function start() return Pile:new{n = 14, p = 1} end\n"                                        \
    "function turn(s) return s.n > 0 and s.p or nil end\n"                                         \
    "function moves(s) return s:takes() end\n"                                                     \
    "function play(s, m) s:take(m) end\n"                                                          \
    "function winner(s) return 3 - s.p end\n"
#define SOLVED "{'value': '1', 'plies': 9}"

static void make_folders(void) {
    assert_int_equal(mkdir("game", 0700) | mkdir("game/lib", 0700), 0);
    file_with("game/lib/pile.lua", PILE);
    file_with("secret.lua", "print('leaked')");
}

static const run_result *run_script(const char *script) {
    return saddle("solve", file_with("game/main.lua", script), "--json", "--threads", "2");
}

TEST(modules_load_once_and_give_their_value) {
    make_folders();
    file_with("game/counted.lua", "\xef\xbb\xbf"
                                  "loads = (loads or 0) + 1 return {...}");
    file_with("game/silent.lua", "");
    file_with("game/lib/init.lua", "return require 'lib/pile' and 'the folder'");
    static const char *const scripts[] = {
        GAME,
        GAME "local a, path = require 'counted' assert(a == require 'counted' and loads == 1) "
             "assert(a[1] == 'counted' and a[2] == path and path == './counted.lua')",
        GAME "assert(require 'silent' == true and require 'lib' == 'the folder')",
        GAME "assert(require 'math' == math and not pcall(require, 'missing'))",
        GAME "function moves(s) assert(getmetatable(s) == require 'lib.pile') return s:takes() end",
        GAME "local first = start function start() require 'counted' return first() end "
             "function play(s, m) s:take(m) s.same = require 'counted' end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++) {
        require_json(output_of(run_script(scripts[i]), 0), SOLVED);
        output_of(saddle("check", "game/main.lua", "--games", "5"), 0);
    }
    assert_int_equal(symlink("game/main.lua", "link.lua"), 0);
    require_json(output_of(saddle("solve", "link.lua", "--json"), 0), SOLVED);
    require_json(output_of(shell("cd game && \"$1\" solve main.lua --json"), 0), SOLVED);
    file_with("game/whole.lua", "return {actions = {1}, payoffs = function() return 3 end}");
    require_json(output_of(run_script("return require 'whole'"), 0), "{'value': '3'}");
}

TEST(nothing_outside_the_folder_is_read) {
    make_folders();
    assert_int_equal(symlink("../secret.lua", "game/link.lua") | symlink("..", "game/up") |
                         mkfifo("game/pipe.lua", 0600) | mkdir("game/folder.lua", 0700),
                     0);
    file_with("game/binary.lua", "\x1bLuaT");
    static const char *const cases[][2] = {
        {"require '../secret'", "takes a name such as"},
        {"require 'lib/../../secret'", "takes a name such as"},
        {"require '/secret'", "takes a name such as"},
        {"require ''", "takes a name such as"},
        {"require 'lib.pile\\0'", "takes a name such as"},
        {"require(('a'):rep(5000))", "takes a name such as"},
        {"require 'secret'", "main.lua:1: module 'secret' not found: there is no game/secret.lua"},
        {"require 'lib.pile.lua'", "leave .lua out"},
        {"require 'link'", "follows no symbolic link"},
        {"require 'up.secret'", "follows no symbolic link"},
        {"require 'pipe'", "not an ordinary file"},
        {"require 'folder'", "not an ordinary file"},
        {"require 'binary'", "binary chunk"},
        {"require 'io'", "module 'io' not found"},
        {"for i = 1, 600 do pcall(require, 'm' .. i) end require 'lib.pile'", "1024 files at most"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        const run_result *run = run_script(cases[i][0]);
        require_refusal(run, cases[i][1]);
        assert_null(strstr(run->err, "leaked"));
    }
    require_refusal(saddle_script("require 'secret'", "solve", "--json"), "given as a file");
}

TEST(errors_name_the_module_and_its_line) {
    make_folders();
    file_with("game/a.lua", "require 'b'");
    file_with("game/b.lua", "\nrequire 'a'");
    file_with("game/broken.lua", "\n\nfunction (");
    file_with("game/tick.lua", "local t = {n = 0}\nreturn function() t.n = t.n + 1 return t.n end");
    file_with("game/late.lua", "return 1");
    file_with("game/rules.lua", "return {none = function() end,\nfails = function() error() end,\n"
                                "turns = 0}");
    static const char *const cases[][2] = {
        {"require 'a'", "game/b.lua:2: module 'a' is still loading"},
        {"pcall(require, 'broken') require 'broken'", "game/broken.lua:3:"},
        {GAME "moves = require 'rules'.none", "game/rules.lua:1: moves must return a list"},
        {GAME "play = require 'rules'.fails", "game/rules.lua:2:"},
        {GAME "function play() require 'late' end", "main.lua:7: module 'late' was not loaded"},
        {GAME "require 'rules' function play(s, m) local r = require 'rules' "
              "r.turns = r.turns + 1 s:take(1 + r.turns % m) end",
         "changed something outside the state"},
        {GAME "tick = require 'tick' function play(s, m) s:take(1 + tick() % m) end",
         "(a table at line 2 of game/tick.lua)"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(run_script(cases[i][0]), cases[i][1]);
}

TEST(a_write_that_stops_compiling_is_placed_in_its_module) {
    make_folders();
    file_with("game/memo.lua", "local seen = {}\nreturn function(n) seen[n] = true end");
    file_with("game/main.lua",
              GAME "local note = require 'memo' function play(s, m) note(s.n) s:take(m) end");
    require_refusal(saddle("solve", "game/main.lua", "--compile=on"),
                    "memo.lua:2: it changes a table outside the state");
}

TEST(a_game_keeps_the_text_that_it_first_read) {
    make_folders();
    saddle_input *input = open_input(file_with("game/main.lua", GAME));
    file_with("game/lib/pile.lua", "error('read again')");
    saddle_position *start = open_position(input->game, NULL);
    saddle_opponent *opponent = open_opponent(input->game, 1, 0, 4);
    assert_string_equal(think(opponent, start, (saddle_budget){.nodes = 100000})->move_name, "2");
    saddle_opponent_free(opponent);
    saddle_position_free(start);
    saddle_input_free(input);
}

TEST(a_store_knows_the_modules_too) {
    make_folders();
    file_with("game/main.lua", GAME);
    output_of(saddle("solve", "game/main.lua", "--store", "proofs.db"), 0);
    assert_int_equal(rename("game", "moved"), 0);
    output_of(saddle("solve", "moved/main.lua", "--store", "proofs.db"), 0);
    file_with("moved/lib/pile.lua", PILE "-- edited");
    require_refusal(saddle("solve", "moved/main.lua", "--store", "proofs.db"), "proofs.db");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(modules_load_once_and_give_their_value),
        folder_test(nothing_outside_the_folder_is_read),
        folder_test(errors_name_the_module_and_its_line),
        folder_test(a_write_that_stops_compiling_is_placed_in_its_module),
        folder_test(a_game_keeps_the_text_that_it_first_read),
        folder_test(a_store_knows_the_modules_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Rules that change something outside their state: stopped if that matters, and else left alone. */
#include "support/program.h"

/* Whoever takes the last of so many sticks wins. A case replaces some of its functions. */
#define STICKS(count)                                                                              \
    "start = {n = " count ", p = 1}\n"                                                             \
    "function turn(s) return s.n > 0 and s.p or nil end\n"                                         \
    "function moves(s) return s.n > 1 and {1, 2} or {1} end\n"                                     \
    "function play(s, m) s.n, s.p = s.n - m, 3 - s.p end\n"                                        \
    "function winner(s) return 3 - s.p end local plain_play, plain_moves = play, moves\n"

TEST(every_command_stops_rules_that_keep_their_position_outside) {
    static const char script[] =
        STICKS("1") "local left = 7 function turn(s) return left > 0 and s.p or nil end\n"
                    "function play(s, m) left, s.p = left - m, 3 - s.p end\n"
                    "function features() return {one = 1} end weights = {one = 1}";
    static const char *const commands[][4] = {{"solve"},
                                              {"best"},
                                              {"count"},
                                              {"eval"},
                                              {"classify"},
                                              {"explain"},
                                              {"convert", "--format=efg"},
                                              {"play"},
                                              {"match", "--first=random", "--second=random"}};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++)
        require_refusal(saddle_script(script, commands[i][0], commands[i][1], commands[i][2]),
                        "the rules changed something outside the state (the local 'left')");
    require_text(output_of(saddle_script(script, "check", "--json"), 1), "outside-state");
}

TEST(each_kind_of_outside_state_is_named) {
    /* A script, its message, and a command and option if not solve --json. */
    static const char *const cases[][4] = {
        {STICKS("9") "function play(s, m) plain_play(s, m) last = m end\n"
                     "function moves(s) return last == 2 and {1} or plain_moves(s) end",
         "a global at line 6"},
        {STICKS("9") "local board = {{0}} function play(s, m) plain_play(s, m)\n"
                     "board[1][1] = s.p end function moves(s) return {board[1][1] % 2 + 1} end",
         "a table at line 7"},
        /* Only `winner` reads it, straight after the move, but a position must decide its result.
         */
        {STICKS("9") "local mover function play(s, m) mover = s.p plain_play(s, m) end\n"
                     "function winner() return mover end",
         "the local 'mover'"},
        {STICKS("9") "local class = {} function play(s, m) plain_play(s, m)\n"
                     "if m == 2 then class.__index = {p = 1} end end\n"
                     "function winner(s) return setmetatable({}, class).p or 2 end",
         "a table at line 7"},
        {STICKS("9") "local deal = ('121212121'):gmatch('.')\n"
                     "function play(s) plain_play(s, tonumber(deal())) end",
         "input:7: this iterator keeps its place outside the state"},
        /* A cache whose key leaves out whose turn it is. */
        {STICKS("9") "local memo = {} function winner(s) memo[s.n] = memo[s.n] or 3 - s.p\n"
                     "return memo[s.n] end",
         "a table at line 6"},
        /* On one line of play, which no random game finds. */
        {STICKS("60") "local cheated function play(s, m) plain_play(s, m)\n"
                      "s.run = m == 1 and (s.run or 0) + 1 or nil cheated = cheated or s.run == 40 "
                      "and "
                      "1 or nil end function winner(s) return cheated or 3 - s.p end",
         "the local 'cheated'", "count", "--distinct"},
        {STICKS("9") "local made = {} local function token(n) made[n] = made[n] or {n} return "
                     "made[n] end function play(s, m) plain_play(s, s.last == token(m) and 1 or m) "
                     "s.last = token(m) end",
         "a table at line 6"},
        {"local calls = 0 actions = {1, 2} function payoffs(a, b) calls = calls + 1 return calls "
         "end",
         "the local 'calls'"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++)
        require_refusal(saddle_script(cases[i][0], cases[i][2] ? cases[i][2] : "solve",
                                      cases[i][3] ? cases[i][3] : "--json"),
                        cases[i][1]);
}

/* The first toss is listed before `bias` changes, and weighed again after it. */
TEST(odds_that_change_during_a_search_are_stopped) {
    static const char script[] =
        "local bias = 1 start = {t = 0, x = 0}\n"
        "function turn(s) return ({[0] = 1, 'chance', 1, 1, 'chance'})[s.t] end\n"
        "function moves(s) local l = {} for i = 1, s.t == 0 and 1 or 100 do l[i] = i end\n"
        "return l end\n"
        "function outcomes(s) return {0, 1}, {1, s.t == 1 and bias or 1} end\n"
        "function play(s, m) if s.t == 1 then s.x = 4 * m elseif s.t == 2 then s.a = m\n"
        "elseif s.t == 3 and s.a == 57 and m == 31 then bias = 3 end s.t = s.t + 1 end\n"
        "function margin(s) return s.x end";
    require_refusal(saddle_script(script, "explain", "--depth=5", "--compile=off", "--json"),
                    "the rules changed something outside the state (the local 'bias')");
}

static void require_left_alone(const char *script) {
    require_json(
        output_of(saddle_script(script, "solve", "--outcome", "--threads", "2", "--json"), 0),
        "{'value': '1', 'proven': true}");
    require_json(output_of(saddle_script(script, "check", "--games", "2", "--json"), 0),
                 "{'ok': true}");
}

TEST(caches_and_scratch_tables_keep_working) {
    static const char *const scripts[] = {
        STICKS("22") "local memo = {} function moves(s) memo[s.n] = memo[s.n] or plain_moves(s) "
                     "return memo[s.n] end",
        STICKS("22") "local list = {} function moves(s) for k in pairs(list) do list[k] = nil end "
                     "for m = 1, math.min(2, s.n) do table.insert(list, m) end return list end",
        STICKS(
            "22") "local now function play(s, m) now = s plain_play(now, m) calls = (calls or 0) "
                  "+ 1 end",
        STICKS("22") "local memo = setmetatable({}, {__mode = 'k', __index = function(t, n) t[n] = "
                     "{n} return t[n] end}) function moves(s) return {memo[1], s.n > 1 and memo[2] "
                     "or nil} end function play(s, m) s.last = m plain_play(s, m[1]) end",
        /* A field worked out when first needed, on a constant that the state holds. */
        STICKS(
            "22") "local RULES = {} start.rules = RULES\n"
                  "local function most(r) r.most = r.most or r == RULES and 2 return r.most end\n"
                  "function moves(s) return {1, math.min(s.n, most(s.rules)) > 1 and 2 or nil} "
                  "end\n"
                  "function play(s, m) plain_play(s, math.min(m, most(s.rules))) end",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(scripts); i++)
        require_left_alone(scripts[i]);
}

/* Without its cache, each call would be too slow for a search. */
TEST(a_costly_cache_is_kept) {
    if (current_level() == LIGHT)
        skip();
    require_left_alone(STICKS(
        "1000") "local big function play(s, m) if not big then big = 0 "
                "for i = 1, 5e6 do big = big + 1 end end plain_play(s, m + big - 5000000) end");
}

TEST(a_cache_that_only_grows_does_not_use_up_the_memory) {
    if (current_level() == LIGHT)
        skip();
    require_json(
        output_of(saddle_script(STICKS("14") "local kept = {} function play(s, m) kept[s] = "
                                             "('x'):rep(2e5) plain_play(s, m) end",
                                "count", "--json"),
                  0),
        "{'leaves': 610}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_stops_rules_that_keep_their_position_outside),
        cmocka_unit_test(each_kind_of_outside_state_is_named),
        cmocka_unit_test(odds_that_change_during_a_search_are_stopped),
        cmocka_unit_test(caches_and_scratch_tables_keep_working),
        cmocka_unit_test(a_costly_cache_is_kept),
        cmocka_unit_test(a_cache_that_only_grows_does_not_use_up_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

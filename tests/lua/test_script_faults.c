/* check finds each fault that is planted in a script. */
#include "support/program.h"

#define STICKS                                                                                     \
    "function start() return {sticks = 10, player = 1} end\n"                                      \
    "function turn(s) return s.sticks > 0 and s.player or nil end\n"                               \
    "function moves(s) return s.sticks > 1 and {1, 2} or {1} end\n"                                \
    "function play(s, m) s.sticks, s.player = s.sticks - m, 3 - s.player end\n"                    \
    "function winner(s) return 3 - s.player end\n"                                                 \
    "local old_moves, old_play = moves, play\n"

TEST(faults_in_scripts_are_found) {
    static const char *const cases[][3] = {
        {STICKS "function moves(s) return s.sticks ~= 6 and old_moves(s) or {} end", "no-move",
         "\"moves\": [\"2\", \"2\"]"},
        {STICKS "function moves(s) s.seen = true return old_moves(s) end", "changed-state",
         "input:7: moves changed"},
        {STICKS "function play(s, m) old_play(s, m) s.player = math.random(2) end",
         "hidden-randomness", "input:7:"},
        {STICKS "local n = 0 function play(s, m) old_play(s, m) n = n + 1 s.player = n % 2 + 1 end",
         "outside-state", "the local 'n'"},
        {STICKS "function play(s, m) assert(s.sticks ~= 8 or m ~= 1, 'oops') old_play(s, m) end",
         "script-error", "\"moves\": [\"2\", \"1\"]"},
        {STICKS "function start() return nothing.here end", "script-error", "input:7:"},
        {STICKS "function symmetries(s) return {{sticks = s.sticks, player = 3 - s.player}} end",
         "false-symmetry", "symmetric"},
        {STICKS "function bounds(s) if s.sticks == 4 then return -1, -1 end end", "false-bound",
         "a search shows"},
        {STICKS "repeats = false function moves(s) return {0, 1} end", "false-trait", "repeats"},
        {STICKS "function play(s, m) s = {} end", "no-move", "no move changes"},
        {STICKS "function bounds(s) return {-1, 1} end", "false-bound", "two numbers"},
        {STICKS "properties = {deterministic = false}", "false-property", "deterministic"},
        {STICKS "winner = nil function payoffs(s) return s.player, 0 end properties = "
                "{constant_sum = true}",
         "false-trait", "constant"},
        {"actions = {1, 2} function payoffs(a, b) return a, b end properties = {sum = 'zero'}",
         "false-property", "sum"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        const char *report =
            output_of(saddle_script(cases[i][0], "check", "--games", "40", "--json"), 1);
        require_text(report, cases[i][1]);
        require_text(report, cases[i][2]);
    }
    require_text(output_of(saddle_script(cases[0][0], "check", "--games", "40"), 1),
                 "  Moves: 2 2\n");
    require_json(output_of(saddle_script(STICKS, "check", "--games", "40", "--json"), 0),
                 "{'ok': true, 'games': 40}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_in_scripts_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every command passes on what must be said about a game, once. */
#include "support/program.h"

static const char dealt[] =
    "return {start = function() return {card = math.random(10), turn = 1} end,\n"
    "  turn = function(s) return s.turn end, moves = function() return {1} end,\n"
    "  play = function(s) s.turn = nil end, margin = function(s) return s.card end}";

static int mentions(const char *text) {
    int count = 0;
    for (; (text = strstr(text, "one deal")); text++)
        count++;
    return count;
}

TEST(the_note_is_in_the_report_or_else_on_standard_error) {
    const char *const commands[] = {"solve", "best", "eval", "count", "explain", "convert"};
    const char *const formats[] = {"text", "json"};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++) {
        bool is_in_report = i < 3;
        for (size_t format = !is_in_report; format < SADDLE_LENGTH(formats); format++) {
            const run_result *run = saddle_script(dealt, commands[i], "--format", formats[format]);
            output_of(run, 0);
            assert_int_equal(mentions(is_in_report ? run->out : run->err), 1);
            assert_true(!is_in_report || mentions(run->err) == 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_note_is_in_the_report_or_else_on_standard_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

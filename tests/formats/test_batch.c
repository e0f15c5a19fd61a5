/* saddle solve --batch, on files as people save them. */
#include "support/program.h"

static const char clean_result[] = "4455 18\n44455554221 -15\n";

static const run_result *batch(const char *input) {
    return saddle_reading(input, "solve", "connect4", "--batch", "-");
}

TEST(every_way_of_saving_gives_the_clean_result) {
    static const char *const files[] = {
        "4455\n44455554221\n",
        "4455 0\n44455554221 # the rest is ignored",
        "4455\r\n44455554221\r\n",
        "4455\r44455554221\r",
        "\357\273\2774455\n44455554221\n",
        "\n  4455  \n\n\t\n44455554221\n\n",
        "# two positions\n4455 # quick\n44455554221\n",
        "4455,18\n,\n44455554221,-15\n",
        "\"4455\";\"18\"\n\"\";\"\"\n\"44455554221\";\"-15\"\n",
        "4455\t18\n44455554221\t-15\n",
        "Position,Score\n4455,18\n44455554221,-15\n",
        "sep=;\n\"moves\";\"score\"\n4455;18\n44455554221;-15\n",
        "```\nposition score\n4455 18\n44455554221 -15\n```\n",
        "Hard cases, set 2\n\nBy column,,\nPosition,Score\n4455,18\n44455554221,-15\n",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++) {
        const run_result *run = batch(files[i]);
        assert_string_equal(run->out, clean_result);
        assert_string_equal(run->err, "");
        assert_int_equal(run->status, 0);
    }
}

TEST(a_bad_line_keeps_its_place_and_the_others_are_solved) {
    static const char file[] = "4455\r\n\r\n449\r\n4\xff\033\r\n44455554221\r\n";
    const run_result *run = batch(file);
    assert_int_equal(run->status, 2);
    require_text(run->out, "4455 18\nerror in line 3: move 3 ('9')");
    require_text(run->out, "7\nerror in line 4: move 2 ('\\xff\\x1b')");
    require_text(run->out, "7\n44455554221 -15\n");
    require_text(run->err, "standard input, line 3: move 3 ('9')");

    run = saddle_reading(file, "solve", "connect4", "--batch", "-", "--json");
    static const char *const expected[] = {
        "{'line_number': 1, 'position': '4455', 'score': 18, 'best_move': '3'}",
        "{'line_number': 3, 'score': null}",
        "{'line_number': 4, 'score': null}",
        "{'line_number': 5, 'score': -15, 'error': null}",
    };
    const char *line = run->out;
    for (size_t i = 0; i < SADDLE_LENGTH(expected); i++) {
        require_json(line, expected[i]);
        line += strcspn(line, "\n") + 1;
    }
    assert_string_equal(line, "");
}

TEST(a_title_is_passed_over_only_above_headings) {
    require_text(output_of(batch("Hard cases\n4455\n"), 2), "put # before it\n4455 18\n");
    require_text(output_of(batch("449\n4455\nmoves\n"), 2), "error in line 1");
}

TEST(a_missing_position_is_not_passed_over) {
    require_text(output_of(batch(",4\n"), 2), "error in line 1: the first field");
    require_text(output_of(batch("#REF!,4\n"), 2), "error in line 1");
    assert_string_equal(output_of(batch("#!solve\n#TODO!\n"), 0), "");
}

TEST(a_damaged_or_endless_line_is_only_a_bad_line) {
    static char file[100000] = "4455\n44\0005\n";
    memset(file + 10, '4', sizeof file - 10);
    snprintf(file + sizeof file - 14, 14, "\n44455554221\n");
    const run_result *run = program_run(
        file, sizeof file - 1, (const char *[]){"solve", "connect4", "--batch", "-", NULL});
    assert_int_equal(run->status, 2);
    require_text(run->out, "4455 18\nerror in line 2: the line has a NUL byte");
    require_text(run->out, "\nerror in line 3:");
    require_text(run->out, "\n44455554221 -15\n");
}

TEST(another_encoding_is_named) {
    static const char utf16[] = {'\xff', '\xfe', '4', 0, '4', 0, '\n', 0};
    const run_result *run = program_run(
        utf16, sizeof utf16, (const char *[]){"solve", "connect4", "--batch", "-", NULL});
    assert_int_equal(run->status, 2);
    assert_string_equal(run->out, "");
    require_text(run->err, "save it as UTF-8");
}

TEST(the_time_limit_is_for_each_position) {
    const run_result *run =
        saddle_reading("start\n4455\n", "solve", "connect4:9x7", "--batch", "-", "--time", "50ms");
    assert_int_equal(run->status, 3);
    require_text(run->out, "start -");
    require_text(run->out, "..");
    require_text(run->out, "\n4455 29\n");
}

TEST(outcomes_and_every_move) {
    const run_result *run = saddle_reading("b2 a2\nb2 a1 c3 c1 b1 b3\n", "solve", "tictactoe",
                                           "--batch", "-", "--outcome", "--all-moves");
    assert_string_equal(run->out, "b2 a2 win a1=win b1=win c1=win c2=draw a3=win b3=win c3=win\n"
                                  "b2 a1 c3 c1 b1 b3 draw a2=draw c2=draw a3=draw\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_clean_result),
        cmocka_unit_test(a_bad_line_keeps_its_place_and_the_others_are_solved),
        cmocka_unit_test(a_title_is_passed_over_only_above_headings),
        cmocka_unit_test(a_missing_position_is_not_passed_over),
        cmocka_unit_test(a_damaged_or_endless_line_is_only_a_bad_line),
        cmocka_unit_test(another_encoding_is_named),
        cmocka_unit_test(the_time_limit_is_for_each_position),
        cmocka_unit_test(outcomes_and_every_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

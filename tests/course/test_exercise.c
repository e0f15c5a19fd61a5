/* What `exercise` sets is what was asked for, by `explain` and `solve`. */
#include "support/folder.h"
#include "support/requests.h"
#include "support/viewers.h"
#include "text/phrase.h"

static const char *game_at(const json_t *set, size_t index) {
    return json_string_value(
        json_object_get(json_array_get(json_object_get(set, "exercises"), index), "game"));
}

static size_t size_of(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

TEST(a_tree_has_as_many_cuts_as_were_asked_for_by_either_convention) {
    for (int cuts = 0; cuts <= BY_LEVEL(5, 14, 14); cuts++) {
        json_t *set = request_json("exercise", "alphabeta", "cuts", saddle_phrase("%d", cuts).text,
                                   "count", "3", "seed", "5");
        assert_int_equal(size_of(set, "exercises"), 3);
        for (size_t i = 0; i < 6; i++) {
            json_t *working = request_json("explain", game_at(set, i / 2), "strict-cuts",
                                           i % 2 ? "true" : "false");
            assert_int_equal(size_of(working, "pruned"), cuts);
            json_decref(working);
        }
        json_decref(set);
    }
}

TEST(a_deep_cut_rests_on_a_bound_from_above_the_parent) {
    json_t *set = request_json("exercise", "alphabeta", "deep-cut", "true", "cuts", "1", "count",
                               "8", "seed", "1");
    for (size_t i = 0; i < 8; i++) {
        char *working = request_text("explain", game_at(set, i));
        /* With four levels, only the root's alpha can reach that far down. */
        const char *cut = strstr(working, "\"kind\": \"cut\"");
        require_text(cut, " at A, and gains nothing by letting play reach ");
        assert_in_range(strstr(cut, "play reach ")[strlen("play reach ")], 'L', 'O');
        free(working);
    }
    json_decref(set);
}

TEST(tables_have_the_one_answer_that_their_kind_promises) {
    static const char *const kinds[] = {"saddle-point", "mixed", "dominance"};
    static const char *const sizes[] = {"2,2", "3x3", "2,4"};
    for (size_t i = 0; i < 9; i++) {
        json_t *set =
            request_json("exercise", kinds[i % 3], "size", sizes[i / 3], "count", "4", "seed", "9");
        for (size_t k = 0; k < 4; k++) {
            json_t *solved = request_json("solve", game_at(set, k));
            assert_int_equal(size_of(solved, "pure_equilibria"), i % 3 != 1);
            const json_t *shares = json_array_get(
                json_object_get(json_array_get(json_object_get(solved, "equilibria"), 0),
                                "strategies"),
                0);
            for (size_t at = 0; at < json_array_size(shares); at++) {
                const char *stroke = strchr(json_string_value(json_array_get(shares, at)), '/');
                assert_true(!stroke || strtol(stroke + 1, NULL, 10) <= 12);
            }
            const json_t *remaining =
                json_object_get(json_object_get(solved, "dominance"), "remaining");
            assert_true(i % 3 != 2 || json_array_size(json_array_get(remaining, 0)) +
                                              json_array_size(json_array_get(remaining, 1)) ==
                                          2);
            json_decref(solved);
        }
        json_decref(set);
    }
}

TEST(a_student_keeps_their_version_however_the_list_is_saved) {
    static const char *const lists[] = {
        "Ann Lee\nBo\n", "\xef\xbb\xbfWeek 3\r\n\r\nID;NAME\r\n7;Cy\r\n8;Ann Lee\r\n",
        "First name,Last name,Email\nDi,Ng,d@x\nAnn,Lee,a@x\n",
        "Student\n\nEd\nAnn\xc2\xa0Lee\nTotal\n"};
    json_t *first = request_json("exercise", "minimax", "students", lists[0], "seed", "4");
    assert_string_not_equal(game_at(first, 0), game_at(first, 1));
    for (size_t i = 1; i < SADDLE_LENGTH(lists); i++) {
        json_t *other = request_json("exercise", "minimax", "students", lists[i], "seed", "4");
        assert_int_equal(size_of(other, "exercises"), 2);
        assert_string_equal(game_at(other, 1), game_at(first, 0));
        json_decref(other);
    }
    json_decref(first);
    require_refusal(saddle("exercise", "minimax", "--students", "Bo\nbo\n"), "'bo' comes twice");
}

TEST(only_the_key_has_the_seed_and_the_answers) {
    static const char *const formats[] = {"text", "json", "html", "latex", "csv"};
    for (size_t i = 0; i < SADDLE_LENGTH(formats); i++) {
        const char *sheet = output_of(
            saddle("exercise", "alphabeta", "--seed", "918273645", "--format", formats[i]), 0);
        assert_null(strstr(sheet, "918273645"));
        assert_null(strstr(sheet, "Value:"));
    }
    output_of(saddle("exercise", "alphabeta", "--seed", "918273645", "--title", "Week 3", "--out",
                     "s.txt", "--key", "k.txt"),
              0);
    const char *key = output_of(shell("cat k.txt"), 0);
    require_text(key, "Week 3: key\nThe seed is 918273645.");
    require_text(key, "Cut: ");
    require_refusal(saddle("exercise", "mixed", "--out", "same.txt", "--key", "same.txt"),
                    "would overwrite");
}

TEST(the_key_stays_if_the_sheets_cannot_be_written) {
    output_of(saddle("exercise", "mixed", "--seed", "11", "--key", "k.txt"), 0);
    const run_result *run =
        saddle("exercise", "mixed", "--seed", "22", "--key", "k.txt", "--out", "/dev/full");
    output_of(run, 4);
    require_text(run->err, "cannot write /dev/full");
    require_text(output_of(shell("cat k.txt"), 0), "The seed is 11.");
}

TEST(an_untouched_spreadsheet_has_no_answers_and_a_cut_key_is_refused) {
    output_of(saddle("exercise", "alphabeta", "--students", "2", "--seed", "7", "--out", "a.csv",
                     "--key", "set.json"),
              0);
    require_text(output_of(saddle("mark", "set.json", "--answer", "a.csv"), 0),
                 "Student 2, exercise 1: 1 mistake.\n  student: There is no answer.");
    output_of(shell("head -c -9 set.json >cut.json"), 0);
    require_refusal(saddle("mark", "cut.json", "--answer", "a.csv"), "its JSON is broken");
}

TEST(names_stay_text_on_a_sheet_and_in_its_spreadsheet) {
    const char *names = "=1+1\n\\input{x} <b>50%\n";
    require_text(output_of(saddle("exercise", "mixed", "--students", names, "--format", "csv"), 0),
                 "\n\"'=1+1\",1,,,\n");
    assert_null(strstr(
        output_of(saddle("exercise", "mixed", "--students", names, "--format", "html"), 0), "<b>"));
    static char latex[1 << 16];
    snprintf(latex, sizeof latex, "%s",
             output_of(saddle("exercise", "chance", "--students", names, "--format", "latex"), 0));
    require_text(view_latex_text(latex), "For \\input{x} <b>50%");
}

TEST(what_cannot_be_set_is_refused) {
    require_refusal(saddle("exercise", "alfabeta"), "Did you mean 'alphabeta'?");
    require_refusal(saddle("exercise", "minimax", "--cuts", "2"), "--cuts does not apply");
    require_refusal(saddle("exercise", "alphabeta", "--size", "2,2", "--cuts", "2"),
                    "no tree of branching 2 and depth 2");
    require_refusal(saddle("exercise", "alphabeta", "--size", "9,9"), "256 leaves");
    require_refusal(saddle("exercise", "mixed", "--count", "999", "--students", "999"), "20,000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_has_as_many_cuts_as_were_asked_for_by_either_convention),
        cmocka_unit_test(a_deep_cut_rests_on_a_bound_from_above_the_parent),
        cmocka_unit_test(tables_have_the_one_answer_that_their_kind_promises),
        cmocka_unit_test(a_student_keeps_their_version_however_the_list_is_saved),
        folder_test(only_the_key_has_the_seed_and_the_answers),
        folder_test(the_key_stays_if_the_sheets_cannot_be_written),
        folder_test(an_untouched_spreadsheet_has_no_answers_and_a_cut_key_is_refused),
        cmocka_unit_test(names_stay_text_on_a_sheet_and_in_its_spreadsheet),
        cmocka_unit_test(what_cannot_be_set_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Stores that 1.0 wrote for scripts, some of which it misread. */
#include "support/folder.h"

static int copy_samples(void **state) {
    return folder_enter(state) || shell_run("", "cp \"$1\"/*.lua \"$1\"/*.db . && chmod u+w *",
                                            SOURCE_FOLDER "/tests/formats/1.0")
                                      ->status;
}

#define sample_test(name) cmocka_unit_test_setup_teardown(name, copy_samples, folder_leave)

TEST(false_proofs_are_kept_but_not_used) {
    long long rows = query("identity.db", "SELECT count(*) FROM bounds");
    const run_result *run = saddle("best", "identity.lua", "--store", "identity.db", "--json");
    require_json(output_of(run, 0), "{'score': 3}");
    require_text(run->err, "are not used");
    assert_int_equal(query("identity.db", "PRAGMA user_version"), 1);

    run = saddle("solve", "identity.lua", "--store", "identity.db", "--json");
    require_json(output_of(run, 0), "{'value': '3', 'proven': true}");
    require_text(run->err, "are not used");
    assert_true(rows > 0);
    assert_int_equal(query("identity.db", "SELECT count(*) FROM doubted_bounds"), rows);

    run = saddle("solve", "identity.lua", "--store", "identity.db", "--json");
    require_json(output_of(run, 0), "{'value': '3', 'nodes': 0}");
    assert_string_equal(run->err, "");
}

TEST(the_proofs_of_a_game_that_is_checked_whole_need_no_word) {
    const run_result *run = saddle("solve", "rules.lua", "--store", "rules.db", "--json");
    require_json(output_of(run, 0), "{'proven': true, 'nodes': 0}");
    assert_string_equal(run->err, "");
    assert_int_equal(query("rules.db", "PRAGMA user_version"), 2);
}

TEST(those_of_a_larger_game_are_never_used_in_silence) {
    const run_result *run = saddle("solve", "long.lua", "--store", "long.db", "--json");
    require_json(output_of(run, 0), "{'value': '1', 'nodes': 0}");
    require_text(run->err, "too large to check whole");
}

TEST(with_no_one_to_tell_they_are_set_aside) {
    if (current_level() == LIGHT)
        skip();
    assert_true(query("long.db", "SELECT count(*) FROM bounds") > 0);
    saddle_input *input = open_input("long.lua");
    saddle_store *store = NULL;
    assert_int_equal(saddle_store_open(input->game, "long.db", NULL, &store, NULL), SADDLE_OK);
    saddle_store_free(store);
    saddle_input_free(input);
    assert_int_equal(query("long.db", "SELECT count(*) FROM bounds"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(false_proofs_are_kept_but_not_used),
        sample_test(the_proofs_of_a_game_that_is_checked_whole_need_no_word),
        sample_test(those_of_a_larger_game_are_never_used_in_silence),
        sample_test(with_no_one_to_tell_they_are_set_aside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

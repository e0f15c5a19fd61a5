/* Files that take another's place only once they are whole. */
#define _GNU_SOURCE /* NOLINT: for O_TMPFILE */
#include "base/platform/io/files.h"
#include "support/folder.h"
#include <fcntl.h>
#include <unistd.h>

static void write_draft(file_draft *draft) {
    file_with("out", "old\n");
    assert_int_equal(saddle_draft_open(draft, "out"), 0);
    assert_int_equal(saddle_write_all(draft->file, "new\n", 4, NULL, NULL), 0);
}

TEST(a_draft_replaces_the_file_only_if_it_is_kept) {
    for (int keeps = 0; keeps < 2; keeps++) {
        file_draft draft = {0};
        write_draft(&draft);
        assert_int_equal(saddle_draft_close(&draft, keeps), 0);
        assert_string_equal(output_of(shell("ls; cat out"), 0),
                            keeps ? "out\nnew\n" : "out\nold\n");
    }
}

TEST(an_open_draft_has_no_name_for_a_kill_to_leave) {
    int unnamed = -1;
#ifdef O_TMPFILE
    unnamed = open(".", O_TMPFILE | O_WRONLY, 0600);
#endif
    if (unnamed < 0)
        skip();
    else
        close(unnamed);
    file_draft draft = {0};
    write_draft(&draft);
    assert_string_equal(output_of(shell("ls; cat out"), 0), "out\nold\n");
    assert_int_equal(saddle_draft_close(&draft, false), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(a_draft_replaces_the_file_only_if_it_is_kept),
        folder_test(an_open_draft_has_no_name_for_a_kill_to_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

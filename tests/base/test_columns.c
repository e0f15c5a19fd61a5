/* Measuring and breaking text for a terminal. */
#include "support/harness.h"
#include "text/phrase.h"

TEST(nothing_is_read_past_a_character_that_is_cut_short) {
    static const char cut[] = "ab\xf0\0xxbeyond";
    const char *rest = cut;
    assert_int_equal(columns_of(cut), 3);
    assert_int_equal(saddle_take_line(&rest, TERMINAL_COLUMNS), 3);
    assert_string_equal(phrase_label(cut).text, "ab ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_read_past_a_character_that_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

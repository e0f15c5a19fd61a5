/* Strings are checked and written for JSON as Jansson would. */
#include "formats/text/quoting.h"
#include "support/program.h"

TEST(random_bytes_agree_with_jansson) {
    static const char *const pieces[] = {"a",
                                         "\"",
                                         "\\",
                                         "/",
                                         "\n",
                                         "\t",
                                         "\b",
                                         "\x01",
                                         "\x1f",
                                         "\x7f",
                                         "é",
                                         "−",
                                         "😀",
                                         "\xc2\x85",
                                         "\xc2",
                                         "\x80",
                                         "\xc0\x80",
                                         "\xed\xa0\x80",
                                         "\xf4\x90\x80\x80",
                                         "\xe2\x88"};
    uint64_t drawn = 0;
    for (int trial = 0; trial < trial_count(20000); trial++) {
        char text[32] = "";
        int used = 0;
        for (int i = 0; i < trial % 5; i++)
            used += sprintf(text + used, "%s", pieces[random_mix(++drawn) % SADDLE_LENGTH(pieces)]);
        json_t *string = json_string(text);
        char *plain = json_dumps(string ? string : json_null(), JSON_ENCODE_ANY);
        capture written;
        saddle_write_json_string(capture_start(&written), text);
        char *ours = capture_end(&written, SADDLE_OK, NULL);
        assert_string_equal(ours, plain);
        free(ours);
        free(plain);
        json_decref(string);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_bytes_agree_with_jansson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

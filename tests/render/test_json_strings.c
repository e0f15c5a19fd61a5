/* Jansson agrees on which strings are UTF-8, and reads back those that are written as JSON. */
#include "support/program.h"
#include "text/json.h"
#include "text/unicode.h"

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
        assert_int_equal(saddle_is_utf8(text, strlen(text)), string != NULL);
        capture written;
        saddle_json_string(&(json_writer){.out = capture_start(&written)}, NULL, text);
        char *ours = capture_end(&written, SADDLE_OK, NULL);
        json_t *read = json_loads(ours, JSON_DECODE_ANY, NULL);
        require(read && (!string || json_equal(read, string)), "%s does not read back", ours);
        free(ours);
        json_decref(read);
        json_decref(string);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_bytes_agree_with_jansson),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

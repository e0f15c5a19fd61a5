/* Control characters from a file never reach the terminal. */
#include "base/error.h"
#include "support/folder.h"
#include <pty.h>
#include <unistd.h>

/* ESC, BEL, DEL, the C1 control CSI, and a stray byte. */
#define IN_LUA "\\27[2J\\7\\127\\u{9b}\\155"

static void require_harmless(const char *text) {
    json_t *valid = json_string(text);
    require(valid, "this is not UTF-8:\n%s", text);
    json_decref(valid);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        require((*at >= ' ' || *at == '\n' || *at == '\t') && *at != 0x7f &&
                    (*at != 0xc2 || at[1] >= 0xa0),
                "byte %d is in:\n%s", *at, text);
}

static const run_result *harmless(const run_result *run, int status) {
    output_of(run, status);
    require_harmless(run->out);
    require_harmless(run->err);
    return run;
}

/* Jansson knows UTF-8 by code of its own. */
TEST(the_printable_span_agrees_with_another_decoder) {
    static const unsigned char bytes[] = {1,    0x1f, ' ',  '~',  0x7f, 0x80, 0x8f, 0x90,
                                          0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0,
                                          0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xff};
    const size_t count = sizeof bytes;
    for (size_t i = 0; i < count * count * count * count; i++) {
        char text[4];
        size_t expected = 0;
        bool has_control = false;
        for (size_t at = 0, rest = i; at < sizeof text; at++, rest /= count) {
            unsigned char byte = bytes[rest % count];
            text[at] = (char)byte;
            has_control |=
                byte < ' ' || byte == 0x7f || (at && text[at - 1] == '\xc2' && byte < 0xa0);
            json_t *valid = has_control ? NULL : json_stringn(text, at + 1);
            expected = valid ? at + 1 : expected;
            json_decref(valid);
        }
        assert_int_equal(saddle_printable_span(text, sizeof text), expected);
    }
}

TEST(a_message_spells_them_out_and_is_never_cut_within_a_character) {
    saddle_error error;
    saddle_error_set(&error, "'%s'", "\033[0m\n\x7f\xc2\x9b\xff é");
    assert_string_equal(error.message, "'\\x1b[0m\\n\\x7f\\xc2\\x9b\\xff é'");
    for (int length = 1010; length < 1030; length++) {
        saddle_error_set(&error, "%*s日本\033\033", length, "");
        saddle_error_append(&error, "\033語");
        require_harmless(error.message);
    }
}

TEST(a_bad_cell_and_a_file_name_are_shown_as_text) {
    file_with("escape.csv", ",L,R\nU,1,\033[31mred\033[0m\nD,0,2\n");
    require_text(harmless(saddle("solve", "escape.csv"), 2)->err, "\\x1b[31mred");
    harmless(saddle("solve", "no\033[2J\xff.csv"), 2);
    harmless(saddle("solve", "nim", "--out", "no\033[2J/\xff"), 4);
    harmless(saddle("solve", "nim", "--\033[2J"), 2);
}

static void write_table(void) {
    file_with("t.nfg", "NFG 1 R \"\033]0;title\a\" {\"A\x7f\" \"B\"} "
                       "{{\"\033[2J\a\x7f\xc2\x9b\" \"b\"} {\"c\" \"d\"}}\n3 3 0 5 5 0 1 1\n");
}

TEST(reports_are_harmless_and_data_keeps_its_labels) {
    write_table();
    const char *const formats[] = {"text", "json", "svg", "html", "latex"};
    for (size_t i = 0; i < SADDLE_LENGTH(formats); i++)
        harmless(saddle("explain", "t.nfg", "--format", formats[i]), 0);
    harmless(saddle("solve", "t.nfg"), 0);
    harmless(saddle("convert", "t.nfg", "--format", "markdown"), 0);
    const char *json = harmless(saddle("convert", "t.nfg", "--json"), 0)->out;
    json_t *read = json_loads(json, 0, NULL);
    char *plain = json_dumps(read, 0);
    require_text(plain, "[2J\\u0007\x7f\xc2\x9b");
    free(plain);
    json_decref(read);
    require_text(output_of(saddle("convert", "t.nfg", "--format", "csv"), 0), "\033[2J\a\x7f");
}

TEST(data_is_made_harmless_on_a_terminal) {
    write_table();
    int terminal = 0;
    int screen = 0;
    assert_int_equal(openpty(&terminal, &screen, NULL, NULL, NULL), 0);
    const char *arguments[] = {"convert", "t.nfg", "--format", "csv", NULL};
    assert_int_equal(program_wait(program_start(arguments, screen, screen, screen)), 0);
    close(screen);
    char text[4096] = "";
    size_t used = 0;
    for (char byte = 0; used + 1 < sizeof text && read(terminal, &byte, 1) == 1;)
        if (byte != '\r')
            text[used++] = byte;
    close(terminal);
    require_harmless(text);
    require_text(text, "␛[2J␇␡");
}

TEST(a_script_cannot_steer_the_terminal) {
    file_with("g.lua",
              "local bad = '" IN_LUA "' print(bad, string.rep('日', 9000))\n"
              "return {name = bad, players = {bad, 'B'}, start = function() return 0 end,\n"
              "  turn = function(s) if s < 2 then return s + 1 end end,\n"
              "  moves = function() return {1, 2} end, play = function(s) return s + 1 end,\n"
              "  winner = function() return 1 end, move_name = function(m) return bad .. m end,\n"
              "  draw = function() return '|\\27[1;31mX\\27[0m|O|\\r\\n' .. bad end}");
    const char *const commands[] = {"solve", "best", "play", "count", "explain", "solve --json"};
    for (size_t i = 0; i < SADDLE_LENGTH(commands); i++) {
        char script[256];
        snprintf(script, sizeof script, "printf 'moves\\n\\033[2J\\n' | \"$1\" %s g.lua 2>&1",
                 commands[i]);
        const char *out = harmless(shell(script), 0)->out;
        /* No character is broken where a write ends. */
        assert_int_equal(strspn(strstr(out, "日"), "日"), 9000 * strlen("日"));
        if (i < 3)
            require_text(out, "|X|O|\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_printable_span_agrees_with_another_decoder),
        cmocka_unit_test(a_message_spells_them_out_and_is_never_cut_within_a_character),
        folder_test(a_bad_cell_and_a_file_name_are_shown_as_text),
        folder_test(reports_are_harmless_and_data_keeps_its_labels),
        folder_test(data_is_made_harmless_on_a_terminal),
        folder_test(a_script_cannot_steer_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "formats/gambit/tokens.h"

#include <limits.h>
#include <strings.h>

bool saddle_gambit_accept(saddle_scanner *in, const char *symbol) {
    bool found = scan_accept(in, symbol);
    scan_blanks_and_lines(in);
    return found;
}

bool saddle_gambit_symbol(saddle_scanner *in, const char *symbol, const char *what) {
    return saddle_gambit_accept(in, symbol) || saddle_scan_expected(in, "'%s' %s", symbol, what);
}

bool saddle_gambit_string(saddle_scanner *in, const char *what) {
    if (!saddle_starts_quoted(in->at))
        return saddle_scan_expected(in, "%s, in quotes", what);
    bool read = saddle_scan_quoted(in);
    scan_blanks_and_lines(in);
    return read;
}

bool saddle_gambit_comment(saddle_scanner *in) {
    text_place place = in->place;
    in->text.count = 0;
    buffer_add_text(&in->text, "");
    if (!scan_accept(in, "\""))
        return !saddle_starts_quoted(in->at) || saddle_gambit_string(in, "the comment");
    while (!scan_accept(in, "\"")) {
        if (!*in->at)
            return saddle_scan_fail(in, place, "this quote is never closed");
        if (*in->at == '\\' && text_starts_with_any(in->at + 1, "\\\""))
            scan_skip(in, 1);
        size_t length = 1;
        while (((unsigned char)in->at[length] & 0xc0) == 0x80)
            length++;
        if (!saddle_scan_check_text(in, length))
            return false;
        saddle_buffer_add(&in->text, in->at, length);
        scan_skip(in, length);
    }
    scan_blanks_and_lines(in);
    return true;
}

bool saddle_gambit_whole_number(saddle_scanner *in, const char *what, uint32_t *number) {
    int value = 0;
    size_t digits = saddle_read_number(in->at, &value);
    if (digits == 0 || text_starts_with_any(in->at + digits, "./"))
        return saddle_scan_expected(in, "%s", what);
    if (value == INT_MAX)
        return saddle_scan_expected(in, "%s, below %d", what, INT_MAX);
    *number = (uint32_t)value;
    scan_skip(in, digits);
    scan_blanks_and_lines(in);
    return true;
}

bool saddle_gambit_number(saddle_scanner *in, const char *what, fmpq *number) {
    if (!saddle_scan_number(in, what, number))
        return false;
    if (*in->at && !blank_at(in->at) && !strchr("\n,{}\"", *in->at))
        return saddle_scan_expected(in, "a space after the number");
    scan_blanks_and_lines(in);
    return true;
}

bool saddle_gambit_starts(const char *text, const char *letters) {
    if (strncasecmp(text, letters, 3) != 0)
        return false;
    size_t gap = strspn(text + 3, " \t\n");
    size_t digits = saddle_digit_count(text + 3 + gap);
    const char *letter = text + 3 + gap + digits;
    return gap > 0 && digits > 0 && text_starts_with_any(letter + strspn(letter, " \t\n"), "RDrd");
}

bool saddle_gambit_signature(saddle_scanner *in, uint32_t version) {
    scan_blanks_and_lines(in);
    scan_skip(in, 3);
    scan_blanks_and_lines(in);
    text_place place = in->place;
    uint32_t given = 0;
    if (!saddle_gambit_whole_number(in, "the format's version", &given))
        return false;
    if (given != version)
        return saddle_scan_fail(in, place, "expected version %u of the format, but found %u",
                                version, given);
    if (!text_starts_with_any(in->at, "RDrd"))
        return saddle_scan_expected(in, "R or D");
    scan_skip(in, 1);
    scan_blanks_and_lines(in);
    return true;
}

bool saddle_gambit_payoffs(saddle_scanner *in, int players, fmpq *payoffs) {
    for (int player = 0; player < players; player++) {
        if (*in->at == '}')
            return saddle_scan_expected(in, "a payoff for player %d of %d", player + 1, players);
        if (!saddle_gambit_number(in, "a payoff", payoffs + player))
            return false;
        saddle_gambit_accept(in, ",");
    }
    return saddle_gambit_symbol(in, "}", "after one payoff for each player");
}

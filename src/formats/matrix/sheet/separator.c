/* Detecting what separates the cells of a sheet, by a vote among its first lines. */
#include "formats/matrix/sheet/cells.h"

static const char separators[] = "|\t; ,";

/* The first of the separators that the line uses, outside quotes and brackets. A space counts only
 * between payoffs, and not if something without spaces has more commas than a pair. */
static size_t likely_separator(const char *line, const char *end) {
    bool used[sizeof separators] = {false};
    bool quoted = false;
    bool bracketed = false;
    bool comma_list = false;
    int commas = 0;
    for (const char *at = line + strspn(line, " "); at < end; at++) {
        quoted ^= *at == '"';
        bracketed =
            text_starts_with_any(at, "([") || (bracketed && !text_starts_with_any(at, ")]"));
        const char *separator = quoted || bracketed ? NULL : strchr(separators, *at);
        if (!separator)
            continue;
        commas = *at == ',' ? commas + 1 : 0;
        comma_list |= commas > 1;
        const char *next = after_blanks(at + 1);
        used[separator - separators] |=
            *at == ' ' ? starts_payoff(next) &&
                             (isdigit((unsigned char)at[-1]) || text_starts_with_any(at - 1, ")."))
                       : *next && *next != '\n' && *next != '<' && !isalpha((unsigned char)*next);
    }
    size_t best = 0;
    while (separators[best] && (!used[best] || (separators[best] == ' ' && comma_list)))
        best++;
    return best;
}

char saddle_sheet_separator(const char *text) {
    enum { MOST_LINES = 200, MOST_BYTES = 1024 };
    if (text_starts(text, "sep=") && text_starts_with_any(text + 4, "|\t;,"))
        return text[4];
    /* A title has less to say than a row of payoffs, so each line has a vote for each digit. */
    size_t votes[sizeof separators] = {0};
    for (int lines = 0; *text && lines < MOST_LINES; lines++) {
        size_t length = strcspn(text, "\n");
        const char *end = text + FLINT_MIN(length, MOST_BYTES);
        size_t choice = is_remark(text) ? sizeof separators - 1 : likely_separator(text, end);
        /* A header with an empty corner begins with the separator. */
        if (text_starts_with_any(text, ",;") && strspn(text, ",; ") < length)
            return *text;
        for (const char *at = text; at < end; at++)
            votes[choice] +=
                isdigit((unsigned char)*at) && (at == text || !isdigit((unsigned char)at[-1]));
        text += length + (text[length] != '\0');
    }
    size_t best = 0;
    for (size_t i = 1; i < sizeof separators - 1; i++)
        best = votes[i] > votes[best] ? i : best;
    return (char)(votes[best] ? separators[best] : ' ');
}

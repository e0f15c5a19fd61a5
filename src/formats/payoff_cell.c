#include "formats/payoff_cell.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/scanner.h"
#include <ctype.h>

enum { LONGEST_TIDIED = 256 };

static size_t length_if_any(const char *text, const char *const *choices) {
    for (; *choices; choices++)
        if (text_starts(text, *choices))
            return strlen(*choices);
    return 0;
}

/* The length of the mark between thousands that stands at `at`, if one does. */
static size_t group_mark_at(const char *text, const char *at, saddle_comma comma) {
    static const char *const anywhere[] = {"\xc2\xa0", "\xe2\x80\xaf", "'", "’", NULL};
    size_t length = length_if_any(at, anywhere);
    if (comma == SADDLE_COMMA_THOUSANDS
            ? *at == ','
            : comma == SADDLE_COMMA_DECIMAL && (*at == '.' || *at == ' '))
        length = 1;
    if (length == 0 || saddle_digit_count(at + length) != 3)
        return 0;
    const char *first = at;
    while (first > text && isdigit((unsigned char)first[-1]))
        first--;
    bool leads = first == text || text_starts_with_any(first - 1, "+-$(") || first[-1] == '\x92';
    return first < at && at - first <= 3 && !(leads && *first == '0') ? length : 0;
}

/* Leaves out what spreadsheets, Markdown and Julia put around and inside a number. */
static void tidy(const char *text, saddle_comma comma, char *tidied) {
    static const char *const trimmings[] = {"$", "€", "£", "¥", "**", "`", NULL};
    for (const char *at = text; *at;) {
        size_t trimming = length_if_any(at, trimmings);
        /* In 10**6 or 1€50 it is part of what is meant. */
        if (at > text && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[trimming]))
            trimming = 0;
        size_t skipped = trimming + group_mark_at(text, at, comma) + text_starts(at, "//");
        if (skipped == 0)
            *tidied++ = *at++;
        at += skipped;
    }
    *tidied = '\0';
}

/* Returns where the number and the blanks after it end, or NULL. */
static const char *read_number(const char *text, char point, fmpq *number, cell_reading *cell) {
    rational_reading reading = saddle_rational_read(text, point, number);
    if (point != '.' && text[reading.length] == '.')
        reading = saddle_rational_read(text, '.', number);
    cell->decimal |= reading.decimal;
    cell->fault = cell->fault ? cell->fault : reading.fault;
    return reading.length ? after_blanks(text + reading.length) : NULL;
}

static cell_reading read_with_point(const char *text, char point, fmpq payoffs[2]) {
    cell_reading cell = {.count = 1};
    const char *closing = *text == '(' ? ")" : *text == '[' ? "]" : "";
    text = read_number(after_blanks(text + strlen(closing)), point, payoffs, &cell);
    if (text && (*text || *closing)) {
        bool separated = text_starts_with_any(text, ",;|");
        cell.count = 2;
        text = separated || (*closing && text[-1] == ' ')
                   ? read_number(after_blanks(text + separated), point, payoffs + 1, &cell)
                   : NULL;
    }
    return text && strcmp(text, closing) == 0 ? cell : (cell_reading){0};
}

static cell_reading read_as(const char *text, saddle_comma comma, fmpq payoffs[2]) {
    bool bare_decimal = comma == SADDLE_COMMA_DECIMAL && !text_starts_with_any(text, "([");
    cell_reading cell = read_with_point(text, bare_decimal ? ',' : '.', payoffs);
    if (cell.count > 0 || bare_decimal)
        return cell;
    cell = read_with_point(text, ',', payoffs);
    return cell.count == 2 ? cell : (cell_reading){0};
}

cell_reading saddle_cell_read(const char *text, saddle_comma comma, fmpq payoffs[2]) {
    cell_reading cell = {0};
    if (comma == SADDLE_COMMA_AUTOMATIC) {
        for (int meaning = SADDLE_COMMA_PAIR; meaning <= SADDLE_COMMA_THOUSANDS && !cell.count;
             meaning++)
            cell = saddle_cell_read(text, (saddle_comma)meaning, payoffs);
        return cell;
    }
    if (comma == SADDLE_COMMA_PAIR || !strpbrk(text, ",."))
        cell = read_as(text, comma, payoffs);
    if (cell.count > 0)
        return cell;
    if (strlen(text) >= LONGEST_TIDIED)
        return read_as(text, comma, payoffs);
    char tidied[LONGEST_TIDIED] = "";
    tidy(text, comma, tidied);
    return read_as(after_blanks(tidied), comma, payoffs);
}

static int count_as(const char *text, saddle_comma comma) {
    fmpq payoffs[2] = {{0, 1}, {0, 1}};
    int count = saddle_cell_read(text, comma, payoffs).count;
    fmpq_clear(payoffs);
    fmpq_clear(payoffs + 1);
    return count;
}

int saddle_cell_payoff_count(const char *text) {
    return count_as(text, SADDLE_COMMA_AUTOMATIC);
}

void saddle_survey_cell(comma_survey *survey, const char *text) {
    const char *comma = strchr(text, ',');
    if (!comma) {
        const char *dot = strchr(text, '.');
        if (dot && group_mark_at(text, dot, SADDLE_COMMA_DECIMAL))
            survey->dotted_cell = text;
        else
            survey->has_decimal_point |= dot != NULL;
        survey->plain_cells += !strpbrk(text, "(;|") && strpbrk(text, "0123456789");
        return;
    }
    bool is_pair = survey->not_pair || (count_as(text, SADDLE_COMMA_PAIR) == 2 &&
                                        !(comma[1] == '0' && saddle_digit_count(comma + 1) > 1) &&
                                        (!strchr(comma, '%') || comma[-1] == '%'));
    bool is_decimal = survey->not_decimal || count_as(text, SADDLE_COMMA_DECIMAL) == 1;
    bool is_grouped = survey->not_thousands || count_as(text, SADDLE_COMMA_THOUSANDS) == 1;
    if (!(is_pair && is_decimal && is_grouped) && !saddle_cell_payoff_count(text))
        return;
    survey->not_pair |= !is_pair;
    survey->not_decimal |= !is_decimal;
    survey->not_thousands |= !is_grouped;
    survey->example = survey->example ? survey->example : text;
    survey->comma_cells++;
}

static saddle_comma doubt_between(const char *cell, const char *readings, const char *options,
                                  saddle_error *doubt) {
    saddle_error_set(doubt, "a cell such as '%.*s' could be %s; say which with %s",
                     saddle_quotable(cell, strlen(cell)), cell, readings, options);
    return SADDLE_COMMA_AUTOMATIC;
}

saddle_comma saddle_survey_verdict(const comma_survey *survey, bool semicolons,
                                   saddle_error *doubt) {
    bool all_pairs = !survey->not_pair && survey->plain_cells == 0;
    if (survey->comma_cells == 0 || (all_pairs && (!semicolons || survey->not_decimal)))
        return SADDLE_COMMA_PAIR;
    if (survey->not_decimal)
        return survey->not_thousands ? SADDLE_COMMA_PAIR : SADDLE_COMMA_THOUSANDS;
    if (!semicolons && !survey->not_thousands)
        return doubt_between(survey->example, "a decimal or a number of thousands",
                             "--comma decimal or --comma thousands", doubt);
    /* Among many pairs, a lone number is as likely to be a slip. */
    if (all_pairs ||
        (!semicolons && !survey->not_pair && 3 * survey->plain_cells <= survey->comma_cells))
        return doubt_between(survey->example, "a decimal or a pair of payoffs",
                             "--comma decimal or --comma pair", doubt);
    if (survey->dotted_cell)
        return doubt_between(survey->dotted_cell,
                             "a decimal or, as others have a decimal comma, a "
                             "number of thousands",
                             "--comma decimal, which takes it as thousands", doubt);
    return SADDLE_COMMA_DECIMAL;
}

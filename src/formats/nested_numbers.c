#include "formats/nested_numbers.h"

#include "base/text.h"
#include <ctype.h>

void saddle_nested_release(nested_numbers *read) {
    rationals_free(read->numbers.items, (slong)read->numbers.count);
}

static bool fail_here(saddle_scanner *in, const nested_numbers *read, int level, const char *what) {
    int length = saddle_quotable(in->at, strcspn(in->at, " \t\n,;)]"));
    char place[64];
    snprintf(place, sizeof place, level > 0 ? "row %ld, column %ld" : "row %ld", read->at[0] + 1,
             read->at[1] + 1);
    if (!*in->at)
        return saddle_scan_fail(in, in->place, "the text ends before the table's closing bracket");
    return saddle_scan_check_text(in, (size_t)length) &&
           saddle_scan_fail(in, in->place, "%s of the table %s%s%.*s%s", place, what,
                            length ? ": '" : "", length, in->at, length ? "'" : "");
}

static bool read_divisor(saddle_scanner *in, fmpq *number) {
    text_place place = in->place;
    fmpq_t divisor;
    fmpq_init(divisor);
    scan_blanks(in);
    bool read = saddle_scan_number(in, "a denominator", divisor) &&
                (!fmpq_is_zero(divisor) || saddle_scan_fail(in, place, "this divides by zero"));
    if (read)
        fmpq_div(number, number, divisor);
    fmpq_clear(divisor);
    return read;
}

static bool read_number(saddle_scanner *in, nested_numbers *read, int level) {
    if (read->numbers.count >= MATRIX_MAX_PAYOFFS)
        return saddle_scan_fail(in, in->place, "the table is past the limit of 50 million payoffs");
    room_push(read->numbers, (fmpq){0, 1});
    fmpq *number = &array_last(read->numbers);
    const char *closing = scan_accept(in, "Fraction(") ? ")"
                          : scan_accept(in, "\"")      ? "\""
                          : scan_accept(in, "'")       ? "'"
                                                       : "";
    if (saddle_rational_read(in->at, '.', number).length == 0)
        return fail_here(in, read, level,
                         text_starts_with_any(in->at, ",;\"") ? "is empty" : "is not a number");
    if (!saddle_scan_number(in, "a number", number))
        return false;
    if ((scan_accept(in, "//") || (*closing == ')' && scan_accept(in, ","))) &&
        !read_divisor(in, number))
        return false;
    if (*closing ? scan_accept(in, closing)
                 : blank_at(in->at) || text_starts_with_any(in->at, ",;)]\n#"))
        return true;
    return fail_here(in, read, level, "has more than a number");
}

static bool settle_length(saddle_scanner *in, nested_numbers *read, int level, slong length) {
    if (length == 0)
        return saddle_scan_fail(in, in->place, "this list is empty");
    if (read->lengths[level] == 0 || read->lengths[level] == length) {
        read->lengths[level] = length;
        return true;
    }
    if (level == 1)
        return saddle_scan_fail(in, in->place,
                                "row %ld, column %ld of the table is %s; cells in this row: %ld, "
                                "in the first: %ld",
                                read->at[0] + 1, FLINT_MIN(length, read->lengths[1]) + 1,
                                length < read->lengths[1] ? "missing" : "one too many", length,
                                read->lengths[1]);
    return saddle_scan_fail(
        in, in->place, "row %ld, column %ld of the table has %ld entries, where the first has %ld",
        read->at[0] + 1, read->at[1] + 1, length, read->lengths[level]);
}

static bool read_list(saddle_scanner *in, nested_numbers *read, int level);

static bool read_item(saddle_scanner *in, nested_numbers *read, int level) {
    bool is_list = text_starts_with_any(in->at, "[(");
    if (!is_list && read->depth == 0)
        read->depth = level + 1;
    if (is_list ? level + 1 == read->depth
                : level + 1 < read->depth && isdigit((unsigned char)in->at[*in->at == '-']))
        return fail_here(in, read, level,
                         is_list ? "is a list, where the first is a number"
                                 : "is a number, where the first is a list");
    if (is_list && level + 1 == MOST_NESTING)
        return saddle_scan_fail(in, in->place, "the lists are nested past the limit of %d players",
                                MATRIX_MAX_PLAYERS);
    return is_list ? read_list(in, read, level + 1)
                   : read_number(in, read, level) &&
                         (level + 1 == read->depth || fail_here(in, read, level, "is not a list"));
}

/* In "3,3 0,5" the commas may make pairs, so commas and spaces must not be mixed in one list. */
static bool check_separator(saddle_scanner *in, slong items_read, bool comma, bool *commas) {
    if (items_read == 1)
        *commas = comma;
    return comma == *commas || saddle_scan_fail(in, in->place,
                                                "this row is split both by commas and by spaces; "
                                                "write a pair in round brackets, as (3, 3)");
}

static bool read_list(saddle_scanner *in, nested_numbers *read, int level) {
    bool commas = false;
    const char *closing = *in->at == '[' ? "]" : ")";
    scan_skip(in, 1);
    saddle_scan_gap(in);
    for (read->at[level] = 0; !text_starts(in->at, closing); read->at[level]++) {
        if (!read_item(in, read, level))
            return false;
        saddle_scan_gap(in);
        bool comma = scan_accept(in, ",");
        saddle_scan_gap(in);
        if (level > 0 && *in->at && !text_starts(in->at, closing) &&
            !check_separator(in, read->at[level] + 1, comma, &commas))
            return false;
    }
    return settle_length(in, read, level, read->at[level]) && scan_accept(in, closing);
}

/* One pair of brackets, with ';' or a new line after each row. */
static bool read_rows(saddle_scanner *in, nested_numbers *read) {
    bool commas = false;
    scan_skip(in, 1);
    saddle_scan_gap(in);
    while (!scan_accept(in, "]")) {
        if (!read_item(in, read, 1))
            return false;
        read->at[1]++;
        bool ends_row = saddle_scan_gap(in);
        bool comma = scan_accept(in, ",");
        saddle_scan_gap(in);
        if (scan_accept(in, ";") || (ends_row && !comma) || *in->at == ']') {
            if (!settle_length(in, read, 1, read->at[1]))
                return false;
            read->at[0]++;
            read->at[1] = 0;
            saddle_scan_gap(in);
        } else if (*in->at && !check_separator(in, read->at[1], comma, &commas)) {
            return false;
        }
    }
    return settle_length(in, read, 0, read->at[0]);
}

bool saddle_nested_read(saddle_scanner *in, nested_numbers *read) {
    read->place = in->place;
    if (!text_starts_with_any(in->at, "[("))
        return saddle_scan_expected(in, "a list of rows, such as [[1, -1], [-1, 1]]");
    const char *first = in->at + 1;
    while (*(first += strspn(first, " \t\n")) == '#')
        first += strcspn(first, "\n");
    /* In [(1, 2), (3, 4)] the round brackets are rows, and in [(1, 2) (3, 4); ...] they are cells.
     */
    const char *closed = first + strcspn(first, ")");
    bool listed = *first == '(' && *closed && closed[1 + strspn(closed + 1, " \t\n")] == ',' &&
                  strcspn(first, ";") > strcspn(first, "]") - 1;
    return *in->at == '(' || *first == '[' || listed ? read_list(in, read, 0) : read_rows(in, read);
}

static void move_payoffs(fmpq *from, saddle_matrix *matrix, int first, int step) {
    for (slong i = first; i < matrix->cell_count * matrix->player_count; i += step)
        fmpq_swap(matrix->payoffs + i, from++);
}

bool saddle_nested_to_matrix(saddle_scanner *in, nested_numbers parts[2], int players,
                             saddle_matrix **matrix) {
    const slong *lengths = parts[0].lengths;
    int depth = parts[0].depth;
    bool two_parts = parts[1].depth > 0;
    if (two_parts && (depth != 2 || parts[1].depth != 2 || lengths[0] != parts[1].lengths[0] ||
                      lengths[1] != parts[1].lengths[1]))
        return saddle_scan_fail(
            in, parts[1].place,
            "the two players' tables must have one number a cell, and be of one size");
    bool in_cells = depth >= 2 && lengths[depth - 1] == depth - 1 && (depth > 2 || players == 1);
    bool stacked = !in_cells && depth == 3 && lengths[0] == 2;
    int found = in_cells ? depth - 1 : 2;
    if (!in_cells && !stacked && depth != 2)
        return saddle_scan_fail(
            in, parts[0].place,
            "expected rows of cells, each with one payoff or one for each player");
    if (players && players != found)
        return saddle_scan_fail(in, parts[0].place, "these payoffs are for %d players, not %d",
                                found, players);
    if (!saddle_scan_make_matrix(in, parts[0].place, found, lengths + stacked, matrix))
        return false;
    move_payoffs(parts[0].numbers.items, *matrix, 0, in_cells ? 1 : 2);
    if (stacked || two_parts)
        move_payoffs(stacked ? parts[0].numbers.items + (*matrix)->cell_count
                             : parts[1].numbers.items,
                     *matrix, 1, 2);
    saddle_matrix_finish(*matrix, !in_cells && !stacked && !two_parts);
    return true;
}

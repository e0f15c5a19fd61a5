#include "formats/matrix/nested_numbers.h"

#include "formats/matrix/readers.h"

void saddle_nested_release(nested_numbers *read) {
    rationals_free(read->numbers.items, (slong)read->numbers.count);
}

static bool fail_here(saddle_scanner *in, const nested_numbers *read, int level, const char *what) {
    int length = saddle_quotable(in->at, strcspn(in->at, " \t\n,;)]"));
    char place[64];
    snprintf(place, sizeof place, level > 0 ? "row %ld, column %ld" : "row %ld", read->at[0] + 1,
             read->at[1] + 1);
    if (!*in->at)
        return SCAN_FAIL(in, "the text ends before the table's closing bracket");
    return saddle_scan_check_text(in, (size_t)length) &&
           SCAN_FAIL(in, "%s of the table %s%s%.*s%s", place, what, length ? ": '" : "", length,
                     in->at, length ? "'" : "");
}

static bool read_divisor(saddle_scanner *in, fmpq *number) {
    text_place place = in->place;
    LOCAL_RATIONAL(divisor);
    scan_blanks(in);
    bool read = saddle_scan_number(in, "a denominator", divisor) &&
                (!fmpq_is_zero(divisor) || saddle_scan_fail(in, place, "this divides by zero"));
    if (read)
        fmpq_div(number, number, divisor);
    return read;
}

bool saddle_scan_fraction(saddle_scanner *in, fmpq *number) {
    return saddle_scan_number(in, "a number", number) &&
           (!scan_accept(in, "//") || read_divisor(in, number));
}

size_t saddle_wraps_number(const char *text) {
    static const char *const starts[] = {"Fraction(",   "Rational(",   "np.int64(", "np.int32(",
                                         "np.float64(", "np.float32(", NULL};
    return prefix_length(text, starts);
}

static void survey_slash(const saddle_scanner *in, nested_numbers *read) {
    char text[64];
    size_t length = strspn(in->at, "0123456789+-./");
    snprintf(text, sizeof text, "%.*s", (int)FLINT_MIN(length, sizeof text), in->at);
    saddle_survey_slash(&read->slashes, text);
    read->slashes.example = NULL;
}

static bool read_number(saddle_scanner *in, nested_numbers *read, int level) {
    if (read->numbers.count >= MATRIX_MAX_PAYOFFS)
        return SCAN_FAIL(in, "the table is past the limit of 50 million payoffs");
    array_xpush(read->numbers, (fmpq){0, 1});
    fmpq *number = &array_last(read->numbers);
    size_t wrapping = saddle_wraps_number(in->at);
    scan_skip(in, wrapping);
    const char *closing = wrapping                ? ")"
                          : scan_accept(in, "\"") ? "\""
                          : scan_accept(in, "'")  ? "'"
                                                  : "";
    if (saddle_rational_read(in->at, '.', number).length == 0)
        return fail_here(in, read, level,
                         text_starts_with_any(in->at, ",;\"") ? "is empty" : "is not a number");
    if (read->slashes.cells + 1 == read->numbers.count)
        survey_slash(in, read);
    if (!saddle_scan_fraction(in, number) ||
        (*closing == ')' && scan_accept(in, ",") && !read_divisor(in, number)))
        return false;
    if (*closing ? scan_accept(in, closing)
                 : blank_at(in->at) || text_starts_with_any(in->at, ",;)]\n#"))
        return true;
    return fail_here(in, read, level, "has more than a number");
}

static bool check_length(saddle_scanner *in, nested_numbers *read, int level, slong length) {
    if (length == 0)
        return SCAN_FAIL(in, "this list is empty");
    if (read->lengths[level] == 0 || read->lengths[level] == length) {
        read->lengths[level] = length;
        return true;
    }
    if (level == 1)
        return SCAN_FAIL(in,
                         "row %ld, column %ld of the table is %s; cells in this row: %ld, "
                         "in the first: %ld",
                         read->at[0] + 1, FLINT_MIN(length, read->lengths[1]) + 1,
                         length < read->lengths[1] ? "missing" : "one too many", length,
                         read->lengths[1]);
    return SCAN_FAIL(in,
                     "row %ld, column %ld of the table has %ld entries, where the first has %ld",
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
        return SCAN_FAIL(in, "the lists are nested past the limit of %d players",
                         MATRIX_MAX_PLAYERS);
    return is_list ? read_list(in, read, level + 1)
                   : read_number(in, read, level) &&
                         (level + 1 == read->depth || fail_here(in, read, level, "is not a list"));
}

/* In "3,3 0,5" the commas may make pairs, so commas and spaces must not be mixed in one list. */
static bool check_separator(saddle_scanner *in, slong items_read, bool comma, bool *commas) {
    if (items_read == 1)
        *commas = comma;
    return comma == *commas || SCAN_FAIL(in, "this row is split both by commas and by spaces; "
                                             "write a pair in round brackets, as (3, 3)");
}

static bool read_list(saddle_scanner *in, nested_numbers *read, int level) {
    bool commas = false;
    const char *closing = *in->at == '[' ? "]" : ")";
    read->has_tuples |= *closing == ')';
    scan_skip(in, 1);
    saddle_scan_gap(in);
    for (read->at[level] = 0; !text_starts(in->at, closing); read->at[level]++) {
        if (!read_item(in, read, level))
            return false;
        bool new_line = saddle_scan_gap(in);
        bool comma = scan_accept(in, ",");
        saddle_scan_gap(in);
        if (level == 0 && read->depth == 2 && read->has_commas && !comma && !new_line &&
            *in->at == '[')
            return SCAN_FAIL(
                in, "lists side by side are columns in Julia; for rows, put a comma between them");
        read->has_commas |= comma && level > 0;
        if (level > 0 && *in->at && !text_starts(in->at, closing) &&
            !check_separator(in, read->at[level] + 1, comma, &commas))
            return false;
    }
    return check_length(in, read, level, read->at[level]) && scan_accept(in, closing);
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
        if (saddle_scan_gap(in) && comma && !text_starts_with_any(in->at, ";]") &&
            read->at[0] == 0 && strcspn(in->at, ";") > strcspn(in->at, "]") - 1)
            return SCAN_FAIL(in, "this line could go on with the row or begin another; end each "
                                 "row with a semicolon");
        if (scan_accept(in, ";") || (ends_row && !comma) || *in->at == ']') {
            if (!check_length(in, read, 1, read->at[1]))
                return false;
            read->at[0]++;
            read->at[1] = 0;
            saddle_scan_gap(in);
        } else if (*in->at && !check_separator(in, read->at[1], comma, &commas)) {
            return false;
        }
    }
    return check_length(in, read, 0, read->at[0]);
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

/* With `stacked`, the first list is the row player's table. Otherwise each is a row of pairs. */
static bool is_zero_sum_or_symmetric(const nested_numbers *read, bool stacked) {
    const fmpq *numbers = read->numbers.items;
    slong cells = (slong)read->numbers.count / 2;
    slong cell_step = stacked ? 1 : 2;
    slong player_step = stacked ? cells : 1;
    bool zero_sum = true;
    bool symmetric = cells == 4;
    LOCAL_RATIONAL(sum);
    for (slong cell = 0; cell < cells && (zero_sum || symmetric); cell++) {
        const fmpq *first = numbers + cell * cell_step;
        fmpq_add(sum, first, first + player_step);
        zero_sum &= fmpq_is_zero(sum);
        symmetric = symmetric && fmpq_equal(first, numbers + (cell % 2 * 2 + cell / 2) * cell_step +
                                                       player_step);
    }
    return zero_sum || symmetric;
}

/* Refuses an array that stands alone, if it could mean two games. */
static bool check_meaning(saddle_scanner *in, const nested_numbers *read, unsigned layout) {
    if (read->depth == 2 && !(layout & SADDLE_LAYOUT_FRACTIONS) &&
        saddle_slashes_may_pair(&read->slashes, read->numbers.count))
        return saddle_scan_fail(in, read->place,
                                "the cells could be fractions or pairs of payoffs; write a pair as "
                                "(3, 3), or give %s",
                                LAYOUT("fractions"));
    bool unclear = read->depth == 3 && read->lengths[0] == 2 && read->lengths[2] == 2 &&
                   !read->has_tuples &&
                   !(layout & (SADDLE_LAYOUT_ONE_TABLE | SADDLE_LAYOUT_TWO_TABLES)) &&
                   is_zero_sum_or_symmetric(read, true) && !is_zero_sum_or_symmetric(read, false);
    return !unclear ||
           saddle_scan_fail(in, read->place,
                            "this could be two rows of pairs, or a table for each player; say "
                            "which with %s or %s",
                            LAYOUT("one-table"), LAYOUT("two-tables"));
}

static void move_payoffs(fmpq *from, saddle_matrix *matrix, int first, int step) {
    for (slong i = first; i < matrix->cell_count * matrix->player_count; i += step)
        fmpq_swap(matrix->payoffs + i, from++);
}

bool saddle_nested_to_matrix(saddle_scanner *in, nested_numbers parts[2], int players,
                             unsigned layout, saddle_matrix **matrix) {
    const slong *lengths = parts[0].lengths;
    int depth = parts[0].depth;
    bool two_parts = parts[1].depth > 0;
    if (two_parts && (depth != 2 || parts[1].depth != 2 || lengths[0] != parts[1].lengths[0] ||
                      lengths[1] != parts[1].lengths[1]))
        return saddle_scan_fail(
            in, parts[1].place,
            "the two players' tables must have one number a cell, and be of one size");
    if (!two_parts && !check_meaning(in, parts, layout))
        return false;
    bool told_two = !two_parts && (layout & SADDLE_LAYOUT_TWO_TABLES);
    if (told_two && (depth != 3 || lengths[0] != 2))
        return saddle_scan_fail(in, parts[0].place, "expected a table for each of two players");
    bool in_cells =
        !told_two && depth >= 2 && lengths[depth - 1] == depth - 1 && (depth > 2 || players == 1);
    bool stacked = !in_cells && depth == 3 && lengths[0] == 2;
    int found = in_cells ? depth - 1 : 2;
    if (!in_cells && !stacked && depth != 2)
        return saddle_scan_fail(
            in, parts[0].place,
            "expected rows of cells, each with one payoff or one for each player");
    if (players && players != found)
        return saddle_scan_fail(in, parts[0].place, "these payoffs are for %d players, not %d",
                                found, players);
    if (!scan_make_matrix(in, parts[0].place, found, lengths + stacked, matrix))
        return false;
    move_payoffs(parts[0].numbers.items, *matrix, 0, in_cells ? 1 : 2);
    if (stacked || two_parts)
        move_payoffs(stacked ? parts[0].numbers.items + (*matrix)->cell_count
                             : parts[1].numbers.items,
                     *matrix, 1, 2);
    saddle_matrix_finish(*matrix, !in_cells && !stacked && !two_parts);
    return true;
}

/* Signs that a sheet which was read without a fault may still not mean what it was taken for. */
#include "formats/sheet.h"
#include <ctype.h>
#include <strings.h>

static void add_line(const saddle_matrix *matrix, int player, slong other, fmpq *sum,
                     const fmpq **least, const fmpq **greatest) {
    fmpq_zero(sum);
    *least = *greatest = matrix_cell(matrix, matrix_meeting(matrix, player, 0, other));
    for (slong own = 0; own + 1 < matrix->players[player].count; own++) {
        const fmpq *payoff = matrix_cell(matrix, matrix_meeting(matrix, player, own, other));
        fmpq_add(sum, sum, payoff);
        widen_range(payoff, least, greatest);
    }
}

/* Its first word is the name or a short form of it, perhaps in the plural; "Summer" is no sum. */
static bool begins_with_name(const char *label, const char *name) {
    size_t length = 0;
    while (isalpha((unsigned char)label[length]))
        length++;
    return length >= 3 && strncasecmp(label, name, length - (length > 3)) == 0;
}

const char *saddle_summary_in(const saddle_matrix *matrix, int player) {
    enum { TOTAL, SUM, MINIMUM, MAXIMUM, KINDS };
    static const char *const names[KINDS] = {"total", "sum", "minimum", "maximum"};
    slong last = matrix->players[player].count - 1;
    const char *label = saddle_matrix_label(matrix, player, (size_t)last);
    int kind = 0;
    while (kind < KINDS && !begins_with_name(label, names[kind]))
        kind++;
    /* A row of the greatest payoffs, or a column of the least, is a margin of a zero-sum table. */
    bool fits = last > 1 && (kind <= SUM || (matrix_is_zero_sum(matrix) &&
                                             kind == (player == ROW_PLAYER ? MAXIMUM : MINIMUM)));
    fmpq_t sum;
    fmpq_init(sum);
    for (slong other = 0; fits && other < matrix->players[!player].count; other++) {
        const fmpq *least = NULL;
        const fmpq *greatest = NULL;
        add_line(matrix, player, other, sum, &least, &greatest);
        fits = fmpq_equal(kind <= SUM       ? sum
                          : kind == MINIMUM ? least
                                            : greatest,
                          matrix_cell(matrix, matrix_meeting(matrix, player, last, other)));
    }
    fmpq_clear(sum);
    return fits ? names[kind] : NULL;
}

static bool is_split_in_half(const sheet *cut, const sheet_layout *layout) {
    long count = layout->end_row - layout->first_row;
    for (long i = 1; i < count; i++)
        if (cut->rows.items[layout->first_row + i].after_gap != (2 * i == count))
            return false;
    return count >= 4 && count % 2 == 0;
}

const char *saddle_sheet_doubt(const sheet *cut, const sheet_layout *layout,
                               const comma_survey *commas, saddle_comma comma) {
    bool either = commas->comma_cells > 0 && !commas->not_decimal && !commas->not_pair;
    if (comma == SADDLE_COMMA_DECIMAL && either && cut->separator != ';')
        return "Commas within cells were read as decimal commas.";
    if (comma == SADDLE_COMMA_PAIR && either && cut->separator == '\t')
        return "Commas within cells were read as parting two payoffs; for decimal commas, give "
               "--comma decimal.";
    if (layout->margin_rows || layout->margin_columns)
        return "The row minima or column maxima in the file were passed over, and not checked.";
    if (commas->comma_cells == 0 && commas->dotted_cell && !commas->has_decimal_point)
        return "A point was read as a decimal point; if 1.000 is a thousand, give --comma decimal.";
    if (layout->header_row >= 0 && layout->label_column < 0)
        return "The first column was read as payoffs; if it has labels, empty the top left cell.";
    if (layout->label_column < 0 && commas->comma_cells == 0 && is_split_in_half(cut, layout))
        return "Both blocks of rows were read as one table; to give each player's payoffs, write "
               "a pair in each cell.";
    return NULL;
}

/* Sheets with a table for each player: lrsnash's files, and one block of rows under another. */
#include "formats/matrix/sheet/table.h"

static bool is_number(const sheet *grid, long row, long column) {
    return saddle_cell_payoff_count(sheet_cell(grid, row, column)) > 0;
}

/* A line "m n", and the numbers after it. */
typedef struct sized_sheet {
    long row, end_row;
    slong counts[2];
    long numbers;
    long width;      /* of all the rows after it, or 0 if they differ */
    long gaps;       /* between rows */
    long stray_gaps; /* those that come before neither table */
} sized_sheet;

static bool find_size_line(const sheet *grid, sized_sheet *sized) {
    long rows = (long)grid->rows.count;
    long row = 0;
    while (row < rows && !is_number(grid, row, 0) && *sheet_cell(grid, row, 0) &&
           (grid->separator == ' ' || sheet_width(grid, row) == 1))
        row++;
    if (row + 1 >= rows || sheet_width(grid, row) != 2)
        return false;
    *sized = (sized_sheet){.row = row, .width = sheet_width(grid, row + 1)};
    for (int player = 0; player < 2; player++) {
        const char *cell = sheet_cell(grid, row, player);
        int count = 0;
        if (cell[saddle_read_number(cell, &count)] || count < 1 || count > MATRIX_MAX_STRATEGIES)
            return false;
        sized->counts[player] = count;
    }
    for (row++; row < rows && is_number(grid, row, 0); row++) {
        bool gap = follows_gap(grid, row);
        sized->gaps += gap;
        sized->stray_gaps +=
            gap && sized->numbers != 0 && sized->numbers != sized->counts[0] * sized->counts[1];
        sized->numbers += sheet_width(grid, row);
        sized->width = sheet_width(grid, row) == sized->width ? sized->width : 0;
    }
    sized->end_row = row;
    /* Only remarks may follow. */
    for (; row < rows; row++)
        if (is_number(grid, row, 0) || (row == sized->end_row && !follows_gap(grid, row) &&
                                        is_number(grid, row, sheet_width(grid, row) - 1) &&
                                        !text_starts_with_any(sheet_cell(grid, row, 0), "*#")))
            return false;
    return sized->numbers > 0;
}

static bool read_sized_row(saddle_scanner *in, cell_style style, const sheet *grid, long row,
                           slong given, saddle_matrix *matrix) {
    fmpq *read = rationals_new(2);
    for (long column = 0; in->status == SADDLE_OK && column < sheet_width(grid, row);
         column++, given++) {
        const char *text = sheet_cell(grid, row, column);
        cell_reading cell = saddle_cell_read(text, style, read);
        if (cell.count != 1 || cell.fault)
            SCAN_REFUSE(in, "%s, row %ld, column %ld: '%.*s' %s", in->name,
                        grid->rows.items[row].number, column + 1, SADDLE_QUOTED(text),
                        cell.fault ? cell.fault : "is not one number");
        fmpq_swap(matrix_cell(matrix, given % matrix->cell_count) + given / matrix->cell_count,
                  read);
        matrix->decimals |= cell.decimal;
    }
    rationals_free(read, 2);
    return in->status == SADDLE_OK && spend_on_cells(in, sheet_width(grid, row));
}

static bool read_sized(saddle_scanner *in, saddle_comma comma, const sheet *grid,
                       const sized_sheet *sized, saddle_matrix **matrix) {
    bool in_numbers = comma == SADDLE_COMMA_DECIMAL || comma == SADDLE_COMMA_THOUSANDS;
    cell_style style = {.comma = in_numbers ? comma : SADDLE_COMMA_PAIR};
    in->status = saddle_matrix_make(2, sized->counts, matrix, in->error);
    if (in->status != SADDLE_OK)
        return false;
    for (long row = sized->row + 1, given = 0; row < sized->end_row;
         given += sheet_width(grid, row++))
        if (!read_sized_row(in, style, grid, row, given, *matrix))
            return false;
    saddle_matrix_finish(*matrix, false);
    return true;
}

typedef enum size_verdict { NOT_SIZED, SIZED, MAY_BE_SIZED, MISCOUNTED } size_verdict;

/* With two columns, the line "m 2" fits in as a row of payoffs, and only empty rows can tell. */
static size_verdict judge_size_line(unsigned layout, const sheet *grid, const sized_sheet *sized) {
    slong cells = sized->counts[0] * sized->counts[1];
    bool fits = sized->numbers == 2 * cells;
    bool spaced = grid->separator == ' ';
    if (fits && (layout & SADDLE_LAYOUT_TWO_TABLES))
        return SIZED;
    bool set_apart =
        follows_gap(grid, sized->row + 1) && sized->gaps < sized->end_row - sized->row - 1;
    if (sized->width != 2 && fits)
        return sized->width == sized->counts[1] || spaced ? SIZED : NOT_SIZED;
    if (sized->width != 2)
        return sized->width == sized->counts[1] || (spaced && set_apart && sized->gaps > 1)
                   ? MISCOUNTED
                   : NOT_SIZED;
    if (sized->counts[1] != 2)
        return NOT_SIZED;
    if (!fits)
        return set_apart && (sized->numbers == cells || sized->gaps == 2) ? MISCOUNTED : NOT_SIZED;
    if (sized->gaps > 0 && sized->stray_gaps == 0 &&
        (sized->gaps == 2 ? cells > 2 || spaced : spaced && cells > 2))
        return SIZED;
    return cells > 2 && (spaced || sized->gaps > 0) ? MAY_BE_SIZED : NOT_SIZED;
}

/* Runs of rows of payoffs, with empty rows or headings between them. */
typedef struct blocks {
    long count, rows; /* of runs, and of rows in all */
    long length;      /* of every run, or 0 if they differ */
    long second;      /* the row after the first run */
    bool headed;      /* words separate them, and not just empty rows */
} blocks;

static bool is_row_of_payoffs(const sheet *grid, const sheet_layout *layout, long row) {
    const char *corner = sheet_cell(grid, row, FLINT_MAX(0, layout->label_column));
    bool repeats_header =
        layout->header_row >= 0 && layout->label_column >= 0 &&
        strcmp(corner, sheet_cell(grid, layout->header_row, layout->label_column)) == 0;
    return sheet_width(grid, row) == layout->end_column + layout->margin_columns &&
           !repeats_header &&
           (is_number(grid, row, layout->end_column - 1) ||
            is_number(grid, row, layout->first_column)) &&
           (layout->label_column >= 0 || layout->end_column > 2 ||
            is_number(grid, row, layout->first_column));
}

static blocks find_blocks(const sheet *grid, const sheet_layout *layout) {
    blocks found = {0};
    long run = 0;
    for (long row = layout->first_row; row <= layout->end_row; row++) {
        bool payoffs = row < layout->end_row && is_row_of_payoffs(grid, layout, row);
        if (run > 0 && (!payoffs || follows_gap(grid, row) || grid->rows.items[row].after_rule)) {
            found.length = found.count == 0 || found.length == run ? run : 0;
            found.second = found.count == 0 ? row : found.second;
            found.count++;
            run = 0;
        }
        found.headed |= !payoffs && row < layout->end_row;
        run += payoffs;
        found.rows += payoffs;
    }
    return found;
}

static bool labels_differ(const saddle_matrix *a, const saddle_matrix *b) {
    for (int player = 0; player < 2; player++)
        for (size_t i = 0; a->players[player].labels && b->players[player].labels &&
                           i < (size_t)a->players[player].count;
             i++)
            if (strcmp(saddle_matrix_label(a, player, i), saddle_matrix_label(b, player, i)) != 0)
                return true;
    return false;
}

static bool join_tables(saddle_scanner *in, saddle_matrix *first, saddle_matrix *second) {
    if (first->players[ROW_PLAYER].count != second->players[ROW_PLAYER].count ||
        first->cell_count != second->cell_count || !matrix_is_zero_sum(first) ||
        !matrix_is_zero_sum(second) || labels_differ(first, second))
        return SCAN_REFUSE(in,
                           "%s: the two players' tables must have one number a cell, and the "
                           "same rows and columns",
                           in->name);
    for (slong cell = 0; cell < first->cell_count; cell++)
        fmpq_swap(matrix_cell(first, cell) + 1, matrix_cell(second, cell));
    first->decimals |= second->decimals;
    saddle_matrix_finish(first, false);
    return true;
}

static bool read_two_tables(saddle_scanner *in, table_hints hints, const sheet *grid,
                            long second_row, saddle_matrix **matrix) {
    sheet halves[2] = {sheet_rows(grid, 0, second_row),
                       sheet_rows(grid, second_row, (long)grid->rows.count)};
    saddle_matrix *second = NULL;
    bool read = saddle_sheet_table(in, hints, halves, matrix) &&
                saddle_sheet_table(in, hints, halves + 1, &second) &&
                join_tables(in, *matrix, second);
    saddle_matrix_free(second);
    return read;
}

static bool has_grouped_columns(const sheet *grid, const sheet_layout *layout) {
    for (long row = layout->first_row; row < layout->end_row; row++)
        if (!grid->rows.items[row].in_groups)
            return false;
    return layout->label_column < 0 && layout->end_row - layout->first_row > 1;
}

/* Blocks under labels of their own are parts of one table. */
static bool may_be_two_tables(const sheet *grid, const sheet_layout *layout, blocks found) {
    if (found.count < 2 || found.length < 2)
        return false;
    return found.headed || layout->label_column < 0 ||
           strcmp(sheet_cell(grid, layout->first_row, layout->label_column),
                  sheet_cell(grid, found.second, layout->label_column)) == 0;
}

static bool read_blocks(saddle_scanner *in, table_hints hints, const sheet *grid,
                        saddle_matrix **matrix) {
    sheet_layout layout;
    if (!saddle_sheet_layout(grid, hints, &layout))
        return saddle_sheet_table(in, hints, grid, matrix);
    blocks found = find_blocks(grid, &layout);
    if (hints.layout & SADDLE_LAYOUT_TWO_TABLES) {
        if (found.count != 2 && (found.headed || found.rows % 2 != 0 || found.rows == 0))
            return SCAN_REFUSE(in, "%s does not have two tables of one size, one above the other",
                               in->name);
        bool parted = found.count == 2 && (found.length > 0 || found.headed);
        return read_two_tables(in, hints, grid,
                               parted ? found.second : layout.first_row + found.rows / 2, matrix);
    }
    if (may_be_two_tables(grid, &layout, found))
        return SCAN_REFUSE(
            in,
            "%s, row %ld: %s; give %s if it has the column player's payoffs, in the same rows and "
            "columns%s",
            in->name, grid->rows.items[found.second].number,
            found.headed ? "a second table begins here" : "this block of rows is set apart",
            LAYOUT("two-tables"),
            found.headed
                ? ""
                : saddle_phrase(", or %s if it has more strategies", LAYOUT("one-table")).text);
    if (has_grouped_columns(grid, &layout))
        return SCAN_REFUSE(
            in,
            "%s: wide gaps part the columns into twos or halves; for two players' payoffs, write a "
            "pair such as (3, 3) in each cell, and if not, give %s",
            in->name, LAYOUT("one-table"));
    return saddle_sheet_table(in, hints, grid, matrix);
}

/* MATLAB prints a line such as "1.0e+03 *" above numbers that it has divided by that. */
static long find_factor(const sheet *grid) {
    for (long row = 0; row < 3 && row + 1 < (long)grid->rows.count; row++)
        if (sheet_width(grid, row) == 2 && strcmp(sheet_cell(grid, row, 1), "*") == 0 &&
            text_starts(sheet_cell(grid, row, 0), "1.0e"))
            return row;
    return -1;
}

static bool read_scaled(saddle_scanner *in, table_hints hints, const sheet *grid, long factor_row,
                        saddle_matrix **matrix) {
    sheet rest = sheet_rows(grid, factor_row + 1, (long)grid->rows.count);
    const char *text = sheet_cell(grid, factor_row, 0);
    LOCAL_RATIONAL(factor);
    rational_reading reading = saddle_rational_read(text, '.', factor);
    hints.comma = SADDLE_COMMA_PAIR;
    if (reading.fault || text[reading.length])
        return SCAN_REFUSE(in, "%s: '%.*s' is not a factor that can be read", in->name,
                           SADDLE_QUOTED(text));
    if (!saddle_sheet_table(in, hints, &rest, matrix))
        return false;
    for (slong i = 0; i < 2 * (*matrix)->cell_count; i++)
        fmpq_mul((*matrix)->payoffs + i, (*matrix)->payoffs + i, factor);
    saddle_matrix_finish(*matrix, false);
    return true;
}

bool saddle_sheet_blocks(saddle_scanner *in, table_hints hints, const sheet *grid,
                         saddle_matrix **matrix) {
    long factor_row = find_factor(grid);
    if (factor_row >= 0)
        return read_scaled(in, hints, grid, factor_row, matrix);
    if (hints.layout & SADDLE_LAYOUT_ONE_TABLE)
        return saddle_sheet_table(in, hints, grid, matrix);
    sized_sheet sized;
    bool has_size = !(hints.layout & SADDLE_LAYOUT_HEADER) && find_size_line(grid, &sized);
    switch (has_size ? judge_size_line(hints.layout, grid, &sized) : NOT_SIZED) {
    case SIZED:
        return read_sized(in, hints.comma, grid, &sized, matrix);
    case MAY_BE_SIZED:
        return SCAN_REFUSE(in,
                           "%s, row %ld: this could be payoffs, or the size of two players' "
                           "tables, as lrsnash has it; say which with %s or %s",
                           in->name, grid->rows.items[sized.row].number, LAYOUT("one-table"),
                           LAYOUT("two-tables"));
    case MISCOUNTED:
        return SCAN_REFUSE(in,
                           "%s, row %ld: as the size of two players' tables, as lrsnash has it, "
                           "this calls for %ld payoffs, but %ld follow; for one table, delete "
                           "the row, or give %s if it has payoffs",
                           in->name, grid->rows.items[sized.row].number,
                           2 * sized.counts[0] * sized.counts[1], sized.numbers,
                           LAYOUT("one-table"));
    default:
        return read_blocks(in, hints, grid, matrix);
    }
}

#include "formats/matrix/sheet/table.h"

#include "formats/matrix/sheet/ambiguity.h"
#include "formats/matrix/sheet/cell_survey.h"
#include "formats/text/quoting.h"
#include <stdarg.h>

typedef struct sheet_reader {
    saddle_scanner *in;
    table_hints hints;
    const sheet *grid;
    sheet_layout layout;
    cell_style style;
    bool single_numbers;
    saddle_matrix *matrix;
} sheet_reader;

static bool SADDLE_PRINTF(4)
    refuse_cell(const sheet_reader *reader, long row, long column, const char *format, ...) {
    char cause[sizeof reader->in->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return SCAN_REFUSE(reader->in, "%s, row %ld, column %ld: %s", reader->in->name,
                       reader->grid->rows.items[row].number, column + 1, cause);
}

/* For the end of a message on a table that is ragged or mixed. */
static phrase advice_on_margins(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    const sheet *grid = reader->grid;
    const char *below = sheet_cell(grid, layout->end_row - 1, FLINT_MAX(0, layout->label_column));
    const char *beside =
        layout->header_row < 0
            ? ""
            : sheet_cell(grid, layout->header_row, sheet_width(grid, layout->header_row) - 1);
    return saddle_margin_named(below).strength || saddle_margin_named(beside).strength
               ? saddle_phrase("; to pass over totals, probabilities and the like, give %s",
                               LAYOUT("margins"))
               : (phrase){""};
}

static bool check_widths(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    long wanted = layout->end_column - layout->first_column;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        long width = sheet_width(reader->grid, row) - layout->margin_columns;
        if (width != layout->end_column)
            return refuse_cell(reader, row, FLINT_MIN(width, layout->end_column),
                               "%s; payoffs in this row: %ld, in the others: %ld%s",
                               width < layout->end_column ? "the cell is empty or missing"
                                                          : "the cell is one too many",
                               FLINT_MAX(0, width - layout->first_column), wanted,
                               advice_on_margins(reader).text);
    }
    if (layout->header_row < 0)
        return true;
    long width = sheet_width(reader->grid, layout->header_row) + layout->header_shift -
                 layout->margin_columns;
    long labels = width - layout->first_column;
    if (labels == wanted)
        return true;
    return refuse_cell(reader, layout->first_row, FLINT_MIN(width, layout->end_column),
                       "the header does not fit; labels in it: %ld, payoffs in this row: %ld%s",
                       labels, wanted,
                       wanted == 2 * labels || wanted == labels + 1
                           ? "; for two payoffs, write a pair in one cell, as (3, 3)"
                           : "");
}

static bool infer_style(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    const text_buffer *texts = &reader->grid->texts;
    cell_survey survey = {0};
    bool has_marks = false;
    for (const char *mark = ",./( $\xc2\xe2"; *mark && !has_marks; mark++)
        has_marks = memchr(texts->items, *mark, texts->count);
    for (long row = layout->first_row; has_marks && row < layout->end_row; row++) {
        for (long column = layout->first_column; column < layout->end_column; column++)
            saddle_survey_cell(&survey, sheet_cell(reader->grid, row, column),
                               (row == layout->first_row && layout->header_row < 0) ||
                                   (column == layout->first_column && layout->label_column < 0));
        if (!spend_on_cells(reader->in, layout->end_column))
            return false;
    }
    return saddle_survey_style(reader->in, &survey, reader->hints, reader->grid, &reader->style);
}

static phrase advice_on_edge(const sheet_layout *layout, long row, long column) {
    bool in_first_row = row == layout->first_row && layout->header_row < 0;
    bool in_first_column = column == layout->first_column && layout->label_column < 0;
    if (in_first_row && in_first_column)
        return saddle_phrase(
            "; if the first row and column are labels, leave the top left cell empty, or give %s",
            LAYOUT("header,row-labels"));
    if (in_first_column)
        return saddle_phrase("; if the first column is labels, give %s", LAYOUT("row-labels"));
    return in_first_row ? saddle_phrase("; if the first row is labels, give %s", LAYOUT("header"))
                        : (phrase){""};
}

static bool refuse_payoff(const sheet_reader *reader, long row, long column, cell_reading cell) {
    const sheet_layout *layout = &reader->layout;
    const char *text = sheet_cell(reader->grid, row, column);
    if (!*text)
        return refuse_cell(reader, row, column, "the cell is empty; write 0 if it pays nothing");
    if (cell.fault)
        return refuse_cell(reader, row, column, "'%.*s' %s", SADDLE_QUOTED(text), cell.fault);
    if (cell.count == 1)
        return refuse_cell(reader, row, column,
                           "'%.*s' is one payoff, but the first cell has a pair%s",
                           SADDLE_QUOTED(text), advice_on_margins(reader).text);
    bool leftmost = column == layout->first_column;
    if (cell.count == 2)
        return refuse_cell(reader, row, column,
                           "'%.*s' is a pair of payoffs, but the first cell has one%s",
                           SADDLE_QUOTED(text),
                           advice_on_edge(layout, leftmost ? layout->first_row : -1,
                                          leftmost ? -1 : layout->first_column)
                               .text);
    if (layout->header_row >= 0 &&
        strcmp(text, sheet_cell(reader->grid, layout->header_row, column)) == 0)
        return refuse_cell(reader, row, column,
                           "a second table begins here; if it is the column player's, give %s",
                           LAYOUT("two-tables"));
    if (saddle_cell_is_dash(text))
        return refuse_cell(reader, row, column,
                           "'%s' is not a payoff; if it is zero, write 0, or give %s", text,
                           LAYOUT("accounting"));
    cell_style accounts = {.comma = reader->style.comma, .accounting = true};
    if (saddle_cell_count_as(text, accounts) == 1)
        return refuse_cell(reader, row, column,
                           "'%.*s' is not a payoff; if it is a loss as accounts show one, write it "
                           "with a minus sign in front, or give %s",
                           SADDLE_QUOTED(text), LAYOUT("accounting"));
    return refuse_cell(reader, row, column, "'%.*s' is not a number, or a pair such as (3, 3)%s",
                       SADDLE_QUOTED(text), advice_on_edge(layout, row, column).text);
}

static bool read_payoffs(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    fmpq *payoffs = reader->matrix->payoffs;
    int count = 0;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        for (long column = layout->first_column; column < layout->end_column; column++) {
            cell_reading cell =
                saddle_cell_read(sheet_cell(reader->grid, row, column), reader->style, payoffs);
            count = count ? count : cell.count;
            if (cell.count == 0 || cell.count != count || cell.fault)
                return refuse_payoff(reader, row, column, cell);
            reader->matrix->decimals |= cell.decimal;
            payoffs += 2;
        }
        if (!spend_on_cells(reader->in, layout->end_column))
            return false;
    }
    reader->single_numbers = count == 1;
    saddle_matrix_finish(reader->matrix, count == 1);
    return true;
}

static void take_label(sheet_reader *reader, int player, slong strategy, long row, long column) {
    const char *text = sheet_cell(reader->grid, row, column);
    saddle_matrix_set_label(reader->matrix, player, strategy,
                            reader->grid->separator == '|' ? text : csv_text_of(text));
}

/* A corner such as "Ann \ Bob" names both players. */
static void take_corner(sheet_reader *reader, const char *corner) {
    char *names = NULL;
    saddle_matrix_set_text(&names, corner);
    char *slash = names ? strchr(names, '\\') : NULL;
    if (slash) {
        saddle_matrix_set_text(&reader->matrix->players[COLUMN_PLAYER].name,
                               after_blanks(slash + 1));
        while (slash > names && slash[-1] == ' ')
            slash--;
        *slash = '\0';
        saddle_matrix_set_text(&reader->matrix->players[ROW_PLAYER].name, names);
    }
    free(names);
}

static void take_labels(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    for (long row = layout->first_row; layout->label_column >= 0 && row < layout->end_row; row++) {
        take_label(reader, ROW_PLAYER, row - layout->first_row, row, layout->label_column);
        if (layout->name_column >= 0 && *sheet_cell(reader->grid, row, layout->name_column))
            saddle_matrix_set_text(&reader->matrix->players[ROW_PLAYER].name,
                                   sheet_cell(reader->grid, row, layout->name_column));
    }
    if (layout->header_row < 0)
        return;
    for (long column = layout->first_column; column < layout->end_column; column++)
        take_label(reader, COLUMN_PLAYER, column - layout->first_column, layout->header_row,
                   column - layout->header_shift);
    if (layout->label_column >= 0 && !layout->header_shift)
        take_corner(reader, sheet_cell(reader->grid, layout->header_row, layout->label_column));
}

/* The first row above the table is its title, and the rest are its comment. A lone cell over the
 * labels of the columns names their player. */
static void take_preamble(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    long end = layout->header_row >= 0 ? layout->header_row : layout->first_row;
    text_buffer texts[2] = {0};
    for (long row = 0; row < end; row++) {
        text_buffer *text = texts + (texts[0].count > 0);
        const char *joint = text->count ? "\n" : "";
        for (long column = 0; column < sheet_width(reader->grid, row); column++) {
            const char *cell = sheet_cell(reader->grid, row, column);
            if (*cell && row + 1 == layout->header_row && layout->label_column >= 0 &&
                column >= layout->first_column && *joint != ',' && *joint != ' ') {
                saddle_matrix_set_text(&reader->matrix->players[COLUMN_PLAYER].name, cell);
            } else if (*cell) {
                cell = after_blanks(cell + strspn(cell, "#"));
                buffer_add_text(text, joint);
                buffer_add_text(text, cell);
                joint = reader->grid->separator == ',' ? ", " : " ";
            }
        }
    }
    saddle_matrix_set_text(&reader->matrix->title, texts[0].count ? texts[0].items : "");
    saddle_matrix_set_text(&reader->matrix->comment, texts[1].count ? texts[1].items : "");
    free(texts[0].items);
    free(texts[1].items);
}

static bool read_cells(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    saddle_error cause;
    slong counts[2] = {layout->end_row - layout->first_row,
                       layout->end_column - layout->first_column};
    saddle_matrix_free(reader->matrix);
    if (saddle_matrix_make(2, counts, &reader->matrix, &cause) != SADDLE_OK)
        return SCAN_REFUSE(reader->in, "%s: %s", reader->in->name, cause.message);
    if (!infer_style(reader) || !read_payoffs(reader))
        return false;
    take_labels(reader);
    take_preamble(reader);
    return true;
}

static bool is_told(const sheet_reader *reader, unsigned facts) {
    return (reader->hints.layout & facts) != 0;
}

static edge_signs signs_round_edges(const sheet_reader *reader) {
    const sheet *grid = reader->grid;
    long first = reader->layout.first_row;
    long words = reader->layout.end_column - 1;
    edge_signs signs = {.ruled = sheet_is_ruled(grid, first), .spaced = grid->separator == ' '};
    signs.short_header = reader->layout.header_row < 0 && first > 0 &&
                         sheet_width(grid, first - 1) == words &&
                         !is_told(reader, SADDLE_LAYOUT_NO_HEADER);
    signs.short_header_alike =
        signs.short_header &&
        saddle_labels_alike(sheet_cell(grid, first - 1, 0), sheet_cell(grid, first - 1, words - 1));
    return signs;
}

static bool check_edges(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    edge_signs signs = signs_round_edges(reader);
    bool open_column = (layout->label_column < 0 || layout->has_bare_index) &&
                       !is_told(reader, SADDLE_LAYOUT_NO_ROW_LABELS);
    if (open_column && !is_told(reader, SADDLE_LAYOUT_ONE_TABLE) &&
        saddle_may_list_cells(reader->matrix))
        return refuse_cell(
            reader, layout->first_row, layout->first_column,
            "the first two columns look like the row and the column of a cell on each line; lay "
            "the payoffs out as a grid, or give %s if they are payoffs",
            LAYOUT("no-row-labels"));
    slong index = saddle_stray_index(reader->matrix);
    if (index >= 0 && layout->label_column >= 0 && !layout->has_bare_index &&
        *sheet_cell(reader->grid, layout->header_row, layout->label_column) &&
        !is_told(reader, SADDLE_LAYOUT_ROW_LABELS))
        return refuse_cell(reader, layout->header_row, layout->first_column + index,
                           "this column seems to number the rows, which have labels too; delete "
                           "it, or give %s if it is payoffs",
                           LAYOUT("row-labels"));
    if (index >= 0 && open_column && layout->label_column < 0)
        return refuse_cell(
            reader, layout->header_row, layout->first_column + index,
            "this column seems to number the rows; make it the first, or give %s if it is payoffs",
            LAYOUT("no-row-labels"));
    if (layout->header_row < 0 && !is_told(reader, SADDLE_LAYOUT_NO_HEADER) &&
        saddle_edge_may_be_labels(reader->matrix, COLUMN_PLAYER, signs))
        return refuse_cell(reader, layout->first_row, layout->first_column,
                           "the numbers in this row could be the columns' labels or payoffs; say "
                           "which with %s or %s",
                           LAYOUT("header"), LAYOUT("no-header"));
    if (open_column && saddle_edge_may_be_labels(reader->matrix, ROW_PLAYER, signs))
        return refuse_cell(reader, layout->first_row, layout->first_column,
                           "the numbers in this column could be the rows' labels or payoffs; say "
                           "which with %s or %s",
                           LAYOUT("row-labels"), LAYOUT("no-row-labels"));
    return true;
}

static bool check_repeats(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    bool rows = saddle_labels_come_twice(reader->matrix, ROW_PLAYER);
    if (is_told(reader, SADDLE_LAYOUT_ONE_TABLE) ||
        !(rows || saddle_labels_come_twice(reader->matrix, COLUMN_PLAYER)))
        return true;
    return refuse_cell(reader, rows ? layout->first_row : layout->header_row,
                       rows ? layout->label_column : layout->first_column,
                       "each label comes twice, as if for two players' payoffs; write those as a "
                       "pair such as (3, 3) in each cell, or give %s if they are all strategies, "
                       "or %s if one table is above the other",
                       LAYOUT("one-table"), LAYOUT("two-tables"));
}

static bool refuse_margin(const sheet_reader *reader, margin found) {
    static const char *const kinds[] = {
        [MARGIN_TOTAL] = "is the total of the others",
        [MARGIN_MEAN] = "is the mean of the others",
        [MARGIN_MINIMUM] = "is the minimum of the others",
        [MARGIN_MAXIMUM] = "is the maximum of the others",
        [MARGIN_EXPECTATION] = "looks like expected payoffs",
        [MARGIN_REGRET] = "looks like regrets",
        [MARGIN_PROBABILITY] = "looks like probabilities",
        [MARGIN_UNLABELLED] = "has no label, though the others have",
    };
    const sheet_layout *layout = &reader->layout;
    long row = found.first ? layout->first_row : layout->end_row - 1;
    long column = found.first ? layout->first_column : layout->end_column - 1;
    if (found.player == ROW_PLAYER)
        column = layout->label_column >= 0 ? layout->label_column : layout->first_column;
    else
        row = layout->header_row >= 0 ? layout->header_row : layout->first_row;
    return refuse_cell(reader, row, column,
                       "this %s %s; give %s to pass over it, or %s if it is a strategy",
                       found.player == ROW_PLAYER ? "row" : "column", kinds[found.kind],
                       LAYOUT("margins"), LAYOUT("no-margins"));
}

static void leave_out(sheet_layout *layout, margin found) {
    bool last_column = !found.first && (found.player == COLUMN_PLAYER || found.both);
    layout->first_row += found.first && found.player == ROW_PLAYER;
    layout->first_column += found.first && found.player == COLUMN_PLAYER;
    layout->end_row -= !found.first && found.player == ROW_PLAYER;
    layout->end_column -= last_column;
    layout->margin_columns += last_column;
    layout->has_margins = true;
}

static bool last_row_is_set_apart(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    for (long row = layout->first_row + 1; row < layout->end_row; row++)
        if (follows_gap(reader->grid, row) != (row + 1 == layout->end_row))
            return false;
    return layout->end_row - layout->first_row > 2;
}

/* Margins that only their numbers give away are found in the table, which is then read again. */
static bool drop_margins(sheet_reader *reader) {
    for (int passes = 0; !is_told(reader, SADDLE_LAYOUT_NO_MARGINS); passes++) {
        margin found = saddle_find_margin(reader->matrix, reader->single_numbers,
                                          last_row_is_set_apart(reader));
        if (!found.kind)
            break;
        if (!is_told(reader, SADDLE_LAYOUT_MARGINS))
            return refuse_margin(reader, found);
        if (passes == MOST_MARGINS)
            return SCAN_REFUSE(reader->in, "%s is past the limit of %d margins; delete them",
                               reader->in->name, MOST_MARGINS);
        leave_out(&reader->layout, found);
        if (!read_cells(reader))
            return false;
    }
    if (reader->layout.has_margins)
        reader->matrix->reading = "The file's margins, such as totals or minima, were passed over.";
    else if (is_told(reader, SADDLE_LAYOUT_MARGINS))
        return SCAN_REFUSE(reader->in,
                           "%s has no margin to pass over; label the last row or column Total or "
                           "Probability, or delete it",
                           reader->in->name);
    return true;
}

bool saddle_sheet_table(saddle_scanner *in, table_hints hints, const sheet *grid,
                        saddle_matrix **matrix) {
    sheet_reader reader = {.in = in, .hints = hints, .grid = grid};
    if (!saddle_sheet_layout(grid, hints, &reader.layout))
        return SCAN_REFUSE(in,
                           "%s has no payoffs; expected rows of numbers, such as 1,-1, with "
                           "one kind of separator and no unclosed quote",
                           in->name);
    bool read = check_widths(&reader) && read_cells(&reader) && drop_margins(&reader) &&
                (!reader.single_numbers || (check_edges(&reader) && check_repeats(&reader)));
    *matrix = reader.matrix;
    return read;
}

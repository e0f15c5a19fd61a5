/* A table from a spreadsheet, a Markdown table, or a grid split by spaces. */
#include "base/error.h"
#include "base/text.h"
#include "formats/matrix_formats.h"
#include "formats/payoff_cell.h"
#include "formats/quoting.h"
#include "formats/sheet.h"
#include <stdarg.h>

typedef struct sheet_reader {
    const char *name;
    saddle_error *error;
    saddle_comma comma;
    sheet cut;
    sheet_layout layout;
    saddle_matrix *matrix;
} sheet_reader;

static saddle_status SADDLE_PRINTF(4)
    refuse_cell(const sheet_reader *reader, long row, long column, const char *format, ...) {
    char cause[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return SADDLE_REFUSE(reader->error, "%s, row %ld, column %ld: %s", reader->name,
                         reader->cut.rows.items[row].number, column + 1, cause);
}

static saddle_status check_widths(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    long wanted = layout->end_column - layout->first_column;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        long width = reader->cut.rows.items[row].count - layout->margin_columns;
        if (width != layout->end_column)
            return refuse_cell(reader, row, FLINT_MIN(width, layout->end_column),
                               "%s; payoffs in this row: %ld, in the others: %ld",
                               width < layout->end_column ? "the cell is empty or missing"
                                                          : "the cell is one too many",
                               FLINT_MAX(0, width - layout->first_column), wanted);
    }
    if (layout->header_row < 0)
        return SADDLE_OK;
    long width = reader->cut.rows.items[layout->header_row].count + layout->header_shift -
                 layout->margin_columns;
    long labels = width - layout->first_column;
    if (labels == wanted)
        return SADDLE_OK;
    return refuse_cell(reader, layout->first_row, FLINT_MIN(width, layout->end_column),
                       "the header does not fit; labels in it: %ld, payoffs in this row: %ld%s",
                       labels, wanted,
                       wanted == 2 * labels || wanted == labels + 1
                           ? "; for two payoffs, write a pair in one cell, as (3, 3)"
                           : "");
}

static saddle_status settle_commas(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    if (reader->comma != SADDLE_COMMA_AUTOMATIC)
        return SADDLE_OK;
    comma_survey survey = {0};
    bool has_commas = reader->cut.separator == ';' ||
                      memchr(reader->cut.texts.items, ',', reader->cut.texts.count);
    for (long row = layout->first_row; has_commas && row < layout->end_row; row++)
        for (long column = layout->first_column; column < layout->end_column; column++)
            saddle_survey_cell(&survey, sheet_cell(&reader->cut, row, column));
    saddle_error doubt;
    reader->comma = saddle_survey_verdict(&survey, reader->cut.separator == ';', &doubt);
    if (reader->comma == SADDLE_COMMA_AUTOMATIC)
        return SADDLE_REFUSE(reader->error, "%s: %s", reader->name, doubt.message);
    reader->matrix->reading = saddle_sheet_doubt(&reader->cut, layout, &survey, reader->comma);
    return SADDLE_OK;
}

/* (5) or 5-. The first may as well be a pair that has lost its second half. */
static bool looks_like_accounts(const char *text) {
    size_t length = strlen(text);
    bool marked = text[length - 1] == '-' || (*text == '(' && text[length - 1] == ')');
    return marked && strpbrk(text, "0123456789") && !text[strspn(text, "0123456789.$() -")];
}

static saddle_status refuse_payoff(const sheet_reader *reader, long row, long column,
                                   cell_reading cell) {
    const sheet_layout *layout = &reader->layout;
    const char *text = sheet_cell(&reader->cut, row, column);
    if (!*text)
        return refuse_cell(reader, row, column, "the cell is empty; write 0 if it pays nothing");
    if (cell.fault)
        return refuse_cell(reader, row, column, "'%.*s' %s", SADDLE_QUOTED(text), cell.fault);
    if (cell.count > 0)
        return refuse_cell(reader, row, column, "'%.*s' is %s, but the first cell has %s",
                           SADDLE_QUOTED(text),
                           cell.count == 1 ? "one payoff" : "a pair of payoffs",
                           cell.count == 1 ? "a pair" : "one");
    if (layout->header_row >= 0 &&
        strcmp(text, sheet_cell(&reader->cut, layout->header_row, column)) == 0)
        return refuse_cell(reader, row, column,
                           "a second table begins here; to give both players' payoffs, write a "
                           "pair such as (3, 3) in each cell of one table");
    if (looks_like_accounts(text))
        return refuse_cell(reader, row, column,
                           "'%.*s' is not a payoff; if it is a loss as accounts show one, write it "
                           "with a minus sign in front",
                           SADDLE_QUOTED(text));
    bool at_edge = (column == layout->first_column && layout->label_column < 0) ||
                   (row == layout->first_row && layout->header_row < 0);
    return refuse_cell(reader, row, column, "'%.*s' is not a number, or a pair such as (3, 3)%s",
                       SADDLE_QUOTED(text),
                       at_edge ? "; if it is a label, leave the top left cell empty" : "");
}

static saddle_status read_payoffs(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    fmpq *payoffs = reader->matrix->payoffs;
    int count = 0;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        for (long column = layout->first_column; column < layout->end_column; column++) {
            cell_reading cell =
                saddle_cell_read(sheet_cell(&reader->cut, row, column), reader->comma, payoffs);
            count = count ? count : cell.count;
            if (cell.count == 0 || cell.count != count || cell.fault)
                return refuse_payoff(reader, row, column, cell);
            reader->matrix->decimals |= cell.decimal;
            payoffs += 2;
        }
    }
    saddle_matrix_finish(reader->matrix, count == 1);
    return SADDLE_OK;
}

static void take_label(sheet_reader *reader, int player, slong strategy, long row, long column) {
    const char *text = sheet_cell(&reader->cut, row, column);
    /* A spreadsheet keeps text that looks like a formula behind an apostrophe. */
    bool guarded =
        *text == '\'' && reader->cut.separator != '|' && saddle_looks_like_formula(text + 1);
    saddle_matrix_set_label(reader->matrix, player, strategy, text + guarded);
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
        if (layout->name_column >= 0 && *sheet_cell(&reader->cut, row, layout->name_column))
            saddle_matrix_set_text(&reader->matrix->players[ROW_PLAYER].name,
                                   sheet_cell(&reader->cut, row, layout->name_column));
    }
    if (layout->header_row < 0)
        return;
    for (long column = layout->first_column; column < layout->end_column; column++)
        take_label(reader, COLUMN_PLAYER, column - layout->first_column, layout->header_row,
                   column - layout->header_shift);
    if (layout->label_column >= 0 && !layout->header_shift)
        take_corner(reader, sheet_cell(&reader->cut, layout->header_row, layout->label_column));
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
        for (long column = 0; column < reader->cut.rows.items[row].count; column++) {
            const char *cell = sheet_cell(&reader->cut, row, column);
            if (*cell && row + 1 == layout->header_row && layout->label_column >= 0 &&
                column >= layout->first_column && *joint != ',' && *joint != ' ') {
                saddle_matrix_set_text(&reader->matrix->players[COLUMN_PLAYER].name, cell);
            } else if (*cell) {
                cell = after_blanks(cell + strspn(cell, "#"));
                room_insist(saddle_buffer_add(text, joint, strlen(joint)) &&
                            saddle_buffer_add(text, cell, strlen(cell)));
                joint = reader->cut.separator == ',' ? ", " : " ";
            }
        }
    }
    saddle_matrix_set_text(&reader->matrix->title, texts[0].count ? texts[0].items : "");
    saddle_matrix_set_text(&reader->matrix->comment, texts[1].count ? texts[1].items : "");
    free(texts[0].items);
    free(texts[1].items);
}

static saddle_status refuse_non_strategies(const sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    for (int player = 0; player < 2; player++) {
        const char *summary = saddle_summary_in(reader->matrix, player);
        if (summary)
            return refuse_cell(reader, player ? layout->header_row : layout->end_row - 1,
                               player ? layout->end_column - 1 : layout->label_column,
                               "this %s is the %s of the others, so it is no strategy; delete it, "
                               "or give it another label",
                               player ? "column" : "row", summary);
    }
    return SADDLE_OK;
}

static saddle_status read_cells(sheet_reader *reader) {
    const sheet_layout *layout = &reader->layout;
    saddle_error cause;
    slong counts[2] = {MATRIX_MAX_STRATEGIES, MATRIX_MAX_STRATEGIES};
    if (!reader->cut.too_large) {
        if (!saddle_sheet_layout(&reader->cut, &reader->layout))
            return SADDLE_REFUSE(reader->error,
                                 "%s has no payoffs; expected rows of numbers, such as 1,-1, with "
                                 "one kind of separator and no unclosed quote",
                                 reader->name);
        saddle_status status = check_widths(reader);
        if (status != SADDLE_OK)
            return status;
        counts[ROW_PLAYER] = layout->end_row - layout->first_row;
        counts[COLUMN_PLAYER] = layout->end_column - layout->first_column;
    }
    saddle_status status = saddle_matrix_make(2, counts, &reader->matrix, &cause);
    if (status != SADDLE_OK) {
        saddle_error_set(reader->error, "%s: %s", reader->name, cause.message);
        return status;
    }
    status = settle_commas(reader);
    if (status == SADDLE_OK)
        status = read_payoffs(reader);
    if (status == SADDLE_OK) {
        take_labels(reader);
        take_preamble(reader);
        status = refuse_non_strategies(reader);
    }
    return status;
}

static saddle_status read_cut_by(sheet_reader reader, const char *text, char separator,
                                 bool wide_gaps, saddle_matrix **matrix) {
    saddle_sheet_cut(&reader.cut, text, separator, wide_gaps);
    saddle_status status = read_cells(&reader);
    saddle_sheet_release(&reader.cut);
    if (status == SADDLE_OK)
        *matrix = reader.matrix;
    else
        saddle_matrix_free(reader.matrix);
    return status;
}

/* Labels such as "Plan 1" and "Plan 2", cut at every space, come out alike. */
static bool repeats_label(const saddle_matrix *matrix) {
    const char *first = saddle_matrix_label(matrix, ROW_PLAYER, 0);
    return *first && strcmp(first, saddle_matrix_label(matrix, ROW_PLAYER, 1)) == 0;
}

/* Between spaces, labels may have several words. Cutting only at wide gaps is right if that finds
 * labels that the finer cut has missed. */
static saddle_status read_spaced(sheet_reader reader, const char *text, saddle_matrix **matrix) {
    saddle_status status = read_cut_by(reader, text, ' ', false, matrix);
    const saddle_matrix *fine = *matrix;
    bool repeats = fine && repeats_label(fine);
    saddle_error *error = reader.error;
    saddle_matrix *coarse = NULL;
    reader.error = NULL;
    if (!fine || repeats || (fine->title && !fine->players[COLUMN_PLAYER].labels))
        read_cut_by(reader, text, ' ', true, &coarse);
    bool better = coarse && coarse->players[ROW_PLAYER].labels &&
                  (repeats || coarse->players[COLUMN_PLAYER].labels) &&
                  (!fine || repeats || coarse->cell_count == fine->cell_count);
    saddle_matrix_free(better ? *matrix : coarse);
    *matrix = better ? coarse : *matrix;
    if (!better && repeats)
        return SADDLE_REFUSE(error,
                             "%s: two rows begin with the same word; if a label has a number in "
                             "it, put two spaces after it, or quotes round it",
                             reader.name);
    return better ? SADDLE_OK : status;
}

saddle_status saddle_sheet_read(saddle_scanner *in, saddle_comma comma, saddle_matrix **matrix) {
    text_buffer text = {0};
    if (saddle_scan_rest(in, &text)) {
        saddle_error cause;
        sheet_reader reader = {.name = in->name, .error = &cause, .comma = comma};
        char separator = saddle_sheet_separator(text.items);
        in->status = separator == ' ' ? read_spaced(reader, text.items, matrix)
                                      : read_cut_by(reader, text.items, separator, false, matrix);
        if (in->status != SADDLE_OK)
            saddle_error_set(in->error, "%s", cause.message);
    }
    free(text.items);
    return in->status;
}

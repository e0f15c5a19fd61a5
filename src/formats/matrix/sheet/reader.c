/* A table from a spreadsheet, a Markdown table, or a grid split by spaces. */
#include "formats/matrix/readers.h"
#include "formats/matrix/sheet/table.h"

/* NULL if the text is refused when it is split in this way, which `in` does not record. */
static saddle_matrix *read_split_by(saddle_scanner *in, table_hints hints, const char *text,
                                    char separator, bool wide_gaps, saddle_error *cause) {
    saddle_scanner trial = *in;
    trial.error = cause;
    saddle_matrix *matrix = NULL;
    sheet grid;
    saddle_sheet_split(&grid, text, separator, wide_gaps, &trial);
    if (trial.status == SADDLE_OK && grid.too_large)
        SCAN_REFUSE(&trial,
                    "%s: the table is past the limit of 50 million payoffs, which is "
                    "5,000 x 5,000 for two players, or of a million strategies",
                    in->name);
    if (trial.status == SADDLE_OK)
        saddle_sheet_blocks(&trial, hints, &grid, &matrix);
    saddle_sheet_release(&grid);
    if (trial.status == SADDLE_OK)
        return matrix;
    in->status = trial.status == SADDLE_BAD_INPUT ? SADDLE_OK : trial.status;
    saddle_matrix_free(matrix);
    return NULL;
}

/* Labels such as "Plan 1" and "Plan 2", split at every space, come out alike. */
static bool repeats_label(const saddle_matrix *matrix) {
    const char *first = saddle_matrix_label(matrix, ROW_PLAYER, 0);
    return *first && strcmp(first, saddle_matrix_label(matrix, ROW_PLAYER, 1)) == 0;
}

/* Between spaces, labels may have several words. Splitting only at wide gaps is right if that finds
 * labels that the finer split has missed. */
static saddle_matrix *read_spaced(saddle_scanner *in, table_hints hints, const char *text,
                                  saddle_error *cause) {
    saddle_matrix *fine = read_split_by(in, hints, text, ' ', false, cause);
    bool repeats = fine && repeats_label(fine);
    if (fine && !repeats && (!fine->title || fine->players[COLUMN_PLAYER].labels))
        return fine;
    saddle_matrix *coarse = read_split_by(in, hints, text, ' ', true, NULL);
    bool better = coarse && coarse->players[ROW_PLAYER].labels &&
                  (repeats || coarse->players[COLUMN_PLAYER].labels) &&
                  (!fine || repeats || coarse->cell_count == fine->cell_count);
    saddle_matrix_free(better ? fine : coarse);
    if (better || !repeats)
        return better ? coarse : fine;
    saddle_matrix_free(fine);
    saddle_error_set(cause,
                     "%s: two rows begin with the same word; if a label has a number in it, put "
                     "two spaces after it, or quotes round it",
                     in->name);
    return NULL;
}

bool saddle_sheet_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    text_buffer text = {0};
    if (saddle_scan_rest(in, &text)) {
        saddle_error cause;
        char separator = saddle_sheet_separator(text.items);
        *matrix = separator == ' ' ? read_spaced(in, hints, text.items, &cause)
                                   : read_split_by(in, hints, text.items, separator, false, &cause);
        if (!*matrix && in->status == SADDLE_OK)
            SCAN_REFUSE(in, "%s", cause.message);
    }
    free(text.items);
    return in->status == SADDLE_OK;
}

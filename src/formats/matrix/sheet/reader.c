/* A table from a spreadsheet, a Markdown table, or a grid split by spaces. */
#include "base/error.h"
#include "formats/matrix/readers.h"
#include "formats/matrix/sheet/job.h"

static saddle_status read_split_by(sheet_job job, const char *text, char separator, bool wide_gaps,
                                   saddle_matrix **matrix) {
    sheet grid;
    saddle_sheet_split(&grid, text, separator, wide_gaps, job.in);
    saddle_status status = job.in->status;
    if (status == SADDLE_OK && grid.too_large)
        status = SADDLE_REFUSE(job.error,
                               "%s: the table is past the limit of 50 million payoffs, which is "
                               "5,000 x 5,000 for two players, or of a million strategies",
                               job.in->name);
    if (status == SADDLE_OK)
        status = saddle_sheet_blocks(job, &grid, matrix);
    saddle_sheet_release(&grid);
    return status;
}

/* Labels such as "Plan 1" and "Plan 2", split at every space, come out alike. */
static bool repeats_label(const saddle_matrix *matrix) {
    const char *first = saddle_matrix_label(matrix, ROW_PLAYER, 0);
    return *first && strcmp(first, saddle_matrix_label(matrix, ROW_PLAYER, 1)) == 0;
}

/* Between spaces, labels may have several words. Splitting only at wide gaps is right if that finds
 * labels that the finer split has missed. */
static saddle_status read_spaced(sheet_job job, const char *text, saddle_matrix **matrix) {
    saddle_status status = read_split_by(job, text, ' ', false, matrix);
    const saddle_matrix *fine = *matrix;
    bool repeats = fine && repeats_label(fine);
    saddle_error *error = job.error;
    saddle_matrix *coarse = NULL;
    job.error = NULL;
    if (!fine || repeats || (fine->title && !fine->players[COLUMN_PLAYER].labels))
        read_split_by(job, text, ' ', true, &coarse);
    bool better = coarse && coarse->players[ROW_PLAYER].labels &&
                  (repeats || coarse->players[COLUMN_PLAYER].labels) &&
                  (!fine || repeats || coarse->cell_count == fine->cell_count);
    saddle_matrix_free(better ? *matrix : coarse);
    *matrix = better ? coarse : *matrix;
    if (!better && repeats)
        return SADDLE_REFUSE(error,
                             "%s: two rows begin with the same word; if a label has a number in "
                             "it, put two spaces after it, or quotes round it",
                             job.in->name);
    return better ? SADDLE_OK : status;
}

bool saddle_sheet_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    text_buffer text = {0};
    if (saddle_scan_rest(in, &text)) {
        saddle_error cause;
        sheet_job job = {.in = in, .hints = hints, .error = &cause};
        char separator = saddle_sheet_separator(text.items);
        saddle_status status = separator == ' '
                                   ? read_spaced(job, text.items, matrix)
                                   : read_split_by(job, text.items, separator, false, matrix);
        if (in->status == SADDLE_OK && status != SADDLE_OK) {
            in->status = status;
            saddle_error_set(in->error, "%s", cause.message);
        }
    }
    free(text.items);
    return in->status == SADDLE_OK;
}

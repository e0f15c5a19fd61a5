#include "formats/matrix_formats.h"

#include "base/error.h"
#include "formats/gambit.h"

bool saddle_scan_make_matrix(saddle_scanner *in, text_place place, int players, const slong *counts,
                             saddle_matrix **matrix) {
    saddle_error cause;
    saddle_status status = saddle_matrix_make(players, counts, matrix, &cause);
    if (status == SADDLE_SYSTEM_FAILURE)
        return saddle_scan_out_of_memory(in);
    return status == SADDLE_OK || saddle_scan_fail(in, place, "%s", cause.message);
}

saddle_status saddle_matrix_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix) {
    const char *text = saddle_content_of(in);
    const char *literal = saddle_literal_start(text);
    *matrix = NULL;
    if (saddle_gambit_starts(text, "EFG"))
        return SADDLE_REFUSE(
            in->error, "%s is a tree; 'saddle convert --format nfg' gives its table", in->name);
    if (saddle_gambit_starts(text, "NFG"))
        saddle_nfg_read(in, matrix);
    else if (*text == '{')
        saddle_matrix_json_read(in, matrix);
    else if (literal && (literal == text || !saddle_is_sheet_name(in->name)))
        saddle_matrix_literal_read(in, matrix);
    else
        saddle_sheet_read(in, hints.comma, matrix);
    if (in->status == SADDLE_OK && *matrix) {
        (*matrix)->decimals |= in->saw_decimal;
    } else {
        saddle_matrix_free(*matrix);
        *matrix = NULL;
    }
    return in->status;
}

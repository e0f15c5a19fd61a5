/* The reader of each format of payoff tables, and the tests that recognise the formats. */
#ifndef SADDLE_FORMATS_MATRIX_READERS_H
#define SADDLE_FORMATS_MATRIX_READERS_H

#include "formats/matrix/hints.h"
#include "formats/text/scanner.h"
#include "matrix/matrix.h"

/* Each reads to the end of the text, and on failure may leave a table to be freed. */
bool saddle_nfg_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_matrix_json_read(saddle_scanner *in, unsigned layout, saddle_matrix **matrix);
bool saddle_matrix_program_read(saddle_scanner *in, unsigned layout, saddle_matrix **matrix);
bool saddle_matrix_filled_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_matrix_printed_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_sheet_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);

#define SHEET_EXTENSIONS "csv tsv tab"

/* These four give NULL if the text has no such thing. */

/* The opening bracket of an array, as in np.array([[1, 2]]). */
const char *saddle_literal_start(const char *text);
/* The first call such as Player(...) or nash.Game(...), in a text with arrays. */
const char *saddle_game_call_in(const char *text);
/* The line that makes a game of zeros to be filled in, as NormalFormGame((2, 2)) does. */
const char *saddle_filled_start(const char *text);
/* GameTheory.jl's heading, such as "2×2 Player{2, Int64}:". */
const char *saddle_printed_start(const char *text);

/* Makes a table of zeros, unless it is past a limit. */
static inline bool scan_make_matrix(saddle_scanner *in, text_place place, int players,
                                    const slong *counts, saddle_matrix **matrix) {
    saddle_error cause;
    return saddle_matrix_make(players, counts, matrix, &cause) == SADDLE_OK ||
           saddle_scan_fail(in, place, "%s", cause.message);
}

#endif

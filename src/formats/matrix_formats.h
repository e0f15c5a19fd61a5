/* The readers and writers of payoff tables. */
#ifndef SADDLE_FORMATS_MATRIX_FORMATS_H
#define SADDLE_FORMATS_MATRIX_FORMATS_H

#include "formats/matrix/json_writer.h"
#include "formats/text/scanner.h"
#include "matrix/slices.h"
#include <saddle/open.h>

/* Whether the text is a tree or a table, by its name and its start. SADDLE_KIND_AUTOMATIC if it
 * could be either. */
saddle_kind saddle_guess_kind(const saddle_scanner *in);

/* `endings` have no point, and the last is NULL. */
bool saddle_name_ends_with(const char *name, const char *const *endings);
bool saddle_is_sheet_name(const char *name);

/* What the user has said of a table. */
typedef struct table_hints {
    saddle_comma comma;
    unsigned layout; /* values of saddle_layout */
} table_hints;

/* Reads a table in any format, which its content tells. */
saddle_status saddle_matrix_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);

/* Each reads to the end of the text, and on failure may leave a table to be freed. */
saddle_status saddle_sheet_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);
bool saddle_nfg_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_matrix_literal_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);
bool saddle_matrix_filled_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_matrix_printed_read(saddle_scanner *in, saddle_matrix **matrix);
bool saddle_matrix_json_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);

/* For the readers: makes a table of zeros, or fails. */
bool saddle_scan_make_matrix(saddle_scanner *in, text_place place, int players, const slong *counts,
                             saddle_matrix **matrix);

/* Where the brackets of a literal such as np.array([[1, 2]]) open; NULL if the text is not one. */
const char *saddle_literal_start(const char *text);

/* The first call such as Player(...) or nash.Game(...), in a text with arrays; else NULL. */
const char *saddle_game_call_in(const char *text);
/* The line that makes a game of zeros to be filled in, as NormalFormGame((2, 2)) does; else NULL.
 */
const char *saddle_filled_start(const char *text);
/* Where GameTheory.jl's heading, such as "2×2 Player{2, Int64}:", begins; NULL if there is none. */
const char *saddle_printed_start(const char *text);

/* In rows such as "1,000, 2,500", some commas may be inside cells. Returns the first such cell, or
 * NULL. `sure` tells whether spaces show which commas they are. */
const char *saddle_find_inner_comma(const char *text, bool *sure);
/* Adds the text to `plain`, with those cells written as 1000, 1.000 or (1,000). */
void saddle_respell_inner_commas(const char *text, saddle_comma comma, text_buffer *plain);

/* Whether a zero-sum table for two, written with one number a cell, is read back with no question.
 * With a pair in each cell it always is. */
bool saddle_single_numbers_are_clear(const saddle_matrix *matrix, bool labelled);

/* CSV is for two players. */
void saddle_csv_write(const saddle_matrix *matrix, FILE *out);
void saddle_markdown_write(const saddle_matrix *matrix, FILE *out);
void saddle_nfg_write(const saddle_matrix *matrix, FILE *out);

/* The members "title", "players" and "labels". */
void saddle_matrix_json_names(const saddle_matrix *matrix, FILE *out);

/* The cell that Gambit lists in that place: there, the first player's strategy changes fastest. */
static inline slong saddle_nfg_cell(const saddle_matrix *matrix, slong place) {
    slong cell = 0;
    for (int player = 0; player < matrix->player_count; place /= matrix->players[player++].count)
        cell += place % matrix->players[player].count * matrix->players[player].stride;
    return cell;
}

#endif

/* A table on a page: its working, or the table alone in LaTeX. */
#ifndef SADDLE_RENDER_EQUILIBRIA_TABLE_WORKING_H
#define SADDLE_RENDER_EQUILIBRIA_TABLE_WORKING_H

#include "analysis/solved_game.h"
#include "render/document/document.h"
#include <saddle/explain.h>

/* The table alone, by the options for LaTeX. */
saddle_status saddle_matrix_write_latex(const saddle_matrix *matrix,
                                        const saddle_explain_options *options, FILE *out,
                                        saddle_error *error);

bool saddle_fits_a_page(const saddle_matrix *matrix);
/* The table must have been surveyed. */
void saddle_write_table_working(document *page, const solved_game *solved);
/* Writes a page of working in the options' format, in JSON with the solution, and releases it. */
void saddle_working_finish(document *page, const solved_game *solved,
                           const saddle_explain_options *options, FILE *out);

#endif

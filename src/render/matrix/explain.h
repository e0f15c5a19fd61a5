/* What a front end needs beside saddle_matrix_write. */
#ifndef SADDLE_RENDER_MATRIX_EXPLAIN_H
#define SADDLE_RENDER_MATRIX_EXPLAIN_H

#include <saddle/explain.h>

/* The table alone, by the options for LaTeX. */
saddle_status saddle_matrix_write_latex(const saddle_matrix *matrix,
                                        const saddle_explain_options *options, FILE *out,
                                        saddle_error *error);

#endif

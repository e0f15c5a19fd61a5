/* Writing a payoff table with every digit. For JSON, see json_writer.h. */
#ifndef SADDLE_FORMATS_MATRIX_WRITERS_H
#define SADDLE_FORMATS_MATRIX_WRITERS_H

#include "matrix/matrix.h"

/* For two players only. */
void saddle_csv_write(const saddle_matrix *matrix, FILE *out);
void saddle_markdown_write(const saddle_matrix *matrix, FILE *out);
void saddle_nfg_write(const saddle_matrix *matrix, FILE *out);

#endif

/* Which writer for which format. saddle_tree_write, of the public header, is here too. */
#ifndef SADDLE_FORMATS_WRITE_H
#define SADDLE_FORMATS_WRITE_H

#include <saddle/matrix.h>

/* saddle_matrix_write, for every format but LaTeX, which is rendered as a document. */
saddle_status saddle_matrix_write_file(const saddle_matrix *matrix, saddle_format format, FILE *out,
                                       saddle_error *error);

#endif

/* Writing a table as JSON, with every digit. */
#ifndef SADDLE_FORMATS_MATRIX_JSON_WRITER_H
#define SADDLE_FORMATS_MATRIX_JSON_WRITER_H

#include "matrix/matrix.h"
#include "text/json.h"

/* The members "title" and "players". */
void saddle_json_matrix_heading(json_writer *json, const saddle_matrix *matrix);
/* Those and "labels", with which reports on a table also begin. */
void saddle_json_matrix_names(json_writer *json, const saddle_matrix *matrix);

void saddle_matrix_json_write(const saddle_matrix *matrix, FILE *out);

#endif

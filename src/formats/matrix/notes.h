/* The note that a table's payoffs are approximate. No format has a field for it, so it goes in the
 * comment. */
#ifndef SADDLE_FORMATS_MATRIX_NOTES_H
#define SADDLE_FORMATS_MATRIX_NOTES_H

#include "matrix/matrix.h"

/* Starts a line of the comment. The reason follows it. */
#define APPROXIMATE_HEADING "saddle approximate:"

/* The comment, which may be NULL, and then that line if the table is approximate. The caller frees
 * it. */
char *saddle_matrix_noted(const saddle_matrix *matrix, const char *comment);

/* For a table that was just read: takes that line out of its title or comment. */
void saddle_matrix_take_note(saddle_matrix *matrix);

#endif

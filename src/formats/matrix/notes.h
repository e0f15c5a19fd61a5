/* What a table's file says in its comment, since the format has no other place for it. */
#ifndef SADDLE_FORMATS_MATRIX_NOTES_H
#define SADDLE_FORMATS_MATRIX_NOTES_H

#include "matrix/matrix.h"

/* Starts a line of the comment. The reason follows it. */
#define APPROXIMATE_HEADING "saddle approximate:"

/* The comment, and then that line if the table is approximate. The caller frees it. */
char *saddle_matrix_noted(const saddle_matrix *matrix, const char *comment);

/* For a table that was just read: takes that line out of its title or comment. */
void saddle_matrix_take_notes(saddle_matrix *matrix);
/* The same for the originals of labels that were respelled for Gambit. */
void saddle_matrix_restore_labels(saddle_matrix *matrix);

#endif

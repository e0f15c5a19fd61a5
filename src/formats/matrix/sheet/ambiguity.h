/* Signs that some of the numbers that were read as payoffs are labels or margins. They look
 * at the row player's payoffs in a table for two. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_AMBIGUITY_H
#define SADDLE_FORMATS_MATRIX_SHEET_AMBIGUITY_H

#include "formats/matrix/sheet/label_words.h"
#include "matrix/matrix.h"

/* The number where `player` plays `own`, and the other plays `other`. */
static inline double number_at(const saddle_matrix *matrix, int player, slong own, slong other) {
    return rational_to_double(matrix_cell(matrix, matrix_meeting(matrix, player, own, other)));
}

static inline slong count_of(const saddle_matrix *matrix, int player) {
    return matrix->players[player].count;
}

static inline const char *label_at(const saddle_matrix *matrix, int player, slong own) {
    return saddle_matrix_label(matrix, player, (size_t)own);
}

/* What the file shows round the payoffs. */
typedef struct edge_signs {
    bool ruled;        /* a line under the first row sets it apart, as in Markdown */
    bool spaced;       /* spaces split the cells */
    bool short_header; /* the line above has a word for each column but one */
    bool short_header_alike;
} edge_signs;

/* Whether the first column, for the row player, or the first row, for the other, could be that
 * player's labels. */
bool saddle_edge_may_be_labels(const saddle_matrix *matrix, int player, edge_signs signs);

/* A column that numbers the rows, under a heading such as "id", but is not their labels; or -1. */
slong saddle_stray_index(const saddle_matrix *matrix);
/* Whether the rows look like a list of cells: a row's number, a column's number, and payoffs. */
bool saddle_may_list_cells(const saddle_matrix *matrix);
/* Whether the player's labels each come twice, as they would in a table for each player. */
bool saddle_labels_come_twice(const saddle_matrix *matrix, int player);

enum { MOST_MARGINS = 16 };

typedef struct margin {
    margin_kind kind;
    int player; /* whose first or last strategy it seems to be */
    bool first;
    bool both; /* the other player's last is one too */
} margin;

/* A row or column at the edge that may be no strategy; MARGIN_NONE if there is none. `set_apart`
 * says that an empty row comes before the last row, and before no other. */
margin saddle_find_margin(const saddle_matrix *matrix, bool single_numbers, bool set_apart);

#endif

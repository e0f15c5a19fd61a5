/* What the parts of a table's answer share. */
#ifndef SADDLE_COURSE_MARK_TABLE_PARTS_H
#define SADDLE_COURSE_MARK_TABLE_PARTS_H

#include "analysis/solved_game.h"
#include "course/mark/marking.h"
#include "render/matrix/table_view.h"
#include <strings.h>

typedef struct table_marking {
    marking *marks;
    const saddle_matrix *matrix;
    const solved_game *solved;
} table_marking;

/* The strategy with that label, in the same letter case if there is one; else -1. */
static inline slong strategy_called(const saddle_matrix *matrix, int player, const char *word) {
    saddle_guard_poll((uint64_t)matrix->players[player].count);
    for (int pass = 0; pass < 2; pass++)
        for (slong i = 0; i < matrix->players[player].count; i++)
            if ((pass ? strcasecmp : strcmp)(word, matrix_label(matrix, player, i)) == 0)
                return i;
    return -1;
}

/* Each takes a table_marking. They are in profiles.c and eliminations.c. */
void saddle_mark_equilibria(void *context, const json_t *given);
void saddle_mark_one_side(void *context, const json_t *given);
void saddle_mark_table_payoffs(void *context, const json_t *given);
void saddle_mark_dominance(void *context, const json_t *given);

#endif

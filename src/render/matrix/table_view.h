/* A payoff table as grids in a document, and the words for its parts. */
#ifndef SADDLE_RENDER_MATRIX_TABLE_VIEW_H
#define SADDLE_RENDER_MATRIX_TABLE_VIEW_H

#include "matrix/dominance.h"
#include "matrix/pure.h"
#include "render/document/document.h"

typedef struct table_view {
    const saddle_matrix *matrix;
    const pure_analysis *marks;  /* best responses and equilibria, or NULL */
    const dominance *eliminated; /* strategies to strike out, or NULL */
    slong steps;                 /* of that elimination, so far */
    bool margins;                /* if strictly competitive; empty without marks */
    bool whole;                  /* no number is rounded, and no label cut short */
} table_view;

void saddle_view_show(document *page, table_view view);
/* Says what its marks mean. */
void saddle_view_key(document *page, table_view view);
/* Says what the table is: its size, and whose payoffs a cell has. */
void saddle_view_introduce(document *page, const saddle_matrix *matrix);

phrase saddle_player_words(const saddle_matrix *matrix, int player);
phrase saddle_strategy_words(const saddle_matrix *matrix, int player, slong strategy);
/* "(up, left)" */
phrase saddle_cell_words(const saddle_matrix *matrix, slong cell);

static inline const char *player_joint(int player, int players) {
    return saddle_list_joint((size_t)player, (size_t)players);
}

static inline rational_text payoff_words(const saddle_matrix *matrix, const fmpq *payoff) {
    return saddle_rational_show(payoff, matrix->decimals);
}

/* Says how many more equilibria there are, and how to see them. */
void saddle_say_unlisted(document *page, size_t count);

/* These append to the last block. Each names `most` things at most, and counts the rest. */
void saddle_add_cells(document *page, const saddle_matrix *matrix, const cell_list *cells,
                      size_t most);
/* "up", or "up 1/3, down 2/3". */
void saddle_add_mix(document *page, const saddle_matrix *matrix, int player, const mix *strategy,
                    bool exact, size_t most);
/* One probability, to follow its label. */
void saddle_add_share(document *page, const char *label, const mix *strategy, slong index,
                      bool exact);

#endif

/* The root of heuristic search: iterative deepening (Slate and Atkin, 1977) with aspiration windows
 * and multiple principal variations. Like the search below it, it can pause after any node. */
#ifndef SADDLE_SEARCH_PLAY_ITERATIVE_DEEPENING_H
#define SADDLE_SEARCH_PLAY_ITERATIVE_DEEPENING_H

#include "search/play/search_stack.h"

typedef struct root_move {
    saddle_move move;
    play_score noise; /* added to its score when choosing; this is how a level errs */
    int lost_in;      /* the plies, if it is known to lose; else 0 */
    int listed;       /* its place in the list that was given */
    uint64_t nodes;   /* of its last search */
} root_move;

enum { ROOT_LONGEST_LINE = 64 };

typedef struct root_line {
    play_score score;
    int length;
    saddle_move moves[ROOT_LONGEST_LINE];
} root_line;

/* The move that would be played now. Its principal variation is in the root's frame. */
typedef struct root_choice {
    play_score score;
    int depth;       /* of the last complete iteration */
    int first_depth; /* since which it has had that score */
    int stability;   /* for so many iterations it has stayed the best move */
    bool certain;    /* the last iteration's result was not heuristic */
} root_choice;

typedef struct play_root {
    root_move *moves; /* the choice first */
    int count;
    int most_depth;
    bool full_windows; /* for every move, so as to learn which ones lose */

    /* Each iteration finds the best move, then the best of the rest, and so on. `lines` holds those
     * of the last complete iteration, best first, and then those of this one. */
    int multi_pv;
    root_line *lines;

    int depth, pv_index, current; /* the iteration, the line and the move in progress */
    int reduction;
    uint64_t move_nodes;
    play_score alpha, beta;
    play_score aspiration; /* how far the window next reaches */
    play_score to_beat;    /* by a later move's score and noise */
    play_score drift;      /* of the score, between the last two iterations */
    bool searching;        /* the current move's search has been started */
    bool heuristic;        /* some result of this iteration is */
    bool failed_high;      /* the current move has beaten the choice, and is being searched again */
    play_score fail_high_score;
    root_choice choice;
    bool finished;  /* at the depth limit, or `concluded` */
    bool concluded; /* more depth would change nothing */
    bool out_of_memory;
    play_stack stack; /* this alone lasts from one search to the next */
} play_root;

/* For a zeroed root. Release it either way. The weights, which may be NULL, say only how to search.
 */
bool saddle_play_root_init(play_root *root, const saddle_game *game, play_tt *tt,
                           const saddle_weights *weights);
bool saddle_play_root_begin(play_root *root, const void *state, int player,
                            const saddle_move *moves, int count, int multi_pv);
void saddle_play_root_release(play_root *root);

/* Searches until an iteration is complete, or the stack's fuel has run out. */
void saddle_play_root_deepen(play_root *root);

#endif

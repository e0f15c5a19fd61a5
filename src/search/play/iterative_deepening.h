/* The root of the play kernel: iterative deepening with aspiration windows. Like the kernel, it can
 * be left after any node. */
#ifndef SADDLE_SEARCH_PLAY_ITERATIVE_DEEPENING_H
#define SADDLE_SEARCH_PLAY_ITERATIVE_DEEPENING_H

#include "search/play/search_stack.h"

typedef struct root_move {
    saddle_move move;
    play_score liking; /* added to its score when choosing; this is how a level errs */
    int lost_in;       /* the plies, if it is known to lose; else 0 */
    int listed;        /* its place in the list that was given */
    uint64_t effort;   /* the nodes that it took when it was last searched */
} root_move;

enum { ROOT_LONGEST_LINE = 64 };

typedef struct root_line {
    play_score score;
    int length;
    saddle_move moves[ROOT_LONGEST_LINE];
} root_line;

/* The move that would be played now. Its line is in the root's frame. */
typedef struct root_choice {
    play_score score;
    int depth;       /* to which every move has been searched */
    int first_depth; /* at which it had that score, and has had since */
    int standing;    /* for so many depths it has been the move */
    bool certain;    /* nothing was guessed at that depth */
} root_choice;

typedef struct saddle_deepening {
    root_move *moves; /* the choice first */
    int count;
    int most_depth;
    bool judge_all; /* give every move the whole window, so as to learn which ones lose */

    /* When several lines are wanted, each depth finds the best move, then the best of the rest, and
     * so on. `lines` holds those of the last full depth, best first, and then those of this one. */
    int wanted;
    root_line *lines;

    int depth, first, at;
    int reduction;
    uint64_t effort; /* the nodes of the move in hand */
    play_score alpha, beta, widening;
    play_score to_beat; /* by a later move's score and liking */
    play_score drift;   /* of the score, between the last two depths */
    bool asking;        /* the kernel is in the middle of a question */
    bool guessed;       /* at this depth */
    bool rising;        /* the move in hand has beaten the choice, by how much is still open */
    play_score risen_to;
    root_choice choice;
    bool finished;  /* at the depth limit, or `concluded` */
    bool concluded; /* more depth would change nothing */
    bool out_of_memory;
    saddle_thinker thinker;
} saddle_deepening;

/* These start from a zeroed one whose thinker has its game. */
bool saddle_deepening_begin(saddle_deepening *root, const void *state, int player,
                            const saddle_move *moves, int count, int wanted);
void saddle_deepening_release(saddle_deepening *root);

/* Searches until a depth is complete, or the thinker's fuel has run out. */
void saddle_deepening_run(saddle_deepening *root);

#endif

/* The search that chooses each move of self-play, and judges the position. A game is taught by the
 * search that will play it: selective alpha-beta where that can be, and else best-first minimax. */
#ifndef SADDLE_LEARN_NETWORK_TEACHER_H
#define SADDLE_LEARN_NETWORK_TEACHER_H

#include "learn/network/replay.h"

/* One position's search. */
typedef struct lesson {
    const void *state;
    int turn;
    const saddle_move *moves; /* in a random order */
    int count;
    const uint64_t *past; /* the positions that would be repetitions, ending with this one */
    int past_count;
    bool is_new_game;

    /* What the teacher finds. */
    example *judged; /* gets its payoffs and moves */
    saddle_move move;
    bool strays; /* from the best move, so that what follows says nothing of the position */
    bool is_exact;
    bool is_unquiet; /* an exchange is under way, which no evaluation need foresee */
} lesson;

/* The move that was found is the example's best, and the first others are taken to be worse. */
static inline void lesson_list_moves(const lesson *taught) {
    example *made = taught->judged;
    made->moves[made->move_count++] = taught->move;
    for (int i = 0; i < taught->count && made->move_count < EXAMPLE_MOVES; i++)
        if (taught->moves[i] != taught->move)
            made->moves[made->move_count++] = taught->moves[i];
    made->move_count = made->move_count > 1 ? made->move_count : 0;
}

typedef struct teacher {
    void (*begin)(struct teacher *own, const lesson *asked, uint64_t *seed);
    /* Searches a little, and adds to the nodes. Returns whether it has filled in the lesson. It may
     * add examples of its own. */
    bool (*search)(struct teacher *own, lesson *asked, replay *examples, uint64_t *seed,
                   uint64_t *nodes);
    void (*free)(struct teacher *own);
    saddle_evaluator *evaluator;
    bool is_out_of_memory; /* then it must not be asked again */
    /* NULL, or it goes by these while the network is the weaker. */
    const saddle_feature *features;
    double lambda;     /* of TD(λ) */
    int line_copies;   /* how much a position that was played weighs against its own examples */
    int fresh_eighths; /* see replay.h */
} teacher;

/* NULL if there is no memory. */
teacher *saddle_best_first_teacher_new(const saddle_weights *weights);
teacher *saddle_alpha_beta_teacher_new(const saddle_weights *weights);

#endif

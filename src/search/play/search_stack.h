/* The search stack of one thread: a frame for each ply. None of the search's state is on the call
 * stack, so it can pause after any node. */
#ifndef SADDLE_SEARCH_PLAY_SEARCH_STACK_H
#define SADDLE_SEARCH_PLAY_SEARCH_STACK_H

#include "eval/evaluation.h"
#include "search/history_heuristic.h"
#include "search/play/history.h"
#include "search/play/techniques.h"
#include "search/play/transposition.h"
#include <string.h>

/* Where the length of a win counts, a win at ply p from the root scores PLAY_WIN - p, far above
 * every evaluation. In any other game a score is a payoff's numerator times the stack's `unit`. */
#define PLAY_MAX_EVAL (INT64_C(1) << 42)
#define PLAY_WIN (3 * PLAY_MAX_EVAL / 2)
#define PLAY_SLOWEST_WIN (PLAY_WIN - 2 * (play_score)SADDLE_MAX_SCORE)
#define PLAY_INFINITY (PLAY_WIN + 1)

enum { PLAY_MAX_PLIES = 1024, PLAY_BUSY_SLOTS = 1 << 12 };

typedef struct play_range {
    play_score lower, upper;
} play_range;

/* What a node has put in the next frame. */
typedef enum play_child_kind {
    PLAY_FULL_WINDOW, /* a move */
    PLAY_NULL_WINDOW, /* a move, only to see whether it beats alpha */
    PLAY_REDUCED,     /* the same, at a reduced depth */
    PLAY_NULL_MOVE,
    PLAY_EXCLUSION, /* its own position without the table's move, to see whether that is singular */
} play_child_kind;

/* What a node does next. */
typedef enum play_step {
    PLAY_GENERATE,
    PLAY_NEXT_MOVE,
    PLAY_STORE,
    PLAY_DESCEND,
    PLAY_RETURN
} play_step;

typedef struct play_frame {
    /* Allocated when the search first gets this deep. */
    void *state;
    saddle_move *moves;
    int *merits;     /* of the moves, for ordering */
    saddle_move *pv; /* the principal variation from here */

    /* Set by the parent. */
    play_score alpha, beta;
    int ply;
    int turn;
    int side; /* whose scores these are: the mover's, or at chance the first player's */
    int depth;
    int since_chance; /* plies since a move of chance or a null move */
    bool is_pv;

    /* For selective search. */
    bool is_cut_node; /* it is expected to fail high */
    bool threatened;
    bool improving; /* the mover's static evaluation has risen since the mover's last turn */
    play_child_kind kind;
    int previous[2];                        /* the last two moves, as play_move_index gives them */
    play_score last_eval[2];                /* each side's last static evaluation on the way here */
    play_score raw_eval, static_eval;       /* before and after correction */
    int16_t *corrections[PLAY_CORRECTIONS]; /* those that went into it */

    /* The move loop. */
    uint64_t hash, tt_key; /* for repetitions, and for the transposition table */
    play_range known;      /* the score is certain to lie in this range */
    play_tt_entry entry;
    table_word *busy_mark; /* on the current move, or NULL */
    int count, next;
    int pruned;       /* moves that have been taken out of the list */
    int deferred;     /* moves at its end, which another thread was searching */
    int ordered_from; /* 1 if the table's move is first, else 0; the rest go by merit */
    play_child_kind child_kind;
    int extension;  /* for the first move */
    int full_depth; /* of the child, before any reduction */
    saddle_move killer;
    bool scored; /* `merits` is filled in */

    /* The result. */
    bool heuristic;  /* it rests on an evaluation, on pruning, or on the path that led here */
    uint32_t tag;    /* of the move to store */
    bool best_gains; /* that move is not quiet */
    int pv_length;
    play_score best;
    play_score values[SADDLE_MAX_PLAYERS]; /* each player's score, for max^n */

    int64_t weight, weight_left, total_weight; /* at chance: this outcome's, and the later ones' */
    saddle_int128 sums[SADDLE_MAX_PLAYERS];
} play_frame;

typedef struct saddle_play_stack {
    const saddle_game *game;
    const saddle_feature *features; /* NULL if they all weigh nothing */
    saddle_evaluator *evaluator;    /* NULL unless this search uses a network */
    play_tt *tt;
    table_word *busy_moves; /* the moves that threads are searching; NULL when working alone */
    uint64_t salt;          /* keeps apart the entries of searches with different settings */
    bool uses_knowledge;    /* the game's `bounds` and `candidates` */
    unsigned techniques;
    play_history *history; /* NULL unless the search is selective */
    play_score margin;
    play_score unit;
    play_score top; /* no score is higher, and no evaluation as high */
    /* The positions that the game has had twice before the root, since chance last moved. */
    const uint64_t *past;
    int past_count;
    /* For rules that do not say that positions repeat: whether to look, and whether one has. */
    bool looks_for_repeats, has_seen_repeat;

    int64_t fuel; /* the work left before a pause; a node takes at least 1 */
    uint64_t nodes;
    uint64_t stores;
    play_frame *frame;          /* the next to be searched */
    move_history plain_history; /* used in place of `history` when that technique is off */
    play_frame frames[PLAY_MAX_PLIES + 1];
} play_stack;

SADDLE_INLINE play_score play_min(play_score a, play_score b) {
    return a < b ? a : b;
}

SADDLE_INLINE play_score play_max(play_score a, play_score b) {
    return a > b ? a : b;
}

SADDLE_INLINE play_score play_clamp(play_score score, play_score least, play_score most) {
    return play_max(least, play_min(most, score));
}

SADDLE_INLINE bool play_is_selective(const saddle_rules *rules) {
#ifdef PLAY_ALWAYS_SELECTIVE
    (void)rules;
    return true;
#else
    return rules_are_selective(rules);
#endif
}

SADDLE_INLINE bool play_uses(const play_stack *stack, const saddle_rules *rules,
                             unsigned technique) {
    return play_is_selective(rules) && stack->techniques & technique;
}

SADDLE_INLINE play_score play_margins(const play_stack *stack, int hundredths) {
    return stack->margin * hundredths / 100;
}

SADDLE_INLINE int play_gain(const play_stack *stack, const saddle_rules *rules,
                            const play_frame *frame, saddle_move move) {
    return rules->gain && play_is_selective(rules) ? rules->gain(stack->game, frame->state, move)
                                                   : 0;
}

SADDLE_INLINE play_step play_return(play_frame *frame, play_score score, bool heuristic) {
    frame->best = score;
    frame->heuristic = heuristic;
    return PLAY_RETURN;
}

SADDLE_INLINE bool play_is_decisive(play_score score) {
    return score >= PLAY_SLOWEST_WIN || score <= -PLAY_SLOWEST_WIN;
}

/* The static evaluation as a score: the weighted sum where the length of a win counts, and
 * otherwise the estimated payoff. */
SADDLE_INLINE play_score play_eval_score(const play_stack *stack, const saddle_rules *rules,
                                         const double *sums, int player) {
    double most = (double)(rules_score_distance(rules) ? PLAY_MAX_EVAL : stack->top - 1);
    double score = (double)stack->unit * (rules_score_distance(rules)
                                              ? evaluation_total(rules, sums, player)
                                              : evaluation_estimate(rules, sums, player) *
                                                    stack->game->payoff_denominator);
    return (play_score)(score > -most ? (score < most ? score : most) : -most);
}

SADDLE_INLINE play_score play_payoff(const play_stack *stack, const saddle_rules *rules,
                                     const play_frame *frame, int player) {
    int payoff = game_payoff(stack->game, rules, frame->state, player);
    return payoff * (rules_score_distance(rules) ? PLAY_WIN - frame->ply : stack->unit);
}

/* Gives the child what selective search needs to know of the path. */
SADDLE_INLINE void play_pass_down(play_frame *frame, play_child_kind kind, int move_index) {
    play_frame *child = frame + 1;
    child->kind = kind;
    child->is_cut_node = !frame->is_cut_node;
    child->previous[0] = move_index;
    child->previous[1] = frame->previous[0];
    child->last_eval[!frame->side] = frame->last_eval[!frame->side];
    child->last_eval[frame->side] =
        frame->threatened ? frame->last_eval[frame->side] : frame->static_eval;
}

/* Plays a move into the next frame. */
SADDLE_INLINE void play_make_move(const play_stack *stack, const saddle_rules *rules,
                                  play_frame *frame, saddle_move move) {
    play_frame *child = frame + 1;
    rules->play(stack->game, frame->state, move, child->state);
    child->turn = game_turn(stack->game, rules, child->state);
    child->side = int_max(0, child->turn);
    bool by_chance = rules->chance && frame->turn == SADDLE_CHANCE;
    bool to_chance = rules->chance && child->turn == SADDLE_CHANCE;
    child->depth = frame->depth - (by_chance || !to_chance);
    child->since_chance = by_chance ? 0 : frame->since_chance + 1;
    child->is_pv = false;
    if (play_is_selective(rules))
        play_pass_down(frame, PLAY_FULL_WINDOW, play_move_index(frame->side, move));
}

/* Gives the child a window, which is in this node's scores. */
SADDLE_INLINE void play_set_window(play_frame *frame, play_score alpha, play_score beta) {
    play_frame *child = frame + 1;
    child->alpha = child->side == frame->side ? alpha : -beta;
    child->beta = child->side == frame->side ? beta : -alpha;
}

/* In this node's scores. */
SADDLE_INLINE play_score play_child_score(const saddle_rules *rules, const play_frame *frame) {
    const play_frame *child = frame + 1;
    if (!rules_are_zero_sum(rules))
        return child->values[frame->side];
    return child->side == frame->side ? child->best : -child->best;
}

SADDLE_INLINE void play_update_pv(play_frame *frame, saddle_move move) {
    const play_frame *child = frame + 1;
    SADDLE_ASSERT(frame->ply + child->pv_length < PLAY_MAX_PLIES);
    frame->pv[0] = move;
    memcpy(frame->pv + 1, child->pv, (size_t)child->pv_length * sizeof move);
    frame->pv_length = child->pv_length + 1;
}

SADDLE_INLINE bool play_may_repeat(const play_stack *stack, const saddle_rules *rules) {
    return rules->repeats || stack->looks_for_repeats;
}

/* A position that recurs within the search could be repeated for ever, which is a draw. One from
 * the game before the root must have been seen twice. */
SADDLE_INLINE bool play_is_repetition(play_stack *stack, const play_frame *frame) {
    for (int back = 1; back <= int_min(frame->since_chance, frame->ply); back++)
        if (frame[-back].hash == frame->hash)
            return stack->has_seen_repeat = true;
    for (int i = 0; frame->since_chance >= frame->ply && i < stack->past_count; i++)
        if (stack->past[i] == frame->hash)
            return true;
    return false;
}

/* Where positions repeat and scores ignore length, the quickest of equal moves is known only by a
 * shallower search finding it first. A deeper entry must not hide that, or the winner would
 * shuffle. */
SADDLE_INLINE bool play_needs_exact_depth(const play_stack *stack, const saddle_rules *rules) {
    return !rules->chance && !rules_score_distance(rules) &&
           (rules->repeats || stack->has_seen_repeat);
}

SADDLE_INLINE int play_depth_to_store(const play_stack *stack, const saddle_rules *rules,
                                      const play_frame *frame) {
    return frame->heuristic || play_needs_exact_depth(stack, rules)
               ? int_max(0, int_min(frame->depth, PLAY_SOLVED_DEPTH - 1))
               : PLAY_SOLVED_DEPTH;
}

SADDLE_INLINE bool play_depth_suffices(const play_stack *stack, const saddle_rules *rules,
                                       const play_frame *frame, int depth) {
    return play_needs_exact_depth(stack, rules) ? depth == frame->depth : depth >= frame->depth;
}

/* Lists moves into the frame, and returns how many. */
SADDLE_INLINE int play_generate(play_stack *stack, play_frame *frame,
                                int (*list)(const saddle_game *, const void *, saddle_move *)) {
    frame->count = list(stack->game, frame->state, frame->moves);
    frame->next = frame->deferred = frame->pruned = frame->ordered_from = 0;
    frame->scored = false;
    stack->fuel -= frame->count >> 3;
    return frame->count;
}

#endif

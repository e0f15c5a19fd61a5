/* One thread's depth-limited search. Its whole stack is here and none is on the thread's own, so it
 * can be left after any node and taken up again. */
#ifndef SADDLE_SEARCH_PLAY_SEARCH_STACK_H
#define SADDLE_SEARCH_PLAY_SEARCH_STACK_H

#include "eval/evaluation.h"
#include "search/history_heuristic.h"
#include "search/play/history.h"
#include "search/play/techniques.h"
#include "search/play/transposition.h"
#include <string.h>

/* Where scores count plies, a win at ply p from the root scores PLAY_WIN - p, far above every
 * estimate. In any other game a score is a payoff times the thinker's `unit`. */
#define PLAY_MOST_ESTIMATED (INT64_C(1) << 42)
#define PLAY_WIN (3 * PLAY_MOST_ESTIMATED / 2)
#define PLAY_SLOWEST_WIN (PLAY_WIN - 2 * (play_score)SADDLE_MAX_SCORE)
#define PLAY_INFINITY (PLAY_WIN + 1)

enum { PLAY_MAX_PLIES = 1024, PLAY_CLAIMS = 1 << 12 };

typedef struct play_range {
    play_score lower, upper;
} play_range;

/* What a node has put in the next frame. */
typedef enum play_question {
    PLAY_MOVE,    /* a move, with the whole window */
    PLAY_SCOUT,   /* with a null window */
    PLAY_REDUCED, /* and less deeply */
    PLAY_PASS,
    PLAY_OTHERS, /* its own position, without the table's move */
} play_question;

/* What a node does next. */
typedef enum play_step { PLAY_LIST, PLAY_TRY, PLAY_CLOSE, PLAY_ASKED, PLAY_ANSWERED } play_step;

typedef struct play_frame {
    /* These are allocated when the search first gets this deep. */
    void *state;
    saddle_move *moves;
    int *merits;
    saddle_move *line;

    /* The question, as the parent put it. */
    play_score alpha, beta;
    int ply;
    int turn;
    int side; /* whose scores these are: the mover's, or at chance the first player's */
    int depth;
    int since_chance; /* plies since chance moved, or a player passed */
    bool on_line;     /* the best play from here is wanted, as well as the score */

    /* For selective play, the rest of the question, and what is made of the position. */
    bool expects_cut, threatened, improving;
    play_question origin;
    int doubles;           /* double extensions on the way here */
    int after[2];          /* the rows of the last two moves among the follow-ups */
    play_score earlier[2]; /* each side's last estimate on the way here */
    play_score estimate;

    /* The search of the moves. */
    uint64_t hash, address; /* for repetitions, and for the table */
    play_range known;
    play_entry entry;
    table_word *claim; /* on the current move, or NULL */
    int count, next;
    int dropped;      /* so many were passed over, and are no longer in the list */
    int put_off;      /* so many at the end were being searched by another thread */
    int ordered_from; /* the moves before this one go first, and the rest by merit */
    play_question question;
    int extension;  /* for the first move */
    int full_depth; /* of the current move, before any reduction */
    saddle_move killer;
    bool weighed; /* the moves have their merits */

    /* The answer. */
    bool guessed; /* it rests on an estimate, or on the path that led here */
    uint32_t tag; /* of the move for the table */
    int line_length;
    play_score best;
    play_score values[SADDLE_MAX_PLAYERS]; /* each player's score, where the game is no duel */

    int64_t weight, weight_left, total_weight; /* at chance: this outcome's, and the later ones' */
    saddle_int128 sums[SADDLE_MAX_PLAYERS];
} play_frame;

typedef struct saddle_thinker {
    const saddle_game *game;
    const saddle_feature *features;
    play_table *table;
    table_word *claims; /* the moves that threads are searching; NULL when working alone */
    uint64_t salt;      /* keeps apart, in the table, searches that judge differently */
    bool informed;      /* it may use the game's knowledge */
    unsigned techniques;
    play_memory *memory; /* NULL unless the rules are selective */
    play_score margin;
    play_score unit;
    play_score top; /* no score is higher, and no estimate as high */
    /* The positions that the game has had twice before the root, since chance last moved. */
    const uint64_t *past;
    int past_count;
    /* For rules that do not say that positions repeat: whether to look, and whether one has. */
    bool looks_for_repeats, has_seen_repeat;

    int64_t fuel; /* the search pauses when this runs out; a node takes at least 1 */
    uint64_t nodes;
    uint64_t stores;
    play_frame *frame; /* the next to be searched */
    move_history history;
    play_frame frames[PLAY_MAX_PLIES + 1];
} saddle_thinker;

SADDLE_INLINE play_score play_min(play_score a, play_score b) {
    return a < b ? a : b;
}

SADDLE_INLINE play_score play_max(play_score a, play_score b) {
    return a > b ? a : b;
}

SADDLE_INLINE bool play_uses(const saddle_thinker *thinker, const saddle_rules *rules,
                             unsigned technique) {
    return rules_are_selective(rules) && thinker->techniques & technique;
}

SADDLE_INLINE int play_gain(const saddle_thinker *thinker, const saddle_rules *rules,
                            const play_frame *frame, saddle_move move) {
    return rules->gain && rules_are_selective(rules)
               ? rules->gain(thinker->game, frame->state, move)
               : 0;
}

SADDLE_INLINE play_step play_settle(play_frame *frame, play_score score, bool guessed) {
    frame->best = score;
    frame->guessed = guessed;
    return PLAY_ANSWERED;
}

SADDLE_INLINE bool play_is_decisive(play_score score) {
    return score >= PLAY_SLOWEST_WIN || score <= -PLAY_SLOWEST_WIN;
}

/* The score of an estimated payoff, or where scores count plies, of a weighted sum. */
SADDLE_INLINE play_score play_estimate(const saddle_thinker *thinker, const saddle_rules *rules,
                                       const double *sums, int player) {
    double most = (double)(rules_are_timed(rules) ? PLAY_MOST_ESTIMATED : thinker->top - 1);
    double score =
        (double)thinker->unit * (rules_are_timed(rules) ? evaluation_total(rules, sums, player)
                                                        : evaluation_estimate(rules, sums, player));
    return (play_score)(score > -most ? (score < most ? score : most) : -most);
}

SADDLE_INLINE play_score play_payoff(const saddle_thinker *thinker, const saddle_rules *rules,
                                     const play_frame *frame, int player) {
    int payoff = game_payoff(thinker->game, rules, frame->state, player);
    return payoff * (rules_are_timed(rules) ? PLAY_WIN - frame->ply : thinker->unit);
}

/* Hands on what selective play knows of the path. `row` is that of the move. */
SADDLE_INLINE void play_hand_on(play_frame *frame, play_question origin, int row) {
    play_frame *child = frame + 1;
    child->origin = origin;
    child->expects_cut = !frame->expects_cut;
    child->doubles = frame->doubles;
    child->after[0] = row;
    child->after[1] = frame->after[0];
    child->earlier[!frame->side] = frame->earlier[!frame->side];
    child->earlier[frame->side] = frame->threatened ? frame->earlier[frame->side] : frame->estimate;
}

/* Plays a move into the next frame. */
SADDLE_INLINE void play_make(const saddle_thinker *thinker, const saddle_rules *rules,
                             play_frame *frame, saddle_move move) {
    play_frame *child = frame + 1;
    rules->play(thinker->game, frame->state, move, child->state);
    child->turn = game_turn(thinker->game, rules, child->state);
    child->side = int_max(0, child->turn);
    bool by_chance = rules->chance && frame->turn == SADDLE_CHANCE;
    bool to_chance = rules->chance && child->turn == SADDLE_CHANCE;
    child->depth = frame->depth - (by_chance || !to_chance);
    child->since_chance = by_chance ? 0 : frame->since_chance + 1;
    child->on_line = false;
    if (rules_are_selective(rules))
        play_hand_on(frame, PLAY_MOVE, memory_place(frame->side, move));
}

/* Gives the next frame a window, which is in this one's scores. */
SADDLE_INLINE void play_aim(play_frame *frame, play_score alpha, play_score beta) {
    play_frame *child = frame + 1;
    child->alpha = child->side == frame->side ? alpha : -beta;
    child->beta = child->side == frame->side ? beta : -alpha;
}

/* The next frame's answer, in this one's scores. */
SADDLE_INLINE play_score play_answer(const saddle_rules *rules, const play_frame *frame) {
    const play_frame *child = frame + 1;
    if (!rules_are_duel(rules))
        return child->values[frame->side];
    return child->side == frame->side ? child->best : -child->best;
}

SADDLE_INLINE void play_extend_line(play_frame *frame, saddle_move move) {
    const play_frame *child = frame + 1;
    frame->line[0] = move;
    memcpy(frame->line + 1, child->line, (size_t)child->line_length * sizeof move);
    frame->line_length = child->line_length + 1;
}

SADDLE_INLINE bool play_may_repeat(const saddle_thinker *thinker, const saddle_rules *rules) {
    return rules->repeats || thinker->looks_for_repeats;
}

/* Coming back to a position in the search is as good as going round for ever, which is a draw. One
 * from the game before the search must have been seen twice. */
SADDLE_INLINE bool play_repeats(saddle_thinker *thinker, const play_frame *frame) {
    for (int back = 1; back <= int_min(frame->since_chance, frame->ply); back++)
        if (frame[-back].hash == frame->hash)
            return thinker->has_seen_repeat = true;
    for (int i = 0; frame->since_chance >= frame->ply && i < thinker->past_count; i++)
        if (thinker->past[i] == frame->hash)
            return true;
    return false;
}

/* Where play can go round and scores count no plies, the only way to tell the quickest of equal
 * moves is that a shallower search finds it first. A deeper search's score must not hide that. */
SADDLE_INLINE bool play_may_dawdle(const saddle_thinker *thinker, const saddle_rules *rules) {
    return !rules->chance && !rules_are_timed(rules) &&
           (rules->repeats || thinker->has_seen_repeat);
}

SADDLE_INLINE int play_depth_to_store(const saddle_thinker *thinker, const saddle_rules *rules,
                                      const play_frame *frame) {
    return frame->guessed || play_may_dawdle(thinker, rules)
               ? int_max(0, int_min(frame->depth, PLAY_TO_THE_END - 1))
               : PLAY_TO_THE_END;
}

SADDLE_INLINE bool play_depth_serves(const saddle_thinker *thinker, const saddle_rules *rules,
                                     const play_frame *frame, int depth) {
    return play_may_dawdle(thinker, rules) ? depth == frame->depth : depth >= frame->depth;
}

/* Lists moves into the frame, and returns how many. */
SADDLE_INLINE int play_list(saddle_thinker *thinker, play_frame *frame,
                            int (*list)(const saddle_game *, const void *, saddle_move *)) {
    frame->count = list(thinker->game, frame->state, frame->moves);
    frame->next = frame->put_off = frame->dropped = frame->ordered_from = 0;
    frame->weighed = false;
    thinker->fuel -= frame->count >> 3;
    return frame->count;
}

#endif

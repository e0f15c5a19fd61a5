/* Carrying scores across a move, as in negamax, and goals, which are null windows.
 *
 * A score belongs to the player to move, so it changes sign only when the mover changes. A mate
 * score counts its plies from its own position, never from the root: it moves one step towards zero
 * for each ply up the tree, and can go into the transposition table as it is. */
#ifndef SADDLE_GAME_SCORE_H
#define SADDLE_GAME_SCORE_H

#include "base/bits.h"
#include "game/game.h"

/* What a score after a move is worth to the player who made it. */
SADDLE_INLINE int score_before_move(const saddle_rules *rules, int score, bool mover_changes) {
    score = mover_changes ? -score : score;
    return rules->win_draw_loss ? score - int_sign(score) : score;
}

/* The same for bounds. No game is long enough to score 1 or -1 after a move, so a bound of "some
 * win" can be tightened by a step, and is not worn down to "at least a draw". */
SADDLE_INLINE saddle_bounds bounds_before_move(const saddle_rules *rules, saddle_bounds bounds,
                                               bool mover_changes) {
    int lower = score_before_move(rules, bounds.lower + (rules->win_draw_loss && bounds.lower == 1),
                                  mover_changes);
    int upper = score_before_move(
        rules, bounds.upper - (rules->win_draw_loss && bounds.upper == -1), mover_changes);
    return mover_changes ? (saddle_bounds){upper, lower} : (saddle_bounds){lower, upper};
}

/* The inverse of score_before_move. */
SADDLE_INLINE int score_after_move(const saddle_rules *rules, int score, bool mover_changes) {
    score = rules->win_draw_loss ? score + int_sign(score) : score;
    return mover_changes ? -score : score;
}

/* The goal after a move whose answer settles whether the move reaches `goal`. */
SADDLE_INLINE int goal_after_move(const saddle_rules *rules, int goal, bool mover_changes) {
    if (rules->win_draw_loss)
        goal += goal > 0 ? 1 : -1;
    return mover_changes ? 1 - goal : goal;
}

SADDLE_INLINE int score_when_over(const saddle_game *game, const saddle_rules *rules,
                                  const void *state, int player) {
    int payoff = game_payoff(game, rules, state, player);
    return rules->win_draw_loss ? payoff * game->shape.score_limit : payoff;
}

/* What is known of an unfinished game without looking at it. */
SADDLE_INLINE saddle_bounds widest_bounds(const saddle_game *game, const saddle_rules *rules) {
    int limit = game->shape.score_limit - rules->win_draw_loss;
    return (saddle_bounds){-limit, limit};
}

/* Whether the bounds say if the goal is reached. If so, `score` gets the one that says it. */
SADDLE_INLINE bool bounds_settle(saddle_bounds bounds, int goal, int *score) {
    *score = bounds.lower >= goal ? bounds.lower : bounds.upper;
    return bounds.lower >= goal || bounds.upper < goal;
}

#endif

/* A continuous game's payoff function as a black box, and the geometry of its actions. */
#ifndef SADDLE_MATRIX_CONTINUOUS_ORACLE_H
#define SADDLE_MATRIX_CONTINUOUS_ORACLE_H

#include "base/compiler.h"
#include "base/limits/watch.h"
#include "matrix/matrix.h"
#include <float.h>
#include <math.h>
#include <saddle/rules.h>

/* An action for each player. One from a list is its index. */
typedef struct point {
    double at[SADDLE_MAX_PLAYERS];
} point;

typedef struct atom {
    double action, probability;
} atom;

/* A mixed strategy over finitely many actions. */
typedef ARRAY(atom) mixture;

/* What the players do: `mixed` has a mixture for each, or is NULL if they play `pure`. */
typedef struct strategy_profile {
    point pure;
    const mixture *mixed;
} strategy_profile;

/* Actions closer than this share of their scale count as the same. */
#define ACTION_TOLERANCE 1e-6

enum { ORACLE_HINTS = 4 };

typedef struct payoff_oracle {
    const saddle_matrix *matrix;
    int players;
    saddle_watch *watch;
    saddle_status status; /* of the first call that failed */
    saddle_error *error;
    uint64_t calls; /* a long function counts as several */
    bool lenient;   /* the check passes a gradual gain from a move within the tolerance */

    bool met_gap; /* a payoff that is not finite */
    point gap;

    /* Good responses that a quick search missed, so that it tries them from now on. */
    double hints[SADDLE_MAX_PLAYERS][ORACLE_HINTS];
    int hint_counts[SADDLE_MAX_PLAYERS];
} payoff_oracle;

static inline payoff_oracle oracle_of(const saddle_matrix *matrix, saddle_watch *watch,
                                      saddle_error *error) {
    return (payoff_oracle){
        .matrix = matrix, .players = matrix->player_count, .watch = watch, .error = error};
}

/* Once this is false, every payoff is NaN. */
static inline bool oracle_is_live(const payoff_oracle *game) {
    return game->status == SADDLE_OK && !game->watch->stopped;
}

void saddle_oracle_payoffs(payoff_oracle *game, const point *actions, double *payoffs);

/* What the player expects from that action. Where that is undefined it is minus infinity, so that
 * nobody chooses it. */
double saddle_oracle_deviation(payoff_oracle *game, const strategy_profile *play, int player,
                               double action);

/* What the player expects from their own strategy. */
double saddle_oracle_outcome(payoff_oracle *game, const strategy_profile *play, int player);

static inline const matrix_player *oracle_player(const payoff_oracle *game, int player) {
    return game->matrix->players + player;
}

/* The length against which changes to an action are measured. An interval may be far wider than the
 * actions that matter, so it goes by the action's size too. */
static inline double action_scale(const matrix_player *owner, double action) {
    return owner->has_interval ? fmin(owner->to - owner->from, fmax(fabs(action), 1)) : 1;
}

static inline double action_clamped(const matrix_player *owner, double action) {
    return fmin(fmax(action, owner->from), owner->to);
}

/* How far it is from the nearer end. */
static inline double action_room(const matrix_player *owner, double action) {
    return fmin(action - owner->from, owner->to - action);
}

/* Next to an action, on the side of that sign. */
static inline double action_beside(const matrix_player *owner, double action, double side) {
    double step = DBL_EPSILON * fmax(fabs(action), action_scale(owner, action));
    return action_clamped(owner, action + copysign(step, side));
}

/* An end, a short fraction or a short decimal within that distance, or else the action itself. */
double saddle_short_action(const matrix_player *owner, double action, double distance);

/* The same, within that share of the action's scale. */
static inline double action_snapped(const matrix_player *owner, double action, double radius) {
    return saddle_short_action(owner, action, radius * action_scale(owner, action));
}

/* What rounding may do to a payoff of that size. */
static inline double payoff_noise(double payoff) {
    return isfinite(payoff) ? 16 * DBL_EPSILON * fabs(payoff) : 0;
}

point saddle_point_snapped(const payoff_oracle *game, point actions, double radius);
/* Lexicographic, for sorting. */
int saddle_point_compare(const point *a, const point *b);

/* The greatest difference in any action, by its scale; infinite if actions from lists differ. */
double saddle_point_distance(const payoff_oracle *game, const point *a, const point *b);

#endif

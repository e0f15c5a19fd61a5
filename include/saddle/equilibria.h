/* Equilibria of payoff tables, and of trees and rules with hidden information or simultaneous
 * moves. Not part of saddle::core.
 *
 * Every exact equilibrium has been checked against all deviations, in exact arithmetic.
 *
 * A script that gives a player an interval of actions is a continuous game, and its table is only a
 * grid. Its equilibria are sought between the grid's points too, and are checked numerically
 * against best responses over the whole of each interval. They are never exact or complete. */
#ifndef SADDLE_EQUILIBRIA_H
#define SADDLE_EQUILIBRIA_H

#include <saddle/classify.h>
#include <saddle/matrix.h>
#include <saddle/tree.h>

typedef enum saddle_wanted {
    SADDLE_WANTED_AUTOMATIC = 0, /* all, if that takes no more than a second or two of work */
    SADDLE_WANTED_ONE = 1,
    SADDLE_WANTED_ALL = 2, /* every extreme equilibrium */
} saddle_wanted;

/* Best responses, Pareto-optimal cells and iterated dominance, for saddle_equilibria_write. */
typedef enum saddle_survey {
    SADDLE_SURVEY_NONE = 0,
    SADDLE_SURVEY_IF_SMALL = 1, /* with strict dominance */
    SADDLE_SURVEY_STRICT = 2,
    SADDLE_SURVEY_WEAK = 3,
} saddle_survey;

typedef enum saddle_concept {
    /* Nash equilibria. Of a tree's, the subgame-perfect ones come first, and one alone is such. */
    SADDLE_CONCEPT_AUTOMATIC = 0,
    SADDLE_CONCEPT_NASH = 1,
    SADDLE_CONCEPT_SUBGAME_PERFECT = 2,
    /* Each of the rest gives one. */
    SADDLE_CONCEPT_SEQUENTIAL = 3,
    SADDLE_CONCEPT_LOGIT = 4,      /* the limit of the logit path */
    SADDLE_CONCEPT_CORRELATED = 5, /* of a table, with the greatest total payoff */
    SADDLE_CONCEPT_COMMITMENT = 6, /* in a table for two, by the first, and ties go their way */
} saddle_concept;

typedef struct saddle_equilibria_progress {
    const char *stage; /* in a few words */
    size_t found;
    double seconds;
    double gap; /* while regret is being minimised; else 0 */
} saddle_equilibria_progress;

typedef struct saddle_equilibria_options {
    size_t size;
    saddle_wanted wanted;
    saddle_survey survey;
    bool approximate; /* find one equilibrium, in floating point */
    double seconds;   /* a time limit; none by default */
    /* Called on the caller's thread, about every 20 ms. Returning false stops the work. */
    bool (*on_progress)(void *context, const saddle_equilibria_progress *progress);
    void *context;
    /* The most bytes for the game and the work on it; no limit by default. A list that outgrows it
     * is stopped; any other work fails with SADDLE_STOPPED. */
    size_t memory;

    /* The rest is for trees and rules with perfect recall. By default they are solved exactly where
     * that is quick, and otherwise to the gap that saddle_strategy_options has by default. */
    double gap;     /* minimise regret until the players together could gain at most this */
    bool by_regret; /* even with no gap given */
    bool exact;     /* however long it takes */
    int threads;
    /* The path of a strategy, as saddle_equilibria_write gives one in CSV or JSON. It is tested,
     * and stands as the one result, whatever its gap. */
    const char *strategy;
    /* In its place, a tree's behaviour strategies as text: as saddle_equilibria_write gives them,
     * or a mix for each set, with '|' between sets and ';' between players. */
    const char *profile;
    double tolerance; /* the gain that counts as none, in testing either */

    saddle_concept solution_concept; /* for any game */
} saddle_equilibria_options;

typedef struct saddle_equilibria {
    size_t count;
    bool complete; /* they are all the extreme equilibria */
    bool exact;
    bool stopped; /* by a limit or by `on_progress` */
    /* The sum of what the players could gain by deviating, if it is not exact: with a constant sum,
     * the duality gap. */
    double gap;
    /* Every pure equilibrium of the table, each as one strategy for each player. */
    const size_t *pure;
    size_t pure_count;

    /* The rest is for a continuous game, in which `pure` has the nearest points of the grid. */
    bool continuous;
    double tolerance;        /* no deviation was found that gains more */
    double action_tolerance; /* to which the actions of pure equilibria are refined */
    size_t near_count;       /* for saddle_equilibria_near_at */

    /* For two players with a constant sum: the first's value lies between these. Else NAN. */
    double value_bounds[2];
} saddle_equilibria;

typedef struct saddle_equilibrium {
    int player_count;
    const saddle_number *payoffs;
    /* For each player, so many probabilities. In a table there is one for each strategy. In a tree
     * with perfect recall there is one for each action at each of the player's information sets, in
     * the order in which those first appear; in any other, one for each reduced strategy. */
    const saddle_number *const *strategies;
    const size_t *lengths;
    size_t component; /* equilibria that are linked by shared strategies have the same, from 0 */

    /* The rest is for a continuous game, in which `strategies` has the nearest points of the grid,
     * and points of one continuum share a component. For each player, so many actions, each with
     * its probability. An action from a list is its index. NULL in any other game. */
    const double *const *actions, *const *probabilities;
    const size_t *action_counts;
    double regret; /* the most that any player was found to gain by deviating */

    /* With three or more players, some may be exact and others not. `regret` is then set too. */
    bool exact;
    saddle_truth subgame_perfect; /* of a tree */
    /* For each player of a tree, so many probabilities: one for each node of each information set
     * in turn. All are 0 at a set where no belief would make the moves best. NULL if there are
     * none. */
    const saddle_number *const *beliefs;
    const size_t *belief_counts;
    /* In a correlated equilibrium, each cell's probability, with the last player's strategy
     * changing fastest. `strategies` has their margins. Else NULL. */
    const saddle_number *distribution;
} saddle_equilibrium;

/* Work that is stopped still returns SADDLE_OK, with what was found. */
SADDLE_API saddle_status saddle_matrix_equilibria(const saddle_matrix *matrix,
                                                  const saddle_equilibria_options *options,
                                                  saddle_equilibria **equilibria,
                                                  saddle_error *error);
/* With perfect recall, one equilibrium comes from the sequence form, or for three or more players
 * the logit path. More come from the reduced table: if all are wanted, or by default if a small one
 * has a general sum or more players. Past those methods' limits, regret is minimised, which with a
 * general sum or more players may leave any gap. Without perfect recall, a lone player gets the
 * best behaviour strategy, and several get mixes of their reduced strategies. */
SADDLE_API saddle_status saddle_tree_equilibria(const saddle_tree *tree,
                                                const saddle_equilibria_options *options,
                                                saddle_equilibria **equilibria,
                                                saddle_error *error);
/* The same for rules with hidden information or simultaneous moves, which never go through a table.
 * With hidden information, the position must be the start. `memory` is 1 GiB by default, and if a
 * limit is met before the rules are unrolled, it returns SADDLE_STOPPED. */
SADDLE_API saddle_status saddle_game_equilibria(const saddle_position *position,
                                                const saddle_equilibria_options *options,
                                                saddle_equilibria **equilibria,
                                                saddle_error *error);
SADDLE_API void saddle_equilibria_free(saddle_equilibria *equilibria);

/* It lasts until the next call on the same `equilibria`. NULL past the last one, or if there is no
 * memory. */
SADDLE_API const saddle_equilibrium *saddle_equilibria_at(saddle_equilibria *equilibria,
                                                          size_t index);

/* The same for profiles of a continuous game that only come near to being equilibria: those beside
 * a jump in the payoffs, or the best that was found in a game that has shown none. */
SADDLE_API const saddle_equilibrium *saddle_equilibria_near_at(saddle_equilibria *equilibria,
                                                               size_t index);

/* Writes them as TEXT or JSON. In text, long lists are cut short unless all were wanted. With
 * perfect recall, CSV is a table of the first one's behaviour, and SVG draws how the gap fell,
 * or the logit path. */
SADDLE_API saddle_status saddle_equilibria_write(const saddle_equilibria *equilibria,
                                                 saddle_format format, FILE *out,
                                                 saddle_error *error);

/* Makes the tree's reduced table. A strategy names an action at each information set that the
 * player's own earlier actions leave possible. */
SADDLE_API saddle_status saddle_tree_to_matrix(const saddle_tree *tree, saddle_matrix **matrix,
                                               saddle_error *error);

typedef struct saddle_reduce_options {
    size_t size;
    size_t memory; /* the most bytes for the tree and its table; no limit by default */
} saddle_reduce_options;

/* The same within a limit, past which it returns SADDLE_STOPPED. */
SADDLE_API saddle_status saddle_tree_reduce(const saddle_tree *tree,
                                            const saddle_reduce_options *options,
                                            saddle_matrix **matrix, saddle_error *error);

#endif

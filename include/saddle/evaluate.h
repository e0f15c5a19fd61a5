/* A game's features, their weights, and a position's evaluation. */
#ifndef SADDLE_EVALUATE_H
#define SADDLE_EVALUATE_H

#include <saddle/game.h>

SADDLE_API size_t saddle_game_feature_count(const saddle_game *game);
/* NULL past the last one. */
SADDLE_API const char *saddle_game_feature_name(const saddle_game *game, size_t feature);

/* A weight for each feature of one game, to be used in place of its own. They never change, so
 * threads may share them. They must outlive what uses them, and the game must outlive them. */
typedef struct saddle_weights saddle_weights;

/* Copies one value for each feature; NULL gives zeros. saddle_weights_open takes them from a file.
 */
SADDLE_API saddle_status saddle_weights_new(const saddle_game *game, const double *values,
                                            saddle_weights **weights, saddle_error *error);
/* Some built-in games come with a network, by which they play unless they are given other weights
 * or a depth. These two give a game's own weighted features, and its own network. */
SADDLE_API bool saddle_game_has_network(const saddle_game *game);
SADDLE_API saddle_status saddle_weights_of_features(const saddle_game *game,
                                                    saddle_weights **weights, saddle_error *error);
SADDLE_API saddle_status saddle_weights_of_network(const saddle_game *game,
                                                   saddle_weights **weights, saddle_error *error);
/* Takes the bytes of a file that `saddle learn network` wrote for this game. */
SADDLE_API saddle_status saddle_weights_read_network(const saddle_game *game, const void *bytes,
                                                     size_t length, saddle_weights **weights,
                                                     saddle_error *error);
SADDLE_API void saddle_weights_free(saddle_weights *weights);
/* saddle_learn_network makes weights that are a network. Their features then weigh nothing. */
SADDLE_API bool saddle_weights_are_network(const saddle_weights *weights);
SADDLE_API double saddle_weights_value(const saddle_weights *weights, size_t feature);

/* What a network sees of a position: a byte for each square or count. It writes up to `size` of
 * them, and returns how many there are. */
SADDLE_API size_t saddle_position_cells(const saddle_position *position, unsigned char *cells,
                                        size_t size);

typedef struct saddle_term {
    const char *name;
    double weight;
    const double *amounts; /* how much of the feature each player has */
} saddle_term;

/* A run of features whose names begin with the same words and ": ". */
typedef struct saddle_group {
    const char *name;
    const double *sums; /* one for each player */
} saddle_group;

/* A cell that a network sees, such as a square of the board. */
typedef struct saddle_cell_worth {
    const char *name, *content;
    /* For each player: how much less the sum would be if this cell alone held its usual content. In
     * a zero-sum game, that is the player's sum less the opponent's. */
    const double *worths;
    bool is_usual;
} saddle_cell_worth;

/* Each list of numbers has one for each player. */
typedef struct saddle_assessment {
    /* None in a finished game, or in a game that has no features. */
    const saddle_term *const *terms;
    size_t term_count;
    const double *sums;      /* of the weights times the amounts */
    const double *estimates; /* of the payoffs; in a finished game, the payoffs themselves */
    /* None unless every feature has a group. */
    const saddle_group *const *groups;
    size_t group_count;
    /* With a network there are these in place of terms and groups, unless the game is finished. */
    const saddle_cell_worth *const *cells;
    size_t cell_count;
    bool by_network;
} saddle_assessment;

/* With `weights` NULL, it uses the game's own features. */
SADDLE_API saddle_status saddle_evaluate(const saddle_position *position,
                                         const saddle_weights *weights,
                                         saddle_assessment **assessment, saddle_error *error);
SADDLE_API void saddle_assessment_free(saddle_assessment *assessment);

#endif

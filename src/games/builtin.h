/* What built-in games share: a description, parameters, and learned weights. */
#ifndef SADDLE_GAMES_BUILTIN_H
#define SADDLE_GAMES_BUILTIN_H

#include "base/error.h"
#include "game/game.h"

enum { BUILTIN_MAX_NUMBERS = 64, BUILTIN_MAX_WORDS = 4 };

/* What follows the colon in a game's name. */
typedef struct builtin_parameters {
    int numbers[BUILTIN_MAX_NUMBERS];
    int count;
    int word; /* an index into the game's `words`; 0 if none was given */
} builtin_parameters;

typedef struct builtin_game {
    saddle_builtin about;
    /* The numbers to use when none are given, and unless `any_count`, how many there must be. */
    int defaults[3];
    int default_count;
    bool any_count;
    /* The variants of the rules, the default first. A third may spell the second another way. */
    const char *words[BUILTIN_MAX_WORDS];
    saddle_status (*open)(const builtin_parameters *parameters, saddle_game **game,
                          saddle_error *error);
} builtin_game;

extern const builtin_game saddle_builtin_nim, saddle_builtin_tictactoe, saddle_builtin_mnk,
    saddle_builtin_connect4, saddle_builtin_kalah, saddle_builtin_othello, saddle_builtin_pig,
    saddle_builtin_chess;

/* Each takes a name with its parameters, such as "nim:3,4". */
bool saddle_builtin_is_named(const builtin_game *builtin, const char *typed);
saddle_status saddle_builtin_read_parameters(const builtin_game *builtin, const char *name,
                                             builtin_parameters *parameters, saddle_error *error);

/* Returns `status`. If it is a failure, adds the game's name and usage to its cause. */
saddle_status saddle_builtin_report(const builtin_game *builtin, saddle_status status,
                                    const saddle_error *cause, saddle_error *error);

/* The files in weights/, each as a list that ends with a NULL name. */
extern const saddle_feature saddle_learned_chess[], saddle_learned_connect4[],
    saddle_learned_kalah[], saddle_learned_mnk4[], saddle_learned_mnk5[], saddle_learned_nim[],
    saddle_learned_othello[], saddle_learned_pig[];

/* Gives a game its evaluation, in `features`: these names, with the weights that were learned. */
void saddle_builtin_weigh(saddle_game *game, saddle_feature *features, const char *const *names,
                          int count, const saddle_feature *learned);

/* The file of that name in networks/. */
const struct embedded_file *saddle_builtin_network(const char *name);

/* For writing a game's name into it. */
static inline saddle_text builtin_name(saddle_game *game) {
    return (saddle_text){.buffer = game->name, .size = sizeof game->name};
}

#endif

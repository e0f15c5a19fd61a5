#include "games/catalogue.h"

#include <string.h>

static const builtin_game *const catalogue[] = {
    &saddle_builtin_nim,   &saddle_builtin_tictactoe, &saddle_builtin_mnk, &saddle_builtin_connect4,
    &saddle_builtin_kalah, &saddle_builtin_othello,   &saddle_builtin_pig, &saddle_builtin_chess,
};

const saddle_builtin *saddle_builtin_at(size_t index) {
    return index < SADDLE_LENGTH(catalogue) ? &catalogue[index]->about : NULL;
}

const builtin_game *saddle_builtin_find(const char *name) {
    for (size_t i = 0; i < SADDLE_LENGTH(catalogue); i++)
        if (saddle_builtin_is_named(catalogue[i], name))
            return catalogue[i];
    return NULL;
}

saddle_status saddle_game_new_builtin(const char *name, saddle_game **game, saddle_error *error) {
    *game = NULL;
    const builtin_game *builtin = saddle_builtin_find(name);
    if (builtin) {
        builtin_parameters parameters;
        saddle_error cause;
        saddle_status status = saddle_builtin_read_parameters(builtin, name, &parameters, &cause);
        if (status == SADDLE_OK)
            status = builtin->open(&parameters, game, &cause);
        return saddle_builtin_report(builtin, status, &cause, error);
    }
    saddle_error_set(error, "unknown game '%.*s'; the games are",
                     saddle_quotable(name, strcspn(name, ":")), name);
    for (size_t i = 0; i < SADDLE_LENGTH(catalogue); i++)
        saddle_error_append(error, "%s %s", i ? "," : "", catalogue[i]->about.name);
    return SADDLE_BAD_INPUT;
}

/* A position's legal moves for the public API: at random, by name, and with their odds. */
#include "base/error.h"
#include "game/notation/name_list.h"
#include "game/position.h"

/* The caller frees `moves` either way. */
static saddle_status list_moves(const saddle_position *position, saddle_move **moves, int *count,
                                saddle_error *error) {
    const saddle_game *game = position->game;
    *moves = malloc((size_t)game->shape.max_moves * sizeof **moves);
    if (!*moves)
        return SADDLE_OUT_OF_MEMORY(error);
    *count = saddle_position_is_over(position)
                 ? 0
                 : game_check_count(game, game->rules->moves(game, position->state, *moves));
    return saddle_game_status(game, error);
}

saddle_status saddle_position_play_random(saddle_position *position, uint64_t *seed, char *name,
                                          saddle_error *error) {
    const saddle_game *game = position->game;
    saddle_move *moves = NULL;
    int count = 0;
    saddle_status status = list_moves(position, &moves, &count, error);
    if (status == SADDLE_OK && count == 0)
        status = SADDLE_REFUSE(error, "the game is already over");
    if (status == SADDLE_OK) {
        saddle_move move =
            moves[game_draw_move(game, game->rules, position->state,
                                 saddle_position_player(position), moves, count, seed)];
        if (name)
            saddle_name_move(game, position->state, move, name);
        status = saddle_position_advance(position, move, error);
    }
    free(moves);
    return status;
}

typedef struct named_moves {
    union {
        saddle_moves moves;
        saddle_odds odds;
    } public;
    name_list names;
    int weights[]; /* for odds */
} named_moves;

static saddle_status weigh_outcomes(const saddle_position *position, const saddle_move *outcomes,
                                    int count, named_moves *named, saddle_error *error) {
    const saddle_game *game = position->game;
    int total = 0;
    for (int i = 0; i < count; i++) {
        named->weights[i] = game_weight(game, game->rules, position->state, outcomes[i]);
        if (named->weights[i] < 1 || __builtin_add_overflow(total, named->weights[i], &total))
            return SADDLE_REFUSE(error,
                                 "%s gives an outcome a weight below 1, or weights that sum "
                                 "to 2^31 or more",
                                 game->name);
    }
    named->public.odds =
        (saddle_odds){(size_t)count, named->names.list.items, named->weights, total};
    return SADDLE_OK;
}

static saddle_status name_moves(const saddle_position *position, bool with_odds,
                                named_moves **named, saddle_error *error) {
    saddle_move *legal = NULL;
    int count = 0;
    saddle_status status = list_moves(position, &legal, &count, error);
    named_moves *made = calloc(1, sizeof *made + (with_odds ? (size_t)count : 0) * sizeof(int));
    if (!made)
        status = SADDLE_OUT_OF_MEMORY(error);
    for (int i = 0; i < count && status == SADDLE_OK; i++)
        if (!saddle_name_list_add(&made->names, position->game, position->state, legal[i]))
            status = SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK && with_odds)
        status = weigh_outcomes(position, legal, count, made, error);
    else if (status == SADDLE_OK)
        made->public.moves = (saddle_moves){(size_t)count, made->names.list.items};
    free(legal);
    if (status == SADDLE_OK)
        status = saddle_game_status(position->game, error);
    if (status != SADDLE_OK)
        saddle_moves_free((saddle_moves *)made);
    *named = status == SADDLE_OK ? made : NULL;
    return status;
}

saddle_status saddle_position_moves(const saddle_position *position, saddle_moves **moves,
                                    saddle_error *error) {
    named_moves *named = NULL;
    saddle_status status = name_moves(position, false, &named, error);
    *moves = (saddle_moves *)named;
    return status;
}

void saddle_moves_free(saddle_moves *moves) {
    if (moves)
        saddle_name_list_clear(&((named_moves *)moves)->names);
    free(moves);
}

saddle_status saddle_position_odds(const saddle_position *position, saddle_odds **odds,
                                   saddle_error *error) {
    named_moves *named = NULL;
    saddle_status status =
        saddle_position_player(position) == SADDLE_CHANCE
            ? name_moves(position, true, &named, error)
            : SADDLE_REFUSE(error, "it is not chance's turn, so there are no odds");
    *odds = (saddle_odds *)named;
    return status;
}

void saddle_odds_free(saddle_odds *odds) {
    saddle_moves_free((saddle_moves *)odds);
}

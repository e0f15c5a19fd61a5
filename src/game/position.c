#include "game/position.h"

#include "base/error.h"
#include "game/notation/name_list.h"
#include "game/notation/reading.h"
#include <string.h>

static size_t position_size(const saddle_game *game) {
    return sizeof(saddle_position) + 3 * saddle_state_stride(game);
}

static int turn_in(const saddle_position *position) {
    return position->game->rules->turn(position->game, position->state);
}

static saddle_status vet_turn(const saddle_game *game, int turn, saddle_error *error) {
    if (turn < SADDLE_CHANCE || turn >= rules_players(game->rules))
        return SADDLE_REFUSE(error, "%s gives the turn to player %d, but its players are 0 to %d",
                             game->name, turn, rules_players(game->rules) - 1);
    return saddle_game_status(game, error);
}

static saddle_status make_position(const saddle_game *game, saddle_position **position,
                                   saddle_error *error) {
    *position = calloc(1, position_size(game));
    if (!*position)
        return SADDLE_OUT_OF_MEMORY(error);
    (*position)->game = game;
    return SADDLE_OK;
}

/* Keeps a position that was made, unless that or its game has failed. */
static saddle_status keep_if_sound(saddle_status status, saddle_position **position,
                                   saddle_error *error) {
    if (status == SADDLE_OK)
        status = vet_turn((*position)->game, turn_in(*position), error);
    if (status != SADDLE_OK) {
        saddle_position_free(*position);
        *position = NULL;
    }
    return status;
}

saddle_status saddle_position_read(const saddle_game *game, position_text *source,
                                   saddle_position **position, saddle_error *error) {
    saddle_status status = make_position(game, position, error);
    if (status == SADDLE_OK)
        status = saddle_reading_set_up(*position, source, error);
    return keep_if_sound(status, position, error);
}

saddle_status saddle_position_new(const saddle_game *game, const char *text, size_t *length,
                                  saddle_position **position, saddle_error *error) {
    position_text source = {.text = text ? text : "", .whole = !length};
    saddle_status status = saddle_position_read(game, &source, position, error);
    if (length)
        *length = source.length;
    return status;
}

saddle_status saddle_position_from_state(const saddle_game *game, const void *state,
                                         saddle_position **position, saddle_error *error) {
    saddle_status status = make_position(game, position, error);
    if (status == SADDLE_OK) {
        memcpy((*position)->state, state, game->shape.state_size);
        (*position)->player = int_max(0, turn_in(*position));
    }
    return keep_if_sound(status, position, error);
}

saddle_status saddle_position_copy(const saddle_position *position, saddle_position **copy,
                                   saddle_error *error) {
    saddle_status status = saddle_position_from_state(position->game, position->state, copy, error);
    if (status != SADDLE_OK)
        return status;
    (*copy)->player = position->player;
    (*copy)->from_start = position->from_start;
    (*copy)->past_chance = position->past_chance;
    (*copy)->repetitions = position->repetitions;
    memcpy((*copy)->state, position->state, position_size(position->game) - sizeof *position);
    for (size_t i = 0; i < position->past.count && status == SADDLE_OK; i++)
        if (!array_push((*copy)->past, position->past.items[i]))
            status = SADDLE_OUT_OF_MEMORY(error);
    return keep_if_sound(status, copy, error);
}

void saddle_position_free(saddle_position *position) {
    if (position)
        free(position->past.items);
    free(position);
}

/* A script may repeat without saying so, and beside its moves a search of the past costs little. */
static bool may_repeat(const saddle_game *game) {
    return game->rules->repeats || game->slow;
}

static bool remember(saddle_position *position, saddle_move move, const void *next) {
    const saddle_game *game = position->game;
    if (position->past.count == 0)
        memcpy(position->state + 2 * saddle_state_stride(game), position->state,
               game->shape.state_size);
    if (!array_push(position->past,
                    (position_step){game_hash(game, game->rules, position->state), move}))
        return false;
    if (!may_repeat(game) || (game->rules->chance && turn_in(position) == SADDLE_CHANCE))
        position->past_chance = position->past.count;
    uint64_t hash = game_hash(game, game->rules, next);
    position->repetitions = 0;
    for (size_t i = position->past_chance; i < position->past.count; i++)
        position->repetitions += position->past.items[i].hash == hash;
    return true;
}

size_t saddle_position_seen_twice(const saddle_position *position, uint64_t *hashes) {
    const saddle_game *game = position->game;
    size_t count = 0;
    for (size_t i = 1; game->claims_draws && i <= position->past.count; i++) {
        uint64_t hash = i < position->past.count ? position->past.items[i].hash
                                                 : game_hash(game, game->rules, position->state);
        size_t before = 0;
        for (size_t k = 0; k < i && before < 2; k++)
            before += position->past.items[k].hash == hash;
        if (before == 1 && hashes)
            hashes[count] = hash;
        count += before == 1;
    }
    return count;
}

saddle_status saddle_position_advance(saddle_position *position, saddle_move move,
                                      saddle_error *error) {
    const saddle_game *game = position->game;
    const saddle_rules *rules = game->rules;
    void *next = position->state + saddle_state_stride(game);
    rules->play(game, position->state, move, next);
    int turn = rules->turn(game, next);
    if (vet_turn(game, turn, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    if ((may_repeat(game) || !rules->key) && !remember(position, move, next))
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(position->state, next, game->shape.state_size);
    if (turn != SADDLE_CHANCE)
        position->player = turn >= 0 ? turn : (position->player + 1) % rules_players(rules);
    return SADDLE_OK;
}

saddle_status saddle_position_play(saddle_position *position, const char *moves,
                                   saddle_error *error) {
    size_t size = position_size(position->game);
    saddle_position *trial = malloc(size);
    if (!trial)
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(trial, position, size);
    saddle_status status = saddle_reading_play_on(trial, moves, error);
    if (status == SADDLE_OK)
        memcpy(position, trial, size);
    /* The two shared their past, which only grew, but may have moved. */
    position->past.items = trial->past.items;
    position->past.capacity = trial->past.capacity;
    free(trial);
    return status;
}

/* The caller frees `moves` either way. */
static saddle_status list_moves(const saddle_position *position, saddle_move **moves, int *count,
                                saddle_error *error) {
    const saddle_game *game = position->game;
    *moves = malloc((size_t)game->shape.max_moves * sizeof **moves);
    if (!*moves)
        return SADDLE_OUT_OF_MEMORY(error);
    *count = saddle_position_is_over(position)
                 ? 0
                 : game_vet_count(game, game->rules->moves(game, position->state, *moves));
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
        saddle_move move = moves[game_draw_move(game, game->rules, position->state,
                                                turn_in(position), moves, count, seed)];
        if (name)
            saddle_name_move(game, position->state, move, name);
        status = saddle_position_advance(position, move, error);
    }
    free(moves);
    return status;
}

typedef struct listed_moves {
    saddle_moves public;
    name_list names;
} listed_moves;

saddle_status saddle_position_moves(const saddle_position *position, saddle_moves **moves,
                                    saddle_error *error) {
    *moves = NULL;
    listed_moves *listed = calloc(1, sizeof *listed);
    if (!listed)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_move *legal = NULL;
    int count = 0;
    saddle_status status = list_moves(position, &legal, &count, error);
    for (int i = 0; i < count && status == SADDLE_OK; i++)
        if (!saddle_name_list_add(&listed->names, position->game, position->state, legal[i]))
            status = SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = saddle_game_status(position->game, error);
    free(legal);
    listed->public = (saddle_moves){listed->names.list.count, listed->names.list.items};
    if (status == SADDLE_OK)
        *moves = &listed->public;
    else
        saddle_moves_free(&listed->public);
    return status;
}

void saddle_moves_free(saddle_moves *moves) {
    if (moves)
        saddle_name_list_clear(&((listed_moves *)moves)->names);
    free(moves);
}

bool saddle_position_is_over(const saddle_position *position) {
    return turn_in(position) == SADDLE_GAME_OVER ||
           (position->game->claims_draws && position_is_threefold(position));
}

const char *saddle_position_ending(const saddle_position *position) {
    const saddle_game *game = position->game;
    if (!game->notation->ending || !saddle_position_is_over(position))
        return NULL;
    return turn_in(position) == SADDLE_GAME_OVER ? game->notation->ending(game, position->state)
                                                 : "threefold repetition";
}

int saddle_position_payoff(const saddle_position *position, int player) {
    const saddle_game *game = position->game;
    return saddle_position_is_over(position) && player >= 0 && player < rules_players(game->rules)
               ? game->rules->payoff(game, position->state, player)
               : 0;
}

int saddle_position_player(const saddle_position *position) {
    return turn_in(position) == SADDLE_CHANCE ? SADDLE_CHANCE : position->player;
}

const void *saddle_position_state(const saddle_position *position) {
    return position->state;
}

size_t saddle_position_draw(const saddle_position *position, char *buffer, size_t size) {
    saddle_text drawing = {.size = size};
    drawing.buffer = buffer;
    if (size > 0)
        *buffer = '\0';
    position->game->notation->draw(position->game, position->state, &drawing);
    return drawing.length;
}

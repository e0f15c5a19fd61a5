#include "game/position.h"

#include "base/error.h"
#include "game/cells.h"
#include "game/information/joint_rules.h"
#include "game/information/view.h"
#include "text/setting.h"
#include <saddle/evaluate.h>
#include <string.h>

static int turn_in(const saddle_position *position) {
    return position->game->rules->turn(position->game, position->state);
}

static saddle_status check_turn(const saddle_game *game, int turn, saddle_error *error) {
    if (turn < SADDLE_CHANCE || turn >= rules_players(game->rules))
        return SADDLE_REFUSE(error, "%s gives the turn to player %d, but its players are 0 to %d",
                             game->name, turn, rules_players(game->rules) - 1);
    return saddle_game_status(game, error);
}

saddle_position *saddle_position_allocate(const saddle_game *game) {
    saddle_position *position = calloc(1, position_size(game));
    if (position)
        position->game = game;
    return position;
}

saddle_status saddle_position_finish(saddle_status status, saddle_position **position,
                                     saddle_error *error) {
    if (status == SADDLE_OK)
        status = check_turn((*position)->game, turn_in(*position), error);
    if (status != SADDLE_OK) {
        saddle_position_free(*position);
        *position = NULL;
    }
    return status;
}

saddle_status saddle_position_from_state(const saddle_game *game, const void *state,
                                         saddle_position **position, saddle_error *error) {
    *position = saddle_position_allocate(game);
    if (!*position)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_joint_rules_adopt(game, state, (*position)->state);
    (*position)->player = int_max(0, turn_in(*position));
    return saddle_position_finish(SADDLE_OK, position, error);
}

saddle_status saddle_position_copy(const saddle_position *position, saddle_position **copy,
                                   saddle_error *error) {
    saddle_status status = saddle_position_from_state(position->game, position->state, copy, error);
    if (status != SADDLE_OK)
        return status;
    memcpy(*copy, position, position_size(position->game));
    memset(&(*copy)->past, 0, sizeof position->past);
    for (size_t i = 0; i < position->past.count && status == SADDLE_OK; i++)
        if (!array_push((*copy)->past, position->past.items[i]))
            status = SADDLE_OUT_OF_MEMORY(error);
    return saddle_position_finish(status, copy, error);
}

void saddle_position_free(saddle_position *position) {
    if (position)
        free(position->past.items);
    free(position);
}

/* A script may repeat without saying so, and its moves cost far more than looking for that. */
static bool may_repeat(const saddle_game *game) {
    return game->rules->repeats || game->slow;
}

static bool record_move(saddle_position *position, saddle_move move, const void *next) {
    const saddle_game *game = position->game;
    if (position->past.count == 0)
        memcpy(position->state + 2 * saddle_state_stride(game), position->state,
               game->shape.state_size);
    if (!array_push(position->past,
                    (position_step){game_hash(game, game->rules, position->state), move}))
        return false;
    /* Mixed play may come back to a position, and still end. */
    if (!may_repeat(game) || !game_has_perfect_information(game) ||
        (game->rules->chance && turn_in(position) == SADDLE_CHANCE))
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
    for (size_t i = 1; game->rules->threefold_repetition && i <= position->past.count; i++) {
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
    if (check_turn(game, turn, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    if ((may_repeat(game) || !rules->key || !game_has_perfect_information(game)) &&
        !record_move(position, move, next))
        return SADDLE_OUT_OF_MEMORY(error);
    memcpy(position->state, next, game->shape.state_size);
    if (turn != SADDLE_CHANCE)
        position->player = turn >= 0 ? turn : (position->player + 1) % rules_players(rules);
    return SADDLE_OK;
}

saddle_status saddle_require_subgame(const saddle_position *position, saddle_error *error) {
    const saddle_game *game = position->game;
    if (game->rules->view && (!position->from_start || position->past.count > 0))
        return SADDLE_REFUSE(
            error,
            "in %s, what follows a position depends on what each player believes "
            "there, so it is taken only from the start; %s gives the strategy at a position",
            game->name, COMMAND("best"));
    if (game_is_mid_turn(game, position->state, turn_in(position)))
        return SADDLE_REFUSE(error,
                             "the position is in the middle of a simultaneous turn; give a move "
                             "for each of its players, or for none");
    return SADDLE_OK;
}

bool saddle_position_is_over(const saddle_position *position) {
    return turn_in(position) == SADDLE_GAME_OVER || position_is_drawn_by_repetition(position);
}

const char *saddle_position_ending(const saddle_position *position) {
    const saddle_game *game = position->game;
    if (turn_in(position) != SADDLE_GAME_OVER)
        return position_is_drawn_by_repetition(position) ? "threefold repetition" : NULL;
    return game->rules->ending ? game->rules->ending(game, position->state) : NULL;
}

int saddle_position_payoff(const saddle_position *position, int player) {
    const saddle_game *game = position->game;
    return turn_in(position) == SADDLE_GAME_OVER && player >= 0 &&
                   player < rules_players(game->rules)
               ? game->rules->payoff(game, position->state, player)
               : 0;
}

int saddle_position_player(const saddle_position *position) {
    return turn_in(position) == SADDLE_CHANCE ? SADDLE_CHANCE : position->player;
}

unsigned saddle_position_movers(const saddle_position *position) {
    return saddle_position_is_over(position)
               ? 0
               : game_movers(position->game, position->state, turn_in(position));
}

const void *saddle_position_state(const saddle_position *position) {
    return position->state;
}

size_t saddle_position_cells(const saddle_position *position, unsigned char *cells, size_t size) {
    unsigned char room[MOST_CELLS];
    size_t count = (size_t)game_cell_count(position->game);
    if (size > 0)
        memcpy(cells, game_read_cells(position->game, position->state, room),
               count < size ? count : size);
    return count;
}

static size_t print(void (*printer)(const saddle_game *, const void *, saddle_text *),
                    const saddle_position *position, char *buffer, size_t size) {
    saddle_text text = {.size = size};
    text.buffer = buffer;
    if (size > 0)
        *buffer = '\0';
    if (printer)
        printer(position->game, position->state, &text);
    return text.length;
}

size_t saddle_position_draw(const saddle_position *position, char *buffer, size_t size) {
    return print(position->game->notation->draw, position, buffer, size);
}

size_t saddle_position_view(const saddle_position *position, int player, char *buffer,
                            size_t size) {
    saddle_text text = {buffer, size, print(NULL, position, buffer, size)};
    if (player >= 0 && player < rules_players(position->game->rules))
        saddle_draw_view(position->game, position->state, player, &text);
    return text.length;
}

size_t saddle_position_write(const saddle_position *position, char *buffer, size_t size) {
    return print(position->game->notation->write_board, position, buffer, size);
}

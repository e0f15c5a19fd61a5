#include "search/sampling/record.h"

uint64_t saddle_hash_view(const saddle_game *game, const void *state, int player,
                          sight_room *room) {
    if (!game->rules->view && rules_have_hash(game->rules))
        return game_hash(game, game->rules, state) + (uint64_t)player;
    sight seen = saddle_sight_of_view(game, state, player, room);
    return random_hash_bytes(seen.bytes, seen.bytes ? seen.length : 0);
}

/* Plays the position's moves again, and shows each state to `visit`, with any move from it. */
static bool replay(const saddle_position *position,
                   bool (*visit)(void *context, const void *state, const saddle_move *move),
                   void *context) {
    const saddle_game *game = position->game;
    size_t stride = saddle_state_stride(game);
    unsigned char *states = malloc(2 * stride);
    const void *state = position_origin(position);
    bool has_room = states != NULL;
    for (size_t ply = 0; has_room && ply < position->past.count; ply++) {
        const saddle_move *move = &position->past.items[ply].move;
        has_room = visit(context, state, move);
        game->rules->play(game, state, *move, states + ply % 2 * stride);
        state = states + ply % 2 * stride;
    }
    has_room = has_room && visit(context, state, NULL);
    free(states);
    return has_room;
}

typedef struct turn_search {
    const saddle_game *game;
    void *start;
} turn_search;

static bool note_turn(void *context, const void *state, const saddle_move *move) {
    const turn_search *search = context;
    const saddle_game *game = search->game;
    (void)move;
    if (!game_is_mid_turn(game, state, game->rules->turn(game, state)))
        memcpy(search->start, state, game->shape.state_size);
    return true;
}

bool saddle_position_turn_start(const saddle_position *position, void *turn_start) {
    const saddle_game *game = position->game;
    memcpy(turn_start, position->state, game->shape.state_size);
    return !game_is_mid_turn(game, position->state, position->player) ||
           replay(position, note_turn, &(turn_search){game, turn_start});
}

typedef struct recording {
    player_record *record;
    sight_room *room;
    uint64_t view;
} recording;

static bool note_events(void *context, const void *state, const saddle_move *move) {
    recording *making = context;
    player_record *record = making->record;
    const saddle_game *game = record->game;
    int turn = game->rules->turn(game, state);
    if (!array_reserve(record->events, 2))
        return false;
    if (!game_is_mid_turn(game, state, turn)) {
        uint64_t view = saddle_hash_view(game, state, record->player, making->room);
        if (record->events.count == 0 || view != making->view)
            record->events.items[record->events.count++] = (remembered_event){.view = view};
        making->view = view;
    }
    if (move && turn == record->player) {
        record->events.items[record->events.count++] = (remembered_event){.is_move = true};
        saddle_name_move(game, state, *move, array_last(record->events).move);
    }
    return true;
}

bool saddle_record_make(player_record *record, const saddle_position *position, sight_room *room) {
    const saddle_game *game = position->game;
    *record =
        (player_record){game, position->player, .origin = calloc(1, saddle_state_stride(game))};
    if (!record->origin)
        return false;
    if (!game->rules->view)
        return saddle_position_turn_start(position, record->origin);
    game->rules->start(game, record->origin);
    return replay(position, note_events, &(recording){record, room, 0});
}

void saddle_record_release(player_record *record) {
    free(record->origin);
    free(record->events.items);
    *record = (player_record){0};
}

/* What players see, and who moves at once. */
#ifndef SADDLE_GAME_INFORMATION_VIEW_H
#define SADDLE_GAME_INFORMATION_VIEW_H

#include "base/dictionary.h"
#include "game/game.h"

static inline bool game_has_perfect_information(const saddle_game *game) {
    return !game->rules->view && !game->simultaneous;
}

/* Refuses any other game, for work that goes by the whole state. `work` begins a sentence. */
saddle_status saddle_require_open_game(const saddle_game *game, const char *work,
                                       saddle_error *error);

/* A bit for each player who moves in this turn. */
static inline unsigned game_movers(const saddle_game *game, const void *state, int turn) {
    unsigned together = turn >= 0 && game->movers ? game->movers(game, state) : 0;
    return together || turn < 0 ? together : 1U << turn;
}

/* Whether some have chosen, unseen, and others have yet to. */
static inline bool game_is_mid_turn(const saddle_game *game, const void *state, int turn) {
    return turn > 0 && game_movers(game, state, turn) & ((1U << turn) - 1);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `player` is declared
#define FOR_MOVERS(player, movers)                                                                 \
    for (int player = 0; (movers) >> player; player++)                                             \
        if ((movers) >> player & 1)
// NOLINTEND(bugprone-macro-parentheses)

/* Bytes that tell one view or position from every other. */
typedef struct sight {
    const void *bytes;
    size_t length;
} sight;

/* What those are written in. They last until it is next used. */
typedef struct sight_room {
    dictionary long_keys;
    /* With some to spare, for the player and for the choices of a simultaneous turn. */
    uint64_t words[16 + SADDLE_MAX_VIEW_SIZE / sizeof(uint64_t)];
} sight_room;

/* Both give no bytes if there is no memory. No two players have the same view. */
sight saddle_sight_of_state(const saddle_game *game, const void *state, sight_room *room);
sight saddle_sight_of_view(const saddle_game *game, const void *state, int player,
                           sight_room *room);
void saddle_sight_room_free(sight_room *room);

void saddle_draw_view(const saddle_game *game, const void *state, int player, saddle_text *drawing);

#endif

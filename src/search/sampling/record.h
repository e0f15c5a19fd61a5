/* All that one player knows of a game in progress. A sampling search is given this, and never the
 * position, so it cannot peek. */
#ifndef SADDLE_SEARCH_SAMPLING_RECORD_H
#define SADDLE_SEARCH_SAMPLING_RECORD_H

#include "game/information/view.h"
#include "game/position.h"

typedef struct remembered_event {
    bool is_move;
    uint64_t view; /* a hash */
    char move[SADDLE_MOVE_NAME_SIZE];
    /* Names are slow to find, so: a hash of the last list that had the move, and its place there.
     */
    uint64_t list;
    int index;
} remembered_event;

/* A zeroed one may be released. */
typedef struct player_record {
    const saddle_game *game;
    int player;
    /* Where the game began. Without views, it is where this turn did, and there are no events. */
    void *origin;
    ARRAY(remembered_event) events;
} player_record;

/* For the player to move. `turn_start` gets the state in which this turn began. Each is false if
 * there is no memory. */
bool saddle_position_turn_start(const saddle_position *position, void *turn_start);
bool saddle_record_make(player_record *record, const saddle_position *position, sight_room *room);
void saddle_record_release(player_record *record);

uint64_t saddle_hash_view(const saddle_game *game, const void *state, int player, sight_room *room);

#endif

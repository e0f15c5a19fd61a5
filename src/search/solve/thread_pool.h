/* The threads that work on one question, and the table that they share.
 *
 * They work in rounds. A round ends with the answer, or early so that the table can grow or the
 * helpers can join in; the next one finds in the table nearly all that was done before. */
#ifndef SADDLE_SEARCH_SOLVE_THREAD_POOL_H
#define SADDLE_SEARCH_SOLVE_THREAD_POOL_H

#include "base/platform/threads.h"
#include "search/solve/search_thread.h"

typedef enum team_halt {
    TEAM_RUNNING,
    TEAM_ANSWERED,
    TEAM_NEW_ROUND,
    TEAM_OUT_OF_NODES,
    TEAM_INTERRUPTED,
    TEAM_TOO_DEEP,
    TEAM_REPEATS, /* a position has come up again, though the rules did not say that one could */
    TEAM_NO_ROOM, /* the positions along the path outgrow the memory allowed */
    TEAM_OUT_OF_MEMORY,
} team_halt;

typedef struct team_answer {
    int score;
    saddle_move move; /* earns the score, if that reaches the goal */
} team_answer;

typedef struct saddle_team {
    const saddle_game *game;
    saddle_table table;
    int threads;
    saddle_worker *workers[SADDLE_MAX_THREADS];
    /* The bytes for the shared table, and for the workers' paths, which take from it as they must.
     */
    size_t table_room, path_room, least_table_room;
    _Atomic size_t path_bytes;
    /* For the states that are too long for their keys. Once these fill it, it too takes from the
     * table; after that they are forgotten each time, as a table's entries are. */
    size_t key_room;
    bool keys_want_room;
    bool crowded;          /* the paths have no room for helpers */
    bool stops_at_repeats; /* and not only once it can go no deeper */
    /* The nodes between polls, which is also the least work that threads divide among them. */
    uint64_t grain;
    /* The nodes before the helpers are worth starting. */
    uint64_t solo_nodes;
    /* Asked at each poll on the caller's thread. */
    bool (*keep_going)(void *context);
    void *context;
    bool noting; /* the workers keep notes of the question in hand */
    /* While they do, any of them tells of each entry for the table that took so many nodes. */
    void (*tell)(void *listener, const uint64_t *key, table_entry entry);
    void *listener;
    uint64_t worth_telling;
    bool was_told; /* the table has news from outside, which the first worker has yet to look at */

    const void *state;
    int goal;
    team_answer answer;
    bool together; /* the helpers take part in this round */
    uint64_t give_up_at;
    uint64_t call_helpers_at; /* in the first worker's nodes */
    uint64_t stores_when_aged;

    _Atomic team_halt halt;
    /* Totals over the team's life, as of each worker's last poll. */
    _Atomic uint64_t nodes;
    _Atomic uint64_t stores;
    table_word claims[1 << WORKER_CLAIM_BITS];
} saddle_team;

saddle_status saddle_team_new(const saddle_game *game, size_t memory, int threads,
                              saddle_team **team, saddle_error *error);
void saddle_team_free(saddle_team *team);

/* Call before each new position, so that earlier ones do not clog the table. */
void saddle_team_turn_to_new_position(saddle_team *team);

/* Asks whether the player to move in an unfinished game can reach `goal`, spending so many `nodes`
 * at most, or any number for 0. Returns TEAM_ANSWERED, or why not. */
team_halt saddle_team_prove(saddle_team *team, const void *state, int goal, uint64_t nodes,
                            team_answer *answer);

/* The status that goes with a reason to halt. */
saddle_status saddle_team_explain(team_halt halt, saddle_error *error);

/* For workers. The first reason to halt is the one that stands; returns whether this was it. */
bool saddle_team_halt(saddle_team *team, team_halt reason);
/* For workers: reports their progress, and returns whether to go on. */
bool saddle_team_check_in(saddle_team *team, saddle_worker *worker);

#endif

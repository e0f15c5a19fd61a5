#include "search/solve/thread_pool.h"

#include "base/error.h"
#include <stdlib.h>

enum { GRAIN = 256, SOLO_NODES = 4096, LOCAL_TABLE = 256 << 10 };
/* Paths of an ordinary length fit in this, and then take nothing from the table. */
enum { FIRST_PATH_ROOM = 4 << 20, PATH_ROOM_A_THREAD = 128 << 10, FIRST_KEY_ROOM = 1 << 20 };

/* The workers' own tables come out of the same allowance as the shared one. */
static size_t local_memory(size_t memory, int threads) {
    size_t share = memory / 4 / (size_t)threads;
    return share < LOCAL_TABLE ? share : LOCAL_TABLE;
}

static bool make_table(saddle_team *team) {
    const saddle_game *game = team->game;
    int key_bits = game->rules->value_key ? game->shape.value_key_bits : game->shape.key_bits;
    return (!game->rules->value_key && !game->rules->key) ||
           saddle_table_init(&team->table, key_bits, game->shape.score_limit, team->table_room);
}

saddle_status saddle_team_new(const saddle_game *game, size_t memory, int threads,
                              saddle_team **team, saddle_error *error) {
    saddle_team *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->game = game;
    /* A node with hundreds of moves is slow, and the clock must still be read often. */
    made->grain = game->shape.max_moves <= 64
                      ? GRAIN
                      : (uint64_t)int_max(1, 8 * GRAIN / game->shape.max_moves);
    made->solo_nodes = SOLO_NODES;
    made->worth_telling = UINT64_MAX;
    made->table_room = memory - (size_t)threads * local_memory(memory, threads);
    made->least_table_room = made->table_room / 16;
    made->path_room = FIRST_PATH_ROOM + (size_t)threads * PATH_ROOM_A_THREAD;
    made->key_room = FIRST_KEY_ROOM;
    saddle_status status = SADDLE_OK;
    if (!make_table(made))
        status = SADDLE_FAIL(error, "cannot reserve %zu MiB for the table; ask for less memory",
                             memory >> 20);
    /* Threads can only help each other through the table. */
    made->threads = made->table.words ? threads : 1;
    for (int i = 0; i < made->threads && status == SADDLE_OK; i++) {
        made->workers[i] = saddle_worker_new(game, made, local_memory(memory, threads));
        if (!made->workers[i])
            status = SADDLE_OUT_OF_MEMORY(error);
    }
    if (status == SADDLE_OK)
        *team = made;
    else
        saddle_team_free(made);
    return status;
}

void saddle_team_free(saddle_team *team) {
    if (!team)
        return;
    for (int i = 0; i < team->threads; i++)
        saddle_worker_free(team->workers[i]);
    saddle_table_release(&team->table);
    free(team);
}

void saddle_team_turn_to_new_position(saddle_team *team) {
    if (team->stores - team->stores_when_aged > table_capacity(&team->table)) {
        saddle_table_age(&team->table);
        team->stores_when_aged = team->stores;
    }
}

bool saddle_team_halt(saddle_team *team, team_halt reason) {
    team_halt running = TEAM_RUNNING;
    return atomic_compare_exchange_strong(&team->halt, &running, reason);
}

static bool table_is_crowded(const saddle_team *team) {
    return team->table.buckets < team->table.most_buckets &&
           team->stores > table_capacity(&team->table) / 2;
}

static bool table_can_give(const saddle_team *team) {
    return team->table_room / 2 > team->least_table_room;
}

static void report_work(saddle_team *team, saddle_worker *worker) {
    team->nodes += worker->nodes - worker->reported_nodes;
    team->stores += worker->shared.stores;
    worker->reported_nodes = worker->nodes;
    worker->shared.stores = 0;
}

bool saddle_team_check_in(saddle_team *team, saddle_worker *worker) {
    worker->next_poll = worker->nodes + team->grain;
    report_work(team, worker);
    if (worker == team->workers[0]) {
        const saddle_game *game = team->game;
        if (game->forget_long_keys && game->forget_long_keys(game, team->key_room))
            team->keys_want_room = team->key_room == FIRST_KEY_ROOM && table_can_give(team);
        if (!team->keep_going(team->context))
            saddle_team_halt(team, TEAM_INTERRUPTED);
        else if (team->nodes >= team->give_up_at)
            saddle_team_halt(team, TEAM_OUT_OF_NODES);
        else if (table_is_crowded(team) || team->keys_want_room ||
                 worker->nodes >= team->call_helpers_at)
            saddle_team_halt(team, TEAM_NEW_ROUND);
    }
    return team->halt == TEAM_RUNNING;
}

static void work(void *context, int index) {
    saddle_team *team = context;
    saddle_worker *worker = team->workers[index];
    if (team->halt != TEAM_RUNNING)
        return;
    worker->shared = team->table;
    worker->shared.locking = team->together;
    worker->claims = team->together ? team->claims : NULL;
    worker->grain = team->grain;
    worker->unwind_to = WORKER_RUNNING;
    team_answer answer;
    answer.score = team->game->engine->prove(worker, team->state, team->goal, &answer.move);
    if (game_is_broken(team->game))
        saddle_team_halt(team, TEAM_INTERRUPTED);
    else if (worker->unwind_to == WORKER_RUNNING && saddle_team_halt(team, TEAM_ANSWERED))
        team->answer = answer;
    report_work(team, worker);
}

/* Adds half of the table's memory to `room`. */
static team_halt take_from_table(saddle_team *team, size_t *room) {
    saddle_table *table = &team->table;
    team->table_room /= 2;
    *room += team->table_room;
    if (table->buckets < table->most_buckets) {
        table->most_buckets /= 2;
        return TEAM_NEW_ROUND;
    }
    saddle_table outgrown = *table;
    if (!make_table(team)) {
        *table = outgrown;
        return TEAM_OUT_OF_MEMORY;
    }
    saddle_table_release(&outgrown);
    team->stores = team->stores_when_aged = 0;
    return TEAM_NEW_ROUND;
}

/* Takes it from the table, or failing that, does without the helpers. */
static team_halt make_room_for_paths(saddle_team *team) {
    if (table_can_give(team))
        return take_from_table(team, &team->path_room);
    for (int i = 0; i < team->threads; i++)
        saddle_worker_clear_path(team->workers[i]);
    if (team->crowded || team->threads == 1)
        return TEAM_NO_ROOM;
    team->crowded = true;
    team->together = false;
    team->call_helpers_at = UINT64_MAX;
    return TEAM_NEW_ROUND;
}

team_halt saddle_team_prove(saddle_team *team, const void *state, int goal, uint64_t nodes,
                            team_answer *answer) {
    saddle_worker *first = team->workers[0];
    team->state = state;
    team->goal = goal;
    team->give_up_at = nodes ? team->nodes + nodes : UINT64_MAX;
    team->call_helpers_at =
        team->threads > 1 && !team->crowded ? first->nodes + team->solo_nodes : UINT64_MAX;
    team->together = false;
    for (int i = 0; i < team->threads; i++)
        saddle_notes_begin(team->workers[i]);
    do {
        while (table_is_crowded(team))
            saddle_table_grow(&team->table, team->threads);
        if (first->nodes >= team->call_helpers_at) {
            team->together = true;
            team->call_helpers_at = UINT64_MAX;
        }
        team->halt = TEAM_RUNNING;
        saddle_run_in_parallel(team->together ? team->threads : 1, work, team);
        if (team->halt == TEAM_NO_ROOM)
            team->halt = make_room_for_paths(team);
        else if (team->halt == TEAM_NEW_ROUND && team->keys_want_room)
            team->halt = take_from_table(team, &team->key_room);
        team->keys_want_room = false;
    } while (team->halt == TEAM_NEW_ROUND);
    *answer = team->answer;
    return team->halt;
}

saddle_status saddle_team_explain(team_halt halt, saddle_error *error) {
    if (halt == TEAM_TOO_DEEP)
        return SADDLE_REFUSE(error, "a game runs past %d plies, the most that can be followed",
                             SADDLE_MAX_DEPTH);
    if (halt == TEAM_REPEATS)
        return SADDLE_REFUSE(error,
                             "the game repeats positions, so it is solved as one graph, which "
                             "cannot be split into jobs; only a search to a depth can");
    if (halt == TEAM_NO_ROOM) {
        saddle_error_set(error, "the positions along one line of play need more memory than is "
                                "allowed: the game is very long, or repeats positions");
        return SADDLE_STOPPED;
    }
    return halt == TEAM_OUT_OF_MEMORY ? SADDLE_OUT_OF_MEMORY(error) : SADDLE_OK;
}

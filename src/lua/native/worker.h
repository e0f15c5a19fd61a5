/* One thread's means of running a script's compiled rules. */
#ifndef SADDLE_LUA_NATIVE_WORKER_H
#define SADDLE_LUA_NATIVE_WORKER_H

#include "lua/native/mirror.h"
#include "lua/rules/scripted_game.h"

/* What the workers share. */
typedef struct native_rules {
    const scripted_game *game;
    snapshot constants;
    const role_words *roles; /* if the game has a layout */
    rt_word player_names[SADDLE_MAX_PLAYERS], chance;
    rt_word *feature_names;
    const rt_program *program;
    const rt_word *pool;
    int variable_count;
} native_rules;

typedef struct worker {
    machine own;
    const native_rules *rules;
    mirror *image;
    struct move_cache *moves;
    struct odds_cache *odds;

    /* Of the call in progress. */
    const scripted_state *given;
    rt_word state;
    packed_tables pieces;
    unsigned char *bytes; /* room for any state or move */
} worker;

/* As a script_call is for the interpreter. */
typedef struct native_call {
    const scripted_state *state;
    script_hook hook;
    saddle_move move;
    void *result;
    int count;
} native_call;

typedef void native_job(worker *own, native_call *call);

/* Makes the words that the hooks need, in the snapshot's heap. It may bail out. */
void saddle_native_rules_prepare(native_rules *rules);

/* NULL if there is no memory. */
worker *saddle_worker_new(const native_rules *rules);
void saddle_worker_free(worker *own);

/* False if it bailed out, and the machine then says where and why. */
bool saddle_worker_run(worker *own, native_job *job, native_call *call);

enum { WORKER_FUEL = 50 * 1000 * 1000 };

/* By the last call. */
static inline long long worker_fuel_used(const worker *own) {
    return WORKER_FUEL - own->own.core.fuel;
}

/* The rest is for jobs. */

/* Makes the call's state the one in hand. */
void saddle_worker_load(worker *own, const scripted_state *state);
bool saddle_worker_is_unchanged(worker *own);
/* Writes the one in hand as `next`'s bytes or cells. */
void saddle_worker_store(worker *own, scripted_state *next);
/* Its tables, which a move may hold. They are numbered when they are first needed. */
const packed_tables *saddle_worker_pieces(worker *own);

#endif

/* The required rules, and the keys of a state, for a script. */
#include "lua/flat/short_key.h"
#include "lua/rules/calls.h"
#include "lua/rules/transition.h"
#include <string.h>

/* After a failure the game is over, which ends any search soon. */
static bool make_state(script_call *call, lua_CFunction job) {
    scripted_state *next = memset(call->result, 0, sizeof *next);
    if (saddle_script_call(call, job, CHECKED))
        return true;
    *next = (scripted_state){.turn = SADDLE_GAME_OVER};
    return false;
}

static void start(const saddle_game *game, void *state) {
    script_call call = call_on(game, NULL, state);
    make_state(&call, saddle_script_start_job);
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    script_call call = call_on(game, state, next);
    call.has_move = true;
    call.move = move;
    if (!make_state(&call, saddle_script_play_job))
        return;
    extend_trail(state, move, next);
    saddle_script_audit(call.game, next);
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    return (int)((const scripted_state *)state)->turn;
}

static unsigned movers(const saddle_game *game, const void *state) {
    (void)game;
    return scripted_movers(state);
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    return ((const scripted_state *)state)->payoffs[player];
}

static int moves_job(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    saddle_script_list_moves(lua, HOOK_MOVES);
    if (call->count == 0) {
        sandbox_of(lua)->kind = "no-move";
        hook_error(lua, "listed no move, but turn says that the game goes on; add a pass, "
                        "or let turn return nil here");
    }
    return 0;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    script_call call = call_on(game, state, moves);
    return saddle_script_call(
               &call, turn(game, state) == SADDLE_CHANCE ? saddle_script_list_outcomes : moves_job,
               CHECKED)
               ? call.count
               : 0;
}

static int count_moves_job(lua_State *lua) {
    script_call *call = begin_call(lua);
    saddle_script_call_hook(lua, call, HOOK_MOVES, 0, 1);
    call->count = (int)saddle_script_list_length(lua, 3);
    note_answer(lua, &call->count, sizeof call->count);
    return 0;
}

/* The script is asked of a drawn game too, but not of one that is won. */
int saddle_script_count_moves(const saddle_game *game, const void *state) {
    script_call call = call_on(game, state, NULL);
    return payoff(game, state, 0) == 0 && saddle_script_call(&call, count_moves_job, CHECKED)
               ? call.count
               : 0;
}

/* Its first byte is never PACKED_NOTHING. */
static bool write_own_key(const saddle_game *game, const scripted_state *now, uint64_t *key) {
    const flat_layout *layout = ((const scripted_game *)game)->layout;
    size_t size = (size_t)game->shape.key_bits / 8;
    if (scripted_is_mid_turn(now))
        return false;
    if (layout)
        return now->is_flat && saddle_short_key(layout, now->bytes, key);
    if (now->length <= size)
        memcpy(memset(key, 0, size), now->bytes, now->length);
    return now->length <= size;
}

/* A state that outgrows the key, or in which moves are waiting, is known by its number in a
 * dictionary. */
static bool write_long_key(const saddle_game *game, const scripted_state *now,
                           dictionary *long_keys, uint64_t *key) {
    unsigned char *bytes = memset(key, 0, (size_t)game->shape.key_bits / 8);
    uint32_t number = saddle_dictionary_number(long_keys, now->bytes, now->length);
    /* One state's cells could be another's packed bytes. */
    uint32_t marked = now->is_flat ? number & ~DICTIONARY_MARK : number;
    if (number != 0 && scripted_is_mid_turn(now)) {
        unsigned char waiting[2 + sizeof marked + sizeof now->chosen] = {PACKED_NOTHING,
                                                                         (unsigned char)now->turn};
        memcpy(waiting + 2, &marked, sizeof marked);
        memcpy(waiting + 2 + sizeof marked, now->chosen, sizeof now->chosen);
        marked = number = saddle_dictionary_number(long_keys, waiting, sizeof waiting);
    }
    bytes[0] = PACKED_NOTHING;
    memcpy(bytes + 1, &marked, sizeof marked);
    return number != 0;
}

static bool key_with(const saddle_game *game, const void *state, dictionary *long_keys,
                     uint64_t *key) {
    return write_own_key(game, state, key) || write_long_key(game, state, long_keys, key);
}

/* The script's own dictionary may be emptied and its numbers given out again, so the rest of the
 * key's first word says when this one was given. */
enum { GENERATION_BYTES = 3, LAST_GENERATION = (1 << 8 * GENERATION_BYTES) - 1 };

static void write_key(const saddle_game *game, const void *state, uint64_t *key) {
    if (write_own_key(game, state, key))
        return;
    script *loaded = ((const scripted_game *)game)->script;
    mutex_lock(&loaded->dictionary_lock);
    if (!write_long_key(game, state, &loaded->long_states, key))
        saddle_game_break(game, "script-error", "out of memory for the script's states");
    for (size_t i = 0; i < GENERATION_BYTES; i++)
        ((unsigned char *)key)[sizeof *key - 1 - i] = (unsigned char)(loaded->generation >> 8 * i);
    mutex_unlock(&loaded->dictionary_lock);
}

static bool forget_long_keys(const saddle_game *game, size_t room) {
    script *loaded = ((const scripted_game *)game)->script;
    mutex_lock(&loaded->dictionary_lock);
    bool forgets = loaded->long_states.bytes > room && loaded->generation < LAST_GENERATION;
    if (forgets) {
        saddle_dictionary_release(&loaded->long_states);
        loaded->generation++;
    }
    mutex_unlock(&loaded->dictionary_lock);
    return forgets;
}

static int equal_image_job(lua_State *lua) {
    const script_call *call = begin_call(lua);
    scripted_state *image = call->result;
    image->length = (uint32_t)saddle_script_pack(lua, PACK_EQUAL, image->bytes,
                                                 call->game->capacity, "a state");
    image->trail_length = 0;
    return 0;
}

/* The search keeps 2 and 2.0 apart, since a script can; a count goes by Lua's ==. */
static const void *equal_image(const saddle_game *game, const void *state, void *image) {
    const scripted_state *now = state;
    if (!memchr(now->bytes, TAG_FLOAT, now->length))
        return state;
    script_call call = call_on(game, state, memcpy(image, state, game->used_size(state)));
    saddle_script_call(&call, equal_image_job, UNCHECKED);
    return image;
}

static uint64_t hash(const saddle_game *game, const void *state) {
    (void)game;
    const scripted_state *now = state;
    if (SADDLE_UNLIKELY(scripted_is_mid_turn(now)))
        return random_hash_bytes(now->bytes, now->length) + (uint64_t)now->turn +
               random_hash_bytes((const unsigned char *)now->chosen, sizeof now->chosen);
    if (!now->is_flat)
        return random_hash_bytes(now->bytes, now->length);
    return random_mix(key_hash((const uint64_t *)(const void *)now->bytes, (int)now->length / 8));
}

static size_t used_size(const void *state) {
    const scripted_state *now = state;
    return sizeof *now + now->length + now->trail_length;
}

static const void *lasting_key(const saddle_game *game, const void *state, size_t *length) {
    (void)game;
    const scripted_state *now = state;
    *length = now->length;
    return now->bytes;
}

static bool key_is_local(const uint64_t *key) {
    return *(const unsigned char *)key == PACKED_NOTHING;
}

void saddle_script_set_rules(scripted_game *game) {
    const script *loaded = game->script;
    game->rules = (saddle_rules){
        .players = loaded->players,
        .win_draw_loss = loaded->has[HOOK_WINNER],
        .general_sum = loaded->has[HOOK_PAYOFFS],
        .start = start,
        .turn = turn,
        .moves = list_moves,
        .play = play,
        .payoff = payoff,
        .key = write_key,
        .hash = hash,
    };
    game->base.judge_old_proofs = saddle_script_judge_old_proofs;
    game->base.movers = movers;
    game->base.used_size = used_size;
    game->base.equal_image = equal_image;
    game->base.lasting_key = lasting_key;
    game->base.key_is_local = key_is_local;
    game->base.key_with = key_with;
    game->base.forget_long_keys = forget_long_keys;
}

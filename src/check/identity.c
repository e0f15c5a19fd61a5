/* Tests of when two states are the same position: a move must always give the same one, and a key
 * must never be shared by two. Bytes settle it only if they are equal, since padding may differ. */
#include "check/inspector.h"
#include <string.h>

/* All that the rules say of a state without playing on. Its moves are left in `probe`. */
static uint64_t appearance(inspector *in, const void *state, int *count) {
    const saddle_game *game = in->game;
    const saddle_rules *rules = game->rules;
    int turn = rules->turn(game, state);
    uint64_t digest = inspector_digest_turn(in, state, turn);
    *count = turn == SADDLE_GAME_OVER ? 0 : rules->moves(game, state, in->probe);
    for (int i = 0; i < *count; i++)
        digest +=
            random_mix(in->probe[i] + SADDLE_GOLDEN_RATIO) *
            (uint64_t)(turn == SADDLE_CHANCE ? game_weight(game, rules, state, in->probe[i]) : 1);
    return digest;
}

/* Positions are the same however near they are to a draw that depends on the way there. */
static bool may_be_claimed(const saddle_game *game, const void *state) {
    return game->rules->turn(game, state) == SADDLE_GAME_OVER &&
           game_may_go_on(game, game->rules, state);
}

/* Plays the same random moves from both. */
static bool have_one_future(inspector *in, const void *a, const void *b) {
    enum { MOST_PLIES = 200 };
    for (int ply = 0; ply < MOST_PLIES; ply++) {
        if (may_be_claimed(in->game, a) || may_be_claimed(in->game, b))
            break;
        int count = 0;
        uint64_t first = appearance(in, a, &count);
        if (first != appearance(in, b, &count))
            return false;
        if (count <= 0)
            break;
        saddle_move move = in->probe[random_below(&in->seed, count)];
        void *next_a = inspector_spare(in, SPARE_LOCKSTEP + ply % 2);
        void *next_b = inspector_spare(in, SPARE_LOCKSTEP + 2 + ply % 2);
        in->game->rules->play(in->game, a, move, next_a);
        in->game->rules->play(in->game, b, move, next_b);
        a = next_a;
        b = next_b;
    }
    return true;
}

static bool have_one_key(const saddle_game *game, const void *a, const void *b) {
    uint64_t keys[2][SADDLE_MAX_KEY_WORDS];
    if (!game->rules->key)
        return true;
    game->rules->key(game, a, keys[0]);
    game->rules->key(game, b, keys[1]);
    return key_equal(keys[0], keys[1], key_words(game->shape.key_bits));
}

bool saddle_inspector_agree(inspector *in, const void *a, const void *b) {
    const saddle_game *game = in->game;
    if (memcmp(a, b, game->used_size ? game->used_size(a) : game->shape.state_size) == 0)
        return true;
    return have_one_key(game, a, b) && have_one_future(in, a, b);
}

sighting *saddle_inspector_sighting(sighting *table, const uint64_t *key, int bits,
                                    uint64_t *hash) {
    enum { PROBES = 8 };
    *hash = random_mix(key_hash(key, key_words(bits))) | 1;
    for (size_t i = 0; i < PROBES; i++) {
        sighting *slot = table + ((*hash >> 32) + i) % INSPECTOR_SIGHTINGS;
        if (slot->hash == 0 || slot->hash == *hash)
            return slot;
    }
    return NULL;
}

void saddle_inspector_retrace(inspector *in, uint32_t step) {
    size_t length = 0;
    for (uint32_t at = step; at; at = in->trail.items[at].before)
        length++;
    in->other.count = 0;
    if (!array_reserve(in->other, length)) {
        in->out_of_memory = true;
        return;
    }
    in->other.count = length;
    for (uint32_t at = step; at; at = in->trail.items[at].before)
        in->other.items[--length] = in->trail.items[at].move;
}

static const void *replay_other(inspector *in) {
    const void *state = inspector_state(in, 0);
    for (size_t ply = 0; ply < in->other.count; ply++) {
        void *next = inspector_spare(in, SPARE_OTHER + (int)(ply % 2));
        in->game->rules->play(in->game, state, in->other.items[ply], next);
        state = next;
    }
    return state;
}

static bool is_other_line(const inspector *in, saddle_move last) {
    size_t plies = in->line.count;
    return in->other.count != plies + 1 || in->other.items[plies] != last ||
           (plies > 0 && memcmp(in->other.items, in->line.items, plies * sizeof last) != 0);
}

static bool inspect_collision(inspector *in, const void *child, const uint64_t *key,
                              saddle_move move) {
    enum { MOST_COMPARISONS = 4, LONGEST_TRAIL = 4 << 20 };
    uint64_t hash = 0;
    sighting *seen = saddle_inspector_sighting(in->keys, key, in->game->shape.key_bits, &hash);
    if (!seen || seen->comparisons == MOST_COMPARISONS)
        return true;
    if (seen->hash == 0) {
        if (in->trail.count < LONGEST_TRAIL && array_push(in->trail, (trail_step){in->step, move}))
            *seen = (sighting){.hash = hash, .step = (uint32_t)in->trail.count - 1};
        return true;
    }
    saddle_inspector_retrace(in, seen->step);
    if (!is_other_line(in, move))
        return true;
    seen->comparisons++;
    const void *other = replay_other(in);
    if (!have_one_key(in->game, other, child) || have_one_future(in, other, child))
        return true;
    in->has_other = true;
    return BLAME(in, "key-collision", "two positions have the same key, but play on differently");
}

/* Writes the key over zeros, and over ones. */
static bool inspect_key(inspector *in, const void *child, saddle_move move) {
    const saddle_game *game = in->game;
    int words = key_words(game->shape.key_bits);
    uint64_t keys[2][SADDLE_MAX_KEY_WORDS + 1];
    for (int i = 0; i < 2; i++) {
        memset(keys[i], i ? 0xff : 0, ((size_t)words + 1) * sizeof(uint64_t));
        game->rules->key(game, child, keys[i]);
    }
    if (keys[0][words] != 0 || keys[1][words] != UINT64_MAX ||
        keys[0][words - 1] > bits_low(game->shape.key_bits - 64 * (words - 1)))
        return BLAME(in, "bad-key", "the key has more bits than key_bits, which is %d",
                     game->shape.key_bits);
    if (!key_equal(keys[0], keys[1], words))
        return BLAME(in, "bad-key", "key leaves some of its words unwritten, or gives two answers");
    /* A script's key is its whole state. */
    return !in->remembers || game->used_size || inspect_collision(in, child, keys[0], move);
}

static void play_over(inspector *in, const void *fill, saddle_move move, void *next) {
    memcpy(next, fill, in->game->shape.state_size);
    in->game->rules->play(in->game, inspector_now(in), move, next);
}

static bool inspect_move(inspector *in, saddle_move move, bool thoroughly) {
    void *child = inspector_spare(in, SPARE_CHILD);
    void *twin = inspector_spare(in, SPARE_TWIN);
    in->has_last_move = true;
    in->last_move = move;
    play_over(in, inspector_now(in), move, child);
    if (!saddle_inspect_unchanged(in, "play") || game_is_broken(in->game))
        return false;
    for (int over_start = 0; thoroughly && over_start < 2; over_start++) {
        play_over(in, over_start ? inspector_state(in, 0) : inspector_now(in), move, twin);
        if (saddle_inspector_agree(in, child, twin))
            continue;
        /* Were it random, the same again would sooner or later differ. */
        bool is_steady = over_start;
        for (int tries = 0; is_steady && tries < 32; tries++) {
            play_over(in, inspector_now(in), move, twin);
            is_steady = saddle_inspector_agree(in, child, twin);
        }
        return is_steady ? BLAME(in, "unwritten-state", "play leaves part of `next` as it found it")
                         : BLAME(in, "hidden-randomness",
                                 "the last move gave two different positions, from the same one");
    }
    if (in->game->rules->key && !inspect_key(in, child, move))
        return false;
    in->has_last_move = game_is_broken(in->game);
    return !in->has_last_move;
}

bool saddle_inspect_moves(inspector *in) {
    enum { MOST_TRIED = 32, THOROUGH = 2 };
    int first = random_below(&in->seed, in->count);
    bool changes = in->count > MOST_TRIED;
    for (int i = 0; i < int_min(in->count, MOST_TRIED); i++) {
        if (!inspect_move(in, in->moves[(first + i) % in->count], i < THOROUGH || !in->remembers))
            return false;
        changes = changes || !in->game->rules->key ||
                  !have_one_key(in->game, inspector_now(in), inspector_spare(in, SPARE_CHILD));
    }
    return changes || BLAME(in, "no-move",
                            "no move changes this position, so the game can never end; does play "
                            "give the new state?");
}

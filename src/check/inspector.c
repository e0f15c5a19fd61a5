#include "check/inspector.h"

move_name saddle_inspector_name(const inspector *in, saddle_move move) {
    move_name name;
    saddle_name_move(in->game, inspector_now(in), move, name.text);
    return name;
}

bool saddle_inspect_unchanged(inspector *in, const char *hook) {
    void *copy = inspector_spare(in, SPARE_COPY);
    if (memcmp(copy, inspector_now(in), in->game->shape.state_size) == 0)
        return true;
    memcpy(inspector_now(in), copy, in->game->shape.state_size);
    return BLAME(in, "changed-state", "%s changed the state that it was given", hook);
}

uint64_t saddle_inspector_hash_turn(const inspector *in, const void *state, int turn) {
    const saddle_rules *rules = in->game->rules;
    uint64_t digest = random_mix((uint64_t)turn + 3);
    for (int player = 0; turn == SADDLE_GAME_OVER && player < rules_players(rules); player++)
        digest = random_mix(digest + (uint32_t)rules->payoff(in->game, state, player));
    return digest;
}

/* A hash of all that the rules say of a state without playing on. Its moves are left in `probe`. */
static uint64_t hash_visible(inspector *in, const void *state, int *count) {
    const saddle_game *game = in->game;
    const saddle_rules *rules = game->rules;
    int turn = rules->turn(game, state);
    uint64_t digest = saddle_inspector_hash_turn(in, state, turn);
    *count = turn == SADDLE_GAME_OVER ? 0 : rules->moves(game, state, in->probe);
    for (int i = 0; i < *count; i++)
        digest +=
            random_mix(in->probe[i] + SADDLE_GOLDEN_RATIO) *
            (uint64_t)(turn == SADDLE_CHANCE ? game_weight(game, rules, state, in->probe[i]) : 1);
    return digest;
}

/* A key leaves out how near a position is to such a draw, which depends on the way there. */
static bool may_be_claimed(const saddle_game *game, const void *state) {
    return game->rules->turn(game, state) == SADDLE_GAME_OVER &&
           game_may_go_on(game, game->rules, state);
}

bool saddle_inspector_play_alike(inspector *in, const void *a, const void *b) {
    enum { MOST_PLIES = 200 };
    for (int ply = 0; ply < MOST_PLIES; ply++) {
        if (may_be_claimed(in->game, a) || may_be_claimed(in->game, b))
            break;
        int count = 0;
        uint64_t first = hash_visible(in, a, &count);
        if (first != hash_visible(in, b, &count))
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

bool saddle_have_same_key(const saddle_game *game, const void *a, const void *b) {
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
    return saddle_have_same_key(game, a, b) && saddle_inspector_play_alike(in, a, b);
}

seen_key *saddle_inspector_recall(inspector *in, seen_keys *seen, const uint64_t *key, int bits,
                                  seen_key first) {
    enum { MOST_KEYS = 3 << 18 };
    first.hash = key_hash(key, key_words(bits));
    bool has_room = seen->list.count < MOST_KEYS;
    in->out_of_memory |=
        has_room && !(hash_table_reserve(&seen->index, 1) && array_reserve(seen->list, 1));
    hash_probe lookup = hash_table_probe(&seen->index, first.hash);
    while (hash_probe_next(&lookup))
        if (seen->list.items[lookup.value].hash == first.hash)
            return seen->list.items + lookup.value;
    if (has_room && !in->out_of_memory) {
        hash_table_insert(&seen->index, &lookup, (uint32_t)seen->list.count);
        seen->list.items[seen->list.count++] = first;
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

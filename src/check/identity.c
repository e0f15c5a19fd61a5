/* Tests of when two states are the same position: a move must always give the same one, and a key
 * must never be shared by two. */
#include "check/properties.h"
#include <string.h>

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
    const saddle_game *game = in->game;
    if (in->trail.count >= LONGEST_TRAIL || !array_push(in->trail, (trail_step){in->step, move}))
        return true;
    seen_key *seen = saddle_inspector_recall(in, &in->keys, key, game->shape.key_bits,
                                             (seen_key){.step = (uint32_t)in->trail.count - 1});
    in->trail.count -= seen != NULL;
    if (!seen || seen->comparisons == MOST_COMPARISONS)
        return true;
    saddle_inspector_retrace(in, seen->step);
    if (!is_other_line(in, move))
        return true;
    seen->comparisons++;
    const void *other = replay_other(in);
    if (!saddle_have_same_key(game, other, child))
        return true;
    in->has_other = true;
    if (!saddle_inspector_play_alike(in, other, child))
        return BLAME(in, "key-collision",
                     "two positions have the same key, but play on differently");
    if (game->rules->threefold_repetition &&
        game_hash(game, game->rules, other) != game_hash(game, game->rules, child))
        return BLAME(in, "bad-key",
                     "two positions have the same key but different hashes, so "
                     "threefold_repetition would miss them");
    in->has_other = false;
    return true;
}

/* Writing the key over zeros and over ones shows bits that are left out, and any past its end. */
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
    return !in->remembers || game->key_with || inspect_collision(in, child, keys[0], move);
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

bool saddle_inspect_identity(inspector *in) {
    enum { MOST_TRIED = 32, THOROUGH = 2 };
    int first = random_below(&in->seed, in->count);
    bool changes = in->count > MOST_TRIED;
    for (int i = 0; i < int_min(in->count, MOST_TRIED); i++) {
        if (!inspect_move(in, in->moves[(first + i) % in->count], i < THOROUGH || !in->remembers))
            return false;
        changes =
            changes || !in->game->rules->key ||
            !saddle_have_same_key(in->game, inspector_now(in), inspector_spare(in, SPARE_CHILD));
    }
    return changes || BLAME(in, "no-move",
                            "no move changes this position, so the game can never end; does play "
                            "give the new state?");
}

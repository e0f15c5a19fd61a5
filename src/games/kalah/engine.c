/* The rules of Kalah, with its bounds, move ordering and evaluation features. */
#include "games/kalah/kalah.h"
#include "search/kernels.h"

typedef uint64_t kalah_words __attribute__((vector_size(16)));

SADDLE_INLINE int kalah_in_holes(kalah_side side) {
    static const kalah_side holes_only = {255, 255, 255, 255, 255, 255, 255, 255, 255};
    _Static_assert(KALAH_MAX_HOLES == 9, "holes_only covers nine holes");
    kalah_words words = (kalah_words)(side & holes_only);
    /* No sum of holes overflows a byte, so one multiplication adds them all. */
    return (int)((words[0] + words[1]) * UINT64_C(0x0101010101010101) >> 56);
}

static void kalah_start(const saddle_game *game, void *state) {
    kalah_state start = {0};
    for (int hole = 0; hole < kalah_of(game)->holes; hole++)
        start.own[hole] = start.other[hole] = (uint8_t)kalah_of(game)->seeds;
    start.other[KALAH_PLAYER] = 1;
    *(kalah_state *)state = start;
}

SADDLE_INLINE int kalah_turn(const saddle_game *game, const void *state) {
    (void)game;
    const kalah_state *now = state;
    return kalah_in_holes(now->own) && kalah_in_holes(now->other) ? now->own[KALAH_PLAYER]
                                                                  : SADDLE_GAME_OVER;
}

SADDLE_INLINE int kalah_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    const kalah_state *now = state;
    int count = 0;
    for (int hole = 0; hole < kalah_of(game)->holes; hole++) {
        moves[count] = (saddle_move)hole;
        count += now->own[hole] != 0;
    }
    return count;
}

SADDLE_INLINE void kalah_play(const saddle_game *game, const void *state, saddle_move move,
                              void *next) {
    const kalah_game *kalah = kalah_of(game);
    const kalah_state *now = state;
    const kalah_sowing *sowing = &kalah->sowings[move][now->own[move]];
    kalah_state *after = next;
    bool again = sowing->last == KALAH_STORE;
    kalah_side *sower = again ? &after->own : &after->other;
    kalah_side *opponent = again ? &after->other : &after->own;
    *sower = now->own + sowing->added.own;
    *opponent = now->other + sowing->added.other;
    if (again || sowing->last < 0 || (*sower)[sowing->last] != 1)
        return;
    int opposite = kalah->holes - 1 - sowing->last;
    if (kalah->empty_capture || (*opponent)[opposite]) {
        (*sower)[KALAH_STORE] = (uint8_t)((*sower)[KALAH_STORE] + 1 + (*opponent)[opposite]);
        (*sower)[sowing->last] = 0;
        (*opponent)[opposite] = 0;
    }
}

SADDLE_INLINE int kalah_banked(const saddle_game *game, const void *state) {
    (void)game;
    const kalah_state *now = state;
    return now->own[KALAH_STORE] - now->other[KALAH_STORE];
}

SADDLE_INLINE int kalah_payoff(const saddle_game *game, const void *state, int player) {
    const kalah_state *now = state;
    int margin = kalah_banked(game, state) + kalah_in_holes(now->own) - kalah_in_holes(now->other);
    return player == now->own[KALAH_PLAYER] ? margin : -margin;
}

/* The holes in unary: a zero bit for each seed, and a one to end each hole. */
SADDLE_INLINE void kalah_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    const kalah_state *now = state;
    int words = key_words(game->shape.value_key_bits);
    uint64_t first = 0;
    for (int word = 1; word < words; word++)
        key[word] = 0;
    unsigned bit = 0;
    for (int hole = 0; hole < kalah_of(game)->holes; hole++) {
        unsigned own_end = bit + now->own[hole];
        unsigned other_end = own_end + 1 + now->other[hole];
        bit = other_end + 1;
        if (bit <= 64) {
            first |= UINT64_C(1) << own_end | UINT64_C(1) << other_end;
        } else {
            *(own_end < 64 ? &first : &key[own_end / 64]) |= UINT64_C(1) << own_end % 64;
            key[other_end / 64] |= UINT64_C(1) << other_end % 64;
        }
    }
    key[0] = first;
}

static void kalah_key(const saddle_game *game, const void *state, uint64_t *key) {
    const kalah_state *now = state;
    kalah_value_key(game, state, key);
    key_writer writer = key_writer_at(key);
    writer.used = (unsigned)game->shape.value_key_bits;
    key_put(&writer, now->own[KALAH_STORE], 8);
    key_put(&writer, now->own[KALAH_PLAYER], 1);
}

SADDLE_INLINE saddle_bounds kalah_bounds(const saddle_game *game, const void *state, int goal) {
    (void)goal;
    const kalah_state *now = state;
    int banked = kalah_banked(game, state);
    int in_play = kalah_in_holes(now->own) + kalah_in_holes(now->other);
    return (saddle_bounds){banked - in_play, banked + in_play};
}

/* Extra turns first, then seeds gained, then the holes nearest the store. */
SADDLE_INLINE int kalah_rank(const saddle_game *game, const void *state, saddle_move move,
                             const void *next, int goal) {
    (void)goal;
    const kalah_state *after = next;
    bool again = after->own[KALAH_PLAYER] == ((const kalah_state *)state)->own[KALAH_PLAYER];
    if (again)
        return (1 << 16) + (int)move;
    return -4 * kalah_banked(game, next) + (int)move;
}

/* The seeds that sowing from a hole would take from the other side. */
SADDLE_INLINE int kalah_capture(const kalah_game *kalah, kalah_side own, kalah_side other,
                                int hole) {
    const kalah_sowing *sowing = &kalah->sowings[hole][own[hole]];
    int last = sowing->last;
    if (!own[hole] || last < 0 || last == KALAH_STORE ||
        (uint8_t)(own[last] + sowing->added.own[last]) != 1)
        return 0;
    return other[kalah->holes - 1 - last] + sowing->added.other[kalah->holes - 1 - last];
}

/* Captures and extra turns, for the quiescence search. */
SADDLE_INLINE int kalah_tactical(const saddle_game *game, const void *state, saddle_move *moves) {
    const kalah_game *kalah = kalah_of(game);
    const kalah_state *now = state;
    int count = 0;
    for (int hole = 0; hole < kalah->holes; hole++) {
        moves[count] = (saddle_move)hole;
        count += kalah->sowings[hole][now->own[hole]].last == KALAH_STORE ||
                 kalah_capture(kalah, now->own, now->other, hole) > 0;
    }
    return count;
}

SADDLE_INLINE void kalah_measure_side(const kalah_game *kalah, kalah_side own, kalah_side other,
                                      saddle_measure *measure) {
    int in_use = 0;
    int extra_turns = 0;
    int capture = 0;
    for (int hole = 0; hole < kalah->holes; hole++) {
        in_use += own[hole] != 0;
        extra_turns += kalah->sowings[hole][own[hole]].last == KALAH_STORE;
        capture = int_max(capture, kalah_capture(kalah, own, other, hole));
    }
    saddle_measure_add(measure, own[KALAH_PLAYER], KALAH_STORED, own[KALAH_STORE]);
    saddle_measure_add(measure, own[KALAH_PLAYER], KALAH_IN_HOLES, kalah_in_holes(own));
    saddle_measure_add(measure, own[KALAH_PLAYER], KALAH_HOLES_IN_USE, in_use);
    saddle_measure_add(measure, own[KALAH_PLAYER], KALAH_EXTRA_TURNS, extra_turns);
    saddle_measure_add(measure, own[KALAH_PLAYER], KALAH_BEST_CAPTURE, capture);
}

SADDLE_INLINE void kalah_features(const saddle_game *game, const void *state,
                                  saddle_measure *measure) {
    const kalah_state *now = state;
    kalah_measure_side(kalah_of(game), now->own, now->other, measure);
    kalah_measure_side(kalah_of(game), now->other, now->own, measure);
    saddle_measure_add(measure, now->own[KALAH_PLAYER], KALAH_TO_MOVE, 1);
}

static const saddle_rules kalah_rules = {
    .start = kalah_start,
    .turn = kalah_turn,
    .moves = kalah_moves,
    .play = kalah_play,
    .payoff = kalah_payoff,
    .key = kalah_key,
    .features = kalah_features,
    .tactical = kalah_tactical,
    .value_key = kalah_value_key,
    .banked = kalah_banked,
    .bounds = kalah_bounds,
    .rank = kalah_rank,
};

SADDLE_COMPILE_FOR(kalah_rules)

const saddle_engine DISPATCH_NAME(saddle_kalah_engine) = SADDLE_ENGINE(&kalah_rules);

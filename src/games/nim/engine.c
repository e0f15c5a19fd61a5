/* The rules of Nim, and Bouton's theory of it. */
#include "games/nim/nim.h"
#include "search/kernels.h"

static void nim_start(const saddle_game *game, void *state) {
    int *sticks = state;
    memcpy(sticks, nim_of(game)->sticks, (size_t)nim_of(game)->piles * sizeof *sticks);
    sticks[nim_of(game)->piles] = 0;
}

static int nim_turn(const saddle_game *game, const void *state) {
    const int *sticks = state;
    for (int pile = 0; pile < nim_of(game)->piles; pile++)
        if (sticks[pile])
            return sticks[nim_of(game)->piles];
    return SADDLE_GAME_OVER;
}

static int nim_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    const int *sticks = state;
    int count = 0;
    for (int pile = 0; pile < nim_of(game)->piles; pile++)
        for (int taken = 1; taken <= sticks[pile]; taken++)
            moves[count++] = nim_move(pile, taken);
    return count;
}

static void nim_play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    int *sticks = memcpy(next, state, game->shape.state_size);
    sticks[nim_pile_of(move)] -= nim_taken_by(move);
    sticks[nim_of(game)->piles] ^= 1;
}

static int nim_payoff(const saddle_game *game, const void *state, int player) {
    bool took_last = ((const int *)state)[nim_of(game)->piles] != player;
    return took_last != nim_of(game)->misere ? 1 : -1;
}

static void nim_key(const saddle_game *game, const void *state, uint64_t *key) {
    const int *sticks = state;
    key_writer writer = key_writer_at(key);
    key_put(&writer, (uint64_t)sticks[nim_of(game)->piles], 1);
    for (int pile = 0; pile < nim_of(game)->piles; pile++)
        key_put(&writer, (uint64_t)sticks[pile], nim_of(game)->pile_bits);
}

static void nim_sort_piles(const saddle_game *game, const void *state, void *image) {
    int *sticks = memcpy(image, state, game->shape.state_size);
    for (int pile = 1; pile < nim_of(game)->piles; pile++) {
        int size = sticks[pile];
        int place = pile;
        for (; place > 0 && sticks[place - 1] > size; place--)
            sticks[place] = sticks[place - 1];
        sticks[place] = size;
    }
}

typedef struct nim_plan {
    bool wins;
    int plies;
    saddle_move move;
} nim_plan;

/* Who wins is Bouton's theorem: a position is lost when the nim-sum (exclusive or) is zero, except
 * that in misère play, piles of single sticks are lost when there is an odd number of them.
 *
 * How long it takes: the loser takes one stick from the pile whose lowest set bit is lowest, and
 * the only winning replies take one stick too. So a lost position lasts a ply for every stick,
 * less one in misère play, where the last large pile costs the winner two. The winner therefore
 * takes as many sticks as a winning move can. */
static nim_plan nim_best_play(const nim_game *game, const int *sticks) {
    int nim_sum = 0;
    int total = 0;
    int large_piles = 0;
    int largest = 0;
    int slowest = 0;
    for (int pile = 0; pile < game->piles; pile++) {
        nim_sum ^= sticks[pile];
        total += sticks[pile];
        large_piles += sticks[pile] > 1;
        largest = sticks[pile] > sticks[largest] ? pile : largest;
        if (sticks[pile] && (!sticks[slowest] || bits_first((uint64_t)sticks[pile]) <
                                                     bits_first((uint64_t)sticks[slowest])))
            slowest = pile;
    }

    if (game->misere && large_piles == 0)
        return (nim_plan){total % 2 == 0, total, nim_move(slowest, 1)};
    if (game->misere && large_piles == 1) {
        int left = (total - sticks[largest]) | 1;
        return (nim_plan){true, 1 + left, nim_move(largest, total - left)};
    }
    if (nim_sum == 0)
        return (nim_plan){false, total - game->misere, nim_move(slowest, 1)};
    int best = 0;
    for (int pile = 1; pile < game->piles; pile++)
        if (sticks[pile] - (sticks[pile] ^ nim_sum) > sticks[best] - (sticks[best] ^ nim_sum))
            best = pile;
    int taken = sticks[best] - (sticks[best] ^ nim_sum);
    return (nim_plan){true, 1 + total - taken - game->misere, nim_move(best, taken)};
}

static int nim_candidates(const saddle_game *game, const void *state, saddle_move *moves) {
    moves[0] = nim_best_play(nim_of(game), state).move;
    return 1;
}

static saddle_bounds nim_bounds(const saddle_game *game, const void *state, int goal) {
    (void)goal;
    nim_plan plan = nim_best_play(nim_of(game), state);
    int score = (plan.wins ? 1 : -1) * (game->shape.score_limit - plan.plies);
    return (saddle_bounds){score, score};
}

/* Rules of thumb, for the weaker levels; at full strength the theory above decides. */
static void nim_features(const saddle_game *game, const void *state, saddle_measure *measure) {
    int piles = nim_of(game)->piles;
    int sorted[BUILTIN_MAX_NUMBERS + 1];
    nim_sort_piles(game, state, sorted);
    int total = 0;
    bool paired = piles % 2 == 0 || sorted[0] == 0;
    for (int pile = 0; pile < piles; pile++) {
        total += sorted[pile];
        paired &= (piles - pile) % 2 || sorted[pile] == sorted[pile + 1];
    }
    /* With only single sticks left, misère play turns both upside down. */
    int gainer = sorted[piles] ^ !(nim_of(game)->misere && sorted[piles - 1] == 1);
    saddle_measure_add(measure, gainer, NIM_ALL_PAIRED, paired);
    saddle_measure_add(measure, gainer, NIM_EVEN_STICKS, total % 2 == 0);
    saddle_measure_add(measure, gainer ^ 1, NIM_TO_MOVE, 1);
}

static const saddle_rules nim_rules = {
    .win_draw_loss = true,
    .start = nim_start,
    .turn = nim_turn,
    .moves = nim_moves,
    .play = nim_play,
    .payoff = nim_payoff,
    .key = nim_key,
    .canonical = nim_sort_piles,
    .features = nim_features,
    .candidates = nim_candidates,
    .bounds = nim_bounds,
};

SADDLE_COMPILE_FOR(nim_rules)

const saddle_engine DISPATCH_NAME(saddle_nim_engine) = SADDLE_ENGINE(&nim_rules);

#include "store/book/book_size.h"

#include "base/string_set.h"
#include "store/jobs/scheduler.h"
#include <math.h>

enum {
    MOST_SAMPLES = 150 * 1000,

    /* Past this many moves, listed or played, it is quicker to list the book. */
    MOST_WORK = 200 * 1000 * 1000,
    WORK_OF_PLAYING = 20,
};

typedef struct sampler {
    store_keeper *keeper;
    book_draw *draw;
    void *context;
    uint64_t seed, work;
    string_set seen; /* hashes of keys */
} sampler;

typedef enum ply_verdict { PLY_MAY_FIT, PLY_OVERFULL, PLY_OUT_OF_REACH } ply_verdict;

/* The hash of a position so many random moves on, or 0 if the game ended first. */
static uint64_t walk(sampler *test, int plies) {
    position_keyer *keyer = &test->keeper->keyer;
    const saddle_game *game = keyer->game;
    keyed_position *at = test->draw(test->context, &test->seed);
    for (; at && at->player != SADDLE_GAME_OVER && plies > 0; plies--) {
        int count = game_check_count(game, game->rules->moves(game, at->state, keyer->moves));
        if (count == 0)
            break;
        keyed_position *next =
            saddle_keyed_after(keyer, at, keyer->moves[random_below(&test->seed, count)]);
        test->work += (uint64_t)count + WORK_OF_PLAYING;
        free(at);
        at = next;
    }
    if (!at)
        keeper_fail(test->keeper, PROOF_OUT_OF_MEMORY);
    uint64_t hash =
        at && at->player != SADDLE_GAME_OVER ? position_key_hash(at->key) | 1ULL << 63 : 0;
    free(at);
    return hash;
}

/* Samples are drawn from a few plies, whose positions count together. */
static ply_verdict judge_plies(sampler *test, int fewest, int most) {
    /* In standard deviations. Only a wrong "overfull" does harm. */
    const double sure = 6.5;
    const double likely = 3;
    enum { MOST_ENDED_PER_SAMPLE = 4, FEWEST_ENDED = 100 };
    string_set_release(&test->seen);
    double expected = 0; /* repeats, if they had just as many positions as a book may */
    int distinct = 0;
    int repeats = 0;
    for (int ended = 0; distinct < MOST_SAMPLES;) {
        if (ended > FEWEST_ENDED + MOST_ENDED_PER_SAMPLE * distinct || test->work > MOST_WORK ||
            !saddle_scheduler_keep_going(test->keeper))
            return PLY_OUT_OF_REACH;
        uint64_t hash = walk(test, fewest + random_below(&test->seed, most - fewest + 1));
        if (!hash) {
            ended++;
            continue;
        }
        expected += (double)distinct / BOOK_MOST_POSITIONS;
        uint32_t number = string_set_add(&test->seen, &hash, sizeof hash);
        if (number == STRING_SET_NONE)
            keeper_fail(test->keeper, PROOF_OUT_OF_MEMORY);
        else if (number < (uint32_t)distinct)
            repeats++;
        else
            distinct++;
        if (repeats < expected - sure * sqrt(expected))
            return PLY_OVERFULL;
        if (repeats > expected + likely * (sqrt(expected) + 1))
            break;
    }
    return PLY_MAY_FIT;
}

int saddle_book_overfull_ply(store_keeper *keeper, book_draw *draw, void *context, int first_ply,
                             int last_ply) {
    sampler test = {
        .keeper = keeper, .draw = draw, .context = context, .seed = (uint64_t)first_ply};
    ply_verdict verdict = PLY_MAY_FIT;
    int ply = first_ply;
    while (verdict == PLY_MAY_FIT && ply < last_ply) {
        ply = int_min(last_ply, ply + 1 + ply / 4);
        verdict = judge_plies(&test, int_max(0, ply - ply / 5 - first_ply), ply - first_ply);
        /* While the plies grow fast, the last says more by itself. */
        if (verdict == PLY_MAY_FIT && ply == last_ply)
            verdict = judge_plies(&test, ply - first_ply, ply - first_ply);
    }
    string_set_release(&test.seen);
    return verdict == PLY_OVERFULL && keeper_is_sound(keeper) ? ply : 0;
}

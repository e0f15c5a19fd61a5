/* Perft, and counts of distinct positions. */
#include "base/error.h"
#include "base/options.h"
#include "game/count/counter.h"
#include "game/identity.h"
#include "game/position.h"
#include <stdlib.h>
#include <string.h>

enum {
    POLL_INTERVAL = 1 << 14,
    FIRST_SET_BYTES = 1 << 20,
    SET_GROWTH = 16,
    FRAME_ALLOWANCE = 20 << 20
};

/* It points into the counter. */
static saddle_tally tally_so_far(const saddle_counter *counter) {
    saddle_tally tally = {
        .memory_full = counter->stop == COUNTER_SET_FULL,
        .leaves = counter->depth == SADDLE_TO_THE_END ? 0 : counter->by_ply[counter->depth],
        .losses = counter->by_result[0],
        .draws = counter->by_result[1],
        .wins = counter->by_result[2],
        .by_ply = counter->by_ply,
        .seconds = counter->timer.elapsed,
    };
    while (tally.ply_count < SADDLE_LENGTH(counter->by_ply) && counter->by_ply[tally.ply_count])
        tally.ply_count++;
    if (!counter->game->rules->strict_perft)
        tally.leaves += tally.wins + tally.draws + tally.losses;
    return tally;
}

static void poll_clock(saddle_counter *counter) {
    counter->until_poll = POLL_INTERVAL;
    saddle_timer_read(&counter->timer);
    if (saddle_timer_expired(&counter->timer) || game_is_broken(counter->game))
        counter->stop = COUNTER_INTERRUPTED;
    if (!counter->options.on_progress || !saddle_timer_take_report(&counter->timer))
        return;
    saddle_tally so_far = tally_so_far(counter);
    if (!counter->options.on_progress(counter->options.context, &so_far))
        counter->stop = COUNTER_INTERRUPTED;
}

static const void *state_after(const void *counter, int ply) {
    return ((const saddle_counter *)counter)->frames[ply].next;
}

static void add_frame(saddle_counter *counter, int ply) {
    enum { REPETITION_INTERVAL = 8 };
    if (counter->depth == SADDLE_TO_THE_END && ply > 0 && ply % REPETITION_INTERVAL == 0 &&
        saddle_state_repeats(counter->game, state_after(counter, ply - 1), ply - 1, state_after,
                             counter)) {
        counter->stop = COUNTER_REPEATS;
        return;
    }
    if (ply == SADDLE_MAX_DEPTH) {
        counter->stop = COUNTER_TOO_DEEP;
        return;
    }
    size_t stride = saddle_state_stride(counter->game);
    size_t size = stride + (size_t)counter->game->shape.max_moves * sizeof(saddle_move);
    /* Only a game with a huge number of moves gets near this. */
    if ((size_t)ply * size > FRAME_ALLOWANCE) {
        counter->stop = COUNTER_TOO_WIDE;
        return;
    }
    char *block = malloc(size);
    if (block)
        counter->frames[ply] = (counter_frame){.next = block, .moves = (void *)(block + stride)};
    else
        counter->stop = COUNTER_OUT_OF_MEMORY;
}

/* A key in the set starts with its ply plus one, which also keeps its first word from being 0. */
static int ply_bits(const saddle_counter *counter) {
    int deepest = counter->depth == SADDLE_TO_THE_END ? SADDLE_MAX_DEPTH : counter->depth;
    return bits_needed((uint64_t)deepest + 1);
}

static bool is_new(saddle_counter *counter, const void *state, int ply) {
    const saddle_game *game = counter->game;
    if (game->equal_image)
        state = game->equal_image(game, state, (char *)counter->image + saddle_state_stride(game));
    if (counter->options.unit == SADDLE_COUNT_SYMMETRY_CLASSES && game->rules->canonical) {
        game->rules->canonical(game, state, counter->image);
        state = counter->image;
    }
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    if (!saddle_steady_key(game, state, counter->long_keys, key)) {
        counter->stop = COUNTER_OUT_OF_MEMORY;
        return false;
    }

    uint64_t with_ply[SADDLE_MAX_KEY_WORDS + 1];
    key_writer writer = key_writer_at(with_ply);
    key_put(&writer, (uint64_t)ply + 1, ply_bits(counter));
    for (int done = 0; done < game->shape.key_bits; done += 64)
        key_put(&writer, key[done / 64], int_min(64, game->shape.key_bits - done));

    key_set_result result = saddle_key_set_add(&counter->seen, with_ply);
    if (result == KEY_SET_FULL || counter->long_keys->bytes > counter->long_key_room)
        counter->stop = COUNTER_SET_FULL;
    return result == KEY_ADDED;
}

/* Starts again with a larger set whenever one fills: small counts stay quick, and the old and new
 * sets never take up memory together. */
static void count_distinct(saddle_counter *counter, const void *state) {
    int words = key_words(counter->game->shape.key_bits + ply_bits(counter));
    size_t memory = counter->options.memory ? counter->options.memory : SADDLE_DEFAULT_MEMORY;
    /* States that are too long for their keys may need up to half. */
    dictionary long_keys = {0};
    counter->long_keys = &long_keys;
    counter->long_key_room = counter->game->key_is_local ? memory / 2 : 0;
    size_t share = 1;
    while (memory / share > FIRST_SET_BYTES)
        share *= SET_GROWTH;
    do {
        memset(counter->by_ply, 0, sizeof counter->by_ply);
        memset(counter->by_result, 0, sizeof counter->by_result);
        size_t bytes = (memory - (long_keys.bytes ? counter->long_key_room : 0)) / share;
        saddle_dictionary_release(&long_keys);
        counter->stop = COUNTER_RUNNING;
        if (saddle_key_set_init(&counter->seen, words, bytes))
            counter->game->engine->count(counter, state);
        else
            counter->stop = COUNTER_OUT_OF_MEMORY;
        saddle_key_set_release(&counter->seen);
        share /= SET_GROWTH;
    } while (counter->stop == COUNTER_SET_FULL && share > 0);
    saddle_dictionary_release(&long_keys);
    counter->long_keys = NULL;
}

static saddle_status make_tally(saddle_counter *counter, saddle_tally **tally,
                                saddle_error *error) {
    if (game_is_broken(counter->game))
        return saddle_game_status(counter->game, error);
    if (counter->stop == COUNTER_TOO_DEEP)
        return SADDLE_REFUSE(error, "a game runs past %d plies, the most that can be followed",
                             SADDLE_MAX_DEPTH);
    if (counter->stop == COUNTER_REPEATS)
        return SADDLE_REFUSE(error, "%s repeats positions, so a count of it needs a depth",
                             counter->game->name);
    if (counter->stop == COUNTER_TOO_WIDE)
        return SADDLE_REFUSE(error,
                             "with up to %d moves a turn, this game cannot be counted that deep",
                             counter->game->shape.max_moves);
    if (counter->stop == COUNTER_OUT_OF_MEMORY)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_timer_read(&counter->timer);
    saddle_tally last = tally_so_far(counter);
    saddle_tally *made = malloc(sizeof *made + last.ply_count * sizeof(uint64_t));
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    *made = last;
    made->complete = counter->stop == COUNTER_RUNNING;
    made->by_ply = memcpy(made + 1, last.by_ply, last.ply_count * sizeof(uint64_t));
    *tally = made;
    return SADDLE_OK;
}

saddle_status saddle_count(const saddle_position *position, int depth,
                           const saddle_count_options *options, saddle_tally **tally,
                           saddle_error *error) {
    *tally = NULL;
    const saddle_game *game = position->game;
    saddle_count_options chosen;
    saddle_status status = saddle_options_read(&chosen, sizeof chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    if (depth < SADDLE_TO_THE_END || depth > SADDLE_MAX_DEPTH)
        return SADDLE_REFUSE(error, "the depth must be from 0 to %d", SADDLE_MAX_DEPTH);
    if (depth == SADDLE_TO_THE_END && game->rules->intractable)
        return SADDLE_REFUSE(error, "a count of %s needs a depth", game->name);
    if (chosen.unit != SADDLE_COUNT_SEQUENCES && !game->rules->key)
        return SADDLE_REFUSE(error, "%s has no key to tell positions apart", game->name);

    saddle_counter *counter = calloc(1, sizeof *counter);
    if (!counter)
        return SADDLE_OUT_OF_MEMORY(error);
    counter->game = game;
    counter->poll = poll_clock;
    counter->add_frame = add_frame;
    counter->is_new = is_new;
    counter->options = chosen;
    counter->depth = depth;
    counter->timer = saddle_timer_start(chosen.seconds);
    counter->image = malloc(2 * saddle_state_stride(game));
    if (!counter->image)
        counter->stop = COUNTER_OUT_OF_MEMORY;
    else if (chosen.unit == SADDLE_COUNT_SEQUENCES)
        game->engine->count(counter, position->state);
    else
        count_distinct(counter, position->state);
    status = make_tally(counter, tally, error);

    for (int ply = 0; counter->frames[ply].next; ply++)
        free(counter->frames[ply].next);
    free(counter->image);
    free(counter);
    return status;
}

void saddle_tally_free(saddle_tally *tally) {
    free(tally);
}

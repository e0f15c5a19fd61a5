/* Whether the proofs in a store of version 1 hold for a script. The release that wrote those copied
 * every table apart, and let the rules remember things, so they hold if the game never does what
 * that would change. */
#include "game/count/key_set.h"
#include "lua/rules/scripted_game.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYS = 100 * 1000, RANDOM_PLAYS = 20 * 1000, LONGEST_GAME = 1000 };
enum { SET_BYTES = 4 << 20, MOST_WAITING_BYTES = 64 << 20 };

typedef struct survey {
    const saddle_game *game;
    void *now, *next, *image;
    saddle_move *moves;
    saddle_key_set seen;
    ARRAY(void *) waiting;
    size_t bytes_waiting;
} survey;

/* Asks all that a proof would. Returns the number of moves. */
static int visit(const survey *tour, const void *state) {
    const saddle_game *game = tour->game;
    const saddle_rules *rules = game->rules;
    if (rules->turn(game, state) == SADDLE_GAME_OVER)
        return 0;
    if (rules->canonical)
        rules->canonical(game, state, tour->image);
    if (rules->bounds)
        rules->bounds(game, state, 0);
    return rules->moves(game, state, tour->moves);
}

static bool is_in_doubt(const survey *tour) {
    const script *loaded = ((const scripted_game *)tour->game)->script;
    return game_is_broken(tour->game) || loaded->changes_outside || loaded->was_misread;
}

/* False if there is no room. */
static bool add_if_new(survey *tour, const void *state) {
    uint64_t hash = tour->game->rules->hash(tour->game, state) | 1;
    key_set_result result = saddle_key_set_add(&tour->seen, &hash);
    if (result != KEY_ADDED)
        return result == KEY_PRESENT;
    size_t size = tour->game->used_size(state);
    tour->bytes_waiting += size;
    void *copy = tour->bytes_waiting < MOST_WAITING_BYTES && array_reserve(tour->waiting, 1)
                     ? malloc(size)
                     : NULL;
    if (copy)
        tour->waiting.items[tour->waiting.count++] = memcpy(copy, state, size);
    return copy != NULL;
}

static bool visit_every_position(survey *tour) {
    const saddle_game *game = tour->game;
    game->rules->start(game, tour->next);
    bool has_room = add_if_new(tour, tour->next);
    for (int plays = 0; has_room && tour->waiting.count > 0 && !is_in_doubt(tour);) {
        void *state = tour->waiting.items[--tour->waiting.count];
        for (int i = visit(tour, state) - 1; has_room && i >= 0; i--) {
            game->rules->play(game, state, tour->moves[i], tour->next);
            has_room = ++plays < MOST_PLAYS && add_if_new(tour, tour->next);
        }
        tour->bytes_waiting -= game->used_size(state);
        free(state);
    }
    return has_room;
}

static void play_random_games(const survey *tour) {
    const saddle_game *game = tour->game;
    uint64_t seed = 0;
    void *states[2] = {tour->now, tour->next};
    for (int plays = 0; plays < RANDOM_PLAYS && !is_in_doubt(tour); plays++) {
        game->rules->start(game, states[0]);
        for (int ply = 0; ply < LONGEST_GAME; ply++, plays++) {
            int count = visit(tour, states[ply % 2]);
            if (count == 0)
                break;
            game->rules->play(game, states[ply % 2], tour->moves[random_below(&seed, count)],
                              states[1 - ply % 2]);
        }
    }
}

old_proofs saddle_script_judge_old_proofs(const saddle_game *game) {
    /* A copy of the game can be wary, and break, with no harm to other threads. */
    scripted_game copy = *(const scripted_game *)game;
    saddle_breakage breakage = {.wary = true};
    copy.base.breakage = &breakage;
    size_t stride = saddle_state_stride(game);
    unsigned char *states = malloc(3 * stride);
    survey tour = {.game = &copy.base,
                   .moves = malloc((size_t)game->shape.max_moves * sizeof(saddle_move))};
    old_proofs verdict = OLD_PROOFS_UNVERIFIED;
    if (states && tour.moves && saddle_key_set_init(&tour.seen, 1, SET_BYTES)) {
        tour.now = states;
        tour.next = states + stride;
        tour.image = states + 2 * stride;
        if (visit_every_position(&tour))
            verdict = OLD_PROOFS_SOUND;
        else
            play_random_games(&tour);
    }
    while (tour.waiting.count > 0)
        free(tour.waiting.items[--tour.waiting.count]);
    free((void *)tour.waiting.items);
    saddle_key_set_release(&tour.seen);
    free(tour.moves);
    free(states);
    return is_in_doubt(&tour) ? OLD_PROOFS_IN_DOUBT : verdict;
}

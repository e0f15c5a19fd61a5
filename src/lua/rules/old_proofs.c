/* Whether the proofs in a store of version 1 hold for a script. The release that wrote those copied
 * every table apart, and let the rules remember things, so they hold if the game never does what
 * that would change. */
#include "game/count/key_set.h"
#include "lua/rules/scripted_game.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYS = 100 * 1000, RANDOM_PLAYS = 20 * 1000, LONGEST_GAME = 1000 };
enum { SET_BYTES = 4 << 20, MOST_WAITING_BYTES = 64 << 20 };

typedef struct state_survey {
    const saddle_game *game;
    void *now, *next, *image;
    saddle_move *moves;
    saddle_key_set seen;
    ARRAY(void *) waiting;
    size_t bytes_waiting;
} state_survey;

/* Asks all that a proof would. Returns the number of moves. */
static int visit(const state_survey *survey, const void *state) {
    const saddle_game *game = survey->game;
    const saddle_rules *rules = game->rules;
    if (rules->turn(game, state) == SADDLE_GAME_OVER)
        return 0;
    if (rules->canonical)
        rules->canonical(game, state, survey->image);
    if (rules->bounds)
        rules->bounds(game, state, 0);
    return rules->moves(game, state, survey->moves);
}

static bool is_in_doubt(const state_survey *survey) {
    const script *loaded = ((const scripted_game *)survey->game)->script;
    return game_is_broken(survey->game) || loaded->changes_outside || loaded->unsafe_for_v1_store;
}

/* False if there is no room. */
static bool add_if_new(state_survey *survey, const void *state) {
    uint64_t hash = survey->game->rules->hash(survey->game, state) | 1;
    key_set_result result = saddle_key_set_add(&survey->seen, &hash);
    if (result != KEY_ADDED)
        return result == KEY_PRESENT;
    size_t size = survey->game->used_size(state);
    survey->bytes_waiting += size;
    void *copy = survey->bytes_waiting < MOST_WAITING_BYTES && array_reserve(survey->waiting, 1)
                     ? malloc(size)
                     : NULL;
    if (copy)
        survey->waiting.items[survey->waiting.count++] = memcpy(copy, state, size);
    return copy != NULL;
}

static bool visit_every_position(state_survey *survey) {
    const saddle_game *game = survey->game;
    game->rules->start(game, survey->next);
    bool has_room = add_if_new(survey, survey->next);
    for (int plays = 0; has_room && survey->waiting.count > 0 && !is_in_doubt(survey);) {
        void *state = survey->waiting.items[--survey->waiting.count];
        for (int i = visit(survey, state) - 1; has_room && i >= 0; i--) {
            game->rules->play(game, state, survey->moves[i], survey->next);
            has_room = ++plays < MOST_PLAYS && add_if_new(survey, survey->next);
        }
        survey->bytes_waiting -= game->used_size(state);
        free(state);
    }
    return has_room;
}

static void play_random_games(const state_survey *survey) {
    const saddle_game *game = survey->game;
    uint64_t seed = 0;
    void *states[2] = {survey->now, survey->next};
    for (int plays = 0; plays < RANDOM_PLAYS && !is_in_doubt(survey); plays++) {
        game->rules->start(game, states[0]);
        for (int ply = 0; ply < LONGEST_GAME; ply++, plays++) {
            int count = visit(survey, states[ply % 2]);
            if (count == 0)
                break;
            game->rules->play(game, states[ply % 2], survey->moves[random_below(&seed, count)],
                              states[1 - ply % 2]);
        }
    }
}

old_proofs saddle_script_judge_old_proofs(const saddle_game *game) {
    /* A copy of the game can be in checking mode, and break, with no harm to other threads. */
    scripted_game copy = *(const scripted_game *)game;
    saddle_breakage breakage = {.checking = true};
    copy.base.breakage = &breakage;
    size_t stride = saddle_state_stride(game);
    unsigned char *states = malloc(3 * stride);
    state_survey survey = {.game = &copy.base,
                           .moves = malloc((size_t)game->shape.max_moves * sizeof(saddle_move))};
    old_proofs verdict = OLD_PROOFS_UNVERIFIED;
    if (states && survey.moves && saddle_key_set_init(&survey.seen, 1, SET_BYTES)) {
        survey.now = states;
        survey.next = states + stride;
        survey.image = states + 2 * stride;
        if (visit_every_position(&survey))
            verdict = OLD_PROOFS_SOUND;
        else
            play_random_games(&survey);
    }
    while (survey.waiting.count > 0)
        free(survey.waiting.items[--survey.waiting.count]);
    free((void *)survey.waiting.items);
    saddle_key_set_release(&survey.seen);
    free(survey.moves);
    free(states);
    return is_in_doubt(&survey) ? OLD_PROOFS_IN_DOUBT : verdict;
}

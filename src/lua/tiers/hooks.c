#include "lua/tiers/hooks.h"

#include "game/score.h"
#include "lua/native/jobs.h"
#include "lua/rules/hook_numbers.h"
#include "lua/tiers/forms.h"

/* In a function of `game` and `state`: the interpreter's hook, and what it takes first. */
#define INTERPRETED(hook) tiers_of(game)->hook
#define ARGUMENTS game, saddle_for_interpreter(game, state)

static int after(const saddle_game *game, int answer) {
    saddle_after_interpreter(game, NULL);
    return answer;
}

static void start(const saddle_game *game, void *state) {
    INTERPRETED(rules.start)(game, state);
    saddle_after_interpreter(game, state);
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    if (saddle_try_compiled(game, saddle_native_play,
                            &(native_call){state, HOOK_PLAY, move, next, 0})) {
        extend_trail(state, move, next);
        return;
    }
    INTERPRETED(rules.play)(ARGUMENTS, move, next);
    saddle_after_interpreter(game, next);
}

static bool pass(const saddle_game *game, const void *state, void *next) {
    native_call call = {state, HOOK_PASS, .result = next};
    if (saddle_try_compiled(game, saddle_native_play, &call)) {
        if (call.count) {
            copy_trail(state, next);
            ((scripted_state *)next)->trail_is_cut = true;
        }
        return call.count;
    }
    bool passes = INTERPRETED(rules.pass)(ARGUMENTS, next);
    saddle_after_interpreter(game, passes ? next : NULL);
    return passes;
}

static int moves(const saddle_game *game, const void *state, saddle_move *listed) {
    bool is_chance = ((const scripted_state *)state)->turn == SADDLE_CHANCE;
    native_call call = {state, is_chance ? HOOK_OUTCOMES : HOOK_MOVES, .result = listed};
    if (saddle_try_compiled(game, is_chance ? saddle_native_outcomes : saddle_native_list, &call) &&
        call.count > 0)
        return call.count;
    return after(game, INTERPRETED(rules.moves)(ARGUMENTS, listed));
}

static int count_moves(const saddle_game *game, const void *state) {
    native_call call = {state, .hook = HOOK_MOVES};
    if (call.state->payoffs[0] == 0 && saddle_try_compiled(game, saddle_native_list, &call))
        return call.count;
    return after(game, INTERPRETED(rules.count_moves)(ARGUMENTS));
}

static int tactical(const saddle_game *game, const void *state, saddle_move *listed) {
    native_call call = {state, HOOK_TACTICAL, .result = listed};
    if (saddle_try_compiled(game, saddle_native_list, &call))
        return call.count;
    return after(game, INTERPRETED(rules.tactical)(ARGUMENTS, listed));
}

static int candidates(const saddle_game *game, const void *state, saddle_move *listed) {
    native_call call = {state, HOOK_CANDIDATES, .result = listed};
    if (saddle_try_compiled(game, saddle_native_list, &call))
        return call.count > 0 ? call.count : moves(game, state, listed);
    return after(game, INTERPRETED(rules.candidates)(ARGUMENTS, listed));
}

static int weight(const saddle_game *game, const void *state, saddle_move outcome) {
    native_call call = {state, HOOK_OUTCOMES, .move = outcome};
    if (saddle_try_compiled(game, saddle_native_outcomes, &call))
        return call.count;
    return after(game, INTERPRETED(rules.weight)(ARGUMENTS, outcome));
}

static size_t view(const saddle_game *game, const void *state, int player, char *bytes) {
    native_call call = {state, HOOK_VIEW, (saddle_move)player, bytes, 0};
    if (saddle_try_compiled(game, saddle_native_view, &call))
        return (size_t)call.count;
    return (size_t)after(game, (int)INTERPRETED(rules.view)(ARGUMENTS, player, bytes));
}

static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    if (saddle_try_compiled(game, saddle_native_features, &(native_call){state, .result = measure}))
        return;
    INTERPRETED(rules.features)(ARGUMENTS, measure);
    saddle_after_interpreter(game, NULL);
}

static saddle_bounds bounds(const saddle_game *game, const void *state, int goal) {
    saddle_bounds known = widest_bounds(game, game->rules);
    if (saddle_try_compiled(game, saddle_native_bounds, &(native_call){state, .result = &known}))
        return known;
    known = INTERPRETED(rules.bounds)(ARGUMENTS, goal);
    saddle_after_interpreter(game, NULL);
    return known;
}

static void canonical(const saddle_game *game, const void *state, void *image) {
    if (saddle_try_compiled(game, saddle_native_canonical,
                            &(native_call){state, .result = image})) {
        copy_trail(state, image);
        saddle_make_flat((const scripted_game *)game, image);
        return;
    }
    INTERPRETED(rules.canonical)(ARGUMENTS, image);
    saddle_after_interpreter(game, image);
}

static bool try_number(const saddle_game *game, const void *state, script_hook hook,
                       saddle_move move, double *answer) {
    return saddle_try_compiled(game, saddle_native_number,
                               &(native_call){state, hook, move, answer, 0});
}

static int rank(const saddle_game *game, const void *state, saddle_move move, const void *next,
                int goal) {
    double answer = 0;
    if (try_number(game, state, HOOK_RANK, move, &answer))
        return hook_rank(answer);
    return after(game, INTERPRETED(rules.rank)(ARGUMENTS, move, next, goal));
}

static int gain(const saddle_game *game, const void *state, saddle_move move) {
    double answer = 0;
    if (try_number(game, state, HOOK_GAIN, move, &answer))
        return hook_gain(answer, game->rules->margin);
    return after(game, INTERPRETED(rules.gain)(ARGUMENTS, move));
}

static bool exchange(const saddle_game *game, const void *state, saddle_move move, int least) {
    double answer = 0;
    if (try_number(game, state, HOOK_EXCHANGE, move, &answer))
        return hook_exchange(answer, game->rules->margin, least);
    return after(game, INTERPRETED(rules.exchange)(ARGUMENTS, move, least));
}

static bool threatened(const saddle_game *game, const void *state) {
    double answer = 0;
    if (((const scripted_state *)state)->turn < 0 ||
        try_number(game, state, HOOK_THREATENED, 0, &answer))
        return answer != 0;
    return after(game, INTERPRETED(rules.threatened)(ARGUMENTS));
}

/* The rest are the interpreter's alone. */

static const char *ending(const saddle_game *game, const void *state) {
    const char *words = INTERPRETED(rules.ending)(ARGUMENTS);
    saddle_after_interpreter(game, NULL);
    return words;
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    INTERPRETED(notation.name_move)(ARGUMENTS, move, name);
    saddle_after_interpreter(game, NULL);
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    INTERPRETED(notation.draw)(ARGUMENTS, drawing);
    saddle_after_interpreter(game, NULL);
}

static void draw_view(const saddle_game *game, const void *state, int player,
                      saddle_text *drawing) {
    INTERPRETED(notation.draw_view)(ARGUMENTS, player, drawing);
    saddle_after_interpreter(game, NULL);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    INTERPRETED(notation.write_board)(ARGUMENTS, text);
    saddle_after_interpreter(game, NULL);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *text, void *state,
                                 saddle_error *error) {
    saddle_reading reading = INTERPRETED(notation.read_board)(game, text, state, error);
    saddle_after_interpreter(game, state);
    return reading;
}

static const void *equal_image(const saddle_game *game, const void *state, void *image) {
    const scripted_game *scripted = (const scripted_game *)game;
    if ((((const scripted_state *)state)->is_flat && !scripted->layout->has_floats) ||
        INTERPRETED(interpreted.equal_image)(ARGUMENTS, image) != image)
        return state;
    saddle_make_flat(scripted, image);
    return image;
}

/* A store holds the packed bytes, which no layout has a say in. */
static const void *lasting_key(const saddle_game *game, const void *state, size_t *length) {
    return INTERPRETED(interpreted.lasting_key)(ARGUMENTS, length);
}

void saddle_set_tiered_hooks(scripted_game *game) {
#define REPLACE(table, hook) (table).hook = (table).hook ? (hook) : NULL
    REPLACE(game->rules, start);
    REPLACE(game->rules, play);
    REPLACE(game->rules, pass);
    REPLACE(game->rules, moves);
    REPLACE(game->rules, count_moves);
    REPLACE(game->rules, tactical);
    REPLACE(game->rules, candidates);
    REPLACE(game->rules, weight);
    REPLACE(game->rules, features);
    REPLACE(game->rules, bounds);
    REPLACE(game->rules, canonical);
    REPLACE(game->rules, rank);
    REPLACE(game->rules, gain);
    REPLACE(game->rules, exchange);
    REPLACE(game->rules, threatened);
    REPLACE(game->rules, ending);
    REPLACE(game->rules, view);
    REPLACE(game->notation, name_move);
    REPLACE(game->notation, draw);
    REPLACE(game->notation, draw_view);
    REPLACE(game->notation, write_board);
    REPLACE(game->notation, read_board);
    REPLACE(game->base, equal_image);
    REPLACE(game->base, lasting_key);
}

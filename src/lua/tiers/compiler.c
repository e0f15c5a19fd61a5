#include "lua/tiers/compiler.h"

#include "base/platform/clock.h"
#include "lua/native/snapshot.h"
#include "lua/tiers/self_test.h"

_Static_assert((int)HOOK_COUNT <= (int)RT_MOST_HOOKS, "a translation has a place for each hook");

/* Names, drawings and the like are too rare to be worth compiling. */
static const struct {
    script_hook hook;
    int arguments, wanted;
} compiled_hooks[] = {
    {HOOK_TURN, 1, 1},           {HOOK_MOVES, 1, 1},      {HOOK_OUTCOMES, 1, 2},
    {HOOK_PLAY, 2, 1},           {HOOK_WINNER, 1, 1},     {HOOK_MARGIN, 1, 1},
    {HOOK_PAYOFFS, 1, WANT_ALL}, {HOOK_FEATURES, 2, 1},   {HOOK_TACTICAL, 1, 1},
    {HOOK_SYMMETRIES, 1, 1},     {HOOK_BOUNDS, 1, 2},     {HOOK_RANK, 2, 1},
    {HOOK_CANDIDATES, 1, 1},     {HOOK_THREATENED, 1, 1}, {HOOK_GAIN, 2, 1},
    {HOOK_EXCHANGE, 2, 1},       {HOOK_PASS, 1, 1},       {HOOK_VIEW, 2, 1},
};

static saddle_status translate(compiled_tier *tier, saddle_error *error) {
    native_rules *rules = &tier->rules;
    const scripted_game *game = rules->game;
    snapshot *fixed = &rules->constants;
    if (setjmp(fixed->heap.escape))
        return SADDLE_REFUSE(error, "%s: %s", game->script->path,
                             fixed->heap.reason ? fixed->heap.reason : "it holds a NaN");
    if (game->layout)
        saddle_mirror_intern_keys(fixed, game->layout);
    rt_word functions[HOOK_COUNT] = {0};
    saddle_status status = saddle_snapshot_take(fixed, functions, error);
    if (status != SADDLE_OK)
        return status;
    saddle_native_rules_prepare(rules);
    entry_point entries[RT_MOST_HOOKS] = {0};
    for (size_t i = 0; i < SADDLE_LENGTH(compiled_hooks); i++)
        entries[compiled_hooks[i].hook] =
            (entry_point){functions[compiled_hooks[i].hook], compiled_hooks[i].arguments,
                          compiled_hooks[i].wanted, NULL};
    entries[HOOK_MOVES].arguments += game->script->tells_mover;
    saddle_translate(&tier->translated, fixed, entries, game->layout);
    rules->pool = tier->translated.emitted.to.pool.items;
    rules->variable_count = tier->translated.whole.variable_count;
    return SADDLE_OK;
}

void saddle_tier_open(compiled_tier *tier, const scripted_game *game) {
    mutex_init(&tier->lock);
    tier->rules.game = game;
    tier->state = TIER_REFUSED;
    saddle_error *error = &tier->refusal;
    if (game->script->compile == SADDLE_COMPILE_OFF || !saddle_can_build) {
        saddle_error_set(error, "%s",
                         saddle_can_build ? "compiling is turned off"
                                          : "this build of saddle runs no compiler");
        return;
    }
    if (saddle_snapshot_open(&tier->rules.constants, game->script, error) != SADDLE_OK ||
        translate(tier, error) != SADDLE_OK ||
        (game->script->changes_outside && saddle_has_changed_constants(&tier->translated, error)) ||
        saddle_build_new(tier->translated.source, tier->translated.length, &tier->build, error) !=
            SADDLE_OK)
        return;
    tier->state = TIER_WAITING;
    tier->opened = saddle_clock_now();
    saddle_tier_poll(tier);
}

void saddle_tier_release(compiled_tier *tier) {
    saddle_build_free(tier->build);
    saddle_translation_release(&tier->translated);
    saddle_snapshot_release(&tier->rules.constants);
    mutex_destroy(&tier->lock);
}

void saddle_tier_refuse(compiled_tier *tier, const saddle_error *cause) {
    mutex_lock(&tier->lock);
    if (tier->state != TIER_REFUSED)
        tier->refusal = *cause;
    tier->state = TIER_REFUSED;
    mutex_unlock(&tier->lock);
}

saddle_status saddle_tier_wait(compiled_tier *tier, saddle_allowance *allowance,
                               saddle_error *error) {
    if (tier->state != TIER_WAITING)
        return SADDLE_OK;
    saddle_error cause;
    saddle_status status = saddle_build_finish(tier->build, allowance, &cause);
    if (status == SADDLE_STOPPED) {
        saddle_error_set(error, "%s", cause.message);
        return status;
    }
    mutex_lock(&tier->lock);
    if (tier->state == TIER_WAITING) {
        tier->rules.program = saddle_build_symbol(tier->build, "saddle_program");
        if (status == SADDLE_OK)
            status = tier->rules.program
                         ? saddle_replay_trials(&tier->rules, &tier->translated, &cause)
                         : SADDLE_FAIL(&cause, "the C compiler built something else");
        if (status != SADDLE_OK)
            tier->refusal = cause;
        tier->state = status == SADDLE_OK ? TIER_IN_USE : TIER_REFUSED;
    }
    mutex_unlock(&tier->lock);
    return SADDLE_OK;
}

void saddle_tier_poll(compiled_tier *tier) {
    const double moment = 0.02;
    if (tier->state != TIER_WAITING)
        return;
    build_state built = saddle_build_poll(tier->build);
    if (built == BUILD_IDLE && saddle_clock_now() - tier->opened > moment)
        saddle_build_start(tier->build);
    else if (built == BUILD_READY || built == BUILD_FAILED)
        saddle_tier_wait(tier, NULL, NULL);
}

/* Making a game of a script that has turns and moves. */
#include "game/information/view.h"
#include "game/payoff.h"
#include "lua/loading.h"
#include "lua/rules/hook_calls.h"
#include "lua/sandbox/ordering.h"
#include "search/runtime_engine.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>
#ifdef SADDLE_HAS_MD
#include <sha2.h>
#endif

/* A size is 0 if the script does not declare it. */
typedef struct declared_sizes {
    scripted_game *game;
    int state_bytes, max_moves;
} declared_sizes;

static void require_rules(lua_State *lua, const script *loaded) {
    static const script_hook required[] = {HOOK_START, HOOK_TURN, HOOK_MOVES, HOOK_PLAY};
    for (size_t i = 0; i < SADDLE_LENGTH(required); i++)
        if (!loaded->has[required[i]])
            script_error(lua, "%s is missing; a game needs start, turn, moves and play",
                         saddle_hook_names[required[i]]);
    if (loaded->has[HOOK_WINNER] + loaded->has[HOOK_MARGIN] + loaded->has[HOOK_PAYOFFS] != 1)
        script_error(lua, "a game needs exactly one of winner (who has won), margin (what "
                          "the first of two players wins from the other) and payoffs (a "
                          "number for each player)");
    if (loaded->has[HOOK_MARGIN] && loaded->players != 2)
        script_error(lua, "margin is for two players; use payoffs");
}

/* A script with no weights names its features by those of the start, and they weigh nothing. */
static void read_weights(lua_State *lua, scripted_game *game) {
    int type = saddle_script_push_field(lua, "weights");
    if (type != LUA_TNIL && (type != LUA_TTABLE || !game->script->has[HOOK_FEATURES]))
        script_error(lua, "weights must be a table such as {corners = 2.5}, and goes with a "
                          "function features");
    if (!game->script->has[HOOK_FEATURES])
        return;
    if (type == LUA_TNIL) {
        if (game->script->output)
            fprintf(game->script->output,
                    "%s: warning: with no weights, its features count for nothing\n",
                    game->script->path);
        saddle_script_push_start(lua);
        push_hook(lua, HOOK_FEATURES);
        lua_insert(lua, -2);
        lua_pushinteger(lua, 1);
        lua_call(lua, 2, 1);
    }
    int table = lua_gettop(lua);
    saddle_unwrap(lua, table);
    lua_Integer count = lua_istable(lua, table) ? saddle_push_sorted_keys(lua, table) : 0;
    if (count < 1 || count > SADDLE_MAX_FEATURES)
        script_error(lua, "weights must name from 1 to %d features", SADDLE_MAX_FEATURES);
    game->features = calloc((size_t)count, sizeof *game->features);
    game->base.evaluation.features = game->features;
    for (int i = 0; game->features && i < count; i++, lua_pop(lua, 1)) {
        const char *name = lua_rawgeti(lua, -1, i + 1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
        char *kept = strdup(name);
        game->features[game->base.evaluation.count++].name = kept;
        if (!kept || !*name || strcmp(saddle_script_sanitise(kept), name) != 0)
            script_error(lua, "a feature's name must be a string of plain UTF-8 text");
        bool is_number = lua_rawget(lua, table) == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1));
        if (type != LUA_TNIL && !is_number)
            script_error(lua, "the weight of '%s' must be a finite number", kept);
        game->features[i].weight = type == LUA_TNIL ? 0 : lua_tonumber(lua, -1);
    }
}

static bool read_flag(lua_State *lua, const char *name, bool otherwise) {
    int type = saddle_script_push_field(lua, name);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        script_error(lua, "%s must be true or false", name);
    return type == LUA_TNIL ? otherwise : lua_toboolean(lua, -1);
}

static void read_traits(lua_State *lua, scripted_game *game) {
    saddle_rules *rules = &game->rules;
    rules->threefold_repetition = read_flag(lua, "threefold_repetition", false);
    rules->repeats = read_flag(lua, "repeats", rules->threefold_repetition);
    game->base.repeats_unstated = lua_isnil(lua, -1) && !rules->repeats;
    rules->claimable_draws = read_flag(lua, "claimable_draws", false);
    rules->count_moves = rules->claimable_draws ? saddle_script_count_moves : NULL;
    rules->strict_perft = read_flag(lua, "strict_perft", false);
    rules->intractable = read_flag(lua, "intractable", false);
    if (saddle_rules_fault(rules))
        script_error(lua, "%s", saddle_rules_fault(rules));
}

static void read_denominator(lua_State *lua, scripted_game *game) {
    int declared =
        saddle_script_count_field(lua, "payoff_denominator", 1, MOST_PAYOFF_DENOMINATOR, 0);
    if (declared && game->rules.win_draw_loss)
        script_error(lua, "payoff_denominator goes with margin or payoffs, and not with winner");
    game->base.payoff_denominator = int_max(1, declared);
    game->denominator_is_sure = declared || game->rules.win_draw_loss;
}

static int read_game(lua_State *lua) {
    declared_sizes *sizes = lua_touserdata(lua, 1);
    require_rules(lua, sizes->game->script);
    sizes->state_bytes = saddle_script_count_field(lua, "state_bytes", 1, MOST_STATE_BYTES, 0);
    sizes->max_moves = saddle_script_count_field(lua, "max_moves", 1, SADDLE_MAX_MOVES, 0);
    saddle_script_read_search_hooks(lua, sizes->game);
    lua_settop(lua, 1);
    saddle_script_seek_misplaced_hooks(lua, sizes->game);
    read_traits(lua, sizes->game);
    read_denominator(lua, sizes->game);
    read_weights(lua, sizes->game);
    return 0;
}

static void release_own(saddle_game *base) {
    scripted_game *game = (scripted_game *)base;
    for (int i = 0; i < base->evaluation.count; i++)
        free((void *)game->features[i].name);
    free(game->features);
    saddle_samples_forget(&game->samples);
    saddle_layout_free(game->layout);
}

static void release_all(saddle_game *base) {
    release_own(base);
    saddle_script_free(((scripted_game *)base)->script);
}

#ifdef SADDLE_HAS_MD
/* No text has a zero byte, so those keep the parts apart. A store holds numerators, so their
 * denominator counts too. */
static void digest_sources(const script *loaded, int denominator, char *digest) {
    SHA2_CTX hash;
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)loaded->source.items, loaded->source.count);
    for (size_t i = 0; i < loaded->modules.count; i++) {
        const script_module *module = loaded->modules.items[i];
        if (!module->text.items)
            continue;
        SHA256Update(&hash, (const uint8_t *)"", 1);
        SHA256Update(&hash, (const uint8_t *)module->file, strlen(module->file) + 1);
        SHA256Update(&hash, (const uint8_t *)module->text.items, module->text.count);
    }
    phrase over = saddle_phrase("/%d", denominator);
    if (denominator > 1) {
        SHA256Update(&hash, (const uint8_t *)"", 1);
        SHA256Update(&hash, (const uint8_t *)over.text, strlen(over.text));
    }
    SHA256End(&hash, digest);
}
#else
/* Only a store reads the digest, and a build that has stores has libmd. */
#define digest_sources(loaded, denominator, digest) (void)0
#endif

/* So far there has been one interpreter, which has loaded the script and made its start. */
static void identify(scripted_game *game) {
    const script *loaded = game->script;
    char *digest = game->base.digest;
    digest_sources(loaded, game->base.payoff_denominator, digest);
    if (!loaded->first || !loaded->first->box.has_drawn)
        return;
    snprintf(digest + strlen(digest), sizeof game->base.digest - strlen(digest), " seed %" PRIu64,
             loaded->seed);
    char seed[32] = "the script's own seed";
    if (!loaded->first->box.has_own_seed)
        snprintf(seed, sizeof seed, "seed %" PRIu64, loaded->seed);
    snprintf(
        game->note, sizeof game->note,
        "The script draws random numbers as it starts, so answers are for this one deal (%s), "
        "seen by all players. To deal by chance, let turn return \"chance\", and list what can "
        "be dealt in outcomes.",
        seed);
    game->base.note = game->note;
}

saddle_status saddle_script_make_game(script *loaded, bool simultaneous, saddle_game **game,
                                      saddle_error *error) {
    scripted_game *made = saddle_game_allocate(sizeof *made, &saddle_runtime_engine, NULL);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->script = loaded;
    made->base.rules = &made->rules;
    made->base.notation = &made->notation;
    made->base.release = release_own;
    made->base.slow = true;
    made->base.simultaneous = simultaneous;
    snprintf(made->base.name, sizeof made->base.name, "%s", loaded->title);
    saddle_script_set_rules(made);
    saddle_script_set_chance(made);
    saddle_script_set_optional_hooks(made);
    saddle_script_set_notation(made);
    saddle_script_set_views(made);

    declared_sizes sizes = {.game = made};
    saddle_status status = saddle_script_run(loaded, read_game, &sizes, UNCHECKED, NULL, error);
    if (status == SADDLE_OK && made->rules.features && !made->features)
        status = SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = saddle_script_play_trials(made, sizes.state_bytes, sizes.max_moves, error);
    if (status == SADDLE_OK && made->base.simultaneous &&
        (made->rules.threefold_repetition || made->rules.claimable_draws))
        status = SADDLE_REFUSE(error, "%s: %s", loaded->path, DRAWS_NEED_OPEN_TURNS);
    if (!game_has_perfect_information(&made->base))
        saddle_rules_drop_search_hooks(&made->rules);
    if (status != SADDLE_OK) {
        saddle_game_free(&made->base);
        return status;
    }
    identify(made);
    made->base.release = release_all;
    *game = &made->base;
    return SADDLE_OK;
}

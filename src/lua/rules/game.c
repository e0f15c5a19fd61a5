/* Making a game of a script that has turns and moves. */
#include "game/information/view.h"
#include "game/notation/named_moves.h"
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

/* What the script says, or else what a few random games suggest. */
typedef struct script_sizes {
    scripted_game *game;
    int state_bytes, max_moves;
    int largest_state, most_moves;
    uint64_t work_before;
    int denominator_needed;
    bool has_ended; /* a random game */
} script_sizes;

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
    script_sizes *sizes = lua_touserdata(lua, 1);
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

static void set_sizes(scripted_game *game, int state_bytes, int key_bytes, int max_moves) {
    enum { PACKING_SLACK = 32 };
    game->capacity = (size_t)int_min(state_bytes, MOST_STATE_BYTES) + PACKING_SLACK;
    game->base.shape = (saddle_shape){
        .state_size = sizeof(scripted_state) + game->capacity + SCRIPTED_TRAIL_SIZE,
        .max_moves = int_min(max_moves, SADDLE_MAX_MOVES),
        .key_bits = 64 * int_min(key_words(8 * key_bytes), SADDLE_MAX_KEY_WORDS),
        .score_limit = SADDLE_MAX_SCORE,
    };
}

enum { TRIAL_PLIES = 600, LONGEST_TRIAL = 300, TRIALS_NAMED = 60 };

static uint64_t work_of_trials(const script_sizes *sizes) {
    return sizes->game->script->first->box.work - sizes->work_before;
}

/* Slow rules must leave most of a time limit for the real work. It goes by instructions, so that
 * every process comes to the same sizes. */
static bool has_time_to_try(const script_sizes *sizes) {
    const double instructions_a_second = 20e6;
    double limit = sizes->game->script->allowance->timer.limit;
    return limit == 0 || (double)work_of_trials(sizes) < limit * instructions_a_second;
}

/* A time limit must not change the denominator. So beyond the first game to end, only those count
 * that any command has time for. */
static void note_ending(script_sizes *sizes) {
    const uint64_t work_always_allowed = 4000000;
    if (sizes->game->denominator_needed &&
        (!sizes->has_ended || work_of_trials(sizes) < work_always_allowed))
        sizes->game->base.payoff_denominator = sizes->denominator_needed;
    sizes->has_ended = true;
}

/* Returns how many plies it took. */
static int try_a_game(script_sizes *sizes, unsigned char *states, saddle_move *moves, int done) {
    scripted_game *scripted = sizes->game;
    saddle_game *game = &scripted->base;
    uint64_t seed = (uint64_t)done;
    uint64_t hashes[LONGEST_TRIAL];
    scripted_state *state = (void *)states;
    game->rules->start(game, state);
    int ply = 0;
    for (; ply < LONGEST_TRIAL && has_time_to_try(sizes); ply++) {
        sizes->largest_state = int_max(sizes->largest_state, (int)state->length);
        hashes[ply] = game->rules->hash(game, state);
        for (int before = 0; before < ply && game->repeats_unstated; before++)
            scripted->rules.repeats |= hashes[before] == hashes[ply];
        int count = state->turn == SADDLE_GAME_OVER ? 0 : game->rules->moves(game, state, moves);
        saddle_move move = count > 0 ? moves[random_below(&seed, count)] : 0;
        saddle_samples_note(&scripted->samples, state, moves, count, move);
        if (count == 0) {
            note_ending(sizes);
            break;
        }
        sizes->most_moves = int_max(sizes->most_moves, count);
        game->one_character_moves =
            game->one_character_moves &&
            (done + ply >= TRIALS_NAMED || saddle_names_are_characters(game, state, moves, count));
        void *next = states + (size_t)(ply + 1) % 2 * saddle_state_stride(game);
        game->rules->play(game, state, move, next);
        state = next;
    }
    return ply + 1;
}

typedef enum trial_choice { FIRST_MOVE, LAST_MOVE, ANY_MOVE } trial_choice;

/* Plays only to see how the game pays. */
static void seek_an_ending(script_sizes *sizes, unsigned char *states, saddle_move *moves,
                           trial_choice choice, int plies) {
    const uint64_t most_work = 20000000;
    saddle_game *game = &sizes->game->base;
    uint64_t seed = 0;
    uint64_t last_work = work_of_trials(sizes) + most_work;
    scripted_state *state = (void *)states;
    game->rules->start(game, state);
    for (int ply = 1; ply <= plies && state->turn != SADDLE_GAME_OVER && has_time_to_try(sizes) &&
                      work_of_trials(sizes) < last_work;
         ply++) {
        int count = game->rules->moves(game, state, moves);
        if (count == 0)
            break;
        int index = choice == ANY_MOVE    ? random_below(&seed, count)
                    : choice == LAST_MOVE ? count - 1
                                          : 0;
        void *next = states + (size_t)ply % 2 * saddle_state_stride(game);
        game->rules->play(game, state, moves[index], next);
        state = next;
    }
    game->payoff_denominator = sizes->denominator_needed;
}

/* An error is left for whoever comes to it, with moves of their own to tell of. But one that comes
 * of the order of the calls might never be met again, so it stays. */
static void forget_error(saddle_breakage *breakage) {
    if (breakage->health != GAME_BROKEN || strcmp(breakage->kind, FAULT_OUTSIDE_STATE) != 0)
        breakage->health = GAME_SOUND;
}

/* A game that ends by passes, as Go does, may be long at random. But a pass is mostly listed first
 * or last. */
static void play_trials(script_sizes *sizes, unsigned char *states, saddle_move *moves) {
    /* Slow rules get fewer games, so that a short job starts soon. */
    enum { ENOUGH_WORK = 6 * 1000 * 1000 };
    enum { PASSING_PLIES = SADDLE_MAX_PLAYERS, LONGEST_GAME = 3000 };
    scripted_game *game = sizes->game;
    game->denominator_needed = game->denominator_is_sure ? NULL : &sizes->denominator_needed;
    sizes->work_before = game->script->first->box.work;
    for (trial_choice end = FIRST_MOVE; game->denominator_needed && end <= LAST_MOVE; end++) {
        seek_an_ending(sizes, states, moves, end, PASSING_PLIES);
        forget_error(game->base.breakage);
    }
    for (int done = 0; done < TRIAL_PLIES && !game_is_broken(&game->base) &&
                       has_time_to_try(sizes) && work_of_trials(sizes) < ENOUGH_WORK;)
        done += try_a_game(sizes, states, moves, done);
    if (game->denominator_needed && !sizes->has_ended)
        seek_an_ending(sizes, states, moves, ANY_MOVE, LONGEST_GAME);
    forget_error(game->base.breakage);
    game->denominator_needed = NULL;
}

/* Only rules with views or simultaneous turns are told who moves: in others, a second parameter of
 * `moves` is the script's own. It takes trial games to tell which these are. */
static void play_trials_for_kind(script_sizes *sizes, unsigned char *states, saddle_move *moves) {
    scripted_game *game = sizes->game;
    script_sizes untried = *sizes;
    bool repeats = game->rules.repeats;
    game->has_met_joint_turn = &game->base.simultaneous;
    play_trials(sizes, states, moves);
    if (game->script->tells_mover && game_has_perfect_information(&game->base)) {
        game->script->tells_mover = false;
        game->base.one_character_moves = true;
        game->rules.repeats = repeats;
        saddle_samples_forget(&game->samples);
        *sizes = untried;
        play_trials(sizes, states, moves);
    }
    game->has_met_joint_turn = NULL;
}

static saddle_status try_games(script_sizes *sizes, saddle_error *error) {
    scripted_game *game = sizes->game;
    FILE *output = game->script->output;
    game->script->output = NULL;
    set_sizes(game, MOST_STATE_BYTES, 1, SADDLE_MAX_MOVES);
    unsigned char *states = malloc(2 * saddle_state_stride(&game->base));
    saddle_move *moves = malloc(SADDLE_MAX_MOVES * sizeof *moves);
    saddle_status status = states && moves ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    game->base.one_character_moves = true;
    if (states && moves)
        play_trials_for_kind(sizes, states, moves);
    free(states);
    free(moves);
    game->script->output = output;

    int largest = int_max(sizes->largest_state, sizes->state_bytes);
    set_sizes(game, int_max(sizes->state_bytes, 4096 + 8 * sizes->largest_state),
              largest + (sizes->state_bytes ? 0 : largest / 8 + 4),
              int_max(sizes->max_moves, 4096 + 16 * sizes->most_moves));
    return status;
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

    script_sizes sizes = {.game = made, .denominator_needed = 1};
    saddle_status status = saddle_script_run(loaded, read_game, &sizes, UNCHECKED, NULL, error);
    if (status == SADDLE_OK && made->rules.features && !made->features)
        status = SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = try_games(&sizes, error);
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

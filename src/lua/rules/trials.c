/* Trial games: a few random ones, which show what a script does not declare, such as its sizes and
 * its payoffs' denominator. */
#include "game/information/view.h"
#include "game/notation/named_moves.h"
#include "lua/rules/scripted_game.h"
#include <string.h>

typedef struct script_sizes {
    scripted_game *game;
    int largest_state, most_moves;
    uint64_t work_before;
    int denominator_needed;
    bool has_ended; /* a random game */
} script_sizes;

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

saddle_status saddle_script_play_trials(scripted_game *game, int state_bytes, int max_moves,
                                        saddle_error *error) {
    script_sizes sizes = {.game = game, .denominator_needed = 1};
    FILE *output = game->script->output;
    game->script->output = NULL;
    set_sizes(game, MOST_STATE_BYTES, 1, SADDLE_MAX_MOVES);
    unsigned char *states = malloc(2 * saddle_state_stride(&game->base));
    saddle_move *moves = malloc(SADDLE_MAX_MOVES * sizeof *moves);
    saddle_status status = states && moves ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    game->base.one_character_moves = true;
    if (states && moves)
        play_trials_for_kind(&sizes, states, moves);
    free(states);
    free(moves);
    game->script->output = output;

    int largest = int_max(sizes.largest_state, state_bytes);
    set_sizes(game, int_max(state_bytes, 4096 + 8 * sizes.largest_state),
              largest + (state_bytes ? 0 : largest / 8 + 4),
              int_max(max_moves, 4096 + 16 * sizes.most_moves));
    return status;
}

#include "support/minimax.h"

#include "game/key.h"
#include <limits.h>

enum { CHAINS = 1 << 14 };

/* The first player's payoff, and the plies to the end. */
typedef struct outcome {
    int payoff, plies;
} outcome;

typedef struct memo {
    struct memo *next;
    outcome known;
    uint64_t key[];
} memo;

struct minimax {
    const saddle_game *game;
    saddle_rules rules;
    long budget;
    memo *chains[CHAINS];
};

minimax *minimax_new(const saddle_game *game) {
    minimax *oracle = calloc(1, sizeof *oracle);
    require(oracle, "out of memory");
    oracle->game = game;
    oracle->rules = *game->rules;
    oracle->budget = LONG_MAX;
    return oracle;
}

void minimax_free(minimax *oracle) {
    for (int i = 0; i < CHAINS; i++) {
        for (memo *entry = oracle->chains[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            free(entry);
        }
    }
    free(oracle);
}

static int score_for(const minimax *oracle, outcome result, int player) {
    int payoff = player == 0 ? result.payoff : -result.payoff;
    return oracle->rules.win_draw_loss ? payoff * (oracle->game->shape.score_limit - result.plies)
                                       : payoff;
}

static outcome best_play(minimax *oracle, const void *state);

static outcome after_move(minimax *oracle, const void *state, saddle_move move) {
    any_state next;
    oracle->rules.play(oracle->game, state, move, &next);
    outcome result = best_play(oracle, &next);
    result.plies++;
    return result;
}

static outcome best_play(minimax *oracle, const void *state) {
    const saddle_game *game = oracle->game;
    int player = oracle->rules.turn(game, state);
    if (player == SADDLE_GAME_OVER)
        return (outcome){oracle->rules.payoff(game, state, 0), 0};

    uint64_t key[SADDLE_MAX_KEY_WORDS];
    int words = key_words(game->shape.key_bits);
    size_t key_size = (size_t)words * sizeof *key;
    oracle->rules.key(game, state, key);
    memo **chain = &oracle->chains[random_mix(key_hash(key, words)) % CHAINS];
    for (const memo *entry = *chain; entry; entry = entry->next)
        if (memcmp(entry->key, key, key_size) == 0)
            return entry->known;

    saddle_move moves[MOST_MOVES];
    int count = oracle->rules.moves(game, state, moves);
    outcome best = {0};
    oracle->budget--;
    for (int i = 0; i < count && oracle->budget >= 0; i++) {
        outcome result = after_move(oracle, state, moves[i]);
        if (i == 0 || score_for(oracle, result, player) > score_for(oracle, best, player))
            best = result;
    }
    if (oracle->budget < 0)
        return best;

    memo *entry = malloc(sizeof *entry + key_size);
    require(entry, "out of memory");
    entry->next = *chain;
    entry->known = best;
    memcpy(entry->key, key, key_size);
    *chain = entry;
    return best;
}

int minimax_score(minimax *oracle, const void *state, int player) {
    return score_for(oracle, best_play(oracle, state), player);
}

int minimax_move_score(minimax *oracle, const void *state, saddle_move move) {
    return score_for(oracle, after_move(oracle, state, move),
                     oracle->rules.turn(oracle->game, state));
}

bool minimax_is_affordable(minimax *oracle, const void *state, long positions) {
    oracle->budget = positions;
    best_play(oracle, state);
    bool affordable = oracle->budget >= 0;
    oracle->budget = LONG_MAX;
    return affordable;
}

static saddle_move move_named(const minimax *oracle, const void *state, const char *name) {
    saddle_move moves[MOST_MOVES];
    int count = oracle->rules.moves(oracle->game, state, moves);
    for (int i = 0; i < count; i++) {
        char written[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(oracle->game, state, moves[i], written);
        if (strcmp(written, name) == 0)
            return moves[i];
    }
    require(false, "%s is not a legal move", name);
}

static void check_verdict(const minimax *oracle, const saddle_verdict *verdict, int score,
                          bool outcome_only) {
    bool timed = oracle->rules.win_draw_loss;
    int payoff = timed ? int_sign(score) : score;
    require(verdict->payoff.lower <= payoff && payoff <= verdict->payoff.upper,
            "%s: the payoff is %d, not from %d to %d", oracle->game->name, payoff,
            verdict->payoff.lower, verdict->payoff.upper);
    if (timed && score != 0) {
        int plies = oracle->game->shape.score_limit - abs(score);
        require(verdict->plies.lower <= plies &&
                    (verdict->plies.upper < 0 || plies <= verdict->plies.upper),
                "%s: it takes %d plies, not from %d to %d", oracle->game->name, plies,
                verdict->plies.lower, verdict->plies.upper);
    }
    if (verdict->proven)
        assert_int_equal(int_sign(verdict->payoff.lower), int_sign(verdict->payoff.upper));
    if (verdict->proven && !outcome_only) {
        assert_int_equal(verdict->payoff.lower, verdict->payoff.upper);
        assert_int_equal(verdict->plies.lower, verdict->plies.upper);
    }
}

static void check_line(minimax *oracle, const saddle_position *position,
                       const saddle_solution *solution) {
    const saddle_game *game = oracle->game;
    any_state state;
    memcpy(&state, position->state, game->shape.state_size);
    assert_string_equal(solution->line[0], solution->verdict->move_name);
    for (size_t ply = 0; ply < solution->line_length; ply++) {
        int player = oracle->rules.turn(game, &state);
        assert_int_not_equal(player, SADDLE_GAME_OVER);
        saddle_move move = move_named(oracle, &state, solution->line[ply]);
        assert_int_equal(minimax_move_score(oracle, &state, move),
                         minimax_score(oracle, &state, player));
        any_state before = state;
        oracle->rules.play(game, &before, move, &state);
    }
    assert_int_equal(oracle->rules.turn(game, &state), SADDLE_GAME_OVER);
}

void minimax_check(minimax *oracle, const saddle_position *position,
                   const saddle_solve_options *asked, const saddle_solution *solution) {
    const void *state = position->state;
    const saddle_verdict *verdict = solution->verdict;
    int score = minimax_score(oracle, state, position->player);
    check_verdict(oracle, verdict, score, asked->outcome_only);
    assert_true(verdict->proven || !solution->complete);
    if (saddle_position_is_over(position)) {
        assert_null(verdict->move_name);
        return;
    }

    int earned = minimax_move_score(oracle, state, move_named(oracle, state, verdict->move_name));
    assert_true((oracle->rules.win_draw_loss ? int_sign(earned) : earned) >= verdict->payoff.lower);
    if (verdict->proven && !asked->outcome_only)
        assert_int_equal(earned, score);
    if (solution->complete && !asked->outcome_only && !asked->skip_line)
        check_line(oracle, position, solution);

    saddle_move moves[MOST_MOVES];
    assert_int_equal(solution->move_count,
                     asked->all_moves ? oracle->rules.moves(oracle->game, state, moves) : 0);
    for (size_t i = 0; i < solution->move_count; i++) {
        const saddle_verdict *judged = solution->moves[i];
        assert_true(judged->proven || !solution->complete);
        saddle_move move = move_named(oracle, state, judged->move_name);
        check_verdict(oracle, judged, minimax_move_score(oracle, state, move), asked->outcome_only);
    }
}

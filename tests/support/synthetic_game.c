#include "synthetic_game.h"

#include "base/random.h"
#include <math.h>

enum { LETTERS = 26 };

/* The moves so far as digits, after a leading 1. */
typedef uint64_t word;

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(word *)state = 1;
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    return *(const word *)state >> 5 * (SYNTHETIC_PLIES + 1) ? SADDLE_GAME_OVER : 0;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    (void)game, (void)state;
    for (int i = 0; i < LETTERS; i++)
        moves[i] = (saddle_move)i;
    return LETTERS;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    *(word *)next = *(const word *)state << 5 | move;
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game, (void)state, (void)player;
    return 0;
}

static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    const synthetic_game *made = saddle_game_context(game);
    uint64_t seed = random_mix(*(const word *)state);
    for (int i = 0; i < made->players * made->active; i++) {
        int feature = random_below(&seed, made->feature_count);
        saddle_measure_add(measure, i % made->players, feature, 1 + random_below(&seed, 2));
    }
}

static void name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    (void)game, (void)state;
    name[0] = (char)('a' + move);
    name[1] = '\0';
}

saddle_status synthetic_game_open(synthetic_game *made, saddle_error *error) {
    uint64_t seed = 1;
    for (int i = 0; i < made->feature_count; i++) {
        snprintf(made->names[i], sizeof made->names[i], "feature %d", i);
        made->features[i] =
            (saddle_feature){made->names[i], (2 * random_fraction(&seed) - 1) / sqrt(made->active)};
    }
    saddle_rules rules = {.size = sizeof rules,
                          .players = made->players,
                          .win_draw_loss = made->win_draw_loss,
                          .start = start,
                          .turn = turn,
                          .moves = list_moves,
                          .play = play,
                          .payoff = payoff,
                          .features = features};
    saddle_game_spec spec = {.size = sizeof spec,
                             .name = "synthetic",
                             .rules = &rules,
                             .context = made,
                             .state_size = sizeof(word),
                             .max_moves = LETTERS,
                             .features = made->features,
                             .feature_count = made->feature_count,
                             .name_move = name_move};
    return saddle_game_new(&spec, &made->game, error);
}

static int draw_winner(const synthetic_game *made, const double *sums, uint64_t *seed) {
    double total = 0;
    for (int player = 0; player < made->players; player++)
        total += exp(sums[player]);
    double left = random_fraction(seed) * total;
    int winner = 0;
    while (winner + 1 < made->players && (left -= exp(sums[winner])) >= 0)
        winner++;
    return winner;
}

void synthetic_game_write(const synthetic_game *made, int lines, uint64_t seed, FILE *out) {
    bool is_duel = made->players == 2;
    for (int line = 0; line < lines; line++) {
        word state = 1;
        for (int ply = 0; ply < SYNTHETIC_PLIES; ply++) {
            int letter = random_below(&seed, LETTERS);
            state = state << 5 | (word)letter;
            putc('a' + letter, out);
        }
        saddle_measure measure = {.features = made->features};
        features(made->game, &state, &measure);
        int winner = draw_winner(made, measure.sums, &seed);
        for (int player = 0; player < (is_duel ? 1 : made->players); player++)
            fprintf(out, " %g",
                    made->win_draw_loss ? 2.0 * (winner == player) - 1
                                        : measure.sums[player] - (is_duel ? measure.sums[1] : 0) +
                                              2 * random_fraction(&seed) - 1);
        putc('\n', out);
    }
}

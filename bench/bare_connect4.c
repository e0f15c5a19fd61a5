/* Connect Four with every knowledge hook off: what the kernel makes of rules and a key alone.
 * Like a peer, it reads a position a line and prints `moves score`.
 *
 * Usage: bare_connect4 [NETWORK]              solves, with that network if one is given
 *        bare_connect4 NETWORK SECONDS [THREADS]   learns one */
#include "base/error.h"
#include "search/kernels.h"
#include <saddle/saddle.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 7, HEIGHT = 6, STRIDE = HEIGHT + 1, CELLS = WIDTH * HEIGHT };
#define BOTTOM UINT64_C(0x40810204081)

typedef struct board {
    uint64_t last_mover, taken;
} board;

static bool has_four(uint64_t stones) {
    static const int steps[] = {1, STRIDE - 1, STRIDE, STRIDE + 1};
    uint64_t fours = 0;
    for (size_t i = 0; i < SADDLE_LENGTH(steps); i++) {
        uint64_t pairs = stones & stones >> steps[i];
        fours |= pairs & pairs >> 2 * steps[i];
    }
    return fours != 0;
}

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(board *)state = (board){0};
}

static inline int turn(const saddle_game *game, const void *state) {
    (void)game;
    const board *now = state;
    int stones = bits_count(now->taken);
    return stones == CELLS || has_four(now->last_mover) ? SADDLE_GAME_OVER : stones % 2;
}

/* A move is the cell that the stone lands on, listed from left to right. */
static inline int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    (void)game;
    int count = 0;
    uint64_t open = (((const board *)state)->taken + BOTTOM) & ~(BOTTOM << HEIGHT);
    for (; open; open &= open - 1)
        moves[count++] = (saddle_move)bits_first(open);
    return count;
}

static inline void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    (void)game;
    const board *now = state;
    uint64_t taken = now->taken | UINT64_C(1) << move;
    *(board *)next = (board){taken ^ now->last_mover, taken};
}

static inline int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    const board *now = state;
    return has_four(now->last_mover) * (player == bits_count(now->taken) % 2 ? -1 : 1);
}

static inline void key_of(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    const board *now = state;
    *key = now->last_mover + now->taken + BOTTOM;
}

static const saddle_rules bare_rules = {
    .win_draw_loss = true,
    .start = start,
    .turn = turn,
    .moves = list_moves,
    .play = play,
    .payoff = payoff,
    .key = key_of,
};

SADDLE_COMPILE_FOR(bare_rules)

static const saddle_engine bare_engine = SADDLE_ENGINE(&bare_rules);

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    saddle_text_add(name, "%u", move / STRIDE + 1);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    (void)error;
    saddle_move moves[WIDTH];
    for (int i = list_moves(game, state, moves) - 1; i >= 0; i--) {
        *move = moves[i];
        *length = 1;
        if ((int)moves[i] / STRIDE == *text - '1')
            return SADDLE_READ_OK;
    }
    return SADDLE_READ_UNKNOWN;
}

static int win_score(const saddle_game *game, const void *state, int plies) {
    (void)game;
    return (CELLS - bits_count(((const board *)state)->taken) - plies) / 2 + 1;
}

static const saddle_notation bare_notation = {.move_form = "a column",
                                              .name_move = name_move,
                                              .read_move = read_move,
                                              .win_score = win_score};

static saddle_status learn(const saddle_game *game, const char *path, double seconds, int threads,
                           saddle_error *error) {
    saddle_learn_network_options options = {
        .size = sizeof options, .seconds = seconds, .threads = threads};
    saddle_network_training *training = NULL;
    FILE *out = fopen(path, "wb");
    saddle_status status = out ? saddle_learn_network(game, &options, &training, error)
                               : SADDLE_FAIL(error, "cannot write %s", path);
    if (status == SADDLE_OK)
        status = saddle_weights_write(training->weights, out, error);
    saddle_network_training_free(training);
    return out && fclose(out) != 0 ? SADDLE_FAIL(error, "cannot write %s", path) : status;
}

static saddle_status solve(const saddle_game *game, const char *path, saddle_error *error) {
    saddle_weights *weights = NULL;
    saddle_status status = path ? saddle_weights_open(game, path, &weights, error) : SADDLE_OK;
    saddle_solver_options table = {.size = sizeof table, .memory = 128 << 20, .weights = weights};
    saddle_solve_options value_only = {.size = sizeof value_only, .skip_line = true};
    saddle_solver *solver = NULL;
    if (status == SADDLE_OK)
        status = saddle_solver_new(game, &table, &solver, error);
    char line[2 * CELLS];
    while (status == SADDLE_OK && fgets(line, sizeof line, stdin)) {
        saddle_position *position = NULL;
        const saddle_solution *solution = NULL;
        line[strcspn(line, " \r\n")] = '\0';
        status = saddle_position_new(game, line, NULL, &position, error);
        if (status == SADDLE_OK)
            status = saddle_solve(solver, position, &value_only, &solution, error);
        if (status == SADDLE_OK)
            printf("%s %d\n", line, solution->verdict->score.lower);
        saddle_position_free(position);
    }
    saddle_solver_free(solver);
    saddle_weights_free(weights);
    return status;
}

int main(int count, char **words) {
    saddle_game *game = saddle_game_allocate(sizeof *game, &bare_engine, &bare_notation);
    if (!game)
        return EXIT_FAILURE;
    game->shape = (saddle_shape){sizeof(board), .max_moves = WIDTH, .key_bits = WIDTH * STRIDE,
                                 .score_limit = CELLS + 1};
    saddle_error error;
    saddle_status status = count > 2
                               ? learn(game, words[1], strtod(words[2], NULL),
                                       count > 3 ? (int)strtol(words[3], NULL, 10) : 1, &error)
                               : solve(game, words[1], &error);
    saddle_game_free(game);
    if (status != SADDLE_OK)
        fprintf(stderr, "%s\n", error.message);
    return status == SADDLE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

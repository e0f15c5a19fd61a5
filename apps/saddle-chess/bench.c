#include "engine.h"

#include "protocol.h"
#include <inttypes.h>

static const char *const positions[] = {
    "startpos",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be3 Bg7 f3 O-O Qd2 Nc6 O-O-O",
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5 exd5 Nxd5 Nxe5 Nxe5 Rxe5 c6",
    "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3 bxc3 Ne7 Qg4 Qc7 Qxg7 Rg8 Qxh7 cxd4",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7 Ne1 Nd7 Be3 f5 f3 f4",
    "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 Nbd7 Qc2 O-O Nf3 Re8 O-O Nf8",
    "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8 Kxd8",
    "2r3k1/pp3ppp/4pn2/8/3P4/2N3P1/PP3P1P/3R2K1 b - -",
    "8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - -",
    "8/2p2k2/1p1p2p1/p2P1p1p/P1P2P1P/1P2K1P1/8/8 w - -",
    "6k1/5p2/4b1p1/3p3p/1q1P3P/4NQP1/5P2/6K1 w - -",
    "8/8/3k4/8/2B5/4K3/5N2/8 w - -",
};

static saddle_status search_one(const saddle_game *game, const char *text, int depth,
                                const atomic_bool *stopped, uint64_t *nodes, double *seconds,
                                saddle_error *error) {
    saddle_opponent_options options = {.size = sizeof options, .memory = 16 << 20};
    saddle_budget budget = {.size = sizeof budget, .depth = depth};
    saddle_position *position = NULL;
    saddle_opponent *opponent = NULL;
    const saddle_advice *advice = NULL;
    saddle_status status = saddle_position_new(game, text, NULL, &position, error);
    if (status == SADDLE_OK)
        status = saddle_opponent_new(game, &options, &opponent, error);
    if (status == SADDLE_OK)
        status = saddle_think_begin(opponent, position, &budget, error);
    const double slice_seconds = 0.05;
    while (status == SADDLE_OK && !(advice && advice->done) && !*stopped)
        status = saddle_think_continue(opponent, slice_seconds, &advice, error);
    if (advice) {
        say_info(advice);
        *nodes += advice->nodes;
        *seconds += advice->seconds;
    }
    saddle_opponent_free(opponent);
    saddle_position_free(position);
    return status;
}

bool run_bench(const char *depth, const atomic_bool *stopped) {
    long long plies = 14;
    read_integer(depth, 1, MAX_DEPTH, &plies);
    saddle_game *game = NULL;
    saddle_error error;
    uint64_t nodes = 0;
    double seconds = 1e-9;
    saddle_status status = saddle_game_new_builtin("chess:uci", &game, &error);
    for (size_t i = 0; i < sizeof positions / sizeof *positions && status == SADDLE_OK && !*stopped;
         i++)
        status = search_one(game, positions[i], (int)plies, stopped, &nodes, &seconds, &error);
    saddle_game_free(game);
    bool complete = status == SADDLE_OK && !*stopped;
    if (complete)
        say("%" PRIu64 " nodes %.0f nps", nodes, (double)nodes / seconds);
    else
        say("info string %s", status == SADDLE_OK ? "the bench was stopped" : error.message);
    return complete;
}

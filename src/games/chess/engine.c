/* The rules of chess with what is known about it, and its kernels. */
#include "games/chess/eval/features.h"
#include "games/chess/tactics.h"
#include "search/kernels.h"

static const saddle_rules chess_rules = {
    .win_draw_loss = true,
    .repeats = true,
    .start = chess_start,
    .turn = chess_turn,
    .moves = chess_moves,
    .play = chess_play,
    .payoff = chess_payoff,
    .count_moves = chess_count_moves,
    .key = chess_key,
    .hash = chess_hash,
    .plies_left = chess_plies_left,
    .features = chess_features,
    .tactical = chess_tactical,
    .value_key = chess_value_key,
    .rank = chess_rank,
    .effort = chess_effort,
    .selective = true,
    .margin = 0.7,
    .threatened = chess_threatened,
    .gain = chess_gain,
    .exchange = chess_exchange,
    .pass = chess_pass,
    .threefold_repetition = true,
    .claimable_draws = true,
    .strict_perft = true,
    .intractable = true,
    .ending = chess_ending,
};

SADDLE_COMPILE_FOR(chess_rules)

const saddle_engine THIS_EDITION(saddle_chess_engine) = SADDLE_ENGINE(&chess_rules);

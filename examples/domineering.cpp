// Domineering on a board of 6 by 6, in C++. One player lays dominoes down the board and the other
// across it, and whoever has no room loses.
//
//     c++ -std=c++20 -O3 -march=native -shared -fPIC domineering.cpp -o domineering.so
//     saddle solve domineering.so
#include <bit>
#include <cstdio>
#include <saddle/kernels.h>

namespace {

constexpr int side = 6;
constexpr uint64_t board_squares = (uint64_t{1} << side * side) - 1;
constexpr uint64_t last_column = board_squares / ((1 << side) - 1) << (side - 1);

// A state is copied as bytes, so it must be trivially copyable.
struct Board {
    uint64_t empty;

    int player() const {
        return (side * side - std::popcount(empty)) / 2 % 2;
    }
    // From a domino's first square to its second.
    int step() const {
        return player() == 0 ? side : 1;
    }
    // The first squares of the mover's dominoes.
    uint64_t room() const {
        return empty & empty >> step() & (player() == 0 ? board_squares : ~last_column);
    }
};

const Board &board(const void *state) {
    return *static_cast<const Board *>(state);
}

// No exception may leave these, since the library's C code stands between them and your own.
constexpr saddle_rules rules = {
    .size = sizeof(saddle_rules),
    .win_draw_loss = true,
    .start = [](const saddle_game *,
                void *state) { *static_cast<Board *>(state) = {board_squares}; },
    .turn = [](const saddle_game *, const void *state) -> int {
        return board(state).room() ? board(state).player() : SADDLE_GAME_OVER;
    },
    .moves =
        [](const saddle_game *, const void *state, saddle_move *moves) {
            int count = 0;
            for (uint64_t left = board(state).room(); left; left &= left - 1)
                moves[count++] = static_cast<saddle_move>(std::countr_zero(left));
            return count;
        },
    .play =
        [](const saddle_game *, const void *state, saddle_move move, void *next) {
            uint64_t domino = (uint64_t{1} << board(state).step() | 1) << move;
            *static_cast<Board *>(next) = {board(state).empty ^ domino};
        },
    .payoff = [](const saddle_game *, const void *state,
                 int player) { return player == board(state).player() ? -1 : 1; },
    .key = [](const saddle_game *, const void *state, uint64_t *key) { *key = board(state).empty; },
};

void name_move(const saddle_game *, const void *, saddle_move move, char *name) {
    std::snprintf(name, SADDLE_MOVE_NAME_SIZE, "%c%u", 'a' + move % side, 1 + move / side);
}

} // namespace

SADDLE_COMPILE_FOR(rules)

const saddle_game_spec saddle_plugin = {
    .size = sizeof(saddle_game_spec),
    .name = "Domineering",
    .rules = &rules,
    .engine = &saddle_compiled_engine,
    .state_size = sizeof(Board),
    .max_moves = side * side,
    .key_bits = side * side,
    .score_limit = side * side,
    .name_move = name_move,
};

/* The bitboard and vector rules, against the same games written the obvious way. */
#include "games/connect4/knowledge.h"
#include "games/kalah/kalah.h"
#include "games/othello/bitboard.h"
#include "support/harness.h"

enum { SIDE = 19, NOBODY = -1 };

typedef struct plain_board {
    int width, height;
    int owner[SIDE][SIDE]; /* by column, then row */
} plain_board;

static int games_to_play(void) {
    return BY_LEVEL(10, 200, 200);
}

static plain_board empty_board(int width, int height) {
    plain_board board = {.width = width, .height = height};
    memset(board.owner, NOBODY, sizeof board.owner);
    return board;
}

static bool is_on_board(const plain_board *board, int x, int y) {
    return x >= 0 && x < board->width && y >= 0 && y < board->height;
}

static int owner_at(const plain_board *board, int x, int y) {
    return is_on_board(board, x, y) ? board->owner[x][y] : NOBODY;
}

/* How many of a player's pieces follow the square without a gap, in one of nine directions. */
static int run_from(const plain_board *board, int x, int y, int direction, int player) {
    int dx = direction % 3 - 1;
    int dy = direction / 3 - 1;
    int run = 0;
    while ((dx || dy) && owner_at(board, x + (run + 1) * dx, y + (run + 1) * dy) == player)
        run++;
    return run;
}

static bool makes_line(const plain_board *board, int x, int y, int length) {
    bool made = false;
    for (int direction = 0; direction < 4; direction++)
        made |= 1 + run_from(board, x, y, direction, board->owner[x][y]) +
                    run_from(board, x, y, 8 - direction, board->owner[x][y]) >=
                length;
    return made;
}

static void play_in_a_row(const char *name, int width, int height, int length, bool gravity) {
    saddle_game *game = open_game(name);
    uint64_t seed = 1;
    for (int round = 0; round < games_to_play(); round++) {
        saddle_position *position = open_position(game, NULL);
        plain_board board = empty_board(width, height);
        bool won = false;
        int stones = 0;
        for (; !won && stones < width * height; stones++) {
            assert_int_equal(game->rules->turn(game, position->state), stones % 2);
            int open_columns = 0;
            for (int x = 0; x < width; x++)
                open_columns += board.owner[x][height - 1] == NOBODY;
            saddle_move moves[MOST_MOVES];
            assert_int_equal(game->rules->moves(game, position->state, moves),
                             gravity ? open_columns : width * height - stones);

            int cell = (int)play_random_move(position, &seed);
            int x = gravity ? cell / (height + 1) : cell % width;
            int y = gravity ? cell % (height + 1) : cell / width;
            assert_int_equal(board.owner[x][y], NOBODY);
            assert_true(!gravity || y == 0 || board.owner[x][y - 1] != NOBODY);
            board.owner[x][y] = stones % 2;
            won = makes_line(&board, x, y, length);
        }
        assert_true(saddle_position_is_over(position));
        assert_int_equal(game->rules->payoff(game, position->state, (stones - 1) % 2), won);
        saddle_position_free(position);
    }
    saddle_game_free(game);
}

TEST(connect_four_on_every_board) {
    for (int width = 1; width <= CONNECT4_MAX_SIDE; width++) {
        for (int height = 1; height <= CONNECT4_MAX_SIDE; height++) {
            char name[40];
            snprintf(name, sizeof name, "connect4:%dx%d", width, height);
            if (width * (height + 1) <= CONNECT4_MAX_BITS)
                play_in_a_row(name, width, height, 4, true);
        }
    }
}

static bool can_win_at_once(const saddle_game *game, const c4_state *now) {
    saddle_move moves[CONNECT4_MAX_SIDE];
    c4_board board = c4_board_of(game);
    bool wins = false;
    for (int i = c4_moves(game, now, moves); i-- > 0;)
        wins |= c4_has_four(board, now->own | (c4_bits)1 << moves[i]);
    return wins;
}

TEST(connect_four_threats_and_safe_moves) {
    static const char *const names[] = {"connect4:7x6", "connect4:8x7", "connect4:15x3"};
    uint64_t seed = 1;
    for (int round = 0; round < 3 * games_to_play(); round++) {
        saddle_game *game = open_game(names[round % 3]);
        c4_board board = c4_board_of(game);
        saddle_position *position = open_position(game, NULL);
        for (; !saddle_position_is_over(position); play_random_move(position, &seed)) {
            const c4_state *now = (const void *)position->state;
            c4_bits playable = c4_playable(board, now->taken);
            c4_bits safe = c4_non_losing_moves(playable, now->other_threats);
            for (c4_bits left = board.cells & ~now->taken; left; left &= left - 1) {
                c4_bits cell = left & -left;
                assert_true(c4_has_four(board, now->own | cell) == !!(now->own_threats & cell));
                c4_state after;
                c4_play(game, now, (saddle_move)c4_first(cell), &after);
                assert_true((cell & playable && !can_win_at_once(game, &after)) == !!(safe & cell));
            }
        }
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

TEST(mnk) {
    static const int sizes[][3] = {{3, 3, 3}, {1, 1, 1},  {1, 9, 3},   {9, 1, 2},   {2, 6, 3},
                                   {8, 8, 4}, {13, 5, 4}, {15, 15, 5}, {19, 19, 6}, {4, 4, 5}};
    for (size_t i = 0; i < SADDLE_LENGTH(sizes); i++) {
        char name[40];
        snprintf(name, sizeof name, "mnk:%d,%d,%d", sizes[i][0], sizes[i][1], sizes[i][2]);
        play_in_a_row(name, sizes[i][0], sizes[i][1], sizes[i][2], false);
    }
}

static uint64_t plain_flips(const plain_board *board, int x, int y, int player) {
    uint64_t flips = 0;
    for (int direction = 0; direction < 9; direction++) {
        int dx = direction % 3 - 1;
        int dy = direction / 3 - 1;
        int run = run_from(board, x, y, direction, !player);
        if (owner_at(board, x + (run + 1) * dx, y + (run + 1) * dy) == player)
            for (int i = 1; i <= run; i++)
                flips |= UINT64_C(1) << ((8 * (y + i * dy) + x + i * dx) & 63);
    }
    return flips;
}

/* Whether nothing can outflank the disc along one line, given the discs known to be stable. */
static bool is_held_along(const plain_board *board, int x, int y, int direction, uint64_t stable) {
    bool full = true;
    for (int sign = -1; sign <= 1; sign += 2) {
        int dx = sign * (direction % 3 - 1);
        int dy = sign * (direction / 3 - 1);
        if (!is_on_board(board, x + dx, y + dy) || stable >> (8 * (y + dy) + x + dx) & 1)
            return true;
        for (int i = 1; is_on_board(board, x + i * dx, y + i * dy); i++)
            full &= owner_at(board, x + i * dx, y + i * dy) != NOBODY;
    }
    return full;
}

static uint64_t plain_stable(const plain_board *board, uint64_t discs) {
    uint64_t stable = 0;
    for (uint64_t known = UINT64_MAX; known != stable;) {
        known = stable;
        for (int square = 0; square < 64; square++) {
            bool held = discs >> square & 1;
            for (int direction = 0; held && direction < 4; direction++)
                held = is_held_along(board, square % 8, square / 8, direction, stable);
            stable |= held ? UINT64_C(1) << square : 0;
        }
    }
    return stable;
}

static void check_othello_bitboards(const othello_game *game, const othello_state *now) {
    plain_board board = empty_board(game->grid.width, game->grid.height);
    uint64_t taken = now->own | now->other;
    for (int square = 0; square < 64; square++)
        if (taken >> square & 1)
            board.owner[square % 8][square / 8] = (int)(now->other >> square & 1);
    uint64_t playable = 0;
    for (uint64_t left = game->squares & ~taken; left; left &= left - 1) {
        int square = bits_first(left);
        uint64_t flips = plain_flips(&board, square % 8, square / 8, 0);
        assert_true(othello_flips(game, now->own, now->other, square) == flips);
        playable |= (uint64_t)(flips != 0) << square;
    }
    assert_true(now->playable == playable);
    assert_true(othello_stable(game, now->other, taken) == plain_stable(&board, now->other));
}

/* About one square in two to the power of `rarity`. */
static uint64_t random_squares(uint64_t *seed, int rarity) {
    uint64_t squares = UINT64_MAX;
    while (rarity-- > 0)
        squares &= random_next(seed);
    return squares;
}

/* Boards that play would seldom reach have the long runs and the full lines. */
TEST(othello_on_arbitrary_boards) {
    static const char *const names[] = {"othello:4", "othello:6", "othello:8"};
    uint64_t seed = 1;
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_game *game = open_game(names[i]);
        for (int round = 0; round < 100 * games_to_play(); round++) {
            uint64_t taken = othello_of(game)->squares & ~random_squares(&seed, 1 + round % 4);
            uint64_t own = taken & random_squares(&seed, 1 + round / 4 % 3);
            othello_state now = othello_state_of(game, own, taken ^ own, 0);
            check_othello_bitboards(othello_of(game), &now);
        }
        saddle_game_free(game);
    }
}

TEST(othello_moves_flips_and_stable_discs) {
    static const char *const names[] = {"othello:4", "othello:6", "othello:8"};
    uint64_t seed = 1;
    for (int round = 0; round < 3 * games_to_play(); round++) {
        saddle_game *game = open_game(names[round % 3]);
        saddle_position *position = open_position(game, NULL);
        const othello_state *now = (const void *)position->state;
        uint64_t stable[2] = {0, 0};
        while (!saddle_position_is_over(position)) {
            check_othello_bitboards(othello_of(game), now);
            stable[now->player] |=
                othello_stable(othello_of(game), now->own, now->own | now->other);
            play_random_move(position, &seed);
            assert_false(stable[now->player] & ~now->own);
            assert_false(stable[!now->player] & ~now->other);
        }
        if (now->empty == 0)
            assert_true(othello_stable(othello_of(game), now->own, now->own | now->other) ==
                        now->own);
        saddle_position_free(position);
        saddle_game_free(game);
    }
}

/* The pits run: South's holes, South's store, North's holes, North's store. Returns who is next. */
static int plain_sow(int *pits, int holes, int player, int hole, bool empty_capture) {
    int first = player * (holes + 1);
    int store = first + holes;
    int pit = first + hole;
    int seeds = pits[pit];
    pits[pit] = 0;
    while (seeds > 0) {
        pit = (pit + 1) % (2 * holes + 2);
        if (pit != (store + holes + 1) % (2 * holes + 2)) {
            pits[pit]++;
            seeds--;
        }
    }
    int opposite = 2 * holes - pit;
    if (pit >= first && pit < store && pits[pit] == 1 && (empty_capture || pits[opposite] > 0)) {
        pits[store] += 1 + pits[opposite];
        pits[pit] = pits[opposite] = 0;
    }
    return pit == store ? player : !player;
}

static void play_kalah(int holes, int seeds, bool empty_capture, uint64_t *seed) {
    char name[60];
    snprintf(name, sizeof name, "kalah:%d,%d%s", holes, seeds,
             empty_capture ? ",empty-capture" : "");
    saddle_game *game = open_game(name);
    saddle_position *position = open_position(game, NULL);
    const kalah_state *now = (const void *)position->state;
    int pits[2 * KALAH_MAX_HOLES + 2] = {0};
    for (int hole = 0; hole < holes; hole++)
        pits[hole] = pits[holes + 1 + hole] = seeds;
    int in_holes[2] = {1, 1};
    for (int player = 0; in_holes[0] && in_holes[1];) {
        assert_int_equal(game->rules->turn(game, now), player);
        player =
            plain_sow(pits, holes, player, (int)play_random_move(position, seed), empty_capture);
        in_holes[0] = in_holes[1] = 0;
        for (int pit = 0; pit < 2 * holes + 2; pit++) {
            int side = pit > holes;
            int hole = pit % (holes + 1);
            kalah_side seen = side == player ? now->own : now->other;
            assert_int_equal(seen[hole < holes ? hole : KALAH_STORE], pits[pit]);
            in_holes[side] += hole < holes ? pits[pit] : 0;
        }
    }
    assert_true(saddle_position_is_over(position));
    assert_int_equal(game->rules->payoff(game, now, 0),
                     pits[holes] + in_holes[0] - pits[2 * holes + 1] - in_holes[1]);
    saddle_position_free(position);
    saddle_game_free(game);
}

TEST(kalah) {
    uint64_t seed = 1;
    for (int round = 0; round < 10 * games_to_play(); round++) {
        int holes = 1 + random_below(&seed, KALAH_MAX_HOLES);
        int seeds = 1 + random_below(&seed, KALAH_MAX_SEEDS / (2 * holes));
        play_kalah(holes, seeds, round % 2, &seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connect_four_on_every_board),
        cmocka_unit_test(mnk),
        cmocka_unit_test(othello_moves_flips_and_stable_discs),
        cmocka_unit_test(othello_on_arbitrary_boards),
        cmocka_unit_test(connect_four_threats_and_safe_moves),
        cmocka_unit_test(kalah),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

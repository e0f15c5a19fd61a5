#include "games/builtin.h"
#include "games/chess/eval/textbook.h"
#include "games/chess/rules.h"

enum { STARTS = 960, WORD_TEXTBOOK = CHESS_UCI_960 + 1 };

static void put_on_empty(int *kinds, int skipped, int kind) {
    int file = 0;
    while (kinds[file] || skipped-- > 0)
        file++;
    kinds[file] = kind;
}

/* Scharnagl's numbering: its digits place the two bishops, the queen, and the pair of knights. The
 * king then goes between the rooks. */
static void arrange(int number, int *kinds) {
    kinds[1 + 2 * (number % 4)] = CHESS_BISHOP;
    kinds[(ptrdiff_t)2 * (number / 4 % 4)] = CHESS_BISHOP;
    put_on_empty(kinds, number / 16 % 6, CHESS_QUEEN);
    int first = 0;
    int second = number / 96;
    for (; second >= 4 - first; first++)
        second -= 4 - first;
    put_on_empty(kinds, first, CHESS_KNIGHT);
    put_on_empty(kinds, first + second, CHESS_KNIGHT);
    put_on_empty(kinds, 1, CHESS_KING);
    put_on_empty(kinds, 0, CHESS_ROOK);
    put_on_empty(kinds, 0, CHESS_ROOK);
}

static void set_up(chess_game *game, int number) {
    int kinds[8] = {0};
    arrange(number, kinds);
    chess_state *start = &game->start;
    for (int side = 0; side < 2; side++) {
        for (int file = 0; file < 8; file++) {
            chess_put(game, start, side, kinds[file], chess_relative_square(side, file));
            chess_put(game, start, side, CHESS_PAWN, chess_relative_square(side, 8 + file));
        }
    }
    start->castling = start->pieces[CHESS_ROOK];
    start->move_number = 1;
}

static void weigh(chess_game *game) {
    static const saddle_feature textbook[TEXTBOOK_FEATURES] = {
        {"army: pawns", 1},
        {"army: knights", 3},
        {"army: bishops", 3},
        {"army: rooks", 5},
        {"army: queens", 9},
        {"mobility: legal moves", 0.1},
        {"king safety: own pawns beside the king", 0.2}};
    game->base.cells = saddle_chess_cells;
    if (game->is_textbook) {
        game->base.evaluation = (saddle_evaluation){textbook, TEXTBOOK_FEATURES};
        return;
    }
    const char *names[CHESS_FEATURES];
    saddle_chess_name_features(game->feature_names);
    for (int i = 0; i < CHESS_FEATURES; i++)
        names[i] = game->feature_names[i];
    game->base.network =
        (saddle_own_network){saddle_builtin_network("chess.net"), .shared_name = "chess"};
    saddle_builtin_weigh(&game->base, game->features, names, CHESS_FEATURES, saddle_learned_chess);
}

static saddle_status open_chess(const builtin_parameters *parameters, saddle_game **opened,
                                saddle_error *error) {
    int number = parameters->numbers[0];
    if (number >= STARTS)
        return SADDLE_REFUSE(error, "the starts of Chess960 are numbered from 0 to 959");
    chess_game *game = saddle_game_allocate(sizeof *game, DISPATCH_SELECT(saddle_chess_engine),
                                            &saddle_chess_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->is_textbook = parameters->word == WORD_TEXTBOOK;
    game->style = game->is_textbook ? CHESS_SAN : (chess_style)parameters->word;
    saddle_chess_fill_tables(game);
    set_up(game, number);
    weigh(game);
    game->base.shape = (saddle_shape){
        .state_size = sizeof(chess_state),
        .max_moves = CHESS_MAX_MOVES,
        .key_bits = CHESS_KEY_BITS,
        .value_key_bits = CHESS_VALUE_KEY_BITS,
        .score_limit = SADDLE_MAX_SCORE,
    };
    saddle_text name = builtin_name(&game->base);
    saddle_text_add(&name, "chess");
    if (number != CHESS_USUAL_START)
        saddle_text_add(&name, ":%d", number);
    if (parameters->word != CHESS_SAN)
        saddle_text_add(&name, "%c%s", number != CHESS_USUAL_START ? ',' : ':',
                        saddle_builtin_chess.words[parameters->word]);
    *opened = &game->base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_chess = {
    .about.name = "chess",
    .about.usage = "chess[:START][,uci]",
    .about.example = "chess:333",
    .about.summary = "Chess and Chess960, with draws by repetition, the fifty-move rule and "
                     "insufficient material.",
    .about.parameters = "The number of a Chess960 start, from 0 to 959; 518, the usual one, by "
                        "default. With uci or uci960, moves are written as e2e4. With textbook, it "
                        "is evaluated by army, legal moves and king safety.",
    .about.notation = "A move is in SAN (Nf3) or UCI (g1f3); a position is a FEN, a line of EPD, "
                      "the moves, or a game in PGN.",
    .defaults = {CHESS_USUAL_START},
    .default_count = 1,
    .words = {[CHESS_SAN] = "san",
              [CHESS_UCI] = "uci",
              [CHESS_UCI_960] = "uci960",
              [WORD_TEXTBOOK] = "textbook"},
    .open = open_chess,
};

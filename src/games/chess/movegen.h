/* Legal move generation. One generator lists all moves, lists captures and queen promotions for the
 * quiescence search, or counts them in bulk for perft. */
#ifndef SADDLE_GAMES_CHESS_MOVEGEN_H
#define SADDLE_GAMES_CHESS_MOVEGEN_H

#include "games/chess/attacks.h"

typedef enum chess_movegen_mode { CHESS_LIST, CHESS_LIST_TACTICAL, CHESS_COUNT } chess_movegen_mode;

typedef struct chess_movegen {
    const chess_game *game;
    const chess_state *now;
    chess_movegen_mode mode;
    int side, king;
    saddle_move *moves;
    int count;
} chess_movegen;

SADDLE_INLINE void chess_add(chess_movegen *list, saddle_move move) {
    if (list->mode != CHESS_COUNT)
        list->moves[list->count] = move;
    list->count++;
}

SADDLE_INLINE void chess_add_from(chess_movegen *list, int kind, int from, uint64_t targets) {
    if (list->mode == CHESS_COUNT) {
        list->count += bits_count(targets);
        return;
    }
    for (; targets; targets &= targets - 1) {
        int to = bits_first(targets);
        chess_add(list, chess_move(kind, from, to, list->now->board[to]));
    }
}

/* Pawns that have come `step` squares to reach the targets. */
SADDLE_INLINE void chess_add_pawns(chess_movegen *list, uint64_t targets, int step) {
    if (list->mode == CHESS_COUNT) {
        list->count += bits_count(targets) + 3 * bits_count(targets & CHESS_END_RANKS);
        return;
    }
    int least = list->mode == CHESS_LIST ? CHESS_KNIGHT : CHESS_QUEEN;
    for (; targets; targets &= targets - 1) {
        int to = bits_first(targets);
        saddle_move move = chess_move(CHESS_PAWN, to - step, to, list->now->board[to]);
        if (SADDLE_UNLIKELY(chess_bit(to) & CHESS_END_RANKS)) {
            for (int kind = CHESS_QUEEN; kind >= least; kind--)
                chess_add(list, move | (saddle_move)kind << CHESS_PROMOTION_SHIFT);
        } else {
            chess_add(list, move);
        }
    }
}

/* The mover's pawns that may take en passant on that square. Two pawns leave a rank at once, so
 * only playing it out shows whether the king is safe. */
SADDLE_OUTLINE uint64_t chess_en_passant_takers(const chess_game *game, const chess_state *now,
                                                int square) {
    int side = now->side;
    uint64_t target = chess_bit(square);
    uint64_t takers = chess_pawn_attacks(!side, target) & chess_men(now, side, CHESS_PAWN);
    for (uint64_t rest = takers; rest; rest &= rest - 1) {
        uint64_t after = chess_occupied(now) ^ (rest & -rest) ^ target ^ chess_ahead(!side, target);
        if (chess_attackers(game, now, !side, chess_king(now, side), after))
            takers ^= rest & -rest;
    }
    return takers;
}

/* A pinned pawn may go only along the line of its king. */
SADDLE_INLINE void chess_generate_pawns(chess_movegen *list, uint64_t allowed) {
    const chess_state *now = list->now;
    const uint64_t *lines = list->game->lines[list->king];
    int side = list->side;
    int step = chess_step(side);
    uint64_t pawns = chess_men(now, side, CHESS_PAWN);
    uint64_t empty = ~chess_occupied(now);
    uint64_t east = pawns & (~now->pinned | lines[side ? CHESS_ANTIDIAGONAL : CHESS_DIAGONAL]);
    uint64_t west = pawns & (~now->pinned | lines[side ? CHESS_DIAGONAL : CHESS_ANTIDIAGONAL]);
    uint64_t victims = now->sides[!side] & allowed;
    chess_add_pawns(list, chess_east(chess_ahead(side, east)) & victims, step + 1);
    chess_add_pawns(list, chess_west(chess_ahead(side, west)) & victims, step - 1);

    uint64_t once = chess_ahead(side, pawns & (~now->pinned | lines[CHESS_FILE])) & empty;
    if (list->mode == CHESS_LIST_TACTICAL)
        once &= CHESS_END_RANKS;
    uint64_t twice = chess_ahead(side, once & chess_own_rank(side, 2)) & empty;
    chess_add_pawns(list, once & allowed, step);
    chess_add_pawns(list, twice & allowed, 2 * step);

    if (SADDLE_UNLIKELY(now->en_passant))
        for (uint64_t takers = chess_en_passant_takers(list->game, now, now->en_passant); takers;
             takers &= takers - 1)
            chess_add(list,
                      chess_move(CHESS_PAWN, bits_first(takers), now->en_passant, CHESS_PAWN) |
                          CHESS_EN_PASSANT);
}

SADDLE_INLINE void chess_generate_kind(chess_movegen *list, int kind, uint64_t allowed) {
    const chess_state *now = list->now;
    for (uint64_t men = chess_men(now, list->side, kind); men; men &= men - 1) {
        int from = bits_first(men);
        uint64_t targets = allowed & chess_attacks(list->game, kind, from, chess_occupied(now));
        if (SADDLE_UNLIKELY(now->pinned >> from & 1))
            targets &= chess_line_through(list->game, list->king, from);
        chess_add_from(list, kind, from, targets);
    }
}

/* Those of the squares that the mover's king could stand on, were just these others occupied. */
SADDLE_INLINE uint64_t chess_safe_among(const chess_movegen *list, uint64_t squares,
                                        uint64_t occupied) {
    for (uint64_t rest = squares; rest; rest &= rest - 1)
        if (chess_attackers(list->game, list->now, !list->side, bits_first(rest), occupied))
            squares ^= rest & -rest;
    return squares;
}

/* In Chess960 the rook may have been screening the square where the king ends up. */
SADDLE_INLINE void chess_generate_castling(chess_movegen *list) {
    const chess_state *now = list->now;
    const chess_game *game = list->game;
    for (uint64_t rooks = now->castling & now->sides[list->side]; rooks; rooks &= rooks - 1) {
        int rook = bits_first(rooks);
        int king_to = chess_castled_king(list->king, rook);
        int rook_to = chess_castled_rook(list->king, rook);
        uint64_t others = chess_occupied(now) ^ chess_bit(list->king) ^ chess_bit(rook);
        uint64_t path = game->between[list->king][king_to] | chess_bit(king_to);
        if (!(others & (path | game->between[rook][rook_to] | chess_bit(rook_to))) &&
            chess_safe_among(list, path, others) == path)
            chess_add(list, chess_move(CHESS_KING, list->king, rook, CHESS_NONE) | CHESS_CASTLES);
    }
}

SADDLE_INLINE int chess_generate_for(const chess_game *game, const chess_state *now, int side,
                                     chess_movegen_mode mode, saddle_move *moves) {
    chess_movegen list = {game, now, mode, side, chess_king(now, side), NULL, 0};
    list.moves = moves;
    uint64_t wanted = mode == CHESS_LIST_TACTICAL ? now->sides[!side] : ~now->sides[side];
    if (!chess_several(now->checkers)) {
        uint64_t allowed = now->checkers
                               ? now->checkers | game->between[list.king][bits_first(now->checkers)]
                               : UINT64_MAX;
        chess_generate_pawns(&list, allowed);
        chess_generate_kind(&list, CHESS_KNIGHT, allowed & wanted);
        chess_generate_kind(&list, CHESS_BISHOP, allowed & wanted);
        chess_generate_kind(&list, CHESS_ROOK, allowed & wanted);
        chess_generate_kind(&list, CHESS_QUEEN, allowed & wanted);
    }
    chess_add_from(&list, CHESS_KING, list.king,
                   chess_safe_among(&list, game->king[list.king] & wanted,
                                    chess_occupied(now) ^ chess_bit(list.king)));
    if (mode != CHESS_LIST_TACTICAL && !now->checkers)
        chess_generate_castling(&list);
    return list.count;
}

/* Each side gets a copy of the generator, with its directions as constants. */
SADDLE_INLINE int chess_generate(const saddle_game *game, const chess_state *now,
                                 chess_movegen_mode mode, saddle_move *moves) {
    return now->side ? chess_generate_for(chess_of(game), now, 1, mode, moves)
                     : chess_generate_for(chess_of(game), now, 0, mode, moves);
}

SADDLE_OUTLINE int chess_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    return chess_generate(game, state, CHESS_LIST, moves);
}

SADDLE_OUTLINE int chess_tactical(const saddle_game *game, const void *state, saddle_move *moves) {
    return chess_generate(game, state, CHESS_LIST_TACTICAL, moves);
}

SADDLE_OUTLINE int chess_count_moves(const saddle_game *game, const void *state) {
    return chess_generate(game, state, CHESS_COUNT, NULL);
}

#endif

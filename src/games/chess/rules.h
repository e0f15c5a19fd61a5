/* Playing a move, the end of the game, and a position's identity. */
#ifndef SADDLE_GAMES_CHESS_RULES_H
#define SADDLE_GAMES_CHESS_RULES_H

#include "games/chess/movegen.h"

/* Puts a piece on an empty square, or takes it off again, in all but `board`. */
SADDLE_INLINE void chess_toggle(const chess_game *game, chess_state *now, int side, int kind,
                                int square) {
    now->pieces[kind] ^= chess_bit(square);
    now->sides[side] ^= chess_bit(square);
    now->hash ^= game->zobrist[side][kind][square];
}

SADDLE_INLINE void chess_put(const chess_game *game, chess_state *now, int side, int kind,
                             int square) {
    chess_toggle(game, now, side, kind, square);
    now->board[square] = (uint8_t)kind;
}

SADDLE_INLINE void chess_remove(const chess_game *game, chess_state *now, int side, int kind,
                                int square) {
    chess_toggle(game, now, side, kind, square);
    now->board[square] = CHESS_NONE;
}

SADDLE_INLINE void chess_set_side_to_move(const chess_game *game, chess_state *now, int side) {
    int king = chess_king(now, side);
    uint64_t checkers =
        now->sides[!side] & ((game->knight[king] & now->pieces[CHESS_KNIGHT]) |
                             (chess_pawn_attacks(side, chess_bit(king)) & now->pieces[CHESS_PAWN]));
    now->pinned = chess_find_pins(game, now, side, &checkers);
    now->checkers = checkers;
    now->side = (uint8_t)side;
    now->en_passant = 0;
}

/* A right that cannot be used would hide a repetition. */
SADDLE_INLINE void chess_offer_en_passant(const chess_game *game, chess_state *now, int square) {
    if (chess_pawn_attacks(!now->side, chess_bit(square)) & chess_men(now, now->side, CHESS_PAWN) &&
        chess_en_passant_takers(game, now, square))
        now->en_passant = (uint8_t)square;
}

SADDLE_INLINE void chess_start(const saddle_game *game, void *state) {
    *(chess_state *)state = chess_of(game)->start;
}

SADDLE_INLINE void chess_play(const saddle_game *base, const void *state, saddle_move move,
                              void *next) {
    const chess_game *game = chess_of(base);
    const chess_state *now = state;
    chess_state *after = next;
    int side = now->side;
    int from = chess_from(move);
    int to = chess_to(move);
    int kind = chess_piece(move);
    *after = *now;
    chess_remove(game, after, side, kind, from);
    if (SADDLE_UNLIKELY(move & CHESS_CASTLES)) {
        chess_remove(game, after, side, CHESS_ROOK, to);
        chess_put(game, after, side, CHESS_ROOK, chess_castled_rook(from, to));
        to = chess_castled_king(from, to);
    } else if (chess_captured(move)) {
        chess_remove(game, after, !side, chess_captured(move),
                     move & CHESS_EN_PASSANT ? to ^ 8 : to);
    }
    chess_put(game, after, side, chess_promotion(move) ? chess_promotion(move) : kind, to);
    after->castling &=
        ~(chess_bit(from) | chess_bit(to) | (kind == CHESS_KING ? chess_own_rank(side, 0) : 0));
    after->halfmove_clock =
        kind == CHESS_PAWN || chess_captured(move)
            ? 0
            : (uint16_t)(now->halfmove_clock + (now->halfmove_clock < UINT16_MAX));
    after->move_number += (uint32_t)side;
    chess_set_side_to_move(game, after, !side);
    if (kind == CHESS_PAWN && (from ^ to) == 16)
        chess_offer_en_passant(game, after, to ^ 8);
}

/* A lone knight, or bishops all of one colour, can never mate. */
SADDLE_INLINE bool chess_insufficient_material(const chess_state *now) {
    uint64_t bishops = now->pieces[CHESS_BISHOP];
    if (now->pieces[CHESS_PAWN] | chess_straight_sliders(now))
        return false;
    return now->pieces[CHESS_KNIGHT] ? !chess_several(now->pieces[CHESS_KNIGHT] | bishops)
                                     : !(bishops & CHESS_DARK) || !(bishops & ~CHESS_DARK);
}

/* Nearly always some pawn can step forward, which shows that the game goes on. */
SADDLE_INLINE int chess_turn(const saddle_game *game, const void *state) {
    const chess_state *now = state;
    uint64_t free_pawns = chess_men(now, now->side, CHESS_PAWN) & ~now->pinned;
    if (now->halfmove_clock >= CHESS_FIFTY_MOVES)
        return SADDLE_GAME_OVER;
    if (!now->checkers && chess_ahead(now->side, free_pawns) & ~chess_occupied(now))
        return now->side;
    return chess_insufficient_material(now) || !chess_count_moves(game, now) ? SADDLE_GAME_OVER
                                                                             : now->side;
}

SADDLE_INLINE bool chess_is_mate(const saddle_game *game, const chess_state *now) {
    return now->checkers && !chess_count_moves(game, now);
}

SADDLE_INLINE int chess_payoff(const saddle_game *game, const void *state, int player) {
    const chess_state *now = state;
    return !chess_is_mate(game, now) ? 0 : player == now->side ? -1 : 1;
}

SADDLE_INLINE const char *chess_ending(const saddle_game *game, const void *state) {
    const chess_state *now = state;
    if (!chess_count_moves(game, now))
        return now->checkers ? "checkmate" : "stalemate";
    return chess_insufficient_material(now) ? "insufficient material" : "the fifty-move rule";
}

/* The Zobrist key of the pieces is kept up move by move; the turn and the rights are mixed in here.
 */
SADDLE_INLINE uint64_t chess_hash(const saddle_game *game, const void *state) {
    (void)game;
    const chess_state *now = state;
    uint64_t rights = now->castling | (uint64_t)now->en_passant << 8 | (uint64_t)now->side << 16;
    return now->hash ^ (rights ^ rights >> 32) * SADDLE_GOLDEN_RATIO;
}

SADDLE_INLINE int chess_plies_left(const saddle_game *game, const void *state) {
    (void)game;
    return CHESS_FIFTY_MOVES - ((const chess_state *)state)->halfmove_clock;
}

SADDLE_INLINE key_writer chess_write_key(const chess_state *now, uint64_t *key) {
    const uint64_t *pieces = now->pieces;
    key_writer writer = key_writer_at(key);
    key_put(&writer, pieces[CHESS_PAWN] | pieces[CHESS_BISHOP] | pieces[CHESS_QUEEN], 64);
    key_put(&writer, pieces[CHESS_KNIGHT] | pieces[CHESS_BISHOP] | pieces[CHESS_KING], 64);
    key_put(&writer, pieces[CHESS_ROOK] | pieces[CHESS_QUEEN] | pieces[CHESS_KING], 64);
    key_put(&writer, now->sides[0], 64);
    key_put(&writer, now->side, 1);
    key_put(&writer, now->en_passant, 6);
    key_put(&writer, (now->castling | now->castling >> 48) & 0xffff, 16);
    key_put(&writer, now->halfmove_clock >= CHESS_FIFTY_MOVES, 1);
    return writer;
}

/* An exact key, which tells positions apart as the rule of repetition does. */
SADDLE_INLINE void chess_key(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    chess_write_key(state, key);
}

/* A proof also depends on how near the fifty-move rule is. */
SADDLE_INLINE void chess_value_key(const saddle_game *game, const void *state, uint64_t *key) {
    (void)game;
    const chess_state *now = state;
    key_writer writer = chess_write_key(now, key);
    key_put(&writer, (uint64_t)int_min(now->halfmove_clock, CHESS_FIFTY_MOVES), 7);
}

#endif

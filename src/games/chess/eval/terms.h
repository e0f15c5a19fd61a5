/* The terms of the evaluation. Each is two features, which share its amount by the phase of the
 * game: one for the middlegame and one for the endgame. */
#ifndef SADDLE_GAMES_CHESS_EVAL_TERMS_H
#define SADDLE_GAMES_CHESS_EVAL_TERMS_H

/* FAMILY(name, number of terms, sort of label, text with an @ where each term's label goes).
 * Weights files hold the texts, so they must not change. */
#define CHESS_FAMILIES(FAMILY)                                                                     \
    FAMILY(MATERIAL, 5, KIND, "army: @")                                                           \
    FAMILY(BISHOP_PAIR, 1, NONE, "army: bishop pair")                                              \
    FAMILY(NO_PAWNS, 1, NONE, "army: no pawns")                                                    \
    FAMILY(CROWDED, 1, NONE, "army: knights less rooks, times own pawns over five")                \
    FAMILY(SECOND_ROOK, 1, NONE, "army: second rook")                                              \
    FAMILY(MOVES, 1, NONE, "mobility: squares that pieces reach")                                  \
    FAMILY(KNIGHT_MOVES, 9, NUMBER, "mobility: knight with @ safe moves")                          \
    FAMILY(BISHOP_MOVES, 12, NUMBER, "mobility: bishop with @ safe moves")                         \
    FAMILY(ROOK_MOVES, 13, NUMBER, "mobility: rook with @ safe moves")                             \
    FAMILY(QUEEN_MOVES, 20, NUMBER, "mobility: queen with @ safe moves")                           \
    FAMILY(DENIED, 1, NONE, "mobility: squares denied")                                            \
    FAMILY(SPACE, 1, NONE, "mobility: space times pieces")                                         \
    FAMILY(TO_MOVE, 1, NONE, "mobility: to move")                                                  \
    FAMILY(SHIELD, 28, FILE_AND_RANK, "king safety: own pawn @")                                   \
    FAMILY(STORM, 28, FILE_AND_RANK, "king safety: enemy pawn @")                                  \
    FAMILY(BLOCKED_STORM, 5, RANK_FROM_3, "king safety: blocked enemy pawn on rank @")             \
    FAMILY(OPEN_KING, 1, NONE, "king safety: open lines to the king")                              \
    FAMILY(ZONE_ATTACKS, 4, PIECE, "king safety: squares near the king hit by a @")                \
    FAMILY(MASSED_ATTACKS, 4, PIECE, "king safety: those of a @ times other attackers")            \
    FAMILY(ATTACKERS, 5, NUMBER, "king safety: @ attackers and an enemy queen")                    \
    FAMILY(WEAK_SQUARES, 4, NUMBER, "king safety: weak squares with @ attackers")                  \
    FAMILY(SAFE_CHECKS, 4, PIECE, "king safety: safe checks by a @")                               \
    FAMILY(BACKED_CHECKS, 1, NONE, "king safety: safe checks times attackers")                     \
    FAMILY(UNSAFE_CHECKS, 1, NONE, "king safety: unsafe checks")                                   \
    FAMILY(FLANK_ATTACKS, 1, NONE, "king safety: attacks on its flank")                            \
    FAMILY(FLANK_GUARDS, 1, NONE, "king safety: guarded squares on its flank")                     \
    FAMILY(PAWNLESS_FLANK, 1, NONE, "king safety: no pawn on its flank")                           \
    FAMILY(PINNED, 2, MOVER, "king safety: pinned pieces@")                                        \
    FAMILY(CASTLING, 1, NONE, "king safety: rights to castle")                                     \
    FAMILY(PAWN_SQUARE, 48, PAWN_SQUARE, "piece placement: pawn on @ with the king on e to h")     \
    FAMILY(KNIGHT_SQUARE, 32, SQUARE, "piece placement: knight on @")                              \
    FAMILY(BISHOP_SQUARE, 32, SQUARE, "piece placement: bishop on @")                              \
    FAMILY(ROOK_SQUARE, 32, SQUARE, "piece placement: rook on @")                                  \
    FAMILY(QUEEN_SQUARE, 32, SQUARE, "piece placement: queen on @")                                \
    FAMILY(KING_SQUARE, 32, SQUARE, "piece placement: king on @")                                  \
    FAMILY(NEAR_OWN_KING, 4, PIECE, "piece placement: nearness of a @ to its king")                \
    FAMILY(NEAR_ENEMY_KING, 4, PIECE, "piece placement: nearness of a @ to the enemy king")        \
    FAMILY(OUTPOST, 2, PIECE, "piece placement: @ on an outpost")                                  \
    FAMILY(NEAR_OUTPOST, 1, NONE, "piece placement: outposts that a knight reaches")               \
    FAMILY(BEHIND_PAWN, 1, NONE, "piece placement: minor piece behind a pawn")                     \
    FAMILY(BISHOP_PAWNS, 1, NONE, "piece placement: own pawns on a bishop's colour")               \
    FAMILY(BISHOP_FIXED_PAWNS, 1, NONE, "piece placement: fixed pawns on a bishop's colour")       \
    FAMILY(CENTRAL_BISHOP, 1, NONE, "piece placement: bishop through the centre")                  \
    FAMILY(HALF_OPEN_FILE, 1, NONE, "piece placement: rook on a file with no own pawn")            \
    FAMILY(OPEN_FILE, 1, NONE, "piece placement: rook on an open file")                            \
    FAMILY(DOUBLED, 1, NONE, "pawn structure: doubled")                                            \
    FAMILY(ISOLATED, 1, NONE, "pawn structure: isolated")                                          \
    FAMILY(BACKWARD, 1, NONE, "pawn structure: backward")                                          \
    FAMILY(EXPOSED, 1, NONE, "pawn structure: weak and unopposed")                                 \
    FAMILY(ABREAST, 6, RANK_FROM_2, "pawn structure: side by side on rank @")                      \
    FAMILY(SUPPORTED, 5, RANK_FROM_3, "pawn structure: supported on rank @")                       \
    FAMILY(CANDIDATE, 5, RANK_FROM_2, "pawn structure: candidate on rank @")                       \
    FAMILY(PASSED, 6, RANK_FROM_2, "pawn structure: passed on rank @")                             \
    FAMILY(PASSER_BLOCKED, 6, RANK_FROM_2, "pawn structure: passed and blocked on rank @")         \
    FAMILY(PASSER_SAFE, 6, RANK_FROM_2, "pawn structure: passed with a safe step on rank @")       \
    FAMILY(PASSER_FREE, 6, RANK_FROM_2, "pawn structure: passed with a free path on rank @")       \
    FAMILY(PASSER_ESCORT, 6, RANK_FROM_2,                                                          \
           "pawn structure: king's nearness to its passer on rank @")                              \
    FAMILY(PASSER_CHASE, 6, RANK_FROM_2, "pawn structure: enemy king's nearness to one on rank @") \
    FAMILY(PASSER_FILE, 1, NONE, "pawn structure: passer's files from the edge")                   \
    FAMILY(PASSER_ROOK, 1, NONE, "pawn structure: rook behind a passer")                           \
    FAMILY(UNSTOPPABLE, 1, NONE, "pawn structure: passer that the king cannot catch")              \
    FAMILY(BY_PAWN, 10, VICTIM, "threats: by a pawn on a @")                                       \
    FAMILY(BY_KNIGHT, 10, VICTIM, "threats: by a knight on a @")                                   \
    FAMILY(BY_BISHOP, 10, VICTIM, "threats: by a bishop on a @")                                   \
    FAMILY(BY_ROOK, 10, VICTIM, "threats: by a rook on a @")                                       \
    FAMILY(BY_KING, 2, MOVER, "threats: by the king@")                                             \
    FAMILY(HANGING_PAWN, 2, MOVER, "threats: on an unguarded pawn@")                               \
    FAMILY(HANGING_PIECE, 2, MOVER, "threats: on an unguarded piece@")                             \
    FAMILY(BY_PUSH, 2, MOVER, "threats: by a pawn's advance@")                                     \
    FAMILY(ON_QUEEN, 2, MOVER, "threats: safe moves that hit the queen@")

#define CHESS_NUMBER_FAMILY(name, count, labels, text)                                             \
    TERM_##name, TERM_##name##_LAST = TERM_##name + (count)-1,
enum { CHESS_FAMILIES(CHESS_NUMBER_FAMILY) CHESS_TERMS };

enum { CHESS_FEATURES = 2 * CHESS_TERMS, CHESS_FEATURE_NAME_SIZE = 80 };

void saddle_chess_name_features(char names[CHESS_FEATURES][CHESS_FEATURE_NAME_SIZE]);

#endif

/* Moves as SAN and UCI. Reading takes either, and the forms in between, such as Ng1-f3. */
#include "game/notation/movetext.h"
#include "games/chess/rules.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = " PNBRQK";

static void write_square(saddle_text *name, int square) {
    saddle_text_add(name, "%c%d", 'a' + square % 8, 1 + square / 8);
}

/* The king's own move names castling only where no other move could be meant by it. */
static void write_uci(saddle_move move, chess_style style, saddle_text *name) {
    int from = chess_from(move);
    int to = chess_to(move);
    bool is_usual = from % 8 == 4 && (to % 8 == 0 || to % 8 == 7);
    write_square(name, from);
    write_square(name, move & CHESS_CASTLES && style == CHESS_UCI && is_usual
                           ? chess_castled_king(from, to)
                           : to);
    if (chess_promotion(move))
        saddle_text_add(name, "%c", tolower(letters[chess_promotion(move)]));
}

/* The file if that tells it from the other legal moves, else the rank, else both. */
static void write_origin(const saddle_game *game, const chess_state *now, saddle_move move,
                         saddle_text *name) {
    saddle_move moves[CHESS_MAX_MOVES];
    int from = chess_from(move);
    uint64_t rivals = 0;
    for (int i = chess_moves(game, now, moves) - 1; i >= 0; i--)
        if (chess_to(moves[i]) == chess_to(move) && chess_piece(moves[i]) == chess_piece(move))
            rivals |= chess_bit(chess_from(moves[i])) & ~chess_bit(from);
    bool shares_file = rivals & chess_of(game)->lines[from][CHESS_FILE];
    if (rivals && (!shares_file || rivals & chess_of(game)->lines[from][CHESS_RANK]))
        saddle_text_add(name, "%c", 'a' + from % 8);
    if (shares_file)
        saddle_text_add(name, "%d", 1 + from / 8);
}

static void write_san(const saddle_game *game, const chess_state *now, saddle_move move,
                      saddle_text *name) {
    if (move & CHESS_CASTLES) {
        saddle_text_add(name, "%s", chess_to(move) > chess_from(move) ? "O-O" : "O-O-O");
    } else {
        if (chess_piece(move) != CHESS_PAWN) {
            saddle_text_add(name, "%c", letters[chess_piece(move)]);
            write_origin(game, now, move, name);
        } else if (chess_captured(move)) {
            saddle_text_add(name, "%c", 'a' + chess_from(move) % 8);
        }
        saddle_text_add(name, "%s", chess_captured(move) ? "x" : "");
        write_square(name, chess_to(move));
        if (chess_promotion(move))
            saddle_text_add(name, "=%c", letters[chess_promotion(move)]);
    }
    chess_state after;
    chess_play(game, now, move, &after);
    if (after.checkers)
        saddle_text_add(name, "%c", chess_is_mate(game, &after) ? '#' : '+');
}

void saddle_chess_write_move(const saddle_game *game, const chess_state *now, saddle_move move,
                             chess_style style, saddle_text *name) {
    if (style == CHESS_SAN)
        write_san(game, now, move, name);
    else
        write_uci(move, style, name);
}

/* What a name says of a move. */
typedef struct move_pattern {
    int kind; /* CHESS_NONE for any */
    uint64_t origins;
    int to;
    int promotion;
    bool takes;
    int castles; /* 2 or 3, by the noughts; else 0 */
} move_pattern;

enum { LONGEST_NAME = 8 };

static int kind_of(char letter) {
    const char *found = letter ? strchr(letters + 1, toupper((unsigned char)letter)) : NULL;
    return found ? (int)(found - letters) : CHESS_NONE;
}

/* The letter of a figurine such as ♘, of either colour; else 0. */
static char figurine_at(const char *text) {
    int index = text[0] == '\xe2' && text[1] == '\x99' ? (unsigned char)text[2] - 0x94 : -1;
    return (char)(index >= 0 && index < 12 ? "KQRBNP"[index % 6] : 0);
}

/* Copies the letters and digits that matter, and returns how many bytes the move takes. */
static size_t strip(const char *text, char *bare) {
    size_t length = strcspn(text, SEPARATORS ";|\"{}$[]*" HARD_SPACE_LEAD);
    /* A bracket holds a promotion, as in e8(Q), or else begins a variation. */
    const char *bracket = memchr(text, '(', length);
    if (bracket && (!bracket[1] || bracket[2] != ')'))
        length = (size_t)(bracket - text);
    size_t end = strncmp(text + length, " e.p.", 5) == 0 ? length + 5 : length;
    if (length > 4 && strncmp(text + length - 4, "e.p.", 4) == 0)
        length -= 4;
    size_t kept = 0;
    for (size_t i = 0; i < length && kept < LONGEST_NAME; i++) {
        if (mark_at(text + i, EN_DASH)) {
            i += strlen(EN_DASH) - 1;
        } else if (figurine_at(text + i)) {
            bare[kept++] = figurine_at(text + i);
            i += strlen("♘") - 1;
        } else if (!strchr("xX:-=()+#!?", text[i])) {
            bare[kept++] = text[i];
        }
    }
    bare[kept] = '\0';
    return end;
}

/* With `as_piece`, the first letter names what moves. */
static bool parse(const char *bare, bool as_piece, move_pattern *pattern) {
    size_t length = strlen(bare);
    *pattern = (move_pattern){.origins = UINT64_MAX};
    if (strspn(bare, "Oo0") == length && (length == 2 || length == 3)) {
        pattern->castles = (int)length;
        return true;
    }
    if (length > 2 && !isdigit((unsigned char)bare[length - 1]) &&
        !(pattern->promotion = kind_of(bare[--length])))
        return false;
    if (length < 2 + (size_t)as_piece || (as_piece && !(pattern->kind = kind_of(*bare))))
        return false;
    int file = tolower((unsigned char)bare[length - 2]) - 'a';
    int rank = bare[length - 1] - '1';
    pattern->to = 8 * rank + file;
    const char *at = bare + as_piece;
    const char *end = bare + length - 2;
    if (at < end && (unsigned)(tolower((unsigned char)*at) - 'a') < 8)
        pattern->origins = CHESS_FILE_A << (tolower((unsigned char)*at++) - 'a');
    if (at < end && (unsigned)(*at - '1') < 8)
        pattern->origins &= chess_own_rank(0, *at++ - '1');
    if ((unsigned)(file | rank) >= 8 || at != end)
        return false;
    if (!as_piece && chess_several(pattern->origins)) {
        pattern->kind = CHESS_PAWN;
        pattern->origins &= end == bare ? CHESS_FILE_A << file : UINT64_MAX;
    }
    return true;
}

static bool fits(const move_pattern *pattern, saddle_move move) {
    int from = chess_from(move);
    int to = chess_to(move);
    if (pattern->castles)
        return move & CHESS_CASTLES && (to > from) == (pattern->castles == 2);
    if (!(pattern->origins >> from & 1) || (pattern->kind && pattern->kind != chess_piece(move)) ||
        (pattern->promotion && pattern->promotion != chess_promotion(move)))
        return false;
    if (!(move & CHESS_CASTLES))
        return to == pattern->to && (!pattern->takes || chess_captured(move));
    int king_to = chess_castled_king(from, to);
    return !chess_several(pattern->origins) &&
           (to == pattern->to || (king_to == pattern->to && abs(king_to - from) > 1));
}

/* Leaves the legal moves that fit at the front of `moves`. */
static int find_fitting(const saddle_game *game, const chess_state *now,
                        const move_pattern *pattern, saddle_move *moves) {
    int count = chess_moves(game, now, moves);
    int found = 0;
    for (int i = 0; i < count; i++)
        if (fits(pattern, moves[i]))
            moves[found++] = moves[i];
    return found;
}

/* Bxc3 must not move a pawn just because no bishop can, nor b1c4 or an empty bxc4 a bishop. */
static bool may_be_reread(const char *text, size_t length, const char *bare,
                          move_pattern *pattern) {
    pattern->takes = memchr(text, 'x', length);
    return *bare == 'B' ? !chess_several(pattern->origins)
                        : strlen(bare) < 4 || !isdigit((unsigned char)bare[1]);
}

/* Dxe5 is the queen's in German, and Cxd4 the knight's in French, though a pawn might fit. */
static bool may_name_foreign_piece(const char *bare) {
    return *bare && strchr("ACDFGH", *bare) && islower((unsigned char)bare[1]) &&
           isdigit((unsigned char)bare[2]);
}

/* Pf3 is the knight's in Dutch, where a knight can go there. */
static bool may_be_dutch_knight(const saddle_game *game, const chess_state *now, const char *text,
                                const char *bare) {
    saddle_move moves[CHESS_MAX_MOVES];
    move_pattern pattern;
    if (*text != 'P' || !parse(bare, true, &pattern))
        return false;
    pattern.kind = CHESS_KNIGHT;
    return find_fitting(game, now, &pattern, moves) > 0;
}

/* A small b is first taken for the file and a capital for the bishop, and then the other way. */
saddle_reading saddle_chess_read_move(const saddle_game *game, const void *state, const char *text,
                                      size_t *length, saddle_move *move, saddle_error *error) {
    char bare[LONGEST_NAME + 1] = "";
    *length = strip(text, bare);
    if (may_name_foreign_piece(bare))
        return SADDLE_REFUSE_READING(
            error, "the pieces are K, Q, R, B and N, and a pawn's file is a small letter");
    if (may_be_dutch_knight(game, state, text, bare))
        return SADDLE_REFUSE_READING(
            error,
            "P may be a pawn or, in Dutch, a knight; a pawn has no letter, and a knight is N");
    saddle_move moves[CHESS_MAX_MOVES];
    bool parsed = false;
    int found = 0;
    for (int attempt = 0; attempt < 2 && !found; attempt++) {
        move_pattern pattern;
        bool as_piece = (*bare == 'B') != attempt;
        if (!parse(bare, as_piece, &pattern) ||
            (parsed && !may_be_reread(text, *length, bare, &pattern)))
            continue;
        parsed = true;
        found = find_fitting(game, state, &pattern, moves);
    }
    if (found == 1) {
        *move = moves[0];
        return SADDLE_READ_OK;
    }
    saddle_error_set(error, "%s", found ? "it is ambiguous, and could be" : "it is not legal here");
    for (int i = 0; i < found; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, moves[i], name);
        saddle_error_append(error, "%s %s", i == 0 ? "" : i + 1 < found ? "," : " or", name);
    }
    return parsed ? SADDLE_READ_REFUSED : SADDLE_READ_UNKNOWN;
}

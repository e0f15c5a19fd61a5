#include "game/notation/line_rest.h"

#include "base/error.h"
#include "game/notation/movetext.h"
#include "game/notation/named_moves.h"
#include "game/notation/one_move.h"
#include "text/words.h"
#include <ctype.h>

#define MINUS_SIGN "\xe2\x88\x92"

static size_t word_length(const char *text) {
    return strcspn(text, WORD_ENDS);
}

static const char *word_after(const char *word) {
    return skip_separators(word + word_length(word));
}

static bool has_digit(const char *word) {
    return strcspn(word, "0123456789") < word_length(word);
}

/* Also a fraction, bounds such as -3..2, and a result such as 1-0 or [0.5]. */
static bool is_number(const char *word) {
    word += *word == '[';
    word += mark_at(word, MINUS_SIGN);
    return has_digit(word) && *word != 'e' && *word != 'E' &&
           strspn(word, "+-./0123456789eE%]") >= word_length(word);
}

/* What saddle itself prints after a position, and other words for a result. */
static bool is_result(const char *word) {
    size_t length = word_length(word);
    /* As in d4=2; but e8=Q is a move. */
    const char *equals = memchr(word, '=', length);
    if (equals) {
        length -= (size_t)(equals + 1 - word);
        word = equals + 1;
    }
    return saddle_is_one_of(word, length,
                            "win won loss lost lose draw drawn tie none - unknown * ½-½") ||
           is_number(word) || mark_at(word, "win-in-") || mark_at(word, "loss-in-");
}

static bool has_named_moves(const saddle_game *game) {
    return game->notation->read_move == saddle_read_named_move;
}

/* How many words in a row, from this one, could be played as one-character moves. */
static int count_playable_words(const saddle_position *position, const char *word, int most) {
    if (!saddle_is_legal_move(position, word))
        return 0;
    saddle_position *trial = NULL;
    /* Out of memory, assume that they are moves: the line is then refused, and not guessed at. */
    if (saddle_position_from_state(position->game, position->state, &trial, NULL) != SADDLE_OK)
        return most;
    int count = 0;
    saddle_move move = 0;
    while (count < most && word_length(word) && saddle_is_legal_move(trial, word) &&
           saddle_move_read_next(trial, &(const char *){(char[]){*word, '\0'}}, 1, &move, NULL) ==
               SADDLE_OK &&
           saddle_position_advance(trial, move, NULL) == SADDLE_OK) {
        if (word_length(++word) == 0) {
            word += strspn(word, SEPARATORS ";|");
            count++;
        }
    }
    saddle_position_free(trial);
    return count;
}

bool saddle_line_has_more_moves(const saddle_position *position, const moves_so_far *moves,
                                const char *word) {
    const saddle_game *game = position->game;
    if (game->one_character_moves) {
        bool one_by_one = moves->end - moves->word == 1 && word_length(word) == 1;
        return !is_result(word) && (one_by_one || count_playable_words(position, word, 1));
    }
    if (has_named_moves(game) && is_number(word))
        return moves->numeric || saddle_starts_with_move(position, word);
    if (has_named_moves(game))
        return !is_result(word) || saddle_is_legal_move(position, word);
    /* 0-0 looks like a number. */
    return (!is_result(word) || mark_at(word, "0-0")) && saddle_starts_with_move(position, word);
}

static line_rest kind_of_words(const saddle_game *game, const char *rest) {
    for (const char *word = rest; *(word += strspn(word, SEPARATORS ";|\"")) && *word != '#';) {
        size_t filler = game->notation->filler_length ? game->notation->filler_length(word) : 0;
        if (!filler && !is_result(word))
            return REST_UNREAD;
        word += filler ? filler : word_length(word);
    }
    return REST_PLAIN;
}

/* Users' rules may stand for a game whose test files use a scale of their own. */
static int highest_score(const saddle_position *position) {
    enum { ANY_TWO_DIGITS = 99 };
    const saddle_game *game = position->game;
    int highest = game->notation->win_score ? game->notation->win_score(game, position->state, 0)
                                            : game_payoff_limit(game, game->rules);
    return has_named_moves(game) ? ANY_TWO_DIGITS : highest;
}

static bool has_game_result(const saddle_game *game, const char *rest) {
    for (const char *word = rest; *(word += strspn(word, SEPARATORS ";|\"[")) && *word != '#';
         word += word_length(word))
        if (*word != '*' && saddle_result_length(game, word))
            return true;
    return false;
}

/* A spreadsheet may have written 4455 as 4,455. */
static bool looks_grouped(const moves_so_far *moves) {
    return moves->end - moves->word <= 3 && *moves->end == ',' &&
           saddle_digit_count(moves->end + 1) == 3;
}

/* Where moves are digits, MOVES SCORE is the custom, but people also write moves in groups. */
static saddle_status judge_digits(const saddle_position *position, const moves_so_far *moves,
                                  const char *word, position_text *source, saddle_error *error) {
    enum { MOST_TRIED = 8 };
    bool marked = strcspn(moves->end, ";|") < (size_t)(word - moves->end);
    bool has_result = has_game_result(position->game, word);
    if (source->scores == SCORES_DECLARED && !has_result)
        return SADDLE_OK;
    int number = 0;
    size_t digits = saddle_read_number(word, &number);
    bool in_range = number <= highest_score(position);
    int playable = count_playable_words(position, word, MOST_TRIED);
    int words = 0;
    for (const char *at = word; words < MOST_TRIED && word_length(at); words++)
        at += word_length(at) + strspn(at + word_length(at), SEPARATORS ";|");
    size_t last = (size_t)(moves->end - moves->word);
    bool in_even_groups = playable > 1 && digits == last;
    bool in_groups = (playable > 1 && playable == words) || (!marked && digits >= last);
    bool may_be_moves = (!marked && (!in_range || has_result)) || in_even_groups ||
                        (in_groups && source->scores == SCORES_UNKNOWN);
    /* A group of moves with a slip in it is no score either. */
    bool is_bad_group =
        *moves->end == ' ' && !marked && !in_range && saddle_is_legal_move(position, word);
    if ((playable && may_be_moves) || is_bad_group || looks_grouped(moves))
        return SADDLE_REFUSE(error,
                             "cannot tell whether '%.*s' is more moves or another field: write the "
                             "moves together, as in 1234, and put ; before other fields",
                             saddle_quotable(word, digits), word);
    if (source->rest == REST_PLAIN && !marked && (moves->count > 0 || !in_range))
        source->rest = !in_range ? REST_UNREAD : playable ? REST_SCORE_OR_MOVES : REST_SCORE;
    return SADDLE_OK;
}

/* Such as Sf3: a move that is mistyped, or in another language, and not a remark or c9 "1-0". */
static bool looks_like_move(const char *word) {
    return has_digit(word) && !is_result(word) && !mark_at(word + word_length(word), " \"");
}

/* Such as Nxf with nothing more to explain it. X and O may name a player. */
static bool is_fragment(const saddle_game *game, const char *word) {
    size_t length = word_length(word);
    const char *next = word_after(word);
    return !game->one_character_moves && length <= 3 && !(length == 1 && strchr("XxOo", *word)) &&
           !isalpha((unsigned char)*next);
}

/* As in e4 e5 2 Nf3, where a score could stand in the same place. */
static bool may_be_move_number(const saddle_position *position, const moves_so_far *moves,
                               const char *word) {
    int number = 0;
    const char *next = word_after(word);
    bool is_scored_move = memchr(next, '=', word_length(next)) && is_result(next);
    return position->game->notation->numbered_moves &&
           saddle_read_number(word, &number) == word_length(word) &&
           2 * (int64_t)number == moves->count + 2 && saddle_is_legal_move(position, next) &&
           !is_scored_move;
}

static bool is_another_field(const saddle_game *game, const moves_so_far *moves, const char *word) {
    size_t gap = (size_t)(word - moves->end);
    return (game->one_character_moves || moves->spaced) &&
           (memchr(moves->end, '\t', gap) || (gap == 1 && *moves->end == ','));
}

saddle_status saddle_line_judge_rest(const saddle_position *position, const moves_so_far *moves,
                                     const char *rest, position_text *source, saddle_error *error) {
    const saddle_game *game = position->game;
    source->rest = kind_of_words(game, rest);
    const char *field = rest + strspn(rest, SEPARATORS ";|");
    if (game->one_character_moves && is_number(field)) {
        if (saddle_digit_count(field) == word_length(field))
            return judge_digits(position, moves, field, source, error);
        source->rest = source->rest == REST_PLAIN ? REST_SCORE : source->rest;
    }
    if (may_be_move_number(position, moves, rest))
        return SADDLE_REFUSE(error,
                             "cannot tell whether '%.*s' numbers a move: put a dot after it if so, "
                             "and ; before it if not",
                             saddle_quotable(rest, word_length(rest)), rest);
    if (word_length(rest) == 0 || is_result(rest) || is_another_field(game, moves, rest))
        return SADDLE_OK;
    const char *second = word_after(rest);
    if (!looks_like_move(rest) && !looks_like_move(second) && !is_fragment(game, rest))
        return SADDLE_OK;
    saddle_status status = saddle_move_refuse(position, rest, moves->count + 1, error);
    if (status == SADDLE_BAD_INPUT)
        saddle_error_append(error, "; if it is not meant as a move, put # before it");
    return status;
}

saddle_status saddle_line_judge_after_board(const saddle_position *position, const char *rest,
                                            position_text *source, saddle_error *error) {
    const char *word = rest + strspn(rest, " ");
    bool numbered = position->game->notation->numbered_moves && saddle_move_number_length(word);
    const char *move = numbered ? skip_spaces(word + saddle_move_number_length(word)) : word;
    source->rest = kind_of_words(position->game, rest);
    /* It may be a count of plies that the board lacks, such as FEN's halfmove clock. */
    int number = 0;
    if (position->game->rules->plies_left &&
        saddle_read_number(word, &number) == word_length(word) && number > 1)
        source->rest = REST_UNREAD;
    /* A move with a score after it is what a search prints. */
    bool is_scored = is_number(word_after(move)) && !saddle_move_number_length(word_after(move));
    size_t length = word_length(move);
    bool ends_in_square = length >= 2 && length <= 5 && move[length - 2] >= 'a' &&
                          move[length - 2] <= 'h' && isdigit((unsigned char)move[length - 1]) &&
                          looks_like_move(move);
    if (length == 0 || is_result(move) || is_scored ||
        !(ends_in_square || saddle_is_legal_move(position, move)))
        return SADDLE_OK;
    return SADDLE_REFUSE(error,
                         "cannot tell whether '%.*s' is to be played: put the word moves before it "
                         "if so, and ; if not",
                         saddle_quotable(move, word_length(move)), move);
}

/* The words of a game's record other than its moves. PGN's forms serve for chess and Othello. */
#ifndef SADDLE_GAME_NOTATION_MOVETEXT_H
#define SADDLE_GAME_NOTATION_MOVETEXT_H

#include "game/game.h"

#define BLANKS " \t"
#define SPACES " \t\r\n\v\f"
#define SEPARATORS SPACES ","
/* On a line of a batch, each of these ends the moves. */
#define FIELD_MARKS ";#|\""
#define WORD_ENDS SEPARATORS FIELD_MARKS

/* What editors, web pages and books put in. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define HARD_SPACE "\xc2\xa0"
#define HARD_SPACE_LEAD "\xc2"
#define EN_DASH "\xe2\x80\x93"

/* The length of `mark` if the text begins with it, and otherwise 0. */
static inline size_t mark_at(const char *text, const char *mark) {
    return *text == *mark && strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

static inline const char *skip_spaces(const char *text) {
    while (mark_at(text += strspn(text, SPACES), HARD_SPACE))
        text += strlen(HARD_SPACE);
    return text;
}

static inline const char *skip_separators(const char *text) {
    while (*(text = skip_spaces(text)) == ',')
        text++;
    return text;
}

/* Each gives the length of what the text begins with, or 0 if it does not. */
/* Such as 12. or 12... or 12) or the dots alone. */
size_t saddle_move_number_length(const char *text);
/* Such as 1-0 or *; in a game for points, also 33-31. */
size_t saddle_result_length(const saddle_game *game, const char *text);
/* A comment, a variation or an annotation. One that is not closed is left to be refused. */
size_t saddle_pgn_filler_length(const char *text);

/* Whether the text begins as a PGN tag or a GGF game does. */
bool saddle_opens_tag(const char *text);
bool saddle_opens_record(const char *text);
/* Where a GGF game's properties begin, or NULL. Archives put a count of games before each line. */
const char *saddle_ggf_opening(const char *text);

typedef struct pgn_value {
    const char *text; /* NULL if there is no such tag */
    size_t length;
} pgn_value;

typedef struct pgn_tags {
    pgn_value fen, variant;
} pgn_tags;

/* Reads all the tags at the head of a game, and keeps those that bear on its position. */
saddle_reading saddle_pgn_read_tags(saddle_board_text *head, pgn_tags *tags, saddle_error *error);

typedef saddle_reading pgn_board_reader(const saddle_game *game, saddle_board_text *board,
                                        void *state, saddle_error *error);
/* Sets up the board of a FEN tag, if there is one. */
saddle_reading saddle_pgn_set_up(const saddle_game *game, pgn_value fen, pgn_board_reader *read,
                                 saddle_board_text *head, void *state, saddle_error *error);

#endif

#include "games/board/turn.h"

#include "game/notation/movetext.h"
#include <ctype.h>
#include <strings.h>

/* The length of the first of the phrases, parted by '|', that the text begins with. */
static size_t phrase_at(const char *text, const char *phrases) {
    while (*phrases) {
        size_t length = strcspn(phrases, "|");
        if (strncasecmp(text, phrases, length) == 0 &&
            !(isalnum((unsigned char)text[length]) && phrases[length - 1] != ':'))
            return length;
        phrases += length + (phrases[length] == '|');
    }
    return 0;
}

/* The command line goes on from "X to move." with sentences about the position. */
static size_t report_length(const char *text, bool whole) {
    const char *word = whole ? skip_spaces(text) : text + strspn(text, " ");
    size_t small =
        isupper((unsigned char)*word) ? strspn(word + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    return small && word[1 + small] == ' ' ? strcspn(text, whole ? "" : "\r\n") : 0;
}

/* Returns the length of one statement, or 0. */
static size_t read_statement(const turn_reader *turn, const char *text, bool whole, int *player) {
    const char *at = text + strspn(text, SEPARATORS "/");
    bool on_new_line = strcspn(text, "\r\n") < (size_t)(at - text);
    size_t lead = phrase_at(at, "next:|turn:|to move:|to play:|side to move:");
    at += lead + strspn(at + lead, " \t");
    *player = phrase_at(at, turn->names[1]) > phrase_at(at, turn->names[0]);
    size_t name = phrase_at(at, turn->names[*player]);
    if (!name)
        return 0;
    at += name;
    size_t verb = phrase_at(at, " to move| to play|'s turn|'s move");
    at += verb;
    if (verb && *at == '.')
        at += 1 + report_length(at + 1, whole);
    /* On a line of its own, more after a bare name would make it a row of another board. */
    bool stands_alone =
        on_new_line ? strchr("\r\n;", at[strspn(at, " \t")]) : strchr(WORD_ENDS, *at);
    return lead || verb || (turn->takes_bare_name && stands_alone) ? (size_t)(at - text) : 0;
}

bool saddle_turn_read(turn_reader *turn, saddle_board_text *board, saddle_error *error) {
    turn_reader again = *turn;
    int player = 0;
    for (size_t length = 0;
         (length = read_statement(&again, board->text + board->length, board->whole, &player));) {
        if (turn->player != TURN_UNSAID && turn->player != player) {
            saddle_error_set(error, "each of the players is said to be the one to move");
            return false;
        }
        turn->player = player;
        board->length += length;
        again.takes_bare_name = false;
    }
    return true;
}

saddle_reading saddle_turn_ask(const turn_reader *turn, saddle_board_text *board,
                               saddle_error *error) {
    saddle_error_set(error,
                     "the board does not show whose turn it is; add '%.*s to move' or '%.*s to "
                     "move' after it",
                     (int)strcspn(turn->names[0], " |"), turn->names[0],
                     (int)strcspn(turn->names[1], " |"), turn->names[1]);
    board->unfinished = !*skip_spaces(board->text + board->length);
    return SADDLE_READ_REFUSED;
}

void saddle_turn_draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    int player = game->rules->turn(game, state);
    if (player >= 0)
        saddle_text_add(drawing, "  next: %s\n", game->notation->players[player]);
}

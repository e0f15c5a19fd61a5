/* Reading the tags of PGN that set a game up. */
#include "game/notation/movetext.h"
#include "games/chess/chess.h"

static saddle_reading read_usual_fen(const saddle_game *game, saddle_board_text *board, void *state,
                                     saddle_error *error) {
    return saddle_chess_read_fen(game, board, false, state, error);
}

static saddle_reading read_960_fen(const saddle_game *game, saddle_board_text *board, void *state,
                                   saddle_error *error) {
    return saddle_chess_read_fen(game, board, true, state, error);
}

static bool is_among(pgn_value value, const char *const *words) {
    while (*words && !saddle_is_word(value.text, value.length, *words))
        words++;
    return *words;
}

saddle_reading saddle_chess_read_tags(const saddle_game *game, saddle_board_text *head, void *state,
                                      saddle_error *error) {
    static const char *const usual[] = {"standard",      "normal", "chess", "classical",
                                        "from position", "?",      NULL};
    static const char *const shuffled[] = {
        "chess960",      "chess 960",      "960",       "fischerandom",
        "fischerrandom", "fischer random", "freestyle", NULL};
    pgn_tags tags;
    saddle_reading reading = saddle_pgn_read_tags(head, &tags, error);
    if (reading != SADDLE_READ_OK)
        return reading;
    bool is_960 = tags.variant.length && is_among(tags.variant, shuffled);
    if (tags.variant.length && !is_960 && !is_among(tags.variant, usual))
        return SADDLE_REFUSE_READING(
            error, "the game is of the variant '%.*s', whose rules are not those of chess",
            saddle_quotable(tags.variant.text, tags.variant.length), tags.variant.text);
    return saddle_pgn_set_up(game, tags.fen, is_960 ? read_960_fen : read_usual_fen, head, state,
                             error);
}

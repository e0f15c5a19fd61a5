/* Tests of what the traits promise: that play can go on from an unclaimed draw, and that a board
 * is read back as it was written. */
#include "check/properties.h"

static bool inspect_unclaimed_draw(inspector *in) {
    const saddle_game *game = in->game;
    const void *state = inspector_now(in);
    if (!game_may_go_on(game, game->rules, state))
        return true;
    if (game->rules->payoff(game, state, 0) != 0)
        return BLAME(in, "false-trait",
                     "count_moves finds moves in a game that is won, but only a draw is claimable");
    int counted = game->rules->count_moves(game, state);
    int listed = game->rules->moves(game, state, in->probe);
    if (listed != counted)
        return BLAME(in, "bad-move", "count_moves gives %d in this draw, but there are %d moves",
                     counted, listed);
    game->rules->play(game, state, in->probe[0], inspector_spare(in, SPARE_CHILD));
    return saddle_inspect_unchanged(in, "moves or play");
}

static bool is_same_position(inspector *in, const void *a, const void *b) {
    const saddle_game *game = in->game;
    if (game->rules->plies_left &&
        game->rules->plies_left(game, a) != game->rules->plies_left(game, b))
        return false;
    return (game->rules->key && saddle_have_same_key(game, a, b)) ||
           saddle_inspector_play_alike(in, a, b);
}

static bool inspect_board(inspector *in) {
    const saddle_game *game = in->game;
    char line[1 << 12] = "";
    saddle_text text = {.buffer = line, .size = sizeof line};
    game->notation->write_board(game, inspector_now(in), &text);
    if (!saddle_inspect_unchanged(in, "write_board"))
        return false;
    if (text.length >= text.size)
        return true;
    if (!*line || strpbrk(line, "\r\n"))
        return BLAME(in, "bad-board", "write_board must give one line, which is not empty");
    saddle_board_text board = {.text = line, .whole = true};
    saddle_error cause = {"it is taken for no board"};
    /* Over the start, so that a part of the state that is left unwritten shows. */
    void *read = memcpy(inspector_spare(in, SPARE_CHILD), inspector_state(in, 0), in->stride);
    if (game->notation->read_board(game, &board, read, &cause) != SADDLE_READ_OK)
        return BLAME(in, "bad-board", "read_board does not take '%.*s', which write_board gave: %s",
                     SADDLE_QUOTED(line), cause.message);
    if (line[board.length + strspn(line + board.length, " ")])
        return BLAME(in, "bad-board", "read_board takes only a part of '%.*s'",
                     SADDLE_QUOTED(line));
    return is_same_position(in, inspector_now(in), read) ||
           BLAME(in, "bad-board", "'%.*s' is read back as another position", SADDLE_QUOTED(line));
}

bool saddle_inspect_traits(inspector *in) {
    if (in->count == 0)
        return inspect_unclaimed_draw(in);
    return !in->game->notation->read_board || inspect_board(in);
}

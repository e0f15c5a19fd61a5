#include "render/board/position_report.h"

#include "base/error.h"
#include "game/game.h"
#include "game/payoff.h"
#include <stdlib.h>

void saddle_print_game_note(FILE *out, const saddle_game *game) {
    if (saddle_game_note(game))
        saddle_print_wrapped_to(out, saddle_game_note(game), 0, TERMINAL_COLUMNS);
}

/* Colours would be shown as text, and push the columns apart. */
static void drop_colours_and_returns(char *drawing) {
    char *kept = drawing;
    for (const char *at = drawing; *at; at++) {
        size_t colour = strncmp(at, "\033[", 2) == 0 ? 2 + strspn(at + 2, "0123456789;:") : 0;
        if (colour && at[colour] == 'm')
            at += colour;
        else if (*at != '\r' || at[1] != '\n')
            *kept++ = *at;
    }
    *kept = '\0';
}

static void print_result(FILE *out, position_report at) {
    int players = saddle_game_player_count(at.game);
    int winner = 0;
    int winners = 0;
    int total = 0;
    for (int player = 0; player < players; player++) {
        int payoff = saddle_position_payoff(at.position, player);
        winner = payoff > 0 ? player : winner;
        winners += payoff > 0;
        total += payoff;
    }
    const char *name = saddle_game_player_name(at.game, winner);
    const char *ending = saddle_position_ending(at.position);
    phrase how = ending ? saddle_phrase(" by %s", ending) : (phrase){""};
    fputs("The game is over: ", out);
    if (winners == 0 && total == 0 && players > 1)
        fprintf(out, "it is a draw%s.\n", how.text);
    else if (saddle_game_is_win_draw_loss(at.game) && winners == 1)
        fprintf(out, "%s has won%s.\n", name, how.text);
    else if (players == 2 && total == 0)
        fprintf(out, "%s has won by %s.\n", name,
                saddle_payoff_words(at.game, saddle_position_payoff(at.position, winner)).text);
    else
        for (int player = 0; player < players; player++)
            fprintf(out, "%s gets %s%s", saddle_game_player_name(at.game, player),
                    saddle_payoff_words(at.game, saddle_position_payoff(at.position, player)).text,
                    player + 1 < players ? ", " : ".\n");
}

saddle_status saddle_position_report_text(FILE *out, position_report at, bool titled,
                                          saddle_error *error) {
    int viewer = at.viewer_plus_one - 1;
    size_t size = (viewer < 0 ? saddle_position_draw(at.position, NULL, 0)
                              : saddle_position_view(at.position, viewer, NULL, 0)) +
                  1;
    char *drawing = malloc(size);
    if (!drawing)
        return SADDLE_OUT_OF_MEMORY(error);
    if (viewer < 0)
        saddle_position_draw(at.position, drawing, size);
    else
        saddle_position_view(at.position, viewer, drawing, size);
    drop_colours_and_returns(drawing);
    saddle_status status = saddle_game_status(at.game, error);
    if (status == SADDLE_OK && titled) {
        fprintf(out, "%s\n", saddle_game_name(at.game));
        saddle_print_game_note(out, at.game);
        fputc('\n', out);
    }
    if (status == SADDLE_OK && *drawing)
        fprintf(out, "%s\n", drawing);
    if (status == SADDLE_OK && saddle_position_is_over(at.position))
        print_result(out, at);
    free(drawing);
    return status;
}

void saddle_position_report_json(json_writer *json, position_report at) {
    int player = saddle_position_player(at.position);
    saddle_json_string(json, "game", saddle_game_name(at.game));
    if (saddle_game_note(at.game))
        saddle_json_string(json, "note", saddle_game_note(at.game));
    saddle_json_integer_or_null(json, "to_move", player != SADDLE_CHANCE, player);
    if (saddle_position_ending(at.position))
        saddle_json_string(json, "ending", saddle_position_ending(at.position));
    saddle_json_bool(json, "game_over", saddle_position_is_over(at.position));
}

void saddle_compiled_json(json_writer *json, const saddle_game *game) {
    if (game && game->compiled)
        saddle_json_bool(json, "compiled", saddle_game_compiled(game, false, NULL) == SADDLE_OK);
}

void saddle_print_moves(FILE *out, const char *title, const char *const *moves, size_t count) {
    enum { MOST_SHOWN = 200 };
    int indent = fprintf(out, "%s", title);
    int column = indent;
    const char *joint = "";
    for (size_t i = 0; i < count; i++)
        joint = strchr(moves[i], ' ') ? "," : joint;
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++) {
        if (column + 1 + (int)strlen(moves[i]) > TERMINAL_COLUMNS)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, " %s%s", moves[i], i + 1 < count ? joint : "");
    }
    if (count > MOST_SHOWN)
        fprintf(out, "\n%*s and %s more", indent, "",
                saddle_phrase_number(count - MOST_SHOWN).text);
    fputc('\n', out);
}

const char *saddle_mover_name(position_report at) {
    int player = saddle_position_player(at.position);
    return player == SADDLE_CHANCE ? "Chance" : saddle_game_player_name(at.game, player);
}

phrase saddle_phrase_effort(double seconds, uint64_t nodes) {
    return saddle_phrase("%s (%s)", saddle_phrase_duration(seconds).text,
                         saddle_phrase_count(nodes, "node", "nodes").text);
}

phrase saddle_phrase_search_progress(double seconds, uint64_t nodes, phrase status) {
    return saddle_phrase("%.1fM nodes/s  %s", seconds > 0 ? (double)nodes / seconds / 1e6 : 0,
                         status.text);
}

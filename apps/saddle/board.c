#include "board.h"

#include "ending.h"
#include "help.h"
#include <stdlib.h>
#include <string.h>

static bool has_given_note;

void board_print_note(FILE *out, const saddle_game *game) {
    if (saddle_game_note(game))
        help_wrap(out, 0, saddle_game_note(game));
    has_given_note = true;
}

void board_tell_unsaid_note(const saddle_game *game) {
    if (saddle_game_note(game) && !has_given_note && !ending_is_quiet())
        cli_complain(CLI_DONE, "note: %s", saddle_game_note(game));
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

cli_status board_print(FILE *out, const saddle_game *game, const saddle_position *position,
                       bool titled) {
    size_t size = saddle_position_draw(position, NULL, 0) + 1;
    char *drawing = malloc(size);
    if (!drawing)
        return cli_out_of_memory();
    saddle_position_draw(position, drawing, size);
    drop_colours_and_returns(drawing);
    saddle_error error;
    cli_status status = cli_check(saddle_game_status(game, &error), NULL, &error);
    if (status == CLI_DONE && titled) {
        fprintf(out, "%s\n", saddle_game_name(game));
        board_print_note(out, game);
        fputc('\n', out);
    }
    if (status == CLI_DONE && *drawing)
        fprintf(out, "%s\n", drawing);
    free(drawing);
    return status;
}

const char *board_mover(const saddle_game *game, const saddle_position *position) {
    int player = saddle_position_player(position);
    return player == SADDLE_CHANCE ? "Chance" : saddle_game_player_name(game, player);
}

void board_print_ending(FILE *out, const saddle_game *game, const saddle_position *position) {
    int players = saddle_game_player_count(game);
    int winner = 0;
    int winners = 0;
    int total = 0;
    bool all_zero = true;
    for (int player = 0; player < players; player++) {
        int payoff = saddle_position_payoff(position, player);
        winner = payoff > 0 ? player : winner;
        winners += payoff > 0;
        total += payoff;
        all_zero &= payoff == 0;
    }
    fputs("The game is over: ", out);
    const char *name = saddle_game_player_name(game, winner);
    const char *ending = saddle_position_ending(position);
    phrase how = ending ? phrase_of(" by %s", ending) : phrase_of("%s", "");
    if (all_zero && players > 1) {
        fprintf(out, "it is a draw%s.\n", how.text);
    } else if (saddle_game_is_win_draw_loss(game) && winners == 1) {
        fprintf(out, "%s has won%s.\n", name, how.text);
    } else if (players == 2 && total == 0) {
        fprintf(out, "%s has won by %d.\n", name, saddle_position_payoff(position, winner));
    } else {
        for (int player = 0; player < players; player++)
            fprintf(out, "%s gets %d%s", saddle_game_player_name(game, player),
                    saddle_position_payoff(position, player), player + 1 < players ? ", " : ".\n");
    }
}

void board_print_moves(FILE *out, const char *title, const char *const *moves, size_t count) {
    enum { MOST_SHOWN = 200, WIDTH = 79 };
    int indent = fprintf(out, "%s", title);
    int column = indent;
    const char *joint = "";
    for (size_t i = 0; i < count; i++)
        joint = strchr(moves[i], ' ') ? "," : joint;
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++) {
        if (column + 1 + (int)strlen(moves[i]) > WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, " %s%s", moves[i], i + 1 < count ? joint : "");
    }
    if (count > MOST_SHOWN)
        fprintf(out, "\n%*s and %s more", indent, "", phrase_number(count - MOST_SHOWN).text);
    fputc('\n', out);
}

json_t *board_json(json_t *object, const saddle_game *game, const saddle_position *position) {
    int player = saddle_position_player(position);
    object = json_with(object, "game", json_text(saddle_game_name(game)));
    if (saddle_game_note(game))
        object = json_with(object, "note", json_text(saddle_game_note(game)));
    has_given_note = true;
    object =
        json_with(object, "to_move", player == SADDLE_CHANCE ? json_null() : json_integer(player));
    if (saddle_position_ending(position))
        object = json_with(object, "ending", json_string(saddle_position_ending(position)));
    return json_with(object, "game_over", json_boolean(saddle_position_is_over(position)));
}

/* A line in Nim can be a million moves long, but repeats a few names: they share their strings. */
json_t *board_moves_json(const char *const *moves, size_t count) {
    json_t *list = json_array();
    json_t *names = json_object();
    for (size_t i = 0; i < count; i++) {
        if (!json_object_get(names, moves[i]))
            names = json_with(names, moves[i], json_string(moves[i]));
        list = json_appended(list, json_incref(json_object_get(names, moves[i])));
    }
    json_decref(names);
    return list;
}

#include "help.h"
#include "output.h"
#include "spelling.h"
#include <string.h>

static void print_field(FILE *out, const char *label, const char *text) {
    enum { TEXT_COLUMN = 15 };
    fprintf(out, "  %-*s", TEXT_COLUMN - 2, label);
    help_wrap(out, TEXT_COLUMN, text);
}

static void print_game(FILE *out, const saddle_builtin *game) {
    fprintf(out, "%s\n", game->usage);
    print_field(out, "Rules", game->summary);
    print_field(out, "Parameters", game->parameters);
    print_field(out, "Notation", game->notation);
    print_field(out, "Example", game->example);
}

static json_t *as_json(const saddle_builtin *game) {
    return json_pack("{ss ss ss ss ss ss}", "name", game->name, "usage", game->usage, "example",
                     game->example, "summary", game->summary, "parameters", game->parameters,
                     "notation", game->notation);
}

static cli_status run_games(const request *asked, const saddle_input *input, FILE *out) {
    (void)input;
    spelling named = cli_guess_game(asked->game ? asked->game : "");
    if (asked->game && (!named.nearest || named.slips > 0)) {
        cli_complain(CLI_BAD_INPUT, "no built-in game is called '%s'; 'saddle games' lists them",
                     asked->game);
        spelling_suggest(&named, "");
        return CLI_BAD_INPUT;
    }
    json_t *games = wants_json(asked) ? json_array() : NULL;
    const saddle_builtin *game = NULL;
    for (size_t i = 0; (game = saddle_catalogue_at(i)); i++) {
        if (asked->game && game->name != named.nearest)
            continue;
        if (wants_json(asked)) {
            games = json_appended(games, as_json(game));
        } else {
            fputs(i > 0 && !asked->game ? "\n" : "", out);
            print_game(out, game);
        }
    }
    return wants_json(asked) ? output_json(out, json_pack("{so}", "games", games)) : CLI_DONE;
}

const command games_command = {
    .name = "games",
    .summary = "List the built-in games, with their parameters and notation.",
    .about = "With a NAME, it describes just that game.",
    .examples = "  saddle games\n"
                "  saddle games othello\n",
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_games,
};

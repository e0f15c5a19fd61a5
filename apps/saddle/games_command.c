#include "output.h"
#include <string.h>

static void print_wrapped(FILE *out, const char *label, const char *text) {
    enum { WIDTH = 64 };
    for (; *text; label = "") {
        size_t length = strlen(text);
        if (length > WIDTH)
            for (length = WIDTH; length > 1 && text[length] != ' ';)
                length--;
        fprintf(out, "  %-12s %.*s\n", label, (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

static json_t *games_as_json(void) {
    json_t *games = json_array();
    const saddle_builtin *game = NULL;
    for (size_t i = 0; (game = saddle_catalogue_at(i)); i++)
        games = json_appended(games, json_pack("{ss ss ss ss ss ss}", "name", game->name, "usage",
                                               game->usage, "example", game->example, "summary",
                                               game->summary, "parameters", game->parameters,
                                               "notation", game->notation));
    return json_pack("{so}", "games", games);
}

static cli_status run_games(const request *asked, const saddle_input *input, FILE *out) {
    (void)input;
    if (wants_json(asked))
        return output_json(out, games_as_json());
    const saddle_builtin *game = NULL;
    for (size_t i = 0; (game = saddle_catalogue_at(i)); i++) {
        fprintf(out, "%s%s\n", i ? "\n" : "", game->usage);
        print_wrapped(out, "Rules", game->summary);
        print_wrapped(out, "Parameters", game->parameters);
        print_wrapped(out, "Notation", game->notation);
        print_wrapped(out, "Example", game->example);
    }
    return CLI_DONE;
}

const command games_command = {
    .name = "games",
    .summary = "List the built-in games, with their parameters and notation.",
    .examples = "  saddle games\n",
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_games,
};

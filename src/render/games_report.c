#include "render/games_report.h"

#include "text/phrase.h"

static void print_field(FILE *out, const char *label, const char *text) {
    enum { TEXT_COLUMN = 15 };
    fprintf(out, "  %-*s", TEXT_COLUMN - 2, label);
    saddle_print_wrapped_to(out, text, TEXT_COLUMN, TERMINAL_COLUMNS);
}

void saddle_games_report_text(FILE *out, const games_report *report) {
    for (size_t i = 0; i < report->count; i++) {
        const saddle_builtin *game = report->games[i];
        fprintf(out, "%s%s\n", i > 0 ? "\n" : "", game->usage);
        print_field(out, "Rules", game->summary);
        print_field(out, "Parameters", game->parameters);
        print_field(out, "Notation", game->notation);
        print_field(out, "Example", game->example);
    }
}

void saddle_games_report_json(json_writer *json, const games_report *report) {
    saddle_json_array(json, "games");
    for (size_t i = 0; i < report->count; i++) {
        const saddle_builtin *game = report->games[i];
        saddle_json_object(json, NULL);
        saddle_json_string(json, "name", game->name);
        saddle_json_string(json, "usage", game->usage);
        saddle_json_string(json, "example", game->example);
        saddle_json_string(json, "summary", game->summary);
        saddle_json_string(json, "parameters", game->parameters);
        saddle_json_string(json, "notation", game->notation);
        saddle_json_end_object(json);
    }
    saddle_json_end_array(json);
}

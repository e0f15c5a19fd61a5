#include "base/array.h"
#include "render/games_report.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/input.h"

static saddle_status list_games(run *job) {
    const char *name = job->request.game;
    guess named = saddle_guess_game(name ? name : "");
    if (name && (!named.nearest || named.edits > 0)) {
        saddle_error_set(&job->error, "no built-in game is called '%s'; %s lists them", name,
                         COMMAND("games"));
        return saddle_suggest(&job->error, named.nearest);
    }
    ARRAY(const saddle_builtin *) games = {0};
    saddle_status status = SADDLE_OK;
    const saddle_builtin *game = NULL;
    for (size_t i = 0; (game = saddle_catalogue_at(i)); i++)
        if ((!name || game->name == named.nearest) && !array_push(games, game))
            status = SADDLE_OUT_OF_MEMORY(&job->error);
    games_report report = {games.items, games.count};
    WRITE_REPORT(job, status, games, &report);
    free(games.items);
    return status;
}

const command saddle_games_command = {
    .about = {"games", "List the built-in games, with their parameters and notation.", false},
    .options = RESULT_OPTIONS,
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .carry_out = list_games,
};

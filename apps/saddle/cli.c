#include "cli.h"

#include "progress.h"
#include <stdarg.h>

cli_status cli_complain(cli_status status, const char *format, ...) {
    progress_clear();
    va_list arguments;
    va_start(arguments, format);
    fputs("saddle: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

cli_status cli_out_of_memory(void) {
    return cli_complain(CLI_FAILED, "out of memory");
}

cli_status cli_check(saddle_status status, const char *option, const saddle_error *error) {
    if (status == SADDLE_OK)
        return CLI_DONE;
    return cli_complain(status == SADDLE_BAD_INPUT ? CLI_BAD_INPUT : CLI_FAILED, "%s%s%s",
                        option ? option : "", option ? ": " : "", error->message);
}

cli_status cli_open_game(const request *asked, saddle_game **game) {
    saddle_error error;
    return cli_check(saddle_game_new_builtin(asked->game, game, &error), NULL, &error);
}

cli_status cli_open_position(const request *asked, const saddle_game *game,
                             saddle_position **position) {
    saddle_error error;
    cli_status status = cli_check(
        saddle_position_new(game, asked->position, NULL, position, &error), "--position", &error);
    if (status == CLI_DONE && asked->moves)
        status =
            cli_check(saddle_position_play(*position, asked->moves, &error), "--moves", &error);
    return status;
}

/* The position that --position and --moves give, each as text or as the name of a file. */
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 1 << 24 };

/* The caller frees the text either way. */
static cli_status read_file(const char *path, char **text) {
    bool standard_input = strcmp(path, "-") == 0;
    FILE *file = standard_input ? stdin : fopen(path, "r");
    if (!file)
        return cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    *text = calloc(LARGEST_FILE + 2, 1);
    size_t size = *text ? fread(*text, 1, LARGEST_FILE + 1, file) : 0;
    cli_status status = CLI_DONE;
    if (!*text)
        status = cli_out_of_memory();
    else if (ferror(file))
        status = cli_complain(CLI_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    else if (strlen(*text) < size)
        status = cli_complain(CLI_BAD_INPUT,
                              "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
    else if (size > LARGEST_FILE)
        status = cli_complain(CLI_BAD_INPUT,
                              "%s runs past 16 MiB; a file of many games goes after --batch", path);
    else if (!(*text)[strspn(*text, " \t\r\n")])
        status = cli_complain(CLI_BAD_INPUT, "%s is empty; for the start, write start", path);
    if (!standard_input)
        fclose(file);
    return status;
}

/* A name that ends as a file's does is reported as a file even if there is none. */
static bool names_a_file(const request *asked, const char *text) {
    static const char *const endings[] = {".pgn", ".fen", ".epd", ".ggf", ".obf", ".txt"};
    const char *ending = strrchr(text, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (strcmp(ending, endings[i]) == 0)
            return true;
    struct stat file;
    if (strcmp(text, "-") == 0)
        return strcmp(asked->game, "-") != 0;
    return stat(text, &file) == 0 && !S_ISDIR(file.st_mode);
}

static saddle_status take_text(const saddle_game *game, const char *text,
                               saddle_position **position, saddle_error *error) {
    return *position ? saddle_position_play(*position, text, error)
                     : saddle_position_new(game, text, NULL, position, error);
}

/* Text that can be read is never taken for a file, whatever lies in the folder. */
static cli_status take_option(const request *asked, const saddle_game *game, const char *option,
                              const char *text, saddle_position **position) {
    saddle_error error;
    saddle_status status = take_text(game, text, position, &error);
    if (status == SADDLE_BAD_INPUT && text && saddle_game_status(game, NULL) == SADDLE_OK &&
        names_a_file(asked, text)) {
        char *contents = NULL;
        cli_status read = output_spare_position(asked, text);
        if (read == CLI_DONE)
            read = read_file(text, &contents);
        if (read == CLI_DONE)
            status = take_text(game, contents, position, &error);
        free(contents);
        if (read != CLI_DONE)
            return read;
        option = strcmp(text, "-") == 0 ? "standard input" : text;
    }
    return cli_check(status, saddle_game_status(game, NULL) == SADDLE_OK ? option : NULL, &error);
}

cli_status cli_open_position(const request *asked, const saddle_game *game,
                             saddle_position **position) {
    *position = NULL;
    cli_status status = take_option(asked, game, "--position", asked->position, position);
    if (status == CLI_DONE && asked->moves)
        status = take_option(asked, game, "--moves", asked->moves, position);
    return status;
}

#include "open/advice.h"

#include "base/error.h"
#include "text/setting.h"
#include "text/words.h"
#include <errno.h>
#include <saddle/game.h>
#include <saddle/open.h>

saddle_status saddle_check_extension(const char *name, saddle_error *error) {
    static const struct {
        const char *extensions, *advice, *setting;
    } files[] = {
        {"xlsx xls ods numbers", "is a workbook; save its sheet as CSV", NULL},
        {"c cc cpp", "is source code; build it as a .so file first", NULL},
        {"tex", "is LaTeX, which is written but not read; give a table as CSV or Markdown", NULL},
        {"pgn", "is a record of play; the game is chess, and the file goes after ", "batch"},
        {"epd fen", "lists positions; the game is chess, and the file goes after ", "batch"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++)
        if (has_extension(name, files[i].extensions))
            return SADDLE_REFUSE(error, "%s %s%s", name, files[i].advice,
                                 files[i].setting ? SETTING(files[i].setting) : "");
    return SADDLE_OK;
}

static bool is_fen(const char *text) {
    saddle_game *game = NULL;
    saddle_position *position = NULL;
    bool is_one = strchr(text, '/') && saddle_game_new_builtin("chess", &game, NULL) == SADDLE_OK &&
                  saddle_position_new(game, text, NULL, &position, NULL) == SADDLE_OK;
    saddle_position_free(position);
    saddle_game_free(game);
    return is_one;
}

saddle_status saddle_refuse_name(const char *name, int cause, saddle_error *error) {
    if (strpbrk(name, "[({")) {
        size_t prefix = strcspn(name, ":[({");
        const char *typed = name[prefix] == ':' ? name + prefix + 1 : name;
        int length = saddle_quotable(typed, strlen(typed));
        return SADDLE_REFUSE(
            error, "to type a game in place, say what it is: 'tree:%.*s%s' or 'matrix:...'", length,
            typed, typed[length] ? "..." : "");
    }
    if (cause == ENOENT && is_fen(name))
        return SADDLE_REFUSE(error, "that is a position; the game is chess, and this goes after %s",
                             SETTING("position"));
    if (cause != ENOENT || strpbrk(name, "./"))
        return SADDLE_REFUSE(error, "cannot read %s: %s", name, strerror(cause));
    saddle_error_set(error, "unknown game '%.*s'; the games are",
                     saddle_quotable(name, strcspn(name, ":")), name);
    for (size_t i = 0; saddle_catalogue_at(i); i++)
        saddle_error_append(error, " %s,", saddle_catalogue_at(i)->name);
    saddle_error_append(
        error, " or a file, or one typed as in 'tree:[[3,5],[2,9]]' or 'matrix:[[1,-1],[-1,1]]'");
    return SADDLE_BAD_INPUT;
}

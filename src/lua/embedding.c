/* A script whose text, and whose modules', come from the host. */
#include "base/options.h"
#include "lua/declarations.h"
#include "lua/loading.h"
#include "lua/modules.h"
#include <saddle/script.h>
#include <string.h>

static saddle_status copy_text(const script *loaded, script_text *text, const char *given,
                               const char *path, saddle_error *error) {
    size_t length = strlen(given);
    saddle_status status = saddle_script_make_room(loaded, text, length + 1, path, error);
    if (status == SADDLE_OK) {
        memcpy(text->items, given, length + 1);
        text->count = length;
    }
    return status;
}

static saddle_status read_module(const script *loaded, script_module *module) {
    const saddle_script *host = loaded->embedded;
    const char *text =
        host && host->find_module ? host->find_module(host->context, module->file) : NULL;
    module->exists = text != NULL;
    return text ? copy_text(loaded, &module->text, text, module->path, &module->fault) : SADDLE_OK;
}

static saddle_status make_game(script *loaded, saddle_game **game, saddle_error *error) {
    saddle_classification declared = {0};
    loaded->read_module = read_module;
    loaded->folder = strdup("");
    saddle_status status = loaded->folder ? copy_text(loaded, &loaded->source,
                                                      loaded->embedded->source, loaded->path, error)
                                          : SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK)
        status = saddle_script_load(loaded, error);
    if (status == SADDLE_OK)
        status = saddle_script_read_properties(loaded, &declared, error);
    if (status == SADDLE_OK && script_is_table(loaded))
        return SADDLE_REFUSE(error, "%s is a table of payoffs, and not a game with turns",
                             loaded->path);
    return status == SADDLE_OK ? saddle_script_open_game(loaded, &declared, game, error) : status;
}

saddle_status saddle_game_new_script(const saddle_script *given, saddle_game **game,
                                     saddle_error *error) {
    IN_C_LOCALE;
    *game = NULL;
    saddle_script host;
    saddle_status status = saddle_options_read(&host, sizeof host, given, error);
    if (status != SADDLE_OK)
        return status;
    if (!host.source)
        return SADDLE_REFUSE(error, "a script needs its source");
    saddle_open_options options = {
        .seed = host.seed, .compile = host.compile, .script_output = host.output};
    saddle_allowance unlimited = {.timer = saddle_timer_start(0)};
    script *loaded = NULL;
    status = saddle_script_new(host.name ? host.name : "the script", &options, &unlimited, &loaded,
                               error);
    if (status == SADDLE_OK) {
        loaded->embedded = &host;
        status = make_game(loaded, game, error);
        loaded->embedded = NULL;
        loaded->allowance = NULL;
    }
    if (!*game)
        saddle_script_free(loaded);
    else if (status != SADDLE_OK)
        saddle_game_free(*game);
    *game = status == SADDLE_OK ? *game : NULL;
    return status;
}

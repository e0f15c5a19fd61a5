#include "lua/input/open.h"

#include "lua/declarations.h"
#include "lua/input/files.h"
#include "lua/loading.h"
#include "lua/table/table.h"

static saddle_status interpret(script *loaded, saddle_input *input, saddle_error *error) {
    saddle_classification *declared = calloc(1, sizeof *declared);
    input->declared = declared;
    if (!declared)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_status status = saddle_script_read_properties(loaded, declared, error);
    if (status != SADDLE_OK)
        return status;
    if (script_is_table(loaded))
        return saddle_script_make_table(loaded, &input->matrix, error);
    if (saddle_script_has_rules(loaded)) {
        UNGUARDED;
        return saddle_script_open_game(loaded, declared, &input->game, error);
    }
    if (!declared->declared)
        return SADDLE_REFUSE(
            error,
            "%s describes no game: it must return a table with start, turn, moves, "
            "play and winner; or with actions and payoffs; or with properties",
            loaded->path);
    return SADDLE_OK;
}

saddle_status saddle_script_read(FILE *stream, const char *name, const saddle_open_options *options,
                                 saddle_allowance *allowance, saddle_input *input,
                                 saddle_error *error) {
    script *loaded = NULL;
    saddle_status status = saddle_script_new(name, options, allowance, &loaded, error);
    ON_UNWIND(saddle_script_free, loaded);
    if (status == SADDLE_OK)
        status = saddle_script_read_file(loaded, stream, name, error);
    if (status == SADDLE_OK)
        status = saddle_script_load(loaded, error);
    if (status == SADDLE_OK)
        status = interpret(loaded, input, error);
    if (input->game || (input->matrix && input->matrix->source))
        loaded->allowance = NULL;
    else
        saddle_script_free(loaded);
    return status;
}

/* Choosing the reader for a name or a stream, and handing it the options that it uses. */
#include "lua/input/open.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "formats/detect.h"
#include "formats/matrix/read.h"
#include "formats/tree/read.h"
#include "games/catalogue.h"
#include "open/advice.h"
#include "open/catalogue.h"
#include "open/plugin.h"
#include "text/words.h"
#include <errno.h>

void saddle_input_free(saddle_input *input) {
    if (!input)
        return;
    saddle_game_free(input->game);
    saddle_tree_free(input->tree);
    saddle_matrix_free(input->matrix);
    free((void *)input->declared);
    free(input);
}

typedef struct open_job {
    saddle_allowance allowance;
    saddle_input *input;
    saddle_error *error;
} open_job;

static saddle_status read_tree_or_table(open_job *job, const saddle_open_options *options,
                                        saddle_kind given, saddle_scanner *in) {
    if (!*saddle_content_of(in) && feof(in->stream))
        return SADDLE_REFUSE(in->error, "%s is empty", in->name);
    saddle_kind kind = given ? given : saddle_detect_kind(in);
    if (kind == SADDLE_KIND_AUTOMATIC && !options->root)
        return SADDLE_REFUSE(in->error,
                             "%s has lists of equal length, which could be a tree or a table; say "
                             "which with %s or %s",
                             in->name, SETTING_TO("as", "tree"), SETTING_TO("as", "matrix"));
    if (kind == SADDLE_KIND_MATRIX)
        return saddle_matrix_read(in, (table_hints){options->comma, options->layout},
                                  &job->input->matrix);
    saddle_status status = saddle_tree_read(in, options->root, &job->input->tree);
    if (status == SADDLE_BAD_INPUT && !given && !has_extension(in->name, TREE_EXTENSIONS))
        saddle_error_append(in->error, " (it was taken for a tree; for a table, give %s)",
                            SETTING_TO("as", "matrix"));
    return status;
}

static saddle_status read_stream(open_job *job, const saddle_open_options *options,
                                 saddle_kind kind, FILE *stream, const char *name) {
    if (kind ? kind == SADDLE_KIND_LUA : has_extension(name, "lua"))
        return saddle_script_read(stream, name, options, &job->allowance, job->input, job->error);
    saddle_scanner in;
    saddle_status status = saddle_scanner_open(&in, stream, name, &job->allowance, job->error)
                               ? read_tree_or_table(job, options, kind, &in)
                               : in.status;
    saddle_scanner_close(&in);
    /* A reader that is stopped sees the text end early, which may pass for a smaller game. */
    return in.status == SADDLE_STOPPED ? SADDLE_STOPPED : status;
}

/* On one line, "1,2;3,4" has two rows. */
static void break_into_rows(char *text) {
    for (bool in_pair = false; *text; text++) {
        in_pair = *text == '(' || (in_pair && *text != ')');
        if (*text == ';' && !in_pair)
            *text = '\n';
    }
}

static saddle_status open_typed(open_job *job, const saddle_open_options *options, const char *text,
                                saddle_kind kind) {
    bool is_tree = kind == SADDLE_KIND_TREE;
    if (options->kind && options->kind != kind)
        return SADDLE_REFUSE(job->error, "the name says that this is a %s, so leave out %s",
                             is_tree ? "tree" : "table", SETTING("as"));
    if (!*text)
        return SADDLE_REFUSE(job->error, "nothing follows the colon; write %s",
                             is_tree ? "'tree:[[3,5],[2,9]]'" : "'matrix:[[1,-1],[-1,1]]'");
    text_buffer typed = {0};
    buffer_add_text(&typed, text);
    if (!is_tree && !strpbrk(text, "[{\n"))
        break_into_rows(typed.items);
    FILE *stream = fmemopen(typed.items, typed.count, "r");
    xalloc_check(stream != NULL);
    saddle_status status =
        read_stream(job, options, kind, stream, is_tree ? "the tree" : "the matrix");
    fclose(stream);
    free(typed.items);
    return status;
}

static saddle_status open_named(open_job *job, const saddle_open_options *options,
                                const char *name) {
    size_t prefix = strcspn(name, ":");
    if (name[prefix] && saddle_is_word(name, prefix, "tree"))
        return open_typed(job, options, name + prefix + 1, SADDLE_KIND_TREE);
    if (name[prefix] && saddle_is_word(name, prefix, "matrix"))
        return open_typed(job, options, name + prefix + 1, SADDLE_KIND_MATRIX);
    if (strcmp(name, "-") == 0)
        return read_stream(job, options, options->kind, stdin, "standard input");
    if (saddle_names_random_tree(name))
        return saddle_random_tree_open(name, options->root, options->seed, &job->allowance,
                                       &job->input->tree, job->error);
    if (saddle_builtin_find(name))
        return saddle_game_new_builtin(name, &job->input->game, job->error);

    saddle_status status = saddle_check_extension(name, job->error);
    if (status != SADDLE_OK)
        return status;
    if (!options->kind && has_extension(name, "so"))
        return saddle_plugin_open(name, &job->input->game, job->error);
    if (!options->kind && has_extension(name, "c"))
        return saddle_plugin_build(name, &job->allowance, &job->input->game, job->error);
    FILE *file = fopen(name, "rb");
    if (!file)
        return saddle_refuse_name(name, errno, job->error);
    status = read_stream(job, options, options->kind, file, name);
    fclose(file);
    return status;
}

static bool report_unguarded(void *context, double seconds) {
    const saddle_open_options *host = context;
    UNGUARDED;
    return host->on_progress(host->context, seconds);
}

static void tell_unguarded(void *context, bool is_waiting) {
    const saddle_open_options *host = context;
    UNGUARDED;
    if (host->on_compiler)
        host->on_compiler(host->context, is_waiting);
}

/* With no stream, `name` says where the game is. */
static saddle_status open_input(FILE *stream, const char *name, const saddle_open_options *given,
                                saddle_input **input, saddle_error *error) {
    IN_C_LOCALE;
    *input = NULL;
    saddle_open_options options;
    saddle_status status = saddle_options_read(&options, sizeof options, given, error);
    if (status != SADDLE_OK)
        return status;
    open_job job = {.allowance = SADDLE_ALLOWANCE(&options), .error = error};
    job.allowance.on_progress = options.on_progress ? report_unguarded : NULL;
    job.allowance.on_compiler = tell_unguarded;
    job.allowance.context = &options;
    GUARDED_MAKING(input, options.memory, error);
    job.input = saddle_xcalloc(1, sizeof *job.input);
    status = stream ? read_stream(&job, &options, options.kind, stream, name)
                    : open_named(&job, &options, name);
    status = saddle_allowance_settle(&job.allowance, status, error);
    if (status == SADDLE_OK)
        *input = job.input;
    else
        saddle_input_free(job.input);
    return status;
}

saddle_status saddle_open(const char *name, const saddle_open_options *options,
                          saddle_input **input, saddle_error *error) {
    return open_input(NULL, name, options, input, error);
}

saddle_status saddle_read(FILE *stream, const char *name, const saddle_open_options *options,
                          saddle_input **input, saddle_error *error) {
    return open_input(stream, name, options, input, error);
}

saddle_status saddle_read_text(const char *text, const char *name,
                               const saddle_open_options *options, saddle_input **input,
                               saddle_error *error) {
    *input = NULL;
    FILE *stream = fmemopen((char *)text, strlen(text), "r");
    if (!stream)
        return SADDLE_OUT_OF_MEMORY(error);
    saddle_status status = open_input(stream, name, options, input, error);
    fclose(stream);
    return status;
}

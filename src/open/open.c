/* Telling a built-in game from a typed one or a file, and reading it. */
#include "lua/open.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "formats/matrix_formats.h"
#include "formats/tree/readers.h"
#include "games/builtin.h"
#include "open/plugin.h"
#include "tree/random_tree.h"
#include <errno.h>
#include <saddle/open.h>
#include <strings.h>

static const builtin_game random_tree = {
    .about =
        {
            .name = "random-tree",
            .usage = "random-tree[:BRANCHING,DEPTH[,chance]]",
            .example = "random-tree:3,4",
            .summary = "An exercise: Max and Min take turns, and the leaves are from -20 to 20. "
                       "With chance, every second level is a chance node. --seed picks the tree.",
            .parameters = "2,3 by default; up to 20 million leaves.",
            .notation = "A move is its index from 0; a position is the moves: 0 2.",
        },
    .defaults = {2, 3},
    .default_count = 2,
    .words = {"plain", "chance"},
};

const saddle_builtin *saddle_catalogue_at(size_t index) {
    const saddle_builtin *builtin = saddle_builtin_at(index);
    return builtin || !saddle_builtin_at(index - 1) ? builtin : &random_tree.about;
}

void saddle_input_free(saddle_input *input) {
    if (!input)
        return;
    saddle_game_free(input->game);
    saddle_tree_free(input->tree);
    saddle_matrix_free(input->matrix);
    free((void *)input->declared);
    free(input);
}

static saddle_status read_game(saddle_scanner *in, const saddle_open_options *options,
                               saddle_input *input) {
    if (!*saddle_content_of(in) && in->status == SADDLE_OK && feof(in->stream))
        return SADDLE_REFUSE(in->error, "%s is empty", in->name);
    saddle_kind kind = options->kind ? options->kind : saddle_guess_kind(in);
    if (kind == SADDLE_KIND_AUTOMATIC && !options->root)
        return SADDLE_REFUSE(in->error,
                             "%s has lists of equal length, which could be a tree or a table; say "
                             "which with --as tree or --as matrix",
                             in->name);
    if (kind == SADDLE_KIND_MATRIX)
        return saddle_matrix_read(in, (table_hints){options->comma, options->layout},
                                  &input->matrix);
    bool guessed = !options->kind &&
                   !saddle_name_ends_with(in->name, (const char *const[]){"tree", "efg", NULL});
    saddle_status status = saddle_tree_read(in, options->root, &input->tree);
    if (status == SADDLE_BAD_INPUT && guessed)
        saddle_error_append(in->error, " (it was taken for a tree; for a table, give --as matrix)");
    return status;
}

static saddle_status read_stream(FILE *stream, const char *name, const saddle_open_options *options,
                                 saddle_input *input, saddle_error *error) {
    if (options->kind ? options->kind == SADDLE_KIND_LUA
                      : saddle_name_ends_with(name, (const char *const[]){"lua", NULL}))
        return saddle_script_read(stream, name, options, input, error);
    saddle_allowance allowance = SADDLE_ALLOWANCE(options);
    saddle_scanner in;
    bool opened = saddle_scanner_open(&in, stream, name, error);
    in.allowance = &allowance;
    saddle_status status = opened ? read_game(&in, options, input) : in.status;
    /* A reader that is stopped sees the text end early, which may pass for a smaller game. */
    if (in.status == SADDLE_STOPPED)
        status = SADDLE_STOPPED;
    saddle_scanner_close(&in);
    return saddle_allowance_settle(&allowance, status, error);
}

/* On one line, "1,2;3,4" has two rows. */
static void break_into_rows(char *text) {
    for (bool in_pair = false; *text; text++) {
        in_pair = *text == '(' || (in_pair && *text != ')');
        if (*text == ';' && !in_pair)
            *text = '\n';
    }
}

static saddle_status open_typed(const char *text, saddle_kind kind, saddle_open_options options,
                                saddle_input *input, saddle_error *error) {
    bool is_tree = kind == SADDLE_KIND_TREE;
    if (options.kind && options.kind != kind)
        return SADDLE_REFUSE(error, "the name says that this is a %s, so leave out --as",
                             is_tree ? "tree" : "table");
    if (!*text)
        return SADDLE_REFUSE(error, "nothing follows the colon; write %s",
                             is_tree ? "'tree:[[3,5],[2,9]]'" : "'matrix:[[1,-1],[-1,1]]'");
    options.kind = kind;
    char *typed = strdup(text);
    if (typed && !is_tree && !strpbrk(typed, "[{\n"))
        break_into_rows(typed);
    FILE *stream = typed ? fmemopen(typed, strlen(typed), "r") : NULL;
    saddle_status status = SADDLE_SYSTEM_FAILURE;
    if (stream) {
        status = read_stream(stream, is_tree ? "the tree" : "the matrix", &options, input, error);
        fclose(stream);
    } else {
        status = SADDLE_OUT_OF_MEMORY(error);
    }
    free(typed);
    return status;
}

static saddle_status open_random_tree(const char *name, const saddle_open_options *options,
                                      saddle_input *input, saddle_error *error) {
    saddle_allowance allowance = SADDLE_ALLOWANCE(options);
    builtin_parameters parameters;
    saddle_error cause;
    saddle_status status = saddle_builtin_read_parameters(&random_tree, name, &parameters, &cause);
    if (status == SADDLE_OK)
        status =
            saddle_tree_random((random_tree_shape){.branching = parameters.numbers[0],
                                                   .depth = parameters.numbers[1],
                                                   .chance = parameters.word == 1,
                                                   .min_first = options->root == SADDLE_ROOT_MIN,
                                                   .seed = options->seed},
                               &allowance, &input->tree, &cause);
    if (status == SADDLE_STOPPED)
        return saddle_allowance_settle(&allowance, status, error);
    return saddle_builtin_report(&random_tree, status, &cause, error);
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

/* What to do with a file that is easily taken for a game; NULL for any other. */
static const char *advice_on_file(const char *name) {
    static const struct {
        const char *endings[5], *advice;
    } files[] = {
        {{"xlsx", "xls", "ods", "numbers"}, "is a workbook; save its sheet as CSV"},
        {{"c", "cc", "cpp"}, "is source code; build it as a .so file first"},
        {{"tex"}, "is LaTeX, which is written but not read; give a table as CSV or Markdown"},
        {{"pgn"}, "is a record of play; the game is chess, and the file goes after --batch"},
        {{"epd", "fen"}, "lists positions; the game is chess, and the file goes after --batch"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(files); i++)
        if (saddle_name_ends_with(name, files[i].endings))
            return files[i].advice;
    return NULL;
}

static saddle_status refuse_name(const char *name, int cause, saddle_error *error) {
    if (strpbrk(name, "[({")) {
        size_t prefix = strcspn(name, ":[({");
        const char *typed = name[prefix] == ':' ? name + prefix + 1 : name;
        int length = saddle_quotable(typed, strlen(typed));
        return SADDLE_REFUSE(
            error, "to type a game in place, say what it is: 'tree:%.*s%s' or 'matrix:...'", length,
            typed, typed[length] ? "..." : "");
    }
    if (cause == ENOENT && is_fen(name))
        return SADDLE_REFUSE(
            error, "that is a position; the game is chess, and this goes after --position");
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

static saddle_status open_named(const char *name, const saddle_open_options *options,
                                saddle_input *input, saddle_error *error) {
    static const char *const prefixes[] = {
        [SADDLE_KIND_TREE] = "tree:", [SADDLE_KIND_MATRIX] = "matrix:"};
    for (saddle_kind kind = SADDLE_KIND_TREE; kind <= SADDLE_KIND_MATRIX; kind++)
        if (strncasecmp(name, prefixes[kind], strlen(prefixes[kind])) == 0)
            return open_typed(name + strlen(prefixes[kind]), kind, *options, input, error);
    if (strcmp(name, "-") == 0)
        return read_stream(stdin, "standard input", options, input, error);
    if (saddle_builtin_is_named(&random_tree, name))
        return open_random_tree(name, options, input, error);
    if (saddle_builtin_find(name))
        return saddle_game_new_builtin(name, &input->game, error);

    if (advice_on_file(name))
        return SADDLE_REFUSE(error, "%s %s", name, advice_on_file(name));
    if (!options->kind && saddle_name_ends_with(name, (const char *const[]){"so", NULL}))
        return saddle_plugin_open(name, &input->game, error);
    FILE *file = fopen(name, "rb");
    if (!file)
        return refuse_name(name, errno, error);
    saddle_status status = read_stream(file, name, options, input, error);
    fclose(file);
    return status;
}

static bool report_unguarded(void *context, double seconds) {
    const saddle_open_options *host = context;
    UNGUARDED;
    return host->on_progress(host->context, seconds);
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
    saddle_open_options host = options;
    options.on_progress = host.on_progress ? report_unguarded : NULL;
    options.context = &host;
    GUARDED_MAKING(input, options.memory, error);
    saddle_input *opened = calloc(1, sizeof *opened);
    if (!opened)
        return SADDLE_OUT_OF_MEMORY(error);
    status = stream ? read_stream(stream, name, &options, opened, error)
                    : open_named(name, &options, opened, error);
    if (status == SADDLE_OK)
        *input = opened;
    else
        saddle_input_free(opened);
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

#include "request/input.h"

#include "base/platform/io/paths.h"
#include "games/file_types.h"
#include "request/files/overwrite.h"
#include "text/words.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>

void saddle_run_take_record(run *job) {
    const game_file_type *type = saddle_file_type_of(job->request.game);
    if (type && type->often_single && !job->request.text &&
        job->command->options & OPTION(POSITION) &&
        !(job->asked.given & (OPTION(POSITION) | OPTION(BATCH) | OPTION(AS)))) {
        job->asked.position = job->request.game;
        job->request.game = type->game;
    }
}

guess saddle_guess_game(const char *name) {
    guess meant = saddle_guess_at(name, strcspn(name, ":"));
    for (size_t i = 0; saddle_catalogue_at(i); i++)
        saddle_guess_consider(&meant, saddle_catalogue_at(i)->name);
    return meant;
}

static void suggest_a_game(const char *name, saddle_error *error) {
    guess meant = saddle_guess_game(name);
    if (strchr(name, ':')) {
        saddle_guess_consider(&meant, "tree");
        saddle_guess_consider(&meant, "matrix");
    }
    if (meant.edits > 0 && !strchr(meant.typed, '.') && saddle_path_kind(name) == PATH_NOTHING)
        saddle_suggest(error, meant.nearest);
}

static saddle_status open_or_read(const saddle_request *request, const saddle_open_options *options,
                                  saddle_input **input, saddle_error *error) {
    if (request->text)
        return saddle_read_text(request->text, request->game, options, input, error);
    saddle_status status = saddle_open(request->game, options, input, error);
    if (status == SADDLE_BAD_INPUT)
        suggest_a_game(request->game, error);
    return status;
}

typedef struct opening {
    run *job;
    double limit; /* of the stage; 0 for none */
    double spent; /* before it */
} opening;

static bool goes_on(void *context, double seconds) {
    return saddle_run_progress(((opening *)context)->job, seconds, saddle_phrase("compiling"));
}

/* The wait is a stage of its own, so that a first run gets as much time as those that follow. */
static void on_compiler(void *context, bool is_waiting) {
    const double least = 0.1;
    opening *opened = context;
    saddle_run_clear_progress(opened->job);
    if (is_waiting) {
        opened->spent += saddle_timer_read(&opened->job->stage);
        saddle_run_begin_stoppable(opened->job);
    } else {
        saddle_run_begin_whole(opened->job,
                               opened->limit > 0 ? fmax(opened->limit - opened->spent, least) : 0);
    }
}

saddle_status saddle_run_open_game(run *job, FILE *script_output, saddle_input **input) {
    /* With a very short limit, a small game still opens and gets some answer. */
    const double least_seconds = 0.25;
    /* A limit for each move or position is no measure of what a script may need to load, and
     * nor is any if it must be translated too. */
    const double least_when_for_each = 5;
    /* A reader that sees the time run out says more than the end of the stage would. */
    const double grace_seconds = 0.1;
    const settings *asked = &job->asked;
    bool is_for_each = asked->batch || job->command->times_each_move;
    double least =
        is_for_each || asked->compile == SADDLE_COMPILE_ON ? least_when_for_each : least_seconds;
    opening opened = {.job = job};
    saddle_open_options options = {.size = sizeof options,
                                   .kind = asked->kind,
                                   .comma = asked->comma,
                                   .layout = asked->layout,
                                   .compile = asked->compile,
                                   .root = asked->root,
                                   .seed = asked->seed,
                                   .script_output = script_output,
                                   .seconds = GIVEN(asked, TIME) ? fmax(asked->seconds, least) : 0,
                                   .memory = asked->memory,
                                   .on_progress = goes_on,
                                   .on_compiler = on_compiler,
                                   .context = &opened};
    opened.limit = GIVEN(asked, TIME) ? options.seconds + grace_seconds : 0;
    saddle_run_begin_whole(job, opened.limit);
    saddle_status status = open_or_read(&job->request, &options, input, &job->error);
    if (!is_for_each)
        job->asked.seconds =
            saddle_run_seconds_left(job, opened.spent + saddle_timer_read(&job->stage));
    return saddle_run_end_stage(job, status);
}

saddle_status saddle_run_subtree(run *job, const saddle_tree *tree, saddle_tree **subtree) {
    const saddle_setting steps[] = {{"position", job->asked.position}, {"moves", job->asked.moves}};
    saddle_status status = SADDLE_OK;
    for (size_t i = 0; i < SADDLE_LENGTH(steps) && status == SADDLE_OK; i++) {
        saddle_tree *before = *subtree;
        if (!steps[i].value)
            continue;
        status = saddle_tree_after(before ? before : tree, steps[i].value, subtree, &job->error);
        saddle_run_blame(job, status, SETTING(steps[i].option));
        saddle_tree_free(before);
    }
    return status;
}

/* The caller frees the text either way. */
static saddle_status read_record(run *job, const char *path, char **text) {
    enum { LARGEST_FILE = 1 << 24 };
    bool is_standard_input = strcmp(path, "-") == 0;
    FILE *file = is_standard_input ? stdin : fopen(path, "r");
    if (!file)
        return RUN_REFUSE(job, "cannot read %s: %s", path, strerror(errno));
    *text = calloc(LARGEST_FILE + 2, 1);
    size_t size = *text ? fread(*text, 1, LARGEST_FILE + 1, file) : 0;
    saddle_status status = SADDLE_OK;
    if (!*text)
        status = SADDLE_OUT_OF_MEMORY(&job->error);
    else if (ferror(file))
        status = RUN_REFUSE(job, "cannot read %s: %s", path, strerror(errno));
    else if (strlen(*text) < size)
        status = RUN_REFUSE(job, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
    else if (size > LARGEST_FILE)
        status = RUN_REFUSE(job, "%s runs past 16 MiB; %s goes after %s", path,
                            job->game ? "a file of many games" : "a large strategy",
                            SETTING(job->game ? "batch" : "strategy"));
    else if (!(*text)[strspn(*text, " \t\r\n")])
        status =
            RUN_REFUSE(job, "%s is empty%s", path, job->game ? "; for the start, write start" : "");
    if (!is_standard_input)
        fclose(file);
    return status;
}

/* A name that ends as a file's does is reported as a file even if there is none. */
static bool names_a_file(const run *job, const char *text) {
    if (saddle_file_type_of(text) || has_extension(text, "txt"))
        return true;
    if (strcmp(text, "-") == 0)
        return strcmp(job->request.game, "-") != 0;
    return saddle_path_kind(text) == PATH_FILE || saddle_path_kind(text) == PATH_OTHER;
}

saddle_status saddle_run_read_if_file(run *job, const char *name, const char *what, char **text) {
    if (!has_extension(name, "json") && !has_extension(name, "txt") &&
        (strcmp(name, "-") != 0 || !names_a_file(job, name)))
        return SADDLE_OK;
    saddle_status status = saddle_spare_input(job, name, what);
    return status == SADDLE_OK ? read_record(job, name, text) : status;
}

static saddle_status take_text(run *job, const char *text, saddle_position **position) {
    return *position ? saddle_position_play(*position, text, &job->error)
                     : saddle_position_new(job->game, text, NULL, position, &job->error);
}

static bool rules_hold(const run *job) {
    return saddle_game_status(job->game, NULL) == SADDLE_OK;
}

/* Text that can be read is never taken for a file, whatever lies in the folder. */
static saddle_status take_option(run *job, const char *option, const char *text,
                                 saddle_position **position) {
    saddle_status status = take_text(job, text, position);
    if (status != SADDLE_BAD_INPUT || !text || !rules_hold(job) || !names_a_file(job, text))
        return saddle_run_blame(job, status, rules_hold(job) ? SETTING(option) : NULL);
    char *contents = NULL;
    status = saddle_spare_input(job, text, "the position");
    if (status == SADDLE_OK)
        status = read_record(job, text, &contents);
    if (status == SADDLE_OK) {
        status = take_text(job, contents, position);
        if (rules_hold(job))
            saddle_run_blame(job, status, strcmp(text, "-") == 0 ? "standard input" : text);
    }
    free(contents);
    return status;
}

saddle_status saddle_run_position(run *job, saddle_position **position) {
    *position = NULL;
    saddle_status status = job->request.position
                               ? saddle_position_copy(job->request.position, position, &job->error)
                               : take_option(job, "position", job->asked.position, position);
    if (status == SADDLE_OK && job->asked.moves)
        status = take_option(job, "moves", job->asked.moves, position);
    return status;
}

saddle_status saddle_run_weights(run *job, const char *path, saddle_weights **weights) {
    *weights = NULL;
    bool is_word = path && saddle_path_kind(path) != PATH_FILE;
    if (is_word && strcmp(path, "features") == 0)
        return saddle_weights_of_features(job->game, weights, &job->error);
    if (is_word && strcmp(path, "network") == 0)
        return saddle_weights_of_network(job->game, weights, &job->error);
    return path ? saddle_weights_open(job->game, path, weights, &job->error) : SADDLE_OK;
}

static bool on_unrolling(void *job, double seconds) {
    return saddle_run_progress(job, seconds, saddle_phrase("unrolling the rules"));
}

saddle_status saddle_run_strategy(run *job, const char *path, saddle_strategy **strategy) {
    saddle_strategy_options options = {.size = sizeof options,
                                       .memory = job->asked.memory,
                                       .on_progress = on_unrolling,
                                       .context = job};
    *strategy = NULL;
    return path ? saddle_strategy_open(job->game, path, &options, strategy, &job->error)
                : SADDLE_OK;
}

saddle_status saddle_run_unfold(run *job, saddle_tree **tree) {
    const settings *asked = &job->asked;
    saddle_position *position = NULL;
    saddle_weights *weights = NULL;
    saddle_status status = saddle_run_weights(job, asked->weights, &weights);
    saddle_unfold_options options = {.size = sizeof options,
                                     .limit_depth = GIVEN(asked, DEPTH),
                                     .depth = asked->depth,
                                     .up_to_symmetry = asked->up_to_symmetry,
                                     .root = asked->root,
                                     .weights = weights,
                                     .memory = asked->memory};
    if (status == SADDLE_OK)
        status = saddle_run_position(job, &position);
    if (status == SADDLE_OK)
        status = saddle_unfold(position, &options, tree, &job->error);
    saddle_position_free(position);
    saddle_weights_free(weights);
    return status;
}

saddle_status saddle_run_reduce(run *job, const saddle_tree *tree, saddle_matrix **matrix) {
    saddle_reduce_options limit = {.size = sizeof limit, .memory = job->asked.memory};
    return saddle_tree_reduce(tree, &limit, matrix, &job->error);
}

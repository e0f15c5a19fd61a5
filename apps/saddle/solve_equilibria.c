#include "options.h"
#include "progress.h"
#include "quantity.h"

static bool on_progress(void *context, const saddle_equilibria_progress *progress) {
    (void)context;
    if (progress_due(progress->seconds))
        progress_show(progress->seconds,
                      progress->found
                          ? phrase_of("%s, %zu found", progress->stage, progress->found).text
                          : progress->stage);
    return !ending_is_asked();
}

static cli_status test_profile(const request *asked, const saddle_matrix *matrix, FILE *out) {
    saddle_profile_test *test = NULL;
    saddle_error error;
    cli_status status = options_forbid(asked, (TABLE_OPTIONS | OPTION(ALL)) & ~OPTION(PROFILE),
                                       "testing a profile");
    if (status == CLI_DONE)
        status = cli_check(saddle_matrix_test_profile(matrix, asked->profile, &test, &error),
                           "--profile", &error);
    if (status == CLI_DONE)
        status =
            cli_check(saddle_profile_test_write(test, asked->format, out, &error), NULL, &error);
    saddle_profile_test_free(test);
    return status;
}

static cli_status test_tree_profile(const request *asked, const saddle_tree *tree, FILE *out) {
    saddle_matrix *matrix = NULL;
    saddle_error error;
    saddle_reduce_options limit = {.size = sizeof limit, .memory = asked->memory};
    cli_status status = cli_check(saddle_tree_reduce(tree, &limit, &matrix, &error), NULL, &error);
    if (status == CLI_DONE)
        status = test_profile(asked, matrix, out);
    saddle_matrix_free(matrix);
    return status;
}

cli_status solve_equilibria(const request *asked, const saddle_input *input, FILE *out) {
    if (asked->profile) {
        ending_set_deadline(asked->seconds);
        return input->matrix ? test_profile(asked, input->matrix, out)
                             : test_tree_profile(asked, input->tree, out);
    }
    saddle_equilibria_options options = {
        .size = sizeof options,
        .wanted = ASKED_FOR(asked, ALL)   ? SADDLE_WANTED_ALL
                  : ASKED_FOR(asked, ONE) ? SADDLE_WANTED_ONE
                                          : SADDLE_WANTED_AUTOMATIC,
        .survey = ASKED_FOR(asked, DOMINANCE) ? asked->survey : SADDLE_SURVEY_IF_SMALL,
        .approximate = ASKED_FOR(asked, APPROXIMATE),
        .seconds = asked->seconds,
        .on_progress = on_progress,
        .memory = asked->memory,
    };
    saddle_equilibria *found = NULL;
    saddle_error error;
    progress_begin();
    cli_status status =
        cli_check(input->matrix ? saddle_matrix_equilibria(input->matrix, &options, &found, &error)
                                : saddle_tree_equilibria(input->tree, &options, &found, &error),
                  NULL, &error);
    progress_clear();
    if (status == CLI_DONE)
        status =
            cli_check(saddle_equilibria_write(found, asked->format, out, &error), NULL, &error);
    if (status == CLI_DONE && found->stopped)
        status = CLI_STOPPED;
    saddle_equilibria_free(found);
    return status;
}

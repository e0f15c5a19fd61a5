#include "cli.h"

#include "board.h"
#include "ending.h"
#include "options.h"
#include "output.h"
#include "progress.h"
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

cli_status cli_complain(cli_status status, const char *format, ...) {
    progress_clear();
    if (status == CLI_STOPPED && ending_is_quiet())
        return status;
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
    return cli_complain(status == SADDLE_BAD_INPUT ? CLI_BAD_INPUT
                        : status == SADDLE_STOPPED ? CLI_STOPPED
                                                   : CLI_FAILED,
                        "%s%s%s", option ? option : "", option ? ": " : "", error->message);
}

static cli_status follow_moves(saddle_tree **tree, const char *option, const char *moves) {
    if (!moves)
        return CLI_DONE;
    saddle_tree *whole = *tree;
    saddle_error error;
    saddle_status status = saddle_tree_after(whole, moves, tree, &error);
    saddle_tree_free(whole);
    return cli_check(status, option, &error);
}

spelling cli_guess_game(const char *name) {
    spelling guess = spelling_of(name, strcspn(name, ":"));
    for (size_t i = 0; saddle_catalogue_at(i); i++)
        spelling_consider(&guess, saddle_catalogue_at(i)->name);
    return guess;
}

static void suggest_a_game(const char *name) {
    spelling guess = cli_guess_game(name);
    if (name[guess.length] == ':') {
        spelling_consider(&guess, "tree");
        spelling_consider(&guess, "matrix");
    }
    if (guess.slips > 0 && !memchr(name, '.', guess.length) && access(name, F_OK) != 0)
        spelling_suggest(&guess, "");
}

static cli_status open_game(const request *asked, double seconds, saddle_input **input) {
    saddle_open_options options = {.size = sizeof options,
                                   .kind = asked->kind,
                                   .comma = asked->comma,
                                   .layout = asked->layout,
                                   .root = asked->root,
                                   .seed = asked->seed,
                                   .script_output = stderr,
                                   .seconds = seconds,
                                   .memory = asked->memory};
    saddle_error error;
    cli_status status = cli_check(saddle_open(asked->game, &options, input, &error), NULL, &error);
    if (status == CLI_BAD_INPUT)
        suggest_a_game(asked->game);
    if (status == CLI_DONE && !(*input)->game)
        status = options_forbid(asked, OPTION(WEIGHTS), "a game with no features");
    if (status == CLI_DONE && (*input)->matrix)
        status = options_forbid(asked, OPTION(POSITION) | OPTION(MOVES) | OPTION(ROOT), "a table");
    if (status == CLI_DONE && (*input)->tree)
        status = follow_moves(&(*input)->tree, "--position", asked->position);
    if (status == CLI_DONE && (*input)->tree)
        status = follow_moves(&(*input)->tree, "--moves", asked->moves);
    return status;
}

double cli_seconds_left(const request *asked, double since) {
    const double least = 1e-3; /* since 0 would mean no limit */
    double left = asked->seconds - (progress_clock() - since);
    return fmax(left, fmin(asked->seconds, least));
}

cli_status cli_open(const command *chosen, request *asked, saddle_input **input) {
    /* With a very short limit, a small game still opens and gets some answer. */
    const double least_seconds = 0.25;
    /* A limit for each move or position is no measure of what a script may need to load. */
    const double least_when_for_each = 5;
    /* For what cannot look at the clock: a silent pipe, or a plug-in's own code. */
    const double grace_seconds = 0.1;
    bool is_for_each = asked->batch || chosen->converses || (chosen->options & OPTION(FIRST));
    if (asked->seconds == 0)
        return open_game(asked, 0, input);
    double began = progress_clock();
    double seconds = fmax(asked->seconds, is_for_each ? least_when_for_each : least_seconds);
    ending_set_deadline(seconds + grace_seconds);
    cli_status status = open_game(asked, seconds, input);
    ending_set_deadline(0);
    if (!is_for_each)
        asked->seconds = cli_seconds_left(asked, began);
    return status;
}

cli_status cli_read_weights(const char *path, const saddle_game *game, saddle_weights **weights) {
    saddle_error error;
    *weights = NULL;
    saddle_status status = path ? saddle_weights_open(game, path, weights, &error) : SADDLE_OK;
    return cli_check(status, NULL, &error);
}

cli_status cli_unfold(const request *asked, const saddle_game *game, saddle_tree **tree) {
    saddle_unfold_options options = {.size = sizeof options,
                                     .limit_depth = ASKED_FOR(asked, DEPTH),
                                     .depth = asked->depth,
                                     .up_to_symmetry = ASKED_FOR(asked, SYMMETRY),
                                     .root = asked->root,
                                     .memory = asked->memory};
    saddle_position *position = NULL;
    saddle_error error;
    saddle_weights *weights = NULL;
    cli_status status = cli_read_weights(asked->weights, game, &weights);
    options.weights = weights;
    if (status == CLI_DONE)
        status = cli_open_position(asked, game, &position);
    if (status == CLI_DONE)
        status = cli_check(saddle_unfold(position, &options, tree, &error), NULL, &error);
    saddle_position_free(position);
    saddle_weights_free(weights);
    return status;
}

cli_status cli_carry_out(const command *chosen, const request *asked, const saddle_input *input) {
    if (input && !input->game && !input->tree && !input->matrix && !chosen->takes_properties)
        return cli_complain(CLI_BAD_INPUT,
                            "%s only declares properties, which 'saddle classify' "
                            "shows; %s needs rules or payoffs",
                            asked->game, chosen->name);
    output destination;
    cli_status status = output_spare_inputs(asked, asked->weights, chosen->saves_to_out);
    if (status == CLI_DONE)
        status =
            output_open_as(&destination, chosen->saves_to_out ? NULL : asked->out, asked->format);
    if (status != CLI_DONE)
        return status;
    status = chosen->run(asked, input, destination.stream);
    ending_set_deadline(0);
    /* A batch with a bad line still has results worth keeping, and so has a search that was
     * stopped. Half a converted game is worth nothing. */
    destination.is_partial = status == CLI_BAD_INPUT
                                 ? !asked->batch
                                 : status == CLI_STOPPED && (chosen->formats & FORMAT(EFG));
    status = output_close(&destination, status);
    if (input && input->game && (status != CLI_BAD_INPUT || asked->batch))
        board_tell_unsaid_note(input->game);
    return status;
}

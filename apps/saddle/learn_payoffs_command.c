#include "choices.h"
#include "output.h"
#include "progress.h"

static bool on_progress(void *context, const saddle_practice *so_far) {
    (void)context;
    if (progress_due(so_far->seconds))
        progress_show(so_far->seconds, phrase_count(so_far->rounds, "round", "rounds").text);
    return !ending_is_asked();
}

static cli_status run_learn_payoffs(const request *asked, const saddle_input *input, FILE *out) {
    if (!input->matrix)
        return cli_complain(CLI_BAD_INPUT,
                            "learn payoffs takes a table, or a script with actions and payoffs; %s",
                            input->tree ? "'saddle convert --format nfg' makes a tree's table"
                                        : "for a game with turns, there is 'saddle learn weights'");
    saddle_learn_payoffs_options options = {.size = sizeof options,
                                            .method = asked->learning,
                                            .rounds = asked->rounds,
                                            .noise = asked->noise,
                                            .seed = asked->seed,
                                            .seconds = asked->seconds,
                                            .on_progress = on_progress};
    saddle_practice *practice = NULL;
    saddle_error error;
    output curve = {0};
    cli_status status = asked->curve ? output_open(&curve, asked->curve) : CLI_DONE;
    if (status != CLI_DONE)
        return status;
    progress_begin();
    status =
        cli_check(saddle_learn_payoffs(input->matrix, &options, &practice, &error), NULL, &error);
    progress_clear();
    if (practice && asked->curve)
        status = cli_check(saddle_practice_write(practice, SADDLE_FORMAT_SVG, curve.stream, &error),
                           NULL, &error);
    if (asked->curve)
        status = output_close(&curve, status);
    if (practice && status == CLI_DONE)
        status =
            cli_check(saddle_practice_write(practice, asked->format, out, &error), NULL, &error);
    if (practice && status == CLI_DONE && !practice->complete)
        status = CLI_STOPPED;
    saddle_practice_free(practice);
    return status;
}

const command learn_payoffs_command = {
    .name = "learn payoffs",
    .summary = "Learn to play a table by trial, with each player seeing only its own rewards.",
    .about = "GAME is a table, typed as in 'matrix:[[1,-1],[-1,1]]' or in a file, or a script with "
             "a payoff function. The average strategies approach an equilibrium if two players' "
             "payoffs sum to zero, and otherwise need not.",
    .examples =
        "  saddle learn payoffs 'matrix:[[0,-1,1],[1,0,-1],[-1,1,0]]' --noise 1 --rounds 1M\n"
        "  saddle learn payoffs payoffs.csv --method regret-matching --curve regret.svg\n"
        "  saddle learn payoffs market.lua --json\n",
    .options = OPTION(AS) | OPTION(COMMA) | OPTION(LAYOUT) | OPTION(TIME) | OPTION(SEED) |
               OPTION(THREADS) | OPTION(MEMORY) | OPTION(ROUNDS) | OPTION(NOISE) | OPTION(METHOD) |
               OPTION(CURVE),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG),
    .run = run_learn_payoffs,
};

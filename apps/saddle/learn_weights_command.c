#include "options.h"
#include "progress.h"
#include "standing.h"
#include "thinking.h"
#include <math.h>

enum { MOST_BAD_LINES_SHOWN = 20, TRIAL_DEPTH = 3, TRIAL_GAMES = 200 };

typedef struct learning_job {
    const request *asked;
    const saddle_game *game;
    saddle_weights *start;
    saddle_training *training;
    saddle_standing *standing; /* NULL if no match was played */
    int bad_lines;
    double trial_seconds;
    saddle_error error;
} learning_job;

static const saddle_training_step *last_step(const saddle_training *training) {
    return training->step_count ? training->steps[training->step_count - 1] : NULL;
}

static bool on_progress(void *context, const saddle_training *so_far) {
    (void)context;
    const saddle_training_step *step = last_step(so_far);
    if (progress_due(so_far->seconds)) {
        phrase done = so_far->games ? phrase_count(so_far->games, "game", "games")
                                    : phrase_count(so_far->positions, "position", "positions");
        progress_show(so_far->seconds,
                      step && step->held_out_positions
                          ? phrase_of("%s, held-out loss %.4f", done.text, step->held_out_loss).text
                          : done.text);
    }
    return !ending_is_asked();
}

static void on_bad_line(void *context, const char *path, size_t line, const char *cause) {
    learning_job *job = context;
    if (job->bad_lines++ < MOST_BAD_LINES_SHOWN)
        cli_complain(CLI_BAD_INPUT, "%s, line %zu: %s", path, line, cause);
}

static void on_note(void *context, const char *note) {
    (void)context;
    cli_complain(CLI_DONE, "%s", note);
}

static cli_status train(learning_job *job) {
    const request *asked = job->asked;
    saddle_learn_weights_options options = {
        .size = sizeof options,
        .start = job->start,
        .data = asked->data,
        .validation = asked->validate,
        .labels = asked->labels,
        .skip_bad_lines = ASKED_FOR(asked, SKIP_BAD),
        .on_bad_line = on_bad_line,
        .games = (uint64_t)asked->games,
        .seconds = asked->seconds,
        .depth = asked->depth,
        .seed = asked->seed,
        .threads = asked->threads,
        .memory = asked->memory,
        .on_progress = on_progress,
        .context = job,
        .on_note = on_note,
    };
    progress_begin();
    saddle_status status = saddle_learn_weights(job->game, &options, &job->training, &job->error);
    progress_clear();
    return cli_check(status, NULL, &job->error);
}

/* Both files are opened first, so that a bad path is found before the work and not after. Until
 * something has been fitted, a file that is there is worth more than the starting weights. */
static cli_status train_and_save(learning_job *job) {
    const request *asked = job->asked;
    output files[2];
    cli_status status = output_open(files, asked->out);
    if (status != CLI_DONE)
        return status;
    if (asked->curve && (status = output_open(files + 1, asked->curve)) != CLI_DONE)
        return output_close(files, status);
    status = train(job);
    if (job->training && job->training->step_count == 0)
        status = cli_complain(
            CLI_STOPPED, "stopped before anything was learned; %s is left as it was", asked->out);
    else if (job->training)
        status = cli_check(saddle_weights_write(job->training->weights, files->stream, &job->error),
                           NULL, &job->error);
    status = output_close(files, status);
    if (asked->curve && status == CLI_DONE)
        status = cli_check(
            saddle_training_write(job->training, SADDLE_FORMAT_SVG, files[1].stream, &job->error),
            NULL, &job->error);
    return asked->curve ? output_close(files + 1, status) : status;
}

static bool on_match_progress(void *context, const saddle_standing *so_far) {
    const learning_job *job = context;
    return standing_progress(NULL, so_far) &&
           (so_far->seconds < job->trial_seconds || standing_games(so_far) == 0);
}

static cli_status play_trial(learning_job *job) {
    const double least_seconds = 3;
    saddle_budget budget = {.size = sizeof budget, .depth = TRIAL_DEPTH};
    saddle_contestant learned = {
        .size = sizeof learned, .budget = &budget, .weights = job->training->weights};
    saddle_contestant original = {
        .size = sizeof original, .budget = &budget, .weights = job->start};
    saddle_match_options options = {.size = sizeof options,
                                    .first = &learned,
                                    .second = &original,
                                    .games = TRIAL_GAMES,
                                    .seed = job->asked->seed,
                                    .threads = job->asked->threads,
                                    .memory = 8 << 20,
                                    .on_progress = on_match_progress,
                                    .context = job};
    job->trial_seconds = fmax(least_seconds, job->training->seconds / 4);
    saddle_position *position = NULL;
    saddle_status status = saddle_position_new(job->game, NULL, NULL, &position, &job->error);
    if (status == SADDLE_OK)
        status = saddle_match(position, &options, &job->standing, &job->error);
    progress_clear();
    saddle_position_free(position);
    return cli_check(status, NULL, &job->error);
}

static json_t *loss_json(double loss) {
    return isfinite(loss) ? json_real(loss) : json_null();
}

static json_t *as_json(const learning_job *job) {
    const saddle_training *training = job->training;
    json_t *weights = json_object();
    for (size_t i = 0; i < saddle_game_feature_count(job->game); i++)
        weights = json_with(weights, saddle_game_feature_name(job->game, i),
                            json_real(saddle_weights_value(training->weights, i)));
    json_t *steps = json_array();
    for (size_t i = 0; i < training->step_count; i++) {
        const saddle_training_step *step = training->steps[i];
        steps = json_appended(steps,
                              json_pack("{sI so so sf}", "games", (json_int_t)step->games, "loss",
                                        loss_json(step->loss), "held_out_loss",
                                        loss_json(step->held_out_loss), "seconds", step->seconds));
    }
    const saddle_training_step *last = last_step(training);
    return json_pack(
        "{ss sI sI sI so so so so so so sb sf}", "game", saddle_game_name(job->game), "games",
        (json_int_t)training->games, "positions", (json_int_t)training->positions, "skipped_lines",
        (json_int_t)training->skipped_lines, "loss", loss_json(last ? last->loss : NAN),
        "held_out_loss", loss_json(last ? last->held_out_loss : NAN), "starting_loss",
        loss_json(last ? last->starting_loss : NAN), "steps", steps, "weights", weights, "match",
        job->standing ? standing_json(json_object(), job->standing) : json_null(), "complete",
        training->complete, "seconds", training->seconds);
}

static cli_status report_learning(learning_job *job, FILE *out) {
    if (wants_json(job->asked))
        return output_json(out, as_json(job));
    cli_status status =
        cli_check(saddle_training_write(job->training, job->asked->format, out, &job->error), NULL,
                  &job->error);
    if (status != CLI_DONE || job->asked->format != SADDLE_FORMAT_TEXT)
        return status;
    fprintf(out, "\nSaved in %s.\n", job->asked->out);
    if (job->standing && standing_games(job->standing) > 0) {
        fprintf(out, "Against the starting weights, both at depth %d:\n", TRIAL_DEPTH);
        standing_print(out, "The learned weights", job->game, job->standing);
    }
    return CLI_DONE;
}

static cli_status run_learn_weights(const request *asked, const saddle_input *input, FILE *out) {
    learning_job job = {.asked = asked, .game = input->game};
    cli_status status = thinking_needs_rules(input, "learn weights");
    if (status == CLI_DONE && !asked->out)
        status = cli_complain(CLI_BAD_INPUT, "learn weights needs --out FILE, for the weights");
    if (status == CLI_DONE)
        status = asked->data
                     ? options_forbid(asked, asked->games ? 0 : OPTION(DEPTH),
                                      "learning from data alone")
                     : options_forbid(asked, OPTION(VALIDATE) | OPTION(LABELS) | OPTION(SKIP_BAD),
                                      "self-play; give --data");
    if (status == CLI_DONE)
        status = asked->weights
                     ? cli_read_weights(asked->weights, job.game, &job.start)
                     : cli_check(saddle_weights_new(job.game, NULL, &job.start, &job.error), NULL,
                                 &job.error);
    if (status == CLI_DONE)
        status = train_and_save(&job);
    bool has_result = status == CLI_DONE && job.training;
    if (has_result && job.training->complete && saddle_game_player_count(job.game) > 1)
        status = play_trial(&job);
    if (has_result && status == CLI_DONE)
        status = report_learning(&job, out);
    saddle_standing_free(job.standing);
    saddle_training_free(job.training);
    saddle_weights_free(job.start);
    return status == CLI_DONE && ending_is_asked() ? CLI_STOPPED : status;
}

const command learn_weights_command = {
    .name = "learn weights",
    .summary = "Learn the weights of a game's features, by self-play or from labelled positions.",
    .about = ABOUT_BOARDS
    "It must name its features. Self-play takes 10 seconds unless told, and Ctrl-C keeps the best "
    "weights so far. --weights gives them to best, eval and play.",
    .examples =
        "  saddle learn weights othello --time 40s --out othello.json --curve loss.svg\n"
        "  saddle learn weights my-game.lua --weights old.json --out new.json\n"
        "  saddle learn weights connect4 --data scores.txt --labels mover --out connect4.json\n",
    .options = OPTION(AS) | OPTION(TIME) | OPTION(SEED) | OPTION(THREADS) | OPTION(MEMORY) |
               OPTION(WEIGHTS) | OPTION(GAMES) | OPTION(DEPTH) | OPTION(DATA) | OPTION(VALIDATE) |
               OPTION(LABELS) | OPTION(SKIP_BAD) | OPTION(CURVE),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(SVG),
    .saves_to_out = true,
    .run = run_learn_weights,
};

/* The life of a request: read it, open its game and its outputs, run its command, and report. */
#include "base/options.h"
#include "exact/guard.h"
#include "game/position.h"
#include "request/commands/commands.h"
#include "request/files/output.h"
#include "request/files/overwrite.h"
#include "request/input.h"
#include <stdlib.h>

enum { FORMAT_COUNT = SADDLE_FORMAT_BEAMER + 1 };

typedef struct full_report {
    saddle_report public;
    char *texts[FORMAT_COUNT];
} full_report;

const saddle_command *saddle_command_at(size_t index) {
    static const command *const commands[] = {
        &saddle_solve_command,         &saddle_explain_command,       &saddle_classify_command,
        &saddle_best_command,          &saddle_eval_command,          &saddle_play_command,
        &saddle_match_command,         &saddle_learn_network_command, &saddle_learn_weights_command,
        &saddle_learn_payoffs_command, &saddle_check_command,         &saddle_count_command,
        &saddle_convert_command,       &saddle_exercise_command,      &saddle_mark_command,
        &saddle_games_command};
    return index < SADDLE_LENGTH(commands) ? &commands[index]->about : NULL;
}

static saddle_status find_command(run *job) {
    const char *name = job->request.command ? job->request.command : "";
    guess meant = saddle_guess_at(name, strlen(name));
    saddle_error_set(&job->error, "unknown command '%s'; the commands are", name);
    const saddle_command *each = NULL;
    for (size_t i = 0; (each = saddle_command_at(i)); i++) {
        job->command = (const command *)each;
        if (strcmp(name, each->name) == 0)
            return SADDLE_OK;
        saddle_error_append(&job->error, "%s %s", i ? "," : "", each->name);
        saddle_guess_consider(&meant, each->name);
    }
    if (strcmp(name, "learn") == 0)
        return RUN_REFUSE(job, "say what to learn: %s, %s or %s", COMMAND("learn network"),
                          COMMAND("learn weights"), COMMAND("learn payoffs"));
    saddle_guess_consider(&meant, "learn");
    if (!meant.nearest && *name != '-' && (strpbrk(name, ".:") || saddle_guess_game(name).nearest))
        saddle_error_append(&job->error, ". Did you mean to put 'solve' before it?");
    return saddle_suggest(&job->error, meant.nearest ? COMMAND(meant.nearest) : NULL);
}

/* Refuses a game of a kind that the command, or one of its options, is not for. */
static saddle_status check_input(run *job) {
    const saddle_input *input = job->input;
    const char *name = job->command->about.name;
    if (!input->game && !input->tree && !input->matrix && !job->command->takes_bare_properties)
        return RUN_REFUSE(job,
                          "%s only declares properties, which %s shows; %s needs rules or payoffs",
                          job->request.game, COMMAND("classify"), name);
    if ((!input->game && run_forbid(job, OPTION(WEIGHTS), "a game with no features")) ||
        (input->matrix &&
         run_forbid(job, OPTION(POSITION) | OPTION(MOVES) | OPTION(ROOT), "a table")))
        return SADDLE_BAD_INPUT;
    if (!input->game && job->command->needs_rules)
        return RUN_REFUSE(job, "%s takes a game with turns and rules; for a %s, use %s", name,
                          input->tree ? "tree" : "table of payoffs", COMMAND("solve"));
    return SADDLE_OK;
}

static saddle_status check_position(run *job) {
    const saddle_request *request = &job->request;
    if (!request->position)
        return SADDLE_OK;
    if (!request->input || request->input->game != request->position->game)
        return RUN_REFUSE(job, "a request's position must be of the game in its input");
    if (!(job->command->options & OPTION(POSITION)))
        return RUN_REFUSE(job, "%s takes a game, and not a position", job->command->about.name);
    return run_forbid(job, OPTION(POSITION) | OPTION(BATCH), "a position");
}

static saddle_status open_outputs(run *job) {
    const settings *asked = &job->asked;
    const char *path = asked->out && !job->command->saves_to_out ? asked->out : "-";
    saddle_status status = saddle_output_open(job, path, asked->format, &job->outputs);
    output *last = job->outputs;
    uint64_t more = job->command->options & OPTION(FORMAT)
                        ? job->request.more_formats & job->command->formats
                        : 0;
    for (saddle_format format = 0; format < (saddle_format)FORMAT_COUNT && !status; format++) {
        bool is_there = format == asked->format && saddle_output_text(job->outputs);
        if (more >> format & 1 && !is_there) {
            status = saddle_output_open(job, NULL, format, &last->next);
            last = last->next;
        }
    }
    return status;
}

static saddle_status close_outputs(run *job, saddle_status status, full_report *report) {
    bool keeps = job->result == RESULT_BY_STATUS ? status == SADDLE_OK : job->result == RESULT_KEPT;
    while (job->outputs) {
        output *first = job->outputs;
        job->outputs = first->next;
        const char *text =
            (status == SADDLE_OK || keeps) && !first->is_refused ? saddle_output_text(first) : NULL;
        if (text && !(report->texts[first->format] = strdup(text)))
            status = SADDLE_OUT_OF_MEMORY(&job->error);
        status = saddle_output_close(first, status, keeps);
    }
    return status;
}

static saddle_status carry_out(run *job, full_report *report) {
    saddle_status status = saddle_spare_inputs(job);
    if (status == SADDLE_OK)
        status = open_outputs(job);
    if (status == SADDLE_OK)
        status = saddle_run_end_stage(job, job->command->carry_out(job));
    status = close_outputs(job, status, report);
    const char *note = job->game ? saddle_game_note(job->game) : NULL;
    if (note && !job->has_said_game_note && !job->is_unread && status != SADDLE_BAD_INPUT)
        saddle_run_note(job, "note: %s", note);
    return status;
}

static saddle_status carry_out_on(run *job, const saddle_input *whole, full_report *report) {
    saddle_input input = *whole;
    saddle_tree *subtree = NULL;
    job->input = &input;
    job->game = input.game;
    saddle_status status = check_input(job);
    if (status == SADDLE_OK && input.tree)
        status = saddle_run_subtree(job, input.tree, &subtree);
    input.tree = subtree ? subtree : input.tree;
    const saddle_link *link = job->request.link;
    if (status == SADDLE_OK)
        status = link && link->self > 0 ? job->command->serve(job) : carry_out(job, report);
    saddle_tree_free(subtree);
    job->input = NULL;
    return status;
}

static saddle_status open_and_carry_out(run *job, full_report *report) {
    if (job->request.link && !job->command->serve)
        return RUN_REFUSE(job, "only solve and learn network take a link to other processes");
    const command *chosen = job->command;
    if (!chosen->about.needs_game ||
        (chosen->reads_game_itself && !job->request.input && chosen->reads_game_itself(job)))
        return carry_out(job, report);
    job->request.game = job->request.game ? job->request.game : "the game";
    const saddle_input *opened = job->request.input;
    option_set for_reading = OPTION(AS) | OPTION(COMMA) | OPTION(LAYOUT) | OPTION(COMPILE);
    if (opened && run_forbid(job, for_reading | (opened->tree ? OPTION(ROOT) : 0),
                             "a game that is open already"))
        return SADDLE_BAD_INPUT;
    if (check_position(job) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    if (opened)
        return carry_out_on(job, opened, report);
    saddle_run_take_record(job);
    output *print = NULL;
    saddle_input *input = NULL;
    saddle_status status = job->request.on_print ? saddle_output_open_print(job, &print) : 0;
    if (status == SADDLE_OK)
        status = saddle_run_open_game(job, print ? print->stream : NULL, &input);
    if (status == SADDLE_OK)
        status = carry_out_on(job, input, report);
    saddle_input_free(input);
    return saddle_output_close(print, status, false);
}

saddle_status saddle_run(const saddle_request *request, saddle_report **report,
                         saddle_error *error) {
    IN_C_LOCALE;
    *report = NULL;
    run job = {.host_locale = c_locale.outside};
    saddle_status status = saddle_options_read(&job.request, sizeof job.request, request, error);
    if (status != SADDLE_OK)
        return status;
    full_report *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    /* These are put back, since a callback may make a request of its own. */
    saddle_speller *outer_speller = saddle_use_speller(job.request.spell);
    const stop_condition *outer_stop = saddle_guard_stop_when(NULL);
    status = find_command(&job);
    if (status == SADDLE_OK)
        status = saddle_settings_read(job.command, &job.request, &job.asked, &job.error);
    if (status == SADDLE_OK)
        status = open_and_carry_out(&job, made);
    saddle_guard_stop_when(outer_stop);
    saddle_use_speller(outer_speller);
    if (job.is_unread && status == SADDLE_STOPPED)
        status = SADDLE_OK;
    made->public = (saddle_report){.completion = job.is_unread ? SADDLE_UNREAD : job.completion,
                                   .format = job.asked.format,
                                   .text = made->texts[job.asked.format]};
    if (status == SADDLE_OK || job.result == RESULT_KEPT)
        *report = &made->public;
    else
        saddle_report_free(&made->public);
    if (status != SADDLE_OK && error)
        *error = job.error;
    return status;
}

const char *saddle_report_in(const saddle_report *report, saddle_format format) {
    return report && (unsigned)format < FORMAT_COUNT ? ((const full_report *)report)->texts[format]
                                                     : NULL;
}

void saddle_report_free(saddle_report *report) {
    for (size_t i = 0; report && i < FORMAT_COUNT; i++)
        free(((full_report *)report)->texts[i]);
    free(report);
}

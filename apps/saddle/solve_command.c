#include "batch.h"
#include "keeping.h"
#include "options.h"
#include "progress.h"
#include "report.h"

typedef struct solve_job {
    batch_job base;
    keeping kept;
    saddle_solver *solver;
    saddle_solve_options options;
    report result;
} solve_job;

static bool on_progress(void *context, const saddle_solution *so_far) {
    solve_job *job = context;
    if (so_far->jobs ? progress_report_due() : progress_due(so_far->seconds)) {
        job->result.solution = so_far;
        phrase status = report_bounds(&job->result);
        if (job->base.line)
            status = phrase_of("line %ld, %s", job->base.line, status.text);
        if (so_far->jobs)
            progress_report(
                phrase_of("%s; %s", keeping_progress(so_far->jobs).text, status.text).text);
        else
            progress_show_search(so_far->seconds, so_far->nodes, status.text);
    }
    return !ending_is_asked();
}

static saddle_status solve_position(batch_job *base, const saddle_position *position,
                                    bool *complete, saddle_error *error) {
    solve_job *job = (solve_job *)base;
    job->result.position = position;
    saddle_status status =
        saddle_solve(job->solver, position, &job->options, &job->result.solution, error);
    progress_clear();
    *complete = status == SADDLE_OK && job->result.solution->complete;
    return status;
}

static void expect_position(batch_job *base, const saddle_position *position) {
    solve_job *job = (solve_job *)base;
    saddle_store_expect(job->kept.store, position, &job->options, NULL);
}

static json_t *as_json(const batch_job *base, json_t *object) {
    return report_json(object, &((const solve_job *)base)->result);
}

static void print_brief(const batch_job *base, FILE *out) {
    report_print_brief(out, &((const solve_job *)base)->result);
}

static cli_status print_solution(const batch_job *base, FILE *out) {
    return report_print(out, &((const solve_job *)base)->result);
}

static cli_status solve_game(const request *asked, const saddle_game *game, FILE *out) {
    cli_status status =
        options_forbid(asked, OPTION(ROOT) | OPTION(ALL) | TABLE_OPTIONS, "solving a board game");
    if (status != CLI_DONE)
        return status;
    if (ASKED_FOR(asked, DEPTH) && asked->depth == 0)
        return cli_complain(CLI_BAD_INPUT, "--depth must be at least 1 here");

    solve_job job = {
        .base = {asked, game, 0, solve_position, as_json, print_brief, print_solution, NULL},
        .options = {.size = sizeof job.options,
                    .outcome_only = ASKED_FOR(asked, OUTCOME),
                    .skip_line = asked->batch && !wants_json(asked),
                    .all_moves = ASKED_FOR(asked, ALL_MOVES),
                    .depth = asked->depth,
                    .seconds = asked->seconds,
                    .on_progress = on_progress,
                    .context = &job,
                    .book_depth = asked->book_depth},
        .result = {.asked = asked, .game = game}};
    /* A slip in the position should not leave an empty store behind. */
    saddle_position *position = NULL;
    if (asked->store)
        status = cli_open_position(asked, game, &position);
    saddle_position_free(position);
    if (status == CLI_DONE)
        status = keeping_open(asked, game, false, &job.kept);
    job.base.foresee = job.kept.store && !asked->book_depth ? expect_position : NULL;
    saddle_solver_options options = {.size = sizeof options,
                                     .memory = asked->memory,
                                     .threads = asked->threads,
                                     .store = job.kept.store};
    saddle_error error;
    if (status == CLI_DONE)
        status = cli_check(saddle_solver_new(game, &options, &job.solver, &error), NULL, &error);
    if (status == CLI_DONE)
        status = batch_run(&job.base, out);
    saddle_solver_free(job.solver);
    return keeping_close(asked, &job.kept, status);
}

static cli_status solve_tree(const request *asked, const saddle_tree *tree, FILE *out) {
    saddle_tree_solution *solution = NULL;
    saddle_error error;
    saddle_tree_solve_options options = {.size = sizeof options, .memory = asked->memory};
    ending_set_deadline(asked->seconds);
    cli_status status =
        cli_check(saddle_tree_solve_within(tree, &options, &solution, &error), NULL, &error);
    ending_set_deadline(0);
    if (status == CLI_DONE)
        status = cli_check(
            saddle_tree_solution_write(solution, asked->format, ASKED_FOR(asked, ALL), out, &error),
            NULL, &error);
    saddle_tree_solution_free(solution);
    return status;
}

static cli_status run_solve(const request *asked, const saddle_input *input, FILE *out) {
    if (input->game)
        return solve_game(asked, input->game, out);
    cli_status status = options_forbid(
        asked, OPTION(DEPTH) | OPTION(BATCH) | OPTION(ALL_MOVES) | OPTION(OUTCOME) | STORE_OPTIONS,
        input->tree ? "a tree" : "a table");
    if (status != CLI_DONE)
        return status;
    if (ASKED_FOR(asked, ALL) && ASKED_FOR(asked, ONE))
        return cli_complain(CLI_BAD_INPUT, "--all and --one disagree");
    bool by_induction = input->tree && saddle_tree_has_perfect_information(input->tree) &&
                        !asked->profile && !ASKED_FOR(asked, DOMINANCE);
    return by_induction ? solve_tree(asked, input->tree, out) : solve_equilibria(asked, input, out);
}

const command solve_command = {
    .name = "solve",
    .summary = "Prove the value and best play, or find the equilibria.",
    .about = ABOUT_ANY_GAME "In a table, one number a cell is what the column player pays the row "
                            "player, and a pair such as (3,1) is what each gets. --depth asks only "
                            "whether either side can force a win within so many plies.",
    .examples = "  saddle solve connect4 --position 4455\n"
                "  saddle solve tictactoe --moves \"b2 a2\" --all-moves\n"
                "  saddle solve kalah:6,3 --threads 2 --json\n"
                "  saddle solve othello --batch endgames.txt --time 10s\n"
                "  saddle solve connect4:6x5 --store 6x5.db --book-depth 6\n"
                "  saddle solve pig:100\n"
                "  saddle solve chess --position \"7k/8/5K2/8/8/8/8/6R1 w - -\" --depth 3\n"
                "  saddle solve 'tree:[[3,5],[2,9]]'\n"
                "  saddle solve 'matrix:[[(2,1),(0,0)],[(0,0),(1,2)]]'\n"
                "  saddle solve payoffs.csv --profile \"1/2, 1/2; left\"\n",
    .options = GAME_OPTIONS | FILE_OPTIONS | TABLE_OPTIONS | OPTION(BATCH) | OPTION(ALL_MOVES) |
               OPTION(OUTCOME) | OPTION(ALL) | OPTION(DEPTH) | STORE_OPTIONS,
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_solve,
};

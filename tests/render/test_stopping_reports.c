/* Long reports and explanations ask often whether to stop, and stop when told to. The asan build
 * also sees that a stop leaks nothing. */
#include "exact/guard.h"
#include "support/tables.h"
#include "support/trees.h"

typedef struct job {
    saddle_status (*run)(const struct job *work, FILE *out, saddle_error *error);
    const saddle_input *input;
    const void *result; /* that is to be written */
    saddle_explain_options options;
} job;

typedef struct observer {
    FILE *out;
    long polls, stop_at;
    long written, widest_gap; /* in bytes of output */
} observer;

static bool observe(void *context) {
    observer *seen = context;
    seen->widest_gap = FLINT_MAX(seen->widest_gap, ftell(seen->out) - seen->written);
    seen->written = ftell(seen->out);
    return ++seen->polls < seen->stop_at;
}

static observer run_until(const job *work, long stop_at, saddle_status expected) {
    observer seen = {.out = tmpfile(), .stop_at = stop_at};
    assert_non_null(seen.out);
    saddle_error error = {0};
    stop_condition condition = {.keep_going = observe, .context = &seen};
    saddle_guard_stop_when(&condition);
    saddle_status status = work->run(work, seen.out, &error);
    saddle_guard_stop_when(NULL);
    require(status == expected, "status %d at poll %ld: %s", status, seen.polls, error.message);
    observe(&seen);
    fclose(seen.out);
    return seen;
}

/* Returns how many bytes the whole job writes. */
static long require_stoppable(job work) {
    enum { FEWEST_POLLS = 4, WIDEST_GAP = 256 * 1024 };
    observer whole = run_until(&work, LONG_MAX, SADDLE_OK);
    require(whole.polls > FEWEST_POLLS, "only %ld polls", whole.polls);
    require(whole.widest_gap < WIDEST_GAP, "%ld bytes without a poll", whole.widest_gap);
    for (long quarter = 0; quarter < 4; quarter++)
        run_until(&work, 1 + quarter * whole.polls / 5, SADDLE_STOPPED);
    return whole.written;
}

static saddle_status explain_tree(const job *work, FILE *out, saddle_error *error) {
    return saddle_tree_explain(work->input->tree, &work->options, out, error);
}

static saddle_status write_solution(const job *work, FILE *out, saddle_error *error) {
    return saddle_tree_solution_write(work->result, work->options.format, true, out, error);
}

static saddle_status write_equilibria(const job *work, FILE *out, saddle_error *error) {
    return saddle_equilibria_write(work->result, work->options.format, out, error);
}

static saddle_status write_learning(const job *work, FILE *out, saddle_error *error) {
    return saddle_practice_write(work->result, SADDLE_FORMAT_JSON, out, error);
}

static saddle_status explain_table(const job *work, FILE *out, saddle_error *error) {
    return saddle_matrix_explain(work->input->matrix, &work->options, out, NULL, error);
}

static saddle_status classify(const job *work, FILE *out, saddle_error *error) {
    saddle_classification *kind = NULL;
    saddle_status status = saddle_classify(work->input, &kind, error);
    assert_true((status == SADDLE_OK) == (kind != NULL));
    fputs(kind ? kind->advice : "", out);
    saddle_classification_free(kind);
    return status;
}

TEST(a_trace_in_every_format) {
    enum { MEGABYTE = 1 << 20 };
    saddle_input *input = open_input("random-tree:5,6");
    for (saddle_algorithm algorithm = SADDLE_ALGORITHM_MINIMAX;
         algorithm <= SADDLE_ALGORITHM_BACKWARD_INDUCTION; algorithm++) {
        saddle_explain_options options = {
            .size = sizeof options, .format = SADDLE_FORMAT_JSON, .algorithm = algorithm};
        long written = require_stoppable((job){explain_tree, input, NULL, options});
        assert_true(written > MEGABYTE || algorithm != SADDLE_ALGORITHM_MINIMAX);
    }
    /* A picture shows only the top, but the whole tree is searched for it. */
    for (saddle_format format = SADDLE_FORMAT_TEXT; format <= SADDLE_FORMAT_LATEX; format++) {
        saddle_explain_options options = {.size = sizeof options,
                                          .format = format,
                                          .algorithm = SADDLE_ALGORITHM_MINIMAX,
                                          .levels = 2};
        require_stoppable((job){explain_tree, input, NULL, options});
    }
    saddle_input_free(input);
}

TEST(a_whole_strategy) {
    saddle_input *input = open_input("random-tree:2,14");
    saddle_tree_solution *solution = NULL;
    assert_int_equal(saddle_tree_solve(input->tree, &solution, NULL), SADDLE_OK);
    require_stoppable((job){write_solution, input, solution, {.format = SADDLE_FORMAT_TEXT}});
    require_stoppable((job){write_solution, input, solution, {.format = SADDLE_FORMAT_JSON}});
    saddle_tree_solution_free(solution);
    saddle_input_free(input);
}

/* With constant payoffs, each of the cells is an equilibrium. */
TEST(many_equilibria_and_many_cells) {
    saddle_matrix *matrix = random_matrix(3, (const slong[]){20, 20, 20}, 0, false, 1);
    saddle_equilibria_options options = {.size = sizeof options, .wanted = SADDLE_WANTED_ALL};
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(matrix, &options, &found, NULL), SADDLE_OK);
    require_stoppable((job){write_equilibria, NULL, found, {.format = SADDLE_FORMAT_TEXT}});
    require_stoppable((job){write_equilibria, NULL, found, {.format = SADDLE_FORMAT_JSON}});
    saddle_equilibria_free(found);

    saddle_learn_payoffs_options learning = {.size = sizeof learning, .rounds = 10};
    saddle_practice *learned = NULL;
    assert_int_equal(saddle_learn_payoffs(matrix, &learning, &learned, NULL), SADDLE_OK);
    require_stoppable((job){.run = write_learning, .result = learned});
    saddle_practice_free(learned);
    saddle_matrix_free(matrix);
}

TEST(a_continuous_game) {
    saddle_input *input = open_input(LUA_EXAMPLE("cournot"));
    require_stoppable((job){explain_table, input, NULL, {.size = sizeof(saddle_explain_options)}});
    saddle_input_free(input);
}

TEST(exploring_a_script_for_repeats) {
    saddle_input *input = open_input(LUA_EXAMPLE("connect4"));
    run_until(&(job){.run = classify, .input = input}, 1, SADDLE_STOPPED);
    saddle_input_free(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_in_every_format),        cmocka_unit_test(a_whole_strategy),
        cmocka_unit_test(many_equilibria_and_many_cells), cmocka_unit_test(a_continuous_game),
        cmocka_unit_test(exploring_a_script_for_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Trees and tables, with their allocations failing in turn, those of GMP and FLINT too: each call
 * gives the right answer, or says that memory ran out and leaves the host as it was. The asan build
 * also sees that nothing leaks. The linker does the wrapping. Stopping unwinds in the same way. */
#include "base/platform/clock.h"
#include "exact/guard.h"
#include "exact/rational.h"
#include "support/tables.h"
#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static long asked;
static long doomed; /* the first request that fails, from 1; 0 for none */
static bool fails_from_then_on, is_counting;
static long stops_at; /* the request from which the work is to stop, from 1; 0 for none */

static bool is_refused(void) {
    asked += is_counting;
    return is_counting && doomed && (fails_from_then_on ? asked >= doomed : asked == doomed);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        return is_refused() ? (errno = ENOMEM, NULL) : __real_##name arguments;                    \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct scene {
    saddle_input *input;
    FILE *out;
    saddle_error error;
} scene;

/* Numbers that an earlier call left in FLINT's cache are not recovered by a failure. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        if (status == SADDLE_OK) {                                                                 \
            flint_cleanup();                                                                       \
            is_counting = true;                                                                    \
            status = (call);                                                                       \
            is_counting = false;                                                                   \
        }                                                                                          \
    } while (0)

typedef saddle_status job(scene *at);

static saddle_status show_first(saddle_equilibria *found, scene *at) {
    const saddle_equilibrium *first = saddle_equilibria_at(found, 0);
    if (first)
        fputs(first->payoffs[0].text, at->out);
    else
        strcpy(at->error.message, "out of memory");
    return first ? SADDLE_OK : SADDLE_SYSTEM_FAILURE;
}

static saddle_status equilibria_job(scene *at) {
    saddle_equilibria_options options = {.size = sizeof options, .survey = SADDLE_SURVEY_IF_SMALL};
    const saddle_input *in = at->input;
    saddle_equilibria *found = NULL;
    saddle_status status = SADDLE_OK;
    TRY(in->tree ? saddle_tree_equilibria(in->tree, &options, &found, &at->error)
                 : saddle_matrix_equilibria(in->matrix, &options, &found, &at->error));
    TRY(saddle_equilibria_write(found, SADDLE_FORMAT_TEXT, at->out, &at->error));
    TRY(show_first(found, at));
    TRY(show_first(found, at));
    saddle_equilibria_free(found);
    return status;
}

static saddle_status table_job(scene *at) {
    saddle_explain_options options = {.size = sizeof options, .format = SADDLE_FORMAT_HTML};
    saddle_learn_payoffs_options learning = {.size = sizeof learning, .rounds = 10};
    const saddle_matrix *matrix = at->input->matrix;
    saddle_profile_test *test = NULL;
    saddle_practice *practice = NULL;
    saddle_classification *kind = NULL;
    saddle_status status = SADDLE_OK;
    TRY(saddle_matrix_explain(matrix, &options, at->out, NULL, &at->error));
    TRY(saddle_matrix_write(matrix, SADDLE_FORMAT_NFG, at->out, &at->error));
    TRY(saddle_matrix_test_profile(matrix, "1/3, 2/3; 1/2, 1/2", &test, &at->error));
    TRY(saddle_profile_test_write(test, SADDLE_FORMAT_TEXT, at->out, &at->error));
    TRY(saddle_classify(at->input, &kind, &at->error));
    TRY(saddle_learn_payoffs(matrix, &learning, &practice, &at->error));
    saddle_practice_free(practice);
    saddle_classification_free(kind);
    saddle_profile_test_free(test);
    return status;
}

static saddle_status tree_job(scene *at) {
    saddle_explain_options options = {.size = sizeof options, .format = SADDLE_FORMAT_HTML};
    const saddle_tree *tree = at->input->tree;
    saddle_tree_solution *solution = NULL;
    saddle_tree *rest = NULL;
    saddle_matrix *matrix = NULL;
    saddle_status status = SADDLE_OK;
    TRY(saddle_tree_solve(tree, &solution, &at->error));
    TRY(saddle_tree_solution_write(solution, SADDLE_FORMAT_TEXT, true, at->out, &at->error));
    TRY(saddle_tree_explain(tree, &options, at->out, &at->error));
    TRY(saddle_tree_after(tree, "0", &rest, &at->error));
    TRY(saddle_tree_write(rest, SADDLE_FORMAT_EFG, at->out, &at->error));
    TRY(saddle_tree_write(tree, SADDLE_FORMAT_JSON, at->out, &at->error));
    TRY(saddle_tree_to_matrix(tree, &matrix, &at->error));
    TRY(saddle_matrix_write(matrix, SADDLE_FORMAT_CSV, at->out, &at->error));
    saddle_matrix_free(matrix);
    saddle_tree_free(rest);
    saddle_tree_solution_free(solution);
    return status;
}

/* A builder is whole after a call that failed, so it can be freed. */
static saddle_status builder_job(scene *at) {
    saddle_tree_builder *builder = NULL;
    saddle_tree *tree = NULL;
    saddle_status status = SADDLE_OK;
    TRY(saddle_tree_builder_new(NULL, &builder, &at->error));
    for (size_t id = 0; id < 15; id++) {
        saddle_tree_node node = {.size = sizeof node,
                                 .kind = id >= 7 ? SADDLE_NODE_LEAF
                                         : id    ? SADDLE_NODE_DECISION
                                                 : SADDLE_NODE_CHANCE,
                                 .payoffs =
                                     (saddle_number[]){{.text = "1e40"}, {.value = (double)id}},
                                 .payoff_count = 2,
                                 .information_set = id < 7 ? (id + 1) / 2 : 0};
        TRY(saddle_tree_builder_add(builder, id ? (id - 1) / 2 : SADDLE_NO_PARENT, &node, NULL,
                                    &at->error));
    }
    TRY(saddle_tree_builder_finish(builder, &tree, &at->error));
    TRY(saddle_tree_write(tree, SADDLE_FORMAT_EFG, at->out, &at->error));
    saddle_tree_free(tree);
    saddle_tree_builder_free(builder);
    return status;
}

static saddle_status stage(const char *name, job *work, char **text, saddle_error *error) {
    size_t size = 0;
    scene at = {.out = open_memstream(text, &size)};
    saddle_status status = SADDLE_OK;
    asked = 0;
    TRY(saddle_open(name, NULL, &at.input, &at.error));
    if (status == SADDLE_OK && work)
        status = work(&at);
    saddle_input_free(at.input);
    fclose(at.out);
    *error = at.error;
    return status;
}

/* FLINT makes thousands of numbers at a time, so only so many requests are drawn. */
static void fail_allocations(const char *name, job *work) {
    char *right = NULL;
    saddle_error error;
    doomed = 0;
    require(stage(name, work, &right, &error) == SADDLE_OK, "%s: %s", name, error.message);
    long requests = asked;
    long trials = FLINT_MIN(requests, trial_count(200));
    int failures = 0;
    for (long trial = 0; trial < trials; trial++) {
        char *text = NULL;
        doomed =
            1 +
            (trials == requests ? trial : (long)(random_mix((uint64_t)trial) % (uint64_t)requests));
        fails_from_then_on = trial % 2;
        saddle_status status = stage(name, work, &text, &error);
        require(status == SADDLE_OK
                    ? strcmp(text, right) == 0
                    : status == SADDLE_SYSTEM_FAILURE && strstr(error.message, "memory"),
                "%s, request %ld of %ld: status %d, '%s'", name, doomed, requests, status,
                error.message);
        failures += status != SADDLE_OK;
        free(text);
    }
    doomed = 0;
    free(right);
    assert_true(failures > 0);
}

#define EXAMPLE(name) (SOURCE_FOLDER "/examples/" name)

/* Large enough for floating point and lifting. */
static const char *dense_table(void) {
    enum { SIDE = 16 };
    static char text[8 * SIDE * SIDE];
    int used = sprintf(text, "matrix:");
    for (unsigned i = 0; i < SIDE * SIDE; i++)
        used +=
            sprintf(text + used, "%d%c", (int)(random_mix(i) % 9999), (i + 1) % SIDE ? ' ' : '\n');
    return text;
}

/* Long enough for FLINT 3 to multiply by transforms, whose buffers it keeps. */
static const char *table_of_long_numbers(void) {
    enum { DIGITS = 32000 };
    static char text[DIGITS + 64];
    int used = sprintf(text, "matrix:[[1,-1],[-2,7");
    for (unsigned i = 0; i < DIGITS; i++)
        text[used++] = (char)('0' + random_mix(i) % 10);
    memcpy(text + used, "]]", sizeof "]]");
    return text;
}

TEST(tables) {
    fail_allocations(EXAMPLE("tables/evening-out.md"), equilibria_job);
    fail_allocations(EXAMPLE("tables/prisoners-dilemma.csv"), table_job);
    fail_allocations("matrix:[[(1e30,2),(0,0)],[(0,1/3),(1e-40,1e25)]]", equilibria_job);
    fail_allocations("matrix:[[1e80,-1],[-1e-70,7]]", table_job);
    fail_allocations(dense_table(), equilibria_job);
    fail_allocations(table_of_long_numbers(), equilibria_job);
}

TEST(trees) {
    fail_allocations(EXAMPLE("trees/chance.tree"), tree_job);
    fail_allocations(EXAMPLE("trees/entry.tree"), tree_job);
    fail_allocations(EXAMPLE("trees/bluff.tree"), equilibria_job);
    fail_allocations("tree:[[1e40,5e30],[2e35,1/7e50]]", tree_job);
    fail_allocations("tree:[1]", builder_job);
}

TEST(every_reader) {
    static const char *const seeds[] = {"efg/bluff", "nfg/outcomes", "table/json", "table/markdown",
                                        "tree/json"};
    for (size_t i = 0; i < SADDLE_LENGTH(seeds); i++) {
        char path[512];
        snprintf(path, sizeof path, "%s/fuzz/seeds/%s", SOURCE_FOLDER, seeds[i]);
        fail_allocations(path, NULL);
    }
}

static bool is_before_stop(void *context) {
    (void)context;
    return !stops_at || asked < stops_at;
}

static void stop_at_random(const char *name, job *work) {
    char *right = NULL;
    saddle_error error;
    saddle_guard_stop_when(&(stop_condition){.keep_going = is_before_stop});
    require(stage(name, work, &right, &error) == SADDLE_OK, "%s: %s", name, error.message);
    uint64_t requests = (uint64_t)asked;
    int stops = 0;
    for (int trial = 0; trial < trial_count(40); trial++) {
        char *text = NULL;
        stops_at = 1 + (long)(random_mix((uint64_t)trial) % requests);
        saddle_status status = stage(name, work, &text, &error);
        require(status == SADDLE_OK
                    ? strcmp(text, right) == 0
                    : status == SADDLE_STOPPED && strstr(error.message, "on request"),
                "%s, request %ld: status %d, '%s'", name, stops_at, status, error.message);
        stops += status != SADDLE_OK;
        free(text);
    }
    stops_at = 0;
    saddle_guard_stop_when(NULL);
    free(right);
    assert_true(stops > 0);
}

TEST(the_work_can_be_stopped_anywhere) {
    stop_at_random(dense_table(), equilibria_job);
    stop_at_random("matrix:[[1e80,-1],[-1e-70,7]]", table_job);
    stop_at_random("tree:[[1e40,5e30],[2e35,1/7e50]]", tree_job);
    stop_at_random(EXAMPLE("blotto.lua"), equilibria_job);
}

static bool count_down(void *calls_left) {
    return --*(int *)calls_left > 0;
}

static saddle_status solve_until(const saddle_matrix *matrix, stop_condition condition,
                                 saddle_error *error) {
    saddle_equilibria *found = NULL;
    assert_null(saddle_guard_stop_when(&condition));
    saddle_status status = saddle_matrix_equilibria(matrix, NULL, &found, error);
    assert_true((status == SADDLE_OK) == (found != NULL));
    saddle_equilibria_free(found);
    assert_ptr_equal(saddle_guard_stop_when(NULL), &condition);
    return status;
}

TEST(a_deadline_or_a_callback_stops_a_linear_program) {
    saddle_matrix *matrix = random_matrix(2, (const slong[]){120, 120}, 1000, true, 1);
    saddle_error error;
    double now = saddle_clock_now();
    assert_int_equal(solve_until(matrix, (stop_condition){.deadline = now}, &error),
                     SADDLE_STOPPED);
    require_text(error.message, "by the time limit");
    assert_int_equal(solve_until(matrix, (stop_condition){.deadline = now + 1e6}, &error),
                     SADDLE_OK);
    int calls = 1;
    for (saddle_status status = SADDLE_STOPPED; status != SADDLE_OK; calls += 1 + calls / 2) {
        int left = calls;
        status = solve_until(matrix, (stop_condition){.keep_going = count_down, .context = &left},
                             &error);
        assert_int_equal(status, left > 0 ? SADDLE_OK : SADDLE_STOPPED);
    }
    assert_true(calls > 5);
    saddle_matrix_free(matrix);
}

/* Lua has its own way with a lack of memory, so a limit makes these fail. */
TEST(tables_from_scripts) {
    static const char *const names[] = {EXAMPLE("blotto.lua"), EXAMPLE("bandit.lua"),
                                        EXAMPLE("cournot.lua")};
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++) {
        saddle_input *input = NULL;
        saddle_equilibria *found = NULL;
        saddle_error error;
        for (size_t memory = 16; !input; memory += memory / 2) {
            saddle_open_options options = {.size = sizeof options, .memory = memory};
            saddle_status status = saddle_open(names[i], &options, &input, &error);
            require(status == (input ? SADDLE_OK : SADDLE_STOPPED), "%s", error.message);
        }
        for (size_t memory = 16; !found; memory += memory / 2) {
            saddle_equilibria_options options = {.size = sizeof options, .memory = memory};
            saddle_status status =
                saddle_matrix_equilibria(input->matrix, &options, &found, &error);
            require(status == (found ? SADDLE_OK : SADDLE_STOPPED), "%s", error.message);
        }
        assert_true(found->count > 0);
        saddle_equilibria_free(found);
        saddle_input_free(input);
    }
}

/* The host's own allocators for GMP, which mark their blocks. */
enum { HEAD = 16 };
static long host_blocks;

static void *host_resize(void *block, size_t old_size, size_t size) {
    size_t *head = block ? (size_t *)((char *)block - HEAD) : NULL;
    require(!head || *head == old_size, "this block is not the host's");
    head = __real_realloc(head, size + HEAD);
    require(head, "no memory");
    *head = size;
    host_blocks += !block;
    return (char *)head + HEAD;
}

static void *host_allocate(size_t size) {
    return host_resize(NULL, 0, size);
}

static void host_release(void *block, size_t size) {
    size_t *head = (size_t *)((char *)block - HEAD);
    require(*head == size, "this block is not the host's");
    host_blocks--;
    free(head);
}

TEST(the_host_keeps_its_allocators_and_its_numbers) {
    flint_cleanup();
    mp_set_memory_functions(host_allocate, host_resize, host_release);
    fmpz_t kept;
    fmpz_init(kept);
    fmpz_fac_ui(kept, 100);
    fail_allocations("matrix:[[1e300,-1],[-1e-200,7]]", equilibria_job);
    void *(*allocate)(size_t) = NULL;
    mp_get_memory_functions(&allocate, NULL, NULL);
    assert_true(allocate == host_allocate);
    assert_int_equal(fmpz_fdiv_ui(kept, 101), 100);
    fmpz_clear(kept);
    flint_cleanup();
    assert_int_equal(host_blocks, 0);
    mp_set_memory_functions(NULL, NULL, NULL);
}

/* In a process of its own, with this much more address space than it has. */
static void solve_under_a_cap(size_t megabytes) {
    enum { SIDE = 700 };
    static const char *texts[SIDE * SIDE];
    for (size_t i = 0; i < SADDLE_LENGTH(texts); i++)
        texts[i] = (const char *[]){"1e300", "-3e299", "7e298"}[random_mix(i) % 3];
    size_t pages = 0;
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (!sizes || fscanf(sizes, "%zu", &pages) != 1)
        _exit(1);
    rlim_t cap = pages * (size_t)sysconf(_SC_PAGESIZE) + (megabytes << 20);
    setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap});
    saddle_matrix_data data = {.size = sizeof data,
                               .strategy_counts = (const size_t[]){SIDE, SIDE},
                               .zero_sum = true,
                               .payoff_texts = texts};
    saddle_matrix *matrix = NULL;
    saddle_equilibria *found = NULL;
    saddle_status status = saddle_matrix_new(&data, &matrix, NULL);
    if (status == SADDLE_OK)
        status = saddle_matrix_equilibria(matrix, NULL, &found, NULL);
    saddle_matrix_free(matrix);
    data.strategy_counts = (const size_t[]){3, 3};
    bool goes_on = saddle_matrix_new(&data, &matrix, NULL) == SADDLE_OK &&
                   saddle_matrix_equilibria(matrix, NULL, &found, NULL) == SADDLE_OK;
    /* Nearly all of it has come back. */
    for (size_t i = 0; goes_on && i < megabytes * 3 / 4; i++)
        goes_on = __real_malloc(1 << 20) != NULL;
    _exit(status != SADDLE_SYSTEM_FAILURE ? 2 : goes_on ? 0 : 3);
}

TEST(the_host_goes_on_when_the_system_refuses) {
    if (is_sanitized_build())
        skip();
    for (size_t megabytes = 30; megabytes <= (size_t)BY_LEVEL(30, 270, 270); megabytes += 80) {
        pid_t child = fork();
        if (child == 0)
            solve_under_a_cap(megabytes);
        int ending = -1;
        waitpid(child, &ending, 0);
        require(ending == 0, "with %zu MiB, it ended as %#x", megabytes, (unsigned)ending);
    }
}

int main(void) {
    __flint_set_memory_functions(malloc, calloc, realloc, free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_goes_on_when_the_system_refuses),
        cmocka_unit_test(tables),
        cmocka_unit_test(trees),
        cmocka_unit_test(every_reader),
        cmocka_unit_test(the_work_can_be_stopped_anywhere),
        cmocka_unit_test(a_deadline_or_a_callback_stops_a_linear_program),
        cmocka_unit_test(tables_from_scripts),
        cmocka_unit_test(the_host_keeps_its_allocators_and_its_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

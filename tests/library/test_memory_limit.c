/* A limit on memory bounds the reading, reducing and solving of tables. */
#include "exact/guard.h"
#include "exact/rational.h"
#include "support/program.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#else
#define __lsan_disable() (void)0 // NOLINT(bugprone-reserved-identifier)
#define __lsan_enable() (void)0  // NOLINT(bugprone-reserved-identifier)
#endif

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* The caller frees it. */
static char *random_table(int side, const char *suffix, bool pairs) {
    capture text;
    FILE *out = capture_start(&text);
    uint64_t drawn = 0;
    for (int i = 0; i < side * side; i++) {
        fprintf(out, "%s%d%s", pairs ? "(" : "", (int)(random_mix(++drawn) % 999), suffix);
        if (pairs)
            fprintf(out, ",%d%s)", (int)(random_mix(++drawn) % 999), suffix);
        putc((i + 1) % side ? '\t' : '\n', out);
    }
    return capture_end(&text, SADDLE_OK, NULL);
}

static saddle_status read_within(char *text, size_t memory, saddle_input **input) {
    saddle_open_options options = {
        .size = sizeof options, .kind = SADDLE_KIND_MATRIX, .memory = memory};
    saddle_error error;
    FILE *stream = fmemopen(text, strlen(text), "r");
    saddle_status status = saddle_read(stream, "table", &options, input, &error);
    fclose(stream);
    require(status == SADDLE_OK || (status == SADDLE_STOPPED && !*input), "%s", error.message);
    if (status == SADDLE_STOPPED)
        require_text(error.message, "memory");
    return status;
}

TEST(reading_counts_cells_and_long_numbers) {
    char *small = random_table(100, "", false);
    char *long_numbers = random_table(100, "e900", false);
    saddle_input *input = NULL;
    assert_int_equal(read_within(small, 200 * (size_t)KIB, &input), SADDLE_STOPPED);
    assert_int_equal(read_within(long_numbers, 4 * (size_t)MIB, &input), SADDLE_STOPPED);
    assert_int_equal(read_within(small, 4 * (size_t)MIB, &input), SADDLE_OK);
    saddle_input_free(input);
    free(small);
    free(long_numbers);
}

TEST(a_solve_is_stopped_or_right_under_any_limit) {
    char *text = random_table(60, "", false);
    saddle_input *input = NULL;
    read_within(text, 0, &input);
    saddle_equilibria *right = NULL;
    assert_int_equal(saddle_matrix_equilibria(input->matrix, NULL, &right, NULL), SADDLE_OK);
    int solved = 0;
    for (size_t memory = KIB; memory < 4 * (size_t)MIB; memory += memory / 4) {
        saddle_equilibria_options options = {.size = sizeof options, .memory = memory};
        saddle_equilibria *found = NULL;
        saddle_status status = saddle_matrix_equilibria(input->matrix, &options, &found, NULL);
        assert_int_equal(status, found ? SADDLE_OK : SADDLE_STOPPED);
        if (!found)
            continue;
        solved++;
        assert_true(memory > sizeof(fmpq) * 2 * 60 * 60);
        assert_string_equal(saddle_equilibria_at(found, 0)->payoffs[0].text,
                            saddle_equilibria_at(right, 0)->payoffs[0].text);
        saddle_equilibria_free(found);
    }
    assert_true(solved > 0);
    saddle_equilibria_free(right);
    saddle_input_free(input);
    free(text);
}

/* A game of coordination has an equilibrium on every set of strategies. */
static saddle_matrix *coordination(size_t side) {
    double *payoffs = calloc(2 * side * side, sizeof *payoffs);
    require(payoffs, "no memory");
    for (size_t i = 0; i < side; i++)
        payoffs[2 * i * (side + 1)] = payoffs[2 * i * (side + 1) + 1] = (double)i + 1;
    saddle_matrix_data data = {
        .size = sizeof data, .strategy_counts = (const size_t[]){side, side}, .payoffs = payoffs};
    saddle_matrix *matrix = NULL;
    assert_int_equal(saddle_matrix_new(&data, &matrix, NULL), SADDLE_OK);
    free(payoffs);
    return matrix;
}

TEST(a_list_that_outgrows_the_limit_keeps_what_was_found) {
    saddle_matrix *matrix = coordination(20);
    saddle_equilibria_options options = {
        .size = sizeof options, .wanted = SADDLE_WANTED_ALL, .memory = 4 * (size_t)MIB};
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(matrix, &options, &found, NULL), SADDLE_OK);
    assert_true(found->stopped && !found->complete && found->count > 100);
    saddle_equilibria_free(found);
    saddle_matrix_free(matrix);
}

static saddle_status call_back_then_fail(fmpz *kept, saddle_error *error) {
    GUARDED_OR(MIB, return saddle_guard_status(&guard, error));
    fmpz_t own = {0};
    fmpz_fac_ui(own, 200);
    {
        UNGUARDED;
        fmpz_fac_ui(kept, 100);
    }
    fmpz_mul_2exp(own, own, 16 * (ulong)MIB);
    fmpz_clear(own);
    return SADDLE_OK;
}

/* The price is that the failed call's own numbers, in the same block of FLINT's, are never freed.
 */
TEST(numbers_that_a_callback_makes_outlive_a_failure) {
    fmpz_t kept = {0};
    __lsan_disable();
    assert_int_equal(call_back_then_fail(kept, NULL), SADDLE_STOPPED);
    __lsan_enable();
    /* Wilson's theorem. */
    assert_int_equal(fmpz_fdiv_ui(kept, 101), 100);
    fmpz_clear(kept);
}

TEST(the_set_of_blocks_agrees_with_a_plain_list) {
    enum { PLACES = 500 };
    static char places[PLACES][16];
    size_t sizes[PLACES] = {0};
    block_set set = {0};
    for (uint64_t step = 0; step < 20000; step++) {
        size_t at = random_mix(step) % PLACES;
        assert_true(saddle_blocks_reserve(&set));
        tracked_block *found = saddle_blocks_find(&set, places[at]);
        assert_int_equal(found ? block_size(*found) : 0, sizes[at]);
        sizes[at] = found ? 0 : step + 1;
        if (found)
            saddle_blocks_remove(&set, found);
        else
            saddle_blocks_add(&set, places[at], sizes[at], OWNER_GMP);
    }
    saddle_blocks_release(&set);
}

static void require_stop(const run_result *run) {
    output_of(run, 3);
    require_text(run->err, "more memory than");
}

/* In each of so many games that chance picks, the second player does not see the first's choice. */
static char *hidden_games(int count) {
    capture text;
    FILE *out = capture_start(&text);
    fputs("chance\n", out);
    for (int game = 0; game < count; game++)
        fprintf(out, "  max(min <%d> [1, 2], min <%d> [3, 0])\n", game, game);
    return capture_end(&text, SADDLE_OK, NULL);
}

TEST(the_command_line_stops_with_status_3) {
    char *table = random_table(300, "", true);
    require_stop(saddle_reading(table, "solve", "-", "--as", "matrix", "--memory", "1M"));
    char *many = hidden_games(300);
    require_stop(saddle_reading(many, "solve", "-", "--as", "tree", "--memory", "2M"));
    char *few = hidden_games(9);
    output_of(saddle_reading(few, "solve", "-", "--as", "tree", "--memory", "2M"), 0);
    require_stop(saddle_reading(few, "solve", "-", "--as", "tree", "--dominance", "strict",
                                "--memory", "2M"));
    require_stop(
        saddle_reading(few, "solve", "-", "--as", "tree", "--profile", "1;1", "--memory", "2M"));
    require_stop(saddle_reading(few, "explain", "-", "--as", "tree", "--dominance", "strict",
                                "--memory", "2M"));
    require_stop(
        saddle_reading(few, "convert", "-", "--as", "tree", "--format", "nfg", "--memory", "2M"));
    require_stop(saddle_script("local all = {} for i = 1, 500 do all[i] = i end "
                               "return { actions = all, payoffs = function() return { 1, 2 } end }",
                               "solve", "--memory", "2M"));
    free(table);
    free(many);
    free(few);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_counts_cells_and_long_numbers),
        cmocka_unit_test(a_solve_is_stopped_or_right_under_any_limit),
        cmocka_unit_test(a_list_that_outgrows_the_limit_keeps_what_was_found),
        cmocka_unit_test(numbers_that_a_callback_makes_outlive_a_failure),
        cmocka_unit_test(the_set_of_blocks_agrees_with_a_plain_list),
        cmocka_unit_test(the_command_line_stops_with_status_3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

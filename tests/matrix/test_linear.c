/* Each fast way to do exact linear algebra, against a plain one. */
#include "linear/dense_system.h"
#include "linear/exact/program.h"
#include "support/tables.h"
#include <flint/fmpq_mat.h>

static void random_integer(fmpz *number, int bits, uint64_t *seed) {
    fmpz_zero(number);
    for (; bits > 0; bits -= 16) {
        fmpz_mul_2exp(number, number, (ulong)FLINT_MIN(bits, 16));
        fmpz_add_ui(number, number, random_next(seed) >> (64 - FLINT_MIN(bits, 16)));
    }
    fmpz_mul_si(number, number, random_below(seed, 2) ? 1 : -1);
}

static void pivot_fractions(fmpq_mat_t plain, slong row, slong column) {
    fmpq_t inverse, factor;
    fmpq_init(inverse);
    fmpq_init(factor);
    fmpq_inv(inverse, fmpq_mat_entry(plain, row, column));
    fmpq_one(fmpq_mat_entry(plain, row, column));
    for (slong j = 0; j < fmpq_mat_ncols(plain); j++)
        fmpq_mul(fmpq_mat_entry(plain, row, j), fmpq_mat_entry(plain, row, j), inverse);
    for (slong i = 0; i < fmpq_mat_nrows(plain); i++) {
        if (i == row)
            continue;
        fmpq_zero(factor);
        fmpq_swap(factor, fmpq_mat_entry(plain, i, column));
        for (slong j = 0; j < fmpq_mat_ncols(plain); j++)
            fmpq_submul(fmpq_mat_entry(plain, i, j), factor, fmpq_mat_entry(plain, row, j));
    }
    fmpq_clear(inverse);
    fmpq_clear(factor);
}

static void require_same_tableau(const tableau *table, const fmpq_mat_t plain) {
    fmpq_t entry;
    fmpq_init(entry);
    for (slong i = 0; i < table->rows; i++) {
        for (slong j = 0; j <= table->columns; j++) {
            saddle_tableau_get(table, i, j, fmpq_numref(entry));
            saddle_tableau_determinant(table, fmpq_denref(entry));
            assert_true(fmpz_sgn(fmpq_denref(entry)) > 0);
            fmpq_canonicalise(entry);
            assert_true(fmpq_equal(entry, fmpq_mat_entry(plain, i, j)));
        }
    }
    fmpq_clear(entry);
}

TEST(pivots_in_words_overflow_into_big_integers_and_come_back) {
    enum { SIZE = 5 };
    int moves[2] = {0};
    for (uint64_t seed = 0; seed < 260; seed++) {
        uint64_t state = seed;
        tableau table;
        fmpq_mat_t plain;
        saddle_tableau_init(&table, SIZE, SIZE, &(saddle_watch){0});
        fmpq_mat_init(plain, SIZE, SIZE + 1);
        for (slong at = 0; at < (slong)SIZE * (SIZE + 1); at++) {
            fmpz *entry = tableau_slot(&table, at / (SIZE + 1), at % (SIZE + 1));
            random_integer(entry, 1 + (int)seed / 4, &state);
            fmpz_mul_2exp(entry, entry, seed % 4 * 5);
            fmpz_set(fmpq_mat_entry_num(plain, at / (SIZE + 1), at % (SIZE + 1)), entry);
        }
        saddle_tableau_shrink(&table);
        for (int pivots = 0; pivots < 30; pivots++) {
            slong row = random_below(&state, SIZE);
            slong column = pivots % 2 ? row + 1 : 1 + random_below(&state, SIZE);
            if (tableau_sign(&table, row, column) == 0)
                continue;
            bool was_big = table.is_big;
            saddle_tableau_pivot(&table, row, column);
            pivot_fractions(plain, row, column);
            require_same_tableau(&table, plain);
            moves[was_big] += table.is_big != was_big;
        }
        saddle_tableau_release(&table);
        fmpq_mat_clear(plain);
    }
    assert_true(moves[0] > 50 && moves[1] > 50);
}

static void fill_system(fmpz_mat_t matrix, fmpz *right, uint64_t seed) {
    slong size = fmpz_mat_nrows(matrix);
    int kind = (int)(seed % 5);
    int bits = 1 + random_below(&seed, 130);
    for (slong i = 0; i < size; i++) {
        random_integer(right + i, kind == 1 ? 1 : bits, &seed);
        for (slong j = 0; j < size; j++) {
            fmpz *entry = fmpz_mat_entry(matrix, i, j);
            random_integer(entry, kind == 2 ? 2 : bits, &seed);
            /* Columns of very different sizes; nearly parallel rows; and equal ones. */
            fmpz_mul_2exp(entry, entry, kind == 1 ? (ulong)j * 20 : 0);
            if (kind >= 3 && i == 1)
                fmpz_add_ui(entry, fmpz_mat_entry(matrix, 0, j), kind == 3 && j == 0);
        }
    }
}

TEST(lifting_solves_every_regular_system) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        slong size = 1 + (slong)seed % 23;
        fmpz_mat_t matrix;
        fmpz_mat_init(matrix, size, size);
        fmpz *right = integers_new(2 * size + 2);
        fmpz *solution = right + size;
        fmpz *denominator = solution + size;
        fmpz *sum = denominator + 1;
        fill_system(matrix, right, seed);
        fmpz_set_ui(denominator, 1 + seed % 7);
        bool solved = saddle_solve_system(matrix, right, solution, denominator, &(saddle_watch){0});
        assert_true(solved || fmpz_mat_rank(matrix) < size);
        for (slong i = 0; solved && i < size; i++) {
            _fmpz_vec_dot(sum, fmpz_mat_entry(matrix, i, 0), solution, size);
            fmpz_submul(sum, right + i, denominator);
            assert_true(fmpz_is_zero(sum) && fmpz_sgn(denominator) > 0);
        }
        fmpz_mat_clear(matrix);
        integers_free(right, 2 * size + 2);
    }
}

/* Positive payoffs: plain, full of ties, with repeated rows, tied but for the twentieth digit, and
 * with a few huge ones. */
static void fill_row(fmpq *row, slong index, slong columns, uint64_t seed) {
    int kind = (int)(seed % 5);
    uint64_t state = random_mix(seed) + (uint64_t)(kind == 2 ? index / 2 : index) * 1000003;
    for (slong j = 0; j < columns; j++) {
        fmpq_set_si(row + j, 1 + random_below(&state, kind == 1 || kind == 3 ? 2 : 200), 1);
        if (kind == 3 || (kind == 4 && random_below(&state, 50) == 0)) {
            fmpq_mul_2exp(row + j, row + j, 70);
            fmpq_add_si(row + j, row + j, random_below(&state, 10));
        }
    }
    fmpq_one(row + columns);
}

/* The most that any row earns against the primal solution. */
static void find_value(const linear_program *program, const program_solution *solution,
                       fmpq *value) {
    fmpz *sums = integers_new(2);
    _fmpz_vec_sum(fmpq_denref(value), solution->primal, program->columns);
    for (slong i = 0; i < program->rows; i++) {
        _fmpz_vec_dot(sums, program_entry(program, i, 0), solution->primal, program->columns);
        if (fmpz_cmp(sums, sums + 1) > 0)
            fmpz_swap(sums, sums + 1);
    }
    fmpz_set(fmpq_numref(value), sums + 1);
    fmpq_canonicalise(value);
    integers_free(sums, 2);
}

TEST(a_guided_solve_agrees_with_exact_pivots) {
    int guided = 0;
    int trials = BY_LEVEL(60, 200, 200);
    for (uint64_t seed = 0; seed < (uint64_t)trials; seed++) {
        slong rows = 1 + (slong)(random_mix(seed) % 28);
        slong columns = 1 + (slong)(random_mix(~seed) % 28);
        linear_program program;
        saddle_program_init(&program, rows, columns);
        fmpq *row = rationals_new(columns + 3);
        for (slong i = 0; i <= rows; i++) {
            fill_row(row, i, columns, seed);
            for (slong j = 0; j < columns && i == rows; j++)
                fmpq_one(row + j);
            saddle_program_set_row(&program, i, row);
        }
        program_solution solutions[2];
        for (int i = 0; i < 2; i++) {
            saddle_program_solve(&program, i ? METHOD_PIVOTS : METHOD_GUIDED, &(saddle_watch){0},
                                 solutions + i);
            assert_true(is_exact_solution(solutions + i));
            find_value(&program, solutions + i, row + columns + 1 + i);
        }
        assert_true(fmpq_equal(row + columns + 1, row + columns + 2));
        assert_int_equal(solutions[0].unique, solutions[1].unique);
        guided += solutions[0].method == METHOD_GUIDED;
        saddle_program_solution_release(&program, solutions);
        saddle_program_solution_release(&program, solutions + 1);
        saddle_program_release(&program);
        rationals_free(row, columns + 3);
    }
    assert_true(guided > trials * 9 / 10);
}

TEST(large_tables_are_solved_exactly_and_nearly_so_in_floating_point) {
    static const slong shapes[][3] = {
        {90, 90, 200}, {120, 100, 1}, {6, 3000, 200}, {3000, 7, 1000000}};
    for (size_t i = 0; i < SADDLE_LENGTH(shapes); i++) {
        saddle_matrix *matrix = random_matrix(2, shapes[i], shapes[i][2], true, i);
        double values[2];
        for (int approximate = 0; approximate < 2; approximate++) {
            saddle_equilibria_options options = {.size = sizeof options,
                                                 .approximate = approximate};
            saddle_equilibria *found = NULL;
            assert_int_equal(saddle_matrix_equilibria(matrix, &options, &found, NULL), SADDLE_OK);
            assert_int_equal(found->exact, !approximate);
            assert_true(found->gap < 1e-9 * (double)shapes[i][2] &&
                        (found->gap > 0) == approximate);
            values[approximate] = saddle_equilibria_at(found, 0)->payoffs[0].value;
            saddle_equilibria_free(found);
        }
        assert_true(values[0] / values[1] > 1 - 1e-9 && values[0] / values[1] < 1 + 1e-9);
        saddle_matrix_free(matrix);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pivots_in_words_overflow_into_big_integers_and_come_back),
        cmocka_unit_test(lifting_solves_every_regular_system),
        cmocka_unit_test(a_guided_solve_agrees_with_exact_pivots),
        cmocka_unit_test(large_tables_are_solved_exactly_and_nearly_so_in_floating_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Tables to work by hand: small whole numbers are drawn until the answer is unique. */
#include "base/random.h"
#include "course/exercise/generators.h"
#include "matrix/matrix_solution.h"
#include "text/setting.h"

static bool has_saddle_points(const saddle_matrix *matrix, size_t wanted) {
    pure_analysis pure;
    saddle_pure_analyse(&pure, matrix);
    bool has = pure.equilibria.count == wanted;
    saddle_pure_release(&pure);
    return has;
}

static bool has_small_fractions(const saddle_matrix *matrix) {
    enum { GREATEST_DENOMINATOR = 12 };
    if (!has_saddle_points(matrix, 0))
        return false;
    matrix_solution solved = {0};
    saddle_watch watch = {0};
    saddle_status status = saddle_matrix_solve(
        &solved, matrix, (saddle_equilibria_options){.wanted = SADDLE_WANTED_ALL}, &watch, NULL);
    bool has = status == SADDLE_OK && solved.complete && solved.list.equilibria.count == 1;
    for (int player = 0; has && player < 2; player++)
        has = fmpz_cmp_ui(&list_mix(&solved.list, 0, player)->total, GREATEST_DENOMINATOR) <= 0;
    saddle_matrix_solution_release(&solved);
    return has;
}

/* One cell is left, but only after the players have taken turns. */
static bool falls_to_dominance(const saddle_matrix *matrix) {
    dominance found = {0};
    saddle_watch watch = {0};
    saddle_dominance_find(&found, matrix, STRICT_BY_PURE, &watch);
    size_t turns = 1;
    for (size_t i = 1; i < found.steps.count; i++)
        turns += found.steps.items[i].player != found.steps.items[i - 1].player;
    bool falls =
        found.left[0] == 1 && found.left[1] == 1 && turns >= FLINT_MIN(3, found.steps.count);
    saddle_dominance_release(&found);
    return falls;
}

static void write_table(const saddle_matrix *matrix, bool zero_sum, text_buffer *game) {
    slong columns = matrix_column_count(matrix);
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        const fmpq *payoffs = matrix_cell(matrix, cell);
        buffer_add_text(game, cell == 0 ? "matrix:[[" : cell % columns ? ", " : "], [");
        buffer_add_text(game, saddle_phrase(zero_sum ? "%s" : "(%s, %s)",
                                            saddle_rational_show(payoffs, false).text,
                                            saddle_rational_show(payoffs + 1, false).text)
                                  .text);
    }
    buffer_add_text(game, "]]");
}

static void draw_payoffs(saddle_matrix *matrix, int least, int greatest, bool zero_sum,
                         uint64_t *seed) {
    saddle_guard_poll((uint64_t)matrix->cell_count);
    for (slong i = 0; i < 2 * matrix->cell_count; i++)
        fmpq_set_si(matrix->payoffs + i, least + random_below(seed, greatest - least + 1), 1);
    saddle_matrix_finish(matrix, zero_sum);
}

saddle_status saddle_make_table_exercise(const exercise_spec *spec, uint64_t *seed,
                                         text_buffer *game, saddle_error *error) {
    enum { MOST_DRAWS = 500 * 1000, LONGEST_SIDE = 6 };
    bool is_mixed = spec->kind == EXERCISE_KIND(MIXED);
    bool zero_sum = spec->kind != EXERCISE_KIND(DOMINANCE);
    slong counts[2];
    for (int player = 0; player < 2; player++) {
        counts[player] = spec->size[player] ? spec->size[player] : is_mixed ? 2 : 3;
        if (counts[player] < 2 || counts[player] > LONGEST_SIDE)
            return SADDLE_REFUSE(error, "%s is a table's rows and columns, each from 2 to %d",
                                 SETTING("size"), LONGEST_SIDE);
    }
    saddle_matrix *matrix = NULL;
    saddle_status status = saddle_matrix_make(2, counts, &matrix, error);
    if (status != SADDLE_OK)
        return status;
    int greatest = is_mixed ? 6 : 9;
    bool is_found = false;
    for (int draws = 0; draws < MOST_DRAWS && !is_found; draws++) {
        draw_payoffs(matrix, zero_sum ? -greatest : 0, greatest, zero_sum, seed);
        is_found = is_mixed   ? has_small_fractions(matrix)
                   : zero_sum ? has_saddle_points(matrix, 1)
                              : falls_to_dominance(matrix);
    }
    if (is_found)
        write_table(matrix, zero_sum, game);
    saddle_matrix_free(matrix);
    return is_found ? SADDLE_OK
                    : SADDLE_REFUSE(error, "no such table of %ld x %ld was found; try a smaller %s",
                                    counts[0], counts[1], SETTING("size"));
}

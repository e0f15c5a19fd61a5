/* A player's unknowns are their probabilities and the best payoff of a reply. Every choice of as
 * many tight constraints as strategies is solved, to find the vertices; then every pair is tried.
 */
#include "support/brute_force.h"

#include <flint/fmpq_mat.h>

/* Row strategies have the first bits of a set of labels. */
static unsigned label_bit(const saddle_matrix *matrix, int player, slong strategy) {
    return 1U << (strategy + player * matrix->players[0].count);
}

static void fill_constraints(const saddle_matrix *matrix, int player, fmpq_mat_t all) {
    slong own = matrix->players[player].count;
    for (slong i = 0; i < own; i++)
        fmpq_one(fmpq_mat_entry(all, i, i));
    for (slong reply = 0; reply < matrix->players[!player].count; reply++) {
        fmpq_one(fmpq_mat_entry(all, own + reply, own));
        for (slong i = 0; i < own; i++)
            fmpq_neg(fmpq_mat_entry(all, own + reply, i),
                     matrix_cell(matrix, matrix_meeting(matrix, player, i, reply)) + !player);
    }
}

static bool solve_tight(const fmpq_mat_t all, unsigned tight, fmpq_mat_t point) {
    slong own = fmpq_mat_ncols(all) - 1;
    fmpq_mat_t system, right;
    fmpq_mat_init(system, own + 1, own + 1);
    fmpq_mat_init(right, own + 1, 1);
    for (slong i = 0, used = 0; i < fmpq_mat_nrows(all); used += tight >> i++ & 1)
        for (slong j = 0; j <= own && tight >> i & 1; j++)
            fmpq_set(fmpq_mat_entry(system, used, j), fmpq_mat_entry(all, i, j));
    for (slong j = 0; j < own; j++)
        fmpq_one(fmpq_mat_entry(system, own, j));
    fmpq_one(fmpq_mat_entry(right, own, 0));
    bool solved = fmpq_mat_solve_fraction_free(point, system, right);
    fmpq_mat_clear(system);
    fmpq_mat_clear(right);
    return solved;
}

static void note_if_feasible(const saddle_matrix *matrix, int player, const fmpq_mat_t point,
                             const fmpq_mat_t slacks, json_t *vertices) {
    slong own = matrix->players[player].count;
    unsigned labels = 0;
    for (slong i = 0; i < fmpq_mat_nrows(slacks); i++) {
        if (fmpq_sgn(fmpq_mat_entry(slacks, i, 0)) < 0)
            return;
        if (fmpq_is_zero(fmpq_mat_entry(slacks, i, 0)))
            labels |= i < own ? label_bit(matrix, player, i) : label_bit(matrix, !player, i - own);
    }
    json_t *vertex = json_pack("[i[]]", labels);
    for (slong i = 0; i < own; i++) {
        char *text = fmpq_get_str(NULL, 10, fmpq_mat_entry(point, i, 0));
        json_array_append_new(json_array_get(vertex, 1), json_string(text));
        flint_free(text);
    }
    if (!json_has(vertices, vertex))
        json_array_append(vertices, vertex);
    json_decref(vertex);
}

static json_t *vertices_of(const saddle_matrix *matrix, int player) {
    slong own = matrix->players[player].count;
    slong labels = own + matrix->players[!player].count;
    fmpq_mat_t all, point, slacks;
    fmpq_mat_init(all, labels, own + 1);
    fmpq_mat_init(point, own + 1, 1);
    fmpq_mat_init(slacks, labels, 1);
    fill_constraints(matrix, player, all);
    json_t *vertices = json_array();
    for (unsigned tight = 0; tight < 1U << labels; tight++) {
        if (__builtin_popcount(tight) == own && solve_tight(all, tight, point)) {
            fmpq_mat_mul(slacks, all, point);
            note_if_feasible(matrix, player, point, slacks, vertices);
        }
    }
    fmpq_mat_clear(all);
    fmpq_mat_clear(point);
    fmpq_mat_clear(slacks);
    return vertices;
}

json_t *brute_force_equilibria(const saddle_matrix *matrix) {
    json_t *rows = vertices_of(matrix, 0);
    json_t *columns = vertices_of(matrix, 1);
    json_int_t every_label = label_bit(matrix, 1, matrix->players[1].count) - 1;
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        for (size_t j = 0; j < json_array_size(columns); j++) {
            json_t *x = json_array_get(rows, i);
            json_t *y = json_array_get(columns, j);
            if ((json_integer_value(json_array_get(x, 0)) |
                 json_integer_value(json_array_get(y, 0))) == every_label)
                json_array_append_new(
                    found, json_pack("[OO]", json_array_get(x, 1), json_array_get(y, 1)));
        }
    }
    json_decref(rows);
    json_decref(columns);
    return found;
}

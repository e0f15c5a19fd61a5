/* Dantzig's parametric self-dual method, as in float_simplex.c. */
#include "linear/floats/long_simplex.h"

#include "base/random.h"
#include "linear/floats/float_program.h"

/* After each side's own lines come its values, and then their perturbation. */
enum { VALUES, PERTURBATION, MORE_LINES };

typedef struct long_tableau {
    slong size[SIDES];
    slong *variable[SIDES];
    mpf_ptr entries;
    mpf_t noise, parameter, ratio, best;
    saddle_watch *watch;
} long_tableau;

/* Where line `own` of a side meets line `other` of the other. */
static mpf_ptr entry(const long_tableau *table, int side, slong own, slong other) {
    return table->entries + (side == ROWS ? own : other) * (table->size[COLUMNS] + MORE_LINES) +
           (side == ROWS ? other : own);
}

static mpf_ptr value(const long_tableau *table, int side, slong own, slong kind) {
    return entry(table, side, own, table->size[!side] + kind);
}

static slong entry_count(const long_tableau *table) {
    return (table->size[ROWS] + MORE_LINES) * (table->size[COLUMNS] + MORE_LINES);
}

/* A difference that has lost half its bits is taken for zero. */
static void subtract(const long_tableau *table, mpf_ptr from, mpf_srcptr amount) {
    mpf_sub(from, from, amount);
    if (amount->_mp_exp - from->_mp_exp > (table->noise->_mp_prec + 1) / 2)
        mpf_set_ui(from, 0);
}

static void pivot(long_tableau *table, slong row, slong column) {
    slong width = table->size[COLUMNS] + MORE_LINES;
    mpf_ptr line = entry(table, ROWS, row, 0);
    mpf_ui_div(table->ratio, 1, line + column);
    mpf_set_ui(line + column, 1);
    for (slong j = 0; j < width; j++)
        mpf_mul(line + j, line + j, table->ratio);
    for (slong i = 0; i < table->size[ROWS] + MORE_LINES; i++) {
        mpf_ptr other = entry(table, ROWS, i, 0);
        if (i == row || mpf_sgn(other + column) == 0)
            continue;
        mpf_set(table->ratio, other + column);
        mpf_set_ui(other + column, 0);
        for (slong j = 0; j < width; j++) {
            if (mpf_sgn(line + j) != 0) {
                mpf_mul(table->noise, table->ratio, line + j);
                subtract(table, other + j, table->noise);
            }
        }
        saddle_guard_poll(16 * (uint64_t)width);
        watch_spend(table->watch, 16 * (uint64_t)width);
    }
    slong leaving = table->variable[ROWS][row];
    table->variable[ROWS][row] = table->variable[COLUMNS][column];
    table->variable[COLUMNS][column] = leaving;
}

static void enter_basis(long_tableau *table, const program_basis *basis) {
    for (slong k = 0; k < basis->size && watch_allows(table->watch); k++) {
        slong best = NO_ROW;
        mpf_set_ui(table->best, 0);
        for (slong i = 0; i < basis->size; i++) {
            mpf_abs(table->ratio, entry(table, ROWS, basis->rows[i], basis->columns[k]));
            if (table->variable[ROWS][basis->rows[i]] >= table->size[COLUMNS] &&
                mpf_cmp(table->ratio, table->best) > 0) {
                mpf_swap(table->best, table->ratio);
                best = basis->rows[i];
            }
        }
        if (best != NO_ROW)
            pivot(table, best, basis->columns[k]);
    }
}

/* Each is in proportion to its own value, since those have no common scale. */
static void perturb(long_tableau *table, int side, uint64_t *seed) {
    mpf_set_ui(table->best, 1);
    for (slong i = 0; i < table->size[side]; i++) {
        mpf_ptr own = value(table, side, i, PERTURBATION);
        mpf_abs(own, value(table, side, i, VALUES));
        if (mpf_sgn(own) > 0 && mpf_cmp(own, table->best) < 0)
            mpf_set(table->best, own);
    }
    for (slong i = 0; i < table->size[side]; i++) {
        mpf_ptr own = value(table, side, i, PERTURBATION);
        mpf_add(own, own, table->best);
        mpf_mul_ui(own, own, (random_next(seed) >> 33) + (UINT64_C(1) << 31));
    }
}

/* Leaves in `parameter` where the first value turns negative. Returns its line, or -1. */
static slong next_breakpoint(long_tableau *table, int *met) {
    slong found = -1;
    mpf_set_ui(table->parameter, 0);
    for (int side = 0; side < SIDES; side++) {
        for (slong i = 0; i < table->size[side]; i++) {
            if (mpf_sgn(value(table, side, i, VALUES)) >= 0 ||
                mpf_sgn(value(table, side, i, PERTURBATION)) <= 0)
                continue;
            mpf_div(table->ratio, value(table, side, i, VALUES),
                    value(table, side, i, PERTURBATION));
            mpf_neg(table->ratio, table->ratio);
            if (mpf_cmp(table->ratio, table->parameter) > 0) {
                mpf_swap(table->parameter, table->ratio);
                *met = side;
                found = i;
            }
        }
    }
    return found;
}

static slong ratio_test(long_tableau *table, int side, slong line) {
    slong best = -1;
    for (slong i = 0; i < table->size[side]; i++) {
        mpf_srcptr divisor = entry(table, side, i, line);
        if (mpf_sgn(divisor) != (side == ROWS ? 1 : -1))
            continue;
        mpf_mul(table->ratio, table->parameter, value(table, side, i, PERTURBATION));
        mpf_add(table->ratio, table->ratio, value(table, side, i, VALUES));
        mpf_div(table->ratio, table->ratio, divisor);
        mpf_abs(table->ratio, table->ratio);
        if (best < 0 || mpf_cmp(table->ratio, table->best) < 0) {
            mpf_swap(table->best, table->ratio);
            best = i;
        }
    }
    return best;
}

static bool optimise(long_tableau *table) {
    enum { PIVOTS_PER_LINE = 30 };
    uint64_t seed = 0;
    for (int side = 0; side < SIDES; side++)
        perturb(table, side, &seed);
    for (slong left = PIVOTS_PER_LINE * (table->size[ROWS] + table->size[COLUMNS]);
         left > 0 && watch_allows(table->watch); left--) {
        int side = ROWS;
        slong met = next_breakpoint(table, &side);
        slong partner = met < 0 ? -1 : ratio_test(table, !side, met);
        if (partner < 0)
            return met < 0;
        pivot(table, side == ROWS ? met : partner, side == ROWS ? partner : met);
    }
    return false;
}

bool saddle_long_simplex(const linear_program *program, slong bits, program_basis *basis,
                         saddle_watch *watch) {
    slong rows = program->rows;
    slong columns = program->columns;
    long_tableau table = {
        {rows, columns}, {saddle_xcalloc(rows + columns, sizeof(slong))}, .watch = watch};
    table.variable[COLUMNS] = table.variable[ROWS] + rows;
    table.entries = saddle_xcalloc(entry_count(&table), sizeof *table.entries);
    mpf_ptr spares[] = {table.noise, table.parameter, table.ratio, table.best};
    for (size_t i = 0; i < SADDLE_LENGTH(spares); i++)
        mpf_init2(spares[i], (mp_bitcnt_t)bits);
    for (slong at = 0; at < entry_count(&table); at++)
        mpf_init2(table.entries + at, (mp_bitcnt_t)bits);
    for (slong i = 0; i <= rows; i++)
        for (slong j = 0; j <= columns; j++)
            fmpz_get_mpf(entry(&table, ROWS, i, j), program_entry(program, i, j));
    for (slong j = 0; j < columns; j++)
        mpf_neg(value(&table, COLUMNS, j, VALUES), value(&table, COLUMNS, j, VALUES));
    for (slong i = 0; i < rows + columns; i++)
        table.variable[ROWS][i] = (columns + i) % (rows + columns);
    enter_basis(&table, basis);
    bool is_optimal = optimise(&table);
    saddle_basis_of_variables(basis, table.size, table.variable);
    for (slong at = 0; at < entry_count(&table); at++)
        mpf_clear(table.entries + at);
    for (size_t i = 0; i < SADDLE_LENGTH(spares); i++)
        mpf_clear(spares[i]);
    free(table.entries);
    free(table.variable[ROWS]);
    return is_optimal;
}

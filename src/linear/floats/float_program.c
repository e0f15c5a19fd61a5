#include "linear/floats/float_program.h"

#include <math.h>

double saddle_scaled_double(const fmpz *number, slong exponent) {
    enum { FARTHEST = 200, EXPONENT_BIAS = 1023, MANTISSA_BITS = 52 };
    slong own = 0;
    double mantissa = COEFF_IS_MPZ(*number) ? fmpz_get_d_2exp(&own, number) : (double)*number;
    slong shift = FLINT_MAX(-FARTHEST, FLINT_MIN(FARTHEST, own - exponent));
    union {
        uint64_t bits;
        double value;
    } power = {.bits = (uint64_t)(EXPONENT_BIAS + shift) << MANTISSA_BITS};
    return mantissa * power.value;
}

/* A mean of exponents, which one huge payoff hardly moves. */
typedef struct typical_size {
    slong sum, count;
} typical_size;

static void include(typical_size *size, const fmpz *number, slong exponent) {
    if (!fmpz_is_zero(number)) {
        size->sum +=
            (COEFF_IS_MPZ(*number) ? (slong)fmpz_bits(number)
                                   : FLINT_BITS - __builtin_clzll((uint64_t)llabs(*number))) -
            exponent;
        size->count++;
    }
}

static slong exponent_of(typical_size size) {
    return size.count ? lround((double)size.sum / (double)size.count) : 0;
}

/* b and c count as one more column and row, whose exponents come after the others. */
static void choose_scales(float_program *floats, const linear_program *program) {
    typical_size *of_column = saddle_xcalloc(program->columns + 1, sizeof *of_column);
    for (slong i = 0; i < program->rows; i++) {
        typical_size of_row = {0};
        for (slong j = 0; j < program->columns; j++)
            include(&of_row, program_entry(program, i, j), 0);
        floats->exponent[ROWS][i] = exponent_of(of_row);
        for (slong j = 0; j <= program->columns; j++)
            include(of_column + j, program_entry(program, i, j), floats->exponent[ROWS][i]);
    }
    typical_size of_objective = {0};
    for (slong j = 0; j <= program->columns; j++) {
        floats->exponent[COLUMNS][j] = exponent_of(of_column[j]);
        include(&of_objective, program_entry(program, program->rows, j),
                floats->exponent[COLUMNS][j]);
    }
    floats->exponent[ROWS][program->rows] = exponent_of(of_objective);
    free(of_column);
}

static double scaled_entry(const float_program *floats, const linear_program *program, slong row,
                           slong column) {
    return saddle_scaled_double(program_entry(program, row, column),
                                floats->exponent[ROWS][row] + floats->exponent[COLUMNS][column]);
}

/* People forbid a cell with a payoff such as -1e12, which would swamp the others. Past some size
 * the best basis no longer changes, so such entries are shrunk together to one that is safe. */
static void shrink_outliers(float_program *floats) {
    static const double ordinary = 1e3;
    static const double safe = 3e4;
    slong count = floats->size[ROWS] * floats->size[COLUMNS];
    double largest = 0;
    for (slong i = 0; i < count; i++)
        largest = fabs(floats->entries[i]) > largest ? fabs(floats->entries[i]) : largest;
    floats->distorted = largest > safe;
    for (slong i = 0; i < count && floats->distorted; i++) {
        double size = fabs(floats->entries[i]);
        if (size > ordinary)
            floats->entries[i] =
                copysign(fmax(ordinary, size * (safe / largest)), floats->entries[i]);
    }
}

void saddle_float_program_init(float_program *floats, const linear_program *program) {
    slong rows = program->rows;
    slong columns = program->columns;
    *floats = (float_program){.size = {rows, columns},
                              .entries = saddle_xcalloc(rows * columns, sizeof(double))};
    for (int side = 0; side < SIDES; side++) {
        floats->limit[side] = saddle_xcalloc(floats->size[side], sizeof(double));
        floats->exponent[side] = saddle_xcalloc(floats->size[side] + 1, sizeof(slong));
    }
    choose_scales(floats, program);
    for (slong i = 0; i < rows; i++) {
        for (slong j = 0; j < columns; j++)
            floats->entries[i * columns + j] = scaled_entry(floats, program, i, j);
        floats->limit[ROWS][i] = scaled_entry(floats, program, i, columns);
    }
    for (slong j = 0; j < columns; j++)
        floats->limit[COLUMNS][j] = -scaled_entry(floats, program, rows, j);
    shrink_outliers(floats);
}

void saddle_float_program_release(float_program *floats) {
    free(floats->entries);
    for (int side = 0; side < SIDES; side++) {
        free(floats->limit[side]);
        free(floats->exponent[side]);
    }
}

void saddle_float_point_init(float_point *point, const float_program *floats) {
    for (int side = 0; side < SIDES; side++) {
        point->value[side] = saddle_xcalloc(floats->size[side], sizeof(double));
        point->slack[side] = saddle_xcalloc(floats->size[side], sizeof(double));
    }
}

void saddle_float_point_release(float_point *point) {
    for (int side = 0; side < SIDES; side++) {
        free(point->value[side]);
        free(point->slack[side]);
    }
}

void saddle_float_point_round(const float_point *point, const float_program *floats, int side,
                              fmpz *rounded) {
    enum { KEPT_BITS = 48 };
    const double *values = point->value[side];
    const slong *exponents = floats->exponent[side];
    double largest = 0;
    slong highest = WORD_MIN;
    for (slong i = 0; i < floats->size[side]; i++) {
        largest = isfinite(values[i]) ? fmax(largest, values[i]) : largest;
        highest = FLINT_MAX(highest, exponents[i]);
    }
    for (slong i = 0; i < floats->size[side]; i++) {
        bool counts = values[i] > 0 && values[i] <= largest;
        fmpz_set_si(rounded + i, counts ? llround(ldexp(values[i] / largest, KEPT_BITS)) : 0);
        fmpz_mul_2exp(rounded + i, rounded + i, (ulong)(highest - exponents[i]));
    }
}

void saddle_basis_of_variables(program_basis *basis, const slong size[SIDES],
                               slong *const variable[SIDES]) {
    slong rows = 0;
    basis->size = 0;
    for (slong i = 0; i < size[ROWS]; i++)
        if (variable[ROWS][i] < size[COLUMNS])
            basis->columns[basis->size++] = variable[ROWS][i];
    for (slong j = 0; j < size[COLUMNS]; j++)
        if (variable[COLUMNS][j] >= size[COLUMNS])
            basis->rows[rows++] = variable[COLUMNS][j] - size[COLUMNS];
}

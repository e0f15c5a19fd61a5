#include "linear/exact/program.h"

void saddle_program_init(linear_program *program, slong rows, slong columns) {
    *program = (linear_program){
        .rows = rows, .columns = columns, .entries = integers_new((rows + 1) * (columns + 2))};
    program->scales = program_entry(program, rows + 1, 0);
}

void saddle_program_release(linear_program *program) {
    integers_free(program->entries, (program->rows + 1) * (program->columns + 2));
}

void saddle_program_set_row(linear_program *program, slong row, const fmpq *numbers) {
    fmpz *scale = program->scales + row;
    fmpz_one(scale);
    for (slong j = 0; j <= program->columns; j++)
        if (!fmpz_is_one(fmpq_denref(numbers + j)) &&
            !fmpz_divisible(scale, fmpq_denref(numbers + j)))
            fmpz_lcm(scale, scale, fmpq_denref(numbers + j));
    for (slong j = 0; j <= program->columns; j++) {
        fmpz *entry = program_entry(program, row, j);
        if (fmpz_is_one(scale)) {
            fmpz_set(entry, fmpq_numref(numbers + j));
        } else {
            fmpz_divexact(entry, scale, fmpq_denref(numbers + j));
            fmpz_mul(entry, entry, fmpq_numref(numbers + j));
        }
    }
}

void saddle_program_tableau(const linear_program *program, bool objective, saddle_watch *watch,
                            tableau *table) {
    slong columns = program->columns;
    saddle_tableau_init(table, program->rows + objective, columns, watch);
    for (slong j = 0; j < columns; j++)
        table->nonbasic[j + 1] = j;
    for (slong i = 0; i < program->rows; i++) {
        table->basic[i] = columns + i;
        fmpz_set(tableau_slot(table, i, VALUE), program_entry(program, i, columns));
        _fmpz_vec_set(tableau_slot(table, i, 1), program_entry(program, i, 0), columns);
    }
    if (objective) {
        table->basic[program->rows] = OBJECTIVE;
        _fmpz_vec_neg(tableau_slot(table, program->rows, 1),
                      program_entry(program, program->rows, 0), columns);
    }
    saddle_tableau_shrink(table);
}

program_basis saddle_basis_new(const linear_program *program) {
    slong *room = saddle_xcalloc(program->rows + program->columns, sizeof *room);
    return (program_basis){.rows = room, .columns = room + program->rows};
}

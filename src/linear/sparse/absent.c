#include "linear/sparse/sparse_program.h"

const bool saddle_has_sparse_solver = false;

// NOLINTNEXTLINE(readability-non-const-parameter)
bool saddle_sparse_solve(sparse_program *program, bool strictly, saddle_watch *watch, fmpz *primal,
                         fmpz *dual) {
    (void)program, (void)strictly, (void)watch, (void)primal, (void)dual;
    return false;
}

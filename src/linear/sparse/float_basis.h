#ifndef SADDLE_LINEAR_SPARSE_FLOAT_BASIS_H
#define SADDLE_LINEAR_SPARSE_FLOAT_BASIS_H

#include "linear/sparse/sparse_program.h"

/* Takes the program's guess to an optimal basis, by Clp's primal simplex method. */
bool saddle_find_float_basis(sparse_program *program, bool strictly, saddle_watch *watch);

#endif

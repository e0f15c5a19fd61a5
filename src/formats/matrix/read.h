/* Reading a payoff table in any format, which its content tells. */
#ifndef SADDLE_FORMATS_MATRIX_READ_H
#define SADDLE_FORMATS_MATRIX_READ_H

#include "formats/matrix/hints.h"
#include "formats/text/scanner.h"

saddle_status saddle_matrix_read(saddle_scanner *in, table_hints hints, saddle_matrix **matrix);

#endif

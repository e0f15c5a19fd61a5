/* Reading the cells of a sheet as payoffs. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_JOB_H
#define SADDLE_FORMATS_MATRIX_SHEET_JOB_H

#include "formats/matrix/sheet/layout.h"

typedef struct sheet_job {
    saddle_scanner *in; /* for its name and its time limit */
    table_hints hints;
    saddle_error *error; /* not the scanner's, since a sheet may be tried in two ways */
} sheet_job;

static inline bool is_told(sheet_job job, unsigned facts) {
    return (job.hints.layout & facts) != 0;
}

/* Reads one table from all the rows. */
saddle_status saddle_sheet_table(sheet_job job, const sheet *grid, saddle_matrix **matrix);
/* Reads one table, or one for each player. */
saddle_status saddle_sheet_blocks(sheet_job job, const sheet *grid, saddle_matrix **matrix);

#endif

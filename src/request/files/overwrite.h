/* No output may replace one of the command's inputs, or another output. */
#ifndef SADDLE_REQUEST_FILES_OVERWRITE_H
#define SADDLE_REQUEST_FILES_OVERWRITE_H

#include "request/run.h"

/* Checks all the files that the options name. */
saddle_status saddle_spare_inputs(run *job);
/* Checks one that came to light later. `what` is its name in the message. */
saddle_status saddle_spare_input(run *job, const char *path, const char *what);

#endif

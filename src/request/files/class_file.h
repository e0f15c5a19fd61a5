/* Reading one of a course's files for a command. */
#ifndef SADDLE_REQUEST_FILES_CLASS_FILE_H
#define SADDLE_REQUEST_FILES_CLASS_FILE_H

#include "formats/text/scanner.h"
#include "request/run.h"

/* It reads `text` unless that is NULL, and else the file, where "-" is standard input. Call it
 * under a guard. */
saddle_status saddle_run_read_class_file(run *job, const char *path, const char *text,
                                         bool (*read)(saddle_scanner *in, void *into), void *into);
/* Refuses an "out" that holds answers, or that cannot be read to find out. Call it under a guard.
 */
saddle_status saddle_run_spare_answers(run *job);

#endif

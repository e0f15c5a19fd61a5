/* The public headers, which the library carries so that rules in C need nothing installed. */
#ifndef SADDLE_COMPILE_HEADERS_H
#define SADDLE_COMPILE_HEADERS_H

#include "compile/job.h"

/* Each is named as it is included: "saddle/rules.h". */
extern const embedded_file saddle_public_headers[];
extern const size_t saddle_public_headers_count;

#endif

/* What POSIX adds to the streams of standard C. */
#ifndef SADDLE_BASE_PLATFORM_STREAMS_H
#define SADDLE_BASE_PLATFORM_STREAMS_H

#include <stdio.h>

#ifdef _WIN32
#define flockfile _lock_file
#define funlockfile _unlock_file
#define putc_unlocked _putc_nolock
/* Only the translator of scripts asks for one, and it never runs here. */
#define open_memstream(text, size) NULL
#endif

#endif

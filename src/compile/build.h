/* Turning generated C into loaded code, through a cache that processes share. Threads may share a
 * build. */
#ifndef SADDLE_COMPILE_BUILD_H
#define SADDLE_COMPILE_BUILD_H

#include "base/limits/allowance.h"

typedef struct saddle_build saddle_build;

/* False where there is no way to run a compiler or to name its results. */
extern const bool saddle_can_build;

typedef enum build_state { BUILD_IDLE, BUILD_RUNNING, BUILD_READY, BUILD_FAILED } build_state;

/* Copies the source, which includes only the system's headers, and looks for it in the cache. It
 * starts nothing. It fails if there is neither an entry nor a C compiler. */
saddle_status saddle_build_new(const char *source, size_t length, saddle_build **build,
                               saddle_error *error);
/* Returns at once. The compiler goes on and fills the cache even if this process ends. While
 * more compilers are at work than there are processors, it is left for a later poll to start. */
void saddle_build_start(saddle_build *build);
/* Costs a reading of the clock, mostly. */
build_state saddle_build_poll(saddle_build *build);
/* Starts it if need be, waits, and loads it. After SADDLE_STOPPED it may be called again. The
 * allowance may be NULL. */
saddle_status saddle_build_finish(saddle_build *build, saddle_allowance *allowance,
                                  saddle_error *error);
/* NULL if there is none of that name, or the build is not finished. */
const void *saddle_build_symbol(const saddle_build *build, const char *name);
/* Unloads the code. Takes NULL. */
void saddle_build_free(saddle_build *build);

#endif

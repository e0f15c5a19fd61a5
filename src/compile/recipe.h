/* Builds of anything but generated C. */
#ifndef SADDLE_COMPILE_RECIPE_H
#define SADDLE_COMPILE_RECIPE_H

#include "base/limits/allowance.h"
#include "compile/job.h"

typedef struct saddle_build saddle_build;

typedef struct build_recipe {
    job_recipe job;                /* its limit on time is not read */
    const char *const *influences; /* what else decides the result, up to a NULL; or NULL */
    const char *ending;            /* of the entry's name */
    bool is_users;                 /* an error in the source is bad input */
} build_recipe;

/* What the recipe points to must last until the build is finished. */
saddle_status saddle_build_by(const build_recipe *recipe, saddle_build **build,
                              saddle_error *error);

/* These are for a build whose result is not code, and whose entry only the caller can vouch for.
 * This one hands over the entry, which is empty if there is none. */
void saddle_build_take(saddle_build *build, file_bytes *entry);
/* Runs the compiler, and leaves the cache alone. */
saddle_status saddle_build_rerun(saddle_build *build, saddle_allowance *allowance,
                                 file_bytes *result, saddle_error *error);
void saddle_build_keep(const saddle_build *build, const char *entry, size_t length);

#endif

/* Making one problem that is worth setting, under a guard. */
#ifndef SADDLE_COURSE_EXERCISE_GENERATORS_H
#define SADDLE_COURSE_EXERCISE_GENERATORS_H

#include "course/exercise/kinds.h"
#include "formats/text/scanner.h"

enum { ANY_CUTS = -1 };

typedef struct exercise_spec {
    const exercise_kind *kind;
    int size[2]; /* branching and depth, or rows and columns; zeros for the kind's own */
    int cuts;    /* branches that alpha-beta skips; ANY_CUTS for a few */
    bool deep_cut;
} exercise_spec;

/* Each writes a GAME into an empty buffer, and advances the seed. */
saddle_status saddle_make_tree_exercise(const exercise_spec *spec, uint64_t *seed,
                                        text_buffer *game, saddle_error *error);
saddle_status saddle_make_table_exercise(const exercise_spec *spec, uint64_t *seed,
                                         text_buffer *game, saddle_error *error);

#endif

/* The kinds of exercise, and what each asks. */
#ifndef SADDLE_COURSE_EXERCISE_KINDS_H
#define SADDLE_COURSE_EXERCISE_KINDS_H

#include <saddle/explain.h>

typedef struct exercise_kind {
    const char *name, *title;
    saddle_algorithm algorithm; /* AUTOMATIC for a table */
    const char *asks[3];        /* the keys of an answer */
    const char *task;
} exercise_kind;

enum {
    KIND_ALPHA_BETA,
    KIND_MINIMAX,
    KIND_CHANCE,
    KIND_SADDLE_POINT,
    KIND_MIXED,
    KIND_DOMINANCE,
    EXERCISE_KINDS
};
extern const exercise_kind saddle_exercise_kinds[EXERCISE_KINDS];
#define EXERCISE_KIND(name) (saddle_exercise_kinds + KIND_##name)

static inline size_t count_asked(const exercise_kind *kind) {
    return kind->asks[2] ? 3 : 2;
}

saddle_status saddle_exercise_kind(const char *name, const exercise_kind **kind,
                                   saddle_error *error);

#endif

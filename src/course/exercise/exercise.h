/* Sets of exercises for a class. All of it runs under a guard. */
#ifndef SADDLE_COURSE_EXERCISE_EXERCISE_H
#define SADDLE_COURSE_EXERCISE_EXERCISE_H

#include "course/exercise/generators.h"

typedef struct exercise {
    const exercise_kind *kind;
    char *student; /* empty if everyone has the same */
    int number;    /* on that student's sheet, from 1 */
    char *game;
} exercise;

/* A zeroed one is empty. */
typedef struct exercise_set {
    const char *title;
    uint64_t seed;
    ARRAY(exercise) exercises;
} exercise_set;

enum { MOST_EXERCISES = 20 * 1000 };

typedef ARRAY(char *) name_list;

/* Makes so many for each student, no two alike. A student's own depend on the seed and the name,
 * and not on the place in the list. */
saddle_status saddle_exercises_make(exercise_set *set, const exercise_spec *spec, int count,
                                    const name_list *students, saddle_error *error);
/* It copies the texts. */
void saddle_exercises_add(exercise_set *set, const exercise_kind *kind, const char *student,
                          int number, const char *game);
void saddle_exercises_release(exercise_set *set);

/* Writes the sheets, or with `!options->blank` their key, as TEXT, JSON, HTML or LATEX; CSV is an
 * empty spreadsheet for the answers (sheets.c). */
saddle_status saddle_exercises_write(const exercise_set *set, const saddle_explain_options *options,
                                     FILE *out, saddle_error *error);

#endif

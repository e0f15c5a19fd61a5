/* The marks of one answer or of a whole class, and their report. It runs under a guard. */
#ifndef SADDLE_COURSE_GRADEBOOK_H
#define SADDLE_COURSE_GRADEBOOK_H

#include "course/files/readers.h"
#include "course/mark/marking.h"
#include <saddle/open.h>

typedef struct grade {
    char *student;
    int exercise; /* 0 if all answer one game */
    mistake_list mistakes;
} grade;

typedef struct gradebook {
    bool is_class;
    ARRAY(grade) grades;
    string_set passed_over; /* the headings that are no keys, each with its NUL */
} gradebook;

/* The answers are about a tree or a table in `game`, or if that is NULL, about the set. */
saddle_status saddle_grade(gradebook *book, const answer_file *file, const saddle_input *game,
                           const exercise_set *set, const saddle_explain_options *options,
                           saddle_error *error);
void saddle_gradebook_release(gradebook *book);

/* As TEXT, JSON or CSV. */
void saddle_gradebook_write(const gradebook *book, saddle_format format, FILE *out);

#endif

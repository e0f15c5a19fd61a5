/* The files of a class: its names, the exercises that it was set, and its answers. Each reader runs
 * under a guard, and reads `in` to its end. */
#ifndef SADDLE_COURSE_FILES_READERS_H
#define SADDLE_COURSE_FILES_READERS_H

#include "course/exercise/exercise.h"
#include <jansson.h>

/* A name on each line, or a spreadsheet with columns of names. */
bool saddle_read_students(saddle_scanner *in, name_list *students);
void saddle_names_release(name_list *names);

/* Whether the text begins as the JSON of `exercise` does. */
bool saddle_is_exercise_set(const char *text);
bool saddle_read_exercise_set(saddle_scanner *in, exercise_set *set);

typedef struct answer_file {
    /* Objects, whose keys are in lower case unless they are as short as a node's name. In a
     * class's, each has "student", and may have "exercise". */
    json_t *answers;
    bool is_class;
} answer_file;

/* JSON, lines such as "value: 5", or a spreadsheet with a row for each answer. Release it either
 * way, and also if the guard unwinds. */
bool saddle_read_answers(saddle_scanner *in, answer_file *file);
/* Whether one part of an answer, or any in the file, has more than a blank sheet does. */
bool saddle_part_is_filled_in(const char *key, const json_t *value);
bool saddle_answers_are_filled_in(const answer_file *file);
void saddle_answers_release(answer_file *file);

#endif

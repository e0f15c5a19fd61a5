/* Checking one answer about one game. All of it runs under a guard.
 *
 * A part that has several right answers, such as a best line under ties, is tested against the
 * game. Any other is compared with what `explain` and `solve` give. */
#ifndef SADDLE_COURSE_MARK_MARKING_H
#define SADDLE_COURSE_MARK_MARKING_H

#include "course/mark/words.h"
#include "text/spelling.h"
#include <saddle/explain.h>

typedef struct mistake {
    char *key, *text;
    size_t step;        /* of a tree's working, as `explain` numbers them; else 0 */
    size_t order;       /* in which the work is done */
    bool is_unreadable; /* so a person should look at it */
} mistake;

/* The first wrong step comes first. */
typedef ARRAY(mistake) mistake_list;

void saddle_mistakes_release(mistake_list *mistakes);

typedef struct marking {
    saddle_explain_options options;
    json_t *answer;
    string_set *passed_over; /* in a class, the keys that are the teacher's own; else NULL */
    mistake_list mistakes;
    saddle_error *error;

    /* Of the part in hand. */
    const char *key;
    size_t order;  /* its place in the scheme */
    size_t latest; /* the place of the last mistake noted */
    string_set names;
    json_t *reference; /* the JSON of `explain` and `solve`, once it is needed */
} marking;

/* They refuse a game that cannot be worked, an unknown key, and an answer with nothing to mark. */
saddle_status saddle_mark_tree(marking *marks, const saddle_tree *nodes);
saddle_status saddle_mark_table(marking *marks, const saddle_matrix *matrix);

/* Whether it is the null that `solve` writes for what it did not work out, and so no answer. */
bool saddle_is_unsought(const char *key, const json_t *given);

void saddle_note_mistake(marking *marks, size_t step, const char *format, ...) SADDLE_PRINTF(3);

#define NOTE_UNREADABLE(marks, ...)                                                                \
    (saddle_note_mistake(marks, 0, __VA_ARGS__), saddle_flag_unreadable(marks))
void saddle_flag_unreadable(marking *marks);

/* The rest is shared by the marking of trees and of tables. */

typedef struct answer_part {
    const char *keys; /* with spaces between */
    /* NULL to compare it with the reference. */
    void (*mark)(void *context, const json_t *given);
} answer_part;

typedef struct marking_scheme {
    const answer_part *parts; /* in the order of the work */
    size_t count;
    /* Writes JSON objects, one after another. */
    saddle_status (*write_reference)(void *context, FILE *out);
    /* Takes a key that is in no part, and returns whether it knew it. May be NULL. */
    bool (*mark_other)(void *context, const char *key, const json_t *given);
} marking_scheme;

saddle_status saddle_mark_parts(marking *marks, const marking_scheme *scheme, void *context);

/* Whether the answer says what the reference does, in whatever form. Of an object, only the members
 * that it gives count, and it must give one. */
bool saddle_answer_agrees(const json_t *given, const json_t *reference);
/* Whether it is just that number. "0,33", "1 1/3" and "v = 1/3 = 0.33" are each read as one. */
bool saddle_answer_is(const json_t *given, const fmpq *number);
/* Notes it as unreadable if it has words, and no number among them. */
bool saddle_lacks_number(marking *marks, const json_t *given);
phrase saddle_answer_shown(const json_t *given);

#endif

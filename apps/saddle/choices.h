/* Options whose value is one of a few words. */
#ifndef SADDLE_APP_CHOICES_H
#define SADDLE_APP_CHOICES_H

#include "quantity.h"

/* A list ends with a NULL word. A word whose value came before is just another spelling. */
typedef struct choice {
    const char *word;
    int value;
} choice;

extern const choice format_choices[], kind_choices[], comma_choices[], layout_choices[],
    dominance_choices[], root_choices[], algorithm_choices[], label_choices[], method_choices[];

#define ANY_CHOICE (~0U)

/* `allowed` has a bit for each value. Returns the word's value in any letter case, or -1. */
int choice_find(const choice *choices, unsigned allowed, const char *word);
/* "text, json or svg" */
phrase choice_list(const choice *choices, unsigned allowed);

#endif

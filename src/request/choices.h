/* Options whose value is one of a few words. */
#ifndef SADDLE_REQUEST_CHOICES_H
#define SADDLE_REQUEST_CHOICES_H

#include "text/phrase.h"

/* A list ends with a NULL word. A word whose value came before is just another spelling. */
typedef struct choice {
    const char *word;
    int value;
} choice;

extern const choice saddle_formats[], saddle_kinds[], saddle_commas[], saddle_layouts[],
    saddle_dominances[], saddle_roots[], saddle_algorithms[], saddle_labellings[], saddle_methods[],
    saddle_compilings[], saddle_concepts[];

#define ANY_CHOICE (~0U)

/* In all three, `allowed` has a bit for each value. The word's value in any letter case, or -1. */
int saddle_choice_find(const choice *choices, unsigned allowed, const char *word);
/* Steps through the first spellings, and gives NULL past their end. */
const char *saddle_choice_word(const choice *choices, unsigned allowed, size_t index);
/* "text, json or svg" */
phrase saddle_choice_list(const choice *choices, unsigned allowed);

#endif

/* Exact numbers, in the form that the public API gives them. */
#ifndef SADDLE_EXACT_NUMBER_LIST_H
#define SADDLE_EXACT_NUMBER_LIST_H

#include "exact/xalloc.h"
#include <saddle/number.h>

/* A zeroed one is empty. */
typedef struct number_list {
    ARRAY(saddle_number) numbers;
    ARRAY(char) texts;
} number_list;

void saddle_numbers_add(number_list *list, const fmpq *number, bool exact);
/* Call it after the last is added, and before any text is read. */
const saddle_number *saddle_numbers_finish(number_list *list);
void saddle_numbers_release(number_list *list);

#endif

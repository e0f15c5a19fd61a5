#include "exact/number_list.h"

#include <string.h>

void saddle_numbers_add(number_list *list, const fmpq *number, bool exact) {
    size_t room = sizeof(rational_text) + fmpz_sizeinbase(fmpq_numref(number), 10) +
                  fmpz_sizeinbase(fmpq_denref(number), 10);
    xalloc_check(array_reserve(list->texts, room));
    char *text = list->texts.items + list->texts.count;
    if (exact)
        fmpq_get_str(text, 10, number);
    else
        snprintf(text, room, "%s", saddle_rational_round(number, RATIONAL_INEXACT_DIGITS).text);
    list->texts.count += strlen(text) + 1;
    array_xpush(list->numbers, (saddle_number){.value = rational_to_double(number)});
}

const saddle_number *saddle_numbers_finish(number_list *list) {
    const char *text = list->texts.items;
    for (size_t i = 0; i < list->numbers.count; i++, text += strlen(text) + 1)
        list->numbers.items[i].text = text;
    return list->numbers.items;
}

void saddle_numbers_release(number_list *list) {
    free(list->numbers.items);
    free(list->texts.items);
}

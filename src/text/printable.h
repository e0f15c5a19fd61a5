/* Whatever a file or a script has put into a report, no control character reaches a terminal. */
#ifndef SADDLE_TEXT_PRINTABLE_H
#define SADDLE_TEXT_PRINTABLE_H

#include <stddef.h>

enum { PRINTABLE_GROWTH = 3 };

/* Copies text to `shown`, which has room for PRINTABLE_GROWTH times as much, and returns how much
 * it wrote. A control character but a tab or a line end becomes a symbol of one column, such as ␛,
 * and so does each byte that is not UTF-8. If the text ends within a character, that is left at its
 * start, with `*length` saying how much. */
size_t saddle_make_printable(char *text, size_t *length, char *shown);

#endif

/* Numbers in lists within lists, as Python, NumPy, Julia and JSON write them. */
#ifndef SADDLE_FORMATS_MATRIX_NESTED_NUMBERS_H
#define SADDLE_FORMATS_MATRIX_NESTED_NUMBERS_H

#include "formats/matrix/sheet/cell_survey.h"
#include "formats/text/scanner.h"
#include "matrix/matrix.h"

enum { MOST_NESTING = MATRIX_MAX_PLAYERS + 1 };

/* A zeroed one is ready to be read into. */
typedef struct nested_numbers {
    ARRAY(fmpq) numbers;
    int depth;
    slong lengths[MOST_NESTING];
    slong at[MOST_NESTING]; /* the indexes of the number being read */
    text_place place;
    slash_survey slashes; /* with no example */
    bool has_commas;      /* within a row */
    bool has_tuples;      /* round brackets, which mark the cells */
} nested_numbers;

/* Reads from an opening bracket to its close. */
bool saddle_nested_read(saddle_scanner *in, nested_numbers *read);
void saddle_nested_release(nested_numbers *read);

/* The length of a name in a program, which in Julia may be Greek. */
static inline size_t name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
           text_starts_with_any(text + length, "\xce\xcf"))
        length += text_starts_with_any(text + length, "\xce\xcf") && text[length + 1] ? 2 : 1;
    return length;
}

static inline bool starts_number(const char *text) {
    text = after_sign(text);
    return isdigit((unsigned char)text[*text == '.']);
}

/* Reads a number, which may be Julia's 1//3. */
bool saddle_scan_fraction(saddle_scanner *in, fmpq *number);
/* The length of a start such as "Fraction(" or "np.int64(", or 0. */
size_t saddle_wraps_number(const char *text);

/* `parts` holds the payoffs, or those of the row player and then, unless it is empty, those of the
 * column player. `players` is 0 if only the shape tells. */
bool saddle_nested_to_matrix(saddle_scanner *in, nested_numbers parts[2], int players,
                             unsigned layout, saddle_matrix **matrix);

#endif

/* Memory for exact calculations. Like FLINT's numbers, the arrays that sit beside them are never
 * NULL: if there is no memory, the guard ends the whole job. */
#ifndef SADDLE_EXACT_XALLOC_H
#define SADDLE_EXACT_XALLOC_H

#include "base/array.h"
#include "exact/guarded_alloc.h"
#include "exact/rational.h"
#include <flint/fmpz_vec.h>
#include <string.h>

#define xalloc_check(succeeded) ((succeeded) ? (void)0 : saddle_xalloc_fail())

/* Zeroed, and released by free(). */
void *saddle_xcalloc(slong count, size_t size) __attribute__((malloc, returns_nonnull));

static inline char *xstrdup(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(saddle_xcalloc((slong)size, 1), text, size);
}

#define array_xpush(array, ...) xalloc_check(array_push(array, __VA_ARGS__))

/* Unlike FLINT's own, these take a count of 0, and release NULL. */
static inline fmpz *integers_new(slong count) {
    return saddle_xcalloc(count, sizeof(fmpz));
}

static inline void integers_free(fmpz *integers, slong count) {
    for (slong i = 0; integers && i < count; i++)
        fmpz_clear(integers + i);
    free(integers);
}

static inline fmpq *rationals_new(slong count) {
    fmpq *rationals = saddle_xcalloc(count, sizeof(fmpq));
    for (slong i = 0; i < count; i++)
        fmpq_init(rationals + i);
    return rationals;
}

static inline void rationals_free(fmpq *rationals, slong count) {
    integers_free((fmpz *)rationals, 2 * count);
}

static inline void local_rational_clear(fmpq_t *number) {
    fmpq_clear(*number);
}

/* Declares an fmpq_t that starts at 0, and is cleared at the end of its block. */
#define LOCAL_RATIONAL(name) __attribute__((cleanup(local_rational_clear))) fmpq_t name = {{0, 1}}

static inline void local_integer_clear(fmpz_t *number) {
    fmpz_clear(*number);
}

#define LOCAL_INTEGER(name) __attribute__((cleanup(local_integer_clear))) fmpz_t name = {0}

#endif

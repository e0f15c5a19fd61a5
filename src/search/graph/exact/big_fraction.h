/* Exact fractions of many digits. They live in a pool, which interns them, so two
 * fractions are equal only if their handles are. */
#ifndef SADDLE_SEARCH_GRAPH_EXACT_BIG_FRACTION_H
#define SADDLE_SEARCH_GRAPH_EXACT_BIG_FRACTION_H

#include "base/array.h"
#include "base/hash_table.h"
#include "search/graph/exact/natural.h"

/* 0 is no fraction: the result of a failure, or of any operation on no fraction. */
typedef uint32_t big_fraction;

enum { BIG_REGISTERS = 7 };

typedef enum big_failure {
    BIG_TOO_LONG,  /* a term would have over 131,072 bits */
    BIG_FULL,      /* past `most_bytes` */
    BIG_NO_MEMORY, /* the system refused */
} big_failure;

/* A zeroed one is empty, and has no memory to use until `most_bytes` is set. */
typedef struct big_pool {
    size_t most_bytes;
    big_failure failure; /* why the last one happened */
    uint64_t work;       /* operations on digits so far, roughly */

    ARRAY(uint32_t) words;
    hash_table index;
    uint32_t *room;
    natural registers[BIG_REGISTERS];
} big_pool;

typedef struct big_product {
    big_fraction left, right;
} big_product;

size_t saddle_big_pool_bytes(const big_pool *pool);
void saddle_big_pool_release(big_pool *pool);

/* The denominator must be positive. */
big_fraction saddle_big_make(big_pool *pool, int64_t numerator, int64_t denominator);
big_fraction saddle_big_sum(big_pool *pool, const big_product *products, size_t count);
/* 1 / (1 - number), for a number from 0 to below 1. */
big_fraction saddle_big_geometric_sum(big_pool *pool, big_fraction number);

/* All the rest need real fractions. */
int saddle_big_sign(const big_pool *pool, big_fraction number);
int saddle_big_compare(big_pool *pool, big_fraction a, big_fraction b);
/* False unless both terms are below 2^62. */
bool saddle_big_terms(const big_pool *pool, big_fraction number, int64_t *numerator,
                      int64_t *denominator);
/* Doubles just below and above it. */
void saddle_big_bounds(const big_pool *pool, big_fraction number, double *low, double *high);
/* Such as "-2/3" or "5". The caller frees it; NULL if there is no memory. */
char *saddle_big_text(big_pool *pool, big_fraction number);

#endif

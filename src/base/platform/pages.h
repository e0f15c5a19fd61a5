/* Large blocks that cost nothing until they are touched. */
#ifndef SADDLE_BASE_PLATFORM_PAGES_H
#define SADDLE_BASE_PLATFORM_PAGES_H

#include <stddef.h>

typedef struct saddle_pages {
    void *start; /* NULL if the memory could not be had */
    void *mapping;
    size_t mapped;
} saddle_pages;

/* Zeroed. Asks for huge pages: random access to a table otherwise misses the TLB nearly every time.
 */
saddle_pages saddle_pages_map(size_t size);
void saddle_pages_unmap(saddle_pages *pages);

/* As realloc and free, for blocks that must keep within a limit on memory. The C library of Linux
 * copies blocks of up to 32 MiB as they grow, and keeps the holes; these are remapped. */
void *saddle_large_resize(void *block, size_t size);
void saddle_large_free(void *block);

/* For vector instructions. Windows has no aligned_alloc, and its own blocks cannot go to free. */
void *saddle_aligned_allocate(size_t alignment, size_t size);
void saddle_aligned_free(void *block);

#endif

/* Large zeroed blocks that cost nothing until they are touched. */
#ifndef SADDLE_BASE_PLATFORM_PAGES_H
#define SADDLE_BASE_PLATFORM_PAGES_H

#include <stddef.h>

typedef struct saddle_pages {
    void *start; /* NULL if the memory could not be had */
    void *mapping;
    size_t mapped;
} saddle_pages;

/* Asks for huge pages: random access to a table otherwise misses the TLB nearly every time. */
saddle_pages saddle_pages_map(size_t size);
void saddle_pages_unmap(saddle_pages *pages);

#endif

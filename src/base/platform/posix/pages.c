#define _GNU_SOURCE /* NOLINT: for mremap */
#include "base/platform/pages.h"

#include "base/bits.h"
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

saddle_pages saddle_pages_map(size_t size) {
    if (size > SIZE_MAX - HUGE_PAGE)
        return (saddle_pages){0};
    size_t mapped = size + HUGE_PAGE;
    char *mapping = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return (saddle_pages){0};
    char *start = mapping + -(uintptr_t)mapping % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
    return (saddle_pages){.start = start, .mapping = mapping, .mapped = mapped};
}

void saddle_pages_unmap(saddle_pages *pages) {
    if (pages->mapping)
        munmap(pages->mapping, pages->mapped);
    *pages = (saddle_pages){0};
}

void *saddle_aligned_allocate(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size_round_up(size, alignment));
}

void saddle_aligned_free(void *block) {
    free(block);
}

/* The sanitizer checks only what comes from the heap. */
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)

/* A mapping starts with its size. */
enum { HEADER = 16 };

static size_t *mapping_of(void *block) {
    return (size_t *)block - HEADER / sizeof(size_t);
}

void *saddle_large_resize(void *block, size_t size) {
    if (size > SIZE_MAX - HEADER)
        return NULL;
    size += HEADER;
    size_t *mapping =
        block ? mremap(mapping_of(block), *mapping_of(block), size, MREMAP_MAYMOVE)
              : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    *mapping = size;
    return mapping + HEADER / sizeof(size_t);
}

void saddle_large_free(void *block) {
    if (block)
        munmap(mapping_of(block), *mapping_of(block));
}

#else

void *saddle_large_resize(void *block, size_t size) {
    return realloc(block, size);
}

void saddle_large_free(void *block) {
    free(block);
}

#endif

#include "base/platform/pages.h"

#include <malloc.h>
#include <stdlib.h>
#include <windows.h>

/* Large pages need a privilege that few users have, and are never lazy. */
saddle_pages saddle_pages_map(size_t size) {
    void *start = VirtualAlloc(NULL, size ? size : 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return (saddle_pages){.start = start, .mapping = start, .mapped = start ? size : 0};
}

void saddle_pages_unmap(saddle_pages *pages) {
    if (pages->mapping)
        VirtualFree(pages->mapping, 0, MEM_RELEASE);
    *pages = (saddle_pages){0};
}

void *saddle_large_resize(void *block, size_t size) {
    return realloc(block, size);
}

void saddle_large_free(void *block) {
    free(block);
}

void *saddle_aligned_allocate(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void saddle_aligned_free(void *block) {
    _aligned_free(block);
}

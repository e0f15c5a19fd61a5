#include "base/platform/pages.h"

#include <stdint.h>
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

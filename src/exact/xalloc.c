#include "exact/xalloc.h"

void *saddle_xcalloc(slong count, size_t size) {
    void *block = calloc(count > 0 ? (size_t)count : 1, size);
    xalloc_check(block);
    return block;
}

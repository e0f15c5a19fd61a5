#include "exact/room.h"

#include <saddle/exhaustion.h>

/* FLINT's and GMP's allocators are the process's, so this is too. */
static void (*exhaustion_handler)(void);

void saddle_room_exhausted(void) {
    if (exhaustion_handler)
        exhaustion_handler();
    abort();
}

static void *insisted(void *room, size_t size) {
    room_insist(room || size == 0);
    return room;
}

static void *allocate(size_t size) {
    return insisted(malloc(size), size);
}

static void *allocate_zeroed(size_t count, size_t size) {
    return insisted(calloc(count, size), count ? size : 0);
}

static void *resize(void *room, size_t size) {
    return insisted(realloc(room, size), size);
}

static void *resize_known(void *room, size_t old_size, size_t size) {
    (void)old_size;
    return resize(room, size);
}

void saddle_set_exhaustion_handler(void (*handler)(void)) {
    exhaustion_handler = handler;
    __flint_set_memory_functions(allocate, allocate_zeroed, resize, free);
    mp_set_memory_functions(allocate, resize_known, NULL);
}

void *saddle_room_for(slong count, size_t size) {
    return allocate_zeroed(count > 0 ? (size_t)count : 1, size);
}

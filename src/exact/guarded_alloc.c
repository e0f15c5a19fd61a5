#define WITHOUT_REDIRECTS
#include "exact/guarded_alloc.h"

#include <errno.h>
#include <stdint.h>

void *saddle_guarded_malloc(size_t size) {
    memory_guard *guard = saddle_current_guard;
    if (!guard)
        return malloc(size);
    saddle_tracker_admit(guard, NULL, size);
    return saddle_tracker_record(guard, NULL, malloc(size ? size : 1), size, OWNER_LIBC);
}

void *saddle_guarded_calloc(size_t count, size_t size) {
    memory_guard *guard = saddle_current_guard;
    if (!guard)
        return calloc(count, size);
    size_t total = saturating_product(count, size);
    saddle_tracker_admit(guard, NULL, total);
    return saddle_tracker_record(guard, NULL, calloc(1, total ? total : 1), total, OWNER_LIBC);
}

void *saddle_guarded_realloc(void *block, size_t size) {
    memory_guard *guard = saddle_current_guard;
    if (!guard)
        return realloc(block, size);
    tracked_block *old = saddle_tracker_admit(guard, block, size);
    /* A block from before the guard belongs to something that outlives a failure. */
    bool is_older = block && !old;
    void *moved = realloc(block, size ? size : 1);
    if (!moved || !is_older)
        saddle_tracker_record(guard, old, moved, size, OWNER_LIBC);
    return moved;
}

void saddle_guarded_free(void *block) {
    saddle_tracker_forget(block);
    free(block);
}

char *saddle_guarded_strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = saddle_guarded_malloc(length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

char *saddle_guarded_strdup(const char *text) {
    return saddle_guarded_strndup(text, strlen(text));
}

void *saddle_guarded_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t wanted = array_next_capacity(*capacity, needed);
    size_t size = saturating_product(wanted, item_size);
    void *grown = size == SIZE_MAX ? NULL : saddle_guarded_realloc(items, size);
    if (!grown)
        return items;
    *capacity = wanted;
    return grown;
}

static FILE *note_stream(FILE *stream, char **text) {
    memory_guard *guard = saddle_current_guard;
    if (guard && !stream && errno == ENOMEM)
        saddle_xalloc_fail();
    if (guard && stream && guard->stream_count < GUARD_MOST_STREAMS)
        guard->streams[guard->stream_count++] = (guarded_stream){stream, text};
    return stream;
}

FILE *saddle_guarded_fopen(const char *path, const char *mode) {
    return note_stream(fopen(path, mode), NULL);
}

FILE *saddle_guarded_fmemopen(void *buffer, size_t size, const char *mode) {
    return note_stream(fmemopen(buffer, size, mode), NULL);
}

FILE *saddle_guarded_open_memstream(char **text, size_t *size) {
    return note_stream(open_memstream(text, size), text);
}

int saddle_guarded_fclose(FILE *stream) {
    memory_guard *guard = saddle_current_guard;
    char **text = NULL;
    for (int i = 0; guard && i < guard->stream_count; i++) {
        if (guard->streams[i].stream == stream) {
            text = guard->streams[i].text;
            guard->streams[i] = guard->streams[--guard->stream_count];
        }
    }
    /* Only now does a stream in memory hand over its text. */
    bool wrote_all = !text || !ferror(stream);
    int result = fclose(stream);
    if (text && !guard->failure) {
        if (!wrote_all || !*text || !saddle_blocks_reserve(&guard->blocks)) {
            free(*text);
            saddle_xalloc_fail();
        }
        saddle_blocks_add(&guard->blocks, *text, strlen(*text) + 1, OWNER_LIBC);
    } else if (text) {
        free(*text);
    }
    return result;
}

/* Redirects malloc and its kin through the guard (see guard.h). Under a guard, none of these fails
 * for want of memory; elsewhere each is the function that it stands for.
 *
 * CMake includes this in every file of the layers that work on trees and tables, since a block that
 * the guard saw allocated must not be freed behind its back. */
#ifndef SADDLE_EXACT_GUARDED_ALLOC_H
#define SADDLE_EXACT_GUARDED_ALLOC_H

#include "base/array.h"
#include "exact/guard.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *saddle_guarded_malloc(size_t size) __attribute__((malloc, alloc_size(1)));
void *saddle_guarded_calloc(size_t count, size_t size) __attribute__((malloc, alloc_size(1, 2)));
void *saddle_guarded_realloc(void *block, size_t size) __attribute__((alloc_size(2)));
void saddle_guarded_free(void *block);
char *saddle_guarded_strdup(const char *text);
char *saddle_guarded_strndup(const char *text, size_t most);
void *saddle_guarded_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);
FILE *saddle_guarded_fopen(const char *path, const char *mode);
FILE *saddle_guarded_fmemopen(void *buffer, size_t size, const char *mode);
FILE *saddle_guarded_open_memstream(char **text, size_t *size);
int saddle_guarded_fclose(FILE *stream);

/* Static analysis finds leaks only by the usual names. */
#if !defined(WITHOUT_REDIRECTS) && !defined(__clang_analyzer__)
#define malloc(...) saddle_guarded_malloc(__VA_ARGS__)
#define calloc(...) saddle_guarded_calloc(__VA_ARGS__)
#define realloc(...) saddle_guarded_realloc(__VA_ARGS__)
#define free saddle_guarded_free
#define strdup saddle_guarded_strdup
#define strndup saddle_guarded_strndup
#define saddle_array_grow saddle_guarded_array_grow
#define fopen saddle_guarded_fopen
#define fmemopen saddle_guarded_fmemopen
#define open_memstream saddle_guarded_open_memstream
#define fclose saddle_guarded_fclose
#endif

#endif

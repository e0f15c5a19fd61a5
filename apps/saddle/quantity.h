/* Numbers as people write and read them. */
#ifndef SADDLE_APP_QUANTITY_H
#define SADDLE_APP_QUANTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool read_whole_number(const char *text, int least, int most, int *number);
/* A finite decimal. */
bool read_real(const char *text, double *number);
/* "50000", "50k", "2M", "1e6" */
bool read_large_count(const char *text, uint64_t *count);
/* "100ms", "2s", "5m", "1.5h"; a bare number is seconds. */
bool read_duration(const char *text, double *seconds);
/* "64K", "256M", "4G", with or without "B" or "iB"; the units are powers of 1024. */
bool read_size(const char *text, size_t *bytes);

/* Returned by value, so that a call can stand in printf's arguments. */
typedef struct phrase {
    char text[160];
} phrase;

phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* "1,234,567" */
phrase phrase_number(uint64_t number);
/* "1 node", "1,234 nodes" */
phrase phrase_count(uint64_t number, const char *one, const char *many);
/* "12 ms", "3.4 s", "1:02:03" */
phrase phrase_duration(double seconds);

#endif

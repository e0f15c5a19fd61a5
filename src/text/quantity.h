/* Numbers as people type them. Each function reads the whole text, or returns false. */
#ifndef SADDLE_TEXT_QUANTITY_H
#define SADDLE_TEXT_QUANTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool saddle_parse_integer(const char *text, int least, int most, int *number);
/* Digits alone, below 2^64. */
bool saddle_parse_seed(const char *text, uint64_t *seed);
/* A finite decimal. */
bool saddle_parse_real(const char *text, double *number);
/* "50000", "50k", "2M", "1e6" */
bool saddle_parse_count(const char *text, uint64_t *count);
/* "100ms", "2s", "5m", "1.5h"; a bare number is seconds. */
bool saddle_parse_duration(const char *text, double *seconds);
/* "64K", "256M", "4G", with or without "B" or "iB"; the units are powers of 1024. */
bool saddle_parse_size(const char *text, size_t *bytes);

#endif

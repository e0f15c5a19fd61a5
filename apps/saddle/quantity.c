#include "quantity.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct unit {
    const char *name;
    double size;
} unit;

bool read_whole_number(const char *text, int least, int most, int *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return false;
    *number = (int)value;
    return true;
}

bool read_real(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

static bool read_amount(const char *text, const unit *units, double *amount) {
    const double most = 1e18;
    char *end = NULL;
    double number = strtod(text, &end);
    end += strspn(end, " ");
    for (; units->name; units++) {
        if (strcasecmp(end, units->name) == 0) {
            *amount = number * units->size;
            return *amount > 0 && *amount < most;
        }
    }
    return false;
}

bool read_large_count(const char *text, uint64_t *count) {
    static const unit units[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {NULL, 0}};
    double amount = 0;
    if (!read_amount(text, units, &amount) || amount < 1)
        return false;
    *count = (uint64_t)(amount + 0.5);
    return true;
}

bool read_duration(const char *text, double *seconds) {
    static const unit units[] = {{"", 1},     {"ms", 1e-3}, {"s", 1},     {"sec", 1}, {"m", 60},
                                 {"min", 60}, {"h", 3600},  {"d", 86400}, {NULL, 0}};
    return read_amount(text, units, seconds);
}

bool read_size(const char *text, size_t *bytes) {
    static const unit units[] = {
        {"K", 0x1p10},   {"KB", 0x1p10},  {"KiB", 0x1p10}, {"M", 0x1p20},   {"MB", 0x1p20},
        {"MiB", 0x1p20}, {"G", 0x1p30},   {"GB", 0x1p30},  {"GiB", 0x1p30}, {"T", 0x1p40},
        {"TB", 0x1p40},  {"TiB", 0x1p40}, {NULL, 0},
    };
    double amount = 0;
    if (!read_amount(text, units, &amount) || amount < 1)
        return false;
    *bytes = (size_t)amount;
    return true;
}

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

phrase phrase_number(uint64_t number) {
    if (number < 1000)
        return phrase_of("%" PRIu64, number);
    return phrase_of("%s,%03" PRIu64, phrase_number(number / 1000).text, number % 1000);
}

phrase phrase_count(uint64_t number, const char *one, const char *many) {
    return phrase_of("%s %s", phrase_number(number).text, number == 1 ? one : many);
}

phrase phrase_duration(double seconds) {
    if (seconds < 0.01)
        return phrase_of("%.1f ms", seconds * 1000);
    if (seconds < 1)
        return phrase_of("%.0f ms", seconds * 1000);
    if (seconds < 100)
        return phrase_of("%.1f s", seconds);
    long whole = (long)seconds;
    return phrase_of("%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

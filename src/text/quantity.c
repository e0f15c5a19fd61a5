#include "text/quantity.h"

#include "base/text.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef struct unit {
    const char *name;
    double size;
} unit;

bool saddle_parse_integer(const char *text, int least, int most, int *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < least || value > most)
        return false;
    *number = (int)value;
    return true;
}

bool saddle_parse_seed(const char *text, uint64_t *seed) {
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return *text && !text[saddle_digit_count(text)] && errno == 0;
}

bool saddle_parse_real(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number);
}

static bool parse_amount(const char *text, const unit *units, double *amount) {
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

bool saddle_parse_count(const char *text, uint64_t *count) {
    static const unit units[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {NULL, 0}};
    double amount = 0;
    if (!parse_amount(text, units, &amount) || amount < 1)
        return false;
    *count = (uint64_t)(amount + 0.5);
    return true;
}

bool saddle_parse_duration(const char *text, double *seconds) {
    static const unit units[] = {{"", 1},     {"ms", 1e-3}, {"s", 1},     {"sec", 1}, {"m", 60},
                                 {"min", 60}, {"h", 3600},  {"d", 86400}, {NULL, 0}};
    return parse_amount(text, units, seconds);
}

bool saddle_parse_size(const char *text, size_t *bytes) {
    static const unit units[] = {
        {"K", 0x1p10},   {"KB", 0x1p10},  {"KiB", 0x1p10}, {"M", 0x1p20},   {"MB", 0x1p20},
        {"MiB", 0x1p20}, {"G", 0x1p30},   {"GB", 0x1p30},  {"GiB", 0x1p30}, {"T", 0x1p40},
        {"TB", 0x1p40},  {"TiB", 0x1p40}, {NULL, 0},
    };
    double amount = 0;
    if (!parse_amount(text, units, &amount) || amount < 1)
        return false;
    *bytes = (size_t)amount;
    return true;
}

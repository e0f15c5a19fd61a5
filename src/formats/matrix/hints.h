/* What the user has said of a table, and naming those settings in a message. */
#ifndef SADDLE_FORMATS_MATRIX_HINTS_H
#define SADDLE_FORMATS_MATRIX_HINTS_H

#include "text/setting.h"
#include <saddle/open.h>

typedef struct table_hints {
    saddle_comma comma;
    unsigned layout; /* values of saddle_layout */
} table_hints;

#define COMMA(value) SETTING_TO("comma", value)
#define LAYOUT(value) SETTING_TO("layout", value)

#endif

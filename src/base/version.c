#include <saddle/base.h>

const char *saddle_version(void) {
    return SADDLE_VERSION_STRING;
}

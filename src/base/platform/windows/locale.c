#include "base/platform/locale.h"

#include <stdlib.h>
#include <string.h>

struct host_locale {
    int mode;
    char name[];
};

/* The old msvcrt.dll has no locales for single threads, so there the host's stays. */
static thread_locale make_plain(void) {
    const char *name = setlocale(LC_ALL, NULL);
    size_t size = strlen(name) + 1;
    thread_locale host = strcmp(name, "C") == 0 ? NULL : malloc(sizeof *host + size);
    if (!host)
        return NULL;
    memcpy(host->name, name, size);
    host->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (host->mode == -1) {
        free(host);
        return NULL;
    }
    setlocale(LC_ALL, "C");
    return host;
}

thread_locale saddle_thread_locale_set(thread_locale locale) {
    if (!locale)
        return make_plain();
    setlocale(LC_ALL, locale->name);
    _configthreadlocale(locale->mode);
    free(locale);
    return NULL;
}

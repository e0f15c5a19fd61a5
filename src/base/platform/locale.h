/* Keeping the host program's locale out of what is read and written: 0.5 must not become 0,5. */
#ifndef SADDLE_BASE_PLATFORM_LOCALE_H
#define SADDLE_BASE_PLATFORM_LOCALE_H

#include <locale.h>

#ifdef _WIN32

/* NULL is the "C" locale. Any other is one that was set aside, and may be set again once. */
typedef struct host_locale *thread_locale;
thread_locale saddle_thread_locale_set(thread_locale locale);

#define thread_locale_set saddle_thread_locale_set
#define thread_locale_new_plain() NULL
#define thread_locale_free(locale) ((void)(locale))

#else

#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef locale_t thread_locale;

static inline thread_locale thread_locale_get(void) {
    return uselocale((locale_t)0);
}

/* Returns the one that it had. */
static inline thread_locale thread_locale_set(thread_locale locale) {
    return uselocale(locale);
}

/* The "C" locale. If there is no memory for it, setting it does nothing. */
static inline thread_locale thread_locale_new_plain(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static inline void thread_locale_free(thread_locale locale) {
    if (locale)
        freelocale(locale);
}

#endif

typedef struct locale_scope {
    thread_locale inside, outside;
} locale_scope;

static inline locale_scope locale_scope_enter(void) {
    thread_locale inside = thread_locale_new_plain();
    return (locale_scope){inside, thread_locale_set(inside)};
}

static inline void locale_scope_leave(const locale_scope *scope) {
    thread_locale_set(scope->outside);
    thread_locale_free(scope->inside);
}

/* Puts this thread in the "C" locale until the end of the block. No Lua error may jump over it. */
#define IN_C_LOCALE                                                                                \
    __attribute__((cleanup(locale_scope_leave), unused)) const locale_scope c_locale =             \
        locale_scope_enter()

#endif

#include "exact/tracking/flint_cache.h"

#include "base/platform/thread_exit.h"
#include "exact/rational.h"

static void end_thread(void *unused) {
    (void)unused;
    flint_cleanup();
}

static thread_exit_hook exit_hook = {.run = end_thread, .lock = SADDLE_MUTEX_INITIALIZER};

/* A thread may outlive the library, and must not call into it then. */
__attribute__((destructor)) static void delete_exit_hook(void) {
    saddle_thread_exit_delete(&exit_hook);
}

void saddle_flint_cache_free_at_exit(void) {
    saddle_thread_exit_arm(&exit_hook, &exit_hook);
}

void saddle_flint_cache_empty(void) {
    _fmpz_cleanup();
}

/* The cache is a stack, and a number keeps its value there. */
static const ulong mark = UWORD(0xd1b54a32d192ed03);

const void *saddle_flint_cache_mark(void) {
    fmpz_t number;
    fmpz_init_set_ui(number, mark);
    const void *marker = COEFF_TO_PTR(*number);
    fmpz_clear(number);
    return marker;
}

bool saddle_flint_cache_has_mark(const void *marker) {
    fmpz_t number = {0};
    mpz_srcptr top = _fmpz_promote(number);
    bool untouched = top == marker && mpz_cmp_ui(top, mark) == 0;
    fmpz_clear(number);
    return untouched;
}

#include "exact/number_cache.h"

#include "exact/rational.h"
#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static bool has_key;

static void end_thread(void *unused) {
    (void)unused;
    flint_cleanup();
}

static void make_key(void) {
    has_key = pthread_key_create(&key, end_thread) == 0;
}

/* A thread may outlive the library, and must not call into it then. */
__attribute__((destructor)) static void delete_key(void) {
    if (has_key)
        pthread_key_delete(key);
}

void saddle_number_cache_adopt(void) {
    pthread_once(&once, make_key);
    if (has_key)
        pthread_setspecific(key, &key);
}

void saddle_number_cache_empty(void) {
    _fmpz_cleanup();
}

/* The cache is a stack, and a number keeps its value there. */
static const ulong mark = UWORD(0xd1b54a32d192ed03);

const void *saddle_number_cache_mark(void) {
    fmpz_t number;
    fmpz_init_set_ui(number, mark);
    const void *marker = COEFF_TO_PTR(*number);
    fmpz_clear(number);
    return marker;
}

bool saddle_number_cache_has_mark(const void *marker) {
    fmpz_t number = {0};
    mpz_srcptr top = _fmpz_promote(number);
    bool untouched = top == marker && mpz_cmp_ui(top, mark) == 0;
    fmpz_clear(number);
    return untouched;
}

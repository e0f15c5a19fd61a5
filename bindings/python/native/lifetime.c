#include "lifetime.h"

#include <pthread.h>
#include <time.h>

static atomic_int calls;
static atomic_bool is_over;
static _Thread_local int own_calls;
static _Thread_local bool has_ended_it;

static void forget_other_threads(void) {
    calls = own_calls;
}

void lifetime_begin(void) {
    pthread_atfork(NULL, NULL, forget_other_threads);
}

bool lifetime_is_over(void) {
    return is_over;
}

/* A daemon thread must not be in the libraries while the process takes them down. */
NATIVE(native_close) {
    enum { PAUSES = 500, PAUSE_NANOSECONDS = 10 * 1000 * 1000 };
    (void)arguments;
    is_over = has_ended_it = true;
    PyThreadState *thread = PyEval_SaveThread();
    for (int i = 0; i < PAUSES && calls > 0; i++)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    PyEval_RestoreThread(thread);
    return Py_NewRef(Py_None);
}

static void *end_of_stack(void) {
#ifdef __APPLE__
    return (char *)pthread_get_stackaddr_np(pthread_self()) -
           pthread_get_stacksize_np(pthread_self());
#else
    pthread_attr_t attributes;
    void *lowest = NULL;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &(size_t){0});
        pthread_attr_destroy(&attributes);
    }
    return lowest;
#endif
}

bool stack_has_room(size_t bytes) {
    static _Thread_local uintptr_t end;
    end = end ? end : (uintptr_t)end_of_stack() | 1;
    return (uintptr_t)__builtin_frame_address(0) - end >= bytes ||
           refuse("this thread has less than %zu KiB of stack left: calls are nested too deeply, "
                  "or threading.stack_size is too small",
                  bytes >> 10);
}

bool library_enter(PyThreadState **thread) {
    enum { DEEPEST_SEARCH = 2 << 20 };
    if (is_over && !has_ended_it) {
        PyErr_SetNone(PyExc_SystemExit);
        return false;
    }
    if (!stack_has_room(DEEPEST_SEARCH))
        return false;
    calls++;
    own_calls++;
    if (thread)
        *thread = PyEval_SaveThread();
    return true;
}

void library_leave(PyThreadState *thread) {
    calls--;
    own_calls--;
    if (thread)
        PyEval_RestoreThread(thread);
}

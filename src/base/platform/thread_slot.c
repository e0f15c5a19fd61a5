#include "base/platform/thread_slot.h"

#include "base/platform/thread_exit.h"

_Thread_local int saddle_thread_slot_plus_one;

static atomic_bool is_taken[THREAD_SLOTS];

static void give_back(void *slot_is_taken) {
    *(atomic_bool *)slot_is_taken = false;
    saddle_thread_slot_plus_one = 0;
}

static thread_exit_hook exit_hook = {.run = give_back, .lock = SADDLE_MUTEX_INITIALIZER};

/* A thread may outlive the library, and must not call into it then. */
__attribute__((destructor)) static void delete_exit_hook(void) {
    saddle_thread_exit_delete(&exit_hook);
}

int saddle_thread_slot_take(void) {
    for (int slot = 0; slot < THREAD_SLOTS; slot++) {
        if (!is_taken[slot] && !atomic_exchange(is_taken + slot, true)) {
            saddle_thread_slot_plus_one = slot + 1;
            saddle_thread_exit_arm(&exit_hook, is_taken + slot);
            return slot;
        }
    }
    return -1;
}

/* There is no watchdog, since a DLL cannot wait for its own thread as it is unloaded. */
#include "base/platform/watchdog.h"

bool saddle_lease_begin(lease *held) {
    (void)held;
    return false;
}

void saddle_lease_end(lease *held) {
    (void)held;
}

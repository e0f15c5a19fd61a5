#include "interrupts.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static struct sigaction pythons;
static atomic_uint count;
static int depth;

static void on_interrupt(int number) {
    count++;
    pythons.sa_handler(number);
}

void interrupts_watch(void) {
    if (depth++ > 0 || sigaction(SIGINT, NULL, &pythons) != 0 || pythons.sa_flags & SA_SIGINFO ||
        pythons.sa_handler == SIG_DFL || pythons.sa_handler == SIG_IGN)
        return;
    struct sigaction ours = pythons;
    ours.sa_handler = on_interrupt;
    sigaction(SIGINT, &ours, NULL);
}

/* A callback may have set another handler, which then stays. */
void interrupts_unwatch(void) {
    struct sigaction now;
    if (--depth == 0 && sigaction(SIGINT, NULL, &now) == 0 && now.sa_handler == on_interrupt)
        sigaction(SIGINT, &pythons, NULL);
}

unsigned interrupts_so_far(void) {
    return count;
}

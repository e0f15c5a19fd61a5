/* Ctrl-C, for a search that must not enter Python to ask about it: it may be in the midst of
 * FLINT's allocator, or on a thread of its own. */
#ifndef SADDLE_PYTHON_INTERRUPTS_H
#define SADDLE_PYTHON_INTERRUPTS_H

/* Between these two, a handler counts each SIGINT before it passes it on to Python's. They nest,
 * and are for the main thread alone. */
void interrupts_watch(void);
void interrupts_unwatch(void);
unsigned interrupts_so_far(void);

#endif

/* When a thread may go into the library: with room on its stack, and while the process lasts. */
#ifndef SADDLE_PYTHON_LIFETIME_H
#define SADDLE_PYTHON_LIFETIME_H

#include "native.h"

void lifetime_begin(void);
/* Whether Python is ending, so that the calls of every thread but the main one must stop. */
bool lifetime_is_over(void);

/* False with an exception unless this thread's stack has so many bytes left. */
bool stack_has_room(size_t bytes);

/* Given `thread`, it lets go of the interpreter's lock. False with an exception. */
bool library_enter(PyThreadState **thread);
void library_leave(PyThreadState *thread);

#endif

#include "base/platform/threads.h"

void saddle_run_in_parallel(int count, void (*job)(void *context, int index), void *context) {
    thread_task tasks[SADDLE_MAX_THREADS];
    int started = 1;
    for (; started < count; started++) {
        tasks[started] = (thread_task){.job = job, .context = context, .index = started};
        if (!saddle_thread_start(tasks + started))
            break;
    }
    job(context, 0);
    for (int index = started; index < count; index++)
        job(context, index);
    for (int index = 1; index < started; index++)
        saddle_thread_join(tasks + index);
}

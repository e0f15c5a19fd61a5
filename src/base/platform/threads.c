#include "base/platform/threads.h"

#include <pthread.h>
#include <unistd.h>

/* Some C libraries give a thread far less than a deep search needs. */
enum { STACK_SIZE = 8 << 20 };

typedef struct task {
    pthread_t thread;
    void (*job)(void *context, int index);
    void *context;
    int index;
} task;

int saddle_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > SADDLE_MAX_THREADS ? SADDLE_MAX_THREADS : (int)count;
}

static void *run_task(void *argument) {
    const task *assigned = argument;
    assigned->job(assigned->context, assigned->index);
    return NULL;
}

void saddle_run_in_parallel(int count, void (*job)(void *context, int index), void *context) {
    task tasks[SADDLE_MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int started = 1;
    for (; started < count; started++) {
        tasks[started] = (task){.job = job, .context = context, .index = started};
        if (pthread_create(&tasks[started].thread, &attributes, run_task, &tasks[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);

    job(context, 0);
    for (int index = started; index < count; index++)
        job(context, index);
    for (int index = 1; index < started; index++)
        pthread_join(tasks[index].thread, NULL);
}

#include "base/platform/threads.h"

#include <pthread.h>
#include <unistd.h>

int saddle_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > SADDLE_MAX_THREADS ? SADDLE_MAX_THREADS : (int)count;
}

static void *run_task(void *argument) {
    const thread_task *task = argument;
    task->job(task->context, task->index);
    return NULL;
}

bool saddle_thread_start(thread_task *task) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    bool has_started = pthread_create(&thread, &attributes, run_task, task) == 0;
    pthread_attr_destroy(&attributes);
    task->thread = has_started ? (uintptr_t)thread : 0;
    return has_started;
}

void saddle_thread_join(const thread_task *task) {
    pthread_join((pthread_t)task->thread, NULL);
}

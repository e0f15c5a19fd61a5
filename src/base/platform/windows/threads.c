#include "base/platform/threads.h"

#include <process.h>
#include <windows.h>

int saddle_processor_count(void) {
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count < 1 ? 1 : count > SADDLE_MAX_THREADS ? SADDLE_MAX_THREADS : (int)count;
}

static unsigned __stdcall run_task(void *argument) {
    const thread_task *task = argument;
    task->job(task->context, task->index);
    return 0;
}

bool saddle_thread_start(thread_task *task) {
    task->thread = _beginthreadex(NULL, THREAD_STACK_SIZE, run_task, task,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return task->thread != 0;
}

void saddle_thread_join(const thread_task *task) {
    HANDLE thread = (HANDLE)task->thread; // NOLINT(performance-no-int-to-ptr): it was one
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

#include "base/platform/clock.h"

#include <math.h>
#include <windows.h>

double saddle_clock_now(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

static double seconds_in(FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7;
}

double saddle_clock_thread_time(void) {
    FILETIME began;
    FILETIME ended;
    FILETIME kernel;
    FILETIME user;
    GetThreadTimes(GetCurrentThread(), &began, &ended, &kernel, &user);
    return seconds_in(kernel) + seconds_in(user);
}

void saddle_sleep(double seconds) {
    Sleep((DWORD)ceil(1000 * seconds));
}

bool saddle_clock_today(int *year, int *month, int *day) {
    SYSTEMTIME today;
    GetLocalTime(&today);
    *year = today.wYear;
    *month = today.wMonth;
    *day = today.wDay;
    return true;
}

/* All of this layer, in a saddle::lua without libmd, as on Windows. No build is ever made. */
#include "base/error.h"
#include "compile/build.h"

const bool saddle_can_build = false;

saddle_status saddle_build_new(const char *source, size_t length, saddle_build **build,
                               saddle_error *error) {
    (void)source, (void)length, (void)build;
    return SADDLE_REFUSE(error, "this build of saddle runs no compiler");
}

void saddle_build_start(saddle_build *build) {
    (void)build;
}

build_state saddle_build_poll(saddle_build *build) {
    (void)build;
    return BUILD_FAILED;
}

saddle_status saddle_build_finish(saddle_build *build, saddle_allowance *allowance,
                                  saddle_error *error) {
    (void)allowance;
    return saddle_build_new(NULL, 0, &build, error);
}

const void *saddle_build_symbol(const saddle_build *build, const char *name) {
    (void)build, (void)name;
    return NULL;
}

void saddle_build_free(saddle_build *build) {
    (void)build;
}

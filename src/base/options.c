#include "base/options.h"

#include "base/error.h"
#include <string.h>

saddle_status saddle_options_read(void *options, size_t size, const void *given,
                                  saddle_error *error) {
    memset(options, 0, size);
    if (!given)
        return SADDLE_OK;
    size_t given_size = *(const size_t *)given;
    if (given_size < sizeof given_size)
        return SADDLE_REFUSE(error, "the options' size field must be set to their sizeof");
    memcpy(options, given, given_size < size ? given_size : size);
    return SADDLE_OK;
}

saddle_status saddle_threads_check(int count, saddle_error *error) {
    if (count < 0 || count > SADDLE_MAX_THREADS)
        return SADDLE_REFUSE(error, "the number of threads must be from 1 to %d",
                             SADDLE_MAX_THREADS);
    return SADDLE_OK;
}

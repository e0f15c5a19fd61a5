/* What a GUI sends to saddle-chess. Each search is stopped as soon as it has begun. */
#include "uci.h"
#include "fuzz.h"
#include "protocol.h"

/* It is no fault of the parser's that these take seconds or gigabytes. */
static void keep_it_small(option_values *options) {
    options->values[OPTION_HASH] = 1;
    options->values[OPTION_THREADS] = options->values[OPTION_THREADS] > 1 ? 2 : 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = text_of(bytes, size);
    session state;
    session_begin(&state);
    bool going = true;
    for (char *line = text, *rest = NULL; going && *line; line = rest) {
        rest = split_off(line, '\n');
        split_at(line, "bench");
        keep_it_small(&state.engine.options);
        going = uci_take_line(&state, line);
        session_take(&state, COMMAND_STOP, (char[]){""});
        session_wait(&state);
    }
    session_end(&state);
    free(text);
    return 0;
}

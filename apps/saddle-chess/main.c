/* saddle-chess: a UCI engine on the library's core. */
#include "protocol.h"
#include "uci.h"
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    static atomic_bool never_stopped;
    if (count > 1 && is_word(arguments[1], "bench"))
        return run_bench(count > 2 ? arguments[2] : "", &never_stopped) ? 0 : 4;
    if (count > 1 && is_word(arguments[1], "--version")) {
        say("saddle-chess %s", saddle_version());
        return 0;
    }
    if (count > 1) {
        bool asked = is_word(arguments[1], "--help") || is_word(arguments[1], "-h");
        fprintf(asked ? stdout : stderr, "%s\n", uci_help);
        return asked ? 0 : 2;
    }
    session state;
    session_begin(&state);
    char *line = NULL;
    size_t size = 0;
    while (read_line(&line, &size) && uci_take_line(&state, line))
        continue;
    free(line);
    session_end(&state);
    return 0;
}

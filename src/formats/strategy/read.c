#include "formats/strategy/read.h"

#include "formats/strategy/readers.h"
#include <errno.h>

static void close_file(void *file) {
    fclose(file);
}

/* No strategy for this game is longer, however its sets are named. */
static size_t most_bytes(const posed_game *game) {
    enum { LEAST = 16 << 20, A_SEQUENCE = 4096 };
    size_t most = LEAST;
    for (int player = 0; player < posed_players(game); player++)
        most += (size_t)A_SEQUENCE * saddle_posed_sets(game, player).sequence_count;
    return most < INT32_MAX ? most : INT32_MAX;
}

static void read_text(saddle_scanner *in, given_strategy *given) {
    text_buffer text = {0};
    if (saddle_scan_rest_within(in, most_bytes(given->game), &text)) {
        bool is_json = text.items[strspn(text.items, " \t\n")] == '{';
        (is_json ? saddle_read_strategy_json : saddle_read_strategy_table)(in, text.items, given);
    }
    free(text.items);
}

saddle_status saddle_read_strategy(const char *path, given_strategy *given, saddle_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(errno));
    ON_UNWIND(close_file, file);
    saddle_scanner in;
    if (saddle_scanner_open(&in, file, path, NULL, error))
        read_text(&in, given);
    saddle_scanner_close(&in);
    fclose(file);
    return in.status == SADDLE_OK ? saddle_given_check(given, path, error) : in.status;
}

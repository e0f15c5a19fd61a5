/* Answers, and lists of students. Before a form feed comes a tree, a table or a set to mark them
 * on. */
#include "fuzz.h"

static void request(const char *command, const char *game, const char *option, const char *value,
                    size_t variety) {
    saddle_setting settings[] = {
        {option, value}, {"time", "1s"}, {"format", variety % 2 ? "csv" : "json"}};
    saddle_request asked = {sizeof asked, command, game, .settings = settings, .setting_count = 3};
    if (*game == '{') {
        asked.game = "set.json";
        asked.text = game;
    }
    saddle_report *report = NULL;
    saddle_error error = {""};
    saddle_status status = saddle_run(&asked, &report, &error);
    if (status != SADDLE_STOPPED)
        accepted(status, &error);
    saddle_report_free(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *game = text_of(bytes, size);
    const char *text = split_off(game, '\f');
    /* With no line end, it would be taken for the name of a file. */
    if (strchr(text, '\n') &&
        (*game == '{' || strncmp(game, "tree:", 5) == 0 || strncmp(game, "matrix:", 7) == 0))
        request("mark", game, "answer", text, size);
    else if (strchr(text, '\n'))
        request("exercise", "minimax", "students", text, size);
    free(game);
    return 0;
}

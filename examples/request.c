/* A whole front end: runs any command with options given as name=value, and prints the result as
 * text and as JSON. For example: request solve connect4 position=4455 time=2s */
#include <saddle/request.h>
#include <stdlib.h>
#include <string.h>

static void show_note(void *context, const char *note) {
    (void)context;
    fprintf(stderr, "%s\n", note);
}

int main(int count, char **words) {
    enum { MOST_SETTINGS = 16 };
    saddle_setting settings[MOST_SETTINGS];
    saddle_request request = {.size = sizeof request,
                              .command = count > 1 ? words[1] : "solve",
                              .game = count > 2 ? words[2] : "nim:3,4,5",
                              .settings = settings,
                              .more_formats = 1U << SADDLE_FORMAT_JSON,
                              .on_note = show_note};
    for (int i = 3; i < count && request.setting_count < MOST_SETTINGS; i++) {
        char *value = strchr(words[i], '=');
        if (value)
            *value++ = '\0';
        settings[request.setting_count++] = (saddle_setting){words[i], value};
    }

    saddle_report *report = NULL;
    saddle_error error;
    saddle_status status = saddle_run(&request, &report, &error);
    if (status != SADDLE_OK)
        fprintf(stderr, "%s\n", error.message);
    const char *text = report ? report->text : NULL;
    const char *json = saddle_report_in(report, SADDLE_FORMAT_JSON);
    printf("%s%s", text ? text : "", json && json != text ? json : "");
    saddle_report_free(report);
    return status == SADDLE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

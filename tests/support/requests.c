#include "support/requests.h"

char *json_text_of(const char *const *words) {
    saddle_setting settings[16] = {{"json", NULL}};
    saddle_request request = {sizeof request, words[0], words[1], .settings = settings,
                              .setting_count = 1};
    for (words += 2; *words; words += 2)
        settings[request.setting_count++] = (saddle_setting){words[0], words[1]};
    saddle_report *report = NULL;
    saddle_error error;
    require(saddle_run(&request, &report, &error) == SADDLE_OK, "%s %s: %s", request.command,
            request.game, error.message);
    char *text = strdup(report->text);
    saddle_report_free(report);
    return text;
}

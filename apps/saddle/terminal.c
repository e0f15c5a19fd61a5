#include "terminal.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A standard error that nobody reads is no reason to end. */
static void show_print(void *context, const char *text, size_t length) {
    (void)context;
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    fwrite(text, 1, length, stderr);
    sigaction(SIGPIPE, &before, NULL);
}

exit_status complain(exit_status status, const char *message) {
    /* A guess is easily missed at the end of a long list. */
    const char *guess = strstr(message, ". Did you mean ");
    char line[sizeof(saddle_error) + sizeof "saddle: \n\n"];
    snprintf(line, sizeof line, "saddle: %.*s\n%s%s", guess ? (int)(guess - message) : INT_MAX,
             message, guess ? guess + 2 : "", guess ? "\n" : "");
    show_print(NULL, line, strlen(line));
    return status;
}

static void spell(const char *command, const char *option, const char *value, char *text,
                  size_t size) {
    snprintf(text, size, "%s%s%s%s%s%s%s%s", command ? "'saddle " : "", command ? command : "",
             command && option ? " " : "", option && *option != '-' ? "--" : "",
             option ? option : "", value ? " " : "", value ? value : "", command ? "'" : "");
}

static void show_note(void *context, const char *note) {
    (void)context;
    complain(EXIT_DONE, note);
}

static void draw_progress(void *context, const saddle_progress *progress) {
    (void)context;
    /* A line that wraps cannot be drawn over. */
    struct winsize window = {0};
    int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    const char *line = progress->status ? progress->status : "";
    size_t length = saddle_printable_span(line, strnlen(line, (size_t)width - 1));
    fprintf(stderr, "\r%.*s\033[K", (int)length, line);
}

/* Off a terminal, only a job that may run for days has a line, at ever longer intervals. */
static void log_progress(void *context, const saddle_progress *progress) {
    const double longest_silence = 60;
    static double due = 2;
    (void)context;
    if (!progress->is_long || progress->seconds < due)
        return;
    fprintf(stderr, "%s\n", progress->status);
    due = progress->seconds +
          (progress->seconds < longest_silence ? progress->seconds : longest_silence);
}

saddle_request terminal_request(void) {
    return (saddle_request){.size = sizeof(saddle_request),
                            .out = stdout,
                            .spell = spell,
                            .should_stop = signals_should_stop,
                            .on_progress = isatty(STDERR_FILENO) ? draw_progress : log_progress,
                            .on_note = show_note,
                            .on_print = show_print,
                            .on_stage = signals_on_stage,
                            .on_draft = signals_on_draft};
}

exit_status terminal_run(const saddle_request *request) {
    static const exit_status failures[] = {[SADDLE_BAD_INPUT] = EXIT_BAD_INPUT,
                                           [SADDLE_SYSTEM_FAILURE] = EXIT_SYSTEM_FAILURE,
                                           [SADDLE_STOPPED] = EXIT_STOPPED};
    static const exit_status completions[] = {[SADDLE_FAULT_FOUND] = EXIT_FAULT_FOUND,
                                              [SADDLE_BAD_LINES] = EXIT_BAD_INPUT,
                                              [SADDLE_PARTIAL] = EXIT_STOPPED};
    saddle_report *report = NULL;
    saddle_error error;
    saddle_status status = saddle_run(request, &report, &error);
    saddle_completion completion = report ? report->completion : SADDLE_COMPLETE;
    saddle_report_free(report);
    if (status != SADDLE_OK)
        return complain(failures[status], error.message);
    if (completion == SADDLE_UNREAD)
        end_unread();
    return completions[completion];
}

exit_status terminal_finish(exit_status status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    if (errno == EPIPE)
        end_unread();
    perror("saddle: cannot write the result");
    return EXIT_SYSTEM_FAILURE;
}

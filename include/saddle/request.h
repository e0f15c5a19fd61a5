/* The one way in for front ends: a request goes in, and a report comes out. It does all that the
 * command line does, by the same names. Not part of saddle::core. */
#ifndef SADDLE_REQUEST_H
#define SADDLE_REQUEST_H

#include <saddle/format.h>
#include <saddle/open.h>
#include <saddle/store.h>

/* An option and its value, as text: {"time", "2s"}. A switch takes NULL, "true" or "false". */
typedef struct saddle_setting {
    const char *option, *value;
} saddle_setting;

typedef struct saddle_progress {
    double seconds;
    const char *status; /* that time and a few words; NULL when the last ones no longer hold */
    bool is_long;       /* the job may run for days, so a line now and then is worth a log */
} saddle_progress;

/* A person's turn in `play`. */
typedef struct saddle_prompt {
    const char *text;            /* "X> " */
    const saddle_moves *moves;   /* the legal ones */
    const char *const *commands; /* what else may be typed; it ends with NULL */
    const char *transcript;      /* all that has been said, unless it went to `out` */
} saddle_prompt;

/* Writes how the front end's user would give a command, an option, an option with a value, or a
 * command with either. What is not meant is NULL. */
typedef void saddle_speller(const char *command, const char *option, const char *value, char *text,
                            size_t size);

/* Only `command` is needed, and for most commands `game`. */
typedef struct saddle_request {
    size_t size;
    const char *command; /* "solve", "learn weights" */
    const char *game;    /* as for saddle_open */
    /* A game that is open already, and keeps its own seed and script_output. `game` is then only
     * its name. `check` needs it to itself. */
    const saddle_input *input;
    const saddle_setting *settings;
    size_t setting_count;

    /* A stream with a file descriptor, to which the result goes as it is made. By default it goes
     * in the report. The option "out" overrides both. Ignore SIGPIPE if it may be a pipe. */
    FILE *out;
    /* More formats in which to put the same result in the report, each as 1 << format. One that the
     * command, the game or a limit does not allow is passed over. */
    uint64_t more_formats;
    /* Shares `solve` or `learn network` with other processes. A worker's report has no text. */
    const saddle_link *link;
    /* For the names in messages and reports. By default they read comma=pair. */
    saddle_speller *spell;

    /* With several threads, the first four callbacks may come from any of them. */
    void *context;
    /* Is asked often, so it should only read a flag. Once true, it must stay so. */
    bool (*should_stop)(void *context);
    /* Five times a second at most, after the first half second. */
    void (*on_progress)(void *context, const saddle_progress *progress);
    /* A line for the user that is no part of the result: a warning, or a bad line of a batch. */
    void (*on_note)(void *context, const char *note);
    /* What a script prints. */
    void (*on_print)(void *context, const char *text, size_t length);
    /* Returns what the person typed, which must last until the next call, or NULL to leave. By
     * default, `play` reads standard input. */
    const char *(*on_prompt)(void *context, const saddle_prompt *prompt);

    /* These two are for a program that ends its own process on a signal. If this is given, saddle
     * never stops a stage that has no partial result: the program must, on a stop or after
     * `seconds` unless that is 0. That is quicker, and also ends a wait on a pipe or in a plug-in.
     */
    void (*on_stage)(void *context, bool has_partial_result, double seconds);
    /* A file is written as a draft beside its place, which such a program should remove. Where it
     * can be, a draft is unnamed until it is whole. `path` lasts until this is told that the draft
     * is gone. Signals wait for the call. */
    void (*on_draft)(void *context, const char *path, bool exists);

    /* What a file would hold, in place of one. `game` is then its name, and may tell its format. */
    const char *text;
    /* One of the game in `input`, in place of the option "position". */
    const saddle_position *position;
} saddle_request;

typedef enum saddle_completion {
    SADDLE_COMPLETE = 0,
    SADDLE_FAULT_FOUND = 1, /* by `check` */
    SADDLE_BAD_LINES = 2,   /* in a batch, whose other lines are answered */
    SADDLE_PARTIAL = 3,     /* it was stopped, and the result says how far it got */
    SADDLE_UNREAD = 4,      /* it was stopped, since the reader of a pipe went away */
} saddle_completion;

typedef struct saddle_report {
    saddle_completion completion;
    saddle_format format;
    const char *text; /* the result in that format; NULL if it only went elsewhere */
} saddle_report;

/* A stop gives SADDLE_PARTIAL, or SADDLE_STOPPED where there is no partial result. Free the report
 * whatever the status: it is NULL after a failure, unless answers came before it, as when a store
 * cannot be saved. A message that guesses at a mistyped name ends with ". Did you mean ...?". */
SADDLE_API saddle_status saddle_run(const saddle_request *request, saddle_report **report,
                                    saddle_error *error);
/* The result in one of `more_formats`; NULL if there is none, or no report. */
SADDLE_API const char *saddle_report_in(const saddle_report *report, saddle_format format);
SADDLE_API void saddle_report_free(saddle_report *report);

/* The commands and their options, from which a front end makes its functions and its help. */

typedef struct saddle_command {
    const char *name, *summary;
    bool needs_game; /* else `game` is the kind of an exercise, or may name a game to describe */
} saddle_command;

typedef enum saddle_option_type {
    SADDLE_OPTION_SWITCH = 0,
    SADDLE_OPTION_TEXT = 1,
    SADDLE_OPTION_FILE = 2,
    SADDLE_OPTION_CHOICE = 3,  /* one word */
    SADDLE_OPTION_CHOICES = 4, /* any of the words, with commas between */
    SADDLE_OPTION_INTEGER = 5,
    SADDLE_OPTION_REAL = 6,
    SADDLE_OPTION_DURATION = 7, /* "100ms", or a number of seconds */
    SADDLE_OPTION_SIZE = 8,     /* "256M" */
} saddle_option_type;

typedef struct saddle_option {
    const char *name;
    const char *argument; /* a word to stand for its value; NULL for a switch */
    const char *help;
    const char *by_default; /* in words; NULL if there is nothing to say */
    const char *group;      /* a heading, which it shares with its neighbours */
    saddle_option_type type;
} saddle_option;

SADDLE_API const saddle_command *saddle_command_at(size_t index);
/* Both take only pointers that these functions gave. A NULL command stands for all of them. */
SADDLE_API const saddle_option *saddle_option_at(const saddle_command *command, size_t index);
SADDLE_API const char *saddle_choice_at(const saddle_command *command, const saddle_option *option,
                                        size_t index);

#endif

/* What a command is, and the settings that it is given. */
#ifndef SADDLE_REQUEST_COMMAND_H
#define SADDLE_REQUEST_COMMAND_H

#include <saddle/saddle.h>

typedef enum option_id {
#define X(id, ...) OPTION_##id,
#include "request/option_list.h"
#undef X
    OPTION_COUNT
} option_id;

__extension__ typedef unsigned __int128 option_set;
_Static_assert(OPTION_COUNT <= 128, "an option_set has a bit for each");
#define OPTION(name) ((option_set)1 << OPTION_##name)
#define FORMAT(name) (1U << SADDLE_FORMAT_##name)

#define LIMIT_OPTIONS (OPTION(TIME) | OPTION(MEMORY) | OPTION(THREADS) | OPTION(SEED))
#define OPENING_OPTIONS (LIMIT_OPTIONS | OPTION(AS) | OPTION(COMPILE))
#define BOARD_OPTIONS (OPENING_OPTIONS | OPTION(POSITION) | OPTION(MOVES))
#define ANY_GAME_OPTIONS (BOARD_OPTIONS | OPTION(COMMA) | OPTION(LAYOUT) | OPTION(ROOT))
#define LATEX_OPTIONS (OPTION(FRAGMENT) | OPTION(MATH))
#define RESULT_OPTIONS (OPTION(JSON) | OPTION(FORMAT) | OPTION(OUT))

/* A field is zero unless its option was given. The strings are the request's. */
typedef struct settings { // NOLINT(clang-analyzer-optin.performance.Padding): there is only one
    option_set given;
#define X(id, type, field, ...) type field;
#include "request/option_list.h"
#undef X
} settings;

#define GIVEN(asked, name) (((asked)->given & OPTION(name)) != 0)

typedef struct run run;

typedef struct command {
    saddle_command about;
    option_set options;
    unsigned formats;
    /* Where these hold, the game is refused before the command sees it. */
    bool needs_rules, takes_bare_properties;
    bool times_each_move;
    bool saves_to_out; /* "out" is its own to open, and the report goes where it would without */
    /* Whether this GAME is none to open, such as a set of exercises; may be NULL. */
    bool (*reads_game_itself)(const run *job);
    saddle_status (*carry_out)(run *job);
    saddle_status (*serve)(run *job); /* in its place, at the far end of a link; may be NULL */
} command;

#endif

/* The options that a GUI can set. */
#ifndef SADDLE_CHESS_OPTIONS_H
#define SADDLE_CHESS_OPTIONS_H

typedef enum option_id {
    OPTION_HASH,
    OPTION_THREADS,
    OPTION_MULTI_PV,
    OPTION_MOVE_OVERHEAD,
    OPTION_SKILL_LEVEL,
    OPTION_PONDER,
    OPTION_CHESS_960,
    OPTION_CLEAR_HASH,
    OPTION_COUNT,
} option_id;

enum { FULL_SKILL = 20 };

typedef struct option_values {
    int values[OPTION_COUNT];
} option_values;

option_values options_default(void);
void options_announce(void);
/* Takes what follows `setoption`. Returns which was set, or OPTION_COUNT after saying why none. */
option_id options_change(option_values *options, char *text);

#endif

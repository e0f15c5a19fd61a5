/* The options that a GUI can set. */
#ifndef SADDLE_CHESS_SETTINGS_H
#define SADDLE_CHESS_SETTINGS_H

typedef enum setting {
    SETTING_HASH,
    SETTING_THREADS,
    SETTING_MULTI_PV,
    SETTING_MOVE_OVERHEAD,
    SETTING_SKILL_LEVEL,
    SETTING_PONDER,
    SETTING_CHESS_960,
    SETTING_CLEAR_HASH,
    SETTING_COUNT,
} setting;

enum { FULL_SKILL = 20 };

typedef struct settings {
    int values[SETTING_COUNT];
} settings;

settings settings_default(void);
void settings_announce(void);
/* Takes what follows `setoption`. Returns which was set, or SETTING_COUNT after saying why none. */
setting settings_change(settings *chosen, char *text);

#endif

/* What each option is called and what it means, which is the same in every command. */
#ifndef SADDLE_APP_OPTION_TABLE_H
#define SADDLE_APP_OPTION_TABLE_H

#include "choices.h"
#include "cli.h"

typedef struct option_entry {
    const char *name;
    const char *argument; /* NULL for a switch */
    const char *help;
    const choice *choices; /* where the argument is one of a few words */
    const char *heading;   /* of a group that begins here */
} option_entry;

extern const option_entry option_table[OPTION_END];

static inline bool option_is_in(option_set set, int id) {
    return (set >> id & 1) != 0;
}

static inline bool command_takes(const command *chosen, int id) {
    option_set for_a_result = chosen->converses ? 0 : OPTION(JSON) | OPTION(FORMAT) | OPTION(OUT);
    return option_is_in(chosen->options | for_a_result | OPTION(HELP), id);
}

/* Which of an option's choices the command takes, as a bit for each. */
static inline unsigned command_choices(const command *chosen, int id) {
    return id == OPTION_FORMAT ? chosen->formats : ANY_CHOICE;
}

#endif

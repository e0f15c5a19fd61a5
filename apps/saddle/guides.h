/* What a newcomer to the command line needs to know of each command. */
#ifndef SADDLE_APP_GUIDES_H
#define SADDLE_APP_GUIDES_H

typedef struct command_guide {
    const char *command, *about, *examples;
} command_guide;

command_guide guide_to(const char *command);

#endif

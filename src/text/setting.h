/* Naming an option or a command in a message or a report. The library knows only the names, and
 * each front end spells them its own way: --comma pair, or comma="pair". */
#ifndef SADDLE_TEXT_SETTING_H
#define SADDLE_TEXT_SETTING_H

#include "text/phrase.h"
#include <saddle/request.h>

/* Any of the three may be NULL. Outside saddle_run it reads comma=pair, or 'convert' with
 * format=nfg. */
phrase saddle_spell(const char *command, const char *option, const char *value);

/* Each stands for a %s. */
#define SETTING(option) saddle_spell(NULL, option, NULL).text
#define SETTING_TO(option, value) saddle_spell(NULL, option, value).text
#define COMMAND(command) saddle_spell(command, NULL, NULL).text
#define COMMAND_WITH(command, option, value) saddle_spell(command, option, value).text

/* Sets this thread's speller, and returns the one before. It is not passed down, since nearly
 * every reader and report would have to carry it. */
saddle_speller *saddle_use_speller(saddle_speller *speller);

#endif

/* The commands of UCI. */
#ifndef SADDLE_CHESS_UCI_H
#define SADDLE_CHESS_UCI_H

#include "session.h"

extern const char uci_help[];

/* Obeys a line from the GUI. Returns false to quit. */
bool uci_take_line(session *state, char *line);

#endif

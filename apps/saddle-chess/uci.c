#include "uci.h"

#include "protocol.h"

const char uci_help[] =
    "saddle-chess is a chess engine for a GUI that speaks UCI; start it with no arguments.\n"
    "Beside the UCI commands it takes d, which draws the board, and bench [DEPTH], which\n"
    "prints a count of nodes that any change to the search alters. For example:\n"
    "\n"
    "  saddle-chess bench\n"
    "  printf 'position startpos moves e2e4\\ngo movetime 1000\\n' | saddle-chess\n"
    "\n"
    "To play in the terminal, use 'saddle play chess'.";

static void introduce(void) {
    say("id name saddle %s", saddle_version());
    say("id author the saddle authors");
    options_announce();
    say("uciok");
}

/* Returns whether the word is a command. */
static bool obey(session *state, const char *word, char *rest) {
    static const char *const names[COMMAND_COUNT] = {[COMMAND_IS_READY] = "isready",
                                                     [COMMAND_SET_OPTION] = "setoption",
                                                     [COMMAND_NEW_GAME] = "ucinewgame",
                                                     [COMMAND_POSITION] = "position",
                                                     [COMMAND_GO] = "go",
                                                     [COMMAND_STOP] = "stop",
                                                     [COMMAND_QUIT] = "quit",
                                                     [COMMAND_PONDER_HIT] = "ponderhit",
                                                     [COMMAND_DRAW] = "d",
                                                     [COMMAND_BENCH] = "bench"};
    for (int kind = 0; kind < COMMAND_COUNT; kind++) {
        if (is_word(word, names[kind])) {
            session_take(state, (command_kind)kind, rest);
            return true;
        }
    }
    if (is_word(word, "uci"))
        introduce();
    else if (is_word(word, "help"))
        say("%s", uci_help);
    else
        return is_word(word, "debug") || is_word(word, "register");
    return true;
}

/* UCI asks that unknown words before a command be passed over. */
bool uci_take_line(session *state, char *line) {
    const char *first = take_word(&line);
    const char *word = first;
    while (*word && !obey(state, word, line))
        word = take_word(&line);
    if (*first && !*word)
        say("info string unknown command '%s'; try help", first);
    return !is_word(word, "quit");
}

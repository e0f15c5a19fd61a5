#include "uci.h"

#include "talk.h"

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
    settings_announce();
    say("uciok");
}

/* Returns whether the word is a command. */
static bool obey(engine *state, const char *word, char *rest) {
    if (is_word(word, "uci"))
        introduce();
    else if (is_word(word, "isready"))
        engine_get_ready(state);
    else if (is_word(word, "setoption"))
        engine_set_option(state, rest);
    else if (is_word(word, "ucinewgame"))
        engine_new_game(state);
    else if (is_word(word, "position"))
        engine_set_position(state, rest);
    else if (is_word(word, "go"))
        engine_go(state, rest);
    else if (is_word(word, "stop") || is_word(word, "quit"))
        search_stop(state->running);
    else if (is_word(word, "ponderhit"))
        search_ponder_hit(state->running);
    else if (is_word(word, "d"))
        engine_draw(state);
    else if (is_word(word, "bench"))
        run_bench(take_word(&rest));
    else if (is_word(word, "help"))
        say("%s", uci_help);
    else
        return is_word(word, "debug") || is_word(word, "register");
    return true;
}

/* UCI asks that unknown words before a command be passed over. */
bool uci_take_line(engine *state, char *line) {
    const char *first = take_word(&line);
    const char *word = first;
    while (*word && !obey(state, word, line))
        word = take_word(&line);
    if (*first && !*word)
        say("info string unknown command '%s'; try help", first);
    return !is_word(word, "quit");
}

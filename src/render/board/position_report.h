/* What all reports on a board game say alike about a position. Like them, it needs the C locale. */
#ifndef SADDLE_RENDER_POSITION_REPORT_H
#define SADDLE_RENDER_POSITION_REPORT_H

#include "text/json.h"
#include "text/phrase.h"
#include <saddle/game.h>

typedef struct position_report {
    const saddle_game *game;
    const saddle_position *position;
    int viewer_plus_one; /* whose view is drawn; 0 for the whole state */
} position_report;

/* The drawing, under the game's name and note if `titled`, and then the result if the game is over.
 * It prints nothing if the rules fail in drawing. */
saddle_status saddle_position_report_text(FILE *out, position_report at, bool titled,
                                          saddle_error *error);
/* The game's name and note, and whose turn it is. */
void saddle_position_report_json(json_writer *json, position_report at);
/* Adds a member only for rules in Lua. The game may be NULL. */
void saddle_compiled_json(json_writer *json, const saddle_game *game);

/* What must be said beside any answer about the game, if there is anything. */
void saddle_print_game_note(FILE *out, const saddle_game *game);
/* A list of moves after its title, wrapped, and cut short if it is very long. */
void saddle_print_moves(FILE *out, const char *title, const char *const *moves, size_t count);

/* The name of the player to move, or "Chance". */
const char *saddle_mover_name(position_report at);
/* "0.2 s (1,234 nodes)" */
phrase saddle_phrase_effort(double seconds, uint64_t nodes);
/* A search's progress line: its speed, and then `status`. */
phrase saddle_phrase_search_progress(double seconds, uint64_t nodes, phrase status);

static inline phrase phrase_plies(int count) {
    return saddle_phrase_count((uint64_t)count, "ply", "plies");
}

#endif

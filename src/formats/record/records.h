/* Finding where a game's record ends, in a file that has many. */
#ifndef SADDLE_FORMATS_RECORD_RECORDS_H
#define SADDLE_FORMATS_RECORD_RECORDS_H

#include "formats/record/lines.h"
#include "game/game.h"

typedef enum record_kind {
    RECORD_NONE,    /* the current line stands by itself, and is left where it is */
    RECORD_COMMENT, /* only comments stood there */
    RECORD_GAME,    /* PGN with tags, GGF, or numbered moves over several lines */
    RECORD_TOO_LONG,
    RECORD_FAILED, /* memory ran out */
} record_kind;

/* If a record begins on the current line, moves it from the lines to `text`. */
record_kind saddle_record_take(const saddle_game *game, line_reader *lines, bool interactive,
                               joined_lines *text);

#endif

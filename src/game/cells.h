/* A game's cells. One that gives none is read as the bytes of its state. */
#ifndef SADDLE_GAME_CELLS_H
#define SADDLE_GAME_CELLS_H

#include "game/game.h"

enum { MOST_CELLS = 4096, CELL_CONTENTS = 256, CELL_NAME_SIZE = 96 };

static inline int game_cell_count(const saddle_game *game) {
    return game->cells.count ? game->cells.count : int_min((int)game->shape.state_size, MOST_CELLS);
}

/* `room` is for MOST_CELLS. */
static inline const unsigned char *game_read_cells(const saddle_game *game, const void *state,
                                                   unsigned char *room) {
    return game->cells.read ? game->cells.read(game, state, room) : state;
}

/* Counting the odd ones, whether or not they exist. */
static inline int game_symmetry_count(const saddle_game *game) {
    return int_max(1, 2 * game->cells.symmetries.reflections);
}

static inline bool game_has_symmetry(const saddle_game *game, int symmetry) {
    return symmetry % 2 == 0 || game->cells.symmetries.exchanges;
}

typedef struct cell_name {
    char text[CELL_NAME_SIZE];
} cell_name;

static inline cell_name game_name_cell(const saddle_game *game, int cell) {
    cell_name name = {""};
    saddle_text text = {.buffer = name.text, .size = sizeof name.text};
    if (game->cells.name)
        game->cells.name(game, cell, &text);
    else
        saddle_text_add(&text, "byte %d", cell);
    return name;
}

/* Returns whether it is a plain byte, which is named by its number. */
static inline bool game_name_content(const saddle_game *game, int cell, int content,
                                     cell_name *name) {
    saddle_text text = {.buffer = name->text, .size = sizeof name->text};
    if (game->cells.name_content)
        game->cells.name_content(game, cell, content, &text);
    bool is_plain = text.length == 0;
    if (is_plain)
        saddle_text_add(&text, "%d", content);
    return is_plain;
}

/* Whether a content's name is one of the usual ones for an empty cell. */
static inline bool content_is_empty(const char *content) {
    static const char *const empties[] = {"nil",   "false", "0",     ".",        "\".\"",
                                          "\" \"", "\"\"",  "\"-\"", "\"empty\""};
    for (size_t i = 0; i < SADDLE_LENGTH(empties); i++)
        if (strcmp(content, empties[i]) == 0)
            return true;
    return false;
}

#endif

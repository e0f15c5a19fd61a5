#include "games/file_types.h"

#include "game/notation/reading.h"
#include <strings.h>

static const game_file_type types[] = {
    {".pgn", "chess", true, true},     {".fen", "chess", false, true},
    {".epd", "chess", false, false},   {".ggf", "othello", true, true},
    {".obf", "othello", false, false},
};

const game_file_type *saddle_file_type_of(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < SADDLE_LENGTH(types); i++)
        if (strcasecmp(extension, types[i].extension) == 0)
            return types + i;
    return NULL;
}

const char *saddle_game_of_board(const char *text) {
    for (size_t i = 0; i < SADDLE_LENGTH(types); i++) {
        saddle_game *game = NULL;
        saddle_position *position = NULL;
        position_text source = {.text = text, .whole = true};
        bool is_board = saddle_game_new_builtin(types[i].game, &game, NULL) == SADDLE_OK &&
                        saddle_position_read(game, &source, &position, NULL) == SADDLE_OK &&
                        source.is_board;
        saddle_position_free(position);
        saddle_game_free(game);
        if (is_board)
            return types[i].game;
    }
    return NULL;
}

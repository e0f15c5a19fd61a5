#include "game/notation/name_list.h"

#include <string.h>

typedef struct name_block {
    struct name_block *previous;
    size_t used;
    char text[4000];
} name_block;

bool saddle_name_list_add_text(name_list *names, const char *text) {
    if (!names->blocks ||
        names->blocks->used + SADDLE_MOVE_NAME_SIZE > sizeof names->blocks->text) {
        name_block *block = malloc(sizeof *block);
        if (!block)
            return false;
        block->previous = names->blocks;
        block->used = 0;
        names->blocks = block;
    }
    char *name = names->blocks->text + names->blocks->used;
    size_t size = strlen(text) + 1;
    names->blocks->used += size;
    return array_push(names->list, memcpy(name, text, size));
}

bool saddle_name_list_add(name_list *names, const saddle_game *game, const void *state,
                          saddle_move move) {
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_name_move(game, state, move, name);
    return saddle_name_list_add_text(names, name);
}

bool saddle_name_list_add_line(name_list *names, const saddle_game *game, const void *state,
                               const saddle_move *line, size_t length) {
    size_t stride = saddle_state_stride(game);
    char *states = malloc(2 * stride);
    bool added = states != NULL;
    for (size_t ply = 0; ply < length && added; ply++) {
        added = saddle_name_list_add(names, game, state, line[ply]);
        if (ply + 1 < length)
            game->rules->play(game, state, line[ply], states + ply % 2 * stride);
        state = states + ply % 2 * stride;
    }
    free(states);
    return added;
}

void saddle_name_list_clear(name_list *names) {
    while (names->blocks) {
        name_block *previous = names->blocks->previous;
        free(names->blocks);
        names->blocks = previous;
    }
    free((void *)names->list.items);
    *names = (name_list){0};
}

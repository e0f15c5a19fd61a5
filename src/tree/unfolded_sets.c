#include "tree/unfolded_sets.h"

#include "game/information/set_names.h"
#include "text/setting.h"

static bool put_in_order(const saddle_game *game, const saddle_tree *tree, node_id first,
                         const void *state, saddle_move *moves, size_t count) {
    size_t placed = 0;
    FOR_CHILDREN (tree, first, child) {
        size_t at = placed;
        for (char name[SADDLE_MOVE_NAME_SIZE]; at < count; at++) {
            saddle_name_move(game, state, moves[at], name);
            if (strcmp(name, tree_text(tree, child, COLUMN_MOVE)) == 0)
                break;
        }
        if (at == count)
            return false;
        saddle_move move = moves[at];
        moves[at] = moves[placed];
        moves[placed++] = move;
    }
    return placed == count;
}

bool saddle_unfolded_join(unfolded_sets *sets, saddle_tree *tree, const void *state, int player,
                          uint32_t memory, saddle_move *moves, size_t count) {
    const saddle_game *game = sets->watching.game;
    while (sets->by_memory.count <= memory)
        if (!array_push(sets->by_memory, 0))
            return false;
    uint32_t known = sets->by_memory.items[memory];
    if (tree->status != SADDLE_OK)
        return true;
    if (known && !put_in_order(game, tree, tree->sets.items[known].first, state, moves, count))
        saddle_game_break(
            game, "unseen-moves",
            saddle_phrase("the moves of %s depend on what they cannot see; %s shows where",
                          saddle_game_player_name(game, player), COMMAND("check"))
                .text);
    sets->by_memory.items[memory] = saddle_tree_join_set(tree, tree->open, known, 0, 0);
    return known || array_push(sets->memories[player], memory);
}

bool saddle_unfolded_name(unfolded_sets *sets, saddle_tree *tree) {
    bool has_room = true;
    for (int player = 0; player < SADDLE_MAX_PLAYERS && tree->status == SADDLE_OK; player++) {
        set_names names = {&sets->watching.trie, sets->memories[player].items,
                           sets->memories[player].count, saddle_observer_words,
                           .context = &sets->watching};
        for (size_t i = 0; i < names.count && has_room && tree->status == SADDLE_OK; i++) {
            const char *name = saddle_set_name(&names, i);
            has_room = name != NULL;
            label_id label = name ? saddle_tree_add_text(tree, name) : 0;
            tree->sets.items[sets->by_memory.items[names.memories[i]]].name = label;
        }
        saddle_set_names_release(&names);
    }
    return has_room;
}

void saddle_unfolded_release(unfolded_sets *sets) {
    saddle_observer_release(&sets->watching);
    free(sets->by_memory.items);
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        free(sets->memories[player].items);
}

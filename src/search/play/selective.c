/* The search once more, as selective whatever the rules say. It calls them through their pointers,
 * which costs little beside a network. */
#define PLAY_ALWAYS_SELECTIVE
#include "search/play/selective.h"

#include "search/play/alpha_beta.h"

SADDLE_INLINE const saddle_rules *saddle_unit_rules(const saddle_game *game) {
    return game->rules;
}

bool saddle_play_search_selectively(play_stack *stack) {
    return play_search(stack);
}

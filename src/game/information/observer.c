#include "game/information/observer.h"

bool saddle_observer_look(observer *watching, const void *state, recollection *minds) {
    const saddle_game *game = watching->game;
    if (game_is_mid_turn(game, state, game->rules->turn(game, state)))
        return true;
    if (!watching->room && !(watching->room = calloc(1, sizeof *watching->room)))
        return false;
    for (int player = 0; player < rules_players(game->rules); player++) {
        sight seen = saddle_sight_of_view(game, state, player, watching->room);
        uint32_t view = seen.bytes ? string_set_add(&watching->views, seen.bytes, seen.length)
                                   : STRING_SET_NONE;
        if (view == STRING_SET_NONE ||
            (watching->draws && !saddle_text_store_at(&watching->drawings, view) &&
             !saddle_text_store_draw(&watching->drawings, view, game, state, player)) ||
            (recall_notices(minds + player, view) &&
             !recall_add(&watching->trie, minds + player, view)))
            return false;
    }
    return true;
}

/* By name, since a script's number for a move may depend on the rest of the state. */
bool saddle_observer_move(observer *watching, const void *state, saddle_move move,
                          recollection *mind) {
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_name_move(watching->game, state, move, name);
    uint32_t number = string_set_add(&watching->move_names, name, strlen(name) + 1);
    return number != STRING_SET_NONE && recall_add(&watching->trie, mind, EVENT_MOVE | number);
}

const char *saddle_observer_words(void *watching, uint32_t event) {
    const observer *own = watching;
    return event & EVENT_MOVE ? string_set_at(&own->move_names, event & ~EVENT_MOVE, &(size_t){0})
                              : saddle_text_store_at(&own->drawings, event);
}

size_t saddle_observer_bytes(const observer *watching) {
    return recall_bytes(&watching->trie) + string_set_bytes(&watching->views) +
           watching->drawings.bytes.count + (watching->room ? watching->room->long_keys.bytes : 0);
}

void saddle_observer_release(observer *watching) {
    recall_release(&watching->trie);
    string_set_release(&watching->views);
    string_set_release(&watching->move_names);
    saddle_text_store_release(&watching->drawings);
    saddle_sight_room_free(watching->room);
    watching->room = NULL;
}

#include "game/information/view.h"

#include "game/identity.h"
#include "text/setting.h"
#include <stdlib.h>

saddle_status saddle_require_open_game(const saddle_game *game, const char *work,
                                       saddle_error *error) {
    if (game_has_perfect_information(game))
        return SADDLE_OK;
    return SADDLE_REFUSE(error,
                         "%s is for games in which all see everything and take turns, but %s has "
                         "%s; %s gives its equilibrium, and %s a strategy to play",
                         work, game->name,
                         game->rules->view ? "hidden information" : "simultaneous moves",
                         COMMAND("solve"), COMMAND("best"));
}

sight saddle_sight_of_state(const saddle_game *game, const void *state, sight_room *room) {
    if (!game->rules->key)
        return (sight){state, game->used_size ? game->used_size(state) : game->shape.state_size};
    bool has_key = saddle_steady_key(game, state, &room->long_keys, room->words + 1);
    return (sight){has_key ? room->words + 1 : NULL,
                   (size_t)key_words(game->shape.key_bits) * sizeof(uint64_t)};
}

sight saddle_sight_of_view(const saddle_game *game, const void *state, int player,
                           sight_room *room) {
    char *view = (char *)(room->words + 1);
    view[-1] = (char)player;
    sight seen = game->rules->view ? (sight){view, game->rules->view(game, state, player, view)}
                                   : saddle_sight_of_state(game, state, room);
    if (game->rules->view && seen.length > SADDLE_MAX_VIEW_SIZE) {
        saddle_game_break(game, "bad-view", "a view is longer than SADDLE_MAX_VIEW_SIZE");
        seen.length = 0;
    }
    if (seen.bytes && seen.bytes != view)
        memcpy(view, seen.bytes, seen.length);
    return (sight){seen.bytes ? view - 1 : NULL, seen.length + 1};
}

void saddle_sight_room_free(sight_room *room) {
    if (room)
        saddle_dictionary_release(&room->long_keys);
    free(room);
}

void saddle_draw_view(const saddle_game *game, const void *state, int player,
                      saddle_text *drawing) {
    if (game->rules->view)
        game->notation->draw_view(game, state, player, drawing);
    else
        game->notation->draw(game, state, drawing);
}

bool saddle_game_has_views(const saddle_game *game) {
    return game->rules->view != NULL;
}

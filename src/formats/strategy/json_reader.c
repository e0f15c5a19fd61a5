/* The first equilibrium of what `solve` writes. Its sets are in the game's own order. */
#include "formats/strategy/readers.h"
#include "text/setting.h"
#include <jansson.h>

static void release_json(void *json) {
    json_decref(json);
}

/* JSON has U+FFFD for a byte that is not UTF-8. */
static bool is_named(const json_t *name, const char *own) {
    const char *text = json_string_value(name);
    return text && (strcmp(text, own) == 0 || strstr(text, "\xef\xbf\xbd"));
}

static bool read_set(saddle_scanner *in, const json_t *about, const json_t *behaviour, int player,
                     size_t set, given_strategy *given) {
    const posed_game *game = given->game;
    uint32_t count = saddle_posed_sets(game, player).sets.items[set].action_count;
    const json_t *actions = json_object_get(about, "actions");
    bool is_alike =
        json_array_size(actions) == count && json_array_size(behaviour) == count &&
        is_named(json_object_get(about, "name"), saddle_posed_set_name(game, player, set));
    for (uint32_t action = 0; is_alike && action < count; action++) {
        const char *text = json_string_value(json_array_get(behaviour, action));
        double slack = 0;
        is_alike = is_named(json_array_get(actions, action),
                            saddle_posed_action_name(game, player, set, action));
        if (!text || !read_probability(text, saddle_given_at(given, player, set, action), &slack))
            return SCAN_REFUSE(
                in, "%s: each probability must be a string with a number from 0 to 1", in->name);
        given->slack += slack;
    }
    return is_alike ||
           SCAN_REFUSE(in, "%s is a strategy for another game: it differs at set %zu of %.*s",
                       in->name, set + 1, SADDLE_QUOTED(saddle_posed_player_name(game, player)));
}

static void read_players(saddle_scanner *in, const json_t *sets, const json_t *behaviour,
                         given_strategy *given) {
    for (int player = 0; player < posed_players(given->game) && !in->status; player++) {
        const json_t *own_sets = json_array_get(sets, (size_t)player);
        const json_t *own = json_array_get(behaviour, (size_t)player);
        size_t count = saddle_posed_sets(given->game, player).sets.count;
        if (json_array_size(sets) != (size_t)posed_players(given->game) ||
            json_array_size(own_sets) != count)
            SCAN_REFUSE(
                in, "%s is a strategy for another game: it has other players or information sets",
                in->name);
        for (size_t set = 0; set < count && !in->status; set++)
            read_set(in, json_array_get(own_sets, set), json_array_get(own, set), player, set,
                     given);
    }
}

void saddle_read_strategy_json(saddle_scanner *in, const char *text, given_strategy *given) {
    json_error_t fault;
    json_t *parsed = json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    ON_UNWIND(release_json, parsed);
    const json_t *sets = json_object_get(parsed, "information_sets");
    const json_t *behaviour =
        json_object_get(json_array_get(json_object_get(parsed, "equilibria"), 0), "behaviour");
    if (!parsed)
        saddle_scan_fail(in, (text_place){fault.line, fault.column}, "%s", fault.text);
    else if (!json_is_array(sets) || !json_is_array(behaviour))
        SCAN_REFUSE(in,
                    "%s has no lists of information_sets and of behaviour; save it as CSV, or that "
                    "of a large game with %s",
                    in->name, SETTING("all"));
    else
        read_players(in, sets, behaviour, given);
    json_decref(parsed);
}

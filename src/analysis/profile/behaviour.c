#include "analysis/profile/behaviour.h"

#include "analysis/profile/printed.h"
#include "base/error.h"
#include "text/phrase.h"

/* A set's actions are read as the strategies of a table for one. */
static saddle_status read_set(char *text, given_strategy *given, int player, size_t set,
                              digit_rounding *rounding, saddle_error *error) {
    slong count = saddle_posed_sets(given->game, player).sets.items[set].action_count;
    saddle_matrix *choice = NULL;
    saddle_status status = saddle_matrix_make(1, &count, &choice, error);
    if (status != SADDLE_OK)
        return status;
    saddle_matrix_set_text(
        &choice->players->name,
        saddle_phrase("%s at set %zu",
                      phrase_label(saddle_posed_player_name(given->game, player)).text, set + 1)
            .text);
    for (uint32_t action = 0; action < count; action++)
        saddle_matrix_set_label(choice, 0, action,
                                saddle_posed_action_name(given->game, player, set, action));
    mix read = {0};
    status = saddle_mix_read(choice, 0, text, rounding, &read, error);
    for (uint32_t action = 0; action < read.count; action++)
        mix_probability(&read, action, saddle_given_at(given, player, set, action));
    saddle_mix_release(&read);
    saddle_matrix_free(choice);
    return status;
}

/* Ends the text at the mark, and moves `rest` past it. */
static char *take_until(char **rest, const char *mark) {
    char *part = *rest;
    *rest += strcspn(part, mark);
    if (**rest)
        *(*rest)++ = '\0';
    return part;
}

static bool is_blank(const char *text) {
    return !text[strspn(text, " ")];
}

saddle_status saddle_behaviour_read(const char *text, given_strategy *given,
                                    digit_rounding *rounding, saddle_error *error) {
    char *typed = saddle_profile_as_typed(text, NULL, given->game->map.tree);
    char *rest = typed;
    saddle_status status = saddle_profile_check_whole(text, false, error);
    for (int player = 0; player < posed_players(given->game) && status == SADDLE_OK; player++) {
        char *own = take_until(&rest, ";");
        size_t count = saddle_posed_sets(given->game, player).sets.count;
        size_t set = 0;
        for (; set < count && !is_blank(own) && status == SADDLE_OK; set++)
            status = read_set(take_until(&own, "|"), given, player, set, rounding, error);
        if (status == SADDLE_OK && (set < count || !is_blank(own)))
            status = SADDLE_REFUSE(
                error,
                "%.*s has %s; give the moves at each in turn, with '|' between sets and ';' "
                "between players",
                SADDLE_QUOTED(saddle_posed_player_name(given->game, player)),
                saddle_phrase_count(count, "information set", "information sets").text);
    }
    if (status == SADDLE_OK && !is_blank(rest))
        status = SADDLE_REFUSE(error, "the tree has only %d players", posed_players(given->game));
    free(typed);
    return status;
}

#include "sequence/given_strategy.h"

#include "base/error.h"
#include "base/text.h"
#include "text/phrase.h"
#include <math.h>

static void add_key(string_set *keys, const char *name) {
    uint32_t index = string_set_count(keys);
    ARRAY(char) key = {0};
    for (phrase more = {""}; string_set_count(keys) == index;
         more = saddle_phrase("%s#%u", key.count ? " " : "", index + 1)) {
        const char *text = key.items ? more.text : name;
        size_t size = strlen(text) + 1;
        xalloc_check(array_reserve(key, size));
        memcpy(key.items + key.count, text, size);
        key.count += size - 1;
        xalloc_check(key.count == 0 ||
                     string_set_add(keys, key.items, key.count + 1) != STRING_SET_NONE);
    }
    free(key.items);
}

void saddle_player_keys(const posed_game *game, string_set *keys) {
    for (int player = 0; player < posed_players(game); player++)
        add_key(keys, saddle_posed_player_name(game, player));
}

void saddle_set_keys(const posed_game *game, int player, string_set *keys) {
    for (size_t set = 0; set < saddle_posed_sets(game, player).sets.count; set++)
        add_key(keys, saddle_posed_set_name(game, player, set));
}

void saddle_action_keys(const posed_game *game, int player, size_t set, string_set *keys) {
    for (uint32_t action = 0; action < saddle_posed_sets(game, player).sets.items[set].action_count;
         action++)
        add_key(keys, saddle_posed_action_name(game, player, set, action));
}

given_strategy saddle_given_new(const posed_game *game) {
    return (given_strategy){game,
                            .probabilities = saddle_xcalloc(posed_players(game), sizeof(fmpq *))};
}

void saddle_given_release(given_strategy *given) {
    for (int player = 0; player < posed_players(given->game); player++)
        rationals_free(given->probabilities[player],
                       saddle_posed_sets(given->game, player).sequence_count);
    free((void *)given->probabilities);
}

fmpq *saddle_given_at(given_strategy *given, int player, size_t set, uint32_t action) {
    decision_list own = saddle_posed_sets(given->game, player);
    if (!given->probabilities[player])
        given->probabilities[player] = rationals_new(own.sequence_count);
    return given->probabilities[player] + own.sets.items[set].first_sequence + action;
}

static double total_at(const fmpq *probabilities, const decision *set) {
    double total = 0;
    for (uint32_t action = 0; action < set->action_count; action++)
        total += rational_to_double(probabilities + set->first_sequence + action);
    return total;
}

static saddle_status refuse_set(const given_strategy *given, int player, size_t set, double total,
                                const char *name, saddle_error *error) {
    string_set keys = {0};
    saddle_set_keys(given->game, player, &keys);
    SADDLE_ASSERT(keys.ends.items);
    phrase owner = phrase_label(saddle_posed_player_name(given->game, player));
    phrase title = phrase_label(key_at(&keys, set));
    string_set_release(&keys);
    if (total == 0)
        return SADDLE_REFUSE(error, "%s gives %s no move at \"%s\"", name, owner.text, title.text);
    return SADDLE_REFUSE(error, "in %s, the probabilities of %s at \"%s\" sum to %g, and not to 1",
                         name, owner.text, title.text, total);
}

saddle_status saddle_given_check(const given_strategy *given, const char *name,
                                 saddle_error *error) {
    const double tolerance = 0.0201;
    saddle_status status = SADDLE_OK;
    for (int player = 0; player < posed_players(given->game); player++) {
        decision_list own = saddle_posed_sets(given->game, player);
        const fmpq *probabilities = given->probabilities[player];
        bool *is_played = saddle_xcalloc(own.sequence_count, sizeof *is_played);
        is_played[0] = true;
        for (size_t i = 0; probabilities && i < own.sets.count && status == SADDLE_OK; i++) {
            const decision *set = own.sets.items + i;
            double total = total_at(probabilities, set);
            saddle_guard_poll(set->action_count);
            if (fabs(total - 1) > tolerance &&
                (total != 0 || (is_played[set->parent_sequence] && set->action_count > 1)))
                status = refuse_set(given, player, i, total, name, error);
            for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count;
                 at++)
                is_played[at] = is_played[set->parent_sequence] &&
                                (total == 0 || !fmpq_is_zero(probabilities + at));
        }
        free(is_played);
    }
    return status;
}

bool saddle_given_is_whole(const given_strategy *given) {
    for (int player = 0; player < posed_players(given->game); player++)
        if (!given->probabilities[player] && saddle_posed_sets(given->game, player).sets.count > 0)
            return false;
    return true;
}

void saddle_given_copy(const given_strategy *given, float_profile *profile) {
    for (int player = 0; player < profile->players; player++) {
        decision_list own = saddle_posed_sets(given->game, player);
        const fmpq *probabilities = given->probabilities[player];
        for (size_t i = 0; probabilities && i < own.sets.count; i++) {
            const decision *set = own.sets.items + i;
            double total = total_at(probabilities, set);
            for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count;
                 at++)
                profile->behaviour[player][at] =
                    total > 0 ? rational_to_double(probabilities + at) / total
                              : 1.0 / set->action_count;
        }
    }
}

static void take_exactly(const given_strategy *given, int player, behaviour_list *behaviour) {
    decision_list own = saddle_posed_sets(given->game, player);
    while (behaviour->count > 0)
        saddle_mix_release(behaviour->items + --behaviour->count);
    for (const decision *set = own.sets.items; set && set <= &array_last(own.sets); set++) {
        array_xpush(*behaviour,
                    saddle_mix_of_fractions(given->probabilities[player] + set->first_sequence,
                                            set->action_count));
        saddle_mix_normalise_or_first(&array_last(*behaviour));
    }
}

static void round_to_floats(const exact_profile *exact, const sequence_form *form,
                            float_profile *profile) {
    LOCAL_RATIONAL(share);
    for (int player = 0; player < form->players; player++) {
        for (size_t i = 0; i < exact->behaviours[player].count; i++) {
            const mix *behaviour = exact->behaviours[player].items + i;
            for (slong action = 0; action < behaviour->count; action++) {
                mix_probability(behaviour, action, share);
                profile
                    ->behaviour[player][form->own[player].sets.items[i].first_sequence + action] =
                    rational_to_double(share);
            }
        }
    }
}

void saddle_given_test(const given_strategy *given, sequence_solution *solved, posed_game *game) {
    enum { MOST_EXACT_LEAVES = 600 * 1000 };
    saddle_pose_form(game);
    const sequence_form *form = posed_form(game);
    if (!solved->profile.players)
        saddle_exact_profile_init(&solved->profile, form->players);
    solved->method = BY_GIVEN_STRATEGY;
    solved->unique = solved->falls_short = false;
    solved->exact = given->slack == 0 && !solved->is_in_floats && !posed_is_by_stages(game) &&
                    form->chances.count <= MOST_EXACT_LEAVES;
    if (solved->exact) {
        for (int player = 0; player < form->players; player++)
            if (given->probabilities[player])
                take_exactly(given, player, solved->profile.behaviours + player);
        saddle_pose_exact_leaves(game);
        saddle_exact_profile_evaluate(&solved->profile, game);
        return;
    }
    xalloc_check(solved->floats.form ||
                 saddle_float_solver_init(&solved->floats, form, game->rules, 1));
    round_to_floats(&solved->profile, form, &solved->floats.profile);
    saddle_given_copy(given, &solved->floats.profile);
    solved->floats.profile.curve.count = solved->floats.profile.iterations = 0;
    saddle_sequence_take_floats(solved, game);
}

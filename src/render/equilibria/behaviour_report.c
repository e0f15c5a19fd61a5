#include "render/equilibria/behaviour_report.h"

#include "render/matrix/profile_report.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"

equilibria_page saddle_equilibria_page(document *page, const solved_game *solved) {
    const saddle_tree *tree = solved->game.map.tree;
    return (equilibria_page){page, solved, tree ? saddle_titles_make(tree) : (node_titles){0}};
}

phrase saddle_player_of(const solved_game *solved, int player) {
    if (solved->game.rules)
        return phrase_label(saddle_posed_player_name(&solved->game, player));
    return solved->game.map.tree ? saddle_player_title(solved->game.map.tree, player)
                                 : saddle_player_words(solved->table.matrix, player);
}

rational_text saddle_amount_of(const solved_game *solved, size_t index, const fmpq *number) {
    enum { INEXACT_DIGITS = 10, REGRET_DIGITS = 6 };
    if (!solved_is_exact(solved, index))
        return saddle_rational_round(number, solved->sequence.is_in_floats ? REGRET_DIGITS
                                                                           : INEXACT_DIGITS);
    return saddle_rational_show(number, solved->game.map.tree ? solved->game.map.tree->decimals
                                                              : solved->table.matrix &&
                                                                    solved->table.matrix->decimals);
}

enum { NAME_COLUMNS = 24 };

phrase saddle_moves_to(const equilibria_page *at, node_id node, node_id from) {
    enum { MOST_MOVES = 4 };
    phrase path = {""};
    for (int moves = 0; node != from && moves < MOST_MOVES;
         node = tree_parent(at->titles.tree, node), moves++)
        path = saddle_phrase(
            "%s%s%s",
            saddle_phrase_clipped(saddle_move_title(&at->titles, node, 1).text, NAME_COLUMNS).text,
            moves ? ", " : "", path.text);
    return saddle_phrase("%s%s", node != from ? "…, " : "", path.text);
}

phrase saddle_set_title(const equilibria_page *at, int player, size_t set) {
    enum { LONGEST_MEMORY = 200 };
    const char *name = saddle_posed_set_name(&at->solved->game, player, set);
    const saddle_tree *tree = at->solved->game.map.tree;
    if (*name || !tree)
        return saddle_phrase(
            "\"%s\"", saddle_phrase_clipped(name, tree ? 2 * NAME_COLUMNS : LONGEST_MEMORY).text);
    node_id node = at->solved->game.map.players[player].decisions.items[set].node;
    const information_set *known = tree_set_of(tree, node);
    if (node == 0)
        return saddle_phrase("the start");
    return saddle_phrase("set %zu (%s %s)", set + 1,
                         known && known->size > 1 ? "as after" : "after",
                         saddle_moves_to(at, node, 0).text);
}

phrase saddle_action_title(const solved_game *solved, int player, size_t set, uint32_t action) {
    const char *name = saddle_posed_action_name(&solved->game, player, set, action);
    return *name ? phrase_label(name) : saddle_phrase("%u", action + 1);
}

/* Regret minimisation leaves a trace of every action, which would only hide the rest. */
static mix shown_behaviour(const solved_game *solved, size_t index, int player, size_t set) {
    enum { PARTS = 10000 };
    mix behaviour = saddle_solved_behaviour(solved, index, player, set);
    LOCAL_INTEGER(least);
    fmpz_cdiv_q_ui(least, &behaviour.total, (ulong)(PARTS + behaviour.count));
    for (slong i = 0; solved->sequence.is_in_floats && i < behaviour.count; i++)
        if (fmpz_cmp(behaviour.weights + i, least) < 0)
            fmpz_zero(behaviour.weights + i);
    saddle_mix_normalise(&behaviour);
    return behaviour;
}

static void add_actions(const equilibria_page *at, size_t index, int player, size_t set,
                        const mix *behaviour) {
    const char *joint = "";
    for (slong action = 0; action < behaviour->count; action++) {
        if (!mix_uses(behaviour, action))
            continue;
        phrase name = saddle_action_title(at->solved, player, set, (uint32_t)action);
        saddle_add(at->page, "%s%s", joint, name.text);
        if (behaviour->support > 1 && at->solved->sequence.is_in_floats)
            saddle_add(at->page, " (%.4f)",
                       fmpz_get_d(behaviour->weights + action) / fmpz_get_d(&behaviour->total));
        else if (behaviour->support > 1)
            saddle_add_share(at->page, name.text, behaviour, action,
                             solved_is_exact(at->solved, index));
        joint = ", ";
    }
}

/* Of rules with too many sets, those are shown in which the player has made fewest moves. */
static bool *choose_sets(const solved_game *solved, decision_list own, size_t most) {
    bool *is_shown = saddle_xcalloc((slong)own.sets.count, sizeof *is_shown);
    bool *is_open = saddle_xcalloc(own.sequence_count, sizeof *is_open);
    bool is_by_depth = solved->game.rules && own.sets.count > most;
    memset(is_open, !is_by_depth, own.sequence_count);
    is_open[0] = true;
    for (size_t shown = 0; shown < most && shown < own.sets.count;) {
        for (size_t i = 0; i < own.sets.count && shown < most; i++) {
            shown += !is_shown[i] && is_open[own.sets.items[i].parent_sequence];
            is_shown[i] = is_open[own.sets.items[i].parent_sequence];
        }
        for (size_t i = 0; i < own.sets.count; i++)
            memset(is_open + own.sets.items[i].first_sequence, is_shown[i],
                   own.sets.items[i].action_count);
    }
    free(is_open);
    return is_shown;
}

static void report_behaviour(const equilibria_page *at, size_t index, int player) {
    enum { MOST_FOR_RULES = 12 };
    const solved_game *solved = at->solved;
    decision_list own = saddle_posed_sets(&solved->game, player);
    size_t most = solved->options.wanted == SADDLE_WANTED_ALL ? SIZE_MAX : 2 * most_named(solved);
    most = solved->game.rules && own.sets.count > most ? MOST_FOR_RULES : most;
    bool *is_shown = choose_sets(solved, own, most);
    bool *played = saddle_xcalloc(own.sequence_count, sizeof *played);
    played[0] = true;
    bool is_any_as_good = posed_has_perfect_recall(&solved->game) && !solved->subgames.has_proper &&
                          solved->options.solution_concept < SADDLE_CONCEPT_SEQUENTIAL;
    for (size_t set = 0; set < own.sets.count; set++) {
        const decision *choice = own.sets.items + set;
        if (!is_shown[set])
            continue;
        mix behaviour = shown_behaviour(solved, index, player, set);
        saddle_document_item(at->page,
                             saddle_phrase("%s at %s", saddle_player_of(solved, player).text,
                                           saddle_set_title(at, player, set).text));
        add_actions(at, index, player, set, &behaviour);
        if (!played[choice->parent_sequence] && is_any_as_good)
            saddle_add(at->page, " (or any: earlier choices never lead here)");
        for (uint32_t action = 0; action < choice->action_count; action++)
            played[choice->first_sequence + action] =
                played[choice->parent_sequence] && mix_uses(&behaviour, action);
        saddle_mix_release(&behaviour);
    }
    if (own.sets.count > most) {
        saddle_document_item(at->page, saddle_player_of(solved, player));
        saddle_add(at->page, "has %s more sets, which %s lists",
                   saddle_phrase_number(own.sets.count - most).text,
                   solved->game.rules ? SETTING_TO("format", "csv") : SETTING("json"));
    }
    free(played);
    free(is_shown);
}

void saddle_report_strategy(const equilibria_page *at, size_t index, int player) {
    const solved_game *solved = at->solved;
    if (has_behaviour(solved)) {
        report_behaviour(at, index, player);
        return;
    }
    saddle_document_item(at->page, saddle_player_of(solved, player));
    saddle_add_mix(at->page, solved->table.matrix, player, solved_strategy(solved, index, player),
                   solved_is_exact(solved, index), most_named(solved));
}

void saddle_add_payoffs(const equilibria_page *at, size_t index) {
    int players = at->solved->player_count;
    for (int player = 0; player < players; player++)
        saddle_add(
            at->page, "%s%s for %s", player_joint(player, players),
            saddle_amount_of(at->solved, index, solved_payoffs(at->solved, index) + player).text,
            saddle_player_of(at->solved, player).text);
}

static void report_each_gain(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    for (int player = 0; player < solved->player_count; player++) {
        const fmpq *gain = solved_gains(solved, 0) + player;
        saddle_document_item(at->page, saddle_player_of(solved, player));
        saddle_add(at->page, "expects %s, and could gain %s by deviating",
                   saddle_amount_of(solved, 0, solved_payoffs(solved, 0) + player).text,
                   solved->public.exact ? saddle_amount_of(solved, 0, gain).text
                                        : saddle_rational_round(gain, 3).text);
    }
}

void saddle_report_gains(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    if (solved->player_count == 1 && solved->public.exact) {
        saddle_say(at->page, "Value: %s. A best strategy:",
                   saddle_amount_of(solved, 0, solved_payoffs(solved, 0)).text);
        return;
    }
    saddle_say(at->page, "%sThe gap is %s.%s",
               solved->public.stopped ? "The search was stopped. " : "",
               saddle_solved_gap(solved).text,
               solved->player_count == 1
                   ? ""
                   : " Without two players and a constant sum, it need not fall to "
                     "zero, and these strategies need not be near an equilibrium's.");
    report_each_gain(at);
    document_gap(at->page);
    saddle_say(at->page, "The strategies:");
}

void saddle_report_tested_strategy(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    for (int player = 0; player < solved->player_count; player++)
        if (solved->is_left_out[player])
            saddle_say(at->page,
                       "The file has nothing for %s, who therefore plays as in the solution.",
                       saddle_player_of(solved, player).text);
    saddle_say_verdict(at->page, saddle_solved_regret(solved, 0), &solved->allowance);
    if (!fmpq_is_zero(&solved->gap))
        saddle_say(at->page,
                   "The strategy has a gap of %s: so much could the players gain in all by best "
                   "responses.",
                   solved->public.exact ? saddle_amount_of(solved, 0, &solved->gap).text
                                        : saddle_solved_gap(solved).text);
    report_each_gain(at);
    LOCAL_RATIONAL(sure);
    for (int player = 0; solved_is_strictly_competitive(solved) && player < 2; player++) {
        fmpq_sub(sure, solved_payoffs(solved, 0) + player, solved_gains(solved, 0) + !player);
        saddle_say(at->page, "Against any rival, %s expects at least %s.",
                   saddle_player_of(solved, player).text, saddle_amount_of(solved, 0, sure).text);
    }
}

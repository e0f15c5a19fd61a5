#include "render/equilibria/equilibria_report.h"

#include "render/equilibria/concept_report.h"
#include "render/equilibria/credibility.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"

/* Says, for the component that begins at `first`, which mixtures are equilibria too. It is convex
 * if each strategy of one player in it goes with each of the other's. */
static void report_component(const equilibria_page *at, size_t first) {
    const equilibrium_list *list = &at->solved->table.list;
    size_t end = first;
    while (end < list->equilibria.count &&
           solved_component(at->solved, end) == solved_component(at->solved, first))
        end++;
    size_t sharing[2] = {0};
    for (size_t i = first; i < end; i++)
        for (int player = 0; player < 2; player++)
            sharing[player] += list_member(list, i, player) == list_member(list, first, player);
    bool convex = end - first == sharing[0] * sharing[1];
    for (size_t i = first; i < end && convex; i++) {
        size_t shared = 0;
        for (size_t j = first; j < end && end - first <= 1000; j++)
            shared += list_member(list, j, 0) == list_member(list, i, 0) ||
                      list_member(list, j, 1) == list_member(list, i, 1);
        convex = shared == sharing[0] + sharing[1] - 1;
    }
    document_gap(at->page);
    saddle_say(at->page, "Component %zu", solved_component(at->solved, first) + 1);
    if (end - first == 1)
        saddle_add(at->page, " is a single equilibrium.");
    else
        saddle_add(at->page, " joins equilibria %zu to %zu. %s", first + 1, end,
                   convex ? "Each player may mix their strategies from these at will."
                          : "Every mixture of those that share a strategy is an equilibrium too.");
}

static void report_each(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    size_t count = solved->public.count;
    bool has_components = solved->player_count == 2 && solved->table.complete &&
                          saddle_solved_component_count(solved) < count;
    bool grouped = has_components && solved->of_tree.count == 0;
    for (size_t i = 0; i < count && i < most_named(solved); i++) {
        if (grouped && (i == 0 || solved_component(solved, i) != solved_component(solved, i - 1)))
            report_component(at, i);
        else if (count > 1 && !grouped)
            document_gap(at->page);
        if (count > 1)
            saddle_say(
                at->page, "Equilibrium %zu%s pays ", i + 1,
                has_components && !grouped
                    ? saddle_phrase(", in component %zu,", solved_component(solved, i) + 1).text
                    : "");
        else
            saddle_say(at->page, "It pays ");
        saddle_add_payoffs(at, i);
        saddle_add(at->page, ".");
        if (solved->is_inexact && !solved_is_exact(solved, i) && !solved->options.approximate)
            saddle_add(at->page, " It is approximate: no player gains more than %s by deviating.",
                       saddle_solved_regret_text(solved, i).text);
        saddle_add_credibility(at, i);
        if (solved->of_tree.count > 1 && !solved->of_tree.items[i].is_extreme &&
            solved->player_count == 2)
            saddle_add(at->page, " It is a mixture of extreme ones.");
        for (int player = 0; player < solved->player_count; player++)
            saddle_report_strategy(at, i, player);
        if (solved->of_tree.count > 0)
            saddle_report_beliefs(at, i);
    }
    if (count > most_named(solved))
        saddle_say_unlisted(at->page, count - most_named(solved));
}

static phrase why_incomplete(const solved_game *solved) {
    if (solved->table.complete && solved->subgames.has_proper &&
        solved->options.solution_concept == SADDLE_CONCEPT_SUBGAME_PERFECT)
        return (phrase){"The other extreme equilibria are not, but a mixture of them may be."};
    if (solved->table.complete || solved->sequence.unique)
        return (phrase){"There are no others with these payoffs, but the payoffs are approximate."};
    if (solved->public.stopped)
        return (phrase){"The search was stopped, so there may be others."};
    if (solved->options.approximate || solved->options.wanted == SADDLE_WANTED_ONE ||
        solved->game.rules || solved->options.solution_concept == SADDLE_CONCEPT_LOGIT ||
        (solved->method && solved->options.solution_concept == SADDLE_CONCEPT_SEQUENTIAL))
        return (phrase){"Others were not sought."};
    if (solved->table.is_degenerate)
        return (phrase){
            "Every support was tried, but payoffs tie, so there may be infinitely many others."};
    if (solved->table.too_large || solved->options.wanted == SADDLE_WANTED_ALL)
        return (phrase){"There may be others, but the game is too large for all to be listed."};
    return saddle_phrase("There may be others; %s %s.", SETTING("all"),
                         solved->table.matrix ? "lists them, but may take long"
                                              : "seeks them in the reduced table");
}

static void report_count(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    size_t count = solved->public.count;
    size_t components = saddle_solved_component_count(solved);
    size_t extreme = count;
    for (size_t i = 0; i < solved->of_tree.count; i++)
        extreme -= !solved->of_tree.items[i].is_extreme;
    saddle_concept wanted = solved->game.map.tree || solved->game.rules
                                ? solved->options.solution_concept
                                : SADDLE_CONCEPT_NASH;
    const char *kind = wanted == SADDLE_CONCEPT_SEQUENTIAL        ? "sequential "
                       : wanted == SADDLE_CONCEPT_SUBGAME_PERFECT ? "subgame-perfect "
                                                                  : "";
    phrase counted = saddle_phrase_count(count, saddle_phrase("%sequilibrium", kind).text,
                                         saddle_phrase("%sequilibria", kind).text);
    if (solved->player_count == 1)
        saddle_say(at->page, "%s.", saddle_phrase_count(count, "best choice", "best choices").text);
    else if (!solved->public.complete)
        saddle_say(at->page, "%s%s%s. The list is not complete. %s", counted.text,
                   solved->is_inexact && solved->options.approximate ? " in floating point" : "",
                   count > 1                                 ? ""
                   : solved->table.method == BY_LEMKE_HOWSON ? ", from a Lemke-Howson path"
                   : solved->table.method == BY_LOGIT_PATH   ? ", from the logit path"
                                                             : "",
                   why_incomplete(solved).text);
    else if (components == count)
        saddle_say(at->page, "%s, counting mixed ones. The list is complete.", counted.text);
    else
        saddle_say(at->page,
                   "Payoffs tie, so there are infinitely many equilibria: %s extreme ones, in %s. "
                   "The list is complete.",
                   saddle_phrase_number(extreme).text,
                   saddle_phrase_count(components, "component", "components").text);
}

/* In a strictly competitive game optimal strategies are interchangeable, so each is listed once. */
static void report_optima(const equilibria_page *at, int player) {
    const solved_game *solved = at->solved;
    if (solved->public.count == 1) {
        saddle_report_strategy(at, 0, player);
        return;
    }
    equilibrium_list seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < solved->public.count; i++) {
        if (saddle_list_strategy(&seen, player,
                                 saddle_mix_copy(solved_strategy(solved, i, player))) < count)
            continue;
        if (has_behaviour(solved) && i + (size_t)player > 0)
            document_gap(at->page);
        if (count++ < most_named(solved))
            saddle_report_strategy(at, i, player);
    }
    if (count > most_named(solved)) {
        saddle_document_item(at->page, saddle_player_of(solved, player));
        saddle_add(at->page, "has %s more, which %s and %s list",
                   saddle_phrase_number(count - most_named(solved)).text, SETTING("all"),
                   SETTING("json"));
    }
    saddle_list_release(&seen);
}

static void report_optimal_play(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    enum { SHOWN_DIGITS = 10 };
    fmpq *bounds = rationals_new(2);
    if (!solved->is_inexact && solved->public.count > 0)
        saddle_say(at->page, "Value: %s%s for %s.", solved->public.exact ? "" : "about ",
                   saddle_amount_of(solved, 0, solved_payoffs(solved, 0)).text,
                   saddle_player_of(solved, 0).text);
    else if (saddle_solved_bounds(solved, SHOWN_DIGITS, bounds))
        saddle_say(at->page, "Value: between %s and %s for %s.",
                   saddle_rational_round(bounds, RATIONAL_INEXACT_DIGITS).text,
                   saddle_rational_round(bounds + 1, RATIONAL_INEXACT_DIGITS).text,
                   saddle_player_of(solved, 0).text);
    rationals_free(bounds, 2);
    if (solved->public.count == 0) {
        saddle_say(at->page, "The search was stopped before it found any strategies.");
        return;
    }
    if (solved->is_inexact)
        saddle_say(at->page, "%s, with a duality gap of %s:",
                   solved->public.stopped ? "The search was stopped. The best strategies so far"
                                          : "Strategies in floating point",
                   saddle_solved_gap(solved).text);
    else if (!solved->public.complete)
        saddle_say(at->page, "Optimal strategies%s. The list is not complete. %s",
                   solved->options.solution_concept == SADDLE_CONCEPT_SEQUENTIAL && solved->method
                       ? ", in a sequential equilibrium"
                       : "",
                   why_incomplete(solved).text);
    else
        saddle_say(at->page, "%s The list is complete.",
                   solved->public.count == 1
                       ? "Each player has one optimal strategy."
                       : "A player's optimal strategies are these, and all mixtures of them.");
    if (solved->public.count == 1)
        saddle_add_credibility(at, 0);
    report_optima(at, 0);
    report_optima(at, 1);
    if (solved->options.solution_concept == SADDLE_CONCEPT_SEQUENTIAL && solved->of_tree.count > 0)
        saddle_report_beliefs(at, 0);
}

void saddle_report_equilibria(document *page, const solved_game *solved, bool has_graph) {
    equilibria_page at = saddle_equilibria_page(page, solved);
    const tree_equilibrium *first = solved_of_tree(solved, 0);
    bool is_unsettled = first ? first->is_unsettled : solved->method == BY_REGRET;
    if (solved_logit_path(solved))
        saddle_report_logit_path(&at, has_graph);
    if (solved->method == BY_GIVEN_STRATEGY) {
        saddle_report_tested_strategy(&at);
        if (first && solved->subgames.has_proper &&
            fmpq_cmp(saddle_solved_regret(solved, 0), &solved->allowance.tolerance) <= 0) {
            saddle_say(page, "The subgames were tested too.");
            saddle_add_credibility(&at, 0);
        }
    } else if (solved_has_value(solved)) {
        report_optimal_play(&at);
    } else if (solved->public.count == 0) {
        saddle_say(page, "The search was stopped before it found an equilibrium.");
    } else if (solved->options.solution_concept >= SADDLE_CONCEPT_CORRELATED) {
        saddle_report_incentives(&at);
    } else if (is_unsettled || (solved->method && solved->player_count == 1)) {
        saddle_report_gains(&at);
        for (int player = 0; player < solved->player_count; player++)
            saddle_report_strategy(&at, 0, player);
    } else {
        report_count(&at);
        report_each(&at);
        if (solved->is_inexact && solved->options.approximate)
            saddle_say(page, "Together, the players could gain %s by deviating.",
                       saddle_rational_round(&solved->gap, 2).text);
    }
    saddle_titles_release(&at.titles);
}

#include "render/equilibria/equilibria_report.h"

#include "render/equilibria/behaviour_report.h"
#include "render/matrix/pure_report.h"
#include "text/setting.h"

static void report_strategy(const equilibria_page *at, size_t index, int player) {
    const solved_game *solved = at->solved;
    if (has_behaviour(solved)) {
        saddle_report_behaviour(at, index, player);
        return;
    }
    saddle_document_item(at->page, saddle_player_of(solved, player));
    saddle_add_mix(at->page, solved->table.matrix, player,
                   list_mix(&solved->table.list, index, player), solved->public.exact,
                   most_named(solved));
}

static void add_payoffs(const equilibria_page *at, size_t index) {
    int players = at->solved->player_count;
    for (int player = 0; player < players; player++)
        saddle_add(at->page, "%s%s for %s", player_joint(player, players),
                   saddle_amount_of(at->solved, solved_payoffs(at->solved, index) + player).text,
                   saddle_player_of(at->solved, player).text);
}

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
    bool grouped = solved->player_count == 2 && solved->table.complete &&
                   solved->table.list.component_count < count;
    for (size_t i = 0; i < count && i < most_named(solved); i++) {
        if (grouped && (i == 0 || solved_component(solved, i) != solved_component(solved, i - 1)))
            report_component(at, i);
        else if (count > 1 && !grouped)
            document_gap(at->page);
        if (count > 1)
            saddle_say(at->page, "Equilibrium %zu pays ", i + 1);
        else
            saddle_say(at->page, "It pays ");
        add_payoffs(at, i);
        saddle_add(at->page, ".");
        for (int player = 0; player < solved->player_count; player++)
            report_strategy(at, i, player);
    }
    if (count > most_named(solved))
        saddle_say_unlisted(at->page, count - most_named(solved));
}

static phrase why_incomplete(const solved_game *solved) {
    if (solved->table.complete || solved->sequence.unique)
        return (phrase){"There are no others with these payoffs, but the payoffs are approximate."};
    if (solved->public.stopped)
        return (phrase){"The search was stopped, so there may be others."};
    if (solved->options.approximate || solved->options.wanted == SADDLE_WANTED_ONE ||
        solved->game.rules)
        return (phrase){"Others were not sought."};
    if (solved->table.too_large || solved->options.wanted == SADDLE_WANTED_ALL)
        return (phrase){"There may be others, but the game is too large for all to be listed."};
    return saddle_phrase("There may be others; %s %s.", SETTING("all"),
                         solved->table.matrix ? "lists them, but may take long"
                                              : "seeks them in the reduced table");
}

static void report_count(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    size_t count = solved->public.count;
    size_t components = solved->table.list.component_count;
    phrase counted = saddle_phrase_count(count, "equilibrium", "equilibria");
    if (solved->player_count > 2)
        saddle_say(at->page, "With three or more players, mixed equilibria were not sought.");
    else if (solved->player_count == 1)
        saddle_say(at->page, "%s.", saddle_phrase_count(count, "best choice", "best choices").text);
    else if (!solved->public.complete)
        saddle_say(at->page, "%s%s%s. The list is not complete. %s", counted.text,
                   solved_in_floats(solved) ? " in floating point" : "",
                   solved->table.method == BY_LEMKE_HOWSON ? ", from a Lemke-Howson path" : "",
                   why_incomplete(solved).text);
    else if (components == count)
        saddle_say(at->page, "%s, counting mixed ones. The list is complete.", counted.text);
    else
        saddle_say(at->page,
                   "Payoffs tie, so there are infinitely many equilibria: %s extreme ones, in %s. "
                   "The list is complete.",
                   saddle_phrase_number(count).text,
                   saddle_phrase_count(components, "component", "components").text);
}

/* In a strictly competitive game optimal strategies are interchangeable, so each is listed once. */
static void report_optima(const equilibria_page *at, int player) {
    const solved_game *solved = at->solved;
    const equilibrium_list *list = &solved->table.list;
    if (!solved->table.matrix) {
        report_strategy(at, 0, player);
        return;
    }
    bool *seen = saddle_xcalloc((slong)list->strategies.count, sizeof *seen);
    size_t count = 0;
    for (size_t i = 0; i < solved->public.count; i++) {
        if (seen[list_member(list, i, player)])
            continue;
        seen[list_member(list, i, player)] = true;
        if (has_behaviour(solved) && i + (size_t)player > 0)
            document_gap(at->page);
        if (count++ < most_named(solved))
            report_strategy(at, i, player);
    }
    if (count > most_named(solved)) {
        saddle_document_item(at->page, saddle_player_of(solved, player));
        saddle_add(at->page, "has %s more, which %s and %s list",
                   saddle_phrase_number(count - most_named(solved)).text, SETTING("all"),
                   SETTING("json"));
    }
    free(seen);
}

static void report_optimal_play(const equilibria_page *at) {
    const solved_game *solved = at->solved;
    enum { SHOWN_DIGITS = 10 };
    fmpq *bounds = rationals_new(2);
    if (!solved_in_floats(solved) && solved->public.count > 0)
        saddle_say(at->page, "Value: %s%s for %s.", solved->public.exact ? "" : "about ",
                   saddle_amount_of(solved, solved_payoffs(solved, 0)).text,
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
    if (solved_in_floats(solved))
        saddle_say(at->page, "%s, with a duality gap of %s:",
                   solved->public.stopped ? "The search was stopped. The best strategies so far"
                                          : "Strategies in floating point",
                   saddle_solved_gap(solved).text);
    else if (!solved->public.complete)
        saddle_say(at->page, "Optimal strategies. The list is not complete. %s",
                   why_incomplete(solved).text);
    else
        saddle_say(at->page, "%s The list is complete.",
                   solved->public.count == 1
                       ? "Each player has one optimal strategy."
                       : "A player's optimal strategies are these, and all mixtures of them.");
    report_optima(at, 0);
    report_optima(at, 1);
}

void saddle_report_equilibria(document *page, const solved_game *solved) {
    equilibria_page at = saddle_equilibria_page(page, solved);
    if (solved->sequence.method == BY_GIVEN_STRATEGY) {
        saddle_report_tested_strategy(&at);
    } else if (solved_is_strictly_competitive(solved)) {
        report_optimal_play(&at);
    } else if (solved->sequence.method) {
        saddle_report_gains(&at);
        for (int player = 0; player < solved->player_count; player++)
            saddle_report_behaviour(&at, 0, player);
    } else {
        report_count(&at);
        report_each(&at);
        if (solved_in_floats(solved) && solved->public.count > 0)
            saddle_say(page, "Together, the players could gain %s by deviating.",
                       saddle_rational_round(&solved->gap, 2).text);
    }
    saddle_titles_release(&at.titles);
}

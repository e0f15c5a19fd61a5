#include "render/matrix/equilibria_report.h"

#include "base/error.h"
#include "base/platform/locale.h"
#include "render/matrix/continuous_report.h"
#include "render/matrix/equilibria_json.h"
#include "render/matrix/pure_report.h"
#include "render/tree/titles.h"
#include "text/setting.h"

typedef struct report {
    document *page;
    const solved_game *solved;
    node_titles titles;
} report;

static phrase player_of(const solved_game *solved, int player) {
    return solved->map.tree ? saddle_player_title(solved->map.tree, player)
                            : saddle_player_words(solved->table.matrix, player);
}

static rational_text amount(const solved_game *solved, const fmpq *number) {
    enum { INEXACT_DIGITS = 10 };
    if (!solved->public.exact)
        return saddle_rational_round(number, INEXACT_DIGITS);
    return saddle_rational_show(number, solved->map.tree ? solved->map.tree->decimals
                                                         : solved->table.matrix->decimals);
}

/* Its own name; else its number and how play comes to it, which is what its owner may know. */
static phrase set_title(const report *at, int player, size_t set) {
    enum { MOST_MOVES = 4, NAME_COLUMNS = 24 };
    const saddle_tree *tree = at->solved->map.tree;
    node_id node = at->solved->map.players[player].decisions.items[set].node;
    const information_set *known = tree_set_of(tree, node);
    if (known && known->name)
        return saddle_phrase(
            "\"%s\"", saddle_phrase_clipped(tree_label(tree, known->name), 2 * NAME_COLUMNS).text);
    if (node == 0)
        return saddle_phrase("the start");
    phrase path = {""};
    int moves = 0;
    for (; node != 0 && moves < MOST_MOVES; node = tree_parent(tree, node), moves++)
        path = saddle_phrase(
            "%s%s%s",
            saddle_phrase_clipped(saddle_move_title(&at->titles, node, 1).text, NAME_COLUMNS).text,
            moves ? ", " : "", path.text);
    return saddle_phrase("set %zu (%s %s%s)", set + 1,
                         known && known->size > 1 ? "as after" : "after", node ? "…, " : "",
                         path.text);
}

static void add_actions(const report *at, const decision *choice, const mix *behaviour) {
    const saddle_tree *tree = at->solved->map.tree;
    slong action = 0;
    const char *joint = "";
    FOR_CHILDREN (tree, choice->node, child) {
        phrase name = *action_name(tree, child) ? phrase_label(action_name(tree, child))
                                                : saddle_phrase("%ld", action + 1);
        if (mix_uses(behaviour, action)) {
            saddle_add(at->page, "%s%s", joint, name.text);
            if (behaviour->support > 1)
                saddle_add_share(at->page, name.text, behaviour, action, at->solved->public.exact);
            joint = ", ";
        }
        action++;
    }
}

static void report_behaviour(const report *at, size_t index, int player) {
    const solved_game *solved = at->solved;
    const player_view *view = solved->map.players + player;
    size_t most = solved->options.wanted == SADDLE_WANTED_ALL ? SIZE_MAX : 2 * most_named(solved);
    bool *played = saddle_xcalloc(view->sequence_count, sizeof *played);
    played[0] = true;
    for (size_t set = 0; set < view->decisions.count && set < most; set++) {
        const decision *choice = view->decisions.items + set;
        mix behaviour = saddle_solved_behaviour(solved, index, player, set);
        saddle_document_item(at->page, saddle_phrase("%s at %s", player_of(solved, player).text,
                                                     set_title(at, player, set).text));
        add_actions(at, choice, &behaviour);
        if (!played[choice->parent_sequence])
            saddle_add(at->page, " (or any: earlier choices never lead here)");
        for (uint32_t action = 0; action < choice->action_count; action++)
            played[choice->first_sequence + action] =
                played[choice->parent_sequence] && mix_uses(&behaviour, action);
        saddle_mix_release(&behaviour);
    }
    if (view->decisions.count > most) {
        saddle_document_item(at->page, player_of(solved, player));
        saddle_add(at->page, "has %s more sets, which %s lists",
                   saddle_phrase_number(view->decisions.count - most).text, SETTING("json"));
    }
    free(played);
}

static void report_strategy(const report *at, size_t index, int player) {
    const solved_game *solved = at->solved;
    if (has_behaviour(solved)) {
        report_behaviour(at, index, player);
        return;
    }
    saddle_document_item(at->page, player_of(solved, player));
    saddle_add_mix(at->page, solved->table.matrix, player,
                   list_mix(&solved->table.list, index, player), solved->public.exact,
                   most_named(solved));
}

static void add_payoffs(const report *at, size_t index) {
    int players = at->solved->player_count;
    for (int player = 0; player < players; player++)
        saddle_add(at->page, "%s%s for %s", player_joint(player, players),
                   amount(at->solved, solved_payoffs(at->solved, index) + player).text,
                   player_of(at->solved, player).text);
}

/* Says, for the component that begins at `first`, which mixtures are equilibria too. It is convex
 * if each strategy of one player in it goes with each of the other's. */
static void report_component(const report *at, size_t first) {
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

static void report_each(const report *at) {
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
    if (solved->options.approximate || solved->options.wanted == SADDLE_WANTED_ONE)
        return (phrase){"Others were not sought."};
    if (solved->table.too_large || solved->options.wanted == SADDLE_WANTED_ALL)
        return (phrase){"There may be others, but the game is too large for all to be listed."};
    return saddle_phrase("There may be others; %s %s.", SETTING("all"),
                         solved->table.matrix ? "lists them, but may take long"
                                              : "seeks them in the reduced table");
}

static void report_count(const report *at) {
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
static void report_optima(const report *at, int player) {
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
        saddle_document_item(at->page, player_of(solved, player));
        saddle_add(at->page, "has %s more, which %s and %s list",
                   saddle_phrase_number(count - most_named(solved)).text, SETTING("all"),
                   SETTING("json"));
    }
    free(seen);
}

static void report_optimal_play(const report *at) {
    const solved_game *solved = at->solved;
    fmpq *bounds = rationals_new(2);
    if (!solved_in_floats(solved) && solved->public.count > 0)
        saddle_say(at->page, "Value: %s%s for %s.", solved->public.exact ? "" : "about ",
                   amount(solved, solved_payoffs(solved, 0)).text, player_of(solved, 0).text);
    else if (saddle_solved_bounds(solved, bounds))
        saddle_say(at->page, "Value: between %s and %s for %s.",
                   saddle_rational_round(bounds, RATIONAL_INEXACT_DIGITS).text,
                   saddle_rational_round(bounds + 1, RATIONAL_INEXACT_DIGITS).text,
                   player_of(solved, 0).text);
    rationals_free(bounds, 2);
    if (solved->public.count == 0) {
        saddle_say(at->page, "The search was stopped before it found any strategies.");
        return;
    }
    if (solved_in_floats(solved))
        saddle_say(at->page, "%s, with a duality gap of %s:",
                   solved->public.stopped ? "The search was stopped. The best strategies so far"
                                          : "Strategies in floating point",
                   saddle_rational_round(&solved->gap, 2).text);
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
    report at = {.page = page, .solved = solved};
    if (solved->map.tree)
        at.titles = saddle_titles_make(solved->map.tree);
    if (solved_is_strictly_competitive(solved)) {
        report_optimal_play(&at);
    } else {
        report_count(&at);
        report_each(&at);
        if (solved_in_floats(solved) && solved->public.count > 0)
            saddle_say(page, "Together, the players could gain %s by deviating.",
                       saddle_rational_round(&solved->gap, 2).text);
    }
    saddle_titles_release(&at.titles);
}

static void introduce_tree(document *page, const solved_game *solved) {
    const saddle_tree *tree = solved->map.tree;
    document_title(page, tree_label(tree, tree->title));
    saddle_say(page, "A tree of %s%s%s", saddle_phrase_count(tree->count, "node", "nodes").text,
               tree->perfect_information ? "" : " with hidden information",
               tree->has_chance ? " and chance" : "");
    const saddle_matrix *matrix = solved->table.matrix;
    if (!matrix)
        saddle_add(page, solved->public.count ? ", solved in the sequence form." : ".");
    else
        saddle_add(page, ", solved through its reduced table of %ld x %ld.",
                   matrix->players[0].count, matrix_column_count(matrix));
    if (!has_behaviour(solved))
        saddle_add(page,
                   " %s does not have perfect recall, so a strategy mixes whole plans, each with "
                   "an action for every information set. If play can meet one set twice, choosing "
                   "afresh each time may pay more.",
                   player_of(solved, solved->map.forgetful).text);
    if (tree->has_unfinished_leaves)
        saddle_add(page, " Some of its leaves are estimates.");
    if (tree->reading)
        saddle_add(page, " %s", tree_label(tree, tree->reading));
}

static void introduce_table(document *page, const solved_game *solved) {
    enum { MOST_ROWS = 20, MOST_COLUMNS = 10, MOST_SLICES = 4 };
    const saddle_matrix *matrix = solved->table.matrix;
    document_title(page, matrix->title);
    saddle_view_introduce(page, matrix);
    table_view view = {.matrix = matrix, .marks = &solved->table.pure, .margins = true};
    if (matrix->players[ROW_PLAYER].count <= MOST_ROWS &&
        matrix_column_count(matrix) <= MOST_COLUMNS && matrix_slice_count(matrix) <= MOST_SLICES) {
        saddle_view_show(page, view);
        saddle_view_key(page, view);
    }
    document_gap(page);
    saddle_report_pure(page, solved);
    saddle_report_pareto(page, solved);
}

static void report_continuous(document *page, const solved_game *solved) {
    document_title(page, solved->continuous->matrix->title);
    saddle_continuous_introduce(page, solved->continuous);
    if (solved->options.survey >= SADDLE_SURVEY_STRICT)
        saddle_say(page,
                   "Dominance is not sought in a continuous game. %s gives the table of its grid.",
                   COMMAND("convert"));
    document_gap(page);
    saddle_continuous_report(page, solved->continuous, most_named(solved));
}

saddle_status saddle_equilibria_write(const saddle_equilibria *equilibria, saddle_format format,
                                      FILE *out, saddle_error *error) {
    IN_C_LOCALE;
    GUARDED(error);
    const solved_game *solved = (const solved_game *)equilibria;
    if (format == SADDLE_FORMAT_JSON) {
        json_writer json = {.out = out};
        saddle_json_object(&json, NULL);
        saddle_json_equilibria(&json, solved);
        saddle_json_end_object(&json);
        putc('\n', out);
        return SADDLE_OK;
    }
    if (format != SADDLE_FORMAT_TEXT)
        return SADDLE_REFUSE(error, "equilibria are written as text or json; for a picture, use %s",
                             COMMAND("explain"));
    document page = {.for_terminal = true};
    if (equilibria->continuous) {
        report_continuous(&page, solved);
    } else {
        (solved->map.tree ? introduce_tree : introduce_table)(&page, solved);
        saddle_report_dominance(&page, solved, false);
        document_gap(&page);
        saddle_report_equilibria(&page, solved);
    }
    document_finish(&page, SADDLE_FORMAT_TEXT, out);
    return SADDLE_OK;
}

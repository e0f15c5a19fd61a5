#include "render/equilibria/introduction.h"

#include "render/equilibria/behaviour_report.h"
#include "render/equilibria/gap_curve.h"
#include "text/setting.h"

static void add_method(document *page, const solved_game *solved) {
    const sequence_solution *found = &solved->sequence;
    const saddle_matrix *matrix = solved->table.matrix;
    const char *parts = solved->subgames.has_proper && !found->method ? " subgame by subgame," : "";
    for (int player = 0; matrix && !solved->method && player < matrix->player_count; player++)
        saddle_add(page, "%s%ld", player ? " x " : ", solved through its reduced table of ",
                   matrix->players[player].count);
    if (solved->method == BY_INDUCTION)
        saddle_add(page, ", solved by backward induction.");
    else if (solved->method == BY_SEQUENCE_FORM || solved->method == BY_LEMKE)
        saddle_add(page, ", solved%s in the sequence form%s.", parts,
                   solved->method == BY_LEMKE ? " by Lemke's algorithm" : "");
    else if (solved->method == BY_LOGIT)
        saddle_add(page, ", solved%s along the logit path.", parts);
    else if (solved->method == BY_REGRET && !found->method)
        saddle_add(page, ", solved%s by counterfactual regret minimisation.", parts);
    else if (found->method && solved->game.map.tree && !posed_has_perfect_recall(&solved->game))
        saddle_add(page, ". Its player forgets, and may choose afresh each time that play comes to "
                         "an information set.");
    else if (found->method == BY_STAGE_GAMES)
        saddle_add(page, ", solved position by position%s.",
                   found->exact ? "" : " in floating point");
    else if (found->method == BY_REGRET)
        saddle_add(
            page, ", solved by counterfactual regret minimisation in %s.",
            saddle_phrase_count(found->floats.profile.iterations, "iteration", "iterations").text);
    else
        saddle_add(page, ".");
}

static void introduce_tree(document *page, const solved_game *solved) {
    const saddle_tree *tree = solved->game.map.tree;
    saddle_say(page, "A tree of %s%s%s", saddle_phrase_count(tree->count, "node", "nodes").text,
               tree->perfect_information ? "" : " with hidden information",
               tree->has_chance ? " and chance" : "");
    add_method(page, solved);
    if (!has_behaviour(solved) && !solved->method)
        saddle_add(page,
                   " %s does not have perfect recall, so a strategy mixes whole plans, each with "
                   "an action for every information set. If play can meet one set twice, choosing "
                   "afresh each time may pay more.",
                   saddle_player_of(solved, solved->game.map.forgetful).text);
    if (tree->has_unfinished_leaves)
        saddle_add(page, " Some of its leaves are estimates.");
    if (tree->reading)
        saddle_add(page, " %s", tree_label(tree, tree->reading));
}

static void introduce_rules(document *page, const solved_game *solved) {
    const unrolled_game *rules = &solved->rules;
    if (rules->by_stages)
        saddle_say(page, "A game of %s",
                   saddle_phrase_count(rules->graph.nodes.count, "position", "positions").text);
    else
        saddle_say(page, "A game of %s and %s",
                   saddle_phrase_count(rules->node_count, "node", "nodes").text,
                   saddle_phrase_count(saddle_form_set_count(&rules->form), "information set",
                                       "information sets")
                       .text);
    add_method(page, solved);
    if (rules->graph.has_cycle)
        saddle_add(page, " Positions repeat, and endless play pays 0. Where a player can keep it "
                         "going, the bounds stay apart.");
    if (saddle_game_note(rules->graph.game))
        saddle_add(page, " %s", saddle_game_note(rules->graph.game));
}

void saddle_introduce_extensive_form(document *page, const solved_game *solved) {
    const saddle_equilibria_options *options = &solved->options;
    document_title(page, saddle_posed_title(&solved->game));
    (solved->game.rules ? introduce_rules : introduce_tree)(page, solved);
    bool was_chosen = solved->sequence.is_in_floats &&
                      solved->sequence.method != BY_GIVEN_STRATEGY && !options->by_regret &&
                      !options->approximate && !solved->public.stopped;
    if (was_chosen && posed_form(&solved->game)->is_opposed && !solved->rules.graph.has_cycle)
        saddle_add(page, " An exact answer would not be quick; %s insists on one.",
                   SETTING_TO("gap", "0"));
    if (solved->sequence.method == BY_REGRET)
        saddle_report_gap_curve(page, solved);
}

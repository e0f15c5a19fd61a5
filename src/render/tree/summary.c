#include "render/tree/summary.h"

#include "render/tree/steps.h"

const char *saddle_summary_algorithm(const lesson *taught) {
    if (lesson_is_induction(taught))
        return "Backward induction";
    if (lesson_has_windows(taught))
        return taught->extent.has_chance ? "Expectiminimax with alpha-beta" : "Alpha-beta";
    return taught->extent.has_chance ? "Expectiminimax" : "Minimax";
}

phrase saddle_summary_title(const lesson *taught) {
    enum { MOST_COLUMNS = 160 };
    const saddle_tree *tree = taught->tree;
    return saddle_phrase_clipped(tree->title ? tree_label(tree, tree->title)
                                             : saddle_summary_algorithm(taught),
                                 MOST_COLUMNS);
}

static void add_players(const lesson *taught, saddle_text *text) {
    enum { MOST_NAMED = 8 };
    const saddle_tree *tree = taught->tree;
    if (!lesson_is_induction(taught)) {
        if (!saddle_tree_is_max_min(tree))
            saddle_text_add(text, " Max is %s and Min is %s; the numbers are Max's payoffs.",
                            saddle_player_title(tree, MOVER_MAX).text,
                            saddle_player_title(tree, MOVER_MIN).text);
        return;
    }
    saddle_text_add(text, " The payoffs are those of ");
    for (int player = 0; player < tree->player_count && player < MOST_NAMED; player++)
        saddle_text_add(text, "%s%s", saddle_list_joint((size_t)player, (size_t)tree->player_count),
                        saddle_player_title(tree, player).text);
    saddle_text_add(text, "%s.", tree->player_count > MOST_NAMED ? " and so on" : "");
}

paragraph saddle_summary_method(const lesson *taught) {
    const textbook_search *search = &taught->search;
    paragraph method;
    saddle_text text = paragraph_start(&method);
    saddle_text_add(&text, "%s, from %s", saddle_summary_algorithm(taught),
                    search->right_to_left ? "right to left" : "left to right");
    if (lesson_has_windows(taught))
        saddle_text_add(&text, ", fail-%s, cutting when α %s β",
                        search->fail_hard ? "hard" : "soft", search->strict_cuts ? ">" : "≥");
    if (taught->extent.has_estimates)
        saddle_text_add(&text, ", to depth %u", taught->extent.depth);
    saddle_text_add(&text, ".");
    if (search->lowest)
        saddle_text_add(&text, " Chance nodes are pruned knowing that every leaf is from %s to %s.",
                        lesson_number(taught, search->lowest).text,
                        lesson_number(taught, search->highest).text);
    else if (lesson_has_windows(taught) && taught->extent.has_chance)
        saddle_text_add(&text, " With no bounds on the leaves, chance nodes are not pruned.");
    add_players(taught, &text);
    if (taught->extent.has_estimates && taught->tree->evaluation)
        saddle_text_add(&text, " An unfinished position is estimated at %s.",
                        tree_label(taught->tree, taught->tree->evaluation));
    if (taught->tree->reading)
        saddle_text_add(&text, " %s", tree_label(taught->tree, taught->tree->reading));
    if (taught->flattened)
        saddle_text_add(&text, " Payoffs on inner nodes have been added into the leaves.");
    return method;
}

static void add_line(const lesson *taught, saddle_text *text) {
    enum { MOST_NAMED = 20 };
    node_id node = 0;
    int played = 0;
    saddle_text_add(text, " Best line: ");
    if (!tree_get(taught->tree, taught->chosen[0], COLUMN_MOVE))
        saddle_text_add(text, "%s → ", saddle_title(&taught->titles, 0).text);
    for (; taught->chosen[node] && played < MOST_NAMED; played++) {
        node = taught->chosen[node];
        saddle_text_add(text, "%s%s", played ? " → " : "",
                        saddle_move_title(&taught->titles, node, taught->width).text);
    }
    bool chance = tree_mover(taught->tree, node) == MOVER_CHANCE &&
                  !textbook_stop(&taught->search, node, (uint32_t)played);
    saddle_text_add(text, "%s.",
                    taught->chosen[node] ? " and so on"
                    : chance             ? ", and then chance moves"
                                         : "");
}

paragraph saddle_summary_result(const lesson *taught) {
    paragraph result;
    saddle_text text = paragraph_start(&result);
    if (taught->options.blank) {
        saddle_text_add(&text, "Find the value of each node and the best line%s.",
                        lesson_has_windows(taught) ? ", and cross out the branches that are cut"
                                                   : "");
        return result;
    }
    const char *kind = taught->extent.has_estimates ? "Estimated"
                       : taught->extent.has_chance  ? "Expected"
                                                    : NULL;
    if (kind)
        saddle_text_add(&text, "%s %s", kind, taught->width > 1 ? "payoffs" : "value");
    else
        saddle_text_add(&text, "%s", taught->width > 1 ? "Payoffs" : "Value");
    saddle_text_add(&text, ": %s.", lesson_value(taught, taught->value).text);
    if (taught->chosen[0])
        add_line(taught, &text);
    if (taught->tied_nodes > 0)
        saddle_text_add(&text, " Ties at %s allow other subgame-perfect equilibria.",
                        saddle_phrase_count(taught->tied_nodes, "node", "nodes").text);
    return result;
}

/* base^exponent, plus base^other - 1 unless `other` is negative. */
static phrase power(uint32_t base, uint32_t exponent, int other) {
    fmpq_t total;
    fmpz_t term;
    fmpq_init(total);
    fmpz_init_set_ui(term, base);
    fmpz_pow_ui(fmpq_numref(total), term, exponent);
    if (other >= 0) {
        fmpz_pow_ui(term, term, (ulong)other);
        fmpz_sub_ui(term, term, 1);
        fmpz_add(fmpq_numref(total), fmpq_numref(total), term);
    }
    phrase shown = fmpz_fits_si(fmpq_numref(total))
                       ? saddle_phrase_number(fmpz_get_ui(fmpq_numref(total)))
                       : saddle_phrase("about %s", saddle_rational_round(total, 3).text);
    fmpz_clear(term);
    fmpq_clear(total);
    return shown;
}

paragraph saddle_summary_cost(const lesson *taught) {
    const lesson_extent *extent = &taught->extent;
    paragraph cost;
    saddle_text text = paragraph_start(&cost);
    saddle_text_add(&text, "Leaves read: %s of %s.", saddle_phrase_number(taught->leaves_read).text,
                    saddle_phrase_number(extent->leaves).text);
    if (extent->inner_nodes == 0)
        return cost;
    saddle_text_add(&text, " With branching factor b = %u", extent->most_moves);
    if (extent->moves != extent->inner_nodes * extent->most_moves)
        saddle_text_add(&text, " at most (%.2f on average)",
                        (double)extent->moves / (double)extent->inner_nodes);
    saddle_text_add(&text, " and depth m = %u, a full tree costs b^m = %s", extent->depth,
                    power(extent->most_moves, extent->depth, -1).text);
    if (extent->uniform && lesson_has_windows(taught) && !extent->has_chance &&
        !taught->search.strict_cuts)
        saddle_text_add(
            &text, "; with alternating, perfectly ordered moves, alpha-beta reads %s",
            power(extent->most_moves, (extent->depth + 1) / 2, (int)extent->depth / 2).text);
    saddle_text_add(&text, ".");
    return cost;
}

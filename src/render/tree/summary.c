#include "render/tree/summary.h"

static paragraph paragraph_of(const char *text) {
    paragraph made;
    snprintf(made.text, sizeof made.text, "%s", text);
    return made;
}

static const char *algorithm_name(const search_trace *trace) {
    if (trace->still.title)
        return trace->still.title;
    if (trace_is_induction(trace))
        return "Backward induction";
    if (trace_has_windows(trace))
        return trace->extent.has_chance ? "Expectiminimax with alpha-beta" : "Alpha-beta";
    return trace->extent.has_chance ? "Expectiminimax" : "Minimax";
}

phrase saddle_summary_title(const search_trace *trace) {
    enum { MOST_COLUMNS = 160 };
    const saddle_tree *tree = trace->tree;
    return saddle_phrase_clipped(
        tree->title ? tree_label(tree, tree->title) : algorithm_name(trace), MOST_COLUMNS);
}

static void add_players(const search_trace *trace, saddle_text *text) {
    enum { MOST_NAMED = 8 };
    const saddle_tree *tree = trace->tree;
    if (!trace_is_induction(trace)) {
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

paragraph saddle_summary_method(const search_trace *trace) {
    if (trace->still.title)
        return paragraph_of(trace->still.key);
    const textbook_search *search = &trace->search;
    paragraph method;
    saddle_text text = paragraph_start(&method);
    saddle_text_add(&text, "%s, from %s", algorithm_name(trace),
                    search->right_to_left ? "right to left" : "left to right");
    if (trace_has_windows(trace))
        saddle_text_add(&text, ", fail-%s, cutting when α %s β",
                        search->fail_hard ? "hard" : "soft", search->strict_cuts ? ">" : "≥");
    if (trace->extent.has_estimates)
        saddle_text_add(&text, ", to depth %u", trace->extent.depth);
    saddle_text_add(&text, ".");
    if (search->lowest)
        saddle_text_add(&text, " Chance nodes are pruned knowing that every leaf is from %s to %s.",
                        trace_number(trace, search->lowest).text,
                        trace_number(trace, search->highest).text);
    else if (trace_has_windows(trace) && trace->extent.has_chance)
        saddle_text_add(&text, " With no bounds on the leaves, chance nodes are not pruned.");
    add_players(trace, &text);
    if (trace->extent.has_estimates && trace->tree->evaluation)
        saddle_text_add(&text, " An unfinished position is estimated at %s.",
                        tree_label(trace->tree, trace->tree->evaluation));
    if (trace->tree->reading)
        saddle_text_add(&text, " %s", tree_label(trace->tree, trace->tree->reading));
    if (trace->flattened)
        saddle_text_add(&text, " Payoffs on inner nodes have been added into the leaves.");
    return method;
}

static void add_line(const search_trace *trace, saddle_text *text) {
    enum { MOST_NAMED = 20 };
    node_id node = 0;
    int played = 0;
    saddle_text_add(text, " Best line: ");
    if (!tree_get(trace->tree, trace->chosen[0], COLUMN_MOVE))
        saddle_text_add(text, "%s → ", saddle_title(&trace->titles, 0).text);
    for (; trace->chosen[node] && played < MOST_NAMED; played++) {
        node = trace->chosen[node];
        saddle_text_add(text, "%s%s", played ? " → " : "",
                        saddle_move_title(&trace->titles, node, trace->width).text);
    }
    bool chance = tree_mover(trace->tree, node) == MOVER_CHANCE &&
                  !textbook_stop(&trace->search, node, (uint32_t)played);
    saddle_text_add(text, "%s.",
                    trace->chosen[node] ? " and so on"
                    : chance            ? ", and then chance moves"
                                        : "");
}

paragraph saddle_summary_result(const search_trace *trace) {
    if (trace->still.title)
        return paragraph_of(trace->still.result);
    paragraph result;
    saddle_text text = paragraph_start(&result);
    if (trace->options.blank) {
        saddle_text_add(&text, "Find the value of each node and the best line%s.",
                        trace_has_windows(trace) ? ", and cross out the branches that are cut"
                                                 : "");
        return result;
    }
    const trace_extent *extent = &trace->extent;
    saddle_text_add(
        &text, "%s: %s.",
        saddle_value_title(extent->has_estimates, extent->has_chance, trace->width > 1).text,
        trace_payoffs(trace, trace->value).text);
    if (trace->chosen[0])
        add_line(trace, &text);
    if (trace->tied_nodes > 0)
        saddle_text_add(&text, " Ties at %s allow other subgame-perfect equilibria.",
                        saddle_phrase_count(trace->tied_nodes, "node", "nodes").text);
    return result;
}

/* base^exponent, plus base^other - 1 unless `other` is negative. With half the depth in each, that
 * is the size of the minimal tree (Knuth and Moore, 1975). */
static phrase power(uint32_t base, uint32_t exponent, int other) {
    LOCAL_RATIONAL(total);
    LOCAL_RATIONAL(term);
    fmpq_set_ui(term, base, 1);
    fmpq_pow_si(total, term, exponent);
    if (other >= 0) {
        fmpq_pow_si(term, term, other);
        fmpq_add(total, total, term);
        fmpq_sub_ui(total, total, 1);
    }
    return fmpz_fits_si(fmpq_numref(total))
               ? saddle_phrase_number(fmpz_get_ui(fmpq_numref(total)))
               : saddle_phrase("about %s", saddle_rational_round(total, 3).text);
}

paragraph saddle_summary_cost(const search_trace *trace) {
    if (trace->still.title)
        return paragraph_of("");
    const trace_extent *extent = &trace->extent;
    paragraph cost;
    saddle_text text = paragraph_start(&cost);
    saddle_text_add(&text, "Leaves read: %s of %s.", saddle_phrase_number(trace->leaves_read).text,
                    saddle_phrase_number(extent->leaves).text);
    if (extent->inner_nodes == 0)
        return cost;
    saddle_text_add(&text, " With branching factor b = %u", extent->most_moves);
    if (extent->moves != extent->inner_nodes * extent->most_moves)
        saddle_text_add(&text, " at most (%.2f on average)",
                        (double)extent->moves / (double)extent->inner_nodes);
    saddle_text_add(&text, " and depth m = %u, a full tree costs b^m = %s", extent->depth,
                    power(extent->most_moves, extent->depth, -1).text);
    if (extent->uniform && trace_has_windows(trace) && !extent->has_chance &&
        !trace->search.strict_cuts)
        saddle_text_add(
            &text, "; with alternating, perfectly ordered moves, alpha-beta reads %s",
            power(extent->most_moves, (extent->depth + 1) / 2, (int)extent->depth / 2).text);
    saddle_text_add(&text, ".");
    return cost;
}

/* A solved tree, in words and as JSON. */
#include "base/error.h"
#include "exact/rational_json.h"
#include "render/tree/titles.h"
#include "text/setting.h"
#include "tree/tree_solution.h"

enum { MOST_IN_TEXT = 40, MOST_IN_JSON = 10 * 1000, MOST_TIES_NAMED = 6, NAME_COLUMNS = 24 };

typedef struct tree_report {
    const solved_tree *solved;
    const saddle_tree *tree;
    node_titles titles;
    FILE *out;
    bool all;
    int width; /* how many payoffs are shown for an outcome: 1 for Max and Min */
} tree_report;

static void print_heading(const tree_report *report) {
    const saddle_tree *tree = report->tree;
    if (tree->title)
        fprintf(report->out, "%s\n",
                saddle_phrase_clipped(tree_label(tree, tree->title), 200).text);
    fprintf(report->out, "A tree of %s with %s, %s deep%s.\n",
            saddle_phrase_count(tree->count, "node", "nodes").text,
            saddle_phrase_count(tree->leaf_count, "leaf", "leaves").text,
            saddle_phrase_count(tree->depth, "move", "moves").text,
            tree->has_chance ? ", with chance" : "");
    if (tree->reading)
        saddle_print_wrapped(report->out, tree_label(tree, tree->reading), 0);
    putc('\n', report->out);
}

static void print_payoffs(const tree_report *report) {
    const saddle_tree *tree = report->tree;
    bool competitive = report->width == 1 && tree->player_count == 2;
    fprintf(report->out, "%s %s:",
            saddle_value_title(tree->has_unfinished_leaves, tree->has_chance, !competitive).text,
            competitive ? "with best play" : "by backward induction");
    for (int player = 0; player < report->width; player++) {
        const fmpq *payoff = report->solved->payoffs + player;
        rational_text shown = saddle_rational_show(payoff, tree->decimals);
        fprintf(report->out, "%s %s for %s", player ? "," : "", shown.text,
                saddle_player_title(tree, player).text);
    }
    fputs(".\n", report->out);
}

static void print_line(const tree_report *report) {
    const solved_tree *solved = report->solved;
    node_id node = 0;
    for (size_t played = 0; played < solved->path.count; played++) {
        node = saddle_solved_child(solved, node);
        if (played < MOST_IN_TEXT || report->all)
            fprintf(report->out, "%s%s", played ? " → " : "Line: ",
                    saddle_move_title(&report->titles, node, report->width).text);
    }
    if (solved->path.count > MOST_IN_TEXT && !report->all)
        fprintf(report->out, " and %s more",
                saddle_phrase_number(solved->path.count - MOST_IN_TEXT).text);
    if (node > 0)
        fputs(tree_is_leaf(report->tree, node) ? "\n" : ", and then chance moves\n", report->out);
}

static void print_choice(const tree_report *report, node_id node) {
    const saddle_tree *tree = report->tree;
    node_id chosen = saddle_solved_child(report->solved, node);
    fputs(saddle_move_title(&report->titles, chosen, report->width).text, report->out);
    size_t ties = 0;
    FOR_CHILDREN (tree, node, child)
        if (report->solved->ties[child] && (ties++ < MOST_TIES_NAMED || report->all))
            fprintf(report->out, "%s%s", ties == 1 ? "  (tied with " : ", ",
                    saddle_move_title(&report->titles, child, report->width).text);
    if (ties > MOST_TIES_NAMED && !report->all)
        fprintf(report->out, " and %s more", saddle_phrase_number(ties - MOST_TIES_NAMED).text);
    fputs(ties ? ")\n" : "\n", report->out);
}

/* "B", or "B, after left at A" if the move to it has a name. */
static phrase place_of(const tree_report *report, node_id node) {
    const saddle_tree *tree = report->tree;
    phrase title = saddle_phrase_clipped(saddle_title(&report->titles, node).text, NAME_COLUMNS);
    if (node == 0 || !tree_get(tree, node, COLUMN_MOVE))
        return title;
    return saddle_phrase(
        "%s, after %s at %s", title.text,
        saddle_phrase_clipped(tree_text(tree, node, COLUMN_MOVE), NAME_COLUMNS).text,
        saddle_phrase_clipped(saddle_title(&report->titles, tree_parent(tree, node)).text,
                              NAME_COLUMNS)
            .text);
}

static void print_strategy(const tree_report *report) {
    const solved_tree *solved = report->solved;
    const saddle_tree *tree = report->tree;
    if (solved->decisions > MOST_IN_TEXT && !report->all) {
        fprintf(report->out, "\nThe strategy has %s; %s lists them.\n",
                saddle_phrase_count(solved->decisions, "decision", "decisions").text,
                SETTING("all"));
        return;
    }
    int columns = 0;
    for (node_id node = 0; node < tree->count; node++) {
        int needed = solved->choices[node] < 0 ? 0 : columns_of(place_of(report, node).text);
        columns = needed > columns ? needed : columns;
    }
    if (solved->decisions > 0)
        fputs("\nSubgame-perfect strategy\n", report->out);
    for (node_id node = 0; node < tree->count; node++) {
        if (solved->choices[node] < 0)
            continue;
        fputs("  at ", report->out);
        saddle_print_padded(report->out, place_of(report, node).text, columns);
        fprintf(report->out, "  %s chooses ",
                saddle_player_title(tree, tree_mover(tree, node)).text);
        print_choice(report, node);
    }
}

static void print_ties(const tree_report *report) {
    const solved_tree *solved = report->solved;
    int players = report->tree->player_count;
    size_t count = solved->all_payoffs.count / (size_t)players;
    if (solved->tied_decisions == 0) {
        if (solved->decisions > 0)
            fputs("There are no ties, so this is the only subgame-perfect equilibrium.\n",
                  report->out);
        return;
    }
    fprintf(report->out, "Ties at %s allow other subgame-perfect equilibria",
            saddle_phrase_count(solved->tied_decisions, "node", "nodes").text);
    if (count <= 1) {
        fputs(count ? ".\nEvery pure one has the same payoffs.\n"
                    : ", whose payoffs are too many to list.\n",
              report->out);
        return;
    }
    fputs(".\nThe pure ones pay:\n", report->out);
    for (size_t i = 0; i < count && (i < MOST_IN_TEXT || report->all); i++)
        fprintf(report->out, "  %s\n",
                saddle_phrase_vector(solved->all_payoffs.items + i * (size_t)players, players,
                                     report->tree->decimals)
                    .text);
    if (count > MOST_IN_TEXT && !report->all)
        fprintf(report->out, "  and %s more\n", saddle_phrase_number(count - MOST_IN_TEXT).text);
}

static void write_payoffs(json_writer *json, const char *key, const saddle_tree *tree,
                          const fmpq *payoffs) {
    saddle_json_amounts(json, key, payoffs, (size_t)tree->player_count,
                        !tree->has_unfinished_leaves);
}

static void write_line(json_writer *json, const solved_tree *solved) {
    if (solved->path.count > 0)
        saddle_json_move(json, "best_move", solved->tree, saddle_solved_child(solved, 0));
    else
        saddle_json_null(json, "best_move");
    saddle_json_array(json, "line");
    for (node_id node = 0; solved->choices[node] >= 0;) {
        node = saddle_solved_child(solved, node);
        saddle_json_move(json, NULL, solved->tree, node);
    }
    saddle_json_end_array(json);
    saddle_json_array(json, "path");
    for (size_t i = 0; i < solved->path.count; i++)
        saddle_json_integer(json, NULL, (int64_t)solved->path.items[i]);
    saddle_json_end_array(json);
}

static void write_all_payoffs(json_writer *json, const char *key, const tree_report *report) {
    const solved_tree *solved = report->solved;
    if (solved->all_payoffs.count == 0) {
        saddle_json_null(json, key);
        return;
    }
    saddle_json_array(json, key);
    for (size_t i = 0; i < solved->all_payoffs.count; i += (size_t)report->tree->player_count)
        write_payoffs(json, NULL, report->tree, solved->all_payoffs.items + i);
    saddle_json_end_array(json);
}

static void write_decision(json_writer *json, const tree_report *report, node_id node) {
    const solved_tree *solved = report->solved;
    saddle_json_object(json, NULL);
    saddle_json_node(json, &report->titles, node);
    saddle_json_integer(json, "player", tree_mover(report->tree, node));
    saddle_json_integer(json, "choice", solved->choices[node]);
    saddle_json_move(json, "move", report->tree, saddle_solved_child(solved, node));
    saddle_json_array(json, "ties");
    int index = 0;
    FOR_CHILDREN (report->tree, node, child) {
        if (solved->ties[child])
            saddle_json_integer(json, NULL, index);
        index++;
    }
    saddle_json_end_array(json);
    saddle_json_end_object(json);
}

static void write_strategy(json_writer *json, const char *key, const tree_report *report) {
    if (report->solved->decisions > MOST_IN_JSON && !report->all) {
        saddle_json_null(json, key);
        return;
    }
    saddle_json_array(json, key);
    for (node_id node = 0; node < report->tree->count; node++)
        if (report->solved->choices[node] >= 0)
            write_decision(json, report, node);
    saddle_json_end_array(json);
}

static void write_json(const tree_report *report) {
    const saddle_tree *tree = report->tree;
    json_writer *json = &(json_writer){.out = report->out};
    saddle_json_object(json, NULL);
    saddle_json_tree_names(json, tree);
    saddle_json_bool(json, "exact", !tree->has_unfinished_leaves);
    if (tree_is_strictly_competitive(tree))
        saddle_json_amount(json, "value", report->solved->payoffs, !tree->has_unfinished_leaves);
    write_payoffs(json, "payoffs", tree, report->solved->payoffs);
    write_line(json, report->solved);
    saddle_json_bool(json, "subgame_perfect", true);
    saddle_json_bool(json, "unique", report->solved->tied_decisions == 0);
    write_all_payoffs(json, "all_payoffs", report);
    write_strategy(json, "strategy", report);
    saddle_json_integer(json, "nodes", tree->count);
    saddle_json_integer(json, "leaves", tree->leaf_count);
    saddle_json_integer(json, "depth", tree->depth);
    saddle_json_end_object(json);
    putc('\n', report->out);
}

saddle_status saddle_tree_solution_write(const saddle_tree_solution *solution, saddle_format format,
                                         bool all, FILE *out, saddle_error *error) {
    GUARDED(error);
    if (format != SADDLE_FORMAT_TEXT && format != SADDLE_FORMAT_JSON)
        return SADDLE_REFUSE(error, "a solution is written as text or json; for a picture, use %s",
                             COMMAND("explain"));
    const solved_tree *solved = (const solved_tree *)solution;
    tree_report report = {.solved = solved, .tree = solved->tree, .out = out, .all = all};
    report.width = saddle_tree_is_max_min(report.tree) ? 1 : report.tree->player_count;
    report.titles = saddle_titles_make(report.tree);
    if (format == SADDLE_FORMAT_JSON) {
        write_json(&report);
    } else {
        print_heading(&report);
        print_payoffs(&report);
        print_line(&report);
        print_strategy(&report);
        print_ties(&report);
    }
    saddle_titles_release(&report.titles);
    return SADDLE_OK;
}

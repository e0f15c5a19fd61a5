#include "render/equilibria/credibility.h"

#include "render/matrix/pure_report.h"

void saddle_add_credibility(const equilibria_page *at, size_t index) {
    const solved_game *solved = at->solved;
    saddle_truth is_perfect = saddle_solved_is_perfect(solved, index);
    if (!solved->subgames.has_proper || is_perfect == SADDLE_TRUTH_UNKNOWN)
        return;
    if (is_perfect == SADDLE_TRUTH_YES) {
        saddle_add(at->page, " It is subgame-perfect.");
        return;
    }
    empty_threat threat = solved_of_tree(solved, index)->threat;
    phrase player = saddle_player_of(solved, threat.player);
    saddle_add(
        at->page, " It is not subgame-perfect: it rests on the threat that %s plays %s at %s.",
        player.text, saddle_action_title(solved, threat.player, threat.set, threat.action).text,
        saddle_set_title(at, threat.player, threat.set).text);
    saddle_add(at->page, " If play came to the subgame after %s, %s would get more by %s.",
               saddle_moves_to(at, threat.subgame, 0).text, player.text,
               saddle_action_title(solved, threat.player, threat.set, threat.better).text);
}

static bool have_one_last_move(const equilibria_page *at, const node_id *nodes, size_t count) {
    const saddle_tree *tree = at->titles.tree;
    for (size_t i = 1; i < count; i++)
        if (tree_parent(tree, nodes[i]) == tree_parent(tree, nodes[i - 1]) ||
            tree_parent(tree, nodes[i]) == 0 || tree_parent(tree, nodes[0]) == 0 ||
            strcmp(saddle_move_title(&at->titles, nodes[i], 1).text,
                   saddle_move_title(&at->titles, nodes[0], 1).text) != 0)
            return false;
    return true;
}

/* A node is known by the moves that tell it from the others in its set. */
void saddle_add_belief(const equilibria_page *at, const belief_system *system, size_t index,
                       int player, size_t set) {
    const mix *belief = system->beliefs[player] + set;
    const saddle_tree *tree = at->titles.tree;
    size_t count = (size_t)belief->count;
    if (count == 0) {
        saddle_add(at->page, "none would make those moves best (off the path)");
        return;
    }
    node_id *nodes = saddle_xcalloc(belief->count, sizeof *nodes);
    nodes[0] = system->map->players[player].decisions.items[set].node;
    bool is_on_path = system->is_on_path[nodes[0]];
    for (size_t i = 1; i < count; i++)
        is_on_path |= system->is_on_path[nodes[i] = system->next_in_set[nodes[i - 1]]];
    while (have_one_last_move(at, nodes, count))
        for (size_t i = 0; i < count; i++)
            nodes[i] = tree_parent(tree, nodes[i]);
    node_id fork = nodes[0];
    while (tree_end(tree, fork) <= nodes[count - 1])
        fork = tree_parent(tree, fork);
    size_t named = 0;
    for (size_t i = 0; i < count && named < most_named(at->solved); i++) {
        if (!mix_uses(belief, (slong)i))
            continue;
        phrase moves = saddle_moves_to(at, nodes[i], fork);
        saddle_add(at->page, "%s%s", named++ ? "; " : "", moves.text);
        if (belief->support > 1)
            saddle_add_share(at->page, moves.text, belief, (slong)i,
                             solved_is_exact(at->solved, index));
    }
    saddle_add(at->page, "%s%s", named < (size_t)belief->support ? "; …" : "",
               is_on_path ? "" : " (off the path)");
    free(nodes);
}

void saddle_report_beliefs(const equilibria_page *at, size_t index) {
    const solved_game *solved = at->solved;
    belief_system system = saddle_solved_beliefs(solved, index);
    size_t shown = 0;
    for (int player = 0; system.map && player < solved->player_count; player++) {
        for (size_t set = 0; set < system.map->players[player].decisions.count; set++) {
            if (system.beliefs[player][set].count == 1 || shown++ >= most_named(solved))
                continue;
            saddle_document_item(at->page, saddle_phrase("Belief of %s at %s",
                                                         saddle_player_of(solved, player).text,
                                                         saddle_set_title(at, player, set).text));
            saddle_add_belief(at, &system, index, player, set);
        }
    }
    saddle_beliefs_release(&system);
}

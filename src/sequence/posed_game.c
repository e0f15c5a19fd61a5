#include "sequence/posed_game.h"

#include "search/hidden/wording.h"

decision_list saddle_posed_sets(const posed_game *game, int player) {
    if (player >= posed_players(game))
        return (decision_list){.sequence_count = 1};
    if (game->rules)
        return game->rules->form.own[player];
    const player_view *view = game->map.players + player;
    return (decision_list){{view->decisions.items, view->decisions.count, 0}, view->sequence_count};
}

static void note_size(void *context, const leaf_visit *leaf) {
    posed_game *game = context;
    for (const fmpq *payoff = leaf->payoffs; payoff < leaf->payoffs + posed_players(game); payoff++)
        if (!fmpq_is_zero(payoff))
            game->exponent = FLINT_MAX(game->exponent, (slong)fmpz_bits(&payoff->num) -
                                                           (slong)fmpz_bits(&payoff->den));
}

static double scaled(const posed_game *game, const fmpq *payoff) {
    LOCAL_RATIONAL(shifted);
    (game->exponent < 0 ? fmpq_mul_2exp : fmpq_div_2exp)(shifted, payoff,
                                                         (ulong)labs(game->exponent));
    return rational_to_double(shifted);
}

static void add_float_leaf(void *context, const leaf_visit *leaf) {
    posed_game *game = context;
    double payoffs[TREE_MAX_PLAYERS];
    for (size_t player = 0; player < form_payoffs_a_leaf(&game->tree_form); player++)
        payoffs[player] = scaled(game, leaf->payoffs + player);
    xalloc_check(saddle_form_add_leaf(&game->tree_form, leaf->sequences,
                                      rational_to_double(leaf->chance), payoffs));
}

/* A tree's payoffs may lie beyond the range of doubles. */
void saddle_pose_form(posed_game *game) {
    enum { SAFE_BITS = 300 };
    const saddle_tree *tree = game->map.tree;
    if (game->rules || game->tree_form.own)
        return;
    game->exponent = WORD_MIN;
    saddle_visit_leaves(&game->map, note_size, game);
    game->exponent =
        game->exponent == WORD_MIN || labs(game->exponent) < SAFE_BITS ? 0 : game->exponent;
    bool is_pair = tree_is_strictly_competitive(tree);
    xalloc_check(saddle_form_init(&game->tree_form, tree->player_count,
                                  is_pair || tree->player_count == 1,
                                  is_pair ? scaled(game, &tree->payoff_sum) : 0));
    for (int player = 0; player < tree->player_count; player++) {
        decision_list own = saddle_posed_sets(game, player);
        for (const decision *set = own.sets.items; set && set <= &array_last(own.sets); set++)
            xalloc_check(saddle_form_add_set(&game->tree_form, player, set->node, set->action_count,
                                             set->parent_sequence));
    }
    saddle_visit_leaves(&game->map, add_float_leaf, game);
}

typedef struct leaf_writer {
    posed_game *game;
    slong next, width;
} leaf_writer;

static void copy_leaf(void *context, const leaf_visit *leaf) {
    leaf_writer *to = context;
    fmpq_set(to->game->chances + to->next, leaf->chance);
    for (slong i = 0; i < to->width; i++)
        fmpq_set(to->game->payoffs + to->next * to->width + i, leaf->payoffs + i);
    to->next++;
}

/* In the order in which they were unrolled. */
static void copy_leaves_below(leaf_writer *to, uint32_t node, const fmpq *chance) {
    const turn_graph *graph = &to->game->rules->graph;
    saddle_guard_poll(8);
    if (node & GRAPH_ENDING) {
        for (slong i = 0; i < to->width; i++)
            fmpq_set_si(to->game->payoffs + to->next * to->width + i, graph_payoffs(graph, node)[i],
                        (ulong)graph->game->payoff_denominator);
        fmpq_set(to->game->chances + to->next++, chance);
        return;
    }
    LOCAL_RATIONAL(below);
    move_list list = graph_list(graph, node, 0);
    for (uint32_t edge = 0; edge < graph->nodes.items[node].width; edge++) {
        if (list.weights) {
            fmpq_set_si(below, list.weights[edge], list.weights[list.count]);
            fmpq_mul(below, below, chance);
        }
        copy_leaves_below(to, graph_child(graph, node, edge), list.weights ? below : chance);
    }
}

void saddle_pose_exact_leaves(posed_game *game) {
    const sequence_form *form = posed_form(game);
    if (game->chances)
        return;
    leaf_writer to = {game, 0, (slong)form_payoffs_a_leaf(form)};
    game->chances = rationals_new((slong)(form->chances.count + form->payoffs.count));
    game->payoffs = game->chances + form->chances.count;
    fmpq_init(&game->sum);
    if (!game->rules) {
        fmpq_set(&game->sum, &game->map.tree->payoff_sum);
        saddle_visit_leaves(&game->map, copy_leaf, &to);
        return;
    }
    const turn_graph *graph = &game->rules->graph;
    int sum = 0;
    saddle_turn_graph_is_opposed(graph, &sum);
    fmpq_set_si(&game->sum, sum, (ulong)graph->game->payoff_denominator);
    if (!game->rules->by_stages)
        copy_leaves_below(&to, graph->root, &(fmpq){1, 1});
}

void saddle_posed_release(posed_game *game) {
    const sequence_form *form = posed_form(game);
    rationals_free(game->chances, (slong)(form->chances.count + form->payoffs.count));
    fmpq_clear(&game->sum);
    saddle_form_release(&game->tree_form);
    saddle_decisions_release(&game->map);
    *game = (posed_game){0};
}

const char *saddle_posed_title(const posed_game *game) {
    return game->rules ? game->rules->graph.game->name
                       : tree_label(game->map.tree, game->map.tree->title);
}

const char *saddle_posed_player_name(const posed_game *game, int player) {
    return game->rules ? saddle_game_player_name(game->rules->graph.game, player)
                       : tree_player(game->map.tree, player);
}

/* The rules are the host's code. An action of UINT32_MAX is the set itself. */
static const char *ask_rules(const posed_game *game, int player, size_t set, uint32_t action) {
    const char *name = NULL;
    saddle_guard_poll(WORK_OF_A_PHRASE);
    {
        UNGUARDED;
        name = action == UINT32_MAX ? saddle_unrolled_set_name(game->rules, player, set)
                                    : saddle_unrolled_action_name(game->rules, player, set, action);
    }
    xalloc_check(name != NULL);
    return name;
}

const char *saddle_posed_set_name(const posed_game *game, int player, size_t set) {
    if (game->rules)
        return ask_rules(game, player, set, UINT32_MAX);
    const information_set *known =
        tree_set_of(game->map.tree, game->map.players[player].decisions.items[set].node);
    return tree_label(game->map.tree, known ? known->name : 0);
}

const char *saddle_posed_action_name(const posed_game *game, int player, size_t set,
                                     uint32_t action) {
    if (game->rules)
        return ask_rules(game, player, set, action);
    const saddle_tree *tree = game->map.tree;
    return action_name(
        tree, tree_child_at(tree, game->map.players[player].decisions.items[set].node, action));
}

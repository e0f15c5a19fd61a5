#include "sequence/posed_game.h"

#include "search/hidden/wording.h"

decision_list saddle_posed_sets(const posed_game *game, int player) {
    if (player >= posed_players(game))
        return (decision_list){.sequence_count = 1};
    if (!game->map.tree)
        return posed_form(game)->own[player];
    const player_view *view = game->map.players + player;
    return (decision_list){{view->decisions.items, view->decisions.count, 0}, view->sequence_count};
}

static void note_size(posed_game *game, const fmpq *payoff) {
    if (!fmpq_is_zero(payoff))
        game->exponent = FLINT_MAX(game->exponent,
                                   (slong)fmpz_bits(&payoff->num) - (slong)fmpz_bits(&payoff->den));
}

static void note_sizes(void *context, const leaf_visit *leaf) {
    for (int player = 0; player < posed_players(context); player++)
        note_size(context, leaf->payoffs + player);
}

static double scaled(const posed_game *game, const fmpq *payoff) {
    LOCAL_RATIONAL(shifted);
    rational_mul_2exp(shifted, payoff, -game->exponent);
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

/* The payoffs may lie beyond the range of doubles. `sum` is NULL unless it is constant, for two. */
static void begin_form(posed_game *game, int players, const fmpq *sum) {
    enum { SAFE_BITS = 300 };
    game->exponent =
        game->exponent == WORD_MIN || labs(game->exponent) < SAFE_BITS ? 0 : game->exponent;
    xalloc_check(saddle_form_init(&game->tree_form, players, sum || players == 1,
                                  sum ? scaled(game, sum) : 0));
}

static void add_sets(posed_game *game, int player, decision_list own) {
    for (const decision *set = own.sets.items; set && set <= &array_last(own.sets); set++)
        xalloc_check(saddle_form_add_set(&game->tree_form, player, set->node, set->action_count,
                                         set->parent_sequence));
}

void saddle_pose_form(posed_game *game) {
    const saddle_tree *tree = game->map.tree;
    if (game->rules || game->tree_form.own)
        return;
    game->exponent = WORD_MIN;
    saddle_visit_leaves(&game->map, note_sizes, game);
    begin_form(game, tree->player_count,
               tree_is_strictly_competitive(tree) ? &tree->payoff_sum : NULL);
    for (int player = 0; player < tree->player_count; player++)
        add_sets(game, player, saddle_posed_sets(game, player));
    saddle_visit_leaves(&game->map, add_float_leaf, game);
}

void saddle_pose_leaves(posed_game *game, int players, const decision_list *own,
                        const leaf_table *leaves) {
    LOCAL_RATIONAL(sum);
    fmpq_init(&game->sum);
    game->exponent = WORD_MIN;
    bool is_constant = players == 2;
    for (const fmpq *row = leaves->payoffs; row < leaves->payoffs + leaves->count * leaves->width;
         row += leaves->width) {
        fmpq_zero(sum);
        for (int player = 0; player < players; player++) {
            note_size(game, row + leaves->columns[player]);
            fmpq_add(sum, sum, row + leaves->columns[player]);
        }
        is_constant &= row == leaves->payoffs || fmpq_equal(sum, &game->sum);
        fmpq_swap(sum, &game->sum);
    }
    begin_form(game, players, is_constant ? &game->sum : NULL);
    for (int player = 0; player < players; player++)
        add_sets(game, player, own[player]);
    size_t width = form_payoffs_a_leaf(&game->tree_form);
    game->chances = rationals_new((slong)(leaves->count * (1 + width)));
    game->payoffs = game->chances + leaves->count;
    for (size_t leaf = 0; leaf < leaves->count; leaf++) {
        fmpq *payoffs = game->payoffs + leaf * width;
        fmpq_set(game->chances + leaf, leaves->chances + leaf);
        for (size_t player = 0; player < width; player++)
            fmpq_set(payoffs + player,
                     leaves->payoffs + leaf * leaves->width + leaves->columns[player]);
        add_float_leaf(game, &(leaf_visit){0, game->chances + leaf, payoffs,
                                           leaves->sequences + leaf * leaves->width});
    }
}

void saddle_posed_payoff(const posed_game *game, size_t leaf, int player, fmpq *payoff) {
    const sequence_form *form = posed_form(game);
    if (!form->is_opposed || player == 0)
        fmpq_set(payoff, game->payoffs + leaf * form_payoffs_a_leaf(form) + player);
    else
        fmpq_sub(payoff, &game->sum, game->payoffs + leaf);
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

#include "search/hidden/unroll.h"

#include "game/payoff.h"
#include "search/cfr/cfr.h"
#include "search/hidden/size_estimate.h"
#include <math.h>

#define IN_ORDER UINT32_MAX

typedef struct unroll_frame {
    uint32_t node, edge;
    double chance;
    uint32_t sequences[SADDLE_MAX_PLAYERS];
    recollection minds[SADDLE_MAX_PLAYERS];
    /* For each mover: the first sequence of their set, and where this node's order of moves is. */
    struct {
        uint32_t set, first, count, order;
    } choices[SADDLE_MAX_PLAYERS];
} unroll_frame;

static size_t bytes_beside_graph(const unrolled_game *made) {
    return saddle_form_bytes(&made->form) + recall_bytes(&made->trie) +
           (made->set_at.count + saddle_form_set_count(&made->form) + made->orders.count) *
               sizeof(uint32_t);
}

/* A leaf of the form, with its entries in each player's matrix. */
static double bytes_a_leaf(int players, bool is_opposed) {
    return 8 + 4 * players + (is_opposed ? 8 : 8 * players) + players * (4 + 4 * players);
}

/* The leaves that are yet to come are counted too, so that a refusal is early. Stages have none:
 * their solver keeps two values for each position, and a probability for each move. */
static bool fits(const unrolled_game *made) {
    const turn_graph *graph = &made->graph;
    const sequence_form *form = &made->form;
    size_t bytes = bytes_beside_graph(made);
    if (made->by_stages)
        return saddle_turn_graph_fits(
            graph,
            bytes + (2 * graph->nodes.count + saddle_form_sequence_count(form)) * sizeof(double));
    double to_come = fmax(0, 0.999 * graph->leaves - (double)form->chances.count);
    return (double)(saddle_turn_graph_bytes(graph) + bytes + saddle_cfr_bytes(form)) +
               to_come * bytes_a_leaf(form->players, form->is_opposed) <=
           (double)graph->memory;
}

static unroll_result blame_moves(unrolled_game *made, int player, uint32_t first, uint32_t node) {
    char lines[2][96] = {"", ""};
    saddle_witness_line(&made->seer, first, &(saddle_text){lines[0], sizeof *lines, 0});
    saddle_witness_line(&made->seer, node, &(saddle_text){lines[1], sizeof *lines, 0});
    const saddle_game *game = made->graph.game;
    saddle_error cause;
    saddle_error_set(
        &cause,
        "%s has other moves after \"%s\" than after \"%s\", but cannot tell those apart; "
        "their view must show all that their moves depend on",
        saddle_game_player_name(game, player), lines[1], lines[0]);
    saddle_game_break(game, "unseen-moves", cause.message);
    return UNROLL_BROKEN;
}

/* Matches a node's moves to those of its set's first node, by their names. */
static unroll_result find_order(unrolled_game *made, int player, uint32_t first, uint32_t node) {
    const turn_graph *graph = &made->graph;
    int ranks[] = {graph_rank(graph, first, player), graph_rank(graph, node, player)};
    uint32_t count = graph_list(graph, first, ranks[0]).count;
    if (count != graph_list(graph, node, ranks[1]).count)
        return blame_moves(made, player, first, node);
    string_set names = {0};
    unroll_result result = array_push(made->order_starts, (uint32_t)made->orders.count)
                               ? UNROLL_DONE
                               : UNROLL_NO_MEMORY;
    for (uint32_t i = 0; i < 2 * count && result == UNROLL_DONE; i++) {
        const char *name =
            saddle_witness_move(&made->seer, i < count ? first : node, ranks[i / count], i % count);
        uint32_t action = name ? string_set_add(&names, name, strlen(name)) : STRING_SET_NONE;
        if (action == STRING_SET_NONE || (i >= count && !array_push(made->orders, action)))
            result = UNROLL_NO_MEMORY;
        else if (i < count ? action != i : action >= count)
            result = blame_moves(made, player, first, node);
    }
    string_set_release(&names);
    return result;
}

static bool add_set(unrolled_game *made, int player, uint32_t node, uint32_t memory,
                    uint32_t parent) {
    uint32_t count = graph_list(&made->graph, node, graph_rank(&made->graph, node, player)).count;
    while (made->set_at.count <= memory)
        if (!array_push(made->set_at, 0))
            return false;
    made->set_at.items[memory] = (uint32_t)made->form.own[player].sets.count + 1;
    return array_push(made->memories[player], memory) &&
           saddle_form_add_set(&made->form, player, node, count, parent);
}

static unroll_result join_set(unrolled_game *made, unroll_frame *frame, int player) {
    const turn_graph *graph = &made->graph;
    uint32_t memory = frame->minds[player].memory;
    bool is_new = memory >= made->set_at.count || made->set_at.items[memory] == 0;
    if (is_new && !add_set(made, player, frame->node, memory, frame->sequences[player]))
        return UNROLL_NO_MEMORY;
    made->has_shared_set |= !is_new;
    uint32_t number = made->set_at.items[memory] - 1;
    const decision *set = made->form.own[player].sets.items + number;
    frame->choices[player].set = number;
    frame->choices[player].first = set->first_sequence;
    frame->choices[player].count = set->action_count;
    frame->choices[player].order = IN_ORDER;
    if (graph_list_number(graph, set->node, graph_rank(graph, set->node, player)) ==
        graph_list_number(graph, frame->node, graph_rank(graph, frame->node, player)))
        return UNROLL_DONE;
    uint32_t pair[] = {set->node, frame->node, (uint32_t)player};
    uint32_t known = string_set_add(&made->reordered, pair, sizeof pair);
    unroll_result result = known == STRING_SET_NONE ? UNROLL_NO_MEMORY
                           : known < made->order_starts.count
                               ? UNROLL_DONE
                               : find_order(made, player, set->node, frame->node);
    if (result == UNROLL_DONE)
        frame->choices[player].order = made->order_starts.items[known];
    return result;
}

/* The players look at the frame's node, and its movers find their sets. */
static unroll_result enter(unrolled_game *made, unroll_frame *frame) {
    const turn_graph *graph = &made->graph;
    for (int player = 0; player < made->form.players; player++) {
        uint32_t view = graph_view(graph, frame->node, player);
        if (recall_notices(frame->minds + player, view) &&
            !recall_add(&made->trie, frame->minds + player, view))
            return UNROLL_NO_MEMORY;
    }
    unroll_result result = UNROLL_DONE;
    FOR_MOVERS (player, graph->nodes.items[frame->node].movers)
        result = result == UNROLL_DONE ? join_set(made, frame, player) : result;
    return result;
}

/* Makes the frame of a child, which may be an ending, but does not enter it. */
static bool descend(unrolled_game *made, const unroll_frame *frame, uint32_t edge,
                    unroll_frame *next) {
    const turn_graph *graph = &made->graph;
    unsigned movers = graph->nodes.items[frame->node].movers;
    memcpy(next, frame, offsetof(unroll_frame, choices));
    next->node = graph_child(graph, frame->node, edge);
    next->edge = 0;
    if (!movers)
        next->chance *= list_probability(graph_list(graph, frame->node, 0), edge);
    while (movers) {
        int player = bits_needed(movers) - 1;
        uint32_t order = frame->choices[player].order;
        movers ^= 1U << player;
        SADDLE_ASSERT(frame->choices[player].count > 0);
        uint32_t index = movers ? edge % frame->choices[player].count : edge;
        edge = movers ? edge / frame->choices[player].count : 0;
        next->sequences[player] = frame->choices[player].first +
                                  (order == IN_ORDER ? index : made->orders.items[order + index]);
        if (!(next->node & GRAPH_ENDING) &&
            !recall_add(&made->trie, next->minds + player, EVENT_MOVE | next->sequences[player]))
            return false;
    }
    return true;
}

static bool add_leaf(unrolled_game *made, const unroll_frame *leaf) {
    const int32_t *numerators = graph_payoffs(&made->graph, leaf->node);
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    for (size_t player = 0; player < form_payoffs_a_leaf(&made->form); player++)
        payoffs[player] = payoff_real(made->graph.game, numerators[player]);
    made->node_count++;
    return saddle_form_add_leaf(&made->form, leaf->sequences, leaf->chance, payoffs);
}

/* Takes the frame that stands in the stack's spare room. */
static unroll_result visit(unrolled_game *made) {
    unroll_frame *frame = made->stack.items + made->stack.count;
    if (frame->node & GRAPH_ENDING)
        return add_leaf(made, frame) ? UNROLL_DONE : UNROLL_NO_MEMORY;
    if (made->stack.count++ == SADDLE_MAX_DEPTH)
        return UNROLL_TOO_DEEP;
    unroll_result result = enter(made, frame);
    unsigned movers = made->graph.nodes.items[frame->node].movers;
    uint64_t level = 1;
    made->node_count += !movers;
    FOR_MOVERS (player, result == UNROLL_DONE ? movers : 0) {
        made->node_count += level;
        level *= frame->choices[player].count;
    }
    return result;
}

static unroll_result follow_lines(unrolled_game *made, saddle_watch *watch) {
    enum { STEPS_BETWEEN_LOOKS = 1024, WORK_OF_A_STEP = 20 };
    for (unsigned step = 0; made->stack.count > 0; step++) {
        if (step % STEPS_BETWEEN_LOOKS == 0 && !fits(made))
            return UNROLL_TOO_LARGE;
        if (!watch_spend_ahead(watch, WORK_OF_A_STEP))
            return UNROLL_PAUSED;
        if (!array_reserve(made->stack, 1))
            return UNROLL_NO_MEMORY;
        unroll_frame *frame = &array_last(made->stack);
        if (frame->edge == made->graph.nodes.items[frame->node].width) {
            made->stack.count--;
            continue;
        }
        unroll_result result =
            descend(made, frame, frame->edge++, frame + 1) ? visit(made) : UNROLL_NO_MEMORY;
        if (result != UNROLL_DONE)
            return result;
    }
    return fits(made) ? UNROLL_DONE : UNROLL_TOO_LARGE;
}

static unroll_result list_stages(unrolled_game *made) {
    const turn_graph *graph = &made->graph;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (!fits(made))
            return UNROLL_TOO_LARGE;
        FOR_MOVERS (player, graph->nodes.items[node].movers) {
            recollection mind = {0};
            if (!recall_add(&made->trie, &mind, graph_view(graph, node, player)) ||
                !add_set(made, player, node, mind.memory, 0))
                return UNROLL_NO_MEMORY;
        }
    }
    for (uint32_t ending = 0; ending < string_set_count(&graph->endings); ending++) {
        double payoff = payoff_real(graph->game, *graph_payoffs(graph, ending));
        made->form.least = fmin(made->form.least, payoff);
        made->form.greatest = fmax(made->form.greatest, payoff);
    }
    made->form.least = fmin(made->form.least, graph->has_cycle ? 0 : INFINITY);
    made->form.greatest = fmax(made->form.greatest, graph->has_cycle ? 0 : -INFINITY);
    return UNROLL_DONE;
}

static unroll_result begin_form(unrolled_game *made) {
    turn_graph *graph = &made->graph;
    const saddle_game *game = graph->game;
    int players = rules_players(game->rules);
    int sum = 0;
    bool is_opposed = saddle_turn_graph_is_opposed(graph, &sum);
    if (!saddle_form_init(&made->form, players, is_opposed, payoff_real(game, sum)) ||
        !array_reserve(made->stack, 1))
        return UNROLL_NO_MEMORY;
    made->by_stages = is_opposed && !game->rules->view && graph->nodes.count > 0;
    if (made->by_stages)
        return list_stages(made);
    if (graph->has_cycle)
        return UNROLL_ENDLESS;
    if (!fits(made))
        return UNROLL_TOO_LARGE;
    *made->stack.items = (unroll_frame){.node = graph->root, .chance = 1};
    return visit(made);
}

unroll_result saddle_unroll_begin(unrolled_game *made, const saddle_game *game, const void *state,
                                  size_t memory) {
    *made = (unrolled_game){.graph = {.game = game,
                                      .memory = memory ? memory : DEFAULT_UNROLLING_MEMORY,
                                      .most_leaves = INFINITY},
                            .seer = {.graph = &made->graph}};
    turn_graph *graph = &made->graph;
    if (game->rules->view) {
        graph->most_leaves = (double)graph->memory / bytes_a_leaf(rules_players(game->rules), true);
        double least = saddle_least_lines_of_play(game, state);
        if (least > graph->most_leaves) {
            graph->leaves = least;
            return UNROLL_TOO_LARGE;
        }
    }
    return saddle_turn_graph_begin(graph, state);
}

unroll_result saddle_unroll(unrolled_game *made, saddle_watch *watch) {
    watch->stage = "unrolling the rules";
    unroll_result result =
        made->form.own ? UNROLL_DONE : saddle_turn_graph_build(&made->graph, watch);
    if (result == UNROLL_DONE && !made->form.own)
        result = begin_form(made);
    return result == UNROLL_DONE ? follow_lines(made, watch) : result;
}

void saddle_unrolled_release(void *made) {
    unrolled_game *held = made;
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++) {
        free(held->memories[player].items);
        saddle_set_names_release(&held->names[player].sets);
    }
    saddle_witness_release(&held->seer);
    saddle_turn_graph_release(&held->graph);
    saddle_form_release(&held->form);
    recall_release(&held->trie);
    string_set_release(&held->reordered);
    free(held->set_at.items);
    free(held->order_starts.items);
    free(held->orders.items);
    free(held->stack.items);
    *held = (unrolled_game){0};
}

/* The edge that those moves take; the node's width if there is none. */
static uint32_t edge_of(const turn_graph *graph, uint32_t node, const saddle_move *moves) {
    uint32_t edge = 0;
    for (int rank = 0; rank < node_list_count(graph->nodes.items + node); rank++) {
        move_list list = graph_list(graph, node, rank);
        uint32_t index = 0;
        while (index < list.count && list.moves[index] != moves[rank])
            index++;
        if (index == list.count)
            return graph->nodes.items[node].width;
        edge = edge * list.count + index;
    }
    return edge;
}

/* Every memory on the way is in the trie already. */
uint32_t saddle_unrolled_set_after(unrolled_game *made, const saddle_move *moves, size_t count,
                                   int player) {
    const turn_graph *graph = &made->graph;
    unroll_frame frame = {.node = graph->root};
    while (!(frame.node & GRAPH_ENDING) && enter(made, &frame) == UNROLL_DONE) {
        const turn_node *node = graph->nodes.items + frame.node;
        size_t taken = (size_t)node_list_count(node);
        if (count < taken)
            return node->movers >> player & 1 ? frame.choices[player].set : RECALL_NONE;
        uint32_t edge = edge_of(graph, frame.node, moves);
        unroll_frame parent = frame;
        if (edge == node->width || !descend(made, &parent, edge, &frame))
            break;
        moves += taken;
        count -= taken;
    }
    return RECALL_NONE;
}

uint32_t saddle_unrolled_stage_set(const unrolled_game *made, uint32_t node, int player) {
    hash_probe lookup;
    uint32_t memory =
        recall_seek(&made->trie, (recall_step){0, graph_view(&made->graph, node, player)}, &lookup);
    return memory == RECALL_NONE ? RECALL_NONE : made->set_at.items[memory] - 1;
}

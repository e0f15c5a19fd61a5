#include "search/hidden/turn_graph.h"

enum {
    /* A view's number must hold its node's, where there are no views. */
    MOST_NODES = GRAPH_ENDING / SADDLE_MAX_PLAYERS,
    DEEPEST_CYCLIC = 100 * 1000,
};

size_t saddle_turn_graph_bytes(const turn_graph *graph) {
    return graph->nodes.count * sizeof(turn_node) +
           (graph->words.count + graph->closed.count + graph->viewed_at.count) * sizeof(uint32_t) +
           string_set_bytes(&graph->keys) + string_set_bytes(&graph->lists) +
           string_set_bytes(&graph->views) + string_set_bytes(&graph->endings) +
           graph->states.count + (graph->room ? graph->room->long_keys.bytes : 0);
}

/* An array that has doubled leaves holes as large as itself in the heap, until it is so large that
 * the C library remaps it. */
bool saddle_turn_graph_fits(const turn_graph *graph, size_t more_bytes) {
    enum { MOST_WASTED = 64 << 20 };
    size_t bytes = saddle_turn_graph_bytes(graph) + more_bytes;
    return bytes + (bytes < MOST_WASTED ? bytes : MOST_WASTED) <= graph->memory;
}

static bool push_number(turn_graph *graph, string_set *set, sight seen) {
    uint32_t number = seen.bytes ? string_set_add(set, seen.bytes, seen.length) : STRING_SET_NONE;
    return number != STRING_SET_NONE && array_push(graph->words, number);
}

static unroll_result list_outcomes(turn_graph *graph, const void *state, uint32_t *list,
                                   uint32_t *count) {
    const saddle_game *game = graph->game;
    saddle_move *moves = graph->moves;
    int listed = game_check_count(game, game->rules->moves(game, state, moves));
    int64_t total = 0;
    for (int i = 0; i < listed; i++) {
        int weight = game_weight(game, game->rules, state, moves[i]);
        moves[listed + i] = (uint32_t)weight;
        if (weight < 1 || (total += weight) > INT32_MAX)
            saddle_game_break(
                game, "bad-weight",
                "an outcome has a weight below 1, or the weights sum to 2^31 or more");
    }
    *count = (uint32_t)listed;
    moves[2 * (size_t)listed] = (uint32_t)total;
    *list = string_set_add(&graph->lists, moves, (2 * (size_t)listed + 1) * sizeof *moves);
    graph->has_chance = true;
    return *list == STRING_SET_NONE ? UNROLL_NO_MEMORY : UNROLL_DONE;
}

/* A later mover is reached by any moves of the earlier ones, which they cannot see. */
static unroll_result list_choices(turn_graph *graph, const void *state, int movers, uint32_t *lists,
                                  uint32_t *width) {
    const saddle_game *game = graph->game;
    size_t stride = saddle_state_stride(game);
    *width = 1;
    for (int rank = 0; rank < movers; rank++) {
        int count = game_check_count(game, game->rules->moves(game, state, graph->moves));
        lists[rank] =
            string_set_add(&graph->lists, graph->moves, (size_t)count * sizeof(saddle_move));
        if (count == 0 || lists[rank] == STRING_SET_NONE)
            return UNROLL_NO_MEMORY;
        if (__builtin_mul_overflow(*width, (uint32_t)count, width))
            return UNROLL_TOO_LARGE;
        void *next = graph->origin + (size_t)(1 + rank % 2) * stride;
        if (rank + 1 < movers)
            game->rules->play(game, state, *graph->moves, next);
        state = next;
    }
    graph->has_joint_turn |= movers > 1;
    return UNROLL_DONE;
}

static bool add_views(turn_graph *graph, const void *state) {
    const saddle_game *game = graph->game;
    for (int player = 0; game->rules->view && player < rules_players(game->rules); player++) {
        if (!push_number(graph, &graph->views,
                         saddle_sight_of_view(game, state, player, graph->room)))
            return false;
        if (string_set_count(&graph->views) > graph->viewed_at.count &&
            !array_push(graph->viewed_at, (uint32_t)graph->nodes.count))
            return false;
    }
    return true;
}

/* Its state lies in the spare room of `states`, and is kept there. */
static unroll_result open_node(turn_graph *graph, const void *state, int turn, turn_node node) {
    const saddle_game *game = graph->game;
    uint32_t lists[SADDLE_MAX_PLAYERS];
    node.movers = (uint8_t)game_movers(game, state, turn);
    unroll_result result =
        node.movers ? list_choices(graph, state, node_list_count(&node), lists, &node.width)
                    : list_outcomes(graph, state, lists, &node.width);
    size_t words = (size_t)node.width + (size_t)2 * SADDLE_MAX_PLAYERS;
    if (result != UNROLL_DONE)
        return result;
    if (graph->stack.count == (game->rules->view ? SADDLE_MAX_DEPTH : DEEPEST_CYCLIC))
        return UNROLL_TOO_DEEP;
    if (graph->nodes.count == MOST_NODES || graph->words.count + words > UINT32_MAX ||
        !saddle_turn_graph_fits(graph, words * sizeof(uint32_t)))
        return UNROLL_TOO_LARGE;
    if (!array_reserve(graph->words, words))
        return UNROLL_NO_MEMORY;
    node.first = (uint32_t)graph->words.count;
    node.is_open = true;
    graph->words.count += node.width;
    for (int rank = 0; rank < node_list_count(&node); rank++)
        graph->words.items[graph->words.count++] = lists[rank];
    graph_frame frame = {(uint32_t)graph->nodes.count, 0, graph->states.count};
    graph->states.count += size_round_up(
        game->used_size ? game->used_size(state) : game->shape.state_size, SADDLE_STATE_ALIGNMENT);
    return add_views(graph, state) && array_push(graph->nodes, node) &&
                   array_push(graph->stack, frame)
               ? UNROLL_DONE
               : UNROLL_NO_MEMORY;
}

static uint32_t number_ending(turn_graph *graph, const void *state) {
    const saddle_game *game = graph->game;
    int32_t payoffs[SADDLE_MAX_PLAYERS];
    int players = rules_players(game->rules);
    for (int player = 0; player < players; player++)
        payoffs[player] = game_payoff(game, game->rules, state, player);
    return GRAPH_ENDING |
           string_set_add(&graph->endings, payoffs, (size_t)players * sizeof *payoffs);
}

/* Finds the child that the state in the spare room is, and opens it if it is new. */
static unroll_result meet(turn_graph *graph, turn_node reached, uint32_t *child) {
    const saddle_game *game = graph->game;
    const void *state = graph->states.items + graph->states.count;
    int turn = game_turn(game, game->rules, state);
    if (turn == SADDLE_GAME_OVER) {
        *child = number_ending(graph, state);
    } else {
        sight key = saddle_sight_of_state(game, state, graph->room);
        *child = key.bytes ? string_set_add(&graph->keys, key.bytes, key.length) : STRING_SET_NONE;
    }
    if (*child == STRING_SET_NONE)
        return UNROLL_NO_MEMORY;
    if (*child == graph->nodes.count)
        return open_node(graph, state, turn, reached);
    bool is_cycle = turn != SADDLE_GAME_OVER && graph->nodes.items[*child].is_open;
    graph->has_cycle |= is_cycle;
    graph->leaves += turn == SADDLE_GAME_OVER ? 1 : graph->nodes.items[*child].leaves;
    return is_cycle && game->rules->view        ? UNROLL_ENDLESS
           : graph->leaves > graph->most_leaves ? UNROLL_TOO_LARGE
                                                : UNROLL_DONE;
}

unroll_result saddle_turn_graph_begin(turn_graph *graph, const void *state) {
    const saddle_game *game = graph->game;
    size_t stride = saddle_state_stride(game);
    graph->room = calloc(1, sizeof *graph->room);
    graph->moves = malloc((2 * (size_t)game->shape.max_moves + 1) * sizeof *graph->moves);
    graph->origin = calloc(3, stride);
    if (!graph->room || !graph->moves || !graph->origin || !array_reserve(graph->states, stride))
        return UNROLL_NO_MEMORY;
    memcpy(graph->origin, state, game->shape.state_size);
    memcpy(graph->states.items, state, game->shape.state_size);
    unroll_result result = meet(graph, (turn_node){0}, &graph->root);
    return game_is_broken(game) ? UNROLL_BROKEN : result;
}

void saddle_turn_graph_follow(const turn_graph *graph, uint32_t node, uint32_t edge,
                              const void *state, void *next, unsigned char *spare) {
    const saddle_game *game = graph->game;
    int count = node_list_count(graph->nodes.items + node);
    uint32_t later = graph->nodes.items[node].width;
    for (int rank = 0; rank < count; rank++, edge %= later) {
        move_list list = graph_list(graph, node, rank);
        void *after =
            rank + 1 == count ? next : spare + (size_t)rank % 2 * saddle_state_stride(game);
        later /= list.count;
        /* Where bytes stand for a key, padding should not keep positions apart. */
        if (!game->rules->key && !game->used_size)
            memset(after, 0, game->shape.state_size);
        game->rules->play(game, state, list.moves[edge / later], after);
        state = after;
    }
}

static unroll_result close_node(turn_graph *graph) {
    graph_frame frame = graph->stack.items[--graph->stack.count];
    turn_node *node = graph->nodes.items + frame.node;
    double leaves = 0;
    for (uint32_t edge = 0; edge < node->width; edge++) {
        uint32_t child = graph_child(graph, frame.node, edge);
        leaves += child & GRAPH_ENDING ? 1 : graph->nodes.items[child].leaves;
    }
    node->leaves = leaves < 1e30 ? (float)leaves : 1e30F;
    node->is_open = false;
    graph->states.count = frame.state;
    return graph->game->rules->view || array_push(graph->closed, frame.node) ? UNROLL_DONE
                                                                             : UNROLL_NO_MEMORY;
}

static unroll_result take_step(turn_graph *graph) {
    size_t stride = saddle_state_stride(graph->game);
    graph_frame frame = array_last(graph->stack);
    if (frame.edge == graph->nodes.items[frame.node].width)
        return close_node(graph);
    if (!array_reserve(graph->states, stride))
        return UNROLL_NO_MEMORY;
    array_last(graph->stack).edge++;
    saddle_turn_graph_follow(graph, frame.node, frame.edge, graph->states.items + frame.state,
                             graph->states.items + graph->states.count, graph->origin + stride);
    uint32_t child = 0;
    unroll_result result =
        meet(graph, (turn_node){.parent = frame.node, .edge = frame.edge}, &child);
    graph->words.items[graph->nodes.items[frame.node].first + frame.edge] = child;
    return game_is_broken(graph->game) ? UNROLL_BROKEN : result;
}

unroll_result saddle_turn_graph_build(turn_graph *graph, saddle_watch *watch) {
    while (graph->stack.count > 0) {
        if (!watch_allows_move(watch, graph->game))
            return UNROLL_PAUSED;
        unroll_result result = take_step(graph);
        if (result != UNROLL_DONE)
            return result;
    }
    if (graph->game->rules->view) {
        string_set_release(&graph->keys);
        string_set_release(&graph->views);
        saddle_dictionary_release(&graph->room->long_keys);
    }
    return UNROLL_DONE;
}

void saddle_turn_graph_release(turn_graph *graph) {
    void *blocks[] = {graph->nodes.items,     graph->words.items, graph->closed.items,
                      graph->viewed_at.items, graph->moves,       graph->origin,
                      graph->stack.items,     graph->states.items};
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
    string_set_release(&graph->keys);
    string_set_release(&graph->lists);
    string_set_release(&graph->views);
    string_set_release(&graph->endings);
    saddle_sight_room_free(graph->room);
    *graph = (turn_graph){0};
}

/* Endless play pays each player 0. */
bool saddle_turn_graph_is_opposed(const turn_graph *graph, int *sum) {
    int players = rules_players(graph->game->rules);
    *sum = 0;
    for (uint32_t i = 0; players == 2 && i < string_set_count(&graph->endings); i++) {
        const int32_t *payoffs = graph_payoffs(graph, i);
        if ((i > 0 || graph->has_cycle) && payoffs[0] + payoffs[1] != *sum)
            return false;
        *sum = payoffs[0] + payoffs[1];
    }
    return players <= 2;
}

uint32_t saddle_turn_graph_find(const turn_graph *graph, const void *state) {
    sight key = saddle_sight_of_state(graph->game, state, graph->room);
    return key.bytes ? string_set_find(&graph->keys, key.bytes, key.length) : STRING_SET_NONE;
}

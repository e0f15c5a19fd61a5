#include "search/graph/explore.h"

#include "game/identity.h"

#include "search/graph/ties.h"
#include <string.h>

enum { FIRST_SLOTS = 1 << 10, MOST_NODES = INT32_MAX / 2, MOST_EDGES = INT32_MAX };

void saddle_graph_release(saddle_graph *graph) {
    void *blocks[] = {graph->turns.items,     graph->first_edges.items,
                      graph->edges.items,     graph->weights.items,
                      graph->terminals.items, graph->keys.items,
                      graph->slots,           graph->frontier.items,
                      graph->moves,           graph->states,
                      graph->first_parents,   graph->parents,
                      graph->plies,           graph->scores,
                      graph->values,          graph->fractions,
                      graph->bisimilar};
    saddle_graph_release_exact(graph);
    saddle_graph_release_ties(graph);
    saddle_dictionary_release(&graph->long_keys);
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
    *graph = (saddle_graph){
        .game = graph->game, .memory = graph->memory, .watch = graph->watch, .drawn = graph->drawn};
}

/* What the graph takes now, and will take to solve. */
static size_t bytes_needed(const saddle_graph *graph) {
    enum { A_NODE = 21, FOR_CYCLES = 4 };
    const saddle_rules *rules = graph->game->rules;
    size_t values = rules_are_zero_sum(rules) ? 1 : (size_t)rules_players(rules);
    size_t solution = rules_are_combinatorial(rules)
                          ? sizeof(int)
                          : FOR_CYCLES + values * (sizeof(graph_interval) +
                                                   (rules->repeats ? 0 : sizeof(graph_fraction)));
    /* Retrograde analysis sorts a copy of the endings. */
    size_t terminals = graph->terminals.count +
                       (rules_are_combinatorial(rules) ? graph->terminals.count / 3 * 4 : 0);
    size_t slots = graph->slot_count << (2 * (size_t)graph->count >= graph->slot_count);
    return graph->count * (A_NODE + solution) + graph->keys.count * sizeof(uint64_t) +
           (slots + 2 * graph->edges.count + graph->weights.count + terminals) * sizeof(uint32_t) +
           graph->long_keys.bytes + graph->largest_frontier;
}

static bool is_full(const saddle_graph *graph) {
    return bytes_needed(graph) > graph->memory || graph->count > MOST_NODES ||
           graph->edges.count > MOST_EDGES;
}

static graph_node *slot_for(const saddle_graph *graph, const uint64_t *key) {
    size_t mask = graph->slot_count - 1;
    size_t index = (size_t)(key_hash(key, graph->key_words) >> 32) & mask;
    while (graph->slots[index] && !key_equal(graph->keys.items + (size_t)(graph->slots[index] - 1) *
                                                                     (size_t)graph->key_words,
                                             key, graph->key_words))
        index = (index + 1) & mask;
    return graph->slots + index;
}

static bool grow_slots(saddle_graph *graph) {
    free(graph->slots);
    graph->slot_count = graph->slot_count ? 2 * graph->slot_count : FIRST_SLOTS;
    graph->slots = calloc(graph->slot_count, sizeof *graph->slots);
    for (graph_node node = 0; graph->slots && node < graph->count; node++)
        *slot_for(graph, graph->keys.items + (size_t)node * (size_t)graph->key_words) = node + 1;
    return graph->slots != NULL;
}

static bool write_key(saddle_graph *graph, const void *state, uint64_t *key) {
    const saddle_game *game = graph->game;
    if (game->rules->canonical && !graph->drawn.count) {
        void *image = graph->states + 2 * saddle_state_stride(game);
        game->rules->canonical(game, state, image);
        state = image;
    }
    return saddle_steady_key(game, state, &graph->long_keys, key);
}

graph_node saddle_graph_find(saddle_graph *graph, const void *state) {
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    if (!graph->slots || !write_key(graph, state, key))
        return GRAPH_NOWHERE;
    return *slot_for(graph, key) - 1;
}

static bool add_terminal(saddle_graph *graph, const void *state, bool is_drawn) {
    const saddle_game *game = graph->game;
    bool noted = array_push(graph->terminals, (int)graph->count);
    for (int player = 0; player < rules_players(game->rules); player++)
        noted = noted && array_push(graph->terminals,
                                    is_drawn ? 0 : game_payoff(game, game->rules, state, player));
    return noted;
}

static bool push_frontier(saddle_graph *graph, const void *state) {
    const saddle_game *game = graph->game;
    uint32_t length = (uint32_t)(game->used_size ? game->used_size(state) : game->shape.state_size);
    if (!array_reserve(graph->frontier, sizeof length + length))
        return false;
    memcpy(graph->frontier.items + graph->frontier.count, &length, sizeof length);
    memcpy(graph->frontier.items + graph->frontier.count + sizeof length, state, length);
    graph->frontier.count += sizeof length + length;
    if (graph->frontier.count > graph->largest_frontier)
        graph->largest_frontier = graph->frontier.count;
    return true;
}

/* Returns the bytes that it takes in the queue. */
static size_t peek_frontier(const saddle_graph *graph, void *state) {
    uint32_t length = 0;
    memcpy(&length, graph->frontier.items + graph->frontier_start, sizeof length);
    memcpy(state, graph->frontier.items + graph->frontier_start + sizeof length, length);
    return sizeof length + length;
}

static void pop_frontier(saddle_graph *graph, size_t bytes) {
    graph->frontier_start += bytes;
    if (graph->frontier_start > graph->frontier.count / 4) {
        graph->frontier.count -= graph->frontier_start;
        memmove(graph->frontier.items, graph->frontier.items + graph->frontier_start,
                graph->frontier.count);
        graph->frontier_start = 0;
    }
}

/* The position's node, which is new if need be. GRAPH_NOWHERE if there is no memory. */
static graph_node node_for(saddle_graph *graph, const void *state) {
    const saddle_game *game = graph->game;
    bool is_drawn = graph->count > 0 && game_is_drawn(graph->drawn, game, game->rules, state);
    if (graph->key_words) {
        if ((2 * (size_t)graph->count >= graph->slot_count && !grow_slots(graph)) ||
            !array_reserve(graph->keys, (size_t)graph->key_words) ||
            !write_key(graph, state, graph->keys.items + graph->keys.count))
            return GRAPH_NOWHERE;
        graph_node *slot = slot_for(graph, graph->keys.items + graph->keys.count);
        /* A return to the root may be a draw, and then has a node of its own. */
        if (*slot && !(is_drawn && *slot == 1))
            return *slot - 1;
        *slot = graph->count + 1;
        graph->keys.count += (size_t)graph->key_words;
    }
    int turn = is_drawn ? SADDLE_GAME_OVER : game_turn(game, game->rules, state);
    if (!array_push(graph->turns, (int8_t)turn) ||
        !(turn == SADDLE_GAME_OVER ? add_terminal(graph, state, is_drawn)
                                   : push_frontier(graph, state)))
        return GRAPH_NOWHERE;
    return graph->count++;
}

graph_result saddle_graph_begin(saddle_graph *graph, const void *root) {
    const saddle_game *game = graph->game;
    saddle_graph_release(graph);
    graph->key_words = game->rules->key ? key_words(game->shape.key_bits) : 0;
    graph->layer_ends = 1;
    graph->moves = malloc((size_t)game->shape.max_moves * sizeof *graph->moves);
    graph->states = calloc(3, saddle_state_stride(game));
    return graph->moves && graph->states && array_push(graph->first_edges, 0) &&
                   node_for(graph, root) == 0
               ? GRAPH_DONE
               : GRAPH_OUT_OF_MEMORY;
}

static graph_result add_edges(saddle_graph *graph, int turn) {
    const saddle_game *game = graph->game;
    const saddle_rules *rules = game->rules;
    void *state = graph->states;
    void *next = graph->states + saddle_state_stride(game);
    SADDLE_ASSERT(graph->frontier_start < graph->frontier.count);
    size_t queued = peek_frontier(graph, state);
    int count = game_check_count(game, rules->moves(game, state, graph->moves));
    for (int i = 0; i < count; i++) {
        if (is_full(graph) || graph->watch->stopped) {
            graph->edges.count = graph_first_edge(graph, graph->expanded);
            graph->weights.count = rules->weight ? graph->edges.count : 0;
            return graph->watch->stopped ? GRAPH_STOPPED : GRAPH_FULL;
        }
        rules->play(game, state, graph->moves[i], next);
        if (game->slow)
            saddle_watch_look(graph->watch);
        graph_node child = node_for(graph, next);
        if (child == GRAPH_NOWHERE || !array_push(graph->edges, child))
            return GRAPH_OUT_OF_MEMORY;
        if (rules->weight &&
            !array_push(graph->weights,
                        turn == SADDLE_CHANCE
                            ? int_max(1, rules->weight(game, state, graph->moves[i]))
                            : 1))
            return GRAPH_OUT_OF_MEMORY;
    }
    pop_frontier(graph, queued);
    watch_spend(graph->watch, (uint64_t)count * (game->slow ? 2000 : 50));
    return GRAPH_DONE;
}

graph_result saddle_graph_explore(saddle_graph *graph, size_t nodes) {
    while (graph->expanded < graph->count && graph->expanded < nodes) {
        if (!watch_allows(graph->watch) || game_is_broken(graph->game))
            return GRAPH_STOPPED;
        int turn = graph_turn(graph, graph->expanded);
        graph_result result = turn == SADDLE_GAME_OVER ? GRAPH_DONE : add_edges(graph, turn);
        if (result != GRAPH_DONE)
            return result;
        if (!array_push(graph->first_edges, (uint32_t)graph->edges.count))
            return GRAPH_OUT_OF_MEMORY;
        if (++graph->expanded == graph->layer_ends) {
            graph->layer_ends = graph->count;
            graph->whole_layers++;
        }
    }
    if (graph_is_whole(graph)) {
        free(graph->frontier.items);
        graph->frontier.items = NULL;
        graph->frontier.capacity = graph->largest_frontier = 0;
    }
    graph->listed_bytes = bytes_needed(graph);
    return game_is_broken(graph->game) ? GRAPH_STOPPED : GRAPH_DONE;
}

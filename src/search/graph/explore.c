#include "search/graph/explore.h"

#include "game/identity.h"
#include "search/graph/retrograde.h"
#include "search/graph/ties.h"
#include "search/graph/value_iteration.h"

enum { FEWEST_SPARE_KEYS = 256, MOST_NODES = INT32_MAX / 2, MOST_EDGES = INT32_MAX };

void saddle_graph_release(saddle_graph *graph) {
    void *large[] = {graph->layer_ends.items, graph->turns.items, graph->weights.items,
                     graph->terminals.items,  graph->plies,       graph->scores};
    void *blocks[] = {graph->first_edges, graph->edges,  graph->moves,     graph->successors,
                      graph->states,      graph->values, graph->fractions, graph->bisimilar};
    saddle_graph_release_exact(graph);
    saddle_graph_release_ties(graph);
    saddle_lists_release(&graph->children);
    saddle_lists_release(&graph->parents);
    saddle_keys_release(&graph->keys);
    saddle_dictionary_release(&graph->long_keys);
    saddle_frontier_release(&graph->frontier);
    for (size_t i = 0; i < SADDLE_LENGTH(large); i++)
        saddle_large_free(large[i]);
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
    *graph = (saddle_graph){
        .game = graph->game, .memory = graph->memory, .watch = graph->watch, .drawn = graph->drawn};
}

/* What stays from the listing to the end. */
static size_t lasting_bytes(const saddle_graph *graph) {
    return graph->turns.count + graph->keys.bytes.count + graph->long_keys.bytes +
           lists_bytes(&graph->children) + graph->layer_ends.count * sizeof(graph_node) +
           (graph->weights.count + graph->terminals.count) * sizeof(int);
}

/* The most that the graph takes at one time, with a table for so many nodes. The table and the
 * frontier are gone when the solving starts. */
static size_t bytes_needed(const saddle_graph *graph, size_t capacity) {
    size_t listing = capacity * TABLE_BYTES_A_NODE + graph->frontier.changes.count;
    size_t solving =
        rules_are_combinatorial(graph->game->rules)
            ? graph_retrograde_bytes(graph)
            : saddle_graph_value_iteration_bytes(graph) + lists_bytes(&graph->children);
    return lasting_bytes(graph) + (listing > solving ? listing : solving);
}

static bool is_full(const saddle_graph *graph, size_t more_bytes) {
    return bytes_needed(graph, graph->keys.capacity) + more_bytes > graph_usable_bytes(graph) ||
           graph->count > MOST_NODES || graph->edge_count > MOST_EDGES;
}

/* The table grows threefold, but not past the nodes that the memory looks like holding. */
static graph_result size_table(saddle_graph *graph) {
    enum { GROWTH = 3, LEAST_SHARE = 32 };
    size_t count = (size_t)graph->count + 1;
    double times = (double)graph_usable_bytes(graph) / (double)(bytes_needed(graph, count) + 1);
    size_t capacity = (times < GROWTH ? (size_t)(times * (double)count) : GROWTH * count);
    capacity = (capacity > count ? capacity : count) + count / LEAST_SHARE + FEWEST_SPARE_KEYS;
    if (graph->count > 0 && bytes_needed(graph, capacity) > graph_usable_bytes(graph))
        return GRAPH_FULL;
    return saddle_keys_make_table(&graph->keys, capacity < MOST_EDGES ? capacity : MOST_EDGES)
               ? GRAPH_DONE
               : GRAPH_OUT_OF_MEMORY;
}

/* Whether the listing can go on, if need be with a smaller table. */
static graph_result make_room(saddle_graph *graph, size_t more_bytes) {
    if (graph->count == 0 || !is_full(graph, more_bytes))
        return GRAPH_DONE;
    size_t spare_keys = graph->keys.capacity ? graph->keys.capacity - graph->count : 0;
    graph_result result =
        spare_keys > graph->count / 8 + FEWEST_SPARE_KEYS ? size_table(graph) : GRAPH_FULL;
    return result == GRAPH_DONE && is_full(graph, more_bytes) ? GRAPH_FULL : result;
}

static bool write_key(saddle_graph *graph, const void *state, uint64_t *key) {
    const saddle_game *game = graph->game;
    if (game->rules->canonical && !graph->drawn.count) {
        void *image = graph->states + saddle_state_stride(game);
        game->rules->canonical(game, state, image);
        state = image;
    }
    return saddle_steady_key(game, state, &graph->long_keys, key);
}

bool saddle_graph_prepare_to_find(saddle_graph *graph) {
    /* Only the solved nodes are wanted, and only they are sure of room. */
    graph->keys.count = graph_solved_count(graph);
    return !graph->keys.words || saddle_keys_make_table(&graph->keys, graph->keys.count);
}

graph_node saddle_graph_find(saddle_graph *graph, const void *state) {
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    if (!graph->keys.capacity || !write_key(graph, state, key))
        return GRAPH_NOWHERE;
    return saddle_keys_find(&graph->keys, key);
}

static bool add_terminal(saddle_graph *graph, const void *state, bool is_drawn) {
    const saddle_game *game = graph->game;
    bool noted = large_push(graph->terminals, (int)graph->count);
    for (int player = 0; player < rules_players(game->rules); player++)
        noted = noted && large_push(graph->terminals,
                                    is_drawn ? 0 : game_payoff(game, game->rules, state, player));
    return noted;
}

static graph_result add_node(saddle_graph *graph, const void *state, bool is_drawn,
                             graph_node *node) {
    const saddle_game *game = graph->game;
    int turn = is_drawn ? SADDLE_GAME_OVER : game_turn(game, game->rules, state);
    size_t length = game->used_size ? game->used_size(state) : game->shape.state_size;
    if (!large_push(graph->turns, (int8_t)turn) ||
        !(turn == SADDLE_GAME_OVER ? add_terminal(graph, state, is_drawn)
                                   : saddle_frontier_push(&graph->frontier, state, length)))
        return GRAPH_OUT_OF_MEMORY;
    *node = graph->count++;
    return GRAPH_DONE;
}

/* Gives the position's node, which is new if need be. */
static graph_result node_for(saddle_graph *graph, const void *state, graph_node *node) {
    const saddle_game *game = graph->game;
    node_keys *keys = &graph->keys;
    bool is_drawn = graph->count > 0 && game_is_drawn(graph->drawn, game, game->rules, state);
    if (!keys->words) {
        graph_result result = make_room(graph, 0);
        return result == GRAPH_DONE ? add_node(graph, state, is_drawn, node) : result;
    }
    graph_result result = keys->count < keys->capacity ? GRAPH_DONE : size_table(graph);
    if (result != GRAPH_DONE)
        return result;
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    if (!write_key(graph, state, key))
        return GRAPH_OUT_OF_MEMORY;
    *node = saddle_keys_find(keys, key);
    /* A return to the root may be a draw, and then has a node of its own. */
    if (*node != GRAPH_NOWHERE && !(is_drawn && *node == 0))
        return GRAPH_DONE;
    result = make_room(graph, (saddle_keys_width_with(keys, key) - keys->width) * keys->count);
    if (result != GRAPH_DONE)
        return result;
    return saddle_keys_add(keys, key) ? add_node(graph, state, is_drawn, node)
                                      : GRAPH_OUT_OF_MEMORY;
}

graph_result saddle_graph_begin(saddle_graph *graph, const void *root) {
    const saddle_game *game = graph->game;
    saddle_graph_release(graph);
    graph->keys.words = game->rules->key ? key_words(game->shape.key_bits) : 0;
    graph->moves = malloc((size_t)game->shape.max_moves * sizeof *graph->moves);
    graph->successors = malloc((size_t)game->shape.max_moves * sizeof *graph->successors);
    graph->states = calloc(2, saddle_state_stride(game));
    graph_node node = 0;
    return graph->moves && graph->successors && graph->states && large_push(graph->layer_ends, 1) &&
                   saddle_frontier_init(&graph->frontier, saddle_state_stride(game))
               ? node_for(graph, root, &node)
               : GRAPH_OUT_OF_MEMORY;
}

static int checked_weight(const saddle_game *game, const void *state, saddle_move outcome) {
    int weight = game->rules->weight(game, state, outcome);
    if (weight < 1)
        saddle_game_break(game, "bad-weight", "an outcome of chance has a weight below 1");
    return int_max(1, weight);
}

/* Fills in `successors`, and their number. */
static graph_result play_moves(saddle_graph *graph, int turn, int *count) {
    const saddle_game *game = graph->game;
    const saddle_rules *rules = game->rules;
    const void *state = saddle_frontier_pop(&graph->frontier);
    *count = game_check_count(game, rules->moves(game, state, graph->moves));
    for (int i = 0; i < *count; i++) {
        if (graph->watch->stopped)
            return GRAPH_STOPPED;
        rules->play(game, state, graph->moves[i], graph->states);
        if (game_is_slow_now(game))
            saddle_watch_look(graph->watch);
        graph_result result = node_for(graph, graph->states, graph->successors + i);
        if (result != GRAPH_DONE)
            return result;
        if (rules->weight &&
            !large_push(graph->weights,
                        turn == SADDLE_CHANCE ? checked_weight(game, state, graph->moves[i]) : 1))
            return GRAPH_OUT_OF_MEMORY;
    }
    watch_spend(graph->watch, (uint64_t)*count * (game_is_slow_now(game) ? 2000 : 50));
    return GRAPH_DONE;
}

static graph_result expand_next(saddle_graph *graph) {
    if (!watch_allows(graph->watch) || game_is_broken(graph->game))
        return GRAPH_STOPPED;
    int turn = graph_turn(graph, graph->expanded);
    int count = 0;
    graph_result result = make_room(graph, 0);
    if (result == GRAPH_DONE && turn != SADDLE_GAME_OVER)
        result = play_moves(graph, turn, &count);
    if (result != GRAPH_DONE)
        return result;
    if (!saddle_lists_add(&graph->children, graph->successors, (size_t)count))
        return GRAPH_OUT_OF_MEMORY;
    graph->edge_count += (size_t)count;
    if (++graph->expanded < array_last(graph->layer_ends))
        return GRAPH_DONE;
    graph->whole_layer_bytes = lists_bytes(&graph->children);
    return large_push(graph->layer_ends, graph->count) ? GRAPH_DONE : GRAPH_OUT_OF_MEMORY;
}

graph_result saddle_graph_explore(saddle_graph *graph, size_t nodes) {
    graph_result result = GRAPH_DONE;
    while (result == GRAPH_DONE && graph->expanded < graph->count && graph->expanded < nodes)
        result = expand_next(graph);
    saddle_keys_drop_table(&graph->keys);
    if (result != GRAPH_DONE || graph_is_whole(graph))
        saddle_frontier_release(&graph->frontier);
    graph->listed_bytes = lasting_bytes(graph) + graph->frontier.changes.count;
    return result == GRAPH_DONE && game_is_broken(graph->game) ? GRAPH_STOPPED : result;
}

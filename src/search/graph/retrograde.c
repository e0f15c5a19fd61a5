#include "search/graph/retrograde.h"

typedef struct terminal {
    graph_node node;
    int score;
} terminal;

static int by_size_then_sign(const void *left, const void *right) {
    int a = ((const terminal *)left)->score;
    int b = ((const terminal *)right)->score;
    return abs(a) != abs(b) ? int_sign(abs(b) - abs(a)) : int_sign(a - b);
}

/* Takes the queue's nodes in order of distance, so that a winner's first way is the quickest and a
 * loser's last is the slowest. `moves_left` counts those not yet known to lose. A draw goes back by
 * any one move, so that a line can finish it where both players may. */
static bool trace_back(saddle_graph *graph, graph_node *queue, size_t count, uint32_t *moves_left) {
    for (size_t i = 0; i < count; i++) {
        graph_node node = queue[i];
        SADDLE_ASSERT(count <= graph->count &&
                      graph->plies[node] >= graph->plies[queue[i - (i > 0)]]);
        int gainer = graph->scores[node] < 0;
        FOR_PARENTS (graph, node, parent) {
            if (graph->plies[*parent] != GRAPH_NOWHERE ||
                (graph->scores[node] != 0 && graph_turn(graph, *parent) != gainer &&
                 --moves_left[*parent] > 0))
                continue;
            graph->scores[*parent] = graph->scores[node];
            graph->plies[*parent] = graph->plies[node] + 1;
            queue[count++] = *parent;
        }
        if (!watch_spend(graph->watch, 50))
            return false;
    }
    return true;
}

static graph_result analyse(saddle_graph *graph, terminal *terminals, size_t count,
                            graph_node *queue, uint32_t *moves_left) {
    /* Step 1. Only the terminal nodes are known. */
    for (graph_node node = 0; node < graph->count; node++) {
        graph->plies[node] = GRAPH_NOWHERE;
        moves_left[node] = graph_edge_count(graph, node);
    }
    for (size_t i = 0; i < count; i++) {
        const int *listed = graph->terminals.items + i * graph_terminal_size(graph);
        terminals[i] = (terminal){(graph_node)listed[0], listed[1]};
        graph->scores[listed[0]] = listed[1];
        graph->plies[listed[0]] = 0;
    }

    /* Step 2. Trace back each payoff, the largest first, so that a node gets the best that can be
     * forced. Draws come last. */
    qsort(terminals, count, sizeof *terminals, by_size_then_sign);
    for (size_t first = 0, equal = 0; first < count; first += equal) {
        for (equal = 0;
             first + equal < count && terminals[first + equal].score == terminals[first].score;
             equal++)
            queue[equal] = terminals[first + equal].node;
        if ((terminals[first].score != 0 || graph_is_whole(graph)) &&
            !trace_back(graph, queue, equal, moves_left))
            return GRAPH_STOPPED;
    }
    return GRAPH_DONE;
}

graph_result saddle_graph_retrograde(saddle_graph *graph) {
    size_t count = graph->terminals.count / graph_terminal_size(graph);
    free(graph->scores);
    free(graph->plies);
    graph->scores = calloc(graph->count, sizeof *graph->scores);
    graph->plies = malloc(graph->count * sizeof *graph->plies);
    terminal *terminals = malloc((count + 1) * sizeof *terminals);
    graph_node *queue = malloc(graph->count * sizeof *queue);
    uint32_t *moves_left = malloc(graph->count * sizeof *moves_left);
    graph_result result = GRAPH_OUT_OF_MEMORY;
    if (graph->scores && graph->plies && terminals && queue && moves_left &&
        saddle_graph_find_parents(graph))
        result = analyse(graph, terminals, count, queue, moves_left);
    free(terminals);
    free(queue);
    free(moves_left);
    return result;
}

/* Retrograde analysis of a duel without chance.
 *
 * A player can force a gain where one of their moves leads to such a position, or all of the
 * opponent's do. The largest gains are traced back first, so each position gets the best that can
 * be forced. Where neither player can force any, both can keep it so, for ever if need be. */
#include "search/graph/graph.h"

typedef struct ending {
    graph_node node;
    int score;
} ending;

static int by_size_then_sign(const void *left, const void *right) {
    int a = ((const ending *)left)->score;
    int b = ((const ending *)right)->score;
    return abs(a) != abs(b) ? int_sign(abs(b) - abs(a)) : int_sign(a - b);
}

/* Takes the queue's nodes in order of distance, so that a winner's first way is the quickest and a
 * loser's last is the slowest. A node's `ways_out` count only the opponent's gains. */
static bool trace_back(saddle_graph *graph, graph_node *queue, size_t count, uint32_t *ways_out) {
    for (size_t i = 0; i < count; i++) {
        graph_node node = queue[i];
        int gainer = graph->scores[node] < 0;
        FOR_PARENTS (graph, node, parent) {
            if (graph->plies[*parent] != GRAPH_NOWHERE ||
                (graph_turn(graph, *parent) != gainer && --ways_out[*parent] > 0))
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

/* So that a line can finish a draw, where both players may. */
static void trace_draws(saddle_graph *graph, graph_node *queue, size_t count) {
    for (size_t i = 0; i < count; i++) {
        FOR_PARENTS (graph, queue[i], parent) {
            if (graph->plies[*parent] != GRAPH_NOWHERE)
                continue;
            graph->plies[*parent] = graph->plies[queue[i]] + 1;
            queue[count++] = *parent;
        }
    }
}

static graph_result trace_endings(saddle_graph *graph, ending *endings, size_t count,
                                  graph_node *queue, uint32_t *ways_out) {
    for (graph_node node = 0; node < graph->count; node++) {
        graph->plies[node] = GRAPH_NOWHERE;
        ways_out[node] = graph_edge_count(graph, node);
    }
    for (size_t i = 0; i < count; i++) {
        const int *noted = graph->endings.items + i * graph_ending_size(graph);
        endings[i] = (ending){(graph_node)noted[0], noted[1]};
        graph->scores[noted[0]] = noted[1];
        graph->plies[noted[0]] = 0;
    }
    qsort(endings, count, sizeof *endings, by_size_then_sign);
    for (size_t first = 0, equal = 0; first < count; first += equal) {
        for (equal = 0;
             first + equal < count && endings[first + equal].score == endings[first].score; equal++)
            queue[equal] = endings[first + equal].node;
        if (endings[first].score == 0)
            trace_draws(graph, queue, graph_is_whole(graph) ? equal : 0);
        else if (!trace_back(graph, queue, equal, ways_out))
            return GRAPH_STOPPED;
    }
    return GRAPH_DONE;
}

graph_result saddle_graph_retrograde(saddle_graph *graph) {
    size_t count = graph->endings.count / graph_ending_size(graph);
    free(graph->scores);
    free(graph->plies);
    graph->scores = calloc(graph->count, sizeof *graph->scores);
    graph->plies = malloc(graph->count * sizeof *graph->plies);
    ending *endings = malloc((count + 1) * sizeof *endings);
    graph_node *queue = malloc(graph->count * sizeof *queue);
    uint32_t *ways_out = malloc(graph->count * sizeof *ways_out);
    graph_result result = GRAPH_OUT_OF_MEMORY;
    if (graph->scores && graph->plies && endings && queue && ways_out &&
        saddle_graph_find_parents(graph))
        result = trace_endings(graph, endings, count, queue, ways_out);
    free(endings);
    free(queue);
    free(ways_out);
    return result;
}

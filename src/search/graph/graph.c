#include "search/graph/graph.h"

/* Kahn's topological sort (1962). Any nodes that it leaves lie on or after a cycle. */
bool saddle_graph_look_for_cycle(saddle_graph *graph) {
    uint32_t *parents_left = calloc(2 * (size_t)graph->count, sizeof *parents_left);
    if (!parents_left)
        return false;
    graph_node *taken = parents_left + graph->count;
    size_t count = 0;
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        parents_left[graph->edges.items[edge]]++;
    for (graph_node node = 0; node < graph->count; node++)
        if (parents_left[node] == 0)
            taken[count++] = node;
    for (size_t i = 0; i < count; i++)
        FOR_SUCCESSORS (graph, taken[i], child)
            if (--parents_left[child] == 0)
                taken[count++] = child;
    graph->has_cycle = count < graph->count;
    free(parents_left);
    return true;
}

bool saddle_graph_find_parents(saddle_graph *graph) {
    free(graph->first_parents);
    free(graph->parents);
    graph->first_parents = calloc((size_t)graph->count + 1, sizeof *graph->first_parents);
    graph->parents = malloc((graph->edges.count + 1) * sizeof *graph->parents);
    if (!graph->first_parents || !graph->parents)
        return false;
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        graph->first_parents[graph->edges.items[edge]]++;
    for (graph_node node = 0; node < graph->count; node++)
        graph->first_parents[node + 1] += graph->first_parents[node];
    for (graph_node node = 0; node < graph->expanded; node++)
        FOR_SUCCESSORS (graph, node, child)
            graph->parents[--graph->first_parents[child]] = node;
    return true;
}

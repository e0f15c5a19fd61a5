/* Twins are nodes from which the game goes on alike, such as mirror images. They have equal values,
 * however long those would be as fractions. This finds them (a bisimulation) by splitting classes
 * of nodes until the members of each lead to the same classes with the same odds. */
#include "search/graph/graph.h"

#include <string.h>

typedef struct lead {
    graph_node to; /* a class, by its first node */
    int64_t weight;
} lead;

/* The classes that a node leads to, in order and each once. */
typedef struct signature {
    ARRAY(lead) leads;
    int64_t total;
} signature;

typedef struct refinement {
    saddle_graph *graph;
    graph_node *classes, *next_classes;
    graph_node *slots; /* the first node of a new class, plus one */
    size_t slot_count;
    signature own, other;
} refinement;

static int by_class(const void *left, const void *right) {
    graph_node a = ((const lead *)left)->to;
    graph_node b = ((const lead *)right)->to;
    return (a > b) - (a < b);
}

static void sign(const refinement *at, graph_node node, signature *made) {
    const saddle_graph *graph = at->graph;
    bool by_chance = graph_turn(graph, node) == SADDLE_CHANCE;
    lead *leads = made->leads.items;
    size_t count = 0;
    FOR_EDGES (graph, node, edge)
        leads[count++] = (lead){at->classes[graph->edges.items[edge]],
                                by_chance ? graph_weight(graph, edge) : 0};
    qsort(leads, count, sizeof *leads, by_class);
    made->leads.count = 0;
    made->total = 0;
    for (size_t i = 0; i < count; i++) {
        made->total += leads[i].weight;
        if (i > 0 && leads[i].to == array_last(made->leads).to)
            array_last(made->leads).weight += leads[i].weight;
        else
            leads[made->leads.count++] = leads[i];
    }
}

static int ending_of(const saddle_graph *graph, graph_node node) {
    return graph_turn(graph, node) == SADDLE_GAME_OVER ? (int)graph->values[node].low : 0;
}

static uint64_t hash_of(const refinement *at, graph_node node) {
    const signature *own = &at->own;
    uint64_t hash =
        random_mix((uint64_t)at->classes[node] << 32 | (uint32_t)ending_of(at->graph, node));
    for (const lead *each = own->leads.items; each < own->leads.items + own->leads.count; each++)
        hash = random_mix(
            hash + ((uint64_t)each->to << 32) +
            (uint64_t)(own->total ? ((saddle_int128)each->weight << 31) / own->total : 0));
    return hash;
}

/* `node` has its signature in `own`. */
static bool goes_on_alike(refinement *at, graph_node node, graph_node other) {
    const saddle_graph *graph = at->graph;
    if (at->classes[node] != at->classes[other] ||
        graph_turn(graph, node) != graph_turn(graph, other) ||
        ending_of(graph, node) != ending_of(graph, other))
        return false;
    sign(at, other, &at->other);
    bool alike = at->own.leads.count == at->other.leads.count;
    for (size_t i = 0; alike && i < at->own.leads.count; i++) {
        lead a = at->own.leads.items[i];
        lead b = at->other.leads.items[i];
        alike = a.to == b.to && (saddle_int128)a.weight * at->other.total ==
                                    (saddle_int128)b.weight * at->own.total;
    }
    return alike;
}

/* Returns whether any class was split. */
static bool split(refinement *at) {
    memset(at->slots, 0, at->slot_count * sizeof *at->slots);
    bool changed = false;
    for (graph_node node = 0; node < at->graph->count && watch_spend(at->graph->watch, 200);
         node++) {
        sign(at, node, &at->own);
        size_t index = (size_t)(hash_of(at, node) % at->slot_count);
        while (at->slots[index] && !goes_on_alike(at, node, at->slots[index] - 1))
            index = (index + 1) % at->slot_count;
        at->slots[index] = at->slots[index] ? at->slots[index] : node + 1;
        at->next_classes[node] = at->slots[index] - 1;
        changed |= at->next_classes[node] != at->classes[node];
    }
    memcpy(at->classes, at->next_classes, at->graph->count * sizeof *at->classes);
    return changed;
}

static graph_result refine(refinement *at) {
    enum { MOST_EDGES_READ = 50 * 1000 * 1000 };
    const saddle_graph *graph = at->graph;
    size_t widest = 1;
    for (graph_node node = 0; node < graph->count; node++)
        widest = graph_edge_count(graph, node) > widest ? graph_edge_count(graph, node) : widest;
    if (!array_reserve(at->own.leads, widest) || !array_reserve(at->other.leads, widest))
        return GRAPH_OUT_OF_MEMORY;
    for (size_t read = 0; read < MOST_EDGES_READ; read += graph->edges.count) {
        bool changed = split(at);
        if (!watch_allows(graph->watch))
            return GRAPH_STOPPED;
        if (!changed)
            return GRAPH_DONE;
    }
    return GRAPH_TOO_CLOSE;
}

graph_result saddle_graph_find_twins(saddle_graph *graph) {
    size_t size = graph->count * sizeof(graph_node);
    if (graph->twins || graph->twins_were_sought)
        return graph->twins ? GRAPH_DONE : GRAPH_TOO_CLOSE;
    if (!graph_claim(graph, 4 * size))
        return GRAPH_FULL;
    refinement at = {.graph = graph, .slot_count = 2 * (size_t)graph->count};
    at.classes = calloc(1, size);
    at.next_classes = calloc(1, size);
    at.slots = malloc(2 * size);
    graph_result result =
        at.classes && at.next_classes && at.slots ? refine(&at) : GRAPH_OUT_OF_MEMORY;
    graph->twins_were_sought = result == GRAPH_TOO_CLOSE;
    if (result == GRAPH_DONE)
        graph->twins = at.classes;
    else
        free(at.classes);
    graph->claimed_bytes -= (result == GRAPH_DONE ? 3 : 4) * size;
    free(at.next_classes);
    free(at.slots);
    free(at.own.leads.items);
    free(at.other.leads.items);
    return result;
}

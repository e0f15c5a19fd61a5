#include "search/hidden/witness.h"

/* Nodes are mostly wanted in order, so the last one is often on the way. */
static const void *state_at(witness *seer, uint32_t node) {
    const turn_graph *graph = seer->graph;
    size_t stride = saddle_state_stride(graph->game);
    bool is_new = !seer->states;
    if (is_new && !(seer->states = malloc(4 * stride)))
        return NULL;
    uint32_t at = node;
    for (seer->path.count = 0; at != seer->node && at != 0; at = graph->nodes.items[at].parent)
        if (!array_push(seer->path, at))
            return NULL;
    if (is_new || at != seer->node)
        memcpy(seer->states, graph->origin, stride);
    while (seer->path.count > 0) {
        const turn_node *next = graph->nodes.items + seer->path.items[--seer->path.count];
        saddle_turn_graph_follow(graph, next->parent, next->edge, seer->states,
                                 seer->states + stride, seer->states + 2 * stride);
        memcpy(seer->states, seer->states + stride, stride);
    }
    seer->node = node;
    return seer->states;
}

static bool name_moves(witness *seer, uint32_t node, int rank) {
    const saddle_game *game = seer->graph->game;
    const void *state = state_at(seer, node);
    for (int earlier = 0; state && earlier < rank; earlier++) {
        void *next = seer->states + (size_t)(1 + earlier % 2) * saddle_state_stride(game);
        game->rules->play(game, state, *graph_list(seer->graph, node, earlier).moves, next);
        state = next;
    }
    move_list list = graph_list(seer->graph, node, rank);
    for (uint32_t i = 0; state && i < list.count; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, list.moves[i], name);
        if (!saddle_text_store_keep(&seer->move_names, (uint32_t)seer->move_names.starts.count,
                                    name))
            return false;
    }
    return state != NULL;
}

const char *saddle_witness_move(witness *seer, uint32_t node, int rank, uint32_t index) {
    if (!hash_table_reserve(&seer->first_names, 1))
        return NULL;
    hash_probe lookup =
        hash_table_probe(&seer->first_names, node * SADDLE_MAX_PLAYERS + (uint32_t)rank);
    if (!hash_probe_next(&lookup)) {
        lookup.value = (uint32_t)seer->move_names.starts.count;
        if (!name_moves(seer, node, rank))
            return NULL;
        hash_table_insert(&seer->first_names, &lookup, lookup.value);
    }
    return saddle_text_store_at(&seer->move_names, lookup.value + index);
}

const char *saddle_witness_view(witness *seer, uint32_t view, int player) {
    const turn_graph *graph = seer->graph;
    bool hides = graph->game->rules->view != NULL;
    uint32_t number = hides ? view : view / SADDLE_MAX_PLAYERS;
    const char *known = saddle_text_store_at(&seer->drawings, number);
    const void *state =
        known ? NULL : state_at(seer, hides ? graph->viewed_at.items[view] : number);
    return state ? saddle_text_store_draw(&seer->drawings, number, graph->game, state, player)
                 : known;
}

void saddle_witness_line(witness *seer, uint32_t node, saddle_text *text) {
    const turn_graph *graph = seer->graph;
    const turn_node *at = graph->nodes.items + node;
    if (node == 0)
        return;
    saddle_witness_line(seer, at->parent, text);
    uint32_t later = graph->nodes.items[at->parent].width;
    for (int rank = 0; rank < node_list_count(graph->nodes.items + at->parent); rank++) {
        uint32_t count = graph_list(graph, at->parent, rank).count;
        later /= count;
        const char *name = saddle_witness_move(seer, at->parent, rank, at->edge / later % count);
        saddle_text_add(text, "%s%s", text->length ? " " : "", name ? name : "?");
    }
}

void saddle_witness_release(witness *seer) {
    free(seer->states);
    free(seer->path.items);
    hash_table_release(&seer->first_names);
    saddle_text_store_release(&seer->move_names);
    saddle_text_store_release(&seer->drawings);
    *seer = (witness){0};
}

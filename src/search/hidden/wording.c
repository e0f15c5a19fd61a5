#include "search/hidden/wording.h"

#include "text/setting.h"

const char *saddle_unrolled_action_name(unrolled_game *made, int player, size_t set,
                                        uint32_t action) {
    uint32_t node = made->form.own[player].sets.items[set].node;
    return saddle_witness_move(&made->seer, node, graph_rank(&made->graph, node, player), action);
}

/* A move is remembered as its sequence. */
static const char *words_for(void *context, uint32_t event) {
    const player_names *names = context;
    if (!(event & EVENT_MOVE))
        return saddle_witness_view(&names->game->seer, event, names->player);
    const decision_list *own = names->game->form.own + names->player;
    uint32_t sequence = event & ~EVENT_MOVE;
    size_t set = 0;
    for (size_t end = own->sets.count; end - set > 1;) {
        size_t middle = (set + end) / 2;
        *(own->sets.items[middle].first_sequence <= sequence ? &set : &end) = middle;
    }
    return saddle_unrolled_action_name(names->game, names->player, set,
                                       sequence - own->sets.items[set].first_sequence);
}

const char *saddle_unrolled_set_name(unrolled_game *made, int player, size_t set) {
    player_names *names = made->names + player;
    if (!names->game)
        *names = (player_names){made, player,
                                .sets = {&made->trie, made->memories[player].items,
                                         made->memories[player].count, words_for, names,
                                         .style = NAMES_UNCHOSEN}};
    return saddle_set_name(&names->sets, set);
}

static saddle_status refuse_size(const turn_graph *graph, saddle_error *error) {
    const saddle_game *game = graph->game;
    phrase size = graph->leaves > 1e15 ? saddle_phrase("%.0e", graph->leaves)
                                       : saddle_phrase_number((uint64_t)graph->leaves);
    saddle_error_set(error, "%s is too large to %s in %.4g MiB", game->name,
                     game->rules->view ? "unroll" : "list its positions",
                     (double)graph->memory / (1 << 20));
    if (game->rules->view && graph->leaves >= 1000)
        saddle_error_append(error, ", with some %s lines of play or more", size.text);
    saddle_error_append(error,
                        ". Raise %s; or make the game smaller, as by leaving out suits that do not "
                        "matter; or let %s or %s search it by sampling",
                        SETTING("memory"), COMMAND("best"), COMMAND("play"));
    return SADDLE_STOPPED;
}

saddle_status saddle_unroll_status(const unrolled_game *made, unroll_result result,
                                   saddle_error *error) {
    const saddle_game *game = made->graph.game;
    if (game_is_broken(game))
        return saddle_game_status(game, error);
    switch (result) {
    case UNROLL_DONE:
        return SADDLE_OK;
    case UNROLL_PAUSED:
        saddle_error_set(
            error, "stopped before %s was unrolled, at %s", game->name,
            saddle_phrase_count(made->graph.nodes.count, "position", "positions").text);
        return SADDLE_STOPPED;
    case UNROLL_TOO_LARGE:
        return refuse_size(&made->graph, error);
    case UNROLL_TOO_DEEP:
    case UNROLL_ENDLESS:
        return SADDLE_REFUSE(error,
                             "%s %s, so it cannot be unrolled. End it after so many rounds; or let "
                             "%s or %s search it by sampling",
                             game->name,
                             result == UNROLL_ENDLESS ? "can come back to a position"
                                                      : "has a line of play that is too long",
                             COMMAND("best"), COMMAND("play"));
    default:
        return SADDLE_OUT_OF_MEMORY(error);
    }
}

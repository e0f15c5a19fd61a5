#include "support/graph_game.h"

#include <math.h>

enum { LAYER_WIDTH = 10, MOST_PAYOFF = 50, MOST_CYCLIC = 10 };
static const saddle_feature feature_list[] = {{"amount", 0.25}};

static const game_node *node_at(const saddle_game *game, const void *state) {
    return &((const graph_game *)saddle_game_context(game))->nodes[*(const int *)state];
}

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(int *)state = 0;
}

static int turn(const saddle_game *game, const void *state) {
    return node_at(game, state)->turn;
}

static int list_first(int count, saddle_move *moves) {
    for (int i = 0; i < count; i++)
        moves[i] = (saddle_move)i;
    return count;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    return list_first(node_at(game, state)->branches, moves);
}

static int tactical(const saddle_game *game, const void *state, saddle_move *moves) {
    return list_first(node_at(game, state)->tactical, moves);
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    *(int *)next = node_at(game, state)->next[move];
}

static int payoff(const saddle_game *game, const void *state, int player) {
    return node_at(game, state)->payoffs[player];
}

static int weight(const saddle_game *game, const void *state, saddle_move move) {
    return node_at(game, state)->weights[move];
}

static void key(const saddle_game *game, const void *state, uint64_t *words) {
    (void)game;
    *words = (uint64_t) * (const int *)state;
}

static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    for (int player = 0; player < saddle_game_player_count(game); player++)
        saddle_measure_add(measure, player, 0, node_at(game, state)->amounts[player]);
}

static bool is_duel(graph_kind kind) {
    return kind.players == 2 && !kind.general_sum;
}

static void make_node(graph_game *made, int index, uint64_t *seed) {
    graph_kind kind = made->kind;
    game_node *node = &made->nodes[index];
    int layer = index / LAYER_WIDTH;
    int winner = random_below(seed, kind.players + 1);
    for (int player = 0; player < kind.players; player++) {
        node->amounts[player] = random_below(seed, 81) - 40;
        node->payoffs[player] = !kind.win_draw_loss
                                    ? random_below(seed, 2 * MOST_PAYOFF + 1) - MOST_PAYOFF
                                : winner == kind.players ? 0
                                                         : 2 * (winner == player) - 1;
    }
    if (is_duel(kind))
        node->payoffs[1] = -node->payoffs[0];
    bool ends = kind.layers ? layer == kind.layers - 1 || (layer > 1 && random_below(seed, 12) == 0)
                            : index >= made->count - 3;
    bool by_chance =
        kind.chance && index > 0 && (kind.layers ? layer % 3 == 2 : random_below(seed, 3) == 0);
    node->turn = ends        ? SADDLE_GAME_OVER
                 : by_chance ? SADDLE_CHANCE
                             : random_below(seed, kind.players);
    node->branches = 1 + random_below(seed, kind.layers ? GRAPH_MOST_BRANCHES : 3);
    node->tactical = kind.tactical ? random_below(seed, node->branches + 1) / 2 : 0;
    for (int i = 0; i < node->branches; i++) {
        node->weights[i] = 1 + random_below(seed, 5);
        node->next[i] = kind.layers ? (layer + 1) * LAYER_WIDTH + random_below(seed, LAYER_WIDTH)
                                    : random_below(seed, made->count);
    }
}

graph_game *graph_game_new(graph_kind kind, uint64_t seed) {
    graph_game *made = calloc(1, sizeof *made);
    require(made, "out of memory");
    kind.players = kind.players ? kind.players : 2;
    made->kind = kind;
    made->count = kind.layers ? kind.layers * LAYER_WIDTH : kind.cyclic_nodes;
    seed = random_mix(seed);
    for (int index = 0; index < made->count; index++)
        make_node(made, index, &seed);
    made->rules = (saddle_rules){
        .size = sizeof made->rules,
        .players = kind.players,
        .win_draw_loss = kind.win_draw_loss,
        .general_sum = kind.general_sum,
        .chance = kind.chance,
        .repeats = !kind.layers,
        .start = start,
        .turn = turn,
        .moves = list_moves,
        .play = play,
        .payoff = payoff,
        .weight = kind.chance ? weight : NULL,
        .key = kind.keyless ? NULL : key,
        .features = kind.features ? features : NULL,
        .tactical = kind.tactical ? tactical : NULL,
    };
    saddle_game_spec spec = {.size = sizeof spec,
                             .rules = &made->rules,
                             .context = made,
                             .state_size = sizeof(int),
                             .max_moves = GRAPH_MOST_BRANCHES,
                             .key_bits = 8,
                             .score_limit = MOST_PAYOFF,
                             .features = feature_list,
                             .feature_count = kind.features};
    saddle_error error;
    require(saddle_game_new(&spec, &made->game, &error) == SADDLE_OK, "%s", error.message);
    return made;
}

graph_game *graph_game_of_close_calls(graph_kind kind, uint64_t seed) {
    graph_game *made = graph_game_new(kind, seed);
    for (game_node *node = made->nodes; node < made->nodes + made->count; node++) {
        for (int player = 0; player < GRAPH_MOST_PLAYERS; player++)
            node->payoffs[player] %= 2;
        if (node > made->nodes && node->turn >= 0 && random_below(&seed, 3) == 0)
            node->turn = SADDLE_CHANCE;
        if (random_below(&seed, 4))
            node->weights[0] = 1 << 30;
    }
    return made;
}

void graph_game_free(graph_game *made) {
    saddle_game_free(made->game);
    free(made);
}

saddle_position *graph_game_position(const graph_game *made, int node) {
    saddle_position *position = NULL;
    require(saddle_position_from_state(made->game, &node, &position, NULL) == SADDLE_OK,
            "no position");
    return position;
}

static double probability(const game_node *node, int branch) {
    double total = 0;
    for (int i = 0; i < node->branches; i++)
        total += node->weights[i];
    return node->weights[branch] / total;
}

static payoff_vector estimate(const graph_game *made, const game_node *node) {
    payoff_vector value = {0};
    for (int player = 0; made->kind.features && player < made->kind.players; player++)
        value.of[player] =
            feature_list->weight *
            (node->amounts[player] - (is_duel(made->kind) ? node->amounts[!player] : 0));
    return value;
}

payoff_vector graph_game_search(const graph_game *made, int index, int depth) {
    const game_node *node = &made->nodes[index];
    if (node->turn == SADDLE_GAME_OVER)
        return (payoff_vector){{node->payoffs[0], node->payoffs[1], node->payoffs[2]}};
    bool at_limit = depth <= 0;
    payoff_vector best = at_limit ? estimate(made, node) : (payoff_vector){0};
    int count = !at_limit ? node->branches : node->turn == SADDLE_CHANCE ? 0 : node->tactical;
    for (int i = 0; i < count; i++) {
        bool is_free =
            node->turn != SADDLE_CHANCE && made->nodes[node->next[i]].turn == SADDLE_CHANCE;
        payoff_vector value = graph_game_search(made, node->next[i], depth - !is_free);
        for (int player = 0; node->turn == SADDLE_CHANCE && player < GRAPH_MOST_PLAYERS; player++)
            best.of[player] += probability(node, i) * value.of[player];
        if (node->turn >= 0 &&
            ((i == 0 && !at_limit) || value.of[node->turn] > best.of[node->turn] + 1e-13))
            best = value;
    }
    return best;
}

/* The chance of each step, with the payoff of a finished game in the last column. */
typedef double chain[MOST_CYCLIC][MOST_CYCLIC + 1];

/* Takes out one node after another. One that only ever comes back to itself pays 0. */
static void solve_chain(chain steps, int count, double *values) {
    for (int gone = 0; gone < count; gone++) {
        double leaving = 1 - steps[gone][gone];
        steps[gone][gone] = 0;
        for (int to = 0; to <= MOST_CYCLIC; to++)
            steps[gone][to] = leaving > 1e-11 ? steps[gone][to] / leaving : 0;
        for (int from = 0; from < count; from++) {
            double through = steps[from][gone];
            steps[from][gone] = 0;
            for (int to = 0; to <= MOST_CYCLIC; to++)
                steps[from][to] += through * steps[gone][to];
        }
    }
    for (int node = 0; node < count; node++)
        values[node] = steps[node][MOST_CYCLIC];
}

static void value_strategies(const graph_game *made, const int *choices, double *values) {
    chain steps = {0};
    for (int index = 0; index < made->count; index++) {
        const game_node *node = &made->nodes[index];
        if (node->turn == SADDLE_GAME_OVER)
            steps[index][MOST_CYCLIC] = node->payoffs[0];
        else if (node->turn >= 0)
            steps[index][node->next[choices[index]]] = 1;
        for (int i = 0; node->turn == SADDLE_CHANCE && i < node->branches; i++)
            steps[index][node->next[i]] += probability(node, i);
    }
    solve_chain(steps, made->count, values);
}

/* Counts through one player's strategies. False when it is back at the first. */
static bool next_strategy(const graph_game *made, int player, int *choices) {
    for (int index = 0; index < made->count; index++) {
        if (made->nodes[index].turn != player)
            continue;
        choices[index] = (choices[index] + 1) % made->nodes[index].branches;
        if (choices[index] > 0)
            return true;
    }
    return false;
}

void graph_game_brute_force(const graph_game *made, const int *fixed, int player, double *values) {
    int choices[MOST_CYCLIC] = {0};
    for (int node = 0; node < made->count; node++) {
        values[node] = -INFINITY;
        choices[node] = fixed && made->nodes[node].turn == player ? fixed[node] : 0;
    }
    do {
        double worst[MOST_CYCLIC];
        for (int node = 0; node < made->count; node++)
            worst[node] = INFINITY;
        do {
            double found[MOST_CYCLIC];
            value_strategies(made, choices, found);
            for (int node = 0; node < made->count; node++)
                worst[node] = fmin(worst[node], found[node]);
        } while (!(fixed && player == 1) && next_strategy(made, 1, choices));
        for (int node = 0; node < made->count; node++)
            values[node] = fmax(values[node], worst[node]);
    } while (!(fixed && player == 0) && next_strategy(made, 0, choices));
}

int graph_game_plies_to_win(const graph_game *made, int root, int player) {
    bool wins[2][GRAPH_MOST_NODES] = {0};
    for (int plies = 0; plies <= made->count; plies++) {
        for (int index = 0; index < made->count; index++) {
            const game_node *node = &made->nodes[index];
            int winning = 0;
            for (int i = 0; node->turn >= 0 && i < node->branches; i++)
                winning += wins[!(plies % 2)][node->next[i]];
            wins[plies % 2][index] = node->turn == SADDLE_GAME_OVER
                                         ? node->payoffs[player] > 0
                                         : winning >= (node->turn == player ? 1 : node->branches);
        }
        if (wins[plies % 2][root])
            return plies;
    }
    return -1;
}

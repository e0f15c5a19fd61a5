/* Teaching by best-first minimax. The well-searched nodes below the root are examples too, by their
 * minimax values, as in TreeStrap (Veness, Silver, Uther and Blair, 2009). */
#include "game/payoff.h"
#include "learn/network/teacher.h"
#include "search/mcts/mcts.h"

enum {
    FEWEST_VISITS = 3, /* of a node that is learned from */
    MOST_NODES = 4000, /* in a search, once it has had a few expansions */
    FEW_EXPANSIONS = 4,
    DEEPEST_TAKEN = 24,
};

typedef struct best_first_teacher {
    teacher public;
    const network *net;
    unsigned char *states; /* of a line below the root */
    mcts_tree tree;
} best_first_teacher;

static const mcts_node *best_child(const mcts_tree *tree, const mcts_node *node) {
    const mcts_node *best = mcts_child(tree, node, 0);
    for (int i = 1; i < node->count; i++) {
        const mcts_node *child = mcts_child(tree, node, i);
        if (mcts_prefers(child->payoffs[node->turn], child->plies, best->payoffs[node->turn],
                         best->plies))
            best = child;
    }
    return best;
}

/* The children are in a random order, so the first few that are worse are a fair sample. */
static void judge(const best_first_teacher *own, const mcts_node *node, example *made) {
    const network *net = own->net;
    for (int i = 0; i < net->output_count; i++)
        made->payoffs[i] = (float)payoff_real(net->game, node->payoffs[i]);
    if (node->turn < 0)
        return;
    const mcts_node *best = best_child(&own->tree, node);
    made->moves[made->move_count++] = best->move;
    for (int i = 0; i < node->count && made->move_count < EXAMPLE_MOVES; i++) {
        const mcts_node *child = mcts_child(&own->tree, node, i);
        if (child->payoffs[node->turn] < best->payoffs[node->turn])
            made->moves[made->move_count++] = child->move;
    }
    made->move_count = made->move_count > 1 ? made->move_count : 0;
}

static void take_examples_below(const best_first_teacher *own, const mcts_node *node,
                                const void *state, int depth, replay *examples) {
    const saddle_game *game = own->net->game;
    void *next = own->states + (size_t)depth * saddle_state_stride(game);
    for (int i = 0; i < node->count && depth < DEEPEST_TAKEN; i++) {
        const mcts_node *child = mcts_child(&own->tree, node, i);
        if (!child->children || (!child->proven && child->visits < FEWEST_VISITS))
            continue;
        game->rules->play(game, state, child->move, next);
        example *made = replay_add(examples);
        example_describe(own->net, next, child->turn, made);
        judge(own, child, made);
        take_examples_below(own, child, next, depth + 1, examples);
    }
}

/* Noise chooses among moves that are nearly as good. */
static const mcts_node *choose(const best_first_teacher *own, const mcts_node *root,
                               uint64_t *seed) {
    const double noise = 0.1 * own->public.evaluator->spread;
    if (root->proven)
        return best_child(&own->tree, root);
    const mcts_node *chosen = mcts_child(&own->tree, root, 0);
    double highest = -INFINITY;
    for (int i = 0; i < root->count; i++) {
        const mcts_node *child = mcts_child(&own->tree, root, i);
        double worth = child->payoffs[root->turn] + noise * random_fraction(seed);
        chosen = worth > highest ? child : chosen;
        highest = worth > highest ? worth : highest;
    }
    return chosen;
}

static void begin(teacher *public, const lesson *asked, uint64_t *seed) {
    mcts_tree *tree = &((best_first_teacher *)public)->tree;
    tree->past = asked->past;
    tree->past_count = asked->past_count;
    tree->nodes = 0;
    saddle_mcts_begin(tree, asked->state, asked->moves, asked->count, random_next(seed));
}

/* At first, many games teach more than good ones. */
static uint32_t expansions_for(const network *net) {
    enum { FIRST = 16, LAST = 64, GAMES_FOR_ONE_MORE = 4000 };
    uint64_t more = net->games / GAMES_FOR_ONE_MORE;
    return more < LAST - FIRST ? FIRST + (uint32_t)more : LAST;
}

static bool search(teacher *public, lesson *asked, replay *examples, uint64_t *seed,
                   uint64_t *nodes) {
    enum { PORTION = 32 };
    const double slip = 0.05;
    best_first_teacher *own = (best_first_teacher *)public;
    mcts_tree *tree = &own->tree;
    tree->fuel = PORTION;
    *nodes += PORTION;
    own->net->game->engine->mcts(tree);
    /* A search is judged between expansions, when every child has a value. */
    const mcts_node *root = tree->path[0];
    bool has_enough = root->visits >= expansions_for(own->net) ||
                      (root->visits >= FEW_EXPANSIONS && tree->nodes >= MOST_NODES);
    if (has_enough && tree->phase == MCTS_EXPANSION)
        mcts_abandon_expansion(tree);
    if (!root->proven && !has_enough)
        return false;
    judge(own, root, asked->judged);
    take_examples_below(own, root, asked->state, 0, examples);
    const mcts_node *chosen = choose(own, root, seed);
    asked->move = chosen->move;
    asked->strays =
        chosen->payoffs[root->turn] < root->payoffs[root->turn] - slip * public->evaluator->spread;
    return true;
}

static void release(teacher *public) {
    best_first_teacher *own = (best_first_teacher *)public;
    saddle_mcts_release(&own->tree);
    free(own->states);
    saddle_evaluator_free(public->evaluator);
    free(own);
}

teacher *saddle_best_first_teacher_new(const saddle_weights *weights) {
    enum { NODE_SIZE = 128 };
    const saddle_game *game = weights->game;
    best_first_teacher *own = calloc(1, sizeof *own);
    if (!own)
        return NULL;
    own->public =
        (teacher){begin, search, release, .lambda = 0.6, .line_copies = 3, .fresh_eighths = 2};
    own->net = weights->network;
    own->states = malloc((DEEPEST_TAKEN + 1) * saddle_state_stride(game));
    if (!own->states || !saddle_evaluator_for(weights, &own->public.evaluator) ||
        !saddle_mcts_init(&own->tree, game,
                          NODE_SIZE *
                              (MOST_NODES + FEW_EXPANSIONS * (size_t)game->shape.max_moves))) {
        release(&own->public);
        return NULL;
    }
    own->tree.evaluator = own->public.evaluator;
    return &own->public;
}

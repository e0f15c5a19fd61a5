/* Teaching by a few iterations of selective alpha-beta. */
#include "learn/network/teacher.h"
#include "search/play/iterative_deepening.h"

typedef struct alpha_beta_teacher {
    teacher public;
    const network *net;
    play_tt tt;
    play_root root;
} alpha_beta_teacher;

static void begin(teacher *public, const lesson *asked, uint64_t *seed) {
    alpha_beta_teacher *own = (alpha_beta_teacher *)public;
    play_stack *stack = &own->root.stack;
    public->is_out_of_memory = !saddle_play_root_begin(&own->root, asked->state, asked->turn,
                                                       asked->moves, asked->count, 1);
    own->root.most_depth = SADDLE_MAX_THINKING_DEPTH;
    own->tt.age++;
    /* The network has changed since the last game, so nothing in the table may be found. */
    stack->salt = asked->is_new_game ? random_next(seed) : stack->salt;
    stack->features = public->features;
    stack->evaluator = public->features ? NULL : public->evaluator;
    stack->past = asked->past;
    stack->past_count = int_max(0, asked->past_count - 1);
    stack->nodes = 0;
}

/* After which no iteration is begun. At first, many games teach more than good ones. */
static uint64_t nodes_for(const network *net) {
    enum { FIRST = 40, LAST = 200, GAMES_FOR_ONE_MORE = 1000 };
    uint64_t more = net->games / GAMES_FOR_ONE_MORE;
    return more < LAST - FIRST ? FIRST + more : LAST;
}

/* The first player's. */
static double payoff_of(const play_root *root, int turn) {
    const saddle_game *game = root->stack.game;
    play_score score = turn == 0 ? root->choice.score : -root->choice.score;
    double sums[SADDLE_MAX_PLAYERS] = {(double)score / (double)root->stack.unit};
    if (!rules_score_distance(game->rules))
        return sums[0] / game->payoff_denominator;
    if (play_is_decisive(score))
        return score > 0 ? 1 : -1;
    return evaluation_estimate(game->rules, sums, 0);
}

static void judge(const play_root *root, lesson *asked) {
    const saddle_game *game = root->stack.game;
    const saddle_rules *rules = game->rules;
    asked->judged->payoffs[0] = (float)payoff_of(root, asked->turn);
    asked->move = root->moves[0].move;
    lesson_list_moves(asked);
    asked->is_unquiet =
        rules->tactical && ((rules->threatened && rules->threatened(game, asked->state)) ||
                            (rules->gain && rules->gain(game, asked->state, asked->move) > 0));
}

static bool search(teacher *public, lesson *asked, replay *examples, uint64_t *seed,
                   uint64_t *nodes) {
    enum { PORTION = 64, LONGEST_OVERRUN = 16 };
    (void)examples;
    (void)seed;
    alpha_beta_teacher *own = (alpha_beta_teacher *)public;
    play_root *root = &own->root;
    uint64_t before = root->stack.nodes;
    int depth = root->depth;
    root->stack.fuel = PORTION;
    saddle_play_root_deepen(root);
    *nodes += root->stack.nodes - before;
    public->is_out_of_memory = root->out_of_memory;
    uint64_t enough = nodes_for(own->net) * (root->depth > depth ? 1 : LONGEST_OVERRUN);
    if (!root->finished && (root->stack.nodes < enough || root->choice.depth == 0))
        return false;
    judge(root, asked);
    return true;
}

static void release(teacher *public) {
    alpha_beta_teacher *own = (alpha_beta_teacher *)public;
    saddle_play_root_release(&own->root);
    saddle_play_tt_release(&own->tt);
    saddle_evaluator_free(public->evaluator);
    free(own);
}

teacher *saddle_alpha_beta_teacher_new(const saddle_weights *weights) {
    enum { TABLE_SIZE = 1 << 17 };
    alpha_beta_teacher *own = calloc(1, sizeof *own);
    if (!own)
        return NULL;
    own->public =
        (teacher){begin, search, release, .lambda = 0.8, .line_copies = 1, .fresh_eighths = 6};
    own->net = weights->network;
    own->root.stack.techniques = TECHNIQUE_SELECTIVE;
    own->root.stack.uses_knowledge = true;
    if (!saddle_play_tt_init(&own->tt, TABLE_SIZE) ||
        !saddle_play_root_init(&own->root, weights->game, &own->tt, weights) ||
        !saddle_evaluator_for(weights, &own->public.evaluator)) {
        release(&own->public);
        return NULL;
    }
    return &own->public;
}

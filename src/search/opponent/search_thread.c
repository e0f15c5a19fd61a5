/* One thread's part in thinking: it feeds a kernel fuel, a little at a time, and reads the clock in
 * between. */
#include "search/opponent/opponent.h"

enum { LEG_NODES = 1024, SAMPLED_SHARE = 3 };

static bool is_settled(const play_lane *lane) {
    return lane->sampler.path[0]->settled;
}

/* Once random games have found a win or a loss, deepening may still find a better way to it. */
static bool is_done(const saddle_opponent *opponent, const play_lane *lane) {
    const saddle_deepening *root = &lane->deepening;
    if (!opponent->sampling || root->concluded || root->out_of_memory)
        return root->finished;
    const sample_node *top = lane->sampler.path[0];
    return top->settled && (root->finished || !rules_are_timed(opponent->game->rules) ||
                            top->payoffs[top->turn] == 0 || root->choice.depth >= top->plies);
}

static void pass_on_refutations(play_lane *lane) {
    for (int i = 0; i < lane->deepening.count; i++) {
        const root_move *judged = &lane->deepening.moves[i];
        if (judged->lost_in)
            saddle_sampler_refute(&lane->sampler, judged->listed, judged->lost_in);
    }
}

static void start_leg(saddle_opponent *opponent, play_lane *lane) {
    const saddle_deepening *root = &lane->deepening;
    uint64_t nodes = opponent->most_nodes / (SAMPLED_SHARE + 1) + 1;
    nodes = nodes < LEG_NODES ? nodes : LEG_NODES;
    bool deepening_is_due = lane->nodes == 0 || lane->leg_samples ||
                            (play_is_decisive(root->choice.score) && root->at == 0);
    lane->leg_samples =
        opponent->sampling && !is_settled(lane) && (root->finished || !deepening_is_due);
    lane->leg_ends = lane->nodes + (lane->leg_samples ? SAMPLED_SHARE * nodes : nodes);
    if (lane->leg_samples)
        pass_on_refutations(lane);
    if (lane == opponent->lanes[0])
        saddle_play_table_grow(&opponent->table,
                               root->thinker.stores * (uint64_t)opponent->threads);
}

static void burn(saddle_opponent *opponent, play_lane *lane, uint64_t fuel) {
    saddle_thinker *thinker = &lane->deepening.thinker;
    thinker->nodes = lane->sampler.nodes = 0;
    if (lane->leg_samples) {
        lane->sampler.fuel = (int64_t)fuel;
        opponent->game->engine->sample(&lane->sampler);
    } else {
        thinker->fuel = (int64_t)fuel;
        saddle_deepening_run(&lane->deepening);
    }
    lane->nodes += thinker->nodes + lane->sampler.nodes;
    opponent->nodes += thinker->nodes + lane->sampler.nodes;
    if (lane->leg_samples ? is_settled(lane) : lane->deepening.finished)
        lane->leg_ends = lane->nodes;
}

/* The first lane reports each depth, and says whether the clock allows another. */
static void take_stock(saddle_opponent *opponent, double elapsed) {
    saddle_deepening *root = &opponent->lanes[0]->deepening;
    double seconds = opponent->advice.seconds + elapsed;
    if (opponent->budget.on_depth && !opponent->sampling) {
        root->out_of_memory |= !saddle_advise(opponent);
        root->finished |= root->out_of_memory;
        saddle_advice so_far = opponent->advice;
        so_far.seconds = seconds;
        if (!root->out_of_memory)
            opponent->budget.on_depth(opponent->budget.context, &so_far);
    }
    if (saddle_clock_is_spent(&opponent->plan, root, seconds))
        opponent->stopped = true;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

void saddle_lane_run(void *context, int index) {
    const double between_readings = 100e-6;
    saddle_opponent *opponent = context;
    play_lane *lane = opponent->lanes[index];
    saddle_timer timer = opponent->slice;
    uint64_t portion = 1;
    while (!opponent->paused && !opponent->stopped) {
        uint64_t spent = opponent->nodes;
        if (lane->nodes >= lane->leg_ends && is_done(opponent, lane)) {
            if (index > 0)
                return;
            opponent->stopped = true;
        } else if (spent >= opponent->most_nodes || game_is_broken(opponent->game)) {
            opponent->stopped = true;
        } else {
            if (lane->nodes >= lane->leg_ends)
                start_leg(opponent, lane);
            double before = timer.elapsed;
            int depth = lane->deepening.choice.depth;
            burn(opponent, lane,
                 least(portion, least(lane->leg_ends - lane->nodes, opponent->most_nodes - spent)));
            bool quick = saddle_timer_read(&timer) - before < between_readings;
            portion = quick ? least(2 * portion, LEG_NODES) : (portion + 3) / 4;
            if (index == 0 && lane->deepening.choice.depth > depth)
                take_stock(opponent, timer.elapsed);
            if (saddle_timer_expired(&timer))
                opponent->paused = true;
        }
    }
}

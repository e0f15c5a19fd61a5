/* Turning what the lanes have found into the public saddle_advice. */
#include "search/opponent.h"

static void set_forced(saddle_opponent *opponent, int sign, int plies) {
    const void *state = opponent->lanes[0]->deepening.thinker.frames->state;
    opponent->advice.score = sign * saddle_customary_win(opponent->game, state, plies);
    /* A game's bounds can promise a win with no date. */
    opponent->advice.plies = plies < SADDLE_MAX_SCORE / 2 ? plies : -1;
    opponent->advice.estimated = false;
}

static bool set_line(saddle_opponent *opponent, const saddle_move *line, int length) {
    opponent->advice.move = line[0];
    return saddle_name_list_add_line(&opponent->line, opponent->game,
                                     opponent->lanes[0]->deepening.thinker.frames->state, line,
                                     (size_t)length);
}

/* Until every move has been searched, a loss speaks only of the one chosen. */
static bool advise_by_depth(saddle_opponent *opponent) {
    const saddle_rules *rules = opponent->game->rules;
    const saddle_deepening *root = &opponent->lanes[0]->deepening;
    const play_frame *frame = root->thinker.frames;
    saddle_advice *advice = &opponent->advice;
    play_score score = root->rising ? root->risen_to : root->choice.score;
    advice->method = !rules_are_duel(rules) ? "max-n"
                     : rules->chance        ? "expectiminimax"
                                            : "alpha-beta";
    advice->depth = root->choice.depth;
    advice->estimated = !root->choice.certain;
    advice->score = (double)score / (double)root->thinker.unit;
    if (score >= PLAY_SLOWEST_WIN ||
        (score <= -PLAY_SLOWEST_WIN && (root->at == 0 || root->choice.certain)))
        set_forced(opponent, score > 0 ? 1 : -1, (int)(PLAY_WIN - llabs(score)));
    else if (rules->win_draw_loss && advice->estimated && !rules_are_timed(rules))
        advice->score = fmax(-SADDLE_SHORT_OF_A_WIN, fmin(SADDLE_SHORT_OF_A_WIN, advice->score));
    else if (rules_are_timed(rules))
        advice->score =
            evaluation_estimate(rules, (const double[SADDLE_MAX_PLAYERS]){advice->score}, 0);
    return root->rising ? set_line(opponent, &root->moves[root->at].move, 1)
                        : set_line(opponent, frame->line, frame->line_length);
}

static bool advise_by_samples(saddle_opponent *opponent) {
    enum { LONGEST_LINE = 64, FEWEST_VISITS = 8 };
    const saddle_rules *rules = opponent->game->rules;
    const saddle_sampler *samplers[SADDLE_MAX_THREADS];
    samplers[0] = &opponent->lanes[0]->sampler;
    for (int i = 1; i < opponent->threads; i++)
        samplers[i] = &opponent->lanes[i]->sampler;
    saddle_advice *advice = &opponent->advice;
    const sample_node *node = samplers[0]->path[0];
    sample_node merged;
    int index = saddle_sampler_choose(samplers, opponent->threads, node, &merged, &advice->score);
    bool is_win = merged.settled && advice->score == game_payoff_limit(opponent->game, rules);
    advice->method = "monte-carlo";
    advice->estimated = !is_win && !node->settled;
    if (!advice->estimated && rules_are_timed(rules) && advice->score != 0)
        set_forced(opponent, advice->score > 0 ? 1 : -1,
                   merged.plies < SAMPLE_UNDATED ? merged.plies + 1 : SADDLE_MAX_SCORE);
    else if (advice->estimated && rules->win_draw_loss)
        advice->score *= SADDLE_SHORT_OF_A_WIN;

    saddle_move line[LONGEST_LINE];
    for (advice->depth = 0;;) {
        node = sample_child(samplers[0], node, index);
        line[advice->depth++] = node->move;
        if (advice->depth == LONGEST_LINE || !node->children || node->turn < 0 ||
            (!node->settled && node->visits < FEWEST_VISITS))
            return set_line(opponent, line, advice->depth);
        double payoff = 0;
        index = saddle_sampler_choose(samplers, 1, node, &merged, &payoff);
    }
}

/* Random games cannot tell a gain now from the same gain later, and would put it off for ever. With
 * no evaluation, a gain that deepening has found comes from finished games alone. */
static bool samples_know_better(const saddle_opponent *opponent) {
    const play_lane *lane = opponent->lanes[0];
    const saddle_deepening *root = &lane->deepening;
    if (!opponent->sampling || root->concluded || root->choice.score >= PLAY_SLOWEST_WIN)
        return false;
    bool has_stood = root->choice.depth > 2 * root->choice.first_depth;
    if (root->choice.score > 0 && has_stood && play_may_dawdle(opponent->game->rules))
        return false;
    sample_node merged;
    double payoff = 0;
    saddle_sampler_choose((const saddle_sampler *[]){&lane->sampler}, 1, lane->sampler.path[0],
                          &merged, &payoff);
    return root->choice.score <= 0 ||
           payoff * (double)root->thinker.unit > (double)root->choice.score + 1;
}

bool saddle_advise(saddle_opponent *opponent) {
    saddle_advice *advice = &opponent->advice;
    saddle_name_list_clear(&opponent->line);
    advice->plies = -1;
    if (!(samples_know_better(opponent) ? advise_by_samples(opponent) : advise_by_depth(opponent)))
        return false;
    advice->line = opponent->line.list.items;
    advice->line_length = opponent->line.list.count;
    advice->move_name = advice->line[0];
    advice->nodes = opponent->nodes;
    return true;
}

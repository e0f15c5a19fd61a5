/* Turning what the lanes have found into the public saddle_advice. */
#include "search/opponent/opponent.h"

static const void *root_state(const saddle_opponent *opponent) {
    return opponent->lanes[0]->deepening.thinker.frames->state;
}

static void set_forced(const saddle_opponent *opponent, saddle_advice *advice, int sign,
                       int plies) {
    advice->score = sign * saddle_customary_win(opponent->game, root_state(opponent), plies);
    /* A game's bounds can promise a win with no date. */
    advice->plies = plies < SADDLE_MAX_SCORE / 2 ? plies : -1;
    advice->estimated = false;
    advice->lead = 0;
}

static bool set_line(saddle_opponent *opponent, saddle_advice *advice, const saddle_move *line,
                     int length) {
    advice->move = line[0];
    advice->line_length = (size_t)length;
    return saddle_name_list_add_line(&opponent->line, opponent->game, root_state(opponent), line,
                                     (size_t)length);
}

/* `holds` says that a loss is not just that of a move which another may yet replace. */
static void set_score(const saddle_opponent *opponent, saddle_advice *advice, play_score score,
                      bool holds) {
    const saddle_rules *rules = opponent->game->rules;
    const saddle_deepening *root = &opponent->lanes[0]->deepening;
    advice->estimated = !root->choice.certain;
    advice->plies = -1;
    advice->score = advice->lead = (double)score / (double)root->thinker.unit;
    if (score >= PLAY_SLOWEST_WIN || (score <= -PLAY_SLOWEST_WIN && holds))
        set_forced(opponent, advice, score > 0 ? 1 : -1, (int)(PLAY_WIN - llabs(score)));
    else if (rules->win_draw_loss && advice->estimated && !rules_are_timed(rules))
        advice->score = fmax(-SADDLE_SHORT_OF_A_WIN, fmin(SADDLE_SHORT_OF_A_WIN, advice->score));
    else if (rules_are_timed(rules))
        advice->score =
            evaluation_estimate(rules, (const double[SADDLE_MAX_PLAYERS]){advice->score}, 0);
}

static bool add_alternatives(saddle_opponent *opponent) {
    const saddle_deepening *root = &opponent->lanes[0]->deepening;
    for (const root_line *line = root->lines; line < root->lines + root->wanted; line++) {
        if (line->length == 0 || line->moves[0] == opponent->advice.move ||
            opponent->alternatives.count + 1 == (size_t)root->wanted)
            continue;
        saddle_advice other = opponent->advice;
        set_score(opponent, &other, line->score, true);
        if (!set_line(opponent, &other, line->moves, line->length) ||
            !array_push(opponent->alternatives, other))
            return false;
    }
    return true;
}

static bool advise_by_depth(saddle_opponent *opponent) {
    const saddle_rules *rules = opponent->game->rules;
    const saddle_deepening *root = &opponent->lanes[0]->deepening;
    const play_frame *frame = root->thinker.frames;
    saddle_advice *advice = &opponent->advice;
    advice->method = !rules_are_duel(rules) ? "max-n"
                     : rules->chance        ? "expectiminimax"
                                            : "alpha-beta";
    advice->depth = root->choice.depth;
    set_score(opponent, advice, root->rising ? root->risen_to : root->choice.score,
              root->at == 0 || root->first > 0 || root->choice.certain);
    return (root->rising ? set_line(opponent, advice, &root->moves[root->at].move, 1)
                         : set_line(opponent, advice, frame->line, frame->line_length)) &&
           add_alternatives(opponent);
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
        set_forced(opponent, advice, advice->score > 0 ? 1 : -1,
                   merged.plies < SAMPLE_UNDATED ? merged.plies + 1 : SADDLE_MAX_SCORE);
    else if (advice->estimated && rules->win_draw_loss)
        advice->score *= SADDLE_SHORT_OF_A_WIN;

    saddle_move line[LONGEST_LINE];
    for (advice->depth = 0;;) {
        node = sample_child(samplers[0], node, index);
        line[advice->depth++] = node->move;
        if (advice->depth == LONGEST_LINE || !node->children || node->turn < 0 ||
            (!node->settled && node->visits < FEWEST_VISITS))
            return set_line(opponent, advice, line, advice->depth);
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
    if (root->choice.score > 0 && has_stood &&
        play_may_dawdle(&root->thinker, opponent->game->rules))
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
    advice->lead = 0;
    advice->nodes = opponent->nodes + opponent->book_nodes;
    advice->alternative_count = opponent->alternatives.count = opponent->alternative_list.count = 0;
    if (!(samples_know_better(opponent) ? advise_by_samples(opponent) : advise_by_depth(opponent)))
        return false;

    /* Only now has the list of names stopped moving. */
    const char *const *names = opponent->line.list.items;
    for (size_t i = 0; i <= opponent->alternatives.count; i++) {
        saddle_advice *named = i ? &opponent->alternatives.items[i - 1] : advice;
        named->line = names;
        named->move_name = names[0];
        names += named->line_length;
        if (i > 0 && !array_push(opponent->alternative_list, named))
            return false;
    }
    advice->alternatives = opponent->alternative_list.items;
    advice->alternative_count = opponent->alternative_list.count;
    return true;
}

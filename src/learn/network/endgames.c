#include "learn/network/endgames.h"

#include "game/payoff.h"
#include "search/solver/probes.h"

bool saddle_endgames_init(endgames *own, const saddle_game *game) {
    enum { MEMORY = 1 << 20 };
    const saddle_rules *rules = game->rules;
    if (!rules_are_combinatorial(rules) || rules->win_draw_loss || rules->repeats ||
        rules->intractable)
        return true;
    return saddle_proof_pool_new(game, NULL, MEMORY, 1, &own->pool, NULL) == SADDLE_OK;
}

void saddle_endgames_release(endgames *own) {
    saddle_proof_pool_free(own->pool);
}

static bool solve(proof_pool *pool, lesson *asked, int guess, uint64_t nodes, int *score) {
    const saddle_game *game = pool->game;
    saddle_bounds known = widest_bounds(game, game->rules);
    uint64_t end = pool->nodes + nodes;
    saddle_proof_pool_new_root(pool);
    asked->move = asked->moves[0];
    for (int probes = 0; known.lower < known.upper; probes++) {
        int goal = saddle_probe_next(game, known, probes, guess, false);
        proof_answer answer;
        if (pool->nodes >= end ||
            saddle_proof_pool_probe(pool, asked->state, goal, end - pool->nodes, &answer) !=
                PROOF_ANSWERED)
            return false;
        *(answer.score >= goal ? &known.lower : &known.upper) = answer.score;
        asked->move = answer.score >= goal ? answer.move : asked->move;
    }
    *score = known.lower;
    return true;
}

/* The mover's. */
static int guess_score(const saddle_game *game, saddle_evaluator *evaluator, const lesson *asked) {
    double sums[SADDLE_MAX_PLAYERS];
    evaluator->measure(evaluator, asked->state, asked->turn, sums);
    double score = floor((asked->turn == 0 ? sums[0] : -sums[0]) * game->payoff_denominator);
    return (int)fmax(-SADDLE_MAX_SCORE, fmin(SADDLE_MAX_SCORE, score));
}

bool saddle_endgames_teach(endgames *own, lesson *asked, int ply, saddle_evaluator *evaluator,
                           uint64_t nodes) {
    const double later = 0.3;
    const double sooner = 0.1;
    if (asked->is_new_game) {
        own->first_ply -= own->has_tried ? 0 : sooner;
        own->has_tried = own->has_solved = false;
    }
    if (game_is_slow_now(own->pool->game) || (!own->has_solved && ply < own->first_ply))
        return false;
    const saddle_game *game = own->pool->game;
    int sign = asked->turn == 0 ? 1 : -1;
    int likely = own->has_solved ? sign * own->last_score - 1 : guess_score(game, evaluator, asked);
    int score = 0;
    own->has_solved = solve(own->pool, asked, likely, nodes, &score);
    if (!own->has_solved || !own->has_tried)
        own->first_ply = fmax(0, own->first_ply + (own->has_solved ? -sooner : later));
    own->has_tried = true;
    if (!own->has_solved)
        return false;
    own->last_score = sign * score;
    asked->judged->payoffs[0] = (float)payoff_real(game, own->last_score);
    lesson_list_moves(asked);
    asked->is_exact = true;
    return true;
}

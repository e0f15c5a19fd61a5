#include "search/solution.h"

#include "game/score.h"
#include <stdlib.h>

void saddle_solution_clear(solution_store *store) {
    saddle_name_list_clear(&store->line);
    saddle_name_list_clear(&store->judged_names);
    free(store->judged);
    free((void *)store->judged_list);
    free(store->amounts);
    *store = (solution_store){.solution.verdict = &store->verdict, .solution.method = "alpha-beta"};
}

static int customary_score(const saddle_game *game, const void *state, int score) {
    if (!game->rules->win_draw_loss || score == 0)
        return score;
    return int_sign(score) *
           saddle_customary_win(game, state, game->shape.score_limit - abs(score));
}

void saddle_verdict_set(saddle_verdict *verdict, const saddle_game *game, const void *state,
                        saddle_bounds score, bool proven) {
    bool timed = game->rules->win_draw_loss;
    int limit = game->shape.score_limit;
    int quickest = int_max(score.upper, -score.lower);
    int slowest = int_max(score.lower, -score.upper);
    *verdict = (saddle_verdict){
        .move = verdict->move,
        .proven = proven,
        .payoff_min = timed ? int_sign(score.lower) : score.lower,
        .payoff_max = timed ? int_sign(score.upper) : score.upper,
        .score_min = customary_score(game, state, score.lower),
        .score_max = customary_score(game, state, score.upper),
        .plies_min = timed && quickest > 0 ? limit - quickest : -1,
        .plies_max = timed && slowest > 0 ? limit - slowest : -1,
    };
}

void saddle_solution_set_best_move(solution_store *store, const saddle_game *game,
                                   const void *state, saddle_move move) {
    store->best = move;
    saddle_name_move(game, state, move, store->best_move);
    store->verdict.move = store->best_move;
}

bool saddle_solution_extend_line(solution_store *store, const saddle_game *game, const void *state,
                                 saddle_move move) {
    bool added = saddle_name_list_add(&store->line, game, state, move);
    store->solution.line = store->line.list.items;
    store->solution.line_length = store->line.list.count;
    return added;
}

bool saddle_solution_list_moves(solution_store *store, const saddle_game *game, const void *state,
                                const saddle_move *moves, int count) {
    store->judged = calloc((size_t)count, sizeof *store->judged);
    store->judged_list = calloc((size_t)count, sizeof(const saddle_verdict *));
    if (!store->judged || !store->judged_list)
        return false;
    for (int i = 0; i < count; i++) {
        saddle_verdict *verdict = &store->judged[i];
        if (!saddle_name_list_add(&store->judged_names, game, state, moves[i]))
            return false;
        verdict->move = array_last(store->judged_names.list);
        saddle_verdict_set(verdict, game, state, widest_bounds(game, game->rules), false);
        store->judged_list[i] = verdict;
    }
    store->solution.moves = store->judged_list;
    store->solution.move_count = (size_t)count;
    return true;
}

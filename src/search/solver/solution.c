#include "search/solver/solution.h"

#include "game/score.h"
#include <stdlib.h>

char **saddle_solution_add_texts(solution_draft *result, size_t count) {
    char **texts = array_reserve(result->texts, 1) ? calloc(count + 1, sizeof *texts) : NULL;
    return texts ? result->texts.items[result->texts.count++] = texts : NULL;
}

void saddle_solution_clear(solution_draft *result) {
    for (size_t i = 0; i < result->texts.count; i++) {
        for (char **text = result->texts.items[i]; *text; text++)
            free(*text);
        free((void *)result->texts.items[i]);
    }
    free((void *)result->texts.items);
    saddle_name_list_clear(&result->tie_line);
    saddle_name_list_clear(&result->tied_moves);
    saddle_name_list_clear(&result->line);
    saddle_name_list_clear(&result->judged_names);
    free(result->judged);
    free((void *)result->judged_list);
    free(result->amounts);
    *result =
        (solution_draft){.solution.verdict = &result->verdict, .solution.method = "alpha-beta"};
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
        .move_name = verdict->move_name,
        .proven = proven,
        .payoff.lower = timed ? int_sign(score.lower) : score.lower,
        .payoff.upper = timed ? int_sign(score.upper) : score.upper,
        .score.lower = customary_score(game, state, score.lower),
        .score.upper = customary_score(game, state, score.upper),
        .plies.lower = timed && quickest > 0 ? limit - quickest : -1,
        .plies.upper = timed && slowest > 0 ? limit - slowest : -1,
    };
}

void saddle_solution_set_best_move(solution_draft *result, const saddle_game *game,
                                   const void *state, saddle_move move) {
    result->best = move;
    saddle_name_move(game, state, move, result->best_move);
    result->verdict.move_name = result->best_move;
}

bool saddle_solution_extend_line(solution_draft *result, const saddle_game *game, const void *state,
                                 saddle_move move) {
    bool added = saddle_name_list_add(&result->line, game, state, move);
    result->solution.line = result->line.list.items;
    result->solution.line_length = result->line.list.count;
    return added;
}

bool saddle_solution_list_moves(solution_draft *result, const saddle_game *game, const void *state,
                                const saddle_move *moves, int count) {
    result->judged = calloc((size_t)count, sizeof *result->judged);
    result->judged_list = calloc((size_t)count, sizeof(const saddle_verdict *));
    if (!result->judged || !result->judged_list)
        return false;
    for (int i = 0; i < count; i++) {
        saddle_verdict *verdict = &result->judged[i];
        if (!saddle_name_list_add(&result->judged_names, game, state, moves[i]))
            return false;
        verdict->move_name = array_last(result->judged_names.list);
        saddle_verdict_set(verdict, game, state, widest_bounds(game, game->rules), false);
        result->judged_list[i] = verdict;
    }
    result->solution.moves = result->judged_list;
    result->solution.move_count = (size_t)count;
    return true;
}

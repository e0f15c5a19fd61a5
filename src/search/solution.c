#include "search/solution.h"

#include "search/score.h"
#include <stdlib.h>
#include <string.h>

/* Names are kept in blocks that never move, so the pointers handed out stay good. */
typedef struct name_block {
    struct name_block *previous;
    size_t used;
    char text[4000];
} name_block;

void saddle_solution_clear(solution_store *store) {
    while (store->names) {
        name_block *previous = store->names->previous;
        free(store->names);
        store->names = previous;
    }
    free((void *)store->line);
    free(store->judged);
    free((void *)store->judged_list);
    *store = (solution_store){.solution.verdict = &store->verdict};
}

static int customary_score(const saddle_game *game, const void *state, int score) {
    if (!game->rules->win_draw_loss || score == 0)
        return score;
    int plies = game->shape.score_limit - abs(score);
    return int_sign(score) *
           (game->notation->win_score ? game->notation->win_score(game, state, plies) : 1);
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
    saddle_name_move(game, state, move, store->best_move);
    store->verdict.move = store->best_move;
}

static const char *keep_name(solution_store *store, const saddle_game *game, const void *state,
                             saddle_move move) {
    if (!store->names || store->names->used + SADDLE_MOVE_NAME_SIZE > sizeof store->names->text) {
        name_block *block = malloc(sizeof *block);
        if (!block)
            return NULL;
        block->previous = store->names;
        block->used = 0;
        store->names = block;
    }
    char *name = store->names->text + store->names->used;
    saddle_name_move(game, state, move, name);
    store->names->used += strlen(name) + 1;
    return name;
}

bool saddle_solution_extend_line(solution_store *store, const saddle_game *game, const void *state,
                                 saddle_move move) {
    if (store->solution.line_length == store->line_capacity) {
        size_t capacity = 2 * store->line_capacity + 64;
        const char **line = realloc((void *)store->line, capacity * sizeof *line);
        if (!line)
            return false;
        store->solution.line = store->line = line;
        store->line_capacity = capacity;
    }
    const char *name = keep_name(store, game, state, move);
    if (name)
        store->line[store->solution.line_length++] = name;
    return name != NULL;
}

bool saddle_solution_list_moves(solution_store *store, const saddle_game *game, const void *state,
                                const saddle_move *moves, int count) {
    store->judged = calloc((size_t)count, sizeof *store->judged);
    store->judged_list = calloc((size_t)count, sizeof(const saddle_verdict *));
    if (!store->judged || !store->judged_list)
        return false;
    for (int i = 0; i < count; i++) {
        saddle_verdict *verdict = &store->judged[i];
        verdict->move = keep_name(store, game, state, moves[i]);
        if (!verdict->move)
            return false;
        saddle_verdict_set(verdict, game, state, widest_bounds(game, game->rules), false);
        store->judged_list[i] = verdict;
    }
    store->solution.moves = store->judged_list;
    store->solution.move_count = (size_t)count;
    return true;
}

/* Taking an inquiry as far as the ledger can, and turning its next question into work. */
#include "search/solve/probes.h"
#include "store/jobs/planner.h"

/* What the ledger knows of a move, for its player. */
static saddle_bounds bounds_of_move(saddle_planner *planner, const saddle_spot *at,
                                    saddle_move move) {
    const saddle_game *game = planner->base.game;
    saddle_bounds bounds = widest_bounds(game, game->rules);
    if (planner_is_overdue(planner))
        return bounds;
    saddle_spot *next = saddle_spot_after(&planner->spotter, at, move);
    if (!next) {
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
    } else if (next->player == SADDLE_GAME_OVER) {
        bounds.lower = bounds.upper = score_before_move(
            game->rules, score_when_over(game, game->rules, next->state, at->player), false);
    } else {
        bounds =
            bounds_before_move(game->rules, saddle_ledger_find(&planner->ledger, next->key).score,
                               next->player != at->player);
    }
    free(next);
    return bounds;
}

/* Of the moves that the spotter lists. `move` gets one that secures the lower bound. */
static saddle_bounds bounds_of_best(saddle_planner *planner, const saddle_spot *at, int count,
                                    saddle_move *move) {
    saddle_move *moves = planner->spotter.moves;
    uint64_t whim = planner->solver->whim;
    if (whim)
        random_shuffle(&whim, moves, count);
    saddle_bounds best = {INT_MIN, INT_MIN};
    for (int i = 0; i < count; i++) {
        saddle_bounds bounds = bounds_of_move(planner, at, moves[i]);
        if (bounds.lower > best.lower)
            *move = moves[i];
        best =
            (saddle_bounds){int_max(best.lower, bounds.lower), int_max(best.upper, bounds.upper)};
    }
    return best;
}

/* Narrows `known` by the positions one move on. Its lower bound becomes the one that `move`
 * secures. */
static void look_ahead(saddle_planner *planner, const saddle_spot *at, saddle_bounds *known,
                       saddle_move *move) {
    const saddle_game *game = planner->base.game;
    saddle_bounds best =
        bounds_of_best(planner, at, saddle_spot_candidates(&planner->spotter, at), move);
    /* The proof may have been of a symmetric position, which had other candidates. */
    if (best.lower < known->lower && game->rules->candidates)
        best.lower =
            bounds_of_best(planner, at, game->rules->moves(game, at->state, planner->spotter.moves),
                           move)
                .lower;
    if (!planner_is_sound(planner))
        return;
    bool is_news = best.lower > known->lower || best.upper < known->upper;
    if (is_news &&
        (saddle_goals_done(best, true) || best.lower > known->upper || best.upper < known->lower))
        saddle_ledger_add(&planner->ledger, at->key, (ledger_entry){best, NEVER_SPLIT});
    *known = (saddle_bounds){best.lower, int_min(best.upper, known->upper)};
}

/* The caller frees the spot, which is NULL when out of memory. */
static saddle_spot *look_up(saddle_inquiry *inquiry, const void *state, ledger_entry *known,
                            saddle_move *move) {
    saddle_planner *planner = inquiry->context;
    saddle_spot *at = saddle_spot_along(&planner->spotter, planner->reviewed->at,
                                        inquiry->path.items, inquiry->path.count, state);
    if (!at) {
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
        return NULL;
    }
    *known = saddle_ledger_find(&planner->ledger, at->key);
    if (inquiry->needs_move)
        look_ahead(planner, at, &known->score, move);
    return at;
}

static void recall(saddle_inquiry *inquiry, const void *state, inquiry_finding *found) {
    ledger_entry known = {found->score, NEVER_SPLIT};
    free(look_up(inquiry, state, &known, &found->move));
    found->score = known.score;
}

/* A position that has never proved too large gets all of its remaining questions in one job. */
static job_order order_the_rest(const saddle_inquiry *inquiry, int goal, saddle_bounds known) {
    job_order rest = {.whole = true, .aim = inquiry->aim, .known = known};
    if (!inquiry->needs_move) {
        rest.aim.depth -= rest.aim.depth > 0;
        rest.aim.skip_line = true;
        rest.aim.all_moves = false;
    } else if (inquiry->path.count > 0) {
        rest.aim = (inquiry_aim){0};
        rest.known = (saddle_bounds){goal, goal};
    }
    return rest;
}

static team_halt answer_or_ask(saddle_inquiry *inquiry, const void *state, int goal, uint64_t nodes,
                               team_answer *answer) {
    (void)nodes;
    saddle_planner *planner = inquiry->context;
    errand *asker = planner->reviewed;
    ledger_entry known;
    saddle_spot *at = look_up(inquiry, state, &known, &answer->move);
    bool is_sound = at && planner_is_sound(planner);
    bool settled = is_sound && bounds_settle(known.score, goal, &answer->score);
    if (is_sound && !settled && planner->may_ask) {
        asker->whole = known.split_at == NEVER_SPLIT ? order_the_rest(inquiry, goal, known.score)
                                                     : (job_order){0};
        saddle_question_open(planner, asker, at, goal);
    } else {
        free(at);
    }
    return settled ? TEAM_ANSWERED : TEAM_INTERRUPTED;
}

static bool review(saddle_planner *planner, errand *reviewed, bool may_ask) {
    solution_draft *store = reviewed->is_main ? &planner->solver->result : &planner->unused;
    planner->reviewed = reviewed;
    planner->may_ask = may_ask;
    planner->inquiry.prove = answer_or_ask;
    planner->inquiry.recall = recall;
    planner->inquiry.context = planner;
    saddle_solution_clear(store);
    store->solution.jobs = &planner->tally;
    team_halt halt = saddle_inquire(&planner->inquiry, reviewed->at->state, reviewed->aim, store);
    planner_halt(planner, halt);
    return halt == TEAM_ANSWERED;
}

bool saddle_errand_show(saddle_planner *planner, errand *shown) {
    return review(planner, shown, false);
}

errand *saddle_errand_add(saddle_planner *planner, errand wanted) {
    errand *made = wanted.at && array_reserve(planner->errands, 1) ? malloc(sizeof *made) : NULL;
    if (!made) {
        free(wanted.at);
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
        return NULL;
    }
    *made = wanted;
    return planner->errands.items[planner->errands.count++] = made;
}

void saddle_errand_remove(saddle_planner *planner, errand *removed) {
    errand **items = planner->errands.items;
    size_t kept = 0;
    for (size_t i = 0; i < planner->errands.count; i++)
        if (items[i] != removed)
            items[kept++] = items[i];
    planner->errands.count = kept;
    if (removed->open)
        saddle_question_drop(planner, removed->open);
    free(removed->at);
    free(removed);
}

void saddle_errands_advance(saddle_planner *planner) {
    for (size_t i = planner->errands.count; i-- > 0 && planner_is_sound(planner);) {
        errand *each = planner->errands.items[i];
        if (each->open || !review(planner, each, true))
            continue;
        planner->main_is_done |= each->is_main;
        planner->errands_worked += each->logged.id != 0;
        saddle_errand_remove(planner, each);
    }
}

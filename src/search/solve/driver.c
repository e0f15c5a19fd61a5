#include "search/solve/driver.h"

#include "search/solve/probes.h"

enum { FIRST_PATIENCE = 1 << 21 };

bool saddle_inquiry_init(saddle_inquiry *inquiry, const saddle_game *game) {
    inquiry->game = game;
    inquiry->first_patience = FIRST_PATIENCE;
    inquiry->moves = malloc((size_t)game->shape.max_moves * sizeof *inquiry->moves);
    inquiry->states = malloc(2 * saddle_state_stride(game));
    return inquiry->moves && inquiry->states && array_reserve(inquiry->path, 1);
}

void saddle_inquiry_release(saddle_inquiry *inquiry) {
    free(inquiry->moves);
    free(inquiry->states);
    free(inquiry->path.items);
}

/* `ply` is 0 for the position itself, and 1 for those after its moves. */
static inquiry_finding nothing_found(const saddle_inquiry *inquiry, int ply) {
    const saddle_game *game = inquiry->game;
    int depth = inquiry->aim.depth ? inquiry->aim.depth - ply : game->vast ? SADDLE_MAX_SCORE : -1;
    return (inquiry_finding){.score = widest_bounds(game, game->rules), .depth = depth};
}

static bool is_answered(const saddle_inquiry *inquiry, const inquiry_finding *found) {
    return saddle_goals_done(found->score, inquiry->aim.outcome_only) ||
           (found->depth >= 0 &&
            saddle_goals_done_within(inquiry->game, found->score, found->depth));
}

static int next_goal(const saddle_inquiry *inquiry, const inquiry_finding *found) {
    if (found->depth >= 0)
        return saddle_goals_next_within(inquiry->game, found->score, found->depth);
    int asked = inquiry->recall ? saddle_goals_usually_asked(found->score) : found->asked;
    return saddle_goals_next(inquiry->game, found->score, asked, inquiry->aim.outcome_only);
}

static team_halt ask(saddle_inquiry *inquiry, const void *state, int goal, uint64_t nodes,
                     inquiry_finding *found) {
    team_answer answer;
    team_halt halt = inquiry->prove(inquiry, state, goal, nodes, &answer);
    if (halt != TEAM_ANSWERED)
        return halt;
    if (answer.score >= goal) {
        found->score.lower = answer.score;
        found->move = answer.move;
    } else {
        found->score.upper = answer.score;
    }
    return halt;
}

static void publish(saddle_inquiry *inquiry, const void *state, const inquiry_finding *found) {
    saddle_verdict_set(&inquiry->result->verdict, inquiry->game, state, found->score,
                       is_answered(inquiry, found));
    saddle_solution_set_best_move(inquiry->result, inquiry->game, state, found->move);
}

/* While a hard question drags on, spends a few nodes on easier ones to either side of it, so that
 * there are bounds worth showing if the search is stopped. */
static team_halt ask_easier(saddle_inquiry *inquiry, const void *state, int hard, uint64_t nodes,
                            inquiry_finding *found) {
    for (int upper = 0; upper <= 1; upper++) {
        team_halt halt = TEAM_ANSWERED;
        while (halt == TEAM_ANSWERED && found->score.lower < hard && hard <= found->score.upper) {
            halt =
                ask(inquiry, state, saddle_goals_easier(found->score, hard, upper), nodes, found);
            publish(inquiry, state, found);
        }
        if (halt != TEAM_ANSWERED && halt != TEAM_OUT_OF_NODES)
            return halt;
    }
    return TEAM_ANSWERED;
}

static team_halt find_score(saddle_inquiry *inquiry, const void *state, inquiry_finding *found) {
    enum { PATIENCE_GROWTH = 4, EASIER_SHARE = 64 };
    const saddle_game *game = inquiry->game;
    /* Any move secures the worst score there is. */
    if (!game_vet_count(game, game->rules->moves(game, state, inquiry->moves)))
        return TEAM_INTERRUPTED;
    *found = nothing_found(inquiry, 0);
    found->move = inquiry->moves[0];
    if (inquiry->recall)
        inquiry->recall(inquiry, state, found);
    publish(inquiry, state, found);

    /* Deadlines for a win already go from easy to hard. */
    uint64_t patience = game->rules->win_draw_loss ? 0 : inquiry->first_patience;
    team_halt halt = TEAM_ANSWERED;
    while (halt == TEAM_ANSWERED && !is_answered(inquiry, found)) {
        int goal = next_goal(inquiry, found);
        halt = ask(inquiry, state, goal, patience, found);
        found->asked += halt == TEAM_ANSWERED;
        publish(inquiry, state, found);
        if (halt == TEAM_OUT_OF_NODES) {
            halt = ask_easier(inquiry, state, goal, 1 + patience / EASIER_SHARE, found);
            patience *= PATIENCE_GROWTH;
        }
    }
    return halt;
}

/* Follows best play from a position whose score is exact. At each step, the move that reaches that
 * score is one that earns it. */
static team_halt follow_line(saddle_inquiry *inquiry, const void *root, inquiry_finding found) {
    const saddle_game *game = inquiry->game;
    const saddle_rules *rules = game->rules;
    const void *state = root;
    team_answer best = {.score = found.score.lower, .move = found.move};
    for (size_t ply = 0;; ply++) {
        void *next = inquiry->states + ply % 2 * saddle_state_stride(game);
        rules->play(game, state, best.move, next);
        int next_player = rules->turn(game, next);
        if (next_player == SADDLE_GAME_OVER || is_drawn(inquiry->drawn, game, rules, next))
            return TEAM_ANSWERED;
        int score = score_after_move(rules, best.score, next_player != rules->turn(game, state));
        state = next;
        if (!array_push(inquiry->path, best.move))
            return TEAM_OUT_OF_MEMORY;
        team_halt halt = inquiry->prove(inquiry, state, score, 0, &best);
        if (halt != TEAM_ANSWERED)
            return halt;
        if (!saddle_solution_extend_line(inquiry->result, game, state, best.move))
            return TEAM_OUT_OF_MEMORY;
    }
}

static team_halt judge_move(saddle_inquiry *inquiry, const void *state, int index) {
    const saddle_game *game = inquiry->game;
    const saddle_rules *rules = game->rules;
    void *next = inquiry->states;
    int player = rules->turn(game, state);
    rules->play(game, state, inquiry->moves[index], next);
    inquiry->path.count = 1;
    inquiry->path.items[0] = inquiry->moves[index];
    inquiry->needs_move = false;
    int next_player = rules->turn(game, next);
    inquiry_finding found = nothing_found(inquiry, 1);
    if (next_player == SADDLE_GAME_OVER) {
        next_player = player;
        found.score.lower = found.score.upper = score_when_over(game, rules, next, next_player);
    } else if (is_drawn(inquiry->drawn, game, rules, next)) {
        found.score.lower = found.score.upper = 0;
    } else if (inquiry->recall) {
        inquiry->recall(inquiry, next, &found);
    }
    team_halt halt = TEAM_ANSWERED;
    for (; halt == TEAM_ANSWERED && !is_answered(inquiry, &found); found.asked++)
        halt = ask(inquiry, next, next_goal(inquiry, &found), 0, &found);

    saddle_verdict_set(&inquiry->result->judged[index], game, state,
                       bounds_before_move(rules, found.score, next_player != player),
                       halt == TEAM_ANSWERED);
    return halt;
}

team_halt saddle_inquire(saddle_inquiry *inquiry, const void *state, inquiry_aim aim,
                         solution_draft *result) {
    const saddle_game *game = inquiry->game;
    inquiry->aim = aim;
    inquiry->result = result;
    inquiry->path.count = 0;
    inquiry->needs_move = true;
    inquiry_finding found = {0};
    team_halt halt = find_score(inquiry, state, &found);
    if (aim.depth && saddle_goals_done_within(game, found.score, aim.depth)) {
        inquiry->result->verdict.move_name = NULL;
    } else if (halt == TEAM_ANSWERED && !aim.outcome_only) {
        if (!saddle_solution_extend_line(inquiry->result, game, state, found.move))
            return TEAM_OUT_OF_MEMORY;
        if (!aim.skip_line)
            halt = follow_line(inquiry, state, found);
    }
    if (!aim.all_moves || game_is_broken(game))
        return halt;
    int count = game->rules->moves(game, state, inquiry->moves);
    if (!saddle_solution_list_moves(inquiry->result, game, state, inquiry->moves, count))
        return TEAM_OUT_OF_MEMORY;
    for (int i = 0; i < count && halt == TEAM_ANSWERED; i++)
        halt = judge_move(inquiry, state, i);
    return halt;
}

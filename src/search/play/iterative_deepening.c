#include "search/play/iterative_deepening.h"

#include "eval/network/network.h"
#include "search/play/selective.h"
#include <stdlib.h>

/* The finest unit at which every payoff fits, in tens so that scores read well. */
static void set_scale(play_stack *stack, double margin) {
    enum { TIMED_UNIT = 10000, FINEST_UNIT = 1000 * 1000 * 1000 };
    const saddle_rules *rules = stack->game->rules;
    int limit = game_payoff_limit(stack->game, rules);
    stack->unit = rules_score_distance(rules) ? TIMED_UNIT : 1;
    while (!rules_score_distance(rules) && stack->unit < FINEST_UNIT &&
           stack->unit * limit <= PLAY_MAX_EVAL / 10)
        stack->unit *= 10;
    stack->top = rules_score_distance(rules) ? PLAY_WIN : stack->unit * limit;
    stack->margin = (play_score)fmin(margin * (double)stack->unit * stack->game->payoff_denominator,
                                     (double)PLAY_MAX_EVAL / 4096);
}

bool saddle_play_root_init(play_root *root, const saddle_game *game, play_tt *tt,
                           const saddle_weights *weights) {
    const saddle_rules *rules = game->rules;
    play_stack *stack = &root->stack;
    bool is_made_selective = !rules_are_selective(rules) && network_plays_selectively(weights);
    double share = rules->win_draw_loss ? 0.6 : 0.3; /* of the payoffs' spread */
    stack->game = game;
    stack->tt = tt;
    set_scale(stack, is_made_selective ? share * weights->network->spread : rules->margin);
    return !(is_made_selective || rules_are_selective(rules)) ||
           (stack->history = calloc(1, sizeof *stack->history));
}

static bool allocate_frame(play_stack *stack, int ply) {
    play_frame *frame = &stack->frames[ply];
    if (frame->state)
        return true;
    size_t stride = saddle_state_stride(stack->game);
    size_t moves = (size_t)stack->game->shape.max_moves;
    char *block = malloc(stride + (2 * moves + PLAY_MAX_PLIES) * sizeof(saddle_move));
    if (!block)
        return false;
    frame->state = block;
    frame->pv = (void *)(block + stride);
    frame->moves = frame->pv + PLAY_MAX_PLIES;
    frame->merits = (int *)(frame->moves + moves);
    frame->ply = ply;
    return true;
}

bool saddle_play_root_begin(play_root *root, const void *state, int player,
                            const saddle_move *moves, int count, int multi_pv) {
    play_stack *stack = &root->stack;
    const saddle_game *game = stack->game;
    SADDLE_ASSERT(count > 0);
    free(root->moves);
    free(root->lines);
    memset(root, 0, offsetof(play_root, stack));
    root->moves = malloc((size_t)count * sizeof *root->moves);
    root->multi_pv = int_max(1, int_min(multi_pv, count));
    root->lines = calloc(2 * (size_t)root->multi_pv, sizeof *root->lines);
    if (!root->moves || !root->lines || !allocate_frame(stack, 0) || !allocate_frame(stack, 1))
        return false;
    for (int i = 0; i < count; i++)
        root->moves[i] = (root_move){.move = moves[i], .listed = i};
    root->count = count;
    root->depth = 1;

    play_frame *frame = stack->frames;
    memcpy(frame->state, state, game->shape.state_size);
    frame->turn = frame->side = player;
    frame->previous[0] = PLAY_NO_MOVE;
    frame->static_eval = frame->last_eval[0] = frame->last_eval[1] = -PLAY_INFINITY;
    frame->hash = game_hash(game, game->rules, state);
    frame->pv[0] = moves[0];
    frame->pv_length = 1;
    return true;
}

void saddle_play_root_release(play_root *root) {
    for (int ply = 0; ply <= PLAY_MAX_PLIES; ply++)
        free(root->stack.frames[ply].state);
    free(root->moves);
    free(root->lines);
    free(root->stack.history);
}

static bool uses(const play_stack *stack, unsigned technique) {
    return stack->history && stack->techniques & technique;
}

static play_score clamp_to_window(play_score score) {
    return score < -PLAY_MAX_EVAL ? -PLAY_INFINITY : score > PLAY_MAX_EVAL ? PLAY_INFINITY : score;
}

/* No noise outweighs a certain win or loss. */
static play_score noisy_score(const play_root *root, play_score score, play_score noise) {
    play_score top = play_min(root->stack.top, PLAY_SLOWEST_WIN);
    return llabs(score) >= top ? score : play_min(top - 1, score + noise);
}

/* The score that the current move must exceed to have a chance of being chosen. */
static play_score score_to_beat(const play_root *root) {
    play_score top = play_min(root->stack.top, PLAY_SLOWEST_WIN);
    return llabs(root->to_beat) >= top
               ? root->to_beat
               : play_max(-top, root->to_beat - root->moves[root->current].noise);
}

static void start_search(play_root *root, play_score alpha, play_score beta) {
    play_frame *frame = root->stack.frames;
    SADDLE_ASSERT(alpha < beta && root->reduction < root->depth);
    root->alpha = alpha;
    root->beta = beta;
    play_set_window(frame, alpha, beta);
    frame[1].is_pv = alpha + 1 < beta;
    frame[1].is_cut_node = !frame[1].is_pv;
    if (root->stack.history)
        frame[1].depth = root->depth - 1 - root->reduction;
    root->stack.frame = frame + 1;
    root->searching = true;
}

static int root_reduction(const play_root *root) {
    const play_stack *stack = &root->stack;
    const saddle_rules *rules = stack->game->rules;
    int place = root->current - root->pv_index;
    if (!uses(stack, TECHNIQUE_REDUCTIONS) || root->to_beat >= PLAY_SLOWEST_WIN ||
        play_gain(stack, rules, stack->frames, root->moves[root->current].move))
        return 0;
    int plies = play_late_reduction(root->depth, play_lateness(place + 1, 0)) / PLAY_ONE;
    return int_max(0, int_min(root->depth - 2, plies));
}

/* The first move of a line gets an aspiration window around its last score, as wide as that score
 * last drifted. The others get a null window. */
static void start_next_move(play_root *root) {
    enum { FIRST_ASPIRATION = 4, NARROWEST_SHARE = 16 };
    play_stack *stack = &root->stack;
    stack->frames->depth = root->depth;
    play_make_move(stack, stack->game->rules, stack->frames, root->moves[root->current].move);
    if (stack->history)
        play_pass_down(stack->frames, PLAY_FULL_WINDOW,
                       play_move_index(stack->frames->side, root->moves[root->current].move));
    root->aspiration = play_max(1 + stack->unit / NARROWEST_SHARE, root->drift);
    root->move_nodes = 0;
    play_score expected = root->pv_index ? root->lines[root->pv_index].score : root->choice.score;
    bool full_windows = root->full_windows || !rules_are_zero_sum(stack->game->rules);
    root->reduction = full_windows ? 0 : root_reduction(root);
    if (root->current > root->pv_index && !full_windows)
        start_search(root, score_to_beat(root), score_to_beat(root) + 1);
    else if (full_windows || root->depth < FIRST_ASPIRATION || play_is_decisive(expected))
        start_search(root, -PLAY_INFINITY, PLAY_INFINITY);
    else
        start_search(root, clamp_to_window(expected - root->aspiration),
                     clamp_to_window(expected + root->aspiration));
}

/* Returns whether the score lies outside the window, and matters. */
static bool search_again(play_root *root, play_score score) {
    if (score < root->beta && (score > root->alpha || root->current > root->pv_index))
        return false;
    if (root->reduction > 0) {
        root->reduction = 0;
        start_search(root, root->alpha, root->beta);
        return true;
    }
    root->aspiration = play_min(root->aspiration, PLAY_MAX_EVAL / 2) * 3;
    if (score <= root->alpha) {
        play_score alpha = clamp_to_window(score - root->aspiration);
        start_search(root, alpha < score ? alpha : -PLAY_INFINITY, root->beta);
        return true;
    }
    play_score beta = clamp_to_window(score + root->aspiration);
    root->failed_high = root->current > 0 && root->pv_index == 0;
    root->fail_high_score = score;
    start_search(root, root->alpha, beta > score ? beta : PLAY_INFINITY);
    return true;
}

static void move_forward(root_move *moves, int from, int to) {
    root_move moved = moves[from];
    memmove(moves + to + 1, moves + to, (size_t)(from - to) * sizeof moved);
    moves[to] = moved;
}

static void set_best_move(play_root *root, play_score score) {
    const play_frame *child = root->stack.frames + 1;
    root_line *line = root->lines + root->multi_pv + root->pv_index;
    root_move chosen = root->moves[root->current];
    line->score = score;
    line->length = int_min(ROOT_LONGEST_LINE, 1 + child->pv_length);
    line->moves[0] = chosen.move;
    memcpy(line->moves + 1, child->pv, (size_t)(line->length - 1) * sizeof chosen.move);
    move_forward(root->moves, root->current, root->pv_index);
    root->to_beat = noisy_score(root, score, chosen.noise);
    if (root->pv_index > 0)
        return;

    if (root->current == 0)
        root->drift = play_is_decisive(score) || play_is_decisive(root->choice.score)
                          ? 0
                          : llabs(score - root->choice.score);
    root->choice.stability = root->current == 0 ? root->choice.stability + 1 : 0;
    root->choice.first_depth = score == root->choice.score ? root->choice.first_depth : root->depth;
    root->choice.score = score;
    play_update_pv(root->stack.frames, chosen.move);
}

/* A later line may have come out better, since searches differ in what they find in the table. */
static void sort_lines(play_root *root) {
    root_line *lines = root->lines;
    for (int i = 0; i < root->multi_pv; i++) {
        root_line line = lines[root->multi_pv + i];
        int place = i;
        for (;
             place > 0 && noisy_score(root, lines[place - 1].score, root->moves[place - 1].noise) <
                              noisy_score(root, line.score, root->moves[i].noise);
             place--)
            lines[place] = lines[place - 1];
        lines[place] = line;
        move_forward(root->moves, i, place);
    }
    play_frame *frame = root->stack.frames;
    if (frame->pv[0] != lines->moves[0]) {
        root->choice.score = lines->score;
        frame->pv_length = lines->length;
        memcpy(frame->pv, lines->moves, sizeof lines->moves);
    }
}

/* The moves that took most refuting are the likeliest to take over, and are reduced least. */
static void sort_by_nodes(play_root *root) {
    for (int i = root->multi_pv + 1; i < root->count; i++) {
        int place = i;
        while (place > root->multi_pv && root->moves[place - 1].nodes < root->moves[i].nodes)
            place--;
        move_forward(root->moves, i, place);
    }
}

/* A win is searched to its full length, which shows that none is quicker; with pruning, to twice
 * that, and past the depth that found it. If the result is not heuristic that is already known, and
 * going on only completes the line. */
static bool is_concluded(const play_root *root) {
    const play_stack *stack = &root->stack;
    if (root->multi_pv > 1 && root->heuristic)
        return false;
    if (!play_is_decisive(root->choice.score))
        return root->choice.certain;
    play_score plies = PLAY_WIN - llabs(root->choice.score);
    bool prunes = root->heuristic && uses(stack, TECHNIQUE_PRUNING);
    play_score enough = prunes ? play_max(2 * plies, root->choice.first_depth) + 2 : plies;
    return root->depth >= enough || (!root->heuristic && plies > ROOT_LONGEST_LINE);
}

static void finish_iteration(play_root *root) {
    const saddle_rules *rules = root->stack.game->rules;
    sort_lines(root);
    if (uses(&root->stack, TECHNIQUE_REDUCTIONS))
        sort_by_nodes(root);
    root->choice.depth = root->depth;
    root->choice.certain =
        !root->heuristic || (rules_are_zero_sum(rules) && root->choice.score == root->stack.top);
    root->concluded = is_concluded(root);
    root->finished = root->concluded || root->depth >= root->most_depth;
    root->depth++;
    root->current = root->pv_index = 0;
    root->heuristic = false;
}

static void take_score(play_root *root, play_score score) {
    root_move *searched = &root->moves[root->current];
    root->searching = root->failed_high = false;
    root->heuristic |= root->stack.frames[1].heuristic;
    searched->nodes = root->move_nodes;
    if (score <= -PLAY_SLOWEST_WIN)
        searched->lost_in = (int)(PLAY_WIN + score);
    if (score > root->alpha && (root->current == root->pv_index ||
                                noisy_score(root, score, searched->noise) > root->to_beat))
        set_best_move(root, score);
}

void saddle_play_root_deepen(play_root *root) {
    play_stack *stack = &root->stack;
    bool is_made_selective =
        stack->history && stack->evaluator && !rules_are_selective(stack->game->rules);
    for (int depth = root->depth; !root->finished && root->depth == depth && stack->fuel > 0;) {
        SADDLE_ASSERT(root->pv_index < root->multi_pv && root->pv_index <= root->current &&
                      root->current < root->count);

        /* 1. Make the next move, and choose its window and depth. */
        if (!root->searching)
            start_next_move(root);

        /* 2. Search it. The search pauses for fuel, or for another frame. */
        uint64_t before = stack->nodes;
        bool is_complete = is_made_selective ? saddle_play_search_selectively(stack)
                                             : stack->game->engine->search(stack);
        root->move_nodes += stack->nodes - before;
        if (!is_complete) {
            root->finished = root->out_of_memory = !allocate_frame(stack, stack->frame->ply + 1);
            continue;
        }

        /* 3. After a fail high or low, search it again: without reduction, then in a wider window.
         */
        play_score score = play_child_score(stack->game->rules, stack->frames);
        if (search_again(root, score))
            continue;

        /* 4. Keep it if it is the best so far. */
        take_score(root, score);

        /* 5. After the last move comes the next line, and after the last line the next iteration.
         */
        if (++root->current == root->count)
            root->current = ++root->pv_index;
        if (root->pv_index == root->multi_pv)
            finish_iteration(root);
    }
}

#include "search/deepening.h"

#include <stdlib.h>

static bool furnish(saddle_thinker *thinker, int ply) {
    play_frame *frame = &thinker->frames[ply];
    if (frame->state)
        return true;
    size_t stride = saddle_state_stride(thinker->game);
    size_t moves = (size_t)thinker->game->shape.max_moves;
    char *block = malloc(stride + (2 * moves + PLAY_MAX_PLIES) * sizeof(saddle_move));
    if (!block)
        return false;
    frame->state = block;
    frame->line = (void *)(block + stride);
    frame->moves = frame->line + PLAY_MAX_PLIES;
    frame->merits = (int *)(frame->moves + moves);
    frame->ply = ply;
    return true;
}

bool saddle_deepening_begin(saddle_deepening *root, const void *state, const saddle_move *moves,
                            int count) {
    saddle_thinker *thinker = &root->thinker;
    const saddle_game *game = thinker->game;
    free(root->moves);
    memset(root, 0, offsetof(saddle_deepening, thinker));
    root->moves = malloc((size_t)count * sizeof *root->moves);
    if (!root->moves || !furnish(thinker, 0) || !furnish(thinker, 1))
        return false;
    for (int i = 0; i < count; i++)
        root->moves[i] = (root_move){.move = moves[i], .listed = i};
    root->count = count;
    root->depth = 1;

    play_frame *frame = thinker->frames;
    memcpy(frame->state, state, game->shape.state_size);
    frame->turn = frame->side = game->rules->turn(game, state);
    frame->hash = game_hash(game, game->rules, state);
    frame->line[0] = moves[0];
    frame->line_length = 1;
    return true;
}

void saddle_deepening_release(saddle_deepening *root) {
    for (int ply = 0; ply <= PLAY_MAX_PLIES; ply++)
        free(root->thinker.frames[ply].state);
    free(root->moves);
}

static play_score clamp_to_window(play_score score) {
    return score < -PLAY_MOST_ESTIMATED  ? -PLAY_INFINITY
           : score > PLAY_MOST_ESTIMATED ? PLAY_INFINITY
                                         : score;
}

/* No liking outweighs a certain win or loss. */
static play_score appeal(const saddle_deepening *root, play_score score, play_score liking) {
    play_score top = play_min(root->thinker.top, PLAY_SLOWEST_WIN);
    return llabs(score) >= top ? score : play_min(top - 1, score + liking);
}

/* The score that the move in hand must exceed to have a chance of being chosen. */
static play_score threshold(const saddle_deepening *root) {
    play_score top = play_min(root->thinker.top, PLAY_SLOWEST_WIN);
    return llabs(root->to_beat) >= top
               ? root->to_beat
               : play_max(-top, root->to_beat - root->moves[root->at].liking);
}

static void ask(saddle_deepening *root, play_score alpha, play_score beta) {
    play_frame *frame = root->thinker.frames;
    root->alpha = alpha;
    root->beta = beta;
    play_aim(frame, alpha, beta);
    frame[1].on_line = alpha + 1 < beta;
    root->thinker.frame = frame + 1;
    root->asking = true;
}

static void ask_of_next_move(saddle_deepening *root) {
    enum { FIRST_ASPIRATION = 4, NARROWEST_SHARE = 16 };
    saddle_thinker *thinker = &root->thinker;
    thinker->frames->depth = root->depth;
    play_make(thinker, thinker->game->rules, thinker->frames, root->moves[root->at].move);
    root->widening = play_max(1 + thinker->unit / NARROWEST_SHARE, root->drift);
    play_score expected = root->choice.score;
    bool judges_all = root->judge_all || !rules_are_duel(thinker->game->rules);
    if (root->at > 0 && !judges_all)
        ask(root, threshold(root), threshold(root) + 1);
    else if (judges_all || root->depth < FIRST_ASPIRATION || play_is_decisive(root->choice.score))
        ask(root, -PLAY_INFINITY, PLAY_INFINITY);
    else
        ask(root, clamp_to_window(expected - root->widening),
            clamp_to_window(expected + root->widening));
}

/* Asks again if the score lies outside the window, and matters. */
static bool ask_more_widely(saddle_deepening *root, play_score score) {
    if (score < root->beta && (score > root->alpha || root->at > 0))
        return false;
    root->widening = play_min(root->widening, PLAY_MOST_ESTIMATED / 2) * 3;
    if (score <= root->alpha) {
        play_score alpha = clamp_to_window(score - root->widening);
        ask(root, alpha < score ? alpha : -PLAY_INFINITY, root->beta);
        return true;
    }
    play_score beta = clamp_to_window(score + root->widening);
    root->rising = root->at > 0;
    root->risen_to = score;
    ask(root, root->alpha, beta > score ? beta : PLAY_INFINITY);
    return true;
}

static void choose(saddle_deepening *root, play_score score) {
    root_move chosen = root->moves[root->at];
    if (root->at == 0)
        root->drift = play_is_decisive(score) || play_is_decisive(root->choice.score)
                          ? 0
                          : llabs(score - root->choice.score);
    memmove(root->moves + 1, root->moves, (size_t)root->at * sizeof chosen);
    root->moves[0] = chosen;
    root->choice.first_depth = score == root->choice.score ? root->choice.first_depth : root->depth;
    root->choice.score = score;
    root->to_beat = appeal(root, score, chosen.liking);
    play_extend_line(root->thinker.frames, chosen.move);
}

/* A win is followed to its full depth, which shows that none is quicker. If nothing was guessed,
 * that is already known, and only the line gains by going on. */
static void finish_depth(saddle_deepening *root) {
    enum { LONGEST_LINE_SOUGHT = 64 };
    play_score score = root->choice.score;
    root->choice.depth = root->depth;
    bool is_best_there_is = rules_are_duel(root->thinker.game->rules) && score == root->thinker.top;
    root->choice.certain = !root->guessed || is_best_there_is;
    play_score plies = PLAY_WIN - llabs(score);
    if (play_is_decisive(score))
        root->concluded = root->depth >= plies || (!root->guessed && plies > LONGEST_LINE_SOUGHT);
    else
        root->concluded = root->choice.certain;
    root->finished = root->concluded || root->depth >= root->most_depth;
    root->depth++;
    root->at = 0;
    root->guessed = false;
}

static void take_answer(saddle_deepening *root) {
    const play_frame *frame = root->thinker.frames;
    root_move *judged = &root->moves[root->at];
    play_score score = play_answer(root->thinker.game->rules, frame);
    root->asking = false;
    if (ask_more_widely(root, score))
        return;
    root->rising = false;
    root->guessed |= frame[1].guessed;
    if (score <= -PLAY_SLOWEST_WIN)
        judged->lost_in = (int)(PLAY_WIN + score);
    if (score > root->alpha &&
        (root->at == 0 || appeal(root, score, judged->liking) > root->to_beat))
        choose(root, score);
    if (++root->at == root->count)
        finish_depth(root);
}

void saddle_deepening_run(saddle_deepening *root) {
    saddle_thinker *thinker = &root->thinker;
    while (!root->finished && thinker->fuel > 0) {
        if (!root->asking)
            ask_of_next_move(root);
        if (thinker->game->engine->think(thinker))
            take_answer(root);
        else if (!furnish(thinker, thinker->frame->ply + 1))
            root->finished = root->out_of_memory = true;
    }
}

#include "search/play/iterative_deepening.h"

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

bool saddle_deepening_begin(saddle_deepening *root, const void *state, int player,
                            const saddle_move *moves, int count, int wanted) {
    saddle_thinker *thinker = &root->thinker;
    const saddle_game *game = thinker->game;
    free(root->moves);
    free(root->lines);
    memset(root, 0, offsetof(saddle_deepening, thinker));
    root->moves = malloc((size_t)count * sizeof *root->moves);
    root->wanted = int_max(1, int_min(wanted, count));
    root->lines = calloc(2 * (size_t)root->wanted, sizeof *root->lines);
    if (!root->moves || !root->lines || !furnish(thinker, 0) || !furnish(thinker, 1))
        return false;
    for (int i = 0; i < count; i++)
        root->moves[i] = (root_move){.move = moves[i], .listed = i};
    root->count = count;
    root->depth = 1;

    play_frame *frame = thinker->frames;
    memcpy(frame->state, state, game->shape.state_size);
    frame->turn = frame->side = player;
    frame->after[0] = MEMORY_NO_MOVE;
    frame->estimate = frame->earlier[0] = frame->earlier[1] = -PLAY_INFINITY;
    frame->hash = game_hash(game, game->rules, state);
    frame->line[0] = moves[0];
    frame->line_length = 1;
    return true;
}

void saddle_deepening_release(saddle_deepening *root) {
    for (int ply = 0; ply <= PLAY_MAX_PLIES; ply++)
        free(root->thinker.frames[ply].state);
    free(root->moves);
    free(root->lines);
    free(root->thinker.memory);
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
    frame[1].expects_cut = !frame[1].on_line;
    if (rules_are_selective(root->thinker.game->rules))
        frame[1].depth = root->depth - 1 - root->reduction;
    root->thinker.frame = frame + 1;
    root->asking = true;
}

static int reduction_of_move(const saddle_deepening *root) {
    enum { SHALLOWEST = 3, FIRST_REDUCED = 2 };
    const saddle_thinker *thinker = &root->thinker;
    const saddle_rules *rules = thinker->game->rules;
    int place = root->at - root->first;
    if (!play_uses(thinker, rules, TECHNIQUE_REDUCTIONS) || root->depth < SHALLOWEST ||
        place < FIRST_REDUCED || root->to_beat >= PLAY_SLOWEST_WIN ||
        play_gain(thinker, rules, thinker->frames, root->moves[root->at].move))
        return 0;
    int plies = memory_lateness(thinker->memory, root->depth, place + 1) / MEMORY_PLY - 1;
    return int_max(0, int_min(root->depth - 2, plies));
}

static void ask_of_next_move(saddle_deepening *root) {
    enum { FIRST_ASPIRATION = 4, NARROWEST_SHARE = 16 };
    saddle_thinker *thinker = &root->thinker;
    thinker->frames->depth = root->depth;
    play_make(thinker, thinker->game->rules, thinker->frames, root->moves[root->at].move);
    root->widening = play_max(1 + thinker->unit / NARROWEST_SHARE, root->drift);
    root->effort = 0;
    play_score expected = root->first ? root->lines[root->first].score : root->choice.score;
    bool judges_all = root->judge_all || !rules_are_duel(thinker->game->rules);
    root->reduction = judges_all ? 0 : reduction_of_move(root);
    if (root->at > root->first && !judges_all)
        ask(root, threshold(root), threshold(root) + 1);
    else if (judges_all || root->depth < FIRST_ASPIRATION || play_is_decisive(expected))
        ask(root, -PLAY_INFINITY, PLAY_INFINITY);
    else
        ask(root, clamp_to_window(expected - root->widening),
            clamp_to_window(expected + root->widening));
}

/* Asks again if the score lies outside the window, and matters. */
static bool ask_again(saddle_deepening *root, play_score score) {
    if (score < root->beta && (score > root->alpha || root->at > root->first))
        return false;
    if (root->reduction > 0) {
        root->reduction = 0;
        ask(root, root->alpha, root->beta);
        return true;
    }
    root->widening = play_min(root->widening, PLAY_MOST_ESTIMATED / 2) * 3;
    if (score <= root->alpha) {
        play_score alpha = clamp_to_window(score - root->widening);
        ask(root, alpha < score ? alpha : -PLAY_INFINITY, root->beta);
        return true;
    }
    play_score beta = clamp_to_window(score + root->widening);
    root->rising = root->at > 0 && root->first == 0;
    root->risen_to = score;
    ask(root, root->alpha, beta > score ? beta : PLAY_INFINITY);
    return true;
}

static void move_forward(root_move *moves, int from, int to) {
    root_move moved = moves[from];
    memmove(moves + to + 1, moves + to, (size_t)(from - to) * sizeof moved);
    moves[to] = moved;
}

static void choose(saddle_deepening *root, play_score score) {
    const play_frame *child = root->thinker.frames + 1;
    root_line *line = root->lines + root->wanted + root->first;
    root_move chosen = root->moves[root->at];
    line->score = score;
    line->length = int_min(ROOT_LONGEST_LINE, 1 + child->line_length);
    line->moves[0] = chosen.move;
    memcpy(line->moves + 1, child->line, (size_t)(line->length - 1) * sizeof chosen.move);
    move_forward(root->moves, root->at, root->first);
    root->to_beat = appeal(root, score, chosen.liking);
    if (root->first > 0)
        return;

    if (root->at == 0)
        root->drift = play_is_decisive(score) || play_is_decisive(root->choice.score)
                          ? 0
                          : llabs(score - root->choice.score);
    root->choice.standing = root->at == 0 ? root->choice.standing + 1 : 0;
    root->choice.first_depth = score == root->choice.score ? root->choice.first_depth : root->depth;
    root->choice.score = score;
    play_extend_line(root->thinker.frames, chosen.move);
}

/* A later line may have come out better, as searches differ in what they find in the table. */
static void publish_lines(saddle_deepening *root) {
    root_line *lines = root->lines;
    for (int i = 0; i < root->wanted; i++) {
        root_line line = lines[root->wanted + i];
        int place = i;
        for (; place > 0 && appeal(root, lines[place - 1].score, root->moves[place - 1].liking) <
                                appeal(root, line.score, root->moves[i].liking);
             place--)
            lines[place] = lines[place - 1];
        lines[place] = line;
        move_forward(root->moves, i, place);
    }
    play_frame *frame = root->thinker.frames;
    if (frame->line[0] != lines->moves[0]) {
        root->choice.score = lines->score;
        frame->line_length = lines->length;
        memcpy(frame->line, lines->moves, sizeof lines->moves);
    }
}

/* The moves that took most refuting are the likeliest to take over, and are reduced least. */
static void order_by_effort(saddle_deepening *root) {
    for (int i = root->wanted + 1; i < root->count; i++) {
        int place = i;
        while (place > root->wanted && root->moves[place - 1].effort < root->moves[i].effort)
            place--;
        move_forward(root->moves, i, place);
    }
}

/* A win is followed to its full depth, which shows that none is quicker; with bets, to twice
 * that, and past where it was found. If nothing was guessed, that is already known, and only the
 * line gains by going on. */
static bool is_concluded(const saddle_deepening *root) {
    const saddle_thinker *thinker = &root->thinker;
    if (root->wanted > 1 && root->guessed)
        return false;
    if (!play_is_decisive(root->choice.score))
        return root->choice.certain;
    play_score plies = PLAY_WIN - llabs(root->choice.score);
    bool bets = root->guessed && play_uses(thinker, thinker->game->rules, TECHNIQUE_BETS);
    play_score enough = bets ? play_max(2 * plies, root->choice.first_depth) + 2 : plies;
    return root->depth >= enough || (!root->guessed && plies > ROOT_LONGEST_LINE);
}

static void finish_depth(saddle_deepening *root) {
    const saddle_rules *rules = root->thinker.game->rules;
    publish_lines(root);
    if (play_uses(&root->thinker, rules, TECHNIQUE_REDUCTIONS))
        order_by_effort(root);
    root->choice.depth = root->depth;
    root->choice.certain =
        !root->guessed || (rules_are_duel(rules) && root->choice.score == root->thinker.top);
    root->concluded = is_concluded(root);
    root->finished = root->concluded || root->depth >= root->most_depth;
    root->depth++;
    root->at = root->first = 0;
    root->guessed = false;
}

static void take_answer(saddle_deepening *root) {
    const play_frame *frame = root->thinker.frames;
    root_move *judged = &root->moves[root->at];
    play_score score = play_answer(root->thinker.game->rules, frame);
    root->asking = false;
    if (ask_again(root, score))
        return;
    root->rising = false;
    root->guessed |= frame[1].guessed;
    judged->effort = root->effort;
    if (score <= -PLAY_SLOWEST_WIN)
        judged->lost_in = (int)(PLAY_WIN + score);
    if (score > root->alpha &&
        (root->at == root->first || appeal(root, score, judged->liking) > root->to_beat))
        choose(root, score);
    if (++root->at < root->count)
        return;
    root->at = ++root->first;
    if (root->first == root->wanted)
        finish_depth(root);
}

void saddle_deepening_run(saddle_deepening *root) {
    saddle_thinker *thinker = &root->thinker;
    for (int depth = root->depth; !root->finished && root->depth == depth && thinker->fuel > 0;) {
        if (!root->asking)
            ask_of_next_move(root);
        uint64_t before = thinker->nodes;
        bool answered = thinker->game->engine->think(thinker);
        root->effort += thinker->nodes - before;
        if (answered)
            take_answer(root);
        else if (!furnish(thinker, thinker->frame->ply + 1))
            root->finished = root->out_of_memory = true;
    }
}

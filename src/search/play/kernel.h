/* The play kernel: depth-limited, fail-soft alpha-beta, compiled once for each game.
 *
 * A node is opened, lists its moves, tries one, takes in that child's answer, tries the next, and
 * is closed. Each of those steps returns the one that follows. */
#ifndef SADDLE_SEARCH_PLAY_KERNEL_H
#define SADDLE_SEARCH_PLAY_KERNEL_H

#include "search/play/chance.h"
#include "search/play/cutoffs.h"
#include "search/play/maxn.h"
#include "search/play/move_pruning.h"
#include "search/play/node_pruning.h"

enum { PLAY_MOST_TACTICAL_PLIES = 16 };

/* At the depth limit the mover may take the estimate, or try the tactical moves for more. One who
 * is threatened must find a move. */
SADDLE_INLINE play_step play_open_at_limit(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    bool is_last = frame->depth <= -PLAY_MOST_TACTICAL_PLIES || frame->ply >= PLAY_MAX_PLIES - 1;
    frame->depth = int_min(frame->depth, 0);
    frame->guessed = true;
    if (frame->threatened && !is_last)
        return PLAY_LIST;
    frame->best = play_within_known(frame, bet_estimate(thinker, frame));
    frame->next = 0;
    if (!rules->tactical || is_last || frame->turn == SADDLE_CHANCE)
        return PLAY_ANSWERED;
    if (frame->best >= frame->beta || play_list(thinker, frame, rules->tactical) <= 0)
        return rules_are_selective(rules) ? PLAY_CLOSE : PLAY_ANSWERED;
    play_put_first(frame, frame->entry);
    return PLAY_TRY;
}

SADDLE_INLINE play_step play_open(saddle_thinker *thinker, play_frame *frame) {
    const saddle_game *game = thinker->game;
    const saddle_rules *rules = rules_of(game);
    if (rules_are_selective(rules) && frame->origin == PLAY_OTHERS)
        return PLAY_LIST;

    /* 1. A finished game has its payoff, even at the depth limit; endless play is a draw. A draw
     * that may come from counting plies is only good for this path. */
    if (frame->turn == SADDLE_GAME_OVER) {
        play_score payoff = play_payoff(thinker, rules, frame, frame->side);
        return play_settle(frame, payoff, payoff == 0 && rules->plies_left);
    }
    if (play_may_repeat(thinker, rules) || play_uses_table(rules, frame))
        play_locate(thinker, frame);
    if (play_may_repeat(thinker, rules) && play_repeats(thinker, frame))
        return play_settle(frame, 0, true);

    /* 2. What is certain may already lie outside the window, or the table may have the answer. */
    frame->known = play_known(thinker, frame);
    if (frame->known.upper <= frame->alpha || frame->known.upper <= frame->known.lower)
        return play_settle(frame, frame->known.upper, false);
    if (frame->known.lower >= frame->beta)
        return play_settle(frame, frame->known.lower, false);
    if (play_recall(thinker, frame))
        return play_settle(frame, frame->entry.score, frame->entry.depth != PLAY_TO_THE_END);

    /* 3. The search stops here, or may bet that it need not go on. */
    frame->threatened =
        rules->threatened && rules_are_selective(rules) && rules->threatened(game, frame->state);
    if (frame->depth <= 0 || frame->ply >= PLAY_MAX_PLIES - 1)
        return play_open_at_limit(thinker, frame);
    return rules_are_selective(rules) ? bet_open(thinker, frame) : PLAY_LIST;
}

/* 4. List the moves, with the table's first. */
SADDLE_INLINE play_step play_list_moves(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    bool narrowed = rules->candidates && rules_are_plain(rules) && thinker->informed;
    if (!game_vet_count(thinker->game, narrowed ? play_list(thinker, frame, rules->candidates)
                                                : play_list(thinker, frame, rules->moves)))
        return play_settle(frame, 0, true);
    frame->best = -PLAY_INFINITY;
    frame->guessed = frame->depth <= 0;
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        return chance_open(thinker, frame) ? PLAY_ANSWERED : PLAY_ASKED;
    play_put_first(frame, frame->entry);
    return rules_are_selective(rules) ? bet_on_first_move(thinker, frame) : PLAY_TRY;
}

/* 5. The first move gets the whole window. The others are expected to be worse, which a null window
 * shows more cheaply. */
SADDLE_INLINE play_step play_try_next(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    saddle_move move = 0;
    do {
        if (frame->next == frame->count)
            return PLAY_CLOSE;
        move = play_pick(thinker, frame);
    } while ((play_uses(thinker, rules, TECHNIQUE_BETS) && bet_drops(thinker, frame, move)) ||
             play_puts_off(thinker, frame));

    /* Next to the limit, a null window pays only if there is a tactical search beyond. */
    play_score alpha = play_max(frame->alpha, frame->best);
    bool scouts = frame->next++ > 0 && alpha + 1 < frame->beta &&
                  frame->depth > !(rules_are_selective(rules) && rules->tactical);
    frame->question = scouts ? PLAY_SCOUT : PLAY_MOVE;
    play_make(thinker, rules, frame, move);
    play_aim(frame, alpha, scouts ? alpha + 1 : frame->beta);
    frame[1].on_line = frame->on_line && !scouts;
    if (rules_are_selective(rules) && frame->depth > 0)
        bet_on_depth(thinker, frame, move);
    return PLAY_ASKED;
}

/* 6. A move that proves better than expected is searched again: to its full depth, and then for its
 * score. */
SADDLE_INLINE bool play_asks_again(const saddle_rules *rules, play_frame *frame, play_score score,
                                   play_score alpha) {
    play_frame *child = frame + 1;
    if (score <= alpha || frame->question == PLAY_MOVE ||
        (frame->question == PLAY_SCOUT && score >= frame->beta))
        return false;
    bool scouts = frame->question == PLAY_REDUCED && alpha + 1 < frame->beta;
    frame->question = scouts ? PLAY_SCOUT : PLAY_MOVE;
    play_aim(frame, alpha, scouts ? alpha + 1 : frame->beta);
    child->on_line = frame->on_line && !scouts;
    if (rules_are_selective(rules)) {
        child->depth = frame->full_depth;
        child->expects_cut = !frame->expects_cut && !child->on_line;
    }
    return true;
}

SADDLE_INLINE play_step play_take(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        return chance_take(thinker, frame) ? PLAY_CLOSE : PLAY_ASKED;
    play_score score = play_answer(rules, frame);
    if (rules_are_selective(rules) && frame->question >= PLAY_PASS)
        return bet_take(thinker, frame, score);
    play_score alpha = play_max(frame->alpha, frame->best);
    if (play_asks_again(rules, frame, score, alpha))
        return PLAY_ASKED;
    if (frame->claim)
        table_save(frame->claim, 0);

    /* 7. Keep the best. Among moves that all fall short, the first stays the one to try, unless the
     * lack of a move is to be taken as news. */
    saddle_move move = frame->moves[frame->next - 1];
    if (score > alpha || (frame->next == 1 && !play_uses(thinker, rules, TECHNIQUE_REDUCTIONS)))
        frame->tag = play_tag(move);
    if (score > alpha && frame->on_line)
        play_extend_line(frame, move);
    frame->best = play_max(frame->best, score);
    frame->guessed |= frame[1].guessed;

    /* 8. One move that is good enough settles the node, whatever was guessed of the others. */
    if (score < frame->beta && score < frame->known.upper)
        return PLAY_TRY;
    frame->guessed = frame[1].guessed;
    play_learn(thinker, frame, move);
    return PLAY_CLOSE;
}

/* Takes a node's steps until it has its answer, which it returns, or has put a question. */
SADDLE_INLINE bool play_advance(saddle_thinker *thinker, play_frame *frame, bool is_new) {
    if (!rules_are_duel(rules_of(thinker->game)))
        return is_new ? maxn_open(thinker, frame) : maxn_take(thinker, frame);
    play_step step = is_new ? play_open(thinker, frame) : play_take(thinker, frame);
    if (step == PLAY_LIST)
        step = play_list_moves(thinker, frame);
    if (step == PLAY_TRY)
        step = play_try_next(thinker, frame);
    if (step == PLAY_CLOSE)
        step = play_close(thinker, frame);
    return step == PLAY_ANSWERED;
}

/* Goes on with the question that was put in the frame at ply 1. Returns whether it is answered; if
 * not, the fuel has run out, or the frame after `thinker->frame` needs its memory. */
static bool play_think(saddle_thinker *thinker) {
    play_frame *frame = thinker->frame;
    for (; thinker->fuel > 0 && frame[1].state; frame++) {
        thinker->fuel--;
        thinker->nodes++;
        frame->line_length = 0;
        for (bool is_new = true; play_advance(thinker, frame, is_new); is_new = false, frame--)
            if (frame->ply == 1)
                return true;
    }
    thinker->frame = frame;
    return false;
}

#endif

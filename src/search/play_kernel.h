/* The play kernel: depth-limited, fail-soft alpha-beta, compiled once for each game.
 *
 * A node is opened, takes in one child's answer after another, and is closed. Each of those steps
 * returns whether the node has its answer; if not, it has put a question in the next frame. */
#ifndef SADDLE_SEARCH_PLAY_KERNEL_H
#define SADDLE_SEARCH_PLAY_KERNEL_H

#include "search/maxn_kernel.h"
#include "search/play_chance.h"
#include "search/play_order.h"

enum { PLAY_MOST_TACTICAL_PLIES = 16 };

SADDLE_INLINE bool play_settle(play_frame *frame, play_score score, bool guessed) {
    frame->best = score;
    frame->guessed = guessed;
    return true;
}

/* From the scale of saddle_bounds. */
SADDLE_INLINE play_score play_score_of_bound(const saddle_thinker *thinker, const play_frame *frame,
                                             int bound) {
    if (!rules_are_timed(rules_of(thinker->game)))
        return bound * thinker->unit;
    return bound + int_sign(bound) * (PLAY_WIN - frame->ply - thinker->game->shape.score_limit);
}

/* What is certain without searching: no win comes sooner than the next ply, and the game may know
 * more. On the line, its shortcuts would leave out the moves. */
SADDLE_INLINE play_range play_known(const saddle_thinker *thinker, const play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    play_score top = rules_are_timed(rules) ? PLAY_WIN - frame->ply - 1 : thinker->top;
    if (!rules->bounds || !rules_are_plain(rules) || !thinker->informed ||
        (frame->on_line && frame->depth > 0))
        return (play_range){-top, top};
    saddle_bounds bounds = rules->bounds(thinker->game, frame->state, play_goal(thinker, frame));
    return (play_range){play_max(-top, play_score_of_bound(thinker, frame, bounds.lower)),
                        play_min(top, play_score_of_bound(thinker, frame, bounds.upper))};
}

SADDLE_INLINE play_score play_within_known(const play_frame *frame, play_score score) {
    return play_max(frame->known.lower, play_min(frame->known.upper, score));
}

/* The table counts a win's plies from its own position. */
SADDLE_INLINE play_score play_shift_win(const saddle_rules *rules, play_score score, int plies) {
    return rules_are_timed(rules) && play_is_decisive(score) ? score + (score > 0 ? plies : -plies)
                                                             : score;
}

SADDLE_INLINE bool play_close(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    frame->best = play_within_known(frame, frame->best);
    if (!rules_have_hash(rules) || frame->depth <= 0)
        return true;
    play_entry entry = {.bound = frame->best >= frame->beta    ? PLAY_LOWER
                                 : frame->best <= frame->alpha ? PLAY_UPPER
                                                               : PLAY_EXACT,
                        .depth = play_depth_to_store(rules, frame),
                        .score = play_shift_win(rules, frame->best, frame->ply),
                        .tag = play_tag(frame->best_move)};
    play_store(thinker->table, frame->hash ^ thinker->salt, entry);
    thinker->stores++;
    return true;
}

SADDLE_INLINE bool play_recall(const saddle_thinker *thinker, play_frame *frame, play_entry entry) {
    play_score score = play_shift_win(rules_of(thinker->game), entry.score, -frame->ply);
    play_bound needed = score >= frame->beta    ? PLAY_LOWER
                        : score <= frame->alpha ? PLAY_UPPER
                                                : PLAY_EXACT;
    return !frame->on_line && (entry.bound & needed) == needed &&
           play_depth_serves(rules_of(thinker->game), frame, entry.depth) &&
           play_settle(frame, score, entry.depth != PLAY_TO_THE_END);
}

/* The first move gets the whole window. The others are expected to be worse, which a null window
 * shows more cheaply. */
SADDLE_INLINE bool play_try_next(saddle_thinker *thinker, play_frame *frame) {
    play_score alpha = play_max(frame->alpha, frame->best);
    frame->scouting = frame->next > 0 && frame->depth > 1 && alpha + 1 < frame->beta;
    play_make(thinker, rules_of(thinker->game), frame, play_pick(thinker, frame));
    play_aim(frame, alpha, frame->scouting ? alpha + 1 : frame->beta);
    frame[1].on_line = frame->on_line && !frame->scouting;
    return false;
}

/* At the depth limit the mover may take the estimate, or try the tactical moves for more. */
SADDLE_INLINE bool play_open_at_limit(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    saddle_measure measure =
        evaluation_measure(thinker->game, rules, thinker->features, frame->state, NULL);
    play_settle(frame,
                play_within_known(frame, play_estimate(thinker, rules, measure.sums, frame->side)),
                true);
    if (!rules->tactical || frame->best >= frame->beta || frame->turn == SADDLE_CHANCE ||
        frame->depth <= -PLAY_MOST_TACTICAL_PLIES || frame->ply >= PLAY_MAX_PLIES - 1 ||
        play_list(thinker, frame, rules->tactical) <= 0)
        return true;
    frame->ordered_from = 0;
    return play_try_next(thinker, frame);
}

SADDLE_INLINE bool play_open(saddle_thinker *thinker, play_frame *frame) {
    const saddle_game *game = thinker->game;
    const saddle_rules *rules = rules_of(game);

    /* 1. A finished game has its payoff, even at the depth limit; endless play is a draw. */
    if (frame->turn == SADDLE_GAME_OVER)
        return play_settle(frame, play_payoff(thinker, rules, frame, frame->side), false);
    if (rules->repeats || (rules_have_hash(rules) && frame->depth > 0)) {
        frame->hash = game_hash(game, rules, frame->state);
        __builtin_prefetch(play_bucket(thinker->table, frame->hash ^ thinker->salt));
    }
    if (rules->repeats && play_repeats(thinker, frame))
        return play_settle(frame, 0, true);

    /* 2. What is certain may already lie outside the window. */
    frame->known = play_known(thinker, frame);
    if (frame->known.upper <= frame->alpha || frame->known.upper <= frame->known.lower)
        return play_settle(frame, frame->known.upper, false);
    if (frame->known.lower >= frame->beta)
        return play_settle(frame, frame->known.lower, false);

    /* 3. The search stops here, or an earlier one has the answer. */
    if (frame->depth <= 0 || frame->ply >= PLAY_MAX_PLIES - 1)
        return play_open_at_limit(thinker, frame);
    play_entry entry = {.bound = PLAY_NO_BOUND};
    if (rules_have_hash(rules))
        entry = play_probe(thinker->table, frame->hash ^ thinker->salt);
    if (play_recall(thinker, frame, entry))
        return true;

    /* 4. List the moves, and start on the likeliest. */
    bool narrowed = rules->candidates && rules_are_plain(rules) && thinker->informed;
    if (!game_vet_count(game, narrowed ? play_list(thinker, frame, rules->candidates)
                                       : play_list(thinker, frame, rules->moves)))
        return play_settle(frame, 0, true);
    frame->best = -PLAY_INFINITY;
    frame->guessed = false;
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        return chance_open(thinker, frame);
    play_put_first(frame, entry);
    return play_try_next(thinker, frame);
}

SADDLE_INLINE bool play_take(saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        return chance_take(thinker, frame) && play_close(thinker, frame);
    play_frame *child = frame + 1;
    saddle_move move = frame->moves[frame->next - 1];
    play_score score = play_answer(rules, frame);
    play_score alpha = play_max(frame->alpha, frame->best);

    /* 5. A move that proves better than expected is searched again, for its score. */
    if (frame->scouting && score > alpha && score < frame->beta) {
        frame->scouting = false;
        child->on_line = frame->on_line;
        play_aim(frame, alpha, frame->beta);
        return false;
    }

    if (frame->claim)
        table_save(frame->claim, 0);

    /* 6. Keep the best. Among moves that all fall short, the first stays the one to try. */
    if (score > alpha || frame->next == 1)
        frame->best_move = move;
    if (score > alpha && frame->on_line)
        play_extend_line(frame, move);
    frame->best = play_max(frame->best, score);
    frame->guessed |= child->guessed;

    /* 7. One move that is good enough settles the node, whatever was guessed of the others. */
    if (score >= frame->beta || score >= frame->known.upper) {
        frame->guessed = child->guessed;
        play_learn(thinker, frame, move);
        return play_close(thinker, frame);
    }
    return frame->next == frame->count ? play_close(thinker, frame) : play_try_next(thinker, frame);
}

/* Goes on with the question that was put in the frame at ply 1. Returns whether it is answered; if
 * not, the fuel has run out, or the frame after `thinker->frame` needs its memory. */
static bool play_think(saddle_thinker *thinker) {
    bool duel = rules_are_duel(rules_of(thinker->game));
    play_frame *frame = thinker->frame;
    for (; thinker->fuel > 0 && frame[1].state; frame++) {
        thinker->fuel--;
        thinker->nodes++;
        frame->line_length = 0;
        bool answered = duel ? play_open(thinker, frame) : maxn_open(thinker, frame);
        while (answered) {
            if (frame->ply == 1)
                return true;
            frame--;
            answered = duel ? play_take(thinker, frame) : maxn_take(thinker, frame);
        }
    }
    thinker->frame = frame;
    return false;
}

#endif

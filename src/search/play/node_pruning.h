/* Selective play's bets on a whole node: that it is good enough without a search of its moves, or
 * that one of them is so much the best that it deserves a deeper one. bench/techniques.sh measures
 * the worth of each technique. */
#ifndef SADDLE_SEARCH_PLAY_NODE_PRUNING_H
#define SADDLE_SEARCH_PLAY_NODE_PRUNING_H

#include "game/rules_of.h"
#include "search/play/search_stack.h"

SADDLE_INLINE play_score bet_margin(const saddle_thinker *thinker, int hundredths) {
    return thinker->margin * hundredths / 100;
}

SADDLE_INLINE bool bet_has_margin(const saddle_thinker *thinker, unsigned technique) {
    const saddle_rules *rules = rules_of(thinker->game);
    return rules->margin > 0 && play_uses(thinker, rules, technique) && thinker->margin > 0;
}

/* Gives the frame its estimate. Returns the best guess at its score, for which a bound from an
 * earlier search may be better. */
SADDLE_INLINE play_score bet_estimate(const saddle_thinker *thinker, play_frame *frame) {
    const saddle_rules *rules = rules_of(thinker->game);
    saddle_measure measure =
        evaluation_measure(thinker->game, rules, thinker->features, frame->state, NULL);
    frame->estimate = play_estimate(thinker, rules, measure.sums, frame->side);
    play_entry entry = frame->entry;
    bool is_closer = entry.bound & (entry.score > frame->estimate ? PLAY_LOWER : PLAY_UPPER);
    return play_uses(thinker, rules, TECHNIQUE_BETS) && is_closer && !play_is_decisive(entry.score)
               ? entry.score
               : frame->estimate;
}

/* Null move: if even a pass holds beta, against a shallower search, some move surely would. */
SADDLE_INLINE bool bet_passes(saddle_thinker *thinker, play_frame *frame, play_score guess) {
    const saddle_rules *rules = rules_of(thinker->game);
    play_frame *child = frame + 1;
    if (!rules->pass || !play_uses(thinker, rules, TECHNIQUE_NULL_MOVE) || frame->depth < 2 ||
        guess < frame->beta || frame->origin == PLAY_PASS ||
        !rules->pass(thinker->game, frame->state, child->state))
        return false;
    play_hand_on(frame, PLAY_PASS, MEMORY_NO_MOVE);
    play_score surplus = thinker->margin > 0 ? (guess - frame->beta) / (2 * thinker->margin) : 0;
    child->turn = game_turn(thinker->game, rules, child->state);
    child->side = !frame->side;
    child->depth = int_max(0, frame->depth - 4 - frame->depth / 4 - (int)play_min(surplus, 3));
    frame->full_depth = child->depth;
    child->since_chance = 0;
    child->on_line = false;
    play_aim(frame, frame->beta - 1, frame->beta);
    frame->question = PLAY_PASS;
    return true;
}

SADDLE_INLINE play_step bet_open(saddle_thinker *thinker, play_frame *frame) {
    enum { DEEPEST_FUTILE = 8 };
    frame->improving = false;
    if (frame->threatened || !play_uses(thinker, rules_of(thinker->game), TECHNIQUE_SELECTIVE))
        return PLAY_LIST;
    play_score guess = bet_estimate(thinker, frame);
    frame->improving = frame->estimate > frame->earlier[frame->side];
    if (frame->on_line || play_is_decisive(frame->beta))
        return PLAY_LIST;

    /* Futility: so large a lead will not be lost in so few plies. */
    if (bet_has_margin(thinker, TECHNIQUE_FUTILITY) && frame->depth <= DEEPEST_FUTILE &&
        guess - bet_margin(thinker, 75 * (frame->depth - frame->improving) + 10) >= frame->beta)
        return play_settle(frame, frame->beta + (guess - frame->beta) / 2, true);
    return bet_passes(thinker, frame, guess) ? PLAY_ASKED : PLAY_LIST;
}

SADDLE_INLINE play_score bet_singular_score(const saddle_thinker *thinker,
                                            const play_frame *frame) {
    return frame->entry.score - bet_margin(thinker, 3 * frame->depth) / 2;
}

/* Puts the same position in the next frame, to be searched without the table's move. */
SADDLE_INLINE play_step bet_ask_of_others(const saddle_thinker *thinker, play_frame *frame) {
    play_frame *twin = frame + 1;
    play_frame own = *twin;
    memcpy(own.state, frame->state, thinker->game->shape.state_size);
    *twin = *frame;
    twin->state = own.state;
    twin->moves = own.moves;
    twin->merits = own.merits;
    twin->line = own.line;
    twin->ply = own.ply;
    twin->since_chance++;
    twin->origin = frame->question = PLAY_OTHERS;
    twin->on_line = false;
    twin->depth = (frame->depth - 1) / 2;
    play_aim(frame, bet_singular_score(thinker, frame) - 1, bet_singular_score(thinker, frame));
    return PLAY_ASKED;
}

/* Takes the next move out of the list. Any that were put off join the rest again. */
SADDLE_INLINE void bet_drop_next(play_frame *frame) {
    frame->count--;
    frame->moves[frame->next] = frame->moves[frame->count];
    frame->merits[frame->next] = frame->merits[frame->count];
    frame->dropped++;
    frame->put_off = 0;
    frame->guessed = true;
    frame->ordered_from = int_min(frame->ordered_from, frame->next);
}

/* Extensions stop at twice the depth of the root, so that they cannot feed on each other. */
SADDLE_INLINE bool bet_may_extend(const saddle_thinker *thinker, const play_frame *frame) {
    return frame->ply < 2 * thinker->frames->depth;
}

SADDLE_INLINE play_step bet_on_first_move(saddle_thinker *thinker, play_frame *frame) {
    enum { SHALLOWEST_UNKNOWN = 4, SHALLOWEST_SINGULAR = 6 };
    const saddle_rules *rules = rules_of(thinker->game);
    play_entry entry = frame->entry;
    frame->extension = 0;
    if (frame->origin == PLAY_OTHERS) {
        if (frame->count > 1)
            bet_drop_next(frame);
        return PLAY_TRY;
    }
    /* A node that should have a best move, but has none in the table, is probably of little use. */
    if (frame->ordered_from == 0 && play_uses(thinker, rules, TECHNIQUE_REDUCTIONS) &&
        frame->depth >= SHALLOWEST_UNKNOWN && (frame->on_line || frame->expects_cut))
        frame->depth--;
    if (frame->ordered_from == 1 && frame->count > 1 && frame->depth >= SHALLOWEST_SINGULAR &&
        bet_has_margin(thinker, TECHNIQUE_EXTENSIONS) && bet_may_extend(thinker, frame) &&
        entry.bound & PLAY_LOWER && entry.depth >= frame->depth - 3 &&
        !play_is_decisive(entry.score) && frame->ply < PLAY_MAX_PLIES - 2)
        return bet_ask_of_others(thinker, frame);
    return PLAY_TRY;
}

/* Takes the answer to a pass, or to the search of the other moves. If none of those comes near the
 * table's, it is singular; if one also holds beta, the node will surely cut. */
SADDLE_INLINE play_step bet_take(const saddle_thinker *thinker, play_frame *frame,
                                 play_score score) {
    enum { MOST_DOUBLES = 6, SHALLOWEST_VERIFIED = 12 };
    bool cuts = score >= frame->beta && !play_is_decisive(frame->beta);
    if (frame->question == PLAY_PASS && !cuts)
        return PLAY_LIST;
    /* Having to move may be what loses, so a deep node is only made shallow. */
    if (frame->question == PLAY_PASS && frame->depth >= SHALLOWEST_VERIFIED) {
        frame->depth = int_max(1, frame->full_depth);
        return PLAY_LIST;
    }
    play_score singular = bet_singular_score(thinker, frame);
    if (frame->question == PLAY_PASS || (cuts && score >= singular && !frame->on_line))
        return play_settle(frame, play_is_decisive(score) ? frame->beta : score, true);
    if (score < singular)
        frame->extension = 1 + (!frame->on_line && frame->doubles < MOST_DOUBLES &&
                                score < singular - bet_margin(thinker, 20));
    else if (frame->entry.score >= frame->beta || frame->expects_cut)
        frame->extension = -1;
    return PLAY_TRY;
}

#endif

/* The heuristic search, compiled once for each game: fail-soft alpha-beta to a depth (Knuth and
 * Moore, 1975), as principal variation search (Marsland and Campbell, 1982; Reinefeld, 1983).
 *
 * It never recurses. A node runs through the numbered steps below until it needs a child's score,
 * which it puts in the next frame (PLAY_DESCEND), and resumes at step 14 when that returns. */
#ifndef SADDLE_SEARCH_PLAY_ALPHA_BETA_H
#define SADDLE_SEARCH_PLAY_ALPHA_BETA_H

#include "search/play/late_moves.h"
#include "search/play/maxn.h"
#include "search/play/null_move.h"
#include "search/play/quiescence.h"
#include "search/play/singular_extension.h"

SADDLE_INLINE play_step play_enter(play_stack *stack, play_frame *frame) {
    const saddle_game *game = stack->game;
    const saddle_rules *rules = rules_of(game);
    SADDLE_ASSERT(frame->alpha < frame->beta);
    SADDLE_ASSERT(!frame->is_pv || frame->kind == PLAY_FULL_WINDOW);
    if (play_is_selective(rules) && frame->kind == PLAY_EXCLUSION)
        return PLAY_GENERATE;

    /* 1. Game over, or a draw by repetition. A draw that may come from counting plies holds only
     * for this path. */
    if (frame->turn == SADDLE_GAME_OVER) {
        play_score payoff = play_payoff(stack, rules, frame, frame->side);
        return play_return(frame, payoff, payoff == 0 && rules->plies_left);
    }
    if (play_may_repeat(stack, rules) || play_uses_tt(rules, frame))
        play_hash_node(stack, frame);
    if (play_may_repeat(stack, rules) && play_is_repetition(stack, frame))
        return play_return(frame, 0, true);

    /* 2. Mate distance pruning, and the game's own bounds. */
    frame->known = play_known_bounds(stack, frame);
    if (frame->known.upper <= frame->alpha || frame->known.upper <= frame->known.lower)
        return play_return(frame, frame->known.upper, false);
    if (frame->known.lower >= frame->beta)
        return play_return(frame, frame->known.lower, false);

    /* 3. Transposition table cutoff. */
    frame->threatened =
        rules->threatened && play_is_selective(rules) && rules->threatened(game, frame->state);
    if (play_evaluates_first(stack) && !frame->threatened)
        play_find_raw_eval(stack, frame);
    if (play_tt_cutoff(stack, frame))
        return play_return(frame, frame->entry.score, frame->entry.depth != PLAY_SOLVED_DEPTH);

    /* 4. Quiescence search, at the depth limit. */
    if (frame->depth <= 0 || frame->ply >= PLAY_MAX_PLIES - 1)
        return play_quiesce(stack, frame);

    /* 5. Static evaluation, which only selective search needs here. */
    frame->improving = false;
    if (frame->threatened || !play_uses(stack, rules, TECHNIQUE_SELECTIVE))
        return PLAY_GENERATE;
    play_score eval = play_evaluate(stack, frame);
    frame->improving = frame->static_eval > frame->last_eval[frame->side];
    if (frame->is_pv || play_is_decisive(frame->beta))
        return PLAY_GENERATE;

    /* 6. Reverse futility pruning. */
    play_score least = play_futility_floor(stack, frame, eval);
    if (least >= frame->beta)
        return play_return(frame, least, true);

    /* 7. Null-move pruning. */
    return play_try_null_move(stack, frame, eval) ? PLAY_DESCEND : PLAY_GENERATE;
}

SADDLE_INLINE play_step play_begin_moves(play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);

    /* 8. Generate the moves, with the table's first. A chance node goes to expectiminimax.h. */
    bool narrowed = rules->candidates && rules_are_combinatorial(rules) && stack->uses_knowledge;
    if (!game_check_count(stack->game, narrowed ? play_generate(stack, frame, rules->candidates)
                                                : play_generate(stack, frame, rules->moves)))
        return play_return(frame, 0, true);
    frame->best = -PLAY_INFINITY;
    frame->heuristic = frame->depth <= 0;
    if (rules->chance && frame->turn == SADDLE_CHANCE) {
        play_chance_start(stack, frame);
        return play_chance_next_outcome(stack, frame);
    }
    play_put_tt_move_first(frame);
    if (!play_is_selective(rules))
        return PLAY_NEXT_MOVE;
    frame->extension = 0;
    if (frame->kind == PLAY_EXCLUSION) {
        if (frame->count > 1)
            play_remove_next_move(frame);
        return PLAY_NEXT_MOVE;
    }

    /* 9. Internal iterative reduction (Schröder, in Rebel): a node that should have a best move,
     * but has none in the table, is probably of little use. Games with no `gain` bear this only
     * deeper. */
    int shallowest = rules->gain ? TUNED(UNKNOWN_NODE_DEPTH) : TUNED(UNKNOWN_QUIET_DEPTH);
    if (!frame->ordered_from && play_uses(stack, rules, TECHNIQUE_REDUCTIONS) &&
        frame->depth >= shallowest && (frame->is_pv || frame->is_cut_node))
        frame->depth--;

    /* 10. Singular extension: see whether the first move deserves one. */
    return play_try_singular(stack, frame) ? PLAY_DESCEND : PLAY_NEXT_MOVE;
}

SADDLE_INLINE void play_set_move_window(play_frame *frame, play_score alpha, bool null_window) {
    frame->child_kind = null_window ? PLAY_NULL_WINDOW : PLAY_FULL_WINDOW;
    play_set_window(frame, alpha, null_window ? alpha + 1 : frame->beta);
    frame[1].is_pv = frame->is_pv && !null_window;
}

SADDLE_INLINE play_step play_next_move(play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);

    /* 11. Pick the next move that is not pruned, nor being searched by another thread. */
    saddle_move move = 0;
    do {
        SADDLE_ASSERT(0 <= frame->next && frame->next <= frame->count);
        if (frame->next == frame->count)
            return PLAY_STORE;
        move = play_pick_move(stack, frame);
    } while ((play_uses(stack, rules, TECHNIQUE_PRUNING) && play_prune_move(stack, frame, move)) ||
             play_defer_busy_move(stack, frame));

    /* 12. Make it. The first move gets the whole window. The others are expected to be worse, which
     * a null window shows more cheaply, provided that there is a search below them. */
    play_score alpha = play_max(frame->alpha, frame->best);
    bool null_window = frame->next++ > 0 && alpha + 1 < frame->beta &&
                       frame->depth > !(play_is_selective(rules) && rules->tactical);
    play_make_move(stack, rules, frame, move);
    play_set_move_window(frame, alpha, null_window);

    /* 13. Extend a singular move or a threat, and reduce a late move. */
    if (!play_is_selective(rules) || frame->depth <= 0)
        return PLAY_DESCEND;
    play_frame *child = frame + 1;
    child->is_cut_node &= !child->is_pv;
    frame->full_depth = child->depth + play_extension(stack, frame, move);
    child->depth = frame->full_depth - (frame->next == 1 ? 0 : play_reduction(stack, frame, move));
    if (child->depth < frame->full_depth) {
        child->is_cut_node = true;
        frame->child_kind = PLAY_REDUCED;
    }
    return PLAY_DESCEND;
}

SADDLE_INLINE play_step play_resume(play_stack *stack, play_frame *frame) {
    const saddle_rules *rules = rules_of(stack->game);
    play_frame *child = frame + 1;
    play_score score = play_child_score(rules, frame);
    SADDLE_ASSERT(-stack->top <= score && score <= stack->top);

    /* 14. A child that was no player's move goes back to the step that made it. */
    if (rules->chance && frame->turn == SADDLE_CHANCE)
        return play_chance_resume(stack, frame, score);
    if (play_is_selective(rules) && frame->child_kind >= PLAY_NULL_MOVE)
        return frame->child_kind == PLAY_NULL_MOVE ? play_null_move_resume(frame, score)
                                                   : play_singular_resume(stack, frame, score);

    /* 15. Re-search a move that beats alpha: to its full depth, and then with the full window. */
    play_score alpha = play_max(frame->alpha, frame->best);
    if (score > alpha && frame->child_kind != PLAY_FULL_WINDOW &&
        (frame->child_kind == PLAY_REDUCED || score < frame->beta)) {
        play_set_move_window(frame, alpha,
                             frame->child_kind == PLAY_REDUCED && alpha + 1 < frame->beta);
        if (play_is_selective(rules)) {
            child->depth = frame->full_depth;
            child->is_cut_node = !frame->is_cut_node && !child->is_pv;
        }
        return PLAY_DESCEND;
    }
    if (frame->busy_mark)
        table_save(frame->busy_mark, 0);

    /* 16. Keep the best move. If all fail low the table gets the first, except with reductions,
     * where having no move tells step 9 that the node failed low. */
    saddle_move move = frame->moves[frame->next - 1];
    if (score > alpha || (frame->next == 1 && !play_uses(stack, rules, TECHNIQUE_REDUCTIONS)))
        frame->tag = play_move_tag(move);
    if (score > alpha && play_corrects(stack))
        frame->best_gains = play_gain(stack, rules, frame, move) > 0;
    if (score > alpha && frame->is_pv)
        play_update_pv(frame, move);
    frame->best = play_max(frame->best, score);
    frame->heuristic |= child->heuristic;

    /* 17. Beta cutoff, which rests on this move alone. Update the killer and the histories. */
    if (score < frame->beta && score < frame->known.upper)
        return PLAY_NEXT_MOVE;
    frame->heuristic = child->heuristic;
    play_note_cutoff(stack, frame, move);
    return PLAY_STORE;
}

/* Runs a node until it has its score, and returns true; or until it needs a child's. */
SADDLE_INLINE bool play_run_node(play_stack *stack, play_frame *frame, bool is_new) {
    SADDLE_ASSERT(frame == stack->frames + frame->ply && frame->ply < PLAY_MAX_PLIES);
    if (!rules_are_zero_sum(rules_of(stack->game)))
        return is_new ? maxn_enter(stack, frame) : maxn_resume(stack, frame);
    play_step step = is_new ? play_enter(stack, frame) : play_resume(stack, frame);
    if (step == PLAY_GENERATE)
        step = play_begin_moves(stack, frame);
    if (step == PLAY_NEXT_MOVE)
        step = play_next_move(stack, frame);

    /* 18. Store the result in the transposition table, and learn from it how the evaluation errs.
     */
    if (step == PLAY_STORE)
        play_store_result(stack, frame);
    return step != PLAY_DESCEND;
}

/* Goes on with the search of the frame at ply 1, and returns whether it is complete. If not, the
 * fuel has run out, or the frame after `stack->frame` has yet to be allocated. */
static bool play_search(play_stack *stack) {
    play_frame *frame = stack->frame;
    for (; stack->fuel > 0 && frame[1].state; frame++) {
        stack->fuel--;
        stack->nodes++;
        frame->pv_length = 0;
        for (bool is_new = true; play_run_node(stack, frame, is_new); is_new = false, frame--)
            if (frame->ply == 1)
                return true;
    }
    stack->frame = frame;
    return false;
}

#endif

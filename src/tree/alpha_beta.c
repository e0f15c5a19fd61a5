/* Alpha-beta (Knuth and Moore, 1975), and at chance nodes Star1 (Ballard, 1983).
 *
 * A node's result says whether it is the true value or only a bound on it. That follows from what
 * was read, and not from the window: a node that fails low but has read all its leaves is exact. */
#include "tree/textbook.h"

/* A trace_value that holds its own number. */
typedef struct result {
    fmpq number;
    bool at_least, at_most;
} result;

static void alpha_beta(const textbook_search *search, node_id node, uint32_t level,
                       trace_window window, result *value);

static void result_clear(result *value) {
    fmpq_clear(&value->number);
}

/* An exact zero, which lasts to the end of its block. */
#define LOCAL_RESULT(name) __attribute__((cleanup(result_clear))) result name = {{0, 1}, true, true}

static trace_value traced(const result *value) {
    return (trace_value){&value->number, value->at_least, value->at_most};
}

/* Whether `high` has reached `low`, by the convention in force. */
static bool reaches(const textbook_search *search, const fmpq *high, const fmpq *low) {
    return rational_compare(high, low) >= (search->strict_cuts ? 1 : 0);
}

/* Max wants more and Min less, but otherwise they are alike. */
static bool prefers(bool is_max, const fmpq *this, const fmpq *that) {
    return is_max ? rational_compare(this, that) > 0 : rational_compare(this, that) < 0;
}

/* Takes a move's value into the mover's best, with its bounds. For Max, the best is a lower bound
 * if one move that gives it is, and an upper bound only if every move is. For Min they swap. */
static void take_reply(bool is_max, bool better, const result *reply, result *best) {
    bool *sure = is_max ? &best->at_least : &best->at_most;
    bool *capped = is_max ? &best->at_most : &best->at_least;
    if (better) {
        fmpq_set(&best->number, &reply->number);
        *sure = false;
    }
    if (fmpq_equal(&best->number, &reply->number))
        *sure |= is_max ? reply->at_least : reply->at_most;
    *capped &= is_max ? reply->at_most : reply->at_least;
}

static void max_or_min_value(const textbook_search *search, node_id node, uint32_t level,
                             trace_window window, result *best) {
    bool is_max = tree_mover(search->tree, node) == MOVER_MAX;
    const fmpq **own_bound = is_max ? &window.alpha : &window.beta;
    node_id first = textbook_first(search, node);
    LOCAL_RESULT(reply);
    LOCAL_RATIONAL(before);

    for (node_id child = first; child != NO_NODE; child = textbook_next(search, child)) {
        trace_event event = {.node = node, .child = child, .level = level};
        if (child != first && reaches(search, window.alpha, window.beta)) {
            *(is_max ? &best->at_most : &best->at_least) = false;
            event.kind = TRACE_CUT;
            event.reason = is_max ? CUT_TOO_HIGH : CUT_TOO_LOW;
            event.window = window;
            event.so_far = traced(best);
            emit_event(search, event);
            break;
        }

        alpha_beta(search, child, level + 1, window, &reply);

        if (prefers(is_max, &reply.number, *own_bound)) {
            *own_bound = &best->number;
            *(is_max ? &window.alpha_from : &window.beta_from) = node;
        }
        event.chosen = child == first || prefers(is_max, &reply.number, before);
        take_reply(is_max, event.chosen, &reply, best);

        event.kind = TRACE_RETURN;
        event.window = window;
        event.reply = traced(&reply);
        event.so_far = traced(best);
        event.before = child == first ? NULL : before;
        emit_event(search, event);
        fmpq_set(before, &best->number);
    }
}

/* The children of a chance node that have been read, and the probability of the others. */
typedef struct average {
    result *sum;
    fmpq *unread;
} average;

/* What the node comes to if every unread child is worth `guess`. */
static void complete(const average *mean, const fmpq *guess, fmpq *total) {
    fmpq_set(total, &mean->sum->number);
    fmpq_addmul(total, mean->unread, guess);
}

/* Star1's cut: whether the node must fall outside its window, whatever the unread children hold. */
static bool star1_cuts(const textbook_search *search, const average *mean, trace_window window,
                       result *bound) {
    if (!search->lowest)
        return false;
    complete(mean, search->highest, &bound->number);
    bool too_low = reaches(search, window.alpha, &bound->number);
    if (!too_low)
        complete(mean, search->lowest, &bound->number);
    bound->at_most = too_low;
    bound->at_least = !too_low;
    return too_low || reaches(search, &bound->number, window.beta);
}

/* Star1's window: the value that the next child needs for the node to reach `target`, if those
 * after it are all worth `guess`. It is kept within the bounds on the leaves, in `room`. */
static const fmpq *needed(const textbook_search *search, const average *mean,
                          const fmpq *probability, const fmpq *target, const fmpq *guess,
                          fmpq *room) {
    if (!rational_is_finite(target))
        return fmpq_sgn(target) < 0 ? search->lowest : search->highest;
    complete(mean, guess, room);
    fmpq_sub(room, target, room);
    fmpq_div(room, room, probability);
    if (fmpq_cmp(room, search->lowest) < 0)
        return search->lowest;
    return fmpq_cmp(room, search->highest) > 0 ? search->highest : room;
}

static void read_outcome(const textbook_search *search, trace_event event, average *mean) {
    const fmpq *probability = tree_numbers(search->tree, event.child, COLUMN_PROBABILITY);
    LOCAL_RATIONAL(alpha);
    LOCAL_RATIONAL(beta);
    LOCAL_RESULT(reply);
    fmpq_sub(mean->unread, mean->unread, probability);
    trace_window inner = {&saddle_minus_infinity, &saddle_plus_infinity, event.node, event.node};
    if (search->lowest) {
        inner.alpha = needed(search, mean, probability, event.window.alpha, search->highest, alpha);
        inner.beta = needed(search, mean, probability, event.window.beta, search->lowest, beta);
    }

    alpha_beta(search, event.child, event.level + 1, inner, &reply);

    fmpq_addmul(&mean->sum->number, probability, &reply.number);
    mean->sum->at_least &= reply.at_least;
    mean->sum->at_most &= reply.at_most;
    event.kind = TRACE_RETURN;
    event.reply = traced(&reply);
    event.so_far = traced(mean->sum);
    emit_event(search, event);
}

static void chance_value(const textbook_search *search, node_id node, uint32_t level,
                         trace_window window, result *value) {
    LOCAL_RESULT(sum);
    LOCAL_RATIONAL(unread);
    fmpq_one(unread);
    average mean = {&sum, unread};
    node_id child = textbook_first(search, node);
    for (; child != NO_NODE; child = textbook_next(search, child)) {
        trace_event event = {
            .kind = TRACE_CUT, .node = node, .child = child, .level = level, .window = window};
        if (fmpq_is_zero(tree_numbers(search->tree, child, COLUMN_PROBABILITY))) {
            event.reason = CUT_IMPOSSIBLE;
            emit_event(search, event);
        } else if (star1_cuts(search, &mean, window, value)) {
            event.reason = value->at_least ? CUT_TOO_HIGH : CUT_TOO_LOW;
            event.so_far = traced(value);
            emit_event(search, event);
            break;
        } else {
            read_outcome(search, event, &mean);
        }
    }
    if (child == NO_NODE) {
        fmpq_set(&value->number, &sum.number);
        value->at_least = sum.at_least;
        value->at_most = sum.at_most;
    }
}

static void clamp_fail_hard(trace_window window, result *value) {
    if (rational_compare(&value->number, window.alpha) < 0) {
        fmpq_set(&value->number, window.alpha);
        value->at_least = false;
    } else if (rational_compare(&value->number, window.beta) > 0) {
        fmpq_set(&value->number, window.beta);
        value->at_most = false;
    }
}

static void alpha_beta(const textbook_search *search, node_id node, uint32_t level,
                       trace_window window, result *value) {
    value->at_least = value->at_most = true;
    const fmpq *known = textbook_stop(search, node, level);
    if (known) {
        fmpq_set(&value->number, known);
        return;
    }
    emit_event(search,
               (trace_event){.kind = TRACE_ENTER, .node = node, .level = level, .window = window});

    if (tree_mover(search->tree, node) == MOVER_CHANCE)
        chance_value(search, node, level, window, value);
    else
        max_or_min_value(search, node, level, window, value);

    if (search->fail_hard)
        clamp_fail_hard(window, value);
    /* Nothing lies outside the bounds on the leaves. */
    if (search->lowest) {
        value->at_least |= fmpq_cmp(&value->number, search->lowest) <= 0;
        value->at_most |= fmpq_cmp(&value->number, search->highest) >= 0;
    }
}

void saddle_textbook_alpha_beta(const textbook_search *search) {
    trace_window everything = {&saddle_minus_infinity, &saddle_plus_infinity, NO_NODE, NO_NODE};
    LOCAL_RESULT(value);
    alpha_beta(search, 0, 0, everything, &value);
    emit_event(search, (trace_event){.kind = TRACE_FINISH, .reply = traced(&value)});
}

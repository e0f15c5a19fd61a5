#include "render/tree/steps.h"

enum { MOST_NAMED = 4, MOST_COMPARED = 6 };

typedef struct narration {
    const search_trace *trace;
    size_t most;
    step_listener *listener;
    void *context;
    const trace_event *event;
    saddle_text text;
    trace_step step;
} narration;

#define say(story, ...) saddle_text_add(&(story)->text, __VA_ARGS__)

static phrase title(const narration *story, node_id node) {
    return saddle_title(&story->trace->titles, node);
}

static phrase move_title(const narration *story, node_id node) {
    return saddle_move_title(&story->trace->titles, node, story->trace->width);
}

static phrase number(const narration *story, const fmpq *value) {
    return trace_number(story->trace, value);
}

static int mover_here(const narration *story) {
    return tree_mover(story->trace->tree, story->event->node);
}

static phrase with_relation(const narration *story, trace_value value) {
    return saddle_phrase("%s%s",
                         is_exact(value)  ? ""
                         : value.at_least ? "≥ "
                                          : "≤ ",
                         trace_payoffs(story->trace, value.number).text);
}

static const char *relation_in_words(trace_value value) {
    return is_exact(value) ? "" : value.at_least ? "at least " : "at most ";
}

static void tell_window_origin(narration *story) {
    const trace_window *window = &story->event->window;
    node_id parent = tree_parent(story->trace->tree, story->event->node);
    bool has_alpha = rational_is_finite(window->alpha);
    bool has_beta = rational_is_finite(window->beta);
    if (!has_alpha && !has_beta)
        return;
    if (tree_mover(story->trace->tree, parent) == MOVER_CHANCE) {
        say(story, " Only values from %s to %s can matter to the average at %s.",
            number(story, window->alpha).text, number(story, window->beta).text,
            title(story, parent).text);
        return;
    }
    say(story, " It inherits");
    if (has_alpha)
        say(story, " α = %s from %s%s", number(story, window->alpha).text,
            title(story, window->alpha_from).text, has_beta ? " and" : "");
    if (has_beta)
        say(story, " β = %s from %s", number(story, window->beta).text,
            title(story, window->beta_from).text);
    say(story, ".");
}

static void tell_enter(narration *story) {
    const saddle_tree *tree = story->trace->tree;
    node_id node = story->event->node;
    if (tree_get(tree, node, COLUMN_MOVE))
        say(story, "Follow %s to", move_title(story, node).text);
    else
        say(story, "%s", node == 0 ? "Start at" : "Go down to");
    say(story, " %s, where %s moves.", title(story, node).text,
        saddle_mover_title(story->trace, mover_here(story)).text);
    if (node > 0 && trace_has_windows(story->trace))
        tell_window_origin(story);
}

static void tell_reply(narration *story) {
    const trace_event *event = story->event;
    const search_trace *trace = story->trace;
    phrase name = title(story, event->child);
    phrase value = number(story, event->reply.number);
    bool has_move = tree_get(trace->tree, event->child, COLUMN_MOVE) != 0;
    if (!textbook_stop(&trace->search, event->child, event->level + 1)) {
        say(story, "%s is worth %s%s.", name.text, relation_in_words(event->reply), value.text);
    } else if (trace_is_estimate(trace, event->child, event->level + 1)) {
        if (has_move || *name.text)
            say(story, "The search stops %s %s, with the estimate %s.", has_move ? "after" : "at",
                move_title(story, event->child).text, value.text);
        else
            say(story, "Read the estimate %s.", value.text);
    } else if (has_move) {
        say(story, "%s ends the game with %s.", move_title(story, event->child).text, value.text);
    } else {
        say(story, "Read the leaf %s%s%s.", name.text, *name.text ? " = " : "", value.text);
    }
}

static void tell_sum(narration *story) {
    const trace_event *event = story->event;
    const fmpq *probability = tree_numbers(story->trace->tree, event->child, COLUMN_PROBABILITY);
    say(story, " With probability %s, that brings the weighted sum at %s to %s%s.",
        number(story, probability).text, title(story, event->node).text,
        relation_in_words(event->so_far), number(story, event->so_far.number).text);
}

static void tell_comparison(narration *story) {
    const trace_event *event = story->event;
    bool is_max = mover_here(story) == MOVER_MAX;
    phrase mover = saddle_mover_title(story->trace, mover_here(story));
    phrase here = title(story, event->node);
    if (!event->before)
        say(story, " That is %s's first option at %s", mover.text, here.text);
    else
        say(story, " For %s at %s, that is %s %s", mover.text, here.text,
            event->chosen ? "better than" : "no better than", number(story, event->before).text);

    const fmpq *bound = is_max ? event->window.alpha : event->window.beta;
    node_id from = is_max ? event->window.alpha_from : event->window.beta_from;
    if (bound && event->chosen && from == event->node)
        say(story, ", so %s to %s", is_max ? "α rises" : "β falls", number(story, bound).text);
    else if (bound && event->chosen)
        say(story, ", but %s stays %s", is_max ? "α" : "β", number(story, bound).text);
    say(story, ".");

    trace_value known = {event->so_far.number, is_max, !is_max};
    if (is_max ? event->so_far.at_least : event->so_far.at_most)
        story->step.so_far = with_relation(story, known);
}

static void tell_skipped(narration *story) {
    const textbook_search *search = &story->trace->search;
    size_t count = 0;
    for (node_id child = story->event->child; child != NO_NODE;
         child = textbook_next(search, child))
        count++;
    size_t named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    node_id child = story->event->child;
    say(story, " Skip ");
    for (size_t i = 0; i < named; i++, child = textbook_next(search, child))
        say(story, "%s%s", saddle_list_joint(i, count), move_title(story, child).text);
    if (named < count)
        say(story, " and %s more", saddle_phrase_number(count - named).text);
    say(story, ".");
}

/* Why a value beyond the bound cannot matter further up. */
static void tell_alternative(narration *story, bool too_high) {
    const trace_event *event = story->event;
    node_id from = too_high ? event->window.beta_from : event->window.alpha_from;
    const fmpq *bound = too_high ? event->window.beta : event->window.alpha;
    const textbook_search *search = &story->trace->search;
    if (tree_mover(story->trace->tree, from) != MOVER_CHANCE)
        say(story, " %s %s at %s, and gains nothing by letting play reach %s.",
            too_high ? "Min can already hold the value to" : "Max can already get",
            number(story, bound).text, title(story, from).text, title(story, event->node).text);
    else if (fmpq_equal(bound, too_high ? search->highest : search->lowest))
        say(story, " No leaf is %s than %s.", too_high ? "higher" : "lower",
            number(story, bound).text);
    else
        say(story, " That would make the average at %s too %s to matter.", title(story, from).text,
            too_high ? "high" : "low");
}

static void tell_cut(narration *story) {
    const trace_event *event = story->event;
    const textbook_search *search = &story->trace->search;
    if (event->reason == CUT_IMPOSSIBLE) {
        say(story, "Skip %s, which has probability 0.", move_title(story, event->child).text);
        return;
    }
    bool too_high = event->reason == CUT_TOO_HIGH;
    phrase alpha = number(story, event->window.alpha);
    phrase beta = number(story, event->window.beta);
    phrase here = title(story, event->node);
    if (mover_here(story) == MOVER_CHANCE)
        say(story,
            "Cut: even if all its unread moves gave %s, %s would be worth %s%s, and %s = %s.",
            number(story, too_high ? search->lowest : search->highest).text, here.text,
            relation_in_words(event->so_far), number(story, event->so_far.number).text,
            too_high ? "β" : "α", too_high ? beta.text : alpha.text);
    else
        say(story, "Cut, since α = %s %s β = %s. %s is worth %s%s.", alpha.text,
            search->strict_cuts ? ">" : "≥", beta.text, here.text, relation_in_words(event->so_far),
            number(story, event->so_far.number).text);
    tell_alternative(story, too_high);
    tell_skipped(story);
    story->step.so_far = with_relation(story, event->so_far);
}

static void tell_option(narration *story, node_id child, const fmpq *option) {
    const saddle_tree *tree = story->trace->tree;
    int mover = mover_here(story);
    if (mover == MOVER_CHANCE)
        say(story, "%s × %s", number(story, tree_numbers(tree, child, COLUMN_PROBABILITY)).text,
            trace_payoffs(story->trace, option).text);
    else
        say(story, "%s from %s", number(story, option + mover).text, move_title(story, child).text);
}

static void tell_choice(narration *story) {
    const search_trace *trace = story->trace;
    say(story, ", and chooses %s", move_title(story, story->event->child).text);
    size_t ties = 0;
    FOR_CHILDREN (trace->tree, story->event->node, child)
        if (trace->marks[child] & MARK_TIED && ties++ < MOST_NAMED)
            say(story, "%s%s", ties == 1 ? " (" : " or ", move_title(story, child).text);
    if (ties > 0)
        say(story, "%s would do as well)", ties > MOST_NAMED ? " or others" : "");
}

static void tell_decision(narration *story) {
    const trace_event *event = story->event;
    const search_trace *trace = story->trace;
    bool chance = mover_here(story) == MOVER_CHANCE;
    size_t count = saddle_tree_child_count(trace->tree, event->node);
    phrase here = title(story, event->node);
    say(story, "At %s, %s %s ", here.text, saddle_mover_title(trace, mover_here(story)).text,
        chance ? "gives" : "would get");
    node_id child = textbook_first(&trace->search, event->node);
    for (size_t i = 0; i < count && i < MOST_COMPARED; i++) {
        say(story, "%s", chance && i ? " + " : saddle_list_joint(i, count));
        tell_option(story, child, event->options[i]);
        child = textbook_next(&trace->search, child);
    }
    if (count > MOST_COMPARED)
        say(story, "%s", chance ? " + …" : " and so on");
    if (!chance)
        tell_choice(story);
    say(story, ". So %s is worth %s.", here.text, trace_payoffs(trace, event->reply.number).text);
}

static void tell_finish(narration *story) {
    const search_trace *trace = story->trace;
    phrase root = title(story, 0);
    say(story, "%s is worth %s", *root.text ? root.text : "The root",
        trace_payoffs(trace, story->event->reply.number).text);
    if (trace->chosen[0])
        say(story, ", and %s should choose %s", saddle_mover_title(trace, mover_here(story)).text,
            move_title(story, trace->chosen[0]).text);
    say(story, ".");
}

static void tell_event(void *context, const trace_event *event) {
    saddle_guard_poll(WORK_OF_AN_EVENT);
    narration *story = context;
    trace_step *step = &story->step;
    bool about_a_child = event->kind == TRACE_RETURN || event->kind == TRACE_CUT;
    if (event->level + about_a_child > story->trace->levels || ++step->number > story->most)
        return;
    story->event = step->event = event;
    story->text = paragraph_start(&step->sentence);
    step->so_far.text[0] = '\0';
    step->valued = event->kind == TRACE_RETURN ? event->child : event->node;
    switch (event->kind) {
    case TRACE_ENTER:
        tell_enter(story);
        break;
    case TRACE_RETURN:
        tell_reply(story);
        (mover_here(story) == MOVER_CHANCE ? tell_sum : tell_comparison)(story);
        break;
    case TRACE_CUT:
        tell_cut(story);
        break;
    case TRACE_DECIDE:
        tell_decision(story);
        break;
    case TRACE_FINISH:
        tell_finish(story);
        break;
    }
    if (event->reply.number)
        step->value = with_relation(story, event->reply);
    else
        step->valued = NO_NODE;
    story->listener(story->context, step);
}

size_t saddle_trace_narrate(const search_trace *trace, size_t most, step_listener *listener,
                            void *context) {
    narration story = {.trace = trace, .most = most, .listener = listener, .context = context};
    saddle_trace_replay(trace, tell_event, &story);
    return story.step.number;
}

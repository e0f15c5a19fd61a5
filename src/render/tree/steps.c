#include "render/tree/steps.h"

enum { MOST_NAMED = 4, MOST_COMPARED = 6 };

typedef struct narrator {
    const lesson *taught;
    size_t most;
    step_listener *listener;
    void *context;
    const trace_event *event;
    saddle_text text;
    lesson_step step;
} narrator;

#define say(teller, ...) saddle_text_add(&(teller)->text, __VA_ARGS__)

phrase saddle_mover_title(const lesson *taught, int mover) {
    if (mover != MOVER_CHANCE && lesson_is_induction(taught))
        return saddle_player_title(taught->tree, mover);
    return saddle_phrase("%s", mover == MOVER_CHANCE ? "chance"
                               : mover == MOVER_MAX  ? "Max"
                                                     : "Min");
}

static phrase title(const narrator *teller, node_id node) {
    return saddle_title(&teller->taught->titles, node);
}

static phrase move_title(const narrator *teller, node_id node) {
    return saddle_move_title(&teller->taught->titles, node, teller->taught->width);
}

static phrase number(const narrator *teller, const fmpq *value) {
    return lesson_number(teller->taught, value);
}

static int mover_here(const narrator *teller) {
    return tree_mover(teller->taught->tree, teller->event->node);
}

static phrase with_relation(const narrator *teller, trace_value value) {
    return saddle_phrase("%s%s",
                         is_exact(value)  ? ""
                         : value.at_least ? "≥ "
                                          : "≤ ",
                         lesson_value(teller->taught, value.number).text);
}

static const char *relation_in_words(trace_value value) {
    return is_exact(value) ? "" : value.at_least ? "at least " : "at most ";
}

static void tell_window_origin(narrator *teller) {
    const trace_window *window = &teller->event->window;
    node_id parent = tree_parent(teller->taught->tree, teller->event->node);
    bool has_alpha = rational_is_finite(window->alpha);
    bool has_beta = rational_is_finite(window->beta);
    if (!has_alpha && !has_beta)
        return;
    if (tree_mover(teller->taught->tree, parent) == MOVER_CHANCE) {
        say(teller, " Only values from %s to %s can matter to the average at %s.",
            number(teller, window->alpha).text, number(teller, window->beta).text,
            title(teller, parent).text);
        return;
    }
    say(teller, " It inherits");
    if (has_alpha)
        say(teller, " α = %s from %s%s", number(teller, window->alpha).text,
            title(teller, window->alpha_from).text, has_beta ? " and" : "");
    if (has_beta)
        say(teller, " β = %s from %s", number(teller, window->beta).text,
            title(teller, window->beta_from).text);
    say(teller, ".");
}

static void tell_enter(narrator *teller) {
    const saddle_tree *tree = teller->taught->tree;
    node_id node = teller->event->node;
    if (tree_get(tree, node, COLUMN_MOVE))
        say(teller, "Follow %s to", move_title(teller, node).text);
    else
        say(teller, "%s", node == 0 ? "Start at" : "Go down to");
    say(teller, " %s, where %s moves.", title(teller, node).text,
        saddle_mover_title(teller->taught, mover_here(teller)).text);
    if (node > 0 && lesson_has_windows(teller->taught))
        tell_window_origin(teller);
}

static void tell_reply(narrator *teller) {
    const trace_event *event = teller->event;
    const lesson *taught = teller->taught;
    phrase name = title(teller, event->child);
    phrase value = number(teller, event->reply.number);
    bool has_move = tree_get(taught->tree, event->child, COLUMN_MOVE) != 0;
    if (!textbook_stop(&taught->search, event->child, event->level + 1)) {
        say(teller, "%s is worth %s%s.", name.text, relation_in_words(event->reply), value.text);
    } else if (lesson_is_estimate(taught, event->child, event->level + 1)) {
        if (has_move || *name.text)
            say(teller, "The search stops %s %s, with the estimate %s.", has_move ? "after" : "at",
                move_title(teller, event->child).text, value.text);
        else
            say(teller, "Read the estimate %s.", value.text);
    } else if (has_move) {
        say(teller, "%s ends the game with %s.", move_title(teller, event->child).text, value.text);
    } else {
        say(teller, "Read the leaf %s%s%s.", name.text, *name.text ? " = " : "", value.text);
    }
}

static void tell_sum(narrator *teller) {
    const trace_event *event = teller->event;
    const fmpq *probability = tree_numbers(teller->taught->tree, event->child, COLUMN_PROBABILITY);
    say(teller, " With probability %s, that brings the weighted sum at %s to %s%s.",
        number(teller, probability).text, title(teller, event->node).text,
        relation_in_words(event->so_far), number(teller, event->so_far.number).text);
}

static void tell_comparison(narrator *teller) {
    const trace_event *event = teller->event;
    bool is_max = mover_here(teller) == MOVER_MAX;
    phrase mover = saddle_mover_title(teller->taught, mover_here(teller));
    phrase here = title(teller, event->node);
    if (!event->before)
        say(teller, " That is %s's first option at %s", mover.text, here.text);
    else
        say(teller, " For %s at %s, that is %s %s", mover.text, here.text,
            event->chosen ? "better than" : "no better than", number(teller, event->before).text);

    const fmpq *bound = is_max ? event->window.alpha : event->window.beta;
    node_id from = is_max ? event->window.alpha_from : event->window.beta_from;
    if (bound && event->chosen && from == event->node)
        say(teller, ", so %s to %s", is_max ? "α rises" : "β falls", number(teller, bound).text);
    else if (bound && event->chosen)
        say(teller, ", but %s stays %s", is_max ? "α" : "β", number(teller, bound).text);
    say(teller, ".");

    trace_value known = {event->so_far.number, is_max, !is_max};
    if (is_max ? event->so_far.at_least : event->so_far.at_most)
        teller->step.so_far = with_relation(teller, known);
}

static void tell_skipped(narrator *teller) {
    const textbook_search *search = &teller->taught->search;
    size_t count = 0;
    for (node_id child = teller->event->child; child != NO_NODE;
         child = textbook_next(search, child))
        count++;
    size_t named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    node_id child = teller->event->child;
    say(teller, " Skip ");
    for (size_t i = 0; i < named; i++, child = textbook_next(search, child))
        say(teller, "%s%s", saddle_list_joint(i, count), move_title(teller, child).text);
    if (named < count)
        say(teller, " and %s more", saddle_phrase_number(count - named).text);
    say(teller, ".");
}

/* Why a value beyond the bound cannot matter further up. */
static void tell_alternative(narrator *teller, bool too_high) {
    const trace_event *event = teller->event;
    node_id from = too_high ? event->window.beta_from : event->window.alpha_from;
    const fmpq *bound = too_high ? event->window.beta : event->window.alpha;
    const textbook_search *search = &teller->taught->search;
    if (tree_mover(teller->taught->tree, from) != MOVER_CHANCE)
        say(teller, " %s %s at %s, and gains nothing by letting play reach %s.",
            too_high ? "Min can already hold the value to" : "Max can already get",
            number(teller, bound).text, title(teller, from).text, title(teller, event->node).text);
    else if (fmpq_equal(bound, too_high ? search->highest : search->lowest))
        say(teller, " No leaf is %s than %s.", too_high ? "higher" : "lower",
            number(teller, bound).text);
    else
        say(teller, " That would make the average at %s too %s to matter.",
            title(teller, from).text, too_high ? "high" : "low");
}

static void tell_cut(narrator *teller) {
    const trace_event *event = teller->event;
    const textbook_search *search = &teller->taught->search;
    if (event->reason == CUT_IMPOSSIBLE) {
        say(teller, "Skip %s, which has probability 0.", move_title(teller, event->child).text);
        return;
    }
    bool too_high = event->reason == CUT_TOO_HIGH;
    phrase alpha = number(teller, event->window.alpha);
    phrase beta = number(teller, event->window.beta);
    phrase here = title(teller, event->node);
    if (mover_here(teller) == MOVER_CHANCE)
        say(teller,
            "Cut: even if all its unread moves gave %s, %s would be worth %s%s, and %s = %s.",
            number(teller, too_high ? search->lowest : search->highest).text, here.text,
            relation_in_words(event->so_far), number(teller, event->so_far.number).text,
            too_high ? "β" : "α", too_high ? beta.text : alpha.text);
    else
        say(teller, "Cut, since α = %s %s β = %s. %s is worth %s%s.", alpha.text,
            search->strict_cuts ? ">" : "≥", beta.text, here.text, relation_in_words(event->so_far),
            number(teller, event->so_far.number).text);
    tell_alternative(teller, too_high);
    tell_skipped(teller);
    teller->step.so_far = with_relation(teller, event->so_far);
}

static void tell_option(narrator *teller, node_id child, const fmpq *option) {
    const saddle_tree *tree = teller->taught->tree;
    int mover = mover_here(teller);
    if (mover == MOVER_CHANCE)
        say(teller, "%s × %s", number(teller, tree_numbers(tree, child, COLUMN_PROBABILITY)).text,
            lesson_value(teller->taught, option).text);
    else
        say(teller, "%s from %s", number(teller, option + mover).text,
            move_title(teller, child).text);
}

static void tell_choice(narrator *teller) {
    const lesson *taught = teller->taught;
    say(teller, ", and chooses %s", move_title(teller, teller->event->child).text);
    size_t ties = 0;
    FOR_CHILDREN (taught->tree, teller->event->node, child)
        if (taught->marks[child] & MARK_TIED && ties++ < MOST_NAMED)
            say(teller, "%s%s", ties == 1 ? " (" : " or ", move_title(teller, child).text);
    if (ties > 0)
        say(teller, "%s would do as well)", ties > MOST_NAMED ? " or others" : "");
}

static void tell_decision(narrator *teller) {
    const trace_event *event = teller->event;
    const lesson *taught = teller->taught;
    bool chance = mover_here(teller) == MOVER_CHANCE;
    size_t count = saddle_tree_child_count(taught->tree, event->node);
    phrase here = title(teller, event->node);
    say(teller, "At %s, %s %s ", here.text, saddle_mover_title(taught, mover_here(teller)).text,
        chance ? "gives" : "would get");
    node_id child = textbook_first(&taught->search, event->node);
    for (size_t i = 0; i < count && i < MOST_COMPARED; i++) {
        say(teller, "%s", chance && i ? " + " : saddle_list_joint(i, count));
        tell_option(teller, child, event->options[i]);
        child = textbook_next(&taught->search, child);
    }
    if (count > MOST_COMPARED)
        say(teller, "%s", chance ? " + …" : " and so on");
    if (!chance)
        tell_choice(teller);
    say(teller, ". So %s is worth %s.", here.text, lesson_value(taught, event->reply.number).text);
}

static void tell_finish(narrator *teller) {
    const lesson *taught = teller->taught;
    phrase root = title(teller, 0);
    say(teller, "%s is worth %s", *root.text ? root.text : "The root",
        lesson_value(taught, teller->event->reply.number).text);
    if (taught->chosen[0])
        say(teller, ", and %s should choose %s",
            saddle_mover_title(taught, mover_here(teller)).text,
            move_title(teller, taught->chosen[0]).text);
    say(teller, ".");
}

static void tell_event(void *context, const trace_event *event) {
    narrator *teller = context;
    lesson_step *step = &teller->step;
    bool about_a_child = event->kind == TRACE_RETURN || event->kind == TRACE_CUT;
    if (event->level + about_a_child > teller->taught->levels || ++step->number > teller->most)
        return;
    teller->event = step->event = event;
    teller->text = paragraph_start(&step->sentence);
    step->so_far.text[0] = '\0';
    step->valued = event->kind == TRACE_RETURN ? event->child : event->node;
    switch (event->kind) {
    case TRACE_ENTER:
        tell_enter(teller);
        break;
    case TRACE_RETURN:
        tell_reply(teller);
        (mover_here(teller) == MOVER_CHANCE ? tell_sum : tell_comparison)(teller);
        break;
    case TRACE_CUT:
        tell_cut(teller);
        break;
    case TRACE_DECIDE:
        tell_decision(teller);
        break;
    case TRACE_FINISH:
        tell_finish(teller);
        break;
    }
    if (event->reply.number)
        step->value = with_relation(teller, event->reply);
    else
        step->valued = NO_NODE;
    teller->listener(teller->context, step);
}

bool saddle_steps_tell(const lesson *taught, size_t most, step_listener *listener, void *context,
                       size_t *count) {
    narrator teller = {.taught = taught, .most = most, .listener = listener, .context = context};
    bool told = saddle_lesson_replay(taught, tell_event, &teller);
    if (count)
        *count = teller.step.number;
    return told;
}

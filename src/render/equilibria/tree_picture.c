#include "render/equilibria/tree_picture.h"

#include "render/equilibria/credibility.h"
#include "render/tree/trace_formats.h"

static const char KEY[] =
    "A move has its probability after it. A node has the belief that play is there in brackets, "
    "and a dashed line joins those that their player cannot tell apart.";

static rational_text share_of(const solved_game *solved, const mix *shares, slong index) {
    enum { DIGITS = 4, MOST_BITS = 20 };
    LOCAL_RATIONAL(share);
    mix_probability(shares, index, share);
    return solved_is_exact(solved, 0) && fmpq_height_bits(share) <= MOST_BITS
               ? saddle_rational_show(share, false)
               : saddle_rational_round(share, DIGITS);
}

static void label_moves(const solved_game *solved, scene *picture, size_t at) {
    const scene_node *shown = picture->nodes.items + at;
    const saddle_tree *tree = solved->game.map.tree;
    bool is_on_path = at == 0 || shown->edge == EDGE_ON_LINE;
    mix played = shown->mover >= 0
                     ? saddle_solved_behaviour(solved, 0, shown->mover,
                                               solved->game.map.decision_at[shown->node])
                     : (mix){0};
    slong action = 0;
    FOR_SCENE_CHILDREN (picture, at, place) {
        scene_node *child = picture->nodes.items + place;
        bool is_played = played.count
                             ? mix_uses(&played, action)
                             : !fmpq_is_zero(tree_numbers(tree, child->node, COLUMN_PROBABILITY));
        if (played.count)
            child->move = saddle_phrase(*child->move.text ? "%s (%s)" : "%s%s", child->move.text,
                                        share_of(solved, &played, action++).text);
        child->edge = is_played && is_on_path     ? EDGE_ON_LINE
                      : is_played && played.count ? EDGE_CHOSEN
                                                  : EDGE_PLAIN;
        picture->edges |= 1U << child->edge;
    }
    saddle_mix_release(&played);
}

static void label_set(const solved_game *solved, const belief_system *system, scene *picture,
                      size_t at) {
    const saddle_tree *tree = solved->game.map.tree;
    scene_node *shown = picture->nodes.items + at;
    const information_set *known = shown->mover >= 0 ? tree_set_of(tree, shown->node) : NULL;
    shown->name = phrase_label(known && known->name ? tree_label(tree, known->name)
                                                    : tree_text(tree, shown->node, COLUMN_NAME));
    if (!known || known->size == 1)
        return;
    uint32_t set = solved->game.map.decision_at[shown->node];
    if (!known->name)
        shown->name = saddle_phrase("set %u", set + 1);
    for (size_t next = picture->nodes.count; --next > at;)
        if (tree_set_of(tree, picture->nodes.items[next].node) == known)
            shown->next_in_set = next;
    if (system->map && system->beliefs[shown->mover][set].count > 0)
        shown->widest = shown->value =
            saddle_phrase("[%s]", share_of(solved, system->beliefs[shown->mover] + set,
                                           system->places[shown->node])
                                      .text);
}

static void add_figure(document *page, scene *picture, saddle_format format) {
    saddle_scene_figure(picture, page);
    saddle_say(
        page, "%s",
        format == SADDLE_FORMAT_TEXT
            ? "A move has its probability after it. Nodes of one name are those that their player "
              "cannot tell apart, and each has the belief that play is there in brackets."
            : KEY);
    document_gap(page);
}

bool saddle_draw_equilibrium(const equilibria_page *at, const saddle_explain_options *options,
                             FILE *out, saddle_error *reason) {
    const solved_game *solved = at->solved;
    document words = {0};
    equilibria_page caption = {&words, solved, at->titles};
    saddle_say(&words, "%s pays ", solved->public.count > 1 ? "The first equilibrium" : "It");
    saddle_add_payoffs(&caption, 0);
    saddle_add(&words, ".");
    saddle_add_credibility(&caption, 0);
    search_trace trace;
    bool fits =
        saddle_trace_still(&trace, solved->game.map.tree, options,
                           (still_words){"An equilibrium", KEY, words.blocks.items->text.items},
                           reason) == SADDLE_OK &&
        saddle_scene_fits(&trace, reason);
    if (fits) {
        scene picture = saddle_scene_make(&trace);
        belief_system system = saddle_solved_beliefs(solved, 0);
        for (size_t place = 0; place < picture.nodes.count; place++) {
            label_set(solved, &system, &picture, place);
            label_moves(solved, &picture, place);
        }
        if (options->format == SADDLE_FORMAT_SVG)
            saddle_scene_svg(&picture, NULL, PICTURE_WITH_WORDS, out);
        else if (options->format == SADDLE_FORMAT_DOT)
            saddle_scene_dot(&picture, out);
        else
            add_figure(at->page, &picture, options->format);
        saddle_beliefs_release(&system);
        free(picture.nodes.items);
    }
    saddle_trace_release(&trace);
    saddle_document_release(&words);
    return fits;
}

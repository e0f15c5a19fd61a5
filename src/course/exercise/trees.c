/* Trees to work by hand. No two leaves are alike, so a leaf can be named by its value, and no
 * convention about ties matters. */
#include "base/random.h"
#include "course/exercise/generators.h"
#include "text/setting.h"
#include "tree/random_tree.h"
#include "tree/textbook.h"

enum { MOST_LEAVES = 256 };

typedef struct draft {
    const exercise_spec *spec;
    saddle_tree *tree;
    int branching, depth, leaf_count;
    uint32_t values[2 * MOST_LEAVES];

    /* What a search of it found. */
    int cuts;
    bool has_deep_cut, has_tie;
} draft;

static void note_event(void *context, const trace_event *event) {
    draft *made = context;
    if (event->kind == TRACE_CUT) {
        const trace_window *window = &event->window;
        for (node_id child = event->child; child != NO_NODE;
             child = saddle_tree_next_sibling(made->tree, child, false))
            made->cuts++;
        /* The bound came from further up than the parent (Knuth and Moore, 1975). */
        made->has_deep_cut |=
            (event->reason == CUT_TOO_HIGH ? window->beta_from : window->alpha_from) !=
            tree_parent(made->tree, event->node);
    } else if (event->kind == TRACE_RETURN && tree_mover(made->tree, event->node) != MOVER_CHANCE) {
        made->has_tie |= event->before && fmpq_equal(event->before, event->reply.number);
    }
}

/* Puts the values on the leaves, and returns how far the tree is from what is wanted. */
static int shortfall(draft *made) {
    saddle_tree *tree = made->tree;
    const exercise_spec *spec = made->spec;
    saddle_guard_poll(tree->count);
    const uint32_t *value = made->values;
    for (node_id node = 0; node < tree->count; node++)
        if (tree_is_leaf(tree, node))
            fmpq_set_ui(tree->numbers.items + tree_get(tree, node, COLUMN_PAYOFFS), *value++ + 1,
                        1);
    made->cuts = 0;
    made->has_deep_cut = made->has_tie = false;
    textbook_search search = {tree, NO_DEPTH_LIMIT, .listener = note_event, .context = made};
    if (spec->kind != EXERCISE_KIND(ALPHA_BETA)) {
        saddle_textbook_minimax(&search);
        return made->has_tie;
    }
    saddle_textbook_alpha_beta(&search);
    int few = made->leaf_count < 8 ? 1 : 2;
    return (spec->cuts == ANY_CUTS ? (made->cuts < few ? few - made->cuts : 0)
                                   : abs(made->cuts - spec->cuts)) +
           (spec->deep_cut && !made->has_deep_cut);
}

/* Swaps two subtrees of one height, which a second call with the same seed undoes. */
static void swap_subtrees(draft *made, uint64_t seed) {
    int span = 1;
    for (int height = random_below(&seed, made->depth); height > 0; height--)
        span *= made->branching;
    int one = span * random_below(&seed, made->leaf_count / span);
    int other = span * random_below(&seed, made->leaf_count / span);
    for (int i = 0; i < span; i++) {
        uint32_t value = made->values[one + i];
        made->values[one + i] = made->values[other + i];
        made->values[other + i] = value;
    }
}

/* A local search, which now and then takes a step for the worse. */
static bool arrange(draft *made, uint64_t *seed) {
    enum { MOST_SWAPS = 20 * 1000, WORSE_ONE_IN = 50, LEAST_RANGE = 20 };
    int range = FLINT_MAX(LEAST_RANGE, made->leaf_count * 3 / 2);
    for (int i = 0; i < range; i++)
        made->values[i] = (uint32_t)i;
    random_shuffle(seed, made->values, range);
    int distance = shortfall(made);
    for (int i = 0; i < MOST_SWAPS && distance > 0; i++) {
        uint64_t choice = random_next(seed);
        swap_subtrees(made, choice);
        int next = shortfall(made);
        if (next <= distance || (next == distance + 1 && random_below(seed, WORSE_ONE_IN) == 0))
            distance = next;
        else
            swap_subtrees(made, choice);
    }
    return distance == 0;
}

static void write_node(const saddle_tree *tree, node_id node, text_buffer *game) {
    const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
    if (probability)
        buffer_add_text(game,
                        saddle_phrase("%s: ", saddle_rational_show(probability, false).text).text);
    if (tree_is_leaf(tree, node)) {
        buffer_add_text(game,
                        saddle_rational_show(tree_numbers(tree, node, COLUMN_PAYOFFS), false).text);
        return;
    }
    int mover = tree_mover(tree, node);
    buffer_add_text(game, !tree->has_chance       ? "["
                          : mover == MOVER_CHANCE ? "chance("
                          : mover == MOVER_MAX    ? "max("
                                                  : "min(");
    FOR_CHILDREN (tree, node, child) {
        buffer_add_text(game, child == node + 1 ? "" : ", ");
        write_node(tree, child, game);
    }
    buffer_add_text(game, tree->has_chance ? ")" : "]");
}

static long leaves_of(int branching, int depth) {
    long leaves = 1;
    for (int level = 0; level < depth && leaves <= MOST_LEAVES; level++)
        leaves *= branching;
    return leaves;
}

/* It appends nothing if no such tree was found. */
static saddle_status make_of_size(const exercise_spec *spec, int branching, int depth,
                                  uint64_t *seed, text_buffer *game, saddle_error *error) {
    draft made = {spec, .branching = branching, .depth = depth,
                  .leaf_count = (int)leaves_of(branching, depth)};
    random_tree_shape shape = {branching, depth, spec->kind == EXERCISE_KIND(CHANCE),
                               .seed = random_next(seed)};
    saddle_status status = saddle_tree_random(shape, NULL, &made.tree, error);
    if (status == SADDLE_OK && spec->cuts < made.leaf_count && arrange(&made, seed)) {
        buffer_add_text(game, "tree:");
        write_node(made.tree, 0, game);
    }
    saddle_tree_free(made.tree);
    return status;
}

saddle_status saddle_make_tree_exercise(const exercise_spec *spec, uint64_t *seed,
                                        text_buffer *game, saddle_error *error) {
    int branching = spec->size[0] ? spec->size[0] : 2;
    int depth = spec->size[1] ? spec->size[1] : spec->kind == EXERCISE_KIND(ALPHA_BETA) ? 4 : 3;
    if (branching < 2 || depth < 2 || leaves_of(branching, depth) > MOST_LEAVES)
        return SADDLE_REFUSE(
            error, "%s is a tree's branching and depth: each from 2 up, with %d leaves at most",
            SETTING("size"), MOST_LEAVES);
    if (spec->deep_cut && depth < 4)
        return SADDLE_REFUSE(error, "a deep cut needs a depth of 4 or more");
    /* With no size given, the tree grows until it has room for the cuts. */
    for (;; depth++) {
        bool is_last = spec->size[0] || leaves_of(branching, depth + 1) > MOST_LEAVES;
        saddle_status status = is_last || spec->cuts <= leaves_of(branching, depth) / 3
                                   ? make_of_size(spec, branching, depth, seed, game, error)
                                   : SADDLE_OK;
        if (status != SADDLE_OK || game->count > 0)
            return status;
        if (is_last)
            return SADDLE_REFUSE(
                error,
                "no tree of branching %d and depth %d was found with %s%s; %s sets another size",
                branching, depth,
                saddle_phrase_count((uint64_t)FLINT_MAX(spec->cuts, 0), "cut", "cuts").text,
                spec->deep_cut ? " and a deep one among them" : "", SETTING("size"));
    }
}

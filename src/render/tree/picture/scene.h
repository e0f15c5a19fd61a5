/* What every picture of a lesson shows, whatever its format. */
#ifndef SADDLE_RENDER_TREE_PICTURE_SCENE_H
#define SADDLE_RENDER_TREE_PICTURE_SCENE_H

#include "render/tree/lesson.h"
#include <string.h>

enum { SCENE_MAX_WIDTH = 300, SCENE_MAX_DEPTH = 50, SCENE_MAX_NODES = 1200, LABEL_COLUMNS = 20 };

typedef enum node_shape {
    SHAPE_MAX,
    SHAPE_MIN,
    SHAPE_CHANCE,
    SHAPE_PLAYER,
    SHAPE_LEAF,
    SHAPE_ESTIMATE,
} node_shape;

/* How the move into a node is drawn. */
typedef enum edge_style {
    EDGE_PLAIN,
    EDGE_ON_LINE,
    EDGE_CHOSEN, /* backward induction's choice at a node that play does not reach */
    EDGE_TIED,
    EDGE_CUT,
    EDGE_SKIPPED, /* below a cut */
} edge_style;

/* They are in prefix order, as in the tree. */
typedef struct scene_node {
    node_id node;
    size_t parent, end; /* places in the scene */
    uint32_t level;
    int mover;
    node_shape shape;
    edge_style edge;
    bool folded; /* it has children that are not shown */
    phrase move; /* with its probability */
    phrase name;
    phrase value;  /* empty if it was never found */
    phrase widest; /* of all that stood for its value while the search went on */
    phrase window; /* on entry, in alpha-beta */
    const char *board;

    /* For the layout: how far the node reaches to each side of x. */
    double left, right, x;
} scene_node;

typedef struct scene {
    const lesson *taught;
    ARRAY(scene_node) nodes;
    uint32_t depth;
    unsigned shapes, edges; /* a bit for each that appears */
    bool has_bounds, has_windows, has_folds;
} scene;

/* Refuses a picture that is too large to read. Release it either way. */
saddle_status saddle_scene_build(scene *picture, const lesson *taught, saddle_error *error);
void saddle_scene_release(scene *picture);

/* The place of a tree's node, which must be shown. */
size_t saddle_scene_find(const scene *picture, node_id node);

/* The mover at every inner node of a level, or MOVER_NONE if they differ. */
int saddle_scene_level_mover(const scene *picture, uint32_t level);

/* Sets each x, so that subtrees are packed `gap` apart under their parents, and the leftmost reach
 * is 0. Returns the width, or a negative number if there is no memory. */
double saddle_scene_lay_out(scene *picture, double gap);

static inline bool scene_is_end(const scene_node *node) {
    return node->shape == SHAPE_LEAF || node->shape == SHAPE_ESTIMATE;
}

static inline bool scene_is_skipped(const scene_node *node) {
    return node->edge == EDGE_CUT || node->edge == EDGE_SKIPPED;
}

static inline bool is_bound(const char *value) {
    return strncmp(value, "≥", 3) == 0 || strncmp(value, "≤", 3) == 0;
}

#define FOR_SCENE_CHILDREN(picture, at, child)                                                     \
    for (size_t child = (at) + 1; (child) < (picture)->nodes.items[at].end;                        \
         (child) = (picture)->nodes.items[child].end)

#endif

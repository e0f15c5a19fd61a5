/* What every picture of a trace shows, whatever its format. */
#ifndef SADDLE_RENDER_TREE_PICTURE_SCENE_H
#define SADDLE_RENDER_TREE_PICTURE_SCENE_H

#include "render/tree/trace.h"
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

/* Where the search stands with a node, in one of its frames. */
typedef enum node_stage {
    STAGE_SEEN,
    STAGE_UNSEEN,
    STAGE_SOURCE, /* of the value that the step takes up */
    STAGE_OPEN,   /* above the current node */
    STAGE_CURRENT,
} node_stage;

/* A scene's nodes are in prefix order, as the tree's are. */
typedef struct scene_node {
    node_id node;
    size_t parent, end; /* places in the scene; `end` is just past its descendants */
    size_t next_in_set; /* likewise, or 0 */
    uint32_t level;
    int mover;
    node_shape shape;
    edge_style edge;
    node_stage stage;
    bool folded; /* it has children that are not shown */
    phrase move; /* with its probability */
    phrase name;
    phrase value;                 /* empty if it was never found */
    phrase window;                /* in alpha-beta: on entry, or in a frame the latest */
    phrase widest, widest_window; /* of those that its frames show in turn */
    const char *board;

    /* For the layout: how far the node reaches to each side of x. */
    double left, right, x;
} scene_node;

typedef struct scene {
    const search_trace *trace;
    ARRAY(scene_node) nodes;
    uint32_t depth;
    unsigned shapes, edges; /* a bit for each that appears */
    bool has_bounds, has_windows, has_folds;
    bool is_live; /* it shows a frame, and not the whole search */
    size_t step_count;
} scene;

/* Whether the picture is small enough to read. If not, `reason` says how to make it so. */
bool saddle_scene_fits(const search_trace *trace, saddle_error *reason);
/* It must fit. The caller frees its nodes. */
scene saddle_scene_make(const search_trace *trace);

/* The place of a tree's node, which must be shown. */
size_t saddle_scene_find(const scene *picture, node_id node);

/* "[3, +∞]" */
phrase saddle_window_label(const search_trace *trace, const trace_window *window);

/* The mover at every inner node of a level, or MOVER_NONE if they differ. */
int saddle_scene_level_mover(const scene *picture, uint32_t level);

/* Sets each x, so that subtrees are packed `gap` apart under their parents, and the leftmost reach
 * is 0. Returns the width (layout.c). */
double saddle_scene_lay_out(scene *picture, double gap);

static inline bool scene_is_leaf(const scene_node *node) {
    return node->shape == SHAPE_LEAF || node->shape == SHAPE_ESTIMATE;
}

static inline bool scene_is_skipped(const scene_node *node) {
    return node->edge == EDGE_CUT || node->edge == EDGE_SKIPPED;
}

static inline bool scene_is_open(const scene_node *node) {
    return node->stage >= STAGE_OPEN;
}

/* An equilibrium has a path, and no best line. */
static inline const char *scene_edge_meaning(const scene *picture, edge_style edge,
                                             const char *in_a_search) {
    return picture->trace->still.title && edge == EDGE_ON_LINE ? "on the path" : in_a_search;
}

static inline bool is_bound(const char *value) {
    return strncmp(value, "≥", 3) == 0 || strncmp(value, "≤", 3) == 0;
}

#define FOR_SCENE_CHILDREN(picture, at, child)                                                     \
    for (size_t child = (at) + 1; (child) < (picture)->nodes.items[at].end;                        \
         (child) = (picture)->nodes.items[child].end)

#endif

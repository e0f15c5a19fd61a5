/* Where the parts of a drawn tree go, for SVG and TikZ alike. Lengths are in pixels, from the top
 * left.
 *
 * A node's move, board and long name stack up above its shape, and its edge ends on top of that
 * stack. Nothing hangs below the shapes, so no edge crosses any text. */
#ifndef SADDLE_RENDER_TREE_PICTURE_GEOMETRY_H
#define SADDLE_RENDER_TREE_PICTURE_GEOMETRY_H

#include "render/markup/svg.h"
#include "render/tree/picture/scene.h"

enum { RADIUS = 13, PADDING = 5, GAP = 10, SQUARE = 11 };

typedef struct tree_geometry {
    scene *picture;
    double (*text_width)(const char *text, size_t length, double font);
    int label_columns; /* at which a label breaks into lines */

    double width, bottom; /* with the names of the levels, which stand to the left of `left` */
    double left;
    double tops[SCENE_MAX_DEPTH + 1], centres[SCENE_MAX_DEPTH + 1];
} tree_geometry;

/* Fills in the rest from the first three members, with the root's stack beginning at `top`. */
void saddle_geometry_place(tree_geometry *geometry, double top);

typedef struct node_geometry {
    double x, y;
    double half_width; /* of a leaf's box */
    double slot_width; /* of the space for an answer */
    svg_block board;   /* its size */
    double board_bottom, move_bottom;
    double from_x, from_y; /* its edge goes from here to (x, bend_y), and down to (x, end_y) */
    double bend_y, end_y;
    double cross_x, cross_y; /* where a cut is marked */
} node_geometry;

node_geometry saddle_geometry_of(const tree_geometry *geometry, const scene_node *shown);

/* The curve from a node to the next in its information set. Each sags below the shapes between. */
typedef struct set_link {
    double from_x, from_y, to_x, to_y;
    double sag; /* of its two control points, which lie under its ends */
} set_link;

set_link saddle_geometry_link(const tree_geometry *geometry, const scene_node *shown);

/* Who moves at a level; empty if that is not one player. */
phrase saddle_level_label(const scene *picture, uint32_t level);

#endif

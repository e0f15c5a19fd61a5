/* A tidy layout, after Reingold and Tilford (1981): each subtree is laid out alone, and then
 * siblings are pushed together until their contours touch. Packing from the left and from the
 * right, and taking the mean, spreads small subtrees evenly between large ones. */
#include "render/tree/picture/scene.h"

#include <math.h>

enum { LEFT, RIGHT };

/* How far a subtree reaches to each side of its root, on every level of the scene. */
typedef struct contour {
    double reach[2][SCENE_MAX_DEPTH + 1];
} contour;

static contour empty_contour(void) {
    contour empty;
    for (int level = 0; level <= SCENE_MAX_DEPTH; level++)
        empty.reach[LEFT][level] = empty.reach[RIGHT][level] = -INFINITY;
    return empty;
}

static void include(contour *whole, const contour *part, double x) {
    for (int level = 0; level <= SCENE_MAX_DEPTH; level++) {
        whole->reach[LEFT][level] = fmax(whole->reach[LEFT][level], part->reach[LEFT][level] - x);
        whole->reach[RIGHT][level] =
            fmax(whole->reach[RIGHT][level], part->reach[RIGHT][level] + x);
    }
}

/* Adds half of each child's offset from its parent, when they are packed towards `side`. */
static void pack(scene *picture, const size_t *children, size_t count, const contour *contours,
                 int side, double gap) {
    double offsets[SCENE_MAX_WIDTH];
    double direction = side == LEFT ? 1 : -1;
    contour packed = empty_contour();
    for (size_t placed = 0; placed < count; placed++) {
        size_t i = side == LEFT ? placed : count - 1 - placed;
        const contour *next = contours + children[i];
        double distance = placed ? -INFINITY : 0;
        for (int level = 0; level <= SCENE_MAX_DEPTH; level++)
            distance = fmax(distance, packed.reach[!side][level] + gap + next->reach[side][level]);
        offsets[i] = direction * distance;
        include(&packed, next, offsets[i]);
    }
    for (size_t i = 0; i < count; i++)
        picture->nodes.items[children[i]].x +=
            (offsets[i] - (offsets[0] + offsets[count - 1]) / 2) / 2;
}

double saddle_scene_lay_out(scene *picture, double gap) {
    scene_node *nodes = picture->nodes.items;
    contour *contours = saddle_xcalloc((slong)picture->nodes.count, sizeof *contours);
    for (size_t at = picture->nodes.count; at-- > 0;) {
        size_t children[SCENE_MAX_WIDTH];
        size_t count = 0;
        FOR_SCENE_CHILDREN (picture, at, child)
            children[count++] = child;
        nodes[at].x = 0;
        pack(picture, children, count, contours, LEFT, gap);
        pack(picture, children, count, contours, RIGHT, gap);
        contours[at] = empty_contour();
        contours[at].reach[LEFT][nodes[at].level] = nodes[at].left;
        contours[at].reach[RIGHT][nodes[at].level] = nodes[at].right;
        for (size_t i = 0; i < count; i++)
            include(contours + at, contours + children[i], nodes[children[i]].x);
    }

    double right = 0;
    for (int level = 0; level <= SCENE_MAX_DEPTH; level++) {
        nodes[0].x = fmax(nodes[0].x, contours[0].reach[LEFT][level]);
        right = fmax(right, contours[0].reach[RIGHT][level]);
    }
    for (size_t at = 1; at < picture->nodes.count; at++)
        nodes[at].x += nodes[nodes[at].parent].x;
    free(contours);
    return nodes[0].x + right;
}

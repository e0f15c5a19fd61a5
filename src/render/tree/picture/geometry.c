#include "render/tree/picture/geometry.h"

#include <math.h>

static double width_of(const tree_geometry *geometry, const phrase *text, double font) {
    return geometry->text_width(text->text, SIZE_MAX, font);
}

static svg_block label_size(const tree_geometry *geometry, const phrase *label) {
    svg_block size = {0};
    FOR_LINES (line, label->text, geometry->label_columns) {
        size.width = fmax(size.width, geometry->text_width(line.start, line.length, SVG_FONT));
        size.height += SVG_LINE;
    }
    return size;
}

static svg_block board_size(const char *board) {
    svg_block size = {(double)strcspn(board, "\n") * SQUARE, 0};
    for (const char *at = board; *at; at++)
        size.height += *at == '\n' ? SQUARE : 0;
    return size;
}

static double box_half_width(const tree_geometry *geometry, const scene_node *shown) {
    return fmax(RADIUS, width_of(geometry, &shown->value, SVG_FONT) / 2 + PADDING);
}

static double slot_width(const scene *picture) {
    enum { SLOT = 34 };
    return SLOT * (1 + (picture->trace->width - 1) * 0.6);
}

/* How far the name rises above the shape. */
static double name_rise(const tree_geometry *geometry, const scene_node *shown) {
    double height = label_size(geometry, &shown->name).height;
    return scene_is_leaf(shown) ? height : fmax(0, height + PADDING - 2 * RADIUS);
}

static double board_rise(const scene_node *shown) {
    return *shown->board ? board_size(shown->board).height + PADDING : 0;
}

static double stack_height(const tree_geometry *geometry, const scene_node *shown) {
    double height =
        name_rise(geometry, shown) + board_rise(shown) + label_size(geometry, &shown->move).height;
    return height > 0 ? height + 2 : 0;
}

static void measure_node(const tree_geometry *geometry, scene_node *shown) {
    double name = label_size(geometry, &shown->name).width;
    double half =
        fmax(label_size(geometry, &shown->move).width, board_size(shown->board).width) / 2;
    if (scene_is_leaf(shown)) {
        shown->left = shown->right = fmax(half, fmax(box_half_width(geometry, shown), name / 2));
        return;
    }
    double beside = geometry->picture->trace->options.blank
                        ? slot_width(geometry->picture)
                        : fmax(1.1 * width_of(geometry, &shown->widest, SVG_FONT),
                               width_of(geometry, &shown->widest_window, SVG_SMALL_FONT));
    shown->left = fmax(half, RADIUS + PADDING + name);
    shown->right = fmax(half, RADIUS + PADDING + beside);
}

/* Long edges get more height, to stay apart. */
static void place_levels(tree_geometry *geometry, double top) {
    enum { LEAST_DROP = 34, MOST_DROP = 120, FLATTEST = 7 };
    const scene *picture = geometry->picture;
    for (uint32_t level = 0; level <= picture->depth; level++) {
        double stack = 0;
        double drop = LEAST_DROP;
        for (size_t at = 0; at < picture->nodes.count; at++) {
            const scene_node *shown = picture->nodes.items + at;
            if (shown->level != level)
                continue;
            stack = fmax(stack, stack_height(geometry, shown));
            drop = fmax(drop, fabs(shown->x - picture->nodes.items[shown->parent].x) / FLATTEST);
        }
        geometry->tops[level] = round(top + (level ? fmin(drop, MOST_DROP) : 0));
        geometry->centres[level] = geometry->tops[level] + stack + RADIUS;
        top = geometry->centres[level] + RADIUS;
    }
    geometry->bottom = top + (picture->has_folds ? RADIUS : 0);
}

phrase saddle_level_label(const scene *picture, uint32_t level) {
    int mover = saddle_scene_level_mover(picture, level);
    if (mover == MOVER_NONE)
        return (phrase){""};
    return saddle_phrase_clipped(saddle_mover_title(picture->trace, mover).text, LABEL_COLUMNS);
}

void saddle_geometry_place(tree_geometry *geometry, double top) {
    scene *picture = geometry->picture;
    for (size_t at = 0; at < picture->nodes.count; at++)
        measure_node(geometry, picture->nodes.items + at);
    geometry->left = 0;
    for (uint32_t level = 0; level <= picture->depth; level++) {
        phrase label = saddle_level_label(picture, level);
        geometry->left = fmax(geometry->left, width_of(geometry, &label, SVG_SMALL_FONT) + GAP);
    }
    geometry->width = geometry->left + saddle_scene_lay_out(picture, GAP);
    place_levels(geometry, top);
}

node_geometry saddle_geometry_of(const tree_geometry *geometry, const scene_node *shown) {
    const double cross_at = 0.72;
    node_geometry at = {.x = geometry->left + shown->x,
                        .y = geometry->centres[shown->level],
                        .half_width = box_half_width(geometry, shown),
                        .slot_width = slot_width(geometry->picture),
                        .board = board_size(shown->board),
                        .bend_y = geometry->tops[shown->level]};
    double above = at.y - RADIUS - name_rise(geometry, shown);
    at.board_bottom = above - PADDING + 1;
    at.move_bottom = above - board_rise(shown);
    at.end_y = at.y - RADIUS - stack_height(geometry, shown);
    at.from_x = geometry->left + geometry->picture->nodes.items[shown->parent].x;
    at.from_y = geometry->centres[shown->level - (shown->level > 0)] + RADIUS;
    at.cross_x = at.from_x + cross_at * (at.x - at.from_x);
    at.cross_y = at.from_y + cross_at * (at.bend_y - at.from_y);
    return at;
}

set_link saddle_geometry_link(const tree_geometry *geometry, const scene_node *shown) {
    enum { LEAST_SAG = 24, MOST_SAG = 52, FLATTEST = 14 };
    node_geometry from = saddle_geometry_of(geometry, shown);
    node_geometry to =
        saddle_geometry_of(geometry, geometry->picture->nodes.items + shown->next_in_set);
    return (set_link){from.x, from.y, to.x, to.y,
                      fmin(MOST_SAG, LEAST_SAG + fabs(to.x - from.x) / FLATTEST)};
}

/* A tree as SVG.
 *
 * A node's move, board and long name stack up above its shape, and its edge ends on top of that
 * stack. Nothing hangs below the shapes, so no edge crosses any text. */
#include "render/markup/svg.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include <math.h>

enum { RADIUS = 13, PADDING = 5, GAP = 10, SQUARE = 11, SLOT = 34, NARROWEST = 540 };
enum { KEY_ROW = 24, KEY_GAP = 16 };

static const char *const edge_classes[] = {
    [EDGE_PLAIN] = "",    [EDGE_ON_LINE] = "line",    [EDGE_CHOSEN] = "chosen",
    [EDGE_TIED] = "tied", [EDGE_CUT] = "cut skipped", [EDGE_SKIPPED] = "skipped",
};

typedef struct svg_tree {
    scene *picture;
    FILE *out;
    double left; /* of the tree */
    double width;
    double tops[SCENE_MAX_DEPTH + 1], centres[SCENE_MAX_DEPTH + 1];
} svg_tree;

static double width_of(const char *text, double font) {
    return saddle_svg_width(text, SIZE_MAX, font);
}

static svg_block label_size(const phrase *label) {
    return saddle_svg_measure(label->text, LABEL_COLUMNS, SVG_FONT);
}

static svg_block board_size(const char *board) {
    svg_block size = {(double)strcspn(board, "\n") * SQUARE, 0};
    for (const char *at = board; *at; at++)
        size.height += *at == '\n' ? SQUARE : 0;
    return size;
}

static double box_half_width(const scene_node *shown) {
    return fmax(RADIUS, width_of(shown->value.text, SVG_FONT) / 2 + PADDING);
}

static double slot_width(const scene *picture) {
    return SLOT * (1 + (picture->trace->width - 1) * 0.6);
}

/* How far the name rises above the shape. */
static double name_rise(const scene_node *shown) {
    double height = label_size(&shown->name).height;
    return scene_is_leaf(shown) ? height : fmax(0, height + PADDING - 2 * RADIUS);
}

static double board_rise(const scene_node *shown) {
    return *shown->board ? board_size(shown->board).height + PADDING : 0;
}

static double stack_height(const scene_node *shown) {
    double height = name_rise(shown) + board_rise(shown) + label_size(&shown->move).height;
    return height > 0 ? height + 2 : 0;
}

static void measure_node(const scene *picture, scene_node *shown) {
    double half = fmax(label_size(&shown->move).width, board_size(shown->board).width) / 2;
    if (scene_is_leaf(shown)) {
        half = fmax(half, fmax(box_half_width(shown), label_size(&shown->name).width / 2));
        shown->left = shown->right = half;
        return;
    }
    double beside = picture->trace->options.blank
                        ? slot_width(picture)
                        : fmax(1.1 * width_of(shown->widest.text, SVG_FONT),
                               width_of(shown->window.text, SVG_SMALL_FONT));
    shown->left = fmax(half, RADIUS + PADDING + label_size(&shown->name).width);
    shown->right = fmax(half, RADIUS + PADDING + beside);
}

/* Returns the bottom of the last level. Long edges get more height, to stay apart. */
static double place_levels(svg_tree *svg, double top) {
    enum { LEAST_DROP = 34, MOST_DROP = 120, FLATTEST = 7 };
    const scene *picture = svg->picture;
    for (uint32_t level = 0; level <= picture->depth; level++) {
        double stack = 0;
        double drop = LEAST_DROP;
        for (size_t at = 0; at < picture->nodes.count; at++) {
            const scene_node *shown = picture->nodes.items + at;
            if (shown->level != level)
                continue;
            stack = fmax(stack, stack_height(shown));
            drop = fmax(drop, fabs(shown->x - picture->nodes.items[shown->parent].x) / FLATTEST);
        }
        svg->tops[level] = round(top + (level ? fmin(drop, MOST_DROP) : 0));
        svg->centres[level] = svg->tops[level] + stack + RADIUS;
        top = svg->centres[level] + RADIUS;
    }
    return top + (picture->has_folds ? RADIUS : 0);
}

static void draw_shape(FILE *out, node_shape shape, long x, long y, long half_width, long radius) {
    if (shape == SHAPE_MAX || shape == SHAPE_MIN) {
        long tip = shape == SHAPE_MAX ? -radius : radius;
        fprintf(out, "<path class=\"shape%s\" d=\"M%ld %ldL%ld %ldH%ldz\"/>",
                shape == SHAPE_MIN ? " min" : "", x, y + tip, x + radius + 1, y - tip,
                x - radius - 1);
    } else if (shape == SHAPE_CHANCE) {
        fprintf(out, "<circle class=\"shape\" cx=\"%ld\" cy=\"%ld\" r=\"%ld\"/>", x, y, radius);
    } else if (shape == SHAPE_PLAYER) {
        fprintf(out, "<path class=\"shape\" d=\"M%ld %ldL%ld %ldL%ld %ldL%ld %ldz\"/>", x,
                y - radius, x + radius, y, x, y + radius, x - radius, y);
    } else {
        fprintf(
            out,
            "<rect class=\"shape%s\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\" rx=\"3\"/>",
            shape == SHAPE_ESTIMATE ? " estimate" : "", x - half_width, y - radius, 2 * half_width,
            2 * radius);
    }
}

static void draw_cross(FILE *out, double x, double y) {
    fprintf(out, "<path class=\"cross\" d=\"M%ld %ldl12 12m0 -12l-12 12\"/>", lround(x) - 6,
            lround(y) - 6);
}

static void draw_edge(const svg_tree *svg, const scene_node *shown) {
    const double cross_at = 0.72;
    double x = svg->left + shown->x;
    double from_x = svg->left + svg->picture->nodes.items[shown->parent].x;
    double from_y = svg->centres[shown->level - 1] + RADIUS;
    double top = svg->tops[shown->level];
    fprintf(svg->out, "<path class=\"edge\" d=\"M%ld %ldL%ld %ldV%ld\"/>", lround(from_x),
            lround(from_y), lround(x), lround(top),
            lround(svg->centres[shown->level] - RADIUS - stack_height(shown)));
    if (shown->edge == EDGE_CUT)
        draw_cross(svg->out, from_x + cross_at * (x - from_x), from_y + cross_at * (top - from_y));
}

static void draw_board(FILE *out, const char *board, double centre, double bottom) {
    svg_block size = board_size(board);
    long left = lround(centre - size.width / 2);
    long x = left;
    long y = lround(bottom - size.height);
    for (; *board; board++) {
        if (*board != '\n')
            fprintf(out, "<path class=\"grid\" d=\"M%ld %ldh%dv%dh-%dz\"/>", x, y, SQUARE, SQUARE,
                    SQUARE);
        if (*board == 'X')
            fprintf(out, "<path class=\"piece\" d=\"M%ld %ldl7 7m0 -7l-7 7\"/>", x + 2, y + 2);
        if (*board == 'O')
            fprintf(out, "<circle class=\"piece\" cx=\"%ld.5\" cy=\"%ld.5\" r=\"3.4\"/>", x + 5,
                    y + 5);
        x = *board == '\n' ? left : x + SQUARE;
        y += *board == '\n' ? SQUARE : 0;
    }
}

static void draw_inner_labels(const svg_tree *svg, const scene_node *shown, double x, double y) {
    FILE *out = svg->out;
    double beside = x + RADIUS + PADDING;
    saddle_svg_lines(out, shown->name.text, LABEL_COLUMNS, "name", x - RADIUS - PADDING,
                     y + RADIUS - PADDING);
    if (shown->shape == SHAPE_PLAYER)
        saddle_svg_text(out, saddle_phrase("%d", shown->mover + 1).text, "player", x, y + 4);
    if (svg->picture->trace->options.blank)
        fprintf(out, "<rect class=\"slot\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"22\"/>",
                lround(beside), lround(y) - 11, lround(slot_width(svg->picture)));
    else
        saddle_svg_text(out, shown->value.text,
                        is_bound(shown->value.text) ? "value bound" : "value", beside,
                        y + (svg->picture->has_windows ? -3 : 4));
    if (*shown->window.text)
        saddle_svg_text(out, shown->window.text, "window", beside, y + 10);
    if (shown->folded)
        fprintf(out, "<path class=\"ink\" d=\"M%ld %ldl-9 11m9 -11v11m0 -11l9 11\"/>", lround(x),
                lround(y) + RADIUS);
}

static void draw_node(const svg_tree *svg, size_t at) {
    const scene_node *shown = svg->picture->nodes.items + at;
    FILE *out = svg->out;
    double x = svg->left + shown->x;
    double y = svg->centres[shown->level];
    fprintf(out, "<g id=\"n%zu\" class=\"%s\">", at, edge_classes[shown->edge]);
    if (at > 0)
        draw_edge(svg, shown);
    draw_shape(out, shown->shape, lround(x), lround(y), lround(box_half_width(shown)), RADIUS);
    if (scene_is_leaf(shown)) {
        saddle_svg_text(out, shown->value.text, "payoff", x, y + 5);
        saddle_svg_lines(out, shown->name.text, LABEL_COLUMNS, "centred", x, y - RADIUS);
    } else {
        draw_inner_labels(svg, shown, x, y);
    }
    double above = y - RADIUS - name_rise(shown);
    draw_board(out, shown->board, x, above - PADDING + 1);
    saddle_svg_lines(out, shown->move.text, LABEL_COLUMNS, "move", x, above - board_rise(shown));
    fputs("</g>\n", out);
}

static phrase level_label(const scene *picture, uint32_t level) {
    int mover = saddle_scene_level_mover(picture, level);
    if (mover == MOVER_NONE)
        return (phrase){""};
    return saddle_phrase_clipped(saddle_mover_title(picture->trace, mover).text, LABEL_COLUMNS);
}

/* The key is laid out twice: with no stream to find its height, and then to draw it. */
typedef struct key_pen {
    FILE *out;
    double x, y, width;
} key_pen;

/* Writes an entry's meaning, and returns where its sample goes. */
static double add_key_entry(key_pen *pen, const char *meaning, double sample) {
    double width = sample + width_of(meaning, SVG_SMALL_FONT);
    if (pen->x > SVG_MARGIN && pen->x + width > pen->width - SVG_MARGIN) {
        pen->x = SVG_MARGIN;
        pen->y += KEY_ROW;
    }
    if (pen->out)
        saddle_svg_text(pen->out, meaning, "note", pen->x + sample, pen->y + 4);
    double x = pen->x;
    pen->x += width + KEY_GAP;
    return x;
}

static void add_key_shape(key_pen *pen, node_shape shape, const char *meaning) {
    enum { SMALL = 7 };
    double x = add_key_entry(pen, meaning, 2 * SMALL + PADDING);
    if (pen->out)
        draw_shape(pen->out, shape, lround(x) + SMALL, lround(pen->y), SMALL, SMALL);
}

static void add_key_edge(key_pen *pen, edge_style edge, const char *meaning) {
    enum { LENGTH = 26 };
    double x = add_key_entry(pen, meaning, LENGTH + PADDING);
    if (!pen->out)
        return;
    fprintf(pen->out, "<g class=\"%s\"><path class=\"edge\" d=\"M%ld %ldh%d\"/>",
            edge_classes[edge], lround(x), lround(pen->y), LENGTH);
    if (edge == EDGE_CUT)
        draw_cross(pen->out, x + LENGTH / 2.0, pen->y);
    fputs("</g>", pen->out);
}

static double draw_key(const scene *picture, key_pen pen) {
    static const char *const shapes[] = {[SHAPE_MAX] = "Max",
                                         [SHAPE_MIN] = "Min",
                                         [SHAPE_CHANCE] = "chance",
                                         [SHAPE_ESTIMATE] = "estimate"};
    static const char *const edges[] = {[EDGE_ON_LINE] = "best line",
                                        [EDGE_CHOSEN] = "chosen",
                                        [EDGE_TIED] = "tied",
                                        [EDGE_CUT] = "cut"};
    const saddle_tree *tree = picture->trace->tree;
    for (node_shape shape = 0; shape < SADDLE_LENGTH(shapes); shape++)
        if (shapes[shape] && picture->shapes & 1U << shape)
            add_key_shape(&pen, shape, shapes[shape]);
    for (int player = 0; picture->shapes & 1U << SHAPE_PLAYER && player < tree->player_count;
         player++) {
        phrase name =
            saddle_phrase_clipped(saddle_player_title(tree, player).text, 2 * LABEL_COLUMNS);
        add_key_shape(&pen, SHAPE_PLAYER, saddle_phrase("%d: %s", player + 1, name.text).text);
    }
    for (edge_style edge = 0; edge < SADDLE_LENGTH(edges); edge++)
        if (edges[edge] && picture->edges & 1U << edge)
            add_key_edge(&pen, edge, edges[edge]);
    if (picture->has_bounds)
        add_key_entry(&pen, "≥ ≤ only a bound", 0);
    if (picture->has_windows)
        add_key_entry(&pen, "[α, β] on entry", 0);
    return pen.y + KEY_ROW / 2.0;
}

static int columns_in(const svg_tree *svg, double font) {
    enum { MOST = 140 };
    const double ems_per_column = 0.58;
    return (int)fmin(MOST, (svg->width - 2 * SVG_MARGIN) / (font * ems_per_column));
}

static void place_nodes(svg_tree *svg) {
    scene *picture = svg->picture;
    for (size_t at = 0; at < picture->nodes.count; at++)
        measure_node(picture, picture->nodes.items + at);
    double tree_width = saddle_scene_lay_out(picture, GAP);
    double margin = 0;
    for (uint32_t level = 0; level <= picture->depth; level++)
        margin = fmax(margin, width_of(level_label(picture, level).text, SVG_SMALL_FONT) + GAP);
    svg->width = fmax(NARROWEST, 2 * SVG_MARGIN + margin + tree_width);
    svg->left = (svg->width + margin - tree_width) / 2;
}

void saddle_scene_svg(scene *picture, bool embedded, FILE *out) {
    const search_trace *trace = picture->trace;
    svg_tree svg = {.picture = picture, .out = out};
    place_nodes(&svg);
    phrase title = saddle_summary_title(trace);
    paragraph notes[] = {saddle_summary_method(trace), saddle_summary_result(trace),
                         saddle_summary_cost(trace)};
    size_t note_count = embedded ? 0 : SADDLE_LENGTH(notes) - trace->options.blank;
    int title_columns = columns_in(&svg, 1.1 * SVG_TITLE_FONT);
    int note_columns = columns_in(&svg, SVG_SMALL_FONT);

    double title_end =
        SVG_MARGIN +
        (embedded ? 0 : saddle_svg_measure(title.text, title_columns, SVG_FONT).height);
    key_pen key = {NULL, SVG_MARGIN, place_levels(&svg, title_end + GAP) + KEY_ROW + GAP,
                   svg.width};
    double y = draw_key(picture, key) + PADDING;
    double height = y + SVG_MARGIN;
    for (size_t i = 0; i < note_count; i++)
        height += saddle_svg_measure(notes[i].text, note_columns, SVG_FONT).height;

    saddle_svg_begin(out, svg.width, height, title.text);
    if (!embedded)
        saddle_svg_lines(out, title.text, title_columns, "title", SVG_MARGIN, title_end);
    for (uint32_t level = 0; level <= picture->depth; level++)
        saddle_svg_lines(out, level_label(picture, level).text, LABEL_COLUMNS, "level", SVG_MARGIN,
                         svg.centres[level] + SVG_LINE / 2.0);
    putc('\n', out);
    /* Children first, so that a shape covers the ends of its edges. */
    for (size_t at = picture->nodes.count; at-- > 0;)
        draw_node(&svg, at);
    key.out = out;
    draw_key(picture, key);
    for (size_t i = 0; i < note_count; i++) {
        y += saddle_svg_measure(notes[i].text, note_columns, SVG_FONT).height;
        saddle_svg_lines(out, notes[i].text, note_columns, "note", SVG_MARGIN, y);
    }
    fputs("\n</svg>\n", out);
}

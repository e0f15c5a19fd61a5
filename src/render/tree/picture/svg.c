/* A tree as SVG. */
#include "render/tree/picture/geometry.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include <math.h>

enum { NARROWEST = 540, NARROWEST_ALONE = 340, KEY_ROW = 24, KEY_GAP = 16 };

static const char *const edge_classes[] = {
    [EDGE_PLAIN] = "",    [EDGE_ON_LINE] = "line",    [EDGE_CHOSEN] = "chosen",
    [EDGE_TIED] = "tied", [EDGE_CUT] = "cut skipped", [EDGE_SKIPPED] = "skipped",
};

phrase saddle_svg_classes(const scene_node *shown) {
    static const char *const stages[] = {[STAGE_SEEN] = "",
                                         [STAGE_UNSEEN] = " unseen",
                                         [STAGE_SOURCE] = " source",
                                         [STAGE_OPEN] = " open",
                                         [STAGE_CURRENT] = " open current"};
    return saddle_phrase("%s%s", edge_classes[shown->edge], stages[shown->stage]);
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

static void draw_edge(FILE *out, const scene_node *shown, const node_geometry *at) {
    fprintf(out, "<path class=\"edge\" d=\"M%ld %ldL%ld %ldV%ld\"/>", lround(at->from_x),
            lround(at->from_y), lround(at->x), lround(at->bend_y), lround(at->end_y));
    if (shown->edge == EDGE_CUT)
        draw_cross(out, at->cross_x, at->cross_y);
}

static void draw_board(FILE *out, const char *board, const node_geometry *at) {
    long left = lround(at->x - at->board.width / 2);
    long x = left;
    long y = lround(at->board_bottom - at->board.height);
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

static void draw_inner_labels(FILE *out, const scene *picture, const scene_node *shown,
                              const node_geometry *at) {
    double x = at->x;
    double y = at->y;
    double beside = x + RADIUS + PADDING;
    saddle_svg_lines(out, shown->name.text, LABEL_COLUMNS, "name", x - RADIUS - PADDING,
                     y + RADIUS - PADDING);
    if (shown->shape == SHAPE_PLAYER)
        saddle_svg_text(out, saddle_phrase("%d", shown->mover + 1).text, "player", x, y + 4);
    if (picture->trace->options.blank)
        fprintf(out, "<rect class=\"slot\" x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"22\"/>",
                lround(beside), lround(y) - 11, lround(at->slot_width));
    else
        saddle_svg_text(out, shown->value.text,
                        is_bound(shown->value.text) ? "value bound" : "value", beside,
                        y + (picture->has_windows ? -3 : 4));
    if (*shown->window.text)
        saddle_svg_text(out, shown->window.text, "window", beside, y + 10);
    if (shown->folded)
        fprintf(out, "<path class=\"ink\" d=\"M%ld %ldl-9 11m9 -11v11m0 -11l9 11\"/>", lround(x),
                lround(y) + RADIUS);
}

static void draw_node(FILE *out, const tree_geometry *geometry, const scene_node *shown) {
    node_geometry at = saddle_geometry_of(geometry, shown);
    fprintf(out, "<g data-node=\"%u\" class=\"%s\">", shown->node, saddle_svg_classes(shown).text);
    if (shown->level > 0)
        draw_edge(out, shown, &at);
    draw_shape(out, shown->shape, lround(at.x), lround(at.y), lround(at.half_width), RADIUS);
    if (scene_is_leaf(shown)) {
        saddle_svg_text(out, shown->value.text, "payoff", at.x, at.y + 5);
        saddle_svg_lines(out, shown->name.text, LABEL_COLUMNS, "centred", at.x, at.y - RADIUS);
    } else {
        draw_inner_labels(out, geometry->picture, shown, &at);
    }
    draw_board(out, shown->board, &at);
    saddle_svg_lines(out, shown->move.text, LABEL_COLUMNS, "move", at.x, at.move_bottom);
    fputs("</g>\n", out);
}

static void draw_link(FILE *out, set_link link) {
    fprintf(out, "<path class=\"set\" d=\"M%ld %ldC%ld %ld %ld %ld %ld %ld\"/>\n",
            lround(link.from_x), lround(link.from_y), lround(link.from_x),
            lround(link.from_y + link.sag), lround(link.to_x), lround(link.to_y + link.sag),
            lround(link.to_x), lround(link.to_y));
}

/* The key is laid out twice: with no stream to find its height, and then to draw it. */
typedef struct key_pen {
    FILE *out;
    double x, y, width;
} key_pen;

/* Writes an entry's meaning, and returns where its sample goes. */
static double add_key_entry(key_pen *pen, const char *meaning, double sample) {
    double width = sample + saddle_svg_width(meaning, SIZE_MAX, SVG_SMALL_FONT);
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
            add_key_edge(&pen, edge, scene_edge_meaning(picture, edge, edges[edge]));
    if (picture->has_bounds)
        add_key_entry(&pen, "≥ ≤ only a bound", 0);
    if (picture->has_windows)
        add_key_entry(&pen, picture->is_live ? "[α, β] so far" : "[α, β] on entry", 0);
    return pen.y + KEY_ROW / 2.0;
}

static int columns_in(double width, double font) {
    enum { MOST = 140 };
    const double ems_per_column = 0.58;
    return (int)fmin(MOST, (width - 2 * SVG_MARGIN) / (font * ems_per_column));
}

void saddle_scene_svg(scene *picture, const scene_frame *frame, picture_words words, FILE *out) {
    const search_trace *trace = picture->trace;
    bool is_alone = words == PICTURE_ALONE;
    tree_geometry geometry = {
        .picture = picture, .text_width = saddle_svg_width, .label_columns = LABEL_COLUMNS};
    saddle_geometry_place(&geometry, 0);
    double width = fmax(is_alone ? NARROWEST_ALONE : NARROWEST, 2 * SVG_MARGIN + geometry.width);
    phrase title = frame ? frame->status : saddle_summary_title(trace);
    paragraph summary[] = {saddle_summary_method(trace), saddle_summary_result(trace),
                           saddle_summary_cost(trace)};
    const char *notes[] = {frame ? frame->caption : summary[0].text, summary[1].text,
                           summary[2].text};
    size_t note_count = is_alone ? 0 : frame ? 1 : trace->options.blank ? 2 : SADDLE_LENGTH(notes);
    int title_columns = columns_in(width, 1.1 * SVG_TITLE_FONT);
    int note_columns = columns_in(width, SVG_SMALL_FONT);

    double title_end =
        SVG_MARGIN +
        (is_alone ? 0 : saddle_svg_measure(title.text, title_columns, SVG_FONT).height);
    saddle_geometry_place(&geometry, title_end + GAP);
    geometry.left += (width - geometry.width) / 2;
    key_pen key = {NULL, SVG_MARGIN, geometry.bottom + KEY_ROW + GAP, width};
    double y = draw_key(picture, key) + PADDING;
    double height = y + SVG_MARGIN;
    for (size_t i = 0; i < note_count; i++)
        height += saddle_svg_measure(notes[i], note_columns, SVG_FONT).height;

    saddle_svg_begin(out, width, height, title.text);
    if (!is_alone)
        saddle_svg_lines(out, title.text, title_columns, "title", SVG_MARGIN, title_end);
    for (uint32_t level = 0; level <= picture->depth; level++)
        saddle_svg_lines(out, saddle_level_label(picture, level).text, LABEL_COLUMNS, "level",
                         SVG_MARGIN, geometry.centres[level] + SVG_LINE / 2.0);
    putc('\n', out);
    for (size_t at = 0; at < picture->nodes.count; at++)
        if (picture->nodes.items[at].next_in_set)
            draw_link(out, saddle_geometry_link(&geometry, picture->nodes.items + at));
    /* Children first, so that a shape covers the ends of its edges. */
    for (size_t at = picture->nodes.count; at-- > 0;)
        draw_node(out, &geometry, picture->nodes.items + at);
    key.out = out;
    draw_key(picture, key);
    for (size_t i = 0; i < note_count; i++) {
        y += saddle_svg_measure(notes[i], note_columns, SVG_FONT).height;
        saddle_svg_lines(out, notes[i], note_columns, "note", SVG_MARGIN, y);
    }
    fputs("\n</svg>\n", out);
}

/* A tree in the terminal: from the top down if it fits the page, and otherwise as an outline. */
#include "base/bits.h"
#include "render/tree/trace_formats.h"
#include <math.h>

enum { GAP = 3 };

static const char *const stubs[] = {
    [EDGE_PLAIN] = "│", [EDGE_ON_LINE] = "┃", [EDGE_CHOSEN] = "║",
    [EDGE_TIED] = "=",  [EDGE_CUT] = "╳",     [EDGE_SKIPPED] = "┆",
};
static const char *const symbols[] = {
    [SHAPE_MAX] = "▲", [SHAPE_MIN] = "▼", [SHAPE_CHANCE] = "○", [SHAPE_PLAYER] = "◆"};

typedef enum text_row { ROW_STUB, ROW_MOVE, ROW_NODE, ROW_VALUE, ROW_COUNT } text_row;

static phrase value_text(const scene *picture, const scene_node *shown) {
    if (!scene_is_leaf(shown))
        return picture->trace->options.blank ? (phrase){"__"} : shown->value;
    return saddle_phrase("%s%s", shown->shape == SHAPE_ESTIMATE ? "~" : "", shown->value.text);
}

static phrase name_text(const scene *picture, const scene_node *shown) {
    if (scene_is_leaf(shown))
        return shown->name;
    bool names_mover = shown->shape == SHAPE_PLAYER;
    return saddle_phrase("%s %s%s%s%s", symbols[shown->shape], shown->name.text,
                         names_mover && *shown->name.text ? ": " : "",
                         names_mover ? saddle_mover_title(picture->trace, shown->mover).text : "",
                         shown->folded ? " …" : "");
}

/* A leaf with no name moves its value up, to hang from its edge. */
static phrase cell(const scene *picture, const scene_node *shown, text_row row) {
    bool nameless = scene_is_leaf(shown) && !*shown->name.text;
    if (row == ROW_STUB)
        return saddle_phrase("%s", shown->level > 0 ? stubs[shown->edge] : "");
    if (row == ROW_MOVE)
        return shown->move;
    if (row == ROW_NODE)
        return nameless ? value_text(picture, shown) : name_text(picture, shown);
    return nameless ? (phrase){""} : value_text(picture, shown);
}

static int centre(const scene_node *shown) {
    return (int)floor(shown->x);
}

static void print_row(const scene *picture, uint32_t level, text_row row, FILE *out) {
    int column = 0;
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        phrase text = shown->level == level ? cell(picture, shown, row) : (phrase){""};
        if (!*text.text)
            continue;
        int start = centre(shown) - (columns_of(text.text) - 1) / 2;
        fprintf(out, "%*s%s", start > column ? start - column : 0, "", text.text);
        column = (start > column ? start : column) + columns_of(text.text);
    }
    if (column > 0)
        putc('\n', out);
}

/* The lines from a level's nodes across to their children. */
static void print_forks(const scene *picture, uint32_t level, FILE *out) {
    enum { UP = 1, DOWN = 2, TO_LEFT = 4, TO_RIGHT = 8 };
    static const char *const pieces[] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                         "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    unsigned char joints[PAGE_COLUMNS + 1] = {0};
    int end = 0;
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        if (shown->level != level + 1)
            continue;
        int parent = centre(picture->nodes.items + shown->parent);
        int from = centre(shown) < parent ? centre(shown) : parent;
        int to = centre(shown) + parent - from;
        joints[parent] |= UP;
        joints[centre(shown)] |= DOWN;
        for (int column = from; column < to; column++) {
            joints[column] |= TO_RIGHT;
            joints[column + 1] |= TO_LEFT;
        }
        end = to + 1;
    }
    for (int column = 0; column < end; column++)
        fputs(pieces[joints[column]], out);
    putc('\n', out);
}

static void print_top_down(const scene *picture, FILE *out) {
    for (uint32_t level = 0; level <= picture->depth; level++) {
        for (text_row row = 0; row < ROW_COUNT; row++)
            print_row(picture, level, row, out);
        if (level < picture->depth)
            print_forks(picture, level, out);
    }
}

static bool is_last_child(const scene *picture, const scene_node *shown) {
    return shown->end == picture->nodes.items[shown->parent].end;
}

static void print_margin(const scene *picture, const scene_node *shown, FILE *out) {
    if (shown->level == 0)
        return;
    print_margin(picture, picture->nodes.items + shown->parent, out);
    fputs(is_last_child(picture, shown) ? "    " : "│   ", out);
}

static void print_outline(const scene *picture, FILE *out) {
    static const char *const arms[] = {
        [EDGE_PLAIN] = "──", [EDGE_ON_LINE] = "━━", [EDGE_CHOSEN] = "══",
        [EDGE_TIED] = "─=",  [EDGE_CUT] = "─╳",     [EDGE_SKIPPED] = "┄┄",
    };
    for (size_t at = 0; at < picture->nodes.count; at++) {
        const scene_node *shown = picture->nodes.items + at;
        if (at > 0) {
            print_margin(picture, picture->nodes.items + shown->parent, out);
            fprintf(out, "%s%s ", is_last_child(picture, shown) ? "└" : "├", arms[shown->edge]);
        }
        phrase name = name_text(picture, shown);
        phrase value = value_text(picture, shown);
        const char *joint = !*name.text || !*value.text                  ? ""
                            : is_bound(value.text) || *value.text == '[' ? " "
                                                                         : " = ";
        fprintf(out, "%s%s%s%s%s\n", shown->move.text, *shown->move.text ? " → " : "", name.text,
                joint, value.text);
    }
}

static void print_key(const scene *picture, bool top_down, FILE *out) {
    phrase line = saddle_phrase("%s %s", top_down ? "┃" : "━",
                                scene_edge_meaning(picture, EDGE_ON_LINE, "best line"));
    const struct {
        bool used;
        const char *meaning;
    } entries[] = {
        {picture->shapes & 1U << SHAPE_MAX, "▲ Max"},
        {picture->shapes & 1U << SHAPE_MIN, "▼ Min"},
        {picture->shapes & 1U << SHAPE_CHANCE, "○ chance"},
        {picture->shapes & 1U << SHAPE_ESTIMATE, "~ estimate"},
        {picture->edges & 1U << EDGE_ON_LINE, line.text},
        {picture->edges & 1U << EDGE_CHOSEN, top_down ? "║ chosen" : "═ chosen"},
        {picture->edges & 1U << EDGE_TIED, "= tied"},
        {picture->edges & 1U << EDGE_CUT, "╳ cut"},
        {picture->has_bounds, "≥ ≤ only a bound"},
        {picture->has_folds, "… more below"},
    };
    const char *gap = "\n";
    for (size_t i = 0; i < SADDLE_LENGTH(entries); i++) {
        if (entries[i].used) {
            fprintf(out, "%s%s", gap, entries[i].meaning);
            gap = "   ";
        }
    }
    fputs(*gap == ' ' ? "\n" : "", out);
}

void saddle_scene_text(scene *picture, FILE *out) {
    for (size_t at = 0; at < picture->nodes.count; at++) {
        scene_node *shown = picture->nodes.items + at;
        int columns = 1;
        for (text_row row = 0; row < ROW_COUNT; row++)
            columns = int_max(columns, columns_of(cell(picture, shown, row).text));
        shown->left = floor((columns - 1) / 2.0);
        shown->right = columns - 1 - shown->left;
    }
    bool top_down = saddle_scene_lay_out(picture, GAP) < PAGE_COLUMNS;
    (top_down ? print_top_down : print_outline)(picture, out);
    print_key(picture, top_down, out);
}

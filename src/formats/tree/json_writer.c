#include "formats/text/quoting.h"
#include "formats/tree/readers.h"

/* Deeper nodes are indented no further, or a chain's size would be the square of its depth. */
enum { MOST_INDENTED = 24 };

typedef struct json_writer {
    const saddle_tree *tree;
    FILE *out;
    bool max_min;
    bool has_member; /* the object being written */
    set_numbering sets;
} json_writer;

static void write_key(json_writer *json, const char *key) {
    fprintf(json->out, "%s\"%s\": ", json->has_member ? ", " : "", key);
    json->has_member = true;
}

static void write_label(json_writer *json, const char *key, const char *text) {
    if (!*text)
        return;
    write_key(json, key);
    saddle_write_json_string(json->out, text);
}

static void write_number(const json_writer *json, const fmpq *number) {
    saddle_write_json_payoff(json->out, number, json->tree->decimals);
}

static void write_value(json_writer *json, const char *key, const fmpq *value) {
    if (!value)
        return;
    write_key(json, key);
    if (json->max_min) {
        write_number(json, value);
        return;
    }
    for (int player = 0; player < json->tree->player_count; player++) {
        fputs(player ? ", " : "[", json->out);
        write_number(json, value + player);
    }
    putc(']', json->out);
}

static void write_header(json_writer *json) {
    const saddle_tree *tree = json->tree;
    write_label(json, "title", tree_label(tree, tree->title));
    write_label(json, "comment", tree_label(tree, tree->comment));
    if (json->max_min)
        return;
    write_key(json, "players");
    for (int player = 0; player < tree->player_count; player++) {
        fputs(player ? ", " : "[", json->out);
        saddle_write_json_string(json->out, tree_player(tree, player));
    }
    putc(']', json->out);
}

static void write_mover(json_writer *json, node_id node) {
    int mover = tree_mover(json->tree, node);
    write_key(json, "player");
    if (mover == MOVER_CHANCE || json->max_min)
        fputs(mover == MOVER_CHANCE ? "\"chance\"" : mover ? "\"min\"" : "\"max\"", json->out);
    else
        fprintf(json->out, "%d", mover);
    uint32_t number = saddle_set_numbering_next(&json->sets, json->tree, node);
    const information_set *set = notable_set(json->tree, node);
    if (set) {
        write_key(json, "information_set");
        fprintf(json->out, "%u", number);
        write_label(json, "information_set_name", tree_label(json->tree, set->name));
    }
}

static void open_node(json_writer *json, node_id node) {
    const saddle_tree *tree = json->tree;
    putc('{', json->out);
    json->has_member = false;
    if (node == 0)
        write_header(json);
    write_label(json, "move", tree_text(tree, node, COLUMN_MOVE));
    if (tree_get(tree, node, COLUMN_PROBABILITY)) {
        write_key(json, "probability");
        write_number(json, tree_numbers(tree, node, COLUMN_PROBABILITY));
    }
    write_label(json, "label", tree_text(tree, node, COLUMN_NAME));

    bool leaf = tree_is_leaf(tree, node);
    const fmpq *estimate = tree_numbers(tree, node, COLUMN_ESTIMATE);
    if (!leaf)
        write_mover(json, node);
    write_value(json, "estimate", estimate);
    if (!leaf || !estimate)
        write_value(json, leaf && json->max_min ? "value" : "payoffs",
                    tree_numbers(tree, node, COLUMN_PAYOFFS));
    write_label(json, "outcome", tree_text(tree, node, COLUMN_OUTCOME));
    if (!leaf)
        fputs(", \"children\": [", json->out);
}

bool saddle_tree_json_write(const saddle_tree *tree, FILE *out) {
    json_writer json = {.tree = tree, .out = out, .max_min = saddle_tree_is_max_min(tree)};
    if (!saddle_set_numbering_init(&json.sets, tree))
        return false;
    for (tree_walk walk = {0}; saddle_tree_walk(tree, &walk);) {
        if (walk.leaving) {
            fputs(tree_is_leaf(tree, walk.node) ? "}" : "]}", out);
            continue;
        }
        if (walk.node > 0)
            fprintf(out, "%s\n%*s", walk.node == tree_parent(tree, walk.node) + 1 ? "" : ",",
                    2 * (int)(walk.depth < MOST_INDENTED ? walk.depth : MOST_INDENTED), "");
        open_node(&json, walk.node);
    }
    putc('\n', out);
    free(json.sets.of_set);
    return true;
}

/* A tree as JSON, with a node on each line. */
#include "exact/rational_json.h"
#include "formats/tree/writers.h"

typedef struct tree_writer {
    json_writer json;
    const saddle_tree *tree;
    bool max_min;
    set_numbering sets;
} tree_writer;

static void write_label(tree_writer *writer, const char *key, label_id label) {
    if (*tree_label(writer->tree, label))
        saddle_json_string(&writer->json, key, tree_label(writer->tree, label));
}

static void write_value(tree_writer *writer, const char *key, const fmpq *value) {
    const saddle_tree *tree = writer->tree;
    if (writer->max_min) {
        saddle_json_payoff(&writer->json, key, value, tree->decimals);
        return;
    }
    saddle_json_array(&writer->json, key);
    for (int player = 0; player < tree->player_count; player++)
        saddle_json_payoff(&writer->json, NULL, value + player, tree->decimals);
    saddle_json_end_array(&writer->json);
}

static void write_header(tree_writer *writer) {
    const saddle_tree *tree = writer->tree;
    write_label(writer, "title", tree->title);
    write_label(writer, "comment", tree->comment);
    if (writer->max_min)
        return;
    saddle_json_array(&writer->json, "players");
    for (int player = 0; player < tree->player_count; player++)
        saddle_json_string(&writer->json, NULL, tree_player(tree, player));
    saddle_json_end_array(&writer->json);
}

static void write_mover(tree_writer *writer, node_id node) {
    int mover = tree_mover(writer->tree, node);
    if (mover == MOVER_CHANCE || writer->max_min)
        saddle_json_string(&writer->json, "player", mover_word(mover));
    else
        saddle_json_integer(&writer->json, "player", mover);
    uint32_t number = set_numbering_next(&writer->sets, writer->tree, node);
    const information_set *set = notable_set(writer->tree, node);
    if (set) {
        saddle_json_integer(&writer->json, "information_set", number);
        write_label(writer, "information_set_name", set->name);
    }
}

static void open_node(tree_writer *writer, node_id node) {
    const saddle_tree *tree = writer->tree;
    const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
    const fmpq *estimate = tree_numbers(tree, node, COLUMN_ESTIMATE);
    const fmpq *payoffs = tree_numbers(tree, node, COLUMN_PAYOFFS);
    bool leaf = tree_is_leaf(tree, node);
    saddle_json_object(&writer->json, NULL);
    if (node == 0)
        write_header(writer);
    write_label(writer, "move", tree_get(tree, node, COLUMN_MOVE));
    if (probability)
        saddle_json_payoff(&writer->json, "probability", probability, tree->decimals);
    write_label(writer, "label", tree_get(tree, node, COLUMN_NAME));
    if (!leaf)
        write_mover(writer, node);
    if (estimate)
        write_value(writer, "estimate", estimate);
    if (payoffs && !(leaf && estimate))
        write_value(writer, leaf && writer->max_min ? "value" : "payoffs", payoffs);
    write_label(writer, "outcome", tree_get(tree, node, COLUMN_OUTCOME));
    if (!leaf)
        saddle_json_array(&writer->json, "children");
}

void saddle_tree_json_write(const saddle_tree *tree, FILE *out) {
    tree_writer writer = {
        {.out = out}, tree, saddle_tree_is_max_min(tree), set_numbering_new(tree)};
    for (tree_walk walk = {0}; saddle_tree_walk(tree, &walk);) {
        if (walk.leaving) {
            if (!tree_is_leaf(tree, walk.node))
                saddle_json_end_array(&writer.json);
            saddle_json_end_object(&writer.json);
            continue;
        }
        if (walk.node > 0)
            json_break_line(&writer.json, 2 * (int)FLINT_MIN(walk.depth, MOST_INDENTED));
        saddle_guard_poll(WORK_OF_A_PHRASE);
        open_node(&writer, walk.node);
    }
    putc('\n', out);
    free(writer.sets.of_set);
}

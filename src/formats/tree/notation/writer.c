/* Writes an outline, or a nested list where that says everything. */
#include "base/compiler.h"
#include "formats/text/quoting.h"
#include "formats/tree/draft/mover_names.h"
#include "formats/tree/writers.h"

typedef struct notation_writer {
    const saddle_tree *tree;
    FILE *out;
    bool max_min;
    bool needs_space;
    bool by_name[TREE_MAX_PLAYERS]; /* whether a player's name is theirs alone */
    set_numbering sets;
} notation_writer;

static void begin_word(notation_writer *writer, const char *text) {
    fprintf(writer->out, "%s%s", writer->needs_space ? " " : "", text);
    writer->needs_space = true;
}

static void write_name(FILE *out, const char *name) {
    bool bare = isalpha((unsigned char)*name) &&
                saddle_mover_keyword(name, strlen(name)) == MOVER_NONE && strcmp(name, "p") != 0;
    for (const char *at = name; bare && *at; at++)
        bare = isalnum((unsigned char)*at) || *at == '_';
    if (bare)
        fputs(name, out);
    else
        saddle_write_quoted(out, name);
}

static void write_value(notation_writer *writer, const char *mark, const fmpq *value) {
    int count = writer->max_min ? 1 : writer->tree->player_count;
    begin_word(writer, mark);
    fputs(count > 1 ? "(" : "", writer->out);
    saddle_write_numbers(writer->out, value, count, ", ", writer->tree->decimals);
    fputs(count > 1 ? ")" : "", writer->out);
}

static void write_mover(notation_writer *writer, node_id node) {
    const saddle_tree *tree = writer->tree;
    int mover = tree_mover(tree, node);
    if (mover == MOVER_CHANCE || writer->max_min) {
        begin_word(writer, mover_word(mover));
    } else if (writer->by_name[mover]) {
        begin_word(writer, "@");
        write_name(writer->out, tree_player(tree, mover));
    } else {
        begin_word(writer, "@");
        fprintf(writer->out, "%d", mover + 1);
    }
    uint32_t number = set_numbering_next(&writer->sets, tree, node);
    const information_set *set = notable_set(tree, node);
    if (set) {
        fprintf(writer->out, " <%u%s", number, set->name ? " " : "");
        if (set->name)
            saddle_write_quoted(writer->out, tree_label(tree, set->name));
        putc('>', writer->out);
    }
}

static void write_move(notation_writer *writer, node_id node) {
    const saddle_tree *tree = writer->tree;
    const fmpq *probability = tree_numbers(tree, node, COLUMN_PROBABILITY);
    if (tree_get(tree, node, COLUMN_MOVE)) {
        begin_word(writer, "");
        write_name(writer->out, tree_text(tree, node, COLUMN_MOVE));
    }
    if (probability) {
        begin_word(writer, "");
        saddle_rational_write(writer->out, probability, tree->decimals);
    }
    if (writer->needs_space)
        begin_word(writer, "->");
}

static void write_head(notation_writer *writer, node_id node) {
    const saddle_tree *tree = writer->tree;
    saddle_guard_poll(WORK_OF_A_PHRASE);
    writer->needs_space = false;
    write_move(writer, node);
    bool named = tree_get(tree, node, COLUMN_NAME) != 0;
    if (named) {
        begin_word(writer, "");
        write_name(writer->out, tree_text(tree, node, COLUMN_NAME));
    }
    bool leaf = tree_is_leaf(tree, node);
    const fmpq *estimate = tree_numbers(tree, node, COLUMN_ESTIMATE);
    const fmpq *payoffs = tree_numbers(tree, node, COLUMN_PAYOFFS);
    const char *outcome = tree_text(tree, node, COLUMN_OUTCOME);
    if (!leaf)
        write_mover(writer, node);
    if (estimate)
        write_value(writer, "~", estimate);
    if (payoffs && !leaf)
        write_value(writer, "+= ", payoffs);
    else if (payoffs && !estimate)
        write_value(writer, named || *outcome || node == 0 ? "= " : "", payoffs);
    if (*outcome) {
        begin_word(writer, "");
        saddle_write_quoted(writer->out, outcome);
    }
}

static bool is_bare(const saddle_tree *tree, node_id node) {
    return !tree_get(tree, node, COLUMN_NAME) && !tree_get(tree, node, COLUMN_MOVE) &&
           !tree_get(tree, node, COLUMN_OUTCOME) && !tree_get(tree, node, COLUMN_ESTIMATE);
}

static bool has_only_bare_leaves(const saddle_tree *tree, node_id node) {
    FOR_CHILDREN (tree, node, child)
        if (!tree_is_leaf(tree, child) || !is_bare(tree, child))
            return false;
    return true;
}

/* Whether Max and Min take turns, and nothing has a name. */
static bool is_plain_list(const saddle_tree *tree) {
    if (!saddle_tree_is_max_min(tree) || tree->has_chance || tree->has_inner_payoffs)
        return false;
    for (node_id node = 0; node < tree->count; node++)
        if (!is_bare(tree, node) || notable_set(tree, node) ||
            (node > 0 && tree_mover(tree, node) == tree_mover(tree, tree_parent(tree, node))))
            return false;
    return true;
}

static void write_preamble(notation_writer *writer) {
    const saddle_tree *tree = writer->tree;
    const label_id labels[] = {tree->title, tree->comment};
    for (size_t i = 0; i < SADDLE_LENGTH(labels); i++) {
        if (labels[i]) {
            fputs(i ? "comment: " : "title: ", writer->out);
            saddle_write_quoted(writer->out, tree_label(tree, labels[i]));
            putc('\n', writer->out);
        }
    }
    for (int player = 0; player < tree->player_count && !writer->max_min; player++) {
        fputs(player ? ", " : "players: ", writer->out);
        write_name(writer->out, tree_player(tree, player));
        fputs(player + 1 == tree->player_count ? "\n" : "", writer->out);
        writer->by_name[player] = tree->players[player] != 0;
        for (int other = 0; other < tree->player_count; other++)
            writer->by_name[player] &=
                other == player || strcmp(tree_player(tree, player), tree_player(tree, other)) != 0;
    }
    if (tree->title || tree->comment || !writer->max_min)
        putc('\n', writer->out);
}

static void write_in_brackets(notation_writer *writer, node_id top, bool plain) {
    const saddle_tree *tree = writer->tree;
    for (tree_walk walk = {.top = top}; saddle_tree_walk(tree, &walk);) {
        bool leaf = tree_is_leaf(tree, walk.node);
        if (walk.leaving) {
            fputs(leaf ? "" : "]", writer->out);
            continue;
        }
        if (walk.node != top && walk.node != tree_parent(tree, walk.node) + 1)
            fputs(", ", writer->out);
        if (leaf || !plain)
            write_head(writer, walk.node);
        else if (walk.node == 0 && tree_mover(tree, 0) == MOVER_MIN)
            fputs("min", writer->out);
        fputs(leaf ? "" : plain ? "[" : " [", writer->out);
    }
}

void saddle_tree_notation_write(const saddle_tree *tree, FILE *out) {
    notation_writer writer = {.tree = tree,
                              .out = out,
                              .max_min = saddle_tree_is_max_min(tree),
                              .sets = set_numbering_new(tree)};
    write_preamble(&writer);
    bool plain = is_plain_list(tree);
    for (tree_walk walk = {0}; saddle_tree_walk(tree, &walk);) {
        if (walk.leaving)
            continue;
        fprintf(out, "%*s", 2 * (int)walk.depth, "");
        walk.skip_children =
            plain || walk.depth == MOST_INDENTED || has_only_bare_leaves(tree, walk.node);
        if (walk.skip_children)
            write_in_brackets(&writer, walk.node, plain);
        else
            write_head(&writer, walk.node);
        putc('\n', out);
    }
    free(writer.sets.of_set);
}

/* A tree in Gambit's format, with every digit. */
#include "formats/gambit/labels.h"
#include "formats/text/quoting.h"
#include "formats/tree/writers.h"

/* How often each of a node's labels has been used, as saddle_labels_note counts. */
typedef struct node_repeats {
    uint32_t name, move;
} node_repeats;

typedef struct efg_writer {
    const saddle_tree *tree;
    FILE *out;
    set_numbering sets;
    uint32_t *outcomes; /* each node's number */
    gambit_labels labels;
    node_repeats *repeats;
    uint32_t *set_repeats;
    uint32_t player_repeats[TREE_MAX_PLAYERS];
} efg_writer;

static bool is_null_outcome(const saddle_tree *tree, node_id node) {
    const fmpq *payoffs = tree_numbers(tree, node, COLUMN_PAYOFFS);
    if (!payoffs)
        return true;
    bool null = tree_is_leaf(tree, node) && !tree_get(tree, node, COLUMN_OUTCOME);
    for (int player = 0; null && player < tree->player_count; player++)
        null = fmpq_is_zero(payoffs + player);
    return null;
}

/* Nodes with the same payoffs under the same name share an outcome, as they do in Gambit. */
static void number_outcomes(efg_writer *efg) {
    const saddle_tree *tree = efg->tree;
    name_map by_name = {0}; /* one more than the last node with a new outcome of that name */
    uint32_t last = 0;
    for (node_id node = 0; node < tree->count; node++) {
        const char *name = tree_text(tree, node, COLUMN_OUTCOME);
        uint32_t unnamed = 0;
        uint32_t *seen = *name ? saddle_name_map_at(&by_name, name) : &unnamed;
        if (*seen &&
            rationals_equal(tree_numbers(tree, node, COLUMN_PAYOFFS),
                            tree_numbers(tree, *seen - 1, COLUMN_PAYOFFS), tree->player_count)) {
            efg->outcomes[node] = efg->outcomes[*seen - 1];
        } else if (!is_null_outcome(tree, node)) {
            efg->outcomes[node] = ++last;
            *seen = node + 1;
        }
    }
    saddle_name_map_release(&by_name);
}

static void note_header(efg_writer *efg) {
    const saddle_tree *tree = efg->tree;
    name_map players = {0};
    saddle_labels_note_prose(&efg->labels, tree_label(tree, tree->title));
    saddle_labels_note_prose(&efg->labels, tree_label(tree, tree->comment));
    for (int player = 0; player < tree->player_count; player++) {
        const char *name = tree_player(tree, player);
        efg->player_repeats[player] = saddle_labels_note(&efg->labels, name, &players);
        if (strcmp(name, "Chance") == 0)
            saddle_labels_avoid(&efg->labels, name);
    }
    saddle_name_map_release(&players);
}

static void note_labels(efg_writer *efg) {
    const saddle_tree *tree = efg->tree;
    gambit_labels *labels = &efg->labels;
    name_map names = {0};
    name_map moves = {0};
    name_map sets[TREE_MAX_PLAYERS + 1] = {0};
    note_header(efg);
    for (node_id node = 0; node < tree->count; node++) {
        efg->repeats[node].name =
            saddle_labels_note(labels, tree_text(tree, node, COLUMN_NAME), &names);
        saddle_labels_note(labels, tree_text(tree, node, COLUMN_OUTCOME), NULL);
        const information_set *set = tree_set_of(tree, node);
        if (set && set->first == node)
            efg->set_repeats[set - tree->sets.items] = saddle_labels_note(
                labels, tree_label(tree, set->name), &sets[tree_mover(tree, node) - MOVER_CHANCE]);
        FOR_CHILDREN (tree, node, child)
            efg->repeats[child].move =
                saddle_labels_note(labels, tree_text(tree, child, COLUMN_MOVE), &moves);
        saddle_name_map_release(&moves);
    }
    saddle_name_map_release(&names);
    for (size_t i = 0; i < SADDLE_LENGTH(sets); i++)
        saddle_name_map_release(&sets[i]);
    saddle_labels_respell(labels);
}

static void write_label(const efg_writer *efg, label_id label, uint32_t repeat) {
    putc(' ', efg->out);
    saddle_labels_write(&efg->labels, tree_label(efg->tree, label), repeat, efg->out);
}

static bool has_estimates(const saddle_tree *tree) {
    for (node_id node = 0; tree->columns[COLUMN_ESTIMATE] && node < tree->count; node++)
        if (tree_get(tree, node, COLUMN_ESTIMATE))
            return true;
    return false;
}

static void write_comment(const efg_writer *efg) {
    const saddle_tree *tree = efg->tree;
    const char *comment = tree_label(tree, tree->comment);
    putc('"', efg->out);
    bool begun = saddle_labels_write_comment(&efg->labels, comment, efg->out);
    /* A comment that happens to hold the heading is followed by a true one, with no entries. */
    if (has_estimates(tree) || strstr(comment, ESTIMATES_HEADING))
        fprintf(efg->out, "%s" ESTIMATES_HEADING, begun ? "\n" : "");
    for (node_id node = 0; tree->columns[COLUMN_ESTIMATE] && node < tree->count; node++) {
        if (tree_get(tree, node, COLUMN_ESTIMATE)) {
            fprintf(efg->out, " %u: ", node);
            saddle_write_numbers(efg->out, tree_numbers(tree, node, COLUMN_ESTIMATE),
                                 tree->player_count, " ", tree->decimals);
            putc(';', efg->out);
        }
    }
    fputs("\"\n\n", efg->out);
}

static void write_set(efg_writer *efg, node_id node) {
    const saddle_tree *tree = efg->tree;
    const information_set *set = tree_set_of(tree, node);
    if (tree_mover(tree, node) != MOVER_CHANCE)
        fprintf(efg->out, " %d", tree_mover(tree, node) + 1);
    fprintf(efg->out, " %u", set_numbering_next(&efg->sets, tree, node));
    write_label(efg, set ? set->name : 0, efg->set_repeats[tree_get(tree, node, COLUMN_SET)]);
    fputs(" {", efg->out);
    FOR_CHILDREN (tree, node, child) {
        write_label(efg, tree_get(tree, child, COLUMN_MOVE), efg->repeats[child].move);
        if (tree_mover(tree, node) == MOVER_CHANCE) {
            putc(' ', efg->out);
            saddle_rational_write(efg->out, tree_numbers(tree, child, COLUMN_PROBABILITY),
                                  tree->decimals);
        }
    }
    fputs(" }", efg->out);
}

static void write_node(efg_writer *efg, node_id node) {
    const saddle_tree *tree = efg->tree;
    saddle_guard_poll(WORK_OF_A_PHRASE);
    int mover = tree_mover(tree, node);
    putc(mover == MOVER_NONE ? 't' : mover == MOVER_CHANCE ? 'c' : 'p', efg->out);
    write_label(efg, tree_get(tree, node, COLUMN_NAME), efg->repeats[node].name);
    if (mover != MOVER_NONE)
        write_set(efg, node);
    fprintf(efg->out, " %u", efg->outcomes[node]);
    if (efg->outcomes[node]) {
        write_label(efg, tree_get(tree, node, COLUMN_OUTCOME), 0);
        fputs(" { ", efg->out);
        saddle_write_numbers(efg->out, tree_numbers(tree, node, COLUMN_PAYOFFS), tree->player_count,
                             ", ", tree->decimals);
        fputs(" }", efg->out);
    }
    putc('\n', efg->out);
}

void saddle_efg_write(const saddle_tree *tree, FILE *out) {
    efg_writer efg = {.tree = tree,
                      .out = out,
                      .sets = set_numbering_new(tree),
                      .outcomes = saddle_xcalloc(tree->count, sizeof(uint32_t)),
                      .repeats = saddle_xcalloc(tree->count, sizeof(node_repeats)),
                      .set_repeats = saddle_xcalloc((slong)tree->sets.count, sizeof(uint32_t))};
    number_outcomes(&efg);
    note_labels(&efg);
    fputs("EFG 2 R", out);
    write_label(&efg, tree->title, 0);
    fputs(" {", out);
    for (int player = 0; player < tree->player_count; player++)
        write_label(&efg, tree->players[player], efg.player_repeats[player]);
    fputs(" }\n", out);
    write_comment(&efg);
    for (node_id node = 0; node < tree->count; node++)
        write_node(&efg, node);
    free(efg.sets.of_set);
    free(efg.outcomes);
    free(efg.repeats);
    free(efg.set_repeats);
    saddle_labels_release(&efg.labels);
}

#include "base/random.h"
#include "formats/id_map.h"
#include "formats/quoting.h"
#include "formats/tree_formats.h"

typedef struct efg_writer {
    const saddle_tree *tree;
    FILE *out;
    set_numbering sets;
    uint32_t *outcomes; /* each node's number */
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

static uint32_t hash_text(const char *text) {
    return (uint32_t)(random_hash_bytes((const unsigned char *)text, strlen(text)) >> 33);
}

/* Nodes with the same payoffs under the same name share an outcome, as they do in Gambit. */
static bool number_outcomes(efg_writer *efg) {
    const saddle_tree *tree = efg->tree;
    id_map by_name = {0};
    uint32_t last = 0;
    node_id node = 0;
    for (; node < tree->count; node++) {
        const char *name = tree_text(tree, node, COLUMN_OUTCOME);
        uint32_t unnamed = 0;
        uint32_t *seen = *name ? saddle_id_map_at(&by_name, hash_text(name)) : &unnamed;
        if (!seen)
            break;
        if (*seen && strcmp(name, tree_text(tree, *seen - 1, COLUMN_OUTCOME)) == 0 &&
            rationals_equal(tree_numbers(tree, node, COLUMN_PAYOFFS),
                            tree_numbers(tree, *seen - 1, COLUMN_PAYOFFS), tree->player_count)) {
            efg->outcomes[node] = efg->outcomes[*seen - 1];
        } else if (!is_null_outcome(tree, node)) {
            efg->outcomes[node] = ++last;
            *seen = node + 1;
        }
    }
    saddle_id_map_release(&by_name);
    return node == tree->count;
}

static void write_numbers(const efg_writer *efg, const fmpq *numbers, const char *separator) {
    for (int player = 0; player < efg->tree->player_count; player++) {
        fputs(player ? separator : " ", efg->out);
        saddle_rational_write(efg->out, numbers + player, efg->tree->decimals);
    }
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
    saddle_write_escaped(efg->out, comment);
    /* A comment that happens to hold the heading is followed by a true one, with no entries. */
    if (has_estimates(tree) || strstr(comment, EFG_ESTIMATES_HEADING))
        fprintf(efg->out, "%s" EFG_ESTIMATES_HEADING, *comment ? "\n" : "");
    for (node_id node = 0; tree->columns[COLUMN_ESTIMATE] && node < tree->count; node++) {
        if (tree_get(tree, node, COLUMN_ESTIMATE)) {
            fprintf(efg->out, " %u:", node);
            write_numbers(efg, tree_numbers(tree, node, COLUMN_ESTIMATE), " ");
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
    fprintf(efg->out, " %u ", saddle_set_numbering_next(&efg->sets, tree, node));
    saddle_write_quoted(efg->out, set ? tree_label(tree, set->name) : "");
    fputs(" {", efg->out);
    FOR_CHILDREN (tree, node, child) {
        putc(' ', efg->out);
        saddle_write_quoted(efg->out, tree_text(tree, child, COLUMN_MOVE));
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
    int mover = tree_mover(tree, node);
    fputs(mover == MOVER_NONE ? "t " : mover == MOVER_CHANCE ? "c " : "p ", efg->out);
    saddle_write_quoted(efg->out, tree_text(tree, node, COLUMN_NAME));
    if (mover != MOVER_NONE)
        write_set(efg, node);
    fprintf(efg->out, " %u", efg->outcomes[node]);
    if (efg->outcomes[node]) {
        putc(' ', efg->out);
        saddle_write_quoted(efg->out, tree_text(tree, node, COLUMN_OUTCOME));
        fputs(" {", efg->out);
        write_numbers(efg, tree_numbers(tree, node, COLUMN_PAYOFFS), ", ");
        fputs(" }", efg->out);
    }
    putc('\n', efg->out);
}

bool saddle_efg_write(const saddle_tree *tree, FILE *out) {
    efg_writer efg = {.tree = tree, .out = out, .outcomes = calloc(tree->count, sizeof(uint32_t))};
    bool ready =
        saddle_set_numbering_init(&efg.sets, tree) && efg.outcomes && number_outcomes(&efg);
    if (ready) {
        fputs("EFG 2 R ", out);
        saddle_write_quoted(out, tree_label(tree, tree->title));
        fputs(" {", out);
        for (int player = 0; player < tree->player_count; player++) {
            putc(' ', out);
            saddle_write_quoted(out, tree_player(tree, player));
        }
        fputs(" }\n", out);
        write_comment(&efg);
        for (node_id node = 0; node < tree->count; node++)
            write_node(&efg, node);
    }
    free(efg.sets.of_set);
    free(efg.outcomes);
    return ready;
}

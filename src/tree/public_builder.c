/* The public way to build a tree.
 *
 * No exact number can be kept from one guarded call to the next (see exact/guard.h). So the builder
 * holds only text, and one guarded call at the end lays the nodes out in prefix order. */
#include "base/error.h"
#include "base/options.h"
#include "base/string_set.h"
#include "exact/xalloc.h"
#include "text/phrase.h"
#include "text/unicode.h"
#include "tree/probabilities.h"

enum { LONGEST_TEXT = 1000 * 1000 };

typedef uint32_t text_id; /* in the builder's `texts`, where 0 is "" */

typedef struct added_node {
    node_id parent;
    node_id first_child, last_child, next_sibling; /* 0 for none, since that is the root */
    int mover;
    text_id label, move, outcome, set_name;
    uint32_t probability, payoffs, estimates; /* where each begins in `numbers`; 0 for none */
    uint32_t set;                             /* in `sets`, from 1; 0 for none */
    uint32_t set_number;
} added_node;

struct saddle_tree_builder {
    ARRAY(added_node) nodes;
    ARRAY(text_id) numbers;
    string_set texts, sets;
    bool lacked_memory; /* in the call at hand */

    int player_count;
    bool zero_sum;
    text_id title, comment, players[TREE_MAX_PLAYERS];
};

static text_id keep_text(saddle_tree_builder *builder, const char *text) {
    text = text ? text : "";
    text_id kept = string_set_add(&builder->texts, text, strlen(text) + 1);
    builder->lacked_memory |= kept == STRING_SET_NONE;
    return kept;
}

static const char *text_of(const saddle_tree_builder *builder, text_id text) {
    return string_set_at(&builder->texts, text, &(size_t){0});
}

static saddle_status check_texts(const char *const *texts, size_t count, saddle_error *error) {
    for (size_t i = 0; texts && i < count; i++) {
        size_t length = texts[i] ? strnlen(texts[i], LONGEST_TEXT + 1) : 0;
        if (length > LONGEST_TEXT)
            return SADDLE_REFUSE(error, "a name or number is past the limit of a million bytes");
        if (length > 0 && !saddle_is_utf8(texts[i], length))
            return SADDLE_REFUSE(error, "a name or number is not UTF-8 text");
    }
    return SADDLE_OK;
}

static saddle_status check_header(const saddle_tree_header *header, saddle_error *error) {
    if (header->player_count < 1 || header->player_count > TREE_MAX_PLAYERS)
        return SADDLE_REFUSE(error, "a tree has from 1 to %d players", TREE_MAX_PLAYERS);
    if (header->zero_sum && header->player_count != 2)
        return SADDLE_REFUSE(error, "zero_sum takes two players");
    saddle_status status = check_texts((const char *[]){header->title, header->comment}, 2, error);
    return status == SADDLE_OK ? check_texts(header->players, (size_t)header->player_count, error)
                               : status;
}

saddle_status saddle_tree_builder_new(const saddle_tree_header *header,
                                      saddle_tree_builder **builder, saddle_error *error) {
    if (!builder)
        return SADDLE_REFUSE(error, "give a place for the builder");
    *builder = NULL;
    saddle_tree_header given;
    saddle_status status = saddle_options_read(&given, sizeof given, header, error);
    given.player_count = given.player_count ? given.player_count : 2;
    if (status != SADDLE_OK || (status = check_header(&given, error)) != SADDLE_OK)
        return status;
    saddle_tree_builder *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    text_id none = keep_text(made, "");
    made->player_count = given.player_count;
    made->zero_sum = given.zero_sum;
    made->title = keep_text(made, given.title);
    made->comment = keep_text(made, given.comment);
    for (int player = 0; player < given.player_count; player++) {
        phrase usual = given.zero_sum ? saddle_phrase(player == MOVER_MAX ? "Max" : "Min")
                                      : saddle_phrase("Player %d", player + 1);
        const char *name = given.players ? given.players[player] : NULL;
        made->players[player] = keep_text(made, name ? name : usual.text);
    }
    if (made->lacked_memory || !array_push(made->numbers, none)) {
        saddle_tree_builder_free(made);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    *builder = made;
    return SADDLE_OK;
}

void saddle_tree_builder_free(saddle_tree_builder *builder) {
    if (!builder)
        return;
    free(builder->nodes.items);
    free(builder->numbers.items);
    string_set_release(&builder->texts);
    string_set_release(&builder->sets);
    free(builder);
}

/* Puts the node's id before the cause of a refusal. */
static saddle_status blame(size_t id, saddle_status status, const saddle_error *cause,
                           saddle_error *error) {
    if (status == SADDLE_BAD_INPUT)
        saddle_error_set(error, "node %zu: %s", id, cause->message);
    else if (status != SADDLE_OK && error)
        *error = *cause;
    return status;
}

static saddle_status check_place(const saddle_tree_builder *builder, size_t parent,
                                 const saddle_tree_node *node, saddle_error *error) {
    if (builder->nodes.count == 0 && parent == SADDLE_NO_PARENT)
        return node->probability || (node->move && *node->move)
                   ? SADDLE_REFUSE(error, "the root cannot have a move or a probability")
                   : SADDLE_OK;
    if (parent == SADDLE_NO_PARENT)
        return SADDLE_REFUSE(error, "the tree has a root already, so give a parent");
    if (parent >= builder->nodes.count)
        return SADDLE_REFUSE(error, "its parent, node %zu, has not been added", parent);
    if (builder->nodes.count == TREE_MAX_NODES || builder->numbers.count > INT32_MAX)
        return SADDLE_REFUSE(
            error, "the tree is past the limit of 100 million nodes or 2 billion numbers");
    const added_node *above = builder->nodes.items + parent;
    if (above->mover == MOVER_NONE)
        return SADDLE_REFUSE(error, "its parent, node %zu, is a leaf", parent);
    if (above->mover != MOVER_CHANCE && node->probability)
        return SADDLE_REFUSE(error, "it has a probability, but a player chooses at node %zu",
                             parent);
    if (above->first_child &&
        !node->probability != !builder->nodes.items[above->first_child].probability)
        return SADDLE_REFUSE(error, "give every move of node %zu a probability, or none", parent);
    return SADDLE_OK;
}

static saddle_status check_fields(const saddle_tree_builder *builder, const saddle_tree_node *node,
                                  saddle_error *error) {
    if ((unsigned)node->kind > SADDLE_NODE_CHANCE)
        return SADDLE_REFUSE(error, "there is no such kind of node");
    if (node->kind == SADDLE_NODE_DECISION &&
        (node->player < 0 || node->player >= builder->player_count))
        return SADDLE_REFUSE(error, "expected a player from 0 to %d, but found %d",
                             builder->player_count - 1, node->player);
    if (node->kind == SADDLE_NODE_LEAF && !node->payoff_count && !node->estimate_count)
        return SADDLE_REFUSE(error, "a leaf needs payoffs or estimates, with their count");
    if (node->kind == SADDLE_NODE_LEAF &&
        (node->information_set || (node->information_set_name && *node->information_set_name)))
        return SADDLE_REFUSE(error, "a leaf cannot be in an information set");
    if (node->information_set > INT32_MAX)
        return SADDLE_REFUSE(error, "the number of an information set must be below 2^31");
    const char *texts[] = {node->label, node->move, node->outcome, node->information_set_name};
    return check_texts(texts, SADDLE_LENGTH(texts), error);
}

/* This lasts to the end of the statement. */
#define NUMBER_TEXT(number)                                                                        \
    ((number).text ? (number).text : saddle_shortest_decimal((number).value).text)

static saddle_status check_number(const char *text, const char *what, saddle_error *error) {
    GUARDED(error);
    saddle_status status = check_texts(&text, 1, error);
    if (status != SADDLE_OK)
        return status;
    LOCAL_RATIONAL(number);
    const char *fault = saddle_rational_read_all(text, number);
    return fault ? SADDLE_REFUSE(error, "the %s '%.*s' %s", what, SADDLE_QUOTED(text), fault)
                 : SADDLE_OK;
}

/* There must be `wanted` of them, or none. */
static saddle_status keep_numbers(saddle_tree_builder *builder, const saddle_number *numbers,
                                  size_t count, size_t wanted, const char *what, uint32_t *first,
                                  saddle_error *error) {
    if ((numbers || count) && (!numbers || count != wanted))
        return SADDLE_REFUSE(error, "expected %zu %s%s, but found %zu", wanted, what,
                             wanted == 1 ? "" : "s", numbers ? count : 0);
    *first = count ? (uint32_t)builder->numbers.count : 0;
    for (size_t i = 0; i < count; i++) {
        saddle_status status = check_number(NUMBER_TEXT(numbers[i]), what, error);
        if (status != SADDLE_OK)
            return status;
        builder->lacked_memory |=
            !array_push(builder->numbers, keep_text(builder, NUMBER_TEXT(numbers[i])));
    }
    return SADDLE_OK;
}

static saddle_status keep_node(saddle_tree_builder *builder, node_id parent,
                               const saddle_tree_node *node, saddle_error *error) {
    size_t width = builder->zero_sum ? 1 : (size_t)builder->player_count;
    builder->lacked_memory = false;
    added_node added = {.parent = parent,
                        .mover = node->kind == SADDLE_NODE_DECISION ? node->player
                                 : node->kind == SADDLE_NODE_CHANCE ? MOVER_CHANCE
                                                                    : MOVER_NONE,
                        .label = keep_text(builder, node->label),
                        .move = keep_text(builder, node->move),
                        .outcome = keep_text(builder, node->outcome),
                        .set_number = (uint32_t)node->information_set,
                        .set_name = keep_text(builder, node->information_set_name)};
    if (node->information_set || added.set_name) {
        const size_t key[] = {(size_t)added.mover, node->information_set,
                              node->information_set ? 0 : added.set_name};
        added.set = string_set_add(&builder->sets, key, sizeof key) + 1;
        builder->lacked_memory |= added.set == 0;
    }
    saddle_status status = keep_numbers(builder, node->probability, node->probability != NULL, 1,
                                        "probability", &added.probability, error);
    if (status == SADDLE_OK)
        status = keep_numbers(builder, node->payoffs, node->payoff_count, width, "payoff",
                              &added.payoffs, error);
    if (status == SADDLE_OK)
        status = keep_numbers(builder, node->estimates, node->estimate_count, width, "estimate",
                              &added.estimates, error);
    if (status != SADDLE_OK)
        return status;
    if (builder->lacked_memory || !array_push(builder->nodes, added))
        return SADDLE_OUT_OF_MEMORY(error);
    if (parent != NO_NODE) {
        added_node *above = builder->nodes.items + parent;
        node_id *link = above->last_child ? &builder->nodes.items[above->last_child].next_sibling
                                          : &above->first_child;
        *link = above->last_child = (node_id)builder->nodes.count - 1;
    }
    return SADDLE_OK;
}

saddle_status saddle_tree_builder_add(saddle_tree_builder *builder, size_t parent,
                                      const saddle_tree_node *node, size_t *id,
                                      saddle_error *error) {
    if (!builder)
        return SADDLE_REFUSE(error, "give a builder");
    size_t next = builder->nodes.count;
    saddle_tree_node given;
    saddle_error cause;
    saddle_status status = saddle_options_read(&given, sizeof given, node, &cause);
    if (status == SADDLE_OK)
        status = check_place(builder, parent, &given, &cause);
    if (status == SADDLE_OK)
        status = check_fields(builder, &given, &cause);
    if (status == SADDLE_OK)
        status = keep_node(builder, (node_id)parent, &given, &cause);
    if (status == SADDLE_OK && id)
        *id = next;
    return blame(next, status, &cause, error);
}

static label_id copy_text(const saddle_tree_builder *builder, saddle_tree *tree, text_id text) {
    return saddle_tree_add_text(tree, text_of(builder, text));
}

static number_id copy_numbers(const saddle_tree_builder *builder, saddle_tree *tree, uint32_t first,
                              bool for_players) {
    number_id copied = first ? (number_id)tree->numbers.count : 0;
    bool opposed = for_players && builder->zero_sum;
    uint32_t count = for_players && !opposed ? (uint32_t)builder->player_count : 1;
    LOCAL_RATIONAL(number);
    for (uint32_t i = first; first && i < first + count; i++) {
        tree->decimals |=
            saddle_rational_read(text_of(builder, builder->numbers.items[i]), '.', number).decimal;
        (opposed ? saddle_tree_add_zero_sum : saddle_tree_add_number)(tree, number);
    }
    return copied;
}

/* As in a file, a leaf's payoffs overrule its estimates, and only payoffs have an outcome's name.
 */
static void open_node(const saddle_tree_builder *builder, saddle_tree *tree,
                      const added_node *node) {
    bool leaf = node->mover == MOVER_NONE;
    number_id estimates =
        copy_numbers(builder, tree, leaf && node->payoffs ? 0 : node->estimates, true);
    number_id payoffs =
        leaf && estimates ? estimates : copy_numbers(builder, tree, node->payoffs, true);
    saddle_tree_open_node(tree);
    tree_put_mover(tree, tree->open, node->mover);
    tree_put_open(tree, COLUMN_NAME, copy_text(builder, tree, node->label));
    tree_put_open(tree, COLUMN_MOVE, copy_text(builder, tree, node->move));
    tree_put_open(tree, COLUMN_PROBABILITY, copy_numbers(builder, tree, node->probability, false));
    tree_put_open(tree, COLUMN_PAYOFFS, payoffs);
    tree_put_open(tree, COLUMN_OUTCOME, copy_text(builder, tree, payoffs ? node->outcome : 0));
    tree_put_open(tree, COLUMN_ESTIMATE, estimates);
}

/* Notes in `ids` which added node each of the tree's is. */
static void lay_out(const saddle_tree_builder *builder, saddle_tree *tree, node_id *ids) {
    const added_node *nodes = builder->nodes.items;
    node_id id = 0;
    do {
        ids[tree->count] = id;
        open_node(builder, tree, nodes + id);
        node_id next = nodes[id].first_child;
        for (; !next && id != NO_NODE; id = nodes[id].parent) {
            saddle_tree_close_node(tree);
            next = nodes[id].next_sibling;
        }
        id = next;
    } while (id && tree->status == SADDLE_OK);
}

/* `set` is the tree's own number for the node's information set, or 0 until it has one. */
static saddle_status join_set(saddle_tree *tree, node_id node, uint32_t *set, uint32_t number,
                              label_id name, const node_id *ids, saddle_error *error) {
    information_set *known = tree->sets.items + *set;
    if (*set && !saddle_tree_match_moves(tree, known->first, node))
        return SADDLE_REFUSE(error,
                             "it has other moves than node %u, the first of its information set",
                             ids[known->first]);
    if (known->name && name && strcmp(tree_label(tree, known->name), tree_label(tree, name)) != 0)
        return SADDLE_REFUSE(error, "its information set was called '%.*s' before",
                             SADDLE_QUOTED(tree_label(tree, known->name)));
    if (*set && name)
        known->name = name;
    *set = saddle_tree_join_set(tree, node, *set, number, name);
    return SADDLE_OK;
}

static saddle_status check_moves(saddle_tree *tree, node_id node, saddle_error *error) {
    int mover = tree_mover(tree, node);
    if (mover != MOVER_NONE && tree_is_leaf(tree, node))
        return SADDLE_REFUSE(error, "it is no leaf, so it needs at least one child");
    if (mover != MOVER_CHANCE)
        return SADDLE_OK;
    if (tree_get(tree, node + 1, COLUMN_PROBABILITY))
        return saddle_check_probabilities(tree, node, tree->decimals, error);
    saddle_put_equal_probabilities(tree, node);
    return SADDLE_OK;
}

static saddle_status fill_tree(const saddle_tree_builder *builder, saddle_tree *tree,
                               saddle_error *error) {
    node_id *ids = saddle_xcalloc((slong)builder->nodes.count, sizeof *ids);
    uint32_t *sets = saddle_xcalloc(string_set_count(&builder->sets) + 1, sizeof *sets);
    tree->title = copy_text(builder, tree, builder->title);
    tree->comment = copy_text(builder, tree, builder->comment);
    tree->player_count = builder->player_count;
    for (int player = 0; player < builder->player_count; player++)
        tree->players[player] = copy_text(builder, tree, builder->players[player]);
    lay_out(builder, tree, ids);

    saddle_status status = SADDLE_OK;
    for (node_id node = 0; status == SADDLE_OK && tree->status == SADDLE_OK && node < tree->count;
         node++) {
        const added_node *added = builder->nodes.items + ids[node];
        saddle_error cause;
        status = check_moves(tree, node, &cause);
        if (status == SADDLE_OK && tree->status == SADDLE_OK && added->set)
            status = join_set(tree, node, sets + added->set, added->set_number,
                              copy_text(builder, tree, added->set_name), ids, &cause);
        blame(ids[node], status, &cause, error);
    }
    if (status == SADDLE_OK && tree->status == SADDLE_OK && tree->decimals)
        saddle_unround_probabilities(tree);
    free(ids);
    free(sets);
    return status;
}

saddle_status saddle_tree_builder_finish(const saddle_tree_builder *builder, saddle_tree **tree,
                                         saddle_error *error) {
    if (!tree)
        return SADDLE_REFUSE(error, "give a place for the tree");
    GUARDED_MAKING(tree, 0, error);
    *tree = NULL;
    if (!builder || builder->nodes.count == 0)
        return SADDLE_REFUSE(error, "give a builder that has a root");
    saddle_tree *made = saddle_tree_new();
    xalloc_check(made);
    saddle_status status = fill_tree(builder, made, error);
    if (status == SADDLE_OK)
        return saddle_tree_finish(made, tree, error);
    saddle_tree_free(made);
    return status;
}

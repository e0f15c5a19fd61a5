/* Gambit's extensive-form games, in which the nodes come in prefix order. */
#include "formats/gambit/labels.h"
#include "formats/gambit/tokens.h"
#include "formats/tree/building.h"
#include "formats/tree/readers.h"

typedef struct action {
    label_id name;
    number_id probability;
} action;

/* Indexes into `actions`. */
typedef struct action_range {
    uint32_t first, end;
} action_range;

typedef struct open_node {
    action_range left;
    text_place place;
} open_node;

typedef struct efg_reader {
    saddle_scanner *in;
    saddle_tree *tree;
    ARRAY(action) actions;
    ARRAY(uint32_t) action_ends; /* each information set's actions follow those of the one before */
    ARRAY(open_node) open;
    id_map sets[TREE_MAX_PLAYERS + 1]; /* chance's, then each player's */
    id_map outcomes;                   /* one more than the first node with each */
    number_id nothing;                 /* the payoffs of outcome 0 */
    fmpq *numbers;
    text_buffer comment;
    const char *estimates; /* the entries in the comment */
    gambit_labels labels;
} efg_reader;

static bool read_label(efg_reader *efg, const char *what, label_id *label) {
    if (!saddle_gambit_string(efg->in, what))
        return false;
    *label =
        saddle_tree_add_text(efg->tree, saddle_labels_original(&efg->labels, efg->in->text.items));
    return true;
}

/* Reads a label that was given before, and notes if it is different now. */
static bool reread_label(efg_reader *efg, const char *what, label_id label, bool *same) {
    if (!saddle_gambit_string(efg->in, what))
        return false;
    *same &= strcmp(saddle_labels_original(&efg->labels, efg->in->text.items),
                    tree_label(efg->tree, label)) == 0;
    return true;
}

/* The title and the players come before the comment that may have their originals. */
static void restore(efg_reader *efg, label_id *label, bool is_prose) {
    text_buffer *text = &efg->in->text;
    text->count = 0;
    buffer_add_text(text, tree_label(efg->tree, *label));
    *label = saddle_tree_add_text(efg->tree,
                                  is_prose ? saddle_labels_look_up(&efg->labels, text->items)
                                           : saddle_labels_original(&efg->labels, text->items));
}

static bool read_comment(efg_reader *efg) {
    saddle_scanner *in = efg->in;
    saddle_tree *tree = efg->tree;
    if (!saddle_gambit_comment(in))
        return false;
    saddle_buffer_add(&efg->comment, in->text.items, in->text.count);
    char *comment = efg->comment.items;
    char *section = saddle_comment_section(comment, ESTIMATES_HEADING);
    efg->estimates = section ? section + strlen(ESTIMATES_HEADING) : "";
    if (section)
        cut_comment(comment, section);
    saddle_labels_read(&efg->labels, comment);
    tree->comment = saddle_tree_add_text(tree, saddle_labels_look_up(&efg->labels, comment));
    restore(efg, &tree->title, true);
    for (int player = 0; player < tree->player_count; player++)
        restore(efg, tree->players + player, false);
    return true;
}

static bool read_header(efg_reader *efg) {
    saddle_scanner *in = efg->in;
    saddle_tree *tree = efg->tree;
    if (!saddle_gambit_signature(in, 2) || !read_label(efg, "the title", &tree->title) ||
        !saddle_gambit_symbol(in, "{", "before the players' names"))
        return false;
    do {
        if (tree->player_count == TREE_MAX_PLAYERS)
            return SCAN_FAIL(in, "more than %d players", TREE_MAX_PLAYERS);
        if (!read_label(efg, "a player's name", &tree->players[tree->player_count++]))
            return false;
    } while (!saddle_gambit_accept(in, "}"));
    efg->nothing = (number_id)tree->numbers.count;
    for (int player = 0; player < tree->player_count; player++)
        saddle_tree_add_number(tree, efg->numbers + player);
    return read_comment(efg);
}

/* Of an information set or an outcome. OpenSpiel's files may leave out the name. */
static bool starts_description(const char *text) {
    return *text == '{' || saddle_starts_quoted(text);
}

static action_range actions_of(const efg_reader *efg, uint32_t set) {
    return (action_range){set > 1 ? efg->action_ends.items[set - 2] : 0,
                          efg->action_ends.items[set - 1]};
}

static bool read_actions(efg_reader *efg, bool chance) {
    saddle_scanner *in = efg->in;
    if (!saddle_gambit_symbol(in, "{", "before the actions"))
        return false;
    do {
        action next = {0};
        if (!read_label(efg, "an action's name", &next.name) ||
            (chance && !saddle_gambit_number(in, "the action's probability", efg->numbers)))
            return false;
        next.probability = chance ? saddle_tree_add_number(efg->tree, efg->numbers) : 0;
        xalloc_check(efg->actions.count < TREE_MAX_NODES);
        array_xpush(efg->actions, next);
    } while (!saddle_gambit_accept(in, "}"));
    array_xpush(efg->action_ends, (uint32_t)efg->actions.count);
    return true;
}

static bool reread_set(efg_reader *efg, uint32_t set, bool *same) {
    saddle_scanner *in = efg->in;
    if ((*in->at != '{' && !reread_label(efg, "a name", efg->tree->sets.items[set].name, same)) ||
        !saddle_gambit_symbol(in, "{", "before the actions"))
        return false;
    action_range range = actions_of(efg, set);
    for (; range.first < range.end && *in->at != '}'; range.first++) {
        action known = efg->actions.items[range.first];
        if (!reread_label(efg, "an action's name", known.name, same))
            return false;
        if (!known.probability)
            continue;
        if (!saddle_gambit_number(in, "the action's probability", efg->numbers))
            return false;
        *same &= fmpq_equal(efg->numbers, efg->tree->numbers.items + known.probability) != 0;
    }
    *same &= range.first == range.end && saddle_gambit_accept(in, "}");
    return true;
}

static bool read_set(efg_reader *efg, int mover, text_place node_place) {
    saddle_scanner *in = efg->in;
    text_place place = in->place;
    uint32_t number = 0;
    if (!saddle_gambit_whole_number(in, "the information set's number", &number))
        return false;
    id_map *sets = &efg->sets[mover - MOVER_CHANCE];
    uint32_t known = saddle_id_map_get(sets, number);
    label_id name = 0;
    bool same = true;
    if (known == 0) {
        if ((*in->at != '{' && !read_label(efg, "the name of the new information set", &name)) ||
            !read_actions(efg, mover == MOVER_CHANCE))
            return false;
    } else if (starts_description(in->at) && !reread_set(efg, known, &same)) {
        return false;
    }
    if (!same)
        return saddle_scan_fail(in, place, "information set %u was described differently before",
                                number);
    uint32_t set = saddle_tree_join_set(efg->tree, efg->tree->open, known, number, name);
    tree_put_mover(efg->tree, efg->tree->open, mover);
    if (!saddle_tree_read_on(in, efg->tree))
        return false;
    if (known == 0)
        saddle_id_map_put(sets, number, set);
    array_xpush(efg->open, (open_node){actions_of(efg, set), node_place});
    return true;
}

static bool read_payoffs(efg_reader *efg) {
    return saddle_gambit_symbol(efg->in, "{", "before the payoffs") &&
           saddle_gambit_payoffs(efg->in, efg->tree->player_count, efg->numbers);
}

static bool read_new_outcome(efg_reader *efg) {
    saddle_tree *tree = efg->tree;
    label_id name = 0;
    if ((*efg->in->at != '{' && !read_label(efg, "the name of the new outcome", &name)) ||
        !read_payoffs(efg))
        return false;
    tree_put_open(tree, COLUMN_OUTCOME, name);
    put_numbers(tree, COLUMN_PAYOFFS, efg->numbers, tree->player_count);
    return true;
}

static bool read_outcome(efg_reader *efg, bool leaf) {
    saddle_scanner *in = efg->in;
    saddle_tree *tree = efg->tree;
    text_place place = in->place;
    uint32_t number = 0;
    if (!saddle_gambit_whole_number(in, "the outcome's number, or 0 for none", &number))
        return false;
    if (number == 0) {
        tree_put_open(tree, COLUMN_PAYOFFS, leaf ? efg->nothing : 0);
        return !starts_description(in->at) ||
               saddle_scan_fail(in, place, "outcome 0 pays nothing, so it takes no description");
    }
    uint32_t first = saddle_id_map_get(&efg->outcomes, number);
    if (first == 0) {
        saddle_id_map_put(&efg->outcomes, number, tree->open + 1);
        return read_new_outcome(efg);
    }

    node_id known = first - 1;
    tree_put_open(tree, COLUMN_OUTCOME, tree_get(tree, known, COLUMN_OUTCOME));
    tree_put_open(tree, COLUMN_PAYOFFS, tree_get(tree, known, COLUMN_PAYOFFS));
    if (!starts_description(in->at))
        return true;
    bool same = true;
    if ((*in->at != '{' &&
         !reread_label(efg, "a name", tree_get(tree, known, COLUMN_OUTCOME), &same)) ||
        !read_payoffs(efg))
        return false;
    return (same && rationals_equal(efg->numbers, tree_numbers(tree, known, COLUMN_PAYOFFS),
                                    tree->player_count)) ||
           saddle_scan_fail(in, place, "outcome %u was described differently before", number);
}

static bool read_mover(efg_reader *efg, int *mover) {
    text_place place = efg->in->place;
    uint32_t number = 0;
    if (!saddle_gambit_whole_number(efg->in, "the player's number", &number))
        return false;
    *mover = (int)number - 1;
    return (*mover >= 0 && *mover < efg->tree->player_count) ||
           saddle_scan_fail(efg->in, place, "expected a player from 1 to %d, but found %u",
                            efg->tree->player_count, number);
}

static bool read_node(efg_reader *efg) {
    saddle_scanner *in = efg->in;
    saddle_tree *tree = efg->tree;
    text_place place = in->place;
    if (!text_starts_with_any(in->at, "cptCPT"))
        return saddle_scan_expected(in, "a node (c, p or t)");
    int kind = *in->at | ('a' ^ 'A');
    scan_skip(in, 1);
    scan_blanks_and_lines(in);

    saddle_tree_open_node(tree);
    if (efg->open.count > 0) {
        action taken = efg->actions.items[array_last(efg->open).left.first++];
        tree_put_open(tree, COLUMN_MOVE, taken.name);
        tree_put_open(tree, COLUMN_PROBABILITY, taken.probability);
    }
    label_id name = 0;
    int mover = MOVER_CHANCE;
    if (!read_label(efg, "the node's name", &name) || (kind == 'p' && !read_mover(efg, &mover)) ||
        (kind != 't' && !read_set(efg, mover, place)) || !saddle_tree_read_on(in, tree) ||
        !read_outcome(efg, kind == 't'))
        return false;
    tree_put_open(tree, COLUMN_NAME, name);
    if (kind == 't')
        saddle_tree_close_node(tree);
    return saddle_tree_read_on(in, tree);
}

static bool read_nodes(efg_reader *efg) {
    saddle_tree *tree = efg->tree;
    do {
        if (!read_node(efg))
            return false;
        for (; efg->open.count > 0; efg->open.count--) {
            open_node last = array_last(efg->open);
            if (last.left.first < last.left.end)
                break;
            if (open_mover(tree) == MOVER_CHANCE &&
                !saddle_scan_check_probabilities(efg->in, last.place, tree))
                return false;
            saddle_tree_close_node(tree);
        }
    } while (efg->open.count > 0);
    return !*efg->in->at ||
           saddle_scan_expected(efg->in, "the end of the file, since the tree is complete");
}

/* Returns where the entry ends, or NULL if it is not well formed. */
static const char *read_estimate(efg_reader *efg, const char *text) {
    saddle_tree *tree = efg->tree;
    int node = 0;
    size_t digits = saddle_read_number(text, &node);
    if (digits == 0 || text[digits] != ':' || (node_id)node >= tree->count)
        return NULL;
    text += digits + 1;
    number_id first = (number_id)tree->numbers.count;
    for (int player = 0; player < tree->player_count; player++) {
        text += strspn(text, " ");
        rational_reading reading = saddle_rational_read(text, '.', efg->numbers);
        if (reading.length == 0 || reading.fault)
            return NULL;
        efg->in->saw_decimal |= reading.decimal;
        saddle_tree_add_number(tree, efg->numbers);
        text += reading.length;
    }
    bool leaf = tree_is_leaf(tree, (node_id)node);
    saddle_tree_put(tree, (node_id)node, COLUMN_ESTIMATE,
                    leaf ? tree_get(tree, (node_id)node, COLUMN_PAYOFFS) : first);
    return text + strspn(text, ";\n ");
}

static bool read_estimates(efg_reader *efg) {
    const char *entry = efg->estimates;
    for (entry += strspn(entry, "\n "); entry && *entry;)
        entry = read_estimate(efg, entry);
    return entry || saddle_scan_fail(efg->in, (text_place){1, 1},
                                     "the estimates in the comment do not fit this tree");
}

bool saddle_efg_read(saddle_scanner *in, saddle_tree *tree) {
    efg_reader efg = {.in = in, .tree = tree, .numbers = _fmpq_vec_init(TREE_MAX_PLAYERS)};
    bool read = read_header(&efg) && read_nodes(&efg) && read_estimates(&efg);
    _fmpq_vec_clear(efg.numbers, TREE_MAX_PLAYERS);
    for (size_t i = 0; i < SADDLE_LENGTH(efg.sets); i++)
        saddle_id_map_release(&efg.sets[i]);
    saddle_id_map_release(&efg.outcomes);
    free(efg.actions.items);
    free(efg.action_ends.items);
    free(efg.open.items);
    free(efg.comment.items);
    saddle_labels_release(&efg.labels);
    return read;
}

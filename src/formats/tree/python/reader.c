/* Trees as courses type them in Python.
 *
 * A list may begin with its node's name: ['A', ('b', 3), ('c', 5)]. A dictionary names the children
 * of a node. If names also stand for nodes, as in {'A': ['B', 'C'], 'B': [3, 5], ...}, the
 * outermost dictionaries define those names instead, and the root is the one that nothing refers
 * to. */
#include "formats/text/maps.h"
#include "formats/tree/json_keys.h"
#include "formats/tree/python/parser.h"
#include "formats/tree/readers.h"
#include "text/words.h"
#include <math.h>

typedef struct definition {
    const python_value *key, *value;
    bool referred_to, reached;
    bool open; /* it is on the path from the root, so meeting it again is a cycle */
} definition;

typedef struct python_reader {
    tree_draft *draft;
    saddle_scanner *in;
    python_text python;
    ARRAY(definition) definitions;
    name_map places; /* in `definitions`, from 1 */
    bool numbered;   /* the names are numbers, as leaves are */
    bool tuples_are_payoffs;
    /* Where a name was followed by one list, and where by several children, not all named. */
    const python_value *wrapped, *spread;
} python_reader;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#define FOR_ITEMS(container, item)                                                                 \
    for (const python_value *item = (container) + 1; (item) < after(container);                    \
         (item) = after(item))
#define FOR_KEYS(dictionary, key)                                                                  \
    for (const python_value *key = (dictionary) + 1; (key) < after(dictionary);                    \
         (key) = after(after(key)))
// NOLINTEND(bugprone-macro-parentheses)

static const python_value *after(const python_value *value) {
    return value + value->size;
}

static const char *text_of(const python_reader *reader, const python_value *value) {
    return reader->python.texts.items + value->text;
}

static bool is_sequence(const python_value *value) {
    return value->kind == PYTHON_LIST || value->kind == PYTHON_TUPLE;
}

static bool is_flat(const python_value *value) {
    bool flat = is_sequence(value) && value->count > 0;
    for (uint32_t i = 1; flat && i <= value->count; i++)
        flat = value[i].kind == PYTHON_NUMBER;
    return flat;
}

static bool read_number(const python_reader *reader, const python_value *value, fmpq *number) {
    return !saddle_rational_read_all(text_of(reader, value), number);
}

static definition *definition_of(const python_reader *reader, const python_value *name) {
    bool may_be =
        name->kind <= PYTHON_VARIABLE && (name->kind != PYTHON_NUMBER || reader->numbered);
    uint32_t place = may_be ? saddle_name_map_get(&reader->places, text_of(reader, name)) : 0;
    return place && reader->definitions.items ? reader->definitions.items + place - 1 : NULL;
}

static bool refuse(const python_reader *reader, const python_value *name, const char *cause) {
    return saddle_scan_fail(reader->in, name->place, "'%.*s' %s",
                            SADDLE_QUOTED(text_of(reader, name)), cause);
}

/* None or [], for a leaf's children or an inner node's value. */
static bool is_absent(const python_reader *reader, const python_value *value) {
    return value->kind == PYTHON_VARIABLE ? strcmp(text_of(reader, value), "None") == 0
                                          : value->kind > PYTHON_VARIABLE && value->count == 0;
}

/* A node may be listed in two dictionaries, of children and of values, and be absent from one. */
static bool define(python_reader *reader, const python_value *key) {
    const python_value *value = after(key);
    if (key->kind > PYTHON_VARIABLE)
        return saddle_scan_fail(reader->in, key->place, "expected a name for this key");
    reader->numbered |= key->kind == PYTHON_NUMBER;
    definition *known = definition_of(reader, key);
    if (!known) {
        array_xpush(reader->definitions, (definition){.key = key, .value = value});
        *saddle_name_map_at(&reader->places, text_of(reader, key)) =
            (uint32_t)reader->definitions.count;
    } else if (is_absent(reader, known->value)) {
        known->value = value;
    } else if (!is_absent(reader, value)) {
        return refuse(reader, key, "is defined twice; a node has either children or a value");
    }
    return true;
}

static bool define_all(python_reader *reader) {
    const python_value *statements = reader->python.values.items;
    for (uint32_t i = 0, at = 1; i < statements->count; i++) {
        const python_value *variable = statements + at;
        const python_value *value = variable + 1;
        at += 1 + value->size;
        if (value->kind != PYTHON_DICT && !define(reader, variable))
            return false;
        if (value->kind == PYTHON_DICT)
            FOR_KEYS (value, key)
                if (!define(reader, key))
                    return false;
    }
    return true;
}

/* Returns how many names in the value stand for nodes. */
static size_t mark_references(python_reader *reader, const python_value *value) {
    size_t count = 0;
    definition *named = definition_of(reader, value);
    if (named) {
        named->referred_to = true;
        return 1;
    }
    if (value->kind == PYTHON_DICT)
        FOR_KEYS (value, key)
            count += mark_references(reader, after(key));
    else
        FOR_ITEMS (value, item)
            count += mark_references(reader, item);
    return count;
}

/* The name that a list begins with, if it does. */
static const python_value *head_of(const python_reader *reader, const python_value *value) {
    return is_sequence(value) && value->count > 1 && value[1].kind == PYTHON_STRING &&
                   !definition_of(reader, value + 1) &&
                   !read_number(reader, value + 1, reader->draft->numbers)
               ? value + 1
               : NULL;
}

/* The probability in a pair such as (0.5, 3) or (1/4, [2, 9]); otherwise 0. */
static double probability_of(const python_reader *reader, const python_value *value) {
    fmpq *number = reader->draft->numbers;
    if (!is_sequence(value) || value->count != 2 || value[1].kind != PYTHON_NUMBER ||
        !read_number(reader, value + 1, number))
        return 0;
    return rational_to_double(number) > 0 && rational_to_double(number) < 1
               ? rational_to_double(number)
               : 0;
}

static bool put_name(python_reader *reader, const python_value *name, tree_column column) {
    saddle_tree *tree = reader->draft->tree;
    const char *text = text_of(reader, name);
    if (name->kind > PYTHON_VARIABLE)
        return saddle_scan_fail(reader->in, name->place, "expected a name for this key");
    if (column == COLUMN_NAME && open_get(tree, COLUMN_NAME))
        tree_put_open(tree, COLUMN_MOVE, open_get(tree, COLUMN_NAME));
    tree_put_open(tree, column, saddle_tree_add_text(tree, text));
    return true;
}

static bool is_keyword(const python_reader *reader, const python_value *name) {
    return saddle_is_plain_keyword(text_of(reader, name), strlen(text_of(reader, name)));
}

/* Max, min and chance say who moves. Any other word is the node's name. */
static bool put_head(python_reader *reader, const python_value *name) {
    const char *text = text_of(reader, name);
    return is_keyword(reader, name)
               ? saddle_draft_mover_word(reader->draft, name->place, text, strlen(text))
               : put_name(reader, name, COLUMN_NAME);
}

static bool fill_node(python_reader *reader, const python_value *value, int depth);

static bool add_child(python_reader *reader, const python_value *key, const python_value *value,
                      int depth) {
    enum { MOST_COPIED = 2 * 1000 * 1000 };
    saddle_tree *tree = reader->draft->tree;
    if (depth >= PYTHON_MAX_DEPTH || tree->count > reader->python.values.count + MOST_COPIED)
        return saddle_scan_fail(reader->in, value->place,
                                "written out, the tree is past the limit of %d levels or two "
                                "million repeated nodes",
                                PYTHON_MAX_DEPTH);
    bool by_chance = open_mover(tree) == MOVER_CHANCE;
    saddle_tree_open_node(tree);
    if (!saddle_tree_read_on(reader->in, tree) || (key && !put_name(reader, key, COLUMN_MOVE)))
        return false;
    if (by_chance && probability_of(reader, value) > 0) {
        put_numbers(tree, COLUMN_PROBABILITY, reader->draft->numbers, 1);
        value += 2;
    }
    if (is_sequence(value) && value->count == 2 && value[1].kind == PYTHON_STRING &&
        definition_of(reader, value + 1) && !definition_of(reader, value + 2))
        return refuse(reader, value + 1,
                      "is a node of its own, so what it means beside a number or a list is "
                      "unclear; give its name alone");
    /* A node that is met again is a position, whoever moves there. */
    const definition *named = definition_of(reader, value);
    quoted_labels quoted = {.name = named && named->reached};
    return fill_node(reader, value, depth + 1) &&
           saddle_draft_close_quoted(reader->draft, value->place, quoted);
}

static bool add_children(python_reader *reader, const python_value *list, const python_value *first,
                         int depth) {
    const saddle_tree *tree = reader->draft->tree;
    double probability = 0;
    uint32_t count = 0;
    uint32_t weighed = 0;
    uint32_t names = 0;
    for (const python_value *item = first; item < after(list); item = after(item), count++) {
        probability += probability_of(reader, item);
        weighed += item->kind == PYTHON_TUPLE && probability_of(reader, item) > 0;
        names += item->kind == PYTHON_NUMBER && definition_of(reader, item);
    }
    if (count > 1 && weighed == count && fabs(probability - 1) < 0.02 &&
        open_mover(tree) == MOVER_NONE)
        return saddle_scan_fail(reader->in, list->place,
                                "these look like probabilities; begin the list with 'chance' if "
                                "they are, or else with 'max' or 'min'");
    if (names > 0 && names < count)
        return saddle_scan_fail(reader->in, list->place,
                                "cannot tell the nodes from the leaves in this list; give the "
                                "nodes names in quotes");
    for (const python_value *item = first; item < after(list); item = after(item))
        if (!add_child(reader, NULL, item, depth))
            return false;
    return true;
}

/* Keys that make a dictionary a record of one node, and not a list of moves. */
static bool is_field(const char *key) {
    static const char fields[] = "val score depth level turn kids child data tree nodes edges "
                                 "moves is_max leaves values branches heuristic weight";
    return saddle_is_one_of(key, strlen(key), fields) || saddle_is_typo(key, "children") ||
           (key[0] && key[1] && saddle_json_key_named(key, strlen(key)));
}

static bool fill_from_dictionary(python_reader *reader, const python_value *value, int depth) {
    const saddle_tree *tree = reader->draft->tree;
    const python_value *first = value + 1;
    double probability = 0;
    FOR_KEYS (value, key) {
        if (is_field(text_of(reader, key)))
            return refuse(reader, key,
                          "is an unknown key; a node has children, value, label, move, "
                          "player, probability, payoffs and estimate");
        if (key->kind <= PYTHON_STRING && read_number(reader, key, reader->draft->numbers))
            probability += fmpz_is_one(fmpq_denref(reader->draft->numbers))
                               ? 0
                               : rational_to_double(reader->draft->numbers);
    }
    if (fabs(probability - 1) < 0.02)
        return saddle_scan_fail(reader->in, value->place,
                                "these keys look like probabilities; write a chance node as "
                                "['chance', (0.5, 3), (0.5, 9)]");
    /* One key names the node itself, unless that has a name or a move already. */
    bool unnamed = !open_get(tree, COLUMN_NAME) && !open_get(tree, COLUMN_MOVE);
    if (value->count == 1 &&
        ((unnamed && open_mover(tree) == MOVER_NONE) || is_keyword(reader, first)))
        return put_head(reader, first) && fill_node(reader, after(first), depth);
    FOR_KEYS (value, key)
        if (!add_child(reader, key, after(key), depth))
            return false;
    return true;
}

static bool put_value(python_reader *reader, const python_value *first, uint32_t count,
                      text_place place) {
    if (count > TREE_MAX_PLAYERS)
        return saddle_scan_fail(reader->in, place, "more than %d payoffs", TREE_MAX_PLAYERS);
    for (uint32_t i = 0; i < count; i++)
        if (!read_number(reader, first + i, reader->draft->numbers + i))
            return refuse(reader, first + i,
                          first[i].kind == PYTHON_STRING
                              ? "has no value and no children"
                              : "is not defined; a leaf is a number, and a name goes in quotes");
    return saddle_draft_value(reader->draft, place, COLUMN_PAYOFFS, (int)count);
}

static bool fill_from_definition(python_reader *reader, definition *named, const python_value *name,
                                 int depth) {
    if (named->open)
        return refuse(reader, name, "lies below itself, so this is not a tree");
    if (named->reached && name->kind == PYTHON_NUMBER)
        return refuse(reader, name, "could be a node or a leaf; give the nodes names in quotes");
    if (depth >= 2 * PYTHON_MAX_DEPTH)
        return refuse(reader, name, "is past the limit of 1000 levels");
    named->open = named->reached = true;
    const python_value *value = named->value;
    const python_value *head = head_of(reader, value);
    bool filled = put_head(reader, name);
    if (value->kind == PYTHON_NUMBER)
        filled = filled && put_value(reader, value, 1, value->place);
    else if (head && named->key->kind != PYTHON_VARIABLE && !is_keyword(reader, head))
        filled = filled && add_children(reader, value, head, depth);
    else
        filled = filled && fill_node(reader, value, depth + !is_sequence(value));
    named->open = false;
    return filled;
}

/* After a name come the node's children, or a list of them, or its value. */
static bool fill_after_head(python_reader *reader, const python_value *list, int depth) {
    const python_value *rest = list + 2;
    if (!put_head(reader, list + 1))
        return false;
    if (list->count == 2 && definition_of(reader, rest) && !is_keyword(reader, list + 1))
        return fill_node(reader, rest, depth); /* a move, and where it leads */
    if (list->count == 3 && (is_absent(reader, rest) || is_absent(reader, after(rest)))) {
        const python_value *given = is_absent(reader, rest) ? after(rest) : rest;
        return head_of(reader, given) || definition_of(reader, given)
                   ? add_child(reader, NULL, given, depth)
                   : fill_node(reader, given, depth);
    }
    bool is_child = list->count > 2 || head_of(reader, rest) || definition_of(reader, rest);
    bool is_payoffs = rest->kind == PYTHON_TUPLE && reader->tuples_are_payoffs && is_flat(rest);
    for (const python_value *item = rest; list->count > 2 && item < after(list); item = after(item))
        reader->spread =
            head_of(reader, item) || probability_of(reader, item) > 0 ? reader->spread : list;
    if (!is_child && is_sequence(rest) && !is_payoffs)
        reader->wrapped = list;
    if (list->count == 3 && rest->kind == PYTHON_NUMBER && is_sequence(rest + 1) &&
        head_of(reader, rest + 2))
        return refuse(reader, list + 1,
                      "has a number and a list, which could be its two children, or its estimate "
                      "and all its children; leave the number out, or give each child a name");
    if (reader->spread && reader->wrapped)
        return refuse(reader, reader->wrapped + 1,
                      "is followed by one list, which could hold its children or be its only "
                      "child; write every node in the same way");
    return is_child ? add_children(reader, list, rest, depth) : fill_node(reader, rest, depth);
}

/* Gives the open node all that the value says of it. */
static bool fill_node(python_reader *reader, const python_value *value, int depth) {
    definition *named = definition_of(reader, value);
    if (named)
        return fill_from_definition(reader, named, value, depth);
    if (value->kind <= PYTHON_VARIABLE)
        return put_value(reader, value, 1, value->place);
    if (value->kind == PYTHON_DICT)
        return fill_from_dictionary(reader, value, depth);
    if (value->kind == PYTHON_TUPLE && reader->tuples_are_payoffs && is_flat(value))
        return put_value(reader, value + 1, value->count, value->place);
    return head_of(reader, value) ? fill_after_head(reader, value, depth)
                                  : add_children(reader, value, value + 1, depth);
}

/* Tuples of numbers are payoffs if they are all as long, and no number stands outside them. Where
 * tuples hold children too, that could as well be a tree of even branching. */
static bool resolve_tuples(python_reader *reader) {
    const python_value *first = NULL;
    bool alike = true;
    bool has_lists = false;
    bool is_plain = reader->python.values.items[0].count == 1; /* only tuples and numbers */
    const python_value *end = reader->python.values.items + reader->python.values.count;
    for (const python_value *value = reader->python.values.items + 1; value < end; value++) {
        bool is_pair = value->kind == PYTHON_TUPLE && value->count == 2;
        is_plain &= value->kind == PYTHON_TUPLE || value->kind == PYTHON_NUMBER ||
                    value->kind == PYTHON_VARIABLE;
        if (value->kind == PYTHON_TUPLE && is_flat(value) && !definition_of(reader, value + 1)) {
            first = first ? first : value;
            alike &= value->count == first->count && value->count > 1;
            value += value->count;
        } else if (is_pair && probability_of(reader, value) > 0) {
            value++;
        } else {
            alike &= value->kind != PYTHON_NUMBER || definition_of(reader, value);
            has_lists |= value->kind == PYTHON_LIST ||
                         (value->kind == PYTHON_DICT &&
                          (reader->definitions.count == 0 || value[-1].kind == PYTHON_STRING));
        }
    }
    reader->tuples_are_payoffs = first && alike && !is_plain;
    return !reader->tuples_are_payoffs || has_lists ||
           saddle_scan_fail(reader->in, first->place,
                            "these could be payoffs or leaves; put children in [ ], and keep ( ) "
                            "for a payoff for each player");
}

static bool fill_from_root(python_reader *reader) {
    definition *root = NULL;
    for (size_t i = 0; i < reader->definitions.count; i++) {
        definition *named = reader->definitions.items + i;
        if (!named->referred_to && root)
            return saddle_scan_fail(reader->in, named->key->place,
                                    "nothing leads to '%.*s' or to '%.*s', but a tree has one root",
                                    SADDLE_QUOTED(text_of(reader, root->key)),
                                    SADDLE_QUOTED(text_of(reader, named->key)));
        root = named->referred_to ? root : named;
    }
    root = root ? root : reader->definitions.items;
    for (size_t i = 0; i < reader->python.names.count; i++) {
        const python_value *name = reader->python.names.items + i;
        if (definition_of(reader, name) && definition_of(reader, name) != root)
            return refuse(reader, name,
                          "is not the root, but the program may start there; leave this statement "
                          "out, or the nodes above that one");
    }
    if (!fill_from_definition(reader, root, root->key, 0))
        return false;
    for (size_t i = 0; i < reader->definitions.count; i++)
        if (!reader->definitions.items[i].reached)
            return refuse(reader, reader->definitions.items[i].key, "is not below the root");
    return true;
}

static bool read_values(python_reader *reader) {
    const python_value *statements = reader->python.values.items;
    const python_value *first = statements + 2;
    size_t references = 0;
    if (reader->python.has_code && statements->count == 1 && is_flat(first))
        return saddle_scan_fail(reader->in, first->place,
                                "the program may build a tree over these leaves; nest the lists, "
                                "as in [[3, 5], [2, 9]]");
    if ((statements->count > 1 || first->kind == PYTHON_DICT) && !define_all(reader))
        return false;
    for (size_t i = 0; i < reader->definitions.count; i++) {
        const python_value *value = reader->definitions.items[i].value;
        references += value->kind == PYTHON_NUMBER ? 0 : mark_references(reader, value);
    }
    if (references == 0 && statements->count == 1) {
        reader->definitions.count = 0;
        saddle_name_map_release(&reader->places);
    }
    saddle_tree_open_node(reader->draft->tree);
    return saddle_tree_read_on(reader->in, reader->draft->tree) && resolve_tuples(reader) &&
           (reader->definitions.count > 0 ? fill_from_root(reader) : fill_node(reader, first, 0)) &&
           draft_close(reader->draft, first->place);
}

bool saddle_tree_python_read(tree_draft *draft) {
    python_reader reader = {.draft = draft, .in = draft->in};
    bool read = saddle_python_parse(draft, &reader.python) && read_values(&reader);
    saddle_name_map_release(&reader.places);
    free(reader.definitions.items);
    saddle_python_release(&reader.python);
    return read;
}

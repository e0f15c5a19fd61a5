/* Trees in JSON, or in Python that is shaped like it: comments, single quotes and None are allowed.
 *
 * A JSON library would refuse those, round 0.1 and long integers, hold the whole document at some
 * hundreds of bytes a node, and stop at a few thousand levels. */
#include "formats/tree/json_keys.h"
#include "formats/tree/python/parser.h"
#include "formats/tree/readers.h"
#include "text/words.h"
#include <limits.h>

/* An object, or a bare list of children. */
typedef struct open_node {
    text_place place;
    set_claim claim;
    text_place odd_type; /* of a type that means nothing known; line 0 if there is none */
    text_place payoff;   /* of that key, which unlike "payoffs" may be meant as a value */
    unsigned keys_seen;
    bool is_object, in_children, needs_comma;
} open_node;

typedef struct json_reader {
    tree_draft *draft;
    saddle_scanner *in;
    ARRAY(open_node) open;
} json_reader;

static bool read_label(json_reader *json, label_id *label) {
    if (!saddle_scan_json_name(json->in, "a string"))
        return false;
    *label = scanned_label(json->in, json->draft->tree);
    return true;
}

static bool read_label_into(json_reader *json, tree_column column, bool replace) {
    saddle_tree *tree = json->draft->tree;
    label_id label = 0;
    if (!read_label(json, &label))
        return false;
    if (replace || !open_get(tree, column))
        tree_put_open(tree, column, label);
    return true;
}

/* A fraction has to be in quotes, and any number may be. */
static bool read_number(saddle_scanner *in, fmpq *number) {
    const char *quote = *in->at == '"' ? "\"" : *in->at == '\'' ? "'" : NULL;
    if (quote)
        scan_skip(in, 1);
    return saddle_scan_number(in, "a number", number) &&
           (!quote || scan_accept(in, quote) || saddle_scan_expected(in, "the closing quote"));
}

static bool read_value(json_reader *json, tree_column column) {
    saddle_scanner *in = json->in;
    text_place place = in->place;
    const char *closer = scan_symbol(in, "[") ? "]" : scan_symbol(in, "(") ? ")" : NULL;
    int count = 0;
    do {
        if (count == TREE_MAX_PLAYERS)
            return saddle_scan_fail(in, place, "more than %d payoffs", TREE_MAX_PLAYERS);
        if (!read_number(in, json->draft->numbers + count++))
            return false;
    } while (closer && scan_symbol(in, ","));
    if (closer && !scan_symbol(in, closer))
        return saddle_scan_expected(in, "',' or '%s'", closer);
    return saddle_draft_value(json->draft, place, column, count);
}

/* The type in the scanner's text, as in "min", "MinNode" or "chance_node". */
static bool take_type(json_reader *json, text_place place) {
    /* These add nothing to what the other keys say. */
    static const char plain[] =
        "leaf terminal end outcome payoff utility value result final decision choice player action "
        "move root start inner internal branch state nonterminal non-terminal interior personal";
    const char *type = json->in->text.items;
    size_t length = json->in->text.count;
    if (length >= 4 && strcasecmp(type + length - 4, "node") == 0)
        length -= length > 4 && strchr(" _-", type[length - 5]) ? 5 : 4;
    if (length == 0 || saddle_is_one_of(type, length, plain))
        return true;
    if (saddle_mover_keyword(type, length) != MOVER_NONE)
        return saddle_draft_mover_word(json->draft, place, type, length);
    array_last(json->open).odd_type = place;
    return true;
}

static bool read_mover(json_reader *json, json_key key) {
    saddle_scanner *in = json->in;
    text_place place = in->place;
    int index = 0;
    size_t digits = saddle_read_number(in->at, &index);
    if (digits > 0) {
        scan_skip(in, digits);
        return saddle_draft_mover_numbered(json->draft, place, index);
    }
    if (!saddle_scan_json_name(in, "a string"))
        return false;
    if (key == KEY_TYPE)
        return take_type(json, place);
    if (*in->text.items == '-')
        return saddle_scan_fail(in, place, "players count from 0; for chance, write \"chance\"");
    return saddle_draft_mover_word(json->draft, place, in->text.items, in->text.count);
}

static bool read_set(json_reader *json, set_claim *claim) {
    saddle_scanner *in = json->in;
    claim->place = in->place;
    if (!saddle_scan_json_name(in, "a string"))
        return false;
    int number = 0;
    if (!in->text.items[saddle_read_number(in->text.items, &number)] && *in->text.items != '0' &&
        number < INT_MAX)
        claim->number = (uint32_t)number;
    else
        claim->key = saddle_tree_add_text(json->draft->tree, in->text.items);
    return true;
}

static bool read_players(json_reader *json) {
    saddle_scanner *in = json->in;
    if (!scan_symbol(in, "["))
        return saddle_scan_expected(in, "a list of names");
    do {
        if (!saddle_scan_json_name(in, "a string") ||
            !saddle_draft_add_player(json->draft, in->text.items, in->text.count))
            return false;
    } while (scan_symbol(in, ","));
    return scan_symbol(in, "]") || saddle_scan_expected(in, "',' or ']'");
}

static bool read_member_value(json_reader *json, json_key key) {
    saddle_tree *tree = json->draft->tree;
    open_node *node = &array_last(json->open);
    switch (key) {
    case KEY_CHILDREN:
        node->in_children = true;
        node->needs_comma = false;
        return scan_symbol(json->in, "[") || saddle_scan_expected(json->in, "a list of children");
    case KEY_VALUE: /* It is moved to the payoffs if the node turns out to be a leaf. */
    case KEY_ESTIMATE:
        return read_value(json, COLUMN_ESTIMATE);
    case KEY_PAYOFFS:
        return read_value(json, COLUMN_PAYOFFS);
    case KEY_LABEL:
    case KEY_ID:
        return read_label_into(json, COLUMN_NAME, key == KEY_LABEL);
    case KEY_MOVE:
        return read_label_into(json, COLUMN_MOVE, true);
    case KEY_OUTCOME:
        return read_label_into(json, COLUMN_OUTCOME, true);
    case KEY_PLAYER:
    case KEY_TYPE:
        return read_mover(json, key);
    case KEY_PROBABILITY:
        if (!read_number(json->in, json->draft->numbers))
            return false;
        put_numbers(tree, COLUMN_PROBABILITY, json->draft->numbers, 1);
        return true;
    case KEY_SET:
        return read_set(json, &node->claim);
    case KEY_SET_NAME:
        node->claim.place = json->in->place;
        return read_label(json, &node->claim.name);
    case KEY_TITLE:
        return read_label(json, &tree->title);
    case KEY_COMMENT:
        return read_label(json, &tree->comment);
    default:
        return read_players(json);
    }
}

static bool read_member(json_reader *json) {
    saddle_scanner *in = json->in;
    text_place place = in->place;
    if (!saddle_starts_quoted(in->at))
        return saddle_scan_expected(in, "a key in quotes");
    if (!saddle_scan_json_string(in))
        return false;
    const named_key *named = saddle_json_key_named(in->text.items, in->text.count);
    if (!named)
        return saddle_scan_fail(in, place,
                                "unknown key '%.*s'; a node has children, value, label, move, "
                                "player, probability, payoffs, estimate, outcome, information_set",
                                SADDLE_QUOTED(in->text.items));
    json_key key = named->key;
    if (key >= KEY_TITLE && json->open.count > 1)
        return saddle_scan_fail(in, place, "only the root can have '%s'", named->name);
    if (array_last(json->open).keys_seen & 1U << key)
        return saddle_scan_fail(in, place, "'%s' is given twice", named->name);
    if (!scan_symbol(in, ":"))
        return saddle_scan_expected(in, "':'");
    if (scan_symbol(in, "null") || scan_symbol(in, "None"))
        return true;
    if (strcmp(named->name, "payoff") == 0)
        array_last(json->open).payoff = place;
    array_last(json->open).keys_seen |= 1U << key;
    return read_member_value(json, key);
}

static bool check_inner_node(const json_reader *json, const open_node *node) {
    const saddle_tree *tree = json->draft->tree;
    const fmpq *added = node->payoff.line ? tree_numbers(tree, tree->open, COLUMN_PAYOFFS) : NULL;
    for (int i = 0; added && i < json->draft->width; i++)
        if (!fmpq_is_zero(added + i))
            return saddle_scan_fail(json->in, node->payoff,
                                    "is this added to the leaves below, or is it the node's value? "
                                    "Write \"payoffs\" to add it, or \"estimate\"");
    return !node->odd_type.line || open_mover(tree) != MOVER_NONE ||
           tree_get(tree, tree->open + 1, COLUMN_PROBABILITY) ||
           saddle_scan_fail(json->in, node->odd_type,
                            "does this type say who moves? Write max, min or chance, or name the "
                            "mover under \"player\"");
}

static bool close_node(json_reader *json) {
    saddle_tree *tree = json->draft->tree;
    open_node node = json->open.items[--json->open.count];
    if (node.keys_seen & 1U << KEY_VALUE && !open_has_children(tree) &&
        !open_get(tree, COLUMN_PAYOFFS))
        tree_put_open(tree, COLUMN_PAYOFFS, open_get(tree, COLUMN_ESTIMATE));
    if (open_has_children(tree) && !check_inner_node(json, &node))
        return false;
    if (node.claim.number || node.claim.name || node.claim.key)
        saddle_draft_claim_set(json->draft, node.claim);
    return draft_close(json->draft, node.place);
}

/* Opens an object or a list, or reads the whole of a leaf. */
static bool read_node(json_reader *json) {
    saddle_scanner *in = json->in;
    open_node node = {.place = in->place};
    saddle_tree_open_node(json->draft->tree);
    if (!saddle_tree_read_on(in, json->draft->tree))
        return false;
    node.is_object = scan_symbol(in, "{");
    node.in_children = !node.is_object && scan_symbol(in, "[");
    if (!node.is_object && !node.in_children)
        return read_value(json, COLUMN_PAYOFFS) && draft_close(json->draft, node.place);
    array_xpush(json->open, node);
    return true;
}

static bool read_next(json_reader *json) {
    saddle_scanner *in = json->in;
    open_node *node = &array_last(json->open);
    const char *closer = node->in_children ? "]" : "}";
    bool separated = !node->needs_comma || scan_symbol(in, ",");
    node->needs_comma = true;
    if (scan_symbol(in, closer)) {
        bool ends_node = !node->in_children || !node->is_object;
        node->in_children = false;
        return !ends_node || close_node(json);
    }
    if (!separated)
        return saddle_scan_expected(in, "',' or '%s'", closer);
    return node->in_children ? read_node(json) : read_member(json);
}

bool saddle_tree_json_read(tree_draft *draft) {
    saddle_scanner *in = draft->in;
    json_reader json = {.draft = draft, .in = in};
    saddle_python_skip_code(draft, NULL);
    size_t assignment = saddle_python_assignment_length(in->at);
    scan_skip(in, assignment);
    bool read = read_node(&json);
    while (read && json.open.count > 0)
        read = read_next(&json);
    saddle_scan_gap(in);
    if (read && assignment)
        saddle_python_skip_code(draft, NULL);
    free(json.open.items);
    return read;
}

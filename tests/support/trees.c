#include "support/trees.h"

#include "tree/build.h"

static saddle_tree *take_tree(saddle_input *input) {
    saddle_tree *tree = input ? input->tree : NULL;
    if (input)
        input->tree = NULL;
    saddle_input_free(input);
    return tree;
}

saddle_tree *try_tree(const char *text, size_t length, saddle_error *error) {
    FILE *stream = fmemopen((char *)text, length, "r");
    require(stream, "cannot open a stream");
    saddle_open_options options = {.size = sizeof options, .kind = SADDLE_KIND_TREE};
    saddle_input *input = NULL;
    saddle_read(stream, "sample", &options, &input, error);
    fclose(stream);
    return take_tree(input);
}

saddle_tree *read_tree(const char *text) {
    saddle_error error;
    saddle_tree *tree = try_tree(text, strlen(text), &error);
    require(tree, "%s, in:\n%.2000s", error.message, text);
    return tree;
}

saddle_tree *open_tree(const char *name) {
    return take_tree(open_input(name));
}

char *tree_as(const saddle_tree *tree, saddle_format format) {
    capture text;
    saddle_error error;
    saddle_status status = saddle_tree_write(tree, format, capture_start(&text), &error);
    return capture_end(&text, status, &error);
}

char *explanation_of(const saddle_tree *tree, saddle_explain_options options) {
    capture text;
    saddle_error error;
    options.size = sizeof options;
    saddle_status status = saddle_tree_explain(tree, &options, capture_start(&text), &error);
    return capture_end(&text, status, &error);
}

json_t *explanation_json(const saddle_tree *tree, saddle_explain_options options) {
    options.format = SADDLE_FORMAT_JSON;
    return parse_and_free(explanation_of(tree, options));
}

json_t *solution_json(const saddle_tree *tree) {
    saddle_tree_solution *solution = NULL;
    saddle_error error;
    require(saddle_tree_solve(tree, &solution, &error) == SADDLE_OK, "%s", error.message);
    capture text;
    saddle_status status = saddle_tree_solution_write(solution, SADDLE_FORMAT_JSON, true,
                                                      capture_start(&text), &error);
    saddle_tree_solution_free(solution);
    return parse_and_free(capture_end(&text, status, &error));
}

static void require_same_node(const saddle_tree *a, const saddle_tree *b, node_id node) {
    static const tree_column texts[] = {COLUMN_NAME, COLUMN_MOVE, COLUMN_OUTCOME};
    static const tree_column numbers[] = {COLUMN_PROBABILITY, COLUMN_PAYOFFS, COLUMN_ESTIMATE};
    assert_int_equal(tree_end(a, node), tree_end(b, node));
    assert_int_equal(tree_mover(a, node), tree_mover(b, node));
    for (size_t i = 0; i < SADDLE_LENGTH(texts); i++) {
        assert_string_equal(tree_text(a, node, texts[i]), tree_text(b, node, texts[i]));
        const fmpq *mine = tree_numbers(a, node, numbers[i]);
        const fmpq *theirs = tree_numbers(b, node, numbers[i]);
        require(mine && theirs ? rationals_equal(mine, theirs, i ? a->player_count : 1)
                               : mine == theirs,
                "the numbers of node %u differ", node);
    }
    information_set alone = {.first = node};
    const information_set *mine = tree_set_of(a, node) ? tree_set_of(a, node) : &alone;
    const information_set *theirs = tree_set_of(b, node) ? tree_set_of(b, node) : &alone;
    assert_int_equal(mine->first, theirs->first);
    assert_string_equal(tree_label(a, mine->name), tree_label(b, theirs->name));
}

void require_same_tree(const saddle_tree *a, const saddle_tree *b) {
    assert_int_equal(a->count, b->count);
    assert_int_equal(a->player_count, b->player_count);
    assert_string_equal(tree_label(a, a->title), tree_label(b, b->title));
    assert_string_equal(tree_label(a, a->comment), tree_label(b, b->comment));
    for (int player = 0; player < a->player_count; player++)
        assert_string_equal(tree_player(a, player), tree_player(b, player));
    for (node_id node = 0; node < a->count; node++)
        require_same_node(a, b, node);
}

void require_trees_alike(const char *typed, const char *clean, saddle_format format) {
    saddle_tree *trees[] = {read_tree(typed), read_tree(clean)};
    char *got = tree_as(trees[0], format);
    char *wanted = tree_as(trees[1], format);
    require(strcmp(got, wanted) == 0, "%s\nwas read as\n%s", typed, got);
    free(got);
    free(wanted);
    saddle_tree_free(trees[0]);
    saddle_tree_free(trees[1]);
}

void require_bad_tree(const char *text, const char *message) {
    saddle_error error;
    require(!try_tree(text, strlen(text), &error), "%s\nwas accepted", text);
    require(strstr(error.message, message), "%s\ngave: %s", text, error.message);
}

void require_round_trips(const saddle_tree *tree) {
    static const saddle_format formats[] = {SADDLE_FORMAT_TREE, SADDLE_FORMAT_JSON,
                                            SADDLE_FORMAT_EFG};
    for (size_t i = 0; i < SADDLE_LENGTH(formats); i++) {
        char *text = tree_as(tree, formats[i]);
        saddle_tree *again = read_tree(text);
        require_same_tree(tree, again);
        saddle_tree_free(again);
        free(text);
    }
}

typedef struct grower {
    tree_recipe recipe;
    uint64_t seed;
    saddle_tree *tree;
} grower;

static label_id random_label(grower *grow) {
    static const char *const labels[] = {
        "A",       "left",     "two words",
        "max",     "chance",   "3",
        "-1/2",    "p",        "a\"b",
        "back\\",  "\\\"",     "C:\\\\beta",
        "x -> y",  "(1, 2)",   "# no",
        "it's",    "one\ntwo", " padded ",
        "Привет",  "日本",     "title",
        "EFG 2 R", "{\"a\"",   "<1>",
        "Max",     "Player 2", "- item",
        "@",       "a, b; c",  "\t",
        "“q”",     "inf",      "x\nsaddle estimates: 0: 1",
    };
    if (!grow->recipe.labels || random_below(&grow->seed, 2))
        return 0;
    return saddle_tree_add_text(grow->tree,
                                labels[random_below(&grow->seed, SADDLE_LENGTH(labels))]);
}

static number_id random_value(grower *grow) {
    number_id first = (number_id)grow->tree->numbers.count;
    int most = grow->recipe.most_payoff;
    fmpq_t number;
    fmpq_init(number);
    for (int player = 0; player == 0 || player < grow->recipe.players; player++) {
        fmpq_set_si(number, random_below(&grow->seed, 2 * most + 1) - most,
                    grow->recipe.labels ? 1 + (ulong)random_below(&grow->seed, 4) : 1);
        (grow->recipe.players ? saddle_tree_add_number : saddle_tree_add_zero_sum)(grow->tree,
                                                                                   number);
    }
    fmpq_clear(number);
    return first;
}

static number_id take_probability(grower *grow, bool last, int *sixths_left) {
    int sixths = last ? *sixths_left : random_below(&grow->seed, *sixths_left + 1);
    *sixths_left -= sixths;
    fmpq_t number;
    fmpq_init(number);
    fmpq_set_si(number, sixths, 6);
    number_id added = saddle_tree_add_number(grow->tree, number);
    fmpq_clear(number);
    return added;
}

/* The model of a node is an earlier one whose information set it joins. */
static node_id find_model(grower *grow) {
    node_id earlier = (node_id)random_below(&grow->seed, (int)grow->tree->count);
    bool closed = tree_end(grow->tree, earlier) != 0;
    return closed && tree_set_of(grow->tree, earlier) ? earlier : NO_NODE;
}

static void grow_node(grower *grow, int depth);

static void grow_like(grower *grow, node_id model, int depth) {
    saddle_tree *tree = grow->tree;
    tree_put_mover(tree, tree->open, tree_mover(tree, model));
    saddle_tree_join_set(tree, tree->open, tree_get(tree, model, COLUMN_SET), 0, 0);
    FOR_CHILDREN (tree, model, twin) {
        saddle_tree_open_node(tree);
        tree_put_open(tree, COLUMN_MOVE, tree_get(tree, twin, COLUMN_MOVE));
        tree_put_open(tree, COLUMN_PROBABILITY, tree_get(tree, twin, COLUMN_PROBABILITY));
        grow_node(grow, depth - 1);
    }
}

static void grow_children(grower *grow, int depth) {
    saddle_tree *tree = grow->tree;
    bool chance = grow->recipe.chance && random_below(&grow->seed, 3) == 0;
    tree_put_mover(tree, tree->open,
                   chance ? MOVER_CHANCE : random_below(&grow->seed, tree->player_count));
    if (grow->recipe.labels)
        saddle_tree_join_set(tree, tree->open, 0, 0, random_label(grow));
    int sixths_left = 6;
    for (int moves = 1 + random_below(&grow->seed, grow->recipe.most_moves); moves > 0; moves--) {
        saddle_tree_open_node(tree);
        tree_put_open(tree, COLUMN_MOVE, random_label(grow));
        if (chance)
            tree_put_open(tree, COLUMN_PROBABILITY,
                          take_probability(grow, moves == 1, &sixths_left));
        grow_node(grow, depth - 1);
    }
}

/* Fills in the open node, and closes it. */
static void grow_node(grower *grow, int depth) {
    saddle_tree *tree = grow->tree;
    bool leaf = depth == 0 || random_below(&grow->seed, 8) == 0;
    tree_put_open(tree, COLUMN_NAME, random_label(grow));
    if (leaf || (grow->recipe.inner_payoffs && random_below(&grow->seed, 3) == 0)) {
        tree_put_open(tree, COLUMN_PAYOFFS, random_value(grow));
        tree_put_open(tree, COLUMN_OUTCOME, random_label(grow));
    }
    if (grow->recipe.estimates && (!leaf || random_below(&grow->seed, 8) == 0))
        tree_put_open(tree, COLUMN_ESTIMATE,
                      leaf ? tree_get(tree, tree->open, COLUMN_PAYOFFS) : random_value(grow));
    node_id model = leaf ? NO_NODE : find_model(grow);
    if (model != NO_NODE)
        grow_like(grow, model, depth);
    else if (!leaf)
        grow_children(grow, depth);
    saddle_tree_close_node(tree);
}

saddle_tree *random_tree(tree_recipe recipe, uint64_t seed) {
    grower grow = {recipe, seed, saddle_tree_new()};
    saddle_tree *tree = grow.tree;
    require(tree, "out of memory");
    tree->title = random_label(&grow);
    tree->comment = random_label(&grow);
    tree->player_count = recipe.players ? recipe.players : 2;
    for (int player = 0; player < tree->player_count; player++)
        tree->players[player] = recipe.players ? random_label(&grow)
                                               : saddle_tree_add_text(tree, player ? "Min" : "Max");
    saddle_tree_open_node(tree);
    grow_node(&grow, recipe.depth);
    assert_int_equal(saddle_tree_finish(tree, &tree, NULL), SADDLE_OK);
    return tree;
}

bool survives_damage(char *text, const char *marks, uint64_t *seed) {
    int length = (int)strlen(text);
    int place = random_below(seed, length);
    text[place] = marks[random_below(seed, (int)strlen(marks))];
    saddle_error error = {""};
    saddle_tree *tree = try_tree(
        text, (size_t)(random_below(seed, 4) ? length : 1 + random_below(seed, length)), &error);
    bool is_read = tree != NULL;
    if (is_read)
        require_round_trips(tree);
    else
        require_text(error.message, "sample");
    saddle_tree_free(tree);
    free(text);
    return is_read;
}

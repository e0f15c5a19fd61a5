/* Building trees through the public API. */
#include "support/trees.h"
#include <math.h>

#define NODE(...) (&(saddle_tree_node){.size = sizeof(saddle_tree_node), __VA_ARGS__})
#define NUMBER(written) (&(saddle_number){.text = (written)})
#define PAYS(written) .payoffs = NUMBER(written), .payoff_count = 1
#define CHOICE .kind = SADDLE_NODE_DECISION
#define CHANCE .kind = SADDLE_NODE_CHANCE

static saddle_error error;

static saddle_tree_builder *start(saddle_tree_header header) {
    saddle_tree_builder *builder = NULL;
    header.size = sizeof header;
    require(saddle_tree_builder_new(&header, &builder, &error) == SADDLE_OK, "%s", error.message);
    return builder;
}

static size_t add(saddle_tree_builder *builder, size_t parent, const saddle_tree_node *node) {
    size_t id = 0;
    require(saddle_tree_builder_add(builder, parent, node, &id, &error) == SADDLE_OK, "%s",
            error.message);
    return id;
}

static saddle_tree *finish(const saddle_tree_builder *builder) {
    saddle_tree *tree = NULL;
    require(saddle_tree_builder_finish(builder, &tree, &error) == SADDLE_OK, "%s", error.message);
    return tree;
}

static void require_builds(const saddle_tree_builder *builder, const char *text) {
    saddle_tree *built = finish(builder);
    saddle_tree *read = read_tree(text);
    require_same_tree(built, read);
    assert_int_equal(built->decimals, read->decimals);
    assert_int_equal(built->perfect_information, read->perfect_information);
    assert_string_equal(tree_label(built, built->reading), tree_label(read, read->reading));
    saddle_tree_free(built);
    saddle_tree_free(read);
}

static void require_bad_input(saddle_status status, const char *message) {
    assert_int_equal(status, SADDLE_BAD_INPUT);
    require_text(error.message, message);
}

typedef struct number_room {
    saddle_number numbers[4];
    rational_text texts[4];
} number_room;

/* Whole numbers are sometimes given as doubles. */
static const saddle_number *spell(const fmpq *numbers, size_t count, number_room *room,
                                  uint64_t *seed) {
    for (size_t i = 0; numbers && i < count; i++) {
        room->texts[i] = saddle_rational_show(numbers + i, false);
        room->numbers[i] = fmpz_is_one(&numbers[i].den) && random_below(seed, 2)
                               ? (saddle_number){.value = rational_to_double(numbers + i)}
                               : (saddle_number){.text = room->texts[i].text};
    }
    return numbers ? room->numbers : NULL;
}

static size_t add_copy(saddle_tree_builder *builder, size_t parent, const saddle_tree *model,
                       node_id node, size_t width, uint64_t *seed) {
    number_room rooms[3];
    int mover = tree_mover(model, node);
    const information_set *set = tree_set_of(model, node);
    const fmpq *estimates = tree_numbers(model, node, COLUMN_ESTIMATE);
    const fmpq *payoffs =
        estimates && mover == MOVER_NONE ? NULL : tree_numbers(model, node, COLUMN_PAYOFFS);
    return add(
        builder, parent,
        NODE(.kind = mover == MOVER_NONE     ? SADDLE_NODE_LEAF
                     : mover == MOVER_CHANCE ? SADDLE_NODE_CHANCE
                                             : SADDLE_NODE_DECISION,
             .player = mover, .label = tree_text(model, node, COLUMN_NAME),
             .move = tree_text(model, node, COLUMN_MOVE),
             .probability = spell(tree_numbers(model, node, COLUMN_PROBABILITY), 1, rooms, seed),
             .payoffs = spell(payoffs, width, rooms + 1, seed), .payoff_count = payoffs ? width : 0,
             .outcome = tree_text(model, node, COLUMN_OUTCOME),
             .estimates = spell(estimates, width, rooms + 2, seed),
             .estimate_count = estimates ? width : 0, .information_set = set ? set->first + 1 : 0,
             .information_set_name =
                 set && set->first == node ? tree_label(model, set->name) : NULL));
}

/* Adds the nodes in a random order that has each after its parent and its elder siblings. */
static saddle_tree_builder *build_like(const saddle_tree *model, bool zero_sum, uint64_t seed) {
    const char *players[4];
    for (int player = 0; player < model->player_count; player++)
        players[player] = tree_player(model, player);
    saddle_tree_builder *builder =
        start((saddle_tree_header){.player_count = model->player_count,
                                   .zero_sum = zero_sum,
                                   .players = zero_sum ? NULL : players,
                                   .title = tree_label(model, model->title),
                                   .comment = tree_label(model, model->comment)});
    size_t *ids = calloc(model->count, sizeof *ids);
    node_id *ready = calloc(model->count, sizeof *ready);
    require(ids && ready, "out of memory");
    for (int count = 1; count > 0;) {
        node_id *place = ready + random_below(&seed, count);
        node_id node = *place;
        *place = ready[--count];
        ids[node] = add_copy(builder, node ? ids[tree_parent(model, node)] : SADDLE_NO_PARENT,
                             model, node, zero_sum ? 1 : (size_t)model->player_count, &seed);
        if (!tree_is_leaf(model, node))
            ready[count++] = node + 1;
        if (saddle_tree_next_sibling(model, node, false) != NO_NODE)
            ready[count++] = tree_end(model, node);
    }
    free(ids);
    free(ready);
    return builder;
}

TEST(a_built_tree_equals_the_same_tree_read_from_text) {
    static const saddle_format formats[] = {SADDLE_FORMAT_TREE, SADDLE_FORMAT_JSON,
                                            SADDLE_FORMAT_EFG};
    for (int trial = 0; trial < trial_count(600); trial++) {
        tree_recipe recipe = {.players = trial % 5,
                              .depth = 4,
                              .most_moves = 3,
                              .most_payoff = 9,
                              .chance = true,
                              .inner_payoffs = trial % 2,
                              .estimates = trial % 7 < 3,
                              .labels = true};
        saddle_tree *model = random_tree(recipe, (uint64_t)trial);
        saddle_tree_builder *builder = build_like(model, recipe.players == 0, (uint64_t)trial);
        char *text = tree_as(model, formats[trial % 3]);
        require_builds(builder, text);
        free(text);
        saddle_tree_builder_free(builder);
        saddle_tree_free(model);
    }
}

TEST(what_is_left_out_is_filled_in_as_in_a_file) {
    saddle_tree_builder *builder = start((saddle_tree_header){.zero_sum = true});
    add(builder, SADDLE_NO_PARENT, NODE(CHANCE));
    for (int deal = 0; deal < 3; deal++) {
        size_t guess =
            add(builder, 0, NODE(CHOICE, .player = deal == 2, .information_set_name = "guess"));
        add(builder, guess, NODE(.move = deal ? NULL : "a", PAYS("25%")));
        add(builder, guess,
            NODE(.move = deal ? NULL : "b", .estimates = &(saddle_number){.value = 0.1},
                 .estimate_count = 1));
    }
    require_builds(builder,
                   "chance\n  max <guess> [a -> 25%, b -> ~0.1]\n  max <guess> [1/4, ~0.1]\n"
                   "  min <guess> [1/4, ~1/10]\n");
    saddle_tree_builder_free(builder);
}

TEST(rounded_probabilities_are_taken_for_fractions) {
    saddle_tree_builder *builder = start((saddle_tree_header){.zero_sum = true});
    add(builder, SADDLE_NO_PARENT, NODE(CHANCE));
    for (int deal = 0; deal < 3; deal++)
        add(builder, 0, NODE(.probability = &(saddle_number){.value = 1.0 / 3}, PAYS("1")));
    require_builds(builder,
                   "chance(0.3333333333333333: 1, 0.3333333333333333: 1, 0.3333333333333333: 1)");
    saddle_tree_builder_free(builder);
}

TEST(a_bad_node_is_refused_and_changes_nothing) {
    enum { ROOT, DICE, LEAF, TOO_LONG = 1000 * 1000 + 1 };
    static char long_text[TOO_LONG + 1];
    memset(long_text, '1', TOO_LONG);
    const struct {
        size_t parent;
        const saddle_tree_node *node;
        const char *message;
    } cases[] = {
        {SADDLE_NO_PARENT, NODE(CHOICE), "node 3: the tree has a root already"},
        {3, NODE(CHOICE), "node 3, has not been added"},
        {LEAF, NODE(CHOICE), "node 2, is a leaf"},
        {ROOT, NULL, "a leaf needs payoffs"},
        {ROOT, &(saddle_tree_node){CHOICE}, "size field"},
        {ROOT, NODE(.kind = (saddle_node_kind)3), "no such kind"},
        {ROOT, NODE(CHOICE, .player = 2), "from 0 to 1, but found 2"},
        {ROOT, NODE(CHOICE, .player = -1), "from 0 to 1, but found -1"},
        {ROOT, NODE(CHOICE, .probability = NUMBER("1")), "a player chooses at node 0"},
        {DICE, NODE(CHOICE), "every move of node 1 a probability, or none"},
        {DICE, NODE(CHOICE, .probability = NUMBER("half")),
         "the probability 'half' is not a number"},
        {ROOT, NODE(PAYS("1/0")), "divides by zero"},
        {ROOT, NODE(PAYS("1e9999")), "past the limit of 1000"},
        {ROOT, NODE(PAYS("1 2")), "is not a number"},
        {ROOT, NODE(PAYS(long_text)), "a million bytes"},
        {ROOT, NODE(.payoffs = &(saddle_number){.value = NAN}, .payoff_count = 1),
         "is not a number"},
        {ROOT, NODE(.estimates = &(saddle_number){.value = INFINITY}, .estimate_count = 1),
         "estimate 'inf'"},
        {ROOT, NODE(.payoff_count = 1), "expected 1 payoff, but found 0"},
        {ROOT, NODE(CHOICE, .payoffs = NUMBER("1")), "expected 1 payoff, but found 0"},
        {ROOT, NODE(.payoffs = NUMBER("1"), .payoff_count = 2), "expected 1 payoff, but found 2"},
        {ROOT, NODE(PAYS("1"), .information_set = 1), "a leaf cannot be in an information set"},
        {ROOT, NODE(CHOICE, .information_set = SIZE_MAX), "below 2^31"},
        {ROOT, NODE(CHOICE, .label = "caf\xe9"), "not UTF-8"},
        {ROOT, NODE(CHOICE, .move = long_text), "a million bytes"},
    };
    saddle_tree_builder *builder = start((saddle_tree_header){.zero_sum = true});
    require_bad_input(
        saddle_tree_builder_add(builder, SADDLE_NO_PARENT, NODE(CHOICE, .move = "a"), NULL, &error),
        "the root cannot have a move");
    add(builder, SADDLE_NO_PARENT, NODE(CHOICE));
    add(builder, ROOT, NODE(CHANCE));
    add(builder, DICE, NODE(.probability = NUMBER("1"), PAYS("5")));
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        require_bad_input(
            saddle_tree_builder_add(builder, cases[i].parent, cases[i].node, NULL, &error),
            cases[i].message);
        assert_int_equal(
            saddle_tree_builder_add(builder, cases[i].parent, cases[i].node, NULL, NULL),
            SADDLE_BAD_INPUT);
    }
    assert_int_equal(add(builder, ROOT, NODE(PAYS("7"))), 3);
    require_builds(builder, "max(chance(1: 5), 7)");
    saddle_tree_builder_free(builder);
}

static void require_unfinished(const saddle_tree_builder *builder, const char *message) {
    saddle_tree *tree = NULL;
    require_bad_input(saddle_tree_builder_finish(builder, &tree, &error), message);
    assert_null(tree);
}

TEST(an_unsound_tree_is_refused_by_the_id_of_its_node) {
    saddle_tree_builder *builder = start((saddle_tree_header){.zero_sum = true});
    require_unfinished(builder, "has a root");
    add(builder, SADDLE_NO_PARENT, NODE(CHANCE));
    add(builder, 0,
        NODE(CHOICE, .probability = NUMBER("1/2"), .information_set = 7,
             .information_set_name = "x"));
    require_unfinished(builder, "node 0: the probabilities of this chance node (1/2) sum to 1/2");
    add(builder, 0,
        NODE(CHOICE, .probability = NUMBER("1/2"), .information_set = 7,
             .information_set_name = "y"));
    add(builder, 1, NODE(.move = "a", PAYS("1")));
    require_unfinished(builder, "node 2: it is no leaf");
    add(builder, 2, NODE(.move = "a", PAYS("1")));
    require_unfinished(builder, "node 2: its information set was called 'x' before");
    add(builder, 2, NODE(.move = "b", PAYS("1")));
    require_unfinished(builder, "node 2: it has other moves than node 1");
    add(builder, 0, NODE(.probability = NUMBER("-1"), PAYS("1")));
    require_unfinished(builder, "the probability -1 is negative");
    saddle_tree_builder_free(builder);
}

TEST(a_bad_header_or_a_null_is_refused) {
    const struct {
        saddle_tree_header header;
        const char *message;
    } cases[] = {
        {{.player_count = 257}, "from 1 to 256 players"},
        {{.player_count = -1}, "from 1 to 256 players"},
        {{.player_count = 3, .zero_sum = true}, "two players"},
        {{.title = "\xff"}, "not UTF-8"},
        {{.players = (const char *[]){NULL, "\xc3"}}, "not UTF-8"},
    };
    saddle_tree_builder *builder = NULL;
    for (size_t i = 0; i < SADDLE_LENGTH(cases); i++) {
        saddle_tree_header header = cases[i].header;
        header.size = sizeof header;
        require_bad_input(saddle_tree_builder_new(&header, &builder, &error), cases[i].message);
        assert_null(builder);
    }
    require_bad_input(saddle_tree_builder_new(NULL, NULL, &error), "a place for the builder");
    require_bad_input(saddle_tree_builder_add(NULL, 0, NULL, NULL, &error), "give a builder");
    require_bad_input(saddle_tree_builder_finish(NULL, NULL, &error), "a place for the tree");
    require_unfinished(NULL, "give a builder");
    saddle_tree_builder_free(NULL);

    assert_int_equal(saddle_tree_builder_new(NULL, &builder, NULL), SADDLE_OK);
    add(builder, SADDLE_NO_PARENT,
        NODE(.payoffs = (saddle_number[]){{.value = 1}, {.value = 2}}, .payoff_count = 2));
    require_builds(builder, "players: Player 1, Player 2\n= (1, 2)");
    saddle_tree_builder_free(builder);
}

TEST(a_deep_tree_needs_no_stack) {
    enum { DEPTH = 300 * 1000 };
    saddle_tree_builder *builder = start((saddle_tree_header){.zero_sum = true});
    size_t last = SADDLE_NO_PARENT;
    for (int level = 0; level < DEPTH; level++)
        last = add(builder, last, NODE(CHOICE, .player = level % 2));
    add(builder, last, NODE(PAYS("-2/3")));
    saddle_tree *tree = finish(builder);
    saddle_tree_builder_free(builder);
    saddle_tree_solution *solution = NULL;
    assert_int_equal(saddle_tree_solve(tree, &solution, NULL), SADDLE_OK);
    assert_int_equal(solution->path_length, DEPTH);
    assert_string_equal(solution->payoffs[1].text, "2/3");
    saddle_tree_solution_free(solution);
    saddle_tree_free(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_tree_equals_the_same_tree_read_from_text),
        cmocka_unit_test(what_is_left_out_is_filled_in_as_in_a_file),
        cmocka_unit_test(rounded_probabilities_are_taken_for_fractions),
        cmocka_unit_test(a_bad_node_is_refused_and_changes_nothing),
        cmocka_unit_test(an_unsound_tree_is_refused_by_the_id_of_its_node),
        cmocka_unit_test(a_bad_header_or_a_null_is_refused),
        cmocka_unit_test(a_deep_tree_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

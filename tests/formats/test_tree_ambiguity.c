/* Trees that could be read in two ways are refused, and their plain relatives are not. */
#include "support/trees.h"

typedef struct sample {
    const char *text, *expected;
} sample;

static void require_refusals(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        require_bad_tree(samples[i].text, samples[i].expected);
}

/* `expected` is the payoffs, with spaces between. */
static void require_payoffs(const sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        saddle_tree *tree = read_tree(samples[i].text);
        saddle_tree_solution *solution = NULL;
        assert_int_equal(saddle_tree_solve(tree, &solution, NULL), SADDLE_OK);
        char got[128] = "";
        for (int player = 0; player < solution->player_count; player++)
            snprintf(got + strlen(got), sizeof got - strlen(got), "%s%s", player ? " " : "",
                     solution->payoffs[player].text);
        require(strcmp(got, samples[i].expected) == 0, "%s\npays %s", samples[i].text, got);
        saddle_tree_solution_free(solution);
        saddle_tree_free(tree);
    }
}

#define STRAY "this looks like a leaf"

TEST(a_leaf_does_not_become_a_node_by_a_slip) {
    static const sample refused[] = {
        {"max\n  min\n    3\n     8\n  min\n    5\n    6", "line 3, column 5: " STRAY},
        {"max\n  min\n    3\n      8\n  min\n    5\n    6", STRAY},
        {"max\n\tmin\n\t\t3\n\t\t\t8\n\t\t\t9\n\t\t4\n\t5", STRAY},
        {"max\n  min\n    3\n      8\n      9\n  5", STRAY},
        {"min\n  a -> 3\n   b -> 8", STRAY},
        {"min\n  a -> 3\n    b -> 8\n  c -> 9", STRAY},
        {"min\n  D = 3\n   E = 8\n  F = 9", STRAY},
        {"min\n  D: 3\n    E: 8\n  F: 9", STRAY},
        {"min\n  D 3\n   E 8\n  F 9", STRAY},
        {"min\n  a -> ~3\n   b -> 8", STRAY},
        {"min\n  3\n   max\n    8\n    9", STRAY},
        {"@Ann\n  out -> (0, 4)\n   in -> (1, 1)", STRAY},
        {"@Ann\n  out -> (0, 4)\n    in -> @Bob\n      a -> (1, 1)", STRAY},
        {"- min\n  - 3\n    - 8\n  - 9", STRAY},
        {"chance\n  1/2 -> 3\n   1/2 -> 8", "line 2"},
        {"[[1, 2], 3[4, 5]]", "no comma between"},
        {"['1', ['2', 3, 5], ['3', 2, 9]]", "a name or a leaf"},
        {"{\"payoff\": 3, \"children\": [3, 1]}", "added to the leaves below"},
        {"{A: {B: [3, 5], C: [2, 9]}}", "only wrap the root"},
        {"max\n  a -> min -> [1, 2]", "one arrow"},
        {"max\n  plan #2 -> max\n    1\n    2", "part of a name"},
    };
    static const sample read[] = {
        {"1\n  2\n    3\n    8\n  3\n    5\n    6", "5 -5"},
        {"A\n  1\n    3\n    8\n  2\n    5\n    6", "5 -5"},
        {"1(2(3, 8), 3(5, 6))", "5 -5"},
        {"A: 5\n  B: 3\n    D: 3\n    E: 8\n  C: 5", "5 -5"},
        {"max\n    min\n      3\n      8\n    \"7\" min\n        5", "5 -5"},
        {"max\n  ~3\n    1\n  2", "2 -2"},
        {"Node 1\n  Node 2\n    Leaf 3\n    Leaf 4\n  Leaf 1", "3 -3"},
        {"1\n  L -> 2\n    a -> (5, 0)\n    b -> (0, 5)\n  R -> (2, 2)", "2 2"},
        {"A # left -> right\n  1\n  2", "2 -2"},
    };
    require_refusals(refused, SADDLE_LENGTH(refused));
    require_payoffs(read, SADDLE_LENGTH(read));
}

#define ODDS "look like probabilities"

TEST(chance_is_not_taken_for_a_choice) {
    static const sample refused[] = {
        {"max\n  a -> 4\n  b\n    heads 1/2 -> 2\n    tails 1/2 -> 9",
         "line 3, column 3: the moves"},
        {"Coin\n  0.25 -> 2\n  0.75 -> 9", ODDS},
        {"Die\n  low (0.33): 1\n  mid (0.33): 2\n  high (0.33): 3", ODDS},
        {"[4, [50%: 2, 50%: 9]]", ODDS},
        {"S\n  1/2 heads -> min [1, 2]\n  1/2 tails -> 0", ODDS},
        {"S\n  rain 0.3 = 1\n  sun 0.7 = 0", ODDS},
        {"S\n  heads ½ -> 1\n  tails ½ -> 0", ODDS},
        {"{\"children\": [{\"move\": \"heads 1/2\", \"value\": 2}, {\"move\": \"tails 1/2\", "
         "\"value\": 9}]}",
         ODDS},
        {"chance\n  heads ¼ -> 1\n  tails ¾ -> 0", "seem to hold their probabilities"},
        {"chance\n  heads_0.25 -> 1\n  tails_0.75 -> 0", "seem to hold their probabilities"},
        {"chance\n  heads ~0.25 -> 1\n  tails ~0.75 -> 0", "after the arrow"},
        {"chance[(0.25, 3), (0.75, 9)]", "one number of each pair"},
        {"chance[[0.25, [1, 2]], [0.75, [3, 4]]]", "one number of each pair"},
        {"chance[(3, 0.25), (9, 0.75)]", "one number of each pair"},
        {"max\n  a -> chnace [2, 9]\n  b -> 4", "did you mean 'chance'?"},
        {"max\n  Chance1 [2, 9]\n  4", "did you mean 'chance'?"},
        {"A\n  nice\n    1\n    2\n  mean\n    0\n    9", "or a chance node?"},
        {"{\"name\": \"chance\", \"children\": [2, 9]}", "did you mean 'chance'?"},
        {"{\"type\": \"lottery\", \"children\": [2, 9]}", "does this type say who moves?"},
        {"{\"player\": \"-1\", \"children\": [{\"payoffs\": [1, 2]}]}", "count from 0"},
    };
    static const sample read[] = {
        {"min\n  offer 0.25 -> 2\n  offer 0.75 -> 9", "2 -2"},
        {"S\n  offer 0.1 -> 2\n  offer 0.5 -> 9", "9 -9"},
        {"S\n  0 -> 2\n  1 -> 9", "9 -9"},
        {"S\n  \"1/2\" -> 2\n  \"1/2\" -> 9", "9 -9"},
        {"S\n  a -> 0.25\n  b -> 0.75", "3/4 -3/4"},
        {"[[0.5, 0.5], [0.25, 0.75]]", "1/2 -1/2"},
        {"players: Ann, Bob\nAnn\n  1/4 -> (1, 3)\n  3/4 -> (3, 1)", "3 1"},
        {"chance[(1, 0), (0, 1)]", "1/2 1/2"},
        {"max(avg(1, 2), mean(0, 9))", "9/2 -9/2"},
        {"S\n  a -> change [1, 2]\n  b -> mix [3, 4]\n  c -> minor [0, 9]", "3 -3"},
        {"{\"type\": \"chance_node\", \"children\": [2, {\"type\": \"leaf\", \"value\": 9}]}",
         "11/2 -11/2"},
        {"{\"type\": \"MinNode\", \"children\": [2, 9]}", "2 -2"},
    };
    require_refusals(refused, SADDLE_LENGTH(refused));
    require_payoffs(read, SADDLE_LENGTH(read));
}

#define TWICE(first, second)                                                                       \
    first "\n  L -> " second "\n    a -> (5, 0)\n    b -> (0, 5)\n  R -> (2, 2)"
#define LISTED "players: Entrant, Incumbent\n"

TEST(a_player_is_not_taken_for_a_nodes_name) {
    static const sample refused[] = {
        {TWICE("Ann", "Ann"), "line 2, column 3: is 'Ann' a player?"},
        {TWICE("Ann", "ann"), "is 'Ann' a player?"},
        {TWICE("Firm 1", "Firm 1"), "is 'Firm 1' a player?"},
        {TWICE("Entrant", "Entrnt"), "is 'Entrant' a player?"},
        {TWICE("Zoë", "Zoë"), "a player?"},
        {TWICE("P1", "P1"), "did you mean '@1'?"},
        {TWICE("2", "1"), "did you mean '@2'?"},
        {TWICE("Player II", "Player I"), "did you mean '@2'?"},
        {TWICE("Ann", "@Bob"), "which payoff belongs to 'Bob'"},
        {TWICE("@Ann", "max"), "which payoff belongs to 'Ann'"},
        {TWICE("@Entrant", "@Entrnat"), "did you mean 'Entrant'?"},
        {LISTED TWICE("Entrant", "Entrnt"), "line 3, column 3: did you mean 'Entrant'?"},
        {LISTED TWICE("Entrant", "Entrant again"), "did you mean 'Entrant'?"},
        {LISTED TWICE("Inc", "Entrant"), "did you mean 'Incumbent'?"},
        {LISTED TWICE("E", "E"), "is 'E' a player?"},
        {LISTED TWICE("Entrant", "@Incumbant"), "did you mean 'Incumbent'?"},
        {"Ann\n  Ann\n    5\n    0\n  2", "is 'Ann' a player?"},
        {"Nature\n  hi 1/2 -> Worker\n    edu -> Firm [hire -> (2,2), no -> (-1,0)]\n"
         "    none -> (0,0)\n  lo 1/2 -> Firm [hire -> (2,-1), no -> (0,0)]",
         "is 'Firm' a player?"},
        {"chance\n  h -> Ann [(1, 0), (0, 1)]\n  t -> Bob [(1, 0), (0, 1)]", "two players?"},
        {"Ann\n  l -> Bob [(1, 0, 0), (0, 1, 0)]\n  r -> Cy [(1, 0, 0), (0, 0, 1)]",
         "two players?"},
        {"MIN1\n  MAX1 [3, 5]\n  MAX2 [2, 9]", "did you mean 'min'?"},
        {"players: Ann and Bob\n[[3, 5], [2, 9]]", "is this one player?"},
        {"players: 2\n[[3, 5], [2, 9]]", "is this one player?"},
        {"Players = Ann, Bob\nBob [(1, 5), (5, 1)]", "a title, or the players?"},
        {LISTED "Incumbent moves first\n[(1, 5), (5, 1)]", "who moves first?"},
        {LISTED "Incumbent: fight or not\n  (1, 5)\n  (5, 1)", "before the colon"},
        {"mni [3, 5]", "did you mean 'min'?"},
        {"min\n[[3, 5], [2, 9]]", "who moves first?"},
        {"Min moves first\n[[3, 5], [2, 9]]", "who moves first?"},
        {"{\"name\": \"Ann\", \"children\": [{\"name\": \"Ann\", \"children\": [5, 0]}, 2]}",
         "a player?"},
    };
    static const sample read[] = {
        {TWICE("Ann", "Bob"), "2 2"},
        {TWICE("A", "B"), "2 2"},
        {TWICE("P1", "P2"), "2 2"},
        {TWICE("@Ann", "@Ann"), "5 0"},
        {TWICE("@Ann", "Ann"), "5 0"},
        {TWICE("@1", "@Bob"), "2 2"},
        {TWICE("@P0", "@P1"), "2 2"},
        {TWICE("Player 0", "Player 1"), "2 2"},
        {TWICE("Player 1", "Player 1"), "5 0"},
        {TWICE("\"Ann\"", "\"Ann\""), "2 2"},
        {LISTED TWICE("Entrant", "Entrant"), "5 0"},
        {LISTED TWICE("Start", "Price war"), "2 2"},
        {LISTED TWICE("Entrant", "Entrnt @2"), "2 2"},
        {"players: Ann, Bob\n" TWICE("S", "A"), "2 2"},
        {"players: Firm A, Firm B\n" TWICE("Firm A", "Firm B"), "2 2"},
        {TWICE("@\"Firm A\"", "@\"Firm B\""), "2 2"},
        {"S\n  left\n    left [1, 2]\n    right [3, 4]\n  right\n    left [5, 6]\n    7", "6 -6"},
        {"n4\n  a -> n3\n    a -> n2 [1]\n  b -> n2 [-1]", "1 -1"},
        {"P1 [P2 [P4 [1, 2], 3], P3 [0, 9]]", "2 -2"},
        {"chance [heads [(1, 0), (0, 1)], tails [(1, 0), (0, 1)]]", "1 0"},
        {"MAX1\n  MIN1 [3, 5]\n  MIN2 [2, 9]", "3 -3"},
        {"players: Decision maker\n[[3, 5], [2, 9]]", "9"},
        {"Max moves first\n[[3, 5], [2, 9]]", "3 -3"},
        {"Max against Min\n[[3, 5], [2, 9]]", "3 -3"},
        {"{\"children\": [{\"player\": \"Bob\", \"children\": [{\"payoffs\": [5, 0]}, "
         "{\"payoffs\": "
         "[0, 5]}]}, {\"payoffs\": [2, 1]}], \"player\": \"Ann\"}",
         "2 1"},
    };
    require_refusals(refused, SADDLE_LENGTH(refused));
    require_payoffs(read, SADDLE_LENGTH(read));
}

#define EITHER "could be payoffs or leaves"

TEST(payoffs_are_not_taken_for_leaves) {
    static const sample refused[] = {
        {"Entrant\n  Out(0,4)\n  In\n    Fight(-1,1)\n    Share(2,2)", "line 2, column 3: these"},
        {"A\n  x(1,2,3)\n  B\n    y(3,2,1)\n    z(0,0,0)", EITHER},
        {"Entrant[Out(0,4), In[Fight(-1,1), Share(2,2)]]", EITHER},
        {LISTED "Entrant(Out(0,4), In(Fight(-1,1), Share(2,2)))", EITHER},
        {LISTED "((0,4), ((-1,1), (2,2)))", EITHER},
        {"[[1,000, 2,500], [3,000, 1,200]]", "where these numbers end"},
        {"max(1,500, 2,500)", "where these numbers end"},
        {"[1,000]", "where these numbers end"},
        {"[1 000, 900]", "where these numbers end"},
        {"[1,5, 2,5]", "where these numbers end"},
        {"@Ann [(1,5; 2,5), (0,5; 3,5)]", "where these numbers end"},
    };
    static const sample read[] = {
        {"S(A(200,100), B(120,20))", "100 -100"},
        {"S\n  A(200,100)\n  B(120,20,50)", "100 -100"},
        {"S\n  A(200,100)\n  7", "100 -100"},
        {"S\n  min(200,100)\n  min(120,20)", "100 -100"},
        {"S\n  A[200,100]\n  B[120,20]", "100 -100"},
        {"S\n  A(3,12,8)\n  B(2,4,6)", "3 -3"},
        {"max\n  A(200,100)\n  B(120,20)", "100 -100"},
        {"A(1,2)", "2 -2"},
        {"((3,5),(2,9))", "3 -3"},
        {"[100,200,300]", "300 -300"},
        {"[-1,3,-2,1]", "3 -3"},
        {"[-5,100,-200,300]", "300 -300"},
        {"[1,2, 3]", "3 -3"},
        {"[1.5,2.5, 3.5,4.5]", "9/2 -9/2"},
    };
    require_refusals(refused, SADDLE_LENGTH(refused));
    require_payoffs(read, SADDLE_LENGTH(read));
}

static uint32_t size_of_first_set(const char *text) {
    saddle_tree *tree = read_tree(text);
    uint32_t size = tree_set_of(tree, 1)->size;
    require_round_trips(tree);
    saddle_tree_free(tree);
    return size;
}

#define SETS(first, second)                                                                        \
    "{\"children\": [{" first ", \"children\": [1, 2]}, {" second ", \"children\": [1, 2]}]}"
#define SET(id) "\"information_set\": " id
#define CALLED(name) ", \"information_set_name\": \"" name "\""

TEST(information_sets_are_neither_merged_nor_split) {
    assert_int_equal(size_of_first_set(SETS(SET("\"a\"") CALLED("n"), SET("\"b\"") CALLED("n"))),
                     1);
    assert_int_equal(size_of_first_set(SETS(SET("0") CALLED("n"), SET("1") CALLED("n"))), 1);
    assert_int_equal(size_of_first_set(SETS(SET("\"a\"") CALLED("n"), SET("\"a\""))), 2);
    assert_int_equal(size_of_first_set(SETS(SET("\"a\""), SET("\"a\"") CALLED("n"))), 2);
    assert_int_equal(size_of_first_set(SETS(SET("1"), SET("\"1\""))), 2);
    assert_int_equal(size_of_first_set("[<guess > [1, 2], < guess> [2, 1]]"), 2);
    assert_int_equal(size_of_first_set("[<K> [1, 2], <k> [2, 1]]"), 1);
    static const sample refused[] = {
        {"[<2 hearts> [1, 2], <2 spades> [2, 1]]", "was called 'hearts' before"},
        {"[<guess> [1, 2], <Guess> [2, 1]]", "more than a capital"},
        {"[<s> [1, 2], [<s> [2, 1], 0]]", "another player moves here"},
    };
    require_refusals(refused, SADDLE_LENGTH(refused));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leaf_does_not_become_a_node_by_a_slip),
        cmocka_unit_test(chance_is_not_taken_for_a_choice),
        cmocka_unit_test(a_player_is_not_taken_for_a_nodes_name),
        cmocka_unit_test(payoffs_are_not_taken_for_leaves),
        cmocka_unit_test(information_sets_are_neither_merged_nor_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

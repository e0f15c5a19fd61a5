/* Trees as courses type them in Python. */
#include "support/trees.h"

typedef struct sample {
    const char *text, *expected;
} sample;

#define NAMED "S [L [4, 9], R [2, 7]]"
#define LEAVES "S [L [a = 4, b = 9], R [c = 2, d = 7]]"
#define ENTRY "E [Out = (0, 4), In [F = (-1, 1), S = (2, 2)]]"

static const sample trees[] = {
    {"['S', ['L', ('a', 4), ('b', 9)], ['R', ('c', 2), ('d', 7)]]", LEAVES},
    {"['S', ['L', ['a', 4], ['b', 9]], ['R', ['c', 2], ['d', 7]]]", LEAVES},
    {"# Week 3\nimport math\n\ngame = (\"S\", [\n  (\"L\", [4, 9]),  # left\n  (\"R\", [2, "
     "7]),\n])\n",
     NAMED},
    {"('S', ('L', 4, 9), ('R', 2, 7))", NAMED},
    {"['S', ['L', [4, 9]], ['R', [2, 7]]]", NAMED},
    {"['min', ['max', 4, 9], ['max', 2, 7]]", "min [[4, 9], [2, 7]]"},
    {"['max', 4, ['chance', (0.25, 2), (0.75, ['min', 9, 8])]]",
     "[4, chance [0.25 -> 2, 0.75 -> [9, 8]]]"},
    {"['E', ('Out', (0, 4)), ['In', ('F', (-1, 1)), ('S', (2, 2))]]", ENTRY},
    {"tree = {\n  \"S\": [\"L\", \"R\"],\n  \"L\": [4, 9],\n  \"R\": [2, 7],\n}\n", NAMED},
    {"{\"L\": [4, 9], \"R\": [2, 7], \"S\": [\"L\", \"R\"]}", NAMED},
    {"\"\"\"Week 3.\"\"\"\ngraph: dict[str, list] = {'S': ('L', 'R'), 'L': (4, 9), 'R': (2, 7, 8)}",
     "S [L [4, 9], R [2, 7, 8]]"},
    {"{'S': ['L', 'R'], 'L': ['a', 'b'], 'R': ['c', 'd'], 'a': 4, 'b': 9, 'c': 2, 'd': 7}", LEAVES},
    {"tree = {'S': ['L', 'R'], 'L': ['a', 'b'], 'R': ['c', 'd'], 'a': [], 'b': []}\n"
     "values = {'a': 4, 'b': 9, 'c': 2, 'd': 7}",
     LEAVES},
    {"{'S': [['a', 4], 'R'], 'R': [('c', 2), ('d', 7)]}", "S [a = 4, R [c = 2, d = 7]]"},
    {"{'E': ['Out', 'In'], 'In': ['F', 'S'], 'Out': (0, 4), 'F': (-1, 1), 'S': (2, 2)}", ENTRY},
    {"{'S': ['P', 'Q'], 'P': ['X', 1], 'Q': ['X', 2], 'X': [0, 3]}",
     "S [P [X [0, 3], 1], Q [X [0, 3], 2]]"},
    {"succs = dict(S=dict(l='L', r='R'), L=dict(a='x'))\nutils = dict(x=4, R=2)",
     "S [l -> L [a -> x = 4], r -> R = 2]"},
    {"{0: [1, 2], 1: [4, 9], 2: [5, 7]}", "\"0\" [\"1\" [4, 9], \"2\" [5, 7]]"},
    {"L = [4, 9]\nR = [2, 7]\nS = [L, R]", NAMED},
    {"tree = {'S': {'L': {'a': 4, 'b': 9}, 'R': [2, 7]}}",
     "S [L -> [a -> 4, b -> 9], R -> [2, 7]]"},
    {"tree = {'min': [{'max': [4, 9]}, {'max': [2, 7]}]}", "min [[4, 9], [2, 7]]"},
    {"root = {'name': 'S', 'children': [{'name': 'L', 'children': [4, 9]},\n"
     "  {'name': 'R', 'value': None, 'children': [2, 7]}]}",
     NAMED},
    {"{'S': [('l', 'L'), ('r', 'R')], 'L': [4, 9], 'R': [2, 7]}",
     "S [l -> L [4, 9], r -> R [2, 7]]"},
    {"{\"S\": {\"L\": [4, 9], \"R\": [2, 7]}}", "S [L -> [4, 9], R -> [2, 7]]"},
    {"('S', None, [('L', None, [('a', 4, []), ('b', 9, [])]), ('R', [2, 7], None)])",
     "S [L [a = 4, b = 9], R [2, 7]]"},
    {"kids = {'S': {'L', 'R'}, 'L': [4, 9], 'R': None}\nvalues = {'S': None, 'L': None, 'R': 2}",
     "S [L [4, 9], R = 2]"},
    {"tree = [[4, 9], [2, 7]]\nprint('Min loses', minimax(tree, True))", "[[4, 9], [2, 7]]"},
    {"\"\"\"Week 3.\"\"\"\ntree = ((4, 9), (2, 7))", "[[4, 9], [2, 7]]"},
    {"MAX, MIN = 1000, -1000\npruned = []\n\ndef search(node, is_max):\n    '''It's\nshort.'''\n"
     "\n# below\n    return [search(c, False) for c in node]\n\nif __name__ == '__main__':\n"
     "    g = {'S': ['L', 'R'], 'L': [4, 9], 'R': [2, 7]}\n    start = 'S'\n"
     "    print(f\"{search(g['S'], True)}\")\n",
     NAMED},
    {"tree = ['min', [4, 9], [2, 7]]\nprint(minimax(tree, False))", "min [[4, 9], [2, 7]]"},
    {"from games import (Game,\n  search)\ntree = [[4, 9], 2]\nassert search(tree) == 4",
     "[[4, 9], 2]"},
    {"depth = 2\nroot = {'name': 'S', 'children': [4, 9]}\nprint(search(root))", "S [4, 9]"},
    {"S = 4\n  L = [4, 9]\n  R = [2, 7]", "S ~4 [L [4, 9], R [2, 7]]"},
    {"tree = ((4, 9), (2, 7))", "tree [[4, 9], [2, 7]]"},
    {"tree = [[4, 9], [2, 7]]", "tree [[4, 9], [2, 7]]"},
};

TEST(each_style_gives_the_tree_that_was_meant) {
    for (size_t i = 0; i < SADDLE_LENGTH(trees); i++)
        require_trees_alike(trees[i].text, trees[i].expected, SADDLE_FORMAT_TREE);
}

TEST(none_needs_to_be_called_a_tree) {
    for (size_t i = 0; i < SADDLE_LENGTH(trees); i++)
        require_text(output_of(saddle_reading(trees[i].text, "solve", "-"), 0), "A tree of");
}

TEST(what_is_unclear_is_refused) {
    static const sample faults[] = {
        {"{'S': ['L', 'R'], 'L': [4, 9]}", "'R' has no value and no children"},
        {"{'S': ['X', 'L'], 'L': [4, 9]}", "'X' has no value and no children"},
        {"{'S': ['L', 'r'], 'L': [4, 9], 'R': [2, 7]}", "nothing leads to 'S' or to 'R'"},
        {"{'S': ['L'], 'L': ['S', 1]}", "lies below itself"},
        {"{'S': ['L'], 'L': [1], 'L': [2]}", "defined twice"},
        {"{'S': [('L', 3), ('R', 5)], 'L': [1], 'R': [2]}", "beside a number"},
        {"{1: [2, 3], 2: [3, 5], 3: [6, 7]}", "cannot tell the nodes from the leaves"},
        {"{'S': ('L', 'R'), 'L': (4, 9), 'R': (2, 7)}", "could be payoffs or leaves"},
        {"['S', ['L', 1, 2], ['R', [[3, 4], 5]]]", "or be its only child"},
        {"['S', ['L', 1, 2], ['R', [3, 4]]]", "or be its only child"},
        {"('S', 0, [('a', 1), ('b', 2)])", "has a number and a list"},
        {"['S', (0.5, 2), (0.5, 9)]", "look like probabilities"},
        {"t = {'val': 3, 'kids': [1, 2]}", "unknown key"},
        {"t = {'chidren': [1, 2]}", "unknown key"},
        {"t = ['S', 1, 2]\nprint(minimax(t, False))", "with 'False'"},
        {"t = [[1, 2], 3]\nprint(f'It is {minimax(t, False)}')", "with 'False'"},
        {"minimizing = True\nt = {'children': [1, 2]}", "with 'minimizing'"},
        {"t = [[1, 2], 3]\nbest = min_value(t)", "with 'min_value'"},
        {"def expectimax(t):\n  pass\nt = [[1, 2], 3]", "with 'expectimax'"},
        {"t = {'S': ['L', 1], 'L': [4, 9]}\nprint('Value', search('L', 'max'))",
         "'L' is not the root"},
        {"leaves = [3, 5, 2, 9]\nprint(minimax(0, 0, True, leaves))", "may build a tree"},
        {"t = [[1, 2], 3]\nt[0] = 7", "a program cannot be run"},
        {"t = [[1, 2], 3]\nt.append(7)", "a program cannot be run"},
        {"t = [[1, 2], 3]\nt = negate(t)", "a program cannot be run"},
        {"t = [[1, 2], 3]\nprint(search([[5, 6], 7]))", "a program cannot be run"},
        {"['max', 4, ['chance', (2, 0.25), (9, 0.75)]]", "of each pair a probability"},
        {"['S', 1, 2, None]", "'None' is not defined"},
        {"['S', 1, float('inf')]", "expected a number"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(faults); i++)
        require_bad_tree(faults[i].text, faults[i].expected);
}

TEST(a_table_is_not_taken_for_a_tree) {
    require_refusal(saddle_reading("[['U', 1, 2], ['D', 3, 0]]", "solve", "-"),
                    "a tree or a table");
    require_refusal(
        saddle_reading("game = {'U': {'L': (3, 3), 'R': (0, 5)}, 'D': {'L': (5, 0), 'R': (1, 1)}}",
                       "solve", "-"),
        "a tree or a table");
    require_refusal(
        saddle_reading("g = {'U': {'L': [3, 3], 'R': [0, 5]}, 'D': {'L': [5, 0], 'R': [1, 1]}}",
                       "solve", "-"),
        "a tree or a table");
    static const char *const tables[] = {
        "n = 2\nA = [[1, 2], [3, 0]]\nB = [[0, 1], [1, 0]]\nprint(A)",
        "{'A': [[1, 2], [3, 0]], 'B': [[0, 1], [1, 0]]}",
        "{\"rows\": [\"A\", \"B\"], \"A\": [[1, 2], [3, 0]], \"B\": [[0, 1], [1, 0]]}",
        "A = [[1, 2], [3, 0]]\nB = [[0, 1], [1, 0]]",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(tables); i++)
        require_text(output_of(saddle_reading(tables[i], "solve", "-"), 0), "A table of");
}

TEST(a_small_text_cannot_make_a_huge_tree) {
    capture text;
    FILE *out = capture_start(&text);
    for (int i = 0; i < 60; i++)
        fprintf(out, "%s'n%d': ['n%d', 'n%d'], ", i ? "" : "{", i, i + 1, i + 1);
    fputs("'n60': 1}", out);
    char *typed = capture_end(&text, SADDLE_OK, NULL);
    require_bad_tree(typed, "past the limit");
    free(typed);
}

TEST(damaged_text_is_refused_or_read_as_a_sound_tree) {
    static const char marks[] = "[](){},:=\"'\\ \n-.019SL#";
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        char *text = strdup(trees[round % (int)SADDLE_LENGTH(trees)].text);
        accepted += survives_damage(text, marks, &seed);
    }
    assert_true(accepted > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_gives_the_tree_that_was_meant),
        cmocka_unit_test(none_needs_to_be_called_a_tree),
        cmocka_unit_test(what_is_unclear_is_refused),
        cmocka_unit_test(a_table_is_not_taken_for_a_tree),
        cmocka_unit_test(a_small_text_cannot_make_a_huge_tree),
        cmocka_unit_test(damaged_text_is_refused_or_read_as_a_sound_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The textbook algorithms against plainer ones, on seeded random trees. */
#include "support/trees.h"
#include "tree/textbook.h"

static int rounds(int thorough) {
    return BY_LEVEL(thorough / 5, thorough, thorough);
}

/* The definition of a value, with nothing traced. */
static void true_value(const saddle_tree *tree, node_id node, uint32_t depth, fmpq *value) {
    if (tree_is_leaf(tree, node) || depth == 0) {
        fmpq_set(value, tree_numbers(tree, node,
                                     tree_is_leaf(tree, node) ? COLUMN_PAYOFFS : COLUMN_ESTIMATE));
        return;
    }
    int mover = tree_mover(tree, node);
    fmpq_t reply;
    fmpq_init(reply);
    fmpq_zero(value);
    FOR_CHILDREN (tree, node, child) {
        true_value(tree, child, depth - 1, reply);
        if (mover == MOVER_CHANCE)
            fmpq_addmul(value, reply, tree_numbers(tree, child, COLUMN_PROBABILITY));
        else if (child == node + 1 || fmpq_cmp(reply, value) * (mover == MOVER_MAX ? 1 : -1) > 0)
            fmpq_set(value, reply);
    }
    fmpq_clear(reply);
}

typedef struct audit {
    textbook_search search;
    node_id read[4096];
    size_t leaves, bounds, cuts, chance_cuts, finishes;
} audit;

static void require_true(audit *seen, node_id node, uint32_t level, trace_value claim) {
    fmpq_t truth;
    fmpq_init(truth);
    true_value(seen->search.tree, node, seen->search.depth_limit - level, truth);
    int order = fmpq_cmp(truth, claim.number);
    fmpq_clear(truth);
    require(claim.at_least || claim.at_most, "node %u claims nothing", node);
    require((order >= 0 || !claim.at_least) && (order <= 0 || !claim.at_most),
            "a false claim about node %u of:\n%s", node,
            tree_as(seen->search.tree, SADDLE_FORMAT_TREE));
    seen->bounds += !is_exact(claim);
}

static void audit_event(void *context, const trace_event *event) {
    audit *seen = context;
    if (event->kind == TRACE_RETURN) {
        require_true(seen, event->child, event->level + 1, event->reply);
        if (textbook_stop(&seen->search, event->child, event->level + 1))
            seen->read[seen->leaves++] = event->child;
    } else if (event->kind == TRACE_CUT && event->reason != CUT_IMPOSSIBLE) {
        require_true(seen, event->node, event->level, event->so_far);
        seen->cuts++;
        seen->chance_cuts += tree_mover(seen->search.tree, event->node) == MOVER_CHANCE;
    } else if (event->kind == TRACE_DECIDE || event->kind == TRACE_FINISH) {
        require_true(seen, event->node, event->level, event->reply);
        assert_true(is_exact(event->reply));
        seen->finishes += event->kind == TRACE_FINISH;
    }
}

static void start_audit(audit *seen, const saddle_tree *tree, unsigned convention) {
    seen->search = (textbook_search){
        .tree = tree,
        .depth_limit = convention & 8 ? 3 : NO_DEPTH_LIMIT,
        .right_to_left = convention & 1,
        .strict_cuts = convention & 2,
        .fail_hard = convention & 4,
        .listener = audit_event,
        .context = seen,
    };
    seen->leaves = seen->finishes = 0;
}

TEST(every_value_and_bound_is_true_under_every_convention) {
    static audit seen;
    for (int round = 0; round < rounds(400); round++) {
        tree_recipe recipe = {.depth = 5,
                              .most_moves = 3,
                              .most_payoff = 1 + round % 7,
                              .chance = round % 2,
                              .estimates = true};
        saddle_tree *tree = random_tree(recipe, (uint64_t)round);
        fmpq bounds[] = {{-recipe.most_payoff, 1}, {recipe.most_payoff, 1}};
        for (unsigned convention = 0; convention < 32; convention++) {
            start_audit(&seen, tree, convention);
            seen.search.lowest = convention & 16 ? bounds : NULL;
            seen.search.highest = convention & 16 ? bounds + 1 : NULL;
            saddle_textbook_alpha_beta(&seen.search);
            if (!(convention & (2 | 4 | 16))) {
                saddle_textbook_minimax(&seen.search);
                saddle_textbook_backward_induction(&seen.search);
                seen.finishes -= 2;
            }
            assert_int_equal(seen.finishes, 1);
        }
        saddle_tree_free(tree);
    }
    assert_true(seen.bounds > 100 && seen.cuts > 100 && seen.chance_cuts > 100);
}

/* Alpha-beta as a course would print it, on integers. It checks off each leaf that it reads. */
static long as_printed(audit *seen, size_t *checked, node_id node, long alpha, long beta) {
    const textbook_search *search = &seen->search;
    if (tree_is_leaf(search->tree, node)) {
        assert_true(node == 0 || (*checked < seen->leaves && seen->read[(*checked)++] == node));
        return fmpz_get_si(fmpq_numref(tree_numbers(search->tree, node, COLUMN_PAYOFFS)));
    }
    long sign = tree_mover(search->tree, node) == MOVER_MAX ? 1 : -1;
    long *own = sign > 0 ? &alpha : &beta;
    long other = sign > 0 ? beta : alpha;
    long best = search->fail_hard ? *own : -1000 * sign;
    for (node_id child = textbook_first(search, node); child != NO_NODE;
         child = textbook_next(search, child)) {
        long value = as_printed(seen, checked, child, alpha, beta);
        best = value * sign > best * sign ? value : best;
        if (best * sign >= other * sign + search->strict_cuts)
            return search->fail_hard ? other : best;
        *own = best * sign > *own * sign ? best : *own;
    }
    return best;
}

TEST(alpha_beta_reads_the_leaves_that_the_printed_algorithm_does) {
    static audit seen;
    for (int round = 0; round < rounds(500); round++) {
        saddle_tree *tree =
            random_tree((tree_recipe){.depth = 6, .most_moves = 3, .most_payoff = 1 + round % 5},
                        (uint64_t)round);
        for (unsigned convention = 0; convention < 8; convention++) {
            start_audit(&seen, tree, convention);
            saddle_textbook_alpha_beta(&seen.search);
            size_t checked = 0;
            as_printed(&seen, &checked, 0, -1000, 1000);
            assert_int_equal(checked, seen.leaves);
        }
        saddle_tree_free(tree);
    }
}

/* The first move keeps the node's value; the others are as good or worse for the mover. */
static void write_ordered(FILE *out, int branching, int depth, int value, int sign,
                          uint64_t *seed) {
    if (depth == 0) {
        fprintf(out, "%d", value);
        return;
    }
    for (int move = 0; move < branching; move++) {
        fputs(move ? "," : "[", out);
        write_ordered(out, branching, depth - 1, value - (move ? sign * random_below(seed, 5) : 0),
                      -sign, seed);
    }
    fputs("]", out);
}

TEST(a_perfectly_ordered_tree_costs_the_knuth_moore_minimum) {
    uint64_t seed = 1;
    for (int branching = 1; branching <= 4; branching++) {
        size_t powers[] = {1, (size_t)branching, (size_t)branching * (size_t)branching,
                           (size_t)branching * (size_t)branching * (size_t)branching};
        for (int depth = 0; depth <= 6; depth++) {
            capture text;
            write_ordered(capture_start(&text), branching, depth, 0, 1, &seed);
            char *list = capture_end(&text, SADDLE_OK, NULL);
            saddle_tree *tree = read_tree(list);
            for (int hard = 0; hard < 2; hard++) {
                json_t *result =
                    explanation_json(tree, (saddle_explain_options){.fail_hard = hard});
                assert_int_equal(json_array_size(json_object_get(result, "leaves_visited")),
                                 powers[(depth + 1) / 2] + powers[depth / 2] - 1);
                json_decref(result);
            }
            saddle_tree_free(tree);
            free(list);
        }
    }
}

enum { MOST_NODES = 64, MOST_PLAYERS = 3 };

/* Works out each node's payoffs under a profile, and whether no single change gains anything. */
static bool is_subgame_perfect(const saddle_tree *tree, const int *choices, fmpq *worth) {
    bool perfect = true;
    for (node_id node = tree->count; node-- > 0;) {
        int mover = tree_mover(tree, node);
        fmpq *own = worth + (size_t)node * MOST_PLAYERS;
        const fmpq *extra = tree_numbers(tree, node, COLUMN_PAYOFFS);
        fmpq chosen = {1, 1};
        for (int player = 0; player < tree->player_count; player++) {
            int index = 0;
            fmpq_zero(own + player);
            FOR_CHILDREN (tree, node, child) {
                const fmpq *weight = tree_numbers(tree, child, COLUMN_PROBABILITY);
                if (weight || index++ == choices[node])
                    fmpq_addmul(own + player, weight ? weight : &chosen,
                                worth + (size_t)child * MOST_PLAYERS + player);
            }
            FOR_CHILDREN (tree, node, child)
                perfect &= player != mover ||
                           fmpq_cmp(worth + (size_t)child * MOST_PLAYERS + mover, own + mover) <= 0;
            if (extra)
                fmpq_add(own + player, own + player, extra + player);
        }
    }
    return perfect;
}

static bool next_profile(const saddle_tree *tree, int *choices) {
    for (node_id node = 0; node < tree->count; node++) {
        if (tree_mover(tree, node) >= 0 &&
            ++choices[node] < (int)saddle_tree_child_count(tree, node))
            return true;
        choices[node] = 0;
    }
    return false;
}

static json_t *payoffs_json(const fmpq *payoffs, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        char *text = fmpq_get_str(NULL, 10, payoffs + i);
        json_array_append_new(list, json_string(text));
        flint_free(text);
    }
    return list;
}

/* Returns how many different payoffs the equilibria have. */
static size_t check_against_every_profile(const saddle_tree *tree, fmpq *worth) {
    json_t *found = json_array();
    int choices[MOST_NODES] = {0};
    int equilibria = 0;
    do {
        if (!is_subgame_perfect(tree, choices, worth))
            continue;
        equilibria++;
        json_t *payoffs = payoffs_json(worth, tree->player_count);
        if (!json_has(found, payoffs))
            json_array_append(found, payoffs);
        json_decref(payoffs);
    } while (next_profile(tree, choices));

    json_t *result = solution_json(tree);
    require_same_set(json_object_get(result, "all_payoffs"), found);
    assert_int_equal(json_is_true(json_object_get(result, "unique")), equilibria == 1);
    saddle_tree_solution *solution = NULL;
    assert_int_equal(saddle_tree_solve(tree, &solution, NULL), SADDLE_OK);
    assert_true(is_subgame_perfect(tree, solution->choices, worth));
    json_t *payoffs = payoffs_json(worth, tree->player_count);
    assert_true(json_equal(payoffs, json_object_get(result, "payoffs")));
    assert_string_equal(solution->payoffs[0].text, json_string_value(json_array_get(payoffs, 0)));

    size_t count = json_array_size(found);
    saddle_tree_solution_free(solution);
    json_decref(payoffs);
    json_decref(result);
    json_decref(found);
    return count;
}

TEST(backward_induction_agrees_with_trying_every_profile) {
    fmpq *worth = _fmpq_vec_init((slong)MOST_NODES * MOST_PLAYERS);
    int with_several = 0;
    for (int round = 0; round < rounds(1000); round++) {
        tree_recipe recipe = {.players = round % 4,
                              .depth = 3 + round % 2,
                              .most_payoff = 1,
                              .most_moves = 3 - round % 2,
                              .chance = round % 3,
                              .inner_payoffs = round % 5 == 0};
        saddle_tree *tree = random_tree(recipe, (uint64_t)round);
        if (tree->count - tree->leaf_count <= 9)
            with_several += check_against_every_profile(tree, worth) > 1;
        saddle_tree_free(tree);
    }
    assert_true(with_several > rounds(50));
    _fmpq_vec_clear(worth, (slong)MOST_NODES * MOST_PLAYERS);
}

TEST(explaining_and_solving_agree_when_inner_nodes_pay) {
    for (int round = 0; round < rounds(200); round++) {
        saddle_tree *tree = random_tree((tree_recipe){.depth = 4,
                                                      .most_moves = 3,
                                                      .most_payoff = 9,
                                                      .chance = true,
                                                      .inner_payoffs = true},
                                        (uint64_t)round);
        json_t *solved = solution_json(tree);
        json_t *explained = explanation_json(tree, (saddle_explain_options){0});
        assert_true(
            json_equal(json_object_get(solved, "value"), json_object_get(explained, "value")));
        assert_true(
            json_equal(json_object_get(solved, "path"), json_object_get(explained, "path")));
        json_decref(solved);
        json_decref(explained);
        saddle_tree_free(tree);
    }
}

TEST(equilibrium_payoffs_that_multiply_are_given_up_quickly) {
    capture text;
    FILE *out = capture_start(&text);
    fputs("chance\n", out);
    for (int bit = 0; bit < 60; bit++)
        fprintf(out, "  [(0, 0), (0, %llu)]\n", 1ULL << bit);
    char *outline = capture_end(&text, SADDLE_OK, NULL);
    saddle_tree *tree = read_tree(outline);
    json_t *result = solution_json(tree);
    assert_true(json_is_null(json_object_get(result, "all_payoffs")));
    assert_true(json_is_false(json_object_get(result, "unique")));
    json_decref(result);
    saddle_tree_free(tree);
    free(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_and_bound_is_true_under_every_convention),
        cmocka_unit_test(alpha_beta_reads_the_leaves_that_the_printed_algorithm_does),
        cmocka_unit_test(a_perfectly_ordered_tree_costs_the_knuth_moore_minimum),
        cmocka_unit_test(backward_induction_agrees_with_trying_every_profile),
        cmocka_unit_test(explaining_and_solving_agree_when_inner_nodes_pay),
        cmocka_unit_test(equilibrium_payoffs_that_multiply_are_given_up_quickly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

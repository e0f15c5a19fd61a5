/* Trees with hidden information: the sequence form, reduced tables, and refusals. */
#include "sequence/reduced_table.h"
#include "support/tables.h"
#include "support/trees.h"

/* Poker with so many cards, one each, an ante of 1 and one bet of 1. With three it is Kuhn's. */
static saddle_tree *poker(int cards) {
    capture text;
    FILE *out = capture_start(&text);
    fputs("chance\n", out);
    for (int a = 0; a < cards; a++)
        for (int b = 0; b < cards; b++)
            if (a != b)
                fprintf(out,
                        "  max <a%d> [bet -> min <b%d> [call -> %d, fold -> 1], check -> min <c%d> "
                        "[check -> %d, bet -> max <d%d> [call -> %d, fold -> -1]]]\n",
                        a, b, a > b ? 2 : -2, b, a > b ? 1 : -1, a, a > b ? 2 : -2);
    char *written = capture_end(&text, SADDLE_OK, NULL);
    saddle_tree *tree = read_tree(written);
    free(written);
    return tree;
}

TEST(kuhn_poker_has_its_known_value_and_two_extreme_strategies) {
    saddle_tree *tree = poker(3);
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_tree_equilibria(tree, NULL, &found, NULL), SADDLE_OK);
    const saddle_equilibrium *one = saddle_equilibria_at(found, 0);
    assert_string_equal(one->payoffs[0].text, "-1/18");
    assert_int_equal(one->lengths[1], 12);
    /* The second player's first set: the middle card, facing a bet. */
    assert_string_equal(one->strategies[1][0].text, "1/3");
    assert_false(found->complete);
    saddle_equilibria_free(found);

    json_t *all =
        equilibria_json(NULL, tree, (saddle_equilibria_options){.wanted = SADDLE_WANTED_ALL});
    assert_true(json_is_true(json_object_get(all, "complete")));
    assert_int_equal(json_array_size(json_object_get(all, "components")), 1);
    assert_true(json_array_size(json_object_get(all, "equilibria")) >= 2);
    json_decref(all);
    saddle_tree_free(tree);
}

TEST(a_tree_far_too_large_for_a_table_is_solved) {
    saddle_tree *tree = poker(40);
    saddle_matrix *matrix = NULL;
    saddle_error error;
    assert_int_equal(saddle_tree_to_matrix(tree, &matrix, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "past the limit");
    json_t *exact = equilibria_json(NULL, tree, (saddle_equilibria_options){0});
    json_t *rough = equilibria_json(NULL, tree, (saddle_equilibria_options){.approximate = true});
    assert_true(json_is_true(json_object_get(exact, "exact")));
    assert_true(strtod(json_string_value(json_object_get(rough, "gap")), NULL) < 1e-9);
    json_decref(exact);
    json_decref(rough);
    saddle_tree_free(tree);
}

/* Each player knows their own moves, and sees each other move or not by the level that it is on. */
typedef struct hidden_recipe {
    FILE *out;
    uint64_t seed, shape;
    bool zero_sum, forgetful;
} hidden_recipe;

static void write_hidden(hidden_recipe *recipe, int level, int views[2]) {
    uint64_t traits = random_mix(recipe->shape + (uint64_t)level);
    int mover = (int)(traits % 3);
    int payoff = random_below(&recipe->seed, 7) - 3;
    int other = recipe->zero_sum ? -payoff : random_below(&recipe->seed, 7);
    if (level == 4 || (level > 1 && random_below(&recipe->seed, 6) == 0)) {
        fprintf(recipe->out, "(%d, %d)", payoff, other);
        return;
    }
    if (mover == 2)
        fprintf(recipe->out, "chance += (%d, %d) [", payoff, other);
    else
        fprintf(recipe->out, "@%d <s%d> [", mover + 1, views[mover]);
    for (int move = 0; move < 2; move++) {
        int next[2];
        for (int player = 0; player < 2; player++)
            next[player] =
                3 * views[player] +
                ((player == mover && !recipe->forgetful) || (traits >> (8 + player) & 1) ? move
                                                                                         : 2);
        fprintf(recipe->out, "%s%s", move ? ", " : "",
                mover < 2 ? ""
                : move    ? "1/3 -> "
                          : "2/3 -> ");
        write_hidden(recipe, level + 1, next);
    }
    putc(']', recipe->out);
}

static saddle_tree *hidden_tree(uint64_t seed, bool zero_sum, bool forgetful) {
    capture text;
    hidden_recipe recipe = {capture_start(&text), seed, random_mix(seed), zero_sum, forgetful};
    fputs("players: Ann, Bob\n", recipe.out);
    write_hidden(&recipe, 0, (int[]){1, 1});
    char *written = capture_end(&text, SADDLE_OK, NULL);
    saddle_tree *tree = read_tree(written);
    free(written);
    return tree;
}

TEST(the_sequence_form_agrees_with_the_reduced_table) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        saddle_tree *tree = hidden_tree(seed, true, false);
        saddle_matrix *matrix = NULL;
        assert_int_equal(saddle_tree_to_matrix(tree, &matrix, NULL), SADDLE_OK);
        json_t *by_tree = equilibria_json(NULL, tree, (saddle_equilibria_options){0});
        json_t *by_table =
            equilibria_json(matrix, NULL, (saddle_equilibria_options){.wanted = SADDLE_WANTED_ONE});
        assert_string_equal(json_string_value(json_object_get(by_tree, "method")), "sequence-form");
        require_member(by_tree, by_table, "value");
        json_decref(by_tree);
        json_decref(by_table);
        saddle_matrix_free(matrix);
        saddle_tree_free(tree);
    }
}

/* The first player's payoff, when each takes the action that a bit of their choices gives. */
static void play_out(const decision_map *map, node_id node, const uint64_t choices[2],
                     fmpq *payoff) {
    const saddle_tree *tree = map->tree;
    int mover = tree_mover(tree, node);
    const fmpq *own = tree_numbers(tree, node, COLUMN_PAYOFFS);
    fmpq_set(payoff, own ? own : &(fmpq){0, 1});
    fmpq_t below;
    fmpq_init(below);
    FOR_CHILDREN (tree, node, child) {
        play_out(map, child, choices, below);
        if (mover == MOVER_CHANCE)
            fmpq_addmul(payoff, below, tree_numbers(tree, child, COLUMN_PROBABILITY));
        else if ((choices[mover == 1] >> map->decision_at[node] & 1) == (child != node + 1))
            fmpq_add(payoff, payoff, below);
    }
    fmpq_clear(below);
}

static slong only_strategy_for(const reduced_table *table, const decision_map *map, int player,
                               uint64_t choices) {
    size_t sets = map->players[player].decisions.count;
    slong found = -1;
    for (slong strategy = 0; strategy < table->matrix->players[player].count; strategy++) {
        bool fits = true;
        for (size_t set = 0; set < sets; set++) {
            uint32_t action = table->plans[player].items[(size_t)strategy * sets + set];
            fits &= action == UNREACHED || action == (choices >> set & 1);
        }
        require(!fits || found < 0, "two reduced strategies fit one plan");
        found = fits ? strategy : found;
    }
    require(found >= 0, "no reduced strategy fits a plan");
    return found;
}

TEST(every_plan_pays_what_its_reduced_strategy_does_even_if_players_forget) {
    fmpq_t payoff;
    fmpq_init(payoff);
    for (uint64_t seed = 0; seed < 400; seed++) {
        saddle_tree *tree = hidden_tree(seed, false, seed % 4 > 0);
        decision_map map;
        reduced_table table;
        saddle_decisions_find(&map, tree);
        assert_int_equal(saddle_reduced_table_make(&table, &map, &(saddle_watch){0}, NULL),
                         SADDLE_OK);
        for (uint64_t trial = 0; trial < 20; trial++) {
            const uint64_t choices[2] = {random_mix(2 * trial + 1), random_mix(2 * trial + 2)};
            play_out(&map, 0, choices, payoff);
            slong cell =
                matrix_meeting(table.matrix, 0, only_strategy_for(&table, &map, 0, choices[0]),
                               only_strategy_for(&table, &map, 1, choices[1]));
            assert_true(fmpq_equal(payoff, matrix_cell(table.matrix, cell)));
        }
        saddle_reduced_table_release(&table);
        saddle_decisions_release(&map);
        saddle_tree_free(tree);
    }
    fmpq_clear(payoff);
    require_json(
        output_of(saddle("solve", "tree:[max <D> [max <E> [1, 2], 0], max <D> [max <E> [3, 9], 0]]",
                         "--json"),
                  0),
        "{'value': '9'}");
}

TEST(every_information_set_gets_probabilities_that_sum_to_one) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        saddle_tree *tree = hidden_tree(seed, seed % 2, false);
        saddle_equilibria_options options = {.size = sizeof options, .wanted = SADDLE_WANTED_ONE};
        saddle_equilibria *found = NULL;
        assert_int_equal(saddle_tree_equilibria(tree, &options, &found, NULL), SADDLE_OK);
        const saddle_equilibrium *one = saddle_equilibria_at(found, 0);
        for (int player = 0; player < 2; player++) {
            for (size_t i = 0; i < one->lengths[player]; i += 2) {
                double sum =
                    one->strategies[player][i].value + one->strategies[player][i + 1].value;
                assert_true(sum > 1 - 1e-12 && sum < 1 + 1e-12);
            }
        }
        saddle_equilibria_free(found);
        saddle_tree_free(tree);
    }
}

TEST(a_tree_becomes_its_reduced_table) {
    assert_string_equal(
        output_of(saddle("convert",
                         "tree:max[out -> 1, in -> min[l -> 0, r -> max[up -> 2, down -> -1]]]",
                         "--format", "csv"),
                  0),
        ",l,r\nout/*,1,1\nin/up,0,2\nin/down,0,-1\n");
    const char *out = output_of(saddle("solve", SOURCE_FOLDER "/examples/trees/bluff.tree"), 0);
    require_text(out, "Value: 1/3 for Ann");
    require_text(out, "call 2/3, fold 1/3");
    require_text(output_of(saddle("explain", SOURCE_FOLDER "/examples/trees/bluff.tree"), 0),
                 "bet/check");
}

TEST(a_player_who_forgets_mixes_whole_plans) {
    const char *tree = "tree:max[a -> min <m> [max <f> [1, 0], max <f> [0, 0]], b -> min <m> [max "
                       "<f> [0, 0], max <f> [0, 1]]]";
    const char *out = output_of(saddle("solve", tree), 0);
    require_text(out, "whole plans");
    require_text(out, "Value: 1/2");
    require_json(output_of(saddle("classify", tree, "--json"), 0),
                 "{'perfect_recall': false, 'method': 'reduced-table'}");
}

TEST(what_cannot_be_done_is_refused_with_the_reason) {
    require_refusal(saddle("solve", "tree:players: Driver\n@1 <x> [0, @1 <x> [4, 1]]", "--concept",
                           "sequential"),
                    "forgets");
    require_refusal(saddle("convert", "tictactoe", "--format", "csv"), "past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kuhn_poker_has_its_known_value_and_two_extreme_strategies),
        cmocka_unit_test(a_tree_far_too_large_for_a_table_is_solved),
        cmocka_unit_test(the_sequence_form_agrees_with_the_reduced_table),
        cmocka_unit_test(every_plan_pays_what_its_reduced_strategy_does_even_if_players_forget),
        cmocka_unit_test(every_information_set_gets_probabilities_that_sum_to_one),
        cmocka_unit_test(a_tree_becomes_its_reduced_table),
        cmocka_unit_test(a_player_who_forgets_mixes_whole_plans),
        cmocka_unit_test(what_cannot_be_done_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

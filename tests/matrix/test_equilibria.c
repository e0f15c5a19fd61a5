/* Equilibria, dominance and Pareto cells of random tables, against plain methods. */
#include "matrix/bimatrix/polytope.h"
#include "matrix/pure.h"
#include "support/brute_force.h"
#include "support/viewers.h"
#include <math.h>

static const saddle_equilibria_options everything = {.wanted = SADDLE_WANTED_ALL};

static saddle_matrix *tied_table(uint64_t seed, int longest) {
    slong counts[2] = {1 + random_below(&seed, longest), 1 + random_below(&seed, longest)};
    slong most = 1 + random_below(&seed, 4);
    return random_matrix(2, counts, most, random_below(&seed, 3) == 0, seed);
}

static void require_all_found(const saddle_matrix *matrix, json_t *expected) {
    json_t *solution = equilibria_json(matrix, NULL, everything);
    json_t *found = strategies_in(solution);
    require(json_is_true(json_object_get(solution, "complete")), "the list is not complete for\n%s",
            matrix_as(matrix, SADDLE_FORMAT_CSV));
    require_same_set(found, expected);
    json_decref(found);
    json_decref(solution);
    json_decref(expected);
}

TEST(tables_full_of_ties_match_brute_force) {
    for (uint64_t seed = 0; seed < (uint64_t)BY_LEVEL(150, 1500, 1500); seed++) {
        saddle_matrix *matrix = tied_table(seed, 5);
        require_all_found(matrix, brute_force_equilibria(matrix));
        saddle_matrix_free(matrix);
    }
}

/* From well within machine words, through their edge, to far past it. */
TEST(payoffs_of_any_size_match_brute_force) {
    for (uint64_t seed = 0; seed < 140; seed++) {
        saddle_matrix *matrix = random_matrix(2, (slong[]){4, 5}, 3, false, seed);
        uint64_t state = seed;
        for (slong i = 0; i < 2 * matrix->cell_count; i++) {
            fmpq_mul_2exp(matrix->payoffs + i, matrix->payoffs + i, seed);
            fmpq_add_si(matrix->payoffs + i, matrix->payoffs + i, random_below(&state, 3));
            fmpq_div_fmpz(matrix->payoffs + i, matrix->payoffs + i,
                          &(fmpz){1 + random_below(&state, 2)});
        }
        saddle_matrix_finish(matrix, seed % 4 == 0);
        require_all_found(matrix, brute_force_equilibria(matrix));
        saddle_matrix_free(matrix);
    }
}

static json_t *lrsnash_equilibria(const saddle_matrix *matrix) {
    capture text;
    FILE *out = capture_start(&text);
    fprintf(out, "%ld %ld\n", matrix->players[0].count, matrix->players[1].count);
    for (int player = 0; player < 2; player++)
        for (slong cell = 0; cell < matrix->cell_count; cell++)
            fprintf(out, "%ld\n", fmpz_get_si(&matrix_cell(matrix, cell)[player].num));
    char *game = capture_end(&text, SADDLE_OK, NULL);
    /* Each block has strategies of player 2, and then one of player 1 that goes with them all. */
    const run_result *run = shell_run(
        game,
        "file=$(mktemp); trap 'rm \"$file\"' EXIT; cat >\"$file\"; lrsnash \"$file\" | awk '"
        "function mix(  i, s) { for (i = 2; i < NF; i++) s = s (i > 2 ? \",\" : \"\") \"\\\"\" $i "
        "\"\\\"\"; return \"[\" s \"]\" }"
        "$1 == 2 { ys[n++] = mix() }"
        "$1 == 1 { for (k = 0; k < n; k++) pairs[\"[\" mix() \",\" ys[k] \"]\"]; n = 0 }"
        "END { for (p in pairs) { printf \"%s%s\", count++ ? \",\" : \"[\", p }; print \"]\" }'",
        "");
    free(game);
    return parse_and_free(strdup(output_of(run, 0)));
}

TEST(larger_tables_match_lrsnash) {
    require_installed("lrsnash");
    for (uint64_t seed = 0; seed < (uint64_t)BY_LEVEL(10, 60, 60); seed++) {
        slong counts[2] = {5 + (slong)seed % 5, 5 + (slong)seed % 4};
        saddle_matrix *matrix = random_matrix(2, counts, seed % 2 ? 4 : 1000, false, seed);
        require_all_found(matrix, lrsnash_equilibria(matrix));
        saddle_matrix_free(matrix);
    }
}

TEST(a_list_called_complete_is_complete) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        saddle_matrix *matrix = tied_table(seed, 4);
        json_t *one =
            equilibria_json(matrix, NULL, (saddle_equilibria_options){.wanted = SADDLE_WANTED_ONE});
        json_t *found = strategies_in(one);
        json_t *all = brute_force_equilibria(matrix);
        assert_int_equal(json_array_size(found), 1);
        assert_true(json_has(all, json_array_get(found, 0)));
        assert_true(json_array_size(all) == 1 || json_is_false(json_object_get(one, "complete")));
        json_decref(one);
        json_decref(found);
        json_decref(all);
        saddle_matrix_free(matrix);
    }
}

TEST(lemke_howson_ends_at_an_equilibrium_by_either_method) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        saddle_matrix *matrix = tied_table(seed, 25);
        polytope_pair pair;
        saddle_polytopes_init(&pair, matrix, NULL, &(saddle_watch){0});
        mix found[2];
        assert_true(saddle_lemke_howson(&pair, seed % 2 ? METHOD_GUIDED : METHOD_PIVOTS,
                                        &(saddle_watch){0}, found));
        equilibrium_list list = {.matrix = matrix};
        const size_t members[] = {saddle_list_strategy(&list, 0, found[0]),
                                  saddle_list_strategy(&list, 1, found[1])};
        assert_true(saddle_list_add(&list, members, true));
        saddle_list_release(&list);
        saddle_polytopes_release(&pair);
        saddle_matrix_free(matrix);
    }
}

TEST(the_check_turns_away_what_is_no_equilibrium) {
    saddle_matrix *matrix = read_matrix("[[1, -1], [-1, 1]]");
    equilibrium_list list = {.matrix = matrix};
    const size_t members[] = {
        saddle_list_strategy(&list, 0, saddle_mix_of((fmpz[]){1, 1}, 2)),
        saddle_list_strategy(&list, 1, saddle_mix_of((fmpz[]){1000001, 1000000}, 2))};
    assert_false(saddle_list_add(&list, members, true));
    assert_true(list.faulty && list.equilibria.count == 0);
    saddle_list_release(&list);
    saddle_matrix_free(matrix);
}

/* By duality, a strategy is strictly dominated exactly when the game of the others' gains over it
 * has a positive value. */
static bool is_dominated(const saddle_matrix *matrix, const dominance *found, int player,
                         slong strategy) {
    saddle_matrix *gains =
        random_matrix(2, (slong[]){found->left[player], found->left[!player]}, 0, true, 0);
    fmpq *gain = gains->payoffs;
    for (slong own = 0; own < matrix->players[player].count; own++) {
        for (slong other = 0; other < matrix->players[!player].count; other++) {
            if (found->removed_at[player][own] || found->removed_at[!player][other])
                continue;
            fmpq_sub(gain, matrix_cell(matrix, matrix_meeting(matrix, player, own, other)) + player,
                     matrix_cell(matrix, matrix_meeting(matrix, player, strategy, other)) + player);
            gain += 2;
        }
    }
    saddle_matrix_finish(gains, true);
    json_t *solution = equilibria_json(gains, NULL, (saddle_equilibria_options){0});
    bool dominated = strcmp(json_string_value(json_object_get(solution, "value")), "0") != 0;
    json_decref(solution);
    saddle_matrix_free(gains);
    return dominated;
}

TEST(strict_dominance_keeps_every_equilibrium_and_nothing_dominated) {
    size_t by_mixes = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        saddle_matrix *matrix = random_matrix(2, (slong[]){2 + (slong)seed % 5, 3}, 9, false, seed);
        dominance found;
        saddle_dominance_find(&found, matrix, STRICT_BY_ANY, &(saddle_watch){0});
        json_t *all = brute_force_equilibria(matrix);
        for (size_t i = 0; i < found.steps.count; i++) {
            const elimination *step = found.steps.items + i;
            by_mixes += step->dominator < 0;
            for (size_t k = 0; k < json_array_size(all); k++) {
                json_t *strategy = json_array_get(json_array_get(all, k), (size_t)step->player);
                assert_string_equal(
                    json_string_value(json_array_get(strategy, (size_t)step->strategy)), "0");
            }
        }
        for (int player = 0; player < 2; player++)
            for (slong i = 0; i < matrix->players[player].count; i++)
                assert_true(found.removed_at[player][i] ||
                            !is_dominated(matrix, &found, player, i));
        json_decref(all);
        saddle_dominance_release(&found);
        saddle_matrix_free(matrix);
    }
    assert_true(by_mixes > 10);
}

static bool is_stable(const saddle_matrix *matrix, slong cell, slong other) {
    int differences = 0;
    int mover = 0;
    for (int player = 0; player < matrix->player_count; player++) {
        if (matrix_strategy(matrix, cell, player) != matrix_strategy(matrix, other, player)) {
            differences++;
            mover = player;
        }
    }
    return differences != 1 ||
           fmpq_cmp(matrix_cell(matrix, cell) + mover, matrix_cell(matrix, other) + mover) >= 0;
}

TEST(pure_equilibria_and_pareto_cells_match_their_definitions) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        int players = 1 + (int)(seed % 4);
        saddle_matrix *matrix =
            random_matrix(players, (slong[]){3, 1 + (slong)seed % 3, 2, 3}, 3, false, seed);
        pure_analysis pure;
        cell_list pareto = {0};
        saddle_pure_analyse(&pure, matrix);
        assert_true(saddle_pareto_cells(matrix, &(saddle_watch){0}, &pareto));
        size_t optimal = 0;
        for (slong cell = 0; cell < matrix->cell_count; cell++) {
            bool stable = true;
            bool bettered = false;
            for (slong other = 0; other < matrix->cell_count; other++) {
                stable &= is_stable(matrix, cell, other);
                bettered |= saddle_pareto_dominates(matrix_cell(matrix, other),
                                                    matrix_cell(matrix, cell), players);
            }
            assert_int_equal(stable, is_pure_equilibrium(&pure, matrix, cell));
            assert_true(bettered || (optimal < pareto.count && pareto.items[optimal++] == cell));
        }
        assert_int_equal(optimal, pareto.count);
        free(pareto.items);
        saddle_pure_release(&pure);
        saddle_matrix_free(matrix);
    }
}

static bool stop_once_found(void *context, const saddle_equilibria_progress *progress) {
    return progress->found < *(size_t *)context;
}

TEST(a_stopped_search_keeps_what_it_found) {
    saddle_matrix *matrix = random_matrix(2, (slong[]){60, 60}, 1, false, 1);
    saddle_equilibria_options options = {.size = sizeof options,
                                         .wanted = SADDLE_WANTED_ALL,
                                         .on_progress = stop_once_found,
                                         .context = &(size_t){3}};
    saddle_equilibria *found = NULL;
    assert_int_equal(saddle_matrix_equilibria(matrix, &options, &found, NULL), SADDLE_OK);
    assert_true(found->stopped && !found->complete && found->exact && found->count >= 3);
    assert_non_null(saddle_equilibria_at(found, 2));
    assert_null(saddle_equilibria_at(found, found->count));
    saddle_equilibria_free(found);
    saddle_matrix_free(matrix);
}

TEST(doubles_stand_for_the_decimals_that_they_were_written_as) {
    saddle_matrix_data data = {.size = sizeof data,
                               .strategy_counts = (size_t[]){1, 2},
                               .payoffs = (double[]){0.1, -2.5e-7, 1e20, 0x1p-60}};
    saddle_matrix *matrix = NULL;
    assert_int_equal(saddle_matrix_new(&data, &matrix, NULL), SADDLE_OK);
    saddle_matrix *exact = read_matrix("[[(1/10, -1/4000000), (1e20, 1/1152921504606846976)]]");
    require_same_payoffs(matrix, exact);
    for (size_t i = 0; i < 4; i++)
        assert_true(saddle_matrix_payoff(exact, (int)(i % 2), (size_t[]){0, i / 2}) ==
                    data.payoffs[i]);
    assert_true(isnan(saddle_matrix_payoff(exact, 2, (size_t[]){0, 0})));
    assert_true(isnan(saddle_matrix_payoff(exact, 0, (size_t[]){1, 0})));
    saddle_matrix_free(matrix);
    saddle_matrix_free(exact);

    saddle_error error;
    data.payoffs = NULL;
    data.payoff_texts = (const char *[]){"1", "1/3", "x", "2"};
    assert_int_equal(saddle_matrix_new(&data, &matrix, &error), SADDLE_BAD_INPUT);
    require_text(error.message, "payoff 2, 'x', is not a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_full_of_ties_match_brute_force),
        cmocka_unit_test(payoffs_of_any_size_match_brute_force),
        cmocka_unit_test(larger_tables_match_lrsnash),
        cmocka_unit_test(a_list_called_complete_is_complete),
        cmocka_unit_test(lemke_howson_ends_at_an_equilibrium_by_either_method),
        cmocka_unit_test(the_check_turns_away_what_is_no_equilibrium),
        cmocka_unit_test(strict_dominance_keeps_every_equilibrium_and_nothing_dominated),
        cmocka_unit_test(pure_equilibria_and_pareto_cells_match_their_definitions),
        cmocka_unit_test(a_stopped_search_keeps_what_it_found),
        cmocka_unit_test(doubles_stand_for_the_decimals_that_they_were_written_as),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Games as they stand in Julia, Python and MATLAB, and as those print them. */
#include "support/tables.h"

#define UNEVEN "[[(3, 2), (1, 7)], [(0, 5), (2, 3)]]"
#define TALL "[[(1, 7), (2, 8)], [(3, 9), (4, 0)], [(5, 1), (6, 2)]]"
#define DILEMMA "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]]"

TEST(a_program_gives_the_game_that_it_means) {
    static const char *const samples[][2] = {
        {"p1 = Player([3 1; 0 2]); p2 = Player([2 5; 7 3])", UNEVEN},
        {"p2 = Player([2 5; 7 3])\np1 = Player([3 1; 0 2])", UNEVEN},
        {"using GameTheory\nann = Player([1 2; 3 4; 5 6])\nbob = Player([7 9 1; 8 0 2])\n"
         "g = NormalFormGame(ann, bob)\nlrsnash(g)",
         TALL},
        {"x = Player([2 5; 7 3])\ny = Player([3 1; 0 2])\ng = NormalFormGame((y, x))", UNEVEN},
        {"g = NormalFormGame([\n  Player([3 1; 0 2]),\n  Player([2 5; 7 3]),\n])", UNEVEN},
        {"A = [3 1; 0 2]\nB = [2 7; 5 3]\nNormalFormGame(Player(A), Player(B'))", UNEVEN},
        {"g = NormalFormGame([3 0; 5 1])", DILEMMA},
        {"both = [Player([3 1; 0 2]), Player([2 5; 7 3])]\ng = NormalFormGame(both)", UNEVEN},
        {"β = Player([2 5; 7 3])\nα = Player([3 1; 0 2])\nNormalFormGame(α, β)", UNEVEN},
        {"g = NormalFormGame(Int, (2, 2))\ng[1, 1] = [3, 2]\ng[1, 2] = [1, 7]\ng[2, 1] = (0, 5); "
         "g[2, 2] = [2, 3]\npure_nash(g)",
         UNEVEN},
        {"g = gt.NormalFormGame((2, 2))\ng[0, 0] = 3, 2\ng[0, 1] = 1, 7",
         "[[(3, 2), (1, 7)], [(0, 0), (0, 0)]]"},
        {"b = Array{Int}(undef, 1, 2, 2)\nb[1, 1, :] = [3, 2]\nb[1, 2, :] = [1, 7]\ng = "
         "NormalFormGame(b)",
         "[[(3, 2), (1, 7)]]"},
        {"g = NormalFormGame([(3, 2) (1, 7)\n (0, 5) (2, 3)])\ndisplay(g)", UNEVEN},
        {"julia> p1 = Player([3 1; 0 2])\n2×2 Player{2, Int64}:\n 3  1\n 0  2\n\n"
         "julia> p2 = Player([2 5; 7 3])\n2×2 Player{2, Int64}:\n 2  5\n 7  3",
         UNEVEN},
        {"3×2 Player{2, Int64}:\n 1  2\n 3  4\n 5  6\n\n2×3 Player{2, Int64}:\n 7  9  1\n 8  0  2",
         TALL},
        {"2×2 NormalFormGame{2, Int64}:\n [3, 2]  [1, 7]\n [0, 5]  [2, 6//2]", UNEVEN},
        {"3×2 NormalFormGame{2, Int64}:\n (1, 7)  (2, 8)\n (3, 9)  (4, 0)\n (5, 1)  (6, 2)\n",
         TALL},
        {"1×2×2 NormalFormGame{3, Float64}:\n[:, :, 1] =\n (1.0, 2.0, 3.0)  (4.0, 5.0, 6.0)\n\n"
         "[:, :, 2] =\n (7.0, 8.0, 9.0)  (0.0, 1.0, 2.0)",
         "{\"payoffs\": [[[[1, 2, 3], [7, 8, 9]], [[4, 5, 6], [0, 1, 2]]]]}"},
        {"Player in a 2-player normal form game with payoff array:\n[[3, 1],\n [0, 2]]\n"
         "Player in a 2-player normal form game with payoff array:\n[[2, 5],\n [7, 3]]",
         UNEVEN},
        {"import nashpy as nash\nA = np.array([[3, 0], [5, 1]])\ngame = nash.Game(A, A.T)\n"
         "list(game.support_enumeration())",
         DILEMMA},
        {"A = np.array([[3, 1], [0, 2]])\nB = -A", "[[3, 1], [0, 2]]"},
        {"u2 = [2 7; 5 3];\nu1 = [3 1; 0 2]; % the row player's", UNEVEN},
        {"Ann gets\n[3 1; 0 2]\nand Bob gets\n[2 7; 5 3]", UNEVEN},
        {"([[3, 1], [0, 2]], [[2, 7], [5, 3]])", UNEVEN},
        {"Payoffs (in euros): [[3, 1], [0, 2]]\nB: list = [[2, 7], [5, 3]]", UNEVEN},
        {"transpose([1 2 3; 4 5 6])", "[[1, 4], [2, 5], [3, 6]]"},
        {"np.array([[np.int64(3), np.float64(0.5)]])", "[[3, 0.5]]"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++)
        require_tables_alike(samples[i][0], samples[i][1], SADDLE_FORMAT_NFG);
}

TEST(what_could_change_the_game_is_refused) {
    static const char *const faults[][2] = {
        {"Player([3 1; 0 2])", "half a game"},
        {"2×2 Player{2, Int64}:\n 3  1\n 0  2", "half a game"},
        {"2×2 NormalFormGame{2, Int64}:\n (3, 2)  (1, 7)\n (0, 5)", "a payoff for each player"},
        {"Player([1 2 3; 4 5 6]), Player([1 2 3; 4 5 6])", "of one size"},
        {"NormalFormGame([1 2 3; 4 5 6])", "must be square"},
        {"g = NormalFormGame([3 0; 5 1])\ng[1, 1] = [4, 4]", "line 2"},
        {"g = NormalFormGame((3, 3))\ng[1, 1] = [3, 2]", "from 0 or from 1"},
        {"g = NormalFormGame((2, 2))\ng[0, 2] = [3, 2]", "no such cell"},
        {"g = NormalFormGame((2, 2))\nfor i in 1:2\n g[i, i] = [1, 1]\nend", "line 3"},
        {"b = Array{Int}(undef, 1, 2, 2)\nb[1, 2, :] = [3, 2]\nNormalFormGame(b)", "never set"},
        {"A <- matrix(c(3, -1, -2, 4), nrow = 2)", "R code"},
        {"Symmetric([1 2; 3 4])", "what 'Symmetric' makes"},
        {"A = [[1, 2]]\nA *= -1", "no arithmetic"},
        {"A = [[1, 2]]\nA = [[3, 4]]", "given twice"},
        {"M = [[1, 2]]\nA = np.array(M)", "name them A and B"},
        {"[1 2]\n[3 4]\n[5 6]", "a third table"},
        {"[[1,2] [3,4]]", "columns in Julia"},
        {"A = [1, 2,\n 3, 4]", "semicolon"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(faults); i++)
        require_bad_table(faults[i][0], faults[i][1]);
}

TEST(players_are_known_for_a_table_without_being_told) {
    const char *text = "p1 = Player([-3 1; 0 0]); p2 = Player([-3 0; 1 0])";
    const char *output = output_of(saddle_reading(text, "solve", "-", "--json"), 0);
    require_json(output, "{'pure_equilibria': [[0, 1], [1, 0]]}");
    require_text(output, "\"1/4\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_gives_the_game_that_it_means),
        cmocka_unit_test(what_could_change_the_game_is_refused),
        cmocka_unit_test(players_are_known_for_a_table_without_being_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

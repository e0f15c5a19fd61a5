/* The well-known games in examples/classics, which are written as a hobbyist would write them. */
#include "support/program.h"

#define CLASSIC(name) LUA_EXAMPLE("classics/" name)

/* Those of checkers are its known perft. The others follow from the rules: none can end or
 * capture so soon. */
TEST(each_has_the_right_count_of_moves_and_no_fault) {
    static const char *const games[][3] = {
        {CLASSIC("checkers"), "5", "{'by_ply': [1, 7, 49, 302, 1469, 7361]}"},
        {CLASSIC("ultimate-tic-tac-toe"), "3", "{'by_ply': [1, 81, 720, 6336]}"},
        {CLASSIC("hex"), "3", "{'by_ply': [1, 25, 600, 13800]}"},
        {CLASSIC("morris"), "3", "{'by_ply': [1, 16, 240, 3360]}"},
        {CLASSIC("quarto"), "3", "{'by_ply': [1, 16, 256, 3840]}"},
        {CLASSIC("atari-go"), "2", "{'by_ply': [1, 25, 600]}"},
        {CLASSIC("no-thanks"), "3", "{'by_ply': [1, 7, 14, 56]}"}};
    for (size_t i = 0; i < SADDLE_LENGTH(games); i++) {
        require_json(output_of(saddle("count", games[i][0], "--depth", games[i][1], "--json"), 0),
                     games[i][2]);
        require_json(output_of(saddle("check", games[i][0], "--games", "2", "--json"), 0),
                     "{'ok': true}");
    }
}

TEST(each_ends_as_its_rules_say) {
    static const char *const endings[][3] = {
        {CLASSIC("hex"), "a1 b1 a2 b2 a3 b3 a4 b4 a5", "Red has won"},
        {CLASSIC("atari-go"), "a2 a1 b1", "black has won"},
        {CLASSIC("quarto"), "p0001 a1 p0011 b1 p0101 c1 p1111 d1", "has won"},
        {CLASSIC("no-thanks"), "3 take 4 take 9 pass take 6 take 7 pass take",
         "Ann gets -2, Bob gets -13, Cy gets -4"}};
    for (size_t i = 0; i < SADDLE_LENGTH(endings); i++)
        require_text(output_of(saddle("eval", endings[i][0], "--moves", endings[i][1]), 0),
                     endings[i][2]);
    require_text(
        output_of(saddle("eval", CLASSIC("morris"), "--moves", "a5 a1 c5 c1 e5xa1", "--json"), 0),
        "\"amounts\": [6.0, 5.0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_the_right_count_of_moves_and_no_fault),
        cmocka_unit_test(each_ends_as_its_rules_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A saved strategy, as CSV or JSON, for a small game of bluff. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char game[] = "chance\n"
                               "  @1 <high>\n    fold -> -1\n    bet -> @2 <bet> [1, 2]\n"
                               "  @1 <low>\n    fold -> -1\n    bet -> @2 <bet> [1, -2]\n";
    static saddle_input *input;
    saddle_error error = {""};
    insist(input || (input = read_game(game, strlen(game), "bluff.tree", 0, &error)),
           error.message);
    FILE *file = tmpfile();
    saddle_equilibria_options options = {.size = sizeof options,
                                         .strategy = path_with(bytes, size, file)};
    saddle_equilibria *tested = NULL;
    if (accepted(saddle_tree_equilibria(input->tree, &options, &tested, &error), &error)) {
        insist(tested->gap >= 0 && tested->gap <= 6, "no player can gain so much");
        insist(saddle_equilibria_write(tested, SADDLE_FORMAT_TEXT, nowhere(), &error) == SADDLE_OK,
               error.message);
    }
    saddle_equilibria_free(tested);
    fclose(file);
    return 0;
}

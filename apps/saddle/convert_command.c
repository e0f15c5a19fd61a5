#include "options.h"

static cli_status run_convert(const request *asked, const saddle_input *input, FILE *out) {
    saddle_tree *unfolded = NULL;
    saddle_error error;
    cli_status status =
        input->game ? cli_unfold(asked, input->game, &unfolded)
                    : options_forbid(asked, OPTION(DEPTH) | OPTION(SYMMETRY), "converting a tree");
    if (status == CLI_DONE)
        status = cli_check(
            saddle_tree_write(input->game ? unfolded : input->tree, asked->format, out, &error),
            NULL, &error);
    saddle_tree_free(unfolded);
    return status;
}

const command convert_command = {
    .name = "convert",
    .summary = "Write a game in another format.",
    .examples = "  saddle convert 'tree:[[3,5],[2,9]]' --format efg\n"
                "  saddle convert entry.efg --out entry.tree\n"
                "  saddle convert tictactoe --depth 2 --up-to-symmetry --format json\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(ROOT) | OPTION(DEPTH) | OPTION(SYMMETRY),
    .formats = FORMAT(TREE) | FORMAT(JSON) | FORMAT(EFG),
    .run = run_convert,
};

#include "ending.h"
#include "options.h"
#include "output.h"
#include "quantity.h"

static const char *const sum_names[] = {NULL, "zero", "positive", "negative", "mixed"};

static json_t *json_truth(saddle_truth truth) {
    return truth == SADDLE_TRUTH_UNKNOWN ? json_null() : json_boolean(truth == SADDLE_TRUTH_YES);
}

static json_t *as_json(const saddle_classification *game) {
    return json_pack("{so so so so so so so so ss? sb sb ss}", "players",
                     game->player_count ? json_integer(game->player_count) : json_null(),
                     "discrete", json_truth(game->discrete), "finite", json_truth(game->finite),
                     "deterministic", json_truth(game->deterministic), "simultaneous",
                     json_truth(game->simultaneous), "perfect_information",
                     json_truth(game->perfect_information), "perfect_recall",
                     json_truth(game->perfect_recall), "constant_sum",
                     json_truth(game->constant_sum), "sum", sum_names[game->sum], "declared",
                     game->declared, "explored", game->explored, "method", game->method);
}

static const char *either(saddle_truth truth, const char *yes, const char *no) {
    return truth == SADDLE_TRUTH_UNKNOWN ? "unknown" : truth == SADDLE_TRUTH_YES ? yes : no;
}

static const char *source_of(const saddle_classification *game) {
    if (game->explored)
        return "The length was worked out from the game's positions; the rest follows from its "
               "rules.";
    if (!game->declared)
        return "All of these were worked out from the game itself.";
    return game->finite == SADDLE_TRUTH_UNKNOWN
               ? "Nothing says or shows whether play must end; the rest follows from what is given."
               : "All of these are declared by the game's rules.";
}

static void print_classification(const saddle_classification *game, FILE *out) {
    fprintf(out, "Players      %s\n",
            game->player_count ? phrase_number((uint64_t)game->player_count).text : "unknown");
    fprintf(out, "Choices      %s\n", either(game->discrete, "discrete", "continuous"));
    fprintf(out, "Length       %s\n",
            either(game->finite, "finite", "infinite: play may never end"));
    fprintf(out, "Chance       %s\n", either(game->deterministic, "none: deterministic", "random"));
    fprintf(out, "Sum          %s%s\n", game->sum ? sum_names[game->sum] : "unknown",
            game->sum == SADDLE_SUM_ZERO || game->constant_sum == SADDLE_TRUTH_UNKNOWN
                ? ""
                : either(game->constant_sum, ", and constant", ", and not constant"));
    fprintf(out, "Moves        %s\n", either(game->simultaneous, "simultaneous", "sequential"));
    fprintf(out, "Information  %s%s\n\n", either(game->perfect_information, "perfect", "imperfect"),
            game->perfect_recall == SADDLE_TRUTH_NO ? ", and so is recall" : "");
    fprintf(out, "%s\nMethod: %s\n", source_of(game), game->advice);
}

static cli_status run_classify(const request *asked, const saddle_input *input, FILE *out) {
    ending_set_deadline(asked->seconds);
    saddle_classification *game = NULL;
    saddle_position *position = NULL;
    saddle_error error;
    cli_status status = input->game ? cli_open_position(asked, input->game, &position) : CLI_DONE;
    /* Exploring stops in time to print what is known. */
    saddle_classify_options limits = {
        .size = sizeof limits, .memory = asked->memory, .seconds = asked->seconds / 2};
    if (status == CLI_DONE)
        status = cli_check(saddle_classify_within(input, &limits, &game, &error), NULL, &error);
    if (game && game->contradiction)
        cli_complain(CLI_DONE, "warning: %s", game->contradiction);
    if (game && wants_json(asked))
        status = output_json(out, as_json(game));
    else if (game)
        print_classification(game, out);
    saddle_classification_free(game);
    saddle_position_free(position);
    return status;
}

const command classify_command = {
    .name = "classify",
    .summary = "Say what kind of game it is, and which method solves it.",
    .about = ABOUT_ANY_GAME "A script may declare its properties and nothing else.",
    .examples = "  saddle classify connect4\n"
                "  saddle classify 'matrix:[[(-1,-1),(-3,0)],[(0,-3),(-2,-2)]]'\n"
                "  saddle classify poker.efg --json\n",
    .options = GAME_OPTIONS | FILE_OPTIONS,
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .takes_properties = true,
    .run = run_classify,
};

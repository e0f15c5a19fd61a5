#include "board.h"
#include "thinking.h"
#include <string.h>

static json_t *numbers_json(const double *numbers, double factor, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        list = json_appended(list, json_real(numbers[i] * factor + 0.0));
    return list;
}

static json_t *as_json(const saddle_game *game, const saddle_position *position,
                       const saddle_assessment *assessment) {
    int players = saddle_game_player_count(game);
    int mover = saddle_position_player(position);
    json_t *features = json_array();
    for (size_t i = 0; i < assessment->term_count; i++) {
        const saddle_term *term = assessment->terms[i];
        features = json_appended(
            features, json_pack("{ss sf so so}", "name", term->name, "weight", term->weight,
                                "amounts", numbers_json(term->amounts, 1, players), "contributions",
                                numbers_json(term->amounts, term->weight, players)));
    }
    json_t *object = board_json(json_object(), game, position);
    object =
        json_with(object, "score", json_real(assessment->estimates[mover < 0 ? 0 : mover] + 0.0));
    object = json_with(object, "estimates", numbers_json(assessment->estimates, 1, players));
    object = json_with(object, "sums", numbers_json(assessment->sums, 1, players));
    return json_with(object, "features", features);
}

/* The columns that a text takes, where each character takes one. */
static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

static void print_label(FILE *out, const char *label, int width) {
    fprintf(out, "  %s%*s", label, width - width_of(label), "");
}

static void print_table(FILE *out, const saddle_game *game, const saddle_assessment *assessment) {
    int players = saddle_game_player_count(game);
    int width = width_of("estimated payoff");
    for (size_t i = 0; i < assessment->term_count; i++)
        width = width_of(assessment->terms[i]->name) > width ? width_of(assessment->terms[i]->name)
                                                             : width;
    print_label(out, "feature", width);
    fprintf(out, " %8s", "weight");
    for (int player = 0; player < players; player++)
        fprintf(out, " %10s %8s", saddle_game_player_name(game, player), "worth");
    for (size_t i = 0; i < assessment->term_count; i++) {
        const saddle_term *term = assessment->terms[i];
        fputc('\n', out);
        print_label(out, term->name, width);
        fprintf(out, " %8.4g", term->weight);
        for (int player = 0; player < players; player++)
            fprintf(out, " %10.4g %8.3f", term->amounts[player],
                    term->weight * term->amounts[player] + 0.0);
    }
    fputc('\n', out);
    for (int row = 0; row < 2; row++) {
        fputc('\n', out);
        print_label(out, row ? "estimated payoff" : "sum", width + 9);
        for (int player = 0; player < players; player++)
            fprintf(out, " %19.3f", (row ? assessment->estimates : assessment->sums)[player] + 0.0);
    }
    fputc('\n', out);
}

static cli_status print_assessment(FILE *out, const saddle_game *game,
                                   const saddle_position *position,
                                   const saddle_assessment *assessment) {
    cli_status status = board_print(out, game, position, true);
    if (status != CLI_DONE)
        return status;
    if (saddle_position_is_over(position)) {
        board_print_ending(out, game, position);
        return CLI_DONE;
    }
    fprintf(out, "%s to move.\n\n", board_mover(game, position));
    if (assessment->term_count == 0)
        fputs("This game has no features, so it estimates 0, and 'saddle best' goes by random "
              "games.\n",
              out);
    else
        print_table(out, game, assessment);
    return CLI_DONE;
}

static cli_status run_eval(const request *asked, const saddle_input *input, FILE *out) {
    saddle_position *position = NULL;
    saddle_weights *weights = NULL;
    saddle_assessment *assessment = NULL;
    saddle_error error;
    cli_status status = thinking_needs_rules(input, "eval");
    if (status == CLI_DONE)
        status = cli_open_position(asked, input->game, &position);
    if (status == CLI_DONE)
        status = cli_read_weights(asked->weights, input->game, &weights);
    if (status == CLI_DONE)
        status = cli_check(saddle_evaluate(position, weights, &assessment, &error), NULL, &error);
    if (status == CLI_DONE && assessment)
        status = wants_json(asked) ? output_json(out, as_json(input->game, position, assessment))
                                   : print_assessment(out, input->game, position, assessment);
    saddle_assessment_free(assessment);
    saddle_weights_free(weights);
    saddle_position_free(position);
    return status;
}

const command eval_command = {
    .name = "eval",
    .summary = "Show a position's evaluation, feature by feature.",
    .examples = "  saddle eval othello --moves \"F5 D6 C3\"\n"
                "  saddle eval my-game.lua --json\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(WEIGHTS),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_eval,
};

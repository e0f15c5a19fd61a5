#include "board.h"
#include "ending.h"
#include "thinking.h"
#include <math.h>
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
    json_t *groups = json_array();
    for (size_t i = 0; i < assessment->group_count; i++) {
        const saddle_group *group = assessment->groups[i];
        groups = json_appended(groups, json_pack("{ss so}", "name", group->name, "contributions",
                                                 numbers_json(group->sums, 1, players)));
    }
    return json_with(json_with(object, "groups", groups), "features", features);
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

static bool is_present(const saddle_term *term, int players) {
    for (int player = 0; player < players; player++)
        if (term->amounts[player] != 0)
            return true;
    return false;
}

static void print_shares(FILE *out, const char *label, int width, const double *shares,
                         int players) {
    print_label(out, label, width);
    for (int player = 0; player < players; player++)
        fprintf(out, " %9.3f", shares[player] + 0.0);
    if (players == 2)
        fprintf(out, " %+11.3f", round(1000 * (shares[0] - shares[1])) / 1000 + 0.0);
    fputc('\n', out);
}

static void print_groups(FILE *out, const saddle_game *game, const saddle_assessment *assessment) {
    int players = saddle_game_player_count(game);
    int width = width_of("estimated payoff");
    for (size_t i = 0; i < assessment->group_count; i++)
        if (width_of(assessment->groups[i]->name) > width)
            width = width_of(assessment->groups[i]->name);
    print_label(out, "group", width);
    for (int player = 0; player < players; player++)
        fprintf(out, " %9s", saddle_game_player_name(game, player));
    fputs(players == 2 ? "  difference\n" : "\n", out);
    for (size_t i = 0; i < assessment->group_count; i++)
        print_shares(out, assessment->groups[i]->name, width, assessment->groups[i]->sums, players);
    fputc('\n', out);
    print_shares(out, "sum", width, assessment->sums, players);
    print_label(out, "estimated payoff", width);
    for (int player = 0; player < players; player++)
        fprintf(out, " %9.3f", assessment->estimates[player] + 0.0);
    fputs("\n\n--all lists the features in each group.\n", out);
}

/* Features that come in groups are many, so those that nobody has are left out. */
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
        if (assessment->group_count && !is_present(term, players))
            continue;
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
                                   const saddle_assessment *assessment, bool in_full) {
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
    else if (assessment->group_count && !in_full)
        print_groups(out, game, assessment);
    else
        print_table(out, game, assessment);
    return CLI_DONE;
}

static cli_status run_eval(const request *asked, const saddle_input *input, FILE *out) {
    ending_set_deadline(asked->seconds);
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
                                   : print_assessment(out, input->game, position, assessment,
                                                      ASKED_FOR(asked, ALL));
    saddle_assessment_free(assessment);
    saddle_weights_free(weights);
    saddle_position_free(position);
    return status;
}

const command eval_command = {
    .name = "eval",
    .summary = "Show a position's evaluation, feature by feature.",
    .about = ABOUT_BOARDS "It does not search: 'saddle best' does.",
    .examples = "  saddle eval othello --moves \"F5 D6 C3\"\n"
                "  saddle eval chess --moves \"e4 c5 Nf3\" --all\n"
                "  saddle eval my-game.lua --json\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(WEIGHTS) | OPTION(ALL),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_eval,
};

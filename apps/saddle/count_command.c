#include "output.h"
#include "progress.h"
#include "quantity.h"

static const char *const unit_keys[] = {"sequences", "positions", "symmetry_classes"};
static const char *const unit_headings[] = {"move sequences", "positions", "up to symmetry"};

static saddle_count_unit unit_of(const request *asked) {
    if (ASKED_FOR(asked, SYMMETRY))
        return SADDLE_COUNT_SYMMETRY_CLASSES;
    return ASKED_FOR(asked, DISTINCT) ? SADDLE_COUNT_POSITIONS : SADDLE_COUNT_SEQUENCES;
}

static uint64_t total_of(const saddle_tally *tally) {
    uint64_t total = 0;
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        total += tally->by_ply[ply];
    return total;
}

static bool on_progress(void *context, const saddle_tally *so_far) {
    (void)context;
    uint64_t counted = total_of(so_far);
    if (progress_due(so_far->seconds))
        progress_show_search(so_far->seconds, counted,
                             phrase_of("%s counted", phrase_number(counted).text).text);
    return !ending_is_asked();
}

static json_t *tally_as_json(const request *asked, const saddle_game *game,
                             const saddle_tally *tally) {
    json_t *by_ply = json_array();
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        by_ply = json_appended(by_ply, json_integer((json_int_t)tally->by_ply[ply]));
    return json_pack("{ss ss so sb sI so sI s{sI sI sI} sf}", "game", saddle_game_name(game),
                     "unit", unit_keys[unit_of(asked)], "depth",
                     ASKED_FOR(asked, DEPTH) ? json_integer(asked->depth) : json_null(), "complete",
                     tally->complete, "leaves", (json_int_t)tally->leaves, "by_ply", by_ply,
                     "total", (json_int_t)total_of(tally), "finished", "wins",
                     (json_int_t)tally->wins, "draws", (json_int_t)tally->draws, "losses",
                     (json_int_t)tally->losses, "seconds", tally->seconds);
}

static void print_tally(FILE *out, const request *asked, const saddle_game *game,
                        const saddle_tally *tally) {
    fprintf(out, "%s\n\n  ply %19s\n", saddle_game_name(game), unit_headings[unit_of(asked)]);
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        fprintf(out, "%5zu %19s\n", ply, phrase_number(tally->by_ply[ply]).text);
    fprintf(out, "  sum %19s\n\n", phrase_number(total_of(tally)).text);

    uint64_t finished = tally->wins + tally->draws + tally->losses;
    fprintf(out, "Leaves: %s", phrase_number(tally->leaves).text);
    uint64_t standing = (size_t)asked->depth < tally->ply_count ? tally->by_ply[asked->depth] : 0;
    if (finished > 0 && ASKED_FOR(asked, DEPTH) && (standing > 0 || tally->leaves == 0))
        fprintf(out, "%s %s ended before ply %d",
                standing < tally->leaves ? ", of which" : "; another", phrase_number(finished).text,
                asked->depth);
    if (finished > 0 &&
        (saddle_game_player_count(game) != 2 || !saddle_game_is_win_draw_loss(game)))
        fprintf(out, " (%s gains in %s, loses in %s and gets 0 in %s)",
                saddle_game_player_name(game, 0), phrase_number(tally->wins).text,
                phrase_number(tally->losses).text, phrase_number(tally->draws).text);
    else if (finished > 0)
        fprintf(out, " (%s won by %s, %s by %s, %s drawn)", phrase_number(tally->wins).text,
                saddle_game_player_name(game, 0), phrase_number(tally->losses).text,
                saddle_game_player_name(game, 1), phrase_number(tally->draws).text);
    fputs(".\n", out);
    fprintf(out, "Counted in %s.\n", phrase_duration(tally->seconds).text);
}

static cli_status count_position(const request *asked, const saddle_game *game,
                                 const saddle_position *position, FILE *out) {
    saddle_count_options options = {.size = sizeof options,
                                    .unit = unit_of(asked),
                                    .memory = asked->memory,
                                    .seconds = asked->seconds,
                                    .on_progress = on_progress};
    saddle_tally *tally = NULL;
    saddle_error error;
    int depth = ASKED_FOR(asked, DEPTH) ? asked->depth : SADDLE_TO_THE_END;
    progress_begin();
    cli_status status =
        cli_check(saddle_count(position, depth, &options, &tally, &error), NULL, &error);
    progress_clear();
    if (status != CLI_DONE)
        return status;
    if (wants_json(asked))
        status = output_json(out, tally_as_json(asked, game, tally));
    else if (tally->complete)
        print_tally(out, asked, game, tally);
    else
        fprintf(out, "Stopped after %s, at %s so far. A smaller --depth would finish sooner.\n",
                phrase_duration(tally->seconds).text,
                phrase_count(tally->leaves, "leaf", "leaves").text);
    if (tally->memory_full)
        cli_complain(CLI_STOPPED, "the positions do not fit in memory; raise --memory");
    if (status == CLI_DONE && !tally->complete)
        status = CLI_STOPPED;
    saddle_tally_free(tally);
    return status;
}

static cli_status run_count(const request *asked, const saddle_input *input, FILE *out) {
    if (!input->game)
        return cli_complain(
            CLI_BAD_INPUT,
            "count is for board games; 'saddle solve' gives the size of a tree or table");
    saddle_position *position = NULL;
    cli_status status = cli_open_position(asked, input->game, &position);
    if (status == CLI_DONE)
        status = count_position(asked, input->game, position, out);
    saddle_position_free(position);
    return status;
}

const command count_command = {
    .name = "count",
    .summary = "Count move sequences (perft) or distinct positions.",
    .about = ABOUT_BOARDS "Without --depth, it follows every game to its end.",
    .examples = "  saddle count othello --depth 9\n"
                "  saddle count connect4 --depth 8 --distinct\n"
                "  saddle count tictactoe --up-to-symmetry\n",
    .options = GAME_OPTIONS | OPTION(AS) | OPTION(DEPTH) | OPTION(DISTINCT) | OPTION(SYMMETRY),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .run = run_count,
};

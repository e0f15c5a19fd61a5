#include "render/board/count_report.h"

#include "text/setting.h"

static uint64_t total_of(const saddle_tally *tally) {
    uint64_t total = 0;
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        total += tally->by_ply[ply];
    return total;
}

phrase saddle_count_report_progress(const saddle_tally *so_far) {
    uint64_t total = total_of(so_far);
    return saddle_phrase_search_progress(
        so_far->seconds, total, saddle_phrase("%s counted", saddle_phrase_number(total).text));
}

void saddle_count_report_json(json_writer *json, const count_report *report) {
    static const char *const units[] = {"sequences", "positions", "symmetry_classes"};
    const saddle_tally *tally = report->tally;
    saddle_json_string(json, "game", saddle_game_name(report->game));
    saddle_json_string(json, "unit", units[report->unit]);
    saddle_json_integer_or_null(json, "depth", report->depth != SADDLE_TO_THE_END, report->depth);
    saddle_json_bool(json, "complete", tally->complete);
    saddle_json_integer(json, "leaves", (int64_t)tally->leaves);
    saddle_json_array(json, "by_ply");
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        saddle_json_integer(json, NULL, (int64_t)tally->by_ply[ply]);
    saddle_json_end_array(json);
    saddle_json_integer(json, "total", (int64_t)total_of(tally));
    saddle_json_object(json, "finished");
    saddle_json_integer(json, "wins", (int64_t)tally->wins);
    saddle_json_integer(json, "draws", (int64_t)tally->draws);
    saddle_json_integer(json, "losses", (int64_t)tally->losses);
    saddle_json_end_object(json);
    if (report->set_counts) {
        saddle_json_array(json, "information_sets");
        for (int player = 0; player < saddle_game_player_count(report->game); player++)
            saddle_json_integer(json, NULL, (int64_t)report->set_counts[player]);
        saddle_json_end_array(json);
    }
    saddle_json_real(json, "seconds", tally->seconds);
}

static void print_finished_games(FILE *out, const count_report *report) {
    const saddle_tally *tally = report->tally;
    uint64_t finished = tally->wins + tally->draws + tally->losses;
    if (finished == 0)
        return;
    uint64_t at_depth = (size_t)report->depth < tally->ply_count ? tally->by_ply[report->depth] : 0;
    if (report->depth != SADDLE_TO_THE_END && (at_depth > 0 || tally->leaves == 0))
        fprintf(out, "%s %s ended before ply %d",
                at_depth < tally->leaves ? ", of which" : "; another",
                saddle_phrase_number(finished).text, report->depth);
    const char *first = saddle_game_player_name(report->game, 0);
    phrase wins = saddle_phrase_number(tally->wins);
    phrase losses = saddle_phrase_number(tally->losses);
    phrase draws = saddle_phrase_number(tally->draws);
    if (saddle_game_player_count(report->game) == 2 && saddle_game_is_win_draw_loss(report->game))
        fprintf(out, " (%s won by %s, %s by %s, %s drawn)", wins.text, first, losses.text,
                saddle_game_player_name(report->game, 1), draws.text);
    else
        fprintf(out, " (%s gains in %s, loses in %s and gets 0 in %s)", first, wins.text,
                losses.text, draws.text);
}

void saddle_count_report_text(FILE *out, const count_report *report) {
    static const char *const units[] = {"move sequences", "positions", "up to symmetry"};
    const saddle_tally *tally = report->tally;
    phrase time = saddle_phrase_duration(tally->seconds);
    if (!tally->complete) {
        fprintf(out, "Stopped after %s, at %s so far. A smaller %s would finish sooner.\n",
                time.text, saddle_phrase_count(tally->leaves, "leaf", "leaves").text,
                SETTING("depth"));
        return;
    }
    fprintf(out, "%s\n\n  ply %19s\n", saddle_game_name(report->game), units[report->unit]);
    for (size_t ply = 0; ply < tally->ply_count; ply++)
        fprintf(out, "%5zu %19s\n", ply, saddle_phrase_number(tally->by_ply[ply]).text);
    fprintf(out, "  sum %19s\n\nLeaves: %s", saddle_phrase_number(total_of(tally)).text,
            saddle_phrase_number(tally->leaves).text);
    print_finished_games(out, report);
    size_t players = report->set_counts ? (size_t)saddle_game_player_count(report->game) : 0;
    for (size_t player = 0; player < players; player++)
        fprintf(out, "%s%s for %s",
                player ? saddle_list_joint(player, players) : ".\nInformation sets: ",
                saddle_phrase_number(report->set_counts[player]).text,
                saddle_game_player_name(report->game, (int)player));
    fprintf(out, ".\nCounted in %s.\n", time.text);
}

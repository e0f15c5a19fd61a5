#include "standing.h"

#include "output.h"
#include "progress.h"
#include "quantity.h"

bool standing_progress(void *context, const saddle_standing *so_far) {
    (void)context;
    if (progress_due(so_far->seconds))
        progress_show(so_far->seconds,
                      phrase_of("+%d =%d -%d  Elo %+.0f +/- %.0f", so_far->wins, so_far->draws,
                                so_far->losses, so_far->elo, so_far->elo_error)
                          .text);
    return !ending_is_asked();
}

void standing_print(FILE *out, const char *first, const saddle_game *game,
                    const saddle_standing *standing) {
    fprintf(out, "%s won %d, drew %d and lost %d: %.1f%%", first, standing->wins, standing->draws,
            standing->losses, 100 * standing->score);
    if (standing->by_seat || !saddle_game_is_win_draw_loss(game))
        fprintf(out, ", with a mean payoff of %+.2f", standing->mean_payoff);
    if (standing->by_seat)
        fprintf(out, " against %+.2f", standing->second_mean_payoff);
    if (standing->adjudicated)
        fprintf(out, ". Of the draws, %d would not end", standing->adjudicated);
    if (standing->by_seat)
        fputs(
            ".\nA win is being paid more than the other player was in the same seat, with the same "
            "opening and dice",
            out);
    fprintf(out, ".\nElo: %+.0f +/- %.0f (95%%)%s\n", standing->elo + 0.0, standing->elo_error,
            standing->score == 0 || standing->score == 1
                ? "; after a clean sweep, the true gap may be far wider"
                : "");
}

json_t *standing_json(json_t *object, const saddle_standing *standing) {
    json_t *keys = json_pack(
        "{si si si si si sf sf sf sf si sb sf}", "games", standing_games(standing), "wins",
        standing->wins, "draws", standing->draws, "losses", standing->losses, "adjudicated",
        standing->adjudicated, "score", standing->score, "mean_payoff", standing->mean_payoff,
        "elo", standing->elo, "elo_error", standing->elo_error, "opening_plies",
        standing->opening_plies, "complete", standing->complete, "seconds", standing->seconds);
    keys = json_with(keys, "by_seat", json_boolean(standing->by_seat));
    if (standing->by_seat)
        keys = json_with(keys, "second_mean_payoff", json_real(standing->second_mean_payoff));
    if (json_object_update_new(object, keys) == 0)
        return object;
    json_decref(object);
    return NULL;
}

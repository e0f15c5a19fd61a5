#include "board.h"
#include "keeping.h"
#include "report.h"
#include <string.h>

static const char *player_name(const report *solved, bool mover) {
    int player = saddle_position_player(solved->position);
    return saddle_game_player_name(solved->game, mover ? player : !player);
}

static phrase plies(int count) {
    return phrase_count((uint64_t)count, "ply", "plies");
}

static phrase describe_race(const report *solved, const saddle_verdict *verdict) {
    if (!verdict_outcome(verdict)) {
        int safe_for = verdict->plies.lower - 1;
        bool mover = verdict->payoff.upper > 0;
        if (verdict->payoff.lower == 0 || verdict->payoff.upper == 0)
            return phrase_of("%s wins or it is a draw", player_name(solved, mover));
        return safe_for > 0
                   ? phrase_of("neither side can force a win within %s", plies(safe_for).text)
                   : phrase_of("nothing is proven yet");
    }
    const char *winner = player_name(solved, verdict->payoff.lower > 0);
    if (verdict->plies.lower == verdict->plies.upper)
        return phrase_of("%s wins in %s", winner, plies(verdict->plies.upper).text);
    if (ASKED_FOR(solved->asked, OUTCOME))
        return phrase_of("%s wins", winner);
    return phrase_of("%s wins in %d to %s", winner, verdict->plies.lower,
                     plies(verdict->plies.upper).text);
}

static phrase describe_margin(const report *solved, const saddle_verdict *verdict) {
    if (!verdict_outcome(verdict))
        return phrase_of("the margin for %s is from %d to %d", player_name(solved, true),
                         verdict->payoff.lower, verdict->payoff.upper);
    bool mover_wins = verdict->payoff.lower > 0;
    const char *winner = player_name(solved, mover_wins);
    int least = mover_wins ? verdict->payoff.lower : -verdict->payoff.upper;
    int most = mover_wins ? verdict->payoff.upper : -verdict->payoff.lower;
    if (least == most)
        return phrase_of("%s wins by %d", winner, least);
    if (ASKED_FOR(solved->asked, OUTCOME))
        return phrase_of("%s wins", winner);
    return phrase_of("%s wins by %d to %d", winner, least, most);
}

static phrase describe(const report *solved, const saddle_verdict *verdict) {
    if (verdict->payoffs)
        return report_payoff_words(solved, verdict, -1);
    if (verdict->payoff.lower == 0 && verdict->payoff.upper == 0)
        return phrase_of("it is a draw");
    return saddle_game_is_win_draw_loss(solved->game) ? describe_race(solved, verdict)
                                                      : describe_margin(solved, verdict);
}

static phrase brief(const report *solved, const saddle_verdict *verdict) {
    if (verdict->payoffs)
        return report_payoff_brief(solved, verdict);
    if (ASKED_FOR(solved->asked, DEPTH) && verdict->proven)
        return verdict->plies.upper < 0 || verdict->plies.upper > solved->asked->depth
                   ? phrase_of("none")
                   : phrase_of("%s-in-%d", verdict_outcome(verdict), verdict->plies.upper);
    if (ASKED_FOR(solved->asked, OUTCOME))
        return phrase_of("%s", verdict_outcome(verdict) ? verdict_outcome(verdict) : "unknown");
    if (verdict->score.lower == verdict->score.upper)
        return phrase_of("%d", verdict->score.lower);
    return phrase_of("%d..%d", verdict->score.lower, verdict->score.upper);
}

phrase report_bounds(const report *so_far) {
    const saddle_solution *solution = so_far->solution;
    if (strcmp(solution->method, "alpha-beta") != 0)
        return phrase_of("%s so far", phrase_count(solution->nodes, "position", "positions").text);
    phrase known = describe(so_far, solution->verdict);
    if (solution->verdict->proven && so_far->asked->book_depth)
        return known;
    if (solution->verdict->proven)
        return phrase_of("%s; working out the %s", known.text, solution->moves ? "moves" : "line");
    if (ASKED_FOR(so_far->asked, OUTCOME) || !saddle_game_is_win_draw_loss(so_far->game))
        return known;
    return phrase_of("score %s: %s", brief(so_far, solution->verdict).text, known.text);
}

void report_print_brief(FILE *out, const report *solved) {
    const saddle_solution *solution = solved->solution;
    fprintf(out, " %s", brief(solved, solution->verdict).text);
    for (size_t i = 0; i < solution->move_count; i++)
        fprintf(out, " %s=%s", solution->moves[i]->move_name,
                brief(solved, solution->moves[i]).text);
    fputc('\n', out);
}

/* What to call the verdict's move; NULL if nothing proven recommends it. */
static const char *move_title(const report *solved) {
    const saddle_verdict *verdict = solved->solution->verdict;
    if (verdict->proven && !ASKED_FOR(solved->asked, OUTCOME))
        return "Best move";
    if (verdict->payoff.lower < 0)
        return NULL;
    return verdict->payoff.lower > 0 ? "A winning move" : "A move that does not lose";
}

static void print_verdict(FILE *out, const report *solved) {
    const saddle_verdict *verdict = solved->solution->verdict;
    const char *mover = player_name(solved, true);
    phrase result = describe(solved, verdict);
    fprintf(out, "%s to move. %s %s%s.\n", mover,
            verdict->proven ? "With best play" : "So far:", result.text,
            strstr(result.text, "plies") ? " (moves by either side)" : "");
    if (verdict->move_name && move_title(solved))
        fprintf(out, "%s: %s\n", move_title(solved), verdict->move_name);
    if (!ASKED_FOR(solved->asked, OUTCOME) && !ASKED_FOR(solved->asked, DEPTH))
        fprintf(out, "Score for %s: %s\n", mover, brief(solved, verdict).text);
}

static void print_moves(FILE *out, const report *solved) {
    fprintf(out, "\n  %-8s %8s\n", "move", ASKED_FOR(solved->asked, OUTCOME) ? "result" : "score");
    for (size_t i = 0; i < solved->solution->move_count; i++) {
        const saddle_verdict *verdict = solved->solution->moves[i];
        fprintf(out, "  %-8s %8s  %s\n", verdict->move_name, brief(solved, verdict).text,
                describe(solved, verdict).text);
    }
    fputc('\n', out);
}

static void print_jobs(FILE *out, const report *solved) {
    const saddle_job_tally *jobs = solved->solution->jobs;
    const request *asked = solved->asked;
    if (!solved->solution->complete)
        fprintf(out, "So far: %s.%s\n", keeping_progress(jobs).text,
                asked->store ? " The same command goes on from the store." : "");
    else if (asked->book_depth)
        fprintf(out, "The book holds %s, to %s.\n",
                phrase_count(jobs->positions, "position", "positions").text,
                plies(asked->book_depth).text);
}

cli_status report_print(FILE *out, const report *solved) {
    const saddle_solution *solution = solved->solution;
    cli_status status = board_print(out, solved->game, solved->position, true);
    if (status != CLI_DONE)
        return status;
    if (saddle_position_is_over(solved->position)) {
        board_print_ending(out, solved->game, solved->position);
        return CLI_DONE;
    }
    (solution->verdict->payoffs ? report_print_payoffs : print_verdict)(out, solved);
    if (solution->line_length > 1)
        board_print_moves(out, "Line:", solution->line, solution->line_length);
    if (solution->endless)
        fputs("Best play never ends: from there it goes round for ever.\n", out);
    if (solution->verdict->payoffs && solution->complete &&
        (solution->ties || !ASKED_FOR(solved->asked, OUTCOME)))
        report_print_ties(out, solved);
    if (solution->move_count > 0)
        print_moves(out, solved);
    const char *done = solution->too_close ? "The payoffs were proven in" : "Proven in";
    const char *ending = solution->complete ? done
                         : !solution->verdict->proven
                             ? "Stopped before a full proof, after"
                             : "Proven, but stopped before the rest, after";
    fprintf(out, "%s %s (%s).\n", ending, phrase_duration(solution->seconds).text,
            phrase_count(solution->nodes, "node", "nodes").text);
    if (solution->jobs)
        print_jobs(out, solved);
    if (solution->memory_full)
        fputs("Its positions need more than --memory allows. 'saddle best' gives a "
              "good move without it.\n",
              out);
    return CLI_DONE;
}

#include "render/matrix/indifference.h"

#include "render/matrix/table_view.h"

/* One player's probabilities, as the unknowns that leave the other indifferent. */
typedef struct unknowns {
    const saddle_matrix *matrix;
    int mixer;
    const mix *own, *other;
} unknowns;

/* With two strategies they are p and 1 - p, and with more p1, p2 and so on. */
static phrase unknown(const unknowns *of, slong rank) {
    char letter = of->mixer == ROW_PLAYER ? 'p' : 'q';
    if (of->own->support > 2)
        return saddle_phrase("%c%ld", letter, rank + 1);
    return saddle_phrase(rank ? "(1 - %c)" : "%c", letter);
}

/* A zero-sum table shows only the row player's payoffs, so the equations have those. */
static void add_expectation(document *page, const unknowns *of, slong reply) {
    const saddle_matrix *matrix = of->matrix;
    int payee = matrix_is_zero_sum(matrix) ? ROW_PLAYER : !of->mixer;
    LOCAL_RATIONAL(size);
    bool is_first = true;
    for (slong own = 0, rank = 0; own < of->own->count; rank += mix_uses(of->own, own++)) {
        const fmpq *payoff =
            matrix_cell(matrix, matrix_meeting(matrix, of->mixer, own, reply)) + payee;
        if (!mix_uses(of->own, own) || fmpq_is_zero(payoff))
            continue;
        bool is_negative = fmpq_sgn(payoff) < 0;
        fmpq_abs(size, payoff);
        saddle_add(page, "%s", is_first ? (is_negative ? "-" : "") : is_negative ? " - " : " + ");
        if (!fmpq_is_one(size))
            saddle_add(page, fmpz_is_one(fmpq_denref(size)) ? "%s" : "(%s)",
                       payoff_words(matrix, size).text);
        saddle_add(page, "%s", unknown(of, rank).text);
        is_first = false;
    }
    saddle_add(page, "%s", is_first ? "0" : "");
}

static void write_equations(document *page, const unknowns *of, const fmpq *payoffs) {
    const saddle_matrix *matrix = of->matrix;
    int other = !of->mixer;
    char level = of->mixer == ROW_PLAYER && !matrix_is_zero_sum(matrix) ? 'w' : 'v';
    document_gap(page);
    saddle_say(page, "Let %s play ", saddle_player_words(matrix, of->mixer).text);
    for (slong own = 0, rank = 0; own < of->own->count; rank += mix_uses(of->own, own++))
        if (mix_uses(of->own, own))
            saddle_add(page, "%s%s with %s%s", player_joint((int)rank, (int)of->own->support),
                       saddle_strategy_words(matrix, of->mixer, own).text,
                       rank ? "" : "probability ", unknown(of, rank).text);
    saddle_add(page, ". %s mixes only if these are all worth the same, %c:",
               saddle_player_words(matrix, other).text, level);
    for (slong reply = 0; reply < of->other->count; reply++) {
        if (!mix_uses(of->other, reply))
            continue;
        saddle_document_item(page, saddle_strategy_words(matrix, other, reply));
        add_expectation(page, of, reply);
        saddle_add(page, " = %c", level);
    }
    if (of->own->support > 2) {
        saddle_document_item(page, (phrase){""});
        for (slong rank = 0; rank < of->own->support; rank++)
            saddle_add(page, "%s%s", rank ? " + " : "", unknown(of, rank).text);
        saddle_add(page, " = 1");
    }
    /* In a degenerate game the equations may have other solutions too. */
    saddle_say(page, "These hold with ");
    LOCAL_RATIONAL(share);
    for (slong own = 0, rank = 0; own < of->own->count; rank += mix_uses(of->own, own++)) {
        mix_probability(of->own, own, share);
        if (mix_uses(of->own, own) && (rank == 0 || of->own->support > 2))
            saddle_add(page, "%s%s = %s", rank ? ", " : "", unknown(of, rank).text,
                       saddle_rational_show(share, false).text);
    }
    saddle_add(
        page, " and %c = %s.", level,
        payoff_words(matrix, payoffs + (matrix_is_zero_sum(matrix) ? ROW_PLAYER : other)).text);
}

static void write_check(document *page, const saddle_matrix *matrix, const mix *const *profile) {
    saddle_add(page, ", every strategy in use pays the same, and none pays more:");
    for (int player = 0; player < 2; player++) {
        fmpq *payoffs = rationals_new(profile[player]->count);
        player_regret regret = saddle_regret_of(matrix, profile, player, payoffs);
        saddle_document_item(page, saddle_player_words(matrix, player));
        for (slong i = 0; i < profile[player]->count; i++)
            saddle_add(page, "%s%s pays %s", i ? ", " : "",
                       saddle_strategy_words(matrix, player, i).text,
                       payoff_words(matrix, payoffs + i).text);
        saddle_regret_release(&regret);
        rationals_free(payoffs, profile[player]->count);
    }
}

void saddle_report_indifference(document *page, const solved_game *solved) {
    const saddle_matrix *matrix = solved->table.matrix;
    size_t index = 0;
    while (index < solved->public.count && solved_strategy(solved, index, 0)->support +
                                                   solved_strategy(solved, index, 1)->support ==
                                               2)
        index++;
    if (index == solved->public.count || (matrix_is_strictly_competitive(matrix) && index > 0))
        return;
    const mix *profile[2] = {solved_strategy(solved, index, 0), solved_strategy(solved, index, 1)};
    phrase which = solved->public.count == 1 ? (phrase){""}
                   : matrix_is_strictly_competitive(matrix)
                       ? (phrase){" as first listed"}
                       : saddle_phrase(" in equilibrium %zu", index + 1);
    if (profile[0]->support > 1 && profile[1]->support > 1) {
        saddle_document_heading(
            page, saddle_phrase("Indifference%s%s", *which.text ? "," : "", which.text).text);
        for (int mixer = 0; mixer < 2; mixer++)
            write_equations(page, &(unknowns){matrix, mixer, profile[mixer], profile[!mixer]},
                            solved_payoffs(solved, index));
    }
    saddle_document_heading(page, "Check");
    saddle_say(page, "Against the other's strategy%s", which.text);
    write_check(page, matrix, profile);
}

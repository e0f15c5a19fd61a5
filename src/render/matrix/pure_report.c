#include "render/matrix/pure_report.h"

#include "text/setting.h"

static void report_security(document *page, const solved_game *solved, int player) {
    const saddle_matrix *matrix = solved->table.matrix;
    const pure_analysis *pure = &solved->table.pure;
    const fmpq *level = player == ROW_PLAYER ? pure->maximin : pure->minimax;
    slong safest = 0;
    while (!fmpq_equal(pure->extremes[player][safest], level))
        safest++;
    phrase label = saddle_strategy_words(matrix, player, safest);
    phrase row_player = saddle_player_words(matrix, ROW_PLAYER);
    if (player == ROW_PLAYER)
        saddle_say(page, "Maximin %s, the greatest row minimum: with %s, %s gets at least that.",
                   payoff_words(matrix, level).text, label.text, row_player.text);
    else
        saddle_say(page, "Minimax %s, the least column maximum: with %s, %s holds %s to that.",
                   payoff_words(matrix, level).text, label.text,
                   saddle_player_words(matrix, player).text, row_player.text);
}

void saddle_report_pure(document *page, const solved_game *solved) {
    const saddle_matrix *matrix = solved->table.matrix;
    const cell_list *cells = &solved->table.pure.equilibria;
    bool competitive = matrix_is_strictly_competitive(matrix);
    for (int player = 0; competitive && player < 2; player++)
        report_security(page, solved, player);
    if (cells->count == 0) {
        saddle_say(page, competitive
                             ? "They differ, so there is no saddle point, and best play is mixed."
                             : "There is no pure equilibrium.");
        return;
    }
    phrase counted = competitive
                         ? saddle_phrase_count(cells->count, "saddle point", "saddle points")
                         : saddle_phrase_count(cells->count, "pure equilibrium", "pure equilibria");
    saddle_say(page, "%s%s: ", competitive ? "They are equal, with " : "", counted.text);
    saddle_add_cells(page, matrix, cells, most_named(solved));
    saddle_add(page, ".");
}

void saddle_report_pareto(document *page, const solved_game *solved) {
    enum { MOST_EXPLAINED = 8 };
    const matrix_solution *table = &solved->table;
    const saddle_matrix *matrix = table->matrix;
    if (!table->has_pareto || matrix->player_count == 1 || matrix->constant_sum)
        return;
    saddle_say(page, "Pareto-optimal cells: ");
    saddle_add_cells(page, matrix, &table->pareto, most_named(solved));
    saddle_add(page, ".");
    for (size_t i = 0; i < table->pure.equilibria.count && i < MOST_EXPLAINED; i++) {
        slong cell = table->pure.equilibria.items[i];
        size_t at = 0;
        while (at < table->pareto.count &&
               !saddle_pareto_dominates(matrix_cell(matrix, table->pareto.items[at]),
                                        matrix_cell(matrix, cell), matrix->player_count))
            at++;
        if (at < table->pareto.count)
            saddle_say(page,
                       "The equilibrium %s is not Pareto-optimal: %s is no worse for anyone, and "
                       "better for someone.",
                       saddle_cell_words(matrix, cell).text,
                       saddle_cell_words(matrix, table->pareto.items[at]).text);
    }
}

static void dominator_payoff(const saddle_matrix *matrix, const elimination *step, slong cell,
                             fmpq *payoff) {
    slong stride = matrix->players[step->player].stride;
    const fmpq *first = matrix_cell(matrix, cell - step->strategy * stride) + step->player;
    LOCAL_RATIONAL(share);
    fmpq_zero(payoff);
    for (slong i = 0; i < matrix->players[step->player].count; i++) {
        if (step->dominator < 0)
            mix_probability(&step->mixed_dominator, i, share);
        else
            fmpq_set_si(share, i == step->dominator, 1);
        fmpq_addmul(payoff, share, first + i * stride * matrix->player_count);
    }
}

/* A zero-sum table shows only the row player's payoffs, so those are compared. */
static void add_comparisons(document *page, const matrix_solution *table, size_t index) {
    enum { MOST_COMPARED = 8 };
    static const char *const signs[] = {"<", "=", ">"};
    const saddle_matrix *matrix = table->matrix;
    const elimination *step = table->eliminated.steps.items + index;
    bool conceded = matrix_is_zero_sum(matrix) && step->player == COLUMN_PLAYER;
    LOCAL_RATIONAL(dominator);
    int compared = 0;
    for (slong cell = 0; cell < matrix->cell_count && compared <= MOST_COMPARED; cell++) {
        bool live = matrix_strategy(matrix, cell, step->player) == step->strategy;
        for (int player = 0; player < matrix->player_count; player++) {
            slong removed =
                table->eliminated.removed_at[player][matrix_strategy(matrix, cell, player)];
            live &= removed == 0 || removed > (slong)index;
        }
        if (!live)
            continue;
        const fmpq *own = matrix_cell(matrix, cell) + (conceded ? ROW_PLAYER : step->player);
        dominator_payoff(matrix, step, cell, dominator);
        if (conceded)
            fmpq_neg(dominator, dominator);
        int order = fmpq_cmp(own, dominator);
        saddle_add(page, "%s", compared ? ", " : conceded ? ": it concedes " : ": it pays ");
        if (compared++ < MOST_COMPARED)
            saddle_add(page, "%s %s %s", payoff_words(matrix, own).text,
                       signs[1 + (order > 0) - (order < 0)], payoff_words(matrix, dominator).text);
        else
            saddle_add(page, "and so on");
    }
}

static void report_step(document *page, const solved_game *solved, size_t index, bool reasons) {
    const saddle_matrix *matrix = solved->table.matrix;
    const elimination *step = solved->table.eliminated.steps.items + index;
    saddle_document_item(page, saddle_phrase("%zu.", index + 1));
    saddle_add(
        page, "For %s, %s is %s dominated by %s", saddle_player_words(matrix, step->player).text,
        saddle_strategy_words(matrix, step->player, step->strategy).text,
        step->strict ? "strictly" : "weakly",
        step->dominator < 0 ? "the mix "
                            : saddle_strategy_words(matrix, step->player, step->dominator).text);
    if (step->dominator < 0)
        saddle_add_mix(page, matrix, step->player, &step->mixed_dominator, true,
                       most_named(solved));
    if (reasons)
        add_comparisons(page, &solved->table, index);
    saddle_add(page, ".");
}

static void report_survivors(document *page, const matrix_solution *table) {
    const saddle_matrix *matrix = table->matrix;
    slong cell = 0;
    bool one_cell = true;
    for (int player = 0; player < matrix->player_count; player++) {
        one_cell &= table->eliminated.left[player] == 1;
        for (slong i = 0; table->eliminated.removed_at[player][i]; i++)
            cell += matrix->players[player].stride;
    }
    if (one_cell) {
        saddle_say(page, "Only %s is left.", saddle_cell_words(matrix, cell).text);
        return;
    }
    saddle_say(page, "A table of ");
    for (int player = 0; player < matrix->player_count; player++)
        saddle_add(page, "%s%ld", player ? " x " : "", table->eliminated.left[player]);
    saddle_add(page, " is left.");
}

void saddle_report_dominance(document *page, const solved_game *solved, bool reasons) {
    const dominance *found = &solved->table.eliminated;
    const char *kind = solved->options.survey == SADDLE_SURVEY_WEAK ? "weak" : "strict";
    if (!solved->table.has_dominance) {
        if (solved->table.options.survey == SADDLE_SURVEY_IF_SMALL)
            saddle_say(page, "In a table this large, dominance is sought only with %s.",
                       SETTING_TO("dominance", "strict"));
        return;
    }
    if (found->steps.count == 0 && found->finished) {
        saddle_say(page, "No strategy is %sly dominated, even by a mix.", kind);
        return;
    }
    saddle_say(page, "Iterated %s dominance:", kind);
    size_t shown = reasons ? found->steps.count : FLINT_MIN(found->steps.count, most_named(solved));
    enum { MOST_TABLES = 8 };
    const saddle_matrix *matrix = solved->table.matrix;
    bool shows_each = shown * (size_t)matrix_slice_count(matrix) <= MOST_TABLES;
    for (size_t i = 0; i < shown; i++) {
        report_step(page, solved, i, reasons);
        if (reasons && (shows_each || i + 1 == shown))
            saddle_view_show(page,
                             (table_view){matrix, .eliminated = found, .steps = (slong)i + 1});
    }
    if (shown < found->steps.count) {
        saddle_document_item(page, (phrase){""});
        saddle_add(page, "and %s, which %s lists.",
                   saddle_phrase_count(found->steps.count - shown, "more step", "more steps").text,
                   SETTING("json"));
    }
    report_survivors(page, &solved->table);
    if (!found->finished)
        saddle_add(page, " The search was cut short, so more may be dominated.");
    if (solved->options.survey == SADDLE_SURVEY_WEAK)
        saddle_add(page, " With weak dominance, another order may leave other strategies, and "
                         "equilibria may be lost.");
}

#include "render/matrix/table_view.h"

#include "text/setting.h"

enum { LABEL_COLUMNS = 40, INEXACT_DIGITS = 7 };

phrase saddle_player_words(const saddle_matrix *matrix, int player) {
    return saddle_phrase_player(
        saddle_phrase_clipped(matrix_player_name(matrix, player), LABEL_COLUMNS));
}

phrase saddle_strategy_words(const saddle_matrix *matrix, int player, slong strategy) {
    return saddle_phrase_clipped(matrix_label(matrix, player, strategy), LABEL_COLUMNS);
}

phrase saddle_cell_words(const saddle_matrix *matrix, slong cell) {
    phrase listed = {""};
    for (int player = 0; player < matrix->player_count; player++)
        listed = saddle_phrase(
            "%s%s%s", listed.text, player ? ", " : "",
            saddle_strategy_words(matrix, player, matrix_strategy(matrix, cell, player)).text);
    return matrix->player_count > 1 ? saddle_phrase("(%s)", listed.text) : listed;
}

void saddle_say_unlisted(document *page, size_t count) {
    saddle_say(page, "There are %s more, which %s and %s list.", saddle_phrase_number(count).text,
               SETTING("all"), SETTING("json"));
}

void saddle_add_cells(document *page, const saddle_matrix *matrix, const cell_list *cells,
                      size_t most) {
    for (size_t i = 0; i < cells->count && i < most; i++)
        saddle_add(page, "%s%s", saddle_list_joint(i, cells->count),
                   saddle_cell_words(matrix, cells->items[i]).text);
    if (cells->count > most)
        saddle_add(page, " and %s more", saddle_phrase_number(cells->count - most).text);
}

void saddle_add_share(document *page, const char *label, const mix *strategy, slong index,
                      bool exact) {
    LOCAL_RATIONAL(share);
    mix_probability(strategy, index, share);
    rational_text shown =
        exact ? saddle_rational_show(share, false) : saddle_rational_round(share, INEXACT_DIGITS);
    /* After a label that ends in a number, a bare probability would be misread. */
    bool after_number = *label && strchr("0123456789*", label[strlen(label) - 1]);
    saddle_add(page, after_number ? " (%s)" : " %s", shown.text);
}

void saddle_add_mix(document *page, const saddle_matrix *matrix, int player, const mix *strategy,
                    bool exact, size_t most) {
    size_t named = 0;
    for (slong i = 0; i < strategy->count && named < most; i++) {
        if (!mix_uses(strategy, i))
            continue;
        phrase label = saddle_strategy_words(matrix, player, i);
        saddle_add(page, "%s%s", named++ ? ", " : "", label.text);
        if (strategy->support > 1)
            saddle_add_share(page, label.text, strategy, i, exact);
    }
    if ((size_t)strategy->support > named)
        saddle_add(page, " and %s more, which %s lists",
                   saddle_phrase_number((size_t)strategy->support - named).text, SETTING("json"));
}

void saddle_view_introduce(document *page, const saddle_matrix *matrix) {
    int players = matrix->player_count;
    saddle_say(page, players == 1 ? "A choice among " : "A table of ");
    for (int player = 0; player < players; player++)
        saddle_add(page, "%s%s", player ? " x " : "",
                   saddle_phrase_number((uint64_t)matrix->players[player].count).text);
    if (matrix_is_zero_sum(matrix)) {
        saddle_add(page, ", zero-sum. Each cell is what %s wins from %s.",
                   saddle_player_words(matrix, ROW_PLAYER).text,
                   saddle_player_words(matrix, COLUMN_PLAYER).text);
    } else {
        if (matrix_is_strictly_competitive(matrix))
            saddle_add(page, ", with the constant sum %s",
                       payoff_words(matrix, &matrix->payoff_sum).text);
        saddle_add(page, ". Each cell has the payoff%s of ", players > 1 ? "s" : "");
        for (int player = 0; player < players; player++)
            saddle_add(page, "%s%s", player_joint(player, players),
                       saddle_player_words(matrix, player).text);
        saddle_add(page, ".");
    }
    if (matrix->players[ROW_PLAYER].name && players > 1)
        saddle_add(page, " %s picks the row.", saddle_player_words(matrix, ROW_PLAYER).text);
    if (matrix->approximation)
        saddle_add(page, " All that follows is approximate. %s", matrix->approximation);
    if (matrix->reading)
        saddle_add(page, " %s", matrix->reading);
}

static slong removed_at(const table_view *view, int player, slong strategy) {
    slong step = view->eliminated && player < view->matrix->player_count
                     ? view->eliminated->removed_at[player][strategy]
                     : 0;
    return step <= view->steps ? step : 0;
}

static void add_number(grid *table, const table_view *view, const fmpq *number, unsigned marks) {
    char *digits = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&digits, &size);
    xalloc_check(out != NULL);
    if (view->whole)
        saddle_rational_write(out, number, view->matrix->decimals);
    else
        fputs(payoff_words(view->matrix, number).text, out);
    xalloc_check(fclose(out) == 0);
    saddle_grid_add_piece(table, digits, marks);
    free(digits);
}

static void add_label(grid *table, const char *text) {
    saddle_grid_begin_cell(table, (grid_cell){.is_label = true});
    if (*text)
        saddle_grid_add_piece(table, text, 0);
}

static void add_strategy(grid *table, const table_view *view, int player, slong strategy) {
    phrase label = {"payoff"};
    if (player < view->matrix->player_count)
        label = saddle_phrase_clipped(matrix_label(view->matrix, player, strategy),
                                      view->whole ? (int)sizeof label : LABEL_COLUMNS);
    slong step = removed_at(view, player, strategy);
    add_label(table, step ? saddle_phrase("%s (step %ld)", label.text, step).text : label.text);
}

static void add_payoffs(grid *table, const table_view *view, slong cell) {
    const saddle_matrix *matrix = view->matrix;
    grid_cell style = {.boxed = view->marks && is_pure_equilibrium(view->marks, matrix, cell)};
    for (int player = 0; player < matrix->player_count; player++)
        style.struck |= removed_at(view, player, matrix_strategy(matrix, cell, player)) > 0;
    saddle_grid_begin_cell(table, style);
    uint32_t responders = view->marks ? view->marks->responders[cell] : 0;
    if (matrix_is_zero_sum(matrix)) {
        add_number(table, view, matrix_cell(matrix, cell),
                   (responders >> ROW_PLAYER & 1 ? MARK_GREATEST : 0U) |
                       (responders >> COLUMN_PLAYER & 1 ? MARK_LEAST : 0U));
        return;
    }
    for (int player = 0; player < matrix->player_count; player++)
        add_number(table, view, matrix_cell(matrix, cell) + player,
                   responders >> player & 1 ? MARK_BEST : 0);
}

static void add_margin(grid *table, const table_view *view, int player, slong strategy) {
    if (!view->marks) {
        add_label(table, "____");
        return;
    }
    const fmpq *extreme = view->marks->extremes[player][strategy];
    const fmpq *safest = player == ROW_PLAYER ? view->marks->maximin : view->marks->minimax;
    saddle_grid_begin_cell(table, (grid_cell){.boxed = fmpq_equal(extreme, safest)});
    add_number(table, view, extreme, 0);
}

static void show_slice(document *page, const table_view *view, slong slice) {
    const saddle_matrix *matrix = view->matrix;
    slong columns = matrix_column_count(matrix);
    grid *table = saddle_document_grid(page, (size_t)columns + 1 + view->margins);
    table->has_margins = view->margins;
    table->row_player = saddle_player_words(matrix, ROW_PLAYER);
    if (matrix->player_count > 1)
        table->column_player = saddle_player_words(matrix, COLUMN_PLAYER);
    add_label(table, "");
    for (slong column = 0; column < columns; column++)
        add_strategy(table, view, COLUMN_PLAYER, column);
    if (view->margins)
        add_label(table, "row min");
    for (slong row = 0; row < matrix->players[ROW_PLAYER].count; row++) {
        add_strategy(table, view, ROW_PLAYER, row);
        for (slong column = 0; column < columns; column++)
            add_payoffs(table, view, matrix_slice_cell(matrix, slice, row, column));
        if (view->margins)
            add_margin(table, view, ROW_PLAYER, row);
    }
    if (!view->margins)
        return;
    add_label(table, "column max");
    for (slong column = 0; column < columns; column++)
        add_margin(table, view, COLUMN_PLAYER, column);
    add_label(table, "");
}

void saddle_view_show(document *page, table_view view) {
    const saddle_matrix *matrix = view.matrix;
    view.margins &= matrix_is_strictly_competitive(matrix);
    for (slong slice = 0; slice < matrix_slice_count(matrix); slice++) {
        document_gap(page);
        for (int player = 2; player < matrix->player_count; player++)
            (player == 2 ? saddle_say : saddle_add)(
                page, "%s %s plays %s%s", player == 2 ? "When" : " and",
                saddle_player_words(matrix, player).text,
                saddle_strategy_words(matrix, player, matrix_strategy(matrix, slice, player)).text,
                player + 1 == matrix->player_count ? ":" : "");
        show_slice(page, &view, slice);
    }
}

void saddle_view_key(document *page, table_view view) {
    bool signs = page->for_terminal;
    if (matrix_is_zero_sum(view.matrix))
        saddle_say(page, "%s the least in its row, and %s the greatest in its column.",
                   signs ? "_ marks" : "A line below marks", signs ? "^" : "a line above");
    else
        saddle_say(page, "%s marks a best response.", signs ? "*" : "A line below");
    bool any = view.marks->equilibria.count > 0;
    const char *box = signs ? " [ ] marks" : " A box marks";
    if (view.margins && matrix_is_strictly_competitive(view.matrix))
        saddle_add(page, "%s %sthe maximin and the minimax.", box,
                   any ? "each saddle point, " : "");
    else if (any)
        saddle_add(page, "%s an equilibrium.", box);
}

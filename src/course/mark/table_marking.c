/* A table's answer: its parts, and those that are lists of cells. */
#include "course/mark/table_parts.h"

#include "base/error.h"

/* In JSON a number is an index from 0, even where the labels are numbers too. A person who types
 * (1, 2) may count from 1, so is asked for the labels. */
static bool holds_indices(const json_t *given) {
    if (json_is_string(given))
        return strstr(json_string_value(given), "[[") != NULL;
    while (json_is_array(given))
        given = json_array_get(given, 0);
    return json_is_integer(given);
}

/* For each cell, whether it is named. NULL if the answer cannot be read. */
static bool *read_cells(const table_marking *table, const json_t *given) {
    const saddle_matrix *matrix = table->matrix;
    size_t players = (size_t)matrix->player_count;
    word_list words = saddle_answer_words(given, &table->marks->names);
    bool *named = saddle_xcalloc(matrix->cell_count, sizeof *named);
    bool is_read = words.count % players == 0;
    for (size_t first = 0; is_read && first < words.count; first += players) {
        slong cell = 0;
        for (int player = 0; is_read && player < matrix->player_count; player++) {
            const char *word = words.items[first + (size_t)player].text;
            slong strategy = holds_indices(given) ? saddle_word_index(word)
                                                  : strategy_called(matrix, player, word);
            if (strategy < 0 && players == 2 && strategy_called(matrix, !player, word) >= 0)
                strategy = strategy_called(matrix, player, words.items[first + !player].text);
            is_read = strategy >= 0 && strategy < matrix->players[player].count;
            cell += is_read ? strategy * matrix->players[player].stride : 0;
        }
        named[cell] = true;
    }
    saddle_words_release(&words);
    if (is_read)
        return named;
    NOTE_UNREADABLE(table->marks, "%s is no list of cells by their labels, such as %s.",
                    saddle_answer_shown(given).text, saddle_cell_words(matrix, 0).text);
    free(named);
    return NULL;
}

static void note_deviation(const table_marking *table, slong cell) {
    const saddle_matrix *matrix = table->matrix;
    const pure_analysis *pure = &table->solved->table.pure;
    int player = 0;
    while (is_best_response(pure, cell, player))
        player++;
    slong stride = matrix->players[player].stride;
    slong better = cell - matrix_strategy(matrix, cell, player) * stride;
    while (!is_best_response(pure, better, player))
        better += stride;
    int payee = matrix_is_zero_sum(matrix) ? ROW_PLAYER : player;
    saddle_note_mistake(
        table->marks, 0, "%s is no %s: %s would change to %s, and %s %s in place of %s.",
        saddle_cell_words(matrix, cell).text,
        matrix_is_strictly_competitive(matrix) ? "saddle point" : "equilibrium",
        saddle_player_words(matrix, player).text,
        saddle_strategy_words(matrix, player, matrix_strategy(matrix, better, player)).text,
        payee == player ? "get" : "pay",
        payoff_words(matrix, matrix_cell(matrix, better) + payee).text,
        payoff_words(matrix, matrix_cell(matrix, cell) + payee).text);
}

/* Under a key in the singular, any one will do. */
static void mark_pure(void *context, const json_t *given) {
    const table_marking *table = context;
    const saddle_matrix *matrix = table->matrix;
    const pure_analysis *pure = &table->solved->table.pure;
    bool *named = read_cells(table, given);
    if (!named)
        return;
    bool wants_all = strcmp(table->marks->key, "saddle_point") != 0 ||
                     !memchr(named, true, (size_t)matrix->cell_count);
    slong missed = -1;
    slong cell = 0;
    for (; cell < matrix->cell_count && (!named[cell] || is_pure_equilibrium(pure, matrix, cell));
         cell++)
        if (missed < 0 && wants_all && !named[cell] && is_pure_equilibrium(pure, matrix, cell))
            missed = cell;
    if (cell < matrix->cell_count)
        note_deviation(table, cell);
    else if (missed >= 0)
        saddle_note_mistake(table->marks, 0,
                            "The answer misses %s, where nobody gains by changing alone.",
                            saddle_cell_words(matrix, missed).text);
    free(named);
}

static void mark_pareto(void *context, const json_t *given) {
    const table_marking *table = context;
    const saddle_matrix *matrix = table->matrix;
    bool *named = read_cells(table, given);
    for (slong cell = 0; named && cell < matrix->cell_count; cell++) {
        slong better = 0;
        saddle_guard_poll((uint64_t)matrix->cell_count);
        while (better < matrix->cell_count &&
               !saddle_pareto_dominates(matrix_cell(matrix, better), matrix_cell(matrix, cell),
                                        matrix->player_count))
            better++;
        if (named[cell] == (better == matrix->cell_count))
            continue;
        if (named[cell])
            saddle_note_mistake(
                table->marks, 0,
                "%s is not Pareto-optimal: %s is no worse for anyone, and better for someone.",
                saddle_cell_words(matrix, cell).text, saddle_cell_words(matrix, better).text);
        else
            saddle_note_mistake(table->marks, 0, "The answer misses %s, which is Pareto-optimal.",
                                saddle_cell_words(matrix, cell).text);
        break;
    }
    free(named);
}

static void mark_best_responses(void *context, const json_t *given) {
    const table_marking *table = context;
    const saddle_matrix *matrix = table->matrix;
    if (!json_is_array(given)) {
        NOTE_UNREADABLE(table->marks, "Best responses are a JSON list of cells for each player.");
        return;
    }
    for (int player = 0; player < matrix->player_count; player++) {
        bool *named = read_cells(table, json_array_get(given, (size_t)player));
        slong cell = 0;
        while (named && cell < matrix->cell_count &&
               named[cell] == is_best_response(&table->solved->table.pure, cell, player))
            cell++;
        if (named && cell < matrix->cell_count)
            saddle_note_mistake(table->marks, 0, "In %s, %s %s a best response.",
                                saddle_cell_words(matrix, cell).text,
                                saddle_player_words(matrix, player).text,
                                named[cell] ? "does not play" : "plays");
        free(named);
    }
}

static void mark_value(void *context, const json_t *given) {
    const table_marking *table = context;
    const saddle_matrix *matrix = table->matrix;
    const pure_analysis *pure = &table->solved->table.pure;
    if (!matrix_is_strictly_competitive(matrix)) {
        saddle_mark_table_payoffs(context, given);
        return;
    }
    const fmpq *value = solved_payoffs(table->solved, 0);
    if (saddle_answer_is(given, value) || saddle_lacks_number(table->marks, given))
        return;
    phrase why =
        pure->equilibria.count
            ? saddle_phrase("The maximin and the minimax are both that, at %s.",
                            saddle_cell_words(matrix, pure->equilibria.items[0]).text)
            : saddle_phrase(
                  "The maximin %s and the minimax %s differ, so it is what the best mixes give.",
                  payoff_words(matrix, pure->maximin).text,
                  payoff_words(matrix, pure->minimax).text);
    saddle_note_mistake(table->marks, 0, "The answer has %s for the value, which is %s. %s",
                        saddle_answer_shown(given).text, payoff_words(matrix, value).text,
                        why.text);
}

static saddle_status write_reference(void *context, FILE *out) {
    const table_marking *table = context;
    return saddle_equilibria_write(&table->solved->public, SADDLE_FORMAT_JSON, out,
                                   table->marks->error);
}

saddle_status saddle_mark_table(marking *marks, const saddle_matrix *matrix) {
    enum { MOST_CELLS = 10 * 1000 };
    static const answer_part parts[] = {
        {"dominance eliminated remaining", saddle_mark_dominance},
        {"best_responses", mark_best_responses},
        {"row_minima column_maxima", NULL},
        {"maximin minimax", NULL},
        {"pure_equilibria saddle_points saddle_point", mark_pure},
        {"equilibria equilibrium strategies", saddle_mark_equilibria},
        {"row column", saddle_mark_one_side},
        {"value", mark_value},
        {"payoffs", saddle_mark_table_payoffs},
        {"pareto_optimal", mark_pareto},
    };
    if (matrix->approximation || matrix->cell_count > MOST_CELLS)
        return SADDLE_REFUSE(marks->error,
                             "marking takes a table of exact payoffs, with 10,000 cells at most");
    saddle_equilibria_options wanted = {
        .size = sizeof wanted,
        .survey = marks->options.weak_dominance ? SADDLE_SURVEY_WEAK : SADDLE_SURVEY_STRICT};
    saddle_equilibria *found = NULL;
    saddle_status status = saddle_matrix_equilibria(matrix, &wanted, &found, marks->error);
    if (status == SADDLE_OK && found->stopped) {
        saddle_error_set(marks->error, "stopped");
        status = SADDLE_STOPPED;
    }
    for (int player = 0; status == SADDLE_OK && player < matrix->player_count; player++)
        for (slong i = 0; i < matrix->players[player].count; i++)
            saddle_know_name(&marks->names, matrix_label(matrix, player, i));
    if (status == SADDLE_OK)
        status = saddle_mark_parts(
            marks, &(marking_scheme){parts, SADDLE_LENGTH(parts), write_reference, NULL},
            &(table_marking){marks, matrix, (const solved_game *)found});
    saddle_equilibria_free(found);
    return status;
}

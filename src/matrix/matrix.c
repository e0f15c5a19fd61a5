#include "matrix/matrix.h"

#include "base/blanks.h"
#include "base/error.h"
#include "base/options.h"
#include "base/text.h"
#include <math.h>

static saddle_status check_size(int player_count, const slong *counts, slong *cells,
                                saddle_error *error) {
    if (player_count < 1 || player_count > MATRIX_MAX_PLAYERS)
        return SADDLE_REFUSE(error, "a table has from 1 to %d players", MATRIX_MAX_PLAYERS);
    *cells = 1;
    for (int player = 0; player < player_count; player++) {
        if (counts[player] < 1)
            return SADDLE_REFUSE(error, "player %d has no strategies", player + 1);
        if (counts[player] > MATRIX_MAX_STRATEGIES)
            return SADDLE_REFUSE(error, "player %d is past the limit of a million strategies",
                                 player + 1);
        *cells *= counts[player];
        if (*cells * player_count > MATRIX_MAX_PAYOFFS)
            return SADDLE_REFUSE(error, "the table is past the limit of 50 million payoffs, which "
                                        "is 5,000 x 5,000 for two players");
    }
    return SADDLE_OK;
}

saddle_status saddle_matrix_make(int player_count, const slong *counts, saddle_matrix **matrix,
                                 saddle_error *error) {
    *matrix = NULL;
    slong cells = 0;
    saddle_status status = check_size(player_count, counts, &cells, error);
    if (status != SADDLE_OK)
        return status;
    saddle_matrix *made = calloc(1, sizeof *made + (size_t)player_count * sizeof(matrix_player));
    fmpq *payoffs = malloc((size_t)(cells * player_count) * sizeof *payoffs);
    if (!made || !payoffs) {
        free(made);
        free(payoffs);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    made->player_count = player_count;
    made->cell_count = cells;
    made->payoffs = payoffs;
    fmpq_init(&made->payoff_sum);
    for (slong i = 0; i < cells * player_count; i++) {
        saddle_guard_poll(2);
        fmpq_init(payoffs + i);
    }
    for (int player = 0; player < player_count; player++) {
        cells /= counts[player];
        made->players[player] = (matrix_player){.count = counts[player], .stride = cells};
    }
    *matrix = made;
    return SADDLE_OK;
}

void saddle_matrix_free(saddle_matrix *matrix) {
    if (!matrix)
        return;
    GUARDED_FREEING;
    for (int player = 0; player < matrix->player_count; player++) {
        matrix_player *each = matrix->players + player;
        for (slong i = 0; each->labels && i < each->count; i++)
            free(each->labels[i]);
        free(each->labels);
        free(each->name);
    }
    rationals_free(matrix->payoffs, matrix->cell_count * matrix->player_count);
    fmpq_clear(&matrix->payoff_sum);
    free(matrix->title);
    free(matrix->comment);
    free(matrix->approximation);
    if (matrix->source)
        matrix->free_source(matrix->source);
    free(matrix);
}

void saddle_matrix_set_text(char **field, const char *text) {
    char *copy = *text ? strdup(text) : NULL;
    xalloc_check(copy || !*text);
    free(*field);
    *field = copy;
}

void saddle_matrix_set_label(saddle_matrix *matrix, int player, slong strategy, const char *text) {
    matrix_player *owner = matrix->players + player;
    text = after_blanks(text);
    if (!owner->labels) {
        if (!*text)
            return;
        owner->labels = saddle_xcalloc(owner->count, sizeof *owner->labels);
    }
    char **label = owner->labels + strategy;
    saddle_matrix_set_text(label, text);
    if (*label)
        (*label)[length_before_blanks(*label, strlen(*label))] = '\0';
}

void saddle_matrix_finish(saddle_matrix *matrix, bool zero_sum) {
    matrix->constant_sum = true;
    fmpq_zero(&matrix->payoff_sum);
    LOCAL_RATIONAL(sum);
    for (slong cell = 0; cell < matrix->cell_count && matrix->constant_sum; cell++) {
        saddle_guard_poll(8);
        if (zero_sum) {
            fmpq_neg(matrix_cell(matrix, cell) + 1, matrix_cell(matrix, cell));
            continue;
        }
        rationals_sum(sum, matrix_cell(matrix, cell), matrix->player_count);
        if (cell == 0)
            fmpq_set(&matrix->payoff_sum, sum);
        matrix->constant_sum = fmpq_equal(sum, &matrix->payoff_sum);
    }
}

void saddle_positive_shift(fmpq *shift, const fmpq *least, const fmpq *greatest) {
    fmpq_sub(shift, greatest, least);
    if (fmpq_is_zero(shift))
        fmpq_one(shift);
    fmpq_sub(shift, shift, least);
}

int saddle_matrix_player_count(const saddle_matrix *matrix) {
    return matrix->player_count;
}

size_t saddle_matrix_strategy_count(const saddle_matrix *matrix, int player) {
    return player >= 0 && player < matrix->player_count ? (size_t)matrix->players[player].count : 0;
}

const char *saddle_matrix_label(const saddle_matrix *matrix, int player, size_t strategy) {
    if (strategy >= saddle_matrix_strategy_count(matrix, player))
        return "";
    char *const *labels = matrix->players[player].labels;
    return labels && labels[strategy] ? labels[strategy] : "";
}

static double long_payoff(const fmpq *payoff) {
    GUARDED_OR(0, return NAN);
    return rational_to_double(payoff);
}

double saddle_matrix_payoff(const saddle_matrix *matrix, int player, const size_t *strategies) {
    slong cell = 0;
    for (int each = 0; each < matrix->player_count; each++) {
        if (strategies[each] >= saddle_matrix_strategy_count(matrix, each))
            return NAN;
        cell += (slong)strategies[each] * matrix->players[each].stride;
    }
    if (player < 0 || player >= matrix->player_count)
        return NAN;
    const fmpq *payoff = matrix_cell(matrix, cell) + player;
    return rational_is_short(payoff) ? rational_to_double(payoff) : long_payoff(payoff);
}

default_label saddle_default_label(const saddle_matrix *matrix, int player, slong strategy) {
    default_label label;
    snprintf(label.text, sizeof label.text, "%s%ld",
             matrix->player_count != 2 ? ""
             : player == ROW_PLAYER    ? "R"
                                       : "C",
             strategy + 1);
    return label;
}

default_label saddle_default_player(const saddle_matrix *matrix, int player) {
    if (matrix->player_count == 2)
        return player == ROW_PLAYER ? (default_label){"Row"} : (default_label){"Column"};
    default_label name;
    snprintf(name.text, sizeof name.text, "Player %d", player + 1);
    return name;
}

/* Whoever writes 0.1 means a tenth, and the double's own value would make every answer long. */
static void set_from_double(fmpq *number, double value) {
    enum { MOST_PLACES = 15 };
    ulong power = 1;
    for (int places = 0; places <= MOST_PLACES && fabs(value) * (double)power < 1e15; places++) {
        double whole = nearbyint(value * (double)power);
        if (whole / (double)power == value) {
            fmpq_set_si(number, (slong)whole, power);
            return;
        }
        power *= 10;
    }
    saddle_rational_of_double(number, value);
}

static saddle_status take_payoff(const saddle_matrix_data *data, slong index, fmpq *payoff,
                                 saddle_error *error) {
    saddle_guard_poll(32);
    if (data->payoffs && !isfinite(data->payoffs[index]))
        return SADDLE_REFUSE(error, "payoff %ld is not a finite number", index);
    if (data->payoffs) {
        set_from_double(payoff, data->payoffs[index]);
        return SADDLE_OK;
    }
    const char *text = data->payoff_texts[index] ? data->payoff_texts[index] : "";
    const char *fault = saddle_rational_read_all(text, payoff);
    return fault ? SADDLE_REFUSE(error, "payoff %ld, '%.*s', %s", index, SADDLE_QUOTED(text), fault)
                 : SADDLE_OK;
}

static void take_names(const saddle_matrix_data *data, saddle_matrix *matrix) {
    if (data->title)
        saddle_matrix_set_text(&matrix->title, data->title);
    const char *const *label = data->labels;
    for (int player = 0; player < matrix->player_count; player++) {
        if (data->players)
            saddle_matrix_set_text(&matrix->players[player].name, data->players[player]);
        for (slong i = 0; label && i < matrix->players[player].count; i++)
            saddle_matrix_set_label(matrix, player, i, *label++);
    }
}

saddle_status saddle_matrix_new(const saddle_matrix_data *data, saddle_matrix **matrix,
                                saddle_error *error) {
    GUARDED_MAKING(matrix, 0, error);
    *matrix = NULL;
    saddle_matrix_data given;
    saddle_status status = saddle_options_read(&given, sizeof given, data, error);
    if (status != SADDLE_OK)
        return status;
    int players = given.player_count ? given.player_count : 2;
    if (!given.strategy_counts || !given.payoffs == !given.payoff_texts)
        return SADDLE_REFUSE(error, "give strategy_counts, and either payoffs or payoff_texts");
    if (given.zero_sum && players != 2)
        return SADDLE_REFUSE(error, "zero_sum takes two players");
    slong counts[MATRIX_MAX_PLAYERS] = {0};
    for (int player = 0; player < players && player < MATRIX_MAX_PLAYERS; player++)
        counts[player] = (slong)FLINT_MIN(given.strategy_counts[player], INT_MAX);
    saddle_matrix *made = NULL;
    status = saddle_matrix_make(players, counts, &made, error);
    slong step = given.zero_sum ? 2 : 1;
    for (slong i = 0; status == SADDLE_OK && i * step < made->cell_count * players; i++)
        status = take_payoff(&given, i, made->payoffs + i * step, error);
    if (status != SADDLE_OK) {
        saddle_matrix_free(made);
        return status; // NOLINT(clang-analyzer-unix.Malloc): only the outer guard can jump
    }
    take_names(&given, made);
    saddle_matrix_finish(made, given.zero_sum);
    *matrix = made;
    return SADDLE_OK;
}

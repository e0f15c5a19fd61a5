/* Numbers along the top or down the side that may be labels. Payoffs are often 1 and 2 as well, so
 * only a pattern that would be a real coincidence among payoffs counts. */
#include "formats/matrix/sheet/ambiguity.h"
#include <math.h>

/* The numbers beside each of a player's strategies, from `first` on. */
typedef struct edge {
    const saddle_matrix *matrix;
    int player;
    slong first, count;
} edge;

static double value_at(edge line, slong index) {
    return number_at(line.matrix, line.player, line.first + index, 0);
}

static double entry(const saddle_matrix *matrix, slong row, slong column) {
    return number_at(matrix, ROW_PLAYER, row, column);
}

static bool is_ordered(edge line, int direction) {
    for (slong i = 1; i < line.count; i++)
        if ((value_at(line, i) - value_at(line, i - 1)) * direction <= 0)
            return false;
    return true;
}

/* 0 unless they rise evenly. */
static double step_of(edge line) {
    double step = value_at(line, 1) - value_at(line, 0);
    for (slong i = 2; i < line.count; i++)
        if (fabs(value_at(line, i) - value_at(line, i - 1) - step) > 1e-9 * fabs(step))
            return 0;
    return fmax(step, 0);
}

static bool counts_from(edge line, double start) {
    return value_at(line, 0) == start && step_of(line) == 1;
}

static bool counts(edge line) {
    return counts_from(line, 0) || counts_from(line, 1);
}

/* 1, 2; 10, 20; 2023, 2024; or a longer series with even steps. */
static bool is_series(edge line) {
    double step = step_of(line);
    double start = value_at(line, 0);
    if (step == 0 || start < 0)
        return false;
    bool round = fmod(step, 5) == 0 && fmod(start, 5) == 0 && (line.count > 2 || start == step);
    return counts(line) || round || (step == 1 && start >= 100) || line.count > 3 ||
           (line.count > 2 && step != floor(step));
}

/* As in 1, 2; 3, 4; 5, 6, where the edge is no different from the rest. */
static bool all_step_alike(edge line) {
    const saddle_matrix *matrix = line.matrix;
    for (slong other = 1; other < count_of(matrix, !line.player); other++)
        for (slong own = 1; own < line.count; own++)
            if (number_at(matrix, line.player, own, other) -
                    number_at(matrix, line.player, 0, other) !=
                value_at(line, own) - value_at(line, 0))
                return false;
    return true;
}

/* Symmetric or skew-symmetric, edges and all. Equal labels on both sides of a corner of 0 would be
 * symmetric too, but would not match the diagonal. */
static bool is_mirrored(const saddle_matrix *matrix) {
    slong count = count_of(matrix, ROW_PLAYER);
    bool same = count == count_of(matrix, COLUMN_PLAYER);
    bool opposite = same;
    double corner = entry(matrix, 0, 0);
    for (slong i = 0; i < count && (same || opposite); i++) {
        same &= corner != 0 || entry(matrix, i, i) == 0;
        for (slong k = 0; k <= i; k++) {
            double below = entry(matrix, i, k);
            double above = entry(matrix, k, i);
            same &= below == above;
            opposite &= below == -above;
        }
    }
    return same || opposite;
}

typedef struct spread {
    double least, greatest;
    double values; /* about how many different payoffs there could be */
} spread;

static spread spread_of_rest(edge line) {
    spread rest = {INFINITY, -INFINITY, 0};
    bool whole = true;
    for (slong other = 1; other < count_of(line.matrix, !line.player); other++) {
        for (slong i = 0; i < line.count; i++) {
            double payoff = number_at(line.matrix, line.player, line.first + i, other);
            rest.least = fmin(rest.least, payoff);
            rest.greatest = fmax(rest.greatest, payoff);
            whole &= payoff == floor(payoff);
        }
    }
    rest.values = (rest.greatest - rest.least + 1) * (whole ? 1 : 10);
    return rest;
}

/* The odds against payoffs like the others falling just so. */
static double odds_against(edge line) {
    return pow(spread_of_rest(line).values, (double)line.count);
}

enum { LONG_ODDS = 1000 };

/* A number in the corner, and the same labels along both edges. */
static bool has_twin_edges(const saddle_matrix *matrix) {
    edge top = {matrix, COLUMN_PLAYER, 1, count_of(matrix, COLUMN_PLAYER) - 1};
    edge side = {matrix, ROW_PLAYER, 1, count_of(matrix, ROW_PLAYER) - 1};
    if (top.count < 2 || top.count != side.count || !is_ordered(top, 1))
        return false;
    for (slong i = 0; i < top.count; i++)
        if (value_at(top, i) != value_at(side, i))
            return false;
    return !is_mirrored(matrix) &&
           (odds_against(top) >= LONG_ODDS || (entry(matrix, 0, 0) == 0 && is_series(top)));
}

/* In a table with no words at all. */
static bool bare_edge_may_be_labels(edge line, edge_signs signs) {
    if (line.player == COLUMN_PLAYER && has_twin_edges(line.matrix))
        return true;
    if (!is_series(line) || all_step_alike(line) || is_mirrored(line.matrix))
        return false;
    /* pandas writes this header unless it is told not to. */
    if (line.player == COLUMN_PLAYER && counts_from(line, 0) && (!signs.spaced || line.count > 2))
        return true;
    bool square = line.count == count_of(line.matrix, !line.player);
    bool leaves_square = line.count + 1 == count_of(line.matrix, !line.player);
    if (leaves_square && line.count > 2 && counts(line) && odds_against(line) >= LONG_ODDS / 10.0)
        return true;
    spread rest = spread_of_rest(line);
    bool above = value_at(line, 0) > rest.greatest;
    bool below = value_at(line, line.count - 1) < rest.least;
    if (line.count > 2 ? above || (below && !square)
                       : !counts(line) && value_at(line, 0) > 2 * rest.greatest)
        return true;
    if (!square && line.player == COLUMN_PLAYER && rest.greatest < 0)
        return true;
    return counts(line) && odds_against(line) >= (square && line.count < 4 ? 100 : 1) * LONG_ODDS;
}

static bool repeats_labels(edge line) {
    for (slong i = 0; i < line.count; i++) {
        char *end = NULL;
        const char *label = label_at(line.matrix, !line.player, i + 1);
        if (strtod(label, &end) != value_at(line, i) || end == label || *end)
            return false;
    }
    return true;
}

/* The other player has labels, and the first of them may be the heading of this edge. */
static bool headed_edge_may_be_labels(edge line) {
    slong others = count_of(line.matrix, !line.player);
    const char *corner = label_at(line.matrix, !line.player, 0);
    const char *next = label_at(line.matrix, !line.player, 1);
    const char *last = label_at(line.matrix, !line.player, others - 1);
    if (repeats_labels(line))
        return true;
    if (saddle_labels_alike(corner, next))
        return false;
    bool odd_one_out = saddle_labels_alike(next, last);
    if (saddle_may_head_labels(corner))
        return odd_one_out || is_ordered(line, 1) || is_ordered(line, -1);
    if (odd_one_out && strlen(corner) > 1 && !saddle_names_opting_out(corner) &&
        is_ordered(line, 1) && value_at(line, 0) >= 0 &&
        (line.count == others - 1 || line.count > 2))
        return true;
    if (!is_series(line) || all_step_alike(line))
        return false;
    /* Among payoffs of only a few values, a short count is no sign. */
    spread rest = spread_of_rest(line);
    return rest.values > 4 || line.count > 3 || value_at(line, line.count - 1) > rest.greatest;
}

bool saddle_edge_may_be_labels(const saddle_matrix *matrix, int player, edge_signs signs) {
    edge line = {matrix, player, 0, count_of(matrix, player)};
    if (player == COLUMN_PLAYER && signs.ruled)
        return true;
    /* Without the edge, there must be a game left. */
    if (line.count < 2 || count_of(matrix, !player) < 3)
        return false;
    if (player == ROW_PLAYER && signs.short_header && (signs.short_header_alike || is_series(line)))
        return true;
    return matrix->players[!player].labels ? headed_edge_may_be_labels(line)
                                           : bare_edge_may_be_labels(line, signs);
}

slong saddle_stray_index(const saddle_matrix *matrix) {
    for (slong column = !matrix->players[ROW_PLAYER].labels;
         column < count_of(matrix, COLUMN_PLAYER); column++) {
        bool rises = matrix->players[COLUMN_PLAYER].labels && count_of(matrix, ROW_PLAYER) > 1 &&
                     saddle_heads_labels(label_at(matrix, COLUMN_PLAYER, column));
        for (slong row = 1; rises && row < count_of(matrix, ROW_PLAYER); row++)
            rises = entry(matrix, row, column) == entry(matrix, row - 1, column) + 1;
        if (rises)
            return column;
    }
    return -1;
}

/* Whether the column `slow` keeps each value while the column `fast` goes through all of its. */
static bool lists_cells_by(const saddle_matrix *matrix, slong slow, slong fast) {
    slong rows = count_of(matrix, ROW_PLAYER);
    slong run = 1;
    while (run < rows && entry(matrix, run, slow) == entry(matrix, 0, slow))
        run++;
    if (run < 2 || run == rows || rows % run != 0)
        return false;
    for (slong row = 1; row < rows; row++) {
        double step = entry(matrix, row, slow) - entry(matrix, row - 1, slow);
        double value = entry(matrix, row, fast);
        if ((row % run == 0 ? step <= 0 : step != 0) ||
            (row < run ? value <= entry(matrix, row - 1, fast)
                       : value != entry(matrix, row - run, fast)))
            return false;
    }
    return true;
}

bool saddle_may_list_cells(const saddle_matrix *matrix) {
    slong columns = count_of(matrix, COLUMN_PLAYER);
    if (columns < 3 || columns > 4)
        return false;
    /* A reduced table has such patterns too, but it has labels on both sides. */
    bool headed = matrix->players[COLUMN_PLAYER].labels;
    bool may = !matrix->players[ROW_PLAYER].labels && (headed || count_of(matrix, ROW_PLAYER) > 4);
    return may && (lists_cells_by(matrix, 0, 1) || lists_cells_by(matrix, 1, 0));
}

static bool same_labels(const saddle_matrix *matrix, int player, slong a, slong b) {
    return strcmp(label_at(matrix, player, a), label_at(matrix, player, b)) == 0;
}

bool saddle_labels_come_twice(const saddle_matrix *matrix, int player) {
    slong half = count_of(matrix, player) / 2;
    if (half < 2 || count_of(matrix, player) % 2 != 0)
        return false;
    bool in_halves = !same_labels(matrix, player, 0, 1);
    bool in_twos = !same_labels(matrix, player, 0, 2);
    for (slong i = 0; i < half; i++) {
        in_halves &= same_labels(matrix, player, i, half + i);
        in_twos &= same_labels(matrix, player, 2 * i, 2 * i + 1);
    }
    return in_halves || in_twos;
}

#include "matrix/continuous/starts.h"

#include "base/random.h"
#include "exact/stoppable.h"

typedef struct ranked_cell {
    slong cell;
    float regret;
    double apart; /* from the cells chosen so far, in steps of the grid */
} ranked_cell;

typedef ARRAY(ranked_cell) ranked_cells;

static point point_of(const saddle_matrix *matrix, slong cell) {
    point actions = {0};
    for (int player = 0; player < matrix->player_count; player++)
        actions.at[player] =
            matrix_action(matrix->players + player, matrix_strategy(matrix, cell, player));
    return actions;
}

/* Sets what the player could gain in each cell, and returns the geometric mean, which a few huge
 * penalties do not swamp. */
static double find_gains(const payoff_oracle *game, int player, double *gains) {
    const saddle_matrix *matrix = game->matrix;
    slong stride = matrix->players[player].stride;
    slong block = stride * matrix->players[player].count;
    double logarithms = 0;
    double count = 0;
    for (slong line = 0; line < matrix->cell_count / block * stride; line++) {
        slong first = line / stride * block + line % stride;
        double best = -INFINITY;
        for (slong cell = first; cell < first + block; cell += stride) {
            gains[cell] = rational_to_double(matrix_cell(matrix, cell) + player);
            best = fmax(best, gains[cell]);
        }
        for (slong cell = first; cell < first + block; cell += stride) {
            gains[cell] = best - gains[cell];
            logarithms += gains[cell] > 0 ? log(gains[cell]) : 0;
            count += gains[cell] > 0;
        }
        if (!watch_spend(game->watch, 50 * (uint64_t)matrix->players[player].count))
            break;
    }
    return count > 0 ? exp(logarithms / count) : 1;
}

/* How far the next cell is if the player steps that way; 0 if there is none. */
static slong step_of(const saddle_matrix *matrix, slong cell, int way) {
    const matrix_player *owner = matrix->players + way / 2;
    slong side = way % 2 ? 1 : -1;
    slong next = matrix_strategy(matrix, cell, way / 2) + side;
    return owner->has_interval && next >= 0 && next < owner->count ? side * owner->stride : 0;
}

static bool is_local_minimum(const saddle_matrix *matrix, const float *regrets, slong cell) {
    int ways = 2 * matrix->player_count;
    for (int first = 0; first < ways; first++) {
        slong next = cell + step_of(matrix, cell, first);
        if (regrets[next] < regrets[cell])
            return false;
        for (int second = 0; second < first / 2 * 2; second++)
            if (regrets[next + step_of(matrix, cell, second)] < regrets[cell])
                return false;
    }
    return true;
}

static double steps_apart(const saddle_matrix *matrix, slong a, slong b) {
    double sum = 0;
    for (int player = 0; player < matrix->player_count; player++) {
        double apart =
            (double)labs(matrix_strategy(matrix, a, player) - matrix_strategy(matrix, b, player));
        sum += matrix->players[player].has_interval || apart == 0 ? apart : 100;
    }
    return sum;
}

static int by_regret(const void *a, const void *b) {
    const ranked_cell *left = a;
    const ranked_cell *right = b;
    if (left->regret != right->regret)
        return left->regret < right->regret ? -1 : 1;
    return (left->cell > right->cell) - (left->cell < right->cell);
}

/* Takes the least regret first; among equals, the cell furthest from those already taken. */
static point_list choose(const payoff_oracle *game, ranked_cells *cells, size_t most) {
    point_list chosen = {0};
    array_sort(*cells, by_regret);
    for (size_t first = 0; first < cells->count && first < most && oracle_is_live(game); first++) {
        ranked_cell *next = cells->items + first;
        ranked_cell *end = cells->items + cells->count;
        ranked_cell *best = next;
        for (ranked_cell *each = next; each < end && each->regret == next->regret; each++) {
            if (first > 0)
                each->apart =
                    fmin(each->apart, steps_apart(game->matrix, each->cell, next[-1].cell));
            best = each->apart > best->apart ? each : best;
            watch_spend(game->watch, 20);
        }
        ranked_cell taken = *best;
        *best = *next;
        *next = taken;
        array_xpush(chosen, point_of(game->matrix, taken.cell));
    }
    free(cells->items);
    return chosen;
}

/* Once there are very many, it keeps a reservoir sample (Vitter, 1985), biased to low regret. */
static void keep_cell(ranked_cells *cells, size_t *seen, ranked_cell cell, uint64_t *seed) {
    enum { MOST_KEPT = 20000 };
    if (++*seen <= MOST_KEPT) {
        array_xpush(*cells, cell);
        return;
    }
    size_t place = random_next(seed) % *seen;
    if (place < cells->count && cell.regret <= cells->items[place].regret)
        cells->items[place] = cell;
}

grid_survey saddle_survey_grid(const payoff_oracle *game, size_t most) {
    const saddle_matrix *matrix = game->matrix;
    grid_survey survey = {0};
    double *gains = saddle_xcalloc(matrix->cell_count, sizeof *gains);
    float *regrets = saddle_xcalloc(matrix->cell_count, sizeof *regrets);
    for (int player = 0; player < game->players; player++) {
        survey.units[player] = find_gains(game, player, gains);
        for (slong cell = 0; cell < matrix->cell_count && oracle_is_live(game); cell++)
            regrets[cell] += (float)fmin(gains[cell] / survey.units[player], 1e30);
    }
    free(gains);
    ranked_cells cells[2] = {0};
    size_t seen[2] = {0};
    uint64_t seed = 0;
    for (slong cell = 0; cell < matrix->cell_count && watch_spend(game->watch, 50); cell++) {
        bool has_regret = regrets[cell] > 0;
        if (!has_regret || is_local_minimum(matrix, regrets, cell))
            keep_cell(cells + has_regret, seen + has_regret,
                      (ranked_cell){cell, regrets[cell], INFINITY}, &seed);
    }
    free(regrets);
    survey.equilibria = choose(game, cells, most);
    survey.local_minima = choose(game, cells + 1, most / 4);
    return survey;
}

/* From 0, or the end nearest to it: `share` runs over the orders of magnitude up to the width. */
static double by_magnitude(const matrix_player *owner, double share, double side) {
    double origin = action_clamped(owner, 0);
    double least = 1e-3 * action_scale(owner, origin);
    side = origin == owner->from ? 1 : origin == owner->to ? -1 : side;
    return action_clamped(owner,
                          origin + side * least * pow((owner->to - owner->from) / least, share));
}

point saddle_scattered_point(const payoff_oracle *game, uint64_t *seed) {
    point actions = {0};
    bool evenly = random_below(seed, 2);
    double magnitude = random_fraction(seed);
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        double share = random_fraction(seed);
        if (!owner->has_interval)
            actions.at[player] = floor(share * (double)owner->count);
        else if (evenly)
            actions.at[player] =
                action_clamped(owner, owner->from + share * (owner->to - owner->from));
        else
            actions.at[player] =
                by_magnitude(owner, magnitude + (share - 0.5) / 5, random_below(seed, 2) ? 1 : -1);
    }
    return actions;
}

point_list saddle_diagonal_points(const payoff_oracle *game) {
    enum { COUNT = 12 };
    point_list points = {0};
    for (int i = 0; i < 2 * COUNT; i++) {
        point actions = {0};
        int place = i / 2;
        double share = (place + 0.5) / COUNT;
        for (int player = 0; player < game->players; player++) {
            const matrix_player *owner = oracle_player(game, player);
            actions.at[player] = !owner->has_interval ? (double)(i % owner->count)
                                 : i % 2 ? owner->from + share * (owner->to - owner->from)
                                         : by_magnitude(owner, share, 1);
        }
        array_xpush(points, actions);
    }
    return points;
}

/* The corners, and then by turns a point of the grid and one off it. */
static point sample_point(const payoff_oracle *game, int tried, uint64_t *seed) {
    bool is_corner = tried < 1 << game->players;
    if (!is_corner && tried % 2)
        return saddle_scattered_point(game, seed);
    point actions = {0};
    for (int player = 0; player < game->players; player++) {
        const matrix_player *owner = oracle_player(game, player);
        actions.at[player] =
            matrix_action(owner, is_corner ? (tried >> player & 1) * (owner->count - 1)
                                           : random_below(seed, (int)owner->count));
    }
    return actions;
}

payoff_sums saddle_survey_sums(payoff_oracle *game) {
    enum { MOST_POINTS = 20000, FEWEST_POINTS = 500, CALLS = 100 * 1000 };
    int points =
        FLINT_MIN(MOST_POINTS, FEWEST_POINTS + (int)(CALLS / game->matrix->evaluation_cost));

    payoff_sums sums = {0};
    /* A constant sum lies between these, whatever rounding did. */
    double at_least = -INFINITY;
    double at_most = INFINITY;
    uint64_t seed = 0;
    for (int tried = 0; tried < points && oracle_is_live(game); tried++) {
        point actions = sample_point(game, tried, &seed);
        double payoffs[SADDLE_MAX_PLAYERS];
        saddle_oracle_payoffs(game, &actions, payoffs);
        double sum = 0;
        double noise = 0;
        for (int player = 0; player < game->players; player++) {
            sum += payoffs[player];
            noise += 1e-12 * fabs(payoffs[player]);
        }
        if (!isfinite(sum))
            continue;
        sums.positive |= sum > noise;
        sums.negative |= sum < -noise;
        at_least = fmax(at_least, sum - noise);
        at_most = fmin(at_most, sum + noise);
        if (sums.positive && sums.negative)
            break;
    }
    sums.constant = at_least <= at_most;
    return sums;
}

/* A damped Newton's method, projected on the intervals, with a Jacobian by finite differences. */
#include "matrix/continuous/refine.h"

typedef struct equations {
    payoff_oracle *game;
    newton_goal goal;
    int count;
    int movers[SADDLE_MAX_PLAYERS];
    /* A row for each mover: derivatives by each action in units of its scale, then the residual. */
    double rows[SADDLE_MAX_PLAYERS][SADDLE_MAX_PLAYERS + 1];
    double weights[SADDLE_MAX_PLAYERS]; /* which make the rows alike in size */
} equations;

/* Payoffs often have a pole at an end, so differences near one must be finer. */
static double difference_scale(const matrix_player *owner, double action) {
    double scale = action_scale(owner, action);
    return fmax(fmin(scale, 10 * action_room(owner, action)), 1e-4 * scale);
}

static double inwards(const matrix_player *owner, double action) {
    return action - owner->from < owner->to - action ? 1 : -1;
}

static double slope(payoff_oracle *game, const point *actions, int player) {
    static const double stencils[2][2][4] = {
        {{-2, -1, 1, 2}, {1. / 12, -8. / 12, 8. / 12, -1. / 12}},
        {{0, 1, 2, 3}, {-11. / 6, 3, -1.5, 1. / 3}}};
    const matrix_player *owner = oracle_player(game, player);
    strategy_profile play = {.pure = *actions};
    double own = actions->at[player];
    double step = 2e-4 * difference_scale(owner, own) * inwards(owner, own);
    const double(*stencil)[4] = stencils[action_room(owner, own) < 2 * fabs(step)];
    double sum = 0;
    double payoff = 0;
    for (int i = 0; i < 4; i++) {
        payoff = saddle_oracle_deviation(game, &play, player,
                                         action_clamped(owner, own + stencil[0][i] * step));
        sum += stencil[1][i] * payoff;
    }
    return fabs(sum) <= payoff_noise(payoff) / 4 ? 0 : sum / step;
}

static double residual(const equations *system, const point *actions, int player) {
    if (system->goal == FIRST_ORDER_CONDITIONS)
        return slope(system->game, actions, player);
    strategy_profile play = {.pure = *actions};
    return saddle_best_response(system->game, &play, player, QUICK).action - actions->at[player];
}

/* A player at an end who would go beyond it stays there. */
static bool is_at_active_bound(const equations *system, const point *actions, int player,
                               double pull) {
    const matrix_player *owner = oracle_player(system->game, player);
    return system->goal == FIRST_ORDER_CONDITIONS && action_room(owner, actions->at[player]) <= 0 &&
           pull * inwards(owner, actions->at[player]) <= 0;
}

/* False where a payoff is not finite. */
static bool linearise(equations *system, const point *actions, int pinned) {
    double residuals[SADDLE_MAX_PLAYERS] = {0};
    int count = 0;
    for (int player = 0; player < system->game->players; player++) {
        if (player == pinned || !oracle_player(system->game, player)->has_interval)
            continue;
        residuals[count] = residual(system, actions, player);
        if (!is_at_active_bound(system, actions, player, residuals[count]))
            system->movers[count++] = player;
    }
    system->count = count;
    for (int column = 0; column < count; column++) {
        const matrix_player *owner = oracle_player(system->game, system->movers[column]);
        point moved = *actions;
        double *own = moved.at + system->movers[column];
        double step = 1e-4 * difference_scale(owner, *own) * inwards(owner, *own);
        double scale = action_scale(owner, *own);
        *own += step;
        for (int row = 0; row < count; row++)
            system->rows[row][column] =
                (residual(system, &moved, system->movers[row]) - residuals[row]) / step * scale;
    }
    for (int row = 0; row < count; row++) {
        double size = 0;
        for (int column = 0; column < count; column++)
            size += fabs(system->rows[row][column]);
        if (!isfinite(size + residuals[row]))
            return false;
        system->weights[row] = size > 0 ? 1 / size : 0;
        system->rows[row][count] = residuals[row];
        for (int column = 0; column <= count; column++)
            system->rows[row][column] *= system->weights[row];
    }
    return true;
}

static void eliminate(equations *system, int pivot_row, int pivot_column) {
    const double *pivot = system->rows[pivot_row];
    for (int row = 0; row < system->count; row++) {
        double factor = system->rows[row][pivot_column] / pivot[pivot_column];
        for (int column = 0; column <= system->count && row != pivot_row; column++)
            system->rows[row][column] -= factor * pivot[column];
    }
}

/* Gauss-Jordan with complete pivoting. On a continuum the system is singular, and the actions that
 * it leaves free do not move. */
static void solve_for_steps(equations *system, double *steps) {
    int count = system->count;
    int row_of[SADDLE_MAX_PLAYERS] = {0};
    unsigned rows_used = 0;
    unsigned columns_used = 0;
    for (int round = 0; round < count; round++) {
        int chosen = -1;
        double largest = 1e-6;
        for (int entry = 0; entry < count * count; entry++) {
            double size = fabs(system->rows[entry / count][entry % count]);
            if (!(rows_used >> entry / count & 1) && !(columns_used >> entry % count & 1) &&
                size > largest) {
                chosen = entry;
                largest = size;
            }
        }
        if (chosen < 0)
            break;
        rows_used |= 1U << chosen / count;
        columns_used |= 1U << chosen % count;
        row_of[chosen % count] = chosen / count;
        eliminate(system, chosen / count, chosen % count);
    }
    for (int column = 0; column < count; column++) {
        const double *row = system->rows[row_of[column]];
        steps[column] = columns_used >> column & 1 ? -row[count] / row[column] : 0;
    }
}

static double squared_residual(const equations *system, const point *actions) {
    double sum = 0;
    for (int row = 0; row < system->count; row++) {
        double pull = residual(system, actions, system->movers[row]);
        if (!is_at_active_bound(system, actions, system->movers[row], pull))
            sum += pow(pull * system->weights[row], 2);
    }
    return sum;
}

static point stepped(const equations *system, point actions, const double *steps, double share) {
    for (int i = 0; i < system->count; i++) {
        const matrix_player *owner = oracle_player(system->game, system->movers[i]);
        double *own = actions.at + system->movers[i];
        *own = action_clamped(owner, *own + share * steps[i] * action_scale(owner, *own));
    }
    return actions;
}

bool saddle_newton(payoff_oracle *game, point *actions, newton_goal goal, int pinned) {
    enum { MOST_HALVINGS = 4 };
    equations system = {.game = game, .goal = goal};
    for (int left = goal == FIRST_ORDER_CONDITIONS ? 40 : 12; left > 0; left--) {
        if (!linearise(&system, actions, pinned))
            return false;
        double before = 0;
        for (int row = 0; row < system.count; row++)
            before += pow(system.rows[row][system.count], 2);
        double steps[SADDLE_MAX_PLAYERS] = {0};
        solve_for_steps(&system, steps);
        point next = stepped(&system, *actions, steps, 1);
        double length = saddle_point_distance(game, actions, &next);
        if (length < 1e-12) {
            *actions = next;
            return true;
        }
        for (int halvings = 1; !(squared_residual(&system, &next) < before); halvings++) {
            if (halvings > MOST_HALVINGS || length < 1e-8)
                return length < 1e-6;
            next = stepped(&system, *actions, steps, ldexp(1, -halvings));
        }
        *actions = next;
    }
    return false;
}

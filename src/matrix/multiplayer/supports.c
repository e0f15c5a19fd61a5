/* On a support, a player's mix is a point of a cube: each coordinate is the share that one strategy
 * takes of what the earlier ones leave. The differences between strategies' payoffs are multilinear
 * in those. The cube is halved until each part is shown to be empty, or to hold just one solution,
 * which is then found. */
#include "matrix/multiplayer/supports.h"

#include "linear/floats/float_program.h"
#include "matrix/multiplayer/boxes.h"
#include <math.h>

enum { MOST_HALVINGS = 18, MOST_DEPTH = MOST_HALVINGS * BOX_MOST_SIDES };
enum { MOST_ACTIONS = BOX_MOST_SIDES + MATRIX_MAX_PLAYERS };

typedef struct enumeration {
    equilibrium_list *list;
    const saddle_matrix *matrix;
    const agent_form *form;
    saddle_watch *watch;
    fmpz *payoffs; /* over one denominator */
    unsigned supports[MATRIX_MAX_PLAYERS];
    corner_box boxes[MOST_DEPTH + 1];
    double *room;
    slong boxes_left;
    bool is_degenerate;
    trembling_profile found;
} enumeration;

slong saddle_table_freedom(const saddle_matrix *matrix) {
    slong freedom = 0;
    for (int player = 0; player < matrix->player_count; player++)
        freedom += matrix->players[player].count - 1;
    return freedom;
}

static bool is_last(unsigned support, slong strategy) {
    return support >> strategy == 1;
}

/* At a corner, each player plays the first strategy that takes all that is left. */
static slong cell_at(const enumeration *run, unsigned corner) {
    slong cell = 0;
    for (int player = 0; player < run->matrix->player_count; player++) {
        unsigned left = run->supports[player];
        int sides = __builtin_popcount(left) - 1;
        for (int side = 0; side < sides && !(corner >> side & 1); side++)
            left &= left - 1;
        corner >>= sides;
        cell += __builtin_ctz(left) * run->matrix->players[player].stride;
    }
    return cell;
}

static corner_box *box_at(enumeration *run, int depth) {
    slong freedom = saddle_table_freedom(run->matrix);
    if (!run->boxes[depth].values)
        run->boxes[depth].values = saddle_xcalloc(freedom << freedom, sizeof(double));
    return run->boxes + depth;
}

/* Each function is what a strategy pays more than the first of its player's support. */
static void pose(enumeration *run) {
    const saddle_matrix *matrix = run->matrix;
    corner_box *box = box_at(run, 0);
    *box = (corner_box){.functions = saddle_table_freedom(matrix), .values = box->values};
    for (int player = 0; player < matrix->player_count; player++)
        box->sides += __builtin_popcount(run->supports[player]) - 1;
    for (int side = 0; side < box->sides; side++)
        box->widths[side] = 1;
    slong corners = 1L << box->sides;
    slong next[2] = {box->sides, 0};
    fmpz *gains = integers_new(corners);
    slong *cells = saddle_xcalloc(corners, sizeof *cells);
    for (slong corner = 0; corner < corners; corner++)
        cells[corner] = cell_at(run, (unsigned)corner);
    for (int player = 0; player < matrix->player_count; player++) {
        slong first = __builtin_ctz(run->supports[player]);
        slong stride = matrix->players[player].stride * matrix->player_count;
        for (slong strategy = 0; strategy < matrix->players[player].count; strategy++) {
            if (strategy == first)
                continue;
            for (slong corner = 0; corner < corners; corner++) {
                const fmpz *line = run->payoffs + cells[corner] * matrix->player_count + player -
                                   matrix_strategy(matrix, cells[corner], player) * stride;
                fmpz_sub(gains + corner, line + strategy * stride, line + first * stride);
            }
            slong bits = labs(_fmpz_vec_max_bits(gains, corners));
            double *values = box->values + next[run->supports[player] >> strategy & 1]++ * corners;
            for (slong corner = 0; corner < corners; corner++)
                values[corner] = saddle_scaled_double(gains + corner, bits);
            box->bits = (int)FLINT_MAX(box->bits, FLINT_MIN(bits, FLINT_BITS));
        }
    }
    watch_spend(run->watch, 8 * (uint64_t)(corners * box->functions));
    integers_free(gains, corners);
    free(cells);
}

/* The profile at the box's simplest point, which may lie on the cube's faces. */
static void take_simplest(enumeration *run, const corner_box *box) {
    LOCAL_RATIONAL(left);
    LOCAL_RATIONAL(low);
    LOCAL_RATIONAL(high);
    int side = 0;
    for (int player = 0; player < run->form->set_count; player++) {
        fmpq_one(left);
        FOR_ACTIONS (run->form, player, action) {
            slong strategy = action - run->form->firsts[player];
            fmpq *weight = run->found.weights + action;
            run->found.orders[action] = !(run->supports[player] >> strategy & 1);
            fmpq_set_si(weight, !run->found.orders[action], 1);
            if (!run->found.orders[action] && !is_last(run->supports[player], strategy)) {
                saddle_rational_of_double(low, box->lows[side]);
                saddle_rational_of_double(high, box->lows[side] + box->widths[side]);
                fmpq_simplest_between(weight, low, high);
                side++;
            }
            fmpq_mul(weight, weight, left);
            fmpq_sub(left, left, weight);
        }
    }
}

/* Whether that point solves the equations. If so, it is either on a face, and so belongs to a
 * smaller support; or it is some strategy's gain away from an equilibrium; or it is one, and is
 * listed. */
static bool solves_simply(enumeration *run, const corner_box *box) {
    const agent_form *form = run->form;
    take_simplest(run, box);
    fmpq *values = rationals_new(form->action_count);
    form->evaluate_exactly(form, &run->found, values);
    bool solves = true;
    bool is_stable = true;
    for (int player = 0; player < form->set_count; player++) {
        FOR_ACTIONS (form, player, action) {
            int sign = fmpq_cmp(values + action, values + form->firsts[player] +
                                                     __builtin_ctz(run->supports[player]));
            solves &= sign == 0 || run->found.orders[action];
            is_stable &= sign <= 0 &&
                         (run->found.orders[action] || !fmpq_is_zero(run->found.weights + action));
        }
    }
    if (solves && is_stable)
        saddle_list_agents(run->list, form, &run->found, true);
    rationals_free(values, form->action_count);
    watch_spend(run->watch, 30 * form->work);
    return solves;
}

static bool is_inside(const enumeration *run, const corner_box *box) {
    const double rounding = 1e-13;
    int side = 0;
    for (int player = 0; player < run->form->set_count; player++) {
        for (slong first = run->form->firsts[player], action = first;
             !is_last(run->supports[player], action - first); action++) {
            if (run->found.orders[action])
                continue;
            double left = 0;
            for (slong later = action; later < run->form->firsts[player + 1]; later++)
                left +=
                    run->found.orders[later] ? 0 : rational_to_double(run->found.weights + later);
            double share = rational_to_double(run->found.weights + action) / left - box->lows[side];
            if (share < -rounding || share > box->widths[side++] + rounding)
                return false;
        }
    }
    return true;
}

/* Whether Newton's method, from the middle of the box, finds an equilibrium in it. */
static bool holds_equilibrium(enumeration *run, const corner_box *box, double leeway) {
    const agent_form *form = run->form;
    double logs[MOST_ACTIONS] = {0};
    slong orders[MOST_ACTIONS];
    int side = 0;
    for (int player = 0; player < form->set_count; player++) {
        double left = 1;
        FOR_ACTIONS (form, player, action) {
            slong strategy = action - form->firsts[player];
            if ((orders[action] = !(run->supports[player] >> strategy & 1)))
                continue;
            double share = 1;
            if (!is_last(run->supports[player], strategy)) {
                share = box->lows[side] + box->widths[side] / 2;
                side++;
            }
            logs[action] = log(share * left);
            left *= 1 - share;
        }
    }
    rough_profile rough = {logs, orders, .least_slope = leeway > 0 ? 1e-4 : 0, .leeway = leeway};
    refinement result = saddle_refine(form, &rough, &run->found, run->watch);
    if (!result || (leeway == 0 && !is_inside(run, box)))
        return false;
    saddle_list_agents(run->list, form, &run->found, result == REFINED_EXACTLY);
    return true;
}

/* False if it meets a part that it cannot settle. */
static bool search(enumeration *run, int depth) {
    const corner_box *box = run->boxes + depth;
    if (!watch_spend(run->watch, 200 + (uint64_t)((box->functions + box->sides * box->sides / 4)
                                                  << box->sides)))
        return false;
    box_verdict verdict = saddle_box_judge(box, run->room);
    if (verdict == BOX_EMPTY)
        return true;
    if (verdict == BOX_AT_MOST_ONE && depth % box->sides == 0 &&
        (solves_simply(run, box) || holds_equilibrium(run, box, 0)))
        return true;
    if (depth == MOST_HALVINGS * box->sides || --run->boxes_left < 0) {
        run->is_degenerate = true;
        return false;
    }
    for (int half = 0; half < 2; half++) {
        saddle_box_halve(box, depth % box->sides, half, box_at(run, depth + 1));
        if (!search(run, depth + 1))
            return false;
    }
    return true;
}

/* One equilibrium stands for a continuum: the first that Newton's method finds from the middle, or
 * from the parts that the search was in. */
static void try_support(enumeration *run) {
    enum { MOST_BOXES = 500 * 1000 };
    pose(run);
    int sides = run->boxes->sides;
    run->boxes_left = MOST_BOXES;
    if (sides == 0 || search(run, 0))
        return;
    for (int depth = 0;
         depth <= 4 * sides && run->boxes[depth].sides == sides && watch_allows(run->watch);
         depth += sides)
        if (holds_equilibrium(run, run->boxes + depth, 0.1))
            return;
}

static bool next_support(enumeration *run) {
    for (int player = 0; player < run->matrix->player_count; player++) {
        if (++run->supports[player] < 1U << run->matrix->players[player].count)
            return true;
        run->supports[player] = 1;
    }
    return false;
}

supports_result saddle_enumerate_supports(equilibrium_list *list, const agent_form *agents,
                                          saddle_watch *watch) {
    const saddle_matrix *matrix = list->matrix;
    slong freedom = saddle_table_freedom(matrix);
    slong count = matrix->cell_count * matrix->player_count;
    if (freedom > BOX_MOST_SIDES)
        return SUPPORTS_TOO_MANY;
    enumeration *run = saddle_xcalloc(1, sizeof *run);
    *run = (enumeration){list,
                         matrix,
                         agents,
                         watch,
                         integers_new(count + 1),
                         .room = saddle_xcalloc(freedom << freedom, sizeof(double)),
                         .found = saddle_trembling_new(agents->action_count)};
    _fmpq_vec_get_fmpz_vec_fmpz(run->payoffs, run->payoffs + count, matrix->payoffs, count);
    for (int player = 0; player < matrix->player_count; player++)
        run->supports[player] = 1;
    watch->stage = "trying every support";
    while (watch_allows(watch) && next_support(run))
        try_support(run);
    supports_result result = !watch_allows(watch) ? SUPPORTS_UNFINISHED
                             : run->is_degenerate ? SUPPORTS_DEGENERATE
                                                  : SUPPORTS_COMPLETE;
    for (int depth = 0; depth <= MOST_DEPTH; depth++)
        free(run->boxes[depth].values);
    integers_free(run->payoffs, count + 1);
    saddle_trembling_release(&run->found);
    free(run->room);
    free(run);
    return result;
}

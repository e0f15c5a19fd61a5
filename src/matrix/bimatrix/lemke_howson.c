/* The Lemke-Howson algorithm (1964): from the origin, drop one label, and then pivot in each
 * polytope in turn on the duplicate label, until the dropped one is picked up. */
#include "base/random.h"
#include "linear/exact/simplex.h"
#include "linear/floats/float_tableau.h"
#include "linear/vertex.h"
#include "matrix/bimatrix/polytope.h"

enum { MOST_PIVOTED_ENTRIES = 400 };

static bool follow_exactly(const polytope_pair *pair, saddle_watch *watch, mix found[2]) {
    tableau tables[2];
    slong *orders[2];
    for (int player = 0; player < 2; player++) {
        saddle_polytope_tableau(pair, player, watch, tables + player);
        orders[player] = saddle_xcalloc(tables[player].rows, sizeof(slong));
        memcpy(orders[player], tables[player].basic, (size_t)tables[player].rows * sizeof(slong));
    }
    slong label = 0;
    int player = ROW_PLAYER;
    do {
        slong column = saddle_tableau_column_of(tables + player, label);
        slong row =
            saddle_simplex_leaving(tables + player, column, orders[player], tables[player].rows);
        label = tables[player].basic[row];
        saddle_tableau_pivot(tables + player, row, column);
        player = !player;
    } while (label != 0 && watch_allows(watch));
    for (player = 0; player < 2; player++) {
        if (watch_allows(watch))
            found[player] = saddle_polytope_mix(pair, player, tables + player);
        saddle_tableau_release(tables + player);
        free(orders[player]);
    }
    return watch_allows(watch);
}

typedef struct float_path {
    const polytope_pair *pair;
    saddle_watch *watch;
    float_program floats[2];
    float_tableau tables[2];
    uint64_t seed;
} float_path;

/* Returns the label that left, or -1 if rounding has lost the path. The ratio test uses
 * perturbed values, which have no ties. */
static slong pivot_on(float_path *path, int player, slong label) {
    static const double least_pivot = 1e-9;
    float_tableau *table = path->tables + player;
    slong column = path->floats[player].size[COLUMNS] - 1;
    while (column >= 0 && label_of(path->pair, player, table->variable[COLUMNS][column]) != label)
        column--;
    if (column < 0)
        return -1;
    const double *entries = saddle_float_tableau_fetch(table, COLUMNS, column);
    const double *values = table->perturbation[ROWS];
    slong row = -1;
    for (slong i = 0; i < path->floats[player].size[ROWS]; i++)
        if (entries[i] > least_pivot &&
            (row < 0 || values[i] * entries[row] < values[row] * entries[i]))
            row = i;
    if (row < 0)
        return -1;
    saddle_float_tableau_fetch(table, ROWS, row);
    saddle_float_tableau_pivot(table, row, column);
    return label_of(path->pair, player, table->variable[COLUMNS][column]);
}

static bool follow_in_floats(float_path *path, slong first, slong most_pivots) {
    static const double nudge = 1e-9 * 0x1p-53;
    for (int player = 0; player < 2; player++) {
        float_tableau *table = path->tables + player;
        saddle_float_tableau_restart(table);
        for (slong i = 0; i < path->floats[player].size[ROWS]; i++)
            table->perturbation[ROWS][i] =
                table->value[ROWS][i] * (1 + nudge * (double)(random_next(&path->seed) >> 11));
    }
    slong label = first;
    int player = label_owner(path->pair, first);
    do {
        label = pivot_on(path, player, label);
        player = !player;
    } while (label != first && label >= 0 && --most_pivots > 0 && watch_allows(path->watch));
    return label == first;
}

static mix rounded_mix(const float_path *path, int player) {
    float_point point;
    saddle_float_point_init(&point, path->floats + player);
    saddle_float_tableau_point(path->tables + player, &point);
    fmpz *weights = integers_new(path->pair->counts[player]);
    saddle_float_point_round(&point, path->floats + player, COLUMNS, weights);
    mix strategy = saddle_polytope_mix_of(path->pair, player, weights);
    integers_free(weights, path->pair->counts[player]);
    saddle_float_point_release(&point);
    return strategy;
}

/* Empty if the basis is not truly feasible. */
static mix exact_mix(const float_path *path, int player) {
    program_basis basis = saddle_basis_new(path->pair->programs + player);
    saddle_float_tableau_basis(path->tables + player, &basis);
    exact_vertex vertex;
    mix strategy = {0};
    if (saddle_vertex_find(&vertex, path->pair->programs + player, &basis, COLUMNS, NULL,
                           path->watch) &&
        vertex.violations == 0)
        strategy = saddle_polytope_mix_of(path->pair, player, vertex.values);
    saddle_vertex_release(&vertex);
    free(basis.rows);
    return strategy;
}

/* The paths from different labels differ hugely in length, so a long one is dropped for the next,
 * with a cap that slowly grows (after Codenotti, De Rossi and Pagan, 2008). */
static bool follow_many(const polytope_pair *pair, bool exactly, saddle_watch *watch,
                        mix found[2]) {
    enum { FIRST_CAP = 64, TRIES_PER_DOUBLING = 48, MOST_DOUBLINGS = 20, MOST_FAULTS = 8 };
    float_path path = {.pair = pair, .watch = watch};
    for (int player = 0; player < 2; player++) {
        saddle_float_program_init(path.floats + player, pair->programs + player);
        saddle_float_tableau_init(path.tables + player, path.floats + player, watch);
    }
    bool done = false;
    for (slong try = 0, faults = 0; !done && faults < MOST_FAULTS && watch_allows(watch) &&
                                    try / TRIES_PER_DOUBLING < MOST_DOUBLINGS;
         try++) {
        if (!follow_in_floats(&path, try % pair->labels, FIRST_CAP << try / TRIES_PER_DOUBLING))
            continue;
        for (int player = 0; player < 2; player++)
            found[player] = exactly || path.floats[player].distorted ? exact_mix(&path, player)
                                                                     : rounded_mix(&path, player);
        done = found[0].support > 0 && found[1].support > 0;
        for (int player = 0; player < 2 && !done; player++)
            saddle_mix_release(found + player);
        faults++;
    }
    for (int player = 0; player < 2; player++) {
        saddle_float_tableau_release(path.tables + player);
        saddle_float_program_release(path.floats + player);
    }
    return done;
}

bool saddle_lemke_howson(const polytope_pair *pair, program_method wanted, saddle_watch *watch,
                         mix found[2]) {
    if (wanted == METHOD_NONE)
        wanted = pair->counts[0] * pair->counts[1] > MOST_PIVOTED_ENTRIES ? METHOD_GUIDED
                                                                          : METHOD_PIVOTS;
    if (wanted != METHOD_PIVOTS && follow_many(pair, wanted == METHOD_GUIDED, watch, found))
        return true;
    return watch_allows(watch) && follow_exactly(pair, watch, found);
}

#include "search/cfr/payoff_rows.h"

#include "base/compiler.h"
#include "base/platform/threads.h"
#include <string.h>

/* Runs are cut to about so many entries, which threads share out. */
enum { RUN_ENTRIES = 1 << 13, ENTRIES_A_THREAD = 1 << 18, ABREAST = 4 };

typedef double lanes __attribute__((vector_size(ABREAST * sizeof(double)), aligned(8), may_alias));

/* Of a row that is being filled: where its next entry goes, and how far on the one after. */
typedef struct row_place {
    uint32_t next, step;
} row_place;

/* Lists the slots that have entries by their numbers of them, which `places` holds in `next`. */
static bool sort_rows(payoff_rows *rows, const row_place *places, size_t size, uint32_t *count) {
    uint32_t longest = 0;
    for (size_t slot = 0; slot < size; slot++)
        longest = places[slot].next > longest ? places[slot].next : longest;
    uint32_t *tally = calloc((size_t)longest + 1, sizeof *tally);
    for (size_t slot = 0; tally && slot < size; slot++)
        tally[places[slot].next]++;
    for (uint32_t length = 1; tally && length <= longest; length++) {
        *count += tally[length];
        tally[length] = *count - tally[length];
    }
    rows->slots = tally ? calloc((size_t)*count + 1, sizeof *rows->slots) : NULL;
    for (size_t slot = 0; rows->slots && slot < size; slot++)
        if (places[slot].next > 0)
            rows->slots[tally[places[slot].next]++] = (uint32_t)slot;
    free(tally);
    return rows->slots != NULL;
}

static bool place_rows(payoff_rows *rows, const sequence_form *form, const treeplex *own,
                       int player, row_place *places) {
    for (size_t leaf = 0; leaf < form->chances.count; leaf++)
        places[own->slots[form_sequences(form, leaf)[player]]].next +=
            form_payoff(form, leaf, player) != 0;
    uint32_t count = 0;
    if (!sort_rows(rows, places, own->size, &count))
        return false;
    for (uint32_t row = 0, width = 0; row < count; row += width) {
        uint32_t length = places[rows->slots[row]].next;
        bool is_abreast =
            row + ABREAST <= count && places[rows->slots[row + ABREAST - 1]].next == length;
        width = is_abreast ? ABREAST : 1;
        bool is_new = row == 0 || !is_abreast || array_last(rows->runs).length != length ||
                      rows->entry_count - array_last(rows->runs).first_entry >= RUN_ENTRIES;
        if (is_new && !array_push(rows->runs, (row_run){length, row, 0, rows->entry_count}))
            return false;
        array_last(rows->runs).row_count += width;
        for (uint32_t lane = 0; lane < width; lane++)
            places[rows->slots[row + lane]] =
                (row_place){(uint32_t)rows->entry_count + lane, width};
        rows->entry_count += (size_t)length * width;
    }
    return true;
}

bool saddle_rows_init(payoff_rows *rows, const sequence_form *form, const treeplex *players,
                      int player, double scale) {
    const treeplex *own = players + player;
    *rows = (payoff_rows){.factors = form->players > 1 ? form->players - 1 : 1};
    row_place *places = calloc(own->size, sizeof *places);
    /* A player who is alone has column 0, the empty sequence, whose plan is 1. */
    bool has_room =
        places && place_rows(rows, form, own, player, places) &&
        (rows->columns = calloc(rows->entry_count * (size_t)rows->factors + 1, sizeof(uint32_t))) &&
        (rows->payoffs = malloc((rows->entry_count + 1) * sizeof(double)));
    for (size_t leaf = 0; has_room && leaf < form->chances.count; leaf++) {
        const uint32_t *sequences = form_sequences(form, leaf);
        if (form_payoff(form, leaf, player) == 0)
            continue;
        row_place *place = places + own->slots[sequences[player]];
        size_t entry = place->next;
        place->next += place->step;
        uint32_t *column = rows->columns + entry * (size_t)rows->factors;
        rows->payoffs[entry] = scale * form_payoff(form, leaf, player) * form->chances.items[leaf];
        for (int other = 0; other < form->players; other++)
            if (other != player)
                *column++ = (uint32_t)(players[other].plan - players->plan) +
                            players[other].slots[sequences[other]];
    }
    free(places);
    return has_room;
}

void saddle_rows_release(payoff_rows *rows) {
    free(rows->runs.items);
    free(rows->slots);
    free(rows->columns);
    free(rows->payoffs);
    *rows = (payoff_rows){0};
}

typedef struct product {
    const payoff_rows *rows;
    const double *plans;
    double *values;
    int threads;
} product;

/* How likely the others are to play to an entry's leaf. */
SADDLE_INLINE double reach_of(const double *plans, const uint32_t *columns, size_t factors) {
    double reach = plans[columns[0]];
    for (size_t i = 1; i < factors; i++)
        reach *= plans[columns[i]];
    return reach;
}

SADDLE_INLINE void multiply_run(const product *task, row_run run, size_t factors) {
    const uint32_t *slots = task->rows->slots + run.first_row;
    const uint32_t *columns = task->rows->columns + run.first_entry * factors;
    const double *payoffs = task->rows->payoffs + run.first_entry;
    const double *plans = task->plans;
    if (run.row_count == 1) {
        double sum = 0;
        for (size_t i = 0; i < run.length; i++)
            sum += payoffs[i] * reach_of(plans, columns + i * factors, factors);
        task->values[*slots] = sum;
    }
    for (size_t row = 0; row + ABREAST <= run.row_count; row += ABREAST) {
        lanes sums = {0};
        for (size_t i = 0; i < run.length; i++, payoffs += ABREAST, columns += ABREAST * factors)
            sums +=
                *(const lanes *)payoffs * (lanes){reach_of(plans, columns, factors),
                                                  reach_of(plans, columns + factors, factors),
                                                  reach_of(plans, columns + 2 * factors, factors),
                                                  reach_of(plans, columns + 3 * factors, factors)};
        for (size_t lane = 0; lane < ABREAST; lane++)
            task->values[slots[row + lane]] = sums[lane];
    }
}

static void multiply_share(void *context, int thread) {
    const product *task = context;
    const payoff_rows *rows = task->rows;
    for (size_t i = (size_t)thread; i < rows->runs.count; i += (size_t)task->threads) {
        if (rows->factors == 1)
            multiply_run(task, rows->runs.items[i], 1);
        else
            multiply_run(task, rows->runs.items[i], (size_t)rows->factors);
    }
}

void saddle_rows_multiply(const payoff_rows *rows, const double *plans, const treeplex *own,
                          int threads) {
    size_t worthwhile = 1 + rows->entry_count / ENTRIES_A_THREAD;
    product task = {rows, plans, memset(own->values, 0, own->size * sizeof(double)),
                    (size_t)threads < worthwhile ? threads : (int)worthwhile};
    if (task.threads > 1)
        saddle_run_in_parallel(task.threads, multiply_share, &task);
    else
        multiply_share(&task, 0);
}

#include "search/cfr/treeplex.h"

#include "base/compiler.h"
#include <string.h>

/* So many sets of a group are taken at a time, to stay in the cache. */
enum { BATCH = 256 };

/* Added to each weight, so that a set with none plays evenly, and no loop needs a branch. */
static const double TRACE = 1e-100;

typedef struct placed_set {
    uint32_t depth, action_count, index;
} placed_set;

static int by_group(const void *left, const void *right) {
    const placed_set *a = left;
    const placed_set *b = right;
    return a->depth != b->depth                 ? (a->depth > b->depth) - (a->depth < b->depth)
           : a->action_count != b->action_count ? (a->action_count > b->action_count ? 1 : -1)
                                                : (a->index > b->index) - (a->index < b->index);
}

static bool make_groups(treeplex *own, const decision_list *sets, placed_set *order) {
    uint32_t *depths = own->slots;
    uint32_t count = (uint32_t)sets->sets.count;
    for (uint32_t i = 0; i < count; i++) {
        const decision *set = sets->sets.items + i;
        order[i] = (placed_set){depths[set->parent_sequence], set->action_count, i};
        for (uint32_t action = 0; action < set->action_count; action++)
            depths[set->first_sequence + action] = order[i].depth + 1;
    }
    qsort(order, count, sizeof *order, by_group);
    for (uint32_t i = 0, slot = 1; i < count; slot += order[i++].action_count) {
        bool is_new = i == 0 || order[i].depth != order[i - 1].depth ||
                      order[i].action_count != order[i - 1].action_count ||
                      array_last(own->groups).set_count == BATCH;
        if (is_new && !array_push(own->groups, (set_group){i, 0, slot, order[i].action_count}))
            return false;
        array_last(own->groups).set_count++;
    }
    return true;
}

static void give_slots(treeplex *own, const decision_list *sets, const placed_set *order) {
    for (size_t g = 0; g < own->groups.count; g++) {
        set_group group = own->groups.items[g];
        for (uint32_t i = 0; i < group.set_count; i++) {
            const decision *set = sets->sets.items + order[group.first_set + i].index;
            own->parents[group.first_set + i] = own->slots[set->parent_sequence];
            for (uint32_t action = 0; action < group.action_count; action++) {
                uint32_t slot = group.first_slot + action * group.set_count + i;
                own->slots[set->first_sequence + action] = slot;
                own->behaviour[slot] = 1.0 / group.action_count;
            }
        }
    }
}

bool saddle_treeplex_init(treeplex *own, const decision_list *sets, double *plan) {
    size_t size = sets->sequence_count;
    *own = (treeplex){.size = size,
                      .slots = calloc(size + sets->sets.count, sizeof(uint32_t)),
                      .regrets = calloc(5 * size, sizeof(double))};
    own->plan = plan;
    placed_set *order = malloc((sets->sets.count + 1) * sizeof *order);
    bool has_room = own->slots && own->regrets && order && make_groups(own, sets, order);
    if (has_room) {
        own->parents = own->slots + size;
        own->behaviour = own->regrets + size;
        own->average = own->behaviour + size;
        own->values = own->average + size;
        own->predictions = own->values + size;
        give_slots(own, sets, order);
        saddle_treeplex_adopt(own, false);
    }
    free(order);
    return has_room;
}

void saddle_treeplex_release(treeplex *own) {
    free(own->groups.items);
    free(own->slots);
    free(own->regrets);
    *own = (treeplex){0};
}

// NOLINTBEGIN(bugprone-macro-parentheses): both are declared
/* Each slot of a group, with the place of its set there. */
#define FOR_SLOTS(group, slot, set)                                                                \
    for (size_t row = (group).first_slot;                                                          \
         row < (group).first_slot + (size_t)(group).action_count * (group).set_count;              \
         row += (group).set_count)                                                                 \
        for (size_t set = 0, slot = row; set < (group).set_count; set++, slot++)
// NOLINTEND(bugprone-macro-parentheses)

/* For each set of the group, the mean of the values under the behaviour. */
SADDLE_INLINE void find_means(set_group group, const double *restrict behaviour,
                              const double *restrict values, double *restrict means) {
    memset(means, 0, group.set_count * sizeof *means);
    FOR_SLOTS (group, slot, set)
        means[set] += behaviour[slot] * values[slot];
}

SADDLE_INLINE void normalise(set_group group, double *restrict weights) {
    double scales[BATCH];
    memset(scales, 0, group.set_count * sizeof *scales);
    FOR_SLOTS (group, slot, set)
        scales[set] += weights[slot];
    for (size_t set = 0; set < group.set_count; set++)
        scales[set] = 1 / scales[set];
    FOR_SLOTS (group, slot, set)
        weights[slot] *= scales[set];
}

SADDLE_INLINE double positive(double number) {
    return number > 0 ? number : 0;
}

/* Predictive regret matching+. The prediction is that the leaves will pay as they just did, and the
 * sets below play their new strategies. */
SADDLE_INLINE void match_regrets(set_group group, update_weights weights, double *restrict regrets,
                                 double *restrict behaviour, const double *restrict values,
                                 const double *restrict predictions, double *restrict earned,
                                 double *restrict expected) {
    find_means(group, behaviour, values, earned);
    find_means(group, behaviour, predictions, expected);
    FOR_SLOTS (group, slot, set) {
        regrets[slot] = positive(weights.regrets * regrets[slot] + values[slot] - earned[set]);
        behaviour[slot] =
            positive(regrets[slot] + weights.prediction * (predictions[slot] - expected[set]));
    }
    FOR_SLOTS (group, slot, set)
        behaviour[slot] += TRACE;
    normalise(group, behaviour);
    /* Or a product of traces would be subnormal, and slow. */
    FOR_SLOTS (group, slot, set)
        behaviour[slot] = behaviour[slot] > 1e-40 ? behaviour[slot] : 0;
    find_means(group, behaviour, predictions, expected);
}

SADDLE_INLINE void spread(const treeplex *own, const double *restrict behaviour,
                          double *restrict plan) {
    double reach[BATCH];
    plan[0] = 1;
    for (size_t g = 0; g < own->groups.count; g++) {
        set_group group = own->groups.items[g];
        for (size_t set = 0; set < group.set_count; set++)
            reach[set] = plan[own->parents[group.first_set + set]];
        FOR_SLOTS (group, slot, set)
            plan[slot] = reach[set] * behaviour[slot];
    }
}

void saddle_treeplex_update(treeplex *own, update_weights weights) {
    double earned[BATCH];
    double expected[BATCH];
    memcpy(own->predictions, own->values, own->size * sizeof(double));
    for (size_t g = own->groups.count; g-- > 0;) {
        set_group group = own->groups.items[g];
        match_regrets(group, weights, own->regrets, own->behaviour, own->values, own->predictions,
                      earned, expected);
        for (size_t set = 0; set < group.set_count; set++) {
            own->values[own->parents[group.first_set + set]] += earned[set];
            own->predictions[own->parents[group.first_set + set]] += expected[set];
        }
    }
    spread(own, own->behaviour, own->plan);
    for (size_t slot = 0; slot < own->size; slot++)
        own->average[slot] = weights.average * own->average[slot] + own->plan[slot];
}

/* Where the player's own earlier actions never lead, the average follows the present behaviour. */
const double *saddle_treeplex_adopt(treeplex *own, bool average) {
    double *behaviour = average ? own->predictions : own->behaviour;
    for (size_t g = 0; average && g < own->groups.count; g++) {
        set_group group = own->groups.items[g];
        FOR_SLOTS (group, slot, set)
            behaviour[slot] = own->average[slot] + TRACE * own->behaviour[slot];
        normalise(group, behaviour);
    }
    spread(own, behaviour, own->plan);
    return behaviour;
}

void saddle_treeplex_respond(treeplex *own, double *earned, double *best) {
    double *values = own->values;
    double most[BATCH];
    *earned = 0;
    for (size_t slot = 0; slot < own->size; slot++)
        *earned += values[slot] * own->plan[slot];
    for (size_t g = own->groups.count; g-- > 0;) {
        set_group group = own->groups.items[g];
        memcpy(most, values + group.first_slot, group.set_count * sizeof *most);
        FOR_SLOTS (group, slot, set)
            most[set] = values[slot] > most[set] ? values[slot] : most[set];
        for (size_t set = 0; set < group.set_count; set++)
            values[own->parents[group.first_set + set]] += most[set];
    }
    *best = values[0];
}

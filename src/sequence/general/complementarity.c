/* The first action at each set takes what the others leave, so the unknowns are the weights of the
 * others, and the constraint that it is not negative has a multiplier. Each sequence but the empty
 * one thus has one unknown. Covering only the rows of the weights keeps the path within both
 * players' polytopes, where it cannot end on a ray (Eaves, 1971). */
#include "sequence/general/complementarity.h"

#include "linear/lemke.h"

typedef struct plan_space {
    decision_list own;
    slong offset; /* of the unknown for sequence 0, which has none */
    slong *lengths;
    fmpz *payoffs; /* at each leaf, times its chance */
} plan_space;

typedef struct poser {
    const posed_game *game;
    plan_space spaces[2];
    bool trembles;
    linear_program problem;
    fmpz unit; /* the size of a large payoff, which the multipliers' columns share */
} poser;

static bool is_least_term(const poser *run, const plan_space *space, uint32_t sequence,
                          slong power) {
    return sequence == 0 ? power == 0 : run->trembles && space->lengths[sequence] == power;
}

/* Takes the weights of the actions that are not first, and makes them one term of a whole plan: for
 * that power of e, it adds `scale` for each sequence's least weight. A power of -1 has none. */
static void complete_plan(const poser *run, const plan_space *space, slong power, const fmpz *scale,
                          fmpz *plan) {
    fmpz_mul_ui(plan, scale, power == 0);
    for (size_t i = 0; i < space->own.sets.count; i++) {
        const decision *set = space->own.sets.items + i;
        fmpz *first = plan + set->first_sequence;
        fmpz_set(first, plan + set->parent_sequence);
        for (uint32_t action = 1; action < set->action_count; action++) {
            if (is_least_term(run, space, set->first_sequence, power))
                fmpz_add(first + action, first + action, scale);
            fmpz_sub(first, first, first + action);
        }
    }
}

/* What a term of the player's plan adds to each w: to the room that their first actions have, and
 * to what the rival loses by each action rather than the first. */
static void fill_column(poser *run, int player, const fmpz *plan, slong power, slong column) {
    const sequence_form *form = posed_form(run->game);
    const plan_space *own = run->spaces + player;
    const plan_space *rival = run->spaces + !player;
    fmpz *worth = integers_new(rival->own.sequence_count);
    void (*const add)(fmpz *, const fmpz *, const fmpz *) = power < 0 ? fmpz_sub : fmpz_add;
    saddle_guard_poll(form->chances.count);
    for (size_t leaf = 0; leaf < form->chances.count; leaf++) {
        const uint32_t *sequences = form_sequences(form, leaf);
        if (!fmpz_is_zero(plan + sequences[player]))
            fmpz_addmul(worth + sequences[!player], rival->payoffs + leaf,
                        plan + sequences[player]);
    }
    for (size_t i = rival->own.sets.count; i-- > 0;) {
        const decision *set = rival->own.sets.items + i;
        const fmpz *first = worth + set->first_sequence;
        fmpz_add(worth + set->parent_sequence, worth + set->parent_sequence, first);
        for (uint32_t at = set->first_sequence + 1; at < set->first_sequence + set->action_count;
             at++) {
            fmpz *entry = program_entry(&run->problem, rival->offset + at, column);
            fmpz_sub(worth + at, first, worth + at);
            add(entry, entry, worth + at);
        }
    }
    for (size_t i = 0; i < own->own.sets.count; i++) {
        uint32_t first = own->own.sets.items[i].first_sequence;
        fmpz *entry = program_entry(&run->problem, own->offset + first, column);
        add(entry, entry, plan + first);
        fmpz_sub_ui(entry, entry, is_least_term(run, own, first, power));
        /* A multiplier charges each action for the room that it takes. */
        if (power < 0)
            fmpz_mul(program_entry(&run->problem, column, own->offset + first), plan + first,
                     &run->unit);
    }
    integers_free(worth, rival->own.sequence_count);
}

static void pose_player(poser *run, int player) {
    const plan_space *space = run->spaces + player;
    linear_program *problem = &run->problem;
    slong count = space->own.sequence_count;
    fmpz *plan = integers_new(count);
    const fmpz one = 1;
    for (size_t i = 0; i < space->own.sets.count; i++) {
        const decision *set = space->own.sets.items + i;
        for (uint32_t at = set->first_sequence + 1; at < set->first_sequence + set->action_count;
             at++) {
            _fmpz_vec_zero(plan, count);
            fmpz_one(plan + at);
            complete_plan(run, space, -1, &one, plan);
            fill_column(run, player, plan, -1, space->offset + at);
            fmpz_neg(program_entry(problem, space->offset + at, problem->rows), &run->unit);
        }
    }
    for (slong power = 0; power < lemke_powers(problem); power++) {
        _fmpz_vec_zero(plan, count);
        complete_plan(run, space, power, &one, plan);
        fill_column(run, player, plan, power, power ? problem->rows + power : problem->columns);
    }
    integers_free(plan, count);
}

/* Returns the length of the longest sequence. */
static slong describe_player(poser *run, int player) {
    const posed_game *game = run->game;
    slong leaves = (slong)posed_form(game)->chances.count;
    plan_space *space = run->spaces + player;
    space->own = saddle_posed_sets(game, player);
    space->offset = player ? (slong)run->spaces->own.sequence_count - 2 : -1;
    space->lengths = saddle_xcalloc(space->own.sequence_count, sizeof *space->lengths);
    slong longest = 0;
    for (size_t i = 0; i < space->own.sets.count; i++) {
        const decision *set = space->own.sets.items + i;
        for (uint32_t action = 0; action < set->action_count; action++)
            space->lengths[set->first_sequence + action] = space->lengths[set->parent_sequence] + 1;
        longest = FLINT_MAX(longest, space->lengths[set->first_sequence]);
    }
    fmpq *weighted = rationals_new(leaves);
    for (slong leaf = 0; leaf < leaves; leaf++) {
        saddle_posed_payoff(game, (size_t)leaf, player, weighted + leaf);
        fmpq_mul(weighted + leaf, weighted + leaf, game->chances + leaf);
    }
    space->payoffs = integers_new(leaves + 1);
    _fmpq_vec_get_fmpz_vec_fmpz(space->payoffs, space->payoffs + leaves, weighted, leaves);
    rationals_free(weighted, leaves);
    return longest;
}

/* Floating point needs both players' payoffs, and the multipliers, to be of a size. */
static void match_sizes(poser *run) {
    slong leaves = (slong)posed_form(run->game)->chances.count;
    slong bits[2];
    for (int player = 0; player < 2; player++)
        bits[player] = labs(_fmpz_vec_max_bits(run->spaces[player].payoffs, leaves));
    fmpz *smaller = run->spaces[bits[1] < bits[0]].payoffs;
    _fmpz_vec_scalar_mul_2exp(smaller, smaller, leaves, (ulong)labs(bits[0] - bits[1]));
    fmpz_setbit(&run->unit, (ulong)FLINT_MAX(bits[0], bits[1]));
}

/* Each sequence's weight goes as its first term that is not zero. */
static void read_plan(const poser *run, int player, const fmpz *solution,
                      trembling_profile *found) {
    const plan_space *space = run->spaces + player;
    slong count = space->own.sequence_count;
    slong size = run->problem.rows;
    fmpz *plan = integers_new(2 * count);
    fmpz *leading = plan + count;
    slong *orders = saddle_xcalloc(count, sizeof *orders);
    for (slong power = 0; power < lemke_powers(&run->problem); power++, solution += size + 1) {
        _fmpz_vec_set(plan + 1, solution + space->offset + 1, count - 1);
        complete_plan(run, space, power, solution + size, plan);
        for (slong at = 0; at < count; at++) {
            if (fmpz_is_zero(leading + at)) {
                fmpz_set(leading + at, plan + at);
                orders[at] = power;
            }
        }
    }
    for (size_t i = 0; i < space->own.sets.count; i++) {
        const decision *set = space->own.sets.items + i;
        for (uint32_t at = set->first_sequence; at < set->first_sequence + set->action_count;
             at++) {
            bool is_weighed = !fmpz_is_zero(leading + at);
            bool stands_in =
                at == set->first_sequence && fmpz_is_zero(leading + set->parent_sequence);
            fmpq_one(found->weights + space->offset + at);
            if (is_weighed)
                fmpq_set_fmpz_frac(found->weights + space->offset + at, leading + at,
                                   leading + set->parent_sequence);
            found->orders[space->offset + at] =
                is_weighed ? orders[at] - orders[set->parent_sequence] : !stands_in;
        }
    }
    integers_free(plan, 2 * count);
    free(orders);
}

bool saddle_solve_complementarity(const posed_game *game, bool trembles, saddle_watch *watch,
                                  trembling_profile *found) {
    poser run = {game, .trembles = trembles};
    slong longest = describe_player(&run, 0);
    slong other_longest = describe_player(&run, 1);
    slong powers = 1 + (trembles ? FLINT_MAX(longest, other_longest) : 0);
    slong size = run.spaces[1].offset + run.spaces[1].own.sequence_count;
    match_sizes(&run);
    saddle_program_init(&run.problem, size, size + powers);
    pose_player(&run, 0);
    pose_player(&run, 1);
    fmpz *solution = integers_new(powers * (size + 1));
    bool is_solved = saddle_lemke(&run.problem, watch, solution);
    if (is_solved)
        *found = saddle_trembling_new(size);
    for (int player = 0; player < 2; player++) {
        if (is_solved)
            read_plan(&run, player, solution, found);
        free(run.spaces[player].lengths);
        integers_free(run.spaces[player].payoffs, (slong)posed_form(game)->chances.count + 1);
    }
    integers_free(solution, powers * (size + 1));
    saddle_program_release(&run.problem);
    fmpz_clear(&run.unit);
    return is_solved;
}

#include "refinement/perfection.h"

#include "sequence/general/sequence_agents.h"

typedef struct part_job {
    perfecter *job;
    tree_equilibrium *whole;
    subgame_part part;
    exact_profile profile; /* of the part */
    bool **is_avoided;     /* by the tree's player and set; NULL where nothing is to be */
    sequence_solution solved;
} part_job;

// NOLINTBEGIN(bugprone-macro-parentheses): `mover` and `set` are declared
#define FOR_PART_SETS(run, mover, set)                                                             \
    for (int mover = 0; (mover) < (int)(run)->part.movers.count; (mover)++)                        \
        for (size_t set = 0; (set) < (run)->part.movers.items[mover].sets.count; (set)++)
// NOLINTEND(bugprone-macro-parentheses)

static mix *in_whole(const part_job *run, int mover, size_t set) {
    const part_player *owner = run->part.movers.items + mover;
    return run->whole->profile.behaviours[owner->player].items + owner->sets.items[set];
}

static mix *in_part(const part_job *run, int mover, size_t set) {
    return run->profile.behaviours[mover].items + set;
}

static bool is_free(const part_job *run, int mover, size_t set) {
    const part_player *owner = run->part.movers.items + mover;
    return !run->is_avoided || run->is_avoided[owner->player][owner->sets.items[set]];
}

static void replace(mix *old, mix replacement) {
    saddle_mix_release(old);
    *old = replacement;
}

static bool gains(const part_job *run, int mover) {
    const fmpq *gain = run->profile.gains + mover;
    return run->job->tolerance ? fmpq_cmp(gain, run->job->tolerance) > 0 : !fmpq_is_zero(gain);
}

static bool is_equilibrium(part_job *run) {
    saddle_exact_profile_evaluate(&run->profile, &run->part.game);
    watch_spend(run->job->watch, 100 * run->part.chances.count);
    for (int mover = 0; mover < run->profile.players; mover++)
        if (gains(run, mover))
            return false;
    return true;
}

/* The best action at a set, if one that is played there is worth less. Else UINT32_MAX. */
static uint32_t better_action(const exact_prospects *ahead, const decision *set, const mix *played,
                              uint32_t *worst) {
    const fmpq *worth = ahead->worth + set->first_sequence;
    uint32_t best = 0;
    *worst = UINT32_MAX;
    for (uint32_t action = 0; action < set->action_count; action++) {
        best = fmpq_cmp(worth + action, worth + best) > 0 ? action : best;
        if (mix_uses(played, action) &&
            (*worst == UINT32_MAX || fmpq_cmp(worth + action, worth + *worst) < 0))
            *worst = action;
    }
    return fmpq_equal(worth + best, worth + *worst) ? UINT32_MAX : best;
}

/* At the free sets. Each round settles one more level of them, from the bottom. */
static void respond_best(part_job *run, int mover) {
    decision_list own = saddle_posed_sets(&run->part.game, mover);
    for (bool has_changed = true; has_changed;) {
        exact_prospects ahead =
            saddle_exact_prospects(&run->profile, &run->part.game, mover, false);
        has_changed = false;
        for (size_t set = 0; set < own.sets.count; set++) {
            uint32_t better = better_action(&ahead, own.sets.items + set, in_part(run, mover, set),
                                            &(uint32_t){0});
            if (better != UINT32_MAX && is_free(run, mover, set)) {
                replace(in_part(run, mover, set),
                        saddle_mix_pure(own.sets.items[set].action_count, better));
                has_changed = true;
            }
        }
        saddle_exact_prospects_release(&ahead);
    }
}

static void keep_trembles(const part_job *run) {
    const trembling_profile *from = &run->solved.limit.profile;
    trembling_profile *to = &run->whole->trembles;
    slong next = 0;
    FOR_PART_SETS (run, mover, set) {
        const part_player *owner = run->part.movers.items + mover;
        const decision *choice =
            saddle_posed_sets(run->job->game, owner->player).sets.items + owner->sets.items[set];
        slong first =
            saddle_first_agent_action(run->job->game, owner->player) + choice->first_sequence - 1;
        for (slong at = first; at < first + choice->action_count; at++, next++) {
            fmpq_set(to->weights + at, from->weights + next);
            to->orders[at] = from->orders[next];
        }
    }
}

/* Takes the solution at the free sets. */
static saddle_status solve_part(part_job *run, saddle_error *error) {
    perfecter *job = run->job;
    saddle_equilibria_options options = *job->options;
    options.approximate = false;
    options.solution_concept =
        run->whole->trembles.count > 0 ? SADDLE_CONCEPT_SEQUENTIAL : SADDLE_CONCEPT_AUTOMATIC;
    if (run->profile.players == 1) {
        respond_best(run, 0);
        return SADDLE_OK;
    }
    saddle_status status =
        saddle_sequence_solve(&run->solved, &run->part.game, &options, job->watch, error);
    if (status != SADDLE_OK)
        return status;
    FOR_PART_SETS (run, mover, set)
        if (is_free(run, mover, set))
            replace(in_part(run, mover, set),
                    saddle_sequence_behaviour(&run->solved, &run->part.game, mover, set));
    if (run->is_avoided)
        return SADDLE_OK;
    if (run->whole->trembles.count > 0 && run->solved.limit.profile.count > 0)
        keep_trembles(run);
    run->whole->is_exact &= run->solved.exact;
    job->method = FLINT_MAX(job->method, run->solved.method);
    job->falls_short |= !sequence_is_equilibrium(&run->solved, &run->part.game);
    return SADDLE_OK;
}

/* Steps through the pure choices at the free sets, from the first action at each. */
static bool next_choice(const part_job *run) {
    FOR_PART_SETS (run, mover, set) {
        mix *played = in_part(run, mover, set);
        slong action = 0;
        if (!is_free(run, mover, set))
            continue;
        while (!mix_uses(played, action))
            action++;
        replace(played, saddle_mix_pure(played->count, (action + 1) % played->count));
        if (action + 1 < played->count)
            return true;
    }
    return false;
}

/* Tries best responses, some pure choices, and the part's own equilibrium. If all fail it leaves
 * the best responses, so that the blame falls on a move that the rivals reckon with. */
static saddle_status fill_free_sets(part_job *run, bool *is_mended, saddle_error *error) {
    enum { MOST_CHOICES = 64 };
    bool has_choice = false;
    FOR_PART_SETS (run, mover, set) {
        if (is_free(run, mover, set)) {
            replace(in_part(run, mover, set), saddle_mix_pure(in_part(run, mover, set)->count, 0));
            has_choice = true;
        }
    }
    if (!has_choice)
        return SADDLE_OK;
    int tries = 0;
    while (!(*is_mended = is_equilibrium(run)) && ++tries < MOST_CHOICES && next_choice(run)) {
    }
    saddle_status status = *is_mended ? SADDLE_OK : solve_part(run, error);
    if (status == SADDLE_OK && !*is_mended && !(*is_mended = is_equilibrium(run))) {
        for (int mover = 0; mover < run->profile.players; mover++)
            respond_best(run, mover);
        *is_mended = is_equilibrium(run);
    }
    return status;
}

/* Names a move that is not best, by a player who gains: the last of them, preferring a set that the
 * player's own moves can reach. */
static void find_threat(const part_job *run, node_id root) {
    int best_rank = -1;
    for (int mover = 0; mover < run->profile.players; mover++) {
        const part_player *owner = run->part.movers.items + mover;
        decision_list own = saddle_posed_sets(&run->part.game, mover);
        exact_prospects ahead = saddle_exact_prospects(&run->profile, &run->part.game, mover, true);
        for (size_t set = own.sets.count; gains(run, mover) && set-- > 0;) {
            uint32_t worst = 0;
            uint32_t better =
                better_action(&ahead, own.sets.items + set, in_part(run, mover, set), &worst);
            int rank = 2 * !fmpq_is_zero(ahead.plan + own.sets.items[set].parent_sequence) +
                       !is_free(run, mover, set);
            if (better != UINT32_MAX && rank > best_rank) {
                run->whole->threat =
                    (empty_threat){root, owner->player, owner->sets.items[set], worst, better};
                best_rank = rank;
            }
        }
        saddle_exact_prospects_release(&ahead);
    }
}

static void release_unguarded(void *context) {
    part_job *run = context;
    saddle_float_solver_release(&run->solved.floats);
    saddle_form_release(&run->part.game.tree_form);
}

static saddle_status perfect_part(part_job *run, size_t index, mending allowed, fmpq *values,
                                  saddle_error *error) {
    ON_UNWIND(release_unguarded, run);
    const subgame_list *subgames = run->job->subgames;
    saddle_part_pose(&run->part, subgames, index, values);
    saddle_exact_profile_init(&run->profile, (int)run->part.movers.count);
    FOR_PART_SETS (run, mover, set)
        array_xpush(run->profile.behaviours[mover], saddle_mix_copy(in_whole(run, mover, set)));
    bool passes = run->profile.players == 0 || (allowed != SOLVE_EVERY_PART && is_equilibrium(run));
    saddle_status status = SADDLE_OK;
    if (!passes && allowed == MEND_AVOIDED_SETS) {
        status = fill_free_sets(run, &passes, error);
    } else if (!passes && allowed != MEND_NOTHING) {
        status = solve_part(run, error);
        passes = true;
    }
    if (status == SADDLE_OK && !passes && run->whole->is_perfect)
        find_threat(run, subgames->roots.items[index]);
    run->whole->is_perfect &= passes;
    saddle_part_value(&run->part, &run->profile, values + index * (size_t)run->part.players);
    FOR_PART_SETS (run, mover, set)
        replace(in_whole(run, mover, set), saddle_mix_copy(in_part(run, mover, set)));
    saddle_sequence_solution_release(&run->solved);
    saddle_exact_profile_release(&run->profile);
    saddle_part_release(&run->part);
    return status;
}

static bool *find_avoided(decision_list own, const mix *behaviour) {
    fmpq *plan = saddle_exact_plan(own, behaviour);
    bool *is_avoided = saddle_xcalloc((slong)own.sets.count, sizeof *is_avoided);
    for (size_t set = 0; set < own.sets.count; set++)
        is_avoided[set] = fmpq_is_zero(plan + own.sets.items[set].parent_sequence);
    rationals_free(plan, own.sequence_count);
    return is_avoided;
}

static void begin_anywhere(const perfecter *job, tree_equilibrium *found) {
    int players = posed_players(job->game);
    saddle_exact_profile_init(&found->profile, players);
    for (int player = 0; player < players; player++) {
        decision_list own = saddle_posed_sets(job->game, player);
        for (size_t set = 0; set < own.sets.count; set++)
            array_xpush(found->profile.behaviours[player],
                        saddle_mix_pure(own.sets.items[set].action_count, 0));
    }
    /* The logit path gives trembles anyway. */
    if (job->options->solution_concept == SADDLE_CONCEPT_SEQUENTIAL ||
        (players > 2 && saddle_first_agent_action(job->game, players) <= LOGIT_MOST_ACTIONS))
        found->trembles = saddle_trembling_new(saddle_first_agent_action(job->game, players));
    found->is_exact = true;
}

saddle_status saddle_perfect(perfecter *job, tree_equilibrium *found, mending allowed,
                             saddle_error *error) {
    int players = posed_players(job->game);
    size_t count = job->subgames->roots.count;
    if (allowed == SOLVE_EVERY_PART)
        begin_anywhere(job, found);
    bool *is_avoided[TREE_MAX_PLAYERS] = {0};
    for (int player = 0; player < players && allowed == MEND_AVOIDED_SETS; player++)
        is_avoided[player] = find_avoided(saddle_posed_sets(job->game, player),
                                          found->profile.behaviours[player].items);
    fmpq *values = rationals_new((slong)count * players);
    saddle_status status = SADDLE_OK;
    found->is_perfect = true;
    for (size_t index = count; index-- > 0 && status == SADDLE_OK;) {
        part_job run = {job, found, .is_avoided = allowed == MEND_AVOIDED_SETS ? is_avoided : NULL};
        status = perfect_part(&run, index, allowed, values, error);
    }
    for (int player = 0; player < players; player++) {
        fmpq_swap(found->profile.payoffs + player, values + player);
        free(is_avoided[player]);
    }
    rationals_free(values, (slong)count * players);
    return status;
}

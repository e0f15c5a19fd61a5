#include "sequence/solution.h"

#include "base/error.h"
#include "linear/sparse/sparse_program.h"
#include "matrix/multiplayer/table_agents.h"
#include "sequence/exact_stages.h"
#include "sequence/general/complementarity.h"
#include "sequence/general/sequence_agents.h"
#include "sequence/programs.h"
#include "text/setting.h"
#include <math.h>

/* In entries of the program as a full table: up to the first that is the quicker way, and up to the
 * second it is the way of last resort. */
static const double SMALL_TABLE = 50e3;
static const double LARGEST_TABLE = 25e6;

typedef struct solving {
    sequence_solution *solved;
    posed_game *game;
    const sequence_form *form;
    const saddle_equilibria_options *options;
    saddle_watch *watch;
} solving;

void saddle_true_amount(const posed_game *game, double amount, fmpq *number) {
    saddle_rational_of_double(number, amount);
    rational_mul_2exp(number, number, game->exponent);
}

void saddle_sequence_take_floats(sequence_solution *solved, const posed_game *game) {
    const float_profile *found = &solved->floats.profile;
    saddle_float_solver_retire(&solved->floats);
    xalloc_check(saddle_float_solver_evaluate(&solved->floats));
    saddle_exact_profile_clear(&solved->profile);
    solved->is_in_floats = true;
    solved->exact = solved->unique = false;
    for (int player = 0; player < found->players; player++) {
        saddle_true_amount(game, found->payoffs[player], solved->profile.payoffs + player);
        saddle_true_amount(game, found->gains[player] + found->slack,
                           solved->profile.gains + player);
    }
}

static void run_floats(const solving *task, cfr_goal goal, uint64_t work) {
    float_solver *floats = &task->solved->floats;
    xalloc_check(floats->form || saddle_float_solver_init(floats, task->form, task->game->rules,
                                                          task->options->threads));
    watch_set_budget(task->watch, work);
    xalloc_check(saddle_float_solver_run(floats, goal, task->watch));
    watch_set_budget(task->watch, 0);
}

/* Within a few seconds of work and half of any time limit, unless it is `insisted` on. */
static saddle_watch watch_for_exact(const solving *task, bool is_insisted) {
    const uint64_t quick_work = UINT64_C(1500000000);
    saddle_watch own = *task->watch;
    own.timer.limit /= is_insisted ? 1 : 2;
    own.next_look = 0;
    watch_set_budget(&own, is_insisted ? 0 : quick_work);
    return own;
}

/* Its own time limit ends only the attempt. */
static void end_attempt(const solving *task, const saddle_watch *own) {
    task->watch->stopped |= own->stopped && !saddle_timer_expired(&own->timer);
    saddle_watch_look(task->watch);
}

static program_result try_stages(const solving *task) {
    sequence_solution *solved = task->solved;
    saddle_watch watch = watch_for_exact(task, task->options->exact);
    saddle_pose_exact_leaves(task->game);
    solved->stage_count = task->game->rules->graph.nodes.count;
    solved->stage_values = rationals_new((slong)solved->stage_count);
    bool is_solved =
        saddle_solve_stages_exactly(&solved->profile, task->game, solved->stage_values, &watch);
    if (is_solved)
        return PROGRAM_EXACT;
    end_attempt(task, &watch);
    rationals_free(solved->stage_values, (slong)solved->stage_count);
    solved->stage_values = NULL;
    return PROGRAM_FAILED;
}

static bool may_be_quick(const solving *task) {
    enum { MOST_LEAVES = 300 * 1000, MOST_SEQUENCES = 120 * 1000, BYTES_EACH = 1000 };
    size_t leaves = task->form->chances.count;
    size_t sequences = saddle_form_sequence_count(task->form);
    return leaves <= MOST_LEAVES && sequences <= MOST_SEQUENCES &&
           (!task->options->memory ||
            (leaves + 3 * sequences) * BYTES_EACH <= task->options->memory);
}

/* A tree that fits a table is always solved exactly. */
static program_result try_programs(const solving *task) {
    const saddle_equilibria_options *options = task->options;
    const sequence_form *form = task->form;
    exact_profile *profile = &task->solved->profile;
    double entries = saddle_dense_entries(task->game);
    bool is_insisted = options->exact || (!task->game->rules && entries <= LARGEST_TABLE);
    bool is_dense = entries <= (saddle_has_sparse_solver ? 1 : 10) * SMALL_TABLE;
    program_result result = PROGRAM_FAILED;
    if (!is_dense && saddle_has_sparse_solver && (is_insisted || may_be_quick(task))) {
        run_floats(task, goal_of(2e-4 * (form->greatest - form->least)), USUAL_SOLVING_WORK / 16);
        saddle_watch watch = watch_for_exact(task, is_insisted);
        if (!watch.stopped) {
            saddle_pose_exact_leaves(task->game);
            result =
                saddle_solve_sparsely(profile, task->game, &task->solved->floats.profile, &watch);
        }
        if (result == PROGRAM_FAILED)
            end_attempt(task, &watch);
    }
    if (result == PROGRAM_FAILED && !task->watch->stopped &&
        (is_dense || (is_insisted && entries <= LARGEST_TABLE))) {
        saddle_pose_exact_leaves(task->game);
        result = saddle_solve_densely(profile, task->game, options->approximate, task->watch);
    }
    return result;
}

static void take_agents(const solving *task, const agent_form *agents) {
    sequence_solution *solved = task->solved;
    solved->exact = solved->limit.refined == REFINED_EXACTLY;
    slong set = 0;
    for (int player = 0; player < task->form->players; player++)
        for (size_t i = 0; i < task->form->own[player].sets.count; i++)
            array_xpush(solved->profile.behaviours[player],
                        saddle_agent_mix(agents, &solved->limit.profile, set++, solved->exact));
    solved->is_faulty =
        !saddle_exact_profile_evaluate(&solved->profile, task->game) && solved->exact;
}

/* With any sum and any players. A tree is given as long as it takes, but rules only a few seconds,
 * unless more is asked of them. Returns whether it has a profile. */
static bool try_paths(const solving *task) {
    enum { MOST_TREMBLING_PIVOTED = 200, MOST_FOR_RULES = 1500 };
    sequence_solution *solved = task->solved;
    logit_limit *limit = &solved->limit;
    saddle_concept wanted = task->options->solution_concept;
    bool trembles = wanted == SADDLE_CONCEPT_SEQUENTIAL;
    bool is_insisted = !task->game->rules || task->options->exact || wanted;
    slong size = saddle_first_agent_action(task->game, task->form->players);
    bool has_lemke =
        task->form->players == 2 && wanted != SADDLE_CONCEPT_LOGIT && size <= LEMKE_MOST_SEQUENCES;
    bool has_logit =
        size <= LOGIT_MOST_ACTIONS && (!has_lemke || (trembles && size > MOST_TREMBLING_PIVOTED));
    if ((!has_lemke && !has_logit) || (!is_insisted && size > MOST_FOR_RULES))
        return false;
    saddle_pose_exact_leaves(task->game);
    agent_form *agents = saddle_sequence_agents(task->game, wanted == SADDLE_CONCEPT_LOGIT);
    saddle_watch watch = watch_for_exact(task, is_insisted);
    if (has_logit) {
        saddle_logit_limit(limit, agents, wanted == SADDLE_CONCEPT_LOGIT, &watch);
        solved->method = BY_LOGIT;
    }
    /* Exact pivots could take far longer than the path did. */
    if (limit->refined)
        watch_set_budget(&watch, USUAL_SOLVING_WORK / 16);
    trembling_profile found;
    if (has_lemke && limit->refined != REFINED_EXACTLY &&
        saddle_solve_complementarity(task->game, trembles, &watch, &found)) {
        saddle_logit_limit_release(limit);
        *limit = (logit_limit){found, .refined = REFINED_EXACTLY};
        solved->method = BY_LEMKE;
    }
    end_attempt(task, &watch);
    task->watch->stopped |= is_insisted && watch.stopped;
    bool has_profile = limit->refined || (has_logit && is_insisted);
    if (has_profile)
        take_agents(task, agents);
    agents->release(agents);
    return has_profile;
}

static saddle_status solve_in_floats(const solving *task, saddle_error *error) {
    /* Reports round the gap upwards. */
    const double margin = 0.98;
    const saddle_equilibria_options *options = task->options;
    const sequence_form *form = task->form;
    sequence_solution *solved = task->solved;
    double asked = ldexp(options->gap, (int)-task->game->exponent);
    double finest = 2 * form->players * saddle_form_slack(form);
    if (options->gap > 0 && asked < finest && !posed_is_by_stages(task->game))
        return SADDLE_REFUSE(error, "floating point can show no gap below %.1e in this game%s%s",
                             ldexp(finest, (int)task->game->exponent),
                             form->is_opposed ? "; for an exact answer, give " : "",
                             form->is_opposed ? SETTING_TO("gap", "0") : "");
    bool has_limit = options->gap > 0 || options->seconds > 0 || posed_is_by_stages(task->game);
    run_floats(task, options->gap > 0 ? goal_of(margin * asked) : saddle_usual_goal(form, false),
               has_limit ? 0 : USUAL_SOLVING_WORK);
    saddle_sequence_take_floats(solved, task->game);
    solved->method = posed_is_by_stages(task->game) ? BY_STAGE_GAMES : BY_REGRET;
    solved->falls_short = options->gap > 0 && profile_gap(&solved->floats.profile) > asked;
    return SADDLE_OK;
}

static saddle_status refuse_exactness(const solving *task, saddle_error *error) {
    const char *why =
        !task->form->is_opposed
            ? "is not found for a game this large, unless two players have a constant sum"
        : posed_is_by_stages(task->game)
            ? "is not sought where positions repeat, since its value may be irrational"
        : saddle_has_sparse_solver
            ? "was not found, since this game's numbers are too far apart for its size"
            : "to a game this large needs a build of saddle with Clp and KLU";
    return SADDLE_REFUSE(error, "an exact answer %s; give a %s above 0", why, SETTING("gap"));
}

saddle_status saddle_sequence_solve(sequence_solution *solved, posed_game *game,
                                    const saddle_equilibria_options *options, saddle_watch *watch,
                                    saddle_error *error) {
    saddle_pose_form(game);
    solving task = {solved, game, posed_form(game), options, watch};
    bool by_stages = posed_is_by_stages(game);
    saddle_exact_profile_init(&solved->profile, task.form->players);
    bool needs_path = options->solution_concept == SADDLE_CONCEPT_SEQUENTIAL ||
                      options->solution_concept == SADDLE_CONCEPT_LOGIT;
    if ((needs_path || !task.form->is_opposed) && !options->by_regret && !by_stages &&
        try_paths(&task))
        return solved->is_faulty ? SADDLE_FAIL(error, FAILED_CHECK) : SADDLE_OK;
    if (needs_path && !watch->stopped)
        return SADDLE_REFUSE(error,
                             "that concept is for games of up to 3,000 moves in all at their "
                             "information sets; a sequential equilibrium for two takes 6,000");
    program_result result = PROGRAM_FAILED;
    if (task.form->is_opposed && !options->by_regret && !by_stages)
        result = try_programs(&task);
    else if (by_stages && !options->by_regret && !options->approximate &&
             !game->rules->graph.has_cycle)
        result = try_stages(&task);
    if (result == PROGRAM_FAILED)
        return options->exact && !watch->stopped ? refuse_exactness(&task, error)
                                                 : solve_in_floats(&task, error);
    saddle_float_solver_release(&solved->floats);
    solved->method = by_stages ? BY_STAGE_GAMES : BY_SEQUENCE_FORM;
    solved->exact = result >= PROGRAM_EXACT && !options->approximate;
    solved->unique = result == PROGRAM_UNIQUE;
    return SADDLE_OK;
}

void saddle_sequence_solution_release(sequence_solution *solved) {
    saddle_exact_profile_release(&solved->profile);
    saddle_float_solver_release(&solved->floats);
    saddle_logit_limit_release(&solved->limit);
    rationals_free(solved->stage_values, (slong)solved->stage_count);
}

/* Floating point is rounded to twelve places that sum to 1. */
mix saddle_sequence_behaviour(const sequence_solution *solved, const posed_game *game, int player,
                              size_t set) {
    const slong whole = 1000000000000;
    if (!solved->is_in_floats)
        return saddle_mix_copy(solved->profile.behaviours[player].items + set);
    const decision *choice = posed_form(game)->own[player].sets.items + set;
    const double *behaviour = solved->floats.profile.behaviour[player] + choice->first_sequence;
    mix rounded = saddle_mix_new(choice->action_count);
    slong left = whole;
    slong likeliest = 0;
    for (slong i = 0; i < rounded.count; i++) {
        slong weight = (slong)llround(behaviour[i] * (double)whole);
        fmpz_set_si(rounded.weights + i, weight);
        left -= weight;
        likeliest = behaviour[i] > behaviour[likeliest] ? i : likeliest;
    }
    fmpz_add_si(rounded.weights + likeliest, rounded.weights + likeliest, left);
    saddle_mix_normalise(&rounded);
    return rounded;
}

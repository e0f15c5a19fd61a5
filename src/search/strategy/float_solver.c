#include "search/strategy/float_solver.h"

#include <math.h>

cfr_goal saddle_usual_goal(const sequence_form *form, bool is_for_a_move) {
    double range = form->greatest - form->least;
    double finest = 4 * form->players * saddle_form_slack(form);
    return (cfr_goal){fmax(1e-5 * range, finest),
                      fmax((is_for_a_move ? 1e-3 : 1e-4) * range, finest),
                      USUAL_SOLVING_WORK / (is_for_a_move ? 150 : 15)};
}

bool saddle_float_solver_init(float_solver *solver, const sequence_form *form,
                              const unrolled_game *rules, int threads) {
    *solver = (float_solver){
        .form = form,
        .threads = threads,
        .stages = {.game = rules && rules->by_stages ? rules : NULL, .profile = &solver->profile}};
    return saddle_profile_init(&solver->profile, form);
}

bool saddle_float_solver_run(float_solver *solver, cfr_goal goal, saddle_watch *watch) {
    if (solver->stages.game) {
        watch->stage = "solving each position";
        bool has_room = saddle_stages_solve(&solver->stages, watch);
        solver->has_arrived = solver->stages.is_settled;
        return has_room;
    }
    watch->stage = "minimising regret";
    if (!solver->regrets)
        solver->regrets = saddle_cfr_new(solver->form, &solver->profile, solver->threads);
    solver->has_arrived = solver->regrets && saddle_cfr_run(solver->regrets, goal, watch);
    return solver->regrets != NULL;
}

bool saddle_float_solver_evaluate(float_solver *solver) {
    return solver->stages.game ? saddle_stages_evaluate(&solver->stages)
                               : saddle_profile_evaluate(&solver->profile, solver->form);
}

void saddle_float_solver_retire(float_solver *solver) {
    saddle_cfr_free(solver->regrets);
    solver->regrets = NULL;
}

void saddle_float_solver_release(void *solver) {
    float_solver *held = solver;
    saddle_float_solver_retire(held);
    saddle_stages_release(&held->stages);
    saddle_profile_release(&held->profile);
    *held = (float_solver){0};
}

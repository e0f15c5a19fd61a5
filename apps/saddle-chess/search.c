#include "search.h"

#include "protocol.h"
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

struct search {
    saddle_opponent *opponent;
    const saddle_position *position;
    go_limits given;
    uint64_t nodes_said;
    double seconds_said;

    pthread_mutex_t lock; /* over the two flags, and the start of any thinking */
    pthread_cond_t changed;
    bool pondering, stopped;
};

static bool is_mate_sought(const search *running, const saddle_advice *advice) {
    return advice->score > 0 && advice->plies > 0 && advice->plies < 2 * running->given.mate;
}

static void on_depth(void *context, const saddle_advice *so_far) {
    search *running = context;
    /* A drawn ending can yield a hundred depths at once, and reading them costs us clock time. */
    const double least_gap = 0.005;
    if (running->given.budget.clock == 0 || running->given.ponder ||
        so_far->seconds >= running->seconds_said + least_gap) {
        say_info(so_far);
        running->nodes_said = so_far->nodes;
        running->seconds_said = so_far->seconds;
    }
    if (is_mate_sought(running, so_far))
        saddle_opponent_stop(running->opponent);
}

/* Thinking that begins after its stop has come is stopped at once. */
static const saddle_advice *think(search *running, saddle_budget budget, bool is_pondering) {
    const saddle_advice *advice = NULL;
    saddle_error error;
    budget.on_depth = on_depth;
    budget.context = running;
    running->nodes_said = UINT64_MAX;
    running->seconds_said = 0;
    pthread_mutex_lock(&running->lock);
    saddle_status status =
        saddle_think_begin(running->opponent, running->position, &budget, &error);
    if (budget.depth > 1 && (running->stopped || is_pondering != running->pondering))
        saddle_opponent_stop(running->opponent);
    pthread_mutex_unlock(&running->lock);
    if (status != SADDLE_OK ||
        saddle_think_continue(running->opponent, 0, &advice, &error) != SADDLE_OK)
        say("info string %s", error.message);
    return advice;
}

/* Waits until UCI allows a `bestmove`. Returns whether the search was stopped. */
static bool wait_for_gui(search *running, bool until_stopped) {
    pthread_mutex_lock(&running->lock);
    while (!running->stopped && (until_stopped || running->pondering))
        pthread_cond_wait(&running->changed, &running->lock);
    bool stopped = running->stopped;
    pthread_mutex_unlock(&running->lock);
    return stopped;
}

/* The usual search finds most mates soonest, but only a full one finds them all. That gets what
 * is left of the budget, if it is the greater part. */
static const saddle_advice *seek_mate(search *running, saddle_budget budget) {
    enum { SPARE_PLIES = 12 };
    int plies = 2 * running->given.mate - 1;
    budget.level = 0;
    budget.depth = budget.depth < plies + SPARE_PLIES ? budget.depth : plies + SPARE_PLIES;
    const saddle_advice *advice = think(running, budget, false);
    if (!advice || is_mate_sought(running, advice) || wait_for_gui(running, false) ||
        advice->seconds > budget.seconds / 2 || (budget.nodes && advice->nodes > budget.nodes / 2))
        return advice;
    budget.seconds -= advice->seconds;
    budget.nodes -= budget.nodes ? advice->nodes : 0;
    budget.depth = plies;
    budget.without = "all";
    return think(running, budget, false);
}

/* After a ponderhit the search starts again on the clock, and the table brings it quickly back. */
const saddle_advice *search_run(search *running) {
    saddle_budget budget = running->given.budget;
    saddle_budget untimed = budget;
    untimed.seconds = INFINITY;
    untimed.clock = 0;
    const saddle_advice *advice = running->given.ponder ? think(running, untimed, true) : NULL;
    if (!wait_for_gui(running, false) || !advice)
        advice = running->given.mate ? seek_mate(running, budget) : think(running, budget, false);
    wait_for_gui(running, running->given.infinite);

    /* However early it was stopped, one ply takes no time and avoids the worst. */
    untimed.depth = 1;
    untimed.nodes = 0;
    if (advice && advice->move_name && advice->depth == 0)
        advice = think(running, untimed, false);
    if (advice && advice->nodes != running->nodes_said)
        say_info(advice);
    return advice;
}

search *search_new(saddle_opponent *opponent, const saddle_position *position, go_limits given) {
    search *made = calloc(1, sizeof *made);
    if (!made) {
        free(given.moves);
        say("info string out of memory");
        return NULL;
    }
    *made = (search){
        .opponent = opponent, .position = position, .given = given, .pondering = given.ponder};
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->changed, NULL);
    return made;
}

void search_free(search *running) {
    if (!running)
        return;
    pthread_mutex_destroy(&running->lock);
    pthread_cond_destroy(&running->changed);
    free(running->given.moves);
    free(running);
}

static void interrupt(search *running, bool for_good) {
    if (!running)
        return;
    pthread_mutex_lock(&running->lock);
    if (for_good || running->pondering)
        saddle_opponent_stop(running->opponent);
    running->stopped |= for_good;
    running->pondering = false;
    pthread_cond_signal(&running->changed);
    pthread_mutex_unlock(&running->lock);
}

void search_stop(search *running) {
    interrupt(running, true);
}

void search_ponder_hit(search *running) {
    interrupt(running, false);
}

void search_stop_if_endless(search *running) {
    if (running && (running->given.unlimited || running->pondering))
        search_stop(running);
}

/* The store behind the public handle, which plans the jobs.
 *
 * An errand is a position to be solved. Its inquiry is run against the ledger alone, as far as the
 * first question that the ledger cannot answer. A question is a job, unless a job on its position
 * has run too long; then it is split into the questions after each move, as a node of the search
 * would be. Nothing but the ledger is needed to come back to the same point. */
#ifndef SADDLE_STORE_JOBS_KEEPER_H
#define SADDLE_STORE_JOBS_KEEPER_H

#include "search/solver/solver.h"
#include "store/jobs/job_log.h"
#include "store/workers/job_runner.h"
#include <saddle/store.h>

/* How unlikely it is that a job will be needed: 0 if it is next in a search on one thread. */
enum { DOUBT_GREAT = 3, DOUBT_NO_JOB = INT_MAX / 2 };

typedef enum node_type { ALL_NODE = -1, PV_NODE, CUT_NODE } node_type;

/* Can the mover reach the goal? It is freed once it is answered, or no longer matters. */
typedef struct probe_node {
    struct root_task *task;
    struct probe_node *parent, *first_child, *next_sibling; /* likeliest first */
    struct probe_node *next_in_bucket;
    keyed_position *at;
    log_part logged;
    int ply, goal;
    int best; /* of the moves that have failed */
    int rank;
    int doubt;       /* the least of any job at or below it, if it is itself needed */
    int worker;      /* who is answering it, perhaps for a twin; 0 for nobody */
    int last_worker; /* at or below it, whose table should help */
    node_type type;
    bool split;
    bool is_eldest; /* none of its siblings has been searched before it */
} probe_node;

typedef struct root_task {
    keyed_position *at;
    solve_scope scope;
    probe_node *open;
    job_order whole; /* if `whole.whole`, what the open question stands for */
    log_part logged;
    bool early;   /* it is only expected */
    bool is_main; /* the solver is waiting for it */
} root_task;

typedef struct worker_slot {
    keyed_position *at; /* of the job in hand; NULL if there is none */
    log_part logged;
    double began;
    int waiting; /* the questions that it is to answer; with none it is cancelled */
    bool doubtful, stopping;
} worker_slot;

typedef struct store_keeper {
    saddle_store base;
    bounds_db db;
    position_keyer keyer;
    saddle_timer clock;
    double next_write;
    job_log log;

    /* questions.c */
    probe_node **buckets;
    uint64_t leaf_probes;
    move_history history;

    /* errands.c */
    ARRAY(root_task *) tasks;
    solve_driver driver;
    solution_draft unused;
    root_task *reviewed;
    bool may_ask;
    uint64_t tasks_worked; /* those that took a job, and are done */

    /* crew.c */
    saddle_link link; /* with no `send` if the solver's threads are the one worker */
    job_runner runner;
    double job_seconds;
    worker_slot *slots; /* from 1 */
    ARRAY(int) idle;
    message_writer order;
    bool starved; /* the last worker to ask got no job worth having */

    /* store.c */
    ARRAY(root_task) expected;
    size_t expected_begun, expected_asked;
    saddle_job_tally tally;
    uint64_t tasks_to_come, worked_before;
    double estimate_from;

    /* The call in progress. */
    saddle_solver *solver;
    bool stopped, main_is_done;
    saddle_status status;
    saddle_error error;
} store_keeper;

static inline bool keeper_is_sound(const store_keeper *keeper) {
    return keeper->status == SADDLE_OK && keeper->db.status == SADDLE_OK &&
           !game_is_broken(keeper->base.game);
}

/* Whether slow rules have kept it well past its time, so that it must leave a list of moves half
 * done. A little past it, there is still time to show what is known. */
static inline bool keeper_is_overdue(store_keeper *keeper) {
    const double grace_seconds = 0.2;
    saddle_timer *timer = &keeper->solver->watch.timer;
    bool overdue = keeper->base.game->slow && timer->limit > 0 &&
                   saddle_timer_read(timer) > timer->limit + grace_seconds;
    keeper->stopped |= overdue;
    return overdue;
}

static inline void keeper_fail(store_keeper *keeper, proof_halt reason) {
    if (keeper->status == SADDLE_OK)
        keeper->status = saddle_proof_halt_status(reason, &keeper->error);
}

/* questions.c */

enum { PROBE_BUCKETS = 1 << 14 };

/* Takes the spot over, and becomes the errand's open question. */
void saddle_probe_tree_open(store_keeper *keeper, root_task *asker, keyed_position *at, int goal);
/* With all that is below it. Jobs that nothing now waits for are marked to be cancelled. */
void saddle_probe_tree_drop(store_keeper *keeper, probe_node *dropped);
/* Enters a proof in the ledger, and answers every question that it settles. */
void saddle_probe_tree_learn(store_keeper *keeper, position_key key, stored_bounds entry);
/* The least doubtful job below a question, now given to that worker. NULL if the questions changed
 * on the way, so that the choice must be made again. */
probe_node *saddle_probe_tree_assign(store_keeper *keeper, probe_node *top, int worker);
/* One that waits for that worker's job, which it then no longer does; or NULL. */
probe_node *saddle_probe_tree_release(store_keeper *keeper, int worker);

/* errands.c */

/* Takes its spot over. NULL when out of memory. */
root_task *saddle_root_task_add(store_keeper *keeper, root_task wanted);
void saddle_root_task_remove(store_keeper *keeper, root_task *removed);
/* Takes every errand to its next question, and removes those that are done. */
void saddle_root_tasks_advance(store_keeper *keeper);
/* Fills in the solver's solution from the ledger, and returns whether that is all of it. */
bool saddle_root_task_show(store_keeper *keeper, root_task *shown);

/* crew.c */

/* Starts what jobs it can, but no doubtful ones if `more_tasks` are to be had. Returns whether a
 * worker is left free. */
bool saddle_crew_hand_out(store_keeper *keeper, bool more_tasks);
/* Takes in the reports that have come, waiting so long for the first. */
void saddle_crew_collect(store_keeper *keeper, double seconds);
/* Waits for the jobs in hand, which nothing may be waiting for, to be cancelled. */
void saddle_crew_recall(store_keeper *keeper);

/* store.c */

/* Brings the tally up to date, and asks the solver whether to go on. */
bool saddle_scheduler_keep_going(void *keeper);
/* One round of handing out and taking in. Returns true instead of waiting if there are
 * `more_tasks`, and a worker is free for one. */
bool saddle_scheduler_step(store_keeper *keeper, bool more_tasks);
/* Estimates the time left afresh, for so many errands that have yet to be added. */
void saddle_scheduler_reset_estimate(store_keeper *keeper, uint64_t tasks_to_come);

/* book.c: proves every position within so many plies, and returns whether that was finished. */
bool saddle_book_make(store_keeper *keeper, const root_task *root, int plies);

#endif

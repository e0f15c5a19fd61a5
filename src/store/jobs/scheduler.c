#include "store/jobs/scheduler.h"

#include "base/error.h"
#include "store/jobs/probe_tree.h"
#include "store/jobs/root_tasks.h"
#include <math.h>

/* While idle workers have only speculative jobs to take, running jobs are split this many times
 * sooner, to make more that are sure to be needed. */
enum { HASTE = 32 };

void saddle_scheduler_reset_estimate(store_keeper *keeper, uint64_t tasks_to_come) {
    keeper->tasks_to_come = tasks_to_come;
    keeper->worked_before = keeper->tasks_worked;
    keeper->estimate_from = saddle_timer_read(&keeper->clock);
}

void saddle_scheduler_update_tally(store_keeper *keeper) {
    enum { FEWEST_TO_GO_BY = 3 };
    /* What was left when it stopped is still to do, though the keeper forgets it. */
    if (keeper->stopped)
        return;
    uint64_t worked = keeper->tasks_worked - keeper->worked_before;
    uint64_t tasks_left = keeper->tasks_to_come + keeper->tasks.count;
    saddle_job_tally *tally = &keeper->tally;
    tally->left = keeper->tasks_to_come + keeper->leaf_probes;
    tally->seconds_left = -1;
    if (tally->positions > 0 && worked >= FEWEST_TO_GO_BY)
        tally->seconds_left =
            (keeper->clock.elapsed - keeper->estimate_from) / (double)worked * (double)tasks_left;
}

bool saddle_scheduler_keep_going(void *context) {
    store_keeper *keeper = context;
    saddle_scheduler_update_tally(keeper);
    keeper->stopped = keeper->stopped || !saddle_solver_keep_going(keeper->solver);
    return !keeper->stopped && keeper_is_sound(keeper);
}

/* A write waits for the disk, so quick jobs share one. */
void saddle_scheduler_write_if_due(store_keeper *keeper) {
    const double interval = 0.25;
    const double most_share = 0.05;
    double began = saddle_timer_read(&keeper->clock);
    if (began < keeper->next_write || !bounds_db_wants_write(&keeper->db))
        return;
    saddle_bounds_db_try_write(&keeper->db);
    keeper->next_write =
        began + fmax(interval, (saddle_timer_read(&keeper->clock) - began) / most_share);
}

static void lose_link(store_keeper *keeper) {
    if (keeper->status == SADDLE_OK)
        keeper->status = SADDLE_FAIL(&keeper->error, "the link to the workers is broken");
}

static void send_to(store_keeper *keeper, int worker, const void *bytes, size_t length) {
    if (keeper->link.send && !keeper->link.send(keeper->link.context, worker, bytes, length))
        lose_link(keeper);
}

static log_part *log_probe(job_log *log, probe_node *probe) {
    if (probe->logged.id)
        return &probe->logged;
    log_part *whole = probe->parent ? log_probe(log, probe->parent) : &probe->task->logged;
    if (!whole->id)
        saddle_log_group(log, &log->run, whole, false);
    bool holds_up = !probe->parent || (probe->is_eldest && probe->parent->type != ALL_NODE);
    saddle_log_group(log, whole, &probe->logged, holds_up);
    return &probe->logged;
}

static void start(store_keeper *keeper, int worker, probe_node *probe, bool speculative) {
    const keyed_position *at = probe->at;
    job_order order;
    memset(&order, 0, sizeof order);
    order.fingerprint = keeper->runner.fingerprint;
    order.seconds = keeper->job_seconds / (speculative ? HASTE : 1);
    order.state_size = at->state_size;
    order.key_length = at->key.length;
    order.player = at->player;
    order.goal = probe->goal;
    order.is_whole = probe->task->order.is_whole;
    order.scope = probe->task->order.scope;
    order.known = probe->task->order.known;
    message_writer *out = &keeper->order;
    out->bytes.count = out->out_of_memory = false;
    saddle_message_put(out, &order, sizeof order);
    saddle_message_put(out, at->state, at->state_size);
    saddle_message_put(out, at->key.bytes, at->key.length);

    worker_slot *slot = &keeper->slots[worker];
    SADDLE_ASSERT(!slot->at && slot->waiting > 0);
    slot->at = out->out_of_memory ? NULL : keyed_copy(at);
    if (!slot->at) {
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        return;
    }
    keeper->idle.count--;
    slot->began = saddle_timer_read(&keeper->clock);
    slot->speculative = speculative;
    slot->stopping = false;
    saddle_log_enter(&keeper->log, log_probe(&keeper->log, probe), &slot->logged, true);
    send_to(keeper, worker, out->bytes.items, out->bytes.count);
}

static probe_node *least_speculative_root(const store_keeper *keeper, int worker) {
    probe_node *chosen = NULL;
    for (size_t i = 0; i < keeper->tasks.count; i++) {
        probe_node *top = keeper->tasks.items[i]->open;
        if (top && top->speculation < SPECULATION_NO_JOB &&
            (!chosen || top->speculation < chosen->speculation ||
             (top->speculation == chosen->speculation && top->last_worker == worker)))
            chosen = top;
    }
    return chosen;
}

/* Starts no speculative job if there are `more_tasks`. Returns whether a worker is left free. */
static bool dispatch(store_keeper *keeper, bool more_tasks) {
    for (saddle_root_tasks_advance(keeper);
         keeper->idle.count > 0 && keeper_is_sound(keeper) && !keeper->stopped;
         saddle_root_tasks_advance(keeper)) {
        int worker = array_last(keeper->idle);
        probe_node *top = least_speculative_root(keeper, worker);
        int speculation = top ? top->speculation : SPECULATION_NO_JOB;
        keeper->starved = speculation >= SPECULATION_HIGH && !more_tasks;
        if (!top || (speculation > 0 && more_tasks))
            return true;
        probe_node *probe = saddle_probe_tree_assign(keeper, top, worker);
        if (probe)
            start(keeper, worker, probe, speculation >= SPECULATION_HIGH);
    }
    return false;
}

/* A task that is only expected is left to fail in its own turn. */
static void take_failure(store_keeper *keeper, int worker, saddle_status status,
                         message_reader in) {
    for (probe_node *probe = NULL; (probe = saddle_probe_tree_release(keeper, worker));) {
        if (probe->task->early) {
            saddle_root_task_remove(keeper, probe->task);
        } else if (keeper->status == SADDLE_OK) {
            keeper->status = saddle_message_take(&in, &keeper->error, sizeof keeper->error)
                                 ? status
                                 : SADDLE_FAIL(&keeper->error, "a worker is out of memory");
            keeper->error.message[sizeof keeper->error.message - 1] = '\0';
        }
    }
}

static void take_proofs(store_keeper *keeper, int worker, const job_report *report,
                        message_reader in) {
    if (report->has_history && in.left >= sizeof keeper->history) {
        in.left -= sizeof keeper->history;
        memcpy(&keeper->history, in.at + in.left, sizeof keeper->history);
    }
    for (probe_node *probe = NULL; (probe = saddle_probe_tree_release(keeper, worker));)
        if (probe->task->order.is_whole)
            saddle_probe_tree_drop(keeper, probe);
    position_key key;
    stored_bounds entry;
    while (saddle_message_take_proof(&in, &key, &entry))
        saddle_probe_tree_learn(keeper, key, entry);
}

static void take_report(store_keeper *keeper, int worker, message_reader in) {
    if (worker < 1 || worker > keeper->link.workers || !keeper->slots[worker].at) {
        lose_link(keeper);
        return;
    }
    worker_slot *slot = &keeper->slots[worker];
    job_report report = {.status = SADDLE_SYSTEM_FAILURE};
    saddle_message_take(&in, &report, sizeof report);
    saddle_log_job(&keeper->log, &slot->logged, worker, &report, slot->waiting == 0);
    if (report.status == SADDLE_OK)
        take_proofs(keeper, worker, &report, in);
    else
        take_failure(keeper, worker, report.status, in);
    if (keeper->link.send && keeper->solver)
        keeper->solver->nodes_elsewhere += report.nodes;
    keeper->tally.done++;
    free(slot->at);
    slot->at = NULL;
    keeper->idle.items[keeper->idle.count++] = worker;
}

/* Cancels the jobs that a cutoff has made pointless, and has others split if workers are starved.
 */
static void stop_jobs(store_keeper *keeper) {
    double old = saddle_timer_read(&keeper->clock) - keeper->job_seconds / HASTE;
    for (int worker = 1; worker <= keeper->link.workers; worker++) {
        worker_slot *slot = &keeper->slots[worker];
        if (slot->at && !slot->stopping &&
            (slot->waiting == 0 || (keeper->starved && !slot->speculative && slot->began < old))) {
            slot->stopping = true;
            send_to(keeper, worker, "", STOP_LENGTH);
        }
    }
}

/* Takes in the reports that have come, waiting so long for the first. With no link, it runs the
 * job. */
static void collect(store_keeper *keeper, double seconds) {
    saddle_bounds_file_commit(&keeper->db.file);
    if (!keeper->link.send) {
        message_reader order = {keeper->order.bytes.items, keeper->order.bytes.count};
        if (keeper->idle.count == 0)
            take_report(keeper, 1,
                        saddle_job_runner_run(&keeper->runner, keeper->solver->pool, order,
                                              saddle_scheduler_keep_going, keeper));
        return;
    }
    stop_jobs(keeper);
    for (int worker = 0; keeper->idle.count < (size_t)keeper->link.workers; seconds = 0) {
        const void *bytes = NULL;
        size_t length = 0;
        if (!keeper->link.receive(keeper->link.context, seconds, &worker, &bytes, &length))
            lose_link(keeper);
        if (!bytes)
            return;
        take_report(keeper, worker, (message_reader){bytes, length});
    }
}

bool saddle_scheduler_step(store_keeper *keeper, bool more_tasks) {
    const double longest_wait = 0.01;

    /* Step 1. Take each root task to its next probe, and give each idle worker the job that is
     * likeliest to be needed. */
    bool has_room = dispatch(keeper, more_tasks) && more_tasks;

    /* Step 2. Write the pending bounds, while the workers are busy. */
    saddle_scheduler_write_if_due(keeper);

    /* Step 3. Stop pointless jobs and take in reports. Their proofs are backed up the probe tree,
     * and a job that ran out of time marks its position to be split. */
    if (keeper_is_sound(keeper))
        collect(keeper, has_room || keeper->main_is_done ? 0 : longest_wait);
    return has_room;
}

void saddle_scheduler_drain(store_keeper *keeper) {
    const double patience = 5;
    double deadline = saddle_timer_read(&keeper->clock) + patience;
    while (keeper->link.send && keeper->idle.count < (size_t)keeper->link.workers &&
           keeper->status != SADDLE_SYSTEM_FAILURE && saddle_timer_read(&keeper->clock) < deadline)
        collect(keeper, patience / 100);
}

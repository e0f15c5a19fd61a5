/* Giving jobs to the workers, stopping them, and taking in their reports. */
#include "base/error.h"
#include "store/jobs/keeper.h"

/* While workers lack jobs, those in hand are split this many times sooner. */
enum { HASTE = 32 };

static void lose_link(store_keeper *keeper) {
    if (keeper->status == SADDLE_OK)
        keeper->status = SADDLE_FAIL(&keeper->error, "the link to the workers is broken");
}

static void send_to(store_keeper *keeper, int worker, const void *bytes, size_t length) {
    if (keeper->link.send && !keeper->link.send(keeper->link.context, worker, bytes, length))
        lose_link(keeper);
}

static log_part *log_probe(job_log *log, probe_node *asked) {
    if (asked->logged.id)
        return &asked->logged;
    log_part *whole = asked->parent ? log_probe(log, asked->parent) : &asked->task->logged;
    if (!whole->id) {
        saddle_log_enter(log, &log->run, whole, false);
        saddle_log_group(log, whole);
    }
    bool holds_up = !asked->parent || (asked->is_eldest && asked->parent->type != ALL_NODE);
    saddle_log_enter(log, whole, &asked->logged, holds_up);
    saddle_log_group(log, &asked->logged);
    return &asked->logged;
}

static void start(store_keeper *keeper, int worker, probe_node *asked, bool doubtful) {
    const keyed_position *at = asked->at;
    job_order order;
    memset(&order, 0, sizeof order);
    order.fingerprint = keeper->runner.fingerprint;
    order.seconds = keeper->job_seconds / (doubtful ? HASTE : 1);
    order.state_size = at->state_size;
    order.key_length = at->key.length;
    order.player = at->player;
    order.goal = asked->goal;
    order.whole = asked->task->whole.whole;
    order.scope = asked->task->whole.scope;
    order.known = asked->task->whole.known;
    message_writer *out = &keeper->order;
    out->bytes.count = out->out_of_memory = false;
    saddle_message_put(out, &order, sizeof order);
    saddle_message_put(out, at->state, at->state_size);
    saddle_message_put(out, at->key.bytes, at->key.length);

    worker_slot *slot = &keeper->slots[worker];
    slot->at = out->out_of_memory ? NULL : keyed_copy(at);
    if (!slot->at) {
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        return;
    }
    keeper->idle.count--;
    slot->began = saddle_timer_read(&keeper->clock);
    slot->doubtful = doubtful;
    slot->stopping = false;
    saddle_log_enter(&keeper->log, log_probe(&keeper->log, asked), &slot->logged, true);
    send_to(keeper, worker, out->bytes.items, out->bytes.count);
}

static probe_node *least_doubtful_errand(const store_keeper *keeper, int worker) {
    probe_node *chosen = NULL;
    for (size_t i = 0; i < keeper->tasks.count; i++) {
        probe_node *top = keeper->tasks.items[i]->open;
        if (top && top->doubt < DOUBT_NO_JOB &&
            (!chosen || top->doubt < chosen->doubt ||
             (top->doubt == chosen->doubt && top->last_worker == worker)))
            chosen = top;
    }
    return chosen;
}

bool saddle_crew_hand_out(store_keeper *keeper, bool more_tasks) {
    for (saddle_root_tasks_advance(keeper);
         keeper->idle.count > 0 && keeper_is_sound(keeper) && !keeper->stopped;
         saddle_root_tasks_advance(keeper)) {
        int worker = array_last(keeper->idle);
        probe_node *top = least_doubtful_errand(keeper, worker);
        int doubt = top ? top->doubt : DOUBT_NO_JOB;
        keeper->starved = doubt >= DOUBT_GREAT && !more_tasks;
        if (!top || (doubt > 0 && more_tasks))
            return true;
        probe_node *asked = saddle_probe_tree_assign(keeper, top, worker);
        if (asked)
            start(keeper, worker, asked, doubt >= DOUBT_GREAT);
    }
    return false;
}

/* An errand that is only expected is left to fail in its own turn. */
static void take_failure(store_keeper *keeper, int worker, saddle_status status,
                         message_reader in) {
    for (probe_node *asked = NULL; (asked = saddle_probe_tree_release(keeper, worker));) {
        if (asked->task->early) {
            saddle_root_task_remove(keeper, asked->task);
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
    for (probe_node *asked = NULL; (asked = saddle_probe_tree_release(keeper, worker));)
        if (asked->task->whole.whole)
            saddle_probe_tree_drop(keeper, asked);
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

/* Cancels the jobs that have become pointless, and has others split to feed a starved crew. */
static void stop_some(store_keeper *keeper) {
    double old = saddle_timer_read(&keeper->clock) - keeper->job_seconds / HASTE;
    for (int worker = 1; worker <= keeper->link.workers; worker++) {
        worker_slot *slot = &keeper->slots[worker];
        if (slot->at && !slot->stopping &&
            (slot->waiting == 0 || (keeper->starved && !slot->doubtful && slot->began < old))) {
            slot->stopping = true;
            send_to(keeper, worker, "", STOP_LENGTH);
        }
    }
}

void saddle_crew_collect(store_keeper *keeper, double seconds) {
    saddle_bounds_db_unlock(&keeper->db);
    if (!keeper->link.send) {
        message_reader order = {keeper->order.bytes.items, keeper->order.bytes.count};
        if (keeper->idle.count == 0)
            take_report(keeper, 1,
                        saddle_job_runner_run(&keeper->runner, keeper->solver->pool, order,
                                              saddle_scheduler_keep_going, keeper));
        return;
    }
    stop_some(keeper);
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

void saddle_crew_recall(store_keeper *keeper) {
    const double patience = 5;
    double deadline = saddle_timer_read(&keeper->clock) + patience;
    while (keeper->link.send && keeper->idle.count < (size_t)keeper->link.workers &&
           keeper->status != SADDLE_SYSTEM_FAILURE && saddle_timer_read(&keeper->clock) < deadline)
        saddle_crew_collect(keeper, patience / 100);
}

/* Giving jobs to the workers, stopping them, and taking in their reports. */
#include "base/error.h"
#include "store/jobs/planner.h"

/* While workers lack jobs, those in hand are split this many times sooner. */
enum { HASTE = 32 };

static void lose_link(saddle_planner *planner) {
    if (planner->status == SADDLE_OK)
        planner->status = SADDLE_FAIL(&planner->error, "the link to the workers is broken");
}

static void send_to(saddle_planner *planner, int worker, const void *bytes, size_t length) {
    if (planner->link.send && !planner->link.send(planner->link.context, worker, bytes, length))
        lose_link(planner);
}

static log_part *log_question(job_log *log, question *asked) {
    if (asked->logged.id)
        return &asked->logged;
    log_part *whole = asked->parent ? log_question(log, asked->parent) : &asked->errand->logged;
    if (!whole->id) {
        saddle_log_enter(log, &log->run, whole, false);
        saddle_log_group(log, whole);
    }
    bool holds_up = !asked->parent || (asked->is_eldest && asked->parent->outlook != OUTLOOK_FAILS);
    saddle_log_enter(log, whole, &asked->logged, holds_up);
    saddle_log_group(log, &asked->logged);
    return &asked->logged;
}

static void start(saddle_planner *planner, int worker, question *asked, bool doubtful) {
    const saddle_spot *at = asked->at;
    job_order order;
    memset(&order, 0, sizeof order);
    order.fingerprint = planner->hand.fingerprint;
    order.seconds = planner->job_seconds / (doubtful ? HASTE : 1);
    order.state_size = at->state_size;
    order.key_length = at->key.length;
    order.player = at->player;
    order.goal = asked->goal;
    order.whole = asked->errand->whole.whole;
    order.aim = asked->errand->whole.aim;
    order.known = asked->errand->whole.known;
    message_writer *out = &planner->order;
    out->bytes.count = out->out_of_memory = false;
    saddle_message_put(out, &order, sizeof order);
    saddle_message_put(out, at->state, at->state_size);
    saddle_message_put(out, at->key.bytes, at->key.length);

    crew_slot *slot = &planner->slots[worker];
    slot->at = out->out_of_memory ? NULL : spot_copy(at);
    if (!slot->at) {
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
        return;
    }
    planner->idle.count--;
    slot->began = saddle_timer_read(&planner->clock);
    slot->doubtful = doubtful;
    slot->stopping = false;
    saddle_log_enter(&planner->log, log_question(&planner->log, asked), &slot->logged, true);
    send_to(planner, worker, out->bytes.items, out->bytes.count);
}

static question *least_doubtful_errand(const saddle_planner *planner, int worker) {
    question *chosen = NULL;
    for (size_t i = 0; i < planner->errands.count; i++) {
        question *top = planner->errands.items[i]->open;
        if (top && top->doubt < DOUBT_NO_JOB &&
            (!chosen || top->doubt < chosen->doubt ||
             (top->doubt == chosen->doubt && top->last_worker == worker)))
            chosen = top;
    }
    return chosen;
}

bool saddle_crew_hand_out(saddle_planner *planner, bool more_errands) {
    for (saddle_errands_advance(planner);
         planner->idle.count > 0 && planner_is_sound(planner) && !planner->stopped;
         saddle_errands_advance(planner)) {
        int worker = array_last(planner->idle);
        question *top = least_doubtful_errand(planner, worker);
        int doubt = top ? top->doubt : DOUBT_NO_JOB;
        planner->starved = doubt >= DOUBT_GREAT && !more_errands;
        if (!top || (doubt > 0 && more_errands))
            return true;
        question *asked = saddle_question_assign(planner, top, worker);
        if (asked)
            start(planner, worker, asked, doubt >= DOUBT_GREAT);
    }
    return false;
}

/* An errand that is only expected is left to fail in its own turn. */
static void take_failure(saddle_planner *planner, int worker, saddle_status status,
                         message_reader in) {
    for (question *asked = NULL; (asked = saddle_question_release(planner, worker));) {
        if (asked->errand->early) {
            saddle_errand_remove(planner, asked->errand);
        } else if (planner->status == SADDLE_OK) {
            planner->status = saddle_message_take(&in, &planner->error, sizeof planner->error)
                                  ? status
                                  : SADDLE_FAIL(&planner->error, "a worker is out of memory");
            planner->error.message[sizeof planner->error.message - 1] = '\0';
        }
    }
}

static void take_proofs(saddle_planner *planner, int worker, const job_report *report,
                        message_reader in) {
    if (report->has_history && in.left >= sizeof planner->history) {
        in.left -= sizeof planner->history;
        memcpy(&planner->history, in.at + in.left, sizeof planner->history);
    }
    for (question *asked = NULL; (asked = saddle_question_release(planner, worker));)
        if (asked->errand->whole.whole)
            saddle_question_drop(planner, asked);
    spot_key key;
    ledger_entry entry;
    while (saddle_message_take_proof(&in, &key, &entry))
        saddle_questions_learn(planner, key, entry);
}

static void take_report(saddle_planner *planner, int worker, message_reader in) {
    if (worker < 1 || worker > planner->link.workers || !planner->slots[worker].at) {
        lose_link(planner);
        return;
    }
    crew_slot *slot = &planner->slots[worker];
    job_report report = {.status = SADDLE_SYSTEM_FAILURE};
    saddle_message_take(&in, &report, sizeof report);
    saddle_log_job(&planner->log, &slot->logged, worker, &report, slot->waiting == 0);
    if (report.status == SADDLE_OK)
        take_proofs(planner, worker, &report, in);
    else
        take_failure(planner, worker, report.status, in);
    if (planner->link.send && planner->solver)
        planner->solver->nodes_elsewhere += report.nodes;
    planner->tally.done++;
    free(slot->at);
    slot->at = NULL;
    planner->idle.items[planner->idle.count++] = worker;
}

/* Cancels the jobs that have become pointless, and has others split to feed a starved crew. */
static void stop_some(saddle_planner *planner) {
    double old = saddle_timer_read(&planner->clock) - planner->job_seconds / HASTE;
    for (int worker = 1; worker <= planner->link.workers; worker++) {
        crew_slot *slot = &planner->slots[worker];
        if (slot->at && !slot->stopping &&
            (slot->waiting == 0 || (planner->starved && !slot->doubtful && slot->began < old))) {
            slot->stopping = true;
            send_to(planner, worker, "", STOP_LENGTH);
        }
    }
}

void saddle_crew_collect(saddle_planner *planner, double seconds) {
    saddle_ledger_unlock(&planner->ledger);
    if (!planner->link.send) {
        message_reader order = {planner->order.bytes.items, planner->order.bytes.count};
        if (planner->idle.count == 0)
            take_report(planner, 1,
                        saddle_hand_work(&planner->hand, planner->solver->team, order,
                                         saddle_planner_goes_on, planner));
        return;
    }
    stop_some(planner);
    for (int worker = 0; planner->idle.count < (size_t)planner->link.workers; seconds = 0) {
        const void *bytes = NULL;
        size_t length = 0;
        if (!planner->link.receive(planner->link.context, seconds, &worker, &bytes, &length))
            lose_link(planner);
        if (!bytes)
            return;
        take_report(planner, worker, (message_reader){bytes, length});
    }
}

void saddle_crew_recall(saddle_planner *planner) {
    const double patience = 5;
    double deadline = saddle_timer_read(&planner->clock) + patience;
    while (planner->link.send && planner->idle.count < (size_t)planner->link.workers &&
           planner->status != SADDLE_SYSTEM_FAILURE &&
           saddle_timer_read(&planner->clock) < deadline)
        saddle_crew_collect(planner, patience / 100);
}

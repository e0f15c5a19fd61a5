/* The store behind the public handle, which plans the jobs.
 *
 * An errand is a position to be solved. Its inquiry is run against the ledger alone, as far as the
 * first question that the ledger cannot answer. A question is a job, unless a job on its position
 * has run too long; then it is split into the questions after each move, as a node of the search
 * would be. Nothing but the ledger is needed to come back to the same point. */
#ifndef SADDLE_STORE_JOBS_PLANNER_H
#define SADDLE_STORE_JOBS_PLANNER_H

#include "search/solver/solver.h"
#include "store/jobs/job_log.h"
#include "store/jobs/job_runner.h"
#include <saddle/store.h>

/* How unlikely it is that a job will be needed: 0 if it is next in a search on one thread. */
enum { DOUBT_GREAT = 3, DOUBT_NO_JOB = INT_MAX / 2 };

typedef enum question_outlook {
    OUTLOOK_FAILS = -1,
    OUTLOOK_UNKNOWN,
    OUTLOOK_SUCCEEDS
} question_outlook;

/* Can the mover reach the goal? It is freed once it is answered, or no longer matters. */
typedef struct question {
    struct errand *errand;
    struct question *parent, *first_child, *next_sibling; /* likeliest first */
    struct question *next_in_bucket;
    saddle_spot *at;
    log_part logged;
    int ply, goal;
    int best; /* of the moves that have failed */
    int rank;
    int doubt;       /* the least of any job at or below it, if it is itself needed */
    int worker;      /* who is answering it, perhaps for a twin; 0 for nobody */
    int last_worker; /* at or below it, whose table should help */
    question_outlook outlook;
    bool split;
    bool is_eldest; /* none of its siblings has been searched before it */
} question;

typedef struct errand {
    saddle_spot *at;
    inquiry_aim aim;
    question *open;
    job_order whole; /* if `whole.whole`, what the open question stands for */
    log_part logged;
    bool early;   /* it is only expected */
    bool is_main; /* the solver is waiting for it */
} errand;

typedef struct crew_slot {
    saddle_spot *at; /* of the job in hand; NULL if there is none */
    log_part logged;
    double began;
    int waiting; /* the questions that it is to answer; with none it is cancelled */
    bool doubtful, stopping;
} crew_slot;

typedef struct saddle_planner {
    saddle_store base;
    saddle_ledger ledger;
    saddle_spotter spotter;
    saddle_timer clock;
    double next_write;
    job_log log;

    /* questions.c */
    question **buckets;
    uint64_t unsplit_questions;
    move_history history;

    /* errands.c */
    ARRAY(errand *) errands;
    saddle_inquiry inquiry;
    solution_draft unused;
    errand *reviewed;
    bool may_ask;
    uint64_t errands_worked; /* those that took a job, and are done */

    /* crew.c */
    saddle_link link; /* with no `send` if the solver's threads are the one worker */
    saddle_hand hand;
    double job_seconds;
    crew_slot *slots; /* from 1 */
    ARRAY(int) idle;
    message_writer order;
    bool starved; /* the last worker to ask got no job worth having */

    /* store.c */
    ARRAY(errand) expected;
    size_t expected_begun, expected_asked;
    saddle_job_tally tally;
    uint64_t errands_to_come, worked_before;
    double estimate_from;

    /* The call in progress. */
    saddle_solver *solver;
    bool stopped, main_is_done;
    saddle_status status;
    saddle_error error;
} saddle_planner;

static inline bool planner_is_sound(const saddle_planner *planner) {
    return planner->status == SADDLE_OK && planner->ledger.status == SADDLE_OK &&
           !game_is_broken(planner->base.game);
}

/* Whether slow rules have kept it well past its time, so that it must leave a list of moves half
 * done. A little past it, there is still time to show what is known. */
static inline bool planner_is_overdue(saddle_planner *planner) {
    const double grace_seconds = 0.2;
    saddle_timer *timer = &planner->solver->watch.timer;
    bool overdue = planner->base.game->slow && timer->limit > 0 &&
                   saddle_timer_read(timer) > timer->limit + grace_seconds;
    planner->stopped |= overdue;
    return overdue;
}

static inline void planner_halt(saddle_planner *planner, team_halt reason) {
    if (planner->status == SADDLE_OK)
        planner->status = saddle_team_explain(reason, &planner->error);
}

/* questions.c */

enum { QUESTION_BUCKETS = 1 << 14 };

/* Takes the spot over, and becomes the errand's open question. */
void saddle_question_open(saddle_planner *planner, errand *asker, saddle_spot *at, int goal);
/* With all that is below it. Jobs that nothing now waits for are marked to be cancelled. */
void saddle_question_drop(saddle_planner *planner, question *dropped);
/* Enters a proof in the ledger, and answers every question that it settles. */
void saddle_questions_learn(saddle_planner *planner, spot_key key, ledger_entry entry);
/* The least doubtful job below a question, now given to that worker. NULL if the questions changed
 * on the way, so that the choice must be made again. */
question *saddle_question_assign(saddle_planner *planner, question *top, int worker);
/* One that waits for that worker's job, which it then no longer does; or NULL. */
question *saddle_question_release(saddle_planner *planner, int worker);

/* errands.c */

/* Takes its spot over. NULL when out of memory. */
errand *saddle_errand_add(saddle_planner *planner, errand wanted);
void saddle_errand_remove(saddle_planner *planner, errand *removed);
/* Takes every errand to its next question, and removes those that are done. */
void saddle_errands_advance(saddle_planner *planner);
/* Fills in the solver's solution from the ledger, and returns whether that is all of it. */
bool saddle_errand_show(saddle_planner *planner, errand *shown);

/* crew.c */

/* Starts what jobs it can, but no doubtful ones if `more_errands` are to be had. Returns whether a
 * worker is left free. */
bool saddle_crew_hand_out(saddle_planner *planner, bool more_errands);
/* Takes in the reports that have come, waiting so long for the first. */
void saddle_crew_collect(saddle_planner *planner, double seconds);
/* Waits for the jobs in hand, which nothing may be waiting for, to be cancelled. */
void saddle_crew_recall(saddle_planner *planner);

/* store.c */

/* Brings the tally up to date, and asks the solver whether to go on. */
bool saddle_planner_goes_on(void *planner);
/* One round of handing out and taking in. Returns true instead of waiting if there are
 * `more_errands`, and a worker is free for one. */
bool saddle_planner_step(saddle_planner *planner, bool more_errands);
/* Estimates the time left afresh, for so many errands that have yet to be added. */
void saddle_planner_estimate(saddle_planner *planner, uint64_t errands_to_come);

/* book.c: proves every position within so many plies, and returns whether that was finished. */
bool saddle_planner_make_book(saddle_planner *planner, const errand *root, int plies);

#endif

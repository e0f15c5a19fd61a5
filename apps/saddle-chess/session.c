#include "session.h"

#include "protocol.h"
#include <stdlib.h>
#include <string.h>

typedef struct command {
    struct command *next;
    command_kind kind;
    uint64_t job; /* 0 if it is none */
    char text[];
} command;

static bool is_job(command_kind kind) {
    return kind == COMMAND_GO || kind == COMMAND_BENCH;
}

static void enqueue(session *state, command_kind kind, const char *text) {
    size_t size = strlen(text) + 1;
    command *added = malloc(sizeof *added + size);
    if (!added) {
        say("info string out of memory");
        exit(EXIT_FAILURE);
    }
    *added = (command){.kind = kind, .job = is_job(kind) ? ++state->latest_job : 0};
    memcpy(added->text, text, size);
    *(state->first ? &state->last->next : &state->first) = added;
    state->last = added;
}

static void dequeue(session *state) {
    command *done = state->first;
    state->first = done->next;
    free(done);
}

/* Tells the running job what has arrived since it did. A search with no limit gives way to a later
 * job, which would otherwise never start. */
static void pass_on_signals(session *state) {
    if (!state->first)
        return;
    uint64_t job = state->first->job;
    state->bench_stopped = job <= state->stopped_job;
    if (job <= state->stopped_job || job <= state->quit_job)
        search_stop(state->running);
    if (job == state->hit_job)
        search_ponder_hit(state->running);
    if (job < state->latest_job || job == state->final_job)
        search_stop_if_endless(state->running);
}

static void execute(engine *state, command_kind kind, char *text) {
    if (kind == COMMAND_IS_READY)
        engine_get_ready(state);
    else if (kind == COMMAND_SET_OPTION)
        engine_set_option(state, text);
    else if (kind == COMMAND_NEW_GAME)
        engine_new_game(state);
    else if (kind == COMMAND_POSITION)
        engine_set_position(state, text);
    else if (kind == COMMAND_DRAW)
        engine_draw(state);
}

/* Carries out the queue as far as its next job, and gets that ready to run. */
static void advance(session *state) {
    while (state->first && !state->first->job) {
        execute(&state->engine, state->first->kind, state->first->text);
        dequeue(state);
    }
    if (state->first && state->first->kind == COMMAND_GO)
        state->running = engine_go(&state->engine, state->first->text);
    pass_on_signals(state);
}

/* Under the lock, so that whatever the GUI sends after `bestmove` finds the search gone. */
static void end_job(session *state, const saddle_advice *advice) {
    if (state->first->kind == COMMAND_GO)
        say_best_move(advice);
    search_free(state->running);
    state->running = NULL;
    dequeue(state);
    advance(state);
}

static void *run_jobs(void *context) {
    session *state = context;
    pthread_mutex_lock(&state->lock);
    while (state->first) {
        command *job = state->first;
        search *running = state->running;
        pthread_mutex_unlock(&state->lock);
        const saddle_advice *advice = running ? search_run(running) : NULL;
        if (job->kind == COMMAND_BENCH)
            run_bench(job->text, &state->bench_stopped);
        pthread_mutex_lock(&state->lock);
        end_job(state, advice);
    }
    pthread_mutex_unlock(&state->lock);
    return NULL;
}

/* The queue was empty, so the last thread has let go of the lock for good. */
static void start_jobs(session *state) {
    session_wait(state);
    advance(state);
    state->has_thread = pthread_create(&state->thread, NULL, run_jobs, state) == 0;
    if (!state->has_thread) {
        say("info string cannot start a search");
        end_job(state, NULL);
    }
}

void session_begin(session *state) {
    *state = (session){.engine.options = options_default()};
    pthread_mutex_init(&state->lock, NULL);
}

void session_take(session *state, command_kind kind, char *text) {
    pthread_mutex_lock(&state->lock);
    bool busy = state->first;
    if (kind == COMMAND_STOP)
        state->stopped_job = state->latest_job;
    else if (kind == COMMAND_QUIT)
        state->quit_job = state->latest_job;
    else if (kind == COMMAND_PONDER_HIT)
        state->hit_job = state->latest_job;
    else if (kind == COMMAND_IS_READY && busy)
        say("readyok");
    else if (!is_job(kind) && (!busy || (kind == COMMAND_DRAW && !state->first->next)))
        execute(&state->engine, kind, text);
    else
        enqueue(state, kind, text);
    if (busy)
        pass_on_signals(state);
    else if (state->first)
        start_jobs(state);
    pthread_mutex_unlock(&state->lock);
}

void session_wait(session *state) {
    if (state->has_thread)
        pthread_join(state->thread, NULL);
    state->has_thread = false;
}

void session_end(session *state) {
    pthread_mutex_lock(&state->lock);
    state->final_job = state->latest_job;
    pass_on_signals(state);
    pthread_mutex_unlock(&state->lock);
    session_wait(state);
    engine_release(&state->engine);
    pthread_mutex_destroy(&state->lock);
}

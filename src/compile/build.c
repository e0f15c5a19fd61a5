#include "compile/build.h"
#include "compile/recipe.h"

#include "base/error.h"
#include "base/platform/clock.h"
#include "base/platform/io/process.h"
#include "base/platform/io/shared_library.h"
#include "base/platform/mutex.h"
#include "base/platform/threads.h"

const bool saddle_can_build = true;

#define SOURCE "generated.c"

enum { LONGEST_SECONDS = 600 };
static const double seconds_between_looks = 0.005, seconds_in_the_queue = 0.25;

struct saddle_build {
    build_recipe recipe;
    embedded_file source; /* of generated C, whose text follows the struct */
    c_compiler compiler;
    int cache;
    entry_name name;

    saddle_mutex lock; /* over the rest */
    build_state state;
    bool is_queued; /* it counts as running, but waits for other compilers to end */
    compiler_job job;
    double next_look, deadline;
    file_bytes entry;
    saddle_error failure;
    bool is_source_at_fault;
    shared_library *library;
};

static hex_digest digest_of(const build_recipe *recipe) {
    char machine[256] = "";
    saddle_machine_describe(&(saddle_text){machine, sizeof machine, 0});
    SHA2_CTX digest;
    SHA256Init(&digest);
    digest_add_text(&digest, machine);
    for (const char *const *word = recipe->influences; word && *word; word++)
        digest_add_text(&digest, *word);
    for (const char *const *word = recipe->job.arguments; *word; word++)
        digest_add_text(&digest, *word);
    for (size_t i = 0; i < recipe->job.file_count; i++)
        digest_add(&digest, recipe->job.files[i].bytes, recipe->job.files[i].length);
    return digest_end(&digest);
}

static bool has_entry(saddle_build *build) {
    return build->job.entry >= 0
               ? saddle_cache_read_file(build->job.entry, build->name.text, &build->entry)
               : saddle_cache_read(build->cache, &build->name, &build->entry);
}

/* A machine with no compiler takes what any has built, as a cluster's nodes must. */
static saddle_status look_up(saddle_build *build, saddle_error *error) {
    saddle_status status = saddle_compiler_find(&build->compiler, &build->failure);
    hex_digest recipe = digest_of(&build->recipe);
    build->name = saddle_cache_name(&recipe, status == SADDLE_OK ? &build->compiler.identity : NULL,
                                    build->recipe.ending);
    build->cache = saddle_folder_of_cache("saddle");
    if ((status == SADDLE_OK || !build->compiler.is_chosen) && has_entry(build))
        build->state = BUILD_READY;
    else if (status != SADDLE_OK)
        return SADDLE_FAIL(error, "%s", build->failure.message);
    return SADDLE_OK;
}

static saddle_status set_up(saddle_build *made, saddle_build **build, saddle_error *error) {
    mutex_init(&made->lock);
    made->job = NO_JOB;
    made->recipe.job.seconds = LONGEST_SECONDS;
    saddle_status status = look_up(made, error);
    if (status == SADDLE_OK)
        *build = made;
    else
        saddle_build_free(made);
    return status;
}

saddle_status saddle_build_new(const char *source, size_t length, saddle_build **build,
                               saddle_error *error) {
    static const char *const arguments[] = {
        "-O2", "-std=gnu11", "-shared",  "-fPIC", "-fwrapv", "-ffp-contract=off",
        "-w",  "-o",         JOB_OUTPUT, SOURCE,  "-lm",     NULL};
    *build = NULL;
    saddle_build *made = calloc(1, sizeof *made + length);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->source = (embedded_file){SOURCE, memcpy(made + 1, source, length), length};
    made->recipe = (build_recipe){
        .job = {.arguments = arguments, .files = &made->source, .file_count = 1}, .ending = ".so"};
    return set_up(made, build, error);
}

saddle_status saddle_build_by(const build_recipe *recipe, saddle_build **build,
                              saddle_error *error) {
    *build = NULL;
    saddle_build *made = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->recipe = *recipe;
    return set_up(made, build, error);
}

static build_state launch(saddle_build *build, int cache) {
    saddle_cache_trim(cache);
    int failure =
        saddle_job_start(&build->job, cache, &build->name, &build->compiler, &build->recipe.job);
    if (failure && cache >= 0)
        failure =
            saddle_job_start(&build->job, -1, &build->name, &build->compiler, &build->recipe.job);
    if (failure)
        saddle_error_set(&build->failure, "cannot start the C compiler: %s", strerror(failure));
    return failure ? BUILD_FAILED : BUILD_RUNNING;
}

static void reset(saddle_build *build) {
    const double grace_seconds = 10;
    saddle_job_leave(&build->job);
    build->deadline = saddle_clock_now() + LONGEST_SECONDS + grace_seconds;
}

/* Of the processes that want one entry, the one that locks its log builds it, and the rest watch.
 */
static build_state begin(saddle_build *build) {
    reset(build);
    build->job.log = saddle_job_open_log(build->cache, &build->name);
    file_lock lock = saddle_file_try_lock(build->job.log);
    if (lock == LOCK_BUSY)
        return BUILD_RUNNING;
    if (lock == LOCK_IMPOSSIBLE) {
        saddle_job_leave(&build->job);
        return launch(build, -1);
    }
    if (has_entry(build)) {
        saddle_job_remove_log(build->cache, &build->name);
        return BUILD_READY;
    }
    saddle_folder_remove(build->cache, build->name.text);
    return launch(build, build->cache);
}

static build_state watch(saddle_build *build) {
    bool is_busy = saddle_file_is_locked(build->job.log);
    if (is_busy && saddle_clock_now() < build->deadline)
        return BUILD_RUNNING;
    if (has_entry(build))
        return BUILD_READY;
    job_failure failure = saddle_job_failure(&build->job, &build->compiler, &build->failure);
    build->is_source_at_fault = failure == JOB_BAD_SOURCE;
    bool takes_over = failure == JOB_KILLED && !build->job.group && !is_busy;
    return takes_over ? begin(build) : BUILD_FAILED;
}

static void move_to(saddle_build *build, build_state state) {
    build->state = state;
    build->next_look =
        saddle_clock_now() + (build->is_queued ? seconds_in_the_queue : seconds_between_looks);
    if (state != BUILD_RUNNING)
        saddle_job_leave(&build->job);
}

/* A loop of short jobs, each on a new script, must not leave compilers without number behind. */
static build_state begin_or_queue(saddle_build *build, bool is_awaited) {
    build->is_queued = !is_awaited && saddle_job_count(build->cache) > saddle_processor_count();
    return build->is_queued ? BUILD_RUNNING : begin(build);
}

static void start(saddle_build *build, bool is_awaited) {
    mutex_lock(&build->lock);
    if (build->state == BUILD_IDLE || (build->is_queued && is_awaited))
        move_to(build, begin_or_queue(build, is_awaited));
    mutex_unlock(&build->lock);
}

void saddle_build_start(saddle_build *build) {
    start(build, false);
}

build_state saddle_build_poll(saddle_build *build) {
    mutex_lock(&build->lock);
    if (build->state == BUILD_RUNNING && saddle_clock_now() >= build->next_look)
        move_to(build, build->is_queued ? begin_or_queue(build, false) : watch(build));
    build_state state = build->state;
    mutex_unlock(&build->lock);
    return state;
}

static build_state load(saddle_build *build) {
    char digest[SHA256_DIGEST_STRING_LENGTH];
    library_file file = {.bytes = build->entry.items, .size = build->entry.count};
    file.digest = SHA256Data((const uint8_t *)file.bytes, file.size, digest);
    saddle_status status = saddle_library_load(&file, &build->library, &build->failure);
    free(build->entry.items);
    build->entry = (file_bytes){0};
    build->is_source_at_fault = status == SADDLE_BAD_INPUT;
    return status == SADDLE_OK ? BUILD_READY : BUILD_FAILED;
}

static saddle_status report(const saddle_build *build, saddle_error *error) {
    if (build->state != BUILD_FAILED)
        return SADDLE_OK;
    if (build->is_source_at_fault && build->recipe.is_users)
        return SADDLE_REFUSE(error, "%s", build->failure.message);
    return SADDLE_FAIL(error, "%s%s",
                       build->is_source_at_fault ? "the generated C cannot be built: " : "",
                       build->failure.message);
}

static void wait_within(saddle_build *build, saddle_allowance *allowance) {
    while (saddle_build_poll(build) == BUILD_RUNNING && saddle_allowance_look(allowance))
        saddle_sleep(seconds_between_looks);
}

static void wait_off_the_clock(saddle_build *build, saddle_allowance *allowance) {
    saddle_timer before = allowance->timer;
    allowance->timer = saddle_timer_start(0);
    allowance->on_compiler(allowance->context, true);
    wait_within(build, allowance);
    allowance->on_compiler(allowance->context, false);
    before.started += saddle_timer_read(&allowance->timer);
    allowance->timer = before;
}

static saddle_status await(saddle_build *build, saddle_allowance *allowance, saddle_error *error) {
    start(build, true);
    if (allowance && allowance->on_compiler && saddle_build_poll(build) == BUILD_RUNNING)
        wait_off_the_clock(build, allowance);
    else
        wait_within(build, allowance);
    return saddle_build_poll(build) == BUILD_RUNNING
               ? saddle_allowance_settle(allowance, SADDLE_STOPPED, error)
               : SADDLE_OK;
}

saddle_status saddle_build_finish(saddle_build *build, saddle_allowance *allowance,
                                  saddle_error *error) {
    if (await(build, allowance, error) != SADDLE_OK)
        return SADDLE_STOPPED;
    mutex_lock(&build->lock);
    if (build->state == BUILD_READY && !build->library)
        build->state = load(build);
    saddle_status status = report(build, error);
    mutex_unlock(&build->lock);
    return status;
}

void saddle_build_take(saddle_build *build, file_bytes *entry) {
    free(entry->items);
    *entry = build->entry;
    entry->count = build->state == BUILD_READY ? entry->count : 0;
    build->entry = (file_bytes){0};
}

saddle_status saddle_build_rerun(saddle_build *build, saddle_allowance *allowance,
                                 file_bytes *result, saddle_error *error) {
    reset(build);
    move_to(build, *build->compiler.words ? launch(build, -1) : BUILD_FAILED);
    if (await(build, allowance, error) != SADDLE_OK)
        return SADDLE_STOPPED;
    saddle_build_take(build, result);
    return report(build, error);
}

void saddle_build_keep(const saddle_build *build, const char *entry, size_t length) {
    saddle_cache_trim(build->cache);
    saddle_cache_write(build->cache, &build->name, entry, length);
}

const void *saddle_build_symbol(const saddle_build *build, const char *name) {
    return build->library ? saddle_library_symbol(build->library, name) : NULL;
}

void saddle_build_free(saddle_build *build) {
    if (!build)
        return;
    saddle_library_unload(build->library);
    saddle_job_leave(&build->job);
    saddle_file_close(build->cache);
    mutex_destroy(&build->lock);
    free(build->entry.items);
    free(build);
}

/* The compiler's driver and its cache, with stand-ins for the compiler that wait, fail or die. */
#include "base/platform/clock.h"
#include "base/platform/threads.h"
#include "compile/build.h"
#include "compile/job.h"
#include "compile/recipe.h"
#include "support/stand_in_compiler.h"
#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static const char source[] = "const int answer = 42;\n";

#define ONE_ENTRY_ALONE "[ $(ls cache/saddle | wc -l) = 1 ] && [ -f cache/saddle/*.so ]"
#define NO_TEMPORARIES "[ -z \"$(ls -A tmp)\" ]"

static saddle_build *new_build(const char *text) {
    saddle_build *build = NULL;
    saddle_error error;
    require(saddle_build_new(text, strlen(text), &build, &error) == SADDLE_OK, "%s", error.message);
    return build;
}

static void finish(saddle_build *build) {
    saddle_error error;
    require(saddle_build_finish(build, NULL, &error) == SADDLE_OK, "%s", error.message);
    assert_int_equal(saddle_build_poll(build), BUILD_READY);
    assert_int_equal(*(const int *)saddle_build_symbol(build, "answer"), 42);
    assert_null(saddle_build_symbol(build, "question"));
    saddle_build_free(build);
}

static void build_from(build_state state) {
    saddle_build *build = new_build(source);
    assert_int_equal(saddle_build_poll(build), state);
    finish(build);
}

static void require_failure(saddle_build *build, const char *message) {
    saddle_error error;
    assert_int_equal(saddle_build_finish(build, NULL, &error), SADDLE_SYSTEM_FAILURE);
    require_text(error.message, message);
    assert_int_equal(saddle_build_poll(build), BUILD_FAILED);
    assert_null(saddle_build_symbol(build, "answer"));
    saddle_build_free(build);
}

TEST(a_source_is_compiled_once_for_each_compiler) {
    saddle_build_free(new_build(source));
    assert_int_equal(compiler_runs(), 0);
    build_from(BUILD_IDLE);
    build_from(BUILD_READY);
    assert_int_equal(compiler_runs(), 1);
    sh(ONE_ENTRY_ALONE " && [ -z \"$(find cache -perm /077)\" ] && " NO_TEMPORARIES);
    finish(new_build("const int answer = 6 * 7;"));
    use_compiler("# a newer one");
    build_from(BUILD_IDLE);
    assert_int_equal(compiler_runs(), 3);
}

TEST(a_damaged_entry_is_built_again) {
    static const char *const harms[] = {
        ": >$f",
        "truncate -s 5000 $f",
        "truncate -s -1 $f",
        "echo more >>$f",
        "printf 'rubbish' | dd of=$f bs=1 seek=4200 conv=notrunc",
        "chmod o+w $f",
        "mv $f elsewhere; ln -s \"$PWD/elsewhere\" $f",
        "rm $f; mkfifo $f",
        "rm $f; mkdir $f; touch $f/inside",
    };
    build_from(BUILD_IDLE);
    for (size_t i = 0; i < SADDLE_LENGTH(harms); i++) {
        char script[256];
        snprintf(script, sizeof script, "f=$(echo cache/saddle/*.so); %s", harms[i]);
        sh(script);
        build_from(BUILD_IDLE);
        build_from(BUILD_READY);
    }
    sh("mv cache/saddle/*.so first");
    finish(new_build("const int answer = 6 * 7;"));
    sh("cp first cache/saddle/*.so");
    saddle_build *misnamed = new_build("const int answer = 6 * 7;");
    assert_int_equal(saddle_build_poll(misnamed), BUILD_IDLE);
    finish(misnamed);
}

TEST(a_build_outlives_its_process_and_holds_nothing_of_it) {
    use_compiler(HELD);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        saddle_build *build = new_build(source);
        saddle_build_start(build);
        bool is_childless = waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD;
        bool is_running = saddle_build_poll(build) == BUILD_RUNNING;
        saddle_build_free(build);
        _exit(!is_childless || !is_running);
    }
    close(ends[1]);
    char byte = 0;
    assert_int_equal(read(ends[0], &byte, 1), 0);
    close(ends[0]);
    assert_int_equal(program_wait(child), 0);
    sh("touch go");
    wait_until(ONE_ENTRY_ALONE);
    build_from(BUILD_READY);
}

TEST(of_racing_processes_one_compiles) {
    pid_t children[8];
    for (size_t i = 0; i < SADDLE_LENGTH(children); i++) {
        children[i] = fork();
        if (children[i] == 0)
            _exit(saddle_build_finish(new_build(source), NULL, NULL) != SADDLE_OK);
    }
    for (size_t i = 0; i < SADDLE_LENGTH(children); i++)
        assert_int_equal(program_wait(children[i]), 0);
    assert_int_equal(compiler_runs(), 1);
    wait_until(ONE_ENTRY_ALONE);
}

static void poll_and_finish(void *build, int index) {
    saddle_build_start(build);
    while (index % 2 && saddle_build_poll(build) == BUILD_RUNNING)
        saddle_sleep(0.001);
    if (saddle_build_finish(build, NULL, NULL) != SADDLE_OK ||
        !saddle_build_symbol(build, "answer"))
        abort();
}

TEST(threads_share_a_build) {
    saddle_build *build = new_build(source);
    saddle_run_in_parallel(4, poll_and_finish, build);
    finish(build);
    assert_int_equal(compiler_runs(), 1);
}

TEST(only_so_many_compilers_run_unawaited) {
    use_compiler("case $(cat *.c) in *held*) " HELD "; esac");
    int most = saddle_processor_count() + 1;
    for (int i = 0; i < most; i++) {
        char text[32];
        snprintf(text, sizeof text, "int held = %d;", i);
        saddle_build *build = new_build(text);
        saddle_build_start(build);
        saddle_build_free(build);
    }
    saddle_build *queued = new_build("const int answer = 6 * 7;");
    saddle_build *awaited = new_build(source);
    saddle_build_start(queued);
    saddle_build_start(awaited);
    assert_int_equal(number_from("ls cache/saddle/*.log | wc -l"), most);
    finish(awaited);
    assert_int_equal(saddle_build_poll(queued), BUILD_RUNNING);
    sh("touch go");
    while (saddle_build_poll(queued) == BUILD_RUNNING)
        saddle_sleep(0.01);
    finish(queued);
    wait_until("! ls cache/saddle/*.log");
}

TEST(a_killed_build_is_taken_over) {
    use_compiler(HELD "; if mkdir \"$HERE/killed\"; then kill -s KILL 0; fi");
    saddle_build *first = new_build(source);
    saddle_build *second = new_build(source);
    saddle_build_start(first);
    saddle_build_start(second);
    sh("touch go");
    require_failure(first, "left nothing");
    finish(second);
    assert_int_equal(compiler_runs(), 2);
}

TEST(a_failure_reaches_all_who_wait_and_is_not_kept) {
    use_compiler(HELD "; [ -e \"$HERE/mended\" ] || { echo 'no stdio.h' >&2; exit 1; }");
    saddle_build *first = new_build(source);
    saddle_build *second = new_build(source);
    saddle_build_start(first);
    saddle_build_start(second);
    sh("touch go");
    require_failure(second, "the C compiler, compiler, failed: no stdio.h");
    require_failure(first, "failed: no stdio.h");
    assert_int_equal(compiler_runs(), 1);
    sh("touch mended");
    build_from(BUILD_IDLE);
    require_failure(new_build("int f(void) {\n  return @;\n}"), "generated.c:2:");
    require_failure(new_build("int g(void); int f(void) { return g(); }"), "undefined symbol");
    setenv("CC", "false", 1);
    require_failure(new_build(source), "the C compiler, false, failed");
    setenv("CC", "true", 1);
    require_failure(new_build(source), "the C compiler, true, failed");
}

TEST(a_wait_can_be_stopped_and_taken_up_again) {
    use_compiler(HELD);
    saddle_build *build = new_build(source);
    saddle_allowance allowance = {.timer = saddle_timer_start(0.02)};
    saddle_error error;
    assert_int_equal(saddle_build_finish(build, &allowance, &error), SADDLE_STOPPED);
    require_text(error.message, "time limit");
    sh("touch go");
    finish(build);
}

TEST(a_compiler_that_hangs_is_ended) {
    use_compiler(HELD);
    c_compiler compiler;
    assert_int_equal(saddle_compiler_find(&compiler, NULL), SADDLE_OK);
    compiler_job job = NO_JOB;
    job_recipe recipe = {.arguments = (const char *[]){NULL}, .seconds = 0};
    assert_int_equal(saddle_job_start(&job, -1, &(entry_name){"hung"}, &compiler, &recipe), 0);
    while (saddle_file_is_locked(job.log))
        saddle_sleep(0.01);
    saddle_error error;
    assert_int_equal(saddle_job_failure(&job, &compiler, &error), JOB_FAILED);
    require_text(error.message, "took too long");
    saddle_job_leave(&job);
    sh(NO_TEMPORARIES);
}

TEST(with_no_compiler_only_the_cache_serves) {
    saddle_build *build = NULL;
    saddle_error error;
    build_from(BUILD_IDLE);
    setenv("CC", "no-such-compiler -O1", 1);
    assert_int_equal(saddle_build_new(source, strlen(source), &build, &error),
                     SADDLE_SYSTEM_FAILURE);
    require_text(error.message, "there is no C compiler: CC is 'no-such-compiler -O1'");
    unsetenv("CC");
    sh("cp compiler cc");
    setenv("PATH", ".:", 1);
    build_from(BUILD_READY);
    assert_int_equal(saddle_build_new("int x;", 6, &build, &error), SADDLE_SYSTEM_FAILURE);
    require_text(error.message, "there is no C compiler");
    assert_null(build);
}

TEST(the_compiler_may_have_words_or_blanks) {
    setenv("CC", " ./compiler  -DANSWER=42 -DUNUSED=$(false);`", 1);
    finish(new_build("const int answer = ANSWER;"));
    sh("mv compiler 'my $cc'");
    setenv("CC", "./my $cc", 1);
    point_here("XDG_CACHE_HOME", "-a 'b'/$(c)\n\"d");
    build_from(BUILD_IDLE);
    build_from(BUILD_READY);
}

TEST(the_cache_is_at_home_by_default) {
    setenv("XDG_CACHE_HOME", "relative", 1);
    build_from(BUILD_IDLE);
    unsetenv("XDG_CACHE_HOME");
    build_from(BUILD_READY);
    sh("[ -f home/.cache/saddle/*.so ] && [ ! -e relative ]");
}

static void build_without_a_cache(void) {
    build_from(BUILD_IDLE);
    build_from(BUILD_IDLE);
    sh(NO_TEMPORARIES);
}

TEST(with_no_usable_cache_a_temporary_folder_serves) {
    build_from(BUILD_IDLE);
    sh("chmod g+w cache/saddle");
    build_without_a_cache();
    point_here("XDG_CACHE_HOME", "runs");
    build_without_a_cache();
    unsetenv("XDG_CACHE_HOME");
    point_here("HOME", "missing");
    build_without_a_cache();
    unsetenv("HOME");
    build_without_a_cache();
    /* Nothing is read-only to root, but only root can give a folder away. */
    point_here("HOME", "home");
    sh(geteuid() == 0 ? "chown 12345 home" : "chmod a-w home");
    build_without_a_cache();
    sh("[ ! -e missing ] && [ -z \"$(ls -A home)\" ]");

    use_compiler(HELD);
    saddle_build *unwanted = new_build(source);
    saddle_build_start(unwanted);
    saddle_build_free(unwanted);
    sh(NO_TEMPORARIES);
}

TEST(the_cache_sheds_what_was_used_longest_ago) {
    build_from(BUILD_IDLE);
    sh("cd cache/saddle; touch -t 200001010000 *.so; truncate -s 200M saddle-a.so saddle-b.so;"
       "mkdir saddle-left; touch saddle-left/file notes; touch -t 200101010000 saddle-left notes;"
       "touch -t 200201010000 saddle-a.so; touch -t 200301010000 saddle-b.so");
    build_from(BUILD_READY);
    finish(new_build("const int answer = 6 * 7;"));
    build_from(BUILD_READY);
    sh("cd cache/saddle; [ -e saddle-b.so -a -e notes -a ! -e saddle-a.so -a ! -e saddle-left ]");
    sh("cd cache/saddle; touch $(seq -f saddle-%g.so 1100)");
    finish(new_build("const int answer = 40 + 2;"));
    assert_int_equal(number_from("ls cache/saddle/*.so | wc -l"), CACHE_MOST_ENTRIES + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        compiler_test(a_source_is_compiled_once_for_each_compiler),
        compiler_test(a_damaged_entry_is_built_again),
        compiler_test(a_build_outlives_its_process_and_holds_nothing_of_it),
        compiler_test(of_racing_processes_one_compiles),
        compiler_test(threads_share_a_build),
        compiler_test(only_so_many_compilers_run_unawaited),
        compiler_test(a_killed_build_is_taken_over),
        compiler_test(a_failure_reaches_all_who_wait_and_is_not_kept),
        compiler_test(a_wait_can_be_stopped_and_taken_up_again),
        compiler_test(a_compiler_that_hangs_is_ended),
        compiler_test(with_no_compiler_only_the_cache_serves),
        compiler_test(the_compiler_may_have_words_or_blanks),
        compiler_test(the_cache_is_at_home_by_default),
        compiler_test(with_no_usable_cache_a_temporary_folder_serves),
        compiler_test(the_cache_sheds_what_was_used_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

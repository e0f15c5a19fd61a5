#define _GNU_SOURCE /* NOLINT: for the newer parts of posix_spawn */
#include "base/platform/io/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
#if defined(__x86_64__) || defined(__i386__)
#define HAS_CPUID
#include <cpuid.h>
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#define st_mtim st_mtimespec
#endif

static bool is_program(const char *folder, size_t length, const char *name, file_path *found) {
    file_path here = {""};
    if (*(length ? folder : name) != '/' && !getcwd(here.text, sizeof here.text))
        return false;
    saddle_text path = {.buffer = found->text, .size = sizeof found->text};
    saddle_text_add(&path, "%s%s%.*s%s%s", here.text, *here.text ? "/" : "", (int)length, folder,
                    length ? "/" : "", name);
    return path.length < path.size && saddle_path_kind(found->text) == PATH_FILE &&
           access(found->text, X_OK) == 0;
}

bool saddle_program_find(const char *name, file_path *found) {
    if (strchr(name, '/'))
        return is_program("", 0, name, found);
    const char *rest = getenv("PATH");
    /* A relative folder is passed over, so that no program among a game's files is run. */
    for (rest = rest ? rest : "/usr/bin:/bin"; *rest; rest += *rest == ':') {
        size_t length = strcspn(rest, ":");
        if (*rest == '/' && is_program(rest, length, name, found))
            return true;
        rest += length;
    }
    return false;
}

/* Not by its inode, since machines that share a home have their own copies of one compiler. */
void saddle_program_describe(const char *path, saddle_text *text) {
    file_path real;
    struct stat file;
    if (realpath(path, real.text) && stat(real.text, &file) == 0)
        saddle_text_add(text, "%s %lld %lld.%ld\n", real.text, (long long)file.st_size,
                        (long long)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
}

void saddle_machine_describe(saddle_text *text) {
    struct utsname system;
    if (uname(&system) == 0)
        saddle_text_add(text, "%s %s %zu\n", system.sysname, system.machine, sizeof(void *));
}

void saddle_processor_describe(saddle_text *text) {
#ifdef HAS_CPUID
    static const unsigned leaves[][2] = {{1, 0}, {7, 0}, {7, 1}, {0x80000001, 0}};
    for (size_t i = 0; i < SADDLE_LENGTH(leaves); i++) {
        unsigned words[4] = {0};
        __get_cpuid_count(leaves[i][0], leaves[i][1], words, words + 1, words + 2, words + 3);
        /* The second word of the first leaf numbers the core. */
        saddle_text_add(text, "%x %x %x %x\n", words[0], i ? words[1] : 0, words[2], words[3]);
    }
#else
    (void)text;
#endif
}

static int close_the_rest(posix_spawn_file_actions_t *actions) {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34
    return posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
#else
    enum { MOST_DESCRIPTORS = 1 << 16 };
    int failure = 0;
    for (int i = STDERR_FILENO + 1; i < MOST_DESCRIPTORS && !failure; i++)
        if (fcntl(i, F_GETFD) == 0)
            failure = posix_spawn_file_actions_addclose(actions, i);
    return failure;
#endif
}

int saddle_process_launch(const char *const *arguments, int folder, int output, int *group) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t settings;
    sigset_t signals;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&settings);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&settings, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&settings, &signals);
    posix_spawnattr_setflags(&settings,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    pid_t child = 0;
    int failure = posix_spawn_file_actions_addfchdir_np(&actions, folder) ||
                          posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
                          posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO) ||
                          posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                                           O_RDONLY, 0) ||
                          close_the_rest(&actions)
                      ? ENOMEM
                      : posix_spawn(&child, *arguments, &actions, &settings,
                                    (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&settings);
    while (!failure && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    *group = failure ? 0 : child;
    return failure;
}

void saddle_process_end_group(int group) {
    if (group > 1)
        kill(-group, SIGKILL);
}

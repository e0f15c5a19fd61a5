/* Shorthands for tests. Each fails the test if the library refuses. */
#ifndef SADDLE_TESTS_HARNESS_H
#define SADDLE_TESTS_HARNESS_H

#include "base/random.h"
#include "game/position.h"
#include <saddle/saddle.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* An assertion with a message. Static analysis sees that a failure does not return. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define require_text(text, part)                                                                   \
    require(strstr(text, part), "'%s' is missing from:\n%s", part, text)

#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

/* How much work this run takes on: `scripts/test` by itself, with --thorough, and with --full. */
typedef enum test_level { LIGHT, THOROUGH, FULL } test_level;
test_level current_level(void);
#define BY_LEVEL(light, thorough, full) ((const int[]){light, thorough, full}[current_level()])
/* How many random cases to try at this level: at least one. */
int trial_count(int thorough);

/* Whether the build has AddressSanitizer or ThreadSanitizer. They keep memory of their own, and
 * cannot start under a cap on addresses. */
bool is_sanitized_build(void);
/* Whether it is sanitized or not optimised. */
bool is_slow_build(void);

/* The exit status of a program whose tests were all skipped. */
enum { SKIPPED = 77 };
/* Whether SADDLE_TEST_DATA is set. If not, it says so. */
bool has_test_data(void);
/* The path of a file there, until the next call. */
const char *data_path(const char *folder, const char *name);

/* Opens a file there for reading. */
FILE *open_data(const char *folder, const char *name);

/* Collects what is written to a stream. The caller frees the text. */
typedef struct capture {
    FILE *stream;
    char *text;
    size_t size;
} capture;
FILE *capture_start(capture *text);
/* Fails the test unless the writer's `status` is SADDLE_OK. */
char *capture_end(capture *text, saddle_status status, const saddle_error *error);

/* Room for any state, and for the moves of any game that the tests open. */
typedef struct any_state {
    _Alignas(SADDLE_STATE_ALIGNMENT) unsigned char bytes[512];
} any_state;
enum { MOST_MOVES = 1024 };

enum {
    WITH_KEY = 1 << 0,
    WITH_CANONICAL = 1 << 1,
    WITH_VALUE_KEY = 1 << 2,
    WITH_CANDIDATES = 1 << 3,
    WITH_BOUNDS = 1 << 4,
    WITH_RANK = 1 << 5,
    WITH_EFFORT = 1 << 6,
    ALL_HOOKS = (1 << 7) - 1,
};

/* A copy of `rules` with only the hooks named. */
saddle_rules rules_with_hooks(saddle_rules rules, unsigned hooks);
/* Moves a game to other rules, on the run-time engine. */
void use_rules(saddle_game *game, const saddle_rules *rules);

saddle_input *open_input(const char *name);
saddle_game *open_game(const char *name);
saddle_position *open_position(const saddle_game *game, const char *text);
saddle_solver *open_solver(const saddle_game *game, size_t memory, int threads);
const saddle_solution *solve(saddle_solver *solver, const saddle_position *position,
                             saddle_solve_options options);
/* The proven verdict on a position, without its move. */
saddle_verdict solve_once(const char *game_name, const char *position_text);
saddle_opponent *open_opponent(const saddle_game *game, uint64_t seed, size_t memory, int threads);
const saddle_advice *think(saddle_opponent *opponent, const saddle_position *position,
                           saddle_budget budget);
void require_legal_line(const saddle_position *position, const saddle_advice *advice);
saddle_tally *count_once(const char *game_name, int depth, saddle_count_unit unit);

/* Plays a random legal move by its name, and returns it. */
saddle_move play_random_move(saddle_position *position, uint64_t *seed);

#endif

#include "go_limits.h"

#include "protocol.h"
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WTIME, BTIME, WINC, BINC, MOVESTOGO, MOVETIME, DEPTH, NODES, MATE, LIMIT_COUNT };

static const struct limit {
    const char *name;
    long long least, most;
} limits[LIMIT_COUNT] = {
    [WTIME] = {"wtime", 0, LLONG_MAX},       [BTIME] = {"btime", 0, LLONG_MAX},
    [WINC] = {"winc", 0, LLONG_MAX},         [BINC] = {"binc", 0, LLONG_MAX},
    [MOVESTOGO] = {"movestogo", 0, INT_MAX}, [MOVETIME] = {"movetime", 0, LLONG_MAX},
    [DEPTH] = {"depth", 1, MAX_DEPTH},       [NODES] = {"nodes", 1, LLONG_MAX},
    [MATE] = {"mate", 1, MAX_DEPTH / 2},
};

enum { NOT_GIVEN = -1 };

static bool take_limit(const char *word, char **text, long long *values) {
    for (int i = 0; i < LIMIT_COUNT; i++) {
        if (is_word(word, limits[i].name)) {
            read_integer(take_word(text), limits[i].least, limits[i].most, values + i);
            return true;
        }
    }
    return false;
}

/* A move that is not legal is left out, so that the others still count. */
static void add_move(go_limits *given, const saddle_position *position, const char *word) {
    char name[SADDLE_MOVE_NAME_SIZE];
    if (saddle_position_name_move(position, word, name, NULL) == SADDLE_OK) {
        char *end = given->moves + strlen(given->moves);
        *end = ' ';
        memcpy(end + 1, word, strlen(word) + 1);
        given->budget.moves = given->moves;
    } else {
        say("info string searchmoves: '%s' is not a legal move", word);
    }
}

static void set_times(saddle_budget *budget, const long long *values, int player, int overhead) {
    const double instant = 1e-3;
    if (values[MOVETIME] != NOT_GIVEN)
        budget->seconds = fmax(instant, (double)values[MOVETIME] / 1000 - instant);
    /* With only the other side's clock, that is the best guess at ours. */
    long long clock = values[WTIME + (values[WTIME + player] == NOT_GIVEN ? !player : player)];
    if (clock == NOT_GIVEN)
        return;
    /* Every move loses the overhead, so a reserve is kept for those that the increment will not
     * cover. */
    const double reserve_moves = 10;
    double increment = fmax(0, (double)values[WINC + player]) - overhead;
    double reserve = overhead + reserve_moves * fmax(0, -increment);
    budget->clock = fmax(instant, ((double)clock - fmin(reserve, (double)clock * 0.9)) / 1000);
    budget->increment = fmax(0, (double)values[WINC + player]) / 1000;
    budget->moves_to_go = values[MOVESTOGO] > 0 ? (int)values[MOVESTOGO] : 0;
}

go_limits go_limits_read(char *text, const saddle_position *position,
                         const option_values *options) {
    int skill = options->values[OPTION_SKILL_LEVEL];
    go_limits given = {.budget = {.size = sizeof given.budget,
                                  .seconds = INFINITY,
                                  .depth = MAX_DEPTH,
                                  .level = skill < FULL_SKILL ? 1 + skill / 2 : 0,
                                  .lines = options->values[OPTION_MULTI_PV],
                                  .play_on = true},
                       .moves = calloc(strlen(text) + 2, 1)};
    long long values[LIMIT_COUNT];
    for (int i = 0; i < LIMIT_COUNT; i++)
        values[i] = NOT_GIVEN;
    bool lists_moves = false;
    for (const char *word = take_word(&text); *word; word = take_word(&text)) {
        if (is_word(word, "infinite"))
            given.infinite = true;
        else if (is_word(word, "ponder"))
            given.ponder = true;
        else if (is_word(word, "searchmoves"))
            lists_moves = true;
        else if (!take_limit(word, &text, values) && lists_moves && given.moves)
            add_move(&given, position, word);
    }
    if (!given.infinite) {
        set_times(&given.budget, values, saddle_position_player(position),
                  options->values[OPTION_MOVE_OVERHEAD]);
        given.budget.depth = values[DEPTH] > 0 ? (int)values[DEPTH] : MAX_DEPTH;
        given.budget.nodes = values[NODES] > 0 ? (uint64_t)values[NODES] : 0;
        given.mate = values[MATE] > 0 ? (int)values[MATE] : 0;
    }
    given.unlimited = given.infinite || (isinf(given.budget.seconds) && given.budget.clock == 0 &&
                                         values[DEPTH] < 0 && !given.budget.nodes && !given.mate);
    return given;
}

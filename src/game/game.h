/* A game instance. Each game puts this first in a struct of its own, with its parameters. */
#ifndef SADDLE_GAME_GAME_H
#define SADDLE_GAME_GAME_H

#include "game/key.h"
#include "game/notation/notation.h"
#include "game/rules.h"
#include <stdatomic.h>

struct dictionary;
struct saddle_counter;
struct saddle_mcts_tree;
struct saddle_play_stack;
struct saddle_proof_thread;

/* The kernels, as compiled for one rules table. They reach the library only through the pointers in
 * their arguments, so a plug-in links against nothing. */
typedef struct saddle_engine {
    /* Of the headers that a user's copy was compiled from. It comes first in every release. */
    const char *digest;
    const saddle_rules *rules;
    void (*count)(struct saddle_counter *counter, const void *state);
    int (*prove)(struct saddle_proof_thread *thread, const void *state, int goal,
                 saddle_move *move);
    bool (*search)(struct saddle_play_stack *stack);
    void (*mcts)(struct saddle_mcts_tree *tree);
} saddle_engine;

/* Sizes that depend on a game's parameters; see saddle_game_spec. */
typedef struct saddle_shape {
    size_t state_size;
    int max_moves;
    int key_bits;
    int value_key_bits;
    int score_limit;
} saddle_shape;

typedef struct saddle_evaluation {
    const saddle_feature *features;
    int count;
} saddle_evaluation;

/* Ways of turning a position that leave its play alike, so that a network learns them all at once.
 * Symmetry 2r is the reflection r, and 2r + 1 exchanges the players too. 0 changes nothing. */
typedef struct saddle_symmetries {
    int reflections;
    bool exchanges; /* the odd ones exist; only for a zero-sum game without chance */
    void (*map_cell)(const saddle_game *game, int symmetry, int *cell, int *content);
    /* NULL if moves keep their numbers. */
    saddle_move (*map_move)(const saddle_game *game, int symmetry, saddle_move move);
    /* With `exchanges`, this may choose the one reflection through which a state is always seen. */
    int (*orient)(const void *state);
} saddle_symmetries;

/* What a network sees of a state: a row of one-byte cells. See cells.h for what may be left out. */
typedef struct saddle_cells {
    int count;
    /* Returns them: in `room`, or where they lie in the state. */
    const unsigned char *(*read)(const saddle_game *game, const void *state, unsigned char *room);
    /* A network's file holds these names, so they must not change. A content that gets none is a
     * plain byte, which may be a number or eight bits. */
    void (*name)(const saddle_game *game, int cell, saddle_text *name);
    void (*name_content)(const saddle_game *game, int cell, int content, saddle_text *name);
    saddle_symmetries symmetries;
} saddle_cells;

typedef struct saddle_own_network {
    const struct embedded_file *file; /* NULL, or what the game plays by unless told otherwise */
    bool guides_proofs;               /* better than the game's own order of moves does */
    const char *shared_name;          /* NULL, or one under which its variants share networks */
} saddle_own_network;

typedef enum game_health {
    GAME_SOUND,
    GAME_NO_MOVE,    /* an unfinished game had no move */
    GAME_BAD_TURN,   /* a turn was nobody's */
    GAME_BAD_PAYOFF, /* a payoff lay past the limit */
    GAME_BREAKING,   /* a thread is writing the cause */
    GAME_BROKEN,
} game_health;

/* Rules return no status. Those that fail mark the game as broken here, and go on with dummy
 * answers. */
typedef struct saddle_breakage {
    _Atomic(game_health) health;
    const char *kind; /* as saddle_check names it */
    saddle_error cause;
    /* Slow rules set this while their calls are quick after all, as compiled ones mostly are. */
    atomic_bool is_quick;
    /* saddle_check is running: the rules may test themselves, and need not say where they fail. */
    bool checking;
    /* During a check, slow rules ask this before each call, and break if the time is up. */
    bool (*is_overdue)(void *checker);
    void *checker;
    /* The game's own network, once it has been wanted. */
    _Atomic(struct saddle_weights *) network;
    void (*free_network)(struct saddle_weights *network);
} saddle_breakage;

/* What can be said of the proofs in a store of version 1. */
typedef enum old_proofs { OLD_PROOFS_SOUND, OLD_PROOFS_UNVERIFIED, OLD_PROOFS_IN_DOUBT } old_proofs;

enum { SADDLE_GAME_NAME_SIZE = 512, SADDLE_DIGEST_SIZE = 96 };

struct saddle_game {
    void *context; /* first, where saddle_game_context looks */
    const saddle_rules *rules;
    const saddle_engine *engine;
    const saddle_notation *notation;
    saddle_shape shape;
    int payoff_denominator;       /* of all its whole payoffs and scores; see payoff.h */
    saddle_evaluation evaluation; /* with no features if the game has none */
    saddle_cells cells;
    saddle_own_network network;
    /* Every move is one character, so a list of them is customarily written as one word. */
    bool one_character_moves;
    bool slow; /* a move takes microseconds, so the clock should be read more often */
    /* The rules do not say whether positions repeat, so a false `repeats` is only a guess. */
    bool repeats_unstated;
    /* Some turns are several players'. The rules here take those a player at a time, from the
     * lowest, and `movers` has a bit for each of them; 0 in any other turn. */
    bool simultaneous;
    unsigned (*movers)(const saddle_game *game, const void *state);
    /* Optional: frees what the game holds, apart from its own block. */
    void (*release)(saddle_game *game);
    void *library; /* the plug-in that it came from, if any */
    /* Optional: how many of a state's first bytes matter, where that varies. */
    size_t (*used_size)(const void *state);
    /* Optional: where states that count as one position have different keys, gives the one that
     * stands for them all. That is `state`, or else `image`, which it fills in. */
    const void *(*equal_image)(const saddle_game *game, const void *state, void *image);
    /* Optional: where some keys hold only within one process, bytes that tell positions apart
     * anywhere, and a test for such a key. The bytes last until this thread's next call. */
    const void *(*lasting_key)(const saddle_game *game, const void *state, size_t *length);
    bool (*key_is_local)(const uint64_t *key);
    /* Such a key numbers a state that is too long for one, in a dictionary that the game keeps.
     * `key_with` uses the caller's dictionary instead. `forget_long_keys` empties the game's if it
     * takes more than `room`, and says so; the old keys then match nothing. */
    bool (*key_with)(const saddle_game *game, const void *state, struct dictionary *long_keys,
                     uint64_t *key);
    bool (*forget_long_keys)(const saddle_game *game, size_t room);
    old_proofs (*judge_old_proofs)(const saddle_game *game); /* a script's */
    /* A script's: SADDLE_OK if compiled code is in use, and otherwise why not. With `wait` it first
     * compiles, if that is allowed. A wait ends with SADDLE_STOPPED once the breakage's
     * `is_overdue`, if it has one, says so. */
    saddle_status (*compiled)(const saddle_game *game, bool wait, saddle_error *why);
    saddle_breakage *breakage; /* the one part that changes; it lies in the game's own block */
    const char *note;          /* may be NULL */
    const char *warning;       /* for saddle_check to pass on; may be NULL */
    char name[SADDLE_GAME_NAME_SIZE];
    /* Of a script or plug-in: its SHA-256 in hex, and any seed that its rules depend on. */
    char digest[SADDLE_DIGEST_SIZE];
};

/* Allocates a zeroed game of `size` bytes, which saddle_game_free releases. */
void *saddle_game_allocate(size_t size, const saddle_engine *engine,
                           const saddle_notation *notation);

/* Only the first cause is kept. */
void saddle_game_break(const saddle_game *game, const char *kind, const char *cause);

/* `name` has room for SADDLE_MOVE_NAME_SIZE bytes. */
void saddle_name_move(const saddle_game *game, const void *state, saddle_move move, char *name);

/* The distance between states in an array of them. */
size_t saddle_state_stride(const saddle_game *game);

/* The score, on the game's customary scale, of a win in so many plies from `state`. */
int saddle_customary_win(const saddle_game *game, const void *state, int plies);

SADDLE_INLINE bool game_is_broken(const saddle_game *game) {
    return atomic_load_explicit(&game->breakage->health, memory_order_relaxed) != GAME_SOUND;
}

/* Whether the clock should be read after each move. */
SADDLE_INLINE bool game_is_slow_now(const saddle_game *game) {
    return game->slow && !atomic_load_explicit(&game->breakage->is_quick, memory_order_relaxed);
}

/* How a kernel breaks a game, since it cannot call the library. */
SADDLE_INLINE void game_flag_fault(const saddle_game *game, game_health health) {
    game_health sound = GAME_SOUND;
    atomic_compare_exchange_strong(&game->breakage->health, &sound, health);
}

/* Takes the number of moves in an unfinished game, and returns it; 0 has broken the game. */
SADDLE_INLINE int game_check_count(const saddle_game *game, int count) {
    if (SADDLE_UNLIKELY(count <= 0)) {
        game_flag_fault(game, GAME_NO_MOVE);
        return 0;
    }
    return count;
}

/* An invalid turn breaks the game, and reads as the first player's, since it may index an array. */
SADDLE_INLINE int game_turn(const saddle_game *game, const saddle_rules *rules, const void *state) {
    int turn = rules->turn(game, state);
    if (SADDLE_UNLIKELY(turn < (rules->chance ? SADDLE_CHANCE : SADDLE_GAME_OVER) ||
                        turn >= rules_players(rules))) {
        game_flag_fault(game, GAME_BAD_TURN);
        return 0;
    }
    return turn;
}

/* Whether play may go on from a finished game, its draw unclaimed. */
SADDLE_INLINE bool game_may_go_on(const saddle_game *game, const saddle_rules *rules,
                                  const void *state) {
    return rules->claimable_draws && rules->count_moves(game, state) > 0;
}

/* No payoff is further than this from zero. */
SADDLE_INLINE int game_payoff_limit(const saddle_game *game, const saddle_rules *rules) {
    return rules->win_draw_loss ? 1 : game->shape.score_limit;
}

/* A payoff past that limit breaks the game, and reads as 0: a table has no room for it. */
SADDLE_INLINE int game_payoff(const saddle_game *game, const saddle_rules *rules, const void *state,
                              int player) {
    int payoff = rules->payoff(game, state, player);
    int limit = game_payoff_limit(game, rules);
    if (SADDLE_UNLIKELY(payoff < -limit || payoff > limit)) {
        game_flag_fault(game, GAME_BAD_PAYOFF);
        return 0;
    }
    return payoff;
}

/* 0 if the rules have neither a hash nor a key. */
SADDLE_INLINE uint64_t game_hash(const saddle_game *game, const saddle_rules *rules,
                                 const void *state) {
    if (rules->hash || !rules->key)
        return rules->hash ? rules->hash(game, state) : 0;
    uint64_t key[SADDLE_MAX_KEY_WORDS];
    rules->key(game, state, key);
    return random_mix(key_hash(key, key_words(game->shape.key_bits)));
}

/* The hashes of positions that have come up twice, so that to reach one is a draw. */
typedef struct drawn_positions {
    uint64_t *hashes;
    size_t count;
} drawn_positions;

SADDLE_INLINE bool game_is_drawn(drawn_positions drawn, const saddle_game *game,
                                 const saddle_rules *rules, const void *state) {
    if (!rules->threefold_repetition || drawn.count == 0)
        return false;
    uint64_t hash = game_hash(game, rules, state);
    for (size_t i = 0; i < drawn.count; i++)
        if (drawn.hashes[i] == hash)
            return true;
    return false;
}

SADDLE_INLINE int game_weight(const saddle_game *game, const saddle_rules *rules, const void *state,
                              saddle_move outcome) {
    return rules->weight ? rules->weight(game, state, outcome) : 1;
}

SADDLE_INLINE int64_t game_total_weight(const saddle_game *game, const saddle_rules *rules,
                                        const void *state, const saddle_move *outcomes, int count) {
    int64_t total = 0;
    for (int i = 0; i < count; i++)
        total += game_weight(game, rules, state, outcomes[i]);
    return total > 0 ? total : 1;
}

/* The index of a random move: by the weights for chance, and evenly for a player. */
SADDLE_INLINE int game_draw_move(const saddle_game *game, const saddle_rules *rules,
                                 const void *state, int turn, const saddle_move *moves, int count,
                                 uint64_t *seed) {
    if (!rules->weight || turn != SADDLE_CHANCE)
        return random_below(seed, count);
    int64_t left = (int64_t)(random_next(seed) %
                             (uint64_t)game_total_weight(game, rules, state, moves, count));
    int index = 0;
    while (index < count - 1 && (left -= game_weight(game, rules, state, moves[index])) >= 0)
        index++;
    return index;
}

#endif

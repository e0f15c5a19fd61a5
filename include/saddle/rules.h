/* Writing a game in C: all that a search knows of it.
 *
 * A state is a block of bytes, aligned to 16, that only the game reads. A move copies it, so there
 * is no undo. Players take turns in any order, and see the whole state unless there is a `view`.
 * Every function must be pure: threads call them at once. saddle_check finds the usual mistakes.
 *
 * <saddle/kernels.h> compiles the search for a game, which then runs as fast as a built-in one. */
#ifndef SADDLE_RULES_H
#define SADDLE_RULES_H

#include <saddle/game.h>

enum {
    SADDLE_MAX_PLAYERS = 8,
    SADDLE_MAX_STATE_SIZE = 1 << 17,
    SADDLE_MAX_VIEW_SIZE = 1 << 17,
    SADDLE_MAX_MOVES = 1 << 20,
    SADDLE_MAX_KEY_WORDS = 128,
    SADDLE_MAX_FEATURES = 1 << 16,
    SADDLE_MAX_SCORE = (1 << 22) - 1,
};

typedef enum saddle_effort {
    SADDLE_EFFORT_TINY,  /* a few nodes: ranking and a table would cost more than they save */
    SADDLE_EFFORT_SMALL, /* dozens: worth keeping in the cache, but not worth a trip to memory */
    SADDLE_EFFORT_LARGE,
} saddle_effort;

/* What a player has of each feature, times its weight, adds up to that player's sum. In a game that
 * pays a margin, the difference of the sums estimates it; with `general_sum`, each sum estimates a
 * payoff. In one that is only won, drawn or lost, the odds of winning go as e to the sum. */
typedef struct saddle_feature {
    const char *name;
    double weight;
} saddle_feature;

/* Use it only through saddle_measure_add. */
typedef struct saddle_measure {
    const saddle_feature *features;
    double *amounts; /* SADDLE_MAX_PLAYERS for each feature; NULL in a search */
    double sums[SADDLE_MAX_PLAYERS];
} saddle_measure;

/* Credits a player with so much of the feature at that index in the spec's list. */
static inline void saddle_measure_add(saddle_measure *measure, int player, int feature,
                                      double amount) {
    measure->sums[player] += measure->features[feature].weight * amount;
    if (measure->amounts)
        measure->amounts[feature * SADDLE_MAX_PLAYERS + player] += amount;
}

enum { SADDLE_STRUCTURE_PARTS = 3 };

typedef struct saddle_rules {
    size_t size;

    int players;        /* 2 by default */
    bool win_draw_loss; /* the payoffs are 1, 0 and -1; the search wins soonest and loses latest */
    bool general_sum;   /* two players' payoffs need not sum to zero */
    bool chance;        /* some turns are SADDLE_CHANCE's */
    bool repeats;       /* a position can come up again. Endless play pays 0. It needs `key`. */

    /* Required. */
    void (*start)(const saddle_game *game, void *state);
    /* A player from 0, SADDLE_CHANCE, SADDLE_TOGETHER or SADDLE_GAME_OVER. */
    int (*turn)(const saddle_game *game, const void *state);
    /* Lists the legal moves of an unfinished game, or the outcomes of chance, and returns their
     * number: at least one, since a pass is a move. */
    int (*moves)(const saddle_game *game, const void *state, saddle_move *moves);
    /* Writes the whole of `next`, which never overlaps `state`. */
    void (*play)(const saddle_game *game, const void *state, saddle_move move, void *next);
    /* Of a finished game. */
    int (*payoff)(const saddle_game *game, const void *state, int player);

    /* All the rest is optional. */

    /* The number of legal moves, where that is quicker than listing them; 0 in a finished game. */
    int (*count_moves)(const saddle_game *game, const void *state);
    /* How likely an outcome of chance is beside the others: from 1 up, and below 2^31 in all. */
    int (*weight)(const saddle_game *game, const void *state, saddle_move move);

    /* Identity. With no key, a search keeps no transposition table. */

    /* Writes `key_bits` bits, padded with zeros to whole words, that no other position shares. */
    void (*key)(const saddle_game *game, const void *state, uint64_t *key);
    /* For play, where that is quicker than the key: well mixed bits, such as a Zobrist key. */
    uint64_t (*hash)(const saddle_game *game, const void *state);
    /* The plies until the game is drawn for lack of progress, where `hash` leaves that count out.
     */
    int (*plies_left)(const saddle_game *game, const void *state);
    /* Writes one position to stand for all those symmetric to `state`, with the same mover. */
    void (*canonical)(const saddle_game *game, const void *state, void *image);

    /* Judgement, asked only of unfinished games. */

    /* Measures the features. Without them, play goes by random games. */
    void (*features)(const saddle_game *game, const void *state, saddle_measure *measure);
    /* Lists those legal moves, such as captures, that quiescence search should follow. */
    int (*tactical)(const saddle_game *game, const void *state, saddle_move *moves);

    /* Knowledge, asked only of unfinished zero-sum games for two without chance.
     *
     * A score is the mover's payoff under best play; in a game that is only won, drawn or lost, it
     * is 0 for a draw and otherwise plus or minus `score_limit - plies`. `goal` is the score that
     * the mover is trying to reach: it says which work is worth doing, and never changes what is
     * true. */

    /* A coarser key of `value_key_bits` bits, for proofs. Positions may share it whenever their
     * scores, less what is banked, are equal. */
    void (*value_key)(const saddle_game *game, const void *state, uint64_t *key);
    /* The part of the mover's score that is already settled and that `value_key` leaves out. What
     * remains must lie within `score_limit` too. */
    int (*banked)(const saddle_game *game, const void *state);
    /* Some of the legal moves, likeliest first, among which is a best one. */
    int (*candidates)(const saddle_game *game, const void *state, saddle_move *moves);
    /* Proven bounds on the score. Equal bounds are an exact shortcut. */
    saddle_bounds (*bounds)(const saddle_game *game, const void *state, int goal);
    /* How promising the move from `state` to `next` is, higher going first. Without it, the search
     * learns an order as it goes. */
    int (*rank)(const saddle_game *game, const void *state, saddle_move move, const void *next,
                int goal);
    /* A guess at how much is left to prove. Without it, every search counts as large. */
    saddle_effort (*effort)(const saddle_game *game, const void *state, int goal);

    /* Selective play, in the same games, where they have features and a key or a hash. It looks
     * deeper by pruning and reducing, which may err, so saddle_match should say whether it pays.
     * Proofs never use it. */

    bool selective; /* turns it on, with late move reductions */
    /* A small gain, such as a pawn, in the units of the weighted sum. With it, futility pruning
     * passes over positions and moves that are far from mattering. */
    double margin;
    /* Whether the mover must answer a threat, such as a check, before an estimate means anything.
     */
    bool (*threatened)(const saddle_game *game, const void *state);
    /* What a move wins at once, from 0 to 10,000 hundredths of the margin; 0 if it is quiet. */
    int (*gain)(const saddle_game *game, const void *state, saddle_move move);
    /* Static exchange: whether it gains at least so many, which may be negative, after recaptures.
     */
    bool (*exchange)(const saddle_game *game, const void *state, saddle_move move, int least);
    /* The null move: writes the position with the other player to move, or returns false where
     * zugzwang is likely. It is not asked of a threatened mover. */
    bool (*pass)(const saddle_game *game, const void *state, void *next);

    /* Traits. The first two are for zero-sum games for two without chance. */

    /* The third time that a position comes up, the game is drawn. It needs `repeats`, and rules out
     * `bounds` and `candidates`, which cannot see the past. A `value_key` must tell apart all that
     * the key does. */
    bool threefold_repetition;
    /* A draw by rule need not be claimed. Where `count_moves` finds moves in a drawn game, `moves`
     * and `play` work there too, and a list of moves, a count and a budget's `play_on` go on. */
    bool claimable_draws;
    /* A count's leaves are only what stands at the full depth, and not the games that end sooner.
     */
    bool strict_perft;
    /* It is far too large to solve. A proof seeks ever longer forced wins in place of listing the
     * positions, play spends no time on proofs, and selective play prunes at a fixed depth too. */
    bool intractable;

    /* Why a finished game is over, such as "stalemate". The words must outlive the game. */
    const char *(*ending)(const saddle_game *game, const void *state);

    /* For selective play, with `margin`: a number for a part of the position that changes slowly,
     * such as the pawns. The search learns how the evaluation errs wherever a part is the same.
     * `part` is below SADDLE_STRUCTURE_PARTS. */
    uint64_t (*structure)(const saddle_game *game, const void *state, int part);

    /* For a network: writes the spec's `cell_count` bytes, each the content of one cell, such as a
     * piece or a count. Without it, a network reads the bytes and bits of the state itself. */
    void (*cells)(const saddle_game *game, const void *state, unsigned char *cells);

    /* Hidden information: writes what the player sees now, in at most SADDLE_MAX_VIEW_SIZE bytes,
     * and returns how many. Any bytes will do, but none may be left unset. A player remembers their
     * own moves, and each view that differed from the one before. */
    size_t (*view)(const saddle_game *game, const void *state, int player, char *view);

    /* Simultaneous moves. All three go together, and stand in for `moves` and `play` wherever
     * `turn` gives SADDLE_TOGETHER. Rules with no other kind of turn need neither of those. */

    /* A bit for each player who moves. */
    unsigned (*movers)(const saddle_game *game, const void *state);
    int (*moves_for)(const saddle_game *game, const void *state, int player, saddle_move *moves);
    /* Each mover's move is at that player's index. */
    void (*play_together)(const saddle_game *game, const void *state, const saddle_move *moves,
                          void *next);
} saddle_rules;

/* A game: its rules, with the sizes and names that go with them. All that it points to must outlive
 * the game that is made from it. */
typedef struct saddle_game_spec {
    size_t size;
    const char *name;
    const saddle_rules *rules;
    /* &saddle_compiled_engine, from <saddle/kernels.h>. Without it, or if it was compiled with
     * another release, the library's own search calls the rules through their pointers. */
    const struct saddle_engine *engine;
    void *context; /* for saddle_game_context */

    size_t state_size;
    int max_moves;
    int key_bits, value_key_bits;
    /* No payoff is further than this from zero. In a game that is only won, drawn or lost, it must
     * instead exceed the length of the longest game. SADDLE_MAX_SCORE by default; less is faster.
     */
    int score_limit;

    const saddle_feature *features;
    int feature_count;

    /* Optional. By default, players are numbered from 1, and a move is named by its number. */
    const char *const *player_names;
    /* `name` has room for SADDLE_MOVE_NAME_SIZE bytes. */
    void (*name_move)(const saddle_game *game, const void *state, saddle_move move, char *name);
    /* Writes lines of text as snprintf would, and returns their whole length. */
    size_t (*draw)(const saddle_game *game, const void *state, char *buffer, size_t size);

    /* Optional, and together: a position on one line, as FEN is in chess. The first reads the board
     * that `text` begins with, writes the whole of `state`, and returns the bytes that it took. It
     * returns 0 for text that is no board, which is then read as moves; to refuse a bad board, it
     * writes a message in `error` too. The second writes as snprintf would. */
    size_t (*read_board)(const saddle_game *game, const char *text, void *state,
                         saddle_error *error);
    size_t (*write_board)(const saddle_game *game, const void *state, char *buffer, size_t size);

    /* For payoffs such as 6.5; 1 by default, and a million at most. `payoff`, `bounds`, `banked`
     * and `score_limit` then give numerators over it. Features still estimate the payoff itself. */
    int payoff_denominator;

    /* With `cells`: how many, up to 4,096. The first may be a board, row by row, on which an
     * evaluation is then shown. */
    int cell_count, board_rows, board_columns;

    /* The rest is for rules that run in another language. */

    /* A move takes microseconds, so searches read the clock more often, and look for repeats. */
    bool slow;
    /* The rules' `repeats` is only a guess. */
    bool repeats_unstated;
    /* Where states vary in length: how many of the first bytes matter. `play` need write no more.
     */
    size_t (*used_size)(const void *state);

    /* Optional: draws what `view` wrote, as `draw` does a state. By default those bytes are shown.
     */
    size_t (*draw_view)(const saddle_game *game, const char *view, size_t length, int player,
                        char *buffer, size_t size);
} saddle_game_spec;

/* Free the game with saddle_game_free. */
SADDLE_API saddle_status saddle_game_new(const saddle_game_spec *spec, saddle_game **game,
                                         saddle_error *error);

/* For a function of the rules that cannot do its work. It should then give any valid answer, such
 * as a finished game. The call that was using the rules soon fails, with this cause. */
SADDLE_API void saddle_game_fail(const saddle_game *game, const char *cause);

/* The spec's `context`. It is inline so that a plug-in needs no library. */
static inline void *saddle_game_context(const saddle_game *game) {
    return *(void *const *)(const void *)game;
}

/* A plug-in defines this, and saddle_open then takes the path of its .so file. */
#ifdef __cplusplus
SADDLE_API const saddle_game_spec saddle_plugin;
#else
SADDLE_API extern const saddle_game_spec saddle_plugin;
#endif

/* Makes a position from a copy of a state. */
SADDLE_API saddle_status saddle_position_from_state(const saddle_game *game, const void *state,
                                                    saddle_position **position,
                                                    saddle_error *error);
/* The position's state, which changes as moves are played on it. */
SADDLE_API const void *saddle_position_state(const saddle_position *position);

#endif

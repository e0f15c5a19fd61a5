/* An opponent: a good move within a budget.
 *
 * A game with an evaluation is searched ever deeper, and any other by Monte Carlo tree search. With
 * one thread and no time limit, a new opponent's moves depend only on its seed and on what it is
 * asked, however the thinking is cut into slices.
 *
 * With hidden information or simultaneous moves, it goes only by what the mover knows, and draws
 * its move from a mixed strategy. It solves the game if it can, a little more at each move, and
 * until then searches by sampling. With hidden information, the position must have been played from
 * the start. */
#ifndef SADDLE_PLAY_H
#define SADDLE_PLAY_H

#include <saddle/evaluate.h>
#include <saddle/solve.h>
#include <saddle/strategy.h>

enum { SADDLE_MAX_LEVEL = 10, SADDLE_MAX_THINKING_DEPTH = 1000 };

/* Keeps what it has seen of one game from move to move. One thread at a time may use it, apart from
 * saddle_opponent_stop. */
typedef struct saddle_opponent saddle_opponent;

typedef struct saddle_opponent_options {
    size_t size;
    size_t memory; /* the most bytes that its tables may grow to; 256 MiB by default */
    int threads;   /* 1 by default */
    uint64_t seed; /* chooses among equal moves, and makes a level's mistakes */
    const saddle_weights *weights; /* the game's own by default; all zeros are no evaluation */
    /* A book, opened `read_only`, which must outlive the opponent. At full strength, a move that it
     * proves best is played at once. Beyond the book, most of any time allowed goes first on an
     * attempt at a proof. */
    saddle_store *store;
    saddle_strategy *strategy; /* to play by, with no thinking */
} saddle_opponent_options;

typedef struct saddle_advice saddle_advice;

/* Thinking ends at the first limit that is reached, or once more would change nothing. With no
 * limit at all it takes a second. */
typedef struct saddle_budget {
    size_t size;
    double seconds; /* of thinking, without the pauses between slices; INFINITY waits for a stop */
    /* In plies; a move of chance is part of the move before it. Except in chess, every move then
     * gets that depth, with no selective play. */
    int depth;
    uint64_t nodes;
    int level; /* from 1, a beginner, to SADDLE_MAX_LEVEL; full strength by default */

    /* The seconds left on the mover's clock, of which it takes a fitting share; those added after
     * each move; and the moves until the clock is next filled, if it will be. */
    double clock, increment;
    int moves_to_go;

    const char *moves; /* a list to choose among; all of them by default */
    int lines;         /* how many of the best moves to give a score and a line; 1 by default */
    bool play_on;      /* in chess, choose a move even where a draw could be claimed */
    /* Techniques of selective play to do without, such as "null-move futility", or "all". With
     * hidden information or simultaneous moves there is one: "solving". */
    const char *without;

    /* Called on the caller's thread as each depth is completed. It may stop the opponent. Monte
     * Carlo search has no depths, so it never calls this, and gives one line. */
    void (*on_depth)(void *context, const saddle_advice *so_far);
    void *context;
} saddle_budget;

/* Positions are matched by a hash, so none of this is a proof unless it says so. */
struct saddle_advice {
    bool done; /* false between slices */
    /* A legal move, however early the thinking was stopped. The name is NULL in a finished game. */
    const char *move_name;
    saddle_move move;
    /* For the player to move. With `estimated`, a guess at the payoff, which in a game that is only
     * won, drawn or lost lies strictly between -1 and 1. Otherwise the search saw to the end, and
     * this is the payoff to expect, or for a forced win or loss the game's customary score. */
    double score;
    bool estimated;
    int plies; /* to a forced win or loss; -1 if none was seen */
    /* The play that it expects, from its move until chance has a turn. */
    const char *const *line;
    size_t line_length;
    /* "alpha-beta", "expectiminimax", "max-n", "monte-carlo" or "book"; or with a mixed strategy,
     * "cfr", "stage-games", "strategy", "sampling" or "random". */
    const char *method;
    int depth;      /* to which the moves were searched; for "monte-carlo", that of the line */
    uint64_t nodes; /* the positions reached */
    double seconds;
    /* The score in the units of the features' weighted sum; 0 for a forced win or loss. */
    double lead;
    /* With `lines`, the next best moves in order, as of the last full depth. */
    const saddle_advice *const *alternatives;
    size_t alternative_count;
    /* From a book: the move is a best one, and the score is exact. Any other move from a book wins,
     * and by at least the score. */
    bool proven;
    /* With hidden information or simultaneous moves: the strategy that the move was drawn from. */
    saddle_moves choices;
    const double *probabilities;
    double gap; /* of the whole strategy, as saddle_strategy_gap has it; NAN after sampling */
};

SADDLE_API saddle_status saddle_opponent_new(const saddle_game *game,
                                             const saddle_opponent_options *options,
                                             saddle_opponent **opponent, saddle_error *error);
SADDLE_API void saddle_opponent_free(saddle_opponent *opponent);

/* Thinks about a position until the budget is spent. The opponent owns the advice, until it is next
 * used or freed. It must not be chance's turn. */
SADDLE_API saddle_status saddle_think(saddle_opponent *opponent, const saddle_position *position,
                                      const saddle_budget *budget, const saddle_advice **advice,
                                      saddle_error *error);

/* The same in slices, as for a frame loop. The first call copies what it needs of the position, and
 * does no thinking. Each of the others thinks for so many more seconds at most, or with 0 to the
 * end, and gives the advice so far. With one thread, nothing runs between the calls. With a book,
 * slices that are too short for a proof to begin grow until it can. */
SADDLE_API saddle_status saddle_think_begin(saddle_opponent *opponent,
                                            const saddle_position *position,
                                            const saddle_budget *budget, saddle_error *error);
SADDLE_API saddle_status saddle_think_continue(saddle_opponent *opponent, double seconds,
                                               const saddle_advice **advice, saddle_error *error);

/* Ends the thinking that was last begun. Any thread may call it, and so may a signal handler. */
SADDLE_API void saddle_opponent_stop(saddle_opponent *opponent);

#endif

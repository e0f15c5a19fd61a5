/* Opening a game of any kind by the name that a user gives it. Not part of saddle::core. */
#ifndef SADDLE_OPEN_H
#define SADDLE_OPEN_H

#include <saddle/classify.h>
#include <saddle/matrix.h>
#include <saddle/tree.h>
#include <stdint.h>

typedef enum saddle_kind {
    SADDLE_KIND_AUTOMATIC = 0, /* go by the name and the content */
    SADDLE_KIND_TREE = 1,
    SADDLE_KIND_MATRIX = 2,
    SADDLE_KIND_LUA = 3,
} saddle_kind;

/* What the comma means in a spreadsheet's cell such as 3,500. */
typedef enum saddle_comma {
    SADDLE_COMMA_AUTOMATIC = 0, /* go by the other cells, and refuse if they leave it open */
    SADDLE_COMMA_PAIR = 1,
    SADDLE_COMMA_DECIMAL = 2,
    SADDLE_COMMA_THOUSANDS = 3,
    SADDLE_COMMA_SEPARATOR = 4, /* outside quotes it ends a cell, even in 1,000, 2,500 */
} saddle_comma;

/* Facts about a table, which settle what its text leaves open. Combine them with |. A table that
 * could be read in two ways is refused, and the message names the facts to choose between. */
typedef enum saddle_layout {
    SADDLE_LAYOUT_HEADER = 1 << 0, /* the first row has labels, even if they are numbers */
    SADDLE_LAYOUT_NO_HEADER = 1 << 1,
    SADDLE_LAYOUT_ROW_LABELS = 1 << 2, /* the first column has labels, even if they are numbers */
    SADDLE_LAYOUT_NO_ROW_LABELS = 1 << 3,
    SADDLE_LAYOUT_MARGINS = 1 << 4, /* pass over totals, minima, probabilities and the like */
    SADDLE_LAYOUT_NO_MARGINS = 1 << 5,
    SADDLE_LAYOUT_TWO_TABLES = 1 << 6, /* the row player's payoffs, then the column player's */
    SADDLE_LAYOUT_ONE_TABLE = 1 << 7,
    SADDLE_LAYOUT_SLASH_PAIRS = 1 << 8, /* 3/5 is two payoffs */
    SADDLE_LAYOUT_FRACTIONS = 1 << 9,
    SADDLE_LAYOUT_ACCOUNTING = 1 << 10, /* (5) and 5- are losses, and a dash is zero */
} saddle_layout;

/* Whether rules in Lua are translated to C and compiled. It never changes an answer. */
typedef enum saddle_compile {
    SADDLE_COMPILE_AUTO = 0, /* if they can be, and without waiting for the compiler */
    SADDLE_COMPILE_ON = 1,   /* as they are opened, which fails if they cannot be */
    SADDLE_COMPILE_OFF = 2,
} saddle_compile;

typedef struct saddle_open_options {
    size_t size;
    saddle_kind kind;
    saddle_root root; /* for a tree that does not say who moves first */
    uint64_t seed;    /* for a random tree, and what a script draws as it is loaded */
    saddle_comma comma;
    FILE *script_output; /* for a script's print, while the input lasts; nowhere by default */
    /* Limits on building the game, which then ends with SADDLE_STOPPED. None by default. */
    double seconds;
    size_t memory;                                      /* bytes */
    bool (*on_progress)(void *context, double seconds); /* returns false to stop */
    void *context;
    unsigned layout; /* of a table: values of saddle_layout */
    saddle_compile compile;
    /* Is told when a wait for the C compiler begins and ends. `seconds` leaves that wait out. */
    void (*on_compiler)(void *context, bool is_waiting);
} saddle_open_options;

/* It owns its members. Exactly one of the first three is not NULL, unless a script does no more
 * than declare properties. */
typedef struct saddle_input {
    saddle_game *game;
    saddle_tree *tree;
    saddle_matrix *matrix;
    const saddle_classification *declared; /* what a script says of its game; else NULL */
} saddle_input;

/* Opens a built-in game ("nim:3,4", "random-tree:3,4"), one typed in place ("tree:[[3,5],[2,9]]",
 * "matrix:[[1,-1],[-1,1]]"), the path of a file, or "-" for standard input. A .lua file is a
 * script, which runs in a sandbox. A .so file is a plug-in, which is native code and has none. So
 * is a .c file, which is first built by the C compiler. */
SADDLE_API saddle_status saddle_open(const char *name, const saddle_open_options *options,
                                     saddle_input **input, saddle_error *error);

/* Reads a game from a stream, to its end. `name` is for messages, and may tell the format. */
SADDLE_API saddle_status saddle_read(FILE *stream, const char *name,
                                     const saddle_open_options *options, saddle_input **input,
                                     saddle_error *error);
/* The same from text. */
SADDLE_API saddle_status saddle_read_text(const char *text, const char *name,
                                          const saddle_open_options *options, saddle_input **input,
                                          saddle_error *error);
SADDLE_API void saddle_input_free(saddle_input *input);

/* Describes each name that saddle_open knows: those of saddle_builtin_at, then the rest. NULL past
 * the last one. */
SADDLE_API const saddle_builtin *saddle_catalogue_at(size_t index);

#endif

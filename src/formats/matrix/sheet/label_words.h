/* What the words of a label say about its row or column. Letter case never matters. */
#ifndef SADDLE_FORMATS_MATRIX_SHEET_LABEL_WORDS_H
#define SADDLE_FORMATS_MATRIX_SHEET_LABEL_WORDS_H

#include <stdbool.h>

/* "id", "Strategy" or "Ann \ Bob": a top left cell that can only stand over labels. */
bool saddle_heads_labels(const char *corner);
/* "Price", "Row" or "Ann/Bob": one that may. */
bool saddle_may_head_labels(const char *corner);
/* "Exercise" or "Player": a word that a number follows in a title. */
bool saddle_heads_title(const char *word);
/* "Source:" or "See": one that begins a note. */
bool saddle_heads_note(const char *text);

/* "Out" or "Wait": a strategy that is often unlike the others. */
bool saddle_names_opting_out(const char *label);

/* Whether they are of one series, such as L and R, C1 and C2, or "Low price" and "High price". */
bool saddle_labels_alike(const char *a, const char *b);

typedef enum margin_kind {
    MARGIN_NONE,
    MARGIN_TOTAL,
    MARGIN_MEAN,
    MARGIN_MINIMUM,
    MARGIN_MAXIMUM,
    MARGIN_EXPECTATION,
    MARGIN_REGRET,
    MARGIN_PROBABILITY,
    MARGIN_UNLABELLED,
} margin_kind;

typedef struct margin_name {
    margin_kind kind;
    enum {
        NAME_POSSIBLE, /* "Max" and "q" are also strategies */
        NAME_LIKELY,   /* "Total" */
        NAME_CERTAIN,  /* "Row minimum" */
    } strength;
} margin_name;

/* The summary of other rows or columns that the label may stand for. */
margin_name saddle_margin_named(const char *label);

#endif

/* Labels as Gambit takes them, and the way back to the originals.
 *
 * Gambit 16.7 wants printable ASCII with single spaces inside, and no two nodes or information sets
 * alike. A repeat gets a suffix, as in x~2. Any other label that it would refuse is respelled, and
 * a line of the file's comment keeps the original: "saddle labels: Opera=Op%C3%A9ra". */
#ifndef SADDLE_FORMATS_GAMBIT_LABELS_H
#define SADDLE_FORMATS_GAMBIT_LABELS_H

#include "formats/text/scanner.h"
#include <jansson.h>
#include <stdint.h>

/* Zeroed, it is empty. */
typedef struct gambit_labels {
    json_t *spellings; /* from each original to what is written; the reverse when reading */
    json_t *taken;     /* every text in the file */
    bool changed;      /* some label is not written as it is */
    bool failed;       /* for lack of memory */
} gambit_labels;

/* Takes a gambit_labels, and fits ON_EXHAUSTION. */
void saddle_labels_release(void *held);

/* To write: note every text, settle, and then write each. */

/* Labels that must differ share a `scope`, which starts as NULL and is released by json_decref.
 * Returns the label's repeat: 0 the first time, and then 2, 3 and so on. `scope` may be NULL. */
uint32_t saddle_labels_note(gambit_labels *labels, const char *label, json_t **scope);
/* For a title or a comment, which may have any spacing. */
void saddle_labels_note_prose(gambit_labels *labels, const char *text);
/* For a label that is well formed, but that Gambit keeps for itself. */
void saddle_labels_avoid(gambit_labels *labels, const char *label);
/* False if there was no memory. */
bool saddle_labels_settle(gambit_labels *labels);

/* In quotes. */
void saddle_labels_write(const gambit_labels *labels, const char *text, uint32_t repeat, FILE *out);
/* The comment and the line of originals, with no quotes. Returns whether it wrote anything. */
bool saddle_labels_write_comment(const gambit_labels *labels, const char *comment, FILE *out);

/* To read: takes the line of originals off the end of a comment. False if there is no memory. */
bool saddle_labels_read(gambit_labels *labels, char *comment);
/* Each returns the original of a text, which it may shorten in place. */
const char *saddle_labels_original(const gambit_labels *labels, char *label);
const char *saddle_labels_original_prose(const gambit_labels *labels, const char *text);

/* The last line of the comment that starts with `heading`, or NULL. */
char *saddle_comment_section(char *comment, const char *heading);
/* Ends the comment before that line. */
static inline void cut_comment(const char *comment, char *section) {
    section[section > comment ? -1 : 0] = '\0';
}

#endif

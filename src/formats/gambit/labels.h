/* Labels as Gambit takes them, and the way back to the originals.
 *
 * Gambit 16.7 wants printable ASCII with single spaces inside, and no two nodes or information sets
 * alike. A repeat gets a suffix, as in x~2. Any other label that it would refuse is respelled, and
 * a line of the file's comment keeps the original: "saddle labels: Opera=Op%C3%A9ra". */
#ifndef SADDLE_FORMATS_GAMBIT_LABELS_H
#define SADDLE_FORMATS_GAMBIT_LABELS_H

#include "formats/text/maps.h"
#include "formats/text/scanner.h"

/* Gambit has no place for estimates either. After this heading, the comment gives the number of
 * each node that has them, and one for each player. */
#define ESTIMATES_HEADING "saddle estimates:"

/* Zeroed, it is empty. */
typedef struct gambit_labels {
    /* Each original's spelling, or the reverse when reading, as 1 + its place in `texts`. */
    name_map spellings;
    text_buffer texts;
    name_map taken; /* every text in the file */
    bool changed;   /* some label is not written as it is */
} gambit_labels;

void saddle_labels_release(gambit_labels *labels);

/* To write: note every text, respell, and then write each. */

/* Labels that must differ share a `scope`, which may be NULL. Returns the number for the label's
 * suffix: 0 the first time, and then 2, 3 and so on. */
uint32_t saddle_labels_note(gambit_labels *labels, const char *label, name_map *scope);
/* For a title or a comment, which may have any spacing. */
void saddle_labels_note_prose(gambit_labels *labels, const char *text);
/* For a label that is well formed, but that Gambit keeps for itself. */
void saddle_labels_avoid(gambit_labels *labels, const char *label);
void saddle_labels_respell(gambit_labels *labels);

/* In quotes. */
void saddle_labels_write(const gambit_labels *labels, const char *text, uint32_t repeat, FILE *out);
/* The comment and the line of originals, with no quotes. Returns whether it wrote anything. */
bool saddle_labels_write_comment(const gambit_labels *labels, const char *comment, FILE *out);

/* To read: takes the line of originals off the end of a comment. */
void saddle_labels_read(gambit_labels *labels, char *comment);
/* The original of a label, which loses its suffix in place. */
const char *saddle_labels_original(const gambit_labels *labels, char *label);
/* The original of a title or a comment; or when writing, the spelling of any text. */
const char *saddle_labels_look_up(const gambit_labels *labels, const char *text);

/* The last line of the comment that starts with `heading`, or NULL. */
char *saddle_comment_section(char *comment, const char *heading);
/* Ends the comment before that line. */
static inline void cut_comment(const char *comment, char *section) {
    section[section > comment ? -1 : 0] = '\0';
}

#endif

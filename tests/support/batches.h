/* Reading positions and batches from text, and comparing what was read. */
#ifndef SADDLE_TESTS_BATCHES_H
#define SADDLE_TESTS_BATCHES_H

#include "support/harness.h"

/* A line for each entry and then each note, until the next call: the position's text, or the
 * message after "error N: ", "note: " or "failed: ". */
const char *batch_transcript(const char *game_name, const char *text, bool interactive);

/* Checks that both texts give one position, and that `typed` gives it as a batch too. */
void require_same_position(const char *game_name, const char *plain, const char *typed);
/* Checks that the text is refused with that message, by itself and as a batch. */
void require_bad_position(const char *game_name, const char *text, const char *message);

#endif

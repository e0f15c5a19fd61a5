/* Telling that a book is too large without listing it.
 *
 * This is the birthday problem. However positions are drawn from a set of ten million, repeats come
 * at least as often as when all are equally likely. So far fewer repeats than that show a larger
 * set. The draws are seeded, and a book that fits is refused with a chance below one in a million.
 */
#ifndef SADDLE_STORE_BOOK_BOOK_SIZE_H
#define SADDLE_STORE_BOOK_BOOK_SIZE_H

#include "store/jobs/keeper.h"

enum { BOOK_MOST_POSITIONS = 10 * 1000 * 1000 };

/* Draws a position, for the caller to free. NULL when out of memory. */
typedef keyed_position *book_draw(void *context, uint64_t *seed);

/* Plays at random from positions drawn at `first_ply`. Returns a ply up to `last_ply` by which
 * there are too many positions for a book, or 0 if it finds none. */
int saddle_book_overfull_ply(store_keeper *keeper, book_draw *draw, void *context, int first_ply,
                             int last_ply);

#endif

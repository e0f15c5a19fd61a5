/* Opening books: listed breadth first, and proven from the last ply back. */
#ifndef SADDLE_STORE_BOOK_BOOK_H
#define SADDLE_STORE_BOOK_BOOK_H

#include "store/jobs/keeper.h"

/* Proves every position within so many plies of the task's, and returns whether that was finished.
 */
bool saddle_book_make(store_keeper *keeper, const root_task *root, int plies);

#endif

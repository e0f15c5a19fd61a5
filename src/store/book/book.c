#include "store/book/book.h"

#include "base/error.h"
#include "base/string_set.h"
#include "store/book/book_size.h"
#include "store/jobs/root_tasks.h"
#include "store/jobs/scheduler.h"

/* A position is kept as its last move, since a state can be large. */
typedef struct book_line {
    uint32_t parent;
    saddle_move move;
} book_line;

typedef struct book_list {
    store_keeper *keeper;
    const keyed_position *root;
    ARRAY(book_line) lines; /* breadth first, so that neighbours share most of their search */
    ARRAY(size_t) ply_ends;
    string_set keys;        /* numbered as the lines are */
    keyed_position *parent; /* the last that was needed */
    size_t parent_index;
    size_t sampled_at; /* the number of lines when the book's size was last tested */
} book_list;

static bool add_if_new(book_list *book, const keyed_position *at, size_t parent, saddle_move move) {
    uint32_t number = string_set_add(&book->keys, at->key.bytes, at->key.length);
    return number != STRING_SET_NONE &&
           (number < book->lines.count ||
            array_push(book->lines, (book_line){(uint32_t)parent, move}));
}

/* NULL when out of memory. */
static keyed_position *position_at(book_list *book, size_t index) {
    if (index == 0)
        return keyed_copy(book->root);
    book_line line = book->lines.items[index];
    if (!book->parent || book->parent_index != line.parent) {
        keyed_position *parent = position_at(book, line.parent);
        free(book->parent);
        book->parent = parent;
        book->parent_index = line.parent;
    }
    return book->parent ? saddle_keyed_after(&book->keeper->keyer, book->parent, line.move) : NULL;
}

static bool add_children(book_list *book, size_t index) {
    position_keyer *keyer = &book->keeper->keyer;
    const saddle_game *game = keyer->game;
    keyed_position *at = position_at(book, index);
    bool added = at != NULL;
    int count = at ? game_check_count(game, game->rules->moves(game, at->state, keyer->moves)) : 0;
    for (int i = 0; i < count && added && !keeper_is_overdue(book->keeper); i++) {
        keyed_position *next = saddle_keyed_after(keyer, at, keyer->moves[i]);
        added = next && (next->player == SADDLE_GAME_OVER ||
                         add_if_new(book, next, index, keyer->moves[i]));
        free(next);
    }
    free(at);
    return added;
}

/* Of the last ply that is listed in full. */
static keyed_position *random_position(void *context, uint64_t *seed) {
    book_list *book = context;
    size_t first = book->ply_ends.items[book->ply_ends.count - 2];
    return position_at(book, first + (size_t)random_below(seed, (int)(book->lines.count - first)));
}

/* Returns a ply by which the book is past its limits, or 0. Samples start from the ply just listed,
 * and are spread more evenly the later that is, so the test is repeated as the list grows. */
static int ply_past_limits(book_list *book, int plies) {
    enum { FEWEST_TO_SAMPLE = 2000, GROWTH = 8 };
    int listed = (int)book->ply_ends.count - 1;
    size_t count = book->lines.count;
    if (count > BOOK_MOST_POSITIONS || listed >= SADDLE_MAX_DEPTH)
        return listed + (count > array_last(book->ply_ends));
    if (count < FEWEST_TO_SAMPLE || count < GROWTH * book->sampled_at || listed == 0 ||
        count != array_last(book->ply_ends) || count == book->ply_ends.items[listed - 1])
        return 0;
    book->sampled_at = count;
    return saddle_book_overfull_ply(book->keeper, random_position, book, listed,
                                    int_min(plies, SADDLE_MAX_DEPTH));
}

static bool list_positions(book_list *book, int plies) {
    store_keeper *keeper = book->keeper;
    bool listed = add_if_new(book, book->root, 0, 0) && array_push(book->ply_ends, 1);
    for (size_t next = 0;
         listed && next < book->lines.count && book->ply_ends.count <= (size_t)plies;) {
        listed = add_children(book, next++) && (next < array_last(book->ply_ends) ||
                                                array_push(book->ply_ends, book->lines.count));
        int overfull = listed ? ply_past_limits(book, plies) : 0;
        if (overfull)
            keeper->status = SADDLE_REFUSE(&keeper->error,
                                           "a book has at most 10 million positions and %d plies, "
                                           "and this one passes that by ply %d",
                                           SADDLE_MAX_DEPTH, overfull);
        keeper->tally.positions = book->lines.count;
        if (!saddle_scheduler_keep_going(keeper))
            return false;
    }
    if (!listed)
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
    return listed;
}

static bool prove_ply(book_list *book, size_t next, size_t end, solve_scope scope) {
    store_keeper *keeper = book->keeper;
    uint64_t done_before = book->lines.count - end;
    size_t first = next;
    saddle_scheduler_reset_estimate(keeper, end - next);
    while (next < end || keeper->tasks.count > 0) {
        if (!saddle_scheduler_keep_going(keeper))
            return false;
        bool has_room = saddle_scheduler_step(keeper, next < end);
        if (next - first >= keeper->tasks.count)
            keeper->tally.positions_done = done_before + next - first - keeper->tasks.count;
        if (has_room) {
            saddle_root_task_add(keeper,
                                 (root_task){.at = position_at(book, next++), .scope = scope});
            keeper->tasks_to_come--;
        }
    }
    keeper->log.run.gate = keeper->log.run.parts;
    return true;
}

bool saddle_book_make(store_keeper *keeper, const root_task *root, int plies) {
    book_list book = {.keeper = keeper, .root = root->at};
    solve_scope scope = {
        .depth = root->scope.depth, .outcome_only = root->scope.outcome_only, .skip_line = true};
    keeper->tally.positions_done = 0;
    saddle_scheduler_reset_estimate(keeper, 0);
    saddle_bounds_file_commit(&keeper->db.file);
    bool made = list_positions(&book, plies);
    string_set_release(&book.keys);
    /* Once a ply is done, the database has nearly all that the one before it needs. */
    for (size_t ply = book.ply_ends.count; made && ply-- > 0;)
        made = prove_ply(&book, ply ? book.ply_ends.items[ply - 1] : 0, book.ply_ends.items[ply],
                         scope);
    free(book.lines.items);
    free(book.ply_ends.items);
    free(book.parent);
    return made;
}

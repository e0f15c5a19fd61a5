/* The tree of open null-window probes. A leaf is a job, unless a job on its position has run too
 * long; then it is expanded into the probes after each move, as a node of the kernel's search is.
 */
#ifndef SADDLE_STORE_JOBS_PROBE_TREE_H
#define SADDLE_STORE_JOBS_PROBE_TREE_H

#include "store/jobs/keeper.h"

/* Speculation is how unlikely it is that a job will be needed: 0 if one thread would do it next. */
enum { SPECULATION_HIGH = 3, SPECULATION_NO_JOB = INT_MAX / 2, PROBE_BUCKETS = 1 << 14 };

/* Whether a node is expected to fail low or high (Knuth and Moore, 1975). */
typedef enum node_type { ALL_NODE = -1, PV_NODE, CUT_NODE } node_type;

/* Can the mover reach the goal? It is freed once it is answered, or no longer matters. */
typedef struct probe_node {
    root_task *task;
    struct probe_node *parent, *first_child, *next_sibling; /* best first */
    struct probe_node *next_in_bucket;
    keyed_position *at;
    log_part logged;
    int ply, goal;
    int best; /* of the moves that have failed low */
    int rank;
    int speculation; /* the least of any job at or below it, if it is itself needed */
    int worker;      /* who is answering it, perhaps for a transposition; 0 for nobody */
    int last_worker; /* at or below it, whose table should help */
    node_type type;
    bool split;     /* it is too large for one job */
    bool is_eldest; /* none of its siblings has been searched before it */
} probe_node;

/* Takes the position over, and becomes the task's open probe. */
void saddle_probe_tree_open(store_keeper *keeper, root_task *task, keyed_position *at, int goal);
/* With all that is below it. Jobs that nothing now waits for are marked to be cancelled. */
void saddle_probe_tree_drop(store_keeper *keeper, probe_node *dropped);
/* Enters a proof in the database, and answers every probe that it settles. */
void saddle_probe_tree_learn(store_keeper *keeper, position_key key, stored_bounds entry);
/* The least speculative job below a probe, now given to that worker. NULL if the tree changed on
 * the way, so that the choice must be made again. */
probe_node *saddle_probe_tree_assign(store_keeper *keeper, probe_node *top, int worker);
/* One that waits for that worker's job, which it then no longer does; or NULL. */
probe_node *saddle_probe_tree_release(store_keeper *keeper, int worker);

#endif

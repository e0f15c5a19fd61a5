#include "store/jobs/probe_tree.h"

/* Chained through the nodes, since they come and go, and hash_table.h cannot remove. */
static probe_node **bucket_of(const store_keeper *keeper, position_key key) {
    return &keeper->buckets[position_key_hash(key) % PROBE_BUCKETS];
}

/* A whole solve has no goal, so only its own job answers it. */
static bool is_about(const probe_node *probe, position_key key) {
    return !probe->task->order.is_whole && position_keys_equal(probe->at->key, key);
}

/* Takes the position over either way. */
static probe_node *make(store_keeper *keeper, probe_node wanted) {
    probe_node *made = malloc(sizeof *made);
    if (!made) {
        free(wanted.at);
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        return NULL;
    }
    probe_node **bucket = bucket_of(keeper, wanted.at->key);
    *made = wanted;
    made->best = INT_MIN;
    made->next_in_bucket = *bucket;
    keeper->leaf_probes++;
    return *bucket = made;
}

void saddle_probe_tree_open(store_keeper *keeper, root_task *task, keyed_position *at, int goal) {
    SADDLE_ASSERT(!task->open);
    task->open = make(
        keeper, (probe_node){.task = task, .at = at, .goal = goal, .split = !task->order.is_whole});
}

static void discard(store_keeper *keeper, probe_node *probe) {
    for (probe_node *child = probe->first_child, *next = NULL; child; child = next) {
        next = child->next_sibling;
        discard(keeper, child);
    }
    probe_node **link = bucket_of(keeper, probe->at->key);
    while (*link != probe)
        link = &(*link)->next_in_bucket;
    *link = probe->next_in_bucket;
    if (probe->worker)
        keeper->slots[probe->worker].waiting--;
    keeper->leaf_probes -= probe->first_child == NULL;
    free(probe->at);
    free(probe);
}

void saddle_probe_tree_drop(store_keeper *keeper, probe_node *dropped) {
    probe_node *parent = dropped->parent;
    probe_node **link = parent ? &parent->first_child : &dropped->task->open;
    while (*link != dropped)
        link = &(*link)->next_sibling;
    *link = dropped->next_sibling;
    keeper->leaf_probes += parent && !parent->first_child;
    discard(keeper, dropped);
}

/* The speculation that a child adds to each sibling after it, which is needed only if it fails low.
 * This softens Young Brothers Wait (Feldmann and others, 1989): the eldest usually causes the
 * cutoff, and once it has failed the rest probably all will. */
static int speculation_after(const probe_node *child) {
    if (!child->is_eldest || child->parent->type == ALL_NODE)
        return 1;
    return child->parent->type == CUT_NODE ? 2 * SPECULATION_HIGH : SPECULATION_HIGH;
}

/* Of equally speculative jobs, a worker goes on where it was. Else it takes one near the root,
 * which is larger, and has fewer positions in common with the jobs of others. */
static probe_node *least_speculative_child(const probe_node *parent, int worker, int *least) {
    probe_node *chosen = NULL;
    *least = SPECULATION_NO_JOB;
    int before = 0;
    for (probe_node *child = parent->first_child; child && before <= *least;
         child = child->next_sibling) {
        int speculation = before + child->speculation;
        if (speculation < *least ||
            (speculation == *least && chosen && chosen->last_worker != worker)) {
            chosen = child;
            *least = speculation;
        }
        before += speculation_after(child);
    }
    return chosen;
}

static void update_speculation(probe_node *changed) {
    for (; changed; changed = changed->parent) {
        changed->speculation = changed->worker ? SPECULATION_NO_JOB : 0;
        if (changed->first_child)
            least_speculative_child(changed, 0, &changed->speculation);
    }
}

/* Passes on a probe's result. That frees the probe, so its key is copied. */
static void answer(store_keeper *keeper, const probe_node *probe, int score) {
    keyed_position *at = keyed_copy(probe->at);
    if (at)
        saddle_probe_tree_learn(keeper, at->key,
                                bounds_of_answer(keeper->base.game, probe->goal, score));
    else
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
    free(at);
}

static void back_up(store_keeper *keeper, probe_node *answered, int score) {
    probe_node *parent = answered->parent;
    bool mover_changes = parent && parent->at->player != answered->at->player;
    saddle_probe_tree_drop(keeper, answered);
    if (!parent)
        return;
    parent->best =
        int_max(parent->best, score_before_move(keeper->base.game->rules, score, mover_changes));
    if (parent->best >= parent->goal || !parent->first_child)
        answer(keeper, parent, parent->best);
    else
        update_speculation(parent);
}

void saddle_probe_tree_learn(store_keeper *keeper, position_key key, stored_bounds entry) {
    saddle_bounds_db_add(&keeper->db, key, entry);
    for (probe_node *probe = *bucket_of(keeper, key); probe;) {
        int score = 0;
        bool is_transposition = is_about(probe, key);
        if (is_transposition && bounds_settle(entry.score, probe->goal, &score)) {
            back_up(keeper, probe, score);
            probe = *bucket_of(keeper, key);
        } else {
            probe->split |= is_transposition && entry.split_at != NEVER_SPLIT;
            probe = probe->next_in_bucket;
        }
    }
}

typedef struct expansion {
    ARRAY(probe_node *) children;
    bool has_searched; /* the database has the answer to a move */
} expansion;

/* Judges a move if that takes no job, and else lists its probe. */
static void try_move(store_keeper *keeper, probe_node *parent, saddle_move move, expansion *split) {
    const saddle_game *game = keeper->base.game;
    const saddle_rules *rules = game->rules;
    int player = parent->at->player;
    keyed_position *next = saddle_keyed_after(&keeper->keyer, parent->at, move);
    if (!next || !array_reserve(split->children, 1)) {
        keeper_fail(keeper, PROOF_OUT_OF_MEMORY);
        free(next);
        return;
    }
    bool mover_changes = next->player != player && next->player != SADDLE_GAME_OVER;
    int goal = goal_after_move(rules, parent->goal, mover_changes);
    int score = 0;
    stored_bounds known;
    if (next->player == SADDLE_GAME_OVER) {
        score = score_when_over(game, rules, next->state, player);
    } else if (bounds_settle(rules->bounds ? rules->bounds(game, next->state, goal)
                                           : widest_bounds(game, rules),
                             goal, &score)) {
        /* Only the database is asked for the move that earns a score. */
        if (!parent->parent)
            saddle_bounds_db_add(&keeper->db, next->key, bounds_of_answer(game, goal, score));
    } else if (bounds_settle((known = saddle_bounds_db_find(&keeper->db, next->key)).score, goal,
                             &score)) {
        split->has_searched = true;
    } else {
        /* A learned order drifts, so a move that was begun for this goal keeps its place. */
        int rank = rules->rank
                       ? rules->rank(game, parent->at->state, move, next->state, parent->goal)
                       : *history_merit(&keeper->history, player, move) +
                             (known.split_at == goal) * 4 * HISTORY_LIMIT;
        probe_node *child = make(keeper, (probe_node){.task = parent->task,
                                                      .parent = parent,
                                                      .at = next,
                                                      .ply = parent->ply + 1,
                                                      .goal = goal,
                                                      .rank = rank,
                                                      .speculation = (int)split->children.count,
                                                      .split = known.split_at != NEVER_SPLIT});
        if (child)
            split->children.items[split->children.count++] = child;
        return;
    }
    parent->best = int_max(parent->best, score_before_move(rules, score, mover_changes));
    free(next);
}

/* As in the kernel, ties go to the move listed first, whose place `speculation` holds for now. */
static int by_rank(const void *left, const void *right) {
    const probe_node *a = *(probe_node *const *)left;
    const probe_node *b = *(probe_node *const *)right;
    return a->rank != b->rank ? (a->rank < b->rank) - (a->rank > b->rank)
                              : a->speculation - b->speculation;
}

static void adopt(probe_node *parent, expansion *split) {
    qsort((void *)split->children.items, split->children.count, sizeof(probe_node *), by_rank);
    for (size_t i = split->children.count; i-- > 0;) {
        probe_node *child = split->children.items[i];
        child->is_eldest = i == 0 && !split->has_searched;
        node_type for_parent = child->is_eldest ? parent->type : ALL_NODE;
        child->type = child->at->player == parent->at->player ? for_parent : (node_type)-for_parent;
        child->speculation = 0;
        child->next_sibling = parent->first_child;
        parent->first_child = child;
    }
}

static void expand(store_keeper *keeper, probe_node *parent) {
    SADDLE_ASSERT(!parent->first_child && parent->ply <= SADDLE_MAX_DEPTH);
    expansion split = {0};
    int count = saddle_keyed_candidates(&keeper->keyer, parent->at);
    if (parent->ply == SADDLE_MAX_DEPTH)
        keeper_fail(keeper, PROOF_TOO_DEEP);
    for (int i = 0; i < count && parent->best < parent->goal && keeper_is_sound(keeper); i++) {
        if (keeper_is_overdue(keeper)) {
            while (split.children.count > 0)
                discard(keeper, split.children.items[--split.children.count]);
            free((void *)split.children.items);
            return;
        }
        try_move(keeper, parent, keeper->keyer.moves[i], &split);
    }
    if (split.children.count > 0) {
        adopt(parent, &split);
        keeper->leaf_probes--;
    }
    free((void *)split.children.items);
    if (keeper_is_sound(keeper) && (parent->best >= parent->goal || !parent->first_child))
        answer(keeper, parent, parent->best);
}

static void wait_for(store_keeper *keeper, probe_node *probe, int worker) {
    SADDLE_ASSERT(!probe->worker && !probe->first_child);
    probe->worker = worker;
    keeper->slots[worker].waiting++;
    update_speculation(probe);
}

probe_node *saddle_probe_tree_assign(store_keeper *keeper, probe_node *top, int worker) {
    /* Step 1. Descend to the least speculative leaf. */
    probe_node *chosen = top;
    for (int speculation = 0; chosen->first_child;)
        chosen = least_speculative_child(chosen, worker, &speculation);

    /* Step 2. Expand it, if it is known to be too large. */
    if (chosen->split) {
        expand(keeper, chosen);
        return NULL;
    }

    /* Step 3. Wait for any job that already asks the same, by a transposition. */
    for (probe_node *other = *bucket_of(keeper, chosen->at->key); other;
         other = other->next_in_bucket) {
        if (other->worker && other->goal == chosen->goal && is_about(other, chosen->at->key) &&
            is_about(chosen, other->at->key)) {
            wait_for(keeper, chosen, other->worker);
            return NULL;
        }
    }

    /* Step 4. Make it a job. */
    wait_for(keeper, chosen, worker);
    for (probe_node *above = chosen; above; above = above->parent)
        above->last_worker = worker;
    return chosen;
}

probe_node *saddle_probe_tree_release(store_keeper *keeper, int worker) {
    worker_slot *slot = &keeper->slots[worker];
    probe_node *probe = *bucket_of(keeper, slot->at->key);
    while (probe && probe->worker != worker)
        probe = probe->next_in_bucket;
    if (probe) {
        probe->worker = 0;
        SADDLE_ASSERT(slot->waiting > 0);
        slot->waiting--;
        update_speculation(probe);
    }
    return probe;
}

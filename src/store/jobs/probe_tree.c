/* The tree of open questions: splitting them, passing answers up, and choosing the next job. */
#include "store/jobs/planner.h"

static question **bucket_of(const saddle_planner *planner, spot_key key) {
    return &planner->buckets[spot_key_hash(key) % QUESTION_BUCKETS];
}

/* A whole inquiry has no goal, so only its own job answers it. */
static bool is_about(const question *asked, spot_key key) {
    return !asked->errand->whole.whole && spot_keys_equal(asked->at->key, key);
}

/* Takes the spot over either way. */
static question *make(saddle_planner *planner, question wanted) {
    question *made = malloc(sizeof *made);
    if (!made) {
        free(wanted.at);
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
        return NULL;
    }
    question **bucket = bucket_of(planner, wanted.at->key);
    *made = wanted;
    made->best = INT_MIN;
    made->next_in_bucket = *bucket;
    planner->unsplit_questions++;
    return *bucket = made;
}

void saddle_question_open(saddle_planner *planner, errand *asker, saddle_spot *at, int goal) {
    asker->open = make(
        planner, (question){.errand = asker, .at = at, .goal = goal, .split = !asker->whole.whole});
}

static void discard(saddle_planner *planner, question *asked) {
    for (question *child = asked->first_child, *next = NULL; child; child = next) {
        next = child->next_sibling;
        discard(planner, child);
    }
    question **link = bucket_of(planner, asked->at->key);
    while (*link != asked)
        link = &(*link)->next_in_bucket;
    *link = asked->next_in_bucket;
    if (asked->worker)
        planner->slots[asked->worker].waiting--;
    planner->unsplit_questions -= asked->first_child == NULL;
    free(asked->at);
    free(asked);
}

void saddle_question_drop(saddle_planner *planner, question *dropped) {
    question *parent = dropped->parent;
    question **link = parent ? &parent->first_child : &dropped->errand->open;
    while (*link != dropped)
        link = &(*link)->next_sibling;
    *link = dropped->next_sibling;
    planner->unsplit_questions += parent && !parent->first_child;
    discard(planner, dropped);
}

/* The doubt that a child adds for each sibling after it, which is needed only if it fails. The
 * eldest usually settles a node; once it has failed, the rest probably all will. */
static int doubt_after(const question *child) {
    if (!child->is_eldest || child->parent->outlook == OUTLOOK_FAILS)
        return 1;
    return child->parent->outlook == OUTLOOK_SUCCEEDS ? 2 * DOUBT_GREAT : DOUBT_GREAT;
}

/* Of equally doubtful jobs, a worker goes on where it was. Else it takes one near the root, which
 * is larger, and has fewer positions in common with the jobs of others. */
static question *least_doubtful_child(const question *parent, int worker, int *least) {
    question *chosen = NULL;
    *least = DOUBT_NO_JOB;
    int before = 0;
    for (question *child = parent->first_child; child && before <= *least;
         child = child->next_sibling) {
        int doubt = before + child->doubt;
        if (doubt < *least || (doubt == *least && chosen && chosen->last_worker != worker)) {
            chosen = child;
            *least = doubt;
        }
        before += doubt_after(child);
    }
    return chosen;
}

static void update_doubts(question *changed) {
    for (; changed; changed = changed->parent) {
        changed->doubt = changed->worker ? DOUBT_NO_JOB : 0;
        if (changed->first_child)
            least_doubtful_child(changed, 0, &changed->doubt);
    }
}

/* Passes on that the question's best move scores so much. */
static void answer(saddle_planner *planner, const question *asked, int score) {
    saddle_spot *at = spot_copy(asked->at);
    if (at)
        saddle_questions_learn(planner, at->key,
                               entry_of_answer(planner->base.game, asked->goal, score));
    else
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
    free(at);
}

static void conclude(saddle_planner *planner, question *answered, int score) {
    question *parent = answered->parent;
    bool mover_changes = parent && parent->at->player != answered->at->player;
    saddle_question_drop(planner, answered);
    if (!parent)
        return;
    parent->best =
        int_max(parent->best, score_before_move(planner->base.game->rules, score, mover_changes));
    if (parent->best >= parent->goal || !parent->first_child)
        answer(planner, parent, parent->best);
    else
        update_doubts(parent);
}

void saddle_questions_learn(saddle_planner *planner, spot_key key, ledger_entry entry) {
    saddle_ledger_add(&planner->ledger, key, entry);
    for (question *asked = *bucket_of(planner, key); asked;) {
        int score = 0;
        bool is_twin = is_about(asked, key);
        if (is_twin && bounds_settle(entry.score, asked->goal, &score)) {
            conclude(planner, asked, score);
            asked = *bucket_of(planner, key);
        } else {
            asked->split |= is_twin && entry.split_at != NEVER_SPLIT;
            asked = asked->next_in_bucket;
        }
    }
}

typedef struct splitting {
    ARRAY(question *) children;
    bool has_searched; /* the ledger has the answer to a move */
} splitting;

/* Judges a move if that takes no job, and else lists its question. */
static void try_move(saddle_planner *planner, question *parent, saddle_move move,
                     splitting *split) {
    const saddle_game *game = planner->base.game;
    const saddle_rules *rules = game->rules;
    int player = parent->at->player;
    saddle_spot *next = saddle_spot_after(&planner->spotter, parent->at, move);
    if (!next || !array_reserve(split->children, 1)) {
        planner_halt(planner, TEAM_OUT_OF_MEMORY);
        free(next);
        return;
    }
    bool mover_changes = next->player != player && next->player != SADDLE_GAME_OVER;
    int goal = goal_after_move(rules, parent->goal, mover_changes);
    int score = 0;
    ledger_entry known;
    if (next->player == SADDLE_GAME_OVER) {
        score = score_when_over(game, rules, next->state, player);
    } else if (bounds_settle(rules->bounds ? rules->bounds(game, next->state, goal)
                                           : widest_bounds(game, rules),
                             goal, &score)) {
        /* Only the ledger is asked for the move that earns a score. */
        if (!parent->parent)
            saddle_ledger_add(&planner->ledger, next->key, entry_of_answer(game, goal, score));
    } else if (bounds_settle((known = saddle_ledger_find(&planner->ledger, next->key)).score, goal,
                             &score)) {
        split->has_searched = true;
    } else {
        /* A learned order drifts, so a move that was begun for this goal keeps its place. */
        int rank = rules->rank
                       ? rules->rank(game, parent->at->state, move, next->state, parent->goal)
                       : *history_merit(&planner->history, player, move) +
                             (known.split_at == goal) * 4 * HISTORY_LIMIT;
        question *child = make(planner, (question){.errand = parent->errand,
                                                   .parent = parent,
                                                   .at = next,
                                                   .ply = parent->ply + 1,
                                                   .goal = goal,
                                                   .rank = rank,
                                                   .doubt = (int)split->children.count,
                                                   .split = known.split_at != NEVER_SPLIT});
        if (child)
            split->children.items[split->children.count++] = child;
        return;
    }
    parent->best = int_max(parent->best, score_before_move(rules, score, mover_changes));
    free(next);
}

/* As in the kernel, ties go to the move listed first. Until it is sorted, `doubt` holds its place.
 */
static int by_rank(const void *left, const void *right) {
    const question *a = *(question *const *)left;
    const question *b = *(question *const *)right;
    return a->rank != b->rank ? (a->rank < b->rank) - (a->rank > b->rank) : a->doubt - b->doubt;
}

static void adopt(question *parent, splitting *split) {
    qsort((void *)split->children.items, split->children.count, sizeof(question *), by_rank);
    for (size_t i = split->children.count; i-- > 0;) {
        question *child = split->children.items[i];
        child->is_eldest = i == 0 && !split->has_searched;
        question_outlook for_parent = child->is_eldest ? parent->outlook : OUTLOOK_FAILS;
        child->outlook =
            child->at->player == parent->at->player ? for_parent : (question_outlook)-for_parent;
        child->doubt = 0;
        child->next_sibling = parent->first_child;
        parent->first_child = child;
    }
}

static void split_up(saddle_planner *planner, question *parent) {
    splitting split = {0};
    int count = saddle_spot_candidates(&planner->spotter, parent->at);
    if (parent->ply == SADDLE_MAX_DEPTH)
        planner_halt(planner, TEAM_TOO_DEEP);
    for (int i = 0; i < count && parent->best < parent->goal && planner_is_sound(planner); i++) {
        if (planner_is_overdue(planner)) {
            while (split.children.count > 0)
                discard(planner, split.children.items[--split.children.count]);
            free((void *)split.children.items);
            return;
        }
        try_move(planner, parent, planner->spotter.moves[i], &split);
    }
    if (split.children.count > 0) {
        adopt(parent, &split);
        planner->unsplit_questions--;
    }
    free((void *)split.children.items);
    if (planner_is_sound(planner) && (parent->best >= parent->goal || !parent->first_child))
        answer(planner, parent, parent->best);
}

static void wait_for(saddle_planner *planner, question *asked, int worker) {
    asked->worker = worker;
    planner->slots[worker].waiting++;
    update_doubts(asked);
}

question *saddle_question_assign(saddle_planner *planner, question *top, int worker) {
    question *chosen = top;
    for (int doubt = 0; chosen->first_child;)
        chosen = least_doubtful_child(chosen, worker, &doubt);
    if (chosen->split) {
        split_up(planner, chosen);
        return NULL;
    }
    for (question *twin = *bucket_of(planner, chosen->at->key); twin; twin = twin->next_in_bucket) {
        if (twin->worker && twin->goal == chosen->goal && is_about(twin, chosen->at->key) &&
            is_about(chosen, twin->at->key)) {
            wait_for(planner, chosen, twin->worker);
            return NULL;
        }
    }
    wait_for(planner, chosen, worker);
    for (question *above = chosen; above; above = above->parent)
        above->last_worker = worker;
    return chosen;
}

question *saddle_question_release(saddle_planner *planner, int worker) {
    crew_slot *slot = &planner->slots[worker];
    question *asked = *bucket_of(planner, slot->at->key);
    while (asked && asked->worker != worker)
        asked = asked->next_in_bucket;
    if (asked) {
        asked->worker = 0;
        slot->waiting--;
        update_doubts(asked);
    }
    return asked;
}

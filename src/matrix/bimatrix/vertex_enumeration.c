/* Vertex enumeration: a depth-first walk over the lexicographically feasible bases of a face. */
#include "base/string_set.h"
#include "linear/exact/simplex.h"
#include "matrix/bimatrix/polytope.h"

/* What the walk, or the list, may keep: about a gigabyte each. */
enum { MOST_KEY_BYTES = 1 << 30, MOST_WEIGHTS = 1 << 27 };

typedef struct walk_step {
    slong row, column;
} walk_step;

typedef struct face_walk {
    equilibrium_list *list;
    const polytope_pair *pair;
    tableau *face;
    int player;
    const bool *positive; /* or NULL */
    size_t most;

    ARRAY(size_t) vertices; /* as the list numbers them */
    hash_table vertex_index;

    size_t key_words;
    uint64_t *key;    /* the basic labels, as bits */
    string_set bases; /* the keys of those visited */
} face_walk;

/* Ends the budget. If there is none, since every equilibrium was asked for, a lack of memory counts
 * as a stop. */
static void give_up(saddle_watch *watch) {
    watch->stopped |= watch->budget_ends == 0 && saddle_guard_is_tight();
    watch->budget_ends = ++watch->work;
}

static bool has_required_positive(const face_walk *walk) {
    const tableau *face = walk->face;
    for (slong j = 1; walk->positive && j <= face->columns; j++)
        if (walk->positive[face->nonbasic[j]])
            return false;
    for (slong i = 0; walk->positive && i < face->rows; i++)
        if (walk->positive[face->basic[i]] && tableau_sign(face, i, VALUE) == 0)
            return false;
    return true;
}

static void note_vertex(face_walk *walk) {
    if (!has_required_positive(walk))
        return;
    mix strategy = saddle_polytope_mix(walk->pair, walk->player, walk->face);
    watch_spend(walk->face->watch, (uint64_t)(16 * walk->face->rows + strategy.count));
    if (strategy.support == 0) {
        saddle_mix_release(&strategy);
        return;
    }
    size_t vertex = saddle_list_strategy(walk->list, walk->player, strategy);
    xalloc_check(hash_table_reserve(&walk->vertex_index, 1));
    hash_probe lookup = hash_table_probe(&walk->vertex_index, vertex);
    if (!hash_probe_next(&lookup)) {
        hash_table_insert(&walk->vertex_index, &lookup, 0);
        array_xpush(walk->vertices, vertex);
    }
}

static void flip(face_walk *walk, slong label) {
    walk->key[label / 64] ^= UINT64_C(1) << label % 64;
}

static void flip_step(face_walk *walk, walk_step step) {
    flip(walk, walk->face->basic[step.row]);
    flip(walk, walk->face->nonbasic[step.column]);
}

/* Notes the basis in `key`, and returns whether it is new. */
static bool visit(face_walk *walk) {
    watch_spend(walk->face->watch, 4 * ((uint64_t)walk->face->rows + walk->key_words) + 32);
    uint32_t known = string_set_count(&walk->bases);
    uint32_t basis = string_set_add(&walk->bases, walk->key, walk->key_words * sizeof *walk->key);
    xalloc_check(basis != STRING_SET_NONE);
    return basis == known;
}

static bool has_room(const face_walk *walk) {
    return walk->bases.bytes.count < MOST_KEY_BYTES && walk->list->weights_kept < MOST_WEIGHTS &&
           walk->vertices.count <= walk->most && !saddle_guard_is_tight();
}

static void walk_bases(face_walk *walk) {
    tableau *face = walk->face;
    walk->key_words = (size_t)walk->pair->labels / 64 + 1;
    walk->key = saddle_xcalloc((slong)walk->key_words, sizeof *walk->key);
    slong *order = saddle_xcalloc(face->rows, sizeof *order);
    for (slong i = 0; i < face->rows; i++)
        flip(walk, order[i] = face->basic[i]);
    visit(walk);

    ARRAY(walk_step) path = {0};
    for (slong column = 1; has_room(walk) && watch_allows(face->watch); column++) {
        if (column > face->columns && path.count == 0)
            break;
        bool back = column > face->columns;
        walk_step step =
            back ? path.items[--path.count]
                 : (walk_step){saddle_simplex_leaving(face, column, order, face->rows), column};
        flip_step(walk, step);
        if (back) {
            saddle_tableau_pivot(face, step.row, step.column);
            column = step.column;
        } else if (visit(walk)) {
            saddle_tableau_pivot(face, step.row, step.column);
            array_xpush(path, step);
            if (watch_allows(face->watch) && tableau_sign(face, step.row, VALUE) > 0)
                note_vertex(walk);
            column = 0;
        } else {
            flip_step(walk, step);
        }
    }
    free(path.items);
    free(order);
    free(walk->key);
}

/* A variable that is zero all over the face would only multiply the bases. False if such a variable
 * is required to be positive. */
static bool drop_idle_variables(const face_walk *walk) {
    tableau *face = walk->face;
    ARRAY(slong) suspects = {0};
    for (slong i = 0; i < face->rows; i++)
        if (tableau_sign(face, i, VALUE) == 0)
            array_xpush(suspects, face->basic[i]);
    for (slong j = 1; suspects.count > 0 && j <= face->columns; j++)
        array_xpush(suspects, face->nonbasic[j]);
    bool possible = true;
    for (size_t i = 0; i < suspects.count && possible && watch_allows(face->watch); i++) {
        slong label = suspects.items[i];
        if (!saddle_simplex_can_rise(face, label))
            possible = !(walk->positive && walk->positive[label]) &&
                       saddle_simplex_hold_at_zero(face, label);
    }
    free(suspects.items);
    return possible && watch_allows(face->watch);
}

/* Returns whether it has them all. */
static bool find_vertices(face_walk *walk) {
    if (walk->face->columns > 0 && !drop_idle_variables(walk))
        return true;
    note_vertex(walk);
    if (walk->face->columns > 0)
        walk_bases(walk);
    bool fitted = walk->bases.bytes.count < MOST_KEY_BYTES;
    string_set_release(&walk->bases);
    hash_table_release(&walk->vertex_index);
    return fitted && has_room(walk);
}

void saddle_list_face_pairs(equilibrium_list *list, const polytope_pair *pair, tableau faces[2],
                            int marked, const bool *positive, search_limits limits) {
    face_walk walks[2];
    for (int player = 0; player < 2; player++)
        walks[player] = (face_walk){.list = list,
                                    .pair = pair,
                                    .face = faces + player,
                                    .player = player,
                                    .positive = player == marked ? positive : NULL,
                                    .most = limits.most};
    bool whole = find_vertices(walks + marked);
    if (walks[marked].vertices.count > 0)
        whole &= find_vertices(walks + !marked);
    size_t pairs = walks[0].vertices.count * walks[1].vertices.count;
    size_t at = 0;
    for (; at < pairs && list->equilibria.count < limits.most && watch_allows(limits.watch); at++) {
        if (at > 0 && saddle_guard_is_tight())
            break;
        const size_t members[2] = {walks[0].vertices.items[at / walks[1].vertices.count],
                                   walks[1].vertices.items[at % walks[1].vertices.count]};
        saddle_list_add(list, members, true);
        slong supports =
            list->strategies.items[members[0]].support + list->strategies.items[members[1]].support;
        watch_spend(limits.watch, (uint64_t)(400 + 4 * supports * pair->labels));
    }
    if (!whole || at < pairs)
        give_up(limits.watch);
    free(walks[0].vertices.items);
    free(walks[1].vertices.items);
}

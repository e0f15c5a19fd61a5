/* The best-response polytopes of a bimatrix game, and the methods that work on them.
 *
 * A player's polytope holds the weights on their strategies that let no reply earn more than 1,
 * once the payoffs are shifted to be positive. Every strategy of either player is a label. In its
 * owner's polytope that names its weight, and in the other its slack. Two points other than zero
 * are an equilibrium exactly when each label is zero in one of them. */
#ifndef SADDLE_MATRIX_BIMATRIX_POLYTOPE_H
#define SADDLE_MATRIX_BIMATRIX_POLYTOPE_H

#include "linear/exact/program.h"
#include "matrix/dominance.h"
#include "matrix/equilibrium_list.h"

/* The strategies that take part. The row player's have the first labels. */
typedef struct polytope_pair {
    const saddle_matrix *matrix;
    slong counts[2], labels;
    slong *strategies; /* of each label */
    linear_program programs[2];
} polytope_pair;

/* Leaves out what was eliminated, unless that is NULL. If the watch stops, they can only be
 * released. */
void saddle_polytopes_init(polytope_pair *pair, const saddle_matrix *matrix,
                           const dominance *eliminated, saddle_watch *watch);
void saddle_polytopes_release(polytope_pair *pair);

static inline int label_owner(const polytope_pair *pair, slong label) {
    return label >= pair->counts[ROW_PLAYER];
}

/* The label of a variable of that player's program. */
static inline slong label_of(const polytope_pair *pair, int player, slong variable) {
    return (variable + player * pair->counts[ROW_PLAYER]) % pair->labels;
}

/* The polytope at zero, with labels for its variables. */
void saddle_polytope_tableau(const polytope_pair *pair, int player, saddle_watch *watch,
                             tableau *table);
/* The player's strategy at the tableau's vertex, or at a point of their program. */
mix saddle_polytope_mix(const polytope_pair *pair, int player, const tableau *table);
mix saddle_polytope_mix_of(const polytope_pair *pair, int player, const fmpz *weights);

typedef struct search_limits {
    saddle_watch *watch;
    size_t most; /* equilibria in the list */
    int threads; /* more than one heed no budget, and no limit on memory */
} search_limits;

/* Lists every pair of vertices of two complementary faces, which it changes. In the face of player
 * `marked`, it skips vertices at which a `positive` label is zero. Past a limit of size, it ends
 * the watch's budget (vertex_enumeration.c). */
void saddle_list_face_pairs(equilibrium_list *list, const polytope_pair *pair, tableau faces[2],
                            int marked, const bool *positive, search_limits limits);

/* Each returns whether it has listed every extreme equilibrium. The second is for a constant sum,
 * and needs one in the list (extreme_equilibria.c). */
bool saddle_list_all_equilibria(equilibrium_list *list, const polytope_pair *pair,
                                search_limits limits);
bool saddle_list_all_optima(equilibrium_list *list, const polytope_pair *pair,
                            search_limits limits);

/* Finds one equilibrium, unless the watch says stop. METHOD_NONE leaves the choice among the exact
 * methods open. With METHOD_FLOATS it is near to one (lemke_howson.c). */
bool saddle_lemke_howson(const polytope_pair *pair, program_method wanted, saddle_watch *watch,
                         mix found[2]);

#endif

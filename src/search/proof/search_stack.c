#include "search/proof/search_stack.h"

#include "game/identity.h"
#include <stdlib.h>

bool saddle_proof_stack_init(proof_stack *stack, const saddle_game *game, int key_words,
                             proof_stack_budget *budget) {
    stack->budget = budget;
    stack->key_offset = sizeof(proof_node) + saddle_state_stride(game);
    stack->node_size = size_round_up(stack->key_offset + (size_t)key_words * sizeof(uint64_t),
                                     SADDLE_STATE_ALIGNMENT);
    stack->root = calloc(2, stack->node_size);
    return stack->root != NULL;
}

static size_t child_bytes(const proof_stack *stack, int children) {
    return (size_t)children * (stack->node_size + sizeof(int64_t) + sizeof(saddle_move));
}

void saddle_proof_stack_clear(proof_stack *stack) {
    for (proof_frame *frame = stack->frames; frame->moves; frame++) {
        stack->budget->used -= child_bytes(stack, frame->capacity);
        free(frame->moves);
        free(frame->children);
        *frame = (proof_frame){0};
    }
}

void saddle_proof_stack_release(proof_stack *stack) {
    saddle_proof_stack_clear(stack);
    free(stack->root);
}

static const void *state_at(const void *stack, int ply) {
    const proof_node *node = ((const proof_stack *)stack)->frames[ply].node;
    return node ? node->state : NULL;
}

static bool line_repeats(const proof_stack *stack, const saddle_game *game, int ply) {
    return ply > 0 && !game->rules->repeats && state_at(stack, ply - 1) &&
           saddle_state_repeats(game, state_at(stack, ply - 1), ply - 1, state_at, stack);
}

/* A short proof holds even if positions repeat, so the first plies are not checked. */
static bool checks_for_repeats(const saddle_game *game, int ply) {
    enum { FIRST_CHECK = 32, BETWEEN_CHECKS = 8 };
    return (ply >= FIRST_CHECK && ply % BETWEEN_CHECKS == 0) ||
           (game->rules->win_draw_loss && ply + 2 == game->shape.score_limit);
}

proof_halt saddle_proof_stack_reserve(proof_stack *stack, const saddle_game *game, int ply,
                                      int children, bool stops_at_repeats) {
    proof_frame *frame = &stack->frames[ply];
    if (ply == SADDLE_MAX_DEPTH)
        return line_repeats(stack, game, ply) ? PROOF_REPEATS : PROOF_TOO_DEEP;
    if (stops_at_repeats && !frame->moves && checks_for_repeats(game, ply) &&
        line_repeats(stack, game, ply))
        return PROOF_REPEATS;

    int capacity = int_min(game->shape.max_moves, children + children / 4 + 1);
    size_t more = child_bytes(stack, capacity - frame->capacity);
    if (atomic_fetch_add(&stack->budget->used, more) + more > stack->budget->limit) {
        stack->budget->used -= more;
        return PROOF_STACK_FULL;
    }
    if (!frame->moves)
        frame->moves = malloc((size_t)game->shape.max_moves * sizeof *frame->moves);
    free(frame->children);
    frame->children =
        frame->moves ? malloc((size_t)capacity * (stack->node_size + sizeof(int64_t))) : NULL;
    frame->capacity = frame->children ? capacity : 0;
    if (!frame->children)
        return PROOF_OUT_OF_MEMORY;
    frame->queue = (int64_t *)proof_child(stack, frame, capacity);
    return PROOF_RUNNING;
}

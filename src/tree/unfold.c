/* Writing out the moves of a game that is given by its rules. */
#include "base/error.h"
#include "base/options.h"
#include "game/game.h"
#include "game/key.h"
#include "tree/build.h"
#include <string.h>

enum { MOST_NODES = 2 * 1000 * 1000, MOST_SKETCHED = 20 * 1000, ALWAYS_SKETCHED_PLIES = 3 };

typedef struct unfolder {
    const saddle_game *game;
    saddle_unfold_options options;
    saddle_tree *tree;
    int max_player;
    unsigned char *states; /* one for each ply, and two spare */
    size_t stride;
    ARRAY(saddle_move) moves; /* those of every open node */
    size_t node_count;        /* built, or waiting in `moves` */
    fmpq_t number;
} unfolder;

typedef struct keyed_move {
    uint32_t index, words;
    uint64_t key[];
} keyed_move;

static void *state_at(const unfolder *unfold, int ply) {
    return unfold->states + (size_t)ply * unfold->stride;
}

static int by_key_then_index(const void *left, const void *right) {
    const keyed_move *a = left;
    const keyed_move *b = right;
    int order = memcmp(a->key, b->key, a->words * sizeof *a->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Of the moves that lead to one position, up to symmetry, keeps the first. Returns how many are
 * left, or 0 if there is no memory. */
static size_t merge_symmetric(unfolder *unfold, int ply, saddle_move *moves, size_t count) {
    const saddle_game *game = unfold->game;
    uint32_t words = (uint32_t)key_words(game->shape.key_bits);
    size_t size = sizeof(keyed_move) + words * sizeof(uint64_t);
    unsigned char *sorted = malloc(count * (size + sizeof(bool)));
    if (!sorted)
        return 0;
    bool *repeated = (bool *)(sorted + count * size);
    for (uint32_t i = 0; i < count; i++) {
        keyed_move *entry = (keyed_move *)(sorted + i * size);
        entry->index = i;
        entry->words = words;
        game->rules->play(game, state_at(unfold, ply), moves[i], state_at(unfold, ply + 1));
        if (game->rules->canonical)
            game->rules->canonical(game, state_at(unfold, ply + 1), state_at(unfold, ply + 2));
        game->rules->key(game, state_at(unfold, ply + 1 + !!game->rules->canonical), entry->key);
    }
    qsort(sorted, count, size, by_key_then_index);
    for (size_t i = 0; i < count; i++) {
        const keyed_move *entry = (keyed_move *)(sorted + i * size);
        repeated[entry->index] =
            i > 0 &&
            key_equal(entry->key, ((keyed_move *)(sorted + (i - 1) * size))->key, (int)words);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!repeated[i])
            moves[kept++] = moves[i];
    free(sorted);
    return kept;
}

static number_id evaluate(unfolder *unfold, const void *state) {
    const saddle_game *game = unfold->game;
    const saddle_evaluation *evaluation = &game->evaluation;
    int values[SADDLE_MAX_FEATURES];
    slong sum = 0;
    if (evaluation->count > 0)
        game->rules->features(game, state, values);
    for (int i = 0; i < evaluation->count; i++)
        sum += (slong)evaluation->features[i].weight * values[i];
    fmpq_set_si(unfold->number, unfold->max_player == 0 ? sum : -sum,
                evaluation->count > 0 ? (ulong)evaluation->scale : 1);
    return saddle_tree_add_zero_sum(unfold->tree, unfold->number);
}

/* A sketch of one line makes a good name. Boards are kept only where they could be drawn. */
static void add_sketch(unfolder *unfold, const void *state, int ply) {
    const saddle_game *game = unfold->game;
    if (!game->notation->sketch ||
        (unfold->tree->count > MOST_SKETCHED && ply > ALWAYS_SKETCHED_PLIES))
        return;
    char buffer[SADDLE_SKETCH_SIZE] = "";
    saddle_text sketch = {.buffer = buffer, .size = sizeof buffer};
    game->notation->sketch(game, state, &sketch);
    if (sketch.length < sizeof buffer)
        tree_put_open(unfold->tree, strchr(buffer, '\n') ? COLUMN_SKETCH : COLUMN_NAME,
                      saddle_tree_add_text(unfold->tree, buffer));
}

/* Fills in the open node and all below it. */
static saddle_status unfold_node(unfolder *unfold, int ply) {
    const saddle_game *game = unfold->game;
    saddle_tree *tree = unfold->tree;
    const void *state = state_at(unfold, ply);
    add_sketch(unfold, state, ply);

    int turn = game->rules->turn(game, state);
    if (turn == SADDLE_GAME_OVER) {
        fmpq_set_si(unfold->number, game->rules->payoff(game, state, unfold->max_player), 1);
        tree_put_open(tree, COLUMN_PAYOFFS, saddle_tree_add_zero_sum(tree, unfold->number));
        return SADDLE_OK;
    }
    if (unfold->options.limit_depth && ply == unfold->options.depth) {
        number_id estimate = evaluate(unfold, state);
        tree_put_open(tree, COLUMN_PAYOFFS, estimate);
        tree_put_open(tree, COLUMN_ESTIMATE, estimate);
        return SADDLE_OK;
    }

    tree_put_mover(tree, tree->open, turn == unfold->max_player ? MOVER_MAX : MOVER_MIN);
    if (!array_reserve(unfold->moves, (size_t)game->shape.max_moves))
        return SADDLE_SYSTEM_FAILURE;
    size_t first = unfold->moves.count;
    size_t count = (size_t)game->rules->moves(game, state, unfold->moves.items + first);
    if (unfold->options.up_to_symmetry && game->rules->key)
        count = merge_symmetric(unfold, ply, unfold->moves.items + first, count);
    unfold->moves.count += count;
    unfold->node_count += count;
    if (unfold->node_count > MOST_NODES || ply == SADDLE_MAX_DEPTH)
        return SADDLE_BAD_INPUT;

    saddle_status status = count > 0 ? SADDLE_OK : SADDLE_SYSTEM_FAILURE;
    for (size_t i = first; i < first + count && status == SADDLE_OK; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, unfold->moves.items[i], name);
        game->rules->play(game, state, unfold->moves.items[i], state_at(unfold, ply + 1));
        saddle_tree_open_node(tree);
        tree_put_open(tree, COLUMN_MOVE, saddle_tree_add_text(tree, name));
        status = unfold_node(unfold, ply + 1);
        saddle_tree_close_node(tree);
    }
    unfold->moves.count = first;
    return status;
}

static label_id describe_evaluation(unfolder *unfold) {
    const saddle_evaluation *evaluation = &unfold->game->evaluation;
    char buffer[1024];
    saddle_text text = {.buffer = buffer, .size = sizeof buffer};
    if (evaluation->count == 0)
        return saddle_tree_add_text(unfold->tree, "0, since this game has no evaluation");
    for (int i = 0; i < evaluation->count; i++) {
        fmpq_set_si(unfold->number, evaluation->features[i].weight, (ulong)evaluation->scale);
        saddle_text_add(&text, "%s%s × (%s)", i ? " + " : "",
                        saddle_rational_show(unfold->number, true).text,
                        evaluation->features[i].name);
    }
    saddle_text_add(&text, ", each counted for %s less the same for %s",
                    saddle_game_player_name(unfold->game, unfold->max_player),
                    saddle_game_player_name(unfold->game, !unfold->max_player));
    return saddle_tree_add_text(unfold->tree, buffer);
}

static saddle_status unfold_position(unfolder *unfold, const saddle_position *position) {
    saddle_tree *tree = unfold->tree;
    if (unfold->options.root != SADDLE_ROOT_AS_GIVEN)
        unfold->max_player = position->player ^ (unfold->options.root == SADDLE_ROOT_MIN);
    tree->title = saddle_tree_add_text(tree, unfold->game->name);
    tree->evaluation = describe_evaluation(unfold);
    tree->decimals = true;
    tree->player_count = 2;
    for (int side = 0; side < 2; side++)
        tree->players[side] = saddle_tree_add_text(
            tree, saddle_game_player_name(unfold->game, side ^ unfold->max_player));
    memcpy(unfold->states, position->state, unfold->game->shape.state_size);
    saddle_tree_open_node(tree);
    saddle_status status = unfold_node(unfold, 0);
    saddle_tree_close_node(tree);
    return status;
}

saddle_status saddle_tree_unfold(const saddle_position *position,
                                 const saddle_unfold_options *options, saddle_tree **tree,
                                 saddle_error *error) {
    *tree = NULL;
    unfolder unfold = {
        .game = position->game, .stride = saddle_state_stride(position->game), .node_count = 1};
    saddle_status status =
        saddle_options_read(&unfold.options, sizeof unfold.options, options, error);
    if (status != SADDLE_OK)
        return status;
    if (unfold.options.depth < 0)
        return SADDLE_REFUSE(error, "the depth must not be negative");

    unfold.tree = saddle_tree_new();
    unfold.states = aligned_alloc(SADDLE_STATE_ALIGNMENT, (SADDLE_MAX_DEPTH + 3) * unfold.stride);
    fmpq_init(unfold.number);
    status =
        unfold.tree && unfold.states ? unfold_position(&unfold, position) : SADDLE_SYSTEM_FAILURE;
    fmpq_clear(unfold.number);
    free(unfold.states);
    free(unfold.moves.items);
    if (status == SADDLE_OK)
        return saddle_tree_finish(unfold.tree, tree, error);
    saddle_tree_free(unfold.tree);
    if (status == SADDLE_SYSTEM_FAILURE)
        return SADDLE_OUT_OF_MEMORY(error);
    return SADDLE_REFUSE(error,
                         "the tree of %s is past the limit of two million nodes or %d plies; give "
                         "a %s--depth, or start later in the game with --moves",
                         unfold.game->name, SADDLE_MAX_DEPTH,
                         unfold.options.limit_depth ? "smaller " : "");
}

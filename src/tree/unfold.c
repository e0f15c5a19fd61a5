/* The extensive form of a game that is given by its rules. */
#include "base/error.h"
#include "base/options.h"
#include "base/platform/locale.h"
#include "base/string_set.h"
#include "eval/network/inference.h"
#include "game/identity.h"
#include "game/position.h"
#include "text/setting.h"
#include "tree/unfolded_sets.h"

enum { MOST_NODES = 2 * 1000 * 1000, MOST_SKETCHED = 20 * 1000, ALWAYS_SKETCHED_PLIES = 3 };

typedef struct unfolder {
    const saddle_game *game;
    saddle_unfold_options options;
    const saddle_feature *features;
    saddle_evaluator *evaluator;
    saddle_allowance allowance;
    saddle_tree *tree;
    int max_player;
    unsigned char *states; /* one for each ply, and two spare */
    size_t stride;
    ARRAY(saddle_move) moves; /* those of every open node */
    size_t node_count;        /* built, or waiting in `moves` */
    slong scale;              /* what the estimates have been divided by */
    fmpq_t number;
    /* Unless the game has perfect information: what each player remembers, at each ply. */
    recollection (*minds)[SADDLE_MAX_PLAYERS];
    unfolded_sets sets;
} unfolder;

static void *state_at(const unfolder *unfold, int ply) {
    return unfold->states + (size_t)ply * unfold->stride;
}

/* Of the moves that lead to one position, up to symmetry, keeps the first. Returns how many are
 * left, or 0 if there is no memory. */
static size_t merge_symmetric(unfolder *unfold, int ply, saddle_move *moves, size_t count) {
    const saddle_game *game = unfold->game;
    size_t key_size = (size_t)key_words(game->shape.key_bits) * sizeof(uint64_t);
    uint64_t *key = malloc(key_size);
    dictionary long_keys = {0};
    string_set seen = {0};
    bool has_room = key != NULL;
    size_t kept = 0;
    for (size_t i = 0; i < count && has_room; i++) {
        game->rules->play(game, state_at(unfold, ply), moves[i], state_at(unfold, ply + 1));
        if (game->rules->canonical)
            game->rules->canonical(game, state_at(unfold, ply + 1), state_at(unfold, ply + 2));
        has_room = saddle_steady_key(game, state_at(unfold, ply + 1 + !!game->rules->canonical),
                                     &long_keys, key) &&
                   string_set_add(&seen, key, key_size) != STRING_SET_NONE;
        if (string_set_count(&seen) > kept)
            moves[kept++] = moves[i];
    }
    saddle_dictionary_release(&long_keys);
    string_set_release(&seen);
    free(key);
    return has_room ? kept : 0;
}

/* A two-player zero-sum game has one number, Max's, and any other game has one for each player. */
static number_id add_numbers(unfolder *unfold, const double *numbers, int denominator) {
    enum { PLACES = 10000 };
    const saddle_rules *rules = unfold->game->rules;
    number_id first = 0;
    for (int i = 0; i < rules_players(rules); i++) {
        double number = numbers[rules_are_zero_sum(rules) ? i ^ unfold->max_player : i];
        fmpq_set_si(unfold->number, lround(fmax(-1e12, fmin(1e12, number)) * PLACES),
                    PLACES * (ulong)denominator);
        if (rules_are_zero_sum(rules))
            return saddle_tree_add_zero_sum(unfold->tree, unfold->number);
        number_id added = saddle_tree_add_number(unfold->tree, unfold->number);
        first = i == 0 ? added : first;
    }
    return first;
}

static number_id add_payoffs(unfolder *unfold, const void *state) {
    const saddle_game *game = unfold->game;
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    for (int player = 0; player < rules_players(game->rules); player++)
        payoffs[player] = game->rules->payoff(game, state, player);
    return add_numbers(unfold, payoffs, game->payoff_denominator);
}

/* Where no average is taken, the weighted sum itself will do, and can be checked by hand. */
static number_id evaluate(unfolder *unfold, const void *state) {
    const saddle_game *game = unfold->game;
    const saddle_rules *rules = game->rules;
    saddle_measure measure = evaluation_of(game, rules, unfold->features, unfold->evaluator, state,
                                           game_turn(game, rules, state));
    double estimates[SADDLE_MAX_PLAYERS] = {0};
    for (int player = 0; player < rules_players(rules); player++)
        estimates[player] = rules_score_distance(rules)
                                ? evaluation_total(rules, measure.sums, player)
                                : evaluation_estimate(rules, measure.sums, player);
    while (rules_score_distance(rules) && fabs(estimates[0]) + 1e-4 >= (double)unfold->scale &&
           (double)unfold->scale < 1e13)
        unfold->scale *= 10;
    return add_numbers(unfold, estimates, 1);
}

/* Scales the weighted sums to below 1, so that no estimate outranks a win. */
static void scale_estimates(unfolder *unfold) {
    saddle_tree *tree = unfold->tree;
    fmpq_set_si(unfold->number, 1, (ulong)unfold->scale);
    for (node_id node = 0; unfold->scale > 1 && tree->status == SADDLE_OK && node < tree->count;
         node++) {
        number_id first = tree_get(tree, node, COLUMN_ESTIMATE);
        for (number_id i = first; first && i < first + 2; i++)
            fmpq_mul(tree->numbers.items + i, tree->numbers.items + i, unfold->number);
    }
}

/* Who moves at the open node, or would if the game had not ended there. Only for two players. */
static int side_to_move(const unfolder *unfold, int turn) {
    const saddle_tree *tree = unfold->tree;
    if (turn >= 0)
        return turn ^ unfold->max_player;
    int before = tree->status == SADDLE_OK && tree->open > 0
                     ? tree_mover(tree, tree_parent(tree, tree->open))
                     : MOVER_NONE;
    return turn == SADDLE_GAME_OVER && before >= 0 ? !before : MOVER_NONE;
}

/* A sketch of one line makes a good name, with the mover. Boards are kept only where they could be
 * drawn. */
static void add_sketch(unfolder *unfold, const void *state, int turn, int ply) {
    const saddle_game *game = unfold->game;
    if (!game->notation->sketch ||
        (unfold->tree->count > MOST_SKETCHED && ply > ALWAYS_SKETCHED_PLIES))
        return;
    char buffer[SADDLE_SKETCH_SIZE] = "";
    saddle_text sketch = {.buffer = buffer, .size = sizeof buffer};
    game->notation->sketch(game, state, &sketch);
    int side = rules_are_combinatorial(game->rules) && !strchr(buffer, '\n')
                   ? side_to_move(unfold, turn)
                   : MOVER_NONE;
    if (side >= 0)
        saddle_text_add(&sketch, side == MOVER_MAX ? " Max" : " Min");
    if (sketch.length < sizeof buffer)
        tree_put_open(unfold->tree, strchr(buffer, '\n') ? COLUMN_SKETCH : COLUMN_NAME,
                      saddle_tree_add_text(unfold->tree, buffer));
}

static bool enter_set(unfolder *unfold, int ply, int turn, saddle_move *moves, size_t count) {
    const void *state = state_at(unfold, ply);
    return !unfold->minds ||
           (saddle_observer_look(&unfold->sets.watching, state, unfold->minds[ply]) &&
            (turn < 0 || saddle_unfolded_join(&unfold->sets, unfold->tree, state, turn,
                                              unfold->minds[ply][turn].memory, moves, count)));
}

static bool remember_move(unfolder *unfold, int ply, int turn, saddle_move move) {
    if (!unfold->minds)
        return true;
    memcpy(unfold->minds + ply + 1, unfold->minds + ply, sizeof *unfold->minds);
    return turn < 0 || saddle_observer_move(&unfold->sets.watching, state_at(unfold, ply), move,
                                            unfold->minds[ply + 1] + turn);
}

/* Fills in the open node and all below it. */
static saddle_status unfold_node(unfolder *unfold, int ply) {
    const saddle_game *game = unfold->game;
    saddle_tree *tree = unfold->tree;
    const void *state = state_at(unfold, ply);
    /* A script may take long over a single node. */
    if (!saddle_allowance_look(&unfold->allowance))
        return SADDLE_STOPPED;
    int turn = game_turn(game, game->rules, state);
    add_sketch(unfold, state, turn, ply);
    if (turn == SADDLE_GAME_OVER) {
        tree_put_open(tree, COLUMN_PAYOFFS, add_payoffs(unfold, state));
        return SADDLE_OK;
    }
    if (unfold->options.limit_depth && ply == unfold->options.depth) {
        number_id estimate = evaluate(unfold, state);
        tree_put_open(tree, COLUMN_PAYOFFS, estimate);
        tree_put_open(tree, COLUMN_ESTIMATE, estimate);
        return SADDLE_OK;
    }

    tree_put_mover(tree, tree->open,
                   turn == SADDLE_CHANCE ? MOVER_CHANCE : turn ^ unfold->max_player);
    if (!array_reserve(unfold->moves, (size_t)game->shape.max_moves))
        return SADDLE_SYSTEM_FAILURE;
    size_t first = unfold->moves.count;
    size_t count = (size_t)game_check_count(
        game, game->rules->moves(game, state, unfold->moves.items + first));
    int64_t total =
        turn == SADDLE_CHANCE
            ? game_total_weight(game, game->rules, state, unfold->moves.items + first, (int)count)
            : 0;
    if (unfold->options.up_to_symmetry && game->rules->key && turn != SADDLE_CHANCE && count > 0)
        count = merge_symmetric(unfold, ply, unfold->moves.items + first, count);
    unfold->moves.count += count;
    unfold->node_count += count;
    if (unfold->node_count > MOST_NODES || ply == SADDLE_MAX_DEPTH)
        return SADDLE_BAD_INPUT;

    saddle_status status =
        count > 0 && enter_set(unfold, ply, turn, unfold->moves.items + first, count) &&
                !game_is_broken(game)
            ? SADDLE_OK
            : SADDLE_SYSTEM_FAILURE;
    for (size_t i = first; i < first + count && status == SADDLE_OK; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, unfold->moves.items[i], name);
        game->rules->play(game, state, unfold->moves.items[i], state_at(unfold, ply + 1));
        saddle_tree_open_node(tree);
        tree_put_open(tree, COLUMN_MOVE, saddle_tree_add_text(tree, name));
        if (turn == SADDLE_CHANCE) {
            fmpq_set_si(unfold->number,
                        game_weight(game, game->rules, state, unfold->moves.items[i]),
                        (ulong)total);
            tree_put_open(tree, COLUMN_PROBABILITY, saddle_tree_add_number(tree, unfold->number));
        }
        status = remember_move(unfold, ply, turn, unfold->moves.items[i])
                     ? unfold_node(unfold, ply + 1)
                     : SADDLE_SYSTEM_FAILURE;
        saddle_tree_close_node(tree);
    }
    unfold->moves.count = first;
    return status;
}

static void describe_sum(const unfolder *unfold, saddle_text *text) {
    const saddle_game *game = unfold->game;
    enum { MOST_DESCRIBED = 8 };
    if (unfold->evaluator || game->evaluation.count > MOST_DESCRIBED ||
        !rules_are_combinatorial(game->rules)) {
        saddle_text_add(text, "the %s, which %s lays out",
                        unfold->evaluator ? "network's" : "game's own", COMMAND("eval"));
        return;
    }
    for (int i = 0; i < game->evaluation.count; i++)
        saddle_text_add(text, "%s%g × (%.*s)", i ? " + " : "", unfold->features[i].weight,
                        SADDLE_QUOTED(unfold->features[i].name));
    saddle_text_add(text, ", each counted for %.*s less the same for %.*s",
                    SADDLE_QUOTED(saddle_game_player_name(game, unfold->max_player)),
                    SADDLE_QUOTED(saddle_game_player_name(game, !unfold->max_player)));
}

static label_id describe_evaluation(unfolder *unfold) {
    if (!unfold->evaluator && unfold->game->evaluation.count == 0)
        return saddle_tree_add_text(unfold->tree, "0, since this game has no evaluation");
    char buffer[1536];
    saddle_text text = {.buffer = buffer, .size = sizeof buffer};
    describe_sum(unfold, &text);
    if (rules_score_distance(unfold->game->rules))
        saddle_text_add(&text, ". That is the lead that the commands eval and best show");
    if (unfold->scale > 1)
        saddle_text_add(&text, ", here divided by %ld so that no estimate outranks a win",
                        unfold->scale);
    return saddle_tree_add_text(unfold->tree, buffer);
}

static saddle_status unfold_position(unfolder *unfold, const saddle_position *position) {
    saddle_tree *tree = unfold->tree;
    if (unfold->options.root != SADDLE_ROOT_AS_GIVEN && rules_are_zero_sum(unfold->game->rules))
        unfold->max_player = position->player ^ (unfold->options.root == SADDLE_ROOT_MIN);
    tree->allowance = &unfold->allowance;
    tree->title = saddle_tree_add_text(tree, unfold->game->name);
    tree->decimals = true;
    tree->player_count = rules_players(unfold->game->rules);
    for (int side = 0; side < tree->player_count; side++)
        tree->players[side] = saddle_tree_add_text(
            tree, saddle_game_player_name(unfold->game, side ^ unfold->max_player));
    memcpy(unfold->states, position->state, unfold->game->shape.state_size);
    saddle_tree_open_node(tree);
    saddle_status status = unfold_node(unfold, 0);
    saddle_tree_close_node(tree);
    if (status == SADDLE_OK && !saddle_unfolded_name(&unfold->sets, tree))
        status = SADDLE_SYSTEM_FAILURE;
    scale_estimates(unfold);
    tree->evaluation = describe_evaluation(unfold);
    return game_is_broken(unfold->game) ? SADDLE_BAD_INPUT : status;
}

saddle_status saddle_unfold(const saddle_position *position, const saddle_unfold_options *options,
                            saddle_tree **tree, saddle_error *error) {
    IN_C_LOCALE;
    *tree = NULL;
    unfolder unfold = {.game = position->game,
                       .stride = saddle_state_stride(position->game),
                       .node_count = 1,
                       .scale = 1,
                       .sets = {.watching = {.game = position->game, .draws = true}}};
    saddle_status status =
        saddle_options_read(&unfold.options, sizeof unfold.options, options, error);
    if (status == SADDLE_OK)
        status =
            saddle_weights_choose(unfold.game, unfold.options.weights, &unfold.features, error);
    if (status == SADDLE_OK)
        status = saddle_require_subgame(position, error);
    if (status == SADDLE_OK && unfold.options.up_to_symmetry)
        status = saddle_require_open_game(unfold.game, "symmetry", error);
    if (status != SADDLE_OK)
        return status;
    if (unfold.options.depth < 0)
        return SADDLE_REFUSE(error, "the depth must not be negative");

    unfold.allowance = SADDLE_ALLOWANCE(&unfold.options);
    unfold.tree = saddle_tree_new();
    unfold.states = aligned_alloc(SADDLE_STATE_ALIGNMENT, (SADDLE_MAX_DEPTH + 3) * unfold.stride);
    fmpq_init(unfold.number);
    size_t evaluator_size = saddle_evaluator_size(unfold.options.weights);
    void *room = evaluator_size ? aligned_alloc(EVALUATOR_ALIGNMENT, evaluator_size) : NULL;
    unfold.evaluator =
        room ? saddle_evaluator_init(room, unfold.options.weights->network, saddle_fastest_layers())
             : NULL;
    bool is_open = game_has_perfect_information(unfold.game);
    unfold.minds = is_open ? NULL : calloc(SADDLE_MAX_DEPTH + 1, sizeof *unfold.minds);
    status = unfold.tree && unfold.states && (room || !evaluator_size) && (is_open || unfold.minds)
                 ? unfold_position(&unfold, position)
                 : SADDLE_SYSTEM_FAILURE;
    fmpq_clear(unfold.number);
    free(room);
    free(unfold.states);
    free(unfold.moves.items);
    free(unfold.minds);
    saddle_unfolded_release(&unfold.sets);
    if (status == SADDLE_OK)
        return saddle_tree_finish(unfold.tree, tree, error);
    saddle_tree_free(unfold.tree);
    if (game_is_broken(unfold.game))
        return saddle_game_status(unfold.game, error);
    if (status == SADDLE_STOPPED)
        return saddle_allowance_settle(&unfold.allowance, status, error);
    if (status == SADDLE_SYSTEM_FAILURE)
        return SADDLE_OUT_OF_MEMORY(error);
    return SADDLE_REFUSE(error,
                         "the tree of %s is past the limit of two million nodes or %d plies; give "
                         "a %s%s, or start later in the game with %s",
                         unfold.game->name, SADDLE_MAX_DEPTH,
                         unfold.options.limit_depth ? "smaller " : "", SETTING("depth"),
                         SETTING("moves"));
}

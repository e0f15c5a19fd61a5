#include "search/sampling/ismcts.h"

#include "game/payoff.h"
#include "game/work.h"
#include "search/sampling/worlds.h"
#include <math.h>

enum { LONGEST_PLAYOUT = 1000 };

typedef struct arm {
    double regret, mean, visits;
    double probability, average;
} arm;

typedef struct search_node {
    uint64_t key;
    uint32_t first, count;
    double visits;
} search_node;

/* Hashes of what each player remembers, and of what they last saw. */
typedef struct minds {
    uint64_t memories[SADDLE_MAX_PLAYERS], views[SADDLE_MAX_PLAYERS];
} minds;

typedef struct visit {
    uint32_t node, arm;
    int player;
} visit;

struct ismcts {
    const saddle_game *game;
    size_t memory;
    uint64_t seed, plays;
    player_record record;
    world_sampler worlds;
    sight_room *room;

    unsigned char *states; /* the present world's, and two spare */
    minds root_minds;
    saddle_move *moves;
    name_list root_names;
    uint32_t root; /* plus one */

    hash_table index;
    ARRAY(search_node) nodes;
    ARRAY(arm) arms;
    ARRAY(visit) path;
};

ismcts *saddle_ismcts_new(const saddle_position *position, size_t memory, uint64_t seed) {
    const saddle_game *game = position->game;
    ismcts *search = malloc(sizeof *search);
    if (!search)
        return NULL;
    *search = (ismcts){game,
                       memory,
                       seed,
                       .room = calloc(1, sizeof(sight_room)),
                       .states = calloc(3, saddle_state_stride(game)),
                       .moves = malloc((size_t)game->shape.max_moves * sizeof(saddle_move))};
    search->worlds = (world_sampler){&search->record, search->room, .seed = random_mix(seed)};
    if (search->room && search->states && search->moves &&
        saddle_record_make(&search->record, position, search->room))
        return search;
    saddle_ismcts_free(search);
    return NULL;
}

void saddle_ismcts_free(ismcts *search) {
    if (!search)
        return;
    saddle_worlds_release(&search->worlds);
    saddle_record_release(&search->record);
    saddle_sight_room_free(search->room);
    saddle_name_list_clear(&search->root_names);
    hash_table_release(&search->index);
    void *blocks[] = {search->states,     search->moves,      search->nodes.items,
                      search->arms.items, search->path.items, search};
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
}

/* Where all is visible, the position says everything. */
static void look(ismcts *search, const void *state, int turn, minds *all) {
    const saddle_game *game = search->game;
    if (game_is_mid_turn(game, state, turn))
        return;
    for (int player = 0; player < rules_players(game->rules); player++) {
        uint64_t view = saddle_hash_view(game, state, player, search->room);
        if (!game->rules->view)
            all->memories[player] = view;
        else if (view != all->views[player])
            all->memories[player] = random_mix(all->memories[player] ^ view);
        all->views[player] = view;
    }
}

static void remember_move(minds *all, int player, uint32_t index) {
    if (player >= 0)
        all->memories[player] = random_mix(all->memories[player] + index + 1);
}

static const void *play(ismcts *search, const void *state, saddle_move move) {
    size_t stride = saddle_state_stride(search->game);
    void *next = search->states + (state == search->states + stride ? 2 : 1) * stride;
    search->game->rules->play(search->game, state, move, next);
    search->plays++;
    return next;
}

/* The mover's own memory is the same in every world. */
static void enter_world(ismcts *search) {
    const saddle_game *game = search->game;
    const world *line = &search->worlds.present;
    const void *state = search->record.origin;
    search->root_minds = (minds){0};
    for (size_t ply = 0; ply < line->plies.count; ply++) {
        int turn = game_turn(game, game->rules, state);
        look(search, state, turn, &search->root_minds);
        remember_move(&search->root_minds, turn, line->plies.items[ply].index);
        state = play(search, state, line->plies.items[ply].move);
    }
    look(search, state, game_turn(game, game->rules, state), &search->root_minds);
    if (game->rules->view)
        search->root_minds.memories[search->record.player] = 0;
    memcpy(search->states, state, game->shape.state_size);
}

/* Its number plus one; 0 if it is new and there is no room. */
static uint32_t find_node(ismcts *search, uint64_t memory, int count, bool *is_new) {
    uint64_t key = random_mix(memory + (uint64_t)count);
    size_t bytes = search->nodes.count * sizeof(search_node) + search->arms.count * sizeof(arm) +
                   hash_table_bytes(&search->index, 1);
    bool has_room =
        (bytes < search->memory || !search->root) && hash_table_reserve(&search->index, 1);
    hash_probe lookup = hash_table_probe(&search->index, key);
    while (hash_probe_next(&lookup))
        if (search->nodes.items[lookup.value].key == key)
            return lookup.value + 1;
    *is_new = true;
    if (!has_room || !array_reserve(search->arms, (size_t)count) ||
        !array_push(search->nodes,
                    (search_node){key, (uint32_t)search->arms.count, (uint32_t)count, 0}))
        return 0;
    memset(search->arms.items + search->arms.count, 0, (size_t)count * sizeof(arm));
    search->arms.count += (size_t)count;
    hash_table_insert(&search->index, &lookup, (uint32_t)search->nodes.count - 1);
    return (uint32_t)search->nodes.count;
}

/* Each arm once; and then in proportion to regret, or now and then at random. */
static uint32_t pull(ismcts *search, const search_node *node) {
    const double exploring = 0.15;
    SADDLE_ASSERT(node->count > 0);
    arm *arms = search->arms.items + node->first;
    double total = 0;
    for (uint32_t i = 0; i < node->count; i++)
        total += fmax(0, arms[i].regret);
    for (uint32_t i = 0; i < node->count; i++)
        arms[i].probability = total > 0 ? fmax(0, arms[i].regret) / total : 1.0 / node->count;
    uint32_t chosen = (uint32_t)random_below(&search->seed, (int)node->count);
    for (uint32_t i = 0; node->visits < node->count && i < node->count && arms[chosen].visits > 0;
         i++)
        chosen = (chosen + 1) % node->count;
    if (node->visits < node->count || random_fraction(&search->seed) < exploring)
        return chosen;
    double left = random_fraction(&search->seed);
    for (chosen = 0; chosen + 1 < node->count && (left -= arms[chosen].probability) >= 0;)
        chosen++;
    return chosen;
}

/* The others' play improves, so later playouts count for more. */
static void learn(ismcts *search, visit made, double payoff) {
    search_node *node = search->nodes.items + made.node;
    arm *arms = search->arms.items + node->first;
    arm *pulled = arms + made.arm;
    pulled->mean += (payoff - pulled->mean) * 2 / (++pulled->visits + 1);
    if (++node->visits < node->count)
        return;
    double expected = 0;
    for (const arm *each = arms; each < arms + node->count; each++)
        expected += each->probability * (each == pulled ? payoff : each->mean);
    for (arm *each = arms; each < arms + node->count; each++) {
        each->regret += node->visits * ((each == pulled ? payoff : each->mean) - expected);
        each->average += node->visits * node->visits * each->probability;
    }
}

static bool name_root_moves(ismcts *search, const void *state, int count) {
    for (int i = 0; i < count; i++)
        if (!saddle_name_list_add(&search->root_names, search->game, state, search->moves[i]))
            return false;
    return true;
}

/* The tree is left at the end of the turn in which it grew. */
static bool play_out(ismcts *search) {
    const saddle_game *game = search->game;
    const void *state = search->states;
    minds all = search->root_minds;
    bool is_in_tree = true;
    bool has_grown = false;
    int turn = game_turn(game, game->rules, state);
    search->path.count = 0;
    for (int ply = 0; ply < LONGEST_PLAYOUT && turn != SADDLE_GAME_OVER; ply++) {
        int count = game_check_count(game, game->rules->moves(game, state, search->moves));
        if (count == 0)
            return true;
        uint32_t node =
            is_in_tree && turn >= 0 ? find_node(search, all.memories[turn], count, &has_grown) : 0;
        uint32_t index = node ? pull(search, search->nodes.items + node - 1)
                              : (uint32_t)game_draw_move(game, game->rules, state, turn,
                                                         search->moves, count, &search->seed);
        if (node && !array_push(search->path, (visit){node - 1, index, turn}))
            return false;
        if (!search->root && turn == search->record.player &&
            (!(search->root = node) || !name_root_moves(search, state, count)))
            return false;
        remember_move(&all, turn, index);
        state = play(search, state, search->moves[index]);
        turn = game_turn(game, game->rules, state);
        is_in_tree &= !has_grown || game_is_mid_turn(game, state, turn);
        if (is_in_tree && turn != SADDLE_GAME_OVER)
            look(search, state, turn, &all);
    }
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    for (int player = 0; turn == SADDLE_GAME_OVER && player < rules_players(game->rules); player++)
        payoffs[player] = payoff_real(game, game_payoff(game, game->rules, state, player));
    for (size_t i = 0; i < search->path.count; i++)
        learn(search, search->path.items[i], payoffs[search->path.items[i].player]);
    return true;
}

bool saddle_ismcts_run(ismcts *search, saddle_watch *watch) {
    const saddle_game *game = search->game;
    world_sampler *worlds = &search->worlds;
    do {
        uint64_t plays = search->plays + worlds->plays;
        if ((game->rules->view || !worlds->present.is_whole) && saddle_worlds_step(worlds))
            enter_world(search);
        if (worlds->is_out_of_memory || (worlds->present.is_whole && !play_out(search)))
            return false;
        watch->work += (search->plays + worlds->plays - plays) * WORK_OF_A_MOVE;
    } while (!game_is_broken(game) && watch_allows_move(watch, game));
    return true;
}

/* A share of under a hundredth is taken for noise. */
bool saddle_ismcts_advise(const ismcts *search, mixed_move *mixed) {
    if (!search->root)
        return true;
    const search_node *root = search->nodes.items + search->root - 1;
    const arm *arms = search->arms.items + root->first;
    double most = 0;
    double total = 0;
    for (uint32_t i = 0; i < root->count; i++)
        most = fmax(most, arms[i].average);
    for (uint32_t i = 0; i < root->count; i++)
        total += arms[i].average > most / 100 ? arms[i].average : 0;
    for (uint32_t i = 0; i < root->count; i++) {
        double share = total == 0                     ? 1.0 / root->count
                       : arms[i].average > most / 100 ? arms[i].average / total
                                                      : 0;
        mixed->expected += share * arms[i].mean;
        if (!saddle_mixed_move_add(mixed, search->root_names.list.items[i], share))
            return false;
    }
    return true;
}

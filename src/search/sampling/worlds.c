#include "search/sampling/worlds.h"

#include "base/bits.h"
#include "game/payoff.h"
#include <math.h>

#define NO_SITE SIZE_MAX

/* The making of the candidate, a turn at a time. */
typedef struct growth {
    world_sampler *sampler;
    const saddle_game *game;
    size_t site; /* the ply of the present world that is to change */
    void *state; /* at the start of the turn */
    uint64_t view;
    int first_count; /* of the turn's first list, which every attempt shares */
    /* Of the first who chooses freely: how many moves they have, and from which they are tried. */
    int free_count, free_offset, free_stride;
} growth;

enum { TURN_STATE, SPARE_STATES = 3 };

static void *state_room(const world_sampler *sampler, size_t index) {
    return sampler->states + index * saddle_state_stride(sampler->record->game);
}

static int find_own_move(const saddle_game *game, const void *state, const saddle_move *moves,
                         int count, remembered_event *event) {
    uint64_t list = random_hash_bytes((const void *)moves, (size_t)count * sizeof *moves);
    for (int i = 0; event->list != list && i < count; i++) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_name_move(game, state, moves[i], name);
        if (strcmp(name, event->move) == 0) {
            event->list = list;
            event->index = i;
        }
    }
    return event->list == list ? event->index : -1;
}

/* The first attempt keeps the present world's move, if it can. Later ones go through the first free
 * chooser's moves, in a random order. */
static int choose(growth *grown, const void *state, int turn, const saddle_move *moves, int count,
                  int attempt, bool is_first) {
    world_sampler *sampler = grown->sampler;
    size_t ply = sampler->candidate.plies.count;
    if (is_first && attempt == 0) {
        grown->free_count = count;
        grown->free_offset = random_below(&sampler->seed, count);
        do
            grown->free_stride = 1 + random_below(&sampler->seed, count);
        while (greatest_common_divisor(grown->free_stride, count) != 1);
    }
    if (is_first && attempt > 0)
        return (int)((grown->free_offset + (int64_t)attempt * grown->free_stride) % count);
    bool keeps = attempt == 0 && grown->site != NO_SITE && ply != grown->site &&
                 ply < sampler->present.plies.count;
    for (int i = 0; keeps && i < count; i++)
        if (moves[i] == sampler->present.plies.items[ply].move)
            return i;
    return game_draw_move(grown->game, grown->game->rules, state, turn, moves, count,
                          &sampler->seed);
}

static double odds_of(const saddle_game *game, const void *state, int turn,
                      const saddle_move *moves, int count, int index) {
    if (turn != SADDLE_CHANCE || !game->rules->weight)
        return 1.0 / count;
    return game_weight(game, game->rules, state, moves[index]) /
           (double)game_total_weight(game, game->rules, state, moves, count);
}

/* Plays the turn's moves, and returns the state that follows; NULL if the player's own is missing.
 */
static const void *play_turn(growth *grown, int attempt) {
    world_sampler *sampler = grown->sampler;
    const saddle_game *game = grown->game;
    world *made = &sampler->candidate;
    world_ply ply = {.turn_start = (uint32_t)made->plies.count,
                     .matched = (uint32_t)made->matched,
                     .view = grown->view};
    const void *state = grown->state;
    bool is_first_free = true;
    int turn = game_turn(game, game->rules, state);
    for (size_t rank = 0; rank == 0 || game_is_mid_turn(game, state, turn); rank++) {
        saddle_move *moves = rank ? sampler->moves + game->shape.max_moves : sampler->moves;
        int count = rank ? game_check_count(game, game->rules->moves(game, state, moves))
                         : grown->first_count;
        bool is_own = turn == sampler->record->player;
        int index = count == 0 ? -1
                    : is_own   ? find_own_move(game, state, moves, count,
                                               sampler->record->events.items + made->matched)
                               : choose(grown, state, turn, moves, count, attempt, is_first_free);
        if (index < 0)
            return NULL;
        is_first_free &= is_own;
        ply.move = moves[index];
        ply.index = (uint32_t)index;
        ply.odds = is_own ? 1 : odds_of(game, state, turn, moves, count, index);
        made->plies.items[made->plies.count++] = ply;
        game->rules->play(game, state, ply.move, state_room(sampler, 1 + rank % 2));
        state = state_room(sampler, 1 + rank % 2);
        turn = game_turn(game, game->rules, state);
        sampler->plays++;
    }
    return state;
}

/* Finds moves for this turn after which the player sees what they did, or nothing new. */
static bool fit_turn(growth *grown, bool is_own) {
    world_sampler *sampler = grown->sampler;
    const saddle_game *game = grown->game;
    const player_record *record = sampler->record;
    world *made = &sampler->candidate;
    size_t start = made->plies.count;
    size_t next = made->matched + is_own;
    grown->first_count =
        game_check_count(game, game->rules->moves(game, grown->state, sampler->moves));
    grown->free_count = 0;
    for (int attempt = 0; attempt <= grown->free_count; attempt++, made->plies.count = start) {
        const void *after = play_turn(grown, attempt);
        if (!after)
            break;
        uint64_t view = saddle_hash_view(game, after, record->player, sampler->room);
        bool is_next = next < record->events.count && !record->events.items[next].is_move &&
                       record->events.items[next].view == view;
        if ((is_next || view == grown->view) &&
            game_turn(game, game->rules, after) != SADDLE_GAME_OVER) {
            made->matched = next + is_next;
            grown->view = view;
            memcpy(grown->state, after,
                   game->used_size ? game->used_size(after) : game->shape.state_size);
            return true;
        }
        if (grown->site >= start && grown->site < made->plies.count)
            break;
    }
    made->plies.count = start;
    return false;
}

/* Takes the present world's turns before the site. */
static void take_prefix(growth *grown) {
    world_sampler *sampler = grown->sampler;
    const saddle_game *game = grown->game;
    const player_record *record = sampler->record;
    world_ply site = {.matched = record->events.count > 0,
                      .view = record->events.count ? record->events.items->view : 0};
    if (grown->site != NO_SITE)
        site = sampler->present.plies.items[grown->site];
    const void *state = record->origin;
    for (size_t ply = 0; ply < site.turn_start; ply++) {
        sampler->candidate.plies.items[ply] = sampler->present.plies.items[ply];
        game->rules->play(game, state, sampler->present.plies.items[ply].move,
                          state_room(sampler, 1 + ply % 2));
        state = state_room(sampler, 1 + ply % 2);
    }
    memcpy(grown->state, state, game->shape.state_size);
    sampler->plays += site.turn_start;
    sampler->candidate.plies.count = site.turn_start;
    sampler->candidate.matched = site.matched;
    sampler->candidate.is_whole = false;
    grown->view = site.view;
}

static void grow(world_sampler *sampler, size_t site) {
    const player_record *record = sampler->record;
    const saddle_game *game = record->game;
    world *made = &sampler->candidate;
    growth grown = {sampler, game, site, .state = state_room(sampler, TURN_STATE)};
    take_prefix(&grown);
    while (made->plies.count + SADDLE_MAX_PLAYERS <= made->plies.capacity &&
           !game_is_broken(game)) {
        int turn = game_turn(game, game->rules, grown.state);
        bool is_own = game_movers(game, grown.state, turn) >> record->player & 1;
        made->is_whole = is_own && made->matched == record->events.count;
        if (made->is_whole || (is_own && !record->events.items[made->matched].is_move) ||
            !fit_turn(&grown, is_own))
            return;
    }
}

static size_t free_plies(const world *line) {
    size_t count = 0;
    for (size_t ply = 0; ply < line->plies.count; ply++)
        count += line->plies.items[ply].odds < 1;
    return count;
}

/* Any free ply; but in a world that is stuck, as often one of the last few. */
static size_t pick_site(world_sampler *sampler) {
    const world *line = &sampler->present;
    size_t count = free_plies(line);
    if (count == 0)
        return NO_SITE;
    size_t back = (size_t)random_below(&sampler->seed, (int)count);
    if (!line->is_whole && random_below(&sampler->seed, 2))
        back = (size_t)bits_first(random_next(&sampler->seed) | UINT64_C(1) << 63) % count;
    size_t ply = line->plies.count;
    for (back++; back > 0;)
        back -= line->plies.items[--ply].odds < 1;
    return ply;
}

/* The logarithm of a world's odds, over those of proposing it. */
static double weigh(const world *line, size_t site) {
    double weight = -log((double)free_plies(line));
    for (size_t ply = 0; ply < line->plies.count; ply++)
        weight += ply == site ? 0 : log(line->plies.items[ply].odds);
    return weight;
}

static bool is_accepted(world_sampler *sampler, size_t site) {
    enum { ONE_SETBACK_IN = 200 };
    const world *present = &sampler->present;
    const world *made = &sampler->candidate;
    if (!present->is_whole)
        return made->is_whole || site == NO_SITE || made->matched >= present->matched ||
               (made->matched + 2 >= present->matched &&
                random_below(&sampler->seed, ONE_SETBACK_IN) == 0);
    return made->is_whole && (site == NO_SITE || log(random_fraction(&sampler->seed)) <
                                                     weigh(made, site) - weigh(present, site));
}

static bool set_up(world_sampler *sampler) {
    const saddle_game *game = sampler->record->game;
    size_t most_plies = SADDLE_MAX_DEPTH + SADDLE_MAX_PLAYERS * sampler->record->events.count;
    sampler->states = calloc(SPARE_STATES, saddle_state_stride(game));
    sampler->moves = malloc(2 * (size_t)game->shape.max_moves * sizeof *sampler->moves);
    return sampler->states && sampler->moves && array_reserve(sampler->present.plies, most_plies) &&
           array_reserve(sampler->candidate.plies, most_plies);
}

/* Some worlds are too far apart for single changes to link, so now and then one is drawn afresh. So
 * it is after ever longer runs of failures. */
bool saddle_worlds_step(world_sampler *sampler) {
    enum { FRESH_INTERVAL = 64, FIRST_RESTART = 1024 };
    if (sampler->steps == 0 && !set_up(sampler))
        sampler->is_out_of_memory = true;
    if (sampler->is_out_of_memory)
        return false;
    bool is_fresh =
        sampler->present.is_whole
            ? sampler->steps % FRESH_INTERVAL == 0
            : sampler->steps == 0 || (sampler->failures >= FIRST_RESTART + sampler->steps / 4);
    size_t site = is_fresh ? NO_SITE : pick_site(sampler);
    sampler->steps++;
    grow(sampler, site);
    bool gains = sampler->candidate.matched > sampler->present.matched;
    sampler->failures = is_fresh || gains ? 0 : sampler->failures + 1;
    if (!is_accepted(sampler, site))
        return false;
    world old = sampler->present;
    sampler->present = sampler->candidate;
    sampler->candidate = old;
    return sampler->present.is_whole;
}

void saddle_worlds_release(world_sampler *sampler) {
    free(sampler->present.plies.items);
    free(sampler->candidate.plies.items);
    free(sampler->states);
    free(sampler->moves);
    *sampler = (world_sampler){0};
}

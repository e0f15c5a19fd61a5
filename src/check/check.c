/* Property-based testing of rules, after Claessen and Hughes's QuickCheck: it plays random games,
 * tests each position, and shrinks the line that shows each kind of fault. */
#include "base/limits/timer.h"
#include "base/options.h"
#include "check/properties.h"
#include "game/notation/name_list.h"
#include "game/position.h"
#include <string.h>

enum { MOST_KINDS = 20, DEFAULT_GAMES = 2000, DEFAULT_SECONDS = 3 };

typedef struct finding {
    saddle_fault public;
    saddle_error message;
    move_line lines[2];
    bool has_last_move, has_other;
    name_list names[2];
    saddle_moves lists[2];
} finding;

typedef struct inspection_store {
    saddle_inspection public;
    const saddle_fault *list[MOST_KINDS];
    finding findings[MOST_KINDS];
} inspection_store;

typedef struct checker {
    inspector in;
    saddle_check_options options;
    saddle_timer timer;
    bool stopped;
    bool cut_short; /* in the middle of a test, which may then have seen anything */
    inspection_store *store;
} checker;

static bool may_go_on(checker *check) {
    const saddle_check_options *options = &check->options;
    check->store->public.seconds = saddle_timer_read(&check->timer);
    check->stopped |= check->in.out_of_memory || saddle_timer_expired(&check->timer) ||
                      (options->on_progress && saddle_timer_take_report(&check->timer) &&
                       !options->on_progress(options->context, &check->store->public));
    return !check->stopped;
}

/* However short the time, there is enough to look at the first position of most games. */
static bool is_overdue(void *context) {
    const double least_seconds = 0.25;
    checker *check = context;
    check->cut_short |= !may_go_on(check) && check->timer.elapsed > least_seconds;
    return check->cut_short;
}

/* If the game has broken, takes that as the fault and mends it. It replaces what a test found,
 * since a broken game's dummy answers may have misled the test. */
static bool take_breakage(inspector *in) {
    saddle_breakage *breakage = in->game->breakage;
    if (!game_is_broken(in->game))
        return false;
    in->kind = breakage->health == GAME_NO_MOVE      ? "no-move"
               : breakage->health == GAME_BAD_TURN   ? "bad-turn"
               : breakage->health == GAME_BAD_PAYOFF ? "false-trait"
                                                     : breakage->kind;
    in->has_other = false;
    saddle_game_status(in->game, &in->detail);
    breakage->health = GAME_SOUND;
    return true;
}

static void clear_fault(inspector *in) {
    in->kind = NULL;
    in->has_last_move = in->has_other = false;
}

/* The tests of knowledge search on past this position. An error that they meet is blamed here only
 * if the hooks fail on this position itself. */
static bool inspect(inspector *in) {
    enum { LONG_KEY_ROOM = 4 << 20 };
    if (in->game->forget_long_keys)
        in->game->forget_long_keys(in->game, LONG_KEY_ROOM);
    clear_fault(in);
    bool sound = saddle_inspect_basics(in) && (in->count == 0 || saddle_inspect_identity(in)) &&
                 saddle_inspect_traits(in) && saddle_inspect_views(in);
    if (take_breakage(in) || !sound)
        return false;
    sound = saddle_inspect_knowledge(in);
    const saddle_game *game = in->game;
    if (!game_is_broken(game))
        return sound;
    game->breakage->health = GAME_SOUND;
    if (game->rules->canonical)
        game->rules->canonical(game, inspector_now(in), inspector_spare(in, SPARE_TWIN));
    if (game->rules->bounds && in->count > 0)
        game->rules->bounds(game, inspector_now(in), 1);
    return !take_breakage(in);
}

static void go_to_start(inspector *in) {
    in->line.count = 0;
    in->step = 0;
    in->states.count = in->stride;
    in->hashes.count = 1;
    in->minds.count = 0;
}

/* Plays a move on the line in hand. A copy is played from, in case the rules spoil it. */
static bool extend(inspector *in, saddle_move move) {
    const saddle_game *game = in->game;
    if (!array_reserve(in->states, in->stride) || !array_reserve(in->hashes, 1) ||
        !array_reserve(in->line, 1)) {
        in->out_of_memory = true;
        return false;
    }
    void *copy = memcpy(inspector_spare(in, SPARE_COPY), inspector_now(in), game->shape.state_size);
    in->line.items[in->line.count++] = move;
    in->states.count += in->stride;
    memcpy(inspector_now(in), copy, game->shape.state_size);
    game->rules->play(game, copy, move, inspector_now(in));
    in->hashes.items[in->hashes.count++] = game_hash(game, game->rules, inspector_now(in));
    return !game_is_broken(game);
}

static void copy_line(inspector *in, move_line *to, const move_line *from) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++)
        in->out_of_memory |= !array_push(*to, from->items[i]);
}

static finding *finding_of(inspection_store *store, const char *kind) {
    size_t index = 0;
    while (index < store->public.fault_count && strcmp(store->list[index]->kind, kind) != 0)
        index++;
    return index < MOST_KINDS ? store->findings + index : NULL;
}

static void keep_fault(checker *check) {
    inspector *in = &check->in;
    inspection_store *store = check->store;
    finding *kept = in->kind && !check->cut_short ? finding_of(store, in->kind) : NULL;
    size_t length = in->line.count + in->has_last_move + (in->has_other ? in->other.count : 0);
    if (!kept || (kept->public.kind && length >= kept->lines[0].count + kept->lines[1].count))
        return;
    /* Each further time would cost seconds. */
    check->stopped |= strcmp(in->kind, "endless-loop") == 0;
    if (!kept->public.kind)
        store->list[store->public.fault_count++] = &kept->public;
    kept->public.kind = in->kind;
    kept->message = in->detail;
    kept->has_last_move = in->has_last_move;
    kept->has_other = in->has_other;
    copy_line(in, &kept->lines[0], &in->line);
    copy_line(in, &kept->lines[1], in->has_other ? &in->other : &(move_line){0});
    if (in->has_last_move)
        in->out_of_memory |= !array_push(kept->lines[0], in->last_move);
}

/* Rules that remember something between calls give other positions the second time round. */
static void replay_game(checker *check) {
    inspector *in = &check->in;
    clear_fault(in);
    for (size_t ply = 0; ply < in->line.count && !game_is_broken(in->game); ply++) {
        void *next = inspector_spare(in, SPARE_CHILD);
        void *copy = memcpy(inspector_spare(in, SPARE_COPY), inspector_state(in, ply), in->stride);
        in->game->rules->play(in->game, copy, in->line.items[ply], memcpy(next, copy, in->stride));
        if (saddle_inspector_agree(in, next, inspector_state(in, ply + 1)) ||
            game_is_broken(in->game))
            continue;
        in->line.count = ply + 1;
        (void)BLAME(in, "hidden-randomness",
                    "the last move gave another position when played again");
        keep_fault(check);
    }
    take_breakage(in);
}

/* A game goes on past a fault if it can, since one would otherwise hide the rest. */
static void play_one_game(checker *check) {
    inspector *in = &check->in;
    const saddle_game *game = in->game;
    go_to_start(in);
    bool sound = true;
    while (in->line.count < SADDLE_MAX_DEPTH &&
           (check->store->public.positions++ == 0 || may_go_on(check))) {
        if (!inspect(in)) {
            keep_fault(check);
            sound = false;
        }
        if (in->count == 0 || check->stopped)
            break;
        int turn = game->rules->turn(game, inspector_now(in));
        saddle_move move = in->moves[game_draw_move(game, game->rules, inspector_now(in), turn,
                                                    in->moves, in->count, &in->seed)];
        in->out_of_memory |= !array_push(in->trail, (trail_step){in->step, move});
        in->step = (uint32_t)in->trail.count - 1;
        if (!extend(in, move)) {
            clear_fault(in);
            take_breakage(in);
            keep_fault(check);
            return;
        }
    }
    if (sound)
        replay_game(check);
    check->store->public.games += !check->stopped;
}

/* Plays a line without two of its moves, which may be the same one. False if it is then illegal. */
static bool replay_without(inspector *in, const move_line *line, size_t length, size_t first,
                           size_t second) {
    const saddle_game *game = in->game;
    go_to_start(in);
    for (size_t ply = 0; ply < length; ply++) {
        if (ply == first || ply == second)
            continue;
        int count = game->rules->turn(game, inspector_now(in)) == SADDLE_GAME_OVER
                        ? 0
                        : game->rules->moves(game, inspector_now(in), in->moves);
        bool legal = false;
        for (int i = 0; i < count; i++)
            legal |= in->moves[i] == line->items[ply];
        if (!legal || !extend(in, line->items[ply]))
            return false;
    }
    return true;
}

/* Shrinking: leaves out a move or two at a time, for as long as the fault still shows. */
static void shrink(checker *check, const finding *kept) {
    inspector *in = &check->in;
    const move_line *line = &kept->lines[0];
    for (size_t gap = 0; gap + kept->has_last_move < line->count && !kept->has_other; gap++) {
        for (size_t first = 0; first + gap + kept->has_last_move < line->count; first++) {
            size_t before = line->count;
            if (!may_go_on(check))
                return;
            bool legal = replay_without(in, line, before - kept->has_last_move, first, first + gap);
            if (!take_breakage(in) && legal && !inspect(in) && in->kind &&
                strcmp(in->kind, kept->public.kind) == 0)
                keep_fault(check);
            if (line->count < before)
                gap = first = 0;
        }
    }
}

static bool publish(const inspector *in, finding *kept) {
    for (int i = 0; i <= kept->has_other; i++) {
        memcpy(inspector_spare(in, SPARE_COPY), inspector_state(in, 0), in->stride);
        if (!saddle_name_list_add_line(&kept->names[i], in->game, inspector_spare(in, SPARE_COPY),
                                       kept->lines[i].items, kept->lines[i].count))
            return false;
        kept->lists[i] = (saddle_moves){kept->names[i].list.count, kept->names[i].list.items};
    }
    kept->public.message = kept->message.message;
    kept->public.moves = &kept->lists[0];
    kept->public.other_moves = kept->has_other ? &kept->lists[1] : NULL;
    in->game->breakage->health = GAME_SOUND;
    return true;
}

static bool set_up(inspector *in) {
    size_t list_size = (size_t)2 * SADDLE_MAX_MOVES * sizeof(saddle_move);
    in->moves = malloc(list_size);
    in->others = malloc(list_size);
    in->probe = malloc(list_size);
    in->spares = calloc(SPARE_COUNT, in->stride);
    return in->moves && in->others && in->probe && in->spares &&
           array_reserve(in->states, in->stride) && array_push(in->hashes, 0) &&
           array_push(in->trail, (trail_step){0});
}

static void tear_down(inspector *in) {
    void *blocks[] = {in->moves,           in->others,
                      in->probe,           in->spares,
                      in->keys.list.items, in->value_keys.list.items,
                      in->states.items,    in->hashes.items,
                      in->trail.items,     in->line.items,
                      in->other.items,     in->deep_moves.items,
                      in->minds.items,     in->memories.list.items};
    for (size_t i = 0; i < SADDLE_LENGTH(blocks); i++)
        free(blocks[i]);
    hash_table_release(&in->keys.index);
    hash_table_release(&in->value_keys.index);
    hash_table_release(&in->memories.index);
    saddle_observer_release(&in->watching);
}

static bool inspect_start(inspector *in, const saddle_position *position) {
    const saddle_game *game = in->game;
    void *start = memset(inspector_state(in, 0), 0, in->stride);
    void *twin = inspector_spare(in, SPARE_TWIN);
    if (position) {
        memcpy(start, position->state, game->shape.state_size);
    } else {
        game->rules->start(game, start);
        game->rules->start(game, twin);
    }
    in->hashes.items[0] = game_hash(game, game->rules, start);
    if (take_breakage(in))
        return false;
    if (!position && !saddle_inspector_agree(in, start, twin))
        return BLAME(in, "hidden-randomness", "start gave two different positions");
    return true;
}

static void run_check(checker *check) {
    const double time_to_shrink = 1;
    inspector *in = &check->in;
    saddle_inspection *found = &check->store->public;
    saddle_breakage *breakage = in->game->breakage;
    in->remembers = true;
    check->stopped = !inspect_start(in, check->options.position);
    keep_fault(check);
    breakage->is_overdue = is_overdue;
    breakage->checker = check;
    for (int game = 0; game < check->options.games && !check->stopped; game++)
        play_one_game(check);

    breakage->is_overdue = NULL;
    breakage->health = GAME_SOUND;
    check->cut_short = in->remembers = false;
    check->stopped = finding_of(check->store, "endless-loop")->public.kind != NULL;
    check->timer.limit = saddle_timer_read(&check->timer) + time_to_shrink;
    for (size_t i = 0; i < found->fault_count; i++) {
        shrink(check, check->store->findings + i);
        in->out_of_memory |= !publish(in, check->store->findings + i);
    }
    found->seconds = saddle_timer_read(&check->timer);
}

saddle_status saddle_check(saddle_game *game, const saddle_check_options *options,
                           saddle_inspection **inspection, saddle_error *error) {
    *inspection = NULL;
    checker check = {
        .in = {.game = game, .stride = saddle_state_stride(game), .watching = {.game = game}}};
    saddle_check_options *chosen = &check.options;
    saddle_status status = saddle_options_read(chosen, sizeof *chosen, options, error);
    if (status != SADDLE_OK)
        return status;
    if (chosen->position && chosen->position->game != game)
        return SADDLE_REFUSE(error, "the position belongs to another game");
    bool unlimited = chosen->games <= 0 && chosen->seconds <= 0;
    check.timer = saddle_timer_start(unlimited ? DEFAULT_SECONDS : chosen->seconds);
    chosen->games = chosen->games > 0 ? chosen->games : unlimited ? DEFAULT_GAMES : INT32_MAX;
    check.in.claims = chosen->claims;
    check.in.seed = random_mix(chosen->seed);
    check.store = calloc(1, sizeof *check.store);
    check.in.out_of_memory = !check.store || !set_up(&check.in);
    if (!check.in.out_of_memory) {
        check.store->public.faults = check.store->list;
        check.store->public.warning = game->warning;
        game->breakage->health = GAME_SOUND;
        game->breakage->checking = true;
        run_check(&check);
        game->breakage->checking = false;
    }
    tear_down(&check.in);
    if (check.in.out_of_memory) {
        saddle_inspection_free((saddle_inspection *)check.store);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    *inspection = &check.store->public;
    return SADDLE_OK;
}

void saddle_inspection_free(saddle_inspection *inspection) {
    inspection_store *store = (inspection_store *)inspection;
    for (size_t i = 0; store && i < 2 * store->public.fault_count; i++) {
        free(store->findings[i / 2].lines[i % 2].items);
        saddle_name_list_clear(&store->findings[i / 2].names[i % 2]);
    }
    free(store);
}

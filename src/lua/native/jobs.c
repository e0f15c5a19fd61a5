#include "lua/native/jobs.h"

#include "game/information/view.h"
#include "lua/native/moves.h"
#include "lua/rules/hook_numbers.h"

typedef struct results {
    int count;
    rt_word items[RT_MOST_RESULTS];
} results;

SADDLE_INLINE void ask(worker *own, script_hook hook, rt_word argument, results *given) {
    rt_machine *m = &own->own.core;
    int (*function)(rt_machine *, const rt_word *, rt_word *) = own->rules->program->hooks[hook];
    rt_guard(HERE, function != NULL);
    given->count = function(m, (rt_word[]){own->state, argument}, given->items);
    m->site = -1 - (int)hook;
}

SADDLE_INLINE rt_word ask_one(worker *own, script_hook hook, rt_word argument) {
    results given;
    ask(own, hook, argument, &given);
    return given.items[0];
}

/* -1 for none. */
static int player_named(const worker *own, rt_word word) {
    int players = own->rules->game->rules.players;
    if (rt_is_boxed(word, RT_FLOAT) && fabs(rt_box_of(word)->real) <= SADDLE_MAX_PLAYERS &&
        rt_is_whole(rt_box_of(word)->real))
        word = rt_small((int64_t)rt_box_of(word)->real);
    if (word & 1)
        return (word >> 1) - 1 < (rt_word)players ? (int)(word >> 1) - 1 : -1;
    for (int player = 0; player < players; player++)
        if (word == own->rules->player_names[player])
            return player;
    return -1;
}

static const rt_table *list_in(rt_machine *m, rt_word word) {
    const rt_table *list = rt_table_in(HERE, word);
    rt_guard(HERE, list->count == list->top &&
                       !metamethod_of(word, RT_NAME_OPERATORS + RT_LENGTH) &&
                       table_pair_count(list) ==
                           list->top + (rt_raw_field(list, rt_string('n')) != RT_NIL));
    return list;
}

static void ask_payoffs(worker *own, int32_t *payoffs) {
    rt_machine *m = &own->own.core;
    const scripted_game *game = own->rules->game;
    int players = game->rules.players;
    if (game->rules.win_draw_loss) {
        rt_word word = ask_one(own, HOOK_WINNER, RT_NIL);
        if (!rt_is_true(word) || rt_equals_integer(word, 0))
            return;
        int winner = player_named(own, word);
        rt_guard(HERE, winner >= 0);
        for (int player = 0; player < players; player++)
            payoffs[player] = player == winner ? 1 : -1;
        return;
    }
    bool is_margin = !game->rules.general_sum;
    results given;
    ask(own, is_margin ? HOOK_MARGIN : HOOK_PAYOFFS, RT_NIL, &given);
    rt_values numbers = {given.items, given.count};
    if (!is_margin && given.count == 1 && rt_has_tag(given.items[0], RT_TABLE)) {
        const rt_table *list = rt_table_of(given.items[0]);
        numbers = (rt_values){list->array + 1, (int)rt_list_length(HERE, list)};
    }
    rt_guard(HERE, numbers.count == (is_margin ? 1 : players));
    for (int i = 0; i < numbers.count; i++)
        rt_guard(HERE, hook_payoff(rt_real(HERE, numbers.items[i]), game->base.payoff_denominator,
                                   payoffs + i));
    if (is_margin)
        payoffs[1] = -payoffs[0];
}

static unsigned movers_in(worker *own, rt_word word) {
    rt_machine *m = &own->own.core;
    const rt_table *list = list_in(m, word);
    unsigned movers = 0;
    for (uint32_t i = 1; i <= list->top; i++) {
        int player = player_named(own, list->array[i]);
        rt_guard(HERE, player >= 0 && !(movers >> player & 1));
        movers |= 1U << player;
    }
    rt_guard(HERE, movers && !game_has_perfect_information(&own->rules->game->base));
    return movers;
}

/* What `play` takes: the move, or a table with each mover's. */
static rt_word choices_of(worker *own, const native_call *call) {
    rt_machine *m = &own->own.core;
    const scripted_state *state = call->state;
    unsigned movers = scripted_movers(state);
    if (!movers)
        return value_of_move(own, call->move);
    rt_word choices = rt_new_table(HERE, (uint32_t)state->turn + 1, 0);
    FOR_MOVERS (player, movers)
        rt_set_item(HERE, rt_table_of(choices), player + 1,
                    value_of_move(own, player == state->turn ? call->move : state->chosen[player]));
    return choices;
}

static int ask_turn(worker *own, uint32_t *movers) {
    rt_machine *m = &own->own.core;
    rt_word word = ask_one(own, HOOK_TURN, RT_NIL);
    if (!rt_is_true(word))
        return SADDLE_GAME_OVER;
    if (rt_has_tag(word, RT_TABLE))
        return __builtin_ctz(*movers = movers_in(own, word));
    int player = player_named(own, word);
    rt_guard(HERE, player >= 0 || (word == own->rules->chance && own->rules->game->rules.chance));
    return player >= 0 ? player : SADDLE_CHANCE;
}

static bool has_every_key(const rt_table *table, const rt_table *of) {
    rt_node pair;
    for (uint32_t place = 0; table_next(of, &place, &pair);)
        if (rt_raw_get(table, pair.key) == RT_NIL)
            return false;
    return true;
}

/* A table that it returns is the new state, if the old one is unchanged or it is clearly like that.
 */
static void take_returned_state(worker *own, rt_word returned) {
    rt_machine *m = &own->own.core;
    if (!rt_has_tag(own->state, RT_TABLE)) {
        rt_guard(HERE, rt_type(returned) == rt_type(own->state));
    } else if (returned == RT_NIL || returned == own->state) {
        return;
    } else if (!(own->given->is_flat && saddle_mirror_is_untouched(own->image))) {
        const rt_table *table = rt_table_in(HERE, returned);
        bool is_new = table->mark == 0 && !table->is_watched && !own->own.is_reshaped;
        if (!(is_new && has_every_key(table, rt_table_of(own->state))) &&
            !saddle_worker_is_unchanged(own))
            saddle_machine_bail(m, "it changes the state, and returns a table that is unlike it");
    }
    rt_guard(HERE, rt_has_tag(returned, RT_TABLE) == rt_has_tag(own->state, RT_TABLE));
    own->state = returned;
}

void saddle_native_play(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    scripted_state *next = call->result;
    bool passes = call->hook == HOOK_PASS;
    if (scripted_defer(call->state, call->move, next))
        return;
    saddle_worker_load(own, call->state);
    rt_word returned = ask_one(own, call->hook, passes ? RT_NIL : choices_of(own, call));
    call->count = !passes || returned != RT_FALSE;
    if (!call->count)
        return;
    take_returned_state(own, passes && returned == RT_TRUE ? RT_NIL : returned);
    memset(next, 0, sizeof *next);
    next->turn = (int8_t)ask_turn(own, &next->movers);
    if (next->turn == SADDLE_GAME_OVER)
        ask_payoffs(own, next->payoffs);
    rt_guard(HERE, !passes || next->turn != call->state->turn);
    saddle_worker_store(own, next);
}

static const rt_table *ask_for_moves(worker *own, const native_call *call, results *given) {
    static const rt_table none;
    rt_machine *m = &own->own.core;
    saddle_worker_load(own, call->state);
    ask(own, call->hook, rt_small(call->state->turn + 1), given);
    rt_guard(HERE, saddle_worker_is_unchanged(own));
    if (call->hook == HOOK_CANDIDATES && !rt_is_true(given->items[0]))
        return &none;
    const rt_table *list = list_in(m, given->items[0]);
    rt_guard(HERE, list->top <= (uint32_t)own->rules->game->base.shape.max_moves);
    return list;
}

void saddle_native_list(worker *own, native_call *call) {
    results given;
    saddle_move *moves = call->result;
    const rt_table *list = ask_for_moves(own, call, &given);
    call->count = (int)list->top;
    for (uint32_t i = 0, count = list->top; moves && i < count; i++)
        moves[i] = number_of_move(own, list->array[i + 1]);
}

void saddle_native_view(worker *own, native_call *call) {
    saddle_worker_load(own, call->state);
    rt_word view = ask_one(own, HOOK_VIEW, rt_small(call->move + 1));
    call->count = view == RT_NIL ? 0
                                 : (int)saddle_native_pack_view(&own->own.core, view, call->result,
                                                                MOST_STATE_BYTES);
}

enum { MOST_OUTCOMES = 4096 };

/* The outcomes of the last state asked about, since each one's weight is asked for in turn. */
typedef struct odds_cache {
    int count, last_found;
    saddle_move outcomes[MOST_OUTCOMES];
    int weights[MOST_OUTCOMES];
    bool is_flat;
    uint32_t length; /* 0 while it holds none */
    unsigned char bytes[];
} odds_cache;

typedef struct odds_list {
    rt_machine *m;
    rt_word list;
} odds_list;

static double odds_of(void *context, int64_t index) {
    const odds_list *odds = context;
    rt_machine *m = odds->m;
    double chance =
        odds->list ? rt_real(HERE, rt_raw_item(rt_table_in(HERE, odds->list), index)) : 1;
    rt_guard(HERE, chance >= 0 && isfinite(chance));
    return chance;
}

/* Its place, or the count. */
static int find_outcome(const odds_cache *known, saddle_move outcome, int first) {
    for (int i = first; i < known->count; i++)
        if (known->outcomes[i] == outcome)
            return i;
    return first > 0 ? find_outcome(known, outcome, 0) : known->count;
}

static void list_outcomes(worker *own, const native_call *call, odds_cache *known) {
    rt_machine *m = &own->own.core;
    results given;
    known->length = 0;
    known->count = 0;
    const rt_table *list = ask_for_moves(own, call, &given);
    odds_list odds = {m, given.items[1]};
    double common = odds.list ? hook_odds_denominator(odds_of, &odds, list->top) : 1;
    rt_guard(HERE, common > 0 && list->top <= MOST_OUTCOMES);
    for (uint32_t index = 1; index <= list->top; index++) {
        int weight = (int)llround(odds_of(&odds, index) * common);
        if (weight == 0)
            continue;
        saddle_move outcome = number_of_move(own, list->array[index]);
        int place = find_outcome(known, outcome, 0);
        known->outcomes[place] = outcome;
        known->weights[place] = weight + (place < known->count ? known->weights[place] : 0);
        known->count += place == known->count;
    }
    rt_guard(HERE, known->count > 0);
    known->is_flat = call->state->is_flat;
    known->length = call->state->length;
    memcpy(known->bytes, call->state->bytes, known->length);
}

void saddle_native_outcomes(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    const scripted_state *state = call->state;
    if (!own->odds)
        own->odds = calloc(1, sizeof *own->odds + own->rules->game->base.shape.state_size);
    odds_cache *known = own->odds;
    rt_guard(HERE, known != NULL);
    if (known->length != state->length || known->is_flat != state->is_flat ||
        memcmp(known->bytes, state->bytes, state->length) != 0)
        list_outcomes(own, call, known);
    if (call->result) {
        call->count = known->count;
        memcpy(call->result, known->outcomes, (size_t)known->count * sizeof(saddle_move));
        known->last_found = 0;
    } else {
        known->last_found = find_outcome(known, call->move, known->last_found);
        call->count = known->last_found < known->count ? known->weights[known->last_found] : 1;
    }
}

static double amount_of(rt_machine *m, rt_word word) {
    return word <= RT_TRUE && rt_has_tag(word, RT_ATOM) ? word == RT_TRUE : rt_real(HERE, word);
}

/* Nothing is added until nothing can bail out. */
void saddle_native_features(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    const scripted_game *game = own->rules->game;
    int count = game->base.evaluation.count;
    int players = game->rules.players;
    double *amounts = rt_allocate(HERE, (size_t)count * (size_t)players * sizeof *amounts);
    saddle_worker_load(own, call->state);
    for (int player = 0; player < players; player++) {
        const rt_table *table =
            rt_table_in(HERE, ask_one(own, HOOK_FEATURES, rt_small(player + 1)));
        uint32_t found = 0;
        for (int i = 0; i < count; i++) {
            rt_word word = rt_raw_field(table, own->rules->feature_names[i]);
            found += word != RT_NIL;
            amounts[player * count + i] = amount_of(m, word);
            rt_guard(HERE, isfinite(amounts[player * count + i]));
        }
        rt_guard(HERE, found == table_pair_count(table));
    }
    for (int player = 0; player < players; player++)
        for (int i = 0; i < count; i++)
            saddle_measure_add(call->result, player, i, amounts[player * count + i]);
}

void saddle_native_bounds(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    const scripted_game *game = own->rules->game;
    results given;
    saddle_worker_load(own, call->state);
    ask(own, HOOK_BOUNDS, RT_NIL, &given);
    rt_guard(HERE, hook_bounds(given.items[0] ? rt_real(HERE, given.items[0]) : -INFINITY,
                               given.items[1] ? rt_real(HERE, given.items[1]) : INFINITY,
                               game->base.payoff_denominator, game->denominator_is_sure,
                               game_payoff_limit(&game->base, &game->rules), call->result));
}

void saddle_native_number(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    double *answer = call->result;
    saddle_worker_load(own, call->state);
    if (call->hook == HOOK_THREATENED) {
        *answer = rt_is_true(ask_one(own, call->hook, RT_NIL));
        return;
    }
    rt_word word = ask_one(own, call->hook, value_of_move(own, call->move));
    *answer = amount_of(m, word);
    rt_guard(HERE, !(call->hook == HOOK_GAIN && *answer < 0) &&
                       !(call->hook == HOOK_EXCHANGE && (word == RT_TRUE || word == RT_FALSE)));
}

void saddle_native_canonical(worker *own, native_call *call) {
    rt_machine *m = &own->own.core;
    const scripted_game *game = own->rules->game;
    scripted_state *image = memcpy(call->result, call->state, sizeof *image);
    image->is_flat = false;
    if (call->state->is_flat)
        image->length = (uint32_t)saddle_unflatten(game->layout, call->state->bytes, image->bytes);
    else
        memcpy(image->bytes, call->state->bytes, image->length);
    saddle_worker_load(own, call->state);
    const rt_table *list = list_in(m, ask_one(own, HOOK_SYMMETRIES, RT_NIL));
    for (uint32_t i = 1; i <= list->top; i++) {
        size_t length =
            saddle_native_pack(m, list->array[i], own->bytes, game->capacity, NULL, NULL);
        if (memcmp(own->bytes, image->bytes, length < image->length ? length : image->length) < 0)
            memcpy(image->bytes, own->bytes, image->length = (uint32_t)length);
    }
}

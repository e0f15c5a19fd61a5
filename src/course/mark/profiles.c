/* An answer's mixed strategies. They are tested against every deviation, so any equilibrium is
 * right, and not only those that `solve` lists. */
#include "course/mark/table_parts.h"

/* Probabilities as they were given, and how far each may have been rounded. */
typedef struct shares {
    slong count;
    fmpq *numbers, *slack;
} shares;

static bool read_share(const char *word, const shares *into, slong strategy) {
    return strategy >= 0 &&
           saddle_word_number(word, into->numbers + strategy, into->slack + strategy) &&
           rational_is_finite(into->numbers + strategy) && fmpq_sgn(into->numbers + strategy) >= 0;
}

/* One label; a probability for each strategy, or of two for the first; or labels, each with its
 * own. */
static bool read_shares(const saddle_matrix *matrix, int player, const answer_word *words,
                        size_t count, const shares *into) {
    if (count == 0)
        return false;
    slong first = strategy_called(matrix, player, words[0].text);
    if (count == 1 && first >= 0) {
        fmpq_one(into->numbers + first);
        return true;
    }
    if (into->count == 2 && first < 0 &&
        (count == 1 || (count == 2 && strspn(words[0].text, "pq") == strlen(words[0].text)))) {
        bool is_read = read_share(words[count - 1].text, into, 0);
        fmpq_one(into->numbers + 1);
        if (is_read)
            fmpq_sub(into->numbers + 1, into->numbers + 1, into->numbers);
        fmpq_set(into->slack + 1, into->slack);
        return is_read && fmpq_sgn(into->numbers + 1) >= 0;
    }
    bool is_read = count == (size_t)into->count;
    for (size_t i = 0; is_read && i < count; i++)
        is_read = read_share(words[i].text, into, (slong)i);
    if (is_read || count % 2)
        return is_read;
    for (slong i = 0; i < into->count; i++)
        fmpq_zero(into->numbers + i), fmpq_zero(into->slack + i);
    is_read = true;
    for (size_t i = 0; is_read && i < count; i += 2)
        is_read = read_share(words[i + (first >= 0)].text, into,
                             strategy_called(matrix, player, words[i + (first < 0)].text));
    return is_read;
}

static bool rounds_to(const mix *exact, const shares *given) {
    LOCAL_RATIONAL(gap);
    bool rounds = true;
    for (slong i = 0; rounds && i < given->count; i++) {
        mix_probability(exact, i, gap);
        fmpq_sub(gap, gap, given->numbers + i);
        fmpq_abs(gap, gap);
        rounds = fmpq_cmp(gap, given->slack + i) <= 0;
    }
    return rounds;
}

/* What the shares stand for: a listed strategy that rounds to them, or themselves, or the simplest
 * fractions that round to them. It has no weights if none of those sums to 1. */
static mix mix_meant(const table_marking *table, int player, const shares *given) {
    const equilibrium_list *list = &table->solved->table.list;
    for (size_t i = 0; i < list->equilibria.count; i++)
        if (rounds_to(list_mix(list, i, player), given))
            return saddle_mix_of(list_mix(list, i, player)->weights, given->count);
    LOCAL_RATIONAL(sum);
    LOCAL_RATIONAL(low);
    LOCAL_RATIONAL(high);
    rationals_sum(sum, given->numbers, given->count);
    for (slong i = 0; !fmpq_is_one(sum) && i < given->count; i++) {
        fmpq_sub(low, given->numbers + i, given->slack + i);
        fmpq_add(high, given->numbers + i, given->slack + i);
        if (fmpq_sgn(low) > 0)
            fmpq_simplest_between(given->numbers + i, low, high);
    }
    rationals_sum(sum, given->numbers, given->count);
    return fmpq_is_one(sum) ? saddle_mix_of_fractions(given->numbers, given->count) : (mix){0};
}

/* It has no weights if it cannot be read, which is then noted. */
static mix read_mix(const table_marking *table, int player, const answer_word *words,
                    size_t count) {
    const saddle_matrix *matrix = table->matrix;
    slong strategies = matrix->players[player].count;
    shares given = {strategies, rationals_new(strategies), rationals_new(strategies)};
    bool is_read = read_shares(matrix, player, words, count, &given);
    mix meant = is_read ? mix_meant(table, player, &given) : (mix){0};
    if (!meant.weights)
        saddle_note_mistake(table->marks, 0, "The answer has %s for %s, %s.",
                            saddle_words_shown(&(word_list){(answer_word *)words, count, 0}).text,
                            saddle_player_words(matrix, player).text,
                            is_read ? "whose probabilities do not sum to 1"
                                    : "which is neither a strategy nor a probability for each");
    if (!is_read && count > 0)
        saddle_flag_unreadable(table->marks);
    rationals_free(given.numbers, strategies);
    rationals_free(given.slack, strategies);
    return meant;
}

static mix read_whole_mix(const table_marking *table, int player, const json_t *given) {
    word_list words = saddle_answer_words(given, &table->marks->names);
    /* In "0,43; 0,57" the commas are decimal. */
    bool has_decimal_commas = json_is_string(given) &&
                              words.count == 2 * (size_t)table->matrix->players[player].count &&
                              saddle_group_end(&words, 0) == 2;
    for (size_t i = 0; has_decimal_commas && i < words.count; i += 2)
        has_decimal_commas =
            strcmp(words.items[i].text, "0") == 0 && words.items[i + 1].joint == JOINT_COMMA;
    for (size_t i = 0; has_decimal_commas && i < words.count / 2; i++) {
        char *joined = xstrdup(saddle_phrase("0.%s", words.items[2 * i + 1].text).text);
        free(words.items[i].text);
        words.items[i].text = joined;
    }
    mix meant = read_mix(table, player, words.items, words.count >> has_decimal_commas);
    saddle_words_release(&words);
    return meant;
}

/* An irrational equilibrium is listed as close fractions, which leave a little to gain. */
static bool is_no_gain(const table_marking *table, const fmpq *gain) {
    const equilibrium_list *list = &table->solved->table.list;
    bool is_none = fmpq_is_zero(gain);
    for (size_t i = 0; !is_none && i < list->gains.count; i++)
        is_none = fmpq_equal(gain, list->gains.items + i);
    return is_none;
}

/* With "payoffs", it checks those too. It releases the mixes. */
static void mark_profile(const table_marking *table, mix *mixes, const json_t *payoffs) {
    const saddle_matrix *matrix = table->matrix;
    const mix *profile[MATRIX_MAX_PLAYERS];
    bool is_right = true;
    for (int player = 0; player < matrix->player_count; player++) {
        profile[player] = mixes + player;
        is_right &= mixes[player].weights != NULL;
    }
    word_list words = saddle_answer_words(payoffs, NULL);
    LOCAL_RATIONAL(best);
    for (int player = 0; is_right && player < matrix->player_count; player++) {
        player_regret regret = saddle_regret_of(matrix, profile, player, NULL);
        fmpq_add(best, &regret.payoff, &regret.gain);
        phrase name = saddle_player_words(matrix, player);
        is_right = is_no_gain(table, &regret.gain);
        if (!is_right)
            saddle_note_mistake(
                table->marks, 0,
                "That is no equilibrium: %s gets %s, and would get %s by playing %s.", name.text,
                payoff_words(matrix, &regret.payoff).text, payoff_words(matrix, best).text,
                saddle_strategy_words(matrix, player, regret.best_response).text);
        else if (payoffs && !(is_right = words.count == (size_t)matrix->player_count &&
                                         saddle_word_is(words.items[player].text, best)))
            saddle_note_mistake(
                table->marks, 0, "The answer has the payoffs %s, but there %s gets %s.",
                saddle_words_shown(&words).text, name.text, payoff_words(matrix, best).text);
        saddle_regret_release(&regret);
    }
    saddle_words_release(&words);
    for (int player = 0; player < matrix->player_count; player++)
        saddle_mix_release(mixes + player);
}

/* The profiles that an answer has listed so far. */
typedef struct profile_set {
    equilibrium_list strategies;
    string_set profiles; /* each as the places of its strategies */
    size_t repeats;
} profile_set;

static void add_profile(profile_set *seen, const mix *mixes, int players) {
    size_t places[MATRIX_MAX_PLAYERS] = {0};
    for (int player = 0; player < players; player++)
        places[player] =
            saddle_list_strategy(&seen->strategies, player, saddle_mix_copy(mixes + player));
    uint32_t count = string_set_count(&seen->profiles);
    uint32_t number = string_set_add(&seen->profiles, (const char *)places, sizeof places);
    xalloc_check(number != STRING_SET_NONE);
    seen->repeats += number < count;
}

/* `seen` may be NULL. */
static void mark_equilibrium(const table_marking *table, const json_t *given, const json_t *payoffs,
                             profile_set *seen) {
    int players = table->matrix->player_count;
    if (json_is_object(given)) {
        const json_t *own = json_object_get(given, "payoffs");
        payoffs = own ? own : payoffs;
        given = json_object_get(given, "strategies");
        if (!given && own) {
            saddle_mark_table_payoffs((void *)table, own);
            return;
        }
    }
    word_list words = saddle_answer_words(given, &table->marks->names);
    bool are_pure = words.count % (size_t)players == 0;
    for (size_t i = 0; i < words.count; i++)
        are_pure &=
            strategy_called(table->matrix, (int)(i % (size_t)players), words.items[i].text) >= 0;
    size_t first = 0;
    size_t mistakes = table->marks->mistakes.count;
    do {
        mix mixes[MATRIX_MAX_PLAYERS] = {0};
        for (int player = 0; player < players && (player == 0 || mixes[player - 1].weights);
             player++) {
            size_t end = first < words.count && are_pure && json_is_string(given)
                             ? first + 1
                             : saddle_group_end(&words, first);
            mixes[player] = read_mix(table, player, words.items + first, end - first);
            first = end;
        }
        if (seen && mixes[players - 1].weights)
            add_profile(seen, mixes, players);
        mark_profile(table, mixes, payoffs);
    } while (first < words.count && table->marks->mistakes.count == mistakes);
    saddle_words_release(&words);
}

/* Where the sum is not constant, a `value` can only mean them. */
static const json_t *claimed_payoffs(const table_marking *table) {
    const json_t *payoffs = json_object_get(table->marks->answer, "payoffs");
    return payoffs || matrix_is_strictly_competitive(table->matrix)
               ? payoffs
               : json_object_get(table->marks->answer, "value");
}

void saddle_mark_equilibria(void *context, const json_t *given) {
    const table_marking *table = context;
    const json_t *answer = table->marks->answer;
    if (strcmp(table->marks->key, "equilibria") != 0 || !json_is_array(given)) {
        mark_equilibrium(table, given, claimed_payoffs(table), NULL);
        return;
    }
    profile_set seen = {0};
    for (size_t i = 0; i < json_array_size(given); i++)
        mark_equilibrium(table, json_array_get(given, i), NULL, &seen);
    size_t count = json_array_size(given) - FLINT_MIN(seen.repeats, json_array_size(given));
    saddle_list_release(&seen.strategies);
    string_set_release(&seen.profiles);
    size_t found = table->solved->public.count;
    if (count < found && (count == 0 || json_is_true(json_object_get(answer, "complete"))))
        saddle_note_mistake(table->marks, 0, "The answer lists %zu as all, but there %s %s.", count,
                            found == 1 ? "is" : "are",
                            saddle_phrase_count(found, "equilibrium", "equilibria").text);
}

/* With a constant sum, a strategy is optimal by itself if no reply holds it below the value. */
static void mark_optimal(const table_marking *table, int player, mix own) {
    const saddle_matrix *matrix = table->matrix;
    mix any = saddle_mix_pure(matrix->players[!player].count, 0);
    const mix *profile[2] = {player ? &any : &own, player ? &own : &any};
    player_regret regret = saddle_regret_of(matrix, profile, !player, NULL);
    LOCAL_RATIONAL(held_to);
    fmpq_add(held_to, &regret.payoff, &regret.gain);
    if (player == ROW_PLAYER)
        fmpq_sub(held_to, &matrix->payoff_sum, held_to);
    const fmpq *value = solved_payoffs(table->solved, 0);
    if (!fmpq_equal(held_to, value))
        saddle_note_mistake(
            table->marks, 0,
            "Against that strategy, %s plays %s, and the game is worth %s. %s can make sure of %s.",
            saddle_player_words(matrix, !player).text,
            saddle_strategy_words(matrix, !player, regret.best_response).text,
            payoff_words(matrix, held_to).text, saddle_player_words(matrix, player).text,
            payoff_words(matrix, value).text);
    saddle_regret_release(&regret);
    saddle_mix_release(&any);
}

void saddle_mark_one_side(void *context, const json_t *given) {
    const table_marking *table = context;
    int player = strcmp(table->marks->key, "row") == 0 ? ROW_PLAYER : COLUMN_PLAYER;
    const json_t *other = json_object_get(table->marks->answer, player ? "row" : "column");
    if (matrix_is_strictly_competitive(table->matrix)) {
        mix own = read_whole_mix(table, player, given);
        if (own.weights)
            mark_optimal(table, player, own);
        saddle_mix_release(&own);
    } else if (!other || table->matrix->player_count != 2) {
        saddle_note_mistake(table->marks, 0, "In this game, give every player's strategy.");
    } else if (player == ROW_PLAYER) {
        mix mixes[] = {read_whole_mix(table, ROW_PLAYER, given),
                       read_whole_mix(table, COLUMN_PLAYER, other)};
        mark_profile(table, mixes, claimed_payoffs(table));
    }
}

static bool has_bare_profile(const json_t *answer, const char *key) {
    const json_t *profile = json_object_get(answer, key);
    return profile && !json_object_get(profile, "payoffs");
}

void saddle_mark_table_payoffs(void *context, const json_t *given) {
    const table_marking *table = context;
    const json_t *answer = table->marks->answer;
    size_t players = (size_t)table->matrix->player_count;
    /* Beside a profile, they have been checked with it. */
    if (given == claimed_payoffs(table) &&
        (has_bare_profile(answer, "strategies") || has_bare_profile(answer, "equilibrium") ||
         (json_object_get(answer, "row") && !matrix_is_strictly_competitive(table->matrix))))
        return;
    word_list words = saddle_answer_words(given, NULL);
    bool is_right = false;
    for (size_t i = 0; !is_right && words.count == players && i < table->solved->public.count;
         i++) {
        is_right = true;
        for (size_t player = 0; player < players; player++)
            is_right &=
                saddle_word_is(words.items[player].text, solved_payoffs(table->solved, i) + player);
    }
    if (!is_right)
        saddle_note_mistake(table->marks, 0,
                            "No equilibrium that saddle lists has the payoffs %s. Give its "
                            "strategies to have it tested.",
                            saddle_words_shown(&words).text);
    saddle_words_release(&words);
}

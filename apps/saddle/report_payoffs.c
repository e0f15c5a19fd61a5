/* Presenting the solution of a game with chance, or of one that is not zero-sum for two. */
#include "board.h"
#include "report.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TEXT_PLACES = 9, JSON_PLACES = 12 };

static phrase decimal(double number, int places) {
    phrase written = phrase_of("%.*f", places, fabs(number) < 0.5 * pow(10, -places) ? 0 : number);
    for (char *last = strchr(written.text, '\0') - 1; places > 0 && *last == '0'; places--)
        *last-- = '\0';
    if (places == 0 && strchr(written.text, '.'))
        *strchr(written.text, '.') = '\0';
    return written;
}

/* A fraction if it is one, and else as many places as the bounds agree on. */
static phrase amount_text(saddle_amount amount, int most_places) {
    if (amount.denominator == 1)
        return phrase_of("%" PRId64, amount.numerator);
    if (amount.denominator)
        return phrase_of("%" PRId64 "/%" PRId64, amount.numerator, amount.denominator);
    double places = fmax(0, fmin(most_places, floor(-log10(amount.upper - amount.lower))));
    return decimal((amount.lower + amount.upper) / 2, (int)places);
}

/* A fraction too long to take in is left to the JSON. */
static phrase amount_words(const saddle_verdict *verdict, saddle_amount amount) {
    enum { LONGEST_DENOMINATOR = 999999 };
    if (!verdict->proven)
        return phrase_of("%s to %s", decimal(floor(amount.lower * 1e6) / 1e6, 6).text,
                         decimal(ceil(amount.upper * 1e6) / 1e6, 6).text);
    phrase rounded = amount_text((saddle_amount){amount.lower, amount.upper, 0, 0}, TEXT_PLACES);
    if (amount.denominator == 0 || amount.denominator > LONGEST_DENOMINATOR) {
        /* With few places, it would pass for exact. */
        const char *point = strchr(rounded.text, '.');
        return point && strlen(point) > TEXT_PLACES / 2 ? rounded
                                                        : phrase_of("about %s", rounded.text);
    }
    phrase exact = amount_text(amount, TEXT_PLACES);
    return amount.denominator == 1 ? exact : phrase_of("%s (%s)", exact.text, rounded.text);
}

/* Where every game is won or lost, a payoff of p is a chance of (1 + p) / 2. */
static saddle_amount as_chance(saddle_amount payoff) {
    int64_t numerator = payoff.numerator + payoff.denominator;
    bool halves = numerator % 2 == 0;
    return (saddle_amount){(1 + payoff.lower) / 2, (1 + payoff.upper) / 2,
                           halves ? numerator / 2 : numerator,
                           halves ? payoff.denominator : 2 * payoff.denominator};
}

static bool has_chances(const report *solved) {
    return solved->solution->always_won &&
           strcmp(solved->solution->method, "backward-induction") != 0;
}

static int focus(const report *solved) {
    int player = saddle_position_player(solved->position);
    return player == SADDLE_CHANCE ? 0 : player;
}

static json_t *payoffs_json(const report *solved, const saddle_verdict *verdict, bool as_chances) {
    const char *const *texts = as_chances ? verdict->long_chances : verdict->long_payoffs;
    json_t *list = json_array();
    for (int player = 0; player < saddle_game_player_count(solved->game); player++) {
        saddle_amount amount = verdict->payoffs[player];
        phrase text = amount_text(as_chances ? as_chance(amount) : amount, JSON_PLACES);
        list = json_appended(list, json_string(texts ? texts[player] : text.text));
    }
    return list;
}

json_t *report_payoffs_json(json_t *object, const report *solved, const saddle_verdict *verdict) {
    json_t *payoffs = payoffs_json(solved, verdict, false);
    json_t *bounds = json_array();
    bool exact = verdict->proven;
    for (int player = 0; player < saddle_game_player_count(solved->game); player++) {
        saddle_amount amount = verdict->payoffs[player];
        exact &= amount.denominator != 0 || verdict->long_payoffs;
        bounds = json_appended(bounds, json_pack("[oo]", json_sprintf("%.17g", amount.lower),
                                                 json_sprintf("%.17g", amount.upper)));
    }
    object = json_with(object, "proven", json_boolean(verdict->proven));
    object = json_with(object, "exact", json_boolean(exact));
    if (verdict->proven && solved->solution->constant_sum)
        object = json_with(object, "value", json_incref(json_array_get(payoffs, 0)));
    if (verdict->proven)
        object = json_with(object, "payoffs", json_incref(payoffs));
    if (verdict->proven && solved->solution->always_won)
        object = json_with(object, "win_probabilities", payoffs_json(solved, verdict, true));
    if (verdict->proven && verdict->payoffs[focus(solved)].denominator == 1)
        object =
            json_with(object, "score", json_integer(verdict->payoffs[focus(solved)].numerator));
    json_decref(payoffs);
    return json_with(object, "payoff_bounds", bounds);
}

static json_t *all_payoffs_json(const report *solved) {
    const saddle_ties *ties = solved->solution->ties;
    size_t players = (size_t)saddle_game_player_count(solved->game);
    if (!ties || ties->outcome_count == 0)
        return json_null();
    if (ties->outcome_count == 1)
        return json_pack("[o]", payoffs_json(solved, solved->solution->verdict, false));
    json_t *list = json_array();
    for (size_t i = 0; i < ties->outcome_count; i++)
        list = json_appended(list, board_moves_json(ties->outcomes + i * players, players));
    return list;
}

json_t *report_ties_json(json_t *object, const report *solved) {
    const saddle_ties *ties = solved->solution->ties;
    object = json_with(object, "too_close", json_boolean(solved->solution->too_close));
    object = json_with(object, "unique", ties ? json_boolean(ties->unique) : json_null());
    object = json_with(object, "all_payoffs", all_payoffs_json(solved));
    if (!ties || ties->unique)
        return object;
    return json_with(
        object, "tie",
        json_pack("{so si so}", "after", board_moves_json(ties->line, ties->line_length), "player",
                  ties->player, "moves", board_moves_json(ties->moves, ties->move_count)));
}

phrase report_payoff_brief(const report *solved, const saddle_verdict *verdict) {
    saddle_amount amount = verdict->payoffs[focus(solved)];
    return verdict->proven ? amount_text(amount, TEXT_PLACES)
                           : phrase_of("%g..%g", amount.lower, amount.upper);
}

phrase report_payoff_words(const report *solved, const saddle_verdict *verdict, int player) {
    player = player < 0 ? focus(solved) : player;
    const char *name = saddle_game_player_name(solved->game, player);
    saddle_amount amount = verdict->payoffs[player];
    if (has_chances(solved))
        return phrase_of("%s wins with probability %s", name,
                         amount_words(verdict, as_chance(amount)).text);
    return phrase_of("%s %s %s", name, amount.denominator == 1 ? "gets" : "can expect",
                     amount_words(verdict, amount).text);
}

void report_print_payoffs(FILE *out, const report *solved) {
    const saddle_verdict *verdict = solved->solution->verdict;
    fprintf(out, "%s to move. %s:\n", board_mover(solved->game, solved->position),
            verdict->proven ? "With best play" : "So far");
    for (int player = 0; player < saddle_game_player_count(solved->game); player++)
        fprintf(out, "  %s\n", report_payoff_words(solved, verdict, player).text);
    if (verdict->move_name && solved->solution->too_close)
        fprintf(out, "A move that is best to within rounding: %s (another is too close to tell)\n",
                verdict->move_name);
    else if (verdict->move_name)
        fprintf(out, "Best move: %s\n", verdict->move_name);
    else if (solved->solution->too_close && !solved->solution->memory_full)
        fputs("Rounding cannot decide it, and exact fractions would be too long.\n", out);
}

/* Past the `most`, it says how many more there are. */
static void print_list(FILE *out, const char *const *items, size_t count, size_t most,
                       const char *between) {
    for (size_t i = 0; i < count && i < most; i++)
        fprintf(out, "%s%s", i ? between : "", items[i]);
    if (count > most)
        fprintf(out, " and %s more", phrase_number(count - most).text);
}

void report_print_ties(FILE *out, const report *solved) {
    enum { MOST_LISTED = 40, MOST_TIES_NAMED = 6 };
    const saddle_ties *ties = solved->solution->ties;
    size_t players = (size_t)saddle_game_player_count(solved->game);
    if (!ties) {
        if (strcmp(solved->solution->method, "value-iteration") != 0)
            fputs("There may be ties: looking for them needs more memory, or longer fractions.\n",
                  out);
        return;
    }
    if (ties->unique) {
        fputs("There are no ties, so this is the only subgame-perfect equilibrium.\n", out);
        return;
    }
    /* A tie further on is worth naming only if it changes what someone is paid. */
    if (ties->line_length == 0 || ties->outcome_count != 1) {
        fputs(ties->line_length ? "After " : "Here", out);
        print_list(out, ties->line, ties->line_length, MOST_LISTED, " ");
        fprintf(out, ", %s has tied moves: ", saddle_game_player_name(solved->game, ties->player));
        print_list(out, ties->moves, ties->move_count, MOST_TIES_NAMED, ", ");
        fputs(".\n", out);
    }
    fprintf(out, "Ties allow other subgame-perfect equilibria%s\n",
            ties->outcome_count == 0   ? ", whose payoffs are too many to list."
            : ties->outcome_count == 1 ? ".\nEvery pure one has the same payoffs."
                                       : ".\nThe pure ones pay:");
    for (size_t i = 0; ties->outcomes && i < ties->outcome_count && i < MOST_LISTED; i++) {
        fputs("  (", out);
        print_list(out, ties->outcomes + i * players, players, players, ", ");
        fputs(")\n", out);
    }
    if (ties->outcome_count > MOST_LISTED)
        fprintf(out, "  and %s more\n", phrase_number(ties->outcome_count - MOST_LISTED).text);
}

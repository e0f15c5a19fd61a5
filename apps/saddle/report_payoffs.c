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
    if (amount.denominator == 0 || amount.denominator > LONGEST_DENOMINATOR)
        return rounded;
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

json_t *report_payoffs_json(json_t *object, const report *solved, const saddle_verdict *verdict) {
    json_t *payoffs = json_array();
    json_t *bounds = json_array();
    json_t *chances = json_array();
    bool exact = verdict->proven;
    for (int player = 0; player < saddle_game_player_count(solved->game); player++) {
        saddle_amount amount = verdict->payoffs[player];
        exact &= amount.denominator != 0;
        payoffs = json_appended(payoffs, json_string(amount_text(amount, JSON_PLACES).text));
        chances =
            json_appended(chances, json_string(amount_text(as_chance(amount), JSON_PLACES).text));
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
        object = json_with(object, "win_probabilities", json_incref(chances));
    if (verdict->proven && verdict->payoffs[focus(solved)].denominator == 1)
        object =
            json_with(object, "score", json_integer(verdict->payoffs[focus(solved)].numerator));
    json_decref(payoffs);
    json_decref(chances);
    return json_with(object, "payoff_bounds", bounds);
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
    if (verdict->move_name)
        fprintf(out, "Best move: %s\n", verdict->move_name);
}

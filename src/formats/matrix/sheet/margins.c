/* Rows and columns of totals, minima or probabilities. A label alone proves little, since a
 * strategy may be called anything, so the numbers must bear it out. */
#include "formats/matrix/sheet/ambiguity.h"
#include <math.h>

typedef struct span {
    slong first, end;
} span;

/* One of a player's strategies. */
typedef struct line {
    const saddle_matrix *matrix;
    int player;
    slong own;
    span across; /* the other player's strategies, without those that may be margins */
} line;

static margin_name name_of(const saddle_matrix *matrix, int player, slong own) {
    return saddle_margin_named(label_at(matrix, player, own));
}

static span without_margins(const saddle_matrix *matrix, int player) {
    slong count = count_of(matrix, player);
    span kept = {name_of(matrix, player, 0).kind == MARGIN_PROBABILITY, count};
    while (kept.end > 0 && count - kept.end < MOST_MARGINS &&
           name_of(matrix, player, kept.end - 1).kind)
        kept.end--;
    return kept.end - kept.first < 2 ? (span){0, count} : kept;
}

static bool is_whole(double number) {
    return number == floor(number);
}

static bool cell_summarises(line at, slong other, span rest, margin_kind kind) {
    double given = number_at(at.matrix, at.player, at.own, other);
    double sum = 0;
    double least = INFINITY;
    double greatest = -INFINITY;
    bool rounded = !is_whole(given);
    for (slong own = rest.first; own < rest.end; own++) {
        double payoff = number_at(at.matrix, at.player, own, other);
        sum += payoff;
        least = fmin(least, payoff);
        greatest = fmax(greatest, payoff);
        rounded |= !is_whole(payoff);
    }
    double slack = rounded ? 0.02 * fmax(fabs(least), fabs(greatest)) : 0;
    switch (kind) {
    case MARGIN_TOTAL:
        return fabs(given - sum) <= slack;
    case MARGIN_MEAN:
        return fabs(given - sum / (double)(rest.end - rest.first)) <=
               fmax(slack, fabs(given) >= 20 ? 0.5 : 0);
    case MARGIN_REGRET:
        return given >= 0;
    case MARGIN_EXPECTATION:
        return given >= least && given <= greatest;
    default:
        return given == (kind == MARGIN_MINIMUM ? least : greatest);
    }
}

/* Under a likely name, it may have mistakes in it. */
static bool summarises(line at, span rest, margin_name name) {
    slong count = at.across.end - at.across.first;
    slong fitting = 0;
    if (rest.end - rest.first < 2 || (at.own >= rest.first && at.own < rest.end))
        return false;
    for (slong other = at.across.first; other < at.across.end; other++)
        if (fitting == other - at.across.first || name.strength >= NAME_LIKELY)
            fitting += cell_summarises(at, other, rest, name.kind);
    return fitting == count || (name.strength >= NAME_LIKELY && 2 * fitting > count);
}

static bool is_whole_line(line at) {
    for (slong other = at.across.first; other < at.across.end; other++)
        if (!is_whole(number_at(at.matrix, at.player, at.own, other)))
            return false;
    return true;
}

static bool is_distribution(line at, bool likely) {
    double sum = 0;
    double greatest = 0;
    for (slong other = at.across.first; other < at.across.end; other++) {
        double share = number_at(at.matrix, at.player, at.own, other);
        if (share < 0)
            return false;
        sum += share;
        greatest = fmax(greatest, share);
    }
    if (likely)
        return greatest <= 1 || fabs(sum - 100) <= 1.5;
    return fabs(sum - 1) <= 0.015 && greatest < 1;
}

static bool is_summary(line at, margin_name name) {
    return summarises(at, (span){0, at.own}, name) ||
           summarises(at, without_margins(at.matrix, at.player), name);
}

static margin_kind kind_of_unnamed(line at) {
    if (is_distribution(at, false))
        return MARGIN_PROBABILITY;
    for (margin_kind kind = MARGIN_TOTAL; kind <= MARGIN_MAXIMUM; kind++)
        if (is_summary(at, (margin_name){kind, NAME_POSSIBLE}))
            return kind;
    return MARGIN_UNLABELLED;
}

/* "Worst" is the least for one player and the greatest for the other; "EV" needs a fraction. */
static margin_kind kind_of_vague_name(line at) {
    for (margin_kind kind = MARGIN_MINIMUM; kind <= MARGIN_MAXIMUM; kind++)
        if (is_summary(at, (margin_name){kind, NAME_POSSIBLE}))
            return kind;
    bool may_be_ev = (*label_at(at.matrix, at.player, at.own) | ' ') == 'e' && !is_whole_line(at);
    return may_be_ev && is_summary(at, (margin_name){MARGIN_EXPECTATION, NAME_POSSIBLE})
               ? MARGIN_EXPECTATION
               : MARGIN_NONE;
}

static bool totals_pairs(line at) {
    bool fits = at.own > 1;
    LOCAL_RATIONAL(sum);
    for (slong i = 2 * at.across.first; fits && i < 2 * at.across.end; i++) {
        const fmpq *payoff =
            matrix_cell(at.matrix, matrix_meeting(at.matrix, at.player, 0, i / 2)) + i % 2;
        fmpq_zero(sum);
        for (slong own = 0; own < at.own; own++, payoff += 2 * at.matrix->players[at.player].stride)
            fmpq_add(sum, sum, payoff);
        fits = fmpq_equal(sum, payoff);
    }
    return fits;
}

/* Whatever its label, it is a coincidence that the only line with fractions should sum to 1. Two
 * halves are common payoffs, though. */
static bool is_lone_distribution(line at) {
    if (at.own < 2 || !is_distribution(at, false) ||
        (at.across.end - at.across.first == 2 &&
         number_at(at.matrix, at.player, at.own, at.across.first) == 0.5))
        return false;
    if (at.matrix->players[at.player].labels) {
        const char *label = label_at(at.matrix, at.player, at.own);
        const char *before = label_at(at.matrix, at.player, at.own - 1);
        if (saddle_names_opting_out(label) || saddle_labels_alike(before, label))
            return false;
    }
    while (at.own-- > 0)
        if (!is_whole_line(at))
            return false;
    return true;
}

static margin_kind kind_of_last(line at, bool single_numbers) {
    margin_name name = name_of(at.matrix, at.player, at.own);
    if (!single_numbers)
        return name.kind == MARGIN_TOTAL && !matrix_is_zero_sum(at.matrix) && totals_pairs(at)
                   ? MARGIN_TOTAL
                   : MARGIN_NONE;
    if (is_lone_distribution(at))
        return MARGIN_PROBABILITY;
    if (!at.matrix->players[at.player].labels)
        return MARGIN_NONE;
    if (!*label_at(at.matrix, at.player, at.own))
        return kind_of_unnamed(at);
    /* The last of Min, Mid and Max is a strategy, and so is the last of x and y. */
    if (!name.kind || (name.strength == NAME_POSSIBLE && name_of(at.matrix, at.player, 0).kind &&
                       saddle_labels_alike(label_at(at.matrix, at.player, 0),
                                           label_at(at.matrix, at.player, at.own))))
        return MARGIN_NONE;
    if (name.kind == MARGIN_EXPECTATION && name.strength == NAME_POSSIBLE)
        return kind_of_vague_name(at);
    bool fits = name.kind == MARGIN_PROBABILITY
                    ? (name.strength || at.own > 1) && is_distribution(at, name.strength)
                    : is_summary(at, name);
    return fits ? name.kind : MARGIN_NONE;
}

static margin_kind kind_of_first(line at) {
    const char *label = label_at(at.matrix, at.player, 0);
    margin_name name = saddle_margin_named(label);
    span rest = {1, at.own + 1};
    at.own = 0;
    if (!*label)
        return at.matrix->players[at.player].labels ? MARGIN_UNLABELLED : MARGIN_NONE;
    bool alike = saddle_labels_alike(label, label_at(at.matrix, at.player, 1));
    bool fits = name.kind == MARGIN_PROBABILITY
                    ? (name.strength || !alike) && is_distribution(at, name.strength)
                    : name.kind == MARGIN_TOTAL && name.strength && summarises(at, rest, name);
    return fits ? name.kind : MARGIN_NONE;
}

/* After an empty row, the numbers alone are sign enough. */
static margin_kind kind_set_apart(line at) {
    margin_kind kind = kind_of_unnamed(at);
    return kind == MARGIN_UNLABELLED ? MARGIN_NONE : kind;
}

/* With no labels, only totals on both sides are too much of a coincidence; and 1, 2, 3 times 1, 2,
 * 3 is none. */
static bool has_bare_totals(const saddle_matrix *matrix) {
    for (int player = 0; player < 2; player++) {
        slong last = count_of(matrix, player) - 1;
        line at = {matrix, player, last, {0, count_of(matrix, !player)}};
        if (matrix->players[player].labels ||
            !summarises(at, (span){0, last}, (margin_name){MARGIN_TOTAL, NAME_POSSIBLE}))
            return false;
    }
    double first = number_at(matrix, ROW_PLAYER, 0, 0);
    return first * number_at(matrix, ROW_PLAYER, 1, 1) !=
               number_at(matrix, ROW_PLAYER, 0, 1) * number_at(matrix, ROW_PLAYER, 1, 0) &&
           fabs(number_at(matrix, ROW_PLAYER, count_of(matrix, ROW_PLAYER) - 1,
                          count_of(matrix, COLUMN_PLAYER) - 1)) > 1;
}

margin saddle_find_margin(const saddle_matrix *matrix, bool single_numbers, bool set_apart) {
    for (int player = 0; player < 2; player++) {
        line at = {matrix, player, count_of(matrix, player) - 1, without_margins(matrix, !player)};
        if (at.own == 0)
            continue;
        margin_kind kind = kind_of_last(at, single_numbers);
        if (!kind && single_numbers && set_apart && player == ROW_PLAYER)
            kind = kind_set_apart(at);
        if (kind)
            return (margin){.kind = kind, .player = player};
        if (single_numbers && kind_of_first(at))
            return (margin){.kind = kind_of_first(at), .player = player, .first = true};
    }
    if (single_numbers && has_bare_totals(matrix))
        return (margin){.kind = MARGIN_TOTAL, .player = ROW_PLAYER, .both = true};
    return (margin){0};
}

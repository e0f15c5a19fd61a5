#include "render/continuous/continuous_report.h"

#include "matrix/rounding.h"
#include "text/setting.h"
#include "text/simple_fraction.h"

phrase saddle_fraction_words(double number) {
    enum { LARGEST_DENOMINATOR = 10000 };
    double denominator =
        saddle_simple_denominator(number, DBL_EPSILON * fabs(number), LARGEST_DENOMINATOR);
    if (denominator == 0)
        return (phrase){""};
    return denominator == 1 ? saddle_phrase("%.0f", number + 0.0)
                            : saddle_phrase("%.0f/%.0f", number * denominator, denominator);
}

phrase saddle_action_words(const saddle_matrix *matrix, int player, double action) {
    const matrix_player *owner = matrix->players + player;
    if (!owner->has_interval)
        return saddle_strategy_words(matrix, player, (slong)action);
    if (action == floor(action) && fabs(action) < 1e15)
        return saddle_phrase("%.0f", action + 0.0);
    double needed = 2 + log10(fabs(action) / (ACTION_TOLERANCE * action_scale(owner, action)));
    return saddle_phrase("%.*g", (int)fmin(fmax(needed, 7), DBL_DECIMAL_DIG), action);
}

/* A fraction is only named where the decimal does not end. */
static phrase with_fraction(phrase decimal, double number) {
    phrase fraction = saddle_fraction_words(number);
    return strchr(fraction.text, '/') && strtod(decimal.text, NULL) != number
               ? saddle_phrase("%s (about %s)", decimal.text, fraction.text)
               : decimal;
}

static phrase full_action(const saddle_matrix *matrix, int player, double action) {
    /* Further digits would only tell of the sample. */
    if (matrix->random && matrix->players[player].has_interval)
        return saddle_phrase("about %.3g", action);
    return with_fraction(saddle_action_words(matrix, player, action), action);
}

static bool have_same_choice(const matrix_player *a, const matrix_player *b) {
    return a->has_interval && b->has_interval && a->from == b->from && a->to == b->to;
}

static void add_choices(document *page, const saddle_matrix *matrix) {
    int players = matrix->player_count;
    for (int first = 0, end = 1; first < players; first = end++) {
        const matrix_player *owner = matrix->players + first;
        while (end < players && have_same_choice(owner, matrix->players + end))
            end++;
        saddle_add(page, " ");
        for (int player = first; player < end; player++)
            saddle_add(page, "%s%s", player_joint(player - first, end - first),
                       saddle_player_words(matrix, player).text);
        saddle_add(page, end - first > 1 ? " each choose " : " chooses ");
        if (owner->has_interval)
            saddle_add(page, "any number from %s to %s.",
                       saddle_action_words(matrix, first, owner->from).text,
                       saddle_action_words(matrix, first, owner->to).text);
        else
            saddle_add(page, "from a list of %s.",
                       saddle_phrase_count((uint64_t)owner->count, "action", "actions").text);
    }
}

void saddle_continuous_introduce(document *page, const continuous_solution *solved) {
    const saddle_matrix *matrix = solved->matrix;
    saddle_say(page, "A continuous game.");
    add_choices(page, matrix);
    saddle_add(page, " All that follows is approximate.");
    if (matrix->random)
        saddle_add(page,
                   " Payoffs are random, so it is about the means of the same %d draws at every "
                   "point; other draws may give other answers.",
                   MATRIX_EVALUATION_DRAWS);
    if (!solved->met_gap)
        return;
    for (int player = 0; player < matrix->player_count; player++)
        saddle_add(page, "%s%s",
                   player ? ", " : " Points where a payoff is infinite or undefined, as at (",
                   saddle_action_words(matrix, player, solved->gap.at[player]).text);
    saddle_add(page, "), are not counted as equilibria.");
}

static void add_payoffs(document *page, const saddle_matrix *matrix, const finding *found) {
    int players = matrix->player_count;
    for (int player = 0; player < players; player++)
        saddle_add(page, "%s%.7g for %s", player_joint(player, players),
                   finding_payoff(found, player), saddle_player_words(matrix, player).text);
    saddle_add(page, ".");
}

static void add_mixture(document *page, const saddle_matrix *matrix, int player,
                        const mixture *strategy, size_t most) {
    enum { MOST_NAMED = 12 };
    const atom *atoms = strategy->items;
    if (strategy->count > MOST_NAMED && most != SIZE_MAX && matrix->players[player].has_interval) {
        double mean = 0;
        for (size_t i = 0; i < strategy->count; i++)
            mean += atoms[i].probability * atoms[i].action;
        saddle_add(page, "mixes %s actions from %s to %s, with a mean of %.4g; %s lists them",
                   saddle_phrase_number(strategy->count).text,
                   saddle_action_words(matrix, player, atoms[0].action).text,
                   saddle_action_words(matrix, player, array_last(*strategy).action).text, mean,
                   SETTING("json"));
        return;
    }
    for (size_t i = 0; i < strategy->count; i++) {
        saddle_add(page, "%s%s", i ? ", " : "", full_action(matrix, player, atoms[i].action).text);
        if (strategy->count > 1)
            saddle_add(
                page, " with probability %s",
                with_fraction(saddle_phrase("%.7g", atoms[i].probability), atoms[i].probability)
                    .text);
    }
}

static void report_strategies(document *page, const saddle_matrix *matrix, const finding *found,
                              size_t most) {
    static const char *const sides[] = {"just below ", "", "just above "};
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_document_item(page, saddle_player_words(matrix, player));
        if (found->is_mixed)
            add_mixture(page, matrix, player, found->strategies + player, most);
        else
            saddle_add(page, "%s%s", sides[1 + found->pure.sides[player]],
                       full_action(matrix, player, found->pure.shown.at[player]).text);
    }
}

static void report_continuum(document *page, const saddle_matrix *matrix,
                             const finding_group *group, size_t first) {
    document_gap(page);
    saddle_say(page, "%s %zu to %zu are points of a continuum, in which ",
               group->kind == FOUND_LIMIT ? "Limits" : "Equilibria", first + 1,
               first + group->members.count);
    for (int player = 0; player < matrix->player_count; player++) {
        bool varies = group->high.at[player] > group->low.at[player];
        saddle_add(page, "%s%s plays %s%s", player_joint(player, matrix->player_count),
                   saddle_player_words(matrix, player).text, varies ? "from " : "",
                   saddle_action_words(matrix, player, group->low.at[player]).text);
        if (varies)
            saddle_add(page, " to %s",
                       saddle_action_words(matrix, player, group->high.at[player]).text);
    }
    saddle_add(page, ". They are extremes and a point between; other actions in those ranges need "
                     "not go together.");
}

static void report_kind(document *page, const continuous_solution *solved, finding_kind kind,
                        size_t most) {
    size_t count = kind == FOUND_EQUILIBRIUM ? solved->count : solved->other_count;
    size_t named = 0;
    for (size_t i = 0; i < solved->groups.count && named < most; i++) {
        const finding_group *group = solved->groups.items + i;
        if (group->kind == kind && is_continuum(group))
            report_continuum(page, solved->matrix, group, named);
        for (size_t j = 0; group->kind == kind && j < group->members.count; j++) {
            if (count > 1 && !is_continuum(group))
                document_gap(page);
            if (count > 1)
                saddle_say(page, "%s %zu pays ", kind == FOUND_LIMIT ? "Limit" : "Equilibrium",
                           ++named);
            else
                saddle_say(page, "It pays ");
            add_payoffs(page, solved->matrix, group->members.items + j);
            report_strategies(page, solved->matrix, group->members.items + j, most);
        }
    }
    if (count > 1 && named < count)
        saddle_say_unlisted(page, count - named);
}

static void report_count(document *page, const continuous_solution *solved) {
    size_t single = 0;
    size_t continua = 0;
    for (size_t i = 0; i < solved->groups.count; i++)
        if (solved->groups.items[i].kind == FOUND_EQUILIBRIUM)
            ++*(is_continuum(solved->groups.items + i) ? &continua : &single);
    bool alone = solved->matrix->player_count == 1;
    phrase singles = alone ? saddle_phrase_count(single, "best choice", "best choices")
                           : saddle_phrase_count(single, "pure equilibrium", "pure equilibria");
    phrase others =
        saddle_phrase("%s of %s", saddle_phrase_count(continua, "continuum", "continua").text,
                      single  ? "them"
                      : alone ? "best choices"
                              : "pure equilibria");
    if (solved->count > 0 && saddle_finding_at(solved, 0, NULL)->is_mixed)
        saddle_say(page, "The search found no pure equilibrium, and 1 mixed one.");
    else if (solved->count > 0)
        saddle_say(page, "The search found %s%s%s.", single ? singles.text : "",
                   single && continua ? " and " : "", continua ? others.text : "");
    else
        saddle_say(page, "The search found no %s.", alone ? "best choice" : "pure equilibrium");
}

static void add_what_is_missing(document *page, const continuous_solution *solved) {
    saddle_add(page, solved->count > 0 ? " There may be others: " : " There may be one: ");
    if (solved->stopped)
        saddle_add(page, "it was stopped");
    else if (solved->wanted_one && solved->count > 0)
        saddle_add(page, "it sought only one");
    else if (solved->gave_up && !solved->wanted_all)
        saddle_add(page, "it left some starting points untried, and %s tries more", SETTING("all"));
    else
        saddle_add(page, "a numerical search can miss %s", solved->count > 0 ? "some" : "it");
    saddle_add(page, solved->sought_mixed || solved->matrix->player_count == 1
                         ? "."
                         : ". Mixed equilibria were not sought.");
}

static void report_nearest(document *page, const continuous_solution *solved, size_t most) {
    const saddle_matrix *matrix = solved->matrix;
    const finding *found = saddle_finding_at(solved, 0, NULL);
    document_gap(page);
    saddle_say(page, "The nearest that it came is not an equilibrium%s. It pays ",
               found->is_mixed ? ", but mixes a limited number of actions" : "");
    add_payoffs(page, matrix, found);
    report_strategies(page, matrix, found, most);
    saddle_say(page,
               "Over the whole of each interval, its regret is %.3g: ", finding_regret(found));
    for (int player = 0; player < matrix->player_count; player++) {
        const regret_check *each = found->checks + player;
        saddle_add(page, "%s%s gains ", player_joint(player, matrix->player_count),
                   saddle_player_words(matrix, player).text);
        if (is_best_responding(each))
            saddle_add(page, "nothing");
        else
            saddle_add(page, "%.3g by switching to %s", each->gain,
                       saddle_deviation_words(matrix, player, each->deviation).text);
    }
    saddle_add(page, ".");
}

phrase saddle_deviation_words(const saddle_matrix *matrix, int player, double action) {
    const matrix_player *owner = matrix->players + player;
    double rounded = saddle_short_action(owner, action, 1e-14 * action_scale(owner, action));
    return saddle_phrase("%s%s",
                         rounded == action  ? ""
                         : action < rounded ? "just below "
                                            : "just above ",
                         saddle_action_words(matrix, player, rounded).text);
}

static void report_value(document *page, const continuous_solution *solved) {
    double bounds[2];
    if (!saddle_continuous_bounds(solved, bounds))
        return;
    phrase player = saddle_player_words(solved->matrix, ROW_PLAYER);
    if (solved->groups.items[0].kind != FOUND_NEAREST)
        saddle_say(page, "Value: about %.7g for %s.",
                   finding_payoff(saddle_finding_at(solved, 0, NULL), ROW_PLAYER), player.text);
    else
        saddle_say(page, "Value, if it has one: between about %.7g and %.7g for %s.", bounds[0],
                   bounds[1], player.text);
}

void saddle_continuous_report(document *page, const continuous_solution *solved, size_t most) {
    report_value(page, solved);
    report_count(page, solved);
    add_what_is_missing(page, solved);
    report_kind(page, solved, FOUND_EQUILIBRIUM, most);
    if (solved->count > 0) {
        document_gap(page);
        saddle_say(page,
                   "Checked against best responses over the whole of each interval: no deviation "
                   "was found that gains more than %g%s.",
                   solved->tolerance, solved->matrix->random ? " in these draws" : "");
    }
    if (solved->action_tolerance > 0 && solved->count > 0)
        saddle_add(page, " Actions are refined to a tolerance of %g.", solved->action_tolerance);
    if (solved->other_count == 0)
        return;
    if (array_last(solved->groups).kind == FOUND_NEAREST) {
        report_nearest(page, solved, most);
        return;
    }
    document_gap(page);
    saddle_say(page,
               "%s, as a payoff jumps there. But the nearer that play comes from the side named, "
               "the less anyone can gain by deviating.",
               solved->other_count == 1 ? "This limit is not an equilibrium"
                                        : "These limits are not equilibria");
    report_kind(page, solved, FOUND_LIMIT, most);
}

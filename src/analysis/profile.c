#include "analysis/profile.h"

#include "base/error.h"
#include "base/platform/locale.h"
#include "base/text.h"
#include "matrix/rounding.h"
#include <string.h>
#include <strings.h>

typedef struct strategy_reader {
    const saddle_matrix *matrix;
    int player;
    fmpq *shares;
    saddle_error *error;
} strategy_reader;

static char *trimmed(char *text, const char *unwanted) {
    text += strspn(text, unwanted);
    for (char *end = text + strlen(text); end > text && strchr(unwanted, end[-1]);)
        *--end = '\0';
    return text;
}

/* In the same letter case if there is one, and else in any. -1 for none, and -2 for several. */
static slong find_label(const strategy_reader *reader, const char *label) {
    slong found = -1;
    for (int pass = 0; pass < 2 && found == -1; pass++)
        for (slong i = 0; i < reader->matrix->players[reader->player].count; i++)
            if ((pass ? strcasecmp : strcmp)(label,
                                             matrix_label(reader->matrix, reader->player, i)) == 0)
                found = found == -1 ? i : -2;
    return found;
}

static saddle_status refuse_label(const strategy_reader *reader, const char *label) {
    enum { MOST_NAMED = 8 };
    const saddle_matrix *matrix = reader->matrix;
    int length = saddle_quotable(label, strlen(label));
    if (find_label(reader, label) == -2)
        return SADDLE_REFUSE(
            reader->error, "%.*s has several strategies called '%.*s'; give probabilities",
            SADDLE_QUOTED(matrix_player_name(matrix, reader->player)), length, label);
    slong count = matrix->players[reader->player].count;
    saddle_error_set(
        reader->error, "%.*s has no strategy '%.*s'; give %ld probabilities, or one of",
        SADDLE_QUOTED(matrix_player_name(matrix, reader->player)), length, label, count);
    for (slong i = 0; i < count && i <= MOST_NAMED; i++)
        saddle_error_append(reader->error, "%s %s", i ? "," : "",
                            i < MOST_NAMED ? matrix_label(matrix, reader->player, i) : "...");
    return SADDLE_BAD_INPUT;
}

static bool read_share(const char *text, fmpq *share) {
    rational_reading reading = saddle_rational_read(text, '.', share);
    return reading.length > 0 && !text[reading.length] && !reading.fault;
}

static saddle_status read_labelled(const strategy_reader *reader, char *text) {
    char *rest = NULL;
    for (char *part = strtok_r(text, ",", &rest); part; part = strtok_r(NULL, ",", &rest)) {
        char *sign = strrchr(part, '=') ? strrchr(part, '=') : strrchr(part, ':');
        if (sign)
            *sign = '\0';
        slong strategy = find_label(reader, part = trimmed(part, " "));
        if (strategy < 0)
            return refuse_label(reader, part);
        if (!fmpq_is_zero(reader->shares + strategy))
            return SADDLE_REFUSE(reader->error, "'%.*s' is given twice",
                                 saddle_quotable(part, strlen(part)), part);
        if (!sign || !read_share(trimmed(sign + 1, " "), reader->shares + strategy))
            return SADDLE_REFUSE(reader->error, "'%.*s' needs a probability, as in %.*s=1/2",
                                 saddle_quotable(part, strlen(part)), part,
                                 saddle_quotable(part, strlen(part)), part);
    }
    return SADDLE_OK;
}

static saddle_status read_shares(const strategy_reader *reader, char *text) {
    slong count = reader->matrix->players[reader->player].count;
    slong strategy = find_label(reader, text = trimmed(text, " "));
    if (strategy == -1)
        strategy = find_label(reader, text = trimmed(text, " []()"));
    if (strategy >= 0) {
        fmpq_one(reader->shares + strategy);
        return SADDLE_OK;
    }
    if (strpbrk(text, "=:"))
        return read_labelled(reader, text);
    if (strategy == -2 || text[strspn(text, "0123456789.,/%eE+- ")] ||
        (count > 1 && !strpbrk(text, ", ")))
        return refuse_label(reader, text);
    slong given = 0;
    char *rest = NULL;
    for (char *part = strtok_r(text, ", ", &rest); part;
         part = strtok_r(NULL, ", ", &rest), given++)
        if (given < count && !read_share(part, reader->shares + given))
            return refuse_label(reader, part);
    if (given == count)
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "%.*s has %ld strategies, but %ld probabilities are given",
                         SADDLE_QUOTED(matrix_player_name(reader->matrix, reader->player)), count,
                         given);
}

/* `shares` has room for their sum after them. */
static saddle_status check_shares(const strategy_reader *reader, slong count, bool decimal) {
    fmpq *sum = reader->shares + count;
    rationals_sum(sum, reader->shares, count);
    for (slong i = 0; i < count; i++)
        if (fmpq_sgn(reader->shares + i) < 0)
            return SADDLE_REFUSE(reader->error, "the probability %s is negative",
                                 saddle_rational_show(reader->shares + i, decimal).text);
    if (fmpq_is_one(sum))
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "the probabilities of %.*s sum to %s, not 1%s",
                         SADDLE_QUOTED(matrix_player_name(reader->matrix, reader->player)),
                         saddle_rational_show(sum, decimal).text,
                         decimal ? "; fractions such as 1/3 are exact" : "");
}

/* A number in the player's interval. A label of the grid stands for its point, to all digits. */
static saddle_status read_action(const strategy_reader *reader, const char *text, double *action) {
    IN_C_LOCALE;
    const matrix_player *owner = reader->matrix->players + reader->player;
    slong strategy = find_label(reader, text);
    fmpq_t number;
    fmpq_init(number);
    *action = NAN;
    if (strategy >= 0)
        *action = matrix_action(owner, strategy);
    else if (read_share(text, number)) /* Only strtod rounds a long decimal to the nearest. */
        *action =
            text[strspn(text, "0123456789.eE+-")] ? rational_to_double(number) : strtod(text, NULL);
    fmpq_clear(number);
    if (*action >= owner->from && *action <= owner->to)
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "%.*s has no action '%.*s'; give a number from %s to %s",
                         SADDLE_QUOTED(matrix_player_name(reader->matrix, reader->player)),
                         SADDLE_QUOTED(text), saddle_shortest_decimal(owner->from).text,
                         saddle_shortest_decimal(owner->to).text);
}

/* "1/3", or "0=1/2, 1=1/2". */
static saddle_status read_actions(tested_profile *tested, int player, char *text,
                                  saddle_error *error) {
    slong most = 1;
    for (const char *at = text; (at = strchr(at, ',')); at++)
        most++;
    strategy_reader reader = {tested->matrix, player, rationals_new(most + 1), error};
    bool decimal = false;
    saddle_status status = SADDLE_OK;
    char *rest = NULL;
    fmpq *share = reader.shares;
    for (char *part = strtok_r(text, ",", &rest); part && status == SADDLE_OK;
         part = strtok_r(NULL, ",", &rest), share++) {
        char *sign = strpbrk(part, "=:");
        if (sign)
            *sign++ = '\0';
        decimal |= sign && strchr(sign, '.');
        double action = 0;
        status = read_action(&reader, part = trimmed(part, " []()"), &action);
        if (status == SADDLE_OK &&
            ((!sign && most > 1) || !read_share(sign ? trimmed(sign, " []()") : "1", share)))
            status = SADDLE_REFUSE(error, "'%.*s' needs a probability, as in %.*s=1/2",
                                   SADDLE_QUOTED(part), SADDLE_QUOTED(part));
        if (!fmpq_is_zero(share))
            room_push(tested->actions[player], (atom){action, rational_to_double(share)});
    }
    if (status == SADDLE_OK)
        status = check_shares(&reader, most, decimal);
    rationals_free(reader.shares, most + 1);
    return status;
}

static bool is_probability_list(const char *text, slong count) {
    slong given = 0;
    for (const char *at = text; *(at += strspn(at, ", []()")); at += strcspn(at, ", []()"))
        given++;
    return given == count && !strpbrk(text, "=:");
}

static saddle_status read_strategy(tested_profile *tested, int player, char *text,
                                   saddle_error *error) {
    const matrix_player *owner = tested->matrix->players + player;
    slong count = owner->count;
    if (owner->has_interval && !is_probability_list(text, count))
        return read_actions(tested, player, text, error);
    strategy_reader reader = {tested->matrix, player, rationals_new(count + 1), error};
    bool decimal = strchr(text, '.') != NULL;
    saddle_status status = read_shares(&reader, text);
    if (status == SADDLE_OK)
        status = check_shares(&reader, count, decimal);
    if (status == SADDLE_OK && !tested->matrix->continuous)
        tested->strategies[player] = saddle_mix_of_fractions(reader.shares, count);
    for (slong i = 0; tested->matrix->continuous && i < count; i++)
        if (!fmpq_is_zero(reader.shares + i))
            room_push(tested->actions[player],
                      (atom){matrix_action(owner, i), rational_to_double(reader.shares + i)});
    rationals_free(reader.shares, count + 1);
    return status;
}

/* Without a semicolon, the players' parts are lists in brackets, or single labels. */
static void mark_parts(char *text, int players) {
    if (players == 1 || strchr(text, ';'))
        return;
    bool lists = strstr(text, "],") || strstr(text, "),");
    char separator = strchr(text, ',') ? ',' : ' ';
    for (char *at = text; *at; at++)
        if (*at == separator && at > text && (lists ? strchr("])", at[-1]) != NULL : at[-1] != ';'))
            *at = ';';
}

static saddle_status read_profile(tested_profile *tested, char *text, saddle_error *error) {
    int players = tested->matrix->player_count;
    mark_parts(text = trimmed(text, " ;\n"), players);
    int parts = 1;
    for (const char *at = text; (at = strchr(at, ';')); at++)
        parts++;
    if (parts != players)
        return SADDLE_REFUSE(
            error,
            "give a strategy for each of the %d players, with ';' between them, as "
            "in \"1/2, 1/2; %s\"",
            players, matrix_label(tested->matrix, players - 1, 0));
    saddle_status status = SADDLE_OK;
    for (int player = 0; player < players && status == SADDLE_OK; player++) {
        size_t length = strcspn(text, ";");
        text[length] = '\0';
        status = read_strategy(tested, player, text, error);
        text += length + 1;
    }
    return status;
}

static void test_deviations(tested_profile *tested) {
    int players = tested->matrix->player_count;
    const mix *profile[MATRIX_MAX_PLAYERS];
    for (int player = 0; player < players; player++)
        profile[player] = tested->strategies + player;
    for (int player = 0; player < players; player++) {
        player_regret *view = tested->outlooks + player;
        saddle_regret_init(view);
        tested->alternatives[player] = rationals_new(profile[player]->count);
        saddle_regret_find(view, tested->matrix, profile, player, tested->alternatives[player]);
        tested->best_responses[player] = (size_t)view->best_response;
    }
}

static void publish(tested_profile *tested) {
    int players = tested->matrix->player_count;
    bool exact = !tested->matrix->approximation;
    tested->public.is_equilibrium = true;
    for (int player = 0; player < players; player++) {
        tested->public.is_equilibrium &= fmpq_is_zero(&tested->outlooks[player].gain) != 0;
        saddle_numbers_add(&tested->numbers, &tested->outlooks[player].payoff, exact);
    }
    for (int player = 0; player < players; player++)
        saddle_numbers_add(&tested->numbers, &tested->outlooks[player].gain, exact);
    tested->public.payoffs = saddle_numbers_finish(&tested->numbers);
    tested->public.gains = tested->public.payoffs + players;
    tested->public.best_responses = tested->best_responses;
    tested->public.deviations = tested->shown ? tested->deviations : NULL;
}

saddle_status saddle_matrix_test_profile(const saddle_matrix *matrix, const char *profile,
                                         saddle_profile_test **test, saddle_error *error) {
    *test = NULL;
    GUARDED_MAKING(test, 0, error);
    tested_profile *tested = saddle_room_for(1, sizeof *tested);
    char *text = strdup(profile);
    room_insist(text != NULL);
    tested->matrix = matrix;
    saddle_status status = read_profile(tested, text, error);
    free(text);
    if (status == SADDLE_OK && matrix->continuous)
        status = saddle_test_continuous_profile(tested, error);
    else if (status == SADDLE_OK)
        test_deviations(tested);
    if (status != SADDLE_OK) {
        saddle_profile_test_free(&tested->public);
        return status;
    }
    publish(tested);
    *test = &tested->public;
    return SADDLE_OK;
}

void saddle_profile_test_free(saddle_profile_test *test) {
    tested_profile *tested = (tested_profile *)test;
    if (!tested)
        return;
    GUARDED_FREEING;
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++) {
        rationals_free(tested->alternatives[player], tested->strategies[player].count);
        saddle_mix_release(tested->strategies + player);
        saddle_regret_release(tested->outlooks + player);
    }
    for (int player = 0; player < SADDLE_MAX_PLAYERS; player++)
        free(tested->actions[player].items);
    saddle_matrix_free(tested->shown);
    saddle_numbers_release(&tested->numbers);
    free(tested);
}

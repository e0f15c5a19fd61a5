#include "analysis/profile/profile_reader.h"

#include "base/error.h"
#include "base/platform/locale.h"
#include "base/text.h"
#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct strategy_reader {
    const saddle_matrix *matrix;
    int player;
    fmpq *shares;
    saddle_error *error;

    /* Of the decimals so far. */
    double long_slack, most_places;
    size_t short_count;
    bool is_marked;
} strategy_reader;

enum { NO_LABEL = -1, SEVERAL_LABELS = -2, PLAINLY_ROUNDED_PLACES = 6 };

/* The two arguments of a %.*s. */
#define QUOTED_PLAYER(reader) SADDLE_QUOTED(matrix_player_name((reader)->matrix, (reader)->player))

static char *trimmed(char *text, const char *unwanted) {
    text += strspn(text, unwanted);
    for (char *end = text + strlen(text); end > text && strchr(unwanted, end[-1]);)
        *--end = '\0';
    return text;
}

enum { SAME_CASE, ANY_CASE, AS_CLIPPED, WAYS_TO_MATCH };

static bool is_label(const char *text, const char *label, int way) {
    if (way != AS_CLIPPED)
        return (way == ANY_CASE ? strcasecmp : strcmp)(text, label) == 0;
    const char *cut = strstr(text, "…");
    return cut && !cut[strlen("…")] && strncmp(text, label, (size_t)(cut - text)) == 0;
}

/* By the first of those ways that finds any. */
static slong find_label(const strategy_reader *reader, const char *label) {
    saddle_guard_poll((uint64_t)reader->matrix->players[reader->player].count);
    slong found = NO_LABEL;
    for (int way = 0; way < WAYS_TO_MATCH && found == NO_LABEL; way++)
        for (slong i = 0; i < reader->matrix->players[reader->player].count; i++)
            if (is_label(label, matrix_label(reader->matrix, reader->player, i), way))
                found = found == NO_LABEL ? i : SEVERAL_LABELS;
    return found;
}

static size_t length_if_ahead(const char *text, const char *label) {
    size_t length = strlen(label);
    return strncasecmp(text, label, length) == 0 && text[length] && strchr(" =:", text[length])
               ? length
               : 0;
}

/* The length of the longest label that begins the text, whose commas are then its own. */
static size_t label_ahead(const strategy_reader *reader, const char *text) {
    size_t longest = 0;
    for (slong i = 0; i < reader->matrix->players[reader->player].count; i++) {
        size_t length = length_if_ahead(text, matrix_label(reader->matrix, reader->player, i));
        longest = FLINT_MAX(longest, length);
    }
    return longest;
}

static saddle_status refuse_label(const strategy_reader *reader, const char *label) {
    enum { MOST_NAMED = 8 };
    const saddle_matrix *matrix = reader->matrix;
    if (find_label(reader, label) == SEVERAL_LABELS)
        return SADDLE_REFUSE(reader->error,
                             "%.*s has several strategies called '%.*s'; give probabilities",
                             QUOTED_PLAYER(reader), SADDLE_QUOTED(label));
    slong count = matrix->players[reader->player].count;
    saddle_error_set(reader->error,
                     "%.*s has no strategy '%.*s'; give %ld probabilities, or one of",
                     QUOTED_PLAYER(reader), SADDLE_QUOTED(label), count);
    for (slong i = 0; i < count && i <= MOST_NAMED; i++)
        saddle_error_append(reader->error, "%s %s", i ? "," : "",
                            i < MOST_NAMED ? matrix_label(matrix, reader->player, i) : "...");
    return SADDLE_BAD_INPUT;
}

static bool read_probability(strategy_reader *reader, char *text, fmpq *share) {
    text = trimmed(text, " ()");
    bool is_marked = strncmp(text, "≈", strlen("≈")) == 0;
    text += is_marked ? strlen("≈") : 0;
    const char *dot = strchr(text, '.');
    const char *exponent = strpbrk(text, "eE");
    if (dot) {
        double places = (double)strspn(dot + 1, "0123456789") + (strchr(text, '%') ? 2 : 0) -
                        (exponent ? strtod(exponent + 1, NULL) : 0);
        reader->long_slack += places >= PLAINLY_ROUNDED_PLACES ? pow(10, -places) / 2 : 0;
        reader->short_count += places < PLAINLY_ROUNDED_PLACES;
        reader->most_places = fmax(reader->most_places, places);
        reader->is_marked |= is_marked;
    }
    return !saddle_rational_read_all(text, share);
}

/* "up=1/3", "up: 1/3", "up 1/3" or "R1 (1/3)". */
static saddle_status read_labelled(strategy_reader *reader, char *text) {
    for (char *rest = text; *(rest += strspn(rest, ", "));) {
        char *part = rest;
        char *tail = part + label_ahead(reader, part);
        rest = tail + strcspn(tail, ",");
        if (*rest)
            *rest++ = '\0';
        part = trimmed(part, " ");
        char *sign = strrchr(tail, '=')             ? strrchr(tail, '=')
                     : strrchr(tail, ':')           ? strrchr(tail, ':')
                     : find_label(reader, part) < 0 ? strrchr(part, ' ')
                                                    : NULL;
        if (sign)
            *sign = '\0';
        slong strategy = find_label(reader, part = trimmed(part, " "));
        if (strategy < 0)
            return refuse_label(reader, part);
        if (!fmpq_is_zero(reader->shares + strategy))
            return SADDLE_REFUSE(reader->error, "'%.*s' is given twice", SADDLE_QUOTED(part));
        if (!sign || !read_probability(reader, sign + 1, reader->shares + strategy))
            return SADDLE_REFUSE(reader->error, "'%.*s' needs a probability, as in %.*s=1/2",
                                 SADDLE_QUOTED(part), SADDLE_QUOTED(part));
    }
    return SADDLE_OK;
}

static saddle_status read_shares(strategy_reader *reader, char *text) {
    slong count = reader->matrix->players[reader->player].count;
    slong strategy = find_label(reader, text = trimmed(text, " "));
    if (strategy == NO_LABEL)
        strategy = find_label(reader, text = trimmed(text, " []()"));
    if (strategy >= 0) {
        fmpq_one(reader->shares + strategy);
        return SADDLE_OK;
    }
    bool has_words = text[strspn(text, "0123456789.,/%eE+- ≈")];
    size_t label = label_ahead(reader, text);
    bool has_pairs = label > 0 && text[label + strspn(text + label, " ")] != ',';
    if (strpbrk(text, "=:") || ((has_words || has_pairs) && strchr(text, ',')))
        return read_labelled(reader, text);
    if (strategy == SEVERAL_LABELS || has_words || (count > 1 && !strpbrk(text, ", ")))
        return refuse_label(reader, text);
    slong given = 0;
    char *rest = NULL;
    for (char *part = strtok_r(text, ", ", &rest); part;
         part = strtok_r(NULL, ", ", &rest), given++)
        if (given < count && !read_probability(reader, part, reader->shares + given))
            return refuse_label(reader, part);
    if (given == count)
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "%.*s has %ld strategies, but %ld probabilities are given",
                         QUOTED_PLAYER(reader), count, given);
}

/* In 0.5, 0.333, 0.167 the first has only dropped its zeros. */
static double slack_of(const strategy_reader *reader) {
    double places = fmin(fmax(2, reader->most_places), PLAINLY_ROUNDED_PLACES);
    return reader->long_slack + (double)reader->short_count * pow(10, -places) / 2;
}

static void add_rounding(digit_rounding *sum, double slack, bool is_plain) {
    sum->slack += slack;
    sum->plain += is_plain ? slack : 0;
}

/* `shares` has room for their sum after them. */
static saddle_status check_shares(const strategy_reader *reader, slong count, bool decimal,
                                  digit_rounding *rounding) {
    const double most_lost = 0.0301;
    double slack = slack_of(reader);
    fmpq *sum = reader->shares + count;
    rationals_sum(sum, reader->shares, count);
    for (slong i = 0; i < count; i++)
        if (fmpq_sgn(reader->shares + i) < 0)
            return SADDLE_REFUSE(reader->error, "the probability %s is negative",
                                 saddle_rational_show(reader->shares + i, decimal).text);
    add_rounding(rounding, slack, reader->is_marked || reader->long_slack > 0 || !fmpq_is_one(sum));
    if (fmpq_is_one(sum) ||
        (slack > 0 && fabs(rational_to_double(sum) - 1) <= fmin(most_lost, slack + 1e-12)))
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "the probabilities of %.*s sum to %s, not 1%s",
                         QUOTED_PLAYER(reader), saddle_rational_show(sum, decimal).text,
                         decimal ? "; fractions such as 1/3 are exact" : "");
}

/* A number in the player's interval. A label of the grid stands for its point, to all digits. */
static saddle_status read_action(const strategy_reader *reader, const char *text, double *action) {
    IN_C_LOCALE;
    const matrix_player *owner = reader->matrix->players + reader->player;
    slong strategy = find_label(reader, text);
    LOCAL_RATIONAL(number);
    *action = NAN;
    if (strategy >= 0)
        *action = matrix_action(owner, strategy);
    else if (!saddle_rational_read_all(text, number)) /* Only strtod rounds to the nearest. */
        *action =
            text[strspn(text, "0123456789.eE+-")] ? rational_to_double(number) : strtod(text, NULL);
    if (*action >= owner->from && *action <= owner->to)
        return SADDLE_OK;
    return SADDLE_REFUSE(reader->error, "%.*s has no action '%.*s'; give a number from %s to %s",
                         QUOTED_PLAYER(reader), SADDLE_QUOTED(text),
                         saddle_shortest_decimal(owner->from).text,
                         saddle_shortest_decimal(owner->to).text);
}

static bool is_long_decimal(const char *text) {
    text += strspn(text, "+-0.");
    size_t length = strspn(text, "0123456789.");
    return length >= PLAINLY_ROUNDED_PLACES && text[length] != '/';
}

/* "1/3", or "0=1/2, 1=1/2". */
static saddle_status read_actions(tested_profile *tested, int player, char *text,
                                  saddle_error *error) {
    slong most = 1;
    for (const char *at = text; (at = strchr(at, ',')); at++)
        most++;
    strategy_reader reader = {tested->matrix, player, rationals_new(most + 1), .error = error};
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
        if (is_long_decimal(part))
            add_rounding(&tested->rounding, ACTION_TOLERANCE / 2, true);
        fmpq_one(share);
        if (status == SADDLE_OK &&
            (sign ? !read_probability(&reader, trimmed(sign, " []()"), share) : most > 1))
            status = SADDLE_REFUSE(error, "'%.*s' needs a probability, as in %.*s=1/2",
                                   SADDLE_QUOTED(part), SADDLE_QUOTED(part));
        if (!fmpq_is_zero(share))
            array_xpush(tested->actions[player], (atom){action, rational_to_double(share)});
    }
    if (status == SADDLE_OK)
        status = check_shares(&reader, most, decimal, &tested->rounding);
    for (size_t i = 0; status == SADDLE_OK && i < tested->actions[player].count; i++)
        tested->actions[player].items[i].probability /= rational_to_double(reader.shares + most);
    rationals_free(reader.shares, most + 1);
    return status;
}

static bool is_probability_list(const char *text, slong count) {
    slong given = 0;
    for (const char *at = text; *(at += strspn(at, ", []()")); at += strcspn(at, ", []()"))
        given++;
    return given == count && !strpbrk(text, "=:");
}

saddle_status saddle_mix_read(const saddle_matrix *matrix, int player, char *text,
                              digit_rounding *rounding, mix *read, saddle_error *error) {
    slong count = matrix->players[player].count;
    strategy_reader reader = {matrix, player, rationals_new(count + 1), .error = error};
    bool decimal = strchr(text, '.') != NULL;
    saddle_status status = read_shares(&reader, text);
    if (status == SADDLE_OK)
        status = check_shares(&reader, count, decimal, rounding);
    if (status == SADDLE_OK)
        *read = saddle_mix_of_fractions(reader.shares, count);
    rationals_free(reader.shares, count + 1);
    return status;
}

static saddle_status read_strategy(tested_profile *tested, int player, char *text,
                                   saddle_error *error) {
    const matrix_player *owner = tested->matrix->players + player;
    if (owner->has_interval && !is_probability_list(text, owner->count))
        return read_actions(tested, player, text, error);
    mix *read = tested->strategies + player;
    saddle_status status =
        saddle_mix_read(tested->matrix, player, text, &tested->rounding, read, error);
    if (!tested->matrix->continuous)
        return status;
    LOCAL_RATIONAL(share);
    for (slong i = 0; i < read->count; i++) {
        mix_probability(read, i, share);
        if (mix_uses(read, i))
            array_xpush(tested->actions[player],
                        (atom){matrix_action(owner, i), rational_to_double(share)});
    }
    saddle_mix_release(read);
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

saddle_status saddle_profile_read(tested_profile *tested, char *text, saddle_error *error) {
    int players = tested->matrix->player_count;
    mark_parts(text = trimmed(text, " ;\n"), players);
    int parts = 1;
    for (const char *at = text; (at = strchr(at, ';')); at++)
        parts++;
    if (parts != players)
        return SADDLE_REFUSE(error,
                             "give a strategy for each of the %d players, with ';' between them, "
                             "as in \"1/2, 1/2; %s\"",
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

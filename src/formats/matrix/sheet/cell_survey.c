#include "formats/matrix/sheet/cell_survey.h"

#include "base/random.h"
#include <flint/ulong_extras.h>
#include <limits.h>
#include <math.h>

static const char digits[] = "0123456789";

static void add_group(group_survey *groups, const char *text, const char *mark) {
    groups->example = groups->example ? groups->example : text;
    groups->cells++;
    groups->ending_in_zero += mark[3] == '0';
}

static void add_halves(halves_survey *halves, const char *text, const char *comma) {
    const char *start = comma;
    while (start > text && isdigit((unsigned char)start[-1]))
        start--;
    int values[2] = {0};
    size_t lengths[2] = {saddle_read_number(start, values),
                         saddle_read_number(comma + 1, values + 1)};
    bool negative = *text == '-' || text_starts(text, "−");
    long signed_values[2] = {negative ? -(long)values[0] : values[0], values[1]};
    for (int side = 0; side < 2; side++) {
        halves->most[side] = FLINT_MAX(halves->most[side], values[side]);
        halves->longest[side] = FLINT_MAX(halves->longest[side], lengths[side]);
        halves->digest[side] += random_next(&(uint64_t){(uint64_t)signed_values[side]});
    }
    if (halves->cells++ == 0) {
        halves->first = signed_values[0];
        halves->sum = signed_values[0] + values[1];
        halves->shortest_second = lengths[1];
    }
    halves->shortest_second = FLINT_MIN(halves->shortest_second, lengths[1]);
    halves->negatives += negative;
    halves->has_zeros |= values[0] == 0 && values[1] == 0;
    halves->equals += signed_values[0] == values[1];
    halves->firsts_differ |= signed_values[0] != halves->first;
    halves->sums_differ |= signed_values[0] + values[1] != halves->sum;
    halves->ends_in_zero |= values[1] % 10 == 0;
    halves->ends_in_tens |= values[1] % 10 == 0 && values[1] > 0;
    halves->not_quarters |= lengths[1] > 2 || values[1] % (lengths[1] == 1 ? 5 : 25) != 0;
    halves->has_unit |= comma[1 + lengths[1]] != '\0';
}

static bool counts_as(const char *text, saddle_comma comma, int count) {
    return saddle_cell_count_as(text, (cell_style){.comma = comma, .accounting = count == 1}) ==
           count;
}

static bool may_be_pair(const char *text, const char *comma) {
    bool leading_zero = comma[1] == '0' && saddle_digit_count(comma + 1) > 1;
    return !leading_zero && !text_starts(text, "-0,") &&
           (!strchr(comma, '%') || comma[-1] == '%') && counts_as(text, SADDLE_COMMA_PAIR, 2);
}

static bool may_be_decimal(const char *text, const char *comma) {
    return isdigit((unsigned char)comma[1]) && !strchr(text, '/') &&
           (*text != '(' || saddle_cell_has_currency(text)) &&
           counts_as(text, SADDLE_COMMA_DECIMAL, 1);
}

static void survey_comma(cell_survey *survey, const char *text, const char *comma) {
    bool is_pair = survey->not_pair || may_be_pair(text, comma);
    bool is_decimal = survey->not_decimal || may_be_decimal(text, comma);
    bool is_grouped = survey->not_thousands || counts_as(text, SADDLE_COMMA_THOUSANDS, 1);
    if (!(is_pair && is_decimal && is_grouped) && !saddle_cell_payoff_count(text))
        return;
    survey->not_pair |= !is_pair;
    survey->not_decimal |= !is_decimal;
    survey->not_thousands |= !is_grouped;
    survey->example = survey->example ? survey->example : text;
    survey->comma_cells++;
    if (!survey->not_thousands && saddle_cell_may_group(text, comma))
        add_group(&survey->commas, text, comma);
    if (!survey->not_decimal || !survey->not_thousands)
        add_halves(&survey->halves, text, comma);
}

static void survey_point(cell_survey *survey, const char *text) {
    const char *point = strchr(text, '.');
    const char *number = strpbrk(text, digits);
    if (!number)
        return;
    size_t length = saddle_digit_count(number);
    if (!point) {
        survey->has_whole_number |= *number != '0';
        survey->has_hundreds |= length == 3;
        survey->has_spaced_thousands |=
            number[length] == ' ' && saddle_digit_count(number + length + 1) == 3;
    } else if (saddle_cell_may_group(text, point) && tolower(point[4]) != 'e' && point[4] != '%') {
        add_group(&survey->points, text, point);
        survey->has_millions |= point[4] == '.';
    } else {
        survey->has_decimal_point = true;
    }
}

void saddle_survey_slash(slash_survey *slashes, const char *text) {
    const char *first = strpbrk(text, digits);
    const char *slash = strchr(text, '/');
    if (!first || !slash || slash[1] == '/' || strchr(slash + 1, '/') ||
        !saddle_cell_count_as(text,
                              (cell_style){.comma = SADDLE_COMMA_DECIMAL, .slash_pairs = true}))
        return;
    int over = 0;
    int under = 0;
    bool whole = first + saddle_read_number(first, &over) == slash;
    size_t length = saddle_read_number(slash + 1, &under);
    whole &= length > 0 && !slash[1 + length];
    bool impossible = *after_blanks(slash + 1) == '-' || (whole && under == 0);
    bool odd = !whole || over == 0 || under <= 1 || over == under;
    if (slashes->cells == 0 || (odd && slashes->odd == 0))
        slashes->example = text;
    slashes->denominators_differ |= slashes->cells > 0 && under != slashes->denominator;
    slashes->denominator = under;
    slashes->cells++;
    slashes->odd += odd;
    slashes->impossible += impossible;
    slashes->unreduced += over < INT_MAX && under < INT_MAX && n_gcd((ulong)over, (ulong)under) > 1;
}

void saddle_survey_cell(cell_survey *survey, const char *text, bool at_edge) {
    const char *comma = strchr(text, ',');
    const char *bracket = strchr(text, '(');
    if (survey->slashes.cells == survey->cells)
        saddle_survey_slash(&survey->slashes, text);
    survey->cells++;
    survey->has_minus |= *text == '-' && strpbrk(text, digits);
    survey->has_currency |=
        text[strspn(text, "0123456789+-.,/() ")] && saddle_cell_has_currency(text);
    survey->has_bracketed_loss |= bracket != NULL;
    survey->has_long_loss |= bracket && strspn(bracket + 1, "0123456789.") >= 3;
    if (comma) {
        survey_comma(survey, text, comma);
        return;
    }
    survey_point(survey, text);
    bool plain = strpbrk(text, digits) ? !strpbrk(text, ";|") && !(bracket && strchr(bracket, ' '))
                                       : saddle_cell_is_dash(text);
    survey->plain_cells += plain;
    survey->inner_plain_cells += plain && !at_edge;
}

/* The arguments from `remedies` on are printf's, and name the settings to choose between. */
#define ASK(in, cell, readings, remedies, ...)                                                     \
    SCAN_REFUSE(in, "%s: a cell such as '%.*s' could be " readings "; say which with " remedies,   \
                (in)->name, SADDLE_QUOTED(cell), __VA_ARGS__)

/* Decimals would be a coincidence: both sides have the same numbers, or often agree, or they add up
 * to a constant, or 1,10 stands beside 1,5. */
static bool has_pattern_of_pairs(const halves_survey *halves) {
    return halves->digest[0] == halves->digest[1] ||
           (halves->cells > 2 && halves->firsts_differ && !halves->sums_differ) ||
           (halves->equals > 1 && 2 * halves->equals >= halves->cells) ||
           (halves->ends_in_tens && halves->shortest_second < halves->longest[1]);
}

/* Two players' payoffs are much alike, and whole parts and decimal places are not. */
static bool has_pattern_of_decimals(const halves_survey *halves) {
    return (!halves->not_quarters && halves->most[1] > 0) || halves->has_unit ||
           halves->negatives > 1 || halves->shortest_second > halves->longest[0] ||
           halves->most[1] > 2 * (long)halves->most[0] + 2 ||
           (!halves->ends_in_zero && halves->most[1] > 5 &&
            halves->most[1] >= 2 * (long)halves->most[0]) ||
           (halves->longest[0] > halves->longest[1] && halves->most[0] > 3 * (long)halves->most[1]);
}

/* For cells that could all be either. A spreadsheet with decimal commas pastes with tabs, so there
 * the numbers after the commas must be too small to be decimal places: less so if one ends in a
 * zero, which only a fixed format writes. A cell of 0,0 is common in small games. */
static bool are_pairs(const halves_survey *halves, char separator) {
    if (has_pattern_of_pairs(halves))
        return true;
    double chance =
        pow((halves->most[1] + 1.0) / pow(10, (double)halves->longest[1]), (double)halves->cells);
    return !has_pattern_of_decimals(halves) &&
           (separator != '\t' || (halves->has_zeros && halves->cells <= 9) ||
            chance < (halves->ends_in_zero ? 0.25 : 0.065));
}

static bool ask_pair_or_number(const cell_survey *survey, saddle_scanner *in) {
    if (survey->not_thousands)
        return ASK(in, survey->example, "a decimal or a pair of payoffs", "%s or %s",
                   COMMA("decimal"), COMMA("pair"));
    if (survey->not_decimal)
        return ASK(in, survey->example, "a loss of thousands or a pair of payoffs", "%s or %s",
                   COMMA("thousands"), COMMA("pair"));
    return ASK(in, survey->example, "a decimal, a number of thousands or a pair of payoffs",
               "%s, %s or %s", COMMA("decimal"), COMMA("thousands"), COMMA("pair"));
}

/* Nobody writes 1.500 beside 200 for a decimal; and where cells are split by semicolons, a point
 * is as a rule for thousands. */
static bool infer_points(const cell_survey *survey, char separator, saddle_comma *comma,
                         saddle_scanner *in) {
    const group_survey *points = &survey->points;
    bool grouped = survey->has_millions || (survey->has_spaced_thousands && separator == ';');
    *comma = grouped && !survey->has_decimal_point ? SADDLE_COMMA_DECIMAL : SADDLE_COMMA_PAIR;
    if (points->cells == 0 || survey->has_decimal_point || survey->has_millions)
        return true;
    bool unclear = separator == ';' || (points->ending_in_zero > 0 && survey->has_whole_number) ||
                   (separator != ' ' && points->ending_in_zero == points->cells) ||
                   (separator == '\t' && survey->has_hundreds) || survey->has_currency;
    return !unclear || ASK(in, points->example, "a decimal or a number of thousands",
                           "%s (the point is a decimal point) or %s (the point parts thousands)",
                           COMMA("thousands"), COMMA("decimal"));
}

/* Every cell has a comma that could separate a pair. */
static bool infer_all_pairs(const cell_survey *survey, char separator, saddle_comma *comma,
                            saddle_scanner *in) {
    const halves_survey *halves = &survey->halves;
    bool paired = survey->not_decimal
                      ? survey->not_thousands || halves->longest[0] >= halves->shortest_second
                      : separator != ';' && are_pairs(halves, separator);
    /* Single digits with a cell such as 2,0 are as likely pairs, typed to need no quotes. */
    bool like_pairs = has_pattern_of_pairs(halves) ||
                      (halves->ends_in_zero && halves->longest[0] == 1 && halves->longest[1] == 1);
    bool decimal = !survey->not_decimal && separator == ';' && !like_pairs &&
                   has_pattern_of_decimals(halves) && survey->not_thousands;
    *comma = paired ? SADDLE_COMMA_PAIR : SADDLE_COMMA_DECIMAL;
    return paired || decimal || ask_pair_or_number(survey, in);
}

/* Some cells are plain numbers, and the rest could be decimals. */
static bool check_decimals(const cell_survey *survey, char separator, saddle_scanner *in) {
    const halves_survey *halves = &survey->halves;
    if (!survey->not_thousands &&
        (separator != ';' || survey->commas.ending_in_zero > 0 || survey->has_hundreds))
        return ASK(in, survey->example, "a decimal or a number of thousands", "%s or %s",
                   COMMA("decimal"), COMMA("thousands"));
    bool may_pair = !survey->not_pair && (!has_pattern_of_decimals(halves) ||
                                          (halves->cells > 2 && has_pattern_of_pairs(halves)));
    if (may_pair && survey->inner_plain_cells == 0 && halves->cells > 3 &&
        are_pairs(halves, separator))
        return ASK(in, survey->example,
                   "a decimal, or a pair of payoffs beside labels that are numbers",
                   "%s, or %s or %s", COMMA("decimal"), LAYOUT("header"), LAYOUT("row-labels"));
    /* Among many pairs, a lone number is as likely to be a typo. */
    if (may_pair && separator != ';' &&
        (3 * survey->plain_cells <= survey->comma_cells ||
         (halves->cells > 1 && (halves->ends_in_zero || has_pattern_of_pairs(halves)))))
        return ask_pair_or_number(survey, in);
    if (survey->points.example && !survey->has_millions)
        return ASK(in, survey->points.example,
                   "a decimal or, as others have a decimal comma, a number of thousands",
                   "%s, which takes it as thousands", COMMA("decimal"));
    return true;
}

static bool infer_commas(const cell_survey *survey, char separator, cell_style *style,
                         saddle_scanner *in) {
    if (survey->comma_cells == 0)
        return infer_points(survey, separator, &style->comma, in);
    if (style->slash_pairs) {
        style->comma = SADDLE_COMMA_DECIMAL;
        bool grouped = false;
        for (const char *at = survey->example; (at = strchr(at, ',')); at++)
            grouped |= saddle_cell_may_group(survey->example, at);
        return !grouped || ASK(in, survey->example, "decimals or numbers of thousands", "%s or %s",
                               COMMA("decimal"), COMMA("thousands"));
    }
    if (!survey->not_pair && survey->plain_cells == 0)
        return infer_all_pairs(survey, separator, &style->comma, in);
    style->comma = !survey->not_decimal    ? SADDLE_COMMA_DECIMAL
                   : survey->not_thousands ? SADDLE_COMMA_PAIR
                                           : SADDLE_COMMA_THOUSANDS;
    /* Among many pairs in brackets, a lone number is as likely to be a typo. */
    if (style->comma == SADDLE_COMMA_THOUSANDS && !survey->not_pair &&
        3 * survey->plain_cells <= survey->comma_cells)
        return ask_pair_or_number(survey, in);
    return survey->not_decimal || check_decimals(survey, separator, in);
}

/* Nobody writes 3/3 or 5/1 as a fraction, unless all have the same denominator. */
bool saddle_slashes_may_pair(const slash_survey *slashes, size_t cells) {
    return slashes->cells == cells && cells > 1 &&
           (slashes->denominators_differ || slashes->denominator <= 1) &&
           (slashes->odd > 0 || 2 * slashes->unreduced >= cells);
}

static bool infer_slashes(const cell_survey *survey, cell_style *style, saddle_scanner *in) {
    const slash_survey *slashes = &survey->slashes;
    if (!saddle_slashes_may_pair(slashes, survey->cells))
        return true;
    style->slash_pairs = slashes->impossible > 0 && slashes->odd > 1;
    return style->slash_pairs || ASK(in, slashes->example, "a fraction or a pair of payoffs",
                                     "%s or %s", LAYOUT("fractions"), LAYOUT("slash-pairs"));
}

bool saddle_survey_style(saddle_scanner *in, const cell_survey *survey, table_hints hints,
                         const sheet *grid, cell_style *style) {
    *style =
        (cell_style){.comma = hints.comma, .slash_pairs = hints.layout & SADDLE_LAYOUT_SLASH_PAIRS};
    bool knows_slashes = hints.layout & (SADDLE_LAYOUT_SLASH_PAIRS | SADDLE_LAYOUT_FRACTIONS);
    bool knows_commas =
        hints.comma != SADDLE_COMMA_AUTOMATIC && hints.comma != SADDLE_COMMA_SEPARATOR;
    if (!(knows_slashes || infer_slashes(survey, style, in)) ||
        !(knows_commas || infer_commas(survey, grid->separator, style, in)))
        return false;
    /* Without a sign of accounts, (5) may be a circled saddle point, and a dash a missing cell. */
    bool accounts = grid->padded || survey->has_currency || survey->has_long_loss ||
                    style->comma == SADDLE_COMMA_THOUSANDS;
    style->accounting = (hints.layout & SADDLE_LAYOUT_ACCOUNTING) ||
                        (accounts && !(survey->has_minus && survey->has_bracketed_loss));
    return true;
}

#include "formats/matrix/sheet/label_words.h"

#include "base/compiler.h"
#include "text/words.h"
#include <ctype.h>

/* A word of more than three letters may also have a plural s. */
static bool is_listed(word_span sought, const char *list) {
    bool plural = sought.length > 3 && tolower(sought.text[sought.length - 1]) == 's';
    return saddle_is_one_of(sought.text, sought.length, list) ||
           (plural && saddle_is_one_of(sought.text, sought.length - 1, list));
}

static word_span whole(const char *text) {
    return (word_span){text, strlen(text)};
}

bool saddle_heads_labels(const char *corner) {
    /* The last few are what R's readers call a column without a name. */
    return strchr(corner, '\\') || strncasecmp(corner, "unnamed:", 8) == 0 ||
           is_listed(whole(corner), "id idx index # no. nr nr. strategy strategies strategie label "
                                    "name payoff row_id rowid rowname row.names ...1");
}

bool saddle_may_head_labels(const char *corner) {
    if (saddle_heads_labels(corner) || strchr(corner, '/') || is_listed(whole(corner), "x n i no"))
        return true;
    for (word_span each = saddle_first_word(corner); each.length; each = next_word(each))
        if (is_listed(each, "id index key number num strategy strategies row action option choice "
                            "alternative decision move plan case state player firm vs price bid "
                            "quantity qty output amount unit order demand supply capacity level "
                            "effort stake bet offer size year day round time"))
            return true;
    return false;
}

bool saddle_heads_title(const char *text) {
    return is_listed(whole(text), "game table matrix exercise problem question example figure "
                                  "player round part case");
}

bool saddle_heads_note(const char *text) {
    return is_listed(saddle_first_word(text),
                     "source note see from adapted ref reference page updated");
}

static bool is_letter_alone(const char *label) {
    return isalpha((unsigned char)*label) && !label[1];
}

static size_t length_before_digits(const char *label) {
    size_t length = strlen(label);
    while (length > 0 && isdigit((unsigned char)label[length - 1]))
        length--;
    return length;
}

static word_span last_word(const char *text) {
    word_span last = saddle_first_word(text);
    while (next_word(last).length)
        last = next_word(last);
    return last;
}

static size_t space_count(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

bool saddle_names_opting_out(const char *label) {
    return is_listed(
        saddle_first_word(label),
        "out stay wait pass quit exit fold abstain safe hedge mix none nothing do no not");
}

bool saddle_labels_alike(const char *a, const char *b) {
    enum { MOST_LETTERS_APART = 5 };
    static const char *const series[] = {
        "left right middle center centre up down top bottom",
        "none zero low medium mid middle moderate high small large min max",
        "rock paper scissors lizard spock r p s",
        "north east south west n e s w",
        "one two three four five six first second third fourth",
        "i ii iii iv v vi vii viii ix x",
        "yes no maybe abstain",
        "heads tails h t",
        "l c r m u d t b",
        "cooperate defect",
        "hawk dove",
    };
    for (size_t i = 0; i < SADDLE_LENGTH(series); i++)
        if (is_listed(whole(a), series[i]) && is_listed(whole(b), series[i]))
            return true;
    if (is_letter_alone(a) && is_letter_alone(b))
        return *b > *a && *b - *a <= (saddle_may_head_labels(a) ? 1 : MOST_LETTERS_APART);
    size_t stem = length_before_digits(a);
    if (a[stem] && stem == length_before_digits(b) && b[stem] && strncasecmp(a, b, stem) == 0)
        return true;
    /* "Price" is not one of "Price 1" and "Price 2". */
    bool both_longer = a[saddle_first_word(a).length] && b[saddle_first_word(b).length] &&
                       saddle_first_word(a).length;
    return both_longer && ((same_word(saddle_first_word(a), saddle_first_word(b)) &&
                            space_count(a) == space_count(b)) ||
                           same_word(last_word(a), last_word(b)));
}

static margin_name margin_of_word(word_span name) {
    static const struct {
        margin_name name;
        const char *words;
    } margins[] = {
        {{MARGIN_TOTAL, NAME_LIKELY}, "total subtotal sum summe gesamt somme suma totale totaal"},
        {{MARGIN_TOTAL, NAME_POSSIBLE}, "all tot overall Σ ∑"},
        {{MARGIN_MEAN, NAME_LIKELY}, "mean avg laplace"},
        {{MARGIN_MEAN, NAME_POSSIBLE}, "average mittelwert moyenne promedio"},
        {{MARGIN_MINIMUM, NAME_LIKELY}, "minima maximin maxmin"},
        {{MARGIN_MINIMUM, NAME_POSSIBLE}, "min minimum lowest smallest least"},
        {{MARGIN_MAXIMUM, NAME_LIKELY}, "maxima minimax minmax maximax"},
        {{MARGIN_MAXIMUM, NAME_POSSIBLE}, "max maximum highest largest greatest"},
        {{MARGIN_EXPECTATION, NAME_LIKELY}, "expected expectation emv hurwicz"},
        {{MARGIN_EXPECTATION, NAME_POSSIBLE}, "ev eu exp worst best security guarantee median"},
        {{MARGIN_REGRET, NAME_LIKELY}, "regret"},
        {{MARGIN_PROBABILITY, NAME_LIKELY},
         "probability probabilities prob proba likelihood wahrscheinlichkeit probabilité "
         "probabilidad probabilità probabilidade"},
        {{MARGIN_PROBABILITY, NAME_POSSIBLE},
         "p q pr x y π σ mix mixed mixture weight share frequency freq chance belief prior odds "
         "nature distribution strategy optimal equilibrium"},
    };
    for (size_t i = 0; i < SADDLE_LENGTH(margins); i++)
        if (is_listed(name, margins[i].words))
            return margins[i].name;
    return (margin_name){0};
}

margin_name saddle_margin_named(const char *label) {
    margin_name found = {0};
    bool of_line = false;
    bool other_words = false;
    for (word_span each = saddle_first_word(label); each.length; each = next_word(each)) {
        /* RowMin and colSums are written as one word. */
        size_t line = is_listed((word_span){each.text, each.length < 3 ? 0 : 3}, "row col") ? 3 : 0;
        line = strncasecmp(each.text, "column", 6) == 0 ? 6 : line;
        margin_name name = margin_of_word((word_span){each.text + line, each.length - line});
        bool is_line = is_listed(each, "row col column");
        of_line |= is_line || (line && name.kind);
        if (name.kind && (!found.kind || (name.kind >= MARGIN_REGRET && name.strength)))
            found = name;
        else if (!name.kind && !is_line)
            other_words |= !is_listed(each, "grand of the payoff value utility case");
    }
    if (other_words && found.kind < MARGIN_EXPECTATION)
        found.strength = NAME_POSSIBLE;
    else if (of_line && found.kind && found.kind < MARGIN_EXPECTATION)
        found.strength = NAME_CERTAIN;
    return found;
}

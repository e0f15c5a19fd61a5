#include "course/mark/words.h"

#include "formats/text/scanner.h"
#include "text/words.h"

enum { LONGEST_NAME = 200 };

#define FILLERS                                                                                    \
    "and then the leaf leaves node row column no none nothing n/a - ∅ cut cuts pruned saddle "   \
    "point points"

static phrase folded(const char *text, size_t length) {
    phrase name = saddle_phrase("%.*s", (int)FLINT_MIN(length, LONGEST_NAME), text);
    for (char *at = name.text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return name;
}

static size_t arrow_at(const char *text) {
    static const char *const arrows[] = {"->", "=>", "→", "⇒", NULL};
    return *text == '>' && text[1] != '=' ? 1 : prefix_length(text, arrows);
}

/* The length of the separator that the text begins with, or 0. */
static size_t separator_at(const char *text) {
    if (arrow_at(text))
        return arrow_at(text);
    return text_starts_with_any(text, ",;=:&()[]{}\"\n") ? 1 : blank_at(text);
}

/* In A-B-5, and not in -5 or 1e-5. `text` is past the start of a word. */
static bool is_hyphen(const char *word, const char *text) {
    return *text == '-' && isalpha((unsigned char)*word);
}

static size_t relation_at(const char *text) {
    static const char *const relations[] = {">=", "≥", "<=", "≤", NULL};
    return prefix_length(text, relations);
}

static bool ends_word(const char *text) {
    return !*text || separator_at(text) || relation_at(text);
}

void saddle_know_name(string_set *names, const char *name) {
    phrase known = folded(name, strlen(name));
    if (*name)
        xalloc_check(string_set_add(names, known.text, strlen(known.text)) != STRING_SET_NONE);
}

static size_t known_length(const char *text, const string_set *names) {
    if (!names || string_set_count(names) == 0)
        return 0;
    phrase ahead = folded(text, strnlen(text, LONGEST_NAME));
    size_t length = strlen(ahead.text);
    saddle_guard_poll(length);
    while (length > 0 &&
           !((ends_word(text + length) || is_hyphen(text, text + length) ||
              (isdigit((unsigned char)text[length - 1]) && isalpha((unsigned char)text[length]))) &&
             string_set_find(names, ahead.text, length) != STRING_SET_NONE))
        length--;
    return length;
}

typedef struct word_reader {
    word_list words;
    const string_set *names;
    size_t group;
    int depth; /* of lists; the outermost is 1 */
    word_joint joint;
    bool is_leaf;
} word_reader;

static void add_word(word_reader *in, const char *text, size_t length) {
    array_xpush(in->words, (answer_word){NULL, in->group, in->depth > 1, in->is_leaf, in->joint});
    in->joint = JOINT_SPACE;
    in->is_leaf = false;
    array_last(in->words).text = saddle_xcalloc((slong)length + 1, 1);
    memcpy(array_last(in->words).text, text, length);
}

/* Whether one pair of brackets holds it all. */
static bool is_one_list(const char *text) {
    text += strspn(text, " \t");
    int depth = 0;
    do
        depth += text_starts_with_any(text, "([{") - text_starts_with_any(text, ")]}");
    while (*text && *++text && depth > 0);
    return depth == 0 && text[strspn(text, " \t")] == '\0';
}

/* Returns how much of the text it took. "1 / 3" is one word. */
static size_t read_word(word_reader *in, const char *text) {
    /* "- 5" is a loss, unless the dash follows a name. */
    bool follows_word = in->words.count > 0 && in->joint == JOINT_SPACE &&
                        !strstr("≥≤", array_last(in->words).text);
    if (text_starts(text, "- ") && isdigit((unsigned char)text[2]) && !follows_word) {
        size_t taken = 2 + read_word(in, text + 2);
        char *negative = xstrdup(saddle_phrase("-%s", array_last(in->words).text).text);
        free(array_last(in->words).text);
        array_last(in->words).text = negative;
        return taken;
    }
    size_t length = 1;
    while (!ends_word(text + length) && !is_hyphen(text, text + length))
        length++;
    if (text_starts(text + length, " / ") && isdigit((unsigned char)text[length + 3])) {
        size_t below = saddle_digit_count(text + length + 3);
        phrase fraction = saddle_phrase("%.*s/%.*s", (int)FLINT_MIN(length, LONGEST_NAME), text,
                                        (int)FLINT_MIN(below, LONGEST_NAME), text + length + 3);
        add_word(in, fraction.text, strlen(fraction.text));
        return length + 3 + below;
    }
    size_t bare = length - (length > 1 && text[length - 1] == '.');
    in->is_leaf |= saddle_is_one_of(text, bare, "leaf leaves");
    if (saddle_is_one_of(text, bare, "under below"))
        in->joint = JOINT_UNDER;
    else if (!saddle_is_one_of(text, bare, FILLERS))
        add_word(in, text, bare);
    return length;
}

static void read_text(word_reader *in, const char *text) {
    int outer = in->depth;
    /* Beside semicolons, brackets are only for the eye: "up (1/3), down (2/3); left". */
    bool heeds_brackets = !strchr(text, ';');
    bool follows_name = false;
    in->depth = FLINT_MAX(in->depth, !is_one_list(text));
    while (*text) {
        size_t length = follows_name && *text == '-' ? FLINT_MAX(arrow_at(text), 1) : 0;
        bool is_arrow = length > 0;
        if (!is_arrow && (length = known_length(text, in->names))) {
            add_word(in, text, length);
        } else if (!is_arrow && (length = relation_at(text))) {
            add_word(in, *text == '>' || text_starts(text, "≥") ? "≥" : "≤", strlen("≥"));
        } else if (*text == '>' && in->words.count == 0) {
            add_word(in, text, length = 1);
        } else if (is_arrow || (length = arrow_at(text))) {
            in->joint = JOINT_ARROW;
        } else if ((length = separator_at(text))) {
            int change = text_starts_with_any(text, "([{") - text_starts_with_any(text, ")]}");
            in->group +=
                *text == ';' || (heeds_brackets && change && in->depth + (change > 0) == 2);
            in->depth += heeds_brackets ? change : 0;
            in->joint = text_starts_with_any(text, ",;&") ? JOINT_COMMA : in->joint;
        } else {
            length = read_word(in, text);
        }
        follows_name = isalpha((unsigned char)*text);
        text += length;
    }
    in->depth = outer;
}

static void read_value(word_reader *in, const json_t *given) {
    if (json_is_string(given)) {
        read_text(in, json_string_value(given));
    } else if (json_is_array(given)) {
        in->depth++;
        for (size_t i = 0; i < json_array_size(given); i++) {
            in->group += in->depth == 1;
            in->joint = JOINT_COMMA;
            read_value(in, json_array_get(given, i));
        }
        in->depth--;
    } else if (!json_is_null(given)) {
        phrase word =
            json_is_integer(given) ? saddle_phrase("%lld", (long long)json_integer_value(given))
            : json_is_real(given)
                ? saddle_phrase("%s", saddle_shortest_decimal(json_real_value(given)).text)
                : saddle_phrase("%s", json_is_object(given) ? "{…}"
                                      : json_is_true(given) ? "true"
                                                            : "false");
        add_word(in, word.text, strlen(word.text));
    }
}

word_list saddle_answer_words(const json_t *given, const string_set *names) {
    word_reader in = {.names = names};
    if (given)
        read_value(&in, given);
    return in.words;
}

void saddle_words_release(word_list *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i].text);
    free(words->items);
}

size_t saddle_group_end(const word_list *words, size_t first) {
    size_t end = first;
    while (end < words->count && words->items[end].group == words->items[first].group)
        end++;
    return end;
}

int saddle_word_index(const char *word) {
    int index = 0;
    return *word && !word[saddle_read_number(word, &index)] ? index : -1;
}

/* A number that was written to all of a double's digits is not right to its last place. */
static void allow_for_floating_point(const char *word, const fmpq *number, fmpq *slack) {
    enum { LONG_DIGITS = 14, TRUSTED_BITS = 40 };
    const char *digits = word + strcspn(word, "123456789");
    if (!strpbrk(word, ".,") || strspn(digits, "0123456789.,") < LONG_DIGITS)
        return;
    fmpq_abs(slack, number);
    fmpq_div_2exp(slack, slack, TRUSTED_BITS);
}

bool saddle_word_number(const char *word, fmpq *number, fmpq *slack) {
    enum { FEWEST_PLACES = 2 };
    fmpq_zero(slack);
    word += text_starts(word, "≈") ? strlen("≈") : *word == '~';
    const char *digits = after_sign(word);
    if (saddle_is_one_of(digits, strlen(digits), "inf infinity ∞")) {
        fmpq_set(number,
                 digits > word && *word != '+' ? &saddle_minus_infinity : &saddle_plus_infinity);
        return true;
    }
    static const char *const vulgar[][2] = {
        {"½", "1/2"}, {"⅓", "1/3"}, {"⅔", "2/3"}, {"¼", "1/4"}, {"¾", "3/4"}};
    for (size_t i = 0; i < SADDLE_LENGTH(vulgar); i++)
        word = strcmp(word, vulgar[i][0]) == 0 ? vulgar[i][1] : word;
    char point = strchr(word, ',') ? ',' : '.';
    rational_reading reading = saddle_rational_read(word, point, number);
    if (!reading.length || reading.fault || word[reading.length])
        return false;
    const char *fraction = strchr(word, point);
    size_t places = (fraction ? saddle_digit_count(fraction + 1) : 0) + (strchr(word, '%') ? 2 : 0);
    if (places >= FEWEST_PLACES && !strpbrk(word, "/eE")) {
        fmpq_set_si(slack, 1, 10);
        fmpq_pow_si(slack, slack, (slong)places);
        fmpq_div_2exp(slack, slack, 1);
    }
    LOCAL_RATIONAL(floating);
    allow_for_floating_point(word, number, floating);
    fmpq_add(slack, slack, floating);
    return true;
}

bool saddle_word_is(const char *word, const fmpq *number) {
    LOCAL_RATIONAL(given);
    LOCAL_RATIONAL(slack);
    if (!saddle_word_number(word, given, slack))
        return false;
    if (!rational_is_finite(given) || !rational_is_finite(number))
        return rational_compare(given, number) == 0;
    fmpq_sub(given, given, number);
    fmpq_abs(given, given);
    return fmpq_cmp(given, slack) <= 0;
}

phrase saddle_words_shown(const word_list *words) {
    enum { MOST = 12 };
    phrase shown = {"nothing"};
    for (size_t i = 0; i < words->count && i <= MOST; i++)
        shown = saddle_phrase("%s%s%s", i ? shown.text : "",
                              i == 0                                   ? ""
                              : strstr("≥≤", words->items[i - 1].text) ? " "
                                                                       : ", ",
                              i < MOST ? phrase_label(words->items[i].text).text : "…");
    return shown;
}

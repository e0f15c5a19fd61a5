#include "course/mark/marking.h"

#include "base/error.h"
#include "text/words.h"
#include <stdarg.h>

/* These describe the game or the run, and are no one's answer. */
#define UNMARKED                                                                                   \
    "student name exercise title players labels note exact complete stopped method components "    \
    "compiled algorithm estimated gap gains value_bounds information_sets logit_path iterations "  \
    "curve information_set_count seconds game nodes positions unrolling_seconds"

void saddle_mistakes_release(mistake_list *mistakes) {
    for (size_t i = 0; i < mistakes->count; i++) {
        free(mistakes->items[i].key);
        free(mistakes->items[i].text);
    }
    free(mistakes->items);
}

void saddle_note_mistake(marking *marks, size_t step, const char *format, ...) {
    char text[2 * sizeof(paragraph)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    mistake found = {xstrdup(marks->key), xstrdup(text), step,
                     step ? step : SIZE_MAX / 2 + marks->order, false};
    mistake_list *list = &marks->mistakes;
    array_xpush(*list, found);
    size_t at = list->count - 1;
    for (; at > 0 && list->items[at - 1].order > found.order; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = found;
    marks->latest = at;
}

void saddle_flag_unreadable(marking *marks) {
    marks->mistakes.items[marks->latest].is_unreadable = true;
}

phrase saddle_answer_shown(const json_t *given) {
    if (json_is_string(given)) {
        const char *text = json_string_value(given);
        text += strspn(text, " \t");
        return phrase_label(*text ? text : "nothing");
    }
    word_list words = saddle_answer_words(given, NULL);
    phrase shown = saddle_words_shown(&words);
    saddle_words_release(&words);
    return shown;
}

static bool is_mixed_number(const word_list *words, const fmpq *number) {
    LOCAL_RATIONAL(whole);
    LOCAL_RATIONAL(part);
    if (words->count != 2 || words->items[1].joint != JOINT_SPACE ||
        !strchr(words->items[1].text, '/') ||
        saddle_word_index(words->items[0].text + (*words->items[0].text == '-')) < 0 ||
        saddle_rational_read_all(words->items[0].text, whole) ||
        saddle_rational_read_all(words->items[1].text, part))
        return false;
    (*words->items[0].text == '-' ? fmpq_sub : fmpq_add)(whole, whole, part);
    return fmpq_equal(whole, number);
}

bool saddle_answer_is(const json_t *given, const fmpq *number) {
    word_list words = saddle_answer_words(given, NULL);
    size_t first = words.count > 1 &&
                   saddle_is_one_of(words.items[0].text, strlen(words.items[0].text), "v value");
    bool is = words.count > 0;
    for (size_t i = first; i < words.count; i++)
        is &= (i == first || words.items[i].joint != JOINT_COMMA) &&
              saddle_word_is(words.items[i].text, number);
    is |= is_mixed_number(&words, number) ||
          (json_is_string(given) && saddle_word_is(saddle_answer_shown(given).text, number));
    saddle_words_release(&words);
    return is;
}

bool saddle_lacks_number(marking *marks, const json_t *given) {
    word_list words = saddle_answer_words(given, NULL);
    LOCAL_RATIONAL(number);
    LOCAL_RATIONAL(slack);
    bool lacks = words.count > 0;
    for (size_t i = 0; i < words.count; i++)
        lacks &= !saddle_word_number(words.items[i].text, number, slack);
    saddle_words_release(&words);
    phrase shown = saddle_answer_shown(given);
    if (lacks)
        NOTE_UNREADABLE(marks, "%s is no number.%s", shown.text,
                        strpbrk(shown.text, "-/") && strpbrk(shown.text, "0123456789")
                            ? " A spreadsheet may have made a date of a fraction."
                            : "");
    return lacks;
}

static bool words_agree(const char *given, const char *reference) {
    LOCAL_RATIONAL(number);
    LOCAL_RATIONAL(slack);
    return saddle_word_number(reference, number, slack) ? saddle_word_is(given, number)
                                                        : strcasecmp(given, reference) == 0;
}

bool saddle_answer_agrees(const json_t *given, const json_t *reference) {
    bool agrees = true;
    if (json_is_object(given)) {
        const char *key = NULL;
        json_t *member = NULL;
        bool is_empty = true;
        json_object_foreach((json_t *)given, key, member) {
            const json_t *right = json_object_get(reference, key);
            bool is_prose = strcmp(key, "text") == 0;
            agrees &= right && (is_prose || saddle_answer_agrees(member, right));
            is_empty &= is_prose;
        }
        return agrees && !is_empty;
    }
    word_list own = saddle_answer_words(given, NULL);
    word_list right = saddle_answer_words(reference, NULL);
    agrees = own.count == right.count;
    for (size_t i = 0; agrees && i < own.count; i++)
        agrees = words_agree(own.items[i].text, right.items[i].text);
    saddle_words_release(&own);
    saddle_words_release(&right);
    return agrees;
}

/* A list of lists is a set. */
static bool agrees_in_any_order(const json_t *given, const json_t *reference) {
    size_t count = json_array_size(reference);
    bool agrees = json_is_array(json_array_get(reference, 0)) && json_array_size(given) == count;
    for (size_t i = 0; agrees && i < count; i++) {
        agrees = false;
        for (size_t k = 0; !agrees && k < count; k++)
            agrees = saddle_answer_agrees(json_array_get(given, k), json_array_get(reference, i));
    }
    return agrees;
}

static saddle_status make_reference(marking *marks, const marking_scheme *scheme, void *context) {
    if (marks->reference)
        return SADDLE_OK;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    xalloc_check(out != NULL);
    saddle_status status = scheme->write_reference(context, out);
    xalloc_check(fclose(out) == 0);
    marks->reference = json_object();
    json_error_t end = {0};
    for (size_t at = 0; status == SADDLE_OK && at + 1 < size; at += (size_t)end.position) {
        json_t *part = json_loadb(text + at, size - at, JSON_DISABLE_EOF_CHECK, &end);
        bool is_added = json_object_update_missing(marks->reference, part) == 0;
        json_decref(part);
        xalloc_check(is_added);
    }
    free(text);
    return status;
}

static void compare(marking *marks, const json_t *given) {
    const json_t *right = json_object_get(marks->reference, marks->key);
    LOCAL_RATIONAL(number);
    if (!right)
        saddle_note_mistake(marks, 0, "This game has no %s.", marks->key);
    else if (json_is_string(right) && !saddle_rational_read_all(json_string_value(right), number)
                 ? !saddle_answer_is(given, number)
                 : !saddle_answer_agrees(given, right) && !agrees_in_any_order(given, right))
        saddle_note_mistake(marks, 0, "The answer has %s for %s, which should be %s.",
                            saddle_answer_shown(given).text, marks->key,
                            saddle_answer_shown(right).text);
}

static saddle_status refuse_key(const marking *marks, const marking_scheme *scheme) {
    guess meant = saddle_guess_at(marks->key, strlen(marks->key));
    phrase nearest = {""};
    saddle_error_set(marks->error, "an answer about this game has no '%s'; its keys are",
                     marks->key);
    for (size_t i = 0; i < scheme->count; i++) {
        for (const char *keys = scheme->parts[i].keys; *keys; keys += strspn(keys, " ")) {
            phrase key = saddle_phrase("%.*s", (int)strcspn(keys, " "), keys);
            keys += strlen(key.text);
            int edits = meant.nearest ? meant.edits : -1;
            saddle_error_append(marks->error, " %s", key.text);
            if (scheme->parts[i].mark || !marks->passed_over)
                saddle_guess_consider(&meant, key.text);
            nearest = meant.nearest && meant.edits != edits ? key : nearest;
        }
    }
    if (!marks->passed_over || *nearest.text)
        return saddle_suggest(marks->error, *nearest.text ? nearest.text : NULL);
    xalloc_check(string_set_add(marks->passed_over, marks->key, strlen(marks->key) + 1) !=
                 STRING_SET_NONE);
    return SADDLE_OK;
}

static void release_reference(void *context) {
    marking *marks = context;
    json_decref(marks->reference);
    marks->reference = NULL;
}

bool saddle_is_unsought(const char *key, const json_t *given) {
    return json_is_null(given) &&
           saddle_is_one_of(key, strlen(key), "dominance best_responses pareto_optimal");
}

saddle_status saddle_mark_parts(marking *marks, const marking_scheme *scheme, void *context) {
    ON_UNWIND(release_reference, marks);
    saddle_status status = SADDLE_OK;
    size_t marked = 0;
    json_t *given = NULL;
    json_object_foreach(marks->answer, marks->key, given) {
        size_t length = strlen(marks->key);
        if (saddle_is_unsought(marks->key, given))
            continue;
        for (marks->order = 0; marks->order < scheme->count; marks->order++)
            if (saddle_is_one_of(marks->key, length, scheme->parts[marks->order].keys))
                break;
        const answer_part *part =
            marks->order < scheme->count ? scheme->parts + marks->order : NULL;
        if (part && (!part->mark || strcmp(marks->key, "steps") == 0))
            status = make_reference(marks, scheme, context);
        if (part && status == SADDLE_OK)
            part->mark ? part->mark(context, given) : compare(marks, given);
        if (part || (scheme->mark_other && scheme->mark_other(context, marks->key, given)))
            marked++;
        else if (!saddle_is_one_of(marks->key, length, UNMARKED " steps"))
            status = refuse_key(marks, scheme);
        if (status != SADDLE_OK)
            break;
    }
    release_reference(marks);
    string_set_release(&marks->names);
    if (status == SADDLE_OK && marked == 0)
        return SADDLE_REFUSE(marks->error, "the answer has nothing to mark; head each part, or "
                                           "column, with a key such as 'value'");
    return status;
}

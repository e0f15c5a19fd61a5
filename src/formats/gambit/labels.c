#include "formats/gambit/labels.h"

#include "base/text.h"
#include "formats/text/quoting.h"
#include "text/unicode.h"
#include <ctype.h>

#define HEADING "saddle labels:"

void saddle_labels_release(void *held) {
    gambit_labels *labels = held;
    json_decref(labels->spellings);
    json_decref(labels->taken);
}

static void put(gambit_labels *labels, json_t **map, const char *key, json_t *value) {
    *map = *map ? *map : json_object();
    labels->failed |= json_object_set_new_nocheck(*map, key, value) != 0;
}

/* Where a suffix such as ~2 begins; the end of the label if it has none. */
static size_t suffix_start(const char *label) {
    const char *mark = strrchr(label, '~');
    size_t digits = mark ? saddle_digit_count(mark + 1) : 0;
    return digits > 0 && !mark[1 + digits] ? (size_t)(mark - label) : strlen(label);
}

/* Gambit reads a backslash back as it was only before an ordinary character. */
static bool is_valid_prose(const char *text) {
    for (; *text; text++)
        if (*text > '~' || (*text < ' ' && *text != '\n' && *text != '\t') ||
            (*text == '\\' && strchr("\\\"", text[1])))
            return false;
    return true;
}

static bool is_valid_label(const char *label) {
    size_t length = strlen(label);
    return is_valid_prose(label) && !strpbrk(label, "\n\t") && !strstr(label, "  ") &&
           *label != ' ' && label[length - 1] != ' ' && suffix_start(label) == length;
}

void saddle_labels_avoid(gambit_labels *labels, const char *label) {
    put(labels, &labels->spellings, label, json_null());
    labels->changed = true;
}

uint32_t saddle_labels_note(gambit_labels *labels, const char *label, json_t **scope) {
    if (!*label)
        return 0;
    if (!is_valid_label(label))
        saddle_labels_avoid(labels, label);
    if (!json_object_get(labels->taken, label))
        put(labels, &labels->taken, label, json_null());
    if (!scope)
        return 0;
    json_t *seen = json_object_get(*scope, label);
    if (!seen) {
        put(labels, scope, label, json_integer(1));
        return 0;
    }
    labels->changed = true;
    json_integer_set(seen, json_integer_value(seen) + 1);
    return (uint32_t)json_integer_value(seen);
}

void saddle_labels_note_prose(gambit_labels *labels, const char *text) {
    if (!is_valid_prose(text) || strstr(text, HEADING))
        saddle_labels_avoid(labels, text);
    put(labels, &labels->taken, text, json_null());
}

enum { LONGEST_SPELLING = 4000 };

/* The nearest text that is a valid label. */
static void spell_plainly(const char *text, saddle_text *plain) {
    bool gap = false;
    while (*text && plain->length < LONGEST_SPELLING) {
        ascii_spelling next = saddle_ascii_spelling(text);
        text += next.length;
        if (*next.text == ' ') {
            gap = plain->length > 0;
        } else if (*next.text) {
            const char *safe = *next.text == '\\' ? "/" : *next.text == '~' ? "-" : next.text;
            saddle_text_add(plain, "%s%s", gap ? " " : "", safe);
            gap = false;
        }
    }
}

static bool is_free(const gambit_labels *labels, const char *spelling) {
    return *spelling && !json_object_get(labels->taken, spelling) &&
           !text_starts(spelling, "saddle ") && strcmp(spelling, "Chance") != 0 &&
           spelling[saddle_digit_count(spelling)];
}

bool saddle_labels_settle(gambit_labels *labels) {
    size_t clashes = 1;
    const char *original = NULL;
    json_t *unsettled = NULL;
    json_object_foreach(labels->spellings, original, unsettled) {
        char plain[LONGEST_SPELLING + 32] = "";
        char spelling[sizeof plain + 32];
        spell_plainly(original, &(saddle_text){.buffer = plain, .size = sizeof plain});
        snprintf(spelling, sizeof spelling, is_free(labels, plain) ? "%s" : "'%s'", plain);
        while (!is_free(labels, spelling))
            snprintf(spelling, sizeof spelling, "'%s' (%zu)", plain, ++clashes);
        put(labels, &labels->taken, spelling, json_null());
        put(labels, &labels->spellings, original, json_string_nocheck(spelling));
    }
    return !labels->failed;
}

static const char *looked_up(const gambit_labels *labels, const char *text) {
    const char *found = json_string_value(json_object_get(labels->spellings, text));
    return found ? found : text;
}

void saddle_labels_write(const gambit_labels *labels, const char *text, uint32_t repeat,
                         FILE *out) {
    putc('"', out);
    saddle_write_escaped(out, looked_up(labels, text));
    if (repeat)
        fprintf(out, "~%u", repeat);
    putc('"', out);
}

static void write_encoded(const char *text, FILE *out) {
    for (; *text; text++) {
        if (*text <= ' ' || *text > '~' || strchr("\"\\%=", *text))
            fprintf(out, "%%%02X", (unsigned char)*text);
        else
            putc(*text, out);
    }
}

bool saddle_labels_write_comment(const gambit_labels *labels, const char *comment, FILE *out) {
    saddle_write_escaped(out, looked_up(labels, comment));
    if (labels->changed)
        fprintf(out, "%s" HEADING, *comment ? "\n" : "");
    const char *original = NULL;
    json_t *spelling = NULL;
    json_object_foreach(labels->spellings, original, spelling) {
        putc(' ', out);
        write_encoded(json_string_value(spelling), out);
        putc('=', out);
        write_encoded(original, out);
    }
    return *comment || labels->changed;
}

char *saddle_comment_section(char *comment, const char *heading) {
    char *section = NULL;
    for (char *at = comment; (at = strstr(at, heading)); at++)
        if (at == comment || at[-1] == '\n')
            section = at;
    return section;
}

static char *decoded(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

bool saddle_labels_read(gambit_labels *labels, char *comment) {
    char *section = saddle_comment_section(comment, HEADING);
    if (!section || strchr(section, '\n'))
        return true;
    labels->changed = true;
    char *rest = section + strlen(HEADING);
    for (char *entry = NULL; (entry = strtok_r(rest, " ", &rest));) {
        char *equals = strchr(entry, '=');
        if (!equals)
            continue;
        *equals = '\0';
        /* A damaged original, which is not UTF-8, leaves the label as it is written. */
        json_t *original = json_string(decoded(equals + 1));
        if (original)
            put(labels, &labels->spellings, decoded(entry), original);
    }
    cut_comment(comment, section);
    return !labels->failed;
}

const char *saddle_labels_original(const gambit_labels *labels, char *label) {
    if (labels->changed)
        label[suffix_start(label)] = '\0';
    return looked_up(labels, label);
}

const char *saddle_labels_original_prose(const gambit_labels *labels, const char *text) {
    return looked_up(labels, text);
}

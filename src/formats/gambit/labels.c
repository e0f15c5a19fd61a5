#include "formats/gambit/labels.h"

#include "formats/text/quoting.h"
#include "text/unicode.h"

#define HEADING "saddle labels:"

void saddle_labels_release(gambit_labels *labels) {
    saddle_name_map_release(&labels->spellings);
    saddle_name_map_release(&labels->taken);
    free(labels->texts.items);
}

static uint32_t keep(gambit_labels *labels, const char *text) {
    xalloc_check(labels->texts.count < UINT32_MAX);
    return 1 + (uint32_t)buffer_add_string(&labels->texts, text, strlen(text));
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
    saddle_name_map_at(&labels->spellings, label);
    labels->changed = true;
}

uint32_t saddle_labels_note(gambit_labels *labels, const char *label, name_map *scope) {
    if (!*label)
        return 0;
    if (!is_valid_label(label))
        saddle_labels_avoid(labels, label);
    *saddle_name_map_at(&labels->taken, label) = true;
    uint32_t uses = scope ? ++*saddle_name_map_at(scope, label) : 1;
    labels->changed |= uses > 1;
    return uses > 1 ? uses : 0;
}

void saddle_labels_note_prose(gambit_labels *labels, const char *text) {
    if (!is_valid_prose(text) || strstr(text, HEADING))
        saddle_labels_avoid(labels, text);
    *saddle_name_map_at(&labels->taken, text) = true;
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
    return *spelling && !saddle_name_map_get(&labels->taken, spelling) &&
           !text_starts(spelling, "saddle ") && strcmp(spelling, "Chance") != 0 &&
           spelling[saddle_digit_count(spelling)];
}

void saddle_labels_respell(gambit_labels *labels) {
    size_t clashes = 1;
    for (size_t i = 0; i < labels->spellings.values.count; i++) {
        const char *original = saddle_name_map_name(&labels->spellings, i);
        char plain[LONGEST_SPELLING + 32] = "";
        char spelling[sizeof plain + 32];
        spell_plainly(original, &(saddle_text){.buffer = plain, .size = sizeof plain});
        snprintf(spelling, sizeof spelling, is_free(labels, plain) ? "%s" : "'%s'", plain);
        while (!is_free(labels, spelling))
            snprintf(spelling, sizeof spelling, "'%s' (%zu)", plain, ++clashes);
        *saddle_name_map_at(&labels->taken, spelling) = true;
        labels->spellings.values.items[i] = keep(labels, spelling);
    }
}

const char *saddle_labels_look_up(const gambit_labels *labels, const char *text) {
    uint32_t found = labels->changed ? saddle_name_map_get(&labels->spellings, text) : 0;
    return found ? labels->texts.items + found - 1 : text;
}

void saddle_labels_write(const gambit_labels *labels, const char *text, uint32_t repeat,
                         FILE *out) {
    putc('"', out);
    saddle_write_escaped(out, saddle_labels_look_up(labels, text));
    if (repeat)
        fprintf(out, "~%u", repeat);
    putc('"', out);
}

/* Percent-encoding, as in a URL. */
static void write_encoded(const char *text, FILE *out) {
    for (; *text; text++) {
        if (*text <= ' ' || *text > '~' || strchr("\"\\%=", *text))
            fprintf(out, "%%%02X", (unsigned char)*text);
        else
            putc(*text, out);
    }
}

bool saddle_labels_write_comment(const gambit_labels *labels, const char *comment, FILE *out) {
    saddle_write_escaped(out, saddle_labels_look_up(labels, comment));
    if (labels->changed)
        fprintf(out, "%s" HEADING, *comment ? "\n" : "");
    for (size_t i = 0; i < labels->spellings.values.count; i++) {
        const char *original = saddle_name_map_name(&labels->spellings, i);
        putc(' ', out);
        write_encoded(saddle_labels_look_up(labels, original), out);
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

void saddle_labels_read(gambit_labels *labels, char *comment) {
    char *section = saddle_comment_section(comment, HEADING);
    if (!section || strchr(section, '\n'))
        return;
    labels->changed = true;
    char *rest = section + strlen(HEADING);
    for (char *entry = NULL; (entry = strtok_r(rest, " ", &rest));) {
        char *equals = strchr(entry, '=');
        if (!equals)
            continue;
        *equals = '\0';
        /* A damaged original, which is not UTF-8, leaves the label as it is written. */
        const char *original = decoded(equals + 1);
        if (saddle_is_utf8(original, strlen(original)))
            *saddle_name_map_at(&labels->spellings, decoded(entry)) = keep(labels, original);
    }
    cut_comment(comment, section);
}

const char *saddle_labels_original(const gambit_labels *labels, char *label) {
    if (labels->changed)
        label[suffix_start(label)] = '\0';
    return saddle_labels_look_up(labels, label);
}

#include "game/information/set_names.h"

#include "text/phrase.h"

static uint32_t present_view(const recall_trie *trie, uint32_t memory) {
    while (trie->steps.items[memory - 1].event & EVENT_MOVE)
        memory = trie->steps.items[memory - 1].before;
    return trie->steps.items[memory - 1].event;
}

static bool choose_style(set_names *names) {
    hash_table views = {0};
    if (!hash_table_reserve(&views, names->count))
        return false;
    names->style = NAMES_BY_VIEW;
    for (size_t set = 0; set < names->count && names->style == NAMES_BY_VIEW; set++) {
        hash_probe lookup =
            hash_table_probe(&views, present_view(names->trie, names->memories[set]));
        if (hash_probe_next(&lookup))
            names->style = NAMES_BY_MEMORY;
        hash_table_insert(&views, &lookup, 0);
    }
    hash_table_release(&views);
    return true;
}

static bool append(set_names *names, const char *text, size_t length) {
    if (!array_reserve(names->name, length + 1))
        return false;
    memcpy(names->name.items + names->name.count, text, length);
    names->name.items[names->name.count += length] = '\0';
    return true;
}

static bool append_text(set_names *names, const char *text) {
    return append(names, text, strlen(text));
}

/* Gives the next line that is not blank, without the spaces around it; 0 at the end. */
static size_t next_line(const char **at) {
    *at += strspn(*at, " \t\r\n");
    size_t length = strcspn(*at, "\r\n");
    while (length > 0 && strchr(" \t", (*at)[length - 1]))
        length--;
    return length;
}

static bool has_line(const char *drawing, const char *line, size_t length) {
    for (size_t own = 0; (own = next_line(&drawing)); drawing += own)
        if (own == length && memcmp(drawing, line, length) == 0)
            return true;
    return false;
}

/* The lines of the drawing that the one before lacks. */
static bool append_changes(set_names *names, const char *drawing, const char *before) {
    const char *joint = "";
    for (size_t length = 0; (length = next_line(&drawing)); drawing += length) {
        if (has_line(before, drawing, length))
            continue;
        if (!append_text(names, joint) || !append(names, drawing, length))
            return false;
        joint = ", ";
    }
    return true;
}

static bool append_view(set_names *names, const char *drawing) {
    size_t start = names->name.count;
    size_t size = strlen(drawing) + 1;
    if (!append_changes(names, drawing, names->last_view.count ? names->last_view.items : "") ||
        (names->name.count == start && !append_changes(names, drawing, "")) ||
        (names->name.count == start && !append_text(names, "nothing")))
        return false;
    names->last_view.count = 0;
    if (!array_reserve(names->last_view, size))
        return false;
    memcpy(names->last_view.items, drawing, names->last_view.count = size);
    return true;
}

static bool append_event(set_names *names, uint32_t event) {
    const char *words = names->words_for(names->context, event);
    bool is_first_blank = words && names->name.count == 0 && names->events.count > 0 &&
                          !(event & EVENT_MOVE) && !words[strspn(words, " \t\r\n")];
    if (is_first_blank)
        return true;
    if (!words || !append_text(names, names->name.count ? " > " : ""))
        return false;
    return event & EVENT_MOVE
               ? append_text(names, "[") && append_text(names, words) && append_text(names, "]")
               : append_view(names, words);
}

static bool tell_memory(set_names *names, uint32_t memory) {
    const recall_step *steps = names->trie->steps.items;
    names->name.count = names->last_view.count = 0;
    if (names->style == NAMES_BY_VIEW)
        return append_event(names, present_view(names->trie, memory));
    for (; memory; memory = steps[memory - 1].before)
        if (!array_push(names->events, steps[memory - 1].event))
            return false;
    while (names->events.count > 0)
        if (!append_event(names, names->events.items[--names->events.count]))
            return false;
    return true;
}

/* Views may be drawn alike, so a name that is taken gets a number. */
static bool name_next(set_names *names) {
    if (!tell_memory(names, names->memories[string_set_count(&names->given)]))
        return false;
    size_t length = names->name.count;
    uint32_t stem = string_set_find(&names->given, names->name.items, length + 1);
    for (uint32_t taken = stem; taken != STRING_SET_NONE;
         taken = string_set_find(&names->given, names->name.items, names->name.count + 1)) {
        names->name.count = length;
        if (!append_text(names, saddle_phrase(" #%u", ++names->uses.items[stem]).text))
            return false;
    }
    return array_push(names->uses, 1) && string_set_add(&names->given, names->name.items,
                                                        names->name.count + 1) != STRING_SET_NONE;
}

const char *saddle_set_name(set_names *names, size_t set) {
    if (!names->style && !choose_style(names))
        return NULL;
    while (string_set_count(&names->given) <= set)
        if (!name_next(names))
            return NULL;
    return string_set_at(&names->given, (uint32_t)set, &(size_t){0});
}

void saddle_set_names_release(set_names *names) {
    string_set_release(&names->given);
    free(names->uses.items);
    free(names->events.items);
    free(names->name.items);
    free(names->last_view.items);
    *names = (set_names){0};
}

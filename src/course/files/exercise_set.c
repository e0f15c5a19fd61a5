/* The JSON of `exercise`. A key has all the working of each, so they are parsed one at a time. */
#include "course/files/readers.h"
#include "text/setting.h"

bool saddle_is_exercise_set(const char *text) {
    return text[strspn(text, "\xef\xbb\xbf \t\r\n")] == '{' &&
           (strstr(text, "\"exercises\":") || strstr(text, "\"exercises\" :"));
}

typedef struct set_reader {
    saddle_scanner *in;
    const char *at, *end;
    json_t *value; /* the one that was read last */
} set_reader;

static void release_value(void *reader) {
    json_decref(((set_reader *)reader)->value);
}

static bool take(set_reader *reader, char mark) {
    reader->at += strspn(reader->at, " \t\r\n");
    bool is_there = *reader->at == mark;
    reader->at += is_there;
    return is_there;
}

static bool read_value(set_reader *reader) {
    json_error_t fault;
    json_decref(reader->value);
    reader->value =
        json_loadb(reader->at, (size_t)(reader->end - reader->at),
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
    reader->at += reader->value ? fault.position : 0;
    return reader->value != NULL;
}

static bool add_exercise(saddle_scanner *in, json_t *each, exercise_set *set) {
    const char *student = json_string_value(json_object_get(each, "student"));
    const char *name = NULL;
    const char *game = NULL;
    int number = 0;
    const exercise_kind *kind = NULL;
    /* Any other GAME could name a file, or native code. */
    if (!each ||
        json_unpack(each, "{s:s, s:s, s:i}", "kind", &name, "game", &game, "number", &number) ||
        saddle_exercise_kind(name, &kind, NULL) != SADDLE_OK ||
        !text_starts(game, kind->algorithm ? "tree:" : "matrix:"))
        return SCAN_REFUSE(in, "%s: exercise %zu is not as %s wrote it", in->name,
                           set->exercises.count + 1, COMMAND("exercise"));
    if (set->exercises.count == MOST_EXERCISES)
        return SCAN_REFUSE(in, "%s is past the limit of 20,000 exercises", in->name);
    saddle_exercises_add(set, kind, student ? student : "", number, game);
    return true;
}

static bool read_exercises(set_reader *reader, exercise_set *set) {
    if (!take(reader, '['))
        return false;
    if (take(reader, ']'))
        return true;
    do {
        const char *start = reader->at;
        read_value(reader);
        saddle_guard_poll((uint64_t)(reader->at - start));
    } while (add_exercise(reader->in, reader->value, set) && take(reader, ','));
    return !reader->in->status && take(reader, ']');
}

static bool read_members(set_reader *reader, exercise_set *set) {
    do {
        if (!read_value(reader) || !json_is_string(reader->value) || !take(reader, ':'))
            return false;
        bool is_list = strcmp(json_string_value(reader->value), "exercises") == 0;
        if (!(is_list ? read_exercises(reader, set) : read_value(reader)))
            return false;
    } while (take(reader, ','));
    return take(reader, '}') && take(reader, '\0');
}

bool saddle_read_exercise_set(saddle_scanner *in, exercise_set *set) {
    text_buffer text = {0};
    set_reader reader = {.in = in};
    ON_UNWIND(release_value, &reader);
    if (saddle_scan_rest_within(in, 1 << 30, &text)) {
        reader.at = text.items;
        reader.end = text.items + text.count;
        if (!(take(&reader, '{') && read_members(&reader, set)) && !in->status)
            SCAN_REFUSE(in, "%s is not as %s wrote it: its JSON is broken", in->name,
                        COMMAND("exercise"));
        if (set->exercises.count == 0 && !in->status)
            SCAN_REFUSE(in, "%s has no exercises", in->name);
    }
    release_value(&reader);
    free(text.items);
    return in->status == SADDLE_OK;
}

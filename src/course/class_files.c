#include "course/class_files.h"

#include "formats/matrix/sheet/cells.h"
#include "formats/text/quoting.h"
#include "text/setting.h"
#include "text/words.h"

static bool read_whole(saddle_scanner *in, text_buffer *text) {
    return saddle_scan_rest_within(in, 64 << 20, text);
}

/* "Best move" becomes best_move. Short ones keep their case, since nodes may be called a and A. */
static phrase key_of(const char *text, size_t length) {
    enum { LONGEST_NODE_NAME = 2 };
    size_t start = strspn(text, " \t-*");
    while (length > start && strchr(" \t", text[length - 1]))
        length--;
    phrase key = saddle_phrase(
        "%.*s", (int)FLINT_MIN(length - FLINT_MIN(start, length), sizeof key), text + start);
    for (char *at = key.text; strlen(key.text) > LONGEST_NODE_NAME && *at; at++)
        *at = (char)(*at == ' ' || *at == '-' ? '_' : tolower((unsigned char)*at));
    return key;
}

static bool is_heading(const char *cell, const char *list) {
    phrase key = key_of(cell, strlen(cell));
    return saddle_is_one_of(key.text, strlen(key.text), list);
}

#define WHOLE_NAMES "student students name names student_name full_name"
#define GIVEN_NAMES "first_name firstname given_name"
#define PARTS_OF_NAMES GIVEN_NAMES " last_name lastname surname family_name"
#define IDENTIFIERS "id student_id student_number username email e_mail email_address"
#define EXERCISE_NUMBERS "exercise number question problem"

/* Where a spreadsheet has its students. */
typedef struct name_columns {
    long header; /* its row, or -1 */
    long first, second;
} name_columns;

static name_columns find_names(const sheet *grid) {
    enum { MOST_TITLE_ROWS = 10 };
    static const char *const lists[] = {WHOLE_NAMES, PARTS_OF_NAMES, IDENTIFIERS};
    name_columns found = {-1, -1, -1};
    for (long row = 0; row < (long)grid->rows.count && row < MOST_TITLE_ROWS; row++) {
        for (size_t list = 0; list < SADDLE_LENGTH(lists) && found.first < 0; list++)
            for (long column = 0; column < sheet_width(grid, row); column++)
                if (is_heading(sheet_cell(grid, row, column), lists[list]) &&
                    (found.first < 0 || (list == 1 && found.second < 0)))
                    *(found.first < 0 ? &found.first : &found.second) = column;
        if (found.first >= 0) {
            if (found.second >= 0 && is_heading(sheet_cell(grid, row, found.second), GIVEN_NAMES))
                return (name_columns){row, found.second, found.first};
            found.header = row;
            break;
        }
    }
    return found;
}

static phrase name_in(const sheet *grid, name_columns names, long row) {
    const char *first = csv_text_of(sheet_cell(grid, row, names.first));
    const char *second = names.second < 0 ? "" : sheet_cell(grid, row, names.second);
    phrase name = saddle_phrase("%s%s%s", first, *first && *second ? " " : "", second);
    /* One that was copied from a web page is the same name. */
    for (char *at = name.text; (at = strstr(at, "\xc2\xa0")); *at = ' ')
        memmove(at, at + 1, strlen(at));
    return name;
}

/* Moodle, Canvas and teachers add these rows. */
static bool is_summary(const char *name) {
    return is_heading(name, "overall_average points_possible total average mean");
}

/* The separator is the first that shows a heading of names beside another; else that of a single
 * column. Cells of answers have separators of their own, so counting them would mislead. */
static name_columns split_class(saddle_scanner *in, const char *text, sheet *grid) {
    for (const char *separator = ",;\t|"; *separator; separator++) {
        saddle_sheet_split(grid, text, *separator, false, in);
        name_columns names = find_names(grid);
        if (names.header >= 0 && sheet_width(grid, names.header) > 1)
            return names;
        saddle_sheet_release(grid);
    }
    saddle_sheet_split(grid, text, '\t', false, in);
    return find_names(grid);
}

void saddle_names_release(name_list *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
}

static bool add_student(saddle_scanner *in, name_list *students, const char *name, long row) {
    if (students->count == MOST_EXERCISES)
        return SCAN_REFUSE(in, "%s is past the limit of 20,000 students", in->name);
    saddle_guard_poll(students->count);
    for (size_t i = 0; i < students->count; i++)
        if (strcasecmp(students->items[i], name) == 0)
            return SCAN_REFUSE(in, "%s, row %ld: '%.*s' comes twice; tell the two apart", in->name,
                               row, SADDLE_QUOTED(name));
    array_xpush(*students, xstrdup(name));
    return true;
}

bool saddle_read_students(saddle_scanner *in, name_list *students) {
    text_buffer text = {0};
    if (read_whole(in, &text)) {
        sheet grid;
        name_columns names = split_class(in, text.items, &grid);
        if (names.header < 0 && grid.rows.count > 0 &&
            (sheet_width(&grid, 0) > 1 || strchr(sheet_cell(&grid, 0, 0), ';')))
            SCAN_REFUSE(in, "%s has several columns; head the one with the names 'Name'", in->name);
        names.first = FLINT_MAX(names.first, 0);
        for (long row = names.header + 1; row < (long)grid.rows.count && !in->status; row++) {
            phrase name = name_in(&grid, names, row);
            if (*name.text && !is_summary(name.text))
                add_student(in, students, name.text, grid.rows.items[row].number);
        }
        saddle_sheet_release(&grid);
        if (students->count == 0 && !in->status)
            SCAN_REFUSE(in, "%s has no names", in->name);
    }
    free(text.items);
    return in->status == SADDLE_OK;
}

static json_t *parse_json(saddle_scanner *in, const char *text) {
    json_error_t fault;
    json_t *parsed = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!parsed)
        saddle_scan_fail(in, (text_place){fault.line, fault.column}, "%s", fault.text);
    return parsed;
}

static void release_json(void *json) {
    json_decref(json);
}

bool saddle_is_exercise_set(const char *text) {
    return text[strspn(text, "\xef\xbb\xbf \t\r\n")] == '{' && strstr(text, "\"exercises\"");
}

static bool add_exercises(saddle_scanner *in, json_t *file, exercise_set *set) {
    ON_UNWIND(release_json, file);
    size_t index = 0;
    json_t *each = NULL;
    json_array_foreach(json_object_get(file, "exercises"), index, each) {
        const char *student = json_string_value(json_object_get(each, "student"));
        const char *name = NULL;
        const char *game = NULL;
        int number = 0;
        const exercise_kind *kind = NULL;
        /* Any other GAME could name a file, or native code. */
        if (json_unpack(each, "{s:s, s:s, s:i}", "kind", &name, "game", &game, "number", &number) ||
            saddle_exercise_kind(name, &kind, NULL) != SADDLE_OK ||
            !text_starts(game, kind->algorithm ? "tree:" : "matrix:"))
            return SCAN_REFUSE(in, "%s: exercise %zu is not as %s wrote it", in->name, index + 1,
                               COMMAND("exercise"));
        if (index == MOST_EXERCISES)
            return SCAN_REFUSE(in, "%s is past the limit of 20,000 exercises", in->name);
        saddle_exercises_add(set, kind, student ? student : "", number, game);
    }
    return set->exercises.count > 0 || SCAN_REFUSE(in, "%s has no exercises", in->name);
}

bool saddle_read_exercise_set(saddle_scanner *in, exercise_set *set) {
    text_buffer text = {0};
    json_t *file = read_whole(in, &text) ? parse_json(in, text.items) : NULL;
    free(text.items);
    bool is_read = file && add_exercises(in, file, set);
    json_decref(file);
    return is_read;
}

static json_t *new_answer(answer_file *file) {
    json_t *answer = json_object();
    xalloc_check(json_array_append_new(file->answers, answer) == 0);
    return answer;
}

/* It takes the value. */
static bool put(saddle_scanner *in, json_t *answer, const char *key, json_t *value) {
    if (json_object_get(answer, key)) {
        json_decref(value);
        return SCAN_REFUSE(in, "%s gives '%s' twice", in->name, key);
    }
    xalloc_check(json_object_set_new(answer, key, value) == 0);
    return true;
}

static void read_json_answers(saddle_scanner *in, const char *text, answer_file *file) {
    json_t *parsed = parse_json(in, text);
    ON_UNWIND(release_json, parsed);
    file->is_class = json_is_array(parsed);
    for (size_t i = 0; parsed && i < (file->is_class ? json_array_size(parsed) : 1) && !in->status;
         i++) {
        json_t *given = file->is_class ? json_array_get(parsed, i) : parsed;
        json_t *answer = new_answer(file);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(given, key, value)
            put(in, answer, key_of(key, strlen(key)).text, json_incref(value));
        if (file->is_class && !json_is_string(json_object_get(answer, "student")))
            SCAN_REFUSE(in, "%s: in a list of answers, each is an object with \"student\"",
                        in->name);
    }
    json_decref(parsed);
}

/* "value: 5", "B = 3" or "C ≤ 2". What comes before the first of them is a title. */
static void read_lines(saddle_scanner *in, const char *text, answer_file *file) {
    json_t *answer = new_answer(file);
    for (long line = 1; *text && !in->status; line++) {
        size_t length = strcspn(text, "\n");
        size_t joint = 0;
        while (joint < length && !strchr(":=<>", text[joint]) && !text_starts(text + joint, "≥") &&
               !text_starts(text + joint, "≤"))
            joint++;
        size_t start = joint + (text[joint] == ':' || text[joint] == '=');
        bool is_skipped = strspn(text, " \t") >= length || starts_comment(text);
        if (!is_skipped && joint < length)
            put(in, answer, key_of(text, joint).text, json_stringn(text + start, length - start));
        else if (!is_skipped && json_object_size(answer) > 0)
            saddle_scan_fail(in, (text_place){line, 1}, "expected a line such as 'value: 5'");
        text += length + (text[length] != '\0');
    }
    if (json_object_size(answer) == 0)
        SCAN_REFUSE(in, "%s has no line such as 'value: 5', and no column headed 'student'",
                    in->name);
}

static void read_rows(saddle_scanner *in, const sheet *grid, name_columns names,
                      answer_file *file) {
    for (long row = names.header + 1; row < (long)grid->rows.count && !in->status; row++) {
        long number = grid->rows.items[row].number;
        phrase name = name_in(grid, names, row);
        if (is_summary(name.text))
            continue;
        json_t *answer = new_answer(file);
        put(in, answer, "student",
            json_string(*name.text ? name.text : saddle_phrase("row %ld", number).text));
        if (sheet_width(grid, row) > sheet_width(grid, names.header))
            SCAN_REFUSE(in, "%s, row %ld has more cells than the headings; put a list in quotes",
                        in->name, number);
        for (long column = 0; column < sheet_width(grid, names.header) && !in->status; column++) {
            const char *heading = sheet_cell(grid, names.header, column);
            if (*heading && !is_heading(heading, WHOLE_NAMES " " PARTS_OF_NAMES " " IDENTIFIERS))
                put(in, answer,
                    is_heading(heading, EXERCISE_NUMBERS) ? "exercise"
                                                          : key_of(heading, strlen(heading)).text,
                    json_string(csv_text_of(sheet_cell(grid, row, column))));
        }
    }
}

/* Blanks the lines that are comments, or Markdown's fences, which no string of JSON can run over.
 */
static void blank_comments(char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (starts_comment(text))
            memset(text, ' ', length);
        text += length + (text[length] != '\0');
    }
}

bool saddle_read_answers(saddle_scanner *in, answer_file *file) {
    text_buffer text = {0};
    file->answers = json_array();
    xalloc_check(file->answers != NULL);
    bool is_json = *saddle_content_of(in) == '{' || *saddle_content_of(in) == '[';
    bool is_read = read_whole(in, &text);
    if (is_read && is_json) {
        blank_comments(text.items);
        read_json_answers(in, text.items, file);
    } else if (is_read) {
        sheet grid;
        name_columns names = split_class(in, text.items, &grid);
        file->is_class = names.header >= 0;
        if (file->is_class)
            read_rows(in, &grid, names, file);
        else
            read_lines(in, text.items, file);
        saddle_sheet_release(&grid);
    }
    free(text.items);
    if (!in->status && json_array_size(file->answers) == 0)
        SCAN_REFUSE(in, "%s has no answers", in->name);
    return in->status == SADDLE_OK;
}

void saddle_answers_release(answer_file *file) {
    json_decref(file->answers);
}

#include "course/files/class_sheet.h"
#include "course/files/readers.h"
#include "formats/text/quoting.h"

static void release_json(void *json) {
    json_decref(json);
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
    json_error_t fault;
    json_t *parsed = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!parsed)
        saddle_scan_fail(in, (text_place){fault.line, fault.column}, "%s", fault.text);
    ON_UNWIND(release_json, parsed);
    file->is_class = json_is_array(parsed);
    for (size_t i = 0; parsed && i < (file->is_class ? json_array_size(parsed) : 1) && !in->status;
         i++) {
        json_t *given = file->is_class ? json_array_get(parsed, i) : parsed;
        json_t *answer = new_answer(file);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(given, key, value)
            put(in, answer, saddle_answer_key(key, strlen(key)).text, json_incref(value));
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
            put(in, answer, saddle_answer_key(text, joint).text,
                json_stringn(text + start, length - start));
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
        phrase name = saddle_student_in(grid, names, row);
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
            if (*heading &&
                !saddle_heads_one_of(heading, WHOLE_NAMES " " PARTS_OF_NAMES " " IDENTIFIERS))
                put(in, answer,
                    saddle_heads_one_of(heading, EXERCISE_NUMBERS)
                        ? "exercise"
                        : saddle_answer_key(heading, strlen(heading)).text,
                    json_string(csv_text_of(sheet_cell(grid, row, column))));
        }
    }
}

/* Comments and Markdown's fences are known by their lines, as no JSON string spans lines. */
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
        name_columns names = saddle_split_class(in, text.items, &grid);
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

bool saddle_part_is_filled_in(const char *key, const json_t *value) {
    return strcmp(key, "student") != 0 && strcmp(key, "exercise") != 0 &&
           (!json_is_string(value) || json_string_length(value) > 0);
}

bool saddle_answers_are_filled_in(const answer_file *file) {
    for (size_t i = 0; i < json_array_size(file->answers); i++) {
        json_t *answer = json_array_get(file->answers, i);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(answer, key, value) {
            if (saddle_part_is_filled_in(key, value))
                return true;
        }
    }
    return false;
}

void saddle_answers_release(answer_file *file) {
    json_decref(file->answers);
}

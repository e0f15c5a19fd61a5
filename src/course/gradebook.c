#include "course/gradebook.h"

#include "formats/text/quoting.h"
#include "text/json.h"
#include "text/words.h"

static void add_grade(gradebook *book, const char *student, int number, mistake_list mistakes) {
    array_xpush(book->grades, (grade){xstrdup(student), number, mistakes});
}

static void add_failure(gradebook *book, const char *student, int number, const char *key,
                        const char *text) {
    marking marks = {.key = key};
    saddle_note_mistake(&marks, 0, "%s", text);
    add_grade(book, student, number, marks.mistakes);
}

static const char *student_of(const json_t *answer) {
    const char *name = json_string_value(json_object_get(answer, "student"));
    name = name ? name : json_string_value(json_object_get(answer, "name"));
    return name ? name + strspn(name, " \t") : "";
}

/* As a row of the spreadsheet is, before anyone has filled it in. */
static bool is_blank(json_t *answer) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(answer, key, value) {
        if (saddle_part_is_filled_in(key, value) && !saddle_is_unsought(key, value))
            return false;
    }
    return true;
}

static saddle_status mark(gradebook *book, json_t *answer, const saddle_input *game,
                          saddle_explain_options options, int number, saddle_error *error) {
    const char *algorithm = json_string_value(json_object_get(answer, "algorithm"));
    if (!options.algorithm && algorithm)
        options.algorithm = strcmp(algorithm, "minimax") == 0 ? SADDLE_ALGORITHM_MINIMAX
                            : strcmp(algorithm, "backward") == 0
                                ? SADDLE_ALGORITHM_BACKWARD_INDUCTION
                                : SADDLE_ALGORITHM_AUTOMATIC;
    marking marks = {.options = options,
                     .answer = answer,
                     .passed_over = book->is_class ? &book->passed_over : NULL,
                     .error = error};
    saddle_status status =
        game->tree ? saddle_mark_tree(&marks, game->tree) : saddle_mark_table(&marks, game->matrix);
    add_grade(book, student_of(answer), number, marks.mistakes);
    return status;
}

/* NULL if there is none, or several. */
static const exercise *exercise_of(const exercise_set *set, const json_t *answer) {
    phrase number = saddle_answer_shown(json_object_get(answer, "exercise"));
    const char *digits = number.text + strcspn(number.text, "0123456789");
    const exercise *found = NULL;
    saddle_guard_poll(set->exercises.count);
    for (size_t i = 0; i < set->exercises.count; i++) {
        const exercise *each = set->exercises.items + i;
        if ((*digits && saddle_word_index(digits) != each->number) ||
            (*each->student && strcasecmp(each->student, student_of(answer)) != 0))
            continue;
        if (found)
            return NULL;
        found = each;
    }
    return found;
}

/* Whether the answer has that key, or one that says as much. */
static bool answers(json_t *answer, const char *asked) {
    static const char *const others[][2] = {{"line", "best_line path"},
                                            {"best_move", "line best_line path"},
                                            {"pruned", "cuts leaves_visited"},
                                            {"saddle_point", "saddle_points pure_equilibria"},
                                            {"row column", "strategies equilibrium equilibria"},
                                            {"eliminated remaining", "dominance"}};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(answer, key, value) {
        for (size_t i = 0; i < SADDLE_LENGTH(others); i++)
            if (saddle_is_one_of(asked, strlen(asked), others[i][0]) &&
                saddle_is_one_of(key, strlen(key), others[i][1]) && !saddle_is_unsought(key, value))
                return true;
    }
    return json_object_get(answer, asked) != NULL;
}

static saddle_status mark_in_set(gradebook *book, json_t *answer, const exercise *problem,
                                 saddle_explain_options options, saddle_error *error) {
    const char *unknown = "The set has no one exercise for that student and that number.";
    if (!problem && !book->is_class)
        return SADDLE_REFUSE(
            error,
            "say which exercise the answer is for, with 'student' and 'exercise' as in the set");
    if (!problem) {
        add_failure(book, student_of(answer), 0, "student", unknown);
        return SADDLE_OK;
    }
    saddle_input *game = NULL;
    saddle_status status = saddle_open(problem->game, NULL, &game, error);
    options.algorithm = options.algorithm ? options.algorithm : problem->kind->algorithm;
    if (status == SADDLE_OK)
        status = mark(book, answer, game, options, problem->number, error);
    saddle_input_free(game);
    for (size_t i = 0; status == SADDLE_OK && i < count_asked(problem->kind); i++) {
        marking marks = {.key = problem->kind->asks[i],
                         .mistakes = array_last(book->grades).mistakes};
        if (!answers(answer, marks.key))
            saddle_note_mistake(&marks, 0, "This was asked for, and is not given.");
        array_last(book->grades).mistakes = marks.mistakes;
    }
    return status;
}

saddle_status saddle_grade(gradebook *book, const answer_file *file, const saddle_input *game,
                           const exercise_set *set, const saddle_explain_options *options,
                           saddle_error *error) {
    const char *no_answer = "There is no answer.";
    book->is_class = file->is_class;
    bool *is_answered = saddle_xcalloc((slong)set->exercises.count, sizeof *is_answered);
    saddle_status status = SADDLE_OK;
    for (size_t i = 0; i < json_array_size(file->answers) && status == SADDLE_OK; i++) {
        json_t *answer = json_array_get(file->answers, i);
        const exercise *problem = game ? NULL : exercise_of(set, answer);
        if (problem)
            is_answered[problem - set->exercises.items] = true;
        if (book->is_class && (game || problem) && is_blank(answer))
            add_failure(book, student_of(answer), problem ? problem->number : 0, "student",
                        no_answer);
        else
            status = game ? mark(book, answer, game, *options, 0, error)
                          : mark_in_set(book, answer, problem, *options, error);
    }
    for (size_t i = 0; book->is_class && i < set->exercises.count; i++) {
        const exercise *each = set->exercises.items + i;
        if (!is_answered[i] && *each->student)
            add_failure(book, each->student, each->number, "student", no_answer);
    }
    free(is_answered);
    return status;
}

void saddle_gradebook_release(gradebook *book) {
    for (size_t i = 0; i < book->grades.count; i++) {
        free(book->grades.items[i].student);
        saddle_mistakes_release(&book->grades.items[i].mistakes);
    }
    free(book->grades.items);
    string_set_release(&book->passed_over);
}

static bool has_unreadable(const grade *each) {
    for (size_t i = 0; i < each->mistakes.count; i++)
        if (each->mistakes.items[i].is_unreadable)
            return true;
    return false;
}

static size_t count_right(const gradebook *book) {
    size_t right = 0;
    for (size_t i = 0; i < book->grades.count; i++)
        right += book->grades.items[i].mistakes.count == 0;
    return right;
}

static void write_owner(json_writer *json, const grade *each) {
    saddle_json_string(json, "student", each->student);
    saddle_json_integer_or_null(json, "exercise", each->exercise > 0, each->exercise);
}

static void write_mistakes(json_writer *json, const grade *each, bool with_owner) {
    for (size_t i = 0; i < each->mistakes.count; i++) {
        const mistake *one = each->mistakes.items + i;
        saddle_json_object(json, NULL);
        if (with_owner)
            write_owner(json, each);
        saddle_json_string(json, "key", one->key);
        saddle_json_integer_or_null(json, "step", one->step > 0, (int64_t)one->step);
        saddle_json_string(json, "text", one->text);
        saddle_json_bool(json, "unreadable", one->is_unreadable);
        saddle_json_end_object(json);
    }
}

static void write_json(const gradebook *book, FILE *out) {
    json_writer *json = &(json_writer){.out = out};
    saddle_json_object(json, NULL);
    saddle_json_bool(json, "right", count_right(book) == book->grades.count);
    saddle_json_array(json, "mistakes");
    for (size_t i = 0; i < book->grades.count; i++)
        write_mistakes(json, book->grades.items + i, book->is_class);
    saddle_json_end_array(json);
    if (book->is_class) {
        saddle_json_array(json, "students");
        for (const grade *each = book->grades.items; each < book->grades.items + book->grades.count;
             each++) {
            saddle_json_object(json, NULL);
            write_owner(json, each);
            saddle_json_bool(json, "right", each->mistakes.count == 0);
            saddle_json_array(json, "mistakes");
            write_mistakes(json, each, false);
            saddle_json_end_array(json);
            saddle_json_end_object(json);
        }
        saddle_json_end_array(json);
    }
    saddle_json_end_object(json);
    putc('\n', out);
}

static void write_spreadsheet(const gradebook *book, FILE *out) {
    fputs("student,exercise,right,mistakes,not understood,step,first mistake\n", out);
    for (const grade *each = book->grades.items; each < book->grades.items + book->grades.count;
         each++) {
        const mistake *first = each->mistakes.count ? each->mistakes.items : &(mistake){.text = ""};
        saddle_write_csv_text(out, each->student);
        fprintf(out, ",%.0d,%d,%zu,%d,%.0zu,", each->exercise, each->mistakes.count == 0,
                each->mistakes.count, has_unreadable(each), first->step);
        saddle_write_csv_text(out, first->text);
        putc('\n', out);
    }
}

static void write_text(const gradebook *book, FILE *out) {
    for (const grade *each = book->grades.items; each < book->grades.items + book->grades.count;
         each++) {
        if (book->is_class)
            fprintf(out, "%s%s%.0d: ", phrase_label(each->student).text,
                    each->exercise ? ", exercise " : "", each->exercise);
        if (each->mistakes.count == 0)
            fputs("Right.\n", out);
        else
            fprintf(out, "%s.\n",
                    saddle_phrase_count(each->mistakes.count, "mistake", "mistakes").text);
        for (size_t i = 0; i < each->mistakes.count; i++) {
            const mistake *one = each->mistakes.items + i;
            phrase lead = one->step ? saddle_phrase("Step %zu", one->step) : phrase_label(one->key);
            lead = saddle_phrase("%s%s", lead.text, one->is_unreadable ? ", not understood" : "");
            fprintf(out, "  %s: ", lead.text);
            saddle_print_wrapped(out, one->text, columns_of(lead.text) + 4);
        }
    }
    if (book->is_class)
        fprintf(out, "\nRight: %zu of %zu.\n", count_right(book), book->grades.count);
}

void saddle_gradebook_write(const gradebook *book, saddle_format format, FILE *out) {
    (format == SADDLE_FORMAT_JSON  ? write_json
     : format == SADDLE_FORMAT_CSV ? write_spreadsheet
                                   : write_text)(book, out);
}

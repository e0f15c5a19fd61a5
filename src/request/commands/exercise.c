#include "base/platform/clock.h"
#include "base/random.h"
#include "course/files/readers.h"
#include "request/choices.h"
#include "request/commands/commands.h"
#include "request/files/class_file.h"
#include "request/files/output.h"
#include <inttypes.h>

#define PAGE_FORMATS (FORMAT(TEXT) | FORMAT(JSON) | FORMAT(HTML) | FORMAT(LATEX))

static saddle_status read_spec(run *job, exercise_spec *spec) {
    const settings *asked = &job->asked;
    *spec = (exercise_spec){.cuts = GIVEN(asked, CUTS) ? asked->cuts : ANY_CUTS,
                            .deep_cut = asked->deep_cut};
    if (saddle_exercise_kind(job->request.game, &spec->kind, &job->error) ||
        (spec->kind != EXERCISE_KIND(ALPHA_BETA) &&
         run_forbid(job, OPTION(CUTS) | OPTION(DEEP_CUT), "an exercise without alpha-beta")))
        return SADDLE_BAD_INPUT;
    const char *text = asked->size;
    if (!text)
        return SADDLE_OK;
    text += saddle_read_number(text, spec->size);
    text += strspn(text, " ,xX×");
    if (text[saddle_read_number(text, spec->size + 1)] || !spec->size[0] || !spec->size[1])
        return RUN_REFUSE(job, "%s must be two numbers, as in 3,3", SETTING("size"));
    return SADDLE_OK;
}

static bool read_students(saddle_scanner *in, void *students) {
    return saddle_read_students(in, students);
}

static saddle_status list_students(run *job, name_list *students) {
    const char *given = job->asked.students;
    int count = 0;
    if (!given)
        return SADDLE_OK;
    if (!*given || given[saddle_read_number(given, &count)])
        return saddle_run_read_class_file(job, strchr(given, '\n') ? "the students" : given,
                                          strchr(given, '\n') ? given : NULL, read_students,
                                          students);
    if (count < 1 || count > MOST_EXERCISES)
        return RUN_REFUSE(job, "%s must be a file, or a number from 1 to 20,000",
                          SETTING("students"));
    for (int i = 1; i <= count; i++)
        array_xpush(*students, xstrdup(saddle_phrase("Student %d", i).text));
    return SADDLE_OK;
}

static saddle_status make_and_write(run *job, output *key) {
    const settings *asked = &job->asked;
    GUARDED(&job->error);
    exercise_spec spec;
    name_list students = {0};
    /* A seed that everyone knew would give the sheet away. */
    exercise_set set = {asked->title,
                        GIVEN(asked, SEED)
                            ? asked->seed
                            : random_mix((uint64_t)(saddle_clock_now() * 1e9)) % 1000000000,
                        {0}};
    saddle_status status = read_spec(job, &spec);
    if (status == SADDLE_OK)
        status = list_students(job, &students);
    if (status == SADDLE_OK && asked->format == SADDLE_FORMAT_CSV)
        status = saddle_run_spare_answers(job);
    if (status == SADDLE_OK)
        status =
            saddle_exercises_make(&set, &spec, FLINT_MAX(asked->count, 1), &students, &job->error);
    saddle_explain_options options = saddle_explain_options_of(asked, key ? key->format : 0);
    if (status == SADDLE_OK && key)
        status = saddle_exercises_write(&set, &options, key->stream, &job->error);
    options.blank = true;
    FOR_EACH_OUTPUT (to, job, status) {
        options.format = to->format;
        status = saddle_exercises_write(&set, &options, to->stream, &job->error);
    }
    saddle_names_release(&students);
    saddle_exercises_release(&set);
    job->asked.seed = set.seed;
    return status;
}

static saddle_status set_exercises(run *job) {
    const char *path = job->asked.key;
    const char *ending = path ? strrchr(path, '.') : NULL;
    int format = ending ? saddle_choice_find(saddle_formats, PAGE_FORMATS, ending + 1) : -1;
    if (path && format < 0)
        return RUN_REFUSE(job, "%s names a file that ends in .txt, .json, .html or .tex",
                          SETTING("key"));
    output *key = NULL;
    saddle_status status =
        path ? saddle_output_open(job, path, (saddle_format)format, &key) : SADDLE_OK;
    saddle_run_begin_whole(job, job->asked.seconds);
    if (status == SADDLE_OK)
        status = make_and_write(job, key);
    if (status == SADDLE_OK && !GIVEN(&job->asked, SEED))
        saddle_run_note(job, "%s makes these again",
                        SETTING_TO("seed", saddle_phrase("%" PRIu64, job->asked.seed).text));
    /* The old key must stay for as long as the old sheets do. */
    return saddle_output_close(key, status,
                               status == SADDLE_OK && saddle_output_is_safe(job->outputs));
}

const command saddle_exercise_command = {
    .about = {"exercise", "Set problems for a class, with a separate key.", false},
    .options = RESULT_OPTIONS | OPTION(SEED) | OPTION(TIME) | OPTION(COUNT_OF) | OPTION(SIZE) |
               OPTION(CUTS) | OPTION(DEEP_CUT) | OPTION(TITLE) | OPTION(STUDENTS) | OPTION(KEY) |
               LATEX_OPTIONS,
    .formats = PAGE_FORMATS | FORMAT(CSV),
    .carry_out = set_exercises,
};

#include "base/platform/io/paths.h"
#include "course/gradebook.h"
#include "request/commands/commands.h"
#include "request/files/class_file.h"
#include "request/files/output.h"
#include "request/input.h"

static bool names_a_set(const run *job) {
    if (job->request.text || !job->request.game || saddle_path_kind(job->request.game) != PATH_FILE)
        return job->request.text && saddle_is_exercise_set(job->request.text);
    char start[4096] = "";
    FILE *file = fopen(job->request.game, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return saddle_is_exercise_set(start);
}

static bool read_set(saddle_scanner *in, void *set) {
    return saddle_read_exercise_set(in, set);
}

static bool read_answers(saddle_scanner *in, void *file) {
    return saddle_read_answers(in, file);
}

static saddle_status mark_and_write(run *job, const saddle_input *game, answer_file *file) {
    GUARDED_WITHIN(job->asked.memory, &job->error);
    const char *answer = job->asked.answer;
    bool is_typed = (strpbrk(answer, ":=\n") || strstr(answer, "≥") || strstr(answer, "≤")) &&
                    saddle_path_kind(answer) == PATH_NOTHING;
    exercise_set set = {0};
    gradebook book = {0};
    saddle_explain_options options = saddle_explain_options_of(&job->asked, SADDLE_FORMAT_JSON);
    saddle_status status = saddle_run_read_class_file(job, is_typed ? "the answer" : answer,
                                                      is_typed ? answer : NULL, read_answers, file);
    if (status == SADDLE_OK && !game)
        status =
            saddle_run_read_class_file(job, job->request.game, job->request.text, read_set, &set);
    if (status == SADDLE_OK)
        status = saddle_grade(&book, file, game, &set, &options, &job->error);
    for (uint32_t i = 0; status == SADDLE_OK && i < string_set_count(&book.passed_over); i++) {
        UNGUARDED;
        saddle_run_note(job, "the column '%s' is no key of an answer, and was not marked",
                        (const char *)string_set_at(&book.passed_over, i, &(size_t){0}));
    }
    FOR_EACH_OUTPUT (to, job, status)
        saddle_gradebook_write(&book, to->format, to->stream);
    saddle_gradebook_release(&book);
    saddle_exercises_release(&set);
    return status;
}

/* A board game is marked as the tree, and a tree with hidden information as the table, that
 * `explain` would show. */
static saddle_status mark(run *job) {
    if (!job->asked.answer)
        return RUN_REFUSE(job, "mark needs %s: a file, or text such as 'value: 5'",
                          SETTING("answer"));
    option_set for_a_game = OPTION(POSITION) | OPTION(MOVES) | OPTION(ROOT) | OPTION(WEIGHTS) |
                            OPTION(SYMMETRY) | OPTION(AS) | OPTION(COMMA) | OPTION(LAYOUT) |
                            OPTION(COMPILE);
    if (!job->input && run_forbid(job, for_a_game, "a set of exercises"))
        return SADDLE_BAD_INPUT;
    if (job->input && job->input->tree &&
        run_forbid(job, OPTION(SYMMETRY), "a tree without a board"))
        return SADDLE_BAD_INPUT;
    saddle_input made = {0};
    saddle_input game = job->input ? *job->input : made;
    saddle_run_begin_whole(job, job->asked.seconds);
    saddle_status status = SADDLE_OK;
    if (game.game) {
        status = saddle_run_unfold(job, &made.tree);
        game = made;
    }
    if (status == SADDLE_OK && game.tree &&
        (!saddle_tree_has_perfect_information(game.tree) || GIVEN(&job->asked, DOMINANCE))) {
        status = saddle_run_reduce(job, game.tree, &made.matrix);
        game = (saddle_input){.matrix = made.matrix};
    }
    if (status == SADDLE_OK && job->input)
        status = game.matrix ? run_forbid(job, SEARCH_OPTIONS, "a table")
                             : run_forbid(job, OPTION(DOMINANCE), "a board game");
    answer_file file = {0};
    if (status == SADDLE_OK)
        status = mark_and_write(job, job->input ? &game : NULL, &file);
    saddle_answers_release(&file);
    saddle_tree_free(made.tree);
    saddle_matrix_free(made.matrix);
    return status;
}

const command saddle_mark_command = {
    .about = {"mark", "Check an answer, or those of a class, and name the first wrong step.", true},
    .options = ANY_GAME_OPTIONS | RESULT_OPTIONS | SEARCH_OPTIONS | OPTION(DOMINANCE) |
               OPTION(WEIGHTS) | OPTION(ANSWER),
    .formats = FORMAT(TEXT) | FORMAT(JSON) | FORMAT(CSV),
    .reads_game_itself = names_a_set,
    .carry_out = mark,
};

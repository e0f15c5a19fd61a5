/* Learning from files of positions with their results. */
#include "base/error.h"
#include "formats/record/batch.h"
#include "learn/weights/labels.h"
#include "learn/weights/sources.h"
#include "text/setting.h"
#include <errno.h>
#include <string.h>
#include <zlib.h>

enum { MOST_NEWTON_STEPS = 50, HELD_OUT_RUN = 64 };

typedef struct data_reader {
    trainer *training;
    const char *path;
    gzFile file;
    label_reader labels;
    double *scratch;
    size_t good, bad;
    saddle_batch *batch;
} data_reader;

static int next_byte(void *source) {
    gzFile file = source;
    return gzgetc(file);
}

static saddle_status take_entry(data_reader *reader, const saddle_batch_entry *entry,
                                sample_set *set, saddle_error *error) {
    const saddle_position *position = entry->position;
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    if (!position)
        return SADDLE_REFUSE(error, "%s", entry->fault);
    const char *rest = reader->batch->row.rest;
    saddle_status status = saddle_label_read(&reader->labels, position, &rest, payoffs, error);
    if (status == SADDLE_OK && *rest && reader->batch->row.rest_is_columns)
        return SADDLE_REFUSE(error, "unexpected '%.*s' after the result", SADDLE_QUOTED(rest));
    if (status == SADDLE_OK && *rest)
        saddle_batch_note_words(reader->batch, rest);
    if (status == SADDLE_OK && !saddle_position_is_over(position))
        status = saddle_samples_add(set, position->game, position->state, payoffs, reader->scratch,
                                    error);
    return status;
}

/* Lines that stand together often come from one game, so they are held out in runs. With no
 * `held_out`, all go in `kept`. */
static saddle_status take_lines(data_reader *reader, sample_set *kept, sample_set *held_out,
                                saddle_error *error) {
    trainer *training = reader->training;
    const saddle_learn_weights_options *options = &training->options;
    while (watch_spend(&training->watch, 5000)) {
        const saddle_batch_entry *entry = NULL;
        saddle_status read = saddle_batch_next(reader->batch, &entry, error);
        if (!entry)
            return read;
        size_t run = reader->good < (size_t)HELD_OUT_RUN * HELD_OUT_EVERY
                         ? reader->good
                         : reader->good / HELD_OUT_RUN;
        saddle_error cause;
        saddle_status status = take_entry(
            reader, entry, held_out && run % HELD_OUT_EVERY == HELD_OUT_EVERY - 1 ? held_out : kept,
            &cause);
        bool is_fatal = status == SADDLE_SYSTEM_FAILURE || game_is_broken(training->game);
        if (is_fatal || (status != SADDLE_OK && reader->bad++ == 0))
            saddle_error_set(error, "%s, line %zu: %s", reader->path, entry->line, cause.message);
        if (is_fatal)
            return status;
        if (status != SADDLE_OK && options->on_bad_line)
            options->on_bad_line(options->context, reader->path, entry->line, cause.message);
        reader->good += status == SADDLE_OK;
        training->public.positions += status == SADDLE_OK;
    }
    return SADDLE_OK;
}

static saddle_status check_file(const data_reader *reader, const sample_set *kept,
                                saddle_error *error) {
    const trainer *training = reader->training;
    const saddle_rules *rules = training->game->rules;
    int fault = Z_OK;
    const char *cause = gzerror(reader->file, &fault);
    if (fault != Z_OK)
        return SADDLE_REFUSE(error, "cannot read %s", cause);
    if (reader->bad > 0 && !training->options.skip_bad_lines) {
        if (training->options.on_bad_line)
            saddle_error_set(error, "%s", reader->path);
        saddle_error_append(error, ": %zu of its lines cannot be read; mend them, or give %s",
                            reader->bad, SETTING("skip-bad"));
        return SADDLE_BAD_INPUT;
    }
    if (kept->positions == 0 && !training->watch.stopped)
        return SADDLE_REFUSE(error, "%s has no unfinished position with a result", reader->path);
    if (!reader->labels.meaning && rules->win_draw_loss && rules_are_zero_sum(rules) &&
        reader->labels.saw_number && !reader->labels.saw_negative && !training->watch.stopped)
        return SADDLE_REFUSE(error,
                             "%s has no negative result, so 0 could be a draw or a loss; give %s "
                             "for 1, 0 and -1, or %s for 1, 0.5 and 0",
                             reader->path, SETTING_TO("labels", "first"),
                             SETTING_TO("labels", "points"));
    return SADDLE_OK;
}

static saddle_status read_file(trainer *training, const char *path, sample_set *kept,
                               sample_set *held_out, saddle_error *error) {
    const saddle_learn_weights_options *options = &training->options;
    gzFile file = gzopen(path, "rb");
    if (!file)
        return SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(errno));
    data_reader reader = {training, path, file, .labels.meaning = options->labels,
                          .scratch = saddle_samples_scratch(training->game)};
    saddle_batch_options source = {sizeof source, next_byte, file, .name = path};
    saddle_status status = reader.scratch
                               ? saddle_batch_new(training->game, &source, &reader.batch, error)
                               : SADDLE_OUT_OF_MEMORY(error);
    if (status == SADDLE_OK) {
        reader.batch->row.results_wanted = saddle_label_count(training->game);
        status = take_lines(&reader, kept, held_out, error);
        for (size_t i = 0; options->on_note && saddle_batch_note_at(reader.batch, i); i++)
            options->on_note(options->context, saddle_batch_note_at(reader.batch, i));
    }
    if (status == SADDLE_OK)
        status = check_file(&reader, kept, error);
    training->public.skipped_lines += reader.bad;
    saddle_batch_free(reader.batch);
    free(reader.scratch);
    gzclose(file);
    return status;
}

saddle_status saddle_train_on_data(trainer *training, saddle_error *error) {
    const saddle_learn_weights_options *options = &training->options;
    const saddle_rules *rules = training->game->rules;
    if ((options->labels > SADDLE_LABELS_FIRST && !rules_are_zero_sum(rules)) ||
        (options->labels == SADDLE_LABELS_POINTS && !rules->win_draw_loss))
        return SADDLE_REFUSE(error, "the results of %s must be given as payoffs",
                             training->game->name);
    sample_set *sets = training->data;
    sample_list kept = {sets, 1};
    sample_list held_out = {sets + 1, 1};
    saddle_status status =
        read_file(training, options->data, sets, options->validation ? NULL : sets + 1, error);
    if (status == SADDLE_OK && options->validation)
        status = read_file(training, options->validation, sets + 1, NULL, error);
    bool improving = watch_allows(&training->watch);
    if (status == SADDLE_OK && improving)
        status = saddle_trainer_validate(training, kept, held_out, error);
    for (int step = 0; status == SADDLE_OK && improving && step < MOST_NEWTON_STEPS; step++) {
        improving = saddle_fit_step(&training->fit, kept, training->latest);
        status = saddle_trainer_validate(training, kept, held_out, error);
        improving &= options->seconds <= 0 || training->watch.timer.elapsed < options->seconds;
    }
    return status;
}

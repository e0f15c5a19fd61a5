#include "formats/record/batch.h"

#include "base/error.h"
#include "base/options.h"
#include "formats/record/records.h"
#include "game/notation/movetext.h"

enum { MOST_LINES_AHEAD = 20, MOST_DRAWN_LINES = 100 };

saddle_status saddle_batch_new(const saddle_game *game, const saddle_batch_options *options,
                               saddle_batch **batch, saddle_error *error) {
    saddle_batch_options chosen;
    *batch = NULL;
    if (saddle_options_read(&chosen, sizeof chosen, options, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    if (!chosen.next_byte)
        return SADDLE_REFUSE(error, "a batch needs next_byte, to read from");
    saddle_batch *made = *batch = calloc(1, sizeof *made);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->row.game = game;
    made->name = chosen.name ? chosen.name : "the batch";
    made->interactive = chosen.interactive;
    made->lines.next_byte = chosen.next_byte;
    made->lines.source = chosen.source;
    return SADDLE_OK;
}

void saddle_batch_free(saddle_batch *batch) {
    if (!batch)
        return;
    saddle_lines_clear(&batch->lines);
    saddle_position_free(batch->row.position);
    free(batch->joined.items);
    free(batch);
}

static void note_once(saddle_batch *batch, batch_note kind, const char *words, const char *sequel) {
    words += strspn(words, SEPARATORS ";|\"");
    if (!*batch->notes[kind].message)
        saddle_error_set(batch->notes + kind, "%s, line %zu: '%.*s' %s", batch->name,
                         batch->entry.line, saddle_quotable(words, strlen(words)), words, sequel);
}

void saddle_batch_note_words(saddle_batch *batch, const char *words) {
    note_once(batch, NOTE_WORDS, words,
              "was passed over, as are such words on later lines; a # before them says that they "
              "are a remark");
}

static void note_rest(saddle_batch *batch, line_rest rest) {
    batch->row.saw_score |= rest == REST_SCORE;
    if (batch->row.saw_score)
        *batch->notes[NOTE_SCORE_OR_MOVES].message = '\0';
    else if (rest == REST_SCORE_OR_MOVES)
        note_once(batch, NOTE_SCORE_OR_MOVES, batch->row.rest,
                  "was taken for a score, as are such numbers on later lines; moves are written "
                  "together, as in 1234");
    if (rest == REST_UNREAD && !batch->row.results_wanted)
        saddle_batch_note_words(batch, batch->row.rest);
}

static void note_columns(saddle_batch *batch) {
    saddle_error list = {""};
    if (!*batch->notes[NOTE_COLUMNS].message &&
        saddle_columns_list_unread(&batch->row.table, !batch->row.results_wanted,
                                   batch->row.read_turn, &list))
        saddle_error_set(batch->notes + NOTE_COLUMNS,
                         "%s, line %zu: these columns are not read: %s", batch->name,
                         batch->heading_line, list.message);
}

const char *saddle_batch_note_at(const saddle_batch *batch, size_t index) {
    for (int kind = 0; kind < NOTE_COUNT; kind++)
        if (*batch->notes[kind].message && index-- == 0)
            return batch->notes[kind].message;
    return NULL;
}

static void take_headings(saddle_batch *batch, const char *line) {
    column_layout *table = &batch->row.table;
    saddle_columns_read(table, line);
    batch->heading_line = batch->entry.line;
    batch->row.used_columns = false;
    *batch->heading_fault.message = '\0';
    if (table->count && table->position_count > 1 &&
        (table->position > 0 || table->has_later_moves))
        saddle_error_set(
            &batch->heading_fault,
            "%d columns are headed as the position might be; rename all but the one that is",
            table->position_count);
    else if (table->count && batch->row.results_wanted)
        saddle_columns_choose_results(table, batch->row.results_wanted, &batch->heading_fault);
}

/* Reads text apart from the entry in hand. */
static saddle_status try_text(const saddle_batch *batch, position_text *source) {
    saddle_position *position = NULL;
    saddle_status status = saddle_position_read(batch->row.game, source, &position, NULL);
    saddle_position_free(position);
    return status;
}

static bool is_position(const saddle_batch *batch, const char *line) {
    return try_text(batch, &(position_text){.text = line + strspn(line, " \t\"")}) == SADDLE_OK;
}

/* Whether a line soon after this one has a number that can only be a score. */
static bool has_score_ahead(saddle_batch *batch) {
    for (size_t ahead = 1; !batch->interactive && ahead <= MOST_LINES_AHEAD; ahead++) {
        const file_line *line = saddle_lines_peek(&batch->lines, ahead);
        position_text source = {.text = line ? line->text : ""};
        if (try_text(batch, &source) == SADDLE_OK && source.rest == REST_SCORE)
            return true;
    }
    return false;
}

/* A title is whatever stands above a row of headings, if no position does. */
static bool is_above_headings(saddle_batch *batch) {
    for (size_t ahead = 1; !batch->interactive && ahead <= MOST_LINES_AHEAD; ahead++) {
        const file_line *line = saddle_lines_peek(&batch->lines, ahead);
        if (!line || (!saddle_line_is_empty(line->text) && is_position(batch, line->text)))
            return false;
        if (!saddle_line_is_empty(line->text) && saddle_is_heading(line->text))
            return true;
    }
    return false;
}

/* Files that were joined repeat their headings. Any others must begin with the position, or a bad
 * line could move the column. */
static bool take_later_headings(saddle_batch *batch, const char *line) {
    if (strcmp(line, batch->row.table.headings) == 0)
        return true;
    saddle_field_read(line, saddle_delimiter_of(line), batch->row.field);
    if (!saddle_is_heading(batch->row.field))
        return false;
    take_headings(batch, line);
    return true;
}

/* For a line that is no position. In data, one with no digit has no result either. */
static bool take_as_heading(saddle_batch *batch, const char *line) {
    bool is_heading = saddle_is_heading(line);
    if (batch->has_begun)
        return is_heading && take_later_headings(batch, line);
    if (!is_heading && is_above_headings(batch))
        return true;
    if (!is_heading &&
        (!batch->row.results_wanted || batch->row.table.count || strpbrk(line, "0123456789")))
        return false;
    if (is_heading || saddle_delimiter_of(line) != ' ')
        take_headings(batch, line);
    if (batch->row.results_wanted && !batch->row.table.count && strchr(skip_spaces(line), ' '))
        note_once(batch, NOTE_TITLE, line,
                  "was taken for a title; headings need a separator, such as a comma");
    return true;
}

static void write_board(saddle_batch *batch) {
    batch->row.game->notation->write_board(
        batch->row.game, batch->row.position->state,
        &(saddle_text){batch->row.text, sizeof batch->row.text, 0});
}

static saddle_status read_joined(saddle_batch *batch, position_text *source) {
    saddle_position_free(batch->row.position);
    source->text = batch->joined.items;
    return saddle_position_read(batch->row.game, source, &batch->row.position, &batch->row.fault);
}

static saddle_status read_record(saddle_batch *batch, record_kind kind) {
    if (kind == RECORD_FAILED)
        return SADDLE_OUT_OF_MEMORY(&batch->row.fault);
    if (kind == RECORD_TOO_LONG)
        return SADDLE_REFUSE(&batch->row.fault,
                             "the game runs past 16 MiB, or has a line with a NUL "
                             "byte or more than 65,536 bytes");
    if (batch->row.results_wanted)
        return SADDLE_REFUSE(&batch->row.fault, "it is the record of a whole game, but data has a "
                                                "position and its result on each line");
    saddle_status status = read_joined(batch, &(position_text){.whole = true});
    if (status == SADDLE_OK)
        write_board(batch);
    return status;
}

static bool is_blank_ahead(saddle_batch *batch, size_t ahead) {
    const file_line *line = saddle_lines_peek(&batch->lines, ahead);
    return !line || !*skip_spaces(line->text);
}

static saddle_status read_lines(saddle_batch *batch, size_t count, position_text *source) {
    batch->joined.count = 0;
    for (size_t i = 0; i < count; i++) {
        const char *text = saddle_lines_peek(&batch->lines, i)->text;
        if (!saddle_lines_join(&batch->joined, text, strlen(text)))
            return SADDLE_OUT_OF_MEMORY(&batch->row.fault);
    }
    return read_joined(batch, source);
}

static bool has_line_ahead(saddle_batch *batch, size_t ahead) {
    return ahead < MOST_DRAWN_LINES && saddle_lines_peek(&batch->lines, ahead);
}

/* The rest of a bad drawing is not worth a message a row, but what follows it is left alone. */
static size_t lines_of_bad_drawing(saddle_batch *batch, size_t count) {
    size_t own = count > 1 ? count - 1 : 1;
    while (has_line_ahead(batch, own) && !is_blank_ahead(batch, own) &&
           !is_blank_ahead(batch, own - 1) &&
           !is_position(batch, saddle_lines_peek(&batch->lines, own)->text))
        own++;
    return own;
}

/* Takes lines while the board lacks something, and then while it makes use of them, as it does of
 * labels and of whose turn it is. */
static saddle_status read_drawing(saddle_batch *batch, position_text *source) {
    size_t count = 1;
    saddle_status status = SADDLE_BAD_INPUT;
    while (status == SADDLE_BAD_INPUT && source->unfinished && has_line_ahead(batch, count))
        status = read_lines(batch, ++count, source);
    if (status != SADDLE_SYSTEM_FAILURE && !source->is_board) {
        /* Such as 1 2 3 4 5 6 7, which only looked like labels. */
        saddle_lines_drop(&batch->lines, 1);
        return SADDLE_REFUSE(&batch->row.fault,
                             "no board follows these labels; moves of one character "
                             "are written together, as in 1234");
    }
    while (status == SADDLE_OK) {
        size_t more = count + 1 + is_blank_ahead(batch, count);
        size_t length = batch->joined.count;
        if (!has_line_ahead(batch, more - 1))
            break;
        status = read_lines(batch, more, source);
        if (status == SADDLE_OK && source->length <= length) {
            status = read_lines(batch, count, source);
            break;
        }
        count = more;
    }
    if (status == SADDLE_OK) {
        write_board(batch);
        batch->row.rest = source->text + source->length;
    }
    saddle_lines_drop(&batch->lines,
                      status == SADDLE_OK ? count : lines_of_bad_drawing(batch, count));
    return status;
}

/* A report has the game's name above a drawing, and Markdown rules off headings. */
static bool is_skipped(const saddle_batch *batch, const char *line) {
    return saddle_line_is_empty(line) ||
           (batch->row.game->notation->read_board && strcmp(line, batch->row.game->name) == 0) ||
           (batch->row.table.count && batch->row.table.delimiter == '|' &&
            !line[strspn(line, " |:-")]);
}

/* Takes the current line, and any that belong with it. Leaves `found` false if they hold no entry.
 */
static saddle_status read_entry(saddle_batch *batch, const char *line, bool *found) {
    position_text source;
    if (!batch->has_begun && !batch->row.results_wanted && batch->row.game->one_character_moves)
        batch->row.saw_score = has_score_ahead(batch);
    saddle_status status = saddle_row_read(&batch->row, line, &source);
    if (status == SADDLE_SYSTEM_FAILURE || game_is_broken(batch->row.game)) {
        saddle_lines_drop(&batch->lines, 1);
        return status;
    }
    bool is_drawing = source.unfinished && !source.whole;
    record_kind kind = is_drawing || batch->row.table.count
                           ? RECORD_NONE
                           : saddle_record_take(batch->row.game, &batch->lines, batch->interactive,
                                                &batch->joined);
    *found = kind != RECORD_COMMENT;
    if (kind != RECORD_NONE)
        return *found ? read_record(batch, kind) : SADDLE_OK;
    batch->line_in_hand = !is_drawing;
    if (is_drawing)
        status = read_drawing(batch, &source);
    else if (status == SADDLE_BAD_INPUT && take_as_heading(batch, line))
        *found = false;
    else if (status == SADDLE_BAD_INPUT && batch->entry.line == 1 && strspn(line, LETTERS) > 2)
        saddle_error_append(&batch->row.fault, "; if this is a title, put # before it");
    if (status == SADDLE_OK)
        note_rest(batch, source.rest);
    return status;
}

static void forget_entry(saddle_batch *batch) {
    saddle_position_free(batch->row.position);
    batch->row.position = NULL;
    saddle_lines_drop(&batch->lines, batch->line_in_hand);
    batch->line_in_hand = false;
}

saddle_status saddle_batch_next(saddle_batch *batch, const saddle_batch_entry **entry,
                                saddle_error *error) {
    *entry = NULL;
    saddle_status status = SADDLE_OK;
    for (bool found = false; !found;) {
        forget_entry(batch);
        const file_line *line = saddle_lines_peek(&batch->lines, 0);
        if (!line && batch->lines.endless)
            return SADDLE_REFUSE(
                error, "%s, line %zu: it runs far past 65,536 bytes, so the rest is not read",
                batch->name, batch->lines.count);
        if (!line)
            return batch->lines.out_of_memory ? SADDLE_OUT_OF_MEMORY(error) : SADDLE_OK;
        if (line->cut_short && line->number == 1 && strlen(line->text) < 4)
            return SADDLE_REFUSE(error, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                                 batch->name);
        batch->entry = (saddle_batch_entry){.line = line->number};
        found = line->cut_short || !is_skipped(batch, line->text);
        batch->line_in_hand = line->cut_short || !found;
        if (line->cut_short)
            status =
                SADDLE_REFUSE(&batch->row.fault,
                              "the line has a NUL byte, as UTF-16 has, or runs past 65,536 bytes");
        else if (found)
            status = read_entry(batch, line->text, &found);
    }
    batch->has_begun = true;
    if (status == SADDLE_SYSTEM_FAILURE)
        return SADDLE_OUT_OF_MEMORY(error);
    if (batch->row.used_columns && *batch->heading_fault.message)
        return SADDLE_REFUSE(error, "%s, line %zu: %s", batch->name, batch->heading_line,
                             batch->heading_fault.message);
    if (status == SADDLE_OK && batch->row.used_columns)
        note_columns(batch);
    batch->row.used_columns = false;
    batch->entry.position = status == SADDLE_OK ? batch->row.position : NULL;
    batch->entry.text = status == SADDLE_OK ? batch->row.text : NULL;
    batch->entry.fault = status == SADDLE_OK ? NULL : batch->row.fault.message;
    *entry = &batch->entry;
    return SADDLE_OK;
}

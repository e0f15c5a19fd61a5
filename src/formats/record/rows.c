/* One line of a batch: which part of it is the position, and which its results. */
#include "base/error.h"
#include "formats/record/batch.h"
#include "game/notation/movetext.h"
#include <stdio.h>
#include <strings.h>

static saddle_status read_text(saddle_batch *batch, position_text *source) {
    saddle_status status =
        saddle_position_read(batch->game, source, &batch->position, &batch->fault);
    if (status == SADDLE_OK) {
        memcpy(batch->text, source->text, source->length);
        batch->text[source->length] = '\0';
        batch->rest = source->text + source->length;
    }
    return status;
}

static saddle_status refuse_empty(saddle_batch *batch, bool is_first) {
    return SADDLE_REFUSE(&batch->fault,
                         "the %s, which holds the position, is empty; for the start, write start",
                         is_first ? "first field" : "field");
}

/* The position comes first, and only its own form shows where it ends. */
static saddle_status read_loose(saddle_batch *batch, const char *line, bool has_score,
                                position_text *source) {
    line += strspn(line, " \t");
    const char *text = line + strspn(line, " \t\"");
    if (*text == ',' || *text == ';')
        return refuse_empty(batch, true);
    *source = (position_text){.text = text,
                              .scores = has_score || batch->results_wanted ? SCORES_DECLARED
                                        : batch->saw_score                 ? SCORES_SEEN
                                                                           : SCORES_UNKNOWN};
    char delimiter = saddle_delimiter_of(line);
    const char *next = *line == '"' ? saddle_field_read(line, delimiter, batch->field) : NULL;
    /* Quotes round the first of several fields say where it ends. */
    if (next && *skip_spaces(next)) {
        position_text quoted = {.text = batch->field, .whole = true};
        saddle_status status = read_text(batch, &quoted);
        if (status != SADDLE_BAD_INPUT || !quoted.is_board) {
            batch->rest = next;
            return status;
        }
    }
    return read_text(batch, source);
}

/* For a column of turns that the board did not take in. `said` is its field, which ends the text in
 * hand. It must not name the other player, nor be all that could tell the two apart. */
static saddle_status vet_unread_turn(saddle_batch *batch, char *said) {
    int player = saddle_position_player(batch->position);
    const char *other = saddle_game_player_name(batch->game, !player);
    size_t length = strlen(said);
    if (length == 0 || player < 0 || saddle_position_is_over(batch->position))
        return SADDLE_OK;
    if (strncasecmp(said, saddle_game_player_name(batch->game, player), length) == 0) {
        batch->read_turn = true;
        return SADDLE_OK;
    }
    if (strncasecmp(said, other, length) == 0)
        return SADDLE_REFUSE(&batch->fault,
                             "the column gives the move to %s, but the board does not", other);
    saddle_error_set(&batch->fault, "cannot tell whose turn '%.*s' is; write %s or %s",
                     SADDLE_QUOTED(said), saddle_game_player_name(batch->game, 0),
                     saddle_game_player_name(batch->game, 1));
    snprintf(said, sizeof batch->field - (size_t)(said - batch->field), "%s", other);
    saddle_position *trial = NULL;
    saddle_status status = saddle_position_new(batch->game, batch->field, NULL, &trial, NULL);
    saddle_position_free(trial);
    return status == SADDLE_OK ? SADDLE_BAD_INPUT : status == SADDLE_BAD_INPUT ? SADDLE_OK : status;
}

/* A board that does not say whose turn it is may have a column for that. */
static saddle_status read_field(saddle_batch *batch, const char *line, position_text *source) {
    const columns *table = &batch->table;
    const char *field = saddle_field_at(line, table->delimiter, table->position);
    saddle_field_read(field ? field : "", table->delimiter, batch->field);
    if (!*batch->field)
        return refuse_empty(batch, table->position == 0);
    *source = (position_text){.text = batch->field, .whole = true};
    saddle_status status = read_text(batch, source);
    const char *turn =
        table->turn == NO_COLUMN ? NULL : saddle_field_at(line, table->delimiter, table->turn);
    if (status == SADDLE_SYSTEM_FAILURE || !source->is_board || !turn)
        return status;
    size_t length = strlen(batch->field);
    batch->field[length] = ' ';
    saddle_field_read(turn, table->delimiter, batch->field + length + 1);
    saddle_position *alone = batch->position;
    saddle_error why_not_alone = batch->fault;
    saddle_status with_turn = read_text(batch, source);
    if (with_turn == SADDLE_BAD_INPUT) {
        batch->position = alone;
        batch->fault = why_not_alone;
        return status == SADDLE_OK ? vet_unread_turn(batch, batch->field + length + 1) : status;
    }
    saddle_position_free(alone);
    batch->read_turn = true;
    return with_turn;
}

/* Joins the fields of the results, from the column `first` on. */
static void gather_results(saddle_batch *batch, const char *at, int first) {
    char *end = batch->results;
    *end = '\0';
    for (int i = first; at && i < batch->table.count; i++) {
        bool is_result = batch->table.is_result[i];
        at = saddle_field_read(at, batch->table.delimiter, is_result ? end + 1 : NULL);
        if (is_result) {
            *end = ';';
            end += strlen(end);
        }
    }
    batch->rest = batch->results;
    batch->rest_is_columns = true;
}

static bool has_score_after_position(const columns *table) {
    int next = table->position + 1;
    return next < table->count && table->roles[next] != COLUMN_UNKNOWN &&
           table->roles[next] != COLUMN_POSITION;
}

static saddle_status refuse_count(saddle_batch *batch, int count) {
    return SADDLE_REFUSE(&batch->fault,
                         "it has %d fields under %d headings; a position that has the separator in "
                         "it goes in quotes",
                         count, batch->table.count);
}

static saddle_status read_spaced_row(saddle_batch *batch, const char *line, position_text *source) {
    const columns *table = &batch->table;
    const char *field = saddle_field_at(line, ' ', table->position);
    if (!field || !*skip_spaces(field))
        return refuse_empty(batch, false);
    saddle_status status = read_loose(batch, field, has_score_after_position(table), source);
    int after = table->count - table->position - 1;
    if (status != SADDLE_OK || !batch->results_wanted || (table->position == 0 && after == 1))
        return status;
    const char *rest = batch->rest + strspn(batch->rest, " \t\";");
    if (saddle_field_count(rest, ' ') != after)
        return refuse_count(batch, table->position + 1 + saddle_field_count(rest, ' '));
    bool result_is_before = memchr(table->is_result, true, (size_t)table->position);
    gather_results(batch, result_is_before ? line : rest,
                   result_is_before ? 0 : table->position + 1);
    source->rest = REST_PLAIN;
    return SADDLE_OK;
}

saddle_status saddle_batch_read_row(saddle_batch *batch, const char *line, position_text *source) {
    const columns *table = &batch->table;
    batch->rest_is_columns = false;
    *source = (position_text){0};
    int count = table->count ? saddle_field_count(line, table->delimiter) : 0;
    if (count == 0 || (table->position == 0 && count == 1 && table->delimiter != ' ' &&
                       !strchr(line, table->delimiter)))
        return read_loose(batch, line, false, source);
    batch->used_columns = true;
    if (table->delimiter == ' ')
        return read_spaced_row(batch, line, source);
    bool may_be_loose = table->position == 0 && (!batch->results_wanted || table->count == 2);
    if (count > table->count)
        return may_be_loose ? read_loose(batch, line, false, source) : refuse_count(batch, count);
    saddle_status status = read_field(batch, line, source);
    if (status == SADDLE_BAD_INPUT && !batch->position && source->is_board && may_be_loose)
        return read_loose(batch, line, false, source);
    if (status == SADDLE_OK && batch->results_wanted)
        gather_results(batch, line, 0);
    return status;
}

#include "formats/record/rows.h"

#include "base/error.h"
#include "game/notation/movetext.h"
#include <stdio.h>
#include <strings.h>

static saddle_status read_text(row_reader *row, position_text *source) {
    saddle_status status = saddle_position_read(row->game, source, &row->position, &row->fault);
    if (status == SADDLE_OK) {
        memcpy(row->text, source->text, source->length);
        row->text[source->length] = '\0';
        row->rest = source->text + source->length;
    }
    return status;
}

static saddle_status refuse_empty(row_reader *row, bool is_first) {
    return SADDLE_REFUSE(&row->fault,
                         "the %s, which holds the position, is empty; for the start, write start",
                         is_first ? "first field" : "field");
}

/* The position comes first, and only its own form shows where it ends. */
static saddle_status read_undelimited(row_reader *row, const char *line, bool has_score,
                                      position_text *source) {
    line += strspn(line, " \t");
    const char *text = line + strspn(line, " \t\"");
    if (*text == ',' || *text == ';')
        return refuse_empty(row, true);
    *source = (position_text){.text = text,
                              .scores = has_score || row->results_wanted ? SCORES_DECLARED
                                        : row->saw_score                 ? SCORES_SEEN
                                                                         : SCORES_UNKNOWN};
    char delimiter = saddle_delimiter_of(line);
    const char *next = *line == '"' ? saddle_field_read(line, delimiter, row->field) : NULL;
    /* Quotes round the first of several fields say where it ends. */
    if (next && *skip_spaces(next)) {
        position_text quoted = {.text = row->field, .whole = true};
        saddle_status status = read_text(row, &quoted);
        if (status != SADDLE_BAD_INPUT || !quoted.is_board) {
            row->rest = next;
            return status;
        }
    }
    return read_text(row, source);
}

/* For a column of turns that the board did not take in. `said` is its field, which ends the text in
 * hand. It must not name the other player, nor be all that could tell the two apart. */
static saddle_status check_unread_turn(row_reader *row, char *said) {
    int player = saddle_position_player(row->position);
    const char *other = saddle_game_player_name(row->game, !player);
    size_t length = strlen(said);
    if (length == 0 || player < 0 || saddle_position_is_over(row->position))
        return SADDLE_OK;
    if (strncasecmp(said, saddle_game_player_name(row->game, player), length) == 0) {
        row->read_turn = true;
        return SADDLE_OK;
    }
    if (strncasecmp(said, other, length) == 0)
        return SADDLE_REFUSE(&row->fault, "the column gives the move to %s, but the board does not",
                             other);
    saddle_error_set(&row->fault, "cannot tell whose turn '%.*s' is; write %s or %s",
                     SADDLE_QUOTED(said), saddle_game_player_name(row->game, 0),
                     saddle_game_player_name(row->game, 1));
    snprintf(said, sizeof row->field - (size_t)(said - row->field), "%s", other);
    saddle_position *trial = NULL;
    saddle_status status = saddle_position_new(row->game, row->field, NULL, &trial, NULL);
    saddle_position_free(trial);
    return status == SADDLE_OK ? SADDLE_BAD_INPUT : status == SADDLE_BAD_INPUT ? SADDLE_OK : status;
}

/* A board that does not say whose turn it is may have a column for that. */
static saddle_status read_field(row_reader *row, const char *line, position_text *source) {
    const column_layout *table = &row->table;
    const char *field = saddle_field_at(line, table->delimiter, table->position);
    saddle_field_read(field ? field : "", table->delimiter, row->field);
    if (!*row->field)
        return refuse_empty(row, table->position == 0);
    *source = (position_text){.text = row->field, .whole = true};
    saddle_status status = read_text(row, source);
    const char *turn =
        table->turn == NO_COLUMN ? NULL : saddle_field_at(line, table->delimiter, table->turn);
    if (status == SADDLE_SYSTEM_FAILURE || !source->is_board || !turn)
        return status;
    size_t length = strlen(row->field);
    row->field[length] = ' ';
    saddle_field_read(turn, table->delimiter, row->field + length + 1);
    saddle_position *alone = row->position;
    saddle_error why_not_alone = row->fault;
    saddle_status with_turn = read_text(row, source);
    if (with_turn == SADDLE_BAD_INPUT) {
        row->position = alone;
        row->fault = why_not_alone;
        return status == SADDLE_OK ? check_unread_turn(row, row->field + length + 1) : status;
    }
    saddle_position_free(alone);
    row->read_turn = true;
    return with_turn;
}

/* Joins the fields of the results, from the column `first` on. */
static void gather_results(row_reader *row, const char *at, int first) {
    char *end = row->results;
    *end = '\0';
    for (int i = first; at && i < row->table.count; i++) {
        bool is_result = row->table.is_result[i];
        at = saddle_field_read(at, row->table.delimiter, is_result ? end + 1 : NULL);
        if (is_result) {
            *end = ';';
            end += strlen(end);
        }
    }
    row->rest = row->results;
    row->rest_is_columns = true;
}

static bool has_score_after_position(const column_layout *table) {
    int next = table->position + 1;
    return next < table->count && table->roles[next] != COLUMN_UNKNOWN &&
           table->roles[next] != COLUMN_POSITION;
}

static saddle_status refuse_count(row_reader *row, int count) {
    return SADDLE_REFUSE(&row->fault,
                         "it has %d fields under %d headings; a position that has the separator in "
                         "it goes in quotes",
                         count, row->table.count);
}

static saddle_status read_spaced_row(row_reader *row, const char *line, position_text *source) {
    const column_layout *table = &row->table;
    const char *field = saddle_field_at(line, ' ', table->position);
    if (!field || !*skip_spaces(field))
        return refuse_empty(row, false);
    saddle_status status = read_undelimited(row, field, has_score_after_position(table), source);
    int after = table->count - table->position - 1;
    if (status != SADDLE_OK || !row->results_wanted || (table->position == 0 && after == 1))
        return status;
    const char *rest = row->rest + strspn(row->rest, " \t\";");
    if (saddle_field_count(rest, ' ') != after)
        return refuse_count(row, table->position + 1 + saddle_field_count(rest, ' '));
    bool result_is_before = memchr(table->is_result, true, (size_t)table->position);
    gather_results(row, result_is_before ? line : rest, result_is_before ? 0 : table->position + 1);
    source->rest = REST_PLAIN;
    return SADDLE_OK;
}

saddle_status saddle_row_read(row_reader *row, const char *line, position_text *source) {
    const column_layout *table = &row->table;
    row->rest_is_columns = false;
    *source = (position_text){0};
    int count = table->count ? saddle_field_count(line, table->delimiter) : 0;
    if (count == 0 || (table->position == 0 && count == 1 && table->delimiter != ' ' &&
                       !strchr(line, table->delimiter)))
        return read_undelimited(row, line, false, source);
    row->used_columns = true;
    if (table->delimiter == ' ')
        return read_spaced_row(row, line, source);
    bool may_be_undelimited = table->position == 0 && (!row->results_wanted || table->count == 2);
    if (count > table->count)
        return may_be_undelimited ? read_undelimited(row, line, false, source)
                                  : refuse_count(row, count);
    saddle_status status = read_field(row, line, source);
    if (status == SADDLE_BAD_INPUT && !row->position && source->is_board && may_be_undelimited)
        return read_undelimited(row, line, false, source);
    if (status == SADDLE_OK && row->results_wanted)
        gather_results(row, line, 0);
    return status;
}

/* A row for each move, under the headings player, information set, move and probability. A cell
 * that is left empty in the first two is as the one above. */
#include "formats/matrix/sheet/cells.h"
#include "formats/strategy/readers.h"
#include "formats/text/quoting.h"
#include "text/phrase.h"
#include <math.h>
#include <strings.h>

enum { PLAYER, SET, MOVE, PROBABILITY, EXACT, HEADINGS };

static const char *const headings[HEADINGS] = {"player", "information set", "move", "probability",
                                               "exact"};

#define SEVERAL (STRING_SET_NONE - 1)

/* Names by number. Letter case, the kind of space and the spelling of a number count only where
 * they tell two apart. */
typedef struct name_index {
    string_set keys, folded;
    ARRAY(uint32_t) numbers; /* of the folded ones; SEVERAL for several */
} name_index;

typedef struct table_reader {
    saddle_scanner *in;
    given_strategy *given;
    sheet grid;
    long columns[HEADINGS];
    name_index players, *sets, actions;
    bool **is_listed; /* by player and sequence */
    text_buffer spare;
    uint32_t player, set;
} table_reader;

static const char *fold(table_reader *reader, const char *text) {
    LOCAL_RATIONAL(number);
    reader->spare.count = 0;
    buffer_add_text(&reader->spare, read_as_number(text, number)
                                        ? saddle_phrase("%.17g", rational_to_double(number)).text
                                        : text);
    char *to = reader->spare.items;
    for (const char *at = to; *at; at++) {
        bool is_hard_space = text_starts(at, "\xc2\xa0");
        at += is_hard_space;
        *to++ = (char)(is_hard_space ? ' ' : tolower((unsigned char)*at));
    }
    *to = '\0';
    return reader->spare.items;
}

static uint32_t find_name(table_reader *reader, name_index *index, const char *text) {
    uint32_t number = string_set_find(&index->keys, text, strlen(text) + 1);
    if (number != STRING_SET_NONE)
        return number;
    for (uint32_t i = index->numbers.count ? UINT32_MAX : 0; i < string_set_count(&index->keys);
         i++) {
        const char *key = fold(reader, key_at(&index->keys, i));
        number = string_set_add(&index->folded, key, strlen(key));
        xalloc_check(number != STRING_SET_NONE);
        if (number == index->numbers.count)
            array_xpush(index->numbers, i);
        else
            index->numbers.items[number] = SEVERAL;
    }
    const char *folded = fold(reader, text);
    number = string_set_find(&index->folded, folded, strlen(folded));
    return number == STRING_SET_NONE ? number : index->numbers.items[number];
}

static void release_index(name_index *index) {
    string_set_release(&index->keys);
    string_set_release(&index->folded);
    free(index->numbers.items);
    *index = (name_index){0};
}

static bool has_headings(table_reader *reader, long row) {
    for (int heading = 0; heading < HEADINGS; heading++) {
        long *column = reader->columns + heading;
        for (*column = sheet_width(&reader->grid, row) - 1; *column >= 0; --*column)
            if (strcasecmp(sheet_cell(&reader->grid, row, *column), headings[heading]) == 0)
                break;
        if (*column < 0 && heading != EXACT)
            return false;
    }
    return true;
}

/* Returns the row after the headings, or 0 if there are none. */
static long split(table_reader *reader, const char *text) {
    enum { MOST_TITLES = 20 };
    for (const char *separator = ",;\t|"; *separator; separator++) {
        saddle_sheet_split(&reader->grid, text, *separator, false, reader->in);
        for (long row = 0; row < (long)reader->grid.rows.count && row <= MOST_TITLES; row++)
            if (has_headings(reader, row))
                return row + 1;
        saddle_sheet_release(&reader->grid);
        reader->grid = (sheet){0};
    }
    return 0;
}

static const char *cell_of(const table_reader *reader, long row, int heading) {
    return reader->columns[heading] < 0
               ? ""
               : csv_text_of(sheet_cell(&reader->grid, row, reader->columns[heading]));
}

static bool refuse_cell(table_reader *reader, long row, int heading, const char *fault) {
    return SCAN_REFUSE(reader->in, "%s, row %ld: the %s \"%s\" %s", reader->in->name,
                       reader->grid.rows.items[row].number, headings[heading],
                       phrase_label(cell_of(reader, row, heading)).text, fault);
}

/* Whether what find_name gave is one name. */
static bool require_name(table_reader *reader, long row, int heading, uint32_t number,
                         const char *fault) {
    return number < SEVERAL ||
           refuse_cell(reader, row, heading,
                       number == SEVERAL
                           ? "could be any of several that differ only in letter case or spelling"
                           : fault);
}

static bool find_player(table_reader *reader, long row) {
    const posed_game *game = reader->given->game;
    const char *name = cell_of(reader, row, PLAYER);
    uint32_t player = *name ? find_name(reader, &reader->players, name) : reader->player;
    int number = 0;
    if (player == STRING_SET_NONE && *name && !name[saddle_read_number(name, &number)] &&
        number <= posed_players(game))
        player = (uint32_t)number - 1;
    if (!require_name(reader, row, PLAYER, player, "is not in this game"))
        return false;
    if (!reader->is_listed[player]) {
        reader->is_listed[player] =
            saddle_xcalloc(saddle_posed_sets(game, (int)player).sequence_count, sizeof(bool));
        saddle_set_keys(game, (int)player, &reader->sets[player].keys);
    }
    reader->set = player == reader->player ? reader->set : STRING_SET_NONE;
    reader->player = player;
    return true;
}

static bool find_set(table_reader *reader, long row) {
    const char *name = cell_of(reader, row, SET);
    uint32_t set = *name ? find_name(reader, reader->sets + reader->player, name) : reader->set;
    if (!require_name(reader, row, SET, set,
                      "is none of that player's; the strategy may be for other rules"))
        return false;
    if (set != reader->set) {
        release_index(&reader->actions);
        saddle_action_keys(reader->given->game, (int)reader->player, set, &reader->actions.keys);
    }
    reader->set = set;
    return true;
}

/* A spreadsheet may have made a date of the fraction, or its user may have changed the decimal. */
static bool read_row(table_reader *reader, long row) {
    if (!find_player(reader, row) || !find_set(reader, row))
        return false;
    uint32_t action = find_name(reader, &reader->actions, cell_of(reader, row, MOVE));
    if (!require_name(reader, row, MOVE, action, "cannot be played there"))
        return false;
    fmpq *probability = saddle_given_at(reader->given, (int)reader->player, reader->set, action);
    bool *is_listed = reader->is_listed[reader->player] +
                      (probability - reader->given->probabilities[reader->player]);
    if (*is_listed)
        return refuse_cell(reader, row, MOVE, "is listed twice for its information set");
    *is_listed = true;
    double slack = 0;
    if (*cell_of(reader, row, PROBABILITY) &&
        !read_probability(cell_of(reader, row, PROBABILITY), probability, &slack))
        return refuse_cell(reader, row, PROBABILITY, "is no number from 0 to 1");
    LOCAL_RATIONAL(exact);
    double exact_slack = 0;
    if (read_probability(cell_of(reader, row, EXACT), exact, &exact_slack) && exact_slack == 0 &&
        fabs(rational_to_double(exact) - rational_to_double(probability)) < 1e-9)
        fmpq_swap(probability, exact);
    else
        reader->given->slack += slack;
    return true;
}

void saddle_read_strategy_table(saddle_scanner *in, const char *text, given_strategy *given) {
    int players = posed_players(given->game);
    table_reader reader = {in,
                           given,
                           .sets = saddle_xcalloc(players, sizeof(name_index)),
                           .is_listed = saddle_xcalloc(players, sizeof(bool *)),
                           .player = STRING_SET_NONE,
                           .set = STRING_SET_NONE};
    saddle_player_keys(given->game, &reader.players.keys);
    long row = split(&reader, text);
    if (row == 0 && !in->status)
        SCAN_REFUSE(in,
                    "%s is no strategy: it needs the headings player, information set, move and "
                    "probability",
                    in->name);
    else if (reader.grid.too_large)
        SCAN_REFUSE(in, "%s has too many cells", in->name);
    else if (row == (long)reader.grid.rows.count && !in->status)
        SCAN_REFUSE(in, "%s has nothing under its headings", in->name);
    while (row < (long)reader.grid.rows.count && !in->status)
        read_row(&reader, row++);
    for (int player = 0; player < players; player++) {
        release_index(reader.sets + player);
        free(reader.is_listed[player]);
    }
    release_index(&reader.players);
    release_index(&reader.actions);
    saddle_sheet_release(&reader.grid);
    free(reader.sets);
    free((void *)reader.is_listed);
    free(reader.spare.items);
}

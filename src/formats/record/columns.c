#include "formats/record/columns.h"

#include "base/error.h"
#include "base/text.h"
#include "game/notation/movetext.h"
#include "text/words.h"

char saddle_delimiter_of(const char *line) {
    for (const char *delimiter = "\t;,|"; *delimiter; delimiter++) {
        bool quoted = false;
        for (const char *at = line; *at; at++) {
            quoted ^= *at == '"';
            if (!quoted && *at == *delimiter)
                return *delimiter;
        }
    }
    return ' ';
}

const char *saddle_field_read(const char *at, char delimiter, char *field) {
    at += strspn(at, delimiter == '\t' ? " " : BLANKS);
    const char *ends = delimiter == ' ' ? BLANKS : (char[]){delimiter, '\0'};
    bool quoted = *at == '"';
    size_t length = 0;
    for (at += quoted; *at && (quoted || !strchr(ends, *at)); at++) {
        if (quoted && *at == '"' && at[1] != '"') {
            quoted = false;
            continue;
        }
        at += quoted && *at == '"';
        if (field)
            field[length++] = *at;
    }
    while (length > 0 && strchr(BLANKS, field[length - 1]))
        length--;
    if (field)
        field[length] = '\0';
    return *at ? at + 1 : NULL;
}

const char *saddle_field_at(const char *line, char delimiter, int index) {
    for (; line && index > 0; index--)
        line = saddle_field_read(line, delimiter, NULL);
    return line;
}

int saddle_field_count(const char *line, char delimiter) {
    int count = 0;
    for (int index = 1; line; index++) {
        const char *next = saddle_field_read(line, delimiter, NULL);
        size_t length = next ? (size_t)(next - line) - 1 : strlen(line);
        count = strspn(line, delimiter == '\t' ? " \"" : BLANKS "\"") < length ? index : count;
        line = next;
    }
    return count;
}

/* The words of a heading are its runs of letters, so that final_score and payoff2 are known. */
static column_role role_of_word(const char *word, size_t length) {
    static const char *const words[] = {
        [COLUMN_POSITION] =
            "position positions pos moves board fen epd pgn state sequence transcript",
        [COLUMN_RESULT] = "result results",
        [COLUMN_SCORE] = "outcome score scores value label payoff payoffs points reward target "
                         "winner eval evaluation wdl margin",
        [COLUMN_TURN] = "turn side stm mover player color colour tomove",
        [COLUMN_REMARK] = "id index no number name comment note notes best bm ply plies depth "
                          "nodes time date",
    };
    for (column_role role = COLUMN_POSITION; role <= COLUMN_REMARK; role++)
        if (saddle_is_one_of(word, length, words[role]))
            return role;
    return COLUMN_UNKNOWN;
}

/* The last word that is known decides, as in "position id" or "player score". A position's heading
 * begins with its word, unlike "number of moves". */
static column_role role_of(const char *heading, const char *end) {
    enum { MOST_WORDS = 6 }; /* more make a sentence of a title */
    column_role role = COLUMN_UNKNOWN;
    bool after_to = false;
    int words = 0;
    for (const char *word = heading; (word += strcspn(word, LETTERS "(")) < end && *word != '(';
         words++) {
        size_t length = strspn(word, LETTERS);
        column_role own = role_of_word(word, length);
        if (after_to && saddle_is_one_of(word, length, "move play"))
            own = COLUMN_TURN;
        if (own == COLUMN_POSITION && words > 0)
            own = role == COLUMN_UNKNOWN && !saddle_is_word(word, length, "moves") ? own : role;
        role = own != COLUMN_UNKNOWN ? own : role;
        after_to = saddle_is_word(word, length, "to");
        word += length;
    }
    return words > MOST_WORDS ? COLUMN_UNKNOWN : role;
}

/* Steps to the next heading, and gives the role of this one. */
static column_role next_role(const char **at, char delimiter) {
    const char *heading = *at;
    *at = saddle_field_read(heading, delimiter, NULL);
    return role_of(heading, *at ? *at : heading + strlen(heading));
}

/* Words with only spaces between may be a title, so they count only if they begin with the
 * position, or are all known. A heading has no digit before the position's. */
bool saddle_is_heading(const char *line) {
    char delimiter = saddle_delimiter_of(line);
    for (const char *at = line; at;) {
        column_role role = next_role(&at, delimiter);
        size_t checked = at && delimiter != ' ' ? (size_t)(at - line) : strlen(line);
        if (role == COLUMN_POSITION)
            return strcspn(line, "123456789") >= checked;
        if (role == COLUMN_UNKNOWN && delimiter == ' ')
            return false;
    }
    return false;
}

void saddle_columns_read(column_layout *table, const char *line) {
    memcpy(table->headings, line, strlen(line) + 1);
    table->delimiter = saddle_delimiter_of(line);
    table->count = saddle_field_count(line, table->delimiter);
    table->position = table->turn = NO_COLUMN;
    table->position_count = 0;
    table->has_later_moves = false;
    bool has_known = false;
    for (int i = 0; i < table->count; i++) {
        const char *heading = line + strspn(line, " \"");
        column_role role = next_role(&line, table->delimiter);
        table->has_later_moves |= table->position_count > 0 && role == COLUMN_POSITION &&
                                  saddle_is_word(heading, strspn(heading, LETTERS " _"), "moves");
        table->roles[i] = (unsigned char)role;
        table->is_result[i] = false;
        if (role == COLUMN_POSITION && table->position_count++ == 0)
            table->position = i;
        if (role == COLUMN_TURN && table->turn == NO_COLUMN)
            table->turn = i;
        has_known |= role != COLUMN_UNKNOWN && role != COLUMN_POSITION;
    }
    table->position = table->position == NO_COLUMN ? 0 : table->position;
    if (table->count == 1 || (table->delimiter == ' ' && !has_known))
        table->count = 0;
}

/* Steps to the next heading, and gives this one without its quotes. */
static word_span take_heading(const char **at, char delimiter) {
    const char *heading = *at + strspn(*at, " \"");
    *at = saddle_field_read(*at, delimiter, NULL);
    size_t length = strcspn(heading, (char[]){'"', delimiter, '\0'});
    return (word_span){heading, (size_t)saddle_quotable(heading, length)};
}

saddle_status saddle_columns_choose_results(column_layout *table, int wanted, saddle_error *error) {
    static const column_role by_preference[] = {COLUMN_RESULT, COLUMN_SCORE, COLUMN_UNKNOWN};
    for (size_t choice = 0; choice < SADDLE_LENGTH(by_preference); choice++) {
        int found = 0;
        for (int i = 0; i < table->count; i++) {
            /* With a result for each player, a heading may well be "player 1". */
            bool is_player = wanted > 1 && table->roles[i] == COLUMN_TURN &&
                             by_preference[choice] == COLUMN_UNKNOWN;
            table->is_result[i] =
                i != table->position && (table->roles[i] == by_preference[choice] || is_player);
            found += table->is_result[i];
        }
        if (found == wanted || found == 1)
            return SADDLE_OK;
        if (found > 0)
            break;
    }
    saddle_error_set(error, "cannot tell which of the columns ");
    const char *at = table->headings;
    for (int i = 0; i < table->count; i++) {
        word_span heading = take_heading(&at, table->delimiter);
        saddle_error_append(error, "%s'%.*s'", i ? ", " : "", (int)heading.length, heading.text);
    }
    saddle_error_append(
        error, wanted > 1 ? " hold the players' results; head them result1, result2 and so on"
                          : " holds the result; head that one alone 'result'");
    return SADDLE_BAD_INPUT;
}

bool saddle_columns_list_unread(const column_layout *table, bool doubtful_only, bool read_turn,
                                saddle_error *list) {
    enum { MOST_LISTED = 12 };
    int count = 0;
    const char *at = table->headings;
    for (int i = 0; at && i < table->count && count < MOST_LISTED; i++) {
        word_span heading = take_heading(&at, table->delimiter);
        column_role role = table->roles[i];
        bool is_harmless = role == COLUMN_RESULT || role == COLUMN_SCORE || role == COLUMN_REMARK;
        if (heading.length > 0 && i != table->position && !table->is_result[i] &&
            !(read_turn && i == table->turn) && !(doubtful_only && is_harmless))
            saddle_error_append(list, "%s'%.*s'", count++ ? ", " : "", (int)heading.length,
                                heading.text);
    }
    if (count == MOST_LISTED)
        saddle_error_append(list, " and any after them");
    return count > 0;
}

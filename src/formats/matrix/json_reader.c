/* A table in JSON. A JSON library would round its numbers. */
#include "formats/matrix/nested_numbers.h"
#include "formats/matrix/readers.h"
#include "text/words.h"

typedef struct name_list {
    text_buffer names; /* each with its NUL */
    slong count;
    text_place place;
} name_list;

typedef struct json_table {
    saddle_scanner *in;
    nested_numbers parts[2];
    name_list title, comment, players, labels[MATRIX_MAX_PLAYERS];
} json_table;

static bool read_name(saddle_scanner *in, name_list *list) {
    if (!saddle_scan_json_name(in, "a name in quotes"))
        return false;
    buffer_add_string(&list->names, in->text.items, in->text.count);
    list->count++;
    return true;
}

static bool read_names(saddle_scanner *in, name_list *list) {
    list->place = in->place;
    if (!scan_symbol(in, "["))
        return saddle_scan_expected(in, "a list of names");
    while (!scan_symbol(in, "]")) {
        if (!read_name(in, list))
            return false;
        scan_symbol(in, ",");
    }
    return true;
}

static bool read_strategies(json_table *json) {
    if (!scan_symbol(json->in, "["))
        return saddle_scan_expected(json->in, "a list of labels for each player");
    for (int player = 0; player < MATRIX_MAX_PLAYERS && *json->in->at != ']'; player++) {
        if (!read_names(json->in, json->labels + player))
            return false;
        scan_symbol(json->in, ",");
    }
    return scan_symbol(json->in, "]") || saddle_scan_expected(json->in, "']'");
}

typedef enum table_key {
    KEY_PAYOFFS,
    KEY_SECOND_PAYOFFS,
    KEY_ROWS,
    KEY_COLUMNS,
    KEY_STRATEGIES,
    KEY_PLAYERS,
    KEY_TITLE,
    KEY_COMMENT,
    KEY_UNKNOWN,
} table_key;

static table_key key_named(const char *name) {
    static const char *const spellings[KEY_UNKNOWN] = {"payoffs matrix a row_payoffs",
                                                       "b column_payoffs",
                                                       "rows row_labels",
                                                       "columns column_labels cols",
                                                       "strategies labels",
                                                       "players",
                                                       "title name",
                                                       "comment"};
    table_key key = KEY_PAYOFFS;
    while (key < KEY_UNKNOWN && !saddle_is_one_of(name, strlen(name), spellings[key]))
        key++;
    return key;
}

static bool read_value(json_table *json, table_key key) {
    switch (key) {
    case KEY_PAYOFFS:
    case KEY_SECOND_PAYOFFS:
        return saddle_nested_read(json->in, json->parts + (key - KEY_PAYOFFS));
    case KEY_ROWS:
    case KEY_COLUMNS:
        return read_names(json->in, json->labels + (key - KEY_ROWS));
    case KEY_STRATEGIES:
        return read_strategies(json);
    case KEY_PLAYERS:
        return read_names(json->in, &json->players);
    default:
        return read_name(json->in, key == KEY_TITLE ? &json->title : &json->comment);
    }
}

static bool read_members(json_table *json) {
    saddle_scanner *in = json->in;
    bool seen[KEY_UNKNOWN] = {false};
    for (scan_symbol(in, "{"); !scan_symbol(in, "}"); scan_symbol(in, ",")) {
        text_place place = in->place;
        if (!saddle_starts_quoted(in->at))
            return saddle_scan_expected(in, "a key in quotes, or '}'");
        if (!saddle_scan_json_string(in))
            return false;
        table_key key = key_named(in->text.items);
        if (key == KEY_UNKNOWN || seen[key])
            return saddle_scan_fail(
                in, place, "the key '%.*s' is %s", SADDLE_QUOTED(in->text.items),
                key == KEY_UNKNOWN ? "unknown; a table has payoffs (or A and B), "
                                     "labels, players, title and comment"
                                   : "given twice");
        seen[key] = true;
        if (!scan_symbol(in, ":"))
            return saddle_scan_expected(in, "':'");
        if (!scan_accept(in, "null") && !read_value(json, key))
            return false;
    }
    if (*in->at)
        return saddle_scan_expected(in, "the end of the text");
    return json->parts[0].depth || SCAN_FAIL(in, "the table has no payoffs");
}

static bool hand_over_names(const json_table *json, saddle_matrix *matrix) {
    saddle_matrix_set_text(&matrix->title, json->title.count ? json->title.names.items : "");
    saddle_matrix_set_text(&matrix->comment, json->comment.count ? json->comment.names.items : "");
    char *names = json->players.names.items;
    for (int player = 0; player < json->players.count; player++)
        saddle_matrix_set_text(&matrix->players[player].name, next_string(&names));
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++) {
        const name_list *labels = json->labels + player;
        size_t count = saddle_matrix_strategy_count(matrix, player);
        if (labels->count > 0 && (size_t)labels->count != count)
            return saddle_scan_fail(
                json->in, labels->place,
                "the labels do not fit; there are %ld, for the %zu strategies of player %d",
                labels->count, count, player + 1);
        names = labels->names.items;
        for (slong i = 0; i < labels->count; i++)
            saddle_matrix_set_label(matrix, player, i, next_string(&names));
    }
    return true;
}

bool saddle_matrix_json_read(saddle_scanner *in, unsigned layout, saddle_matrix **matrix) {
    json_table json = {.in = in};
    bool read = read_members(&json);
    /* saddle's own files have a title, and a list in each cell. */
    if (json.title.count > 0 && !(layout & SADDLE_LAYOUT_TWO_TABLES))
        layout |= SADDLE_LAYOUT_ONE_TABLE;
    read = read &&
           saddle_nested_to_matrix(in, json.parts, (int)FLINT_MIN(json.players.count, INT_MAX),
                                   layout, matrix) &&
           hand_over_names(&json, *matrix);
    saddle_nested_release(json.parts);
    saddle_nested_release(json.parts + 1);
    free(json.title.names.items);
    free(json.comment.names.items);
    free(json.players.names.items);
    for (int player = 0; player < MATRIX_MAX_PLAYERS; player++)
        free(json.labels[player].names.items);
    return read;
}

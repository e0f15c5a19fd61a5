/* A game as it stands in a program: arrays, names for them, and the calls that make a game of them
 * in GameTheory.jl, QuantEcon.py and Nashpy. Whatever else could change a payoff is refused. */
#include "formats/matrix/nested_numbers.h"
#include "formats/matrix/readers.h"
#include "text/words.h"

enum { MOST_VALUES = 16, MOST_DEPTH = 16, LONGEST_NAME = 64 };

/* How QuantEcon.py begins to print a Player. */
static const char python_player[] = "Player in a 2-player normal form game";

/* One of the program's arrays, as an expression sees it. */
typedef struct table_value {
    char name[LONGEST_NAME];
    int array;
    int followers; /* in a list of tables that has this one's name */
    bool transposed, negated;
    bool is_player;  /* its rows are its owner's actions */
    bool is_derived; /* from a named value */
    text_place place;
} table_value;

typedef struct program {
    saddle_scanner *in;
    nested_numbers arrays[MOST_VALUES];
    /* The values of the statements so far, and then those of the one being read. */
    table_value values[MOST_VALUES];
    int array_count, value_count, known_count, depth;
    table_value game[2];
    int game_count;
    bool has_prompts; /* so the other lines are output */
} program;

static bool push(program *code, table_value value) {
    if (code->value_count == MOST_VALUES)
        return saddle_scan_fail(code->in, value.place, "there are too many tables for one game");
    code->values[code->value_count++] = value;
    return true;
}

/* Of a named value, and of those that follow it in its list. */
static bool push_copies(program *code, const table_value *named) {
    for (int i = 0; i <= named->followers; i++) {
        table_value value = named[i];
        value.is_derived = true;
        value.followers = 0;
        *value.name = '\0';
        if (!push(code, value))
            return false;
    }
    return true;
}

static table_value *value_named(program *code, const char *name, size_t length) {
    for (int i = 0; length > 0 && i < code->known_count; i++)
        if (strlen(code->values[i].name) == length &&
            strncmp(code->values[i].name, name, length) == 0)
            return code->values + i;
    return NULL;
}

static bool read_expression(program *code);

/* An argument such as dtype=float or Float64, which changes no payoff. */
static bool is_type(const char *argument, size_t length) {
    return saddle_is_word(argument, length, "dtype") ||
           (saddle_is_one_of(argument, length, "float float64") &&
            text_starts_with_any(argument + length, ",)"));
}

static size_t argument_length(const char *argument) {
    size_t length = strcspn(argument, "(,)\n");
    if (argument[length] != '(')
        return length;
    length += strcspn(argument + length, ")\n");
    return length + (argument[length] == ')');
}

static bool read_arguments(program *code, const char *closing) {
    saddle_scanner *in = code->in;
    scan_skip(in, 1);
    for (saddle_scan_gap(in); !scan_accept(in, closing); saddle_scan_gap(in)) {
        size_t length = name_length(in->at);
        if (is_type(in->at, length))
            scan_skip(in, argument_length(in->at));
        else if (!read_expression(code))
            return false;
        saddle_scan_gap(in);
        if (!scan_accept(in, ",") && *in->at != *closing)
            return saddle_scan_expected(in, "',' or '%s', with no arithmetic on a table", closing);
    }
    return true;
}

/* One square array is a symmetric game, and one array of pairs is a game as it stands. */
static bool make_normal_form_game(program *code, int count, text_place place) {
    table_value *game = code->game;
    const nested_numbers *array = code->arrays + game[0].array;
    if (count == 2 && game[0].is_player && game[1].is_player)
        return true;
    if (count == 2 || game[0].is_player)
        return saddle_scan_fail(code->in, place, "NormalFormGame takes two Players, or one array");
    if (array->depth != 2)
        return true;
    if (array->lengths[0] != array->lengths[1])
        return saddle_scan_fail(
            code->in, place,
            "NormalFormGame makes a symmetric game of one table, which must be square");
    game[0].is_player = true;
    game[code->game_count++] = game[0];
    return true;
}

static bool apply(program *code, const char *function, int first, text_place place) {
    static const char plain[] =
        "array asarray matrix mat tensor sarray copy sym print float collect";
    size_t length = strlen(function);
    table_value *value = code->values + first;
    int count = code->value_count - first;
    if (saddle_is_one_of(function, length, "normalformgame game from_arrays")) {
        if (count < 1 || count > 2 || code->game_count)
            return saddle_scan_fail(code->in, place, "expected one game, made of one table or two");
        code->value_count = first;
        code->game_count = count;
        memcpy(code->game, value, (size_t)count * sizeof *value);
        return !saddle_is_word(function, length, "normalformgame") ||
               make_normal_form_game(code, count, place);
    }
    bool transposes = saddle_is_one_of(function, length, "transpose permutedims adjoint");
    bool is_player = saddle_is_word(function, length, "player");
    if (count != 1 || !(transposes || is_player || saddle_is_one_of(function, length, plain)))
        return saddle_scan_fail(
            code->in, place,
            "saddle does not know what '%s' makes of %s; give the payoffs themselves", function,
            count == 1 ? "a table" : "these tables");
    value->transposed ^= transposes;
    value->is_player |= is_player;
    return true;
}

static bool read_array(program *code) {
    table_value value = {.array = code->array_count, .place = code->in->place};
    if (code->array_count == MOST_VALUES)
        return saddle_scan_fail(code->in, value.place, "there are too many tables for one game");
    return saddle_nested_read(code->in, code->arrays + code->array_count++) && push(code, value);
}

/* A value's name; a call such as np.array(...); or a type before an array, as in Int[1 2]. */
static bool read_named(program *code) {
    saddle_scanner *in = code->in;
    text_place place = in->place;
    size_t length = name_length(in->at);
    const table_value *known = value_named(code, in->at, length);
    if (known) {
        scan_skip(in, length);
        return push_copies(code, known);
    }
    for (; in->at[length] == '.' && isalpha((unsigned char)in->at[length + 1]);
         length = name_length(in->at))
        scan_skip(in, length + 1);
    const char *after = in->at + length;
    while (*after == '{' || *after == '}')
        after += *after == '{' ? strcspn(after, "}\n") : 1;
    after = after_blanks(after);
    if (length == 0 || !text_starts_with_any(after, "(["))
        return saddle_scan_expected(in, "a table, with no arithmetic on it");
    char function[LONGEST_NAME];
    snprintf(function, sizeof function, "%.*s", (int)FLINT_MIN(length, LONGEST_NAME), in->at);
    scan_skip(in, (size_t)(after - in->at));
    int first = code->value_count;
    return *in->at == '[' ? read_array(code)
                          : read_arguments(code, ")") && apply(code, function, first, place);
}

/* Brackets round whole tables, as in (p1, p2), and not round rows. */
static bool opens_list_of_tables(const char *text) {
    const char *inside = text + 1 + strspn(text + 1, " \t\n-");
    if (name_length(inside) > 0 && !isdigit((unsigned char)*inside))
        return !saddle_wraps_number(inside) &&
               (*text == '(' ||
                !text_starts_with_any(after_blanks(inside + name_length(inside)), "0123456789"));
    return *text == '(' && *inside == '[' &&
           (inside[1 + strspn(inside + 1, " \t\n")] == '[' ||
            strcspn(inside, ";") < strcspn(inside, "]"));
}

static bool read_expression(program *code) {
    saddle_scanner *in = code->in;
    int first = code->value_count;
    bool negated = scan_accept(in, "-");
    scan_blanks(in);
    if (++code->depth > MOST_DEPTH)
        return SCAN_FAIL(in, "the calls are nested too deep");
    bool bracket = text_starts_with_any(in->at, "([");
    if (!(!bracket                       ? read_named(code)
          : opens_list_of_tables(in->at) ? read_arguments(code, *in->at == '(' ? ")" : "]")
                                         : read_array(code)))
        return false;
    code->depth--;
    scan_accept(in, ".astype(float)");
    bool transposed = false;
    while (scan_accept(in, "'") || scan_accept(in, ".'") || scan_accept(in, ".T") ||
           scan_accept(in, ".transpose()"))
        transposed = !transposed;
    if (code->value_count != first + 1)
        return !(transposed || negated) ||
               SCAN_FAIL(in, "only one table can be negated or transposed");
    code->values[first].transposed ^= transposed;
    code->values[first].negated ^= negated;
    return true;
}

static bool line_has(const char *line, const char *text) {
    const char *end = line + strcspn(line, "\n#");
    for (; line < end; line++)
        if (text_starts(line, text))
            return true;
    return false;
}

static bool skip_prompt(saddle_scanner *in) {
    bool found = scan_accept(in, "julia>") || scan_accept(in, ">>>") || scan_accept(in, ">>");
    scan_blanks(in);
    return found;
}

/* Words between two tables, which use none of the names. */
static bool is_caption(program *code, const char *line) {
    enum { MOST_BYTES = 4096 };
    size_t length = strcspn(line, "\n([");
    if (line[length] != '\n' || !isalpha((unsigned char)*line) ||
        !memchr(line, '[', strnlen(line, MOST_BYTES)) ||
        text_starts_with_any(line + length_before_blanks(line, length) - 1, "=:"))
        return false;
    for (const char *at = line; at < line + length; at += FLINT_MAX(1, name_length(at)))
        if (value_named(code, at, name_length(at)))
            return false;
    return true;
}

/* Whether the line can be passed over: imports, printing, or what is done with the game once it is
 * made. */
static bool is_ignored(program *code, bool prompted) {
    const char *line = code->in->at;
    if ((code->has_prompts && !prompted) || is_caption(code, line) ||
        saddle_is_one_of(line, name_length(line), "import from using print println display disp"))
        return true;
    return code->game_count > 0 && !line_has(line, "Game(") && !line_has(line, "delete_action") &&
           !(line_has(line, "=") && strcspn(line, "[\n") < strcspn(line, "=\n") && *line != '[');
}

/* Takes "A =", or the words of "Payoffs:", off the front of a statement. */
static void read_target(saddle_scanner *in, char name[LONGEST_NAME]) {
    scan_accept(in, "const ");
    size_t length = strcspn(in->at, "=:<([{\n");
    /* As in "Payoffs (in euros):". */
    size_t aside = in->at[length] == '(' ? strcspn(in->at + length, ")[\n") : 0;
    if (aside > 0 && text_starts(in->at + length + aside, "):"))
        length += aside + 1;
    const char *sign = in->at + length;
    *name = '\0';
    /* As in "The matrix is [[". */
    if (*sign == '[' && length > 0 && sign[-1] == ' ' &&
        strspn(in->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' ") == length) {
        scan_skip(in, length);
        return;
    }
    if (!(text_starts_with_any(sign, "=:") || text_starts(sign, "<-")) ||
        (length > 0 && text_starts_with_any(sign - 1, "+-*/") && *sign == '='))
        return;
    snprintf(name, LONGEST_NAME, "%.*s",
             (int)FLINT_MIN(length_before_blanks(in->at, length), LONGEST_NAME), in->at);
    size_t type = *sign == ':' ? strcspn(sign, "=([\n") : 0;
    scan_skip(in, length + 1 + (sign[type] == '=' ? type : 0) + (*sign == '<'));
    saddle_scan_gap(in);
}

static bool read_statement(program *code) {
    saddle_scanner *in = code->in;
    char name[LONGEST_NAME];
    if (code->game_count > 0)
        return SCAN_FAIL(in, "this changes the game, or makes another; give one game whole");
    bool printed_player = text_starts(in->at, python_player);
    read_target(in, name);
    if (printed_player)
        *name = '\0';
    table_value *earlier = value_named(code, name, strlen(name));
    text_place place = in->place;
    if (!read_expression(code))
        return false;
    if (code->value_count == code->known_count + 1) {
        table_value *value = code->values + code->known_count;
        memcpy(value->name, name, sizeof name);
        value->is_player |= printed_player;
        if (earlier && earlier->array != value->array)
            return saddle_scan_fail(in, place, "'%s' is given twice; keep the table that is meant",
                                    name);
        if (earlier) {
            value->is_derived = earlier->is_derived;
            *earlier = code->values[--code->value_count];
        }
    }
    if (code->value_count > code->known_count + 1 && !earlier) {
        memcpy(code->values[code->known_count].name, name, sizeof name);
        code->values[code->known_count].followers = code->value_count - code->known_count - 1;
    }
    code->known_count = code->value_count;
    scan_blanks(in);
    return !*in->at || text_starts_with_any(in->at, ",;\n#[") || text_starts(in->at, "//") ||
           (text_starts(in->at, "% ") && isalpha((unsigned char)in->at[2])) ||
           (isalpha((unsigned char)*in->at) && line_has(in->at, "=")) || code->game_count ||
           saddle_scan_expected(in, "the end, or the second player's table, with no arithmetic");
}

/* Brackets with more numbers after them are a cell or a label, unless they hold rows. */
static bool is_part_of_a_row(const char *open) {
    const char *at = open;
    long numbers = 0;
    bool rows = false;
    for (long depth = 0; *at && *at != '\n' && (at == open || depth > 0); at++) {
        depth += text_starts_with_any(at, "[(") - text_starts_with_any(at, "])");
        numbers += text_starts_with_any(at, "[; ") && starts_number(at + 1);
        rows |= *at == ';';
    }
    if (text_starts(open, "[[") || (rows && numbers >= 4))
        return false;
    for (; *at && !text_starts_with_any(at, "\n#="); at++)
        if (isdigit((unsigned char)*at) && !isalnum((unsigned char)at[-1]))
            return true;
    return false;
}

const char *saddle_literal_start(const char *text) {
    const char *open = text_starts(text, "((") ? text : strchr(text, '[');
    if (!open || is_part_of_a_row(open))
        return NULL;
    const char *inside = open + 1 + strspn(open + 1, " \t\n[(\"'");
    const char *line = open;
    while (line > text && line[-1] != '\n')
        line--;
    bool in_a_row = strcspn(line, ",;|\t\"") < (size_t)(open - line) - strspn(line, "\t");
    return !in_a_row && (starts_number(inside) || saddle_wraps_number(inside) || open == text)
               ? open
               : NULL;
}

const char *saddle_game_call_in(const char *text) {
    static const char *const calls[] = {"Player([", "Player(np.",  "NormalFormGame(",
                                        ".Game(",   python_player, "-player NormalFormGame"};
    const char *first = NULL;
    for (size_t i = 0; i < SADDLE_LENGTH(calls) && strchr(text, '['); i++) {
        const char *call = strstr(text, calls[i]);
        first = call && (!first || call < first) ? call : first;
    }
    return first;
}

/* Passes over the lines before the statement that has the first array. */
static void skip_prose(saddle_scanner *in) {
    const char *start = strchr(in->at, '[');
    const char *literal = saddle_literal_start(in->at);
    for (start = literal ? literal : start; start && start > in->at; start--) {
        if (start[-1] != '\n')
            continue;
        size_t length = length_before_blanks(in->at, (size_t)(start - 1 - in->at));
        if (length == 0 || !text_starts_with_any(in->at + length - 1, "(="))
            break;
    }
    const char *player = strstr(in->at, python_player);
    start = start && player && player < start ? player : start;
    scan_skip(in, start ? (size_t)(start - in->at) : 0);
}

static bool read_statements(program *code) {
    saddle_scanner *in = code->in;
    skip_prose(in);
    for (;;) {
        bool new_line = saddle_scan_gap(in);
        if (scan_accept(in, ";") || scan_accept(in, ","))
            continue;
        bool prompted = skip_prompt(in);
        code->has_prompts |= prompted;
        if (!*in->at)
            return in->status == SADDLE_OK;
        if (*in->at == '\n' || *in->at == '%' || is_ignored(code, prompted || !new_line))
            scan_to_line_end(in);
        else if (!read_statement(code))
            return false;
    }
}

/* Whether the names are those of the first player and the second: A and B, p1 and p2, or row and
 * col. */
static bool names_are_in_order(const char *first, const char *second) {
    static const char *const pairs[][2] = {{"a", "b"},  {"1", "2"},      {"0", "1"},
                                           {"r", "c"},  {"row", "col"},  {"row", "column"},
                                           {"i", "ii"}, {"alice", "bob"}};
    for (size_t same = 0; first[same] && strncasecmp(first, second, same) == 0; same++) {
        for (size_t i = 0; i < SADDLE_LENGTH(pairs); i++) {
            size_t lengths[2] = {strlen(pairs[i][0]), strlen(pairs[i][1])};
            if (strncasecmp(first + same, pairs[i][0], lengths[0]) == 0 &&
                strncasecmp(second + same, pairs[i][1], lengths[1]) == 0 &&
                strcasecmp(first + same + lengths[0], second + same + lengths[1]) == 0)
                return true;
        }
    }
    return false;
}

/* With no call that makes a game, it is the Players, or else the tables. */
static bool choose_game(program *code) {
    table_value *game = code->game;
    bool has_players = false;
    for (int i = 0; i < code->value_count; i++)
        has_players |= code->values[i].is_player;
    for (int i = 0; i < code->value_count; i++) {
        if (code->values[i].is_player != has_players)
            continue;
        if (code->game_count == 2)
            return saddle_scan_fail(
                code->in, code->values[i].place,
                "this is a third table; expected one, or one for each of two players");
        game[code->game_count++] = code->values[i];
    }
    if (code->game_count == 0)
        return saddle_scan_expected(code->in, "a table");
    if (code->game_count == 1)
        return !has_players || saddle_scan_fail(code->in, game->place,
                                                "one Player is half a game; give the other's too");
    if (names_are_in_order(game[1].name, game[0].name)) {
        table_value second = game[0];
        game[0] = game[1];
        game[1] = second;
    }
    if (!has_players && (game[0].is_derived || game[1].is_derived) &&
        !names_are_in_order(game[0].name, game[1].name))
        return saddle_scan_fail(code->in, game[1].place,
                                "one table is made from the other; if they are two players' "
                                "payoffs, name them A and B");
    return true;
}

/* Gives `part` the numbers: the array's own, unless `keep` says that they are needed again. */
static bool take_part(program *code, int player, bool keep, nested_numbers *part) {
    const table_value *value = code->game + player;
    nested_numbers *array = code->arrays + value->array;
    bool transposed = value->transposed != (value->is_player && player == COLUMN_PLAYER);
    if ((transposed || value->is_player) && array->depth != 2)
        return saddle_scan_fail(code->in, value->place, "expected a table with one number a cell");
    *part = *array;
    part->place = value->place;
    if (keep || transposed) {
        slong rows = array->lengths[0];
        slong count = (slong)array->numbers.count;
        part->numbers.items = rationals_new(count);
        for (slong i = 0; i < count; i++)
            fmpq_set(part->numbers.items + i,
                     array->numbers.items +
                         (transposed ? i % rows * (count / rows) + i / rows : i));
        part->lengths[0] = array->lengths[transposed];
        part->lengths[1] = array->lengths[!transposed];
    } else {
        *array = (nested_numbers){0};
    }
    for (size_t i = 0; value->negated && i < part->numbers.count; i++)
        fmpq_neg(part->numbers.items + i, part->numbers.items + i);
    return true;
}

bool saddle_matrix_program_read(saddle_scanner *in, unsigned layout, saddle_matrix **matrix) {
    program code = {.in = in};
    nested_numbers parts[2] = {0};
    bool read = read_statements(&code);
    if (code.game_count > 0)
        layout = SADDLE_LAYOUT_ONE_TABLE | SADDLE_LAYOUT_FRACTIONS;
    read = read && (code.game_count > 0 || choose_game(&code));
    bool shared = code.game_count == 2 && code.game[0].array == code.game[1].array;
    for (int player = 0; read && player < code.game_count; player++)
        read = take_part(&code, player, shared && player == 0, parts + player);
    read = read && saddle_nested_to_matrix(in, parts, 0, layout, matrix);
    saddle_nested_release(parts);
    saddle_nested_release(parts + 1);
    for (int i = 0; i < code.array_count; i++)
        saddle_nested_release(code.arrays + i);
    return read;
}

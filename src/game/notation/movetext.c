#include "game/notation/movetext.h"

#include "base/error.h"
#include <ctype.h>

#define ELLIPSIS "\xe2\x80\xa6"

static bool ends_word(char next) {
    return strchr(WORD_ENDS "{}()[]$" HARD_SPACE_LEAD, next);
}

size_t saddle_move_number_length(const char *text) {
    size_t digits = saddle_digit_count(text);
    const char *dots = text + digits;
    if (mark_at(dots, ELLIPSIS))
        return digits + strlen(ELLIPSIS);
    if (digits && (mark_at(dots, ") ") || mark_at(dots, ": ")))
        return digits + 1;
    size_t count = strspn(dots, ".");
    size_t fraction = saddle_digit_count(dots + count);
    /* 0.5 and 3..5 are scores, but 4.0-0 castles. */
    bool is_score = dots[count] == '-' ||
                    (fraction && !(dots[count] == '0' && fraction == 1 &&
                                   (dots[count + 1] == '-' || mark_at(dots + count + 1, EN_DASH))));
    return count && !is_score ? digits + count : 0;
}

static size_t word_among(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = mark_at(text, words[i]);
        if (length && ends_word(text[length]))
            return length;
    }
    return 0;
}

size_t saddle_result_length(const saddle_game *game, const char *text) {
    static const char *const results[] = {"1-0",           "0-1",           "1/2-1/2",      "½-½",
                                          "1" EN_DASH "0", "0" EN_DASH "1", "½" EN_DASH "½"};
    size_t first = saddle_digit_count(text);
    if (!game->rules->win_draw_loss && first && text[first] == '-') {
        size_t length = first + 1 + saddle_digit_count(text + first + 1);
        return length > first + 1 && ends_word(text[length]) ? length : 0;
    }
    return *text == '*' ? 1 : word_among(text, results, SADDLE_LENGTH(results));
}

static size_t comment_length(const char *text) {
    if (*text == ';')
        return strcspn(text, "\r\n");
    const char *end = *text == '{' ? strchr(text, '}') : NULL;
    return end ? (size_t)(end - text) + 1 : 0;
}

static size_t variation_length(const char *text) {
    size_t open = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '%' && (at[-1] == '\n' || at[-1] == '\r'))
            at += strcspn(at, "\r\n") - 1;
        else if (comment_length(at))
            at += comment_length(at) - 1;
        else if (*at == '{')
            return 0;
        else if (*at == '(')
            open++;
        else if (*at == ')' && --open == 0)
            return (size_t)(at - text) + 1;
    }
    return 0;
}

size_t saddle_pgn_filler_length(const char *text) {
    static const char *const verdicts[] = {
        "+-", "-+", "+/-", "-/+", "+=", "=+", "+/=", "=/+", "=", "±", "∓", "⩲", "⩱", "∞"};
    if (*text == '(')
        return variation_length(text);
    if (*text == '$')
        return isdigit((unsigned char)text[1]) ? 1 + saddle_digit_count(text + 1) : 0;
    if (*text == '!' || *text == '?')
        return strspn(text, "!?");
    if (*text == '{' || *text == ';')
        return comment_length(text);
    return word_among(text, verdicts, SADDLE_LENGTH(verdicts));
}

static size_t symbol_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

/* A tag may be spread over lines, so the end of the text may come anywhere in it. */
bool saddle_opens_tag(const char *text) {
    if (*text != '[')
        return false;
    const char *name = skip_spaces(text + 1);
    const char *value = skip_spaces(name + symbol_length(name));
    return !*name || (isalpha((unsigned char)*name) && (!*value || *value == '"'));
}

const char *saddle_ggf_opening(const char *text) {
    text = skip_spaces(text + saddle_digit_count(text));
    return mark_at(text, "(;") ? text + 2 : NULL;
}

bool saddle_opens_record(const char *text) {
    return saddle_opens_tag(text) || mark_at(text, "(;");
}

/* Many programs forget to escape a quote or a backslash, so only the bracket shows the end. */
static const char *closing_quote(const char *value) {
    const char *escaped = NULL;
    for (const char *at = value; *at && *at != '\n' && *at != '\r'; at++) {
        bool is_escaped = *at == '\\' && (at[1] == '"' || at[1] == '\\');
        at += is_escaped;
        if (*at != '"' || *skip_spaces(at + 1) != ']')
            continue;
        if (!is_escaped)
            return at;
        escaped = at;
    }
    return escaped;
}

static const char *skip_comments(const char *text, const char *at) {
    for (size_t length = 1; length; at += length) {
        at = skip_spaces(at);
        bool is_escape = *at == '%' && (at == text || at[-1] == '\n' || at[-1] == '\r');
        length = is_escape ? strcspn(at, "\r\n") : comment_length(at);
    }
    return at;
}

saddle_reading saddle_pgn_read_tags(saddle_board_text *head, pgn_tags *tags, saddle_error *error) {
    *tags = (pgn_tags){0};
    pgn_value event = {0};
    const char *at = skip_comments(head->text, head->text);
    if (!saddle_opens_tag(at))
        return SADDLE_READ_UNKNOWN;
    while (*at == '[') {
        const char *name = skip_spaces(at + 1);
        size_t length = symbol_length(name);
        const char *quote = skip_spaces(name + length);
        const char *end = length && *quote == '"' ? closing_quote(quote + 1) : NULL;
        if (!end) {
            saddle_error_set(error, "'%.*s' is not a tag of the form [Name \"value\"]",
                             saddle_quotable(at, strcspn(at, "\r\n")), at);
            return SADDLE_READ_REFUSED;
        }
        pgn_value *kept = saddle_is_word(name, length, "FEN")       ? &tags->fen
                          : saddle_is_word(name, length, "Variant") ? &tags->variant
                          : saddle_is_word(name, length, "Event")   ? &event
                                                                    : &(pgn_value){0};
        if (kept->text) {
            saddle_error_set(error,
                             "there is a second %.*s tag; a position is one whole game, and "
                             "several go in a batch",
                             (int)length, name);
            return SADDLE_READ_REFUSED;
        }
        *kept = (pgn_value){quote + 1, (size_t)(end - quote) - 1};
        at = skip_comments(head->text, skip_spaces(end + 1) + 1);
    }
    head->length = (size_t)(at - head->text);
    return SADDLE_READ_OK;
}

saddle_reading saddle_pgn_set_up(const saddle_game *game, pgn_value fen, pgn_board_reader *read,
                                 saddle_board_text *head, void *state, saddle_error *error) {
    enum { LONGEST_VALUE = 255 };
    if (fen.length == 0)
        return SADDLE_READ_OK;
    char text[LONGEST_VALUE + 1] = "";
    memcpy(text, fen.text, fen.length <= LONGEST_VALUE ? fen.length : 0);
    saddle_board_text board = {.text = text, .whole = true};
    saddle_error cause = {"it is not a position"};
    if (read(game, &board, state, &cause) == SADDLE_READ_OK && !*skip_spaces(text + board.length)) {
        head->player = board.player;
        return SADDLE_READ_OK;
    }
    saddle_error_set(error, "the FEN tag: %s", cause.message);
    return SADDLE_READ_REFUSED;
}

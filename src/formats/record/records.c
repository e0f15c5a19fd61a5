#include "formats/record/records.h"

#include "game/notation/movetext.h"
#include <ctype.h>

enum { LONGEST_RECORD = 1 << 24, SHORTEST_WRAPPED = 40 };

typedef struct record_scan {
    const saddle_game *game;
    bool is_ggf, has_tags, has_event, has_moves;
    bool in_brackets, in_string, in_comment;
    bool wants_move; /* the last word was a move's number */
    bool is_wrapped; /* it has more than one line, or its line is long enough to have been cut */
    size_t variations;
    bool ended;
} record_scan;

static bool is_move_one(const char *text) {
    const char *next = skip_spaces(text + (*text != '\0'));
    return *text == '1' &&
           (saddle_move_number_length(text) || (next > text + 1 && isalpha((unsigned char)*next)));
}

/* Each of these returns how much of the line belongs to the record. */
static size_t scan_ggf(record_scan *scan, const char *line) {
    if (scan->has_tags && saddle_ggf_opening(skip_spaces(line))) {
        scan->ended = true;
        return 0;
    }
    scan->has_tags = true;
    const char *at = line;
    for (; *at && !scan->ended; at++) {
        scan->in_brackets = *at == '[' || (scan->in_brackets && *at != ']');
        scan->ended = !scan->in_brackets && at > line && at[-1] == ';' && *at == ')';
    }
    return (size_t)(at - line);
}

static const char *scan_tag(record_scan *scan, const char *at) {
    if (scan->in_string && at[0] == '\\' && at[1])
        return at + 2;
    scan->in_string ^= *at == '"';
    /* A quote that was not escaped must not keep the tag open. */
    scan->in_brackets = *at != ']' || (scan->in_string && *skip_spaces(at + 1));
    scan->in_string &= scan->in_brackets;
    return at + 1;
}

static const char *scan_token(record_scan *scan, const char *at) {
    if (*at == '[' && saddle_opens_tag(at)) {
        bool is_event = mark_at(skip_spaces(at + 1), "Event ") || mark_at(at + 1, "Event\"");
        scan->ended = scan->has_moves || (is_event && scan->has_event);
        scan->has_event |= is_event;
        scan->has_tags |= !scan->ended;
        scan->in_brackets = true;
        return at + !scan->ended;
    }
    if (*at == ';')
        return at + strlen(at);
    scan->in_comment = *at == '{';
    scan->variations += *at == '(';
    scan->variations -= *at == ')' && scan->variations > 0;
    if (strchr(SEPARATORS "{}()[]", *at))
        return at + 1;
    size_t result = scan->variations ? 0 : saddle_result_length(scan->game, at);
    size_t number = scan->variations ? 0 : saddle_move_number_length(at);
    scan->has_moves = true;
    scan->ended = result > 0;
    scan->wants_move = number > 0;
    return at + (result ? result : number ? number : 1 + strcspn(at + 1, SEPARATORS "{}()[];*"));
}

static size_t scan_pgn(record_scan *scan, const char *line) {
    /* A comment that was never closed must not swallow the other games. */
    scan->ended = scan->in_comment && scan->has_moves && mark_at(line, "[Event \"");
    const char *at = *line == '%' && !scan->in_comment ? line + strlen(line) : line;
    while (*at && !scan->ended) {
        if (scan->in_comment)
            scan->in_comment = *at++ != '}';
        else
            at = scan->in_brackets ? scan_tag(scan, at) : scan_token(scan, at);
    }
    scan->in_brackets &= !scan->in_string;
    scan->in_string = false;
    return (size_t)(at - line);
}

static bool is_open(const record_scan *scan) {
    return scan->in_comment || scan->variations || scan->wants_move || !scan->has_moves;
}

/* With no tags, a line is a game of its own unless it shows that it goes on from the one above: by
 * a later number, an aside, or a result after the last move or two. */
static bool carries_on(const record_scan *scan, const char *line) {
    const char *word = skip_spaces(line);
    if (scan->has_moves && *word == '1' && saddle_move_number_length(word) == 2)
        return false;
    if (is_open(scan) || strspn(word, "{($%"))
        return true;
    for (int i = 0; i < 3 && *word; i++) {
        size_t length = strcspn(word, SPACES);
        bool is_sequel = saddle_result_length(scan->game, word) || *word == '{' || *word == '(';
        if ((is_sequel && (i == 0 || scan->is_wrapped)) ||
            (isdigit((unsigned char)*word) && saddle_move_number_length(word)))
            return true;
        word = skip_spaces(word + length);
    }
    return false;
}

/* Whether the line so many ahead, or the next that is not blank, belongs to the record. */
static bool goes_on(const record_scan *scan, line_reader *lines, size_t ahead, bool interactive) {
    if (scan->ended || (interactive && !scan->has_tags && !is_open(scan)))
        return false;
    const file_line *next = saddle_lines_peek(lines, ahead);
    if (next && !scan->has_tags && !*skip_spaces(next->text))
        next = saddle_lines_peek(lines, ahead + 1);
    return next && (scan->has_tags || carries_on(scan, next->text));
}

static bool may_begin_record(const saddle_game *game, const char *line) {
    const char *text = skip_spaces(line);
    return (game->notation->numbered_moves && is_move_one(text)) ||
           (game->notation->read_head && (saddle_opens_tag(text) || saddle_ggf_opening(text) ||
                                          *text == '{' || *line == '%' || mark_at(text, "; ")));
}

static size_t scan_line(record_scan *scan, const char *line) {
    return (scan->is_ggf ? scan_ggf : scan_pgn)(scan, line);
}

record_kind saddle_record_take(const saddle_game *game, line_reader *lines, bool interactive,
                               joined_lines *text) {
    const char *line = saddle_lines_peek(lines, 0)->text;
    if (!may_begin_record(game, line))
        return RECORD_NONE;
    record_scan scan = {game, .is_ggf = saddle_ggf_opening(skip_spaces(line))};
    size_t length = scan_line(&scan, line);
    scan.is_wrapped = length >= SHORTEST_WRAPPED;
    const char *rest = skip_spaces(line + length);
    if (!scan.has_tags && !scan.has_moves && !scan.in_comment) {
        saddle_lines_drop(lines, 1);
        return RECORD_COMMENT;
    }
    if (!scan.has_tags && !saddle_opens_tag(rest) && !(mark_at(rest, "1.") && is_move_one(rest)) &&
        !goes_on(&scan, lines, 1, interactive))
        return RECORD_NONE;
    text->count = 0;
    bool fits = true;
    for (;; length = scan_line(&scan, line)) {
        fits &= text->count < LONGEST_RECORD && !saddle_lines_peek(lines, 0)->cut_short;
        if (fits && !saddle_lines_join(text, line, length))
            return RECORD_FAILED;
        if (*skip_spaces(line + length) && line[length] != ';')
            saddle_lines_shorten(lines, length);
        else
            saddle_lines_drop(lines, 1);
        if (!goes_on(&scan, lines, 0, interactive))
            break;
        line = saddle_lines_peek(lines, 0)->text;
        scan.is_wrapped = true;
    }
    if (!fits)
        return RECORD_TOO_LONG;
    return scan.has_tags || scan.has_moves || scan.in_comment ? RECORD_GAME : RECORD_COMMENT;
}

#include "formats/matrix/sheet/cells.h"

#include <csv.h>

/* The largest table for two, with room for its labels. */
enum { MOST_CELLS = MATRIX_MAX_PAYOFFS / 2 + 2 * MATRIX_MAX_STRATEGIES, NEWLINE = '\n' };

typedef struct splitter {
    sheet *grid;
    saddle_scanner *in;
    sheet_row row;
    bool has_rule;
    long empty_cells; /* held back until a filled one follows */
    bool in_pair;     /* the last field may be the first half of one */
} splitter;

static void extend_cell(splitter *at, const char *joint, const char *text, size_t length) {
    at->grid->texts.count--;
    buffer_add_text(&at->grid->texts, joint);
    buffer_add_string(&at->grid->texts, text, length);
}

static void add_cell(splitter *at, const char *text, size_t length) {
    sheet *grid = at->grid;
    for (size_t blank = 0; length > 0 && (blank = blank_at(text)); length -= blank)
        text += blank;
    length = length_before_blanks(text, length);
    at->empty_cells += length == 0;
    grid->too_large |= grid->cells.count + (size_t)at->empty_cells > MOST_CELLS;
    if (length == 0 || grid->too_large)
        return;
    at->row.count += at->empty_cells + 1;
    for (; at->empty_cells > 0; at->empty_cells--)
        array_xpush(grid->cells, 0);
    array_xpush(grid->cells, (uint32_t)buffer_add_string(&grid->texts, text, length));
}

static const char *last_cell(const splitter *at) {
    return at->grid->texts.items + array_last(at->grid->cells);
}

static void end_row(int ending, void *context) {
    (void)ending;
    splitter *at = context;
    at->grid->too_large |= at->grid->rows.count > 2 * (size_t)MATRIX_MAX_STRATEGIES;
    bool is_fence = at->row.count == 1 && text_starts(last_cell(at), "```");
    if (at->row.count > 0 && !is_fence && !at->grid->too_large)
        array_xpush(at->grid->rows, at->row);
    at->grid->too_large |= !saddle_scan_spend(at->in, 10 * (uint64_t)at->row.count);
    *at = (splitter){.grid = at->grid,
                     .in = at->in,
                     .has_rule = at->has_rule,
                     .row = {.first = at->grid->cells.count,
                             .number = at->row.number + 1,
                             .after_gap = at->row.count == 0}};
}

/* People type a pair such as (3,3) between commas without quotes round it. */
static void take_field(void *field, size_t length, void *context) {
    splitter *at = context;
    const char *text = length ? field : "";
    if (at->in_pair && !at->grid->too_large && length > 0 && text[length - 1] == ')' &&
        *text != '(') {
        extend_cell(at, (const char[]){at->grid->separator, '\0'}, text, length);
        at->in_pair = false;
        return;
    }
    add_cell(at, text, length);
    at->in_pair = cell_opens_pair(text);
}

static void split_delimited(splitter *at, const char *text) {
    enum { CHUNK = 1 << 20, FIELD_STEP = 1 << 14 };
    struct csv_parser parser;
    xalloc_check(csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL) == 0);
    csv_set_realloc_func(&parser, saddle_guarded_realloc);
    csv_set_free_func(&parser, saddle_guarded_free);
    csv_set_delim(&parser, (unsigned char)at->grid->separator);
    csv_set_blk_size(&parser, FIELD_STEP);
    for (size_t length = 0; !at->grid->too_large && (length = strnlen(text, CHUNK)); text += length)
        xalloc_check(csv_parse(&parser, text, length, take_field, end_row, at) == length);
    csv_fini(&parser, take_field, end_row, at);
    csv_free(&parser);
}

/* The line under a header, or a border. Lone dashes are cells, but for Markdown's |-|-|. */
static bool is_rule(const splitter *at, const char *line, size_t length) {
    if (strspn(line, "-=+|: \t`") < length || strspn(line, " \t") >= length)
        return false;
    /* A header with an empty corner, and labels such as + and -. */
    if (*line == '|' && *after_blanks(line + 1) == '|' && strspn(line, "| \t") < length)
        return false;
    size_t dashes = 0;
    for (size_t i = 0; i < length; i++) {
        if (text_starts(line + i, "--") || text_starts_with_any(line + i, "=+:`"))
            return true;
        dashes += line[i] == '-';
    }
    return dashes < 2 || (at->grid->separator == '|' && !at->has_rule);
}

static void add_markdown_cell(splitter *at, const char *text, size_t length) {
    size_t before = at->grid->cells.count;
    add_cell(at, text, length);
    if (at->grid->cells.count == before)
        return;
    char *cell = at->grid->texts.items + array_last(at->grid->cells);
    const char *end = cell + strlen(cell);
    size_t emphasis = FLINT_MIN(strspn(cell, "*"), (size_t)(end - cell - 1) / 2);
    if (emphasis > 0 &&
        (strncmp(cell, end - emphasis, emphasis) != 0 || end[-1 - (long)emphasis] == '\\'))
        emphasis = 0;
    for (const char *from = cell + emphasis; from < end - emphasis; from++) {
        from += *from == '\\' && ispunct((unsigned char)from[1]);
        *cell++ = *from;
    }
    *cell = '\0';
}

static void split_at_bars(splitter *at, const char *line, const char *end) {
    line = after_blanks(line);
    line += *line == '|';
    for (const char *stop = line; line <= end; line = ++stop) {
        while (stop < end && *stop != '|')
            stop += *stop == '\\' && stop + 1 < end ? 2 : 1;
        add_markdown_cell(at, line, (size_t)(stop - line));
    }
}

/* Quotes, brackets and a comma each hold a cell together across spaces. */
static const char *word_end(const char *word, const char *end, bool wide_gaps) {
    const char *closing = *word == '"' ? "\"" : *word == '(' ? ")" : "";
    const char *at = *closing ? memchr(word + 1, *closing, (size_t)(end - word - 1)) : word;
    for (at = at ? at : word; at < end; at++) {
        if (!blank_at(at))
            continue;
        const char *next = after_blanks(at);
        bool narrow = wide_gaps && next == at + 1 && !(starts_payoff(word) && starts_payoff(next));
        if (at[-1] != ',' && *next != ',' && !narrow)
            break;
        at = next - 1;
    }
    return at;
}

/* In a row of payoffs, the words before them are one label. */
static void join_label(splitter *at) {
    sheet *grid = at->grid;
    uint32_t *cells = grid->cells.items + at->row.first;
    long words = 0;
    while (words < at->row.count && cells[words] &&
           !saddle_cell_payoff_count(grid->texts.items + cells[words]))
        words++;
    words -= words > 0 && saddle_cell_is_dash(grid->texts.items + cells[words - 1]);
    if (words < 2 || words == at->row.count)
        return;
    for (long i = 1; i < words; i++)
        grid->texts.items[cells[i] - 1] = ' ';
    memmove(cells + 1, cells + words, (size_t)(at->row.count - words) * sizeof *cells);
    at->row.count -= words - 1;
    grid->cells.count -= (size_t)words - 1;
}

/* The spaces between a row's cells. */
typedef struct gap_survey {
    long widest, next_widest, before_widest;
    long widest_odd, narrowest_even; /* after the first, third... cell, and after the others */
    long pitch; /* from the end of one cell to the end of the next, or -1 if that varies */
} gap_survey;

static void survey_gap(gap_survey *gaps, long width, long next_length, long cells_before) {
    gaps->pitch =
        cells_before == 1 || gaps->pitch == width + next_length ? width + next_length : -1;
    gaps->next_widest = FLINT_MAX(gaps->next_widest, FLINT_MIN(width, gaps->widest));
    gaps->before_widest = width > gaps->widest ? cells_before : gaps->before_widest;
    gaps->widest = FLINT_MAX(gaps->widest, width);
    if (cells_before % 2)
        gaps->widest_odd = FLINT_MAX(gaps->widest_odd, width);
    else
        gaps->narrowest_even = FLINT_MIN(gaps->narrowest_even, width);
}

static void split_at_spaces(splitter *at, const char *line, const char *end, bool wide_gaps) {
    gap_survey gaps = {.narrowest_even = LONG_MAX};
    const char *last_stop = line;
    for (const char *word = after_blanks(line); word < end && !at->grid->too_large;) {
        const char *stop = word_end(word, end, wide_gaps);
        if (at->row.count > 0)
            survey_gap(&gaps, word - last_stop, stop - word, at->row.count);
        bool quoted = *word == '"' && stop - word >= 2 && stop[-1] == '"';
        if (at->row.count == 0) {
            at->row.indent = (int)(word - line);
            at->row.first_end = (int)(stop - line);
        }
        add_cell(at, word + quoted, (size_t)(stop - word - 2L * quoted));
        word = after_blanks(stop);
        last_stop = stop;
    }
    at->row.in_groups =
        at->row.count >= 4 && at->row.count % 2 == 0 && gaps.pitch < 0 &&
        (gaps.narrowest_even > gaps.widest_odd ||
         (2 * gaps.before_widest == at->row.count && gaps.widest > gaps.next_widest + 1));
    if (at->row.count > 2 && saddle_cell_payoff_count(last_cell(at)))
        join_label(at);
}

static void split_lines(splitter *at, const char *text, bool wide_gaps) {
    while (*text && !at->grid->too_large) {
        size_t length = strcspn(text, "\n");
        bool bars = at->grid->separator == '|';
        bool rule = is_rule(at, text, length);
        if (is_remark(text) || (bars && !rule && !memchr(text, '|', length)))
            add_markdown_cell(at, text, length);
        else if (bars && !rule)
            split_at_bars(at, text, text + length);
        else if (!rule)
            split_at_spaces(at, text, text + length, wide_gaps);
        end_row(NEWLINE, at);
        at->row.after_gap &= !rule;
        at->row.after_rule = rule && memchr(text, '-', length);
        at->row.after_double_rule = rule && memchr(text, '=', length);
        at->has_rule |= at->row.after_rule;
        text += length + (text[length] != '\0');
    }
}

void saddle_sheet_split(sheet *grid, const char *text, char separator, bool wide_gaps,
                        saddle_scanner *in) {
    *grid = (sheet){.separator = separator,
                    .padded = separator != ' ' && separator != '|' && strstr(text, " -  ")};
    splitter at = {.grid = grid, .in = in, .row = {.number = 1}};
    buffer_add_string(&grid->texts, "", 0);
    if (text_starts(text, "sep=") && text[4] && text[5] == '\n')
        text += 6;
    if (separator == '|' || separator == ' ')
        split_lines(&at, text, wide_gaps);
    else
        split_delimited(&at, text);
}

void saddle_sheet_release(sheet *grid) {
    free(grid->texts.items);
    free(grid->cells.items);
    free(grid->rows.items);
}

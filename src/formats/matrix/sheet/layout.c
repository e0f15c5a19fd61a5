#include "formats/matrix/sheet/layout.h"

#include "formats/matrix/sheet/label_words.h"

static long first_filled(const sheet *grid, long row) {
    long column = 0;
    while (column < sheet_width(grid, row) && !*sheet_cell(grid, row, column))
        column++;
    return column;
}

static bool is_word(const char *cell) {
    return *cell && !saddle_cell_payoff_count(cell);
}

/* What programs write for a missing number is no label. */
static bool is_missing(const char *cell) {
    static const char *const marks[] = {"NA",   "NaN",  "nan",  "N/A",     "n/a",
                                        "#N/A", "null", "None", "inf",     "Inf",
                                        "-inf", "-Inf", "<NA>", "missing", NULL};
    for (const char *const *mark = marks; *mark; mark++)
        if (strcmp(cell, *mark) == 0)
            return true;
    return *cell == '#' && text_starts_with_any(cell + strlen(cell) - 1, "!?");
}

/* Neither is a dash for zero, nor a number with the star of a best response. */
static bool stands_for_number(const char *cell) {
    return is_missing(cell) || saddle_cell_is_dash(cell) ||
           (starts_payoff(cell) && strchr(cell, '*'));
}

static bool has_number(const sheet *grid, long row) {
    long last = sheet_width(grid, row) - 1;
    if (last > 0 && stands_for_number(sheet_cell(grid, row, last)) &&
        stands_for_number(sheet_cell(grid, row, last - 1)))
        return true;
    for (long column = sheet_width(grid, row) - 1; column >= 0; column--)
        if (saddle_cell_payoff_count(sheet_cell(grid, row, column)))
            return true;
    return false;
}

static bool is_filled(const sheet *grid, long row, long first, long end) {
    while (first < end && *sheet_cell(grid, row, first))
        first++;
    return first == end && sheet_width(grid, row) == end;
}

static bool is_damaged_row(const sheet *grid, long row) {
    return grid->separator != ' ' && sheet_width(grid, row) > 1 &&
           sheet_width(grid, row) == sheet_width(grid, row - 1) &&
           starts_payoff(sheet_cell(grid, row, 1));
}

/* A note may have a number in it, as in "See page 12", but then it is not shaped like a row. */
static bool is_numbered_note(const sheet *grid, long row) {
    return follows_gap(grid, row) && !follows_gap(grid, row - 1) &&
           saddle_heads_note(sheet_cell(grid, row, 0)) &&
           !(sheet_width(grid, row) == sheet_width(grid, row - 1) &&
             is_word(sheet_cell(grid, row - 1, 0)));
}

/* Notes may follow the table, after an empty row or a #. */
static long find_end(const sheet *grid) {
    long end = (long)grid->rows.count;
    for (long row = end - 1; row > 0 && (!has_number(grid, row) || is_numbered_note(grid, row));
         row--)
        if (*sheet_cell(grid, row, 0) == '#' || is_numbered_note(grid, row) ||
            (follows_gap(grid, row) && !is_damaged_row(grid, row)))
            end = row;
    return end;
}

/* Of the widths of the last few rows with numbers, the commonest; and of those, the widest. */
static long usual_width(const sheet *grid, long end) {
    enum { CANDIDATES = 4 };
    long usual = 0;
    long most = 0;
    for (long row = end - 1, tried = 0; row >= 0 && tried < CANDIDATES; row--) {
        if (!has_number(grid, row))
            continue;
        long alike = 0;
        for (long other = 0; other < end; other++)
            alike += sheet_width(grid, other) == sheet_width(grid, row) &&
                     (other >= row || sheet_width(grid, row) > 1);
        if (alike > most || (alike == most && sheet_width(grid, row) > usual)) {
            usual = sheet_width(grid, row);
            most = alike;
        }
        tried++;
    }
    return usual;
}

/* A title may have a number in it, but then it is not shaped like a row of the table. */
static bool is_title(const sheet *grid, long row, const sheet_layout *layout) {
    if (!has_number(grid, row))
        return true;
    if (row + 1 == layout->end_row)
        return false;
    if (!has_number(grid, row + 1) && first_filled(grid, row + 1) > 0 &&
        sheet_width(grid, row + 1) == layout->end_column)
        return true;
    if (grid->separator == ' ' && sheet_width(grid, row) == 2 &&
        saddle_heads_title(sheet_cell(grid, row, 0)) && !is_word(sheet_cell(grid, row + 1, 0)))
        return true;
    if (sheet_width(grid, row) == layout->end_column || !is_word(sheet_cell(grid, row, 0)))
        return false;
    return follows_gap(grid, row + 1) || !has_number(grid, row + 1) ||
           !is_word(sheet_cell(grid, row + 1, 0));
}

static bool all_words(const sheet *grid, const sheet_layout *layout, long first, long column) {
    bool any_label = false;
    for (long row = first; row < layout->end_row; row++) {
        if (!is_word(sheet_cell(grid, row, column)))
            return false;
        any_label = any_label || !stands_for_number(sheet_cell(grid, row, column));
    }
    return any_label;
}

/* Finds the leftmost column, which may hold only the row player's name. */
static void find_left_edge(const sheet *grid, sheet_layout *layout) {
    long left = layout->end_column;
    long filled = 0;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        long first = first_filled(grid, row);
        filled = first < left ? 1 : filled + (first == left);
        left = first < left ? first : left;
    }
    if (filled == 1 && layout->end_row - layout->first_row > 1 && left + 2 < layout->end_column &&
        all_words(grid, layout, layout->first_row, left + 1))
        layout->name_column = left++;
    layout->first_column = left;
}

static bool has_empty_corner(const sheet *grid, long row, const sheet_layout *layout) {
    return !*sheet_cell(grid, row, layout->first_column) &&
           is_filled(grid, row, layout->first_column + 1, layout->end_column);
}

/* R numbers its rows from 1, and pandas from 0. */
static bool counts_rows(const sheet *grid, const sheet_layout *layout, long first) {
    long start = strcmp(sheet_cell(grid, first, 0), "1") == 0;
    for (long row = first; row < layout->end_row; row++) {
        char number[24];
        snprintf(number, sizeof number, "%ld", start + row - first);
        if (strcmp(sheet_cell(grid, row, 0), number) != 0)
            return false;
    }
    return layout->end_row - first > 1 && !follows_gap(grid, first);
}

/* From 0 or 1, after any word in the corner. */
static bool counts_columns(const sheet *grid, long row, const sheet_layout *layout) {
    long first = layout->first_column + is_word(sheet_cell(grid, row, layout->first_column));
    long start = strcmp(sheet_cell(grid, row, first), "1") == 0;
    for (long column = first; column < layout->end_column; column++) {
        int number = 0;
        const char *cell = sheet_cell(grid, row, column);
        if (!*cell || cell[saddle_read_number(cell, &number)] || number != start + column - first)
            return false;
    }
    return layout->end_column - first > 1;
}

/* A word in the corner of edges that both count, or that have the same numbers. */
static bool has_numbered_edges(const sheet *grid, long row, const sheet_layout *layout) {
    long left = layout->first_column;
    long count = layout->end_column - left - 1;
    if (!is_word(sheet_cell(grid, row, left)) || count < 2)
        return false;
    bool twins = layout->end_row - row - 1 == count;
    for (long i = 1; twins && i <= count; i++)
        twins = strcmp(sheet_cell(grid, row, left + i), sheet_cell(grid, row + i, left)) == 0;
    return twins ||
           (left == 0 && counts_columns(grid, row, layout) && counts_rows(grid, layout, row + 1));
}

/* A player's name over each column, as pandas writes it above the labels. */
static bool repeats_name(const sheet *grid, long row, long first, const sheet_layout *layout) {
    for (long column = first + 1; column < layout->end_column; column++)
        if (strcmp(sheet_cell(grid, row, column), sheet_cell(grid, row, first)) != 0)
            return false;
    return layout->end_column - first > 1 && is_word(sheet_cell(grid, row, first));
}

/* Between spaces, a title such as "Payoff matrix A" has a first word too. */
static bool announces_labels(const sheet *grid, long row, const sheet_layout *layout) {
    const char *corner = sheet_cell(grid, row, layout->first_column);
    const char *next = sheet_cell(grid, row, layout->first_column + 1);
    const char *last = sheet_cell(grid, row, layout->end_column - 1);
    if (strchr(corner, '\\') || has_numbered_edges(grid, row, layout))
        return true;
    return saddle_heads_labels(corner) && layout->end_column > layout->first_column + 1 &&
           (grid->separator != ' ' || (next != last && saddle_labels_alike(next, last)));
}

/* A header one cell short has no corner at all. That needs something else to show it. */
static bool lacks_corner(const sheet *grid, long row, const sheet_layout *layout) {
    if (row + 1 == layout->end_row || !is_filled(grid, row, 0, layout->end_column - 1))
        return false;
    const sheet_row *header = grid->rows.items + row;
    return (header->indent > 0 && header->indent >= header[1].first_end) ||
           all_words(grid, layout, row + 1, 0) ||
           (!has_number(grid, row) && counts_rows(grid, layout, row + 1));
}

/* A bare 3,5 may yet be a decimal. */
static bool has_pairs(const sheet *grid, const sheet_layout *layout, table_hints hints) {
    const char *last = sheet_cell(grid, layout->end_row - 1, layout->end_column - 1);
    return saddle_cell_payoff_count(last) == 2 &&
           (strpbrk(last, "([ ") || hints.comma == SADDLE_COMMA_PAIR);
}

static bool is_single(const char *cell) {
    return saddle_cell_payoff_count(cell) == 1 && !strchr(cell, ',');
}

/* Numbers that stand alone beside pairs are labels. */
static bool is_column_of_singles(const sheet *grid, const sheet_layout *layout) {
    for (long row = layout->first_row; row < layout->end_row; row++)
        if (!is_single(sheet_cell(grid, row, layout->first_column)))
            return false;
    return true;
}

static bool is_header_of_numbers(const sheet *grid, long row, const sheet_layout *layout,
                                 table_hints hints) {
    const char *corner = sheet_cell(grid, row, layout->first_column);
    if (row + 1 == layout->end_row)
        return false;
    bool over_pairs =
        has_pairs(grid, layout, hints) && is_single(sheet_cell(grid, row, layout->end_column - 1));
    bool ruled = sheet_is_ruled(grid, row) && row + 2 < layout->end_row;
    return has_empty_corner(grid, row, layout) || announces_labels(grid, row, layout) ||
           (over_pairs && is_word(corner)) ||
           ((over_pairs || ruled) && counts_columns(grid, row, layout)) ||
           (lacks_corner(grid, row, layout) && !is_word(corner));
}

/* "Payoff matrix" or "Exercise 2", which may have a word for each column by chance. */
static bool is_spaced_title(const sheet *grid, long row) {
    for (long column = 1; column < sheet_width(grid, row); column++) {
        const char *word = sheet_cell(grid, row, column);
        if (islower((unsigned char)*word) && saddle_heads_title(word))
            return true;
    }
    return sheet_width(grid, row) == 2 && saddle_heads_title(sheet_cell(grid, row, 0)) &&
           has_number(grid, row);
}

static bool is_prose(const sheet *grid, long row) {
    if (grid->separator == ' ' && grid->rows.items[row].indent == 0 && is_spaced_title(grid, row))
        return true;
    const char *last = sheet_cell(grid, row, sheet_width(grid, row) - 1);
    return text_starts(sheet_cell(grid, row, 0), "# ") ||
           (*last && text_starts_with_any(last + strlen(last) - 1, ":="));
}

/* Labels that do not match the columns are still labels, and the reader will say so. */
static bool is_misfit_header(const sheet *grid, long row, const sheet_layout *layout) {
    if (first_filled(grid, row) == layout->first_column + 1)
        return sheet_width(grid, row) > layout->first_column + 2;
    return grid->separator != ' ' && !follows_gap(grid, row + 1) &&
           sheet_width(grid, row) > layout->end_column &&
           all_words(grid, layout, row + 1, layout->first_column);
}

static long find_header(const sheet *grid, const sheet_layout *layout, table_hints hints) {
    long first = layout->first_row;
    for (long row = 0; row < first; row++)
        if (has_empty_corner(grid, row, layout) ||
            (strchr(sheet_cell(grid, row, layout->first_column), '\\') &&
             sheet_width(grid, row) > layout->first_column + 1 && grid->separator != ' '))
            return row;
    if (first + 1 < layout->end_row && has_empty_corner(grid, first, layout) && first > 0 &&
        !is_filled(grid, first - 1, layout->first_column, layout->end_column))
        return first;
    /* A label with no payoffs under a header is a row, and the reader will say what it lacks. */
    if (first > 1 && sheet_width(grid, first - 1) == 1 && layout->end_column > 2 &&
        !follows_gap(grid, first) && !follows_gap(grid, first - 1) &&
        is_filled(grid, first - 2, 0, layout->end_column) && all_words(grid, layout, first, 0))
        return first - 2;
    long header = -1;
    for (long row = first - 1; row >= 0 && !is_prose(grid, row); row--) {
        if (!is_filled(grid, row, layout->first_column, layout->end_column))
            break;
        header = row;
        if (follows_gap(grid, row) || grid->separator == ' ')
            break;
    }
    if (header < 0 && is_header_of_numbers(grid, first, layout, hints))
        return first;
    bool above =
        header < 0 && first > 0 && !is_prose(grid, first - 1) &&
        (lacks_corner(grid, first - 1, layout) || is_misfit_header(grid, first - 1, layout));
    return above ? first - 1 : header;
}

/* Whether the layout calls for passing over the row or column with this label. */
static bool is_margin(const char *label, const char *cell, table_hints hints) {
    margin_name name = saddle_margin_named(label);
    if (hints.layout & SADDLE_LAYOUT_MARGINS)
        return name.strength >= NAME_LIKELY;
    return name.strength == NAME_CERTAIN && !(hints.layout & SADDLE_LAYOUT_NO_MARGINS) &&
           !(*cell == '(' && saddle_cell_payoff_count(cell) == 2);
}

/* A student's sheet may have the row minima and the column maxima worked out already. Such rows
 * are often ragged, so they go by their labels, before any payoff is read. */
static void leave_out_margins(const sheet *grid, sheet_layout *layout, table_hints hints) {
    long end_row = layout->end_row;
    while (layout->label_column >= 0 && layout->end_row > layout->first_row + 1 &&
           is_margin(sheet_cell(grid, layout->end_row - 1, layout->label_column),
                     sheet_cell(grid, layout->end_row - 1, layout->first_column), hints))
        layout->end_row--;
    if (layout->end_row < end_row)
        layout->end_column = usual_width(grid, layout->end_row);
    while (layout->header_row >= 0 && layout->end_column > layout->first_column + 1 &&
           is_margin(
               sheet_cell(grid, layout->header_row, layout->end_column - 1 - layout->header_shift),
               sheet_cell(grid, layout->first_row, layout->end_column - 1), hints)) {
        layout->end_column--;
        layout->margin_columns++;
    }
    layout->has_margins = layout->end_row < end_row || layout->margin_columns > 0;
}

static long choose_header(const sheet *grid, const sheet_layout *layout, table_hints hints) {
    long first = layout->first_row;
    if (hints.layout & SADDLE_LAYOUT_NO_HEADER)
        return -1;
    long header = find_header(grid, layout, hints);
    if (header >= 0 && header + 2 < layout->end_row) {
        bool cornered = has_empty_corner(grid, header, layout);
        header += repeats_name(grid, header, layout->first_column + cornered, layout) &&
                  (cornered ? has_empty_corner(grid, header + 1, layout)
                            : counts_columns(grid, header + 1, layout));
    }
    if (header < 0 && (hints.layout & SADDLE_LAYOUT_ROW_LABELS) && first > 0 &&
        is_filled(grid, first - 1, 0, layout->end_column - 1) && !is_prose(grid, first - 1))
        return first - 1;
    /* Words that happen to be as many as the columns may be a title over a header of numbers. */
    bool forced = (hints.layout & SADDLE_LAYOUT_HEADER) && first + 1 < layout->end_row &&
                  (header < 0 || (header < first && follows_gap(grid, first)));
    return forced ? first : header;
}

/* pandas and R put the rows' numbers before any labels that the rows have. */
static bool may_have_labels_after_index(const sheet *grid, const sheet_layout *layout) {
    long header = layout->header_row;
    if (header < 0 || layout->first_column != 0 || layout->end_column < 4 ||
        (!layout->header_shift && *sheet_cell(grid, header, 0)) ||
        !counts_rows(grid, layout, layout->first_row))
        return false;
    const char *heading = sheet_cell(grid, header, 1 - layout->header_shift);
    return all_words(grid, layout, layout->first_row, 1) ||
           (saddle_may_head_labels(heading) &&
            !saddle_labels_alike(heading, sheet_cell(grid, header, 2 - layout->header_shift)));
}

static void choose_label_column(const sheet *grid, sheet_layout *layout, table_hints hints,
                                bool marked) {
    if (may_have_labels_after_index(grid, layout)) {
        bool labels = (hints.layout & SADDLE_LAYOUT_ROW_LABELS) ||
                      all_words(grid, layout, layout->first_row, 1);
        layout->has_bare_index = !labels;
        layout->label_column = labels;
        layout->first_column = 1 + labels;
    } else if (layout->first_column + 1 < layout->end_column &&
               !(hints.layout & SADDLE_LAYOUT_NO_ROW_LABELS) &&
               (marked || all_words(grid, layout, layout->first_row, layout->first_column))) {
        layout->label_column = layout->first_column++;
    }
}

bool saddle_sheet_layout(const sheet *grid, table_hints hints, sheet_layout *layout) {
    *layout = (sheet_layout){.end_row = find_end(grid), .label_column = -1, .name_column = -1};
    layout->end_column = usual_width(grid, layout->end_row);
    while (layout->first_row < layout->end_row && is_title(grid, layout->first_row, layout))
        layout->first_row++;
    if (layout->first_row == layout->end_row)
        return false;
    find_left_edge(grid, layout);

    long header = layout->header_row = choose_header(grid, layout, hints);
    bool marked = hints.layout & SADDLE_LAYOUT_ROW_LABELS;
    if (header >= 0) {
        layout->first_row = header + 1;
        layout->header_shift = lacks_corner(grid, header, layout) ||
                               (marked && is_filled(grid, header, 0, layout->end_column - 1));
        marked = marked || layout->header_shift ||
                 !*sheet_cell(grid, header, layout->first_column) ||
                 announces_labels(grid, header, layout) ||
                 (has_pairs(grid, layout, hints) && is_column_of_singles(grid, layout));
    }
    choose_label_column(grid, layout, hints, marked);
    layout->header_shift &= layout->label_column >= 0;
    leave_out_margins(grid, layout, hints);
    return true;
}

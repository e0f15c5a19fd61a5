/* Telling a sheet's title, header and labels from its payoffs. When in doubt, a cell is taken for a
 * payoff, so that a slip is reported and not passed over. */
#include "formats/payoff_cell.h"
#include "formats/sheet.h"
#include <strings.h>

static long width_of(const sheet *cut, long row) {
    return cut->rows.items[row].count;
}

static long first_filled(const sheet *cut, long row) {
    long column = 0;
    while (column < width_of(cut, row) && !*sheet_cell(cut, row, column))
        column++;
    return column;
}

static bool is_word(const char *cell) {
    return *cell && !saddle_cell_payoff_count(cell);
}

static bool is_one_of(const char *label, const char *const *starts) {
    for (; *starts; starts++)
        if (strncasecmp(label, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

/* What programs write for a missing number is no label. */
static bool is_missing(const char *cell) {
    static const char *const marks[] = {"NA",   "NaN",  "nan",  "N/A", "n/a",
                                        "#N/A", "null", "None", NULL};
    for (const char *const *mark = marks; *mark; mark++)
        if (strcmp(cell, *mark) == 0)
            return true;
    return false;
}

static bool has_number(const sheet *cut, long row) {
    long last = width_of(cut, row) - 1;
    if (last > 0 && is_missing(sheet_cell(cut, row, last)) &&
        is_missing(sheet_cell(cut, row, last - 1)))
        return true;
    for (long column = width_of(cut, row) - 1; column >= 0; column--)
        if (saddle_cell_payoff_count(sheet_cell(cut, row, column)))
            return true;
    return false;
}

static bool is_filled(const sheet *cut, long row, long first, long end) {
    while (first < end && *sheet_cell(cut, row, first))
        first++;
    return first == end && width_of(cut, row) == end;
}

static bool is_damaged_row(const sheet *cut, long row) {
    return cut->separator != ' ' && width_of(cut, row) > 1 &&
           width_of(cut, row) == width_of(cut, row - 1) && starts_payoff(sheet_cell(cut, row, 1));
}

/* Notes may follow the table, after an empty row or a #. */
static long find_end(const sheet *cut) {
    long end = (long)cut->rows.count;
    for (long row = end - 1; row > 0 && !has_number(cut, row); row--)
        if (*sheet_cell(cut, row, 0) == '#' ||
            (cut->rows.items[row].after_gap && !is_damaged_row(cut, row)))
            end = row;
    return end;
}

/* Of the widths of the last few rows with numbers, the commonest; and of those, the widest. */
static long usual_width(const sheet *cut, long end) {
    enum { CANDIDATES = 4 };
    long usual = 0;
    long most = 0;
    for (long row = end - 1, tried = 0; row >= 0 && tried < CANDIDATES; row--) {
        if (!has_number(cut, row))
            continue;
        long alike = 0;
        for (long other = 0; other < end; other++)
            alike += width_of(cut, other) == width_of(cut, row) &&
                     (other >= row || width_of(cut, row) > 1);
        if (alike > most || (alike == most && width_of(cut, row) > usual)) {
            usual = width_of(cut, row);
            most = alike;
        }
        tried++;
    }
    return usual;
}

/* A title may have a number in it, but then it is not shaped like a row of the table. */
static bool is_title(const sheet *cut, long row, const sheet_layout *layout) {
    if (!has_number(cut, row))
        return true;
    if (row + 1 == layout->end_row)
        return false;
    if (!has_number(cut, row + 1) && first_filled(cut, row + 1) > 0 &&
        width_of(cut, row + 1) == layout->end_column)
        return true;
    if (width_of(cut, row) == layout->end_column || !is_word(sheet_cell(cut, row, 0)))
        return false;
    return cut->rows.items[row + 1].after_gap || !has_number(cut, row + 1) ||
           !is_word(sheet_cell(cut, row + 1, 0));
}

static bool all_words(const sheet *cut, const sheet_layout *layout, long first, long column) {
    for (long row = first; row < layout->end_row; row++)
        if (!is_word(sheet_cell(cut, row, column)))
            return false;
    return true;
}

/* Finds the leftmost column, which may hold only the row player's name. */
static void find_left_edge(const sheet *cut, sheet_layout *layout) {
    long left = layout->end_column;
    long filled = 0;
    for (long row = layout->first_row; row < layout->end_row; row++) {
        long first = first_filled(cut, row);
        filled = first < left ? 1 : filled + (first == left);
        left = first < left ? first : left;
    }
    if (filled == 1 && layout->end_row - layout->first_row > 1 && left + 2 < layout->end_column &&
        all_words(cut, layout, layout->first_row, left + 1))
        layout->name_column = left++;
    layout->first_column = left;
}

static bool has_empty_corner(const sheet *cut, long row, const sheet_layout *layout) {
    return !*sheet_cell(cut, row, layout->first_column) &&
           is_filled(cut, row, layout->first_column + 1, layout->end_column);
}

/* R numbers its rows from 1, and pandas from 0. */
static bool counts_rows(const sheet *cut, const sheet_layout *layout, long first) {
    long start = strcmp(sheet_cell(cut, first, 0), "1") == 0;
    for (long row = first; row < layout->end_row; row++) {
        char number[24];
        snprintf(number, sizeof number, "%ld", start + row - first);
        if (strcmp(sheet_cell(cut, row, 0), number) != 0)
            return false;
    }
    return layout->end_row - first > 1 && !cut->rows.items[first].after_gap;
}

/* A corner that names both players, or says what is below it. */
static bool announces_labels(const char *corner) {
    static const char *const words[] = {"strateg", "unnamed:", "label", "index", "payoff", NULL};
    return strchr(corner, '\\') ||
           (is_one_of(corner, words) && (!strpbrk(corner, " 0123456789") || strchr(corner, ':')));
}

/* A header one cell short has no corner at all. That needs something else to show it. */
static bool lacks_corner(const sheet *cut, long row, const sheet_layout *layout) {
    if (row + 1 == layout->end_row || !is_filled(cut, row, 0, layout->end_column - 1))
        return false;
    const sheet_row *header = cut->rows.items + row;
    return (header->indent > 0 && header->indent >= header[1].first_end) ||
           all_words(cut, layout, row + 1, 0) ||
           (!has_number(cut, row) && counts_rows(cut, layout, row + 1));
}

/* Numbers that stand alone beside pairs are labels. */
static bool is_single_beside_pairs(const sheet *cut, long row, long column,
                                   const sheet_layout *layout) {
    const char *last = sheet_cell(cut, layout->end_row - 1, layout->end_column - 1);
    return saddle_cell_payoff_count(sheet_cell(cut, row, column)) == 1 &&
           saddle_cell_payoff_count(last) == 2 && strpbrk(last, "( ") &&
           !strchr(sheet_cell(cut, row, column), ',');
}

static bool is_header_of_numbers(const sheet *cut, long row, const sheet_layout *layout) {
    const char *corner = sheet_cell(cut, row, layout->first_column);
    if (row + 1 == layout->end_row)
        return false;
    return has_empty_corner(cut, row, layout) ||
           (announces_labels(corner) && (strchr(corner, '\\') || row == 0)) ||
           (is_word(corner) && is_single_beside_pairs(cut, row, layout->end_column - 1, layout)) ||
           (lacks_corner(cut, row, layout) && !is_word(corner));
}

static bool is_prose(const sheet *cut, long row) {
    const char *last = sheet_cell(cut, row, width_of(cut, row) - 1);
    return text_starts(sheet_cell(cut, row, 0), "# ") || (*last && last[strlen(last) - 1] == ':');
}

/* Labels that do not match the columns are still labels, and the reader will say so. */
static bool is_misfit_header(const sheet *cut, long row, const sheet_layout *layout) {
    if (first_filled(cut, row) == layout->first_column + 1)
        return width_of(cut, row) > layout->first_column + 2;
    return cut->separator != ' ' && !cut->rows.items[row + 1].after_gap &&
           width_of(cut, row) > layout->end_column &&
           all_words(cut, layout, row + 1, layout->first_column);
}

static long find_header(const sheet *cut, const sheet_layout *layout) {
    long first = layout->first_row;
    for (long row = 0; row < first; row++)
        if (has_empty_corner(cut, row, layout) ||
            (strchr(sheet_cell(cut, row, layout->first_column), '\\') &&
             width_of(cut, row) > layout->first_column + 1 && cut->separator != ' '))
            return row;
    if (first + 1 < layout->end_row && has_empty_corner(cut, first, layout) && first > 0 &&
        !is_filled(cut, first - 1, layout->first_column, layout->end_column))
        return first;
    /* A label with no payoffs under a header is a row, and the reader will say what it lacks. */
    if (first > 1 && width_of(cut, first - 1) == 1 && layout->end_column > 2 &&
        !cut->rows.items[first].after_gap && !cut->rows.items[first - 1].after_gap &&
        is_filled(cut, first - 2, 0, layout->end_column) && all_words(cut, layout, first, 0))
        return first - 2;
    long header = -1;
    for (long row = first - 1; row >= 0 && !is_prose(cut, row); row--) {
        if (!is_filled(cut, row, layout->first_column, layout->end_column))
            break;
        header = row;
        if (cut->rows.items[row].after_gap || cut->separator == ' ')
            break;
    }
    if (header < 0 && is_header_of_numbers(cut, first, layout))
        return first;
    bool above = header < 0 && first > 0 && !is_prose(cut, first - 1) &&
                 (lacks_corner(cut, first - 1, layout) || is_misfit_header(cut, first - 1, layout));
    return above ? first - 1 : header;
}

/* A student's sheet may have the row minima and the column maxima worked out already. */
static void leave_out_margins(const sheet *cut, sheet_layout *layout) {
    static const char *const below[] = {"column max", "col max", "col. max", NULL};
    static const char *const beside[] = {"row min", NULL};
    layout->margin_rows =
        layout->label_column >= 0 && layout->end_row > layout->first_row + 1 &&
        is_one_of(sheet_cell(cut, layout->end_row - 1, layout->label_column), below);
    layout->end_row -= layout->margin_rows;
    layout->margin_columns = layout->header_row >= 0 &&
                             layout->end_column > layout->first_column + 1 &&
                             is_one_of(sheet_cell(cut, layout->header_row,
                                                  layout->end_column - 1 - layout->header_shift),
                                       beside);
    layout->end_column -= layout->margin_columns;
}

bool saddle_sheet_layout(const sheet *cut, sheet_layout *layout) {
    *layout = (sheet_layout){.end_row = find_end(cut), .label_column = -1, .name_column = -1};
    layout->end_column = usual_width(cut, layout->end_row);
    while (layout->first_row < layout->end_row && is_title(cut, layout->first_row, layout))
        layout->first_row++;
    if (layout->first_row == layout->end_row)
        return false;
    find_left_edge(cut, layout);

    long header = layout->header_row = find_header(cut, layout);
    bool marked = false;
    if (header >= 0) {
        const char *corner = sheet_cell(cut, header, layout->first_column);
        layout->first_row = header + 1;
        layout->header_shift = lacks_corner(cut, header, layout);
        marked = layout->header_shift || !*corner || announces_labels(corner) ||
                 is_single_beside_pairs(cut, layout->end_row - 1, layout->first_column, layout);
    }
    if (layout->first_column + 1 < layout->end_column &&
        (marked || all_words(cut, layout, layout->first_row, layout->first_column)))
        layout->label_column = layout->first_column++;
    leave_out_margins(cut, layout);
    return true;
}

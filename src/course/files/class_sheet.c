#include "course/files/class_sheet.h"

#include "formats/text/quoting.h"
#include "text/words.h"

phrase saddle_answer_key(const char *text, size_t length) {
    enum { LONGEST_NODE_NAME = 2 };
    size_t start = strspn(text, " \t-*");
    while (length > start && strchr(" \t", text[length - 1]))
        length--;
    phrase key = saddle_phrase(
        "%.*s", (int)FLINT_MIN(length - FLINT_MIN(start, length), sizeof key), text + start);
    for (char *at = key.text; strlen(key.text) > LONGEST_NODE_NAME && *at; at++)
        *at = (char)(*at == ' ' || *at == '-' ? '_' : tolower((unsigned char)*at));
    return key;
}

bool saddle_heads_one_of(const char *cell, const char *list) {
    phrase key = saddle_answer_key(cell, strlen(cell));
    return saddle_is_one_of(key.text, strlen(key.text), list);
}

static name_columns find_names(const sheet *grid) {
    enum { MOST_TITLE_ROWS = 10 };
    static const char *const lists[] = {WHOLE_NAMES, PARTS_OF_NAMES, IDENTIFIERS};
    name_columns found = {-1, -1, -1};
    for (long row = 0; row < (long)grid->rows.count && row < MOST_TITLE_ROWS; row++) {
        for (size_t list = 0; list < SADDLE_LENGTH(lists) && found.first < 0; list++)
            for (long column = 0; column < sheet_width(grid, row); column++)
                if (saddle_heads_one_of(sheet_cell(grid, row, column), lists[list]) &&
                    (found.first < 0 || (list == 1 && found.second < 0)))
                    *(found.first < 0 ? &found.first : &found.second) = column;
        if (found.first >= 0) {
            if (found.second >= 0 &&
                saddle_heads_one_of(sheet_cell(grid, row, found.second), GIVEN_NAMES))
                return (name_columns){row, found.second, found.first};
            found.header = row;
            break;
        }
    }
    return found;
}

phrase saddle_student_in(const sheet *grid, name_columns names, long row) {
    const char *first = csv_text_of(sheet_cell(grid, row, names.first));
    const char *second = names.second < 0 ? "" : csv_text_of(sheet_cell(grid, row, names.second));
    phrase name = saddle_phrase("%s%s%s", first, *first && *second ? " " : "", second);
    /* A name that was copied from a web page may have no-break spaces. */
    for (char *at = name.text; (at = strstr(at, "\xc2\xa0")); *at = ' ')
        memmove(at, at + 1, strlen(at));
    return name;
}

/* The separator is the first that shows a heading of names beside another; else that of a single
 * column. Cells of answers have separators of their own, so counting them would mislead. */
static name_columns split_class(saddle_scanner *in, const char *text, sheet *grid) {
    for (const char *separator = ",;\t|"; *separator; separator++) {
        saddle_sheet_split(grid, text, *separator, false, in);
        name_columns names = find_names(grid);
        if (names.header >= 0 && sheet_width(grid, names.header) > 1)
            return names;
        saddle_sheet_release(grid);
    }
    saddle_sheet_split(grid, text, '\t', false, in);
    return find_names(grid);
}

name_columns saddle_split_class(saddle_scanner *in, const char *text, sheet *grid) {
    name_columns names = split_class(in, text, grid);
    if (grid->too_large && !in->status)
        SCAN_REFUSE(in, "%s has too many rows or cells for a class", in->name);
    return names;
}

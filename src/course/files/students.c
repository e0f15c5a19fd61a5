#include "course/files/class_sheet.h"
#include "course/files/readers.h"
#include <strings.h>

void saddle_names_release(name_list *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
}

static bool add_student(saddle_scanner *in, name_list *students, const char *name, long row) {
    if (students->count == MOST_EXERCISES)
        return SCAN_REFUSE(in, "%s is past the limit of 20,000 students", in->name);
    saddle_guard_poll(students->count);
    for (size_t i = 0; i < students->count; i++)
        if (strcasecmp(students->items[i], name) == 0)
            return SCAN_REFUSE(in, "%s, row %ld: '%.*s' comes twice; tell the two apart", in->name,
                               row, SADDLE_QUOTED(name));
    array_xpush(*students, xstrdup(name));
    return true;
}

bool saddle_read_students(saddle_scanner *in, name_list *students) {
    text_buffer text = {0};
    if (read_whole(in, &text)) {
        sheet grid;
        name_columns names = saddle_split_class(in, text.items, &grid);
        if (names.header < 0 && grid.rows.count > 0 &&
            (sheet_width(&grid, 0) > 1 || strchr(sheet_cell(&grid, 0, 0), ';')))
            SCAN_REFUSE(in, "%s has several columns; head the one with the names 'Name'", in->name);
        names.first = FLINT_MAX(names.first, 0);
        for (long row = names.header + 1; row < (long)grid.rows.count && !in->status; row++) {
            phrase name = saddle_student_in(&grid, names, row);
            if (*name.text && !is_summary(name.text))
                add_student(in, students, name.text, grid.rows.items[row].number);
        }
        saddle_sheet_release(&grid);
        if (students->count == 0 && !in->status)
            SCAN_REFUSE(in, "%s has no names", in->name);
    }
    free(text.items);
    return in->status == SADDLE_OK;
}

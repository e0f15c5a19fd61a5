/* A class's spreadsheet: its headings, and where it has the students. */
#ifndef SADDLE_COURSE_FILES_CLASS_SHEET_H
#define SADDLE_COURSE_FILES_CLASS_SHEET_H

#include "formats/matrix/sheet/cells.h"
#include "text/phrase.h"

#define WHOLE_NAMES "student students name names student_name full_name"
#define GIVEN_NAMES "first_name firstname given_name"
#define PARTS_OF_NAMES GIVEN_NAMES " last_name lastname surname family_name"
#define IDENTIFIERS "id student_id student_number username email e_mail email_address"
#define EXERCISE_NUMBERS "exercise number question problem"

/* Where a spreadsheet has its students. */
typedef struct name_columns {
    long header; /* its row, or -1 */
    long first, second;
} name_columns;

static inline bool read_whole(saddle_scanner *in, text_buffer *text) {
    return saddle_scan_rest_within(in, 64 << 20, text);
}

/* "Best move" becomes best_move. Short ones keep their case, since nodes may be called a and A. */
phrase saddle_answer_key(const char *text, size_t length);
bool saddle_heads_one_of(const char *cell, const char *list);

name_columns saddle_split_class(saddle_scanner *in, const char *text, sheet *grid);
phrase saddle_student_in(const sheet *grid, name_columns names, long row);

/* Moodle, Canvas and teachers add these rows. */
static inline bool is_summary(const char *name) {
    return saddle_heads_one_of(name, "overall_average points_possible total average mean");
}

#endif

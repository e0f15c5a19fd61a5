/* The headings of a file of positions, and the fields under them. */
#ifndef SADDLE_FORMATS_RECORD_COLUMNS_H
#define SADDLE_FORMATS_RECORD_COLUMNS_H

#include "formats/record/lines.h"
#include <saddle/base.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { NO_COLUMN = -1 };

typedef enum column_role {
    COLUMN_UNKNOWN,
    COLUMN_POSITION,
    COLUMN_RESULT, /* by that very name */
    COLUMN_SCORE,  /* by another word for it */
    COLUMN_TURN,
    COLUMN_REMARK, /* such as id or comment */
} column_role;

typedef struct column_layout {
    char delimiter; /* a space stands for any run of blanks */
    int count;      /* 0 where there are no headings */
    int position, turn;
    int position_count;   /* of headings that could be the position's */
    bool has_later_moves; /* a column of them, which may be meant to be played */
    unsigned char roles[LONGEST_LINE + 1];
    bool is_result[LONGEST_LINE + 1];
    char headings[LONGEST_LINE + 1];
} column_layout;

/* The first of tab, semicolon, comma and bar that stands outside quotes, or else a space. */
char saddle_delimiter_of(const char *line);
/* Copies a field without its quotes and outer blanks, unless `field` is NULL. Returns the next
 * field, or NULL after the last. */
const char *saddle_field_read(const char *at, char delimiter, char *field);
/* Where a field begins, or NULL. */
const char *saddle_field_at(const char *line, char delimiter, int index);
/* Not counting empty ones at the end. */
int saddle_field_count(const char *line, char delimiter);

/* Whether the line is a row of headings, one of which names the position. */
bool saddle_is_heading(const char *line);
/* Where none names the position, that is taken to come first. */
void saddle_columns_read(column_layout *table, const char *line);
/* Marks the columns that hold so many results, or says why they cannot be told. */
saddle_status saddle_columns_choose_results(column_layout *table, int wanted, saddle_error *error);
/* Lists the headings of the columns that go unread, and returns whether there are any. With
 * `doubtful_only`, scores and remarks are left out, since they cannot bear on a position. */
bool saddle_columns_list_unread(const column_layout *table, bool doubtful_only, bool read_turn,
                                saddle_error *list);

#endif

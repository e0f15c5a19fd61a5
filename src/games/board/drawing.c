#include "games/board/drawing.h"

#include "game/notation/movetext.h"
#include <ctype.h>
#include <stddef.h>

#define GAPS BLANKS ",[]'\""

enum { MOST_IN_ROW = 19 + 2 };

typedef struct drawn_row {
    int count; /* -1 if the line is no row */
    int cells[MOST_IN_ROW];
    int label; /* or -1 */
} drawn_row;

size_t saddle_drawn_mark_at(const drawn_mark *marks, const char *text, int *piece) {
    for (; marks->spellings[0]; marks++) {
        for (const char *const *spelling = marks->spellings; *spelling; spelling++) {
            size_t length = mark_at(text, *spelling);
            /* With a digit after it, O is a column and - a sign. */
            if (length && (!isdigit((unsigned char)text[length]) ||
                           isdigit((unsigned char)text[length - 1]))) {
                *piece = marks->piece;
                return length;
            }
        }
    }
    return 0;
}

static bool ends_line(char next) {
    return strchr("\r\n", next);
}

static const char *end_of_line(const char *line) {
    return line + strcspn(line, "\r\n");
}

static const char *next_line(const char *line) {
    const char *end = end_of_line(line);
    return end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
}

static bool is_blank(const char *line) {
    return ends_line(line[strspn(line, BLANKS)]);
}

static size_t bar_at(const char *text) {
    return *text == '|' ? 1 : mark_at(text, "│") + mark_at(text, "║");
}

static void add_cell(drawn_row *row, int piece) {
    if (row->count < MOST_IN_ROW)
        row->cells[row->count] = piece;
    row->count++;
}

/* Between bars a blank or the cell's number is an empty cell, and the outermost bars may be left
 * out. */
static void take_barred(drawn_row *row, const drawn_row *barred, int width) {
    bool framed = barred->count == width + 2 && barred->cells[0] == DRAWN_EMPTY &&
                  barred->cells[width + 1] == DRAWN_EMPTY;
    if (row->count == width || (barred->count != width && !framed))
        return;
    row->count = width;
    row->label = framed ? row->label : -1;
    memcpy(row->cells, barred->cells + framed, (size_t)width * sizeof *row->cells);
}

static drawn_row read_row(const saddle_drawing *drawing, const char *line) {
    drawn_row row = {.label = -1};
    drawn_row barred = {0};
    int piece = DRAWN_EMPTY;
    int since_bar = 0;
    bool one_to_a_bar = true;
    for (const char *at = line; !ends_line(*at);) {
        size_t length = saddle_drawn_mark_at(drawing->marks, at, &piece);
        size_t digits = saddle_digit_count(at);
        if (length) {
            add_cell(&row, piece);
            one_to_a_bar &= since_bar++ == 0;
        } else if ((length = bar_at(at))) {
            add_cell(&barred, since_bar ? piece : DRAWN_EMPTY);
            since_bar = 0;
        } else if (digits && digits <= 2 &&
                   (at == line + strspn(line, BLANKS) || is_blank(at + digits))) {
            length = saddle_read_number(at, &row.label) + (at[digits] == ':');
        } else if (digits && digits <= 2 && bar_at(at + digits + strspn(at + digits, BLANKS))) {
            length = digits;
        } else if (!(length = strspn(at, GAPS) ? 1 : mark_at(at, HARD_SPACE))) {
            return (drawn_row){.count = -1};
        }
        at += length;
    }
    add_cell(&barred, since_bar ? piece : DRAWN_EMPTY);
    if (one_to_a_bar && barred.count > 1)
        take_barred(&row, &barred, drawing->width);
    return row;
}

/* Such as +---+---+, or the same in box-drawing characters. */
static bool is_rule(const char *line) {
    const char *at = line;
    while (!ends_line(*at)) {
        bool is_box = at[0] == '\xe2' && (at[1] == '\x94' || at[1] == '\x95') && !ends_line(at[2]);
        if (!is_box && !strchr(BLANKS "-+=_|:", *at))
            return false;
        at += is_box ? 3 : 1;
    }
    return !is_blank(line);
}

/* The columns in order: letters, or numbers from 1 or 0, which may go on as letters after 9. */
static bool is_column_labels(const char *line, int width) {
    const char *at = line + strspn(line, BLANKS "|");
    int first = *at == '0' ? 0 : *at == '1' ? 1 : -1;
    for (int column = 0; column < width; column++) {
        int number = first + column;
        int letter = 'a' + (first < 0 ? column : number - 10);
        if (first >= 0 && number >= 10 && at[0] == '1' && at[1] == '0' + number - 10)
            at++;
        else if (tolower((unsigned char)*at) != (first >= 0 && number < 10 ? '0' + number : letter))
            return false;
        at += 1 + strspn(at + 1, BLANKS "|");
    }
    return ends_line(*at);
}

static bool is_trim(const saddle_drawing *drawing, const char *line) {
    return is_column_labels(line, drawing->width) ||
           (is_rule(line) && read_row(drawing, line).count != drawing->width);
}

static saddle_reading refuse_rows(const saddle_drawing *drawing, int rows, saddle_error *error) {
    return SADDLE_REFUSE_READING(
        error, "the board has %s%d row%s, but the game has %d, of %d squares each",
        rows > drawing->height ? "more than " : "", int_min(rows, drawing->height),
        int_min(rows, drawing->height) == 1 ? "" : "s", drawing->height, drawing->width);
}

/* Moves and scores can pass for a mark or two, but not for a row of about the right length. */
static bool begins_drawing(const saddle_drawing *drawing, const char *line, bool is_labelled) {
    drawn_row row = read_row(drawing, line);
    if (row.count == drawing->width)
        return drawing->height > 1 || is_labelled;
    return row.count > 1 && row.count != drawing->width * drawing->height &&
           (is_labelled || (*skip_spaces(end_of_line(line)) &&
                            row.count + 1 >= int_min(drawing->width, drawing->height)));
}

/* Labels or a rule with nothing after them, where they could not be a position by themselves. */
static bool awaits_rows(const saddle_drawing *drawing, const char *first) {
    const char *text = skip_spaces(first);
    if (is_column_labels(text, drawing->width))
        return (drawing->width > 2 || isalpha((unsigned char)*text)) && strchr(BLANKS "|", text[1]);
    return read_row(drawing, text).count != drawing->width * drawing->height;
}

static saddle_reading read_rows(saddle_drawing *drawing, saddle_board_text *board, const char *line,
                                saddle_error *error) {
    for (int rows = 0; rows < drawing->height; line = next_line(line)) {
        if (!*line || (is_blank(line) && !board->whole)) {
            board->unfinished = !*line;
            return refuse_rows(drawing, rows, error);
        }
        if (is_blank(line) || is_trim(drawing, line))
            continue;
        drawn_row row = read_row(drawing, line);
        if (row.count != drawing->width) {
            const char *text = skip_spaces(line);
            saddle_error_set(error, "row %d from the top, '%.*s', ", rows + 1,
                             saddle_quotable(text, strcspn(text, "\r\n")), text);
            if (row.count < 0)
                saddle_error_append(error,
                                    "has a mark that is neither a piece nor an empty square");
            else
                saddle_error_append(error, "has %d squares, but needs %d", row.count,
                                    drawing->width);
            return SADDLE_READ_REFUSED;
        }
        drawing->first_label = rows == 0 ? row.label : drawing->first_label;
        memcpy(drawing->cells + (ptrdiff_t)rows++ * drawing->width, row.cells,
               (size_t)drawing->width * sizeof *row.cells);
        board->length = (size_t)(end_of_line(line) - board->text);
    }
    for (; is_trim(drawing, line); line = next_line(line))
        board->length = (size_t)(end_of_line(line) - board->text);
    bool goes_on = drawing->width > 1 && read_row(drawing, line).count == drawing->width;
    return goes_on ? refuse_rows(drawing, drawing->height + 1, error) : SADDLE_READ_OK;
}

saddle_reading saddle_drawing_read(saddle_drawing *drawing, saddle_board_text *board,
                                   saddle_error *error) {
    const char *first = board->text + board->length;
    const char *line = first;
    bool is_labelled = false;
    for (; *line && (is_blank(line) || is_trim(drawing, line)); line = next_line(line))
        is_labelled |= !is_blank(line);
    if (!*line && is_labelled && !board->whole && awaits_rows(drawing, first)) {
        board->unfinished = true;
        return refuse_rows(drawing, 0, error);
    }
    return begins_drawing(drawing, line, is_labelled) ? read_rows(drawing, board, line, error)
                                                      : SADDLE_READ_UNKNOWN;
}

void saddle_drawing_put_row_1_first(saddle_drawing *drawing) {
    for (int top = 0, bottom = drawing->height - 1; drawing->first_label > 1 && top < bottom;
         top++, bottom--) {
        for (int column = 0; column < drawing->width; column++) {
            int piece = drawing->cells[top * drawing->width + column];
            drawing->cells[top * drawing->width + column] =
                drawing->cells[bottom * drawing->width + column];
            drawing->cells[bottom * drawing->width + column] = piece;
        }
    }
}

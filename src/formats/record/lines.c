#include "formats/record/lines.h"

#include "game/notation/movetext.h"

#define DOS_END_OF_FILE "\x1a"

enum { LONGEST_SKIPPED = 1 << 24 };

static void read_line(line_reader *lines) {
    int byte = lines->next_byte(lines->source);
    if (byte == '\n' && lines->after_return)
        byte = lines->next_byte(lines->source);
    lines->ended = byte < 0;
    if (lines->ended)
        return;
    file_line line = {.number = ++lines->count};
    size_t length = 0;
    for (size_t seen = 0; byte >= 0 && byte != '\n' && byte != '\r' && !lines->endless;
         byte = lines->next_byte(lines->source)) {
        line.cut_short |= byte == '\0' || length == LONGEST_LINE;
        lines->endless = ++seen == LONGEST_SKIPPED;
        if (!line.cut_short)
            lines->buffer[length++] = (char)byte;
    }
    lines->after_return = byte == '\r';
    lines->buffer[length] = '\0';
    if (!lines->endless) {
        line.text = strdup(lines->buffer + mark_at(lines->buffer, BYTE_ORDER_MARK));
        lines->out_of_memory = !line.text || !array_push(lines->ahead, line);
    }
    if (lines->out_of_memory)
        free(line.text);
    lines->ended = byte < 0 || lines->endless || lines->out_of_memory;
}

const file_line *saddle_lines_peek(line_reader *lines, size_t ahead) {
    while (lines->ahead.count <= ahead && !lines->ended)
        read_line(lines);
    return ahead < lines->ahead.count ? lines->ahead.items + ahead : NULL;
}

void saddle_lines_drop(line_reader *lines, size_t count) {
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++)
        free(lines->ahead.items[i].text);
    lines->ahead.count -= count;
    memmove(lines->ahead.items, lines->ahead.items + count, lines->ahead.count * sizeof(file_line));
}

void saddle_lines_shorten(line_reader *lines, size_t length) {
    char *text = lines->ahead.items->text;
    memmove(text, text + length, strlen(text + length) + 1);
}

void saddle_lines_clear(line_reader *lines) {
    saddle_lines_drop(lines, lines->ahead.count);
    free(lines->ahead.items);
}

/* A fence from Markdown counts as a comment. A spreadsheet's #N/A or #REF! does not. */
bool saddle_line_is_empty(const char *text) {
    static const char *const errors[] = {"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!", "#NAME?",
                                         "#NUM!", "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!"};
    text = skip_spaces(text + strspn(text, " \t\""));
    for (size_t i = 0; i < SADDLE_LENGTH(errors); i++)
        if (mark_at(text, errors[i]))
            return false;
    return *text == '#' || mark_at(text, "```") || mark_at(text, "sep=") ||
           !text[strspn(text, " \t\",;" DOS_END_OF_FILE)];
}

bool saddle_lines_join(joined_lines *joined, const char *text, size_t length) {
    if (!array_reserve(*joined, length + 2))
        return false;
    if (joined->count > 0)
        joined->items[joined->count++] = '\n';
    memcpy(joined->items + joined->count, text, length);
    joined->count += length;
    joined->items[joined->count] = '\0';
    return true;
}

#include "formats/text/quoting.h"

#include "formats/text/scanner.h"
#include <csv.h>
#include <string.h>

/* Gambit keeps a lone backslash as it is, so one is doubled only where it would be an escape. */
void saddle_write_escaped(FILE *out, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || (*text == '\\' && (text[1] == '"' || text[1] == '\\' || !text[1])))
            putc('\\', out);
        putc(*text, out);
    }
}

void saddle_write_quoted(FILE *out, const char *text) {
    putc('"', out);
    saddle_write_escaped(out, text);
    putc('"', out);
}

void saddle_write_numbers(FILE *out, const fmpq *numbers, int count, const char *separator,
                          bool decimal) {
    for (int i = 0; i < count; i++) {
        fputs(i ? separator : "", out);
        saddle_rational_write(out, numbers + i, decimal);
    }
}

bool saddle_looks_like_formula(const char *text) {
    text += strspn(text, "' \t\r\n");
    bool is_number = *text == '-' && text[1] && !text[1 + strspn(text + 1, "0123456789.")];
    return *text && strchr("=+-@", *text) && !is_number;
}

void saddle_write_csv_text(FILE *out, const char *text) {
    text_buffer guarded = {0};
    saddle_buffer_add(&guarded, "'", saddle_looks_like_formula(text));
    buffer_add_text(&guarded, text);
    csv_fwrite(out, guarded.items, guarded.count);
    free(guarded.items);
}

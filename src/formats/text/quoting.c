#include "formats/text/quoting.h"

#include "text/unicode.h"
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

/* Not by Jansson, which allocates: a writer has no way to say that it left a string out. */
void saddle_write_json_string(FILE *out, const char *text) {
    static const char escaped[] = "\"\\\b\f\n\r\t";
    if (!text || !saddle_is_utf8(text, strlen(text))) {
        fputs("null", out);
        return;
    }
    putc('"', out);
    for (; *text; text++) {
        const char *special = strchr(escaped, *text);
        if (special)
            fprintf(out, "\\%c", "\"\\bfnrt"[special - escaped]);
        else if ((unsigned char)*text < ' ')
            fprintf(out, "\\u%04X", (unsigned)*text);
        else
            putc(*text, out);
    }
    putc('"', out);
}

void saddle_write_json_number(FILE *out, const fmpq *number) {
    putc('"', out);
    if (rational_is_finite(number))
        saddle_rational_write(out, number, false);
    else
        fputs(fmpq_sgn(number) < 0 ? "-inf" : "inf", out);
    putc('"', out);
}

void saddle_write_json_numbers(FILE *out, const fmpq *numbers, size_t count) {
    putc('[', out);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        saddle_write_json_number(out, numbers + i);
    }
    putc(']', out);
}

/* Small whole numbers are safe from every reader. The rest go in strings. */
void saddle_write_json_payoff(FILE *out, const fmpq *number, bool decimal) {
    enum { DOUBLE_BITS = 53 };
    bool plain = fmpz_is_one(fmpq_denref(number)) && fmpz_bits(fmpq_numref(number)) <= DOUBLE_BITS;
    fputs(plain ? "" : "\"", out);
    saddle_rational_write(out, number, decimal);
    fputs(plain ? "" : "\"", out);
}

bool saddle_looks_like_formula(const char *text) {
    text += strspn(text, "' \t\r\n");
    bool is_number = *text == '-' && text[1] && !text[1 + strspn(text + 1, "0123456789.")];
    return *text && strchr("=+-@", *text) && !is_number;
}

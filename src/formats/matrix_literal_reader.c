/* A table as it stands in a program. */
#include "base/text.h"
#include "formats/nested_numbers.h"

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

/* Passes over lines of prose or imports, and then a start such as "A = np.array(". Arithmetic there
 * would change the table, so it is not passed over. */
static bool skip_to_brackets(saddle_scanner *in) {
    const char *open = saddle_literal_start(in->at);
    if (!open)
        return saddle_scan_expected(in, "the end, or the second player's table");
    size_t length = (size_t)(open - in->at);
    while (length > 0 && in->at[length - 1] != '\n' &&
           !text_starts_with_any(in->at + length - 1, "=:"))
        length--;
    size_t call = (size_t)(open - in->at) - length;
    scan_skip(in, length);
    if (strcspn(in->at, "-+*/") < call)
        return saddle_scan_expected(in, "a table, with no arithmetic on it");
    scan_skip(in, call);
    return true;
}

static void skip_end_of_call(saddle_scanner *in) {
    do {
        saddle_scan_gap(in);
        if (scan_accept(in, "dtype="))
            scan_skip(in, strspn(in->at, name_characters));
    } while (scan_accept(in, ")") || scan_accept(in, ",") || scan_accept(in, ";"));
}

bool saddle_matrix_literal_read(saddle_scanner *in, saddle_matrix **matrix) {
    nested_numbers parts[2] = {0};
    bool read = true;
    bool swapped = false;
    for (int part = 0; read && part < 2 && (part == 0 || *in->at); part++) {
        saddle_scan_gap(in);
        swapped |= part == 0 && *in->at == 'B' && *after_blanks(in->at + 1) == '=';
        read = skip_to_brackets(in) && saddle_nested_read(in, parts + part);
        skip_end_of_call(in);
    }
    if (swapped && parts[1].depth > 0) {
        nested_numbers second = parts[0];
        parts[0] = parts[1];
        parts[1] = second;
    }
    read = read && (!*in->at || saddle_scan_expected(in, "the end, after both players' tables")) &&
           saddle_nested_to_matrix(in, parts, 0, matrix);
    saddle_nested_release(parts);
    saddle_nested_release(parts + 1);
    return read;
}

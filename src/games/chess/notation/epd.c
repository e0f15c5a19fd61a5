/* EPD's operations: each is an opcode, any number of operands, and a semicolon. */
#include "game/notation/movetext.h"
#include "games/chess/chess.h"
#include <ctype.h>

static size_t opcode_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return isalpha((unsigned char)*text) && strchr(SPACES ";\"", text[length]) ? length : 0;
}

/* Where the operands end. A semicolon in a string is part of it. */
static const char *end_of_operands(const char *at) {
    for (bool in_string = false; !strchr("\r\n", *at) && (in_string || *at != ';'); at++) {
        in_string ^= *at == '"';
        at += in_string && at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
    }
    return at;
}

static bool ends_in_square(const char *word, size_t length) {
    return length > 1 && strchr("abcdefgh", word[length - 2]) &&
           isdigit((unsigned char)word[length - 1]);
}

/* The comments c0 to c9 look like a pawn's moves, but no move comes after them. The last semicolon
 * is often left out, which is safe only after an opcode that is well known. */
static bool is_operation(const char *text) {
    static const char *const usual[] = {"am", "bm", "ce",  "dm",   "id",  "pm",
                                        "pv", "sm", "acd", "hmvc", "fmvn"};
    size_t length = opcode_length(text);
    const char *operand = text + length + strspn(text + length, BLANKS);
    if (length == 2 && *text == 'c' && isdigit((unsigned char)text[1]))
        return *operand == '"' || text[1] == '0' || text[1] == '9' ||
               (*end_of_operands(operand) == ';' &&
                !ends_in_square(operand, opcode_length(operand)));
    for (size_t i = 0; i < SADDLE_LENGTH(usual); i++)
        if (saddle_is_word(text, length, usual[i]))
            return true;
    return length > 0 && !ends_in_square(text, length) && !saddle_is_word(text, length, "moves") &&
           *end_of_operands(operand) == ';';
}

size_t saddle_chess_read_operations(const char *text, int *halfmove_clock, int *move_number) {
    const char *at = text + strspn(text, BLANKS);
    if (*at != ';' && !is_operation(at))
        return 0;
    while (!strchr("\r\n", *(at += strspn(at, BLANKS ";")))) {
        size_t length = opcode_length(at);
        const char *operand = at + length + strspn(at + length, BLANKS);
        if (saddle_is_word(at, length, "hmvc") && saddle_digit_count(operand))
            saddle_read_number(operand, halfmove_clock);
        if (saddle_is_word(at, length, "fmvn") && saddle_digit_count(operand))
            saddle_read_number(operand, move_number);
        at = end_of_operands(operand);
    }
    return (size_t)(at - text);
}

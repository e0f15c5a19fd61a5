#include <saddle/base.h>
#include <stdbool.h>

/* Of the character at `text`, which is not ASCII. 0 if it is a control, or is not UTF-8. */
static size_t printable_length(const unsigned char *text, size_t left) {
    size_t length = *text < 0xc2 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf5 ? 4 : 0;
    if (length == 0 || length > left)
        return 0;
    unsigned long code = *text & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    /* Below these lie the C1 controls, and characters that have a shorter form. */
    static const unsigned long least[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

size_t saddle_printable_span(const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t span = 0;
    for (;;) {
        while (span < length && bytes[span] >= ' ' && bytes[span] <= '~')
            span++;
        size_t more = span < length ? printable_length(bytes + span, length - span) : 0;
        if (more == 0)
            return span;
        span += more;
    }
}

#include "formats/matrix/sheet/payoff_cell.h"

#include "formats/text/scanner.h"

enum { LONGEST_TIDIED = 256 };

static const char *const currencies[] = {"$", "€", "£", "¥", "₹", "₩", "₽", NULL};
static const char *const dashes[] = {"-", "−", "–", "—", NULL};

/* The length of the mark between thousands that stands at `at`, if one does. */
static size_t group_mark_at(const char *text, const char *at, saddle_comma comma) {
    static const char *const anywhere[] = {"\xc2\xa0", "\xe2\x80\xaf", "'", "’", NULL};
    size_t length = prefix_length(at, anywhere);
    if (comma == SADDLE_COMMA_THOUSANDS
            ? *at == ','
            : comma == SADDLE_COMMA_DECIMAL && (*at == '.' || *at == ' '))
        length = 1;
    if (length == 0 || saddle_digit_count(at + length) != 3)
        return 0;
    const char *first = at;
    while (first > text && isdigit((unsigned char)first[-1]))
        first--;
    bool leads = first == text || text_starts_with_any(first - 1, "+-$(") || first[-1] == '\x92';
    return first < at && at - first <= 3 && !(leads && *first == '0') ? length : 0;
}

bool saddle_cell_may_group(const char *text, const char *mark) {
    return group_mark_at(text, mark, *mark == ',' ? SADDLE_COMMA_THOUSANDS : SADDLE_COMMA_DECIMAL);
}

bool saddle_cell_has_currency(const char *text) {
    for (const char *const *sign = currencies; *sign; sign++)
        if (strstr(text, *sign))
            return true;
    return false;
}

bool saddle_cell_is_dash(const char *text) {
    text = after_blanks(text + prefix_length(text, currencies));
    size_t dash = prefix_length(text, dashes);
    text = after_blanks(text + dash);
    return dash > 0 && !text[prefix_length(text, currencies)];
}

/* Leaves out what spreadsheets, Markdown and Julia put around and inside a number. */
static void tidy(const char *text, saddle_comma comma, char *tidied) {
    static const char *const trimmings[] = {"**", "`", NULL};
    const char *start = tidied;
    for (const char *at = text; *at;) {
        size_t trimming = prefix_length(at, trimmings) + prefix_length(at, currencies);
        /* In 10**6 or 1€50 it is part of what is meant. */
        if (at > text && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[trimming]))
            trimming = 0;
        size_t skipped = trimming + group_mark_at(text, at, comma) + text_starts(at, "//");
        /* Accounts pad a number after its sign, and some languages have a space before %. */
        if (blank_at(at) && ((tidied == start + 1 && *start == '-') || *after_blanks(at) == '%'))
            skipped = (size_t)(after_blanks(at) - at);
        if (skipped == 0)
            *tidied++ = *at++;
        at += skipped;
    }
    *tidied = '\0';
}

/* Returns where the number and the blanks after it end, or NULL. */
static const char *read_number(const char *text, char point, fmpq *number, cell_reading *cell) {
    rational_reading reading = saddle_rational_read(text, point, number);
    if (point != '.' && text[reading.length] == '.')
        reading = saddle_rational_read(text, '.', number);
    cell->decimal |= reading.decimal;
    cell->fault = cell->fault ? cell->fault : reading.fault;
    return reading.length ? after_blanks(text + reading.length) : NULL;
}

static cell_reading read_with_point(const char *text, char point, fmpq payoffs[2]) {
    cell_reading cell = {.count = 1};
    const char *closing = *text == '(' ? ")" : *text == '[' ? "]" : "";
    text = read_number(after_blanks(text + strlen(closing)), point, payoffs, &cell);
    if (text && (*text || *closing)) {
        bool separated = text_starts_with_any(text, ",;|");
        cell.count = 2;
        text = separated || (*closing && text[-1] == ' ')
                   ? read_number(after_blanks(text + separated), point, payoffs + 1, &cell)
                   : NULL;
    }
    return text && strcmp(text, closing) == 0 ? cell : (cell_reading){0};
}

static cell_reading read_as(const char *text, saddle_comma comma, fmpq payoffs[2]) {
    bool bare_decimal = comma == SADDLE_COMMA_DECIMAL && !text_starts_with_any(text, "([");
    cell_reading cell = read_with_point(text, bare_decimal ? ',' : '.', payoffs);
    if (cell.count > 0 || bare_decimal)
        return cell;
    cell = read_with_point(text, ',', payoffs);
    return cell.count == 2 ? cell : (cell_reading){0};
}

/* (5) or 5-, in a tidied text, which loses the marks. */
static cell_reading read_loss(char *text, saddle_comma comma, fmpq payoffs[2]) {
    size_t length = length_before_blanks(text, strlen(text));
    bool bracketed = *text == '(';
    if (length < 2 || text[length - 1] != (bracketed ? ')' : '-'))
        return (cell_reading){0};
    text[length - 1] = '\0';
    const char *number = after_blanks(text + bracketed);
    if (!isdigit((unsigned char)number[*number == '.']))
        return (cell_reading){0};
    cell_reading cell = read_as(number, comma, payoffs);
    fmpq_neg(payoffs, payoffs);
    return cell.count == 1 ? cell : (cell_reading){0};
}

/* A fast path, since most cells of a large table are short integers. */
static bool read_short_integer(const char *text, fmpq *number) {
    enum { MOST_DIGITS = 18 };
    const char *digits = text + (*text == '-');
    slong value = 0;
    int count = 0;
    for (; count < MOST_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++)
        value = 10 * value + (digits[count] - '0');
    if (count == 0 || digits[count])
        return false;
    fmpz_set_si(fmpq_numref(number), digits > text ? -value : value);
    fmpz_one(fmpq_denref(number));
    return true;
}

cell_reading saddle_cell_read(const char *text, cell_style style, fmpq payoffs[2]) {
    if (read_short_integer(text, payoffs))
        return (cell_reading){.count = 1};
    cell_reading cell = {0};
    const char *slash = style.slash_pairs ? strchr(text, '/') : NULL;
    if (!slash && (style.comma == SADDLE_COMMA_PAIR || !strpbrk(text, ",.")))
        cell = read_as(text, style.comma, payoffs);
    if (cell.count > 0)
        return cell;
    if (strlen(text) >= LONGEST_TIDIED)
        return slash ? cell : read_as(text, style.comma, payoffs);
    if (style.accounting && saddle_cell_is_dash(text)) {
        fmpq_zero(payoffs);
        return (cell_reading){.count = 1};
    }
    char tidied[LONGEST_TIDIED] = "";
    tidy(text, style.comma, tidied);
    char *start = tidied + (after_blanks(tidied) - tidied);
    if (slash && strchr(start, '/'))
        *strchr(start, '/') = ';';
    if (style.accounting) {
        char marked[LONGEST_TIDIED];
        memcpy(marked, start, strlen(start) + 1);
        cell = read_loss(marked, style.comma, payoffs);
    }
    return cell.count > 0 ? cell : read_as(start, style.comma, payoffs);
}

int saddle_cell_count_as(const char *text, cell_style style) {
    fmpq payoffs[2] = {{0, 1}, {0, 1}};
    int count = saddle_cell_read(text, style, payoffs).count;
    fmpq_clear(payoffs);
    fmpq_clear(payoffs + 1);
    return count;
}

int saddle_cell_payoff_count(const char *text) {
    int count = 0;
    if (!strpbrk(text, "0123456789"))
        return 0;
    for (int slash = 0; !count && slash <= (strchr(text, '/') != NULL); slash++)
        for (int comma = SADDLE_COMMA_PAIR; !count && comma <= SADDLE_COMMA_THOUSANDS; comma++)
            count = saddle_cell_count_as(text, (cell_style){.comma = (saddle_comma)comma,
                                                            .slash_pairs = slash,
                                                            .accounting = true});
    return count;
}

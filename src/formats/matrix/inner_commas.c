#include "formats/matrix/inner_commas.h"

typedef struct group {
    const char *end;
    int commas;
    bool thousands;    /* it is shaped like 1,234,567 */
    bool leading_zero; /* after a comma, as in 1,050 */
    bool fraction;     /* it is shaped like 1,5 or 1,25 */
    bool has_negative; /* after a comma */
} group;

static size_t number_length(const char *text) {
    size_t length = *text == '-' || *text == '+';
    size_t digits = saddle_digit_count(text + length);
    if (digits == 0)
        return 0;
    length += digits;
    return text[length] == '.' ? length + 1 + saddle_digit_count(text + length + 1) : length;
}

/* The decimal places that people commonly write: ,5 ,25 ,50 ,75 and ,0N. */
static bool are_usual_places(const char *digits, size_t count) {
    return count == 1 ? *digits == '5'
                      : count == 2 && (*digits == '0' || text_starts(digits, "25") ||
                                       text_starts(digits, "50") || text_starts(digits, "75"));
}

static group read_group(const char *text) {
    const char *digits = text + !isdigit((unsigned char)*text);
    group read = {.end = text + number_length(text)};
    bool whole = digits + saddle_digit_count(digits) == read.end;
    bool leads = whole && read.end - digits <= 3 && *digits != '0';
    read.thousands = leads;
    for (; *read.end == ',' && number_length(read.end + 1); read.commas++) {
        const char *next = read.end + 1;
        size_t count = saddle_digit_count(next);
        read.end = next + number_length(next);
        read.thousands &= count == 3;
        read.leading_zero |= leads && count == 3 && *next == '0';
        read.has_negative |= *next == '-';
        read.fraction =
            whole && read.commas == 0 && next + count == read.end && are_usual_places(next, count);
        leads = count > 0 && count <= 3 && (leads || *next != '0');
    }
    return read;
}

static bool starts_group(const char *text, const char *at) {
    enum { LONGEST_LABEL = 64 };
    if (!number_length(at) || (at > text && text_starts_with_any(at - 1, "0123456789./_-+")))
        return false;
    /* The 1 of "R1" and of "Stake: $1" belongs to words. */
    for (const char *before = at; before > text && at - before < LONGEST_LABEL &&
                                  !text_starts_with_any(before - 1, ",;=[(\n");
         before--)
        if (isalpha((unsigned char)before[-1]))
            return false;
    return true;
}

/* The next group, outside quotes, comments and a header with an empty corner; NULL at the end. */
static const char *next_group(const char *text, const char *at) {
    bool quoted = false;
    bool in_header = false;
    for (; *at; at++) {
        quoted ^= *at == '"';
        if (quoted)
            continue;
        in_header = *at != '\n' && (in_header || (*at == ',' && (at == text || at[-1] == '\n')));
        if (*at == '#' && !in_header && (at == text || isspace((unsigned char)at[-1])))
            at += strcspn(at, "\n") - 1;
        else if (!in_header && starts_group(text, at))
            return at;
    }
    return NULL;
}

typedef struct comma_tally {
    const char *example, *with_zero;
    long groups_in_run; /* in every run so far */
    bool uneven, not_thousands, not_pairs, not_fractions, unsigned_pair;
} comma_tally;

static void tally_group(comma_tally *tally, const char *at, group read) {
    tally->not_pairs |= read.commas != 1;
    if (read.commas == 0)
        return;
    tally->example = tally->example ? tally->example : at;
    tally->with_zero = tally->with_zero || !read.leading_zero ? tally->with_zero : at;
    tally->not_thousands |= !read.thousands;
    tally->not_fractions |= !read.fraction;
    tally->unsigned_pair |= !read.has_negative;
}

/* Returns where the run ends. One that stands in a sentence counts for nothing. */
static const char *tally_run(comma_tally *tally, const char *at) {
    comma_tally with = *tally;
    long groups = 0;
    group read;
    for (;; at = after_blanks(read.end + 1)) {
        read = read_group(at);
        tally_group(&with, at, read);
        groups++;
        if (*read.end != ',' || !number_length(after_blanks(read.end + 1)))
            break;
    }
    bool alone = groups == 1 && read.commas == 0;
    if (alone || isalpha((unsigned char)*after_blanks(read.end)))
        return read.end;
    with.uneven |= groups == 1 || (with.groups_in_run && groups != with.groups_in_run);
    with.groups_in_run = groups;
    *tally = with;
    return read.end;
}

const char *saddle_find_inner_comma(const char *text, bool *sure) {
    comma_tally tally = {0};
    for (const char *at = text; (at = next_group(text, at));)
        at = tally_run(&tally, at);
    bool pattern =
        !tally.not_thousands || !tally.not_fractions || (!tally.not_pairs && tally.unsigned_pair);
    *sure = tally.example && !tally.uneven && (pattern || tally.with_zero);
    return tally.with_zero && !*sure ? tally.with_zero : *sure ? tally.example : NULL;
}

void saddle_respell_inner_commas(const char *text, saddle_comma comma, text_buffer *plain) {
    const char *done = text;
    for (const char *at = text; (at = next_group(text, at)); at = done) {
        group read = read_group(at);
        bool paired = comma == SADDLE_COMMA_PAIR && read.commas > 0;
        saddle_buffer_add(plain, done, (size_t)(at - done));
        saddle_buffer_add(plain, "(", paired);
        for (; at < read.end; at++) {
            bool inner = *at == ',' && !paired;
            bool dropped = inner && comma == SADDLE_COMMA_THOUSANDS && read.thousands;
            /* A comma that does not fit the meaning becomes a fault for the reader to name. */
            const char *spelled = !inner ? at : comma == SADDLE_COMMA_DECIMAL ? "." : "?";
            saddle_buffer_add(plain, spelled, !dropped);
        }
        saddle_buffer_add(plain, ")", paired);
        done = read.end;
    }
    buffer_add_text(plain, done);
}

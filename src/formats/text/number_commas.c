#include "formats/text/number_commas.h"

typedef struct comma_count {
    int tight;      /* commas between two digits */
    int groups;     /* of those, the ones before just three digits */
    int loose;      /* separators with a space */
    bool alternate; /* tight commas and other separators take turns, as in 1,5, 2,5 */
    bool zero_led;  /* a group of three begins with 0, as in 1,050 */
} comma_count;

static comma_count count_commas(const char *text) {
    enum { MOST_SEEN = 64, GROUP = 3 };
    comma_count count = {.alternate = true};
    for (int seen = 0; seen < MOST_SEEN; seen++) {
        text += *text == '-';
        size_t digits = saddle_digit_count(text);
        const char *gap = text + digits + strspn(text + digits, ".0123456789");
        const char *next = gap + strspn(gap, ",; ");
        size_t following = saddle_digit_count(next + (*next == '-'));
        if (digits == 0 || next == gap || following == 0 || (*gap == ';' && next == gap + 1))
            break;
        bool joined = next == gap + 1 && *next != '-' && gap == text + digits;
        bool tight = joined && *gap == ',';
        count.tight += tight;
        count.groups += tight && digits <= GROUP && following == GROUP;
        count.loose += gap[0] == ' ' || gap[1] == ' ';
        count.alternate &= tight == (seen % 2 == 0);
        count.zero_led |= joined && following == GROUP && *next == '0';
        text = next;
    }
    return count;
}

bool saddle_check_commas(saddle_scanner *in) {
    comma_count count = count_commas(after_blanks(in->at));
    bool thousands =
        count.zero_led || (count.loose > 0 && count.groups > 0 && count.groups == count.tight);
    bool decimals = count.alternate && count.loose > 0 && count.tight > count.loose;
    return !(thousands || decimals) ||
           SCAN_FAIL(in, "cannot tell where these numbers end; write a thousand as 1000 and a "
                         "decimal as 1.5, with the same spacing after every comma");
}

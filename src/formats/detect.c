#include "formats/detect.h"

#include "formats/gambit/tokens.h"
#include "formats/matrix/nested_numbers.h"
#include "formats/matrix/notes.h"
#include "formats/matrix/readers.h"
#include "formats/tree/python/detect.h"
#include "text/words.h"

/* Lists of equally many numbers are a tree or a table alike. Anything else in them decides. */
static saddle_kind kind_of_literal(const char *text, const char *open) {
    if (strstr(text, "array(") || strstr(text, "matrix(") || strstr(text, "Fraction(") ||
        strstr(text, "]\nB =") || strstr(text, "[[np."))
        return SADDLE_KIND_MATRIX;
    if (*open != '[' || strcspn(open, "{>@~=") < strcspn(open, "#"))
        return SADDLE_KIND_TREE;
    long depth = 0;
    long commas = 0;
    long width = -1;
    bool pairs = false;
    bool rows = false;
    for (const char *at = open; *at && (at == open || depth > 0); at++) {
        bool between_numbers =
            isdigit((unsigned char)*at) && blank_at(at + 1) && starts_number(after_blanks(at + 1));
        if (depth == 1 && (*at == ';' || between_numbers))
            return SADDLE_KIND_MATRIX;
        depth += (*at == '[') - (*at == ']');
        rows |= depth == 2;
        pairs |= *at == '(';
        commas += depth == 2 && *at == ',';
        if (depth > 2 || (isalpha((unsigned char)*at) && tolower(*at) != 'e') ||
            (rows && depth == 1 && isdigit((unsigned char)*at)) ||
            (*at == ']' && depth == 1 && width >= 0 && commas != width))
            return SADDLE_KIND_TREE;
        if (*at == ']' && depth == 1) {
            width = commas;
            commas = 0;
        }
    }
    if (!rows || open[1 + strspn(open + 1, " \t\n")] != '[')
        return SADDLE_KIND_TREE;
    return pairs ? SADDLE_KIND_MATRIX : SADDLE_KIND_AUTOMATIC;
}

/* How many numbers or pairs a line has, unless it has a sign of the tree notation. */
static int payoffs_in_line(const char *line, const char *end) {
    int count = 0;
    int depth = 0;
    for (const char *at = line; at < end; at++) {
        bool after_word = at > line && (isalnum((unsigned char)at[-1]) || strchr("./", at[-1]));
        if (text_starts_with_any(at, "[{=:>@~") || (*at == '(' && after_word))
            return 0;
        count += depth == 0 && !after_word && (*at == '(' || isdigit((unsigned char)*at));
        depth += (*at == '(') - (*at == ')');
    }
    return count;
}

static saddle_kind kind_of_lines(const char *text) {
    static const char *const tree_words[] = {"chance", "nature", "max\n", "min\n", NULL};
    long rows = 0;
    long others = 0;
    if (text_starts_with_any(text, ",;") || text_starts(text, "[,1]") || strstr(text, "\n| --") ||
        strstr(text, "--|") || strstr(text, "-:|") || strstr(text, " Matrix{"))
        return SADDLE_KIND_MATRIX;
    while (*text) {
        const char *end = text + strcspn(text, "\n");
        int payoffs = payoffs_in_line(text, end);
        for (const char *const *word = tree_words; *word && payoffs < 2; word++)
            if (strncasecmp(after_blanks(text), *word, strlen(*word)) == 0)
                return SADDLE_KIND_TREE;
        rows += payoffs >= 2;
        others += payoffs < 2 && strcspn(text, "0123456789\n") < (size_t)(end - text);
        text = end + (*end != '\0');
    }
    return rows > others ? SADDLE_KIND_MATRIX : SADDLE_KIND_TREE;
}

static bool has_key(const char *text, const char *key) {
    size_t length = strlen(key);
    for (const char *at = text; (at = strpbrk(at, "\"'")); at++)
        if (strncasecmp(at + 1, key, length) == 0 && at[1 + length] == *at)
            return true;
    return false;
}

static bool says_approximate(const char *text) {
    return text_starts(text + (*text == '"'), APPROXIMATE_HEADING) ||
           strstr(text, "\n" APPROXIMATE_HEADING);
}

saddle_kind saddle_detect_kind(const saddle_scanner *in) {
    const char *text = saddle_content_of(in);
    if (saddle_gambit_starts(text, "EFG") || saddle_gambit_starts(text, "NFG"))
        return toupper(*text) == 'E' ? SADDLE_KIND_TREE : SADDLE_KIND_MATRIX;
    if (has_extension(in->name, TREE_EXTENSIONS))
        return SADDLE_KIND_TREE;
    if (has_extension(in->name, SHEET_EXTENSIONS " nfg"))
        return SADDLE_KIND_MATRIX;
    saddle_kind kind = SADDLE_KIND_TREE;
    if (saddle_python_kind(in->at, &kind))
        return kind;
    if (*text != '{' &&
        (saddle_game_call_in(text) || saddle_printed_start(text) || says_approximate(text)))
        return SADDLE_KIND_MATRIX;
    if (*text == '{') {
        const char *list = text;
        while ((list = strchr(list + 1, '[')) && list[1 + strspn(list + 1, " \t\n")] != '[')
            ;
        return list && !has_key(text, "children") ? SADDLE_KIND_MATRIX : SADDLE_KIND_TREE;
    }
    const char *literal = saddle_literal_start(text);
    return literal ? kind_of_literal(text, literal) : kind_of_lines(text);
}

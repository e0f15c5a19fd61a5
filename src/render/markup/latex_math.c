/* TeX can read files and redefine anything, and a game may come from a student, so only known
 * commands get through. */
#include "render/markup/latex_math.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static const char symbols[] =
    " alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi "
    "Psi Omega ell infty emptyset prime star ast circ bullet dagger top bot neg lnot land lor "
    "wedge vee cap cup in notin subset subseteq le leq ge geq ne neq approx sim succ prec succeq "
    "preceq pm mp times cdot div oplus otimes to gets leftarrow rightarrow uparrow downarrow "
    "Rightarrow dots ldots cdots langle rangle mid min max log ln exp sum prod partial quad "
    "spadesuit heartsuit diamondsuit clubsuit ";
static const char of_one[] =
    " bar hat tilde vec dot overline underline sqrt mathrm mathbf mathit mathcal mathsf mathtt ";
static const char of_two[] = " frac ";

typedef struct formula {
    const char *at, *end;
} formula;

static bool is_listed(const char *name, size_t length, const char *list) {
    for (; list[1]; list = strchr(list + 1, ' '))
        if (strncmp(list + 1, name, length) == 0 && list[1 + length] == ' ')
            return true;
    return false;
}

static bool read_terms(formula *in, int depth);

static void skip_spaces(formula *in) {
    while (in->at < in->end && *in->at == ' ')
        in->at++;
}

/* What may stand after _ or ^, or as a command's argument: a character, a symbol or a group. */
static bool read_atom(formula *in, int depth, bool may_take_arguments) {
    enum { DEEPEST = 8 };
    skip_spaces(in);
    if (in->at == in->end || depth > DEEPEST)
        return false;
    char first = *in->at++;
    if (first == '{')
        return read_terms(in, depth + 1) && in->at < in->end && *in->at++ == '}';
    if (first != '\\')
        return (unsigned char)first < 0x80 &&
               (isalnum(first) || strchr(may_take_arguments ? "+-*/=<>()[]|,.;:!?" : "+-*", first));
    const char *name = in->at;
    while (in->at < in->end && isalpha((unsigned char)*in->at))
        in->at++;
    size_t length = (size_t)(in->at - name);
    if (length == 0)
        return may_take_arguments && in->at < in->end && strchr("{},;%", *in->at++);
    int arguments = is_listed(name, length, of_one) ? 1 : is_listed(name, length, of_two) ? 2 : 0;
    if (arguments == 0)
        return is_listed(name, length, symbols);
    while (may_take_arguments && arguments > 0 && read_atom(in, depth + 1, false))
        arguments--;
    return arguments == 0;
}

/* A second subscript or superscript on one term would stop TeX. */
static bool read_terms(formula *in, int depth) {
    bool has_below = false;
    bool has_above = false;
    for (skip_spaces(in); in->at < in->end && *in->at != '}'; skip_spaces(in)) {
        char sign = *in->at;
        bool *has = sign == '_' ? &has_below : sign == '^' || sign == '\'' ? &has_above : NULL;
        if (has && *has)
            return false;
        if (has) {
            *has = true;
            while (++in->at < in->end && sign == '\'' && *in->at == '\'')
                continue;
        } else {
            has_below = has_above = false;
        }
        if (sign != '\'' && !read_atom(in, depth, !has))
            return false;
    }
    return true;
}

size_t saddle_latex_formula(const char *text, size_t length) {
    length = strnlen(text, length);
    bool has_dollars = *text == '$';
    const char *end = memchr(text + 1, has_dollars ? '$' : ' ', length - 1);
    if (has_dollars && (!end || end == text + 1))
        return 0;
    formula in = {text + has_dollars, end ? end : text + length};
    if (!has_dollars && text + strcspn(text, "_^\\") >= in.end)
        return 0;
    return read_terms(&in, 0) && in.at == in.end ? (size_t)(in.end - text) + has_dollars : 0;
}

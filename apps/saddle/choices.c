#include "choices.h"

#include <saddle/saddle.h>
#include <strings.h>

/* These are also the endings of file names. */
const choice format_choices[] = {
    {"text", SADDLE_FORMAT_TEXT},
    {"tree", SADDLE_FORMAT_TREE},
    {"json", SADDLE_FORMAT_JSON},
    {"svg", SADDLE_FORMAT_SVG},
    {"html", SADDLE_FORMAT_HTML},
    {"dot", SADDLE_FORMAT_DOT},
    {"efg", SADDLE_FORMAT_EFG},
    {"latex", SADDLE_FORMAT_LATEX},
    {"csv", SADDLE_FORMAT_CSV},
    {"nfg", SADDLE_FORMAT_NFG},
    {"markdown", SADDLE_FORMAT_MARKDOWN},
    {"md", SADDLE_FORMAT_MARKDOWN},
    {"txt", SADDLE_FORMAT_TEXT},
    {"htm", SADDLE_FORMAT_HTML},
    {"gv", SADDLE_FORMAT_DOT},
    {"tex", SADDLE_FORMAT_LATEX},
    {NULL, 0},
};

const choice kind_choices[] = {{"tree", SADDLE_KIND_TREE},
                               {"matrix", SADDLE_KIND_MATRIX},
                               {"lua", SADDLE_KIND_LUA},
                               {"table", SADDLE_KIND_MATRIX},
                               {NULL, 0}};

const choice comma_choices[] = {{"pair", SADDLE_COMMA_PAIR},
                                {"decimal", SADDLE_COMMA_DECIMAL},
                                {"thousands", SADDLE_COMMA_THOUSANDS},
                                {"separator", SADDLE_COMMA_SEPARATOR},
                                {NULL, 0}};

/* Each value is the number of a bit. */
const choice layout_choices[] = {
    {"header", __builtin_ctz(SADDLE_LAYOUT_HEADER)},
    {"no-header", __builtin_ctz(SADDLE_LAYOUT_NO_HEADER)},
    {"row-labels", __builtin_ctz(SADDLE_LAYOUT_ROW_LABELS)},
    {"no-row-labels", __builtin_ctz(SADDLE_LAYOUT_NO_ROW_LABELS)},
    {"margins", __builtin_ctz(SADDLE_LAYOUT_MARGINS)},
    {"no-margins", __builtin_ctz(SADDLE_LAYOUT_NO_MARGINS)},
    {"two-tables", __builtin_ctz(SADDLE_LAYOUT_TWO_TABLES)},
    {"one-table", __builtin_ctz(SADDLE_LAYOUT_ONE_TABLE)},
    {"slash-pairs", __builtin_ctz(SADDLE_LAYOUT_SLASH_PAIRS)},
    {"fractions", __builtin_ctz(SADDLE_LAYOUT_FRACTIONS)},
    {"accounting", __builtin_ctz(SADDLE_LAYOUT_ACCOUNTING)},
    {NULL, 0},
};

const choice dominance_choices[] = {
    {"strict", SADDLE_SURVEY_STRICT}, {"weak", SADDLE_SURVEY_WEAK}, {NULL, 0}};

const choice root_choices[] = {{"max", SADDLE_ROOT_MAX}, {"min", SADDLE_ROOT_MIN}, {NULL, 0}};

const choice label_choices[] = {{"first", SADDLE_LABELS_FIRST},
                                {"mover", SADDLE_LABELS_MOVER},
                                {"points", SADDLE_LABELS_POINTS},
                                {NULL, 0}};

const choice method_choices[] = {
    {"ucb", SADDLE_LEARNING_UCB},
    {"exp3", SADDLE_LEARNING_EXP3},
    {"regret-matching", SADDLE_LEARNING_REGRET_MATCHING},
    {"fictitious-play", SADDLE_LEARNING_FICTITIOUS_PLAY},
    {"regret", SADDLE_LEARNING_REGRET_MATCHING},
    {"fictitious", SADDLE_LEARNING_FICTITIOUS_PLAY},
    {NULL, 0},
};

const choice algorithm_choices[] = {
    {"alphabeta", SADDLE_ALGORITHM_ALPHA_BETA},
    {"minimax", SADDLE_ALGORITHM_MINIMAX},
    {"backward", SADDLE_ALGORITHM_BACKWARD_INDUCTION},
    {"alpha-beta", SADDLE_ALGORITHM_ALPHA_BETA},
    {"expectiminimax", SADDLE_ALGORITHM_MINIMAX},
    {"expectimax", SADDLE_ALGORITHM_MINIMAX},
    {"backward-induction", SADDLE_ALGORITHM_BACKWARD_INDUCTION},
    {NULL, 0},
};

int choice_find(const choice *choices, unsigned allowed, const char *word) {
    for (; choices->word; choices++)
        if (strcasecmp(word, choices->word) == 0 && allowed & 1U << choices->value)
            return choices->value;
    return -1;
}

phrase choice_list(const choice *choices, unsigned allowed) {
    unsigned left = 0;
    for (const choice *each = choices; each->word; each++)
        left |= allowed & 1U << each->value;
    phrase list = {""};
    for (; left; choices++) {
        if (!(left & 1U << choices->value))
            continue;
        left &= ~(1U << choices->value);
        list = phrase_of("%s%s%s", list.text,
                         !*list.text ? ""
                         : left      ? ", "
                                     : " or ",
                         choices->word);
    }
    return list;
}

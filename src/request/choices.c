#include "request/choices.h"

#include <saddle/saddle.h>
#include <strings.h>

/* These are also the endings of file names. */
const choice saddle_formats[] = {
    {"text", SADDLE_FORMAT_TEXT},     {"tree", SADDLE_FORMAT_TREE},
    {"json", SADDLE_FORMAT_JSON},     {"svg", SADDLE_FORMAT_SVG},
    {"html", SADDLE_FORMAT_HTML},     {"dot", SADDLE_FORMAT_DOT},
    {"efg", SADDLE_FORMAT_EFG},       {"latex", SADDLE_FORMAT_LATEX},
    {"beamer", SADDLE_FORMAT_BEAMER}, {"csv", SADDLE_FORMAT_CSV},
    {"nfg", SADDLE_FORMAT_NFG},       {"markdown", SADDLE_FORMAT_MARKDOWN},
    {"md", SADDLE_FORMAT_MARKDOWN},   {"txt", SADDLE_FORMAT_TEXT},
    {"htm", SADDLE_FORMAT_HTML},      {"gv", SADDLE_FORMAT_DOT},
    {"tex", SADDLE_FORMAT_LATEX},     {NULL, 0},
};

const choice saddle_kinds[] = {{"tree", SADDLE_KIND_TREE},
                               {"matrix", SADDLE_KIND_MATRIX},
                               {"lua", SADDLE_KIND_LUA},
                               {"table", SADDLE_KIND_MATRIX},
                               {NULL, 0}};

const choice saddle_commas[] = {{"pair", SADDLE_COMMA_PAIR},
                                {"decimal", SADDLE_COMMA_DECIMAL},
                                {"thousands", SADDLE_COMMA_THOUSANDS},
                                {"separator", SADDLE_COMMA_SEPARATOR},
                                {NULL, 0}};

/* Each value is the number of a bit. */
const choice saddle_layouts[] = {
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

const choice saddle_compilings[] = {{"auto", SADDLE_COMPILE_AUTO},
                                    {"on", SADDLE_COMPILE_ON},
                                    {"off", SADDLE_COMPILE_OFF},
                                    {NULL, 0}};

const choice saddle_dominances[] = {{"strict", SADDLE_SURVEY_STRICT},
                                    {"weak", SADDLE_SURVEY_WEAK},
                                    {"none", SADDLE_SURVEY_NONE},
                                    {NULL, 0}};

const choice saddle_concepts[] = {
    {"nash", SADDLE_CONCEPT_NASH},
    {"subgame-perfect", SADDLE_CONCEPT_SUBGAME_PERFECT},
    {"sequential", SADDLE_CONCEPT_SEQUENTIAL},
    {"logit", SADDLE_CONCEPT_LOGIT},
    {"correlated", SADDLE_CONCEPT_CORRELATED},
    {"commitment", SADDLE_CONCEPT_COMMITMENT},
    {"spe", SADDLE_CONCEPT_SUBGAME_PERFECT},
    {"qre", SADDLE_CONCEPT_LOGIT},
    {"stackelberg", SADDLE_CONCEPT_COMMITMENT},
    {NULL, 0},
};

const choice saddle_roots[] = {{"max", SADDLE_ROOT_MAX}, {"min", SADDLE_ROOT_MIN}, {NULL, 0}};

const choice saddle_labellings[] = {{"first", SADDLE_LABELS_FIRST},
                                    {"mover", SADDLE_LABELS_MOVER},
                                    {"points", SADDLE_LABELS_POINTS},
                                    {NULL, 0}};

const choice saddle_methods[] = {
    {"ucb", SADDLE_LEARNING_UCB},
    {"exp3", SADDLE_LEARNING_EXP3},
    {"regret-matching", SADDLE_LEARNING_REGRET_MATCHING},
    {"fictitious-play", SADDLE_LEARNING_FICTITIOUS_PLAY},
    {"regret", SADDLE_LEARNING_REGRET_MATCHING},
    {"fictitious", SADDLE_LEARNING_FICTITIOUS_PLAY},
    {NULL, 0},
};

const choice saddle_algorithms[] = {
    {"alphabeta", SADDLE_ALGORITHM_ALPHA_BETA},
    {"minimax", SADDLE_ALGORITHM_MINIMAX},
    {"backward", SADDLE_ALGORITHM_BACKWARD_INDUCTION},
    {"alpha-beta", SADDLE_ALGORITHM_ALPHA_BETA},
    {"expectiminimax", SADDLE_ALGORITHM_MINIMAX},
    {"expectimax", SADDLE_ALGORITHM_MINIMAX},
    {"backward-induction", SADDLE_ALGORITHM_BACKWARD_INDUCTION},
    {NULL, 0},
};

int saddle_choice_find(const choice *choices, unsigned allowed, const char *word) {
    for (; choices->word; choices++)
        if (strcasecmp(word, choices->word) == 0 && allowed & 1U << choices->value)
            return choices->value;
    return -1;
}

const char *saddle_choice_word(const choice *choices, unsigned allowed, size_t index) {
    for (; choices->word; allowed &= ~(1U << choices++->value))
        if (allowed & 1U << choices->value && index-- == 0)
            break;
    return choices->word;
}

phrase saddle_choice_list(const choice *choices, unsigned allowed) {
    phrase list = saddle_phrase("%s", saddle_choice_word(choices, allowed, 0));
    const char *word = NULL;
    for (size_t i = 1; (word = saddle_choice_word(choices, allowed, i)); i++)
        list = saddle_phrase("%s%s%s", list.text,
                             saddle_choice_word(choices, allowed, i + 1) ? ", " : " or ", word);
    return list;
}

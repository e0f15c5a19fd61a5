/* Nodes whose mover came from taking turns, though their text hints at another.
 *
 * A bare word is a node's name. But people also write a player or a kind of node there, without
 * listing the players, or misspelt. Where that reading would give the move to someone else, the
 * tree is refused. A name in quotes is never more than a name. */
#include "base/text.h"
#include "formats/text/json_map.h"
#include "formats/tree/draft/draft.h"
#include <ctype.h>
#include <strings.h>

static int lower(char letter) {
    return tolower((unsigned char)letter);
}

/* An edit drops, adds or changes a letter, or swaps two. */
static bool within_edits(const char *a, const char *b, int edits) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    if ((!*a && !*b) || edits-- == 0)
        return !*a && !*b;
    bool swapped = *a && *b && lower(a[1]) == lower(*b) && lower(b[1]) == lower(*a);
    return (*a && within_edits(a + 1, b, edits)) || (*b && within_edits(a, b + 1, edits)) ||
           (*a && *b && within_edits(a + 1, b + 1, edits)) ||
           (swapped && within_edits(a + 2, b + 2, edits));
}

bool saddle_is_slip(const char *a, const char *b) {
    enum { SHORTEST = 5 };
    size_t length = strlen(a);
    /* Firm A and Firm B, or Daniel and Daniela, differ on purpose. */
    return length >= SHORTEST && strlen(b) >= SHORTEST && lower(*a) == lower(*b) &&
           !strpbrk(a, " _0123456789") &&
           strncasecmp(a, b, FLINT_MIN(length, strlen(b)) - 1) != 0 && within_edits(a, b, 1);
}

/* As in "Ann again" and "Ann2". */
static bool has_word(const char *text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text; *at; at++)
        if ((at == text || !isalpha((unsigned char)at[-1])) && strncasecmp(at, word, length) == 0 &&
            !isalpha((unsigned char)at[length]))
            return true;
    return false;
}

/* 0 if the name is nothing like the player's, and more the closer it is. */
static int likeness(const char *name, const char *player) {
    enum { SHORT = 3, LONG = 7 };
    size_t length = strlen(player);
    if (length < SHORT || strlen(name) < 2 || length > UINT8_MAX)
        return 0;
    if (has_word(name, player))
        return 4;
    if (within_edits(name, player, 1) && (length > SHORT + 1 || lower(*name) == lower(*player)))
        return 3;
    if (strlen(name) >= SHORT && strncasecmp(name, player, strlen(name)) == 0)
        return 2;
    return length >= LONG && within_edits(name, player, 2);
}

/* Of those that fit best, one other than `unless` if there is one. */
static int nearest_player(const saddle_tree *tree, const char *name, int unless) {
    int nearest = -1;
    int best = 0;
    for (int player = 0; player < tree->player_count; player++) {
        int fit = likeness(name, tree_player(tree, player));
        if (fit > best || (fit > 0 && fit == best && nearest == unless)) {
            best = fit;
            nearest = player;
        }
    }
    return nearest;
}

int saddle_player_like(const saddle_tree *tree, const char *name) {
    return nearest_player(tree, name, -1);
}

/* As in MIN2, MaxNode, chance_1 and chnace; but not "minor", "mix" or "change". */
static const char *keyword_like(const char *name) {
    static const char *const keywords[] = {"max", "min", "chance", "nature"};
    for (size_t i = 0; i < SADDLE_LENGTH(keywords); i++) {
        const char *keyword = keywords[i];
        size_t length = strlen(keyword);
        if (strncasecmp(name, keyword, length) == 0 &&
            (!isalpha((unsigned char)name[length]) || strcasecmp(name + length, "node") == 0) &&
            (unsigned char)name[length] < 0x80)
            return keyword;
        const char *at = name;
        while (*at && strchr(keyword, lower(*at)))
            at++;
        if (!*at && lower(*name) == *keyword && within_edits(name, keyword, 1))
            return keyword;
    }
    return NULL;
}

static const char *name_of(const tree_draft *draft, const unsaid_mover *doubt) {
    return doubt->quoted ? "" : tree_text(draft->tree, doubt->node, COLUMN_NAME);
}

static bool suggest(const tree_draft *draft, const unsaid_mover *doubt, const char *meant) {
    const saddle_tree *tree = draft->tree;
    return saddle_scan_fail(
        draft->in, doubt->place,
        "did you mean '%.*s'? As it stands, '%.*s' is only this node's name, and %.*s moves here; "
        "if that is right, say who moves, as in '@%d'",
        SADDLE_QUOTED(meant), SADDLE_QUOTED(name_of(draft, doubt)),
        SADDLE_QUOTED(tree_player(tree, tree_mover(tree, doubt->node))),
        tree_mover(tree, doubt->node) + 1);
}

static bool question_node(const tree_draft *draft, const unsaid_mover *doubt) {
    const saddle_tree *tree = draft->tree;
    if (doubt->has_odds)
        return saddle_scan_fail(draft->in, doubt->place,
                                "the moves of this node look like probabilities; write 'chance' "
                                "here if they are, or else say who moves, as in 'min' or '@2'");
    const char *name = name_of(draft, doubt);
    int mover = tree_mover(tree, doubt->node);
    const char *keyword = keyword_like(name);
    if (keyword && saddle_mover_keyword(keyword, strlen(keyword)) != mover)
        return suggest(draft, doubt, keyword);
    bool has_names = draft->players_listed || (!draft->single_numbers && draft->mentions.count > 0);
    int meant = has_names && *name ? nearest_player(tree, name, mover) : -1;
    return meant < 0 || meant == mover || suggest(draft, doubt, tree_player(tree, meant));
}

/* P1 and P2 are players, unless there is a P3 too in a game for two. */
static bool question_numbers(const tree_draft *draft) {
    int least = 1;
    int most = 0;
    for (size_t i = 0; i < draft->unsaid.count; i++) {
        int number = saddle_player_number(name_of(draft, draft->unsaid.items + i));
        least = number == 0 ? 0 : least;
        most = FLINT_MAX(most, number);
    }
    for (size_t i = 0; most - least < draft->tree->player_count && i < draft->unsaid.count; i++) {
        const unsaid_mover *doubt = draft->unsaid.items + i;
        int player = saddle_player_number(name_of(draft, doubt)) - least;
        /* Under a root with no number, a bare one is likelier the move's. */
        if (isdigit((unsigned char)*name_of(draft, doubt)) &&
            !tree_get(draft->tree, doubt->node, COLUMN_MOVE) &&
            saddle_player_number(tree_text(draft->tree, 0, COLUMN_NAME)) < 0)
            continue;
        char meant[16];
        snprintf(meant, sizeof meant, "@%d", player + 1);
        if (player >= 0 && player != tree_mover(draft->tree, doubt->node))
            return suggest(draft, doubt, meant);
    }
    return true;
}

/* All the nodes that bear one name. */
typedef struct namesakes {
    const unsaid_mover *first;
    const unsaid_mover *other; /* one with another mover than the first */
    bool is_no_move;           /* at some node, the name cannot be that of the move */
} namesakes;

typedef struct name_survey {
    const tree_draft *draft;
    json_t *places; /* in `names`, by the name in small letters */
    ARRAY(namesakes) names;
    size_t nodes;
} name_survey;

static bool is_no_move(const saddle_tree *tree, node_id node) {
    if (node == 0 || tree_get(tree, node, COLUMN_MOVE) || tree_get(tree, node + 1, COLUMN_MOVE))
        return true;
    node_id next = tree_end(tree, node);
    return next < tree_end(tree, tree_parent(tree, node)) &&
           strcmp(tree_text(tree, node, COLUMN_NAME), tree_text(tree, next, COLUMN_NAME)) == 0;
}

/* NULL if there is no memory. */
static namesakes *namesakes_of(name_survey *survey, const unsaid_mover *doubt) {
    enum { FEW = 16 };
    const char *name = name_of(survey->draft, doubt);
    for (size_t i = 0; survey->names.count <= FEW && i < survey->names.count; i++)
        if (saddle_is_slip(name, name_of(survey->draft, survey->names.items[i].first)))
            return survey->names.items + i;
    char key[UINT8_MAX + 1] = "";
    for (size_t i = 0; name[i]; i++)
        key[i] = (char)lower(name[i]);
    json_t *place = json_object_get(survey->places, key);
    if (place)
        return survey->names.items + json_integer_value(place);
    place = json_integer((json_int_t)survey->names.count);
    return json_object_set_new_nocheck(survey->places, key, place) == 0 &&
                   array_push(survey->names, (namesakes){.first = doubt})
               ? &array_last(survey->names)
               : NULL;
}

/* Between Max and Min, a name with a number in it is a position, which either may face. */
static bool may_be_a_player(const tree_draft *draft, const char *name) {
    static const char *const placeholders[] = {"n",        "node",     "state",
                                               "position", "decision", "choice"};
    for (size_t i = 0; i < SADDLE_LENGTH(placeholders); i++)
        if (strcasecmp(name, placeholders[i]) == 0)
            return false;
    return starts_with_letter(name) && strlen(name) <= UINT8_MAX &&
           !(draft->single_numbers && strpbrk(name, "0123456789"));
}

static bool survey_names(name_survey *survey) {
    const tree_draft *draft = survey->draft;
    for (size_t i = 0; i < draft->unsaid.count; i++) {
        const unsaid_mover *doubt = draft->unsaid.items + i;
        if (!may_be_a_player(draft, name_of(draft, doubt)))
            continue;
        namesakes *same = namesakes_of(survey, doubt);
        if (!same)
            return saddle_scan_out_of_memory(draft->in);
        survey->nodes++;
        same->is_no_move |= is_no_move(draft->tree, doubt->node);
        if (!same->other &&
            tree_mover(draft->tree, doubt->node) != tree_mover(draft->tree, same->first->node))
            same->other = doubt;
    }
    return true;
}

/* Whether every decision has a name, and there are no more names than players. */
static bool names_are_few(const name_survey *survey) {
    const saddle_tree *tree = survey->draft->tree;
    if (survey->names.count > (size_t)tree->player_count)
        return false;
    size_t decisions = 0;
    for (node_id node = 0; node < tree->count; node++)
        decisions += tree_mover(tree, node) >= 0;
    return decisions == survey->nodes;
}

#define HOW_TO_SETTLE                                                                              \
    "list the players, as in 'players: Ann, Bob', or say who moves at each of these nodes"

static bool question_shared_mover(const name_survey *survey) {
    const tree_draft *draft = survey->draft;
    const unsaid_mover *holders[TREE_MAX_PLAYERS] = {0};
    for (size_t i = 0; i < survey->names.count; i++) {
        const unsaid_mover *doubt = survey->names.items[i].first;
        const unsaid_mover **holder = holders + tree_mover(draft->tree, doubt->node);
        if (*holder && name_of(draft, doubt)[1] && tree_get(draft->tree, doubt->node, COLUMN_MOVE))
            return saddle_scan_fail(draft->in, doubt->place,
                                    "are '%.*s' and '%.*s' two players? By taking turns, one "
                                    "player moves at both; " HOW_TO_SETTLE,
                                    SADDLE_QUOTED(name_of(draft, *holder)),
                                    SADDLE_QUOTED(name_of(draft, doubt)));
        *holder = doubt;
    }
    return true;
}

static bool question_names(const name_survey *survey) {
    const tree_draft *draft = survey->draft;
    bool few = survey->nodes > 0 && names_are_few(survey);
    for (size_t i = 0; i < survey->names.count; i++) {
        const namesakes *same = survey->names.items + i;
        if (same->other && (few || same->is_no_move))
            return saddle_scan_fail(draft->in, same->other->place,
                                    "is '%.*s' a player? By taking turns, one player moves here "
                                    "and another at line %ld, column %ld; " HOW_TO_SETTLE,
                                    SADDLE_QUOTED(name_of(draft, same->first)),
                                    same->first->place.line, same->first->place.column);
    }
    return !few || draft->single_numbers || draft->players_listed || question_shared_mover(survey);
}

static int by_node(const void *left, const void *right) {
    const unsaid_mover *a = left;
    const unsaid_mover *b = right;
    return (a->node > b->node) - (a->node < b->node);
}

bool saddle_draft_question_movers(tree_draft *draft, saddle_root root) {
    if (draft->unsaid.count == 0)
        return true;
    qsort(draft->unsaid.items, draft->unsaid.count, sizeof *draft->unsaid.items, by_node);
    for (size_t i = 0; i < draft->unsaid.count; i++)
        if (!question_node(draft, draft->unsaid.items + i))
            return false;
    name_survey survey = {.draft = draft, .places = json_object()};
    ON_EXHAUSTION(release_json, &survey.places);
    bool clear = (root == SADDLE_ROOT_MIN || question_numbers(draft)) && survey_names(&survey) &&
                 question_names(&survey);
    json_decref(survey.places);
    free(survey.names.items);
    return clear;
}

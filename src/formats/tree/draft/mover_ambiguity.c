/* Nodes whose mover came from taking turns, though their text hints at another.
 *
 * A bare word is a node's name. But people also write a player or a kind of node there, without
 * listing the players, or misspelt. Where that reading would give the move to someone else, the
 * tree is refused. A name in quotes is never more than a name. */
#include "formats/text/maps.h"
#include "formats/tree/draft/resolve.h"
#include "text/words.h"

static const char *name_of(const tree_draft *draft, const implicit_mover *implicit) {
    return implicit->quoted ? "" : tree_text(draft->tree, implicit->node, COLUMN_NAME);
}

static bool suggest(const tree_draft *draft, const implicit_mover *implicit, const char *meant) {
    const saddle_tree *tree = draft->tree;
    return saddle_scan_fail(
        draft->in, implicit->place,
        "did you mean '%.*s'? As it stands, '%.*s' is only this node's name, and %.*s moves here; "
        "if that is right, say who moves, as in '@%d'",
        SADDLE_QUOTED(meant), SADDLE_QUOTED(name_of(draft, implicit)),
        SADDLE_QUOTED(tree_player(tree, tree_mover(tree, implicit->node))),
        tree_mover(tree, implicit->node) + 1);
}

static bool check_node(const tree_draft *draft, const implicit_mover *implicit) {
    const saddle_tree *tree = draft->tree;
    if (implicit->has_probabilities)
        return saddle_scan_fail(draft->in, implicit->place,
                                "the moves of this node look like probabilities; write 'chance' "
                                "here if they are, or else say who moves, as in 'min' or '@2'");
    const char *name = name_of(draft, implicit);
    int mover = tree_mover(tree, implicit->node);
    const char *keyword = saddle_keyword_like(name);
    if (keyword && saddle_mover_keyword(keyword, strlen(keyword)) != mover)
        return suggest(draft, implicit, keyword);
    bool has_names = draft->players_listed || (!draft->single_numbers && draft->mentions.count > 0);
    int meant = has_names && *name ? saddle_player_like(tree, name, mover) : -1;
    return meant < 0 || meant == mover || suggest(draft, implicit, tree_player(tree, meant));
}

/* P1 and P2 are players, unless there is a P3 too in a game for two. */
static bool check_numbers(const tree_draft *draft) {
    int least = 1;
    int most = 0;
    for (size_t i = 0; i < draft->implicit.count; i++) {
        int number = saddle_player_number(name_of(draft, draft->implicit.items + i));
        least = number == 0 ? 0 : least;
        most = FLINT_MAX(most, number);
    }
    for (size_t i = 0; most - least < draft->tree->player_count && i < draft->implicit.count; i++) {
        const implicit_mover *implicit = draft->implicit.items + i;
        int player = saddle_player_number(name_of(draft, implicit)) - least;
        /* Under a root with no number, a bare one is likelier the move's. */
        if (isdigit((unsigned char)*name_of(draft, implicit)) &&
            !tree_get(draft->tree, implicit->node, COLUMN_MOVE) &&
            saddle_player_number(tree_text(draft->tree, 0, COLUMN_NAME)) < 0)
            continue;
        char meant[16];
        snprintf(meant, sizeof meant, "@%d", player + 1);
        if (player >= 0 && player != tree_mover(draft->tree, implicit->node))
            return suggest(draft, implicit, meant);
    }
    return true;
}

/* All the nodes that bear one name. */
typedef struct namesakes {
    const implicit_mover *first;
    const implicit_mover *other; /* one with another mover than the first */
    bool is_no_move;             /* at some node, the name cannot be that of the move */
} namesakes;

typedef struct name_survey {
    const tree_draft *draft;
    name_map places; /* in `names`, from 1, by the name in lower case */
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

static namesakes *namesakes_of(name_survey *survey, const implicit_mover *implicit) {
    enum { FEW = 16 };
    const char *name = name_of(survey->draft, implicit);
    for (size_t i = 0; survey->names.count <= FEW && i < survey->names.count; i++)
        if (saddle_is_typo(name, name_of(survey->draft, survey->names.items[i].first)))
            return survey->names.items + i;
    char key[UINT8_MAX + 1] = "";
    for (size_t i = 0; name[i]; i++)
        key[i] = (char)tolower((unsigned char)name[i]);
    uint32_t *place = saddle_name_map_at(&survey->places, key);
    if (!*place) {
        array_xpush(survey->names, (namesakes){.first = implicit});
        *place = (uint32_t)survey->names.count;
    }
    return survey->names.items + *place - 1;
}

/* Between Max and Min, a name with a number in it is a position, which either may face. */
static bool may_be_a_player(const tree_draft *draft, const char *name) {
    return !saddle_is_one_of(name, strlen(name), "n node state position decision choice") &&
           starts_with_letter(name) && strlen(name) <= UINT8_MAX &&
           !(draft->single_numbers && strpbrk(name, "0123456789"));
}

static void survey_names(name_survey *survey) {
    const tree_draft *draft = survey->draft;
    for (size_t i = 0; i < draft->implicit.count; i++) {
        const implicit_mover *implicit = draft->implicit.items + i;
        if (!may_be_a_player(draft, name_of(draft, implicit)))
            continue;
        namesakes *same = namesakes_of(survey, implicit);
        survey->nodes++;
        same->is_no_move |= is_no_move(draft->tree, implicit->node);
        if (!same->other &&
            tree_mover(draft->tree, implicit->node) != tree_mover(draft->tree, same->first->node))
            same->other = implicit;
    }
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

#define REMEDY                                                                                     \
    "list the players, as in 'players: Ann, Bob', or say who moves at each of these nodes"

static bool check_shared_mover(const name_survey *survey) {
    const tree_draft *draft = survey->draft;
    const implicit_mover *holders[TREE_MAX_PLAYERS] = {0};
    for (size_t i = 0; i < survey->names.count; i++) {
        const implicit_mover *implicit = survey->names.items[i].first;
        const implicit_mover **holder = holders + tree_mover(draft->tree, implicit->node);
        if (*holder && name_of(draft, implicit)[1] &&
            tree_get(draft->tree, implicit->node, COLUMN_MOVE))
            return saddle_scan_fail(draft->in, implicit->place,
                                    "are '%.*s' and '%.*s' two players? By taking turns, one "
                                    "player moves at both; " REMEDY,
                                    SADDLE_QUOTED(name_of(draft, *holder)),
                                    SADDLE_QUOTED(name_of(draft, implicit)));
        *holder = implicit;
    }
    return true;
}

static bool check_names(const name_survey *survey) {
    const tree_draft *draft = survey->draft;
    bool few = survey->nodes > 0 && names_are_few(survey);
    for (size_t i = 0; i < survey->names.count; i++) {
        const namesakes *same = survey->names.items + i;
        if (same->other && (few || same->is_no_move))
            return saddle_scan_fail(draft->in, same->other->place,
                                    "is '%.*s' a player? By taking turns, one player moves here "
                                    "and another at line %ld, column %ld; " REMEDY,
                                    SADDLE_QUOTED(name_of(draft, same->first)),
                                    same->first->place.line, same->first->place.column);
    }
    return !few || draft->single_numbers || draft->players_listed || check_shared_mover(survey);
}

bool saddle_draft_check_movers(tree_draft *draft, bool min_first) {
    if (draft->implicit.count == 0)
        return true;
    qsort(draft->implicit.items, draft->implicit.count, sizeof *draft->implicit.items, by_node);
    for (size_t i = 0; i < draft->implicit.count; i++)
        if (!check_node(draft, draft->implicit.items + i))
            return false;
    if (!min_first && !check_numbers(draft))
        return false;
    name_survey survey = {.draft = draft};
    survey_names(&survey);
    bool clear = check_names(&survey);
    saddle_name_map_release(&survey.places);
    free(survey.names.items);
    return clear;
}

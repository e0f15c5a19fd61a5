#include "formats/tree/draft/mover_names.h"

#include "base/text.h"
#include "text/spelling.h"
#include "text/words.h"

int saddle_mover_keyword(const char *word, size_t length) {
    if (length < strlen("max"))
        return MOVER_NONE;
    if (saddle_is_one_of(word, length, "max maximizer maximiser"))
        return MOVER_MAX;
    if (saddle_is_one_of(word, length, "min minimizer minimiser"))
        return MOVER_MIN;
    return saddle_is_one_of(word, length, "chance nature random average avg expect exp mean")
               ? MOVER_CHANCE
               : MOVER_NONE;
}

bool saddle_is_plain_keyword(const char *word, size_t length) {
    return saddle_mover_keyword(word, length) >= 0 ||
           saddle_is_one_of(word, length, "chance nature");
}

int saddle_find_player(const saddle_tree *tree, const char *name) {
    for (int any_case = 0; any_case < 2; any_case++)
        for (int player = 0; player < tree->player_count; player++)
            if ((any_case ? strcasecmp : strcmp)(name, tree_player(tree, player)) == 0)
                return player;
    return -1;
}

int saddle_player_number(const char *name) {
    static const char *const roman[] = {"I", "II", "III", "IV"};
    size_t prefix = strncasecmp(name, "player", 6) == 0 ? 6 : *name == 'P' || *name == 'p';
    prefix += prefix ? strspn(name + prefix, " _") : 0;
    for (size_t i = 0; prefix > 1 && i < SADDLE_LENGTH(roman); i++)
        if (strcmp(name + prefix, roman[i]) == 0)
            return (int)i + 1;
    int number = 0;
    size_t digits = saddle_read_number(name + prefix, &number);
    return digits > 0 && !name[prefix + digits] ? number : -1;
}

static int lower(char letter) {
    return tolower((unsigned char)letter);
}

bool saddle_is_typo(const char *a, const char *b) {
    enum { SHORTEST = 5 };
    size_t length = strlen(a);
    /* Firm A and Firm B, or Daniel and Daniela, differ on purpose. */
    return length >= SHORTEST && strlen(b) >= SHORTEST && lower(*a) == lower(*b) &&
           !strpbrk(a, " _0123456789") &&
           strncasecmp(a, b, FLINT_MIN(length, strlen(b)) - 1) != 0 && saddle_within_edits(a, b, 1);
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
    if (saddle_within_edits(name, player, 1) &&
        (length > SHORT + 1 || lower(*name) == lower(*player)))
        return 3;
    if (strlen(name) >= SHORT && strncasecmp(name, player, strlen(name)) == 0)
        return 2;
    return length >= LONG && saddle_within_edits(name, player, 2);
}

int saddle_player_like(const saddle_tree *tree, const char *name, int unless) {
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

const char *saddle_keyword_like(const char *name) {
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
        if (!*at && lower(*name) == *keyword && saddle_within_edits(name, keyword, 1))
            return keyword;
    }
    return NULL;
}

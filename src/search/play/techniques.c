#include "search/play/techniques.h"

#include "base/error.h"
#include "base/text.h"
#include <string.h>

#define SEPARATORS " ,+"

/* In the order of their bits. */
static const char *const names[] = {"reductions", "null-move", "futility", "late-moves",
                                    "extensions", "history",   "exchange", "pacing"};
enum { ALL = (1 << SADDLE_LENGTH(names)) - 1 };

static saddle_status refuse(const char *text, size_t length, saddle_error *error) {
    saddle_error_set(error, "there is no technique '%.*s' to do without; they are",
                     saddle_quotable(text, length), text);
    for (size_t i = 0; i < SADDLE_LENGTH(names); i++)
        saddle_error_append(error, " %s,", names[i]);
    saddle_error_append(error, " or all");
    return SADDLE_BAD_INPUT;
}

/* A level sees every move to its depth, so that it errs only as it is meant to. So does a search
 * that is given a depth, unless the game is intractable: there a depth is nominal. */
static unsigned usual_techniques(const saddle_game *game, bool is_selective,
                                 const saddle_budget *budget) {
    if (!is_selective || (budget->depth && !game->rules->intractable))
        return TECHNIQUE_PACING;
    if (budget->level % SADDLE_MAX_LEVEL)
        return TECHNIQUE_PACING | (game->rules->exchange ? TECHNIQUE_EXCHANGE : 0);
    return ALL;
}

saddle_status saddle_techniques_choose(const saddle_game *game, bool is_selective,
                                       const saddle_budget *budget, unsigned *techniques,
                                       saddle_error *error) {
    *techniques = usual_techniques(game, is_selective, budget);
    const char *text = budget->without ? budget->without : "";
    for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
        size_t length = strcspn(text, SEPARATORS);
        unsigned named = saddle_is_word(text, length, "all") ? ALL : 0;
        for (size_t i = 0; i < SADDLE_LENGTH(names); i++)
            named |= (unsigned)saddle_is_word(text, length, names[i]) << i;
        if (!named)
            return refuse(text, length, error);
        *techniques &= ~named;
        text += length;
    }
    return SADDLE_OK;
}

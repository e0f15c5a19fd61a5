#include "games/builtin.h"

#include "base/embedded_file.h"
#include <ctype.h>
#include <string.h>

/* Letter case, hyphens and spaces make no difference: "Tic-Tac-Toe" is "tictactoe". */
bool saddle_builtin_is_named(const builtin_game *builtin, const char *typed) {
    const char *name = builtin->about.name;
    for (;; typed++, name++) {
        typed += strspn(typed, "-_ ");
        name += strspn(name, "-");
        if (!*name)
            return *typed == '\0' || *typed == ':';
        if (tolower((unsigned char)*typed) != *name)
            return false;
    }
}

static saddle_status read_word(const builtin_game *builtin, const char *text, size_t length,
                               builtin_parameters *parameters, saddle_error *error) {
    for (int i = 0; i < BUILTIN_MAX_WORDS && builtin->words[i]; i++) {
        if (saddle_is_word(text, length, builtin->words[i])) {
            parameters->word = i;
            return SADDLE_OK;
        }
    }
    saddle_error_set(error, "'%.*s' is not a whole number from 0 up", saddle_quotable(text, length),
                     text);
    if (builtin->words[0])
        saddle_error_append(error, ", '%s' or '%s'", builtin->words[0], builtin->words[1]);
    return SADDLE_BAD_INPUT;
}

saddle_status saddle_builtin_read_parameters(const builtin_game *builtin, const char *name,
                                             builtin_parameters *parameters, saddle_error *error) {
    *parameters = (builtin_parameters){0};
    const char *text = strchr(name, ':') ? strchr(name, ':') + 1 : "";
    if (strstr(text, ",,"))
        return SADDLE_REFUSE(error, "a number is missing between two commas");
    bool word_seen = false;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        int number = 0;
        size_t digits = saddle_read_number(text, &number);
        size_t length = strcspn(text, ", ");
        bool times = digits > 0 && tolower((unsigned char)text[digits]) == 'x' &&
                     isdigit((unsigned char)text[digits + 1]);
        if (digits == length || times) {
            if (parameters->count == BUILTIN_MAX_NUMBERS)
                return SADDLE_REFUSE(error, "more than %d numbers", BUILTIN_MAX_NUMBERS);
            parameters->numbers[parameters->count++] = number;
            text += digits + times;
            continue;
        }
        if (read_word(builtin, text, length, parameters, error) != SADDLE_OK)
            return SADDLE_BAD_INPUT;
        if (word_seen)
            return SADDLE_REFUSE(error, "only one variant can be named");
        word_seen = true;
        text += length;
    }
    if (parameters->count == 0) {
        parameters->count = builtin->default_count;
        memcpy(parameters->numbers, builtin->defaults, sizeof builtin->defaults);
    }
    if (!builtin->any_count && parameters->count != builtin->default_count)
        return SADDLE_REFUSE(error, "it takes %d number%s, not %d", builtin->default_count,
                             builtin->default_count == 1 ? "" : "s", parameters->count);
    return SADDLE_OK;
}

void saddle_builtin_weigh(saddle_game *game, saddle_feature *features, const char *const *names,
                          int count, const saddle_feature *learned) {
    /* A file usually has the game's own order, so each search starts where the last ended. */
    const saddle_feature *known = learned;
    for (int i = 0; i < count; i++) {
        if (!known->name || strcmp(known->name, names[i]) != 0)
            known = learned;
        while (known->name && strcmp(known->name, names[i]) != 0)
            known++;
        features[i] = (saddle_feature){names[i], known->weight};
        known += known->name != NULL;
    }
    game->evaluation = (saddle_evaluation){features, count};
}

/* The web's library has this function of its own, since it fetches each network when needed. */
#ifndef __EMSCRIPTEN__
extern const embedded_file saddle_shipped_networks[];
extern const size_t saddle_shipped_networks_count;

const embedded_file *saddle_builtin_network(const char *name) {
    for (size_t i = 0; i < saddle_shipped_networks_count; i++)
        if (strcmp(saddle_shipped_networks[i].name, name) == 0)
            return saddle_shipped_networks + i;
    return NULL;
}
#endif

saddle_status saddle_builtin_report(const builtin_game *builtin, saddle_status status,
                                    const saddle_error *cause, saddle_error *error) {
    if (status != SADDLE_OK)
        saddle_error_set(error, "%s: %s", builtin->about.name, cause->message);
    if (status == SADDLE_BAD_INPUT && builtin->default_count > 0)
        saddle_error_append(error, "; write %s, as in %s", builtin->about.usage,
                            builtin->about.example);
    return status;
}

/* Finding a built-in game by name, and reading its parameters. */
#include "games/builtin.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const builtin_game *const catalogue[] = {
    &saddle_builtin_nim,      &saddle_builtin_tictactoe, &saddle_builtin_mnk,
    &saddle_builtin_connect4, &saddle_builtin_kalah,     &saddle_builtin_othello,
};

const saddle_builtin *saddle_builtin_at(size_t index) {
    return index < SADDLE_LENGTH(catalogue) ? &catalogue[index]->about : NULL;
}

/* Letter case, hyphens and spaces make no difference: "Tic-Tac-Toe" is "tictactoe". */
static bool is_name(const char *typed, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++)
        if (!strchr("-_ ", typed[i]) && tolower((unsigned char)typed[i]) != *name++)
            return false;
    return *name == '\0';
}

static saddle_status read_word(const builtin_game *builtin, const char *text, size_t length,
                               builtin_parameters *parameters, saddle_error *error) {
    for (int i = 0; i < BUILTIN_MAX_WORDS && builtin->words[i]; i++) {
        if (strlen(builtin->words[i]) == length &&
            strncasecmp(text, builtin->words[i], length) == 0) {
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

static saddle_status read_parameters(const builtin_game *builtin, const char *text,
                                     builtin_parameters *parameters, saddle_error *error) {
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

static saddle_status open_builtin(const builtin_game *builtin, const char *parameter_text,
                                  saddle_game **game, saddle_error *error) {
    builtin_parameters parameters = {0};
    saddle_error cause;
    saddle_status status = read_parameters(builtin, parameter_text, &parameters, &cause);
    if (status == SADDLE_OK)
        status = builtin->open(&parameters, game, &cause);
    if (status != SADDLE_OK)
        saddle_error_set(error, "%s: %s", builtin->about.name, cause.message);
    if (status == SADDLE_BAD_INPUT && builtin->default_count > 0)
        saddle_error_append(error, "; write %s, as in %s", builtin->about.usage,
                            builtin->about.example);
    return status;
}

saddle_status saddle_game_new_builtin(const char *name, saddle_game **game, saddle_error *error) {
    *game = NULL;
    size_t length = strcspn(name, ":");
    for (size_t i = 0; i < SADDLE_LENGTH(catalogue); i++)
        if (is_name(name, length, catalogue[i]->about.name))
            return open_builtin(catalogue[i], name + length + (name[length] == ':'), game, error);
    saddle_error_set(error, "unknown game '%.*s'; the games are", saddle_quotable(name, length),
                     name);
    for (size_t i = 0; i < SADDLE_LENGTH(catalogue); i++)
        saddle_error_append(error, "%s %s", i ? "," : "", catalogue[i]->about.name);
    return SADDLE_BAD_INPUT;
}

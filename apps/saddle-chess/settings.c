#include "settings.h"

#include "talk.h"
#include <string.h>

typedef enum option_type { SPIN, CHECK, BUTTON } option_type;

static const struct option {
    const char *name;
    option_type type;
    int usual, least, most;
} options[SETTING_COUNT] = {
    [SETTING_HASH] = {"Hash", SPIN, 16, 1, 1 << 20},
    [SETTING_THREADS] = {"Threads", SPIN, 1, 1, SADDLE_MAX_THREADS},
    [SETTING_MULTI_PV] = {"MultiPV", SPIN, 1, 1, 256},
    [SETTING_MOVE_OVERHEAD] = {"Move Overhead", SPIN, 10, 0, 5000},
    [SETTING_SKILL_LEVEL] = {"Skill Level", SPIN, FULL_SKILL, 0, FULL_SKILL},
    [SETTING_PONDER] = {"Ponder", CHECK, 0, 0, 1},
    [SETTING_CHESS_960] = {"UCI_Chess960", CHECK, 0, 0, 1},
    [SETTING_CLEAR_HASH] = {"Clear Hash", BUTTON, 0, 0, 0},
};

settings settings_default(void) {
    settings usual;
    for (int i = 0; i < SETTING_COUNT; i++)
        usual.values[i] = options[i].usual;
    return usual;
}

void settings_announce(void) {
    for (const struct option *option = options; option < options + SETTING_COUNT; option++) {
        if (option->type == SPIN)
            say("option name %s type spin default %d min %d max %d", option->name, option->usual,
                option->least, option->most);
        else
            say("option name %s type %s", option->name,
                option->type == CHECK ? "check default false" : "button");
    }
}

/* Leaves one space between words, and none around them. */
static char *tidy(char *text) {
    char *end = text;
    for (char *rest = text, *word = take_word(&rest); *word; word = take_word(&rest)) {
        size_t length = strlen(word);
        if (end > text)
            *end++ = ' ';
        end = (char *)memmove(end, word, length) + length;
    }
    *end = '\0';
    return text;
}

static bool read_value(const struct option *option, const char *word, int *value) {
    long long number = is_word(word, "true");
    bool understood = option->type == SPIN
                          ? read_integer(word, option->least, option->most, &number)
                          : option->type == BUTTON || number || is_word(word, "false");
    if (understood)
        *value = (int)number;
    else
        say("info string %s must be %s", option->name,
            option->type == SPIN ? "a number" : "true or false");
    return understood;
}

setting settings_change(settings *chosen, char *text) {
    char *value = split_at(text, "value");
    char *name = split_at(text, "name");
    name = tidy(name ? name : text);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (is_word(name, options[i].name))
            return read_value(options + i, value ? take_word(&value) : "", chosen->values + i)
                       ? (setting)i
                       : SETTING_COUNT;
    say("info string there is no option '%s'", name);
    return SETTING_COUNT;
}

#include "options.h"

#include "protocol.h"
#include <string.h>

typedef enum option_type { SPIN, CHECK, BUTTON } option_type;

static const struct option {
    const char *name;
    option_type type;
    int initial, least, most;
} declared[OPTION_COUNT] = {
    [OPTION_HASH] = {"Hash", SPIN, 16, 1, 1 << 20},
    [OPTION_THREADS] = {"Threads", SPIN, 1, 1, SADDLE_MAX_THREADS},
    [OPTION_MULTI_PV] = {"MultiPV", SPIN, 1, 1, 256},
    [OPTION_MOVE_OVERHEAD] = {"Move Overhead", SPIN, 10, 0, 5000},
    [OPTION_SKILL_LEVEL] = {"Skill Level", SPIN, FULL_SKILL, 0, FULL_SKILL},
    [OPTION_PONDER] = {"Ponder", CHECK, 0, 0, 1},
    [OPTION_CHESS_960] = {"UCI_Chess960", CHECK, 0, 0, 1},
    [OPTION_CLEAR_HASH] = {"Clear Hash", BUTTON, 0, 0, 0},
};

option_values options_default(void) {
    option_values initial;
    for (int i = 0; i < OPTION_COUNT; i++)
        initial.values[i] = declared[i].initial;
    return initial;
}

void options_announce(void) {
    for (const struct option *option = declared; option < declared + OPTION_COUNT; option++) {
        if (option->type == SPIN)
            say("option name %s type spin default %d min %d max %d", option->name, option->initial,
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

option_id options_change(option_values *options, char *text) {
    char *value = split_at(text, "value");
    char *name = split_at(text, "name");
    name = tidy(name ? name : text);
    for (int i = 0; i < OPTION_COUNT; i++)
        if (is_word(name, declared[i].name))
            return read_value(declared + i, value ? take_word(&value) : "", options->values + i)
                       ? (option_id)i
                       : OPTION_COUNT;
    say("info string there is no option '%s'", name);
    return OPTION_COUNT;
}

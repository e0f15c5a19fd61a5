#include "request/options.h"

#include "base/error.h"
#include "base/platform/threads.h"
#include "request/choices.h"
#include "text/quantity.h"
#include "text/setting.h"
#include "text/spelling.h"
#include <limits.h>
#include <strings.h>

typedef struct option {
    saddle_option about;
    size_t offset; /* in `settings` */
    const choice *choices;
    enum {
        WORDS,
        SWITCH,
        FROM_0,
        FROM_1,
        LEVEL,
        THREADS,
        STEP,
        SEED,
        COUNT,
        REAL,
        DURATION,
        SIZE
    } parser;
} option;

/* Returns NULL, or what the value should have been. */
static const char *parse(const option *each, const char *text, void *field) {
    switch (each->parser) {
    case SWITCH:
        *(bool *)field = strcasecmp(text, "true") == 0;
        return *(bool *)field || strcasecmp(text, "false") == 0 ? NULL : "true or false";
    case FROM_0:
        return saddle_parse_integer(text, 0, INT_MAX, field) ? NULL : "a whole number from 0 up";
    case FROM_1:
        return saddle_parse_integer(text, 1, INT_MAX, field) ? NULL : "a whole number from 1 up";
    case LEVEL:
        return saddle_parse_integer(text, 1, SADDLE_MAX_LEVEL, field)
                   ? NULL
                   : "a whole number from 1 to 10";
    case THREADS:
        *(int *)field = saddle_processor_count();
        return strcasecmp(text, "all") == 0 ||
                       saddle_parse_integer(text, 1, SADDLE_MAX_THREADS, field)
                   ? NULL
                   : "a number from 1 to 256, or all";
    case STEP:
        *(int *)field = SADDLE_EVERY_STEP;
        return strcasecmp(text, "all") == 0 || saddle_parse_integer(text, 1, INT_MAX, field)
                   ? NULL
                   : "a whole number from 1 up, or all";
    case SEED:
        return saddle_parse_seed(text, field) ? NULL : "a whole number from 0 up, below 2^64";
    case COUNT:
        return saddle_parse_count(text, field) ? NULL : "a number from 1 up, such as 5000 or 2M";
    case REAL:
        return saddle_parse_real(text, field) && *(double *)field >= 0 ? NULL
                                                                       : "a number from 0 up";
    case DURATION:
        return saddle_parse_duration(text, field) ? NULL : "a time such as 100ms, 2s, 5m or 1h";
    case SIZE:
        return saddle_parse_size(text, field) ? NULL : "a size with a unit, such as 256M or 4G";
    default:
        *(const char **)field = text;
        return NULL;
    }
}

/* The ways to read a value, and the groups, that option_list.h names. */
#define AS_INTEGER(how) .about.type = SADDLE_OPTION_INTEGER, .parser = how
#define AS_SWITCH .about.type = SADDLE_OPTION_SWITCH, .parser = SWITCH
#define AS_REAL .about.type = SADDLE_OPTION_REAL, .parser = REAL
#define AS_DURATION .about.type = SADDLE_OPTION_DURATION, .parser = DURATION
#define AS_SIZE .about.type = SADDLE_OPTION_SIZE, .parser = SIZE
#define AS_TEXT .about.type = SADDLE_OPTION_TEXT
#define AS_FILE_NAME .about.type = SADDLE_OPTION_FILE
#define AS_CHOICE(list) .about.type = SADDLE_OPTION_CHOICE, .choices = saddle_##list
#define AS_CHOICES(list) .about.type = SADDLE_OPTION_CHOICES, .choices = saddle_##list
#define IN_GAME "The game"
#define IN_JOB "The job"
#define IN_COURSE "The course"
#define IN_STORE "Stored proofs"
#define IN_LIMITS "Limits and chance"
#define IN_OUTPUT "Output"

static const option options[OPTION_COUNT] = {
#define X(id, type, field, reading, heading, ...)                                                  \
    {.about.name = __VA_ARGS__,                                                                    \
     .about.group = IN_##heading,                                                                  \
     .offset = offsetof(settings, field),                                                          \
     AS_##reading},
#include "request/option_list.h"
#undef X
};

static option_set bit_of(const option *each) {
    return (option_set)1 << (each - options);
}

static unsigned choices_allowed(const command *chosen, const option *each) {
    return chosen && each->choices == saddle_formats ? chosen->formats : ANY_CHOICE;
}

const saddle_option *saddle_option_at(const saddle_command *about, size_t index) {
    for (const option *each = options; each < options + OPTION_COUNT; each++)
        if ((!about || ((const command *)about)->options & bit_of(each)) && index-- == 0)
            return &each->about;
    return NULL;
}

const char *saddle_choice_at(const saddle_command *about, const saddle_option *of, size_t index) {
    const option *each = (const option *)of;
    return each->choices ? saddle_choice_word(each->choices,
                                              choices_allowed((const command *)about, each), index)
                         : NULL;
}

saddle_status saddle_settings_forbid(const settings *asked, option_set forbidden, const char *what,
                                     saddle_error *error) {
    for (const option *each = options; each < options + OPTION_COUNT; each++)
        if (asked->given & forbidden & bit_of(each))
            return SADDLE_REFUSE(error, "%s does not apply to %s", SETTING(each->about.name), what);
    return SADDLE_OK;
}

static saddle_status refuse_option(const command *chosen, const char *name, saddle_error *error) {
    const char *word = name + strspn(name, "-");
    guess meant = saddle_guess_at(word, strlen(word));
    saddle_error_set(error, "unknown option %s; %s takes", saddle_quoted(SETTING(name)).text,
                     chosen->about.name);
    const saddle_option *each = NULL;
    for (size_t i = 0; (each = saddle_option_at(&chosen->about, i)); i++) {
        saddle_error_append(error, " %s", SETTING(each->name));
        saddle_guess_consider(&meant, each->name);
    }
    return saddle_suggest(error, meant.nearest ? SETTING(meant.nearest) : NULL);
}

static saddle_status refuse_value(const option *each, const char *wanted, const char *text,
                                  saddle_error *error) {
    return SADDLE_REFUSE(error, "%s must be %s, not '%s'", SETTING(each->about.name), wanted, text);
}

static saddle_status read_choice(const option *each, unsigned allowed, const char *text, int *value,
                                 saddle_error *error) {
    int found = saddle_choice_find(each->choices, allowed, text);
    if (found >= 0) {
        *value = found;
        return SADDLE_OK;
    }
    refuse_value(each, saddle_choice_list(each->choices, allowed).text, text, error);
    guess meant = saddle_guess_at(text, strlen(text));
    for (const choice *one = each->choices; one->word; one++)
        if (allowed & 1U << one->value)
            saddle_guess_consider(&meant, one->word);
    return saddle_suggest(error, meant.nearest);
}

static saddle_status read_choices(const option *each, const char *text, unsigned *bits,
                                  saddle_error *error) {
    do {
        text += strspn(text, ", ");
        int length = (int)strcspn(text, ", ");
        int bit = 0;
        if (read_choice(each, ANY_CHOICE, saddle_phrase("%.*s", length, text).text, &bit, error))
            return SADDLE_BAD_INPUT;
        *bits |= 1U << bit;
        text += length;
    } while (*text);
    return SADDLE_OK;
}

static saddle_status read_setting(const command *chosen, const saddle_setting *setting,
                                  settings *asked, saddle_error *error) {
    const char *name = setting->option ? setting->option : "";
    const option *each = options;
    while (each < options + OPTION_COUNT && strcmp(each->about.name, name) != 0)
        each++;
    if (each == options + OPTION_COUNT || !(chosen->options & bit_of(each)))
        return refuse_option(chosen, name, error);
    bool is_switch = each->about.type == SADDLE_OPTION_SWITCH;
    const char *text = is_switch && !setting->value ? "true" : setting->value;
    if (!text)
        return SADDLE_REFUSE(error, "%s needs a value (%s)", SETTING(name), each->about.help);

    void *field = (char *)asked + each->offset;
    asked->given |= bit_of(each);
    if (each->about.type == SADDLE_OPTION_CHOICE)
        return read_choice(each, choices_allowed(chosen, each), text, field, error);
    if (each->about.type == SADDLE_OPTION_CHOICES)
        return read_choices(each, text, field, error);
    if (each->parser == WORDS && *(const char **)field)
        return SADDLE_REFUSE(error, "%s is given twice", SETTING(name));
    const char *wanted = parse(each, text, field);
    if (is_switch && !*(bool *)field)
        asked->given &= ~bit_of(each);
    return wanted ? refuse_value(each, wanted, text, error) : SADDLE_OK;
}

/* Text in a file with such a name would only puzzle whoever opens it. */
static bool is_other_format(const char *ending) {
    return saddle_choice_find(saddle_formats, ~FORMAT(TEXT), ending) >= 0 ||
           strcasecmp(ending, "png") == 0 || strcasecmp(ending, "pdf") == 0 ||
           strcasecmp(ending, "xlsx") == 0;
}

/* Unless one is named, it is JSON if asked for, else what the file's name ends with, else text. */
static saddle_status settle_format(const command *chosen, settings *asked, saddle_error *error) {
    if (GIVEN(asked, FORMAT))
        return asked->format == SADDLE_FORMAT_JSON || !asked->json
                   ? SADDLE_OK
                   : SADDLE_REFUSE(error, "%s and %s disagree", SETTING("json"), SETTING("format"));
    const char *ending = asked->out && !chosen->saves_to_out ? strrchr(asked->out, '.') : NULL;
    int format = asked->json ? SADDLE_FORMAT_JSON
                 : ending    ? saddle_choice_find(saddle_formats, chosen->formats, ending + 1)
                             : -1;
    asked->format = format < 0 ? SADDLE_FORMAT_TEXT : (saddle_format)format;
    if (!(chosen->formats & 1U << asked->format))
        return SADDLE_REFUSE(error, "%s needs %s: %s", chosen->about.name, SETTING("format"),
                             saddle_choice_list(saddle_formats, chosen->formats).text);
    if (format < 0 && ending && is_other_format(ending + 1))
        return SADDLE_REFUSE(error, "%s writes %s, not %s; name one with %s", chosen->about.name,
                             saddle_choice_list(saddle_formats, chosen->formats).text, ending + 1,
                             SETTING("format"));
    return SADDLE_OK;
}

saddle_status saddle_settings_read(const command *chosen, const saddle_request *request,
                                   settings *asked, saddle_error *error) {
    *asked = (settings){0};
    for (size_t i = 0; i < request->setting_count; i++)
        if (read_setting(chosen, request->settings + i, asked, error) != SADDLE_OK)
            return SADDLE_BAD_INPUT;
    if (chosen->about.needs_game && !request->game && !request->input)
        return SADDLE_REFUSE(error, "%s needs a game; %s lists them", chosen->about.name,
                             COMMAND("games"));
    if (settle_format(chosen, asked, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    unsigned latex = FORMAT(LATEX) | FORMAT(BEAMER);
    return (1U << asked->format | request->more_formats) & latex || asked->key
               ? SADDLE_OK
               : saddle_settings_forbid(asked, LATEX_OPTIONS, "any format but latex and beamer",
                                        error);
}

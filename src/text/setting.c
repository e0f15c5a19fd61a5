#include "text/setting.h"

static _Thread_local saddle_speller *current_speller;

phrase saddle_spell(const char *command, const char *option, const char *value) {
    phrase spelled = {""};
    if (current_speller) {
        current_speller(command, option, value, spelled.text, sizeof spelled.text);
        return spelled;
    }
    if (option)
        spelled = value ? saddle_phrase("%s=%s", option, value) : saddle_phrase("'%s'", option);
    return command ? saddle_phrase("'%s'%s%s", command, option ? " with " : "", spelled.text)
                   : spelled;
}

saddle_speller *saddle_use_speller(saddle_speller *speller) {
    saddle_speller *before = current_speller;
    current_speller = speller;
    return before;
}

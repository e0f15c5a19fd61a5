#include "render/equilibria/strategy_table.h"

#include "formats/text/quoting.h"
#include "sequence/given_strategy.h"

static void write_set(const solved_game *solved, const char *const names[2], int player, size_t set,
                      FILE *out) {
    enum { DIGITS = 12 };
    string_set actions = {0};
    saddle_action_keys(&solved->game, player, set, &actions);
    mix behaviour = saddle_solved_behaviour(solved, 0, player, set);
    LOCAL_RATIONAL(probability);
    for (slong action = 0; action < behaviour.count; action++) {
        for (int i = 0; i < 3; i++) {
            saddle_write_csv_text(out, i < 2 ? names[i] : key_at(&actions, (size_t)action));
            putc(',', out);
        }
        mix_probability(&behaviour, action, probability);
        fputs(saddle_rational_round(probability, DIGITS).text, out);
        if (solved->public.exact) {
            putc(',', out);
            saddle_rational_write(out, probability, false);
        }
        putc('\n', out);
        saddle_guard_poll(WORK_OF_A_PHRASE);
    }
    saddle_mix_release(&behaviour);
    string_set_release(&actions);
}

void saddle_write_strategy_table(const solved_game *solved, FILE *out) {
    string_set players = {0};
    saddle_player_keys(&solved->game, &players);
    fprintf(out, "player,information set,move,probability%s\n",
            solved->public.exact ? ",exact" : "");
    for (int player = 0; player < solved->player_count; player++) {
        string_set sets = {0};
        saddle_set_keys(&solved->game, player, &sets);
        for (size_t set = 0; set < string_set_count(&sets); set++)
            write_set(solved,
                      (const char *[]){key_at(&players, (size_t)player), key_at(&sets, set)},
                      player, set, out);
        string_set_release(&sets);
    }
    string_set_release(&players);
}

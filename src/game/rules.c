#include "game/rules.h"

const char *saddle_rules_fault(const saddle_rules *rules) {
    if (!rules->movers != !rules->moves_for || !rules->movers != !rules->play_together)
        return "movers, moves_for and play_together go together";
    if (!rules->start || !rules->turn || !rules->payoff || !rules->moves != !rules->play ||
        (!rules->moves && !rules->movers))
        return "its rules need start, turn, moves, play and payoff";
    if ((rules->view || rules->movers) && (rules->threefold_repetition || rules->claimable_draws))
        return DRAWS_NEED_OPEN_TURNS;
    if (rules->players < 0 || rules->players > SADDLE_MAX_PLAYERS)
        return "there must be from 1 to 8 players";
    if (!rules->key && (rules->repeats || rules->canonical))
        return "rules that repeat, or that have canonical, need a key";
    if (rules->weight && !rules->chance)
        return "rules that have weight must set chance";
    if (!(rules->margin >= 0 && rules->margin <= SADDLE_MAX_SCORE))
        return "margin must be from 0 to 4,194,303";
    if (rules->selective && !rules_are_selective(rules))
        return "selective play is for zero-sum games for two without chance, and needs features "
               "and a key or a hash";
    if ((rules->threefold_repetition || rules->claimable_draws) && !rules_are_combinatorial(rules))
        return "threefold_repetition and claimable_draws are for zero-sum games for two without "
               "chance";
    if (rules->threefold_repetition && (!rules->repeats || rules->bounds || rules->candidates))
        return "threefold_repetition needs repeats, and cannot go with bounds or candidates, which "
               "do not see the past";
    if (rules->claimable_draws && !rules->count_moves)
        return "claimable_draws needs count_moves, to say where play may go on";
    return NULL;
}

void saddle_rules_drop_search_hooks(saddle_rules *rules) {
    rules->selective = rules->intractable = false;
    rules->count_moves = NULL;
    rules->canonical = NULL;
    rules->tactical = rules->candidates = NULL;
    rules->value_key = NULL;
    rules->bounds = NULL;
    rules->rank = NULL;
}

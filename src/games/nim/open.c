#include "base/bits.h"
#include "games/nim/nim.h"

static const char *const feature_names[NIM_FEATURES] = {
    [NIM_ALL_PAIRED] = "left the piles in equal pairs",
    [NIM_EVEN_STICKS] = "left an even number of sticks",
    [NIM_TO_MOVE] = "has the initiative",
};

static saddle_status open_nim(const builtin_parameters *parameters, saddle_game **opened,
                              saddle_error *error) {
    int total = 0;
    int largest = 1;
    for (int pile = 0; pile < parameters->count; pile++) {
        if (parameters->numbers[pile] > NIM_MAX_STICKS - total)
            return SADDLE_REFUSE(error, "the piles may hold at most %d sticks in all",
                                 NIM_MAX_STICKS);
        total += parameters->numbers[pile];
        largest = int_max(largest, parameters->numbers[pile]);
    }

    nim_game *game = saddle_game_allocate(sizeof *game, DISPATCH_SELECT(saddle_nim_engine),
                                          &saddle_nim_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->misere = parameters->word > 0;
    game->piles = parameters->count;
    game->pile_bits = bits_needed((uint64_t)largest);
    game->base.shape = (saddle_shape){
        .state_size = ((size_t)game->piles + 1) * sizeof(int),
        .max_moves = int_max(1, total),
        .key_bits = 1 + game->piles * game->pile_bits,
        .score_limit = total + 1,
    };
    saddle_builtin_weigh(&game->base, game->features, feature_names, NIM_FEATURES,
                         saddle_learned_nim);
    saddle_text name = builtin_name(&game->base);
    for (int pile = 0; pile < game->piles; pile++) {
        game->sticks[pile] = parameters->numbers[pile];
        saddle_text_add(&name, "%s%d", pile ? "," : "nim:", game->sticks[pile]);
    }
    saddle_text_add(&name, "%s", game->misere ? ",misere" : "");
    *opened = &game->base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_nim = {
    .about.name = "nim",
    .about.usage = "nim[:PILE,PILE,...][,misere]",
    .about.example = "nim:2,2,misere",
    .about.summary = "Take sticks from one pile; the last stick wins, or with misere loses.",
    .about.parameters = "3,4,5 by default; up to 64 piles, and a million sticks in all.",
    .about.notation = "A move is PILE:STICKS, as in 2:3; a position is the moves so far, or the "
                      "piles: 1,4,5.",
    .defaults = {3, 4, 5},
    .default_count = 3,
    .any_count = true,
    .words = {"normal", "misere", "mis\u00e8re"},
    .open = open_nim,
};

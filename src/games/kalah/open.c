#include "games/builtin.h"
#include "games/kalah/kalah.h"

/* Sowing passes the mover's holes, the mover's store and the other holes, round and round. */
static void work_out_sowings(kalah_game *game, int hole) {
    int holes = game->holes;
    for (int seeds = 1; seeds <= KALAH_MAX_SEEDS; seeds++) {
        kalah_sowing sowing = game->sowings[hole][seeds - 1];
        int place = (hole + seeds) % (2 * holes + 1);
        sowing.added.own[hole]--;
        sowing.last = place < holes ? place : place == holes ? KALAH_STORE : -1;
        if (sowing.last >= 0)
            sowing.added.own[sowing.last]++;
        else
            sowing.added.other[place - holes - 1]++;
        game->sowings[hole][seeds] = sowing;
    }
}

static const char *const feature_names[KALAH_FEATURES] = {
    [KALAH_STORED] = "seeds in the store",          [KALAH_IN_HOLES] = "seeds in the holes",
    [KALAH_HOLES_IN_USE] = "holes in use",          [KALAH_EXTRA_TURNS] = "extra turns ready",
    [KALAH_BEST_CAPTURE] = "largest capture ready", [KALAH_TO_MOVE] = "to move",
};

/* South's holes and store, and then North's. */
static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    const kalah_state *now = state;
    int holes = kalah_of(game)->holes;
    for (int player = 0; player < 2; player++) {
        const kalah_side *side = player == now->own[KALAH_PLAYER] ? &now->own : &now->other;
        for (int i = 0; i <= holes; i++)
            room[player * (holes + 1) + i] = (*side)[i < holes ? i : KALAH_STORE];
    }
    return room;
}

static void name_cell(const saddle_game *game, int cell, saddle_text *name) {
    int holes = kalah_of(game)->holes;
    saddle_text_add(name, "%s", saddle_kalah_notation.players[cell > holes]);
    saddle_text_add(name, cell % (holes + 1) == holes ? "'s store" : "[%d]",
                    cell % (holes + 1) + 1);
}

static void map_cell(const saddle_game *game, int symmetry, int *cell, int *content) {
    (void)content;
    *cell = (*cell + symmetry * (kalah_of(game)->holes + 1)) % game->cells.count;
}

static saddle_status open_kalah(const builtin_parameters *parameters, saddle_game **opened,
                                saddle_error *error) {
    int holes = parameters->numbers[0];
    int seeds = parameters->numbers[1];
    if (holes < 1 || holes > KALAH_MAX_HOLES)
        return SADDLE_REFUSE(error, "there must be from 1 to %d holes a side", KALAH_MAX_HOLES);
    if (seeds < 1 || seeds > KALAH_MAX_SEEDS / (2 * holes))
        return SADDLE_REFUSE(error,
                             "with %d holes a side, the seeds in each must number from 1 to %d",
                             holes, KALAH_MAX_SEEDS / (2 * holes));

    kalah_game *game = saddle_game_allocate(sizeof *game, DISPATCH_SELECT(saddle_kalah_engine),
                                            &saddle_kalah_notation);
    if (!game)
        return SADDLE_OUT_OF_MEMORY(error);
    game->holes = holes;
    game->seeds = seeds;
    game->empty_capture = parameters->word == 1;
    for (int hole = 0; hole < holes; hole++)
        work_out_sowings(game, hole);
    int total = 2 * holes * seeds;
    game->base.shape = (saddle_shape){
        .state_size = sizeof(kalah_state),
        .max_moves = holes,
        .value_key_bits = total + 2 * holes,
        .key_bits = total + 2 * holes + 9, /* and a store and the mover */
        .score_limit = total,
    };
    game->base.cells = (saddle_cells){2 * (holes + 1), read_cells, .name = name_cell,
                                      .symmetries = {1, .exchanges = true, .map_cell = map_cell}};
    saddle_builtin_weigh(&game->base, game->features, feature_names, KALAH_FEATURES,
                         saddle_learned_kalah);
    if (holes == 6 && seeds == 4 && !game->empty_capture)
        game->base.network.file = saddle_builtin_network("kalah.net");
    game->base.one_character_moves = true;
    saddle_text name = builtin_name(&game->base);
    saddle_text_add(&name, "kalah:%d,%d%s", holes, seeds,
                    game->empty_capture ? ",empty-capture" : "");
    *opened = &game->base;
    return SADDLE_OK;
}

const builtin_game saddle_builtin_kalah = {
    .about.name = "kalah",
    .about.usage = "kalah[:HOLES,SEEDS][,empty-capture]",
    .about.example = "kalah:6,3",
    .about.summary = "Sow and capture seeds; it pays the final margin.",
    .about.parameters = "6,4 by default; up to 9 holes a side and 255 seeds in all. With "
                        "empty-capture, a last seed captures even opposite an empty hole.",
    .about.notation = "A move is a hole, from 1 towards the mover's store; a position is the "
                      "moves (361), or South's holes and store and then North's, with commas.",
    .defaults = {6, 4},
    .default_count = 2,
    .words = {"standard", "empty-capture"},
    .open = open_kalah,
};

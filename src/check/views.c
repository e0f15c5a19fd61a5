/* Tests of what players see. Two positions at which a player remembers the same must have the same
 * moves for them, and must agree on whether it is their turn. */
#include "check/properties.h"

static bool inspect_view(inspector *in, int player) {
    const saddle_game *game = in->game;
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        sight seen = saddle_sight_of_view(game, inspector_now(in), player, in->watching.room);
        hashes[i] = random_hash_bytes(seen.bytes, seen.length);
    }
    if (hashes[0] != hashes[1])
        return BLAME(in, "hidden-randomness", "view gave two different answers");
    saddle_draw_view(game, inspector_now(in), player, &(saddle_text){0});
    return saddle_inspect_unchanged(in, "view");
}

/* Follows the line in hand from where it was last followed to, and returns what the players
 * remember at its end. NULL if there is no memory. */
static const recollection *remember_line(inspector *in) {
    const saddle_game *game = in->game;
    for (size_t ply = in->minds.count; ply <= in->line.count; ply++) {
        all_minds now = ply ? array_last(in->minds) : (all_minds){0};
        int mover = ply ? game->rules->turn(game, inspector_state(in, ply - 1)) : SADDLE_CHANCE;
        if ((mover >= 0 && !saddle_observer_move(&in->watching, inspector_state(in, ply - 1),
                                                 in->line.items[ply - 1], now.of + mover)) ||
            !saddle_observer_look(&in->watching, inspector_state(in, ply), now.of) ||
            !array_push(in->minds, now))
            return NULL;
    }
    return array_last(in->minds).of;
}

/* Whether an earlier position with this memory, of this kind, had another digest. */
static bool disagrees(inspector *in, uint32_t memory, bool of_moves, uint64_t digest) {
    uint64_t key = (uint64_t)memory << 1 | of_moves;
    const seen_key *earlier = saddle_inspector_recall(
        in, &in->memories, &key, 64, (seen_key){.digest = digest, .step = in->step});
    if (!earlier || earlier->digest == digest)
        return false;
    saddle_inspector_retrace(in, earlier->step);
    return in->has_other = true;
}

static uint64_t hash_names(const inspector *in) {
    uint64_t digest = 0;
    for (int i = 0; i < in->count; i++) {
        move_name name = saddle_inspector_name(in, in->moves[i]);
        digest +=
            random_mix(random_hash_bytes((const unsigned char *)name.text, strlen(name.text)));
    }
    return digest;
}

bool saddle_inspect_views(inspector *in) {
    enum { MOST_BYTES = 128 << 20 };
    const saddle_game *game = in->game;
    if (!game->rules->view || saddle_observer_bytes(&in->watching) > MOST_BYTES)
        return true;
    const recollection *minds = remember_line(in);
    in->out_of_memory |= !minds;
    int turn = game->rules->turn(game, inspector_now(in));
    bool is_start = minds && !game_is_mid_turn(game, inspector_now(in), turn);
    for (int player = 0; is_start && player < rules_players(game->rules); player++)
        if (!inspect_view(in, player))
            return false;
    if (!minds || turn < 0 || !in->remembers || game_is_broken(game))
        return true;
    if (disagrees(in, minds[turn].memory, true, hash_names(in)))
        return BLAME(in, "unseen-moves",
                     "%s has different moves after these two lines, but cannot tell them apart; "
                     "their view must show all that their moves depend on",
                     saddle_game_player_name(game, turn));
    unsigned movers = game_movers(game, inspector_now(in), turn);
    for (int player = 0; is_start && player < rules_players(game->rules); player++)
        if (disagrees(in, minds[player].memory, false, movers >> player & 1))
            return BLAME(in, "unseen-turn",
                         "it is the turn of %s after only one of these two lines, but they cannot "
                         "tell them apart; their view must show whose turn it is",
                         saddle_game_player_name(game, player));
    return true;
}

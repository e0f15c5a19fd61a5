#include "learn/network/survey.h"

#include "base/bits.h"
#include "base/error.h"
#include "game/payoff.h"

enum { POSITIONS = 200 * 1000, MOST_WORK = 4 * 1000 * 1000, LONGEST_GAME = 1000, MOVE_BITS = 16 };

typedef struct cell_survey {
    uint32_t counts[CELL_CONTENTS];
    uint32_t flipped_bits; /* since the same player's last turn */
} cell_survey;

typedef struct survey {
    const saddle_game *game;
    uint64_t seed;
    int positions, returns, work;
    double payoffs, sum, squares;
    int move_count;
    bool has_move[1 << MOVE_BITS];
    unsigned char last[SADDLE_MAX_PLAYERS + 1][MOST_CELLS];
    cell_survey cells[];
} survey;

static void note_cells(survey *seen, const void *state, int turn) {
    unsigned char room[MOST_CELLS];
    const unsigned char *cells = game_read_cells(seen->game, state, room);
    unsigned char *last = seen->last[turn < 0 ? SADDLE_MAX_PLAYERS : turn];
    for (int i = 0, count = game_cell_count(seen->game); i < count; i++) {
        seen->cells[i].counts[cells[i]]++;
        seen->cells[i].flipped_bits += (uint32_t)bits_count(cells[i] ^ last[i]);
        last[i] = cells[i];
    }
    seen->positions++;
}

static void note_moves(survey *seen, int turn, const saddle_move *moves, int count) {
    int head = seen->game->cells.symmetries.exchanges ? 0 : turn;
    for (int i = 0; turn >= 0 && i < count; i++) {
        bool *has =
            seen->has_move + (network_move_hash(seen->game, head, 0, moves[i]) >> (64 - MOVE_BITS));
        seen->move_count += !*has;
        *has = true;
    }
    seen->work += count;
}

static void note_payoffs(survey *seen, const void *state) {
    const saddle_rules *rules = seen->game->rules;
    for (int player = 0; player < (rules_are_zero_sum(rules) ? 1 : rules_players(rules));
         player++) {
        double payoff = payoff_real(seen->game, game_payoff(seen->game, rules, state, player));
        seen->payoffs++;
        seen->sum += payoff;
        seen->squares += payoff * payoff;
    }
}

static void play_games(survey *seen, unsigned char *states, saddle_move *moves,
                       saddle_watch *watch) {
    const saddle_game *game = seen->game;
    const saddle_rules *rules = game->rules;
    size_t stride = saddle_state_stride(game);
    for (int ply = 0; seen->positions < POSITIONS && seen->work < MOST_WORK && !watch->stopped &&
                      !game_is_broken(game);
         ply++) {
        void *state = states + (size_t)ply % 2 * stride;
        if (ply == 0)
            rules->start(game, state);
        int turn = game_turn(game, rules, state);
        if (turn == SADDLE_GAME_OVER)
            note_payoffs(seen, state);
        int count = turn == SADDLE_GAME_OVER || ply == LONGEST_GAME
                        ? 0
                        : game_check_count(game, rules->moves(game, state, moves));
        watch_spend(watch, game_is_slow_now(game) ? 50000 : 1000);
        if (count == 0) {
            seen->work++;
            ply = -1;
            continue;
        }
        note_cells(seen, state, turn);
        note_moves(seen, turn, moves, count);
        rules->play(game, state,
                    moves[game_draw_move(game, rules, state, turn, moves, count, &seen->seed)],
                    states + (size_t)(ply + 1) % 2 * stride);
    }
}

/* What has been seen in a cell may be seen in its images. */
static void note_images(survey *seen) {
    const saddle_game *game = seen->game;
    for (int symmetry = 1; symmetry < game_symmetry_count(game); symmetry++) {
        for (int cell = 0; game_has_symmetry(game, symmetry) && cell < game_cell_count(game);
             cell++) {
            for (int content = 0; content < CELL_CONTENTS; content++) {
                int image[] = {cell, content};
                game->cells.symmetries.map_cell(game, symmetry, image, image + 1);
                uint32_t *count = seen->cells[image[0]].counts + image[1];
                *count = (uint32_t)int_max((int)*count, (int)seen->cells[cell].counts[content]);
            }
        }
    }
}

/* What is empty, if it ever is, so that an evaluation reads as what each piece adds. */
static int usual_content(const survey *seen, int cell) {
    const uint32_t *counts = seen->cells[cell].counts;
    int usual = 0;
    uint64_t highest = 0;
    for (int content = 0; content < CELL_CONTENTS; content++) {
        cell_name name = {""};
        if (counts[content])
            game_name_content(seen->game, cell, content, &name);
        uint64_t claim = counts[content] + (content_is_empty(name.text) ? POSITIONS : 0);
        usual = claim > highest ? content : usual;
        highest = claim > highest ? claim : highest;
    }
    return usual;
}

/* A plain byte with many scattered values is taken for a piece of a bitboard. If half of its bits
 * change at every turn, it is a piece of a hash, and of no use. */
static void list_cell(const survey *seen, int cell, FILE *out) {
    enum { FEW = 16, MOST_COUNTED = 160 };
    const cell_survey *found = seen->cells + cell;
    int usual = usual_content(seen, cell);
    int distinct = 0;
    int runs = 0;
    for (int content = 0; content < CELL_CONTENTS; content++) {
        distinct += found->counts[content] > 0;
        runs +=
            found->counts[content] && !found->counts[(content + CELL_CONTENTS - 1) % CELL_CONTENTS];
    }
    cell_name name;
    bool is_plain = game_name_content(seen->game, cell, usual, &name);
    bool fills_bits = bits_count((uint64_t)distinct) == 1 && found->counts[distinct - 1];
    bool is_bits = is_plain && distinct >= FEW &&
                   (runs > distinct / 8 + 1 || distinct > MOST_COUNTED || fills_bits);
    if (distinct < 2 || (is_bits && found->flipped_bits > 3.5 * seen->positions))
        return;
    fputs(game_name_cell(seen->game, cell).text, out);
    for (int step = 0; !is_bits && step < CELL_CONTENTS; step++) {
        int content = (usual + step) % CELL_CONTENTS;
        game_name_content(seen->game, cell, content, &name);
        if (found->counts[content])
            fprintf(out, "\t%s", name.text);
    }
    fputc('\n', out);
}

static saddle_status make_network(const survey *seen, saddle_weights **weights,
                                  saddle_error *error) {
    const saddle_game *game = seen->game;
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return SADDLE_OUT_OF_MEMORY(error);
    for (int cell = 0; cell < game_cell_count(game); cell++)
        list_cell(seen, cell, out);
    bool is_written = !ferror(out);
    int slots = int_min(NETWORK_MOST_SLOTS, 1 << bits_needed(8 * (uint64_t)seen->move_count + 1));
    slots = rules_take_network_order(game->rules) ? slots : 1;
    saddle_status status =
        fclose(out) == 0 && is_written && text
            ? saddle_network_weights_new(game, text, length, slots, weights, error)
            : SADDLE_OUT_OF_MEMORY(error);
    free(text);
    if (status == SADDLE_OK && !game->rules->win_draw_loss && seen->payoffs > 0) {
        network *net = (*weights)->network;
        net->centre = game->cells.symmetries.exchanges ? 0 : seen->sum / seen->payoffs;
        net->spread =
            fmax(payoff_real(game, 1) / 2,
                 sqrt(fmax(0, seen->squares / seen->payoffs - net->centre * net->centre)));
    }
    return status;
}

saddle_status saddle_network_for_game(const saddle_game *game, uint64_t seed, saddle_watch *watch,
                                      saddle_weights **weights, saddle_error *error) {
    survey *seen = calloc(1, sizeof *seen + (size_t)game_cell_count(game) * sizeof(cell_survey));
    unsigned char *states = calloc(2, saddle_state_stride(game));
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    saddle_status status = seen && states && moves ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    if (seen && states && moves) {
        seen->game = game;
        seen->seed = seed;
        play_games(seen, states, moves, watch);
        note_images(seen);
        status = saddle_game_status(game, error);
        if (status == SADDLE_OK && seen->move_count == 0 && !watch->stopped)
            status = SADDLE_REFUSE(
                error, "no player of %s ever moves, so there is nothing to learn", game->name);
        if (status == SADDLE_OK)
            status = make_network(seen, weights, error);
    }
    free(seen);
    free(states);
    free(moves);
    return status;
}

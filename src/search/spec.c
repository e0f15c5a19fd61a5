/* Making a game from a user's rules. */
#include "base/error.h"
#include "base/options.h"
#include "game/cells.h"
#include "game/information/joint_rules.h"
#include "game/notation/movetext.h"
#include "game/notation/named_moves.h"
#include "game/payoff.h"
#include "kernels_digest.h"
#include "search/runtime_engine.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct specified_game {
    joint_game head;
    saddle_game_spec spec;
    saddle_notation notation;
} specified_game;

static const saddle_game_spec *spec_of(const saddle_game *game) {
    return &((const specified_game *)game)->spec;
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *text) {
    char name[SADDLE_MOVE_NAME_SIZE] = "";
    if (!spec_of(game)->name_move) {
        saddle_text_add(text, "%u", move);
        return;
    }
    spec_of(game)->name_move(game, state, move, name);
    saddle_text_add(text, "%.*s", SADDLE_MOVE_NAME_SIZE - 1, name);
}

typedef size_t state_printer(const saddle_game *game, const void *state, char *buffer, size_t size);

static void add_printed(state_printer *print, const saddle_game *game, const void *state,
                        saddle_text *text) {
    size_t room = text->length < text->size ? text->size - text->length : 0;
    if (print)
        text->length += print(game, state, room ? text->buffer + text->length : NULL, room);
}

static void draw(const saddle_game *game, const void *state, saddle_text *drawing) {
    add_printed(spec_of(game)->draw, game, state, drawing);
}

/* As text if it is that, and else in hexadecimal. */
static void show_bytes(const char *view, size_t length, saddle_text *drawing) {
    bool is_text = true;
    for (size_t i = 0; i < length; i++)
        is_text &= (unsigned char)view[i] >= ' ' || view[i] == '\n';
    if (is_text)
        saddle_text_add(drawing, "%.*s", (int)length, view);
    for (size_t i = 0; !is_text && i < length; i++)
        saddle_text_add(drawing, "%s%02x", i ? " " : "", (unsigned char)view[i]);
    saddle_text_add(drawing, "%s",
                    is_text && (length == 0 || view[length - 1] == '\n') ? "" : "\n");
}

static void draw_view(const saddle_game *game, const void *state, int player,
                      saddle_text *drawing) {
    char *view = malloc(SADDLE_MAX_VIEW_SIZE);
    if (!view) {
        saddle_game_fail(game, "out of memory");
        return;
    }
    size_t length = game->rules->view(game, state, player, view);
    length = length < SADDLE_MAX_VIEW_SIZE ? length : SADDLE_MAX_VIEW_SIZE;
    size_t room = drawing->length < drawing->size ? drawing->size - drawing->length : 0;
    if (spec_of(game)->draw_view)
        drawing->length += spec_of(game)->draw_view(
            game, view, length, player, room ? drawing->buffer + drawing->length : NULL, room);
    else
        show_bytes(view, length, drawing);
    free(view);
}

static void write_board(const saddle_game *game, const void *state, saddle_text *text) {
    add_printed(spec_of(game)->write_board, game, state, text);
}

static saddle_reading read_board(const saddle_game *game, saddle_board_text *board, void *state,
                                 saddle_error *error) {
    const char *text = skip_spaces(board->text);
    saddle_error cause = {""};
    size_t length = *text ? spec_of(game)->read_board(game, text, state, &cause) : 0;
    if (length == 0 && !*cause.message)
        return SADDLE_READ_UNKNOWN;
    if (length == 0) {
        saddle_error_set(error, "%.*s", (int)sizeof cause.message - 1, cause.message);
        return SADDLE_READ_REFUSED;
    }
    saddle_joint_rules_adopt(game, state, state);
    board->length = (size_t)(text - board->text) + strnlen(text, length);
    board->player = int_max(0, game->rules->turn(game, state));
    return SADDLE_READ_OK;
}

static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    game->rules->cells(game, state, room);
    return room;
}

static void name_cell(const saddle_game *game, int cell, saddle_text *name) {
    const saddle_game_spec *spec = spec_of(game);
    if (cell < spec->board_rows * spec->board_columns)
        saddle_text_add(name, "board[%d][%d]", cell / spec->board_columns,
                        cell % spec->board_columns);
    else
        saddle_text_add(name, "cell %d", cell);
}

/* NULL, or what is wrong. */
static const char *fault_in_spec(const saddle_game_spec *spec, const saddle_rules *rules) {
    if (spec->state_size < 1 || spec->state_size > SADDLE_MAX_STATE_SIZE)
        return "state_size must be from 1 to 131,072";
    if (spec->max_moves < 1 || spec->max_moves > SADDLE_MAX_MOVES)
        return "max_moves must be from 1 to 1,048,576";
    if (rules->key && (spec->key_bits < 1 || spec->key_bits > 64 * SADDLE_MAX_KEY_WORDS))
        return "with a key, key_bits must be from 1 to 8,192";
    if (rules->key && rules->movers && spec->key_bits > 64 * SADDLE_MAX_KEY_WORDS - JOINT_KEY_BITS)
        return "with simultaneous moves, key_bits must be at most 7,936";
    if (rules->value_key &&
        (spec->value_key_bits < 1 || spec->value_key_bits > 64 * SADDLE_MAX_KEY_WORDS))
        return "with a value_key, value_key_bits must be from 1 to 8,192";
    if (spec->score_limit < 0 || spec->score_limit > SADDLE_MAX_SCORE)
        return "score_limit must be at most 4,194,303";
    if (spec->payoff_denominator < 0 ||
        spec->payoff_denominator > (rules->win_draw_loss ? 1 : MOST_PAYOFF_DENOMINATOR))
        return "payoff_denominator must be at most 1,000,000, and does not go with win_draw_loss";
    if (spec->feature_count < 0 || spec->feature_count > SADDLE_MAX_FEATURES ||
        (spec->feature_count > 0 && spec->features) != (rules->features != NULL))
        return "the rules' features function and the spec's list of 1 to 65,536 features go "
               "together";
    for (int i = 0; spec->features && i < spec->feature_count; i++)
        if (!spec->features[i].name || !isfinite(spec->features[i].weight))
            return "every feature needs a name and a finite weight";
    if (rules->cells && (spec->cell_count < 1 || spec->cell_count > MOST_CELLS ||
                         spec->board_rows < 0 || spec->board_columns < 0 ||
                         (int64_t)spec->board_rows * spec->board_columns > spec->cell_count))
        return "with cells, cell_count must be from 1 to 4,096, and hold the board's rows and "
               "columns";
    if (!spec->read_board != !spec->write_board)
        return "read_board and write_board go together";
    return NULL;
}

/* The list has room to spare, so that saddle_check gets to see a `max_moves` that is too small. */
static bool look_at_first_moves(saddle_game *game) {
    void *state = malloc(saddle_state_stride(game));
    saddle_move *moves = malloc((size_t)2 * SADDLE_MAX_MOVES * sizeof *moves);
    if (state && moves) {
        game->rules->start(game, state);
        game->one_character_moves =
            game->rules->turn(game, state) != SADDLE_GAME_OVER && game->shape.max_moves <= 64 &&
            saddle_names_are_characters(game, state, moves, game->rules->moves(game, state, moves));
    }
    bool looked = state && moves;
    free(state);
    free(moves);
    return looked;
}

static void fill_in(specified_game *game) {
    const saddle_game_spec *spec = &game->spec;
    const saddle_rules *rules = &game->head.rules;
    bool has_no_longest = rules->win_draw_loss && rules->repeats && !rules->bounds;
    game->head.base.context = spec->context;
    game->head.base.rules = rules;
    game->head.base.slow = spec->slow;
    game->head.base.repeats_unstated = spec->repeats_unstated;
    game->head.base.used_size = spec->used_size;
    game->head.base.notation = &game->notation;
    game->head.base.shape = (saddle_shape){
        .state_size = spec->state_size,
        .max_moves = spec->max_moves,
        .key_bits = spec->key_bits,
        .value_key_bits = spec->value_key_bits,
        .score_limit = spec->score_limit && !has_no_longest ? spec->score_limit : SADDLE_MAX_SCORE,
    };
    game->head.base.payoff_denominator = int_max(1, spec->payoff_denominator);
    game->head.base.evaluation =
        (saddle_evaluation){spec->features, rules->features ? spec->feature_count : 0};
    if (rules->cells)
        game->head.base.cells = (saddle_cells){spec->cell_count, read_cells, .name = name_cell};
    game->notation = (saddle_notation){.name_move = name_move,
                                       .read_move = saddle_read_named_move,
                                       .draw = draw,
                                       .draw_view = draw_view,
                                       .read_board = spec->read_board ? read_board : NULL,
                                       .write_board = spec->write_board ? write_board : NULL};
    for (int player = 0; spec->player_names && player < rules_players(rules); player++)
        game->notation.players[player] = spec->player_names[player];
    saddle_text name = {.buffer = game->head.base.name, .size = sizeof game->head.base.name};
    saddle_text_add(&name, "%s", spec->name);
    if (rules->movers)
        saddle_joint_rules_install(&game->head);
}

saddle_status saddle_game_new(const saddle_game_spec *given, saddle_game **game,
                              saddle_error *error) {
    *game = NULL;
    saddle_game_spec spec;
    saddle_rules rules;
    if (saddle_options_read(&spec, sizeof spec, given, NULL) != SADDLE_OK ||
        saddle_options_read(&rules, sizeof rules, spec.rules, NULL) != SADDLE_OK)
        return SADDLE_REFUSE(error,
                             "a game's spec and its rules must each have size set to their sizeof");
    spec.name = spec.name ? spec.name : "the game";
    const char *fault = saddle_rules_fault(&rules);
    fault = fault ? fault : fault_in_spec(&spec, &rules);
    if (fault)
        return SADDLE_REFUSE(error, "%s: %s", spec.name, fault);

    bool is_open = !rules.view && !rules.movers;
    if (!is_open)
        saddle_rules_drop_search_hooks(&rules);
    bool is_compiled =
        spec.engine && is_open && strcmp(spec.engine->digest, SADDLE_KERNELS_DIGEST) == 0;
    specified_game *made = saddle_game_allocate(
        sizeof *made, is_compiled ? spec.engine : &saddle_runtime_engine, NULL);
    if (!made)
        return SADDLE_OUT_OF_MEMORY(error);
    made->spec = spec;
    made->head.rules = rules;
    fill_in(made);
    if (!look_at_first_moves(&made->head.base)) {
        saddle_game_free(&made->head.base);
        return SADDLE_OUT_OF_MEMORY(error);
    }
    *game = &made->head.base;
    return SADDLE_OK;
}

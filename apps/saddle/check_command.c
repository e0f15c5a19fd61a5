#include "board.h"
#include "progress.h"

/* What was found, whether by playing or by reading a script's declarations. */
typedef struct check_result {
    const char *name;
    const saddle_inspection *inspection;
    const saddle_fault *contradiction;
} check_result;

static size_t fault_count(const check_result *result) {
    return result->inspection->fault_count + (result->contradiction != NULL);
}

static const saddle_fault *fault_at(const check_result *result, size_t index) {
    return index < result->inspection->fault_count ? result->inspection->faults[index]
                                                   : result->contradiction;
}

static bool on_progress(void *context, const saddle_inspection *so_far) {
    (void)context;
    if (progress_due(so_far->seconds))
        progress_show(so_far->seconds,
                      phrase_of("%d games, %zu faults", so_far->games, so_far->fault_count).text);
    return !ending_is_asked();
}

static json_t *line_json(const saddle_moves *moves) {
    return moves ? board_moves_json(moves->names, moves->count) : json_null();
}

static json_t *as_json(const check_result *result) {
    json_t *faults = json_array();
    for (size_t i = 0; i < fault_count(result); i++) {
        const saddle_fault *fault = fault_at(result, i);
        faults = json_appended(faults, json_pack("{ss ss so so}", "kind", fault->kind, "message",
                                                 fault->message, "moves", line_json(fault->moves),
                                                 "other_moves", line_json(fault->other_moves)));
    }
    return json_pack("{sb so si sI sf}", "ok", fault_count(result) == 0, "faults", faults, "games",
                     result->inspection->games, "positions",
                     (json_int_t)result->inspection->positions, "seconds",
                     result->inspection->seconds);
}

static void print_line(FILE *out, const char *title, const saddle_moves *moves) {
    if (moves && moves->count == 0)
        fprintf(out, "%s none; it is the start\n", title);
    else if (moves)
        board_print_moves(out, title, moves->names, moves->count);
}

static void print_result(FILE *out, const check_result *result) {
    const saddle_inspection *inspection = result->inspection;
    for (size_t i = 0; i < fault_count(result); i++) {
        const saddle_fault *fault = fault_at(result, i);
        fprintf(out, "%s: %s\n", fault->kind, fault->message);
        print_line(out, "  Moves:", fault->moves);
        print_line(out, "  Other:", fault->other_moves);
        fputc('\n', out);
    }
    phrase faults = fault_count(result) ? phrase_count(fault_count(result), "fault", "faults")
                                        : phrase_of("no fault");
    if (inspection->positions == 0)
        fprintf(out, "%s: %s found in reading it.\n", result->name, faults.text);
    else
        fprintf(out, "%s: %s found in %s (%s, %s).\n", result->name, faults.text,
                phrase_count((uint64_t)inspection->games, "random game", "random games").text,
                phrase_count(inspection->positions, "position", "positions").text,
                phrase_duration(inspection->seconds).text);
}

static cli_status play_games(const request *asked, const saddle_input *input,
                             saddle_inspection **inspection) {
    saddle_position *position = NULL;
    cli_status status = asked->position || asked->moves
                            ? cli_open_position(asked, input->game, &position)
                            : CLI_DONE;
    saddle_check_options options = {.size = sizeof options,
                                    .position = position,
                                    .claims = input->declared,
                                    .games = asked->games,
                                    .seconds = asked->seconds,
                                    .seed = asked->seed,
                                    .on_progress = on_progress};
    saddle_error error;
    progress_begin();
    if (status == CLI_DONE)
        status = cli_check(saddle_check(input->game, &options, inspection, &error), NULL, &error);
    progress_clear();
    saddle_position_free(position);
    return status;
}

static cli_status run_check(const request *asked, const saddle_input *input, FILE *out) {
    static const saddle_inspection no_games = {0};
    saddle_classification *kind = NULL;
    saddle_inspection *inspection = NULL;
    saddle_error error;
    /* A fault in the rules is for the games to find, with the moves that show it. */
    saddle_classify_options as_declared = {.size = sizeof as_declared, .skip_exploring = true};
    cli_status status =
        cli_check(saddle_classify_within(input, &as_declared, &kind, &error), NULL, &error);
    if (status == CLI_DONE && input->game)
        status = play_games(asked, input, &inspection);
    if (status == CLI_DONE && kind) {
        saddle_fault contradiction = {.kind = "false-property", .message = kind->contradiction};
        check_result result = {input->game ? saddle_game_name(input->game) : asked->game,
                               inspection ? inspection : &no_games,
                               kind->contradiction ? &contradiction : NULL};
        if (wants_json(asked))
            status = output_json(out, as_json(&result));
        else
            print_result(out, &result);
        if (status == CLI_DONE)
            status = fault_count(&result) ? CLI_FAULT_FOUND
                     : ending_is_asked()  ? CLI_STOPPED
                                          : CLI_DONE;
    }
    saddle_inspection_free(inspection);
    saddle_classification_free(kind);
    return status;
}

const command check_command = {
    .name = "check",
    .summary = "Play random games to find mistakes in a game's rules.",
    .about = "GAME is your own rules, in a .lua or .so file. There is a whole game below; the "
             "tutorial and the examples show "
             "more (see FILES in 'man saddle'). Each fault comes with moves that show "
             "it, and the exit status is then 1.",
    .examples = "  saddle check my-game.lua\n"
                "  saddle check my-game.so --time 30s --seed 2\n"
                "\n"
                "  -- my-game.lua: take 1 to 3 of 21 sticks in turn; who takes the last loses.\n"
                "  return {\n"
                "    start = function() return { sticks = 21, player = 1 } end,\n"
                "    turn = function(s) if s.sticks > 0 then return s.player end end,\n"
                "    moves = function(s)\n"
                "      local moves = {}\n"
                "      for take = 1, math.min(3, s.sticks) do moves[take] = take end\n"
                "      return moves\n"
                "    end,\n"
                "    play = function(s, take)\n"
                "      s.sticks, s.player = s.sticks - take, 3 - s.player\n"
                "    end,\n"
                "    winner = function(s) return s.player end,\n"
                "  }\n",
    .options = GAME_OPTIONS | FILE_OPTIONS | OPTION(GAMES),
    .formats = FORMAT(TEXT) | FORMAT(JSON),
    .takes_properties = true,
    .run = run_check,
};

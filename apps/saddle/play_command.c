#include "board.h"
#include "options.h"
#include "pgn_file.h"
#include "prompt.h"
#include "thinking.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A position in which the person had to move, kept for undo. */
typedef struct earlier_turn {
    struct earlier_turn *before;
    saddle_position *position;
} earlier_turn;

typedef struct session {
    const request *asked;
    const saddle_game *game;
    FILE *out;
    saddle_position *position;
    thinker computer;
    saddle_budget budget;
    uint64_t dice;
    unsigned people; /* a bit for each seat */
    unsigned moved_by_people, moved_by_computer;
    earlier_turn *earlier;
    pgn_file record;
    bool needs_drawing, has_quit;
    saddle_error error;
} session;

enum { WORD_HINT, WORD_UNDO, WORD_MOVES, WORD_BOARD, WORD_SWAP, WORD_HELP, WORD_QUIT };
static const char *const words[] = {"hint", "undo", "moves", "board",  "swap",
                                    "help", "quit", "exit",  "resign", NULL};

static cli_status checked(session *playing, saddle_status status) {
    return cli_check(status, NULL, &playing->error);
}

static cli_status read_side(const char *side, const saddle_game *game, unsigned *people) {
    static const char *const ordinals[] = {"first", "second", "third", "fourth"};
    int players = saddle_game_player_count(game);
    *people = strcasecmp(side, "both") == 0 || strcasecmp(side, "all") == 0 ? ~0U : 0;
    for (int player = players - 1; player >= 0; player--)
        if (strcasecmp(side, saddle_game_player_name(game, player)) == 0 ||
            strcmp(side, phrase_of("%d", player + 1).text) == 0 ||
            (player < 4 && strcasecmp(side, ordinals[player]) == 0))
            *people = 1U << player;
    if (*people)
        return CLI_DONE;
    return cli_complain(CLI_BAD_INPUT,
                        "--side must be first, second, a number up to %d, a name such "
                        "as %s, or all, not '%s'",
                        players, saddle_game_player_name(game, 0), side);
}

static cli_status play_named(session *playing, const char *name) {
    playing->needs_drawing = true;
    return checked(playing, saddle_position_play(playing->position, name, &playing->error));
}

static cli_status take_computer_turn(session *playing) {
    const saddle_advice *advice = NULL;
    const char *mover = board_mover(playing->game, playing->position);
    fflush(playing->out);
    cli_status status = checked(playing, saddle_think(playing->computer.opponent, playing->position,
                                                      &playing->budget, &advice, &playing->error));
    if (status != CLI_DONE || !advice)
        return status;
    playing->moved_by_computer |= 1U << saddle_position_player(playing->position);
    fprintf(playing->out, "%s plays %s.\n", mover, advice->move_name);
    return play_named(playing, advice->move_name);
}

static cli_status take_chance_turn(session *playing) {
    char name[SADDLE_MOVE_NAME_SIZE];
    cli_status status =
        checked(playing, saddle_position_play_random(playing->position, &playing->dice, name,
                                                     &playing->error));
    if (status == CLI_DONE)
        fprintf(playing->out, "Chance gives %s.\n", name);
    playing->needs_drawing = true;
    return status;
}

/* It is at full strength, whatever the level. */
static cli_status give_hint(session *playing) {
    saddle_budget budget = {.size = sizeof budget,
                            .seconds = playing->budget.level ? 0 : playing->budget.seconds};
    const saddle_advice *advice = NULL;
    cli_status status = checked(playing, saddle_think(playing->computer.opponent, playing->position,
                                                      &budget, &advice, &playing->error));
    if (advice && advice->move_name)
        fprintf(playing->out, "Try %s: %s.\n", advice->move_name, thinking_outlook(advice).text);
    return status;
}

static void undo(session *playing) {
    earlier_turn *last = playing->earlier;
    saddle_position_free(playing->position);
    playing->position = last->position;
    playing->earlier = last->before;
    playing->needs_drawing = true;
    free(last);
}

static cli_status play_persons_move(session *playing, const char *name) {
    earlier_turn *turn = calloc(1, sizeof *turn);
    if (!turn)
        return cli_out_of_memory();
    playing->moved_by_people |= 1U << saddle_position_player(playing->position);
    turn->before = playing->earlier;
    playing->earlier = turn;
    cli_status status =
        checked(playing, saddle_position_copy(playing->position, &turn->position, &playing->error));
    return status == CLI_DONE ? play_named(playing, name) : status;
}

static cli_status obey(session *playing, size_t word, const saddle_moves *moves) {
    int players = saddle_game_player_count(playing->game);
    switch (word) {
    case WORD_HINT:
        return give_hint(playing);
    case WORD_UNDO:
        if (playing->earlier)
            undo(playing);
        else
            fputs("You have made no move to take back.\n", playing->out);
        break;
    case WORD_MOVES:
        board_print_moves(playing->out, "Moves:", moves->names, moves->count);
        break;
    case WORD_BOARD:
        playing->needs_drawing = true;
        break;
    case WORD_SWAP:
        playing->people = 1U << (saddle_position_player(playing->position) + 1) % players;
        break;
    case WORD_HELP:
        fputs("Type a move; Tab completes it. Or:\n"
              "  moves  list the legal moves     hint  ask for a good one\n"
              "  undo   take back your move      swap  hand this side to the computer\n"
              "  board  draw the board again     quit  leave\n",
              playing->out);
        break;
    default:
        playing->has_quit = true;
    }
    return CLI_DONE;
}

/* The one move that `differs` finds no fault with, or NULL. */
static const char *only_move(const saddle_moves *moves, const char *typed,
                             int (*differs)(const char *name, const char *typed)) {
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < moves->count; i++) {
        if (differs(moves->names[i], typed) == 0) {
            found = moves->names[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* "r" may stand for roll, but "1" never for 12. */
static int is_not_begun_by(const char *name, const char *typed) {
    return strpbrk(name, "0123456789") || strncasecmp(name, typed, strlen(typed)) != 0;
}

static cli_status take_line(session *playing, const char *line, const saddle_moves *moves) {
    const char *move = only_move(moves, line, strcmp);
    move = move ? move : only_move(moves, line, strcasecmp);
    for (size_t word = 0; !move && words[word]; word++)
        if (strcasecmp(line, words[word]) == 0 || (word == WORD_HELP && strcmp(line, "?") == 0))
            return obey(playing, word, moves);
    move = move ? move : only_move(moves, line, is_not_begun_by);
    char name[SADDLE_MOVE_NAME_SIZE];
    if (!move && moves->count == 0)
        snprintf(playing->error.message, sizeof playing->error.message, "the game is over");
    else if (move ||
             saddle_position_name_move(playing->position, line, name, &playing->error) == SADDLE_OK)
        return play_persons_move(playing, move ? move : name);
    fprintf(playing->out, "That is not a legal move, nor a command (see help): %s.\n",
            playing->error.message);
    return moves->count ? obey(playing, WORD_MOVES, moves) : CLI_DONE;
}

/* A finished game still takes undo. */
static cli_status take_persons_turn(session *playing) {
    bool over = saddle_position_is_over(playing->position);
    cli_status status = CLI_DONE;
    if (playing->needs_drawing) {
        fputc('\n', playing->out);
        status = board_print(playing->out, playing->game, playing->position, false);
        if (over && status == CLI_DONE)
            board_print_ending(playing->out, playing->game, playing->position);
    }
    playing->needs_drawing = false;
    saddle_moves *moves = NULL;
    if (status == CLI_DONE)
        status =
            checked(playing, saddle_position_moves(playing->position, &moves, &playing->error));
    if (!moves)
        return status;
    phrase prompt =
        phrase_of("%s> ", over ? "undo or quit" : board_mover(playing->game, playing->position));
    char *line = prompt_read(prompt.text, moves, words, playing->out);
    playing->has_quit = !line;
    if (!line)
        fputc('\n', playing->out);
    else if (*line)
        status = take_line(playing, line, moves);
    free(line);
    saddle_moves_free(moves);
    return status;
}

/* A record in a file is revised at every turn, so that Ctrl-C loses nothing. */
static cli_status keep_record(session *playing) {
    bool has_begun = playing->moved_by_people | playing->moved_by_computer;
    if (!has_begun || (playing->record.passing.stream && !playing->has_quit))
        return CLI_DONE;
    phrase computer = playing->budget.level ? phrase_of("saddle, level %d", playing->budget.level)
                                            : phrase_of("saddle");
    unsigned computers = playing->moved_by_computer & ~playing->moved_by_people;
    saddle_pgn_tags tags = {.size = sizeof tags,
                            .event = "saddle play",
                            .white = computers & 1 ? computer.text : NULL,
                            .black = computers & 2 ? computer.text : NULL};
    return (playing->record.passing.stream ? pgn_file_add : pgn_file_revise)(
        &playing->record, playing->position, &tags);
}

static cli_status play_session(session *playing) {
    cli_status status = pgn_file_open(&playing->record, playing->asked, playing->position);
    if (status == CLI_DONE) {
        fprintf(playing->out, "%s. Type a move, or help.\n", saddle_game_name(playing->game));
        board_print_note(playing->out, playing->game);
    }
    while (status == CLI_DONE && !playing->has_quit) {
        int player = saddle_position_player(playing->position);
        if (player == SADDLE_CHANCE)
            status = take_chance_turn(playing);
        else if (playing->people >> player & 1 || saddle_position_is_over(playing->position))
            status = take_persons_turn(playing);
        else
            status = take_computer_turn(playing);
        if (status == CLI_DONE)
            status = keep_record(playing);
        if (status == CLI_DONE)
            status = output_flush(playing->out);
    }
    return pgn_file_close(&playing->record, status);
}

static cli_status run_play(const request *asked, const saddle_input *input, FILE *out) {
    const double longest_wait_at_a_level = 3;
    session playing = {.asked = asked,
                       .game = input->game,
                       .out = out,
                       .dice = thinking_seed(asked, true),
                       .needs_drawing = true};
    cli_status status = thinking_needs_rules(input, "play");
    if (status == CLI_DONE)
        status = thinking_budget(asked, &playing.budget);
    if (status == CLI_DONE)
        status = cli_open_position(asked, input->game, &playing.position);
    if (status == CLI_DONE && asked->side)
        status = read_side(asked->side, input->game, &playing.people);
    if (status == CLI_DONE)
        status = thinking_open(asked, input->game, playing.dice, &playing.computer);
    if (status == CLI_DONE) {
        int mover = saddle_position_player(playing.position);
        playing.people = asked->side ? playing.people : 1U << (mover < 0 ? 0 : mover);
        if (asked->level && !ASKED_FOR(asked, TIME))
            playing.budget.seconds = longest_wait_at_a_level;
        status = play_session(&playing);
    }
    while (playing.earlier)
        undo(&playing);
    saddle_position_free(playing.position);
    return thinking_close(asked, &playing.computer, status);
}

const command play_command = {
    .name = "play",
    .summary = "Play against the computer in the terminal.",
    .about =
        ABOUT_BOARDS "Type a move, or hint, undo, moves, swap, board, help or quit. Tab completes.",
    .examples = "  saddle play connect4 --level 4\n"
                "  saddle play othello --side second --time 2s\n"
                "  saddle play chess --level 5 --pgn game.pgn\n"
                "  saddle play connect4:6x5 --store 6x5.db\n"
                "  saddle play my-game.lua\n",
    .options = GAME_OPTIONS | OPTION(AS) | BUDGET_OPTIONS | OPTION(SIDE) | OPTION(PGN),
    .formats = FORMAT(TEXT),
    .converses = true,
    .run = run_play,
};

#include "render/board/best_report.h"
#include "request/commands/commands.h"
#include "request/commands/play_news.h"
#include "request/computer.h"
#include "request/files/pgn_file.h"
#include "request/input.h"
#include "request/prompt.h"
#include <stdlib.h>
#include <strings.h>

/* A position in which the person had to move, kept for undo. */
typedef struct earlier_turn {
    struct earlier_turn *before;
    saddle_position *position;
} earlier_turn;

typedef struct session {
    run *job;
    FILE *out;
    saddle_position *position;
    computer player;
    uint64_t dice;
    unsigned people; /* a bit for each seat */
    unsigned moved_by_people, moved_by_computer;
    earlier_turn *earlier;
    pgn_file record;
    play_news news;
    int viewer; /* the person who last had the screen */
    bool needs_drawing, has_quit;
} session;

enum { WORD_HINT, WORD_UNDO, WORD_MOVES, WORD_BOARD, WORD_SWAP, WORD_HELP, WORD_QUIT };
static const char *const words[] = {"hint", "undo", "moves", "board",  "swap",
                                    "help", "quit", "exit",  "resign", NULL};

static const char *mover_name(const session *playing) {
    return saddle_mover_name(
        (position_report){.game = playing->job->game, .position = playing->position});
}

static saddle_status read_side(run *job, unsigned *people) {
    static const char *const ordinals[] = {"first", "second", "third", "fourth"};
    const char *side = job->asked.side;
    const saddle_game *game = job->game;
    int players = saddle_game_player_count(game);
    *people = strcasecmp(side, "both") == 0 || strcasecmp(side, "all") == 0 ? ~0U : 0;
    for (int player = players - 1; player >= 0; player--)
        if (strcasecmp(side, saddle_game_player_name(game, player)) == 0 ||
            strcmp(side, saddle_phrase("%d", player + 1).text) == 0 ||
            (player < 4 && strcasecmp(side, ordinals[player]) == 0))
            *people = 1U << player;
    if (*people)
        return SADDLE_OK;
    return RUN_REFUSE(
        job, "%s must be first, second, a number up to %d, a name such as %s, or all, not '%s'",
        SETTING("side"), players, saddle_game_player_name(game, 0), side);
}

static saddle_status take_in_position(session *playing) {
    playing->needs_drawing = true;
    return saddle_news_of_position(&playing->news, playing->position, playing->people)
               ? SADDLE_OK
               : SADDLE_OUT_OF_MEMORY(&playing->job->error);
}

static saddle_status play_named(session *playing, const char *name) {
    saddle_status status = saddle_position_play(playing->position, name, &playing->job->error);
    return status == SADDLE_OK ? take_in_position(playing) : status;
}

static saddle_status take_computer_turn(session *playing) {
    const saddle_advice *advice = NULL;
    fflush(playing->out);
    saddle_status status = saddle_computer_think(&playing->player, playing->position,
                                                 &playing->player.budget, &advice);
    if (status != SADDLE_OK || !advice)
        return status;
    playing->moved_by_computer |= 1U << saddle_position_player(playing->position);
    saddle_news_of_move(&playing->news,
                        saddle_phrase("%s plays %s.", mover_name(playing), advice->move_name));
    return play_named(playing, advice->move_name);
}

static saddle_status take_chance_turn(session *playing) {
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_status status =
        saddle_position_play_random(playing->position, &playing->dice, name, &playing->job->error);
    if (status != SADDLE_OK)
        return status;
    saddle_news_of_move(&playing->news, saddle_phrase("Chance gives %s.", name));
    return take_in_position(playing);
}

/* It is at full strength, whatever the level. */
static saddle_status give_hint(session *playing) {
    saddle_budget budget = {.size = sizeof budget,
                            .seconds =
                                playing->player.budget.level ? 0 : playing->player.budget.seconds};
    const saddle_advice *advice = NULL;
    saddle_status status =
        saddle_computer_think(&playing->player, playing->position, &budget, &advice);
    if (advice && advice->probabilities)
        fprintf(playing->out, "Try %s.\n", saddle_phrase_mix(advice).text);
    else if (advice && advice->move_name)
        fprintf(playing->out, "Try %s: %s.\n", advice->move_name,
                saddle_phrase_outlook(playing->job->game, advice).text);
    return status;
}

static void undo(session *playing) {
    earlier_turn *last = playing->earlier;
    saddle_position_free(playing->position);
    playing->position = last->position;
    playing->earlier = last->before;
    playing->needs_drawing = true;
    saddle_news_forget(&playing->news);
    free(last);
}

static saddle_status play_persons_move(session *playing, const char *name) {
    earlier_turn *turn = calloc(1, sizeof *turn);
    if (!turn)
        return SADDLE_OUT_OF_MEMORY(&playing->job->error);
    playing->moved_by_people |= 1U << saddle_position_player(playing->position);
    turn->before = playing->earlier;
    playing->earlier = turn;
    saddle_status status =
        saddle_position_copy(playing->position, &turn->position, &playing->job->error);
    return status == SADDLE_OK ? play_named(playing, name) : status;
}

static saddle_status obey(session *playing, size_t word, const saddle_moves *moves) {
    int players = saddle_game_player_count(playing->job->game);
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
        saddle_print_moves(playing->out, "Moves:", moves->names, moves->count);
        break;
    case WORD_BOARD:
        playing->needs_drawing = true;
        break;
    case WORD_SWAP:
        if (saddle_game_has_views(playing->job->game))
            fputs("The other side's view is hidden from you, so you cannot swap.\n", playing->out);
        else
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
    return SADDLE_OK;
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

static saddle_status take_line(session *playing, const char *line, const saddle_moves *moves) {
    const char *move = only_move(moves, line, strcmp);
    move = move ? move : only_move(moves, line, strcasecmp);
    for (size_t word = 0; !move && words[word]; word++)
        if (strcasecmp(line, words[word]) == 0 || (word == WORD_HELP && strcmp(line, "?") == 0))
            return obey(playing, word, moves);
    move = move ? move : only_move(moves, line, is_not_begun_by);
    char name[SADDLE_MOVE_NAME_SIZE];
    if (!move && moves->count == 0)
        saddle_error_set(&playing->job->error, "the game is over");
    else if (move || saddle_position_name_move(playing->position, line, name,
                                               &playing->job->error) == SADDLE_OK)
        return play_persons_move(playing, move ? move : name);
    fprintf(playing->out, "That is not a legal move, nor a command (see help): %s.\n",
            playing->job->error.message);
    return moves->count ? obey(playing, WORD_MOVES, moves) : SADDLE_OK;
}

/* A finished game still takes undo. */
static saddle_status take_persons_turn(session *playing) {
    bool over = saddle_position_is_over(playing->position);
    saddle_status status = SADDLE_OK;
    if (playing->needs_drawing) {
        fputc('\n', playing->out);
        playing->viewer = over ? playing->viewer : saddle_position_player(playing->position);
        saddle_news_catch_up(&playing->news, playing->viewer);
        position_report at = {playing->job->game, playing->position, 1 + playing->viewer};
        status = saddle_position_report_text(playing->out, at, false, &playing->job->error);
    }
    playing->needs_drawing = false;
    saddle_moves *moves = NULL;
    if (status == SADDLE_OK)
        status = saddle_position_moves(playing->position, &moves, &playing->job->error);
    if (!moves)
        return status;
    phrase prompt = saddle_phrase("%s> ", over ? "undo or quit" : mover_name(playing));
    char *line = saddle_run_prompt(playing->job, (saddle_prompt){prompt.text, moves, words, NULL});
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
static bool keep_record(session *playing) {
    bool has_begun = playing->moved_by_people | playing->moved_by_computer;
    if (!has_begun || (playing->record.passing && !playing->has_quit))
        return true;
    phrase name = playing->player.budget.level
                      ? saddle_phrase("saddle, level %d", playing->player.budget.level)
                      : saddle_phrase("saddle");
    unsigned computers = playing->moved_by_computer & ~playing->moved_by_people;
    saddle_pgn_tags tags = {.size = sizeof tags,
                            .event = "saddle play",
                            .white = computers & 1 ? name.text : NULL,
                            .black = computers & 2 ? name.text : NULL};
    return saddle_pgn_file_put(&playing->record, playing->position, &tags, true);
}

static saddle_status play_session(session *playing) {
    saddle_status status = saddle_pgn_file_open(&playing->record, playing->job, playing->position);
    if (status == SADDLE_OK) {
        fprintf(playing->out, "%s. Type a move, or help.\n", saddle_game_name(playing->job->game));
        saddle_print_game_note(playing->out, playing->job->game);
        playing->job->has_said_game_note = true;
        status = take_in_position(playing);
    }
    while (status == SADDLE_OK && !playing->has_quit) {
        int player = saddle_position_player(playing->position);
        if (player == SADDLE_CHANCE)
            status = take_chance_turn(playing);
        else if (playing->people >> player & 1 || saddle_position_is_over(playing->position))
            status = take_persons_turn(playing);
        else
            status = take_computer_turn(playing);
        playing->has_quit |= saddle_run_is_stopped(playing->job);
        if (status == SADDLE_OK && !keep_record(playing))
            break;
        if (status == SADDLE_OK)
            status = saddle_output_flush(playing->job->outputs, &playing->job->error);
    }
    return saddle_pgn_file_close(&playing->record, status);
}

static saddle_status play(run *job) {
    const double longest_wait_at_a_level = 3;
    session playing = {.job = job,
                       .out = job->outputs->stream,
                       .news = {.game = job->game, .out = job->outputs->stream}};
    saddle_status status = saddle_run_position(job, &playing.position);
    if (status == SADDLE_OK && job->asked.side)
        status = read_side(job, &playing.people);
    if (status == SADDLE_OK)
        status = saddle_computer_open(&playing.player, job, true);
    if (status == SADDLE_OK) {
        int mover = saddle_position_player(playing.position);
        playing.people = job->asked.side ? playing.people : 1U << (mover < 0 ? 0 : mover);
        playing.viewer = __builtin_ctz(playing.people);
        playing.dice = playing.player.seed;
        if (job->asked.level && !GIVEN(&job->asked, TIME))
            playing.player.budget.seconds = longest_wait_at_a_level;
        status = play_session(&playing);
    }
    run_note_completeness(job, !saddle_run_is_stopped(job));
    while (playing.earlier)
        undo(&playing);
    saddle_news_forget(&playing.news);
    saddle_position_free(playing.position);
    return saddle_computer_close(&playing.player, status);
}

const command saddle_play_command = {
    .about = {"play", "Play against the computer in the terminal.", true},
    .options = BOARD_OPTIONS | BUDGET_OPTIONS | OPTION(SIDE) | OPTION(PGN),
    .formats = FORMAT(TEXT),
    .needs_rules = true,
    .times_each_move = true,
    .carry_out = play,
};

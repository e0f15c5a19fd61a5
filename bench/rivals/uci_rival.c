/* A match against an engine that plays a variant over UCI, such as Fairy-Stockfish. The game must
 * name its moves as the engine does.
 *
 * Usage: uci_rival ENGINE VARIANT GAME GAMES MILLISECONDS [WEIGHTS] */
#include "duel.h"
#include "game/position.h"
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *program, *variant;

typedef struct engine {
    pid_t process;
    FILE *to, *from;
    char line[4096];
    saddle_text moves;
    char move_room[LONGEST_LINE * SADDLE_MOVE_NAME_SIZE];
} engine;

/* Returns what follows the word. */
static const char *await(engine *own, const char *word) {
    fflush(own->to);
    while (fgets(own->line, sizeof own->line, own->from))
        if (strncmp(own->line, word, strlen(word)) == 0)
            return own->line + strlen(word);
    fprintf(stderr, "%s has stopped\n", program);
    exit(EXIT_FAILURE);
}

static void *begin(const saddle_game *game, uint64_t seed) {
    (void)game;
    (void)seed;
    engine *own = calloc(1, sizeof *own);
    int to[2];
    int from[2];
    posix_spawn_file_actions_t actions;
    if (!own || pipe(to) || pipe(from) || posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO) ||
        posix_spawnp(&own->process, program, &actions, NULL, (char *[]){program, NULL},
                     (char *[]){NULL}) ||
        !(own->to = fdopen(to[1], "w")) || !(own->from = fdopen(from[0], "r"))) {
        fprintf(stderr, "cannot start %s\n", program);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    own->moves = (saddle_text){.buffer = own->move_room, .size = sizeof own->move_room};
    fprintf(own->to, "uci\nsetoption name UCI_Variant value %s\nucinewgame\nisready\n", variant);
    await(own, "readyok");
    return own;
}

static void hear(void *context, const saddle_position *position, saddle_move move) {
    char name[SADDLE_MOVE_NAME_SIZE];
    saddle_name_move(position->game, position->state, move, name);
    saddle_text_add(&((engine *)context)->moves, " %s", name);
}

static saddle_move think(void *context, const saddle_position *position, double seconds) {
    engine *own = context;
    fprintf(own->to, "position startpos moves%s\ngo movetime %.0f\n", own->move_room,
            1000 * seconds);
    const char *answer = await(own, "bestmove ");
    const saddle_game *game = position->game;
    saddle_move *moves = malloc((size_t)game->shape.max_moves * sizeof *moves);
    for (int i = moves ? game->rules->moves(game, position->state, moves) : 0; i-- > 0;) {
        char name[SADDLE_MOVE_NAME_SIZE];
        saddle_move move = moves[i];
        saddle_name_move(game, position->state, move, name);
        if (strlen(name) == strcspn(answer, " \r\n") && strncmp(name, answer, strlen(name)) == 0) {
            free(moves);
            return move;
        }
    }
    fprintf(stderr, "after%s, %s played %s", own->move_room, program, answer);
    exit(EXIT_FAILURE);
}

static void end(void *context) {
    engine *own = context;
    fputs("quit\n", own->to);
    fclose(own->to);
    waitpid(own->process, NULL, 0);
    fclose(own->from);
    free(own);
}

int main(int count, char **words) {
    int own_words = count < 3 ? count : 3;
    program = words[own_words / 2];
    variant = words[own_words - 1];
    duel(&(rival){begin, hear, think, end}, count - own_words, words + own_words,
         "Usage: uci_rival ENGINE VARIANT GAME GAMES MILLISECONDS [WEIGHTS]");
    return EXIT_SUCCESS;
}

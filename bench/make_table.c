/* Writes a benchmark's table, for saddle or for a peer.
 *
 * Usage: make_table KIND ROWS COLUMNS csv|mps|lrs
 *        make_table SEED PLAYERS STRATEGIES nfg
 *
 * KIND is random, binary, repeated, wide (half of whose entries are a billion times as large),
 * blotto (whose size is troops and fields), or pairs. Random entries are splitmix64() % 201 - 100
 * from seed 1, row by row, and the row player's table first.
 */
#include "base/random.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 8, MOST_SPLITS = 5000 };

typedef struct table {
    const char *kind;
    long rows, columns;
    int fields;
    int splits[MOST_SPLITS][MOST_FIELDS];
} table;

static void list_splits(table *game, int field, int troops, int *split) {
    for (int sent = field + 1 < game->fields ? 0 : troops; sent <= troops; sent++) {
        split[field] = sent;
        if (field + 1 < game->fields)
            list_splits(game, field + 1, troops - sent, split);
        else if (game->rows < MOST_SPLITS)
            memcpy(game->splits[game->rows++], split, sizeof game->splits[0]);
    }
}

static long payoff(const table *game, int player, long row, long column) {
    int won = 0;
    for (int field = 0; field < game->fields; field++)
        won += (game->splits[row][field] > game->splits[column][field]) -
               (game->splits[row][field] < game->splits[column][field]);
    row /= strcmp(game->kind, "repeated") == 0 ? 2 : 1;
    uint64_t seed =
        1 + SADDLE_GOLDEN_RATIO * (uint64_t)((player * game->rows + row) * game->columns + column);
    if (strcmp(game->kind, "wide") == 0) {
        long digits = random_below(&seed, 201) - 100;
        return random_below(&seed, 2) ? digits * 1000 * 1000 * 1000 : digits;
    }
    return game->fields                        ? won
           : strcmp(game->kind, "binary") == 0 ? random_below(&seed, 2)
                                               : random_below(&seed, 201) - 100;
}

static void write_csv(const table *game) {
    for (long row = 0; row < game->rows; row++) {
        for (long column = 0; column < game->columns; column++) {
            if (strcmp(game->kind, "pairs") == 0)
                printf("\"(%ld, %ld)\"", payoff(game, 0, row, column),
                       payoff(game, 1, row, column));
            else
                printf("%ld", payoff(game, 0, row, column));
            putchar(column + 1 < game->columns ? ',' : '\n');
        }
    }
}

/* Minimises v, where no row earns more than v against the probabilities y. */
static void write_mps(const table *game) {
    puts("NAME game FREE\nROWS\n N value\n E total");
    for (long row = 0; row < game->rows; row++)
        printf(" L r%ld\n", row);
    puts("COLUMNS\n v value 1");
    for (long row = 0; row < game->rows; row++)
        printf(" v r%ld -1\n", row);
    for (long column = 0; column < game->columns; column++) {
        printf(" y%ld total 1\n", column);
        for (long row = 0; row < game->rows; row++)
            if (payoff(game, 0, row, column) != 0)
                printf(" y%ld r%ld %ld\n", column, row, payoff(game, 0, row, column));
    }
    puts("RHS\n right total 1\nBOUNDS\n FR bound v\nENDATA");
}

static void write_lrs(const table *game) {
    printf("%ld %ld\n", game->rows, game->columns);
    for (int player = 0; player < 2; player++)
        for (long row = 0; row < game->rows; row++)
            for (long column = 0; column < game->columns; column++)
                printf("%ld%c", payoff(game, player, row, column),
                       column + 1 < game->columns ? ' ' : '\n');
}

static void write_nfg(const table *game) {
    uint64_t seed = strtoull(game->kind, NULL, 10);
    long players = game->rows, payoffs = players;
    printf("NFG 1 R \"\" {");
    for (long player = 0; player < players; player++)
        printf(" \"%ld\"", player + 1);
    printf(" } {");
    for (long player = 0; player < players; player++, payoffs *= game->columns)
        printf(" %ld", game->columns);
    puts(" }");
    while (payoffs-- > 0)
        printf("%d\n", random_below(&seed, 201) - 100);
}

int main(int argc, char **argv) {
    static table game;
    if (argc != 5) {
        fputs("Usage: make_table KIND ROWS COLUMNS csv|mps|lrs|nfg\n", stderr);
        return 2;
    }
    game.kind = argv[1];
    game.rows = strtol(argv[2], NULL, 10);
    game.columns = strtol(argv[3], NULL, 10);
    if (strcmp(game.kind, "blotto") == 0) {
        int troops = (int)game.rows;
        game.fields = game.columns < MOST_FIELDS ? (int)game.columns : MOST_FIELDS;
        game.rows = 0;
        list_splits(&game, 0, troops, (int[MOST_FIELDS]){0});
        game.columns = game.rows;
    }
    (strcmp(argv[4], "csv") == 0   ? write_csv
     : strcmp(argv[4], "mps") == 0 ? write_mps
     : strcmp(argv[4], "nfg") == 0 ? write_nfg
                                   : write_lrs)(&game);
    return 0;
}

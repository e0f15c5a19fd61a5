/* A match at equal time between saddle and a plain UCT with RAVE (Gelly and Silver, 2007), which
 * calls the same rules.
 *
 * Usage: uct_rave GAME GAMES MILLISECONDS [WEIGHTS] */
#include "base/platform/clock.h"
#include "base/random.h"
#include "duel.h"
#include "game/position.h"
#include <math.h>

enum { MOST_NODES = 1 << 21, STAMP_BITS = 14 };

typedef struct node {
    saddle_move move;
    int first_child, child_count;
    float visits, sum, rave_visits, rave_sum; /* for the player who made the move */
} node;

typedef struct player {
    const saddle_game *game;
    uint64_t seed, simulation;
    double lowest, highest;
    unsigned char *states;
    saddle_move *moves;
    int node_count;
    node nodes[MOST_NODES];
    uint64_t stamps[1 << STAMP_BITS];
} player;

typedef struct ply {
    node *parent, *child; /* NULL below the tree */
    int turn;
    saddle_move move;
} ply;

static uint64_t *stamp_of(player *own, int turn, saddle_move move) {
    return own->stamps +
           (((uint64_t)move * 8 + (uint64_t)turn) * SADDLE_GOLDEN_RATIO >> (64 - STAMP_BITS));
}

static node *select_child(player *own, const node *parent) {
    const float equivalence = 1000;
    const float exploration = 0.25F;
    float reach =
        exploration * (float)fmax(1, own->highest - own->lowest) * sqrtf(logf(parent->visits + 1));
    node *best = own->nodes + parent->first_child;
    float highest = -INFINITY;
    for (node *child = best, *end = best + parent->child_count; child < end; child++) {
        if (child->rave_visits == 0)
            return child;
        float beta = sqrtf(equivalence / (3 * child->visits + equivalence));
        float value = (1 - beta) * child->sum / fmaxf(1, child->visits) +
                      beta * child->rave_sum / child->rave_visits +
                      reach / sqrtf(child->visits + 1);
        best = value > highest ? child : best;
        highest = fmaxf(highest, value);
    }
    return best;
}

static void expand(player *own, node *parent, const void *state) {
    int count = own->game->rules->moves(own->game, state, own->moves);
    if (count > MOST_NODES - own->node_count)
        return;
    if (own->game->rules->turn(own->game, state) >= 0)
        random_shuffle(&own->seed, own->moves, count);
    parent->first_child = own->node_count;
    parent->child_count = count;
    for (int i = 0; i < count; i++)
        own->nodes[own->node_count++] = (node){.move = own->moves[i]};
}

static ply choose_move(player *own, node *at, const void *state, int turn) {
    const saddle_game *game = own->game;
    if (at && at->child_count == 0 && (at->visits > 0 || at == own->nodes))
        expand(own, at, state);
    bool is_in_tree = at && at->child_count > 0;
    if (is_in_tree && turn >= 0) {
        node *child = select_child(own, at);
        return (ply){at, child, turn, child->move};
    }
    int count = game->rules->moves(game, state, own->moves);
    int index = game_draw_move(game, game->rules, state, turn, own->moves, count, &own->seed);
    return (ply){at, is_in_tree ? own->nodes + at->first_child + index : NULL, turn,
                 own->moves[index]};
}

static void back_up(player *own, const ply *line, int length, const double *payoffs) {
    own->simulation++;
    own->nodes->visits++;
    for (const ply *now = line + length; now-- > line;) {
        float payoff = now->turn < 0 ? 0 : (float)payoffs[now->turn];
        if (now->turn >= 0)
            *stamp_of(own, now->turn, now->move) = own->simulation;
        if (!now->child)
            continue;
        now->child->visits++;
        now->child->sum += payoff;
        for (int i = 0; now->turn >= 0 && i < now->parent->child_count; i++) {
            node *other = own->nodes + now->parent->first_child + i;
            if (*stamp_of(own, now->turn, other->move) == own->simulation) {
                other->rave_visits++;
                other->rave_sum += payoff;
            }
        }
    }
}

static void simulate(player *own, const void *state) {
    const saddle_game *game = own->game;
    ply line[LONGEST_LINE];
    node *at = own->nodes;
    int length = 0;
    int turn = game->rules->turn(game, state);
    for (; turn != SADDLE_GAME_OVER && length < LONGEST_LINE; length++) {
        void *next = own->states + (size_t)length % 2 * saddle_state_stride(game);
        line[length] = choose_move(own, at, state, turn);
        at = line[length].child;
        game->rules->play(game, state, line[length].move, next);
        turn = game->rules->turn(game, state = next);
    }
    double payoffs[SADDLE_MAX_PLAYERS] = {0};
    for (int i = 0; turn == SADDLE_GAME_OVER && i < rules_players(game->rules); i++) {
        payoffs[i] = game->rules->payoff(game, state, i);
        own->lowest = fmin(own->lowest, payoffs[i]);
        own->highest = fmax(own->highest, payoffs[i]);
    }
    back_up(own, line, length, payoffs);
}

static saddle_move think(void *context, const saddle_position *position, double seconds) {
    player *own = context;
    double end = saddle_clock_now() + seconds;
    own->nodes[0] = (node){0};
    own->node_count = 1;
    own->lowest = INFINITY;
    own->highest = -INFINITY;
    do
        simulate(own, position->state);
    while (own->simulation % 4 != 0 || saddle_clock_now() < end);
    const node *best = own->nodes + 1;
    for (int i = 1; i < own->nodes->child_count; i++)
        best = own->nodes[1 + i].visits > best->visits ? own->nodes + 1 + i : best;
    return best->move;
}

static void *begin(const saddle_game *game, uint64_t seed) {
    player *own = calloc(1, sizeof *own);
    if (!own || !(own->states = malloc(2 * saddle_state_stride(game))) ||
        !(own->moves = malloc((size_t)game->shape.max_moves * sizeof(saddle_move))))
        abort();
    own->game = game;
    own->seed = seed;
    return own;
}

static void end(void *context) {
    player *own = context;
    free(own->moves);
    free(own->states);
    free(own);
}

int main(int count, char **words) {
    duel(&(rival){begin, NULL, think, end}, count - 1, words + 1,
         "Usage: uct_rave GAME GAMES MILLISECONDS [WEIGHTS], with two players or more");
    return EXIT_SUCCESS;
}

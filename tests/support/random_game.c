#include "support/random_game.h"

#include "game/key.h"
#include "search/runtime_engine.h"

enum { MOST_LAYERS = 16, WIDTH = 24, BRANCHES = 5, NODE_BITS = 9, POINT_BITS = 8, MOST_PAYOFF = 9 };

typedef struct node {
    int player; /* or SADDLE_GAME_OVER */
    int branches;
    int next[BRANCHES];
    int points[BRANCHES]; /* for the first player, on taking each branch */
    int worth[BRANCHES];  /* the first player's score from here on, after each */
    int score;
    uint64_t noise;
} node;

typedef struct random_game {
    saddle_game base;
    saddle_rules rules;
    node nodes[MOST_LAYERS * WIDTH];
} random_game;

/* A twin is the same position with its moves numbered backwards. */
typedef struct place {
    int node, points;
    bool twin;
} place;

static const node *node_at(const saddle_game *game, const void *state) {
    return &((const random_game *)game)->nodes[((const place *)state)->node];
}

static int branch_of(const saddle_game *game, const void *state, saddle_move move) {
    return ((const place *)state)->twin ? node_at(game, state)->branches - 1 - (int)move
                                        : (int)move;
}

static int for_player(int player, int score) {
    return player == 0 ? score : -score;
}

static void start(const saddle_game *game, void *state) {
    (void)game;
    *(place *)state = (place){0};
}

static int turn(const saddle_game *game, const void *state) {
    return node_at(game, state)->player;
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    for (int i = 0; i < node_at(game, state)->branches; i++)
        moves[i] = (saddle_move)i;
    return node_at(game, state)->branches;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    const place *now = state;
    const node *here = node_at(game, state);
    int branch = branch_of(game, state, move);
    *(place *)next = (place){here->next[branch], now->points + here->points[branch],
                             now->twin != (here->noise >> branch & 1)};
}

static int payoff(const saddle_game *game, const void *state, int player) {
    int score = node_at(game, state)->score + ((const place *)state)->points;
    return for_player(player, game->rules->win_draw_loss ? int_sign(score) : score);
}

/* The node goes at the top of the key, so that a table that drops high bits gets it wrong. */
static void write_key(int bits, uint64_t low, int node_index, uint64_t *key) {
    key_writer writer = key_writer_at(key);
    for (int left = bits - NODE_BITS; left > 0; left -= 64, low = 0)
        key_put(&writer, low, int_min(64, left));
    key_put(&writer, (uint64_t)node_index, NODE_BITS);
}

static void key_of(const saddle_game *game, const void *state, uint64_t *key) {
    const place *now = state;
    write_key(game->shape.key_bits, (uint64_t)(uint8_t)now->points << 1 | now->twin, now->node,
              key);
}

static void canonical(const saddle_game *game, const void *state, void *image) {
    (void)game;
    const place *now = state;
    *(place *)image = (place){now->node, now->points, false};
}

static void value_key(const saddle_game *game, const void *state, uint64_t *key) {
    write_key(game->shape.value_key_bits, 0, ((const place *)state)->node, key);
}

static int banked(const saddle_game *game, const void *state) {
    return for_player(turn(game, state), ((const place *)state)->points);
}

static int candidates(const saddle_game *game, const void *state, saddle_move *moves) {
    const node *here = node_at(game, state);
    bool has_best = false;
    int count = 0;
    for (int move = here->branches - 1; move >= 0; move--) {
        bool best = here->worth[branch_of(game, state, (saddle_move)move)] == here->score;
        if ((best && !has_best) || here->noise >> (8 + move) & 1)
            moves[count++] = (saddle_move)move;
        has_best |= best;
    }
    return count;
}

static saddle_bounds bounds(const saddle_game *game, const void *state, int goal) {
    const node *here = node_at(game, state);
    uint64_t seed = here->noise + (uint64_t)goal;
    int limit = game->shape.score_limit - game->rules->win_draw_loss;
    int score = for_player(here->player, here->score) + banked(game, state);
    int slack = random_below(&seed, 8) == 0 ? 2 : 2 * limit;
    return (saddle_bounds){int_max(-limit, score - random_below(&seed, slack)),
                           int_min(limit, score + random_below(&seed, slack))};
}

static int rank(const saddle_game *game, const void *state, saddle_move move, const void *next,
                int goal) {
    uint64_t seed = node_at(game, state)->noise ^ node_at(game, next)->noise ^ move;
    return random_below(&seed, 1 << 20) - goal;
}

static saddle_effort effort(const saddle_game *game, const void *state, int goal) {
    uint64_t seed = node_at(game, state)->noise - (uint64_t)goal;
    int draw = random_below(&seed, 16);
    return draw == 0 ? SADDLE_EFFORT_TINY : draw < 5 ? SADDLE_EFFORT_SMALL : SADDLE_EFFORT_LARGE;
}

static void name_move(const saddle_game *game, const void *state, saddle_move move,
                      saddle_text *name) {
    (void)game;
    (void)state;
    saddle_text_add(name, "%u", move);
}

static saddle_reading read_move(const saddle_game *game, const void *state, const char *text,
                                size_t *length, saddle_move *move, saddle_error *error) {
    (void)game, (void)state, (void)error;
    *length = 1;
    *move = (saddle_move)(*text - '0');
    return SADDLE_READ_OK;
}

static void make_node(random_game *game, int index, int layers, uint64_t *seed) {
    node *here = &game->nodes[index];
    bool timed = game->rules.win_draw_loss;
    int layer = index / WIDTH;
    here->noise = random_next(seed);
    if (layer == layers - 1 || (layer > 1 && random_below(seed, 24) == 0)) {
        here->player = SADDLE_GAME_OVER;
        here->score = timed ? (random_below(seed, 3) - 1) * game->base.shape.score_limit
                            : random_below(seed, 2 * MOST_PAYOFF + 1) - MOST_PAYOFF;
        return;
    }
    here->player = (layer + (random_below(seed, 4) == 0)) % 2;
    here->branches = 1 + random_below(seed, BRANCHES);
    for (int i = 0; i < here->branches; i++) {
        int next_layer = int_min(layers - 1, layer + 1 + (random_below(seed, 8) == 0));
        here->next[i] = next_layer * WIDTH + random_below(seed, WIDTH);
        here->points[i] = timed ? 0 : random_below(seed, 3) - 1;
        int score = game->nodes[here->next[i]].score;
        here->worth[i] = timed ? score - int_sign(score) : score + here->points[i];
        if (i == 0 || for_player(here->player, here->worth[i] - here->score) > 0)
            here->score = here->worth[i];
    }
}

saddle_game *random_game_new(uint64_t seed, bool win_draw_loss, int layers) {
    static const saddle_notation notation = {
        .players = {"A", "B"}, .name_move = name_move, .read_move = read_move};
    static const int key_sizes[] = {NODE_BITS + POINT_BITS + 1, 40, 52, 64, 65, 200};
    random_game *game = saddle_game_allocate(sizeof *game, &saddle_runtime_engine, &notation);
    require(game && layers <= MOST_LAYERS, "cannot make the game");
    game->rules = (saddle_rules){
        .win_draw_loss = win_draw_loss,
        .start = start,
        .turn = turn,
        .moves = list_moves,
        .play = play,
        .payoff = payoff,
        .key = key_of,
        .canonical = canonical,
        .value_key = value_key,
        .banked = banked,
        .candidates = candidates,
        .bounds = bounds,
        .rank = rank,
        .effort = effort,
    };
    game->base.rules = &game->rules;
    snprintf(game->base.name, sizeof game->base.name, "random game %llu", (unsigned long long)seed);
    int key_bits = key_sizes[random_below(&seed, (int)SADDLE_LENGTH(key_sizes))];
    game->base.shape = (saddle_shape){
        .state_size = sizeof(place),
        .max_moves = BRANCHES,
        .key_bits = key_bits,
        .value_key_bits = random_below(&seed, 2) ? NODE_BITS : key_bits,
        .score_limit = win_draw_loss ? layers : MOST_PAYOFF + layers,
    };
    for (int index = layers * WIDTH - 1; index >= 0; index--)
        make_node(game, index, layers, &seed);
    return &game->base;
}

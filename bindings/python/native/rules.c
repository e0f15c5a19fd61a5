/* A game whose rules are a Python object's: saddle.rules.host.Host. The library keeps its states as
 * packed bytes, with the turn and the payoffs beside them. */
#include "questions.h"

typedef struct hosted_tables {
    quick_rules quick;
    size_t key_size;
    int players, max_moves, cell_count, feature_count;
    const char *player_names[SADDLE_MAX_PLAYERS];
    saddle_feature features[];
} hosted_tables;

#define ASK(name, on, with) ((question){.method = (name), .state = (on), .number = (with)})

static const hosted_tables *tables_of(const saddle_game *game) {
    return ((python_input *)saddle_game_context(game))->tables;
}

PyObject *rules_packed_state(const void *state) {
    const hosted_state *now = state;
    return PyBytes_FromStringAndSize(now->bytes, now->length);
}

/* After a failure the game is over, which ends any search soon. */
static void ask_state(const saddle_game *game, question asked, hosted_state *next) {
    size_t head = sizeof *next - sizeof next->length;
    size_t room = head + tables_of(game)->quick.capacity;
    size_t length = ask_bytes(game, asked, (char *)next + sizeof next->length, room);
    next->length = (uint32_t)(length - head);
    if (length < head || length > room)
        *next = (hosted_state){.turn = SADDLE_GAME_OVER};
}

static void start(const saddle_game *game, void *state) {
    ask_state(game, ASK("start", NULL, 0), state);
}

static unsigned movers(const saddle_game *game, const void *state) {
    (void)game;
    return ((const hosted_state *)state)->movers;
}

static void play(const saddle_game *game, const void *state, saddle_move move, void *next) {
    const quick_rules *quick = &tables_of(game)->quick;
    bool is_played =
        saddle_game_status(game, NULL) == SADDLE_OK && quick_play(quick, state, move, next);
    if (!is_played && PyErr_Occurred())
        recovers(game, state);
    if (!is_played)
        ask_state(game, ASK("play", state, move), next);
}

static void play_together(const saddle_game *game, const void *state, const saddle_move *moves,
                          void *next) {
    size_t size = (size_t)tables_of(game)->players * sizeof *moves;
    ask_state(game, (question){"play_together", state, movers(game, state), moves, size}, next);
}

static void canonical(const saddle_game *game, const void *state, void *image) {
    ask_state(game, ASK("canonical", state, 0), image);
}

static int turn(const saddle_game *game, const void *state) {
    (void)game;
    return ((const hosted_state *)state)->turn;
}

static int payoff(const saddle_game *game, const void *state, int player) {
    (void)game;
    return ((const hosted_state *)state)->payoffs[player];
}

static int ask_moves(const saddle_game *game, question asked, saddle_move *moves) {
    size_t room = (size_t)tables_of(game)->max_moves * sizeof *moves;
    size_t length = ask_bytes(game, asked, moves, room);
    return length <= room ? (int)(length / sizeof *moves) : 0;
}

static int moves_for(const saddle_game *game, const void *state, int player, saddle_move *moves) {
    return ask_moves(game, ASK("moves", state, (saddle_move)player), moves);
}

static int list_moves(const saddle_game *game, const void *state, saddle_move *moves) {
    int player = turn(game, state);
    return player == SADDLE_CHANCE ? ask_moves(game, ASK("outcomes", state, 0), moves)
                                   : moves_for(game, state, player, moves);
}

static int tactical(const saddle_game *game, const void *state, saddle_move *moves) {
    return ask_moves(game, ASK("tactical", state, 0), moves);
}

static int weight(const saddle_game *game, const void *state, saddle_move move) {
    int given = 1;
    ask_bytes(game, ASK("weight", state, move), &given, sizeof given);
    return given;
}

/* No packed value begins another, so zeros can pad it. */
static void write_key(const saddle_game *game, const void *state, uint64_t *key) {
    const hosted_state *now = state;
    size_t size = tables_of(game)->key_size;
    memset(key, 0, size);
    if (now->length <= size)
        memcpy(key, now->bytes, now->length);
    else
        ask_bytes(game, ASK("long_key", state, 0), key, size);
}

/* Python's own hash of bytes differs from one process to the next, and so would the moves. */
static uint64_t hash(const saddle_game *game, const void *state) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    const hosted_state *now = state;
    uint64_t mixed = now->length;
    (void)game;
    for (uint32_t i = 0; i < now->length; i++) {
        mixed = (mixed + (unsigned char)now->bytes[i]) * golden_ratio;
        mixed ^= mixed >> 29;
    }
    mixed *= golden_ratio;
    return mixed ^ mixed >> 32;
}

static void features(const saddle_game *game, const void *state, saddle_measure *measure) {
    const hosted_tables *tables = tables_of(game);
    PyObject *answer = ask(game, ASK("features", state, 0));
    Py_ssize_t count = answer ? PyList_Size(answer) : 0;
    for (int i = 0; i < count && i < tables->players * tables->feature_count; i++)
        saddle_measure_add(measure, i / tables->feature_count, i % tables->feature_count,
                           PyFloat_AsDouble(PyList_GetItem(answer, i)));
    Py_XDECREF(answer);
}

static void write_cells(const saddle_game *game, const void *state, unsigned char *cells) {
    const hosted_state *now = state;
    size_t count = (size_t)tables_of(game)->cell_count;
    memcpy(memset(cells, 0, count), now->bytes, now->length < count ? now->length : count);
}

static void name_move(const saddle_game *game, const void *state, saddle_move move, char *name) {
    memset(name, 0, SADDLE_MOVE_NAME_SIZE);
    ask_bytes(game, ASK("name", state, move), name, SADDLE_MOVE_NAME_SIZE - 1);
}

static size_t ask_text(const saddle_game *game, question asked, char *buffer, size_t size) {
    size_t length = ask_bytes(game, asked, buffer, size);
    if (size > 0)
        buffer[length < size ? length : size - 1] = '\0';
    return length;
}

static size_t draw(const saddle_game *game, const void *state, char *buffer, size_t size) {
    return ask_text(game, ASK("draw", state, 0), buffer, size);
}

static size_t write_view(const saddle_game *game, const void *state, int player, char *view) {
    return ask_bytes(game, ASK("view", state, (saddle_move)player), view, SADDLE_MAX_VIEW_SIZE);
}

static size_t draw_view(const saddle_game *game, const char *view, size_t length, int player,
                        char *buffer, size_t size) {
    return ask_text(game, (question){"draw_view", NULL, (saddle_move)player, view, length}, buffer,
                    size);
}

static size_t used_size(const void *state) {
    return sizeof(hosted_state) + ((const hosted_state *)state)->length;
}

static hosted_tables *make_tables(hosted_tables sizes, PyObject *players, PyObject *weights) {
    sizes.players = (int)PyTuple_Size(players);
    sizes.feature_count = (int)PyTuple_Size(weights);
    hosted_tables *made =
        malloc(sizeof *made + (size_t)sizes.feature_count * sizeof *made->features);
    if (!made)
        return (hosted_tables *)PyErr_NoMemory();
    *made = sizes;
    for (int i = 0; i < sizes.players && i < SADDLE_MAX_PLAYERS && !PyErr_Occurred(); i++)
        made->player_names[i] = PyBytes_AsString(PyTuple_GetItem(players, i));
    for (int i = 0; i < sizes.feature_count && !PyErr_Occurred(); i++)
        PyArg_ParseTuple(PyTuple_GetItem(weights, i), "yd", &made->features[i].name,
                         &made->features[i].weight);
    return made;
}

typedef struct traits {
    int win_draw_loss, general_sum, chance, repeats, repeats_unstated, tactical, symmetries, views,
        simultaneous;
} traits;

static saddle_status make_game(python_input *opened, const char *name, traits has, int denominator,
                               saddle_error *error) {
    const hosted_tables *tables = opened->tables;
    saddle_rules rules = {.size = sizeof rules,
                          .players = tables->players,
                          .win_draw_loss = has.win_draw_loss,
                          .general_sum = has.general_sum,
                          .chance = has.chance,
                          .repeats = has.repeats,
                          .start = start,
                          .turn = turn,
                          .moves = list_moves,
                          .play = play,
                          .payoff = payoff,
                          .weight = has.chance ? weight : NULL,
                          .key = write_key,
                          .hash = hash,
                          .canonical = has.symmetries ? canonical : NULL,
                          .features = tables->feature_count ? features : NULL,
                          .tactical = has.tactical ? tactical : NULL,
                          .cells = write_cells,
                          .view = has.views ? write_view : NULL,
                          .movers = has.simultaneous ? movers : NULL,
                          .moves_for = has.simultaneous ? moves_for : NULL,
                          .play_together = has.simultaneous ? play_together : NULL};
    saddle_game_spec spec = {.size = sizeof spec,
                             .name = name,
                             .rules = &rules,
                             .context = opened,
                             .state_size = sizeof(hosted_state) + tables->quick.capacity,
                             .max_moves = tables->max_moves,
                             .key_bits = 8 * (int)tables->key_size,
                             .features = tables->features,
                             .feature_count = tables->feature_count,
                             .player_names = tables->player_names,
                             .name_move = name_move,
                             .draw = draw,
                             .payoff_denominator = denominator,
                             .cell_count = tables->cell_count,
                             .slow = true,
                             .repeats_unstated = has.repeats_unstated,
                             .used_size = used_size,
                             .draw_view = draw_view};
    return saddle_game_new(&spec, &opened->input->game, error);
}

NATIVE(native_rules) {
    hosted_tables sizes = {0};
    PyObject *host = NULL;
    PyObject *players = NULL;
    PyObject *weights = NULL;
    const char *name = NULL;
    traits has = {0};
    int denominator = 0;
    if (!PyArg_ParseTuple(arguments, "OyO!O!(ppppppppp)i(nnii)(OOOO!O!O)", &host, &name,
                          &PyTuple_Type, &players, &PyTuple_Type, &weights, &has.win_draw_loss,
                          &has.general_sum, &has.chance, &has.repeats, &has.repeats_unstated,
                          &has.tactical, &has.symmetries, &has.views, &has.simultaneous,
                          &denominator, &sizes.quick.capacity, &sizes.key_size, &sizes.max_moves,
                          &sizes.cell_count, &sizes.quick.play, &sizes.quick.turn,
                          &sizes.quick.finished, &PyDict_Type, &sizes.quick.turns, &PyList_Type,
                          &sizes.quick.moves, &sizes.quick.packer))
        return NULL;
    python_input *opened = calloc(1, sizeof *opened);
    if (!opened)
        return PyErr_NoMemory();
    opened->host = Py_NewRef(host);
    opened->kept = Py_NewRef(arguments);
    opened->input = calloc(1, sizeof *opened->input);
    opened->tables =
        opened->input ? make_tables(sizes, players, weights) : (void *)PyErr_NoMemory();
    saddle_error error;
    if (opened->tables && !PyErr_Occurred() &&
        succeeded(make_game(opened, name, has, denominator, &error), &error))
        return input_wrap(opened);
    input_free(opened);
    return NULL;
}

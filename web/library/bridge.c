/* What JavaScript calls. A message goes each way as JSON, and no state is kept but the networks.
 * Addresses cross as 32 bits, which is all the memory that there is. */
#include "base/embedded_file.h"
#include "games/builtin.h"
#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>
#include <jansson.h>
#include <saddle/saddle.h>
#include <stdlib.h>

#define ADDRESS(pointer) ((unsigned)(uintptr_t)(pointer))
#define POINTER(address) ((char *)(uintptr_t)(address)) /* NOLINT(performance-no-int-to-ptr) */

// clang-format off
EM_JS(bool, host_says_stop, (void), { return Module["listener"]("stop", ""); })
EM_JS(void, tell_host, (unsigned kind, unsigned text, unsigned length), {
    Module["listener"](UTF8ToString(kind), UTF8ToString(text, length));
})
// clang-format on

static embedded_file networks[] = {SADDLE_NETWORKS};

const embedded_file *saddle_builtin_network(const char *name) {
    for (size_t i = 0; i < SADDLE_LENGTH(networks); i++)
        if (strcmp(networks[i].name, name) == 0)
            return networks + i;
    return NULL;
}

static bool should_stop(void *unused) {
    (void)unused;
    return host_says_stop();
}

static void on_progress(void *unused, const saddle_progress *progress) {
    (void)unused;
    if (progress->status)
        tell_host(ADDRESS("progress"), ADDRESS(progress->status),
                  (unsigned)strlen(progress->status));
}

static void on_note(void *unused, const char *note) {
    (void)unused;
    tell_host(ADDRESS("note"), ADDRESS(note), (unsigned)strlen(note));
}

static void on_print(void *unused, const char *text, size_t length) {
    (void)unused;
    tell_host(ADDRESS("print"), ADDRESS(text), (unsigned)length);
}

static const char *leave_the_game(void *unused, const saddle_prompt *prompt) {
    (void)unused, (void)prompt;
    return NULL;
}

/* As in comma: "pair". */
static void spell(const char *command, const char *option, const char *value, char *text,
                  size_t size) {
    int start = snprintf(text, size, "%s%s%s", command ? command : "", command ? "()" : "",
                         command && option ? " with " : "");
    if (!option || (size_t)start >= size)
        return;
    snprintf(text + start, size - (size_t)start, value ? "%s: \"%s\"" : "%s", option, value);
    for (char *at = text + start; *at && *at != ':'; at++)
        if (*at == '-')
            *at = '_';
}

static const char *text_in(const json_t *message, const char *key) {
    return json_string_value(json_object_get(message, key));
}

static saddle_status run(json_t *message, json_t *reply, saddle_error *error) {
    json_t *options = json_object_get(message, "options");
    saddle_setting *settings = calloc(json_object_size(options) + 1, sizeof *settings);
    saddle_request request = {sizeof request,
                              text_in(message, "command"),
                              text_in(message, "game"),
                              .settings = settings,
                              .spell = spell,
                              .should_stop = should_stop,
                              .on_progress = on_progress,
                              .on_note = on_note,
                              .on_print = on_print,
                              .on_prompt = leave_the_game,
                              .text = text_in(message, "text")};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(settings ? options : NULL, key, value) settings[request.setting_count++] =
        (saddle_setting){key, json_string_value(value)};
    saddle_report *report = NULL;
    saddle_status status = settings ? saddle_run(&request, &report, error) : SADDLE_SYSTEM_FAILURE;
    if (report) {
        json_object_set_new(reply, "stopped", json_boolean(report->completion == SADDLE_PARTIAL));
        json_object_set_new(reply, "text", json_string(report->text ? report->text : ""));
    }
    saddle_report_free(report);
    free(settings);
    return status;
}

static json_t *drawing_of(const saddle_position *position,
                          size_t (*write)(const saddle_position *, char *, size_t)) {
    size_t size = write(position, NULL, 0) + 1;
    char *text = calloc(size, 1);
    if (text)
        write(position, text, size);
    json_t *drawing = json_string(text);
    free(text);
    return drawing;
}

static json_t *view_of(const saddle_position *position, int player) {
    size_t size = saddle_position_view(position, player, NULL, 0) + 1;
    char *text = calloc(size, 1);
    if (text)
        saddle_position_view(position, player, text, size);
    json_t *view = json_string(text);
    free(text);
    return view;
}

static void describe_players(const saddle_game *game, const saddle_position *position,
                             json_t *reply) {
    json_object_set_new(reply, "movers", json_array());
    json_object_set_new(reply, "views", saddle_game_has_views(game) ? json_array() : json_null());
    for (int i = 0; i < saddle_game_player_count(game); i++) {
        json_array_append_new(json_object_get(reply, "players"),
                              json_string(saddle_game_player_name(game, i)));
        json_array_append_new(json_object_get(reply, "payoffs"),
                              json_real((double)saddle_position_payoff(position, i) /
                                        saddle_game_payoff_denominator(game)));
        if (saddle_position_movers(position) >> i & 1)
            json_array_append_new(json_object_get(reply, "movers"), json_integer(i));
        if (saddle_game_has_views(game))
            json_array_append_new(json_object_get(reply, "views"), view_of(position, i));
    }
}

static saddle_status describe(const saddle_game *game, const saddle_position *position,
                              json_t *reply, saddle_error *error) {
    bool is_over = saddle_position_is_over(position);
    int player = saddle_position_player(position);
    saddle_moves *moves = NULL;
    saddle_odds *odds = NULL;
    saddle_status status = saddle_position_moves(position, &moves, error);
    if (status == SADDLE_OK && !is_over && player == SADDLE_CHANCE)
        status = saddle_position_odds(position, &odds, error);
    json_object_update_new(reply,
                           json_pack("{s:s, s:[], s:[], s:o, s:o, s:o, s:s?, s:o?, s:o?}", "name",
                                     saddle_game_name(game), "players", "moves", "turn",
                                     is_over ? json_null()
                                     : odds  ? json_string("chance")
                                             : json_integer(player),
                                     "odds", odds ? json_array() : json_null(), "payoffs",
                                     is_over ? json_array() : json_null(), "ending",
                                     saddle_position_ending(position), "drawing",
                                     drawing_of(position, saddle_position_draw), "board",
                                     drawing_of(position, saddle_position_write)));
    for (size_t i = 0; moves && i < moves->count; i++)
        json_array_append_new(json_object_get(reply, "moves"), json_string(moves->names[i]));
    for (size_t i = 0; odds && i < odds->count; i++)
        json_array_append_new(json_object_get(reply, "odds"),
                              json_real((double)odds->weights[i] / odds->total));
    describe_players(game, position, reply);
    saddle_moves_free(moves);
    saddle_odds_free(odds);
    return status == SADDLE_OK ? saddle_game_status(game, error) : status;
}

static saddle_status find_position(json_t *message, json_t *reply, saddle_error *error) {
    const char *name = text_in(message, "game");
    const char *text = text_in(message, "text");
    saddle_input *input = NULL;
    saddle_position *position = NULL;
    saddle_status status = text ? saddle_read_text(text, name, NULL, &input, error)
                                : saddle_open(name, NULL, &input, error);
    if (status == SADDLE_OK && !input->game) {
        snprintf(error->message, sizeof error->message,
                 "only a game with turns and rules has positions");
        status = SADDLE_BAD_INPUT;
    }
    if (status == SADDLE_OK)
        status =
            saddle_position_new(input->game, text_in(message, "position"), NULL, &position, error);
    if (status == SADDLE_OK)
        status = saddle_position_play(position, text_in(message, "moves"), error);
    if (status == SADDLE_OK)
        status = describe(input->game, position, reply, error);
    saddle_position_free(position);
    saddle_input_free(input);
    return status;
}

EMSCRIPTEN_KEEPALIVE unsigned bridge_allocate(unsigned size);
unsigned bridge_allocate(unsigned size) {
    return ADDRESS(calloc((size_t)size + 1, 1));
}

/* It keeps the bytes. */
EMSCRIPTEN_KEEPALIVE void bridge_supply(unsigned name, unsigned bytes, unsigned length);
void bridge_supply(unsigned name, unsigned bytes, unsigned length) {
    embedded_file *file = (embedded_file *)saddle_builtin_network(POINTER(name));
    *file = (embedded_file){file->name, POINTER(bytes), length};
    free(POINTER(name));
}

/* It frees the message. The reply lasts until the next call, and is 0 if there is no memory. */
EMSCRIPTEN_KEEPALIVE unsigned bridge_call(unsigned address);
unsigned bridge_call(unsigned address) {
    static char *written;
    free(written);
    json_t *message = json_loads(POINTER(address), 0, NULL);
    free(POINTER(address));
    json_t *reply = json_object();
    saddle_error error = {.message = "the text has a NUL in it, or half of a character"};
    saddle_status status = !message                      ? SADDLE_BAD_INPUT
                           : text_in(message, "command") ? run(message, reply, &error)
                                                         : find_position(message, reply, &error);
    if (status != SADDLE_OK)
        json_object_set_new(
            reply, "failure",
            json_pack("{s:i, s:s}", "status", (int)status, "message", error.message));
    written = json_dumps(reply, JSON_COMPACT);
    json_decref(message);
    json_decref(reply);
    return ADDRESS(written);
}

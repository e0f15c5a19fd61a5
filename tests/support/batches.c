#include "support/batches.h"

static int next_byte(void *source) {
    const char **at = source;
    return **at ? (unsigned char)*(*at)++ : -1;
}

static saddle_batch *open_batch(const saddle_game *game, const char **text, bool interactive) {
    saddle_batch_options options = {
        .size = sizeof options, .next_byte = next_byte, .source = text, .interactive = interactive};
    saddle_batch *batch = NULL;
    require(saddle_batch_new(game, &options, &batch, NULL) == SADDLE_OK, "no batch");
    return batch;
}

const char *batch_transcript(const char *game_name, const char *text, bool interactive) {
    static char buffer[1 << 16];
    saddle_text transcript = {buffer, sizeof buffer, 0};
    *buffer = '\0';
    saddle_game *game = open_game(game_name);
    saddle_batch *batch = open_batch(game, &text, interactive);
    const saddle_batch_entry *entry = NULL;
    saddle_error error;
    saddle_status status = SADDLE_OK;
    while ((status = saddle_batch_next(batch, &entry, &error)) == SADDLE_OK && entry) {
        if (entry->position)
            saddle_text_add(&transcript, "%s\n", entry->text);
        else
            saddle_text_add(&transcript, "error %zu: %s\n", entry->line, entry->fault);
    }
    if (status != SADDLE_OK)
        saddle_text_add(&transcript, "failed: %s\n", error.message);
    for (size_t i = 0; saddle_batch_note_at(batch, i); i++)
        saddle_text_add(&transcript, "note: %s\n", saddle_batch_note_at(batch, i));
    saddle_batch_free(batch);
    saddle_game_free(game);
    return buffer;
}

static void require_alike(const saddle_position *a, const saddle_position *b, const char *typed) {
    char drawings[2][2048];
    saddle_position_draw(a, drawings[0], sizeof drawings[0]);
    saddle_position_draw(b, drawings[1], sizeof drawings[1]);
    require(strcmp(drawings[0], drawings[1]) == 0, "%s\nwas read as\n%s", typed, drawings[1]);
    assert_int_equal(saddle_position_is_over(a), saddle_position_is_over(b));
}

void require_same_position(const char *game_name, const char *plain, const char *typed) {
    saddle_game *game = open_game(game_name);
    saddle_position *expected = open_position(game, plain);
    saddle_position *read = NULL;
    saddle_error error;
    require(saddle_position_new(game, typed, NULL, &read, &error) == SADDLE_OK, "%s\n%s", typed,
            error.message);
    require_alike(expected, read, typed);
    saddle_position_free(read);

    const char *unread = typed;
    saddle_batch *batch = open_batch(game, &unread, false);
    const saddle_batch_entry *entry = NULL;
    require(saddle_batch_next(batch, &entry, NULL) == SADDLE_OK && entry && entry->position,
            "as a batch:\n%s\n%s", typed, batch_transcript(game_name, typed, false));
    require_alike(expected, entry->position, typed);
    read = open_position(game, entry->text);
    require_alike(expected, read, entry->text);
    require(saddle_batch_next(batch, &entry, NULL) == SADDLE_OK && !entry &&
                !saddle_batch_note_at(batch, 0),
            "as a batch:\n%s\n%s", typed, batch_transcript(game_name, typed, false));
    saddle_batch_free(batch);
    saddle_position_free(read);
    saddle_position_free(expected);
    saddle_game_free(game);
}

void require_bad_position(const char *game_name, const char *text, const char *message) {
    saddle_game *game = open_game(game_name);
    saddle_position *position = NULL;
    saddle_error error;
    require(saddle_position_new(game, text, NULL, &position, &error) == SADDLE_BAD_INPUT,
            "this was read:\n%s", text);
    require_text(error.message, message);
    require_text(batch_transcript(game_name, text, false), message);
    saddle_game_free(game);
}

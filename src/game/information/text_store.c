#include "game/information/text_store.h"

#include "game/information/view.h"

const char *saddle_text_store_at(const text_store *store, uint32_t number) {
    return number < store->starts.count && store->starts.items[number]
               ? store->bytes.items + store->starts.items[number] - 1
               : NULL;
}

/* Takes the text that stands in the spare room. */
static const char *take(text_store *store, uint32_t number, size_t length) {
    while (store->starts.count <= number)
        if (!array_push(store->starts, 0))
            return NULL;
    store->starts.items[number] = store->bytes.count + 1;
    store->bytes.count += length + 1;
    return saddle_text_store_at(store, number);
}

const char *saddle_text_store_keep(text_store *store, uint32_t number, const char *text) {
    size_t length = strlen(text);
    if (!array_reserve(store->bytes, length + 1))
        return NULL;
    memcpy(store->bytes.items + store->bytes.count, text, length + 1);
    return take(store, number, length);
}

const char *saddle_text_store_draw(text_store *store, uint32_t number, const saddle_game *game,
                                   const void *state, int player) {
    enum { USUAL_LENGTH = 1000 };
    saddle_text drawing = {.length = USUAL_LENGTH};
    while (drawing.length >= drawing.size) {
        if (!array_reserve(store->bytes, drawing.length + 1))
            return NULL;
        drawing = (saddle_text){store->bytes.items + store->bytes.count, drawing.length + 1, 0};
        *drawing.buffer = '\0';
        saddle_draw_view(game, state, player, &drawing);
    }
    return take(store, number, drawing.length);
}

void saddle_text_store_release(text_store *store) {
    free(store->bytes.items);
    free(store->starts.items);
    *store = (text_store){0};
}

#include "lua/tiers/forms.h"

#include "game/cells.h"
#include "lua/flat/cell_names.h"
#include "lua/flat/planning.h"

static flat_layout *plan_for(const sample_list *samples, const script *loaded) {
    place_survey survey = {0};
    size_t taken = 0;
    for (size_t i = 0; i < samples->all.count; i++)
        taken += saddle_survey_add(&survey, samples->all.items[i].state->bytes);
    flat_layout *layout =
        taken > 0 ? saddle_layout_plan(&survey, loaded->source.items, loaded->source.count) : NULL;
    saddle_survey_release(&survey);
    return layout;
}

static const flat_layout *layout_of(const saddle_game *game) {
    return ((const scripted_game *)game)->layout;
}

/* Of a state that does not fit, a network sees the part before the misfit. */
static const unsigned char *read_cells(const saddle_game *game, const void *state,
                                       unsigned char *room) {
    const scripted_state *now = state;
    size_t count = (size_t)game->cells.count;
    if (now->is_flat)
        return now->bytes;
    memset(room, 0, count);
    if (layout_of(game) && now->length > 0)
        saddle_flatten(layout_of(game), now->bytes, room);
    else
        memcpy(room, now->bytes, now->length < count ? now->length : count);
    return room;
}

static void name_cell(const saddle_game *game, int cell, saddle_text *name) {
    saddle_flat_name_cell(layout_of(game), cell, name);
}

static void name_content(const saddle_game *game, int cell, int content, saddle_text *name) {
    saddle_flat_name_content(layout_of(game), cell, content, name);
}

_Static_assert((int)FLAT_MOST_CELLS <= (int)MOST_CELLS, "a network can read any layout");

/* A state that fits is never too large for the interpreter. */
void saddle_choose_layout(scripted_game *game) {
    enum { PACKING_SLACK = 64, ONE_IN = 8, PACKED_CELLS = 512 };
    const sample_list *samples = &game->samples;
    flat_layout *layout = plan_for(samples, game->script);
    unsigned char cells[FLAT_MOST_CELLS];
    size_t misfits = 0;
    for (size_t i = 0; layout && i < samples->all.count; i++)
        misfits += !saddle_flatten(layout, samples->all.items[i].state->bytes, cells);
    if (!layout || misfits > samples->all.count / ONE_IN ||
        layout->most_packed_bytes > MOST_STATE_BYTES) {
        saddle_layout_free(layout);
        game->base.cells = (saddle_cells){PACKED_CELLS, .read = read_cells};
        return;
    }
    game->layout = layout;
    game->base.cells =
        (saddle_cells){(int)layout->size, read_cells, name_cell, .name_content = name_content};
    game->base.shape.key_bits = 64 * layout->key_words;
    size_t needed = layout->most_packed_bytes + PACKING_SLACK;
    if (needed > game->capacity) {
        game->base.shape.state_size += needed - game->capacity;
        game->capacity = needed;
    }
}

void saddle_make_flat(const scripted_game *game, scripted_state *state) {
    unsigned char cells[FLAT_MOST_CELLS];
    if (!game->layout || state->is_flat || state->length == 0 ||
        !saddle_flatten(game->layout, state->bytes, cells))
        return;
    memmove(state->bytes + game->layout->size, state->bytes + state->length, state->trail_length);
    memcpy(state->bytes, cells, game->layout->size);
    state->length = (uint32_t)game->layout->size;
    state->is_flat = true;
}

const scripted_state *saddle_make_packed(const scripted_game *game, const scripted_state *state,
                                         scripted_state *copy) {
    if (!state->is_flat)
        return state;
    memcpy(copy, state, sizeof *state);
    copy->is_flat = false;
    copy->length = (uint32_t)saddle_unflatten(game->layout, state->bytes, copy->bytes);
    copy_trail(state, copy);
    return copy;
}

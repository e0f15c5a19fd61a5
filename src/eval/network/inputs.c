#include "eval/network/inputs.h"

#include "base/error.h"
#include "base/string_set.h"
#include <math.h>

/* NAN unless it is a whole number. */
static double number_in(const char *text, size_t length) {
    size_t sign = *text == '-';
    int number = 0;
    size_t digits = saddle_read_number(text + sign, &number);
    return digits == 0 || sign + digits != length ? NAN : sign ? -(double)number : number;
}

typedef struct input_line {
    string_set contents;
    double numbers[CELL_CONTENTS];
    int first_input; /* of the second content */
} input_line;

/* A count that was never seen is taken as the nearest that was. Anything else is the usual. */
static int place_of(const input_line *line, const char *content) {
    uint32_t found = string_set_find(&line->contents, content, strlen(content));
    if (found != STRING_SET_NONE)
        return (int)found;
    double number = number_in(content, strlen(content));
    double least_gap = INFINITY;
    int nearest = 0;
    for (int i = 0; i < (int)string_set_count(&line->contents); i++) {
        double gap = fabs(line->numbers[i] - number);
        nearest = gap < least_gap ? i : nearest;
        least_gap = gap < least_gap ? gap : least_gap;
    }
    return nearest;
}

static void bind_cell(input_cell *bound, const saddle_game *game, int cell,
                      const input_line *line) {
    bound->is_used = true;
    bound->is_bits = string_set_count(&line->contents) == 0;
    for (int bit = 0; bound->is_bits && bit < CELL_BITS; bit++)
        bound->inputs[bit] = (uint16_t)(line->first_input + bit);
    for (int content = CELL_CONTENTS - 1; !bound->is_bits && content >= 0; content--) {
        cell_name name;
        game_name_content(game, cell, content, &name);
        int place = place_of(line, name.text);
        bound->inputs[content] = (uint16_t)(place ? line->first_input + place - 1 : 0);
        if (string_set_find(&line->contents, name.text, strlen(name.text)) == 0)
            bound->usual = (unsigned char)content;
    }
}

/* A few numbers are more likely codes for pieces than counts. */
static bool add_places(network_inputs *inputs, const input_line *line) {
    enum { FEWEST_COUNTS = 4 };
    int count = (int)string_set_count(&line->contents);
    double reach = 1;
    int numbers = 0;
    for (int i = 0; i < count; i++) {
        numbers += !isnan(line->numbers[i]);
        double gap = fabs(line->numbers[i] - line->numbers[0]);
        reach = gap > reach ? gap : reach;
    }
    for (int i = 1; i < (count ? count : 1 + CELL_BITS); i++) {
        double amount =
            numbers < FEWEST_COUNTS ? NAN : (line->numbers[i] - line->numbers[0]) / sqrt(reach);
        input_place place = {inputs->line_count, isnan(amount) ? 0 : (float)amount};
        if (!array_push(inputs->places, place))
            return false;
    }
    return true;
}

/* `at` is at the end of the cell's name, and is moved past the line. */
static bool read_contents(const char **at, input_line *line) {
    while (**at == '\t') {
        size_t length = strcspn(++*at, "\t\n");
        if (string_set_count(&line->contents) < CELL_CONTENTS) {
            uint32_t place = string_set_add(&line->contents, *at, length);
            if (place == STRING_SET_NONE)
                return false;
            line->numbers[place] = number_in(*at, length);
        }
        *at += length;
    }
    *at += **at == '\n';
    return true;
}

/* `cells` gives each name's first cell. */
static bool read_lines(network_inputs *inputs, const saddle_game *game, const string_set *names,
                       const int *cells) {
    bool has_room = array_push(inputs->places, (input_place){0});
    for (const char *at = inputs->text;
         has_room && *at && inputs->places.count <= MOST_INPUTS && inputs->line_count <= MOST_CELLS;
         inputs->line_count++) {
        size_t length = strcspn(at, "\t\n");
        uint32_t name = string_set_find(names, at, length);
        input_line line = {.first_input = (int)inputs->places.count};
        at += length;
        has_room = read_contents(&at, &line) && add_places(inputs, &line);
        if (has_room && name != STRING_SET_NONE && !inputs->cells[cells[name]].is_used) {
            bind_cell(inputs->cells + cells[name], game, cells[name], &line);
            inputs->bound_lines++;
        }
        string_set_release(&line.contents);
    }
    return has_room;
}

static void bind_images(network_inputs *inputs, const saddle_game *game, int symmetry) {
    input_cell *bound = inputs->cells + (size_t)symmetry * (size_t)inputs->cell_count;
    for (int cell = 0; cell < inputs->cell_count; cell++) {
        for (int content = 0; content < CELL_CONTENTS; content++) {
            int image[] = {cell, content};
            game->cells.symmetries.map_cell(game, symmetry, image, image + 1);
            bound[cell].inputs[content] = inputs->cells[image[0]].inputs[image[1]];
            bound[cell].is_bits = inputs->cells[image[0]].is_bits;
        }
    }
}

saddle_status saddle_inputs_bind(network_inputs *inputs, const saddle_game *game, const char *text,
                                 size_t length, saddle_error *error) {
    string_set names = {0};
    int cells[MOST_CELLS] = {0};
    inputs->cell_count = game_cell_count(game);
    inputs->text = calloc(length + 1, 1);
    if (inputs->text)
        memcpy(inputs->text, text, length);
    inputs->cells = calloc((size_t)inputs->cell_count * (size_t)game_symmetry_count(game),
                           sizeof *inputs->cells);
    bool has_room = inputs->text && inputs->cells;
    for (int cell = inputs->cell_count - 1; has_room && cell >= 0; cell--) {
        cell_name name = game_name_cell(game, cell);
        uint32_t number = string_set_add(&names, name.text, strlen(name.text));
        has_room = number != STRING_SET_NONE;
        cells[has_room ? number : 0] = cell;
    }
    has_room = has_room && read_lines(inputs, game, &names, cells);
    string_set_release(&names);
    if (!has_room)
        return SADDLE_OUT_OF_MEMORY(error);
    for (int symmetry = 1; symmetry < game_symmetry_count(game); symmetry++)
        if (game_has_symmetry(game, symmetry))
            bind_images(inputs, game, symmetry);
    return inputs->places.count <= MOST_INPUTS && inputs->line_count <= MOST_CELLS
               ? SADDLE_OK
               : SADDLE_REFUSE(
                     error,
                     "a network takes 4,096 cells at most, with 32,768 different contents in all");
}

void saddle_inputs_release(network_inputs *inputs) {
    free(inputs->text);
    free(inputs->cells);
    free(inputs->places.items);
}

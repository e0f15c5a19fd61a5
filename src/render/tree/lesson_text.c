/* A worked solution for the terminal: the method, the steps, the tree and the result. */
#include "base/bits.h"
#include "render/tree/lesson_formats.h"
#include "render/tree/steps.h"
#include "render/tree/summary.h"
#include "text/setting.h"

/* Any tree that can be drawn has fewer steps than the first. */
enum { MOST_STEPS = 3 * SCENE_MAX_NODES, STEPS_OF_A_LONG_TRACE = 100, NAME_COLUMNS = 12 };
enum { COLUMN_STEP, COLUMN_NODE, COLUMN_ALPHA, COLUMN_BETA, STEP_COLUMNS };

typedef struct step_table {
    const lesson *taught;
    FILE *out;
    int count;
    int widths[STEP_COLUMNS];
} step_table;

static void fill_row(const lesson *taught, const lesson_step *step, phrase *cells) {
    const trace_event *event = step->event;
    cells[COLUMN_STEP] = saddle_phrase("%zu", step->number);
    cells[COLUMN_NODE] =
        saddle_phrase_clipped(saddle_title(&taught->titles, event->node).text, NAME_COLUMNS);
    cells[COLUMN_ALPHA] =
        event->window.alpha ? lesson_number(taught, event->window.alpha) : (phrase){""};
    cells[COLUMN_BETA] =
        event->window.beta ? lesson_number(taught, event->window.beta) : (phrase){""};
}

static void measure_row(void *context, const lesson_step *step) {
    step_table *table = context;
    phrase cells[STEP_COLUMNS];
    fill_row(table->taught, step, cells);
    for (int i = 0; i < STEP_COLUMNS; i++)
        table->widths[i] = int_max(table->widths[i], columns_of(cells[i].text));
}

/* Returns the column reached. */
static int print_cells(const step_table *table, const phrase *cells, bool then_more) {
    int column = 0;
    for (int i = 0; i < table->count; i++) {
        bool last = i + 1 == table->count && !then_more;
        int width = i == COLUMN_NODE ? table->widths[i] * !last : -table->widths[i];
        saddle_print_padded(table->out, cells[i].text, width);
        fputs(last ? "\n" : "  ", table->out);
        column += table->widths[i] + 2;
    }
    return column;
}

static void print_row(void *context, const lesson_step *step) {
    enum { MOST_INDENTED = 8 };
    const step_table *table = context;
    phrase cells[STEP_COLUMNS];
    fill_row(table->taught, step, cells);
    int column = print_cells(table, cells, true);
    int indent = lesson_is_induction(table->taught)
                     ? 0
                     : 2 * int_min((int)step->event->level, MOST_INDENTED);
    fprintf(table->out, "%*s", indent, "");
    saddle_print_wrapped(table->out, step->sentence.text, column + indent);
}

static bool print_steps(const lesson *taught, FILE *out) {
    static const phrase headings[STEP_COLUMNS] = {{"Step"}, {"At"}, {"α"}, {"β"}};
    step_table table = {taught, out, lesson_has_windows(taught) ? STEP_COLUMNS : COLUMN_ALPHA, {0}};
    for (int i = 0; i < STEP_COLUMNS; i++)
        table.widths[i] = columns_of(headings[i].text);
    size_t count = 0;
    if (!saddle_steps_tell(taught, MOST_STEPS, measure_row, &table, &count))
        return false;
    size_t shown = count > MOST_STEPS ? STEPS_OF_A_LONG_TRACE : count;
    print_cells(&table, headings, false);
    if (!saddle_steps_tell(taught, shown, print_row, &table, NULL))
        return false;
    if (shown < count)
        fprintf(out, "and %s more; %s keeps to the top of the tree, and %s lists all.\n",
                saddle_phrase_number(count - shown).text, SETTING_TO("levels", "N"),
                SETTING("json"));
    putc('\n', out);
    return true;
}

bool saddle_lesson_text(const lesson *taught, scene *picture, const char *apology, FILE *out) {
    if (taught->tree->title)
        fprintf(out, "%s\n", saddle_summary_title(taught).text);
    saddle_print_wrapped(out, saddle_summary_method(taught).text, 0);
    putc('\n', out);
    if ((!taught->options.blank && !print_steps(taught, out)) ||
        (picture && !saddle_scene_text(picture, out)))
        return false;
    if (!picture) {
        fputs("Not drawn: ", out);
        saddle_print_wrapped(out, apology, (int)strlen("Not drawn: "));
    }
    putc('\n', out);
    saddle_print_wrapped(out, saddle_summary_result(taught).text, 0);
    if (!taught->options.blank)
        saddle_print_wrapped(out, saddle_summary_cost(taught).text, 0);
    return true;
}

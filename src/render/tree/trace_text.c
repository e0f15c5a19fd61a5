/* A worked solution for the terminal: the method, the steps, the tree and the result. */
#include "base/bits.h"
#include "render/tree/steps.h"
#include "render/tree/summary.h"
#include "render/tree/trace_formats.h"
#include "text/setting.h"

/* A tree that can be drawn has fewer than MOST_STEPS. A longer trace shows only its start. */
enum { MOST_STEPS = 3 * SCENE_MAX_NODES, STEPS_OF_A_LONG_TRACE = 100, NAME_COLUMNS = 12 };
enum { COLUMN_STEP, COLUMN_NODE, COLUMN_ALPHA, COLUMN_BETA, STEP_COLUMNS };

typedef struct step_table {
    const search_trace *trace;
    FILE *out;
    int count;
    int widths[STEP_COLUMNS];
} step_table;

static void fill_row(const search_trace *trace, const trace_step *step, phrase *cells) {
    const trace_event *event = step->event;
    cells[COLUMN_STEP] = saddle_phrase("%zu", step->number);
    cells[COLUMN_NODE] =
        saddle_phrase_clipped(saddle_title(&trace->titles, event->node).text, NAME_COLUMNS);
    cells[COLUMN_ALPHA] =
        event->window.alpha ? trace_number(trace, event->window.alpha) : (phrase){""};
    cells[COLUMN_BETA] =
        event->window.beta ? trace_number(trace, event->window.beta) : (phrase){""};
}

static void measure_row(void *context, const trace_step *step) {
    step_table *table = context;
    phrase cells[STEP_COLUMNS];
    fill_row(table->trace, step, cells);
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

static void print_row(void *context, const trace_step *step) {
    enum { MOST_INDENTED = 8 };
    const step_table *table = context;
    phrase cells[STEP_COLUMNS];
    fill_row(table->trace, step, cells);
    int column = print_cells(table, cells, true);
    int indent =
        trace_is_induction(table->trace) ? 0 : 2 * int_min((int)step->event->level, MOST_INDENTED);
    fprintf(table->out, "%*s", indent, "");
    saddle_print_wrapped(table->out, step->sentence.text, column + indent);
}

static void print_steps(const search_trace *trace, FILE *out) {
    static const phrase headings[STEP_COLUMNS] = {{"Step"}, {"At"}, {"α"}, {"β"}};
    step_table table = {trace, out, trace_has_windows(trace) ? STEP_COLUMNS : COLUMN_ALPHA, {0}};
    for (int i = 0; i < STEP_COLUMNS; i++)
        table.widths[i] = columns_of(headings[i].text);
    size_t count = saddle_trace_narrate(trace, MOST_STEPS, measure_row, &table);
    size_t shown = count > MOST_STEPS ? STEPS_OF_A_LONG_TRACE : count;
    print_cells(&table, headings, false);
    saddle_trace_narrate(trace, shown, print_row, &table);
    if (shown < count)
        fprintf(out, "and %s more; %s keeps to the top of the tree, and %s lists all.\n",
                saddle_phrase_number(count - shown).text, SETTING_TO("levels", "N"),
                SETTING("json"));
    putc('\n', out);
}

void saddle_trace_text(const search_trace *trace, scene *picture, const char *reason, FILE *out) {
    if (trace->tree->title)
        fprintf(out, "%s\n", saddle_summary_title(trace).text);
    saddle_print_wrapped(out, saddle_summary_method(trace).text, 0);
    putc('\n', out);
    if (!trace->options.blank)
        print_steps(trace, out);
    if (picture) {
        saddle_scene_text(picture, out);
    } else {
        fputs("Not drawn: ", out);
        saddle_print_wrapped(out, reason, (int)strlen("Not drawn: "));
    }
    putc('\n', out);
    saddle_print_wrapped(out, saddle_summary_result(trace).text, 0);
    if (!trace->options.blank)
        saddle_print_wrapped(out, saddle_summary_cost(trace).text, 0);
}

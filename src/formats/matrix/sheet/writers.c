/* A table as CSV or Markdown, with every digit. */
#include "formats/matrix/writers.h"
#include "formats/matrix/notes.h"
#include "formats/matrix/sheet/ambiguity.h"
#include "formats/matrix/sheet/payoff_cell.h"
#include "formats/text/quoting.h"
#include "formats/text/scanner.h"
#include <csv.h>

static bool is_clear_without_labels(const saddle_matrix *matrix) {
    return !saddle_edge_may_be_labels(matrix, ROW_PLAYER, (edge_signs){0}) &&
           !saddle_edge_may_be_labels(matrix, COLUMN_PLAYER, (edge_signs){0}) &&
           !saddle_find_margin(matrix, true, false).kind && !saddle_may_list_cells(matrix);
}

static bool is_clear_with_labels(const saddle_matrix *matrix) {
    for (int player = 0; player < 2; player++) {
        const char *last = label_at(matrix, player, count_of(matrix, player) - 1);
        if (saddle_labels_come_twice(matrix, player) ||
            saddle_margin_named(last).strength == NAME_CERTAIN)
            return false;
    }
    bool like_index = saddle_digit_count(label_at(matrix, ROW_PLAYER, 0)) == 1 &&
                      saddle_may_head_labels(label_at(matrix, COLUMN_PLAYER, 0));
    return !like_index && !saddle_find_margin(matrix, true, false).kind;
}

/* Whether the reader would take one number a cell without asking what it means. */
static bool single_numbers_are_clear(const saddle_matrix *matrix, bool labelled) {
    if (!labelled)
        return is_clear_without_labels(matrix);
    /* The same payoffs, under the labels that are written. */
    saddle_matrix *shown = saddle_xcalloc(1, sizeof *shown + 2 * sizeof(matrix_player));
    *shown = (saddle_matrix){.player_count = 2, .payoffs = matrix->payoffs};
    for (int player = 0; player < 2; player++) {
        shown->players[player] = (matrix_player){.count = count_of(matrix, player),
                                                 .stride = matrix->players[player].stride};
        for (slong i = 0; i < shown->players[player].count; i++)
            saddle_matrix_set_label(shown, player, i, matrix_label(matrix, player, i));
    }
    bool clear = is_clear_with_labels(shown);
    shown->payoffs = NULL;
    saddle_matrix_free(shown);
    return clear;
}

/* Pairs, where single numbers could be taken for labels or for totals. */
static int payoffs_in_sheet(const saddle_matrix *matrix, bool labelled) {
    return matrix_is_zero_sum(matrix) && single_numbers_are_clear(matrix, labelled)
               ? 1
               : matrix->player_count;
}

/* Several payoffs go in brackets, and those in `quote`. */
static void write_cell(const saddle_matrix *matrix, slong cell, int count, const char *quote,
                       FILE *out) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    if (count > 1)
        fprintf(out, "%s(", quote);
    saddle_write_numbers(out, matrix_cell(matrix, cell), count, ", ", matrix->decimals);
    if (count > 1)
        fprintf(out, ")%s", quote);
}

static void write_csv_label(const char *label, FILE *out) {
    text_buffer guarded = {0};
    /* The reader drops the space, and does not join the label to the next. */
    saddle_buffer_add(&guarded, " ", cell_opens_pair(label));
    saddle_buffer_add(&guarded, "'", saddle_looks_like_formula(label));
    buffer_add_text(&guarded, label);
    if (strpbrk(label, ",;|\t\n\r\"(") || (strchr(label, ' ') && strpbrk(label, "0123456789")))
        csv_fwrite(out, guarded.items, guarded.count);
    else
        fputs(guarded.items, out);
    free(guarded.items);
}

void saddle_csv_write(const saddle_matrix *matrix, FILE *out) {
    /* Without a header, the note above the table could be taken for one. */
    bool labelled = matrix->approximation || matrix->players[ROW_PLAYER].labels ||
                    matrix->players[COLUMN_PLAYER].labels;
    slong columns = matrix_column_count(matrix);
    int count = payoffs_in_sheet(matrix, labelled);
    if (matrix->approximation) {
        char *note = saddle_matrix_noted(matrix, "");
        csv_fwrite(out, note, strlen(note));
        for (slong column = 0; column < columns; column++)
            putc(',', out);
        putc('\n', out);
        free(note);
    }
    for (slong column = 0; labelled && column < columns; column++) {
        putc(',', out);
        write_csv_label(matrix_label(matrix, COLUMN_PLAYER, column), out);
    }
    fputs(labelled ? "\n" : "", out);
    for (slong row = 0; row < count_of(matrix, ROW_PLAYER); row++) {
        if (labelled)
            write_csv_label(matrix_label(matrix, ROW_PLAYER, row), out);
        for (slong column = 0; column < columns; column++) {
            fputs(labelled || column > 0 ? "," : "", out);
            write_cell(matrix, row * columns + column, count, "\"", out);
        }
        putc('\n', out);
    }
}

static void write_markdown_text(const char *text, FILE *out) {
    for (; *text; text++) {
        if (text_starts_with_any(text, "\\|*_`[]<>&~#$!:@"))
            putc('\\', out);
        putc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
}

static void write_markdown_header(const saddle_matrix *matrix, slong slice, FILE *out) {
    for (int player = 2; player < matrix->player_count; player++) {
        write_markdown_text(matrix_player_name(matrix, player), out);
        fputs(" plays ", out);
        write_markdown_text(matrix_label(matrix, player, matrix_strategy(matrix, slice, player)),
                            out);
        fputs(player + 1 < matrix->player_count ? ", " : "\n\n", out);
    }
    fputs("| ", out);
    if (matrix->player_count > 1 && (matrix->players[0].name || matrix->players[1].name)) {
        write_markdown_text(matrix_player_name(matrix, ROW_PLAYER), out);
        fputs(" \\ ", out);
        write_markdown_text(matrix_player_name(matrix, COLUMN_PLAYER), out);
    }
    for (slong column = 0; column < matrix_column_count(matrix); column++) {
        fputs(" | ", out);
        write_markdown_text(
            matrix->player_count > 1 ? matrix_label(matrix, COLUMN_PLAYER, column) : "payoff", out);
    }
    fputs(" |\n| --- |", out);
    for (slong column = 0; column < matrix_column_count(matrix); column++)
        fputs(" ---: |", out);
    putc('\n', out);
}

void saddle_markdown_write(const saddle_matrix *matrix, FILE *out) {
    int count = payoffs_in_sheet(matrix, true);
    if (matrix->title) {
        fputs("# ", out);
        write_markdown_text(matrix->title, out);
        fputs("\n\n", out);
    }
    if (matrix->approximation) {
        fputs(APPROXIMATE_HEADING " ", out);
        write_markdown_text(matrix->approximation, out);
        fputs("\n\n", out);
    }
    for (slong slice = 0; slice < matrix_slice_count(matrix); slice++) {
        fputs(slice ? "\n" : "", out);
        write_markdown_header(matrix, slice, out);
        for (slong row = 0; row < count_of(matrix, ROW_PLAYER); row++) {
            fputs("| ", out);
            write_markdown_text(matrix_label(matrix, ROW_PLAYER, row), out);
            for (slong column = 0; column < matrix_column_count(matrix); column++) {
                fputs(" | ", out);
                write_cell(matrix, matrix_slice_cell(matrix, slice, row, column), count, "", out);
            }
            fputs(" |\n", out);
        }
    }
}

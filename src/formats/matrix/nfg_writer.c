/* A table in Gambit's format, with every digit. */
#include "formats/gambit/labels.h"
#include "formats/matrix/notes.h"
#include "formats/matrix/writers.h"
#include "formats/text/quoting.h"

typedef struct nfg_writer {
    const saddle_matrix *matrix;
    FILE *out;
    bool labelled;
    gambit_labels labels;
    ARRAY(uint32_t) repeats; /* of the players' names, and then of their strategies */
} nfg_writer;

/* Gambit numbers players and strategies from 1 and then renames each in turn, so none can take the
 * number of a later one. */
static void note_label(nfg_writer *nfg, const char *label, slong index, slong count,
                       name_map *scope) {
    int number = 0;
    if (!label[saddle_read_number(label, &number)] && *label != '0' && number > index + 1 &&
        number <= count)
        saddle_labels_avoid(&nfg->labels, label);
    array_xpush(nfg->repeats, saddle_labels_note(&nfg->labels, label, scope));
}

static void note_labels(nfg_writer *nfg) {
    const saddle_matrix *matrix = nfg->matrix;
    name_map scope = {0};
    for (int player = 0; player < matrix->player_count; player++) {
        note_label(nfg, matrix_player_name(matrix, player), player, matrix->player_count, &scope);
        nfg->labelled |= matrix->players[player].labels != NULL;
    }
    for (int player = 0; nfg->labelled && player < matrix->player_count; player++) {
        slong count = matrix->players[player].count;
        saddle_name_map_release(&scope);
        for (slong i = 0; i < count; i++)
            note_label(nfg, matrix_label(matrix, player, i), i, count, &scope);
    }
    saddle_name_map_release(&scope);
}

static void write_names(const nfg_writer *nfg) {
    const saddle_matrix *matrix = nfg->matrix;
    const uint32_t *repeat = nfg->repeats.items;
    FILE *out = nfg->out;
    for (int player = 0; player < matrix->player_count; player++) {
        fputs(player ? " " : " { ", out);
        saddle_labels_write(&nfg->labels, matrix_player_name(matrix, player), *repeat++, out);
    }
    fputs(" }\n{ ", out);
    for (int player = 0; player < matrix->player_count; player++) {
        for (slong i = 0; nfg->labelled && i < matrix->players[player].count; i++) {
            fputs(i ? " " : "{ ", out);
            saddle_labels_write(&nfg->labels, matrix_label(matrix, player, i), *repeat++, out);
        }
        if (nfg->labelled)
            fputs(" } ", out);
        else
            fprintf(out, "%ld ", matrix->players[player].count);
    }
    fputs("}\n", out);
}

static void write_payoffs(const saddle_matrix *matrix, FILE *out) {
    for (slong at = 0; at < matrix->cell_count; at++) {
        saddle_guard_poll(WORK_OF_A_PHRASE);
        const fmpq *payoffs = matrix_cell(matrix, matrix_column_major_cell(matrix, at));
        fputs(at % matrix->players[0].count ? "  " : "\n", out);
        saddle_write_numbers(out, payoffs, matrix->player_count, " ", matrix->decimals);
    }
    putc('\n', out);
}

void saddle_nfg_write(const saddle_matrix *matrix, FILE *out) {
    nfg_writer nfg = {.matrix = matrix, .out = out};
    const char *title = matrix->title ? matrix->title : "";
    char *comment = saddle_matrix_noted(matrix, matrix->comment);
    saddle_labels_note_prose(&nfg.labels, title);
    saddle_labels_note_prose(&nfg.labels, comment);
    note_labels(&nfg);
    saddle_labels_respell(&nfg.labels);

    fputs("NFG 1 R ", out);
    saddle_labels_write(&nfg.labels, title, 0, out);
    write_names(&nfg);
    putc('"', out);
    saddle_labels_write_comment(&nfg.labels, comment, out);
    putc('"', out);
    write_payoffs(matrix, out);
    free(comment);
    free(nfg.repeats.items);
    saddle_labels_release(&nfg.labels);
}

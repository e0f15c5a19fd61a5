#include "formats/matrix/notes.h"

#include "formats/gambit/labels.h"

char *saddle_matrix_noted(const saddle_matrix *matrix, const char *comment) {
    char *noted = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&noted, &size);
    room_insist(out != NULL);
    fputs(comment, out);
    if (matrix->approximation)
        fprintf(out, "%s" APPROXIMATE_HEADING " %s", *comment ? "\n" : "", matrix->approximation);
    room_insist(fclose(out) == 0);
    return noted;
}

/* The old text may hold the new. */
static void replace_text(char **field, const char *text) {
    char *copy = NULL;
    saddle_matrix_set_text(&copy, text);
    free(*field);
    *field = copy;
}

static void take_approximation(saddle_matrix *matrix, char **field) {
    char *note = *field ? strstr(*field, APPROXIMATE_HEADING) : NULL;
    if (!note)
        return;
    char *reason = note + strlen(APPROXIMATE_HEADING);
    reason += strspn(reason, " ");
    char *rest = reason + strcspn(reason, "\n");
    if (*rest)
        *rest++ = '\0';
    saddle_matrix_set_text(&matrix->approximation, *reason ? reason : "Its file says so.");
    memmove(note, rest, strlen(rest) + 1);
    if (!*note && note > *field && note[-1] == '\n')
        note[-1] = '\0';
    replace_text(field, *field);
}

static void restore_label(const gambit_labels *labels, char **label) {
    if (*label)
        replace_text(label, saddle_labels_original(labels, *label));
}

void saddle_matrix_restore_labels(saddle_matrix *matrix) {
    if (!matrix->comment)
        return;
    gambit_labels labels = {0};
    ON_EXHAUSTION(saddle_labels_release, &labels);
    room_insist(saddle_labels_read(&labels, matrix->comment));
    for (int player = 0; labels.changed && player < matrix->player_count; player++) {
        matrix_player *owner = matrix->players + player;
        restore_label(&labels, &owner->name);
        for (slong i = 0; owner->labels && i < owner->count; i++)
            restore_label(&labels, owner->labels + i);
    }
    replace_text(&matrix->comment, saddle_labels_original_prose(&labels, matrix->comment));
    if (matrix->title)
        replace_text(&matrix->title, saddle_labels_original_prose(&labels, matrix->title));
    saddle_labels_release(&labels);
}

void saddle_matrix_take_notes(saddle_matrix *matrix) {
    take_approximation(matrix, &matrix->comment);
    take_approximation(matrix, &matrix->title);
}

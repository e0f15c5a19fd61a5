#include "formats/matrix/notes.h"

#include "formats/text/scanner.h"

char *saddle_matrix_noted(const saddle_matrix *matrix, const char *comment) {
    text_buffer noted = {0};
    buffer_add_text(&noted, comment ? comment : "");
    if (matrix->approximation) {
        buffer_add_text(&noted,
                        noted.count ? "\n" APPROXIMATE_HEADING " " : APPROXIMATE_HEADING " ");
        buffer_add_text(&noted, matrix->approximation);
    }
    return noted.items;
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
    /* Reports show the reason whole, and neither XML nor LaTeX takes a control character. */
    for (char *at = reason; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = ' ';
    saddle_matrix_set_text(&matrix->approximation, *reason ? reason : "Its file says so.");
    memmove(note, rest, strlen(rest) + 1);
    if (!*note && note > *field && note[-1] == '\n')
        note[-1] = '\0';
    saddle_matrix_set_text(field, *field); /* NULL if nothing is left */
}

void saddle_matrix_take_note(saddle_matrix *matrix) {
    take_approximation(matrix, &matrix->comment);
    take_approximation(matrix, &matrix->title);
}

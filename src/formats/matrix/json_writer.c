#include "formats/matrix/json_writer.h"

#include "exact/rational_json.h"
#include "formats/matrix/notes.h"

/* The cells from `cell` on, in which the players before `player` keep their strategies. */
static void write_payoffs(json_writer *json, const char *key, const saddle_matrix *matrix,
                          int player, slong cell) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    bool in_cell = player == matrix->player_count;
    if (in_cell && matrix_is_zero_sum(matrix)) {
        saddle_json_payoff(json, key, matrix_cell(matrix, cell), matrix->decimals);
        return;
    }
    saddle_json_array(json, key);
    for (slong i = 0; i < (in_cell ? matrix->player_count : matrix->players[player].count); i++) {
        if (player == 0)
            json_break_line(json, 2);
        if (in_cell)
            saddle_json_payoff(json, NULL, matrix_cell(matrix, cell) + i, matrix->decimals);
        else
            write_payoffs(json, NULL, matrix, player + 1,
                          cell + i * matrix->players[player].stride);
    }
    saddle_json_end_array(json);
}

void saddle_json_matrix_heading(json_writer *json, const saddle_matrix *matrix) {
    saddle_json_string(json, "title", matrix->title ? matrix->title : "");
    saddle_json_array(json, "players");
    for (int player = 0; player < matrix->player_count; player++)
        saddle_json_string(json, NULL, matrix_player_name(matrix, player));
    saddle_json_end_array(json);
}

void saddle_json_matrix_names(json_writer *json, const saddle_matrix *matrix) {
    saddle_json_matrix_heading(json, matrix);
    saddle_json_array(json, "labels");
    for (int player = 0; player < matrix->player_count; player++) {
        saddle_json_array(json, NULL);
        for (slong i = 0; i < matrix->players[player].count; i++)
            saddle_json_string(json, NULL, matrix_label(matrix, player, i));
        saddle_json_end_array(json);
    }
    saddle_json_end_array(json);
}

void saddle_matrix_json_write(const saddle_matrix *matrix, FILE *out) {
    json_writer json = {.out = out};
    char *comment = saddle_matrix_noted(matrix, matrix->comment);
    saddle_json_object(&json, NULL);
    saddle_json_matrix_names(&json, matrix);
    if (*comment)
        saddle_json_string(&json, "comment", comment);
    write_payoffs(&json, "payoffs", matrix, 0, 0);
    saddle_json_end_object(&json);
    putc('\n', out);
    free(comment);
}

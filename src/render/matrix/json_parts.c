#include "render/matrix/json_parts.h"

#include "text/phrase.h"

void saddle_json_mix(json_writer *json, const char *key, const mix *strategy, bool exact) {
    LOCAL_RATIONAL(share);
    saddle_json_array(json, key);
    for (slong i = 0; i < strategy->count; i++) {
        mix_probability(strategy, i, share);
        saddle_json_amount(json, NULL, share, exact || !mix_uses(strategy, i));
    }
    saddle_json_end_array(json);
}

void saddle_json_cell(json_writer *json, const char *key, const saddle_matrix *matrix, slong cell) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    saddle_json_array(json, key);
    for (int player = 0; player < matrix->player_count; player++)
        saddle_json_integer(json, NULL, matrix_strategy(matrix, cell, player));
    saddle_json_end_array(json);
}

void saddle_json_decimal(json_writer *json, const char *key, double number, int digits) {
    saddle_guard_poll(WORK_OF_A_PHRASE);
    saddle_json_string(json, key, saddle_phrase("%.*g", digits, number).text);
}

void saddle_json_search(json_writer *json, const saddle_equilibria *found, const char *method) {
    saddle_json_bool(json, "exact", found->exact);
    saddle_json_bool(json, "complete", found->complete);
    saddle_json_bool(json, "stopped", found->stopped);
    saddle_json_string(json, "method", method);
}

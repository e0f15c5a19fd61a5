/* An answer's removal of dominated strategies. Each step is tested in the table that the answer's
 * own earlier steps have left, so any order is right. */
#include "course/mark/table_parts.h"

typedef struct elimination_check {
    const table_marking *table;
    bool *removed; /* each player's strategies in turn */
} elimination_check;

static bool *gone(const elimination_check *check, int player) {
    bool *first = check->removed;
    while (player-- > 0)
        first += check->table->matrix->players[player].count;
    return first;
}

static bool is_live(const elimination_check *check, slong cell) {
    const saddle_matrix *matrix = check->table->matrix;
    for (int player = 0; player < matrix->player_count; player++)
        if (gone(check, player)[matrix_strategy(matrix, cell, player)])
            return false;
    return true;
}

/* For each of the player's strategies, whether it is dominated now. The others' payoffs are left at
 * zero, so that they lose nothing meanwhile. */
static bool *find_dominated(const elimination_check *check, int player) {
    const saddle_matrix *matrix = check->table->matrix;
    slong counts[MATRIX_MAX_PLAYERS] = {0};
    for (int each = 0; each < matrix->player_count; each++)
        for (slong i = 0; i < matrix->players[each].count; i++)
            counts[each] += !gone(check, each)[i];
    saddle_matrix *left = NULL;
    xalloc_check(saddle_matrix_make(matrix->player_count, counts, &left, NULL) == SADDLE_OK);
    for (slong cell = 0, at = 0; cell < matrix->cell_count; cell++)
        if (is_live(check, cell))
            fmpq_set(matrix_cell(left, at++) + player, matrix_cell(matrix, cell) + player);
    saddle_matrix_finish(left, false);
    dominance found = {0};
    saddle_dominance_find(&found, left,
                          check->table->marks->options.weak_dominance ? WEAK_BY_ANY : STRICT_BY_ANY,
                          &(saddle_watch){0});
    bool *dominated = saddle_xcalloc(matrix->players[player].count, sizeof *dominated);
    for (slong i = 0, at = 0; i < matrix->players[player].count; i++)
        dominated[i] = !gone(check, player)[i] && found.removed_at[player][at++];
    saddle_dominance_release(&found);
    saddle_matrix_free(left);
    return dominated;
}

/* ": it is a best response in (R1, C2)", if there is such a cell left. */
static phrase why_not_dominated(const elimination_check *check, int player, slong strategy) {
    const saddle_matrix *matrix = check->table->matrix;
    slong stride = matrix->players[player].stride;
    for (slong cell = 0; cell < matrix->cell_count; cell++) {
        bool is_best = matrix_strategy(matrix, cell, player) == strategy && is_live(check, cell);
        for (slong i = 0; is_best && i < matrix->players[player].count; i++)
            is_best = gone(check, player)[i] || i == strategy ||
                      fmpq_cmp(matrix_cell(matrix, cell + (i - strategy) * stride) + player,
                               matrix_cell(matrix, cell) + player) <
                          !check->table->marks->options.weak_dominance;
        if (is_best)
            return saddle_phrase(": it is a best response in %s",
                                 saddle_cell_words(matrix, cell).text);
    }
    return (phrase){", even by a mix"};
}

static bool take_step(elimination_check *check, size_t step, int player, slong strategy) {
    const saddle_matrix *matrix = check->table->matrix;
    bool *dominated = find_dominated(check, player);
    bool is_right = dominated[strategy];
    free(dominated);
    if (!is_right)
        saddle_note_mistake(
            check->table->marks, step, "The answer removes %s, which is %s%s.",
            saddle_strategy_words(matrix, player, strategy).text,
            gone(check, player)[strategy] ? "gone already" : "not dominated at that point",
            gone(check, player)[strategy] ? "" : why_not_dominated(check, player, strategy).text);
    gone(check, player)[strategy] = true;
    return is_right;
}

/* Where players share a label, it is that of one for whom it is dominated. */
static bool take_named_step(elimination_check *check, size_t step, const char *label) {
    const saddle_matrix *matrix = check->table->matrix;
    int owner = -1;
    bool is_dominated = false;
    for (int player = 0; player < matrix->player_count && !is_dominated; player++) {
        slong strategy = strategy_called(matrix, player, label);
        if (strategy < 0 || (owner >= 0 && gone(check, player)[strategy]))
            continue;
        bool *dominated = find_dominated(check, player);
        is_dominated = dominated[strategy];
        owner = player;
        free(dominated);
    }
    if (owner >= 0)
        return take_step(check, step, owner, strategy_called(matrix, owner, label));
    NOTE_UNREADABLE(check->table->marks, "No strategy is called %s.", phrase_label(label).text);
    return false;
}

static bool is_finished(const elimination_check *check, size_t steps) {
    const saddle_matrix *matrix = check->table->matrix;
    for (int player = 0; player < matrix->player_count; player++) {
        bool *dominated = find_dominated(check, player);
        const bool *first = memchr(dominated, true, (size_t)matrix->players[player].count);
        slong strategy = first ? first - dominated : -1;
        free(dominated);
        if (strategy >= 0) {
            saddle_note_mistake(check->table->marks, steps + 1,
                                "The answer stops, but for %s, %s is still dominated.",
                                saddle_player_words(matrix, player).text,
                                saddle_strategy_words(matrix, player, strategy).text);
            return false;
        }
    }
    return true;
}

/* They are labels, or objects as `solve` writes them. */
static bool take_steps(elimination_check *check, const json_t *steps) {
    const saddle_matrix *matrix = check->table->matrix;
    bool are_objects = json_is_object(json_array_get(steps, 0));
    word_list words = saddle_answer_words(are_objects ? NULL : steps, &check->table->marks->names);
    size_t count = are_objects ? json_array_size(steps) : words.count;
    bool is_right = true;
    for (size_t i = 0; is_right && i < count; i++) {
        int player = -1;
        int strategy = -1;
        if (!are_objects)
            is_right = take_named_step(check, i + 1, words.items[i].text);
        else if (json_unpack(json_array_get(steps, i), "{s:i, s:i}", "player", &player, "strategy",
                             &strategy) == 0 &&
                 player >= 0 && player < matrix->player_count && strategy >= 0 &&
                 strategy < matrix->players[player].count)
            is_right = take_step(check, i + 1, player, strategy);
        else
            is_right = take_named_step(check, i + 1, "that");
    }
    saddle_words_release(&words);
    return is_right && is_finished(check, count);
}

/* Labels, player after player; or a list of indices for each player. */
static void mark_remaining(const elimination_check *check, const json_t *given, bool has_steps) {
    const saddle_matrix *matrix = check->table->matrix;
    bool are_indices = json_is_integer(json_array_get(json_array_get(given, 0), 0));
    word_list words = saddle_answer_words(given, &check->table->marks->names);
    bool *is_used = saddle_xcalloc((slong)words.count, sizeof *is_used);
    paragraph left;
    saddle_text text = paragraph_start(&left);
    size_t count = 0;
    bool is_right = true;
    for (int player = 0; player < matrix->player_count; player++) {
        for (slong i = 0; i < matrix->players[player].count; i++) {
            if (gone(check, player)[i])
                continue;
            size_t at = 0;
            while (at < words.count &&
                   (is_used[at] ||
                    (are_indices ? words.items[at].group != (size_t)player + 1 ||
                                       saddle_word_index(words.items[at].text) != i
                                 : strategy_called(matrix, player, words.items[at].text) != i)))
                at++;
            is_right &= at < words.count;
            if (at < words.count)
                is_used[at] = true;
            saddle_text_add(&text, "%s%s", count++ ? ", " : "",
                            saddle_strategy_words(matrix, player, i).text);
        }
    }
    is_right &= count == words.count;
    if (!is_right && !has_steps && check->table->marks->options.weak_dominance)
        NOTE_UNREADABLE(
            check->table->marks,
            "With weak dominance, what remains depends on the order; give that as 'eliminated'.");
    else if (!is_right)
        saddle_note_mistake(check->table->marks, 0, "The answer leaves %s, but what remains is %s.",
                            saddle_words_shown(&words).text, left.text);
    free(is_used);
    saddle_words_release(&words);
}

void saddle_mark_dominance(void *context, const json_t *given) {
    elimination_check check = {.table = context};
    const saddle_matrix *matrix = check.table->matrix;
    const marking *marks = check.table->marks;
    const json_t *steps = json_object_get(marks->answer, "eliminated");
    const json_t *remaining = json_object_get(marks->answer, "remaining");
    if (strcmp(marks->key, "dominance") == 0) {
        bool is_whole = json_object_get(given, "steps") || json_object_get(given, "remaining");
        steps = is_whole ? json_object_get(given, "steps") : given;
        remaining = json_object_get(given, "remaining");
    } else if (steps && strcmp(marks->key, "remaining") == 0) {
        return;
    }
    check.removed = saddle_xcalloc(matrix->cell_count + matrix->player_count, sizeof(bool));
    for (int player = 0; player < matrix->player_count; player++) {
        for (slong i = 0; !steps && i < matrix->players[player].count; i++)
            gone(&check, player)[i] = check.table->solved->table.eliminated.removed_at[player][i];
    }
    if ((!steps || take_steps(&check, steps)) && remaining)
        mark_remaining(&check, remaining, steps != NULL);
    free(check.removed);
}

#include "course/exercise/exercise.h"

#include "base/string_set.h"
#include "text/phrase.h"

void saddle_exercises_add(exercise_set *set, const exercise_kind *kind, const char *student,
                          int number, const char *game) {
    array_xpush(set->exercises, (exercise){kind, xstrdup(student), number, xstrdup(game)});
}

void saddle_exercises_release(exercise_set *set) {
    for (size_t i = 0; i < set->exercises.count; i++) {
        free(set->exercises.items[i].student);
        free(set->exercises.items[i].game);
    }
    free(set->exercises.items);
}

static saddle_status make_another(const exercise_spec *spec, uint64_t *seed, string_set *made,
                                  text_buffer *game, saddle_error *error) {
    enum { MOST_REPEATS = 200 };
    for (int i = 0; i < MOST_REPEATS; i++) {
        game->count = 0;
        saddle_status status =
            (spec->kind->algorithm ? saddle_make_tree_exercise
                                   : saddle_make_table_exercise)(spec, seed, game, error);
        if (status != SADDLE_OK)
            return status;
        uint32_t count = string_set_count(made);
        uint32_t number = string_set_add(made, game->items, game->count);
        xalloc_check(number != STRING_SET_NONE);
        if (number == count)
            return SADDLE_OK;
    }
    return SADDLE_REFUSE(error, "only %u different exercises of that size were found",
                         string_set_count(made));
}

saddle_status saddle_exercises_make(exercise_set *set, const exercise_spec *spec, int count,
                                    const name_list *students, saddle_error *error) {
    size_t sheets = students->count ? students->count : 1;
    if (sheets * (size_t)count > MOST_EXERCISES)
        return SADDLE_REFUSE(error, "that is past the limit of %s exercises in all",
                             saddle_phrase_number(MOST_EXERCISES).text);
    string_set made = {0};
    text_buffer game = {0};
    saddle_status status = SADDLE_OK;
    for (size_t i = 0; i < sheets && status == SADDLE_OK; i++) {
        const char *name = students->count ? students->items[i] : "";
        uint64_t seed =
            random_mix(set->seed) ^ random_hash_bytes((const unsigned char *)name, strlen(name));
        for (int number = 1; number <= count && status == SADDLE_OK; number++) {
            status = make_another(spec, &seed, &made, &game, error);
            if (status == SADDLE_OK)
                saddle_exercises_add(set, spec->kind, name, number, game.items);
        }
    }
    string_set_release(&made);
    free(game.items);
    return status;
}

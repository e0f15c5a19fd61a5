/* Solving a game of opposed players by one linear program of the size of its tree. Each needs the
 * game's exact leaves, and gives an evaluated profile. */
#ifndef SADDLE_SEQUENCE_PROGRAMS_H
#define SADDLE_SEQUENCE_PROGRAMS_H

#include "base/limits/watch.h"
#include "search/cfr/float_profile.h"
#include "sequence/exact_profile.h"

typedef enum program_result {
    PROGRAM_FAILED,
    PROGRAM_IN_FLOATS,
    PROGRAM_EXACT,
    PROGRAM_UNIQUE, /* exact, with proof that there is no other */
} program_result;

/* Of the program as a full table. */
double saddle_dense_entries(const posed_game *game);
program_result saddle_solve_densely(exact_profile *solved, const posed_game *game, bool approximate,
                                    saddle_watch *watch);
/* It starts from a profile that is near an equilibrium. */
program_result saddle_solve_sparsely(exact_profile *solved, const posed_game *game,
                                     const float_profile *near, saddle_watch *watch);

/* A player who is alone has a rival with no moves. */
static inline uint32_t second_sequence(const sequence_form *form, size_t leaf) {
    return form->players > 1 ? form_sequences(form, leaf)[1] : 0;
}

#endif

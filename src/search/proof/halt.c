#include "search/proof/halt.h"

#include "base/error.h"
#include "game/rules.h"

saddle_status saddle_proof_halt_status(proof_halt halt, saddle_error *error) {
    if (halt == PROOF_TOO_DEEP)
        return SADDLE_REFUSE(error, "a game runs past %d plies, the most that can be followed",
                             SADDLE_MAX_DEPTH);
    if (halt == PROOF_REPEATS)
        return SADDLE_REFUSE(error,
                             "the game repeats positions, so it is solved as one graph, which "
                             "cannot be split into jobs; only a search to a depth can");
    if (halt == PROOF_STACK_FULL) {
        saddle_error_set(error, "the positions along one line of play need more memory than is "
                                "allowed: the game is very long, or repeats positions");
        return SADDLE_STOPPED;
    }
    return halt == PROOF_OUT_OF_MEMORY ? SADDLE_OUT_OF_MEMORY(error) : SADDLE_OK;
}

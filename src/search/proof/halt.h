/* Why a probe has ended. */
#ifndef SADDLE_SEARCH_PROOF_HALT_H
#define SADDLE_SEARCH_PROOF_HALT_H

#include <saddle/base.h>

typedef enum proof_halt {
    PROOF_RUNNING,
    PROOF_ANSWERED,
    PROOF_NEW_ROUND, /* it is to begin again, with a larger table or more threads */
    PROOF_OUT_OF_NODES,
    PROOF_INTERRUPTED,
    PROOF_TOO_DEEP,
    PROOF_REPEATS, /* a position has come up again, though the rules did not say that one could */
    PROOF_STACK_FULL, /* the search stacks outgrow the memory allowed */
    PROOF_OUT_OF_MEMORY,
} proof_halt;

/* SADDLE_OK unless the reason is a failure. */
saddle_status saddle_proof_halt_status(proof_halt halt, saddle_error *error);

#endif

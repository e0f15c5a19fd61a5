/* The network that a built-in game comes with. It is decoded when first wanted, and the game keeps
 * it. */
#ifndef SADDLE_EVAL_NETWORK_SHIPPED_H
#define SADDLE_EVAL_NETWORK_SHIPPED_H

#include "eval/evaluation.h"

/* Leaves `weights` as they are, unless they are NULL and the game has a network. */
saddle_status saddle_weights_or_shipped(const saddle_game *game, const saddle_weights **weights,
                                        saddle_error *error);

#endif

/* Evaluating positions with a network, incrementally.
 *
 * For each view, an evaluator keeps the cells that it last saw and their first layer. A search goes
 * from one position to a near one, so few cells differ, and no search has to know of this. */
#ifndef SADDLE_EVAL_NETWORK_INFERENCE_H
#define SADDLE_EVAL_NETWORK_INFERENCE_H

#include "eval/network/layers.h"

enum { EVALUATOR_ALIGNMENT = 32 };

/* For a caller that allocates in its own way. The size is 0 unless the weights are a network. */
size_t saddle_evaluator_size(const saddle_weights *weights);
saddle_evaluator *saddle_evaluator_init(void *room, const network *net,
                                        const network_layers *layers);
/* After the network's numbers have changed. */
void saddle_evaluator_reset(saddle_evaluator *evaluator);
/* As its `measure`, for cells that need be no state's. */
void saddle_evaluator_measure_cells(saddle_evaluator *evaluator, const unsigned char *cells,
                                    int view, double *sums);

#endif

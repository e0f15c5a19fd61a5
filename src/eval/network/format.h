/* A network as bytes. docs/learning.md describes them. The checksum at their end is left to the
 * caller, since the core has no zlib. */
#ifndef SADDLE_EVAL_NETWORK_FORMAT_H
#define SADDLE_EVAL_NETWORK_FORMAT_H

#include "eval/network/network.h"

enum { NETWORK_CHECKSUM_SIZE = 4 };

bool saddle_is_network_file(const void *bytes, size_t length);
saddle_status saddle_network_refuse_damage(const char *path, saddle_error *error);
saddle_status saddle_network_decode(const saddle_game *game, const void *bytes, size_t length,
                                    const char *path, saddle_weights **weights,
                                    saddle_error *error);
/* The caller frees the bytes. NULL if there is no memory. */
unsigned char *saddle_network_encode(const network *net, size_t *length);

#endif

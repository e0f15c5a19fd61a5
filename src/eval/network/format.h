/* A network as bytes. docs/learning.md describes them. */
#ifndef SADDLE_EVAL_NETWORK_FORMAT_H
#define SADDLE_EVAL_NETWORK_FORMAT_H

#include "eval/network/network.h"

enum { LARGEST_NETWORK_FILE = 16 << 20 };

bool saddle_is_network_file(const void *bytes, size_t length);
/* `path` is for messages. */
saddle_status saddle_network_read(const saddle_game *game, const void *bytes, size_t length,
                                  const char *path, saddle_weights **weights, saddle_error *error);
/* The same without the checksum, for bytes that are part of the program. */
saddle_status saddle_network_decode(const saddle_game *game, const void *bytes, size_t length,
                                    const char *path, saddle_weights **weights,
                                    saddle_error *error);
/* The caller frees the bytes. NULL if there is no memory. */
unsigned char *saddle_network_bytes(const network *net, size_t *length);

#endif

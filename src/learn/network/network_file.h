/* A network's file: its bytes, with their checksum. */
#ifndef SADDLE_LEARN_NETWORK_NETWORK_FILE_H
#define SADDLE_LEARN_NETWORK_NETWORK_FILE_H

#include "eval/network/format.h"

enum { LARGEST_NETWORK_FILE = 16 << 20 };

saddle_status saddle_network_read(const saddle_game *game, const void *bytes, size_t length,
                                  const char *path, saddle_weights **weights, saddle_error *error);
/* The caller frees the bytes. NULL if there is no memory. */
unsigned char *saddle_network_bytes(const network *net, size_t *length);

#endif

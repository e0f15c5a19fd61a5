#include "learn/network/network_file.h"

#include "base/error.h"
#include <zlib.h>

/* For bytes that have room for it at their end. */
static void find_checksum(const unsigned char *bytes, size_t length, unsigned char *checksum) {
    uLong sum = crc32_z(0, bytes, length - NETWORK_CHECKSUM_SIZE);
    for (int i = 0; i < NETWORK_CHECKSUM_SIZE; i++)
        checksum[i] = (unsigned char)(sum >> 8 * i);
}

unsigned char *saddle_network_bytes(const network *net, size_t *length) {
    unsigned char *bytes = saddle_network_encode(net, length);
    if (bytes)
        find_checksum(bytes, *length, bytes + *length - NETWORK_CHECKSUM_SIZE);
    return bytes;
}

saddle_status saddle_network_read(const saddle_game *game, const void *bytes, size_t length,
                                  const char *path, saddle_weights **weights, saddle_error *error) {
    if (length > LARGEST_NETWORK_FILE)
        return SADDLE_REFUSE(error, "%s is past the limit of %d MiB for a network", path,
                             LARGEST_NETWORK_FILE >> 20);
    if (length < NETWORK_CHECKSUM_SIZE)
        return saddle_network_refuse_damage(path, error);
    unsigned char checksum[NETWORK_CHECKSUM_SIZE];
    find_checksum(bytes, length, checksum);
    return memcmp(checksum, (const char *)bytes + length - sizeof checksum, sizeof checksum) == 0
               ? saddle_network_decode(game, bytes, length, path, weights, error)
               : saddle_network_refuse_damage(path, error);
}

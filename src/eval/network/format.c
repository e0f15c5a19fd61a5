#include "eval/network/format.h"

#include "base/error.h"

static const char magic[16] = "saddle network\n";
enum { VERSION = 1, FIELD_SIZE = 8, CHECKSUM_SIZE = 4 };

/* In the order of the file. */
enum {
    FIELD_VERSION,
    FIELD_HIDDEN,
    FIELD_SECOND,
    FIELD_HEADS,
    FIELD_OUTPUTS,
    FIELD_SLOTS,
    FIELD_CELLS,
    FIELD_CENTRE,
    FIELD_SPREAD,
    FIELD_GAMES,
    FIELD_MILLISECONDS,
    FIELD_NAME_LENGTH,
    FIELD_INPUTS_LENGTH,
    FIELD_COUNT,
    HEADER_SIZE = sizeof magic + FIELD_COUNT * (size_t)FIELD_SIZE,
};

static unsigned char *put_number(unsigned char *at, uint64_t number, int size) {
    for (int i = 0; i < size; i++)
        *at++ = (unsigned char)(number >> 8 * i);
    return at;
}

static uint64_t number_at(const unsigned char *at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t)at[i] << 8 * i;
    return number;
}

/* The CRC-32 of ISO 3309. The core has no zlib to ask. */
static uint32_t checksum(const unsigned char *bytes, size_t length) {
    const uint32_t polynomial = 0xedb88320;
    uint32_t remainders[256];
    for (uint32_t byte = 0; byte < SADDLE_LENGTH(remainders); byte++) {
        remainders[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            remainders[byte] = remainders[byte] >> 1 ^ (remainders[byte] & 1) * polynomial;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < length; i++)
        sum = sum >> 8 ^ remainders[(sum ^ bytes[i]) & 0xff];
    return ~sum;
}

typedef union real_bits {
    double real;
    uint64_t bits;
} real_bits;

static const char *name_of(const saddle_game *game) {
    return game->network.shared_name ? game->network.shared_name : game->name;
}

unsigned char *saddle_network_bytes(const network *net, size_t *length) {
    const char *name = name_of(net->game);
    const uint64_t fields[FIELD_COUNT] = {VERSION,
                                          NETWORK_HIDDEN,
                                          NETWORK_SECOND,
                                          (uint64_t)net->head_count,
                                          (uint64_t)net->output_count,
                                          (uint64_t)net->slot_count,
                                          (uint64_t)net->inputs.cell_count,
                                          (real_bits){net->centre}.bits,
                                          (real_bits){net->spread}.bits,
                                          net->games,
                                          (uint64_t)(1000 * net->seconds + 0.5),
                                          strlen(name),
                                          strlen(net->inputs.text)};
    *length = HEADER_SIZE + fields[FIELD_NAME_LENGTH] + fields[FIELD_INPUTS_LENGTH] +
              2 * net->size + CHECKSUM_SIZE;
    unsigned char *bytes = malloc(*length);
    if (!bytes)
        return NULL;
    unsigned char *at = (unsigned char *)memcpy(bytes, magic, sizeof magic) + sizeof magic;
    for (int i = 0; i < FIELD_COUNT; i++)
        at = put_number(at, fields[i], FIELD_SIZE);
    at = (unsigned char *)memcpy(at, name, fields[FIELD_NAME_LENGTH]) + fields[FIELD_NAME_LENGTH];
    at = (unsigned char *)memcpy(at, net->inputs.text, fields[FIELD_INPUTS_LENGTH]) +
         fields[FIELD_INPUTS_LENGTH];
    const int16_t *values = (const void *)net->rows;
    for (size_t i = 0; i < net->size; i++)
        at = put_number(at, (uint16_t)values[i], 2);
    put_number(at, checksum(bytes, *length - CHECKSUM_SIZE), CHECKSUM_SIZE);
    return bytes;
}

/* A transfer as text may have changed the end of the line, which should read as damage. */
bool saddle_is_network_file(const void *bytes, size_t length) {
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic) - 1) == 0;
}

static saddle_status refuse_damage(const char *path, saddle_error *error) {
    return SADDLE_REFUSE(error, "%s is a network that is damaged or cut short", path);
}

static bool are_fields_sound(const uint64_t *fields, size_t room) {
    double spread = (real_bits){.bits = fields[FIELD_SPREAD]}.real;
    uint64_t slots = fields[FIELD_SLOTS];
    return fields[FIELD_HIDDEN] == NETWORK_HIDDEN && fields[FIELD_SECOND] == NETWORK_SECOND &&
           slots > 0 && slots <= NETWORK_MOST_SLOTS && (slots & (slots - 1)) == 0 &&
           fields[FIELD_CELLS] <= MOST_CELLS && fields[FIELD_MILLISECONDS] < UINT64_C(1) << 50 &&
           fabs((real_bits){.bits = fields[FIELD_CENTRE]}.real) <= SADDLE_MAX_SCORE &&
           spread > 1e-9 && spread <= 2.0 * SADDLE_MAX_SCORE && fields[FIELD_NAME_LENGTH] <= room &&
           fields[FIELD_INPUTS_LENGTH] <= room - fields[FIELD_NAME_LENGTH];
}

/* A script's cells come from trial games, so a few may differ from one run to the next. */
static bool fits(const network *net, const uint64_t *fields) {
    int cells[] = {(int)fields[FIELD_CELLS], net->inputs.cell_count};
    return fields[FIELD_HEADS] == (uint64_t)net->head_count &&
           fields[FIELD_OUTPUTS] == (uint64_t)net->output_count &&
           5 * net->inputs.bound_lines >= 4 * net->inputs.line_count &&
           5 * int_min(cells[0], cells[1]) >= 4 * int_max(cells[0], cells[1]);
}

static saddle_status fill_in(network *net, const uint64_t *fields, const unsigned char *at,
                             size_t length, const char *path, saddle_error *error) {
    if (!fits(net, fields))
        return SADDLE_REFUSE(error,
                             "%s does not fit %s, whose states or players are not those that it "
                             "was learned for; learn it again",
                             path, net->game->name);
    if (length != 2 * net->size)
        return refuse_damage(path, error);
    int16_t *values = (void *)net->rows;
    for (size_t i = 0; i < net->size; i++)
        values[i] = (int16_t)number_at(at + 2 * i, 2);
    net->centre = (real_bits){.bits = fields[FIELD_CENTRE]}.real;
    net->spread = (real_bits){.bits = fields[FIELD_SPREAD]}.real;
    net->games = fields[FIELD_GAMES];
    net->seconds = (double)fields[FIELD_MILLISECONDS] / 1000;
    return SADDLE_OK;
}

saddle_status saddle_network_decode(const saddle_game *game, const void *bytes, size_t length,
                                    const char *path, saddle_weights **weights,
                                    saddle_error *error) {
    const unsigned char *at = bytes;
    if (length < HEADER_SIZE + CHECKSUM_SIZE)
        return refuse_damage(path, error);
    uint64_t fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = number_at(at + sizeof magic + i * FIELD_SIZE, FIELD_SIZE);
    if (fields[FIELD_VERSION] != VERSION)
        return SADDLE_REFUSE(error,
                             "%s is a network in a format version that this release does not know; "
                             "it reads version %d",
                             path, VERSION);
    size_t room = length - HEADER_SIZE - CHECKSUM_SIZE;
    if (!are_fields_sound(fields, room))
        return refuse_damage(path, error);
    const char *name = (const char *)at + HEADER_SIZE;
    size_t name_length = fields[FIELD_NAME_LENGTH];
    if (name_length != strlen(name_of(game)) || memcmp(name, name_of(game), name_length) != 0)
        return SADDLE_REFUSE(error, "%s is a network for %.*s, not %s", path,
                             saddle_quotable(name, name_length), name, game->name);
    size_t texts = name_length + fields[FIELD_INPUTS_LENGTH];
    saddle_status status =
        saddle_network_weights_new(game, name + name_length, fields[FIELD_INPUTS_LENGTH],
                                   (int)fields[FIELD_SLOTS], weights, error);
    if (status != SADDLE_OK)
        return status;
    status =
        fill_in((*weights)->network, fields, at + HEADER_SIZE + texts, room - texts, path, error);
    if (status != SADDLE_OK) {
        saddle_weights_free(*weights);
        *weights = NULL;
    }
    return status;
}

saddle_status saddle_network_read(const saddle_game *game, const void *bytes, size_t length,
                                  const char *path, saddle_weights **weights, saddle_error *error) {
    *weights = NULL;
    if (!saddle_is_network_file(bytes, length))
        return SADDLE_REFUSE(error, "%s is no network, or is damaged or cut short", path);
    if (length > LARGEST_NETWORK_FILE)
        return SADDLE_REFUSE(error, "%s is past the limit of %d MiB for a network", path,
                             LARGEST_NETWORK_FILE >> 20);
    size_t end = length - CHECKSUM_SIZE;
    return checksum(bytes, end) == number_at((const unsigned char *)bytes + end, CHECKSUM_SIZE)
               ? saddle_network_decode(game, bytes, length, path, weights, error)
               : refuse_damage(path, error);
}

saddle_status saddle_weights_read_network(const saddle_game *game, const void *bytes, size_t length,
                                          saddle_weights **weights, saddle_error *error) {
    return saddle_network_read(game, bytes, length, "the file", weights, error);
}

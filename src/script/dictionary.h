/* Numbers that stand for packed values, shared by all of a script's interpreters. A value's number
 * comes from its hash, so it does not depend on what else has been looked up, collisions aside. */
#ifndef SADDLE_SCRIPT_DICTIONARY_H
#define SADDLE_SCRIPT_DICTIONARY_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

/* Every number has this bit set. */
#define DICTIONARY_MARK (UINT32_C(1) << 31)

typedef struct dictionary {
    pthread_mutex_t lock;
    struct dictionary_entry **slots;
    size_t slot_count, count, bytes;
} dictionary;

void saddle_dictionary_init(dictionary *words);
void saddle_dictionary_release(dictionary *words);

/* 0 if there is no room. */
uint32_t saddle_dictionary_number(dictionary *words, const unsigned char *bytes, size_t length);
/* They last as long as the dictionary. NULL for a number that it never gave. */
const unsigned char *saddle_dictionary_bytes(dictionary *words, uint32_t number);

#endif

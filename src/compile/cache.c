#include "compile/cache.h"

#include "base/text.h"
#include <stdio.h>

entry_name saddle_cache_name(const hex_digest *recipe, const hex_digest *compiler,
                             const char *ending) {
    entry_name name;
    snprintf(name.text, sizeof name.text, CACHE_PREFIX "%s-%.16s%s", recipe->text,
             compiler ? compiler->text : "", compiler ? ending : "");
    return name;
}

static bool is_entry(const char *name) {
    const char *ending = strrchr(name, '.');
    return text_starts(name, CACHE_PREFIX) && strlen(name) < sizeof(entry_name) && ending &&
           (strcmp(ending, ".so") == 0 || strcmp(ending, ".i") == 0);
}

/* That of POSIX cksum, by which a build seals its entry after saddle has gone. */
static uint32_t checksum(const char *bytes, size_t length) {
    const uint32_t polynomial = 0x04C11DB7;
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i << 24;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] << 1 ^ (table[i] >> 31 ? polynomial : 0);
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < length; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (uint8_t)bytes[i]];
    for (; length > 0; length >>= 8)
        sum = sum << 8 ^ table[sum >> 24 ^ (uint8_t)length];
    return ~sum;
}

typedef struct seal {
    char text[40];
} seal;

static seal seal_of(const char *bytes, size_t length) {
    seal line;
    snprintf(line.text, sizeof line.text, "%lu %zu\n", (unsigned long)checksum(bytes, length),
             length);
    return line;
}

bool saddle_cache_read_file(int file, const char *name, file_bytes *content) {
    if (!saddle_file_read(file, content) || content->count == 0)
        return false;
    size_t sealed = content->count - 1;
    while (sealed > 0 && content->items[sealed - 1] != '\n')
        sealed--;
    if (sealed <= strlen(name))
        return false;
    char ending[2 * sizeof(entry_name)];
    snprintf(ending, sizeof ending, "%s\n%s", name, seal_of(content->items, sealed).text);
    content->count = sealed - strlen(name) - 1;
    return strcmp(content->items + content->count, ending) == 0;
}

static bool read_named(int cache, const char *name, file_bytes *content) {
    int file = saddle_file_open(cache, name, FILE_TO_READ);
    bool is_sound = saddle_cache_read_file(file, name, content);
    if (is_sound)
        saddle_file_touch(file);
    saddle_file_close(file);
    return is_sound;
}

typedef struct entry_search {
    int cache;
    const char *start;
    file_bytes *content;
    bool found;
} entry_search;

static void try_entry(void *context, const folder_item *item) {
    entry_search *search = context;
    if (!search->found && is_entry(item->name) && text_starts(item->name, search->start))
        search->found = read_named(search->cache, item->name, search->content);
}

bool saddle_cache_read(int cache, const entry_name *name, file_bytes *content) {
    if (is_entry(name->text))
        return read_named(cache, name->text, content);
    entry_search search = {cache, name->text, content, false};
    saddle_folder_list(cache, try_entry, &search);
    return search.found;
}

static bool write_sealed(int file, const entry_name *name, const char *content, size_t length) {
    file_bytes whole = {0};
    bool is_written = saddle_file_add(file, content, length) &&
                      saddle_file_add(file, name->text, strlen(name->text)) &&
                      saddle_file_add(file, "\n", 1) && saddle_file_read(file, &whole);
    seal line = seal_of(whole.items, whole.count);
    free(whole.items);
    return is_written && saddle_file_add(file, line.text, strlen(line.text));
}

void saddle_cache_write(int cache, const entry_name *name, const char *content, size_t length) {
    char work[] = CACHE_WORK_FOLDER;
    int folder = saddle_folder_make_new(cache, work);
    if (folder < 0)
        return;
    int file = saddle_file_open(folder, name->text, FILE_TO_ADD_TO);
    if (write_sealed(file, name, content, length))
        saddle_folder_move(folder, name->text, cache, name->text);
    saddle_file_close(file);
    saddle_file_close(folder);
    saddle_folder_remove(cache, work);
}

typedef struct aged_entry {
    entry_name name;
    size_t size;
    double age;
} aged_entry;

typedef struct inventory {
    int cache;
    ARRAY(aged_entry) entries;
} inventory;

static void take_stock(void *context, const folder_item *item) {
    const double longer_than_any_build = 3600;
    inventory *stock = context;
    if (is_entry(item->name)) {
        aged_entry entry = {.size = item->size, .age = item->age};
        snprintf(entry.name.text, sizeof entry.name.text, "%s", item->name);
        (void)array_push(stock->entries, entry);
    } else if (text_starts(item->name, CACHE_PREFIX) && item->age > longer_than_any_build) {
        saddle_folder_remove(stock->cache, item->name);
    }
}

static int newest_first(const void *first, const void *second) {
    double difference = ((const aged_entry *)first)->age - ((const aged_entry *)second)->age;
    return (difference > 0) - (difference < 0);
}

void saddle_cache_trim(int cache) {
    inventory stock = {.cache = cache};
    saddle_folder_list(cache, take_stock, &stock);
    if (stock.entries.count > 0)
        qsort(stock.entries.items, stock.entries.count, sizeof(aged_entry), newest_first);
    size_t total = 0;
    for (size_t i = 0; i < stock.entries.count; i++) {
        total += stock.entries.items[i].size;
        if (total > CACHE_MOST_BYTES || i >= CACHE_MOST_ENTRIES)
            saddle_folder_remove(cache, stock.entries.items[i].name.text);
    }
    free(stock.entries.items);
}

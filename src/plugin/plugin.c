/* A game in a shared library.
 *
 * The dynamic linker gives back what it has already loaded under a name, and a file that is written
 * over while it is loaded takes the old code with it. So a plug-in is loaded from a copy in memory,
 * under a name that tells its content. */
#define _GNU_SOURCE
#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "exact/guard.h"
#include "game/game.h"
#include "lua/open.h"
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <sha2.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __ELF__
#include <link.h>
#endif

typedef struct plugin {
    void *handle;
    int copy; /* kept open, since debuggers read the symbols from it; or -1 */
} plugin;

typedef struct plugin_file {
    const char *path;
    ARRAY(char) bytes;
    char digest[SHA256_DIGEST_STRING_LENGTH];
} plugin_file;

static void plugin_free(plugin *loaded) {
    if (loaded->handle)
        dlclose(loaded->handle);
    if (loaded->copy >= 0)
        close(loaded->copy);
    free(loaded);
}

static void unload(saddle_game *game) {
    plugin_free(game->library);
}

static saddle_status read_file(plugin_file *file, saddle_error *error) {
    struct stat about;
    bool exists = stat(file->path, &about) == 0;
    if (exists && !S_ISREG(about.st_mode))
        return SADDLE_REFUSE(error, "cannot read %s: a plug-in must be a plain file", file->path);
    FILE *stream = exists ? fopen(file->path, "rb") : NULL;
    if (!stream)
        return SADDLE_REFUSE(error, "cannot read %s: %s", file->path, strerror(errno));
    saddle_status status = SADDLE_OK;
    if (array_reserve(file->bytes, (size_t)about.st_size + 1)) {
        file->bytes.count = fread(file->bytes.items, 1, (size_t)about.st_size, stream);
        SHA256Data((const uint8_t *)file->bytes.items, file->bytes.count, file->digest);
        if (ferror(stream))
            status = SADDLE_FAIL(error, "cannot read %s: %s", file->path, strerror(errno));
    } else {
        status = SADDLE_OUT_OF_MEMORY(error);
    }
    fclose(stream);
    return status;
}

/* Loading a library that the linker is still writing would crash. Its list of sections comes last.
 */
static bool is_cut_short(const plugin_file *file) {
#ifdef __ELF__
    ElfW(Ehdr) head;
    if (file->bytes.count < sizeof head || memcmp(file->bytes.items, ELFMAG, SELFMAG) != 0)
        return false;
    memcpy(&head, file->bytes.items, sizeof head);
    return head.e_ehsize == sizeof head &&
           head.e_shoff + (size_t)head.e_shnum * head.e_shentsize > file->bytes.count;
#else
    return false;
#endif
}

/* Whether it may look for libraries or data beside itself, which a copy could not find. */
static bool needs_its_folder(const plugin_file *file) {
    static const char *const signs[] = {"$ORIGIN", "${ORIGIN}", "dladdr"};
    for (size_t i = 0; i < SADDLE_LENGTH(signs); i++)
        if (memmem(file->bytes.items, file->bytes.count, signs[i], strlen(signs[i])))
            return true;
    return false;
}

/* Opens folder/base, with the digest's first bits spelled between them as "/" and "/.". */
static void *load_by_digest(const plugin_file *file, const char *folder, const char *base,
                            saddle_error *error) {
    enum { SPELLED_DIGITS = 16, DIGIT_BITS = 4 };
    char name[PATH_MAX + 2 * SPELLED_DIGITS * DIGIT_BITS];
    saddle_text text = {.buffer = name, .size = sizeof name};
    saddle_text_add(&text, "%s", folder);
    for (int i = 0; i < SPELLED_DIGITS; i++) {
        int digit = file->digest[i] - (file->digest[i] > '9' ? 'a' - 10 : '0');
        for (int bit = 0; bit < DIGIT_BITS; bit++)
            saddle_text_add(&text, "%s", digit >> bit & 1 ? "/." : "/");
    }
    saddle_text_add(&text, "/%s", base);
    void *handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const char *cause = dlerror();
        bool names_it = strncmp(cause, name, strlen(name)) == 0;
        saddle_error_set(error, "cannot load the plug-in: %s%s", names_it ? file->path : "",
                         cause + (names_it ? strlen(name) : 0));
    }
    return handle;
}

static void load_copy(const plugin_file *file, plugin *loaded) {
#ifdef MFD_CLOEXEC
    char folder[PATH_MAX];
    char base[16];
    int copy = memfd_create("saddle plug-in", MFD_CLOEXEC);
    if (copy < 0)
        return;
    snprintf(base, sizeof base, "%d", copy);
    /* To a debugger, "self" would be the debugger. */
    if (write(copy, file->bytes.items, file->bytes.count) == (ssize_t)file->bytes.count &&
        realpath("/proc/self/fd", folder))
        loaded->handle = load_by_digest(file, folder, base, NULL);
    if (loaded->handle)
        loaded->copy = copy;
    else
        close(copy);
#else
    (void)file;
    (void)loaded;
#endif
}

static saddle_status load(const plugin_file *file, plugin *loaded, saddle_error *error) {
    if (is_cut_short(file))
        return SADDLE_REFUSE(error, "cannot load the plug-in: %s is cut short", file->path);
    if (!needs_its_folder(file))
        load_copy(file, loaded);
    if (loaded->handle)
        return SADDLE_OK;
    char folder[PATH_MAX];
    char *slash = realpath(file->path, folder) ? strrchr(folder, '/') : NULL;
    if (!slash)
        return SADDLE_REFUSE(error, "cannot read %s: %s", file->path, strerror(errno));
    *slash = '\0';
    loaded->handle = load_by_digest(file, folder, slash + 1, error);
    return loaded->handle ? SADDLE_OK : SADDLE_BAD_INPUT;
}

static saddle_status make_game(const plugin *loaded, const char *path, saddle_game **game,
                               saddle_error *error) {
    const saddle_game_spec *spec = dlsym(loaded->handle, "saddle_plugin");
    if (!spec)
        return SADDLE_REFUSE(
            error, "%s defines no game: it needs a saddle_game_spec named saddle_plugin", path);
    return saddle_game_new(spec, game, error);
}

saddle_status saddle_plugin_open(const char *path, saddle_game **game, saddle_error *error) {
    UNGUARDED;
    plugin *loaded = malloc(sizeof *loaded);
    if (!loaded)
        return SADDLE_OUT_OF_MEMORY(error);
    *loaded = (plugin){.copy = -1};
    plugin_file file = {.path = path};
    saddle_status status = read_file(&file, error);
    if (status == SADDLE_OK)
        status = load(&file, loaded, error);
    free(file.bytes.items);
    if (status == SADDLE_OK)
        status = make_game(loaded, path, game, error);
    if (status != SADDLE_OK) {
        plugin_free(loaded);
        return status;
    }
    memcpy((*game)->digest, file.digest, sizeof file.digest);
    (*game)->library = loaded;
    (*game)->release = unload;
    return SADDLE_OK;
}

/* A game in a shared library. */
#include "base/error.h"
#include "game/game.h"
#include "script/open.h"
#include <dlfcn.h>
#include <errno.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>

static void unload(saddle_game *game) {
    dlclose(game->library);
}

saddle_status saddle_plugin_open(const char *path, saddle_game **game, saddle_error *error) {
    char digest[SHA256_DIGEST_STRING_LENGTH];
    /* A bare name would be sought among the system's libraries. */
    char *whole_path = SHA256File(path, digest) ? realpath(path, NULL) : NULL;
    if (!whole_path)
        return SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(errno));
    void *library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL);
    free(whole_path);
    if (!library)
        return SADDLE_REFUSE(error, "cannot load the plug-in: %s", dlerror());
    const saddle_game_spec *spec = dlsym(library, "saddle_plugin");
    saddle_status status =
        spec ? saddle_game_new(spec, game, error)
             : SADDLE_REFUSE(error,
                             "%s defines no game: it needs a saddle_game_spec named "
                             "saddle_plugin",
                             path);
    if (status != SADDLE_OK) {
        dlclose(library);
        return status;
    }
    memcpy((*game)->digest, digest, sizeof digest);
    (*game)->library = library;
    (*game)->release = unload;
    return SADDLE_OK;
}

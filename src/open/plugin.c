#include "open/plugin.h"

#include "base/error.h"

#ifdef SADDLE_HAS_MD
#include "base/platform/io/paths.h"
#include "base/platform/io/shared_library.h"
#include "compile/c_file.h"
#include "exact/guard.h"
#include "game/game.h"
#include <errno.h>
#include <sha2.h>
#include <string.h>

static saddle_status read_file(library_file *file, saddle_error *error) {
    if (saddle_path_kind(file->path) > PATH_FILE)
        return SADDLE_REFUSE(error, "cannot read %s: a plug-in must be a plain file", file->path);
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return SADDLE_REFUSE(error, "cannot read %s: %s", file->path, strerror(errno));
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    rewind(stream);
    file->bytes = size < 0 ? NULL : malloc((size_t)size + 1);
    file->size = file->bytes ? fread(file->bytes, 1, (size_t)size, stream) : 0;
    saddle_status status = file->bytes ? SADDLE_OK : SADDLE_OUT_OF_MEMORY(error);
    if (ferror(stream))
        status = SADDLE_FAIL(error, "cannot read %s: %s", file->path, strerror(errno));
    fclose(stream);
    return status;
}

static saddle_status make_game(const saddle_game_spec *spec, const char *path, saddle_game **game,
                               saddle_error *error) {
    if (!spec)
        return SADDLE_REFUSE(
            error, "%s defines no game: it needs a saddle_game_spec named saddle_plugin", path);
    return saddle_game_new(spec, game, error);
}

static void unload(saddle_game *game) {
    saddle_library_unload(game->library);
}

saddle_status saddle_plugin_open(const char *path, saddle_game **game, saddle_error *error) {
    UNGUARDED;
    char digest[SHA256_DIGEST_STRING_LENGTH];
    library_file file = {.path = path};
    shared_library *library = NULL;
    saddle_status status = read_file(&file, error);
    if (status == SADDLE_OK) {
        file.digest = SHA256Data((const uint8_t *)file.bytes, file.size, digest);
        status = saddle_library_load(&file, &library, error);
    }
    free(file.bytes);
    if (status == SADDLE_OK)
        status = make_game(saddle_library_symbol(library, "saddle_plugin"), path, game, error);
    if (status != SADDLE_OK) {
        saddle_library_unload(library);
        return status;
    }
    memcpy((*game)->digest, digest, sizeof digest);
    (*game)->library = library;
    (*game)->release = unload;
    return SADDLE_OK;
}

static void free_build(saddle_game *game) {
    saddle_build_free(game->library);
}

saddle_status saddle_plugin_build(const char *path, saddle_allowance *allowance, saddle_game **game,
                                  saddle_error *error) {
    UNGUARDED;
    hex_digest digest;
    saddle_build *build = NULL;
    saddle_status status = saddle_c_file_build(path, allowance, &build, &digest, error);
    if (status == SADDLE_OK)
        status = make_game(saddle_build_symbol(build, "saddle_plugin"), path, game, error);
    if (status != SADDLE_OK) {
        saddle_build_free(build);
        return status;
    }
    memcpy((*game)->digest, digest.text, sizeof digest.text);
    (*game)->library = build;
    (*game)->release = free_build;
    return SADDLE_OK;
}

#else

saddle_status saddle_plugin_open(const char *path, saddle_game **game, saddle_error *error) {
    (void)game;
    return SADDLE_REFUSE(error, "this build of saddle loads no native code, such as %s", path);
}

saddle_status saddle_plugin_build(const char *path, saddle_allowance *allowance, saddle_game **game,
                                  saddle_error *error) {
    (void)allowance;
    return saddle_plugin_open(path, game, error);
}

#endif

#include "lua/input/files.h"

#include "base/platform/io/paths.h"
#include "lua/modules.h"
#include <errno.h>
#include <string.h>

static saddle_status read_text(const script *loaded, script_text *text, FILE *stream,
                               const char *path, saddle_error *error) {
    enum { CHUNK = 1 << 16 };
    for (size_t got = CHUNK; got == CHUNK; text->count += got) {
        saddle_status status = saddle_script_make_room(loaded, text, CHUNK, path, error);
        if (status != SADDLE_OK)
            return status;
        got = fread(text->items + text->count, 1, CHUNK, stream);
    }
    if (ferror(stream))
        return SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(errno));
    if (memchr(text->items, '\0', text->count))
        return SADDLE_REFUSE(error, "%s is not UTF-8 text; if it is UTF-16, save it as UTF-8",
                             path);
    return SADDLE_OK;
}

static saddle_status read_module(const script *loaded, script_module *module) {
    FILE *stream = saddle_open_beneath(loaded->folder, module->file);
    module->exists = stream || (errno != ENOENT && errno != ENOTDIR);
    if (!stream)
        return SADDLE_REFUSE(&module->fault, "cannot read %s: %s", module->path,
                             errno == ELOOP    ? "require follows no symbolic link"
                             : errno == EINVAL ? "it is not an ordinary file"
                                               : strerror(errno));
    saddle_status status = read_text(loaded, &module->text, stream, module->path, &module->fault);
    fclose(stream);
    return status;
}

saddle_status saddle_script_read_file(script *loaded, FILE *stream, const char *path,
                                      saddle_error *error) {
    file_path target = saddle_path_target(path);
    if (saddle_path_kind(target.text) == PATH_FILE && saddle_path_is_open_as(target.text, stream)) {
        loaded->read_module = read_module;
        loaded->folder =
            strndup(target.text, (size_t)(saddle_path_name(target.text) - target.text));
        if (!loaded->folder)
            return SADDLE_OUT_OF_MEMORY(error);
    }
    return read_text(loaded, &loaded->source, stream, loaded->path, error);
}

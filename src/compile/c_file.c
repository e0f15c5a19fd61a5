/* It goes in two steps, after ccache. The preprocessor makes one self-contained text, which is then
 * built as generated code is. That text is cached too, with the digest of the files that it came
 * from, so that while they are unchanged no program is run. */
#include "compile/c_file.h"

#include "base/error.h"
#include "base/platform/io/process.h"
#include "compile/headers.h"
#include "compile/line_markers.h"
#include <errno.h>

#define PREPROCESSED "game.i"

/* As a plug-in is built by hand. Fused multiplications would make moves depend on the machine. */
#if defined(__x86_64__) || defined(__i386__)
#define FLAGS "-O3", "-march=native", "-fPIC", "-ffp-contract=off", "-w", "-o", JOB_OUTPUT
#else
#define FLAGS "-O3", "-fPIC", "-ffp-contract=off", "-w", "-o", JOB_OUTPUT
#endif

typedef struct c_file {
    const char *name; /* as it was given */
    file_path path;   /* absolute, so that it cannot be taken for an option */
    char processor[256];
    file_bytes text; /* preprocessed, and then the digest of its sources */
    hex_digest digest;
    saddle_allowance *allowance;
    saddle_error *error;
} c_file;

enum { DIGEST_LENGTH = sizeof(hex_digest) - 1 };

static bool add_file(SHA2_CTX *digest, const char *path) {
    char hex[SHA256_DIGEST_STRING_LENGTH];
    if (saddle_path_kind(path) != PATH_FILE || !SHA256File(path, hex))
        return false;
    digest_add_text(digest, hex);
    return true;
}

/* Options in $CC, such as -DSIZE=5, can make another game of the same files. A header
 * that has gone changes the digest, and is for the preprocessor to report. */
static saddle_status digest_sources(c_file *file, size_t length) {
    SHA2_CTX digest;
    SHA256Init(&digest);
    digest_add_text(&digest, saddle_compiler_definitions().text);
    if (!add_file(&digest, file->path.text))
        return SADDLE_REFUSE(file->error, "cannot read %s: %s", file->name, strerror(errno));
    file_path header;
    for (marker_reader reader = {file->text.items, file->text.items + length};
         saddle_next_own_header(&reader, &header);)
        if (!add_file(&digest, header.text))
            digest_add_text(&digest, "");
    file->digest = digest_end(&digest);
    return SADDLE_OK;
}

static bool is_up_to_date(c_file *file) {
    if (file->text.count < DIGEST_LENGTH)
        return false;
    file->text.count -= DIGEST_LENGTH;
    return digest_sources(file, file->text.count) == SADDLE_OK &&
           memcmp(file->text.items + file->text.count, file->digest.text, DIGEST_LENGTH) == 0;
}

static bool have_same_bytes(const file_bytes *a, const file_bytes *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count) == 0);
}

/* The files are read between two runs that agree, so an edit meanwhile cannot pair one version's
 * code with another's digest. */
static saddle_status preprocess_afresh(c_file *file, saddle_build *step) {
    enum { MOST_TRIES = 8 };
    file_bytes again = {0};
    saddle_status status = saddle_build_rerun(step, file->allowance, &file->text, file->error);
    for (int tries = 1; status == SADDLE_OK; tries++) {
        status = digest_sources(file, file->text.count);
        if (status == SADDLE_OK)
            status = saddle_build_rerun(step, file->allowance, &again, file->error);
        if (status != SADDLE_OK || have_same_bytes(&file->text, &again))
            break;
        file_bytes older = file->text;
        file->text = again;
        again = older;
        if (tries == MOST_TRIES)
            status = SADDLE_REFUSE(file->error, "%s keeps changing as it is read", file->name);
    }
    free(again.items);
    if (status == SADDLE_OK && array_reserve(file->text, DIGEST_LENGTH)) {
        memcpy(file->text.items + file->text.count, file->digest.text, DIGEST_LENGTH);
        saddle_build_keep(step, file->text.items, file->text.count + DIGEST_LENGTH);
    }
    return status;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

/* The date, the time and the working folder are kept out, so that the text is the same each time.
 */
static saddle_status preprocess(c_file *file) {
    build_recipe recipe = {
        .job = {.arguments =
                    (const char *[]){FLAGS, "-E", "-I.", "-fno-working-directory",
                                     "-D__DATE__=\"??? ?? ????\"", "-D__TIME__=\"??:??:??\"", "-x",
                                     "c", file->path.text, NULL},
                .files = saddle_public_headers,
                .file_count = saddle_public_headers_count},
        .influences =
            (const char *[]){file->processor, variable("CPATH"), variable("C_INCLUDE_PATH"), NULL},
        .ending = ".i",
        .is_users = true};
    saddle_build *step = NULL;
    saddle_status status = saddle_build_by(&recipe, &step, file->error);
    if (status != SADDLE_OK)
        return status;
    saddle_build_take(step, &file->text);
    if (!is_up_to_date(file))
        status = preprocess_afresh(file, step);
    saddle_build_free(step);
    return status;
}

/* A game's own functions are never taken for the host's or libc's of the same name. */
static saddle_status compile(c_file *file, saddle_build **build) {
    build_recipe recipe = {
        .job = {.arguments = (const char *[]){FLAGS, "-shared", "-fno-semantic-interposition",
                                              "-Wl,-Bsymbolic", PREPROCESSED, "-lm", NULL},
                .files = &(embedded_file){PREPROCESSED, file->text.items, file->text.count},
                .file_count = 1},
        .influences = (const char *[]){file->processor, NULL},
        .ending = ".so",
        .is_users = true};
    saddle_status status = saddle_build_by(&recipe, build, file->error);
    return status == SADDLE_OK ? saddle_build_finish(*build, file->allowance, file->error) : status;
}

/* The compiler knows the folder by its absolute path, and the user as they typed it. */
static void name_as_given(const c_file *file) {
    saddle_error cause = *file->error;
    saddle_error folder;
    saddle_error_set(&folder, "%.*s", (int)(saddle_path_name(file->path.text) - file->path.text),
                     file->path.text);
    size_t length = strlen(folder.message);
    if (strncmp(cause.message, folder.message, length) == 0)
        saddle_error_set(file->error, "%.*s%s", (int)(saddle_path_name(file->name) - file->name),
                         file->name, cause.message + length);
    else if (!strstr(cause.message, file->name))
        saddle_error_set(file->error, "cannot build %s: %s", file->name, cause.message);
}

saddle_status saddle_c_file_build(const char *path, saddle_allowance *allowance,
                                  saddle_build **build, hex_digest *digest, saddle_error *error) {
    saddle_error unread;
    c_file file = {.name = path, .allowance = allowance, .error = error ? error : &unread};
    *build = NULL;
    if (saddle_path_kind(path) > PATH_FILE)
        return SADDLE_REFUSE(error, "cannot read %s: rules in C must be a plain file", path);
    FILE *stream = saddle_path_absolute(path, &file.path) ? fopen(file.path.text, "rb") : NULL;
    if (!stream)
        return SADDLE_REFUSE(error, "cannot read %s: %s", path, strerror(errno));
    fclose(stream);
    saddle_processor_describe(&(saddle_text){file.processor, sizeof file.processor, 0});
    saddle_status status = preprocess(&file);
    if (status == SADDLE_OK)
        status = compile(&file, build);
    free(file.text.items);
    *digest = file.digest;
    if (status != SADDLE_OK) {
        name_as_given(&file);
        saddle_build_free(*build);
        *build = NULL;
    }
    return status;
}

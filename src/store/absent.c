/* All of this layer, in a build without SQLite. */
#include "base/error.h"
#include <saddle/store.h>

static saddle_status refuse(saddle_error *error) {
    return SADDLE_REFUSE(error, "stores need SQLite, but this saddle was built without it");
}

saddle_status saddle_store_open(const saddle_game *game, const char *path,
                                const saddle_store_options *options, saddle_store **store,
                                saddle_error *error) {
    (void)game, (void)path, (void)options;
    *store = NULL;
    return refuse(error);
}

saddle_status saddle_store_expect(saddle_store *store, const saddle_position *position,
                                  const saddle_solve_options *options, saddle_error *error) {
    (void)store, (void)position, (void)options;
    return refuse(error);
}

saddle_status saddle_store_save(saddle_store *store, saddle_error *error) {
    (void)store;
    return refuse(error);
}

void saddle_store_free(saddle_store *store) {
    (void)store;
}

saddle_status saddle_store_serve(const saddle_game *game, const saddle_solver_options *options,
                                 const saddle_link *link, saddle_error *error) {
    (void)game, (void)options, (void)link;
    return refuse(error);
}

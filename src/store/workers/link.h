/* What both ends of a link ask of their callers. */
#ifndef SADDLE_STORE_WORKERS_LINK_H
#define SADDLE_STORE_WORKERS_LINK_H

#include "base/error.h"
#include "base/options.h"
#include "game/game.h"
#include <saddle/store.h>

static inline saddle_status saddle_link_read(saddle_link *link, const saddle_link *given,
                                             saddle_error *error) {
    enum { MOST_WORKERS = 1 << 20 };
    saddle_status status = saddle_options_read(link, sizeof *link, given, error);
    if (status == SADDLE_OK &&
        (!link->send || !link->receive || link->workers < 1 || link->workers > MOST_WORKERS))
        return SADDLE_REFUSE(error, "a link needs send, receive, and from 1 to %d workers",
                             MOST_WORKERS);
    return status;
}

static inline saddle_status saddle_store_vet_game(const saddle_game *game, saddle_error *error) {
    if (rules_are_plain(game->rules))
        return SADDLE_OK;
    return SADDLE_REFUSE(error,
                         "stores and workers are for zero-sum games for two without chance; %s is "
                         "solved as one graph",
                         game->name);
}

#endif

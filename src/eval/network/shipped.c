#include "eval/network/shipped.h"

#include "base/embedded_file.h"
#include "base/error.h"
#include "eval/network/format.h"
#include "text/setting.h"

bool saddle_game_has_network(const saddle_game *game) {
    return game->network.file != NULL;
}

saddle_status saddle_weights_of_network(const saddle_game *game, saddle_weights **weights,
                                        saddle_error *error) {
    const embedded_file *file = game->network.file;
    *weights = NULL;
    /* The web's library knows this message, and fetches the file. */
    if (file && !file->bytes)
        return SADDLE_FAIL(error, "%s has not been fetched", file->name);
    return file ? saddle_network_decode(game, file->bytes, file->length, file->name, weights, error)
                : SADDLE_REFUSE(error, "%s comes with no network; %s makes one", game->name,
                                COMMAND("learn network"));
}

saddle_status saddle_weights_or_shipped(const saddle_game *game, const saddle_weights **weights,
                                        saddle_error *error) {
    saddle_breakage *kept = game->breakage;
    if (*weights || !saddle_game_has_network(game))
        return SADDLE_OK;
    if (!kept->network) {
        saddle_weights *made = NULL;
        saddle_status status = saddle_weights_of_network(game, &made, error);
        if (status != SADDLE_OK)
            return status;
        if (atomic_compare_exchange_strong(&kept->network, &(saddle_weights *){NULL}, made))
            kept->free_network = saddle_weights_free;
        else
            saddle_weights_free(made);
    }
    *weights = kept->network;
    return SADDLE_OK;
}

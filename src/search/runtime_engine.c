#include "search/runtime_engine.h"

#include "search/kernels.h"

SADDLE_INLINE const saddle_rules *saddle_unit_rules(const saddle_game *game) {
    return game->rules;
}

const saddle_engine saddle_runtime_engine = SADDLE_ENGINE(NULL);

/* Copying a script's constants out of an interpreter. */
#ifndef SADDLE_LUA_NATIVE_SNAPSHOT_H
#define SADDLE_LUA_NATIVE_SNAPSHOT_H

#include "lua/native/machine.h"
#include "lua/script.h"

/* Makes its heap. Release the snapshot even if this fails. */
saddle_status saddle_snapshot_open(snapshot *made, script *loaded, saddle_error *error);
/* Strings already in the heap keep their numbers. `hooks` receives the script's functions. */
saddle_status saddle_snapshot_take(snapshot *made, rt_word hooks[HOOK_COUNT], saddle_error *error);
void saddle_snapshot_release(snapshot *taken);

#endif

#include "script/sandbox.h"

#include "base/c_locale.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { INSTRUCTIONS_A_LOOK = 1000, CLASS_STEP = 16, LARGE_BLOCK = 1 << 20 };

static size_t size_class(size_t size) {
    return (size - 1) / CLASS_STEP;
}

/* A search makes and drops millions of small tables, so their blocks are kept for the next. Those
 * count against the limit too. */
static void give_back(sandbox *box, void *block, size_t size) {
    if (size_class(size) < SANDBOX_SIZE_CLASSES) {
        *(void **)block = box->spare_blocks[size_class(size)];
        box->spare_blocks[size_class(size)] = block;
    } else {
        box->memory -= size;
        free(block);
    }
}

static void free_spare_blocks(sandbox *box) {
    for (size_t class = 0; class < SANDBOX_SIZE_CLASSES; class ++) {
        while (box->spare_blocks[class]) {
            void *block = box->spare_blocks[class];
            box->spare_blocks[class] = *(void **)block;
            box->memory -= (class + 1) * CLASS_STEP;
            free(block);
        }
    }
}

static void *take(sandbox *box, size_t size) {
    const size_t limit = (size_t)SANDBOX_MEMORY_MIB << 20;
    size_t class = size_class(size);
    if (class < SANDBOX_SIZE_CLASSES && box->spare_blocks[class]) {
        void *block = box->spare_blocks[class];
        box->spare_blocks[class] = *(void **)block;
        return block;
    }
    if (size >= LARGE_BLOCK)
        saddle_sandbox_hurry(box);
    size = class < SANDBOX_SIZE_CLASSES ? (class + 1) * CLASS_STEP : size;
    if (size > limit - box->memory)
        free_spare_blocks(box);
    void *block = size > limit - box->memory ? NULL : malloc(size);
    box->memory += block ? size : 0;
    return block;
}

static void *allocate(void *context, void *old, size_t old_size, size_t size) {
    void *block = size ? take(context, size) : NULL;
    if (!old || (size && !block))
        return block;
    if (block)
        memcpy(block, old, size < old_size ? size : old_size);
    give_back(context, old, old_size);
    return block;
}

/* The thread's own time, so that a busy machine stops no script. Most calls end before the second
 * look, and never pay for the clock. */
static void look_at_clock(lua_State *lua, lua_Debug *event) {
    (void)event;
    sandbox *box = sandbox_of(lua);
    if (lua_gethookcount(lua) != INSTRUCTIONS_A_LOOK)
        lua_sethook(lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    if (++box->looks < 2)
        return;
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    box->started = box->looks == 2 ? now : box->started;
    if (now - box->started < box->seconds && saddle_allowance_look(box->allowance))
        return;
    /* From now on every instruction fails, so pcall cannot carry on. */
    saddle_sandbox_hurry(box);
    box->kind = "endless-loop";
    lua_pushfstring(lua, "still running after %d seconds; is this an endless loop?", box->seconds);
    lua_error(lua);
}

void saddle_sandbox_hurry(sandbox *box) {
    lua_sethook(box->lua, look_at_clock, LUA_MASKCOUNT, 1);
}

/* Gives every error a file and a line. */
static int place_error(lua_State *lua) {
    const char *message = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "an error with no message";
    lua_Debug frame;
    for (int level = 1; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0)
            continue;
        if (strncmp(message, frame.short_src, strlen(frame.short_src)) == 0)
            break;
        lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
        return 1;
    }
    lua_pushstring(lua, message);
    return 1;
}

int saddle_sandbox_run(sandbox *box, lua_CFunction job, void *argument, int seconds) {
    IN_C_LOCALE;
    lua_State *lua = box->lua;
    box->seconds = seconds;
    box->looks = 0;
    box->kind = "script-error";
    lua_pushcfunction(lua, job);
    lua_pushlightuserdata(lua, argument);
    int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_OK)
        return status;
    if (status == LUA_ERRMEM)
        saddle_error_set(&box->error, "it needs more than the %d MiB that a script may use",
                         SANDBOX_MEMORY_MIB);
    else
        saddle_error_set(&box->error, "%.500s",
                         lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error");
    saddle_script_clean(box->error.message);
    lua_settop(lua, 1);
    lua_sethook(lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    return status;
}

bool saddle_sandbox_open(sandbox *box) {
    box->lua = lua_newstate(allocate, box);
    if (!box->lua)
        return false;
    *(sandbox **)lua_getextraspace(box->lua) = box;
    lua_pushcfunction(box->lua, place_error);
    lua_sethook(box->lua, look_at_clock, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK);
    return saddle_sandbox_run(box, saddle_sandbox_furnish, NULL, SANDBOX_LOAD_SECONDS) == LUA_OK;
}

void saddle_sandbox_close(sandbox *box) {
    if (box->lua)
        lua_close(box->lua);
    free_spare_blocks(box);
}

char *saddle_script_clean(char *text) {
    json_t *valid = json_string(text);
    for (unsigned char *at = (unsigned char *)text; *at; at++)
        if (*at < ' ' || *at == 0x7f || (*at > 0x7f && !valid))
            *at = *at == '\n' || *at == '\t' ? ' ' : '?';
    json_decref(valid);
    return text;
}

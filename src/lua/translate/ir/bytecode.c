/* The chunk comes straight from lua_dump, so it is trusted once its version is known. */
#include "lua/translate/ir/bytecode.h"

#include <lua.h>

typedef struct reader {
    translator *t;
    const unsigned char *at;
} reader;

/* Seven bits a byte, the highest first, and the last byte is marked. */
static int read_count(reader *in) {
    int count = 0;
    do
        count = count << 7 | (*in->at & 0x7f);
    while (*in->at++ < 0x80);
    return count;
}

static void read_bytes(reader *in, void *bytes, size_t size) {
    memcpy(bytes, in->at, size);
    in->at += size;
}

/* Nil for none. Names are passed over, since they would only scatter the strings' numbers. */
static rt_word read_string(reader *in, bool is_wanted) {
    int length = read_count(in) - 1;
    if (length < 0)
        return RT_NIL;
    in->at += length;
    return is_wanted ? saddle_machine_intern(in->t->m, in->at - length, (size_t)length) : RT_NIL;
}

static rt_word read_constant(reader *in) {
    enum { OTHER_VARIANT = 16 };
    rt_machine *m = in->t->m;
    int type = *in->at++;
    if (type == LUA_TNIL)
        return RT_NIL;
    if (type % OTHER_VARIANT == LUA_TBOOLEAN)
        return rt_boolean(type != LUA_TBOOLEAN);
    if (type % OTHER_VARIANT == LUA_TSTRING)
        return read_string(in, true);
    uint64_t bits = 0;
    read_bytes(in, &bits, sizeof bits);
    return type == LUA_TNUMBER ? rt_from_integer(HERE, (int64_t)bits)
                               : rt_from_real(HERE, rt_real_of_bits(bits));
}

static void read_code(reader *in, prototype *made) {
    made->length = read_count(in);
    made->code = translator_new(in->t, lua_instruction, (size_t)made->length + 1);
    for (int pc = 0; pc < made->length; pc++) {
        uint32_t bits = 0;
        read_bytes(in, &bits, sizeof bits);
        made->code[pc] = (lua_instruction){.opcode = (lua_opcode)(bits & 0x7f),
                                           .a = (int)(bits >> 7 & 0xff),
                                           .k = bits >> 15 & 1,
                                           .b = (int)(bits >> 16 & 0xff),
                                           .c = (int)(bits >> 24),
                                           .bx = (int)(bits >> 15),
                                           .ax = (int)(bits >> 7)};
    }
}

/* Each line is given as a step from the last, or else in a second list. */
static void read_lines(reader *in, prototype *made, int line) {
    int count = read_count(in);
    const unsigned char *steps = in->at;
    in->at += count;
    read_count(in);
    for (int pc = 0; pc < count; pc++) {
        if (steps[pc] == 0x80)
            read_count(in);
        made->code[pc].line = line = steps[pc] == 0x80 ? read_count(in) : line + (int8_t)steps[pc];
    }
}

static void read_locals(reader *in, prototype *made) {
    made->local_count = read_count(in);
    made->locals = translator_new(in->t, lua_local, (size_t)made->local_count);
    int open[UINT8_MAX + 1];
    for (int i = 0, depth = 0; i < made->local_count; i++) {
        lua_local *local = made->locals + i;
        read_string(in, false);
        local->start = read_count(in);
        local->end = read_count(in);
        while (depth > 0 && made->locals[open[depth - 1]].end <= local->start)
            depth--;
        local->place = depth;
        open[depth++] = i;
    }
}

static void read_prototype(reader *in, prototype *made, rt_word chunk) {
    rt_word own_chunk = read_string(in, true);
    made->chunk = own_chunk ? own_chunk : chunk;
    int first_line = read_count(in);
    read_count(in);
    made->parameter_count = *in->at++;
    made->takes_varargs = *in->at++;
    made->frame_size = *in->at++;
    read_code(in, made);
    made->constant_count = read_count(in);
    made->constants = translator_new(in->t, rt_word, (size_t)made->constant_count);
    for (int i = 0; i < made->constant_count; i++)
        made->constants[i] = read_constant(in);
    made->capture_count = read_count(in);
    made->captures = translator_new(in->t, lua_capture, (size_t)made->capture_count);
    for (int i = 0; i < made->capture_count; i++, in->at += 3)
        made->captures[i] = (lua_capture){in->at[0], in->at[1]};
    made->inner_count = read_count(in);
    made->inner = translator_new(in->t, prototype, (size_t)made->inner_count);
    for (int i = 0; i < made->inner_count; i++)
        read_prototype(in, made->inner + i, made->chunk);
    read_lines(in, made, first_line);
    read_locals(in, made);
    for (int names = read_count(in); names > 0; names--)
        read_string(in, false);
}

prototype *saddle_read_bytecode(translator *t, const constant_function *function) {
    enum { HEADER_SIZE = 32 };
    static const char header[] = LUA_SIGNATURE "\x54\0\x19\x93\r\n\x1a\n\4\10\10";
    if (memcmp(function->chunk, header, sizeof header - 1) != 0)
        saddle_machine_bail(t->m, "this build's Lua is not the usual 5.4");
    prototype *made = translator_new(t, prototype, 1);
    read_prototype(&(reader){t, function->chunk + HEADER_SIZE}, made, RT_NIL);
    return made;
}

#include "lifetime.h"

#include "packed_format.h"

typedef struct packer {
    PyObject *parts, *helper;
    unsigned char *bytes;
    size_t length, room;
    int depth;
    unsigned char first_room[512];
} packer;

static bool grow(packer *to, size_t length) {
    if (length > MOST_PACKED - to->length)
        return refuse("a state or a move is past the limit of %d bytes", MOST_PACKED);
    unsigned char *bytes = PyMem_Malloc(MOST_PACKED);
    if (!bytes)
        return PyErr_NoMemory();
    to->bytes = memcpy(bytes, to->bytes, to->length);
    to->room = MOST_PACKED;
    return true;
}

static bool put(packer *to, const void *bytes, size_t length) {
    if (length > to->room - to->length && !grow(to, length))
        return false;
    memcpy(to->bytes + to->length, bytes, length);
    to->length += length;
    return true;
}

static bool put_byte(packer *to, long long byte) {
    return put(to, &(unsigned char){(unsigned char)byte}, 1);
}

static bool put_count(packer *to, int tag, long long count) {
    bool is_put = put_byte(to, tag);
    for (; is_put && count >= 0x80; count >>= 7)
        is_put = put_byte(to, count | 0x80);
    return is_put && put_byte(to, count);
}

static bool put_value(packer *to, PyObject *value);

static bool put_string(packer *to, PyObject *string) {
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(string, &length);
    if (!text)
        return false;
    if (length == 1 && *text >= ' ' && *text <= '~')
        return put_byte(to, FIRST_CHARACTER + *text - ' ');
    return length == 0 ? put_byte(to, TAG_EMPTY_STRING)
                       : put_count(to, TAG_STRING, length) && put(to, text, (size_t)length);
}

/* The helper may run any code, which could change a list meanwhile. */
static bool put_items(packer *to, int tag, PyObject *items,
                      PyObject *(*item_at)(PyObject *, Py_ssize_t)) {
    Py_ssize_t count = Py_SIZE(items);
    bool is_put = put_count(to, tag, count);
    for (Py_ssize_t i = 0; is_put && i < count; i++) {
        PyObject *item = Py_XNewRef(item_at(items, i));
        is_put = item && put_value(to, item);
        Py_XDECREF(item);
    }
    return is_put;
}

/* Its order is kept, since rules can see it. */
static bool put_dictionary(packer *to, PyObject *dictionary) {
    PyObject *copy = PyDict_Copy(dictionary);
    bool is_put = copy && put_count(to, TAG_DICTIONARY, PyDict_Size(copy));
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t at = 0; is_put && PyDict_Next(copy, &at, &key, &value);)
        is_put = put_value(to, key) && put_value(to, value);
    Py_XDECREF(copy);
    return is_put;
}

static bool put_object(packer *to, PyObject *value) {
    PyObject *pieces = PyObject_CallMethod(to->helper, "take_apart", "OO", value, to->parts);
    if (!pieces)
        return false;
    int is_part = 0;
    PyObject *maker = NULL;
    PyObject *arguments = NULL;
    PyObject *contents = NULL;
    bool is_put = PyLong_Check(pieces)
                      ? put_count(to, TAG_CONSTANT, PyLong_AsLongLong(pieces))
                      : PyArg_ParseTuple(pieces, "pOOO", &is_part, &maker, &arguments, &contents) &&
                            put_count(to, TAG_OBJECT, is_part) && put_value(to, maker) &&
                            put_value(to, arguments) &&
                            (!is_part || PyList_Append(to->parts, value) == 0) &&
                            put_value(to, contents);
    Py_DECREF(pieces);
    return is_put;
}

static bool put_compound(packer *to, PyObject *value) {
    if (PyTuple_CheckExact(value))
        return put_items(to, TAG_TUPLE, value, PyTuple_GetItem);
    for (Py_ssize_t i = 0; i < Py_SIZE(to->parts); i++)
        if (PyList_GetItem(to->parts, i) == value)
            return put_count(to, TAG_PART, i);
    if (PyList_CheckExact(value))
        return PyList_Append(to->parts, value) == 0 &&
               put_items(to, TAG_LIST, value, PyList_GetItem);
    if (PyDict_CheckExact(value))
        return PyList_Append(to->parts, value) == 0 && put_dictionary(to, value);
    return put_object(to, value);
}

static bool put_value(packer *to, PyObject *value) {
    int overflows = 0;
    long long whole =
        PyLong_CheckExact(value) ? PyLong_AsLongLongAndOverflow(value, &overflows) : 0;
    if (PyLong_CheckExact(value) && !overflows)
        return whole > MOST_SMALL    ? put_count(to, TAG_POSITIVE, whole)
               : whole < LEAST_SMALL ? put_count(to, TAG_NEGATIVE, -1 - whole)
                                     : put_byte(to, whole < 0 ? MOST_SMALL - whole : whole);
    if (PyUnicode_CheckExact(value))
        return put_string(to, value);
    if (value == Py_None || value == Py_False || value == Py_True)
        return put_byte(to, value == Py_None ? TAG_NONE : value == Py_True ? TAG_TRUE : TAG_FALSE);
    if (PyFloat_CheckExact(value))
        return put_byte(to, TAG_FLOAT) &&
               put(to, &(double){PyFloat_AsDouble(value)}, sizeof(double));
    if (PyBytes_CheckExact(value))
        return put_count(to, TAG_BYTES, Py_SIZE(value)) &&
               put(to, PyBytes_AsString(value), (size_t)Py_SIZE(value));
    if (to->depth == DEEPEST_PACKED)
        return refuse("a state or a move is past the limit of %d levels of nesting",
                      DEEPEST_PACKED);
    to->depth++;
    bool is_put = stack_has_room(STACK_FOR_A_LEVEL) && put_compound(to, value);
    to->depth--;
    return is_put;
}

PyObject *pack(PyObject *value, PyObject *parts, PyObject *helper) {
    packer to;
    to.parts = parts;
    to.helper = helper;
    to.bytes = to.first_room;
    to.room = sizeof to.first_room;
    to.length = 0;
    to.depth = 0;
    PyObject *packed = put_value(&to, value)
                           ? PyBytes_FromStringAndSize((char *)to.bytes, (Py_ssize_t)to.length)
                           : NULL;
    if (to.bytes != to.first_room)
        PyMem_Free(to.bytes);
    return packed;
}

NATIVE(native_pack) {
    PyObject *value = NULL;
    PyObject *parts = NULL;
    PyObject *helper = NULL;
    return PyArg_ParseTuple(arguments, "OO!O", &value, &PyList_Type, &parts, &helper)
               ? pack(value, parts, helper)
               : NULL;
}

/* -1 with an exception if it fails. */
static Py_ssize_t number_of(PyObject *packed, PyObject *numbers, PyObject *known) {
    PyObject *found = PyDict_GetItem(numbers, packed);
    if (found)
        return PyLong_AsSsize_t(found);
    Py_ssize_t next = PyList_Size(known);
    PyObject *number = PyLong_FromSsize_t(next);
    bool is_kept =
        number && PyList_Append(known, packed) == 0 && PyDict_SetItem(numbers, packed, number) == 0;
    Py_XDECREF(number);
    return is_kept ? next : -1;
}

NATIVE(native_number_moves) {
    PyObject *moves = NULL;
    PyObject *parts = NULL;
    PyObject *helper = NULL;
    PyObject *numbers = NULL;
    PyObject *known = NULL;
    if (!PyArg_ParseTuple(arguments, "O!O!OO!O!", &PyTuple_Type, &moves, &PyList_Type, &parts,
                          &helper, &PyDict_Type, &numbers, &PyList_Type, &known))
        return NULL;
    Py_ssize_t own_parts = PyList_Size(parts);
    PyObject *listed =
        PyBytes_FromStringAndSize(NULL, Py_SIZE(moves) * (Py_ssize_t)sizeof(saddle_move));
    for (Py_ssize_t i = 0; listed && i < Py_SIZE(moves); i++) {
        PyObject *packed = pack(PyTuple_GetItem(moves, i), parts, helper);
        Py_ssize_t number = packed ? number_of(packed, numbers, known) : -1;
        Py_XDECREF(packed);
        if (number < 0 || (Py_SIZE(parts) > own_parts &&
                           PyList_SetSlice(parts, own_parts, Py_SIZE(parts), NULL) < 0))
            Py_CLEAR(listed);
        else
            memcpy(PyBytes_AsString(listed) + (size_t)i * sizeof(saddle_move),
                   &(saddle_move){(saddle_move)number}, sizeof(saddle_move));
    }
    return listed;
}

/* It reads only what packing.c wrote, and so checks nothing but what Python may refuse. */
#include "lifetime.h"

#include "packed_format.h"

typedef struct unpacker {
    PyObject *parts, *helper;
    const unsigned char *at;
} unpacker;

static long long take_count(unpacker *from) {
    unsigned long long count = 0;
    for (int shift = 0;; shift += 7) {
        count |= (unsigned long long)(*from->at & 0x7f) << shift;
        if (*from->at++ < 0x80)
            return (long long)count;
    }
}

static const char *take_bytes(unpacker *from, size_t length) {
    from->at += length;
    return (const char *)from->at - length;
}

static PyObject *take_value(unpacker *from);

static PyObject *as_part(unpacker *from, PyObject *made) {
    if (made && PyList_Append(from->parts, made) < 0)
        Py_CLEAR(made);
    return made;
}

static PyObject *take_tuple(unpacker *from, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *item = take_value(from);
        if (!item || PyTuple_SetItem(tuple, i, item) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* It is appended to, since an object within may be given the list before that is whole. */
static PyObject *take_list(unpacker *from, Py_ssize_t count) {
    PyObject *list = as_part(from, PyList_New(0));
    for (Py_ssize_t i = 0; list && i < count; i++) {
        PyObject *item = take_value(from);
        if (!item || PyList_Append(list, item) < 0)
            Py_CLEAR(list);
        Py_XDECREF(item);
    }
    return list;
}

static PyObject *take_dictionary(unpacker *from, Py_ssize_t count) {
    PyObject *dictionary = as_part(from, PyDict_New());
    for (Py_ssize_t i = 0; dictionary && i < count; i++) {
        PyObject *key = take_value(from);
        PyObject *value = key ? take_value(from) : NULL;
        if (!value || PyDict_SetItem(dictionary, key, value) < 0)
            Py_CLEAR(dictionary);
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return dictionary;
}

static PyObject *take_object(unpacker *from, bool is_part) {
    PyObject *maker = take_value(from);
    PyObject *arguments = maker ? take_value(from) : NULL;
    PyObject *made = arguments ? PyObject_CallObject(maker, arguments) : NULL;
    made = is_part ? as_part(from, made) : made;
    PyObject *contents = made ? take_value(from) : NULL;
    PyObject *filled = !contents || contents == Py_None
                           ? Py_XNewRef(contents)
                           : PyObject_CallMethod(from->helper, "fill", "OO", made, contents);
    if (!filled)
        Py_CLEAR(made);
    Py_XDECREF(maker);
    Py_XDECREF(arguments);
    Py_XDECREF(contents);
    Py_XDECREF(filled);
    return made;
}

static PyObject *take_counted(unpacker *from, int tag, long long number) {
    Py_ssize_t count = (Py_ssize_t)number;
    switch (tag) {
    case TAG_POSITIVE:
        return PyLong_FromLongLong(number);
    case TAG_NEGATIVE:
        return PyLong_FromLongLong(-1 - number);
    case TAG_STRING:
        return PyUnicode_FromStringAndSize(take_bytes(from, (size_t)count), count);
    case TAG_BYTES:
        return PyBytes_FromStringAndSize(take_bytes(from, (size_t)count), count);
    case TAG_TUPLE:
        return take_tuple(from, count);
    case TAG_LIST:
        return take_list(from, count);
    case TAG_DICTIONARY:
        return take_dictionary(from, count);
    case TAG_PART:
        return Py_XNewRef(PyList_GetItem(from->parts, count));
    case TAG_CONSTANT:
        return PyObject_CallMethod(from->helper, "constant", "n", count);
    default:
        return take_object(from, count);
    }
}

static PyObject *take_value(unpacker *from) {
    int tag = *from->at++;
    double real = 0;
    if (tag < TAG_NONE)
        return PyLong_FromLong(tag <= MOST_SMALL ? tag : MOST_SMALL - tag);
    if (tag >= FIRST_CHARACTER)
        return PyUnicode_FromOrdinal(tag - FIRST_CHARACTER + ' ');
    switch (tag) {
    case TAG_NONE:
        return Py_NewRef(Py_None);
    case TAG_FALSE:
    case TAG_TRUE:
        return PyBool_FromLong(tag == TAG_TRUE);
    case TAG_EMPTY_STRING:
        return PyUnicode_FromString("");
    case TAG_FLOAT:
        memcpy(&real, take_bytes(from, sizeof real), sizeof real);
        return PyFloat_FromDouble(real);
    default:
        return stack_has_room(STACK_FOR_A_LEVEL) ? take_counted(from, tag, take_count(from)) : NULL;
    }
}

PyObject *unpack(const char *packed, PyObject *parts, PyObject *helper) {
    return take_value(&(unpacker){parts, helper, (const unsigned char *)packed});
}

NATIVE(native_unpack) {
    PyObject *packed = NULL;
    PyObject *parts = NULL;
    PyObject *helper = NULL;
    return PyArg_ParseTuple(arguments, "SO!O", &packed, &PyList_Type, &parts, &helper)
               ? unpack(PyBytes_AsString(packed), parts, helper)
               : NULL;
}

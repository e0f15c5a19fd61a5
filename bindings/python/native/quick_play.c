#include "quick_play.h"

static PyObject *following(const quick_rules *rules, const hosted_state *now, saddle_move number,
                           PyObject *parts) {
    PyObject *state = unpack(now->bytes, parts, rules->packer);
    bool can_change = Py_SIZE(parts) > 0;
    PyObject *packed = state ? PyList_GetItem(rules->moves, number) : NULL;
    PyObject *move = packed ? unpack(PyBytes_AsString(packed), parts, rules->packer) : NULL;
    PyObject *given = move ? PyObject_CallFunctionObjArgs(rules->play, state, move, NULL) : NULL;
    PyObject *after = Py_XNewRef(given != Py_None ? given : can_change ? state : NULL);
    Py_XDECREF(given);
    Py_XDECREF(move);
    Py_XDECREF(state);
    return after;
}

static PyObject *head_of(const quick_rules *rules, PyObject *state) {
    PyObject *turn = PyObject_CallFunctionObjArgs(rules->turn, state, NULL);
    PyObject *head = turn == Py_None ? PyObject_CallFunctionObjArgs(rules->finished, state, NULL)
                     : turn && (PyLong_CheckExact(turn) || PyUnicode_CheckExact(turn))
                         ? Py_XNewRef(PyDict_GetItem(rules->turns, turn))
                         : NULL;
    Py_XDECREF(turn);
    return head;
}

bool quick_play(const quick_rules *rules, const hosted_state *now, saddle_move move,
                hosted_state *next) {
    PyObject *parts = PyList_New(0);
    PyObject *after = parts ? following(rules, now, move, parts) : NULL;
    bool is_clear =
        after && (Py_SIZE(parts) == 0 || PyList_SetSlice(parts, 0, Py_SIZE(parts), NULL) == 0);
    PyObject *packed = is_clear ? pack(after, parts, rules->packer) : NULL;
    PyObject *head =
        packed && (size_t)Py_SIZE(packed) <= rules->capacity ? head_of(rules, after) : NULL;
    bool is_played = head != NULL;
    if (is_played) {
        next->length = (uint32_t)Py_SIZE(packed);
        memcpy((char *)next + sizeof next->length, PyBytes_AsString(head),
               sizeof *next - sizeof next->length);
        memcpy(next->bytes, PyBytes_AsString(packed), next->length);
    }
    Py_XDECREF(head);
    Py_XDECREF(packed);
    Py_XDECREF(after);
    Py_XDECREF(parts);
    return is_played;
}

/* Positions. None is changed once Python has it, so threads may share them. */
#include "native.h"

static const char capsule_name[] = "saddle.position";

saddle_position *position_of(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, capsule_name);
}

/* The capsule's context is that of its game, which must outlive it. */
static void release(PyObject *capsule) {
    saddle_position_free(position_of(capsule));
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
}

static PyObject *finish(PyObject *input, saddle_position *made, saddle_status status,
                        const saddle_error *error) {
    PyObject *capsule =
        succeeded(status, error) ? PyCapsule_New(made, capsule_name, release) : NULL;
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(input));
    else
        saddle_position_free(made);
    return capsule;
}

typedef struct held_position {
    const saddle_position *position;
    PyObject *input;
} held_position;

/* For the format "O&". */
static int take_position(PyObject *capsule, void *taken) {
    held_position *held = taken;
    held->position = position_of(capsule);
    held->input = held->position ? PyCapsule_GetContext(capsule) : NULL;
    return held->position != NULL;
}

NATIVE(native_position) {
    PyObject *input = NULL;
    const char *text = NULL;
    python_input *opened =
        PyArg_ParseTuple(arguments, "Oy", &input, &text) ? input_of(input) : NULL;
    if (!opened)
        return NULL;
    saddle_position *made = NULL;
    saddle_error error;
    saddle_status status = saddle_position_new(opened->input->game, text, NULL, &made, &error);
    return finish(input, made, status, &error);
}

NATIVE(native_after) {
    held_position before;
    const char *moves = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y", take_position, &before, &moves))
        return NULL;
    saddle_position *made = NULL;
    saddle_error error;
    saddle_status status = saddle_position_copy(before.position, &made, &error);
    if (status == SADDLE_OK)
        status = saddle_position_play(made, moves, &error);
    return finish(before.input, made, status, &error);
}

NATIVE(native_after_random) {
    held_position before;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "O&K", take_position, &before, &seed))
        return NULL;
    saddle_position *made = NULL;
    saddle_error error;
    char name[SADDLE_MOVE_NAME_SIZE] = "";
    saddle_status status = saddle_position_copy(before.position, &made, &error);
    if (status == SADDLE_OK)
        status = saddle_position_play_random(made, &(uint64_t){seed}, name, &error);
    PyObject *after = finish(before.input, made, status, &error);
    return after ? Py_BuildValue("NN", after, text_object(name)) : NULL;
}

NATIVE(native_standing) {
    held_position held;
    if (!PyArg_ParseTuple(arguments, "O&", take_position, &held))
        return NULL;
    if (!saddle_position_is_over(held.position))
        return PyLong_FromLong(saddle_position_player(held.position));
    int players = saddle_game_player_count(input_of(held.input)->input->game);
    PyObject *payoffs = PyTuple_New(players);
    for (int i = 0; payoffs && i < players; i++)
        PyTuple_SetItem(payoffs, i, PyLong_FromLong(saddle_position_payoff(held.position, i)));
    return payoffs;
}

NATIVE(native_moves) {
    held_position held;
    if (!PyArg_ParseTuple(arguments, "O&", take_position, &held))
        return NULL;
    saddle_moves *moves = NULL;
    saddle_error error;
    saddle_status status = saddle_position_moves(held.position, &moves, &error);
    PyObject *names = succeeded(status, &error) ? PyList_New((Py_ssize_t)moves->count) : NULL;
    for (size_t i = 0; names && i < moves->count; i++)
        PyList_SetItem(names, (Py_ssize_t)i, text_object(moves->names[i]));
    saddle_moves_free(moves);
    return names;
}

NATIVE(native_odds) {
    held_position held;
    if (!PyArg_ParseTuple(arguments, "O&", take_position, &held))
        return NULL;
    saddle_odds *odds = NULL;
    saddle_error error;
    saddle_status status = saddle_position_odds(held.position, &odds, &error);
    PyObject *list = succeeded(status, &error) ? PyList_New((Py_ssize_t)odds->count) : NULL;
    for (size_t i = 0; list && i < odds->count; i++)
        PyList_SetItem(
            list, (Py_ssize_t)i,
            Py_BuildValue("Nii", text_object(odds->names[i]), odds->weights[i], odds->total));
    saddle_odds_free(odds);
    return list;
}

static size_t write_cells(const saddle_position *position, char *buffer, size_t size) {
    return saddle_position_cells(position, (unsigned char *)buffer, size);
}

static size_t write_ending(const saddle_position *position, char *buffer, size_t size) {
    const char *ending = saddle_position_ending(position);
    return (size_t)snprintf(buffer, size, "%s", ending ? ending : "");
}

static PyObject *written_by(size_t (*write)(const saddle_position *, char *, size_t),
                            const saddle_position *position) {
    size_t length = write(position, NULL, 0);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);
    if (bytes)
        write(position, memset(PyBytes_AsString(bytes), 0, length), length + 1);
    return bytes;
}

/* Drawing calls the rules, which may fail. */
static PyObject *unless_failed(PyObject *shown, PyObject *input) {
    saddle_error error;
    if (shown && !succeeded(saddle_game_status(input_of(input)->input->game, &error), &error))
        Py_CLEAR(shown);
    return shown;
}

NATIVE(native_movers) {
    held_position held;
    return PyArg_ParseTuple(arguments, "O&", take_position, &held)
               ? PyLong_FromUnsignedLong(saddle_position_movers(held.position))
               : NULL;
}

NATIVE(native_view) {
    held_position held;
    int player = 0;
    if (!PyArg_ParseTuple(arguments, "O&i", take_position, &held, &player))
        return NULL;
    size_t length = saddle_position_view(held.position, player, NULL, 0);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);
    if (bytes)
        saddle_position_view(held.position, player, memset(PyBytes_AsString(bytes), 0, length),
                             length + 1);
    return unless_failed(bytes, held.input);
}

NATIVE(native_show) {
    held_position held;
    const char *what = NULL;
    if (!PyArg_ParseTuple(arguments, "O&s", take_position, &held, &what))
        return NULL;
    python_input *opened = input_of(held.input);
    PyObject *shown = strcmp(what, "state") == 0 && opened->host
                          ? rules_packed_state(saddle_position_state(held.position))
                          : written_by(strcmp(what, "cells") == 0    ? write_cells
                                       : strcmp(what, "ending") == 0 ? write_ending
                                       : strcmp(what, "board") == 0  ? saddle_position_write
                                                                     : saddle_position_draw,
                                       held.position);
    return unless_failed(shown, held.input);
}

/* saddle._native: the library's calls, for the package around it. _native.pyi describes them. */
#ifndef SADDLE_PYTHON_NATIVE_H
#define SADDLE_PYTHON_NATIVE_H

/* One build then serves every Python from 3.11 on, so long as it avoids two things that newer
 * headers get wrong for 3.11: formats with '#', and the macros that return an immortal object. */
#define Py_LIMITED_API 0x030B0000 // NOLINT(readability-identifier-naming)
#include <Python.h>
#undef Py_RETURN_NONE
#undef Py_RETURN_TRUE
#undef Py_RETURN_FALSE

#include <saddle/saddle.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A PyCFunction that takes a tuple. */
#define NATIVE(name) PyObject *name(PyObject *module __attribute__((unused)), PyObject *arguments)

NATIVE(native_run);
NATIVE(native_close);
NATIVE(native_table);
NATIVE(native_open);
NATIVE(native_about);
NATIVE(native_rules);
NATIVE(native_position);
NATIVE(native_after);
NATIVE(native_after_random);
NATIVE(native_standing);
NATIVE(native_moves);
NATIVE(native_odds);
NATIVE(native_movers);
NATIVE(native_view);
NATIVE(native_show);
NATIVE(native_pack);
NATIVE(native_unpack);
NATIVE(native_number_moves);

/* What a capsule of an open game holds. */
typedef struct python_input {
    saddle_input *input;
    /* The rest is for rules in Python. */
    PyObject *host;
    PyObject *kept; /* all that the tables point into */
    void *tables;   /* what the game's spec points to */
} python_input;

/* Frees the input if it fails. */
PyObject *input_wrap(python_input *opened);
void input_free(python_input *opened);
/* These two give NULL with an exception for any other object. */
python_input *input_of(PyObject *capsule);
saddle_position *position_of(PyObject *capsule);

/* What rules in Python have raised on this thread, until the call that was using them takes it. */
extern _Thread_local PyObject *raised_by_rules;
PyObject *take_raised_by_rules(void);
/* Whether a call went well. If not, it raises what the rules did, or else the library's error. */
bool succeeded(saddle_status status, const saddle_error *error);
/* Raises InputError, and returns false. */
bool refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Clears the exception that is being raised, and returns it with its traceback. */
PyObject *take_exception(void);

/* None for NULL. */
PyObject *text_object(const char *text);
/* NULL will do for no bytes. */
PyObject *bytes_object(const void *bytes, size_t length);
/* For the format "O&": points a `const char *` into a bytes object, or for None leaves it. */
int optional_bytes(PyObject *object, void *text);
/* Points to each of a tuple's bytes objects, and ends with NULL. Free it with PyMem_Free. */
const char **texts_of(PyObject *tuple);

/* See packed_format.h. Both add to `parts`. */
PyObject *pack(PyObject *value, PyObject *parts, PyObject *helper);
PyObject *unpack(const char *packed, PyObject *parts, PyObject *helper);

/* Whether Ctrl-C has come while this thread was in rules in Python. */
bool rules_are_interrupted(void);
/* The packed value in a state of rules in Python. */
PyObject *rules_packed_state(const void *state);

#endif

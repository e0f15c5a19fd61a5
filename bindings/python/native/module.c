/* The module, and what its parts share. */
#include "lifetime.h"

#include "packed_format.h"

PyObject *text_object(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_NewRef(Py_None);
}

PyObject *bytes_object(const void *bytes, size_t length) {
    return PyBytes_FromStringAndSize(bytes, (Py_ssize_t)length);
}

int optional_bytes(PyObject *object, void *text) {
    return object == Py_None || (*(const char **)text = PyBytes_AsString(object)) != NULL;
}

const char **texts_of(PyObject *tuple) {
    Py_ssize_t count = PyTuple_Size(tuple);
    if (count < 0)
        return NULL;
    const char **texts = PyMem_Calloc((size_t)count + 1, sizeof *texts);
    if (!texts)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; texts && i < count; i++) {
        if (!(texts[i] = PyBytes_AsString(PyTuple_GetItem(tuple, i)))) {
            PyMem_Free((void *)texts);
            return NULL;
        }
    }
    return texts;
}

PyObject *take_exception(void) {
    PyObject *type = NULL;
    PyObject *raised = NULL;
    PyObject *traceback = NULL;
    PyErr_Fetch(&type, &raised, &traceback);
    PyErr_NormalizeException(&type, &raised, &traceback);
    if (raised && traceback)
        PyException_SetTraceback(raised, traceback);
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return raised;
}

static PyObject *error_for(saddle_status status, const saddle_error *error) {
    PyObject *errors = PyImport_ImportModule("saddle.errors");
    PyObject *made = errors ? PyObject_CallMethod(errors, "error_for", "iN", (int)status,
                                                  text_object(error->message))
                            : NULL;
    Py_XDECREF(errors);
    return made;
}

_Thread_local PyObject *raised_by_rules;

PyObject *take_raised_by_rules(void) {
    PyObject *raised = raised_by_rules;
    raised_by_rules = NULL;
    return raised;
}

static void raise_and_release(PyObject *raised) {
    if (raised)
        PyErr_SetObject((PyObject *)Py_TYPE(raised), raised);
    Py_XDECREF(raised);
}

bool refuse(const char *format, ...) {
    saddle_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    PyErr_Clear();
    raise_and_release(error_for(SADDLE_BAD_INPUT, &error));
    return false;
}

bool succeeded(saddle_status status, const saddle_error *error) {
    PyObject *raised = take_raised_by_rules();
    if (!raised && status == SADDLE_OK)
        return true;
    raise_and_release(raised ? raised : error_for(status, error));
    return false;
}

static PyObject *options_of(const saddle_command *command) {
    PyObject *list = PyList_New(0);
    const saddle_option *each = NULL;
    for (size_t i = 0; list && (each = saddle_option_at(command, i)); i++) {
        PyObject *item = Py_BuildValue("ssz", each->name, each->help, each->by_default);
        if (!item || PyList_Append(list, item) < 0)
            Py_CLEAR(list);
        Py_XDECREF(item);
    }
    return list;
}

static NATIVE(native_commands) {
    (void)arguments;
    PyObject *commands = PyDict_New();
    const saddle_command *each = NULL;
    for (size_t i = 0; commands && (each = saddle_command_at(i)); i++) {
        PyObject *options = options_of(each);
        if (!options || PyDict_SetItemString(commands, each->name, options) < 0)
            Py_CLEAR(commands);
        Py_XDECREF(options);
    }
    return commands;
}

#define FUNCTION(name)                                                                             \
    { #name, native_##name, METH_VARARGS, NULL }

static PyMethodDef functions[] = {
    FUNCTION(commands), FUNCTION(run),          FUNCTION(close),        FUNCTION(table),
    FUNCTION(open),     FUNCTION(about),        FUNCTION(rules),        FUNCTION(position),
    FUNCTION(after),    FUNCTION(after_random), FUNCTION(standing),     FUNCTION(moves),
    FUNCTION(odds),     FUNCTION(movers),       FUNCTION(view),         FUNCTION(show),
    FUNCTION(pack),     FUNCTION(unpack),       FUNCTION(number_moves), {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "saddle._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    static const struct {
        const char *name;
        int value;
    } constants[] = {{"GAME_OVER", SADDLE_GAME_OVER},
                     {"CHANCE", SADDLE_CHANCE},
                     {"TOGETHER", SADDLE_TOGETHER},
                     {"MOST_PLAYERS", SADDLE_MAX_PLAYERS},
                     {"MOST_MOVES", SADDLE_MAX_MOVES},
                     {"LARGEST_PAYOFF", SADDLE_MAX_SCORE},
                     {"LARGEST_STATE", MOST_PACKED},
                     {"LARGEST_KEY", sizeof(uint64_t[SADDLE_MAX_KEY_WORDS]) -
                                         sizeof(saddle_move[SADDLE_MAX_PLAYERS])},
                     {"LONGEST_NAME", SADDLE_MOVE_NAME_SIZE - 1},
                     {"LUA", SADDLE_KIND_LUA}};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "version", saddle_version()) < 0)
        Py_CLEAR(module);
    for (size_t i = 0; module && i < sizeof constants / sizeof *constants; i++)
        if (PyModule_AddIntConstant(module, constants[i].name, constants[i].value) < 0)
            Py_CLEAR(module);
    lifetime_begin();
    return module;
}

/* Games that stay open between calls. */
#include "lifetime.h"

static const char capsule_name[] = "saddle.input";

void input_free(python_input *opened) {
    saddle_input_free(opened->input);
    Py_XDECREF(opened->host);
    Py_XDECREF(opened->kept);
    free(opened->tables);
    free(opened);
}

python_input *input_of(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, capsule_name);
}

static void release(PyObject *capsule) {
    input_free(input_of(capsule));
}

PyObject *input_wrap(python_input *opened) {
    PyObject *capsule = PyCapsule_New(opened, capsule_name, release);
    if (!capsule)
        input_free(opened);
    return capsule;
}

static PyObject *finish(saddle_input *input, saddle_status status, const saddle_error *error) {
    python_input *opened = succeeded(status, error) ? calloc(1, sizeof *opened) : NULL;
    if (!opened) {
        saddle_input_free(input);
        return status == SADDLE_OK ? PyErr_NoMemory() : NULL;
    }
    opened->input = input;
    return input_wrap(opened);
}

static PyObject *make_table(const saddle_matrix_data *data) {
    saddle_input *input = calloc(1, sizeof *input);
    if (!input)
        return PyErr_NoMemory();
    saddle_error error;
    PyThreadState *thread = NULL;
    if (!library_enter(&thread)) {
        free(input);
        return NULL;
    }
    saddle_status status = saddle_matrix_new(data, &input->matrix, &error);
    library_leave(thread);
    return finish(input, status, &error);
}

static bool has_lengths(const saddle_matrix_data *data, PyObject *payoffs, PyObject *players,
                        PyObject *labels) {
    double count = data->zero_sum ? 1 : data->player_count;
    double strategies = 0;
    for (int i = 0; i < data->player_count; i++) {
        count *= (double)data->strategy_counts[i];
        strategies += (double)data->strategy_counts[i];
    }
    return (data->player_count > 0 &&
            (double)PyObject_Size(payoffs) ==
                count * (data->payoffs ? (double)sizeof(double) : 1) &&
            (players == Py_None || PyObject_Size(players) == data->player_count) &&
            (labels == Py_None || (double)PyObject_Size(labels) == strategies)) ||
           refuse("the table's rows do not have the lengths that they claim");
}

NATIVE(native_table) {
    saddle_matrix_data data = {.size = sizeof data};
    int zero_sum = 0;
    PyObject *counts = NULL;
    PyObject *payoffs = NULL;
    PyObject *players = NULL;
    PyObject *labels = NULL;
    if (!PyArg_ParseTuple(arguments, "SpOyOO", &counts, &zero_sum, &payoffs, &data.title, &players,
                          &labels))
        return NULL;
    data.zero_sum = zero_sum;
    data.strategy_counts = (const void *)PyBytes_AsString(counts);
    data.player_count = (int)((size_t)PyBytes_Size(counts) / sizeof(size_t));
    if (PyBytes_Check(payoffs))
        data.payoffs = (const void *)PyBytes_AsString(payoffs);
    bool is_ready = has_lengths(&data, payoffs, players, labels) &&
                    (data.payoffs || (data.payoff_texts = texts_of(payoffs))) &&
                    (players == Py_None || (data.players = texts_of(players))) &&
                    (labels == Py_None || (data.labels = texts_of(labels)));
    PyObject *table = is_ready ? make_table(&data) : NULL;
    PyMem_Free((void *)data.payoff_texts);
    PyMem_Free((void *)data.players);
    PyMem_Free((void *)data.labels);
    return table;
}

NATIVE(native_open) {
    const char *name = NULL;
    const char *text = NULL;
    int kind = 0;
    int compile = 0;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "yO&iKi", &name, optional_bytes, &text, &kind, &seed,
                          &compile))
        return NULL;
    saddle_open_options options = {.size = sizeof options,
                                   .kind = (saddle_kind)kind,
                                   .seed = seed,
                                   .compile = (saddle_compile)compile,
                                   .script_output = stderr};
    saddle_input *input = NULL;
    saddle_error error;
    PyThreadState *thread = NULL;
    if (!library_enter(&thread))
        return NULL;
    saddle_status status = text ? saddle_read_text(text, name, &options, &input, &error)
                                : saddle_open(name, &options, &input, &error);
    library_leave(thread);
    return finish(input, status, &error);
}

NATIVE(native_about) {
    PyObject *capsule = NULL;
    python_input *opened = PyArg_ParseTuple(arguments, "O", &capsule) ? input_of(capsule) : NULL;
    if (!opened)
        return NULL;
    const saddle_game *game = opened->input->game;
    if (!game)
        return Py_NewRef(Py_None);
    PyObject *players = PyTuple_New(saddle_game_player_count(game));
    for (int i = 0; players && i < saddle_game_player_count(game); i++)
        PyTuple_SetItem(players, i, text_object(saddle_game_player_name(game, i)));
    return Py_BuildValue("NNi", text_object(saddle_game_name(game)), players,
                         saddle_game_payoff_denominator(game));
}

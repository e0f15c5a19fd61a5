#include "questions.h"

bool rules_are_interrupted(void) {
    return raised_by_rules && PyErr_GivenExceptionMatches(raised_by_rules, PyExc_KeyboardInterrupt);
}

static PyObject *state_object(const hosted_state *now) {
    return now ? bytes_object(now->bytes, now->length) : bytes_object(NULL, 0);
}

/* The first exception is kept for the caller. `check` goes on, with the words for each. */
static void fail(const saddle_game *game, const hosted_state *now) {
    python_input *opened = saddle_game_context(game);
    PyObject *raised = take_exception();
    PyObject *earlier = take_raised_by_rules();
    PyObject *cause =
        PyObject_CallMethod(opened->host, "describe", "ON", raised, state_object(now));
    const char *words = cause ? PyBytes_AsString(cause) : NULL;
    PyErr_Clear();
    saddle_game_fail(game, words ? words : "the rules raised an exception");
    Py_XDECREF(cause);
    if (earlier)
        Py_XDECREF(raised);
    raised_by_rules = earlier ? earlier : raised;
}

bool recovers(const saddle_game *game, const hosted_state *now) {
    if (rules_are_interrupted() || !PyErr_ExceptionMatches(PyExc_KeyboardInterrupt)) {
        fail(game, now);
        return false;
    }
    PyObject *interruption = take_exception();
    Py_XDECREF(take_raised_by_rules());
    raised_by_rules = interruption;
    return true;
}

PyObject *ask(const saddle_game *game, question asked) {
    const hosted_state *now = asked.state;
    PyObject *host = ((python_input *)saddle_game_context(game))->host;
    PyObject *answer = NULL;
    if (saddle_game_status(game, NULL) == SADDLE_OK)
        do
            answer = PyObject_CallMethod(
                host, asked.method, asked.more ? "NIN" : "NI", state_object(now), asked.number,
                asked.more ? bytes_object(asked.more, asked.more_length) : NULL);
        while (!answer && recovers(game, now));
    return answer;
}

size_t ask_bytes(const saddle_game *game, question asked, void *room, size_t size) {
    PyObject *answer = ask(game, asked);
    char *bytes = NULL;
    Py_ssize_t length = 0;
    if (answer && PyBytes_AsStringAndSize(answer, &bytes, &length) < 0)
        fail(game, asked.state);
    else if (answer && size > 0)
        memcpy(room, bytes, (size_t)length < size ? (size_t)length : size);
    Py_XDECREF(answer);
    return (size_t)length;
}

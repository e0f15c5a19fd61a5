/* saddle_run, with its callbacks passed to a listener in Python. */
#include "lifetime.h"

#include "interrupts.h"

enum { FORMAT_COUNT = SADDLE_FORMAT_BEAMER + 1 };

typedef struct call {
    PyObject *listener;
    PyObject *raised; /* by the listener, or by a signal's handler */
    PyObject *typed;  /* at the last prompt */
    bool has_python_rules;
    const volatile char *stop_flag; /* may be NULL */
    int is_on_main_thread;
    unsigned interrupts_before;
    atomic_bool has_raised;
} call;

static bool is_abandoned(const call *running) {
    return lifetime_is_over() && !running->is_on_main_thread;
}

static bool should_stop(void *context) {
    const call *running = context;
    return running->has_raised || is_abandoned(running) ||
           (running->stop_flag && *running->stop_flag) ||
           (running->has_python_rules && rules_are_interrupted()) ||
           (running->is_on_main_thread && interrupts_so_far() != running->interrupts_before);
}

static void keep_exception(call *running) {
    PyObject *raised = take_exception();
    if (running->raised)
        Py_XDECREF(raised);
    else
        running->raised = raised;
    running->has_raised = true;
}

/* Calls a method of the listener, from any thread. */
#define TELL(context, ...)                                                                         \
    do {                                                                                           \
        call *running = context;                                                                   \
        if (is_abandoned(running))                                                                 \
            break;                                                                                 \
        PyGILState_STATE lock = PyGILState_Ensure();                                               \
        PyObject *answer = PyObject_CallMethod(running->listener, __VA_ARGS__);                    \
        if (!answer)                                                                               \
            keep_exception(running);                                                               \
        Py_XDECREF(answer);                                                                        \
        PyGILState_Release(lock);                                                                  \
    } while (0)

static void on_progress(void *context, const saddle_progress *progress) {
    TELL(context, "progress", "dN", progress->seconds, text_object(progress->status));
}

static void on_note(void *context, const char *note) {
    TELL(context, "note", "N", text_object(note));
}

static void on_print(void *context, const char *text, size_t length) {
    TELL(context, "print", "N", bytes_object(text, length));
}

static const char *on_prompt(void *context, const saddle_prompt *prompt) {
    call *running = context;
    PyGILState_STATE lock = PyGILState_Ensure();
    Py_XDECREF(running->typed);
    running->typed =
        PyObject_CallMethod(running->listener, "prompt", "NN", text_object(prompt->text),
                            text_object(prompt->transcript));
    const char *line =
        running->typed && running->typed != Py_None ? PyBytes_AsString(running->typed) : NULL;
    if (PyErr_Occurred())
        keep_exception(running);
    PyGILState_Release(lock);
    return line;
}

static bool is_switch(const char *name) {
    const saddle_option *each = NULL;
    for (size_t i = 0; (each = saddle_option_at(NULL, i)); i++)
        if (strcmp(each->name, name) == 0)
            return each->type == SADDLE_OPTION_SWITCH;
    return false;
}

/* Such as saddle.learn_network(), all_moves=True, or comma="pair". */
static void spell(const char *command, const char *option, const char *value, char *text,
                  size_t size) {
    snprintf(text, size, "%s%s%s%s%s", command ? "saddle." : "", command ? command : "",
             command ? "(" : "", option ? option : "", option && !strcmp(option, "as") ? "_" : "");
    for (char *at = text; (at = strpbrk(at, " -"));)
        *at = '_';
    const char *quote = !value || !value[strspn(value, "0123456789")] ? "" : "\"";
    value = !value && option && is_switch(option) ? "True" : value;
    snprintf(text + strlen(text), size - strlen(text), "%s%s%s%s%s", value ? "=" : "", quote,
             value ? value : "", quote, command ? ")" : "");
}

/* Rules in Python keep the lock. To take it for each move would mean a wait of milliseconds
 * whenever another thread was busy. */
static bool carry_out(const saddle_request *request, call *running, saddle_status *status,
                      saddle_report **report, saddle_error *error) {
    for (size_t i = 0; running->has_python_rules && i < request->setting_count; i++)
        if (strcmp(request->settings[i].option, "threads") == 0)
            return refuse("rules in Python run on one thread");
    if (running->is_on_main_thread)
        interrupts_watch();
    running->interrupts_before = interrupts_so_far();
    PyThreadState *thread = NULL;
    bool has_entered =
        PyErr_CheckSignals() == 0 && library_enter(running->has_python_rules ? NULL : &thread);
    if (has_entered) {
        *status = saddle_run(request, report, error);
        library_leave(thread);
    }
    if (running->is_on_main_thread)
        interrupts_unwatch();
    /* Left to Python, a KeyboardInterrupt would come before the report had been taken. */
    if (has_entered && PyErr_CheckSignals() < 0)
        keep_exception(running);
    return has_entered;
}

static PyObject *texts_in(const saddle_report *report) {
    PyObject *texts = report ? PyTuple_New(FORMAT_COUNT) : Py_NewRef(Py_None);
    for (int format = 0; report && texts && format < FORMAT_COUNT; format++) {
        PyObject *text = text_object(saddle_report_in(report, (saddle_format)format));
        if (!text || PyTuple_SetItem(texts, format, text) < 0)
            Py_CLEAR(texts);
    }
    return texts;
}

static PyObject *run(saddle_request *request, call *running) {
    saddle_report *report = NULL;
    saddle_error error = {""};
    saddle_status status = SADDLE_OK;
    if (!carry_out(request, running, &status, &report, &error))
        return NULL;
    PyObject *by_rules = running->has_python_rules ? take_raised_by_rules() : NULL;
    PyObject *raised = by_rules ? by_rules : running->raised;
    PyObject *outcome = Py_BuildValue("iNiNO", (int)status, text_object(error.message),
                                      report ? (int)report->format : 0, texts_in(report),
                                      raised ? raised : Py_None);
    saddle_report_free(report);
    Py_XDECREF(by_rules);
    Py_XDECREF(running->raised);
    Py_XDECREF(running->typed);
    return outcome;
}

NATIVE(native_run) {
    call running = {0};
    saddle_request request = {.size = sizeof request,
                              .spell = spell,
                              .context = &running,
                              .should_stop = should_stop,
                              .on_progress = on_progress,
                              .on_note = on_note,
                              .on_print = on_print,
                              .on_prompt = on_prompt};
    unsigned long long more_formats = 0;
    python_input *opened = NULL;
    PyObject *input = NULL;
    PyObject *position = NULL;
    PyObject *settings = NULL;
    PyObject *stop = NULL;
    if (!PyArg_ParseTuple(arguments, "sO&O&OOOKOOp", &request.command, optional_bytes,
                          &request.game, optional_bytes, &request.text, &input, &position,
                          &settings, &more_formats, &running.listener, &stop,
                          &running.is_on_main_thread) ||
        (input != Py_None && !(opened = input_of(input))) ||
        (position != Py_None && !(request.position = position_of(position))))
        return NULL;
    Py_buffer flag = {0};
    if (stop != Py_None && PyObject_GetBuffer(stop, &flag, PyBUF_SIMPLE) < 0)
        return NULL;
    running.stop_flag = flag.buf;
    request.input = opened ? opened->input : NULL;
    running.has_python_rules = opened && opened->host;
    request.more_formats = more_formats;
    /* Each name is followed by its value, just as in an array of settings. */
    const char **texts = texts_of(settings);
    request.settings = (const saddle_setting *)texts;
    request.setting_count = texts ? (size_t)PyTuple_Size(settings) / 2 : 0;
    PyObject *outcome = texts ? run(&request, &running) : NULL;
    PyMem_Free((void *)texts);
    PyBuffer_Release(&flag);
    return outcome;
}

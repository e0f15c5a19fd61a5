/* What harness.h declares that takes more than the core and standard C. */
#include "support/harness.h"

saddle_input *open_input(const char *name) {
    saddle_input *input = NULL;
    saddle_error error;
    require(saddle_open(name, NULL, &input, &error) == SADDLE_OK, "%s", error.message);
    return input;
}

FILE *capture_start(capture *text) {
    text->stream = open_memstream(&text->text, &text->size);
    require(text->stream, "cannot open a stream");
    return text->stream;
}

char *capture_end(capture *text, saddle_status status, const saddle_error *error) {
    assert_int_equal(fclose(text->stream), 0);
    require(status == SADDLE_OK, "%s", error->message);
    return text->text;
}

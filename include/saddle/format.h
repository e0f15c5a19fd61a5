/* The forms in which games and results are written. All are UTF-8 text.
 *
 * A function that writes to a stream refuses before it writes anything. It need not report a write
 * error, so check the stream afterwards. */
#ifndef SADDLE_FORMAT_H
#define SADDLE_FORMAT_H

typedef enum saddle_format {
    SADDLE_FORMAT_TEXT = 0,
    SADDLE_FORMAT_JSON = 1,
    SADDLE_FORMAT_SVG = 2,
    SADDLE_FORMAT_HTML = 3,
    SADDLE_FORMAT_DOT = 4,
    SADDLE_FORMAT_LATEX = 5,
    SADDLE_FORMAT_TREE = 6,
    SADDLE_FORMAT_EFG = 7,
    SADDLE_FORMAT_CSV = 8,
    SADDLE_FORMAT_NFG = 9,
    SADDLE_FORMAT_MARKDOWN = 10,
    SADDLE_FORMAT_BEAMER = 11, /* LaTeX slides */
} saddle_format;

#endif

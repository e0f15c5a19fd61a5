/* What kind of game something is. */
#ifndef SADDLE_RENDER_CLASSIFY_REPORT_H
#define SADDLE_RENDER_CLASSIFY_REPORT_H

#include "text/json.h"
#include <saddle/classify.h>

/* Neither gives its `contradiction`, which is for a warning. */
void saddle_classify_report_text(FILE *out, const saddle_classification *kind);
void saddle_classify_report_json(json_writer *json, const saddle_classification *kind);

#endif

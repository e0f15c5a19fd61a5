/* Commas that may be thousands separators or decimal marks, in a list that commas also split. */
#ifndef SADDLE_FORMATS_TEXT_NUMBER_COMMAS_H
#define SADDLE_FORMATS_TEXT_NUMBER_COMMAS_H

#include "formats/text/scanner.h"

/* For the numbers that come next. Refuses [1,000, 2,500] and (1,5; 2,5). */
bool saddle_check_commas(saddle_scanner *in);

#endif

/* Reading a request's options into settings. */
#ifndef SADDLE_REQUEST_OPTIONS_H
#define SADDLE_REQUEST_OPTIONS_H

#include "request/command.h"

saddle_status saddle_settings_read(const command *chosen, const saddle_request *request,
                                   settings *asked, saddle_error *error);

/* Refuses the first of these options that was given, as not applying to `what`. */
saddle_status saddle_settings_forbid(const settings *asked, option_set forbidden, const char *what,
                                     saddle_error *error);

#endif

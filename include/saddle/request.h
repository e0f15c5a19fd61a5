/* The one way in for front ends: a request goes in, and a report comes out. Not part of
 * saddle::core. */
#ifndef SADDLE_REQUEST_H
#define SADDLE_REQUEST_H

#include <saddle/base.h>

/* Writes how the front end's user would give a command, an option, an option with a value, or a
 * command with either. What is not meant is NULL. */
typedef void saddle_speller(const char *command, const char *option, const char *value, char *text,
                            size_t size);

#endif

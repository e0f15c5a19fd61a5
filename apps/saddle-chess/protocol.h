/* Reading the words of a UCI command, and answering. */
#ifndef SADDLE_CHESS_PROTOCOL_H
#define SADDLE_CHESS_PROTOCOL_H

#include <saddle/play.h>

/* Reads one from standard input, into a buffer that grows. False at the end. */
bool read_line(char **line, size_t *size);

/* Cuts the next word out of the text, and steps past it. It is "" at the end. */
char *take_word(char **text);
/* Cuts the text at a word, and returns what follows that; NULL if it has no such word. */
char *split_at(char *text, const char *word);
bool is_word(const char *text, const char *word);
/* A number that is too large is taken as the nearest that fits. */
bool read_integer(const char *word, long long least, long long most, long long *number);

/* Each writes whole lines, from any thread. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));
void say_info(const saddle_advice *advice);
void say_best_move(const saddle_advice *advice);

#endif

/* What the people at a game are told of its moves, so that none learns what they should not.
 *
 * With views, each gets only those of their own seat, when their turn comes. Otherwise all are told
 * every move, but none before its turn is complete. */
#ifndef SADDLE_REQUEST_COMMANDS_PLAY_NEWS_H
#define SADDLE_REQUEST_COMMANDS_PLAY_NEWS_H

#include "base/array.h"
#include "text/phrase.h"
#include <saddle/rules.h>

typedef ARRAY(char) news_text;

/* Fill in the first two, and zero the rest. */
typedef struct play_news {
    const saddle_game *game;
    FILE *out;
    phrase waiting[SADDLE_MAX_PLAYERS];
    int waiting_count;
    struct {
        news_text earlier, present; /* views that are yet to be shown, and the last */
        bool is_shown;
    } seats[SADDLE_MAX_PLAYERS];
} play_news;

void saddle_news_of_move(play_news *news, phrase sentence);
/* After each move, for a bit for each seat that a person has. False if there is no memory. */
bool saddle_news_of_position(play_news *news, const saddle_position *position, unsigned people);
/* Prints the views that came before the seat's present one. */
void saddle_news_catch_up(play_news *news, int seat);
void saddle_news_forget(play_news *news);

#endif

#include "request/commands/play_news.h"

#include <string.h>

void saddle_news_of_move(play_news *news, phrase sentence) {
    if (!saddle_game_has_views(news->game))
        news->waiting[news->waiting_count++] = sentence;
}

static bool append(news_text *text, const char *more) {
    size_t length = strlen(more);
    if (!array_reserve(*text, length + 1) || !text->items)
        return false;
    memcpy(text->items + text->count, more, length + 1);
    text->count += length;
    return true;
}

static bool note_view(play_news *news, const saddle_position *position, int seat) {
    news_text *earlier = &news->seats[seat].earlier;
    news_text *present = &news->seats[seat].present;
    size_t size = saddle_position_view(position, seat, NULL, 0) + 1;
    char *view = malloc(size);
    if (!view)
        return false;
    saddle_position_view(position, seat, view, size);
    bool has_room = true;
    if (!present->items || strcmp(view, present->items) != 0) {
        if (present->items && !news->seats[seat].is_shown &&
            present->items[strspn(present->items, " \n")])
            has_room = append(earlier, present->items) && append(earlier, "\n");
        present->count = 0;
        has_room = has_room && append(present, view);
        news->seats[seat].is_shown = false;
    }
    free(view);
    return has_room;
}

bool saddle_news_of_position(play_news *news, const saddle_position *position, unsigned people) {
    unsigned movers = saddle_position_movers(position);
    if (movers && saddle_position_player(position) != __builtin_ctz(movers))
        return true;
    for (int i = 0; i < news->waiting_count; i++)
        fprintf(news->out, "%s\n", news->waiting[i].text);
    news->waiting_count = 0;
    for (int seat = 0;
         saddle_game_has_views(news->game) && seat < saddle_game_player_count(news->game); seat++)
        if (people >> seat & 1 && !note_view(news, position, seat))
            return false;
    return true;
}

void saddle_news_catch_up(play_news *news, int seat) {
    news_text *earlier = &news->seats[seat].earlier;
    if (earlier->count > 0)
        fprintf(news->out, "Earlier:\n%sNow:\n", earlier->items);
    earlier->count = 0;
    news->seats[seat].is_shown = true;
}

void saddle_news_forget(play_news *news) {
    for (int seat = 0; seat < SADDLE_MAX_PLAYERS; seat++) {
        free(news->seats[seat].earlier.items);
        free(news->seats[seat].present.items);
    }
    *news = (play_news){.game = news->game, .out = news->out};
}

/* Writing games in PGN's export format. */
#include "base/options.h"
#include "base/platform/clock.h"
#include "game/position.h"
#include "games/chess/rules.h"
#include <saddle/pgn.h>
#include <string.h>

enum { LONGEST_LINE = 79, LONGEST_VALUE = 255, FEN_SIZE = 128 };

static const char usual_start[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

static void write_tag(FILE *out, const char *name, const char *value) {
    fprintf(out, "[%s \"", name);
    value = value && *value ? value : "?";
    for (int i = 0; value[i] && (i < LONGEST_VALUE - 3 || (value[i] & 0xc0) == 0x80); i++) {
        if (value[i] == '"' || value[i] == '\\')
            fputc('\\', out);
        fputc((unsigned char)value[i] < ' ' ? ' ' : value[i], out);
    }
    fputs("\"]\n", out);
}

static const char *result_of(const saddle_position *position) {
    static const char *const results[] = {"0-1", "1/2-1/2", "1-0"};
    return saddle_position_is_over(position) ? results[1 + saddle_position_payoff(position, 0)]
                                             : "*";
}

static void write_tags(const saddle_position *position, const saddle_pgn_tags *tags, FILE *out) {
    char text[FEN_SIZE] = "????.??.??";
    int year, month, day;
    if (saddle_clock_today(&year, &month, &day))
        snprintf(text, sizeof text, "%d.%02d.%02d", year, month, day);
    write_tag(out, "Event", tags->event);
    write_tag(out, "Site", NULL);
    write_tag(out, "Date", text);
    snprintf(text, sizeof text, "%d", tags->round);
    write_tag(out, "Round", tags->round > 0 ? text : "-");
    write_tag(out, "White", tags->white);
    write_tag(out, "Black", tags->black);
    write_tag(out, "Result", result_of(position));

    const chess_state *origin = position_origin(position);
    saddle_chess_write_fen(position->game, origin, &(saddle_text){text, sizeof text, 0});
    if (strcmp(text, usual_start) != 0) {
        write_tag(out, "FEN", text);
        write_tag(out, "SetUp", "1");
    }
    if (saddle_chess_is_960(origin))
        write_tag(out, "Variant", "Chess960");
    fputc('\n', out);
}

static void write_word(FILE *out, const char *word, size_t *column) {
    bool fits = *column + 1 + strlen(word) <= LONGEST_LINE;
    fprintf(out, "%s%s", *column == 0 ? "" : fits ? " " : "\n", word);
    *column = strlen(word) + (fits && *column ? *column + 1 : 0);
}

static void write_moves(const saddle_position *position, FILE *out) {
    chess_state now = *(const chess_state *)position_origin(position);
    char word[SADDLE_MOVE_NAME_SIZE];
    size_t column = 0;
    for (size_t i = 0; i < position->past.count; i++) {
        saddle_move move = position->past.items[i].move;
        saddle_text name = {word, sizeof word, 0};
        if (i == 0 || now.side == 0)
            saddle_text_add(&name, "%u%s ", now.move_number, now.side ? "..." : ".");
        saddle_chess_write_move(position->game, &now, move, CHESS_SAN, &name);
        write_word(out, word, &column);
        chess_state before = now;
        chess_play(position->game, &before, move, &now);
    }
    if (saddle_position_ending(position)) {
        snprintf(word, sizeof word, "{%s}", saddle_position_ending(position));
        write_word(out, word, &column);
    }
    write_word(out, result_of(position), &column);
    fputs("\n\n", out);
}

saddle_status saddle_pgn_write(const saddle_position *position, const saddle_pgn_tags *tags,
                               FILE *out, saddle_error *error) {
    saddle_pgn_tags chosen;
    if (position->game->notation != &saddle_chess_notation)
        return SADDLE_REFUSE(error, "PGN is for chess, not %s", position->game->name);
    if (saddle_options_read(&chosen, sizeof chosen, tags, error) != SADDLE_OK)
        return SADDLE_BAD_INPUT;
    if (out) {
        write_tags(position, &chosen, out);
        write_moves(position, out);
    }
    return out && ferror(out) ? SADDLE_FAIL(error, "cannot write the game") : SADDLE_OK;
}

/* The names of the features. Squares and ranks are as their owner sees them, from White's side. */
#include "games/chess/eval/terms.h"

#include "base/text.h"
#include <string.h>

typedef enum label_sort {
    LABEL_NONE,
    LABEL_NUMBER,
    LABEL_KIND,
    LABEL_PIECE,
    LABEL_VICTIM,
    LABEL_MOVER,
    LABEL_RANK_FROM_2,
    LABEL_RANK_FROM_3,
    LABEL_SQUARE,
    LABEL_PAWN_SQUARE,
    LABEL_FILE_AND_RANK,
} label_sort;

typedef struct family {
    int count;
    label_sort labels;
    const char *text;
} family;

#define DESCRIBE_FAMILY(name, count, labels, text) {count, LABEL_##labels, text},
static const family families[] = {CHESS_FAMILIES(DESCRIBE_FAMILY)};

static void write_label(const family *terms, int index, saddle_text *name) {
    static const char *const kinds[] = {"pawn", "knight", "bishop", "rook", "queen"};
    static const char *const turns[] = {"", " (to move)"};
    switch (terms->labels) {
    case LABEL_NONE:
        break;
    case LABEL_NUMBER:
        saddle_text_add(name, "%d%s", index, index + 1 == terms->count ? "+" : "");
        break;
    case LABEL_KIND:
    case LABEL_PIECE:
    case LABEL_VICTIM:
        saddle_text_add(name, "%s%s", kinds[(index + (terms->labels == LABEL_PIECE)) % 5],
                        turns[index >= 5]);
        break;
    case LABEL_MOVER:
        saddle_text_add(name, "%s", turns[index > 0]);
        break;
    case LABEL_RANK_FROM_2:
    case LABEL_RANK_FROM_3:
        saddle_text_add(name, "%d", index + 2 + (terms->labels == LABEL_RANK_FROM_3));
        break;
    case LABEL_SQUARE:
        saddle_text_add(name, "%c%d or %c%d", 'a' + index % 4, 1 + index / 4, 'h' - index % 4,
                        1 + index / 4);
        break;
    case LABEL_PAWN_SQUARE:
        saddle_text_add(name, "%c%d", 'a' + index % 8, 2 + index / 8);
        break;
    case LABEL_FILE_AND_RANK:
        if (index % 7 == 0)
            saddle_text_add(name, "missing from file %c or %c", 'a' + index / 7, 'h' - index / 7);
        else
            saddle_text_add(name, "on %c%d or %c%d", 'a' + index / 7, 1 + index % 7,
                            'h' - index / 7, 1 + index % 7);
        break;
    }
}

void saddle_chess_name_features(char names[CHESS_FEATURES][CHESS_FEATURE_NAME_SIZE]) {
    int feature = 0;
    for (const family *terms = families; terms < families + SADDLE_LENGTH(families); terms++) {
        size_t before = strcspn(terms->text, "@");
        for (int i = 0; i < 2 * terms->count; i++) {
            saddle_text name = {.buffer = names[feature++], .size = CHESS_FEATURE_NAME_SIZE};
            saddle_text_add(&name, "%.*s", (int)before, terms->text);
            write_label(terms, i / 2, &name);
            saddle_text_add(&name, "%s, %s", terms->text + before + (terms->text[before] == '@'),
                            i % 2 ? "endgame" : "middlegame");
        }
    }
}

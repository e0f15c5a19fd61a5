/* Records, boards and tables that are cut short or mistyped get a position or a message. */
#include "support/batches.h"

static const char *const samples[][2] = {
    {"chess", "%x\n[Event \"a \\\"b\\\"\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O $1 "
              "{c} (1. Kd1 ; d\n) 1... ♔d8 *\n1. e4 e5\n2. Nf3 1-0\n"},
    {"chess", "id,fen,turn\n1,\"4k3/8/8/8/8/8/8/4K2R\",w\n2,4k3/8/8/8/8/8/8/4K2R w K - c1 \"x;\"; "
              "hmvc 3;,b\n"},
    {"chess", "8 "
              "....k...\n........\n........\n........\n........\n........\n....P...\n....K..."
              "\n\n4k3/8/8/8/8/8/4P3/4K3 w\nWhite to move. So far"},
    {"othello:4", "1 (;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]\nB[B1//1.5]W[];)(;;)\n  A B C "
                  "D\n1 ....\n2 .OX.\n3 .XO.\n4 ....\nnext: X\n"},
    {"connect4:4x3", "Title\nmoves score\n22 1\n+-+\n|R|.|.| |\n│Y│.│.│.│\nRY.. 1\n1 2 3 4\nRed to "
                     "move\n[[0,0,0,0],[0,0,0,0],[1,-1,0,0]]\n"},
    {"tictactoe", "| id | board |\n|-|-|\n| 1 | XO./.X./..O |\n1. b2 a1\n2. c3\n"},
    {"kalah:3,2", "North 3 2 1\n[0] (2)(2)(3)\n(2)(2)(0) [1]\n1 2 3 South\nnext: "
                  "North\n2,0,3,1,2,2,2,0 S\n3 1;2\n"},
    {"nim", "pile 1: | (1)\npile 2: | ... (4)\npile 3: 5\nFirst took the last stick\n(1,2,3) "
            "Second moves 1:1\n"},
    {"pig:20", "First 4 and 3 this turn, rolling\nSecond 0\nChance to move.\nroll 4 hold # 1\n"},
};

/* The copy fits exactly, so that a sanitizer sees any reading past its end. */
static char *damaged(const char *sample, uint64_t *seed) {
    char text[512];
    int length = snprintf(text, sizeof text, "%s", sample);
    for (int slips = random_below(seed, 4); slips > 0; slips--)
        text[random_below(seed, length)] = sample[random_below(seed, length)];
    text[1 + random_below(seed, length)] = '\0';
    return strdup(text + (random_below(seed, 2) ? random_below(seed, (int)strlen(text)) : 0));
}

TEST(damaged_text_gets_a_position_or_a_message) {
    uint64_t seed = 3;
    for (size_t i = 0; i < SADDLE_LENGTH(samples); i++) {
        saddle_game *game = open_game(samples[i][0]);
        for (int trial = 0; trial < trial_count(300); trial++) {
            char *text = damaged(samples[i][1], &seed);
            require(text, "no memory");
            for (int whole = 0; whole < 2; whole++) {
                saddle_position *position = NULL;
                saddle_error error = {""};
                size_t length = 0;
                saddle_status status =
                    saddle_position_new(game, text, whole ? NULL : &length, &position, &error);
                require(status == SADDLE_OK ? length <= strlen(text)
                                            : status == SADDLE_BAD_INPUT && *error.message,
                        "status %d for:\n%s", status, text);
                saddle_position_free(position);
            }
            const char *transcript = batch_transcript(samples[i][0], text, trial % 2);
            require(!strstr(transcript, "out of memory"), "%s\ngave\n%s", text, transcript);
            free(text);
        }
        saddle_game_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(damaged_text_gets_a_position_or_a_message)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
